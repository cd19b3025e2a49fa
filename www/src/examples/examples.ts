import { parseEnvironment } from "flowvet";
import type { NamedEnvironment } from "../draft/state";
import type { TextFile } from "../text-files";
import environmentText from "./environment.yaml?raw";
import inboxDigest from "./inbox-digest.yaml?raw";
import invoiceCheck from "./invoice-check.json?raw";
import releaseNotes from "./release-notes.yaml?raw";
import researchBrief from "./research-brief.yaml?raw";
import salesReport from "./sales-report.yaml?raw";
import supportReply from "./support-reply.yaml?raw";

export const EMPTY_GRAPH: TextFile = { name: "untitled.yaml", text: "name: untitled\nnodes: []\n" };
export const EMPTY_BLOCKS: TextFile = { name: "untitled.yaml", text: 'version: "1"\nnodes: []\n' };
export const FIRST_EXAMPLE: TextFile = { name: "support-reply.yaml", text: supportReply };

export const EXAMPLES: readonly { title: string; note: string; file: TextFile }[] = [
  { title: "Support reply", note: "Graph with a router and a map. One edge is missing.", file: FIRST_EXAMPLE },
  {
    title: "Research brief",
    note: "Graph with a loop and an error handler. Ready to run.",
    file: { name: "research-brief.yaml", text: researchBrief },
  },
  {
    title: "Sales report",
    note: "Graph that needs two secrets before a run.",
    file: { name: "sales-report.yaml", text: salesReport },
  },
  {
    title: "Release notes",
    note: "Graph, broken in several ways, and short of a tool.",
    file: { name: "release-notes.yaml", text: releaseNotes },
  },
  {
    title: "Inbox digest",
    note: "Blocks with a loop and a branch. Ready to run.",
    file: { name: "inbox-digest.yaml", text: inboxDigest },
  },
  {
    title: "Invoice check",
    note: "Blocks in JSON, with a misspelt field and a step out of order.",
    file: { name: "invoice-check.json", text: invoiceCheck },
  },
];

export const EXAMPLE_ENVIRONMENT_NAME = "for the examples";

export function exampleEnvironment(): NamedEnvironment {
  return { name: EXAMPLE_ENVIRONMENT_NAME, environment: parseEnvironment(environmentText) };
}
