import { type Environment, parseEnvironment, type Tool } from "flowvet";
import type { NamedEnvironment } from "../draft/state";
import { EXAMPLE_ENVIRONMENT_NAME } from "../examples/examples";

const MCP = "MCP tools";
const VALUES_ONLY = "values only";

/** Whether the author chose it, as a description of their host. */
export function isOwn(present: NamedEnvironment | null): boolean {
  return present !== null && present.name !== EXAMPLE_ENVIRONMENT_NAME && present.name !== VALUES_ONLY;
}

/** The tools of an MCP `tools/list` reply, bare or in its JSON-RPC envelope. Throws an error whose message says why not. */
export function readToolList(text: string): { tools: Tool[]; hasMore: boolean } {
  const reply = parseJson(text);
  if (reply?.error) throw new TypeError("This reply is an error, and lists no tools.");
  const { tools, nextCursor } = reply?.result ?? reply ?? {};
  if (!tools) throw new TypeError('This is not a tools/list reply, as it has no "tools".');
  return { tools: parseEnvironment(JSON.stringify({ tools })).tools ?? [], hasMore: Boolean(nextCursor) };
}

function parseJson(text: string) {
  try {
    return JSON.parse(text);
  } catch {
    throw new TypeError("This is not JSON. Paste the whole reply.");
  }
}

/** Adds to the author's own tools, since a host may have several servers. One of the same name is replaced. */
export function withTools(present: NamedEnvironment | null, added: readonly Tool[]): NamedEnvironment {
  if (!present || !isOwn(present))
    return { name: MCP, environment: { tools: [...added], values: present?.environment.values ?? {} } };
  const tools = new Map([...(present.environment.tools ?? []), ...added].map((tool) => [tool.name, tool]));
  const name = present.name.endsWith(MCP) ? present.name : `${present.name} + ${MCP}`;
  return { name, environment: { ...present.environment, tools: [...tools.values()] } };
}

export function withValues(
  present: NamedEnvironment | null,
  values: NonNullable<Environment["values"]>,
): NamedEnvironment {
  return { name: present?.name ?? VALUES_ONLY, environment: { ...present?.environment, values } };
}
