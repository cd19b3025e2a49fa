// Lets a test render the hook, and tells it what the hook asked of the engine.
import * as flowvet from "flowvet";
import { act, createElement, StrictMode } from "react";
import { createRoot, hydrateRoot } from "react-dom/client";
import * as fixtures from "./studio.js";

const container = document.getElementById("root");
const unfreed = new Set();
let sent = [];
let described = [];
let root;

function spyOn(method, hear) {
  const original = flowvet.LiveWorkflow.prototype[method];
  flowvet.LiveWorkflow.prototype[method] = function (...args) {
    hear(this, ...args);
    return original.apply(this, args);
  };
}
spyOn("edit", (_, { op, field }) => sent.push(field ?? op));
spyOn("replace", () => sent.push("replace"));
spyOn("free", (live) => unfreed.delete(live));
spyOn("report", (live) => {
  if (!unfreed.has(live)) sent.push("open");
  unfreed.add(live);
});

function element() {
  const describe = (node) => {
    described.push(node.id);
    return harness.options.describe?.(node);
  };
  const onRender = (result) => {
    harness.result = result;
  };
  const props = { ...harness.flow, options: { ...harness.options, describe }, onRender };
  return createElement(StrictMode, null, createElement(fixtures.Studio, props));
}

/** Runs `work`, and all the renders and effects that follow from it. */
function settle(work) {
  globalThis.IS_REACT_ACT_ENVIRONMENT = true;
  act(() => void work());
  globalThis.IS_REACT_ACT_ENVIRONMENT = false;
}

const harness = {
  ...fixtures,
  flowvet,
  createElement,
  flow: fixtures.firstFlow(),
  options: {},
  result: undefined,
  unfreed,

  /** Renders with another flow or other options, and gives what that cost. */
  render(flow = {}, options = {}) {
    harness.flow = { ...harness.flow, ...flow };
    harness.options = { ...harness.options, ...options };
    [sent, described] = [[], []];
    const callsBefore = window.engineCalls;
    root ??= createRoot(container);
    settle(() => root.render(element()));
    return { sent, described, reachedWasm: window.engineCalls !== callsBefore };
  },

  async mount(flow, options) {
    harness.render(flow, options);
    await harness.loaded();
  },

  async loaded() {
    while (!harness.result.report && !harness.result.error) await new Promise(requestAnimationFrame);
  },

  hydrate(html) {
    container.innerHTML = html;
    settle(() => {
      root = hydrateRoot(container, element());
    });
  },

  unmount() {
    settle(() => root.unmount());
    root = undefined;
  },

  /** Renders with some fields of one node replaced. */
  change(id, fields) {
    return harness.render({
      nodes: harness.flow.nodes.map((node) => (node.id === id ? { ...node, ...fields } : node)),
    });
  },

  rules: () => [...harness.result.issuesByNode].flatMap(([id, issues]) => issues.map(({ rule }) => `${id}: ${rule}`)),
};
window.harness = harness;
