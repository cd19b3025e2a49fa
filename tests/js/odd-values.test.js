// Every odd value, at every place in every argument of every call: an answer or a clear error, and no harm done.
import { MemorySaver } from "@langchain/langgraph";
import * as editor from "flowvet";
import * as langgraph from "flowvet/langgraph";
import * as runtime from "flowvet/runtime";
import { afterEach, describe, expect, test, vi } from "vitest";
// The hook's state, which needs no browser.
import { FlowStore } from "../../dist/react/flow-store.js";
import { task, toolCall, workflowOf } from "./blocks.js";

const { LiveWorkflow, validate } = editor;

const nested = (levels) => Array.from({ length: levels }).reduce((next) => ({ next }), {});
const cyclic = { name: "circle" };
cyclic.self = [cyclic];
// Text, since the engine throws text too.
const explode = () => {
  throw "no reading this";
};
const EXPLODING_GETTER = { get: explode, enumerable: true };

const ODD_VALUES = {
  undefined: undefined,
  null: null,
  "a cycle": cyclic,
  "a function": () => {},
  "a BigInt": 1n,
  "a symbol": Symbol("odd"),
  NaN: Number.NaN,
  infinity: Number.POSITIVE_INFINITY,
  "a negative number": -1,
  "a fraction": 0.5,
  "a huge number": 2 ** 60,
  "a lone surrogate": "\ud83d",
  "the text __proto__": "__proto__",
  "a key __proto__": JSON.parse('{"__proto__": {"polluted": true}, "constructor": {"prototype": {"polluted": true}}}'),
  "no prototype": Object.create(null),
  "a promise": Promise.resolve({}),
  "a Map": new Map([["a", 1]]),
  "a Set": new Set(["a"]),
  "a Date": new Date(0),
  bytes: Buffer.from("name: bytes"),
  "bytes that are no text": new Uint8Array([0xff, 0xfe, 0]),
  "a list with holes": Array(2),
  "deep nesting": nested(300),
  "very deep nesting": nested(20_000),
  "a getter that throws": Object.defineProperty({}, "name", EXPLODING_GETTER),
  "a toJSON that throws": { toJSON: explode },
};

const GRAPH = {
  name: "poem",
  inputs: [{ name: "topic", type: "string" }],
  nodes: [
    { id: "a", instructions: "On {topic}.", writes: "poem" },
    { id: "b", instructions: "Polish {a}.", depends_on: ["a"] },
  ],
  outputs: ["b"],
};
const SHORT = { name: "short", nodes: [{ id: "a" }] };
const BLOCKS = workflowOf([toolCall("look", "find", { n: "${inputs.n}" }, "found")], {
  inputs: { n: { type: "number" } },
});
const PACKAGE = { "workflow.yaml": "name: poem", "graph.yaml": JSON.stringify(GRAPH) };
const ENVIRONMENT = { tools: [{ name: "find" }], schemas: {} };
const CONFIG = { rules: { "unused-input": "off" } };
const OPTIONS = { environment: ENVIRONMENT, config: CONFIG, file: "w.yaml", format: null };
const FLOW = { nodes: [{ id: "a", type: "llm", data: { n: 1 }, flowvet: {} }], edges: [{ source: "a", target: "a" }] };
const HANDLES = { sourceHandle: "out", targetHandle: "in" };
const SET_FIELD = { op: "setField", step: "a", field: "goal", value: "Rhyme." };
const CURSOR = { step: "b", field: "instructions", offset: 1, text: "{" };
const CONTEXT = { state: { n: 1 }, inputs: {}, locals: {}, config: {} };
const SCHEMA = { type: "object", properties: { n: { maximum: 1 } } };
const SCHEMAS = { schemas: { "urn:n": {} } };
const FINDINGS = { series: [{ name: "stress", values: [1, 2] }] };
const CLAIMS = [{ claims: ["Stress fell."], findings: FINDINGS }, { config: { claims: {} } }];
const ANALYSIS = {
  ...FINDINGS,
  explanation: { narrative: "It fell." },
  errors: ["e"],
  datasets: [],
  outputProfile: "p",
};
const HOST = { ...OPTIONS, tools: { find: () => 1 }, models: {} };
const RUN = { inputs: { n: 1 }, runConfig: { n: 1 } };
const RECORD = { taskId: 1, stepName: "s", output: {} };
const answering = (answer) => () => answer;

