import { checkClaims, explainClaims } from "flowvet/runtime";
import { expect, test } from "vitest";

const findings = {
  series: [{ name: "stress", values: [4.8, 5.9, Number.NaN, 7.4] }],
  correlation: { pairs: [{ a: "stress", b: "sleep", r: -0.68, n: 30 }] },
};

const statusesOf = (input, options) => checkClaims(input, options).claims.map(({ status }) => status);
const wordsOf = (claim, { span }) => claim.slice(span.start, span.end);

test("spans count UTF-16 units", () => {
  const claims = ["What a month 😀 at the café. Stress fell this month.", "Half a pair: \ud83d. 👩‍👧 Stress dropped."];
  const { check, sentences } = explainClaims({ claims, findings });
  expect(check).toEqual(checkClaims({ claims, findings }));
  expect(check.issues.map((issue) => wordsOf(claims[issue.claim], issue))).toEqual(["Stress fell", "Stress dropped"]);
  expect(sentences.slice(0, 2).map((sentence) => wordsOf(claims[0], sentence))).toEqual([
    "What a month 😀 at the café.",
    "Stress fell this month.",
  ]);
});

test("an entry that is no text is unchecked, and keeps its place", () => {
  const claims = [null, undefined, 7, 7n, ["Stress fell."], { text: "Stress fell." }, "Stress fell.", "Stress rose."];
  expect(statusesOf({ claims, findings })).toEqual([...Array(6).fill("unchecked"), "contradicted", "supported"]);
  expect(checkClaims({ claims, findings }).issues).toMatchObject([{ claim: 6, sentence: "Stress fell." }]);
});

test.each([[undefined], [null], [{}], [{ series: 1n }]])("findings of %o are none", (findings) => {
  expect(statusesOf({ claims: ["Stress fell."], findings })).toEqual(["unchecked"]);
});

test("findings may be text", () => {
  const findings = "series: [{ name: stress, values: [1, 2] }]";
  expect(statusesOf({ claims: ["Stress fell."], findings })).toEqual(["contradicted"]);
});

test.each([
  [{ claims: [], findings: '{"series": [' }, /line 1/],
  [{ claims: [], findings: "" }, /empty/],
  [{ claims: [], findings: { serie: findings.series } }, /did you mean "series"/],
  [{ claims: [], findings: { result: [] } }, /"result", but none of/],
  [{ claims: [], findings: findings.series }, /give such entries under "series"/],
  [{ claims: [], findings: 7 }, /must be an object/],
  [{ claims: [], findings: Promise.resolve(findings) }, /Await it/],
  [{ claims: [], ...findings }, /"series", but no "findings"/],
  [{ claims: "Stress fell.", findings }, /must be a list/],
  [undefined, /must be a list/],
])("%o is refused, with the cause", (input, cause) => {
  for (const check of [checkClaims, explainClaims]) {
    expect(() => check(input)).toThrow(TypeError);
    expect(() => check(input)).toThrow(cause);
  }
});

test.each([
  ["a typed array", { series: [{ name: "stress", values: Float64Array.of(1, 2) }] }],
  ["BigInts", { series: [{ name: "stress", values: [1n, 2n] }] }],
  ["a Map", { temporal: { stats: new Map([["stress", { first: 1, last: 2 }]]) } }],
  ["Dates", { series: [{ name: "stress", points: [2, 1].map((value) => ({ timestamp: new Date(value), value })) }] }],
])("figures may come as %s", (_name, findings) => {
  expect(statusesOf({ claims: ["Stress fell."], findings })).toEqual(["contradicted"]);
});

test("settings reach the check", () => {
  const input = { claims: ["Stress and sleep are strongly correlated."], findings };
  expect(statusesOf(input)).toEqual(["contradicted"]);
  expect(statusesOf(input, { config: { claims: { strong: 0.6 } } })).toEqual(["supported"]);
});

test.each([
  ["strong", 70],
  ["tolerance", -1],
  ["minSample", "20"],
  ["strongly", 0.7],
])("the setting %s: %o is refused by name", (key, value) => {
  const check = () => checkClaims({ claims: [], findings }, { config: { claims: { [key]: value } } });
  expect(check).toThrow(TypeError);
  expect(check).toThrow(key);
});

test("findings may be a driver's rows, one table, or its text", () => {
  const rows = [
    { month: new Date("2025-01-01"), orders: 120n },
    { month: new Date("2025-02-01"), orders: 150n },
  ];
  const claims = ["😀 Orders were 190 in February, from 7 shops."];
  for (const findings of [rows, { rows }, { tables: [{ rows }] }, "month,orders\n2025-01,120\n2025-02,150"]) {
    const { issues, ungrounded } = checkClaims({ claims, findings });
    expect(issues).toMatchObject([{ replacement: "150", cells: [{ row: 1, column: "orders", value: 150 }] }]);
    expect([...issues, ...ungrounded].map((one) => wordsOf(claims[0], one))).toEqual(["190", "7"]);
  }
});
