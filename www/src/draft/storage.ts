import { type Environment, parseEnvironment } from "flowvet";
import type { Encoding } from "../text-files";
import type { NamedEnvironment, Positions } from "./state";

const KEY = "flowvet.draft";
/** A later version must go on reading this one. */
const VERSION = 1;

interface StoredDraft {
  fileName: string;
  /** Some drafts of version 1 lack it, and are UTF-8. */
  encoding: Encoding;
  /** What saving would write: for a package, its JSON map. */
  text: string;
  /** What the file held when it was last opened or saved, or null if that is `text`. */
  savedText: string | null;
  positions: Positions;
  environment: NamedEnvironment | null;
}

/** A draft that cannot be read, as one of a later version, is set aside and not overwritten. */
export function loadDraft(): StoredDraft | undefined {
  try {
    const stored = localStorage.getItem(KEY);
    const draft = stored === null ? undefined : parseDraft(stored);
    if (stored !== null && !draft) localStorage.setItem(`${KEY}.unreadable`, stored);
    return draft;
  } catch {
    // The browser forbids storage; `storeDraft` will say so.
    return undefined;
  }
}

/** Says whether the browser took it. */
export function storeDraft(draft: StoredDraft): boolean {
  const environment = draft.environment && {
    ...draft.environment,
    environment: withoutSecrets(draft.environment.environment),
  };
  try {
    localStorage.setItem(KEY, JSON.stringify({ version: VERSION, ...draft, environment }));
    return true;
  } catch {
    return false;
  }
}

/** All tabs share the one stored draft. */
export function onStoredElsewhere(listener: () => void): void {
  window.addEventListener("storage", ({ key }) => key === KEY && listener());
}

function parseDraft(stored: string): StoredDraft | undefined {
  try {
    const { version, fileName, encoding, text, savedText, positions, environment } = JSON.parse(stored);
    if (version !== VERSION || typeof fileName !== "string" || typeof text !== "string") return undefined;
    return {
      fileName,
      encoding: encoding === "utf-16le" || encoding === "utf-16be" ? encoding : "utf-8",
      text,
      savedText: typeof savedText === "string" ? savedText : null,
      positions: { ...positions },
      environment: environment
        ? { name: String(environment.name), environment: parseStoredEnvironment(environment.environment) }
        : null,
    };
  } catch {
    return undefined;
  }
}

/** A draft may hold keys that were ignored when it was stored, and are refused today. They never meant anything. */
function parseStoredEnvironment(stored: unknown): Environment {
  for (;;) {
    try {
      return parseEnvironment(JSON.stringify(stored));
    } catch (error) {
      if (!(error instanceof Error && deleteUnknownKey(stored, "environment", error.message))) throw error;
    }
  }
}

/** Says whether the complaint names a key within the value. */
function deleteUnknownKey(value: unknown, path: string, complaint: string): boolean {
  if (typeof value !== "object" || value === null || !complaint.startsWith(path)) return false;
  return Object.entries(value).some(([key, inner]) => {
    const place = Array.isArray(value) ? `${path}[${key}]` : `${path}.${key}`;
    return complaint.startsWith(`${place} is not a known key`)
      ? Reflect.deleteProperty(value, key)
      : deleteUnknownKey(inner, place, complaint);
  });
}

/** No stored value is kept, and of a server's settings only the names that they ask for. */
function withoutSecrets({ values: _values, servers, ...rest }: Environment): Environment {
  if (!servers) return rest;
  return {
    ...rest,
    servers: servers.map(({ name, enabled = true, config }) => {
      const asked = JSON.stringify([config?.env, config?.headers]).match(/\$\{\w+\}/g) ?? [];
      return { name, enabled, config: { env: Object.fromEntries(asked.entries()) } };
    }),
  };
}
