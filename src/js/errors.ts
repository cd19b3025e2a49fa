/** An edit that cannot be made, such as an edge to a step that does not exist. The workflow is unchanged. */
export class EditError extends Error {
  override name = "EditError";
}

/** The classes that the engine names in what it throws. */
const ERROR_CLASSES: Record<string, new (message: string) => Error> = { TypeError, EditError };

/** The engine throws JSON text, since wasm cannot make instances of these classes. Anything else passes through. */
export function errorFrom(thrown: unknown): unknown {
  if (typeof thrown !== "string") return thrown;
  const { class: name, message }: { class: string; message: string } = JSON.parse(thrown);
  return new (ERROR_CLASSES[name] ?? Error)(message);
}
