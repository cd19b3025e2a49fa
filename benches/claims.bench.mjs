// `checkClaims` in wasm as the narrative and the series grow. Where time is linear, "times the last" stays near 10.
import { checkClaims } from "flowvet/runtime";
import { Failure, main } from "../pkg-scripts/shell.mjs";
import { describeMachine, fastestMs, printTable } from "./measure.mjs";

const SIZES = [10_000, 100_000, 1_000_000];
const START = Date.UTC(2026, 0, 1);
const MINUTE_MS = 60_000;

/** It has a true and a false claim for most rules, and sentences that assert nothing. */
const PARAGRAPH = `Stress climbed steadily over the period, while sleep fell by about 20%. Stress averaged 9.4. \
Stress and sleep are strongly correlated, and sleep shows a clear weekly cycle. Sleep was flat in the second week. \
Stress and sleep are unrelated. Stress drives sleep. Consider going to bed earlier, if work allows it.

`;

const OF_TABLE = `Orders in East were 5 on January 2, 2026. Orders in East fell over the period. East is the smallest region. \
West averaged 40 orders, and peaked in January 2026. Orders and returns are unrelated. Ask the teams why.

`;

/** @typedef {{ claims: string[], findings: object }} Input */

/** @type {Record<string, (size: number) => Input>} */
const WORKLOADS = {
  "bytes of narrative": (bytes) => ({
    claims: [PARAGRAPH.repeat(Math.ceil(bytes / PARAGRAPH.length)).slice(0, bytes)],
    findings: findingsOf(30, asValues),
  }),
  values: (count) => ({ claims: [PARAGRAPH], findings: findingsOf(count, asValues) }),
  "timestamped points": (count) => ({ claims: [PARAGRAPH], findings: findingsOf(count, asPoints) }),
  "bytes beside a table": (bytes) => ({
    claims: [OF_TABLE.repeat(Math.ceil(bytes / OF_TABLE.length)).slice(0, bytes)],
    findings: tableOf(1000),
  }),
  "rows of a table": (rows) => ({ claims: [OF_TABLE], findings: tableOf(rows) }),
};

await main(() => {
  console.log(`\ncheckClaims, fastest run of each. ${describeMachine()}\n`);
  printTable(Object.entries(WORKLOADS).flatMap(([name, inputOf]) => measure(name, inputOf)));
});

/**
 * @param {string} name
 * @param {(size: number) => Input} inputOf
 */
function measure(name, inputOf) {
  let lastMs = 0;
  return SIZES.map((size) => (name === "rows of a table" ? size / 10 : size)).map((size) => {
    const input = inputOf(size);
    // Findings or sentences that were not understood would be quick to check.
    const rules = new Set(checkClaims(input).issues.map((issue) => issue.rule));
    if (rules.size < 4) throw new Failure(`With ${size} ${name}, only these rules fire: ${[...rules].join(", ")}.`);

    const ms = fastestMs(() => checkClaims(input));
    const growth = lastMs ? (ms / lastMs).toFixed(1) : "";
    lastMs = ms;
    return { "what grows": name, size: size.toLocaleString("en"), ms: ms.toFixed(1), "times the last": growth };
  });
}

/**
 * Two series of `count` points each: one rises and the other falls.
 * @param {number} count
 * @param {(values: number[]) => object} shape
 */
function findingsOf(count, shape) {
  /** @type {(from: number, to: number) => number[]} */
  const line = (from, to) =>
    Array.from({ length: count }, (_, i) => Number((from + ((to - from) * i) / count + Math.sin(i) / 5).toFixed(2)));
  const series = [
    { name: "stress", ...shape(line(4.8, 7.4)) },
    { name: "sleep", ...shape(line(7.7, 6.1)) },
  ];
  return { series, pattern: { detectedPatterns: [] } };
}

/** @param {number[]} values */
function asValues(values) {
  return { values };
}

/** @param {number[]} values */
function asPoints(values) {
  return { points: values.map((value, i) => ({ timestamp: new Date(START + i * MINUTE_MS).toISOString(), value })) };
}

/**
 * A row a day for each of ten regions, of which East is the largest.
 * @param {number} count
 */
function tableOf(count) {
  const regions = ["East", "West", "Coast", "Hills", "Lakes", "Plains", "Delta", "Islands", "Valley", "Capital"];
  const rows = Array.from({ length: count }, (_, i) => {
    const orders = 1000 - 50 * (i % 10) + Math.floor(i / 10);
    const day = new Date(START + Math.floor(i / 10) * 1440 * MINUTE_MS).toISOString().slice(0, 10);
    return { day, region: regions[i % 10], orders, returns: Math.round(orders / 20) };
  });
  return { tables: [{ rows }] };
}
