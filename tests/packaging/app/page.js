import { loadAndCall } from "./load-and-call.js";

globalThis.inPage = loadAndCall;

globalThis.inWorker = () =>
  new Promise((resolve) => {
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = ({ message }) => resolve(`The worker failed: ${message}`);
  });
