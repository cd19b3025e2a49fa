import { validate } from "flowvet";
import { validate as validateCanvas } from "flowvet/canvas";
import { evaluate } from "flowvet/runtime";

export function callAll() {
  return {
    rule: validate("[").issues[0].rule,
    format: validateCanvas({ nodes: [{ id: "a", data: {} }], edges: [] }).format,
    greeting: evaluate("Hello, ${name}", { state: { name: "Ada" } }),
  };
}
