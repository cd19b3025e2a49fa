import { EditorView, lineNumbers, placeholder } from "@codemirror/view";
import { useMemo } from "react";
import { hangingIndent } from "../editor/hanging-indent";
import { CategoryIcon } from "../problems/CategoryIcon";
import { findingsHighlighting } from "./highlighting";
import type { Sheet } from "./sheet";
import { TextBox } from "./TextBox";
import type { Fault } from "./text-editor";

const SETUP = [
  findingsHighlighting,
  lineNumbers(),
  hangingIndent,
  placeholder("month,orders\n2026-01,200\n2026-02,214"),
  EditorView.contentAttributes.of({ "aria-label": "Findings" }),
];

interface Props {
  sheet: Sheet;
  text: string;
  unreadable: { message: string; findings: string } | undefined;
}

export function FindingsPane({ sheet, text, unreadable }: Props) {
  const faults = useMemo(() => {
    if (!unreadable) return [];
    return unreadable.findings === text ? faultsAt(text, unreadable.message) : undefined;
  }, [text, unreadable]);

  return (
    <section className="text-pane findings" aria-labelledby="findings-title">
      <header>
        <h2 id="findings-title">Findings</h2>
        <p>Paste or drop a table, or give JSON or YAML</p>
      </header>
      <TextBox setup={SETUP} text={text} faults={faults} onType={(findings) => sheet.write({ findings })} />
      {unreadable && (
        <p className="claims-note errors" role="alert">
          <CategoryIcon category="errors" />
          <span>The findings cannot be read: {unreadable.message.replace(/^.*? is not YAML or JSON: /, "")}</span>
        </p>
      )}
    </section>
  );
}

function faultsAt(text: string, message: string): Fault[] {
  const [, line, column] = /\(line (\d+), column (\d+)\)$/.exec(message) ?? [];
  if (!line) return [];
  const lineStart = text.split("\n", Number(line) - 1).reduce((offset, { length }) => offset + length + 1, 0);
  const from = Math.min(lineStart + Number(column) - 1, text.length);
  return [{ from, to: Math.min(from + 1, text.length), message }];
}
