import type { Encoding } from "../text-files";
import { moveIfUnreadable } from "../unreadable-entries";
import type { NamedEnvironment, Positions } from "./state";
import { parseStoredEnvironment, withoutSecrets } from "./stored-environment";

const KEY = "flowvet.draft";
/** Starts the key of a draft that is set aside. The tab's session storage has the whole key under the same name. */
const ASIDE = "flowvet.draft.tab.";
/** A later version must go on reading this one. */
const VERSION = 1;

export interface StoredDraft {
  fileName: string;
  /** Some drafts of version 1 lack it, and are UTF-8. */
  encoding: Encoding;
  /** What saving would write: for a package, its JSON map. */
  text: string;
  /** What the file held when it was last opened or saved, or null if that is `text`. */
  savedText: string | null;
  positions: Positions;
  isArranged: boolean;
  environment: NamedEnvironment | null;
}

/** A draft that cannot be read, as one of a later version, is set aside and not overwritten. */
export function loadDraft(): StoredDraft | undefined {
  try {
    moveIfUnreadable(KEY, (stored) => parseDraft(stored) !== undefined);
    const stored = localStorage.getItem(sessionStorage.getItem(ASIDE) ?? KEY) ?? localStorage.getItem(KEY);
    return stored === null ? undefined : parseDraft(stored);
  } catch {
    // The browser forbids storage; `storeDraft` will say so.
    return undefined;
  }
}

/** Says whether the browser took it. */
export function storeDraft(draft: StoredDraft): boolean {
  if (!write(KEY, draft)) return false;
  const own = sessionStorage.getItem(ASIDE);
  if (own) localStorage.removeItem(own);
  sessionStorage.removeItem(ASIDE);
  return true;
}

/** Keeps this tab's work under a key of its own, now that another tab has taken the shared one. */
export function setAside(draft: StoredDraft): boolean {
  const own = sessionStorage.getItem(ASIDE) ?? `${ASIDE}${Date.now()}.${Math.random().toString(36).slice(2)}`;
  sessionStorage.setItem(ASIDE, own);
  return write(own, draft);
}

/** Those that other tabs have set aside. They may still be open. */
export function draftsAside(): { draft: StoredDraft; forget: () => void }[] {
  try {
    const keys = Object.keys(localStorage).filter(
      (key) => key.startsWith(ASIDE) && key !== sessionStorage.getItem(ASIDE),
    );
    return keys.sort().flatMap((key) => {
      const draft = parseDraft(localStorage.getItem(key) ?? "");
      return draft ? [{ draft, forget: () => localStorage.removeItem(key) }] : [];
    });
  } catch {
    return [];
  }
}

function write(key: string, draft: StoredDraft): boolean {
  const environment = draft.environment && {
    ...draft.environment,
    environment: withoutSecrets(draft.environment.environment),
  };
  try {
    localStorage.setItem(key, JSON.stringify({ version: VERSION, ...draft, environment }));
    return true;
  } catch {
    return false;
  }
}

/** The tab that changed last has the shared key. */
export function onStoredElsewhere(listener: () => void): void {
  window.addEventListener("storage", ({ key }) => key === KEY && listener());
}

function parseDraft(stored: string): StoredDraft | undefined {
  try {
    const { version, fileName, encoding, text, savedText, positions, isArranged, environment } = JSON.parse(stored);
    if (version !== VERSION || typeof fileName !== "string" || typeof text !== "string") return undefined;
    return {
      fileName,
      encoding: encoding === "utf-16le" || encoding === "utf-16be" ? encoding : "utf-8",
      text,
      savedText: typeof savedText === "string" ? savedText : null,
      positions: { ...positions },
      isArranged: isArranged === true,
      environment: environment
        ? { name: String(environment.name), environment: parseStoredEnvironment(environment.environment) }
        : null,
    };
  } catch {
    return undefined;
  }
}
