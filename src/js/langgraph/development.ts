// The entry under the "development" export condition: the same API, with the runtime's fallback.
import "../runtime/development.js";

export * from "./index.js";
