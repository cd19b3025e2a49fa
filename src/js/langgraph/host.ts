import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import type { RunnableConfig } from "@langchain/core/runnables";
import type { StructuredToolInterface } from "@langchain/core/tools";
import type { Options } from "../arguments.js";
import { ExecutionError } from "../errors.js";
import type { Block } from "../generated/types.js";
import { expectObject, fieldsOf, type JsonObject } from "../json.js";
import { propertyOf } from "../plain-data.js";
import type { Call, Mask } from "../runtime/program.js";
import { askChatModel, type ModelRequest } from "./chat-model.js";

export type { ModelRequest };

/** Declared as a method, so that a function may give its arguments the narrower type that its schema promises. */
type ToolFunction = { call(toolArguments: JsonObject, config: RunnableConfig): unknown }["call"];

export type HostTool = StructuredToolInterface | ToolFunction;

export type HostModel = BaseChatModel | ((request: ModelRequest, config: RunnableConfig) => unknown);

/** What the blocks call, by the names that they use. */
export interface Host {
  tools?: { readonly [name: string]: HostTool } | undefined;
  models?: { readonly [name: string]: HostModel } | undefined;
}

interface Callee {
  kind: "tool" | "model";
  name: string;
}

export function hostOf(options: Host | undefined): Host {
  const host = fieldsOf(options, ["tools", "models"], "The options");
  expectObject(host.tools ?? {}, "The tools");
  expectObject(host.models ?? {}, "The models");
  return host;
}

export async function answer(
  { tools, models }: Host,
  call: Call,
  config: RunnableConfig,
  mask: Mask,
): Promise<unknown> {
  if (call.kind === "tool") {
    const tool = callable(tools, call.tool);
    if (!tool) throw new ExecutionError(notPassed([{ kind: "tool", name: call.tool }]));
    return typeof tool === "function" ? tool(call.arguments, config) : tool.invoke(call.arguments, config);
  }
  const { kind, block, model: name, ...request } = call;
  const model = callable(models, name);
  if (!model) throw new ExecutionError(notPassed([{ kind, name }]));
  return typeof model === "function" ? model(request, config) : askChatModel(model, request, block, config, mask);
}

/** Throws unless the host has all that the blocks may call, apart from what `excused` lists. */
export function expectCallees(blocks: Block[], { tools, models }: Host, excused?: Options["environment"]): void {
  const listed = (excused ?? {}) as Listing;
  const isThere = ({ kind, name }: Callee) =>
    kind === "tool"
      ? callable(tools, name) || toolNames(listed).includes(name)
      : callable(models, name) || listed.models?.includes(name);
  const missing = blocks.flatMap(calleesOf).filter((callee) => !isThere(callee));
  if (missing.length > 0) throw new TypeError(notPassed(missing));
}

/** The places where an environment of any shape names its tools and models. */
interface Listing {
  tools?: unknown;
  functions?: unknown;
  result?: Listing;
  models?: string[];
}

function toolNames(listed: Listing): unknown[] {
  const lists = [listed, listed.tools, listed.functions, listed.result?.tools].filter(Array.isArray);
  return lists.flat().map((tool) => tool.name ?? tool[tool.type]?.name ?? tool.type);
}

function calleesOf(block: Block): Callee[] {
  switch (block.type) {
    case "task":
      return [];
    case "tool":
      return [{ kind: "tool", name: block.tool }];
    case "llm":
      return [{ kind: "model", name: block.model }];
    case "if":
      return [...block.then, ...block.else].flatMap(calleesOf);
    case "for_each":
      return block.body.flatMap(calleesOf);
  }
}

function callable<Entry extends HostTool | HostModel>(
  entries: { readonly [name: string]: Entry } | undefined,
  name: string,
): Entry | undefined {
  // Only own keys, or every host would seem to have a tool named "toString".
  const entry = entries && Object.hasOwn(entries, name) ? propertyOf(entries, name) : undefined;
  return typeof entry === "function" || typeof propertyOf(entry, "invoke") === "function"
    ? (entry as Entry)
    : undefined;
}

function notPassed(callees: Callee[]): string {
  const names = [...new Set(callees.map(({ kind, name }) => `the ${kind} "${name}"`))].join(", ");
  return `The workflow calls ${names}. Pass each in \`tools\` or \`models\`, as a function or a LangChain object.`;
}
