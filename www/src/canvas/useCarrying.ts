import type { XYPosition } from "@xyflow/react";
import { useRef, useState } from "react";
import type { Draft } from "../draft/draft";
import { type Cargo, drop, type Forecast, forecastOf, isPlain } from "./moves";
import type { Scene } from "./scene";
import { isSameSlot, type Slot } from "./slots";

export interface Hover {
  cargo: Cargo;
  slot: Slot;
  /** Absent where the drop would only move a card. */
  forecast: Forecast | undefined;
}

export interface Carrying {
  hover: Hover | null;
  over: (cargo: Cargo, slot: Slot) => void;
  drop: (cargo: Cargo, slot: Slot, corner?: XYPosition) => void;
  cancel: () => void;
}

/** A step on its way to a slot, by mouse or by keyboard. The engine is asked once for each slot that it passes. */
export function useCarrying(draft: Draft, scene: Scene, onLanded: (path: string[]) => void): Carrying {
  const [state, setState] = useState<{ scene: Scene; hover: Hover } | null>(null);
  const passed = useRef<{ scene: Scene; hover: Hover }[]>([]);

  function over(cargo: Cargo, slot: Slot) {
    let known = passed.current.find((one) => one.scene === scene && isSameSlot(one.hover.slot, slot));
    if (!known) {
      const forecast = isPlain(scene, cargo, slot) ? undefined : forecastOf(draft, cargo, slot);
      known = { scene, hover: { cargo, slot, forecast } };
      passed.current.push(known);
    }
    setState(known);
  }

  function cancel() {
    passed.current = [];
    setState(null);
  }

  return {
    // An undo on the way leaves the slot meaningless.
    hover: state?.scene === scene ? state.hover : null,
    over,
    cancel,
    drop(cargo, slot, corner) {
      cancel();
      const path = drop(draft, scene, cargo, slot, corner);
      if (path) onLanded(path);
    },
  };
}
