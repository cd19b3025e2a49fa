import { yaml } from "@codemirror/lang-yaml";
import { Compartment, EditorState, type Extension } from "@codemirror/state";

/** Parsing more than this for its colours makes typing stutter. */
const LONGEST_HIGHLIGHTED = 200_000;

const language = new Compartment();
// JSON is YAML too.
const YAML = yaml();
const PLAIN: Extension = [];

export const findingsHighlighting: Extension = [
  language.of(YAML),
  EditorState.transactionExtender.of(({ startState, newDoc }) => {
    const wanted = newDoc.length > LONGEST_HIGHLIGHTED ? PLAIN : YAML;
    return language.get(startState) === wanted ? null : { effects: language.reconfigure(wanted) };
  }),
];
