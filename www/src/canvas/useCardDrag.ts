import { type OnNodeDrag, useReactFlow, type XYPosition } from "@xyflow/react";
import { useRef, useState } from "react";
import type { StepNode } from "./elements";
import type { Box, Scene } from "./scene";
import { slotAt } from "./slots";
import type { Carrying } from "./useCarrying";

interface CardDrag {
  /** The card in the hand, relative to its container. The draft hears of it only when it is let go. */
  held: { id: string; position: XYPosition } | null;
  onNodeDragStart: OnNodeDrag<StepNode>;
  onNodeDrag: OnNodeDrag<StepNode>;
  onNodeDragStop: OnNodeDrag<StepNode>;
  cancel: () => void;
}

export function pointerOf(event: MouseEvent | TouchEvent): XYPosition {
  const pointer = "changedTouches" in event ? event.changedTouches[0] : event;
  return { x: pointer?.clientX ?? 0, y: pointer?.clientY ?? 0 };
}

export function useCardDrag(scene: Scene, carrying: Carrying): CardDrag {
  const flow = useReactFlow();
  const [held, setHeld] = useState<CardDrag["held"]>(null);
  const last = useRef<{ position?: XYPosition }>(undefined);
  const slotUnder = (event: MouseEvent | TouchEvent, box: Box) =>
    slotAt(scene, flow.screenToFlowPosition(pointerOf(event)), box);

  function cancel() {
    last.current = undefined;
    setHeld(null);
    carrying.cancel();
  }

  return {
    held,
    cancel,
    onNodeDragStart() {
      carrying.cancel();
      last.current = {};
    },
    onNodeDrag(event, { id, position }) {
      const box = scene.byId.get(id);
      if (!box || !last.current) return;
      last.current = { position };
      setHeld({ id, position });
      carrying.over({ box }, slotUnder(event, box));
    },
    onNodeDragStop(event, { id }) {
      const [box, position] = [scene.byId.get(id), last.current?.position];
      cancel();
      if (!box || !position) return;
      const { x = 0, y = 0 } = box.home.owner ?? {};
      carrying.drop({ box }, slotUnder(event, box), { x: x + position.x, y: y + position.y });
    },
  };
}
