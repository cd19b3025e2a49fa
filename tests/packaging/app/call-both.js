import { validate } from "flowvet";
import { evaluate } from "flowvet/runtime";

export function callBoth() {
  return { rule: validate("[").issues[0].rule, greeting: evaluate("Hello, ${name}", { state: { name: "Ada" } }) };
}
