import type { Environment, Tool } from "flowvet";
import type { NamedEnvironment } from "../draft/state";
import { EXAMPLE_ENVIRONMENT_NAME } from "../examples/examples";

const MCP = "MCP tools";
const VALUES_ONLY = "values only";

/** Whether the author chose it, as a description of their host. */
export function isOwn(present: NamedEnvironment | null): boolean {
  return present !== null && present.name !== EXAMPLE_ENVIRONMENT_NAME && present.name !== VALUES_ONLY;
}

/** Adds to the author's own tools, since a host may have several servers. One of the same name is replaced. */
export function withTools(
  present: NamedEnvironment | null,
  added: readonly Tool[],
  hasNextPage: boolean,
): NamedEnvironment {
  if (!present || !isOwn(present))
    return {
      name: MCP,
      environment: { tools: [...added], moreTools: hasNextPage, values: present?.environment.values ?? {} },
    };
  const tools = new Map([...(present.environment.tools ?? []), ...added].map((tool) => [tool.name, tool]));
  const name = present.name.endsWith(MCP) ? present.name : `${present.name} + ${MCP}`;
  // A last page completes the pages before it, but not a file's own open list.
  const moreTools = hasNextPage || (present.environment.moreTools === true && present.name !== MCP);
  return { name, environment: { ...present.environment, tools: [...tools.values()], moreTools } };
}

export function withValues(
  present: NamedEnvironment | null,
  values: NonNullable<Environment["values"]>,
): NamedEnvironment {
  return { name: present?.name ?? VALUES_ONLY, environment: { ...present?.environment, values } };
}
