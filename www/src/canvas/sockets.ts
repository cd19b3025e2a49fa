// Where on a card its edges start and end.
import { type Dimensions, type HandleType, Position } from "@xyflow/react";
import type { DrawnCard, DrawnHandle } from "flowvet";
import { CARD } from "./geometry";

const SIDEWAYS = { width: 208, partWidth: 164, heading: 52, row: 18, foot: 6, partRow: 16 };

export interface Socket {
  /** For React Flow. */
  id: string;
  type: HandleType;
  /** The engine's id of the handle. Without one it takes whichever edges no other socket does. */
  port: string | null;
  side: Position;
  /** Its middle, along that side. */
  offset: number;
  label: string;
  /** Otherwise it is there only for an edge that names no handle of the card. */
  isShown: boolean;
}

function shown(handles: readonly DrawnHandle[], part: boolean): DrawnHandle[] {
  return handles.filter((handle) => !handle.minor && handle.part === part);
}

function isPart({ outputs }: DrawnCard): boolean {
  return outputs.length > 0 && outputs.every(({ part }) => part);
}

/** Inputs have the first rows, and outputs the rest. */
function rowsOf({ inputs, outputs }: DrawnCard): DrawnHandle[] {
  return [...shown(inputs, false), ...shown(outputs, false)].filter(({ label }) => label !== "");
}

export function sizeOf(card: DrawnCard | undefined, isSideways: boolean): Dimensions {
  if (!card || !isSideways) return CARD;
  const [rows, parts] = [rowsOf(card).length, shown(card.inputs, true).length];
  return {
    width: isPart(card) && parts < 3 ? SIDEWAYS.partWidth : SIDEWAYS.width,
    height: SIDEWAYS.heading + rows * SIDEWAYS.row + (parts > 0 ? SIDEWAYS.partRow : 0) + SIDEWAYS.foot,
  };
}

export function socketsOf(card: DrawnCard | undefined, isSideways: boolean, width: number): Socket[] {
  const socket = (type: HandleType, side: Position, offset: number, handle?: DrawnHandle): Socket => ({
    id: handle ? `${type}-${encodeURIComponent(handle.id)}` : type,
    type,
    port: handle?.id ?? null,
    side,
    offset,
    label: handle?.label ?? "",
    isShown: true,
  });
  const along = (type: HandleType, side: Position, handles: DrawnHandle[]) =>
    handles.map((handle, place) => socket(type, side, (width * (place + 0.5)) / handles.length, handle));
  if (!card || !isSideways) {
    const branches = along(
      "source",
      Position.Bottom,
      card?.outputs.filter(({ minor, label }) => !minor && label) ?? [],
    );
    const plain = { ...socket("source", Position.Bottom, width / 2), isShown: branches.length === 0 };
    return [socket("target", Position.Top, width / 2), plain, ...branches];
  }
  const rows = rowsOf(card);
  const beside = (type: HandleType, side: Position, handles: readonly DrawnHandle[]) => {
    const named = rows.filter((handle) => handles.includes(handle));
    const heightOf = (handle: DrawnHandle) => SIDEWAYS.heading + (rows.indexOf(handle) + 0.5) * SIDEWAYS.row;
    const plain = { ...socket(type, side, SIDEWAYS.heading / 2), isShown: named.length === 0 && !isPart(card) };
    return [plain, ...named.map((handle) => socket(type, side, heightOf(handle), handle))];
  };
  return [
    ...beside("target", Position.Left, card.inputs),
    ...beside("source", Position.Right, card.outputs),
    ...along("target", Position.Bottom, shown(card.inputs, true)),
    ...along("source", Position.Top, shown(card.outputs, true)).map((own) => ({ ...own, label: "" })),
  ];
}

export function socketFor(sockets: readonly Socket[], type: HandleType, port: string | null): string {
  return sockets.find((socket) => socket.type === type && socket.port === port)?.id ?? type;
}
