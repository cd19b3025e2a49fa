import { checkClaims, MemoryStore, ResultStoreError, runValidationStep } from "flowvet/runtime";
import { afterEach, describe, expect, test, vi } from "vitest";
import { outputOf } from "../../pkg-scripts/shell.mjs";

const FALLBACK = ["objective is required", "no series or datasets provided"];
const APPROVAL = { valid: true, issues: [] };
const series = [{ name: "stress", values: [4.8, 5.9, 7.4] }];
const explanation = { narrative: "Stress rose." };
const sound = { objective: "Understand my stress", series, explanation };

const validationOf = async (input, options) => (await runValidationStep(input, options)).validation;
const throwing = (error) => () => {
  throw error;
};

/** Objects that all hold each other. */
function tangle() {
  const knots = Array.from({ length: 60 }, () => ({}));
  for (const knot of knots) Object.assign(knot, knots);
  return knots[0];
}

const ODD_VALUES = [
  ["a cycle", tangle()],
  ["a BigInt", 1n],
  ["deep nesting", Array.from({ length: 300 }).reduce((inner) => [inner], [])],
  ["very deep nesting", Array.from({ length: 100_000 }).reduce((inner) => [inner], [])],
  ["a getter that throws", Object.defineProperty({}, "key", { get: throwing(new Error("no")), enumerable: true })],
  ["half a surrogate pair", "\ud83d"],
];

afterEach(() => vi.useRealTimers());

describe("the agent", () => {
  test("is asked once, sees no raw series, and replaces the fallback", async () => {
    const agent = vi.fn(async () => '```json\n{"valid": true, "issues": ["Terse."]}\n```');
    const input = { series, explanation, pattern: { confidence: 0.5, internal: 1 } };

    const validation = await validationOf(input, { agent, config: { claims: { strong: 0.8 } } });

    expect(validation).toStrictEqual({ valid: true, issues: ["Terse."] });
    const rules = [expect.any(String), expect.stringContaining("r > 0.8"), expect.any(String), expect.any(String)];
    const payload = { claims: ["Stress rose."], findings: { pattern: { confidence: 0.5 } }, rules };
    expect(agent.mock.calls).toStrictEqual([[payload, { signal: expect.any(AbortSignal) }]]);
  });

  test.each([
    ["no quota", throwing(new Error("no quota"))],
    ["no quota", () => Promise.reject("no quota")],
    ["undefined", () => Promise.reject()],
    ["unknown error", throwing(Object.create(null))],
  ])("that fails gives the note %s", async (message, agent) => {
    expect(await validationOf(sound, { agent })).toEqual({ valid: true, issues: [`agent failed: ${message}`] });
  });

  test.each([["nothing", undefined], ["prose", "Fine!"], ["half a verdict", { valid: true }], ...ODD_VALUES])(
    "that answers with %s is unusable",
    async (_name, answer) => {
      const { issues } = await validationOf({ explanation }, { agent: () => answer });

      expect(issues).toEqual([...FALLBACK, "agent gave an unusable answer"]);
    },
  );

  test("is aborted after 30 seconds, and its late rejection goes nowhere", async () => {
    vi.useFakeTimers();
    const agent = vi.fn((_, { signal }) => new Promise((_, reject) => signal.addEventListener("abort", reject)));
    const validation = validationOf(sound, { agent });
    const { signal } = agent.mock.calls[0][1];

    await vi.advanceTimersByTimeAsync(29_999);
    expect(signal.aborted).toBe(false);
    await vi.advanceTimersByTimeAsync(1);

    expect(signal.aborted).toBe(true);
    expect(await validation).toEqual({ valid: true, issues: ["agent timed out"] });
  });

  test("that never answers is left behind", async () => {
    const { issues } = await validationOf(sound, { agent: () => new Promise(() => {}), timeoutMs: 1 });

    expect(issues).toEqual(["agent timed out"]);
  });

  test("may be given all the time it needs, and leaves no timer", async () => {
    vi.useFakeTimers();
    const agent = () => new Promise((resolve) => setTimeout(resolve, 60_000, APPROVAL));
    const validation = validationOf(sound, { agent, timeoutMs: Infinity });

    await vi.advanceTimersByTimeAsync(60_000);

    expect(await validation).toEqual(APPROVAL);
    expect(vi.getTimerCount()).toBe(0);
  });
});

describe("a formatter", () => {
  const input = { ...sound, outputProfile: "markdown" };

  test("has its output kept as it is, in the answer and the record", async () => {
    const [output, store] = [new Map([[1n, new Date()]]), new MemoryStore()];

    const answer = await runValidationStep(input, { formatters: { markdown: async () => output }, store, taskId: 0 });

    expect(answer.formattedOutput).toBe(output);
    expect(store.get(0, "workflow-result").output.formattedOutput).toBe(output);
  });

  test("that spoils its copy and throws changes nothing", async () => {
    const [before, store] = [structuredClone(input), new MemoryStore()];
    const markdown = vi.fn((canonical) => {
      canonical.explanation.narrative = "Spoiled.";
      canonical.validation.issues.push("Spoiled.");
      throw new Error("no ink");
    });

    const answer = await runValidationStep(input, { formatters: { markdown }, store, taskId: "t" });

    expect(markdown.mock.calls[0][0]).toMatchObject({ taskId: "t", result: "Stress rose." });
    expect(answer).toStrictEqual(await runValidationStep(sound));
    expect(JSON.stringify(store.get("t", "workflow-result"))).not.toContain("Spoiled.");
    expect(input).toStrictEqual(before);
  });

  test.each(["constructor", "__proto__", "toString"])("is not found on the prototype as %s", async (outputProfile) => {
    const answer = await runValidationStep({ ...sound, outputProfile }, { formatters: {} });

    expect(answer).not.toHaveProperty("formattedOutput");
  });
});

