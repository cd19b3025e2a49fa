import { ReactFlowProvider, useReactFlow, type XYPosition } from "@xyflow/react";
import { useRef } from "react";
import type { Draft } from "../draft/draft";
import { useDraft } from "../draft/useDraft";
import { Palette } from "../palette/Palette";
import { buildScene } from "./build-scene";
import { Canvas } from "./Canvas";
import { DraftContext, usePicked } from "./context";
import { useElements } from "./elements";
import { holds } from "./geometry";
import { KeyHelp } from "./KeyHelp";
import { Ports } from "./Ports";
import { paletteActions } from "./palette-actions";
import { useInteraction } from "./useInteraction";
import { useScene } from "./useScene";

/** The palette and the canvas. Each opened file gets a fresh view. */
export function CanvasPane({ draft }: { draft: Draft }) {
  return (
    <DraftContext value={draft}>
      <ReactFlowProvider key={useDraft(draft, "opening")}>
        <Pane draft={draft} />
      </ReactFlowProvider>
    </DraftContext>
  );
}

function Pane({ draft }: { draft: Draft }) {
  const flow = useReactFlow();
  const surface = useRef<HTMLDivElement>(null);
  const format = usePicked(({ outline }) => outline.format);
  const isReadable = useDraft(draft, "readable");
  const scene = useScene(draft);
  const { nodes, wires } = useElements(scene);
  const interaction = useInteraction(draft, scene, wires, surface);
  const { view, carrying, connecting, drag, endAt } = interaction;

  function locate(point: XYPosition) {
    const bounds = surface.current?.getBoundingClientRect();
    return bounds && holds(bounds, point) ? flow.screenToFlowPosition(point) : undefined;
  }

  function tidy() {
    const fresh = buildScene(draft.state().outline, {});
    draft.place(Object.fromEntries(fresh.boxes.map(({ key, local: { x, y } }) => [key, { x, y }])), { replace: true });
    view.showStart(fresh);
  }

  return (
    <section className="canvas-pane" aria-label="Canvas" onKeyDown={interaction.onKeyDown}>
      <Palette format={format ?? "graph"} disabled={!isReadable} {...paletteActions(draft, scene, carrying, locate)} />
      <div className="canvas-bar">
        <Ports />
        {!scene.isOrdered && !scene.isStored && (
          <button type="button" disabled={nodes.length === 0} onClick={tidy}>
            Tidy up
          </button>
        )}
        <KeyHelp isOrdered={scene.isOrdered} />
      </div>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: it only hears the events of the cards and edges inside */}
      <div
        ref={surface}
        className="canvas-surface"
        tabIndex={-1}
        data-stale={!isReadable}
        onFocus={interaction.onFocus}
        onBlur={() => carrying.hover?.cargo.box && !drag.held && carrying.cancel()}
        onPointerMove={({ clientX, clientY }) =>
          connecting.reach && connecting.over(...endAt({ x: clientX, y: clientY }))
        }
      >
        <Canvas scene={scene} nodes={nodes} wires={wires} interaction={interaction} isReadable={isReadable} />
      </div>
    </section>
  );
}
