// npm start [-- --port N]

import { pathToFileURL } from "node:url";
import { toolPath } from "./dependencies.mjs";
import { buildPackageQuickly, buildStudio } from "./products.mjs";
import { main, root, say } from "./shell.mjs";

await main(async () => {
  buildPackageQuickly();
  buildStudio();
  say("Serving the studio. Open the address below; Ctrl+C stops it.");
  // Vite runs in this process, so that it ends when this script does.
  process.chdir(root);
  process.argv.splice(2, 0, "preview", "www");
  await import(pathToFileURL(toolPath("vite")).href);
});
