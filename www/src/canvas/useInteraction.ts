import type { XYPosition } from "@xyflow/react";
import type { FocusEvent, KeyboardEvent, RefObject } from "react";
import { useEffect, useRef, useState } from "react";
import type { Draft } from "../draft/draft";
import { usePicked } from "./context";
import type { WireEdge } from "./elements";
import { type Controls, pressOnStep } from "./keys";
import { type Box, boxAt, type Scene } from "./scene";
import { useCardDrag } from "./useCardDrag";
import { useCarrying } from "./useCarrying";
import { useConnecting } from "./useConnecting";
import { useView } from "./useView";

export type Interaction = ReturnType<typeof useInteraction>;

/** Selection, focus and keys, and the gestures that may be under way. */
export function useInteraction(draft: Draft, scene: Scene, wires: WireEdge[], surface: RefObject<HTMLElement | null>) {
  const view = useView(scene);
  // A step that changes bodies gets a new card, which must take over the focus.
  const landed = useRef<readonly string[]>(undefined);
  const carrying = useCarrying(draft, scene, (path) => {
    landed.current = path;
  });
  const ringed = useRef<EventTarget>(undefined);
  const connecting = useConnecting(draft, scene);
  const drag = useCardDrag(scene, carrying);
  const path = usePicked(({ selection }) => selection.step);
  const words = usePicked(({ selection }) => selection.words);
  const selected = boxAt(scene, path);
  const [wireId, setWireId] = useState<string>();
  const selectedWire = path || !wireId ? undefined : wires.find(({ id }) => id === wireId);

  // A step that was clicked is in view already, and must not slide from under the pointer.
  const shown = useRef({ path, words });
  useEffect(() => {
    if (shown.current.path === path && shown.current.words === words) return;
    shown.current = { path, words };
    if (selected) (path === landed.current ? focus : view.reveal)(selected);
  });
  if (wireId && !selectedWire) setWireId(undefined);

  const boxOf = (element: EventTarget | null) => scene.byId.get(idOf(element, "node") ?? "");

  /** The step at a point of the window, and its handle if one is there. */
  function endAt({ x, y }: XYPosition): [Box | undefined, string | null] {
    const element = document.elementFromPoint(x, y);
    return [boxOf(element), element?.closest<HTMLElement>(".target")?.dataset.port ?? null];
  }

  function choose(box: Box) {
    if (connecting.reach) return connecting.finish(box);
    shown.current = { path: box.path, words: null };
    draft.select({ step: box.path });
  }

  function chooseWire(id: string | undefined) {
    connecting.finish();
    draft.select({});
    setWireId(scene.isOrdered || !draft.state().readable ? undefined : id);
  }

  function focus({ id, ...box }: Box) {
    view.reveal(box);
    const find = () => surface.current?.querySelector<HTMLElement>(`.react-flow__node[data-id="${id}"]`);
    // In a large workflow, a card exists only once it is in view.
    if (find()) find()?.focus({ preventScroll: true });
    else requestAnimationFrame(() => find()?.focus({ preventScroll: true }));
  }

  function remove(box: Box | undefined, wire: WireEdge | undefined) {
    if (!draft.state().readable || carrying.hover || connecting.reach) return;
    if (box) draft.edit({ op: "removeStep", step: box.path });
    else if (wire) draft.edit(wire.data.removal);
    surface.current?.focus();
  }

  function press({ key, shiftKey, target }: KeyboardEvent): boolean {
    const [box, focusedWire] = [boxOf(target), idOf(target, "edge")];
    const controls: Controls = { draft, scene, view, carrying, connecting, choose, focus };
    if (key === "Escape") {
      if (carrying.hover || connecting.reach) drag.cancel();
      else chooseWire(undefined);
      connecting.finish();
      // The browser may have a popover to close.
      return false;
    }
    if (key === "Delete" || key === "Backspace") {
      // What has the keyboard's ring comes before what is selected.
      const isRinged = target === ringed.current;
      const wire = isRinged && !scene.isOrdered ? wires.find(({ id }) => id === focusedWire) : undefined;
      remove(wire ? undefined : (isRinged && box) || selected, wire ?? selectedWire);
    } else if (focusedWire && (key === "Enter" || key === " ")) chooseWire(focusedWire);
    else if (box && !drag.held) return pressOnStep(controls, box, key, shiftKey);
    else if (target === surface.current && key.startsWith("Arrow")) {
      const first = selected ?? scene.boxes[0];
      if (first) focus(first);
    } else return false;
    return true;
  }

  function onKeyDown(event: KeyboardEvent) {
    if (!event.ctrlKey && !event.metaKey && !event.altKey && press(event)) event.preventDefault();
  }

  function onFocus({ target }: FocusEvent) {
    ringed.current = target.matches(":focus-visible") ? target : undefined;
    const box = ringed.current && boxOf(target);
    if (!box) return;
    view.reveal(box);
    connecting.over(box);
  }

  return { onFocus, view, carrying, connecting, drag, selected, selectedWire, endAt, choose, chooseWire, onKeyDown };
}

function idOf(target: EventTarget | null, element: "node" | "edge"): string | undefined {
  return target instanceof Element ? target.closest<HTMLElement>(`.react-flow__${element}`)?.dataset.id : undefined;
}