/** Arguments that work, by the name of the export or method. */
const FUNCTIONS = [
  [
    editor,
    {
      bundledEnvironment: ["neurosurfer"],
      compile: [BLOCKS, OPTIONS],
      describeFlow: [{ ...FLOW, viewport: {} }, () => null],
      init: [undefined],
      kinds: ["graph"],
      load: [SHORT, OPTIONS],
      missingRequirements: [SHORT, OPTIONS],
      packageEntrypoint: [PACKAGE],
      packageFiles: [JSON.stringify(PACKAGE)],
      packageOverride: [PACKAGE, "a"],
      parseEnvironment: ["tools: []"],
      parseJson: ["[1]"],
      renameInPackage: [PACKAGE, { step: "a" }, "c", {}],
      requirements: [SHORT, OPTIONS],
      rules: [{ kind: "base", environment: ENVIRONMENT, config: CONFIG }],
      stringifyJson: [{ n: 1 }, 2],
      summarize: [{ ok: false, issues: [{ rule: "cycle", severity: "error", message: "", location: { line: 1 } }] }],
      validate: [GRAPH, OPTIONS],
    },
  ],
  [
    runtime,
    {
      checkClaims: CLAIMS,
      coerceInputs: [BLOCKS, { n: 1 }, OPTIONS],
      dereference: [SCHEMA, SCHEMAS],
      evaluate: [{ text: "${n}" }, CONTEXT],
      evaluateCondition: ["${n} > 0", CONTEXT],
      explainClaims: CLAIMS,
      init: [undefined],
      runValidationStep: [
        ANALYSIS,
        { agent: () => "", formatters: { p: () => 1 }, store: { save() {} }, taskId: 1, timeoutMs: 1, config: CONFIG },
      ],
      stepClaims: ["explanation: {narrative: Sales rose.}"],
      validateInstance: [SCHEMA, { n: 1 }, SCHEMAS],
    },
  ],
  [
    langgraph,
    {
      init: [undefined],
      runInput: [RUN],
      runResult: [{ [langgraph.STATE_CHANNEL]: {} }],
      runWorkflow: [BLOCKS, { ...HOST, ...RUN, signal: undefined }],
      toStateGraph: [BLOCKS, HOST],
    },
  ],
];

const CLASSES = [
  [
    LiveWorkflow,
    [JSON.stringify(GRAPH), OPTIONS],
    {
      addStep: [{ id: "c" }, { index: 0 }],
      applyFix: [{ edits: [SET_FIELD] }],
      applySafeFixes: [],
      batch: [[SET_FIELD]],
      canConnect: ["a", ["b"], { ...HANDLES, replacing: "e" }],
      cause: [{ rule: "cycle", stepPath: ["a"], path: "", subject: "a" }],
      completions: [CURSOR],
      connect: ["b", ["a"], {}],
      connectTargets: [["a"], { sourceHandle: "out" }],
      disconnect: ["a", "b", HANDLES],
      edit: [{ op: "replaceWords", path: "/name", start: 0, old: "p", new: "P" }],
      form: ["a"],
      moveStep: ["a", { index: 1 }],
      outline: [],
      preview: [SET_FIELD],
      removeInput: ["topic"],
      removeStep: ["a"],
      rename: ["a", "c"],
      renameInput: ["topic", "theme"],
      renameVariable: ["poem", "verse", null],
      replace: [SHORT],
      report: [],
      requirements: [],
      setEnvironment: [ENVIRONMENT],
      setField: ["a", "policy", { retries: 1 }],
      setInput: ["topic", { type: "string" }],
      setOutputs: [["a"]],
      step: ["a"],
      text: [],
      usages: [{ step: "a" }],
      workflow: [],
    },
  ],
  [runtime.Validator, [SCHEMA, SCHEMAS], { validate: [{ n: 1 }] }],
  [runtime.MemoryStore, [], { get: [1, "s"], save: [RECORD] }],
];

function using(object, use) {
  try {
    return use(object);
  } finally {
    object.free?.();
  }
}

