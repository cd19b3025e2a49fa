import type { Outline, OutlineStep } from "flowvet";
import { useLayoutEffect, useMemo, useRef, useState, useSyncExternalStore } from "react";
import type { Draft } from "../draft/draft";
import { shared } from "../draft/sharing";
import { useDraft } from "../draft/useDraft";
import { buildScene } from "./build-scene";
import type { Scene } from "./scene";

/** Built again only when steps, edges or positions change. Typing in a step redraws just its card. */
export function useScene(draft: Draft): Scene {
  const [shapeOf] = useState(shapeKeeper);
  const shape = useSyncExternalStore(draft.subscribe, () => shapeOf(draft.state().outline));
  const positions = useDraft(draft, "positions");
  const before = useRef<Scene>(undefined);
  const scene = useMemo(() => buildScene(shape, positions, before.current), [shape, positions]);

  // What the layout chose is kept, so that the next edit moves nothing.
  useLayoutEffect(() => {
    before.current = scene;
    if (scene.isOrdered || scene.isStored || draft.state().positions !== positions) return;
    const chosen = scene.boxes.filter(
      ({ key, local }) => positions[key]?.x !== local.x || positions[key].y !== local.y,
    );
    if (chosen.length === 0) return;
    draft.place(Object.fromEntries(chosen.map(({ key, local: { x, y } }) => [key, { x, y }])), { undoable: false });
  }, [draft, scene, positions]);
  return scene;
}

/** Gives the first of a run of outlines that differ only in what their cards say. */
function shapeKeeper(): (outline: Outline) => Outline {
  let [kept, latest]: (Outline | undefined)[] = [];
  return (outline) => {
    if (!kept || !latest || !isSameShape(latest, outline)) kept = outline;
    latest = outline;
    return kept;
  };
}

function isSameShape(one: Outline, other: Outline): boolean {
  if (one.drawing !== other.drawing) return false;
  if (one.format !== other.format || one.edges !== other.edges || one.steps.length !== other.steps.length) return false;
  return one.steps === other.steps || one.steps.every((step, index) => isSamePlace(step, other.steps[index]));
}

function isSamePlace(one: OutlineStep, other: OutlineStep | undefined): boolean {
  if (one === other || !other) return one === other;
  const placeOf = (step: OutlineStep) => [
    step.path,
    step.name,
    step.parent,
    step.branch,
    step.container,
    step.branches,
  ];
  const place = placeOf(one);
  return shared(place, placeOf(other)) === place;
}
