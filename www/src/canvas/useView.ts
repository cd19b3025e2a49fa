import { type Rect, useReactFlow, useReactFlowStoreApi, useViewportStore, type Viewport } from "@xyflow/react";
import { useEffect, useMemo, useRef } from "react";
import { bottom, boundsOf, centre, right } from "./geometry";
import type { Scene } from "./scene";

const MARGIN = 28;
/** Below this, cards cannot be read. */
const READABLE_ZOOM = 0.6;

export interface View {
  /** Shows the whole workflow if it can be read at that size, and else its start. */
  showStart: (scene: Scene) => void;
  /** Pans as little as it takes. */
  reveal: (rect: Rect) => void;
}

export function useView(scene: Scene): View {
  const flow = useReactFlow();
  const { viewportStore } = useReactFlowStoreApi();

  const fitted = useRef<Viewport>(undefined);

  const view = useMemo<View>(
    () => ({
      showStart({ top: { boxes }, isSideways }) {
        const { width, height } = viewportStore.getState();
        const all = boundsOf(boxes);
        const [across, down] = [(width - 2 * MARGIN) / all.width, (height - 2 * MARGIN) / all.height];
        const zoom = Math.max(READABLE_ZOOM, Math.min(1, across, down));
        const first = boxes.find((box) => (isSideways ? box.x === all.x : box.y === all.y)) ?? all;
        const middleOf = (rect: Rect) => ({
          x: width / 2 - centre(rect).x * zoom,
          y: height / 2 - centre(rect).y * zoom,
        });
        const start = isSideways
          ? { ...middleOf(first), x: MARGIN - all.x * zoom }
          : { ...middleOf(first), y: MARGIN - all.y * zoom };
        const [x, y] = [
          (across >= zoom ? middleOf(all) : start).x,
          (boxes.length > 0 && down >= zoom ? middleOf(all) : start).y,
        ];
        fitted.current = { x, y, zoom };
        void flow.setViewport(fitted.current);
      },
      reveal(rect) {
        const { width, height } = viewportStore.getState();
        const { x, y, zoom } = flow.getViewport();
        const across = shift(x + rect.x * zoom, x + right(rect) * zoom, width);
        const down = shift(y + rect.y * zoom, y + bottom(rect) * zoom, height);
        if (across !== 0 || down !== 0) void flow.setViewport({ x: x + across, y: y + down, zoom });
      },
    }),
    [flow, viewportStore],
  );

  // When the pane changes width, a view that the author has moved keeps its middle, and any other is fitted again.
  const width = useViewportStore((state) => state.width);
  const lastWidth = useRef(width);
  useEffect(() => {
    const growth = width - lastWidth.current;
    lastWidth.current = width;
    if (growth === 0 || !fitted.current) return;
    const { x, y, zoom } = flow.getViewport();
    if (x === fitted.current.x && y === fitted.current.y && zoom === fitted.current.zoom) view.showStart(scene);
    else void flow.setViewport({ x: x + growth / 2, y, zoom });
  }, [width, flow, view, scene]);
  return view;
}

/** Nothing if it is in view. Else it goes to the middle, or, if it is too large, its start is shown. */
function shift(start: number, end: number, room: number): number {
  if (start >= 0 && end <= room) return 0;
  return Math.max(MARGIN, (room - (end - start)) / 2) - start;
}
