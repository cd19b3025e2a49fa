// What the canvas says while an edge is drawn or a step is carried.

import { Panel, type Rect, useReactFlowStoreApi, ViewportPortal } from "@xyflow/react";
import type { Issue } from "flowvet";
import type { ReactNode } from "react";
import { CategoryIcon } from "../problems/CategoryIcon";
import { type Category, categoryOf, plural } from "../problems/categories";
import { centre } from "./geometry";
import type { Forecast } from "./moves";
import { ownTitle } from "./scene";
import { describeSlot, markOf } from "./slots";
import type { Hover } from "./useCarrying";
import type { Connecting, Reach } from "./useConnecting";

const MOST_LISTED = 3;
const GRAVITY = { error: 0, warning: 1, info: 2 };

export function ConnectionAdvice({ reach, aim }: { reach: Reach; aim: Connecting["aim"] }) {
  const branch = reach.from.card?.outputs.find(({ id }) => id === reach.port)?.label;
  const from = ownTitle(reach.from) + (branch ? ` (${branch})` : "");
  if (!aim?.verdict) {
    const words =
      reach.targets.size > 0 ? `Choose a step to run after ${from}.` : `No further step can follow ${from}.`;
    return <Callout clearOf={reach.from}>{words} Esc cancels.</Callout>;
  }
  return (
    <Callout clearOf={aim.to}>
      <Line category={aim.verdict.ok ? "ready" : "errors"}>
        {aim.verdict.reason ??
          `${ownTitle(aim.to)} will ${aim.handle?.label ? `get its ${aim.handle.label} from` : "wait for"} ${from}.`}
      </Line>
    </Callout>
  );
}

export function DropAdvice({ hover: { cargo, slot, forecast }, isByKeys }: { hover: Hover; isByKeys: boolean }) {
  if (!forecast && !isByKeys) return null;
  const { box } = cargo;
  const mark = markOf(slot, box);
  const leaves = box && slot.index === null && slot.body !== box.home;
  const lostEdges = leaves ? box.home.links.filter(({ from, to }) => from === box || to === box).length : 0;
  return (
    <>
      {mark && (
        <ViewportPortal>
          <div className="drop-mark" style={{ left: mark.x, top: mark.y, width: mark.width, height: mark.height }} />
        </ViewportPortal>
      )}
      <Callout clearOf={mark ?? box}>
        <strong>
          {box ? `Put ${ownTitle(box)}` : `Add ${cargo.step.id}`} {describeSlot(slot, box)}
        </strong>
        {lostEdges > 0 && <p>It loses {plural(lostEdges, "edge")}.</p>}
        {forecast && <Consequences forecast={forecast} />}
        {isByKeys && <p>Arrows choose a place, Enter puts it there, Esc cancels.</p>}
      </Callout>
    </>
  );
}

function Consequences({ forecast }: { forecast: Forecast }) {
  if ("refusal" in forecast) return <Line category="errors">{forecast.refusal}</Line>;
  // An issue that is only reworded, or follows its step to the new place, is in both lists.
  const isIn = (issues: Issue[], { rule, step, subject, severity }: Issue) =>
    issues.some(
      (one) => one.rule === rule && one.step === step && one.subject === subject && one.severity === severity,
    );
  const added = forecast.added.filter((issue) => !isIn(forecast.removed, issue));
  const mended = forecast.removed.filter((issue) => !isIn(forecast.added, issue)).length;
  added.sort((one, other) => GRAVITY[one.severity] - GRAVITY[other.severity]);
  return (
    <>
      {added.length === 0 && <Line category="ready">Nothing breaks.</Line>}
      {added.slice(0, MOST_LISTED).map((issue) => (
        <Line key={issue.key} category={categoryOf(issue)}>
          {issue.message}
        </Line>
      ))}
      {added.length > MOST_LISTED && <p>And {added.length - MOST_LISTED} more.</p>}
      {mended > 0 && <Line category="ready">It mends {plural(mended, "problem")}.</Line>}
    </>
  );
}

function Line({ category, children }: { category: Category | "ready"; children: ReactNode }) {
  return (
    <p className="advice-line">
      <CategoryIcon category={category} />
      <span>{children}</span>
    </p>
  );
}

/** Keeps to the half of the canvas that `clearOf` is not in. */
function Callout({ clearOf, children }: { clearOf: Rect | undefined; children: ReactNode }) {
  const { transform, height } = useReactFlowStoreApi().viewportStore.getState();
  const isLow = clearOf && transform[1] + centre(clearOf).y * transform[2] > height / 2;
  return (
    <Panel position={isLow ? "top-center" : "bottom-center"} className="advice" role="tooltip" aria-live="polite">
      {children}
    </Panel>
  );
}
