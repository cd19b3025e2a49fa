import type { ConnectVerdict, DrawnHandle } from "flowvet";
import { useRef, useState } from "react";
import type { Draft } from "../draft/draft";
import { stepKey } from "../step-key";
import { type Box, isWithin, type Scene } from "./scene";

/** A step, and one of its handles if the pointer is on one. */
export interface End {
  box: Box;
  port: string | null;
}

/** An edge that is being drawn. */
export interface Reach {
  from: Box;
  port: string | null;
  /** The `stepKey` of each step that may be its end. */
  targets: ReadonlySet<string>;
}

interface Aim {
  to: Box;
  /** That which the edge would enter. */
  handle: DrawnHandle | undefined;
  verdict: ConnectVerdict | undefined;
}

export interface Connecting {
  reach: Reach | null;
  aim: Aim | null;
  start: (from: Box, port?: string | null) => void;
  over: (to: Box | undefined, port?: string | null) => void;
  /** Without a step, it gives up. */
  finish: (to?: Box, port?: string | null) => void;
}

export function useConnecting(draft: Draft, scene: Scene): Connecting {
  const [started, setStarted] = useState<{ scene: Scene; reach: Reach } | null>(null);
  const [aim, setAim] = useState<(Aim & { port: string | null }) | null>(null);
  // A quick drag ends before React has drawn its start.
  const source = useRef<End>(undefined);
  const reach = started?.scene === scene ? started.reach : null;
  // The step itself and the containers around it are the ground that the pointer starts on.
  const isElsewhere = (from: Box, to: Box) => !isWithin(from, to);

  return {
    reach,
    aim: reach && aim,
    start(from, port = null) {
      source.current = { box: from, port };
      const targets = draft.ask((engine) => engine.connectTargets(from.path, { sourceHandle: port })) ?? [];
      setStarted({ scene, reach: { from, port, targets: new Set(targets.map(stepKey)) } });
      setAim(null);
    },
    over(to, port = null) {
      if (!reach || (to === aim?.to && port === aim?.port)) return;
      const from = { box: reach.from, port: reach.port };
      setAim(to && isElsewhere(reach.from, to) ? { ...aimAt(draft, from, { box: to, port }), port } : null);
    },
    finish(to, port = null) {
      const from = source.current;
      source.current = undefined;
      setStarted(null);
      if (!from || !to || !isElsewhere(from.box, to)) return;
      const { verdict, handle } = aimAt(draft, from, { box: to, port });
      const [ends, handles] = [{ from: from.box.path, to: to.path }, handlesOf(from, handle)];
      // In a graph, an edge from a router is a branch that goes by its target's id.
      // Where there is no verdict, as for an id that two steps share, the edit is refused with its own reason.
      if (verdict?.ok === false) draft.refuse(verdict.reason);
      else
        draft.edit({
          op: "connectHandles",
          ...ends,
          ...(to.card ? handles : { sourceHandle: to.path.at(-1) ?? null, targetHandle: null }),
        });
    },
  };
}

function handlesOf(from: End, handle: DrawnHandle | undefined) {
  return { sourceHandle: from.port, targetHandle: handle?.id ?? null };
}

/** On the card itself, the edge takes the first handle that it fits. A part finds its own. */
function aimAt(draft: Draft, from: End, { box: to, port }: End): Aim {
  const outputs = from.box.card?.outputs ?? [];
  const isPart = (outputs.find(({ id }) => id === from.port) ?? outputs[0])?.part;
  const inputs = (to.card?.inputs ?? []).filter(({ id, part }) => (port === null ? !part && !isPart : id === port));
  const candidates = inputs.toSorted((one, other) => Number(one.minor) - Number(other.minor));
  const aimThrough = (handle: DrawnHandle | undefined): Aim => {
    const verdict = draft.ask((engine) => engine.canConnect(from.box.path, to.path, handlesOf(from, handle)));
    return { to, handle, verdict };
  };
  return candidates.map(aimThrough).find(({ verdict }) => verdict?.ok) ?? aimThrough(candidates[0]);
}
