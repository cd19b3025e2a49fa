// The entry under the "development" export condition, for dev servers that move this code and leave the wasm behind.
// Production builds never see it, so they hold no second copy of the wasm.

import { bytesOfBase64 } from "../loading/base64.js";
import { editor } from "./module.js";

editor.fallBackTo(async () => bytesOfBase64((await import("../wasm/flowvet-canvas-base64.js")).default));

export * from "./index.js";