/** The hook never throws from an effect, so here its `error` stands for what is thrown. */
async function withHook(flow, options, ask = () => {}) {
  vi.spyOn(console, "error").mockImplementation(() => {});
  const store = new FlowStore(editor);
  const close = store.open();
  await editor.init();
  expect(() => store.update(flow, options)).not.toThrow();
  await new Promise(setImmediate);
  try {
    if (store.findings().error) throw store.findings().error;
    return ask(store.calls);
  } finally {
    close();
  }
}

const question =
  (name) =>
  (...args) =>
    withHook(FLOW, {}, (calls) => calls[name](...args));
const stepWith = (options) => runtime.runValidationStep(ANALYSIS, options);
const runWith = (find) => langgraph.runWorkflow(BLOCKS, { ...RUN, tools: { find } });

const CALLS = [
  ...FUNCTIONS.flatMap(([entry, calls]) => Object.entries(calls).map(([name, args]) => [name, entry[name], args])),
  ...CLASSES.flatMap(([Class, made, methods]) => [
    [`new ${Class.name}`, (...args) => using(new Class(...args), () => {}), made],
    ...Object.entries(methods).map(([name, args]) => [
      `${Class.name}.${name}`,
      (...args) => using(new Class(...made), (object) => object[name](...args)),
      args,
    ]),
  ]),
  ["validate of a package", validate, [PACKAGE]],
  ["the hook", withHook, [FLOW, { environment: ENVIRONMENT, config: CONFIG, describe() {}, describeDeps: [1] }]],
  ["the hook's isValidConnection", question("isValidConnection"), [{ ...FLOW.edges[0], ...HANDLES }]],
  ["the hook's whyRefused", question("whyRefused"), [{ ...FLOW.edges[0], id: "e" }]],
  ["the hook's completions", question("completions"), [{ ...CURSOR, step: "a" }]],
  ["the hook's usages", question("usages"), [{ step: "a" }]],
  ["the hook's rename", question("rename"), ["a", "b"]],
  ["the hook's applyFix", question("applyFix"), [{ edits: [SET_FIELD] }]],
  ["what describe gives", (given) => editor.describeFlow(FLOW, answering(given)), [{ kind: "llm" }]],
  ["what an agent gives", (given) => stepWith({ agent: answering(given) }), [{ valid: true, issues: [""] }]],
  ["what a formatter gives", (given) => stepWith({ formatters: { p: answering(given) } }), [1]],
  ["what a tool gives", (given) => runWith(answering(given)), [{ n: 1 }]],
];

/** Each copy of `value` that has something odd in one place, with the way to that place. */
function* spoiled(value, path = []) {
  if (path.length > 0) for (const [name, odd] of Object.entries(ODD_VALUES)) yield [`${path.join(".")}: ${name}`, odd];
  if (typeof value !== "object" || value === null) return;
  const withProperty = (key, property) =>
    Object.defineProperty(Array.isArray(value) ? [...value] : { ...value }, key, property);
  for (const key of Object.keys(value)) {
    if (path.length > 0) yield [`${path.join(".")}.${key} throws`, withProperty(key, EXPLODING_GETTER)];
    for (const [place, odd] of spoiled(value[key], [...path, key])) yield [place, withProperty(key, { value: odd })];
  }
}

const OF_THE_LANGUAGE = /^(Cannot|Converting|Do not know|Failed to)|is not (a function|iterable)|null pointer/;

function isClear(error) {
  const isOurs = [TypeError, editor.EditError, editor.WorkflowCompilerError].some((Class) => error instanceof Class);
  return isOurs && !OF_THE_LANGUAGE.test(error.message);
}

const prototypeKeys = () => [Object, Array, Function].map(({ prototype }) => Reflect.ownKeys(prototype));
const verdicts = () => [validate(GRAPH), runtime.evaluate("${n}", CONTEXT)];
const UNHARMED = [prototypeKeys(), verdicts()];

afterEach(() => {
  vi.restoreAllMocks();
  expect([prototypeKeys(), verdicts()]).toEqual(UNHARMED);
});

test("the tables hold every function and method", () => {
  for (const [entry, calls] of FUNCTIONS) {
    expect(Object.keys(calls)).toEqual(Object.keys(entry).filter((name) => /^[a-z]/.test(name)));
  }
  for (const [{ prototype }, , methods] of CLASSES) {
    const inherited = prototype === LiveWorkflow.prototype ? Object.getPrototypeOf(prototype) : prototype;
    const names = Object.getOwnPropertyNames(inherited).filter((name) => !["constructor", "free"].includes(name));
    expect(Object.keys(methods)).toEqual(names.sort());
  }
});

