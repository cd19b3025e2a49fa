import { callAll } from "./call-all.js";
import { loadAndCall } from "./load-and-call.js";

const withoutInit = callAll();
loadAndCall().then((withInit) => console.log(JSON.stringify({ withoutInit, withInit })));
