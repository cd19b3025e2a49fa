"use client";

import { init, LiveWorkflow } from "../index.js";
import type { UseFlowvet } from "./types.js";
import { useFlowvetOf } from "./use-flowvet.js";

export type { EditedFlow, Flowvet, FlowvetOptions } from "./types.js";

/** Keeps a report of React Flow's nodes and edges. What it gives stays the same object until the report changes. */
export const useFlowvet: UseFlowvet = (nodes, edges, options) =>
  useFlowvetOf({ init, LiveWorkflow }, nodes, edges, options);