describe("the store", () => {
  test("keeps the latest record of each task, however the steps interleave", async () => {
    const store = new MemoryStore();
    const agent = async ({ claims }) => ({ valid: false, issues: claims });
    const save = (taskId, narrative) => runValidationStep({ explanation: { narrative } }, { agent, store, taskId });

    await save("a", "Old.");
    await Promise.all([save("a", "One."), save("b", "Two.")]);

    expect(store.get("a", "workflow-result").output.validation.issues).toEqual(["One."]);
    expect(store.get("b", "workflow-result")).toStrictEqual({
      taskId: "b",
      stepName: "workflow-result",
      stepOrder: 8,
      output: {
        explanation: { narrative: "Two." },
        validation: { valid: false, issues: ["Two."] },
        result: "Two.",
        completedSteps: ["explanation", "validation"],
      },
    });
    expect(store.get("c", "workflow-result")).toBeUndefined();
  });

  test("that fails hands the answer back", async () => {
    const [cause, input] = [new Error("disk full"), { ...sound, outputProfile: "insights" }];
    for (const save of [throwing(cause), () => Promise.reject(cause)]) {
      const error = await runValidationStep(input, { store: { save }, taskId: "t" }).catch((error) => error);

      expect(error).toBeInstanceOf(ResultStoreError);
      expect(error.cause).toBe(cause);
      expect(error.result).toStrictEqual(await runValidationStep(input));
    }
  });
});

test.each([
  ["taskId", { store: new MemoryStore() }],
  ["taskId", { taskId: {} }],
  ["save", { store: {}, taskId: "t" }],
  ["agent", { agent: "model" }],
  ["timeoutMs", { timeoutMs: Number.NaN }],
  ["strong", { config: { claims: { strong: 7 } } }],
])("a wrong %s is a TypeError before any work", async (word, options) => {
  const agent = vi.fn();

  const error = await runValidationStep(sound, { agent, ...options }).catch((error) => error);

  expect(error).toBeInstanceOf(TypeError);
  expect(error.message).toContain(word);
  expect(agent).not.toHaveBeenCalled();
});

test("a skipped step calls nobody", async () => {
  const call = vi.fn();
  const options = { agent: call, formatters: { own: call }, store: { save: call }, taskId: "t" };

  const answer = await runValidationStep({ ...sound, outputProfile: "own", stepPlan: [] }, options);

  expect(answer).toStrictEqual({ validation: APPROVAL, result: "Stress rose.", skipped: true });
  expect(call).not.toHaveBeenCalled();
});

test("spans count UTF-16 units", async () => {
  const narrative = "😀 \ud83d é. Stress fell.";

  const { claimCheck } = await runValidationStep({ ...sound, explanation: { narrative } });

  expect(claimCheck.issues[0].span.end).toBe(narrative.length - 1);
  expect(claimCheck).toStrictEqual(checkClaims({ claims: [narrative], findings: sound }));
});

describe("odd content does not throw", () => {
  test.each([undefined, null, 7, "text", []])("%s as the input", async (input) => {
    expect(await validationOf(input)).toEqual({ valid: false, issues: FALLBACK });
  });

  test.each(ODD_VALUES)("%s leaves the other findings in force", async (_name, odd) => {
    const input = { ...sound, temporal: { odd }, datasets: [odd], explanation: { narrative: "Stress fell." } };

    expect((await validationOf(input)).issues).toEqual(["temporal-accuracy: Stress fell."]);
    expect(checkClaims({ claims: [odd, "Stress fell."], findings: input }).issues).toMatchObject([{ claim: 1 }]);
  });

  test("a BigInt is stored with all its digits", async () => {
    const store = new MemoryStore();

    await runValidationStep({ ...sound, temporal: { ids: [7n, 2n ** 53n + 1n] } }, { store, taskId: 1 });

    expect(store.get(1, "workflow-result").output.temporal.ids).toEqual([7, "9007199254740993"]);
  });

  test("an Error among the errors gives its message", async () => {
    expect((await validationOf({ ...sound, errors: [new Error("late")] })).issues).toEqual(["error: late"]);
  });
});

test("findings that cannot be read are a TypeError before any work", async () => {
  const call = vi.fn();

  const step = runValidationStep(
    { objective: "Rest", explanation, serie: series },
    { agent: call, store: { save: call }, taskId: 1 },
  );

  await expect(step).rejects.toMatchObject({ name: "TypeError", message: expect.stringContaining('"series"?') });
  expect(call).not.toHaveBeenCalled();
});

test("the example asks a chat model, with no API key", () => {
  expect(JSON.parse(outputOf(process.execPath, ["examples/review-agent.mjs"], { env: {} }))).toEqual({
    valid: false,
    issues: ["temporal-accuracy: Sleep held steady.", "The findings say nothing about a job."],
  });
});
