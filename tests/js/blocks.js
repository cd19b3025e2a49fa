// Short ways to write blocks.

export const task = (id, value, out) => ({ id, type: "task", kind: "set", value, out });

export const toolCall = (id, tool, toolArguments, out) => ({ id, type: "tool", tool, in: toolArguments, out });

export const workflowOf = (nodes, rest) => ({ version: "1", nodes, ...rest });
