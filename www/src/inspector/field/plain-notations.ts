import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { EditorState, Prec } from "@codemirror/state";
import { keymap, placeholder } from "@codemirror/view";
import { type Json, parseJson } from "flowvet";
import type { Span } from "../../editor/setup";
import type { Notation, Spot } from "./notation";

const oneLine = Prec.high(keymap.of([{ key: "Enter", run: () => true }]));

const closeBraces = [
  closeBrackets(),
  Prec.high(keymap.of(closeBracketsKeymap)),
  EditorState.languageData.of(() => [{ closeBrackets: { brackets: ["{"] } }]),
];

function within([from, to]: Span, range: Span | null): Span {
  return range ? [Math.min(from + range[0], to), Math.min(from + range[1], to)] : [from, to];
}

function spot(keys: string[], text: string, start: number, position: number): Spot {
  return { keys, text, offset: position - start, inEditor: (offset) => start + offset, spell: (words) => words };
}

export const TEXT: Notation = {
  name: "text",
  extensions: oneLine,
  holds: (value) => value === null || typeof value === "string",
  show: (value) => String(value ?? ""),
  read: (text) => text,
  empty: "",
  find: (text, _keys, range) => within([0, text.length], range),
  spotAt: (text, position) => spot([], text, 0, position),
};

export const TEMPLATE: Notation = { ...TEXT, name: "template", extensions: closeBraces };

export const EXPRESSION: Notation = { ...TEXT, name: "expression", extensions: [oneLine, closeBraces] };

/** What is no number is written as text, for the engine to judge. */
function readNumber(text: string): Json {
  if (/^\s*-?[1-9]\d*\s*$/.test(text)) return parseJson(text);
  return Number.isFinite(Number(text)) && text.trim() !== "" ? Number(text) : text;
}

export const NUMBER: Notation = {
  ...TEXT,
  name: "number",
  holds: (value) => typeof value === "number" || typeof value === "bigint" || TEXT.holds(value),
  read: readNumber,
  empty: undefined,
  spotAt: () => undefined,
};

function items(text: string): { words: string; span: Span }[] {
  return [...text.matchAll(/\S(?:[^\n]*\S)?/g)].map(({ 0: words, index }) => ({
    words,
    span: [index, index + words.length],
  }));
}

export const LIST: Notation = {
  name: "list",
  extensions: placeholder("One on each line"),
  holds: (value) =>
    value === null ||
    (Array.isArray(value) && value.every((item) => typeof item === "string" && items(item)[0]?.words === item)),
  show: (value) => (Array.isArray(value) ? value.join("\n") : ""),
  read: (text) => items(text).map((item) => item.words),
  empty: [],
  find: (text, [index], range) => within(items(text)[Number(index)]?.span ?? [0, text.length], range),
  spotAt(text, position) {
    const start = text.slice(0, position).lastIndexOf("\n") + 1;
    const [line = ""] = text.slice(start).split("\n", 1);
    return spot([String(items(text.slice(0, start)).length)], line, start, position);
  },
};
