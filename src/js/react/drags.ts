// React Flow asks about an edge that is being moved exactly as about a new one. Where the pointer went down tells them apart.

/** A new edge is being drawn, or the edge with this id is being moved. */
export type Drag = { readonly movedEdge: string | undefined };

/** Tells of each drag as it starts, and gives undefined when it is over. Gives the function that stops it. */
export function watchDrags(tell: (drag: Drag | undefined) => void): () => void {
  if (typeof document === "undefined") return () => {};
  let ending: ReturnType<typeof setTimeout> | undefined;
  const start = (event: Event) => {
    clearTimeout(ending);
    tell(dragFrom(event.composedPath()));
  };
  // The host's `onConnect` and `onReconnect` come after this event, and may still ask.
  const end = () => {
    ending = setTimeout(() => tell(undefined));
  };
  const listeners = Object.entries({ pointerdown: start, pointerup: end, pointercancel: end });
  for (const [type, listener] of listeners) document.addEventListener(type, listener, true);
  return () => {
    clearTimeout(ending);
    for (const [type, listener] of listeners) document.removeEventListener(type, listener, true);
  };
}

function dragFrom(path: EventTarget[]): Drag | undefined {
  const elements = path.filter((target) => target instanceof Element);
  const within = (part: string) => elements.find(({ classList }) => classList.contains(`react-flow__${part}`));
  if (within("handle")) return { movedEdge: undefined };
  const movedEdge = within("edgeupdater") && within("edge")?.getAttribute("data-id");
  return movedEdge ? { movedEdge } : undefined;
}
