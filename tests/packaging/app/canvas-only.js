export * from "flowvet/canvas";
export { useFlowvet } from "flowvet/canvas/react";
