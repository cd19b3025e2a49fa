import type { Issue } from "flowvet";
import { useState } from "react";
import type { Draft } from "../draft/draft";
import { stepKey } from "../step-key";
import { CategoryIcon } from "./CategoryIcon";
import { CATEGORY_WORDS, type Category } from "./categories";
import { Problem } from "./Problem";

/** A report may hold thousands of issues, and is redrawn as one types, so only a page of them is drawn. */
const PAGE_SIZE = 25;

interface Props {
  draft: Draft;
  category: Category;
  issues: readonly Issue[];
  /** The `stepKey` of the selected step. */
  selectedStep: string | undefined;
}

export function ProblemSection({ draft, category, issues, selectedStep }: Props) {
  const { title, meaning } = CATEGORY_WORDS[category];
  const isSelected = (issue: Issue) => stepKey(issue.stepPath) === selectedStep;
  const [turned, setTurned] = useState<{ page: number; forStep?: string | undefined }>({ page: 0 });
  const lastPage = Math.ceil(issues.length / PAGE_SIZE) - 1;
  const page = Math.min(turned.page, lastPage);
  const first = page * PAGE_SIZE;
  const shown = issues.slice(first, first + PAGE_SIZE);

  // A newly selected step turns to the page with its problem.
  if (turned.forStep !== selectedStep) {
    const index = shown.some(isSelected) ? -1 : issues.findIndex(isSelected);
    setTurned({ page: index < 0 ? page : Math.floor(index / PAGE_SIZE), forStep: selectedStep });
  }

  const turner = (label: string, sign: string, to: number) => (
    <button
      type="button"
      data-repeats
      aria-label={label}
      aria-disabled={to < 0 || to > lastPage}
      onClick={({ currentTarget }) => {
        setTurned({ page: Math.max(0, Math.min(to, lastPage)), forStep: selectedStep });
        currentTarget.closest("section")?.scrollIntoView({ block: "start" });
      }}
    >
      {sign}
    </button>
  );

  return (
    <section className={category} aria-label={title}>
      <header>
        <h2>
          <CategoryIcon category={category} />
          {title}
          <span className="count">{issues.length.toLocaleString("en")}</span>
        </h2>
        {lastPage === 0 ? (
          <span className="meaning">{meaning}</span>
        ) : (
          <span className="meaning">
            {first + 1}–{first + shown.length}
            {turner("Previous page", "‹", page - 1)}
            {turner("Next page", "›", page + 1)}
          </span>
        )}
      </header>
      <ul>
        {shown.map((issue) => (
          <Problem key={issue.key} draft={draft} issue={issue} selected={isSelected(issue)} />
        ))}
      </ul>
    </section>
  );
}
