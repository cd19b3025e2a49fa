// Runs triage.yaml on LangGraph with no API key: `npm run build`, then `node examples/triage.mjs`.
import { readFileSync } from "node:fs";
import { tool } from "@langchain/core/tools";
import { FakeListChatModel } from "@langchain/core/utils/testing";
import { runWorkflow } from "flowvet/langgraph";

const TICKETS = [
  { id: 101, text: "Checkout fails for every customer." },
  { id: 102, text: "Where can I find last month's invoice?" },
];

const TICKET = { type: "object", properties: { id: { type: "integer" }, text: { type: "string" } } };

// The workflow is checked against this before anything is called. Misspell `${ticket.text}` in it to see that.
const environment = {
  models: ["small", "large"],
  tools: [
    {
      name: "search_tickets",
      inputSchema: { type: "object", properties: { queue: { type: "string" }, limit: { type: "integer" } } },
      outputSchema: { type: "object", properties: { tickets: { type: "array", items: TICKET } } },
    },
    { name: "page_on_call" },
  ],
};

// A tool is a plain function or a LangChain tool.
const tools = {
  search_tickets: (/** @type {{ limit: number }} */ { limit }) => ({ tickets: TICKETS.slice(0, limit) }),
  page_on_call: tool(() => "paged", {
    name: "page_on_call",
    schema: { type: "object", properties: { ticket: { type: "integer" } } },
  }),
};

// Any LangChain chat model can take the place of these.
const models = {
  small: new FakeListChatModel({ responses: ['{"urgency": 5}', '{"urgency": 1}'] }),
  large: new FakeListChatModel({ responses: ["Your invoices are under Settings, then Billing."] }),
};

const workflow = readFileSync(new URL("triage.yaml", import.meta.url), "utf8");
const { output } = await runWorkflow(workflow, {
  environment,
  tools,
  models,
  inputs: { queue: "billing", limit: "2" },
});
console.log(JSON.stringify(output, null, 2));
