import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { json, jsonLanguage } from "@codemirror/lang-json";
import { Prec } from "@codemirror/state";
import { keymap, placeholder } from "@codemirror/view";
import { type Json, parseJson, stringifyJson } from "flowvet";
import type { Notation } from "./notation";

type Node = ReturnType<typeof jsonLanguage.parser.parse>["topNode"];

const VALUES = new Set(["Object", "Array", "String", "Number", "True", "False", "Null"]);

function parse(text: string): Json | undefined {
  try {
    return parseJson(text);
  } catch {
    return undefined;
  }
}

function valuesIn(node: Node): Node[] {
  const values = [];
  for (let child = node.firstChild; child; child = child.nextSibling) if (VALUES.has(child.name)) values.push(child);
  return values;
}

/** The items of a list or the values of an object, by key. */
function members(text: string, node: Node): [key: string, value: Node][] {
  if (node.name === "Array") return valuesIn(node).map((item, index) => [String(index), item]);
  return node.getChildren("Property").flatMap((property) => {
    const [name, [value]] = [property.firstChild, valuesIn(property)];
    return name && value ? [[String(parse(text.slice(name.from, name.to))), value]] : [];
  });
}

/** Where each unit of a string's value is written, and then its closing quote. */
function unitPositions(text: string, string: Node): number[] {
  const units = text.slice(string.from + 1, string.to).matchAll(/\\u.{4}|\\.|./gs);
  return [...units].map((unit) => string.from + 1 + unit.index);
}

const rootOf = (text: string) => valuesIn(jsonLanguage.parser.parse(text).topNode)[0];

export const JSON_VALUE: Notation = {
  name: "json",
  extensions: [json(), closeBrackets(), Prec.high(keymap.of(closeBracketsKeymap)), placeholder("JSON")],
  holds: () => true,
  show: (value) => stringifyJson(value, 2),
  read: parse,
  empty: undefined,

  find(text, keys, range) {
    let node = rootOf(text);
    if (!node) return [0, text.length];
    for (const key of keys) {
      const member: Node | undefined = members(text, node).find(([name]) => name === key)?.[1];
      if (!member) return [node.from, node.to];
      node = member;
    }
    if (!range || node.name !== "String") return [node.from, node.to];
    const positions = unitPositions(text, node);
    return [positions[range[0]] ?? node.from, positions[range[1]] ?? node.to];
  },

  spotAt(text, position) {
    const keys = [];
    let node = rootOf(text);
    while (node && node.name !== "String") {
      const member = members(text, node).find(([, value]) => value.from < position && position < value.to);
      if (member) keys.push(member[0]);
      node = member?.[1];
    }
    if (!node) return undefined;
    const [value, positions] = [parse(text.slice(node.from, node.to)), unitPositions(text, node)];
    if (typeof value !== "string" || !positions.includes(position)) return undefined;
    return {
      keys,
      text: value,
      offset: positions.indexOf(position),
      inEditor: (offset) => positions[offset] ?? position,
      spell: (words) => JSON.stringify(words).slice(1, -1),
    };
  },
};
