import type { ReactFlowProps } from "@xyflow/react";
import { useLayoutEffect, useMemo, useRef } from "react";
import type { StepNode, WireEdge } from "./elements";
import type { Box, Scene } from "./scene";
import { pointerOf } from "./useCardDrag";
import type { Interaction } from "./useInteraction";

/** React Flow's callbacks. They never change, since it redraws every card and edge when one does. */
export function useHandlers(scene: Scene, interaction: Interaction): ReactFlowProps<StepNode, WireEdge> {
  const latest = useRef({ scene, ...interaction });
  useLayoutEffect(() => {
    latest.current = { scene, ...interaction };
  });

  return useMemo(() => {
    const withBox = (id: string | null, act: (box: Box) => void) => {
      const box = latest.current.scene.byId.get(id ?? "");
      if (box) act(box);
    };
    return {
      onInit: () => latest.current.view.showStart(latest.current.scene),
      onNodeClick: (_, { id }) => withBox(id, latest.current.choose),
      onEdgeClick: (_, { id }) => latest.current.chooseWire(id),
      onPaneClick: () => latest.current.chooseWire(undefined),
      onNodeDragStart: (...event) => latest.current.drag.onNodeDragStart(...event),
      onNodeDrag: (...event) => latest.current.drag.onNodeDrag(...event),
      onNodeDragStop: (...event) => latest.current.drag.onNodeDragStop(...event),
      onConnectStart({ target }, { nodeId }) {
        const port = target instanceof Element ? target.closest<HTMLElement>(".source")?.dataset.port : undefined;
        withBox(nodeId, (box) => latest.current.connecting.start(box, port));
      },
      onConnectEnd: (event) => latest.current.connecting.finish(...latest.current.endAt(pointerOf(event))),
    };
  }, []);
}
