import type { XYPosition } from "@xyflow/react";
import type { KindInfo } from "flowvet";
import type { Draft } from "../draft/draft";
import { newStep } from "../palette/new-step";
import type { PaletteActions } from "../palette/Palette";
import { CARD } from "./geometry";
import { spotAfter } from "./moves";
import { boxAt, type Scene } from "./scene";
import { slotAt } from "./slots";
import type { Carrying } from "./useCarrying";

/** `locate` gives a point of the window in the canvas's coordinates, if it is on the canvas. */
export function paletteActions(
  draft: Draft,
  scene: Scene,
  carrying: Carrying,
  locate: (point: XYPosition) => XYPosition | undefined,
): PaletteActions {
  const stepOf = (kind: KindInfo) => carrying.hover?.cargo.step ?? newStep(kind, draft.state().outline);
  return {
    onAdd: (kind) =>
      carrying.drop({ step: stepOf(kind) }, ...spotAfter(scene, boxAt(scene, draft.state().selection.step))),
    onDrag(kind, pointer) {
      const point = locate(pointer);
      if (point) carrying.over({ step: stepOf(kind) }, slotAt(scene, point, undefined));
      else carrying.cancel();
    },
    onDrop(kind, pointer) {
      const point = locate(pointer);
      if (!point) return carrying.cancel();
      const corner = { x: point.x - CARD.width / 2, y: point.y - CARD.height / 2 };
      carrying.drop({ step: stepOf(kind) }, slotAt(scene, point, undefined), corner);
    },
    onCancel: carrying.cancel,
  };
}
