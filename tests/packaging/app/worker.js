import { loadAndCall } from "./load-and-call.js";

loadAndCall().catch(String).then(postMessage);
