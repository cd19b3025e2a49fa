import { moveIfUnreadable } from "../unreadable-entries";
import type { Texts } from "./messages";

const KEY = "flowvet.claims";
/** A later version must go on reading this one. */
const VERSION = 1;

export function loadTexts(): Texts | undefined {
  try {
    return parseTexts(localStorage.getItem(KEY));
  } catch {
    // The browser forbids storage; `storeTexts` will say so.
    return undefined;
  }
}

/** Moves what cannot be read, such as a later version's texts, to a free key, and says so. */
export function setAsideUnreadable(): string | undefined {
  try {
    const aside = moveIfUnreadable(KEY, (stored) => parseTexts(stored) !== undefined);
    return aside && `What was stored here cannot be read by this version. It is kept in local storage as ${aside}.`;
  } catch {
    // It stays where it is, and `storeTexts` leaves it alone.
    return undefined;
  }
}

/** Says whether the browser took them. */
export function storeTexts(texts: Texts): boolean {
  try {
    const stored = localStorage.getItem(KEY);
    if (stored !== null && !parseTexts(stored)) return false;
    localStorage.setItem(KEY, JSON.stringify({ version: VERSION, ...texts }));
    return true;
  } catch {
    return false;
  }
}

/** All tabs share the one entry. */
export function onStoredElsewhere(listener: () => void): void {
  window.addEventListener("storage", ({ key }) => key === KEY && listener());
}

function parseTexts(stored: string | null): Texts | undefined {
  try {
    const { version, narrative, findings } = JSON.parse(stored ?? "");
    const isReadable = version === VERSION && typeof narrative === "string" && typeof findings === "string";
    return isReadable ? { narrative, findings } : undefined;
  } catch {
    return undefined;
  }
}
