import { callBoth } from "./call-both.js";
import { loadAndCall } from "./load-and-call.js";

const withoutInit = callBoth();
loadAndCall().then((withInit) => console.log(JSON.stringify({ withoutInit, withInit })));
