import { EditorView, placeholder } from "@codemirror/view";
import { useEffect, useEffectEvent, useMemo } from "react";
import { EXAMPLE } from "./example";
import type { Checked } from "./messages";
import { Note } from "./Note";
import type { Sheet } from "./sheet";
import { TextBox } from "./TextBox";

const MOST_UNDERLINES = 500;
const SETUP = [
  placeholder("Paste what the model wrote."),
  EditorView.contentAttributes.of({ "aria-label": "Narrative" }),
];

export function NarrativePane({ sheet, text, checked }: { sheet: Sheet; text: string; checked: Checked | undefined }) {
  const current = checked?.claims[0]?.text === text ? checked : undefined;
  const faults = useMemo(
    () =>
      current?.explanation.check.issues
        .filter(({ claim }) => claim === 0)
        .slice(0, MOST_UNDERLINES)
        .map(({ span, message }) => ({ from: span.start, to: span.end, message })),
    [current],
  );

  // A step input's narrative takes the place of the example's, but of the user's own only when asked.
  const offered = checked?.narrativeOfFindings;
  const takeIfFree = useEffectEvent((narrative: string) => {
    if (text.trim() === "" || text === EXAMPLE.narrative) sheet.write({ narrative });
  });
  useEffect(() => {
    if (offered) takeIfFree(offered);
  }, [offered]);
  const enclosed = current?.narrativeOfNarrative;

  return (
    <section className="text-pane narrative" aria-labelledby="narrative-title">
      <header>
        <h2 id="narrative-title">Narrative</h2>
        <p>Plain text or Markdown, in English</p>
      </header>
      <TextBox setup={SETUP} text={text} faults={faults} onType={(narrative) => sheet.write({ narrative })} />
      {enclosed ? (
        <Note action="Use it for both boxes" onAct={() => sheet.write({ narrative: enclosed, findings: text })}>
          This is a whole step input.
        </Note>
      ) : (
        offered &&
        offered !== text && (
          <Note action="Use that narrative" onAct={() => sheet.write({ narrative: offered })}>
            The findings hold another narrative.
          </Note>
        )
      )}
    </section>
  );
}
