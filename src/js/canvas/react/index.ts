"use client";

// The hook of `flowvet/react`, on the module that reads canvases alone. The two entries share their declarations.
import type { UseFlowvet } from "../../react/types.js";
import { useFlowvetOf } from "../../react/use-flowvet.js";
import { init, LiveWorkflow } from "../index.js";

export const useFlowvet: UseFlowvet = (nodes, edges, options) =>
  useFlowvetOf({ init, LiveWorkflow }, nodes, edges, options);
