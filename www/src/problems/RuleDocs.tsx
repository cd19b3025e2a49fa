import { type RuleId, rules } from "flowvet";
import { memo } from "react";

/** What the rule reference says of one rule. */
export const RuleDocs = memo(function RuleDocs({ id }: { id: RuleId }) {
  const rule = rules().find((candidate) => candidate.id === id);
  if (!rule) return null;
  return (
    <div className="rule-docs">
      <p>
        <strong>{withCode(rule.summary)}</strong> {withCode(rule.explanation)}
      </p>
      <h3>This breaks the rule</h3>
      <pre>{rule.example.bad}</pre>
      <h3>This does not</h3>
      <pre>{rule.example.good}</pre>
      {rule.example.environment && (
        <>
          <h3>Both in this environment</h3>
          <pre>{rule.example.environment}</pre>
        </>
      )}
    </div>
  );
});

/** The reference is written in Markdown, of which it uses only code spans. */
function withCode(text: string) {
  return [...text.matchAll(/`([^`]+)`|[^`]+/g)].map(({ 0: words, 1: code, index }) =>
    code ? <code key={index}>{code}</code> : words,
  );
}
