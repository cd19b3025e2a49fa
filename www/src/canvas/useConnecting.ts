import type { ConnectVerdict } from "flowvet";
import { useRef, useState } from "react";
import type { Draft } from "../draft/draft";
import { stepKey } from "../step-key";
import { type Box, isWithin, type Scene } from "./scene";

/** An edge that is being drawn. */
export interface Reach {
  from: Box;
  /** The `stepKey` of each step that may be its end. */
  targets: ReadonlySet<string>;
}

export interface Connecting {
  reach: Reach | null;
  aim: { to: Box; verdict: ConnectVerdict | undefined } | null;
  start: (from: Box) => void;
  over: (to: Box | undefined) => void;
  /** Without a step, it gives up. */
  finish: (to?: Box) => void;
}

export function useConnecting(draft: Draft, scene: Scene): Connecting {
  const [started, setStarted] = useState<{ scene: Scene; reach: Reach } | null>(null);
  const [aim, setAim] = useState<Connecting["aim"]>(null);
  // A quick drag ends before React has drawn its start.
  const source = useRef<Box>(undefined);
  const reach = started?.scene === scene ? started.reach : null;

  const verdictOn = (from: Box, to: Box) => draft.ask((engine) => engine.canConnect(from.path, to.path));
  // The step itself and the containers around it are the ground that the pointer starts on.
  const isElsewhere = (from: Box, to: Box) => !isWithin(from, to);

  return {
    reach,
    aim: reach && aim,
    start(from) {
      source.current = from;
      const targets = draft.ask((engine) => engine.connectTargets(from.path)) ?? [];
      setStarted({ scene, reach: { from, targets: new Set(targets.map(stepKey)) } });
      setAim(null);
    },
    over(to) {
      if (!reach || to === aim?.to) return;
      setAim(to && isElsewhere(reach.from, to) ? { to, verdict: verdictOn(reach.from, to) } : null);
    },
    finish(to) {
      const from = source.current;
      source.current = undefined;
      setStarted(null);
      if (!from || !to || !isElsewhere(from, to)) return;
      const verdict = verdictOn(from, to);
      // Where there is no verdict, as for an id that two steps share, the edit is refused with its own reason.
      if (verdict?.ok === false) draft.refuse(verdict.reason);
      else draft.edit({ op: "connect", from: from.path, to: to.path });
    },
  };
}