test.each(CALLS)("%s answers, or says clearly why not", async (_name, call, args) => {
  await call(...args);
  const unclear = [];
  for (const [place, oddArgs] of spoiled(args)) {
    try {
      await call(...oddArgs);
    } catch (error) {
      if (!isClear(error)) unclear.push(`${place} → ${error}`);
    }
  }

  expect(unclear).toEqual([]);
});

const live = (use) => using(new LiveWorkflow(JSON.stringify(GRAPH)), use);
const promise = ODD_VALUES["a promise"];

test.each([
  [/workflow.*Promise\. Await/, () => validate(promise)],
  [/workflow.*Map/, () => validate(new Map())],
  [/workflow.*function/, () => validate(() => GRAPH)],
  [/workflow.*circular/s, () => validate(cyclic)],
  [/workflow.*BigInt/, () => validate({ nodes: 2n ** 64n })],
  [/workflow.*nested too deeply/, () => validate(nested(100_000))],
  [/workflow.*no reading this/, () => validate({ toJSON: explode })],
  [/workflow.*not UTF-8\. Decode/, () => validate(Buffer.from("\ufeffname: w", "utf16le"))],
  [/nodes\.0\.depends_on is a Set/, () => validate({ nodes: [{ depends_on: new Set() }] })],
  [/graph\.yaml is bytes\. Decode/, () => validate({ ...PACKAGE, "graph.yaml": ODD_VALUES.bytes })],
  [/environment is a Promise/, () => validate(GRAPH, { environment: promise })],
  [/environment is a Promise/, () => new LiveWorkflow(GRAPH, { environment: promise })],
  [/environment is a Promise/, () => live((it) => it.setEnvironment(promise))],
  [/environment is a Map/, () => withHook(FLOW, { environment: new Map() })],
  [/environment\.tools is a function/, () => live((it) => it.setEnvironment({ tools() {} }))],
  [/environment\.schemas is a Map/, () => editor.rules({ environment: { schemas: new Map() } })],
  [/config is a Map/, () => runtime.checkClaims({ claims: [] }, { config: new Map() })],
  [/config is a Promise/, () => stepWith({ config: promise })],
  [/value is a function/, () => live((it) => it.setField("a", "instructions", () => ""))],
  [/value is NaN/, () => live((it) => it.batch([{ ...SET_FIELD, value: Number.NaN }]))],
  ...[-1, 0.5, Number.NaN].map((offset) => [/offset/, () => live((it) => it.completions({ ...CURSOR, offset }))]),
  [/index is NaN/, () => live((it) => it.moveStep("a", { index: Number.NaN }))],
  [/describe.*Promise/, () => withHook(FLOW, { describe: async () => ({}) })],
  [/inputs.*Map/, () => langgraph.runInput({ inputs: new Map() })],
  [/values.*Promise/, () => langgraph.runResult(promise)],
  [/block "look".*rows is a Promise/, () => runWith(() => ({ rows: promise }))],
])("what JSON would lose is a TypeError: %s", async (message, call) => {
  await expect(async () => call()).rejects.toThrow(TypeError);
  await expect(async () => call()).rejects.toThrow(message);
});

test("a tool's methods and a node's callbacks are left out", () => {
  const tools = [{ name: "find", run() {} }];

  expect(validate(BLOCKS, { environment: { tools } }).ok).toBe(true);
  expect(validate({ nodes: [{ id: "a", data: { onChange() {} } }], edges: [] }).ok).toBe(true);
});

test.each(CLASSES.slice(0, 2))("every method of a freed %o is a TypeError", (Class, made, methods) => {
  const object = new Class(...made);
  object.free();
  object.free();

  for (const [name, args] of Object.entries(methods)) {
    expect(() => object[name](...args)).toThrow(
      new TypeError(`This ${Class.name} has been freed. Make a new one to go on.`),
    );
  }
});

test("a text alone may hold control characters", () => {
  const text = "\0 \x7f \x85 \x9f \u2028 \uffff";

  expect(runtime.evaluate(text)).toBe(text);
});

