// An environment as a draft keeps it.

import { type Environment, parseEnvironment } from "flowvet";

/** A draft may hold keys that were ignored when it was stored, and are refused today. They never meant anything. */
export function parseStoredEnvironment(stored: unknown): Environment {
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
export function withoutSecrets({ values: _values, servers, ...rest }: Environment): Environment {
  if (!servers) return rest;
  return {
    ...rest,
    servers: servers.map(({ name, enabled = true, config }) => {
      const asked = JSON.stringify([config?.env, config?.headers]).match(/\$\{\w+\}/g) ?? [];
      return { name, enabled, config: { env: Object.fromEntries(asked.entries()) } };
    }),
  };
}
