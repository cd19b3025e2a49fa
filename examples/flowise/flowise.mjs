// Flowise's agent flows (v2), described to flowvet.

/**
 * @typedef {import("flowvet").NodeKind} NodeKind
 * @typedef {{ name: string, acceptVariable?: boolean, display?: boolean }} Parameter
 * @typedef {{ name?: string, inputs?: Record<string, any>, inputParams?: Parameter[], outputAnchors?: { id: string }[] }} Data
 */

const MODEL_RESULT = ["content", "timeMetadata", "usageMetadata", "responseMetadata", "reasonContent", "calledTools"];
const TOOL_USE = [
  "usedTools",
  "availableTools",
  "sourceDocuments",
  "artifacts",
  "fileAnnotations",
  "isWaitingForHumanInput",
];

/** Each name, with the schema that any value fits. @param {string[]} names */
const anyValues = (names) => Object.fromEntries(names.map((name) => [name, true]));

/** A node is read whole, or by `id.output.field`. @param {string[]} [fields] absent if any field may be there */
const result = (fields) => ({ properties: { output: fields ? { properties: anyValues(fields) } : true } });

/** @param {...string} settings @returns {NodeKind} */
const needs = (...settings) => ({ data: { properties: { inputs: { required: settings } } }, output: result() });

/** @type {{ canvas: import("flowvet").Canvas }} */
export const environment = {
  canvas: {
    namespaces: { inputs: "$form", variables: "$flow.state" },
    globals: anyValues([
      ...["question", "chat_history", "file_attachment", "current_date_time", "runtime_messages_length", "loop_count"],
      // The server's settings and the caller decide what these hold.
      ...["$vars", "$flow", "$webhook"],
    ]),
    kinds: {
      startAgentflow: { role: "start", output: result() },
      // A model gets the filled-in form as the user's message, and code gets it as `$input`.
      llmAgentflow: { ...needs("llmModel"), readsInputs: true },
      agentAgentflow: { ...needs("agentModel"), readsInputs: true },
      customFunctionAgentflow: { ...needs("customFunctionJavascriptFunction"), readsInputs: true },
      toolAgentflow: needs(),
      retrieverAgentflow: needs("retrieverQuery"),
      httpAgentflow: needs("url"),
      executeFlowAgentflow: needs("executeFlowSelectedFlow"),
      conditionAgentflow: { ...needs("conditions"), role: "router" },
      conditionAgentAgentflow: { ...needs("conditionAgentModel", "conditionAgentScenarios"), role: "router" },
      humanInputAgentflow: { ...needs(), role: "router" },
      iterationAgentflow: {
        ...needs("iterationInput"),
        role: "container",
        locals: { $iteration: true },
        exports: true,
      },
      loopAgentflow: needs("loopBackToNode"),
      directReplyAgentflow: { ...needs("directReplyMessage"), role: "end" },
      stickyNoteAgentflow: { role: "note" },
    },
  },
};

/** @param {{ data?: unknown }} node @returns {NodeKind & { kind?: string }} */
export function describe(node) {
  const { name: kind, inputs = {}, inputParams = [], outputAnchors = [] } = /** @type {Data} */ (node.data ?? {});
  /** Settings are named after their kind, as in `llmUpdateState`. @param {RegExp} name */
  const setting = (name) => Object.entries(inputs).find(([key]) => name.test(key))?.[1];
  const structured = column(setting(/StructuredOutput$/), "key");
  const ownResult = structured.length > 0 ? { properties: anyValues(structured) } : true;

  const description = {
    kind,
    templates: Object.keys(inputs)
      .filter((key) => takesPlaceholders(key, inputParams))
      .map((key) => `inputs/${key}`),
    writes: anyValues(column(setting(/^startState$|UpdateState$/), "key")),
    handles: { out: Object.fromEntries(outputAnchors.map(({ id }) => [id, {}])) },
    // A state update reads its own node's result as `output`.
    ...(setting(/UpdateState$/) && { locals: { output: ownResult } }),
  };
  switch (kind) {
    case "startAgentflow":
      return { ...description, inputs: anyValues(column(formOf(inputs), "name")) };
    case "llmAgentflow":
    case "agentAgentflow":
      return { ...description, output: result([...MODEL_RESULT, ...TOOL_USE, ...structured]) };
    case "loopAgentflow":
      // It is stored as "id-label".
      return { ...description, backTo: inputs.loopBackToNode?.split("-")[0] || undefined };
    default:
      return description;
  }
}

/** Code is never filled in, and a hidden setting is never used. @param {string} key @param {Parameter[]} parameters */
function takesPlaceholders(key, parameters) {
  const holdsToolSettings = key === "agentTools" || key.endsWith("SelectedToolConfig");
  return holdsToolSettings || parameters.some((it) => it.name === key && it.acceptVariable && it.display !== false);
}

/** A start node keeps its form's fields after it is switched to chat. @param {Record<string, any>} inputs */
function formOf({ startInputType, formInputTypes, scheduleInputMode, scheduleFormInputTypes }) {
  if (startInputType === "formInput") return formInputTypes;
  return startInputType === "scheduleInput" && scheduleInputMode === "form" ? scheduleFormInputTypes : [];
}

/** An empty table is stored as "". @param {unknown} rows @param {string} key @returns {string[]} */
function column(rows, key) {
  return Array.isArray(rows) ? rows.map((row) => row?.[key]).filter(Boolean) : [];
}