test("UTF-8 bytes are read as their text", () => {
  const text = "\ufeffname: é\nnodes: [{id: a, instructions: '😀 {nope}'}]\n";
  const bytes = new TextEncoder().encode(text);

  for (const given of [Buffer.from(text), bytes, bytes.buffer]) expect(validate(given)).toEqual(validate(text));
  expect(live((it) => it.replace(bytes) && it.text())).toBe(text);
  expect(editor.parseEnvironment(Buffer.from("models: [m]"))).toEqual({ models: ["m"] });
  expect(runtime.checkClaims({ ...CLAIMS[0], findings: Buffer.from(JSON.stringify(FINDINGS)) })).toEqual(
    runtime.checkClaims(CLAIMS[0]),
  );
});

describe.each(["\ud83d", "\ude00", "\ud83d\ud83d", "\ude00\ud83d", "\ud83d😀", "\ud83d\u0001"])("after %j", (half) => {
  const instructions = `${half} {nope}`;
  const workflow = { ...SHORT, nodes: [{ id: "a", instructions }], outputs: ["a"] };
  const json = JSON.stringify(workflow);

  test("a location in text is right", () => {
    for (const text of [json, json.replace(/\\ud[89a-f]../g, (code) => JSON.parse(`"${code}"`))]) {
      const { column, endColumn } = validate(text).errors[0].location;
      expect(text.slice(column - 1, endColumn - 1)).toContain("nope");
      expect(endColumn - column).toBeLessThanOrEqual("{nope}".length);
    }
  });

  test("a text alone keeps its length", () => {
    expect(runtime.evaluate(`${half}!`)).toBe(`${half.toWellFormed()}!`);
    expect(runtime.validateInstance({ type: "string" }, half).ok).toBe(true);
  });

  test("a range and a completion in a field are right", () => {
    const [start, end] = validate(workflow).errors[0].range;
    const cursor = { step: "b", field: "instructions", text: `${half} {to` };

    expect(instructions.slice(start, end)).toBe("nope");
    expect(live((it) => it.completions(cursor))[0]).toMatchObject({ from: half.length + 2, to: half.length + 4 });
  });
});

describe.each(["__proto__", "constructor"])("%s is a name like any other", (name) => {
  const keyed = (value) => Object.fromEntries([[name, value]]);

  test("of a graph's step and input", () => {
    live((it) => {
      it.rename("a", name);
      expect(it.step(name).id).toBe(name);
      expect(editor.compile(it.workflow()).layers).toEqual([[name], ["b"]]);
    });
    live((it) => {
      it.renameInput("topic", name);
      expect(Object.entries(runtime.coerceInputs(it.text(), keyed("bees")))).toEqual([[name, "bees"]]);
    });
  });

  test("of a package's file", () => {
    const files = { "workflow.yaml": `{name: p, entrypoint: ${name}}`, ...keyed(PACKAGE["graph.yaml"]) };

    expect([editor.packageEntrypoint(files), validate(files).ok]).toEqual([name, true]);
  });

  test("of a run's input, tool and result's key, through a checkpoint", async () => {
    const nodes = [toolCall("look", name, { n: `\${inputs.${name}}` }, "found"), task("copy", "${found}", "copied")];
    const workflow = workflowOf(nodes, { inputs: keyed({ type: "number" }) });
    const graph = langgraph.toStateGraph(workflow, { tools: keyed(({ n }) => keyed(n + 1)) });
    const compiled = graph.compile({ checkpointer: new MemorySaver(), interruptBefore: ["copy"] });
    const thread = { configurable: { thread_id: "t" } };

    await compiled.invoke(langgraph.runInput({ inputs: keyed(1) }), thread);
    const { state } = langgraph.runResult(await compiled.invoke(null, thread));

    expect(Object.entries(state.copied)).toEqual([[name, 2]]);
  });

  test("but of a top-level block, since LangGraph keeps its nodes in an object", () => {
    expect(() => langgraph.toStateGraph(workflowOf([task(name, 1, "one")]))).toThrow(langgraph.LoweringError);
  });

  test("of a channel that a graph does not have", async () => {
    const graph = langgraph.toStateGraph(workflowOf([task("set", 1, "one")])).compile();
    const values = await graph.invoke({ ...langgraph.runInput(), ...keyed({ polluted: true }) });

    expect(langgraph.runResult(values).state).toEqual({ one: 1 });
  });
});
