import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import react from "@vitejs/plugin-react";
import { defineConfig, type Plugin } from "vite";

export default defineConfig({
  // Relative links let the built site be served from any folder.
  base: "./",
  plugins: [react(), serviceWorker()],
  build: {
    chunkSizeWarningLimit: 1200,
    // React Flow's dependencies carry directives for other tools, which mean nothing here.
    rolldownOptions: { checks: { moduleLevelDirective: false } },
  },
});

/** Adds the service worker to the build, with the list of files that it must keep. */
function serviceWorker(): Plugin {
  const beside = (path: string) => new URL(path, import.meta.url);
  return {
    name: "service-worker",
    enforce: "post",
    generateBundle(_options, bundle) {
      const hash = createHash("sha256");
      const publicFiles = readdirSync(beside("public"));
      for (const file of Object.values(bundle)) hash.update(file.type === "chunk" ? file.code : file.source);
      for (const name of publicFiles) hash.update(readFileSync(beside(`public/${name}`)));
      const built = Object.keys(bundle).map((name) => (name === "index.html" ? "./" : name));
      const build = JSON.stringify({ files: [...built, ...publicFiles], version: hash.digest("hex").slice(0, 16) });
      const source = readFileSync(beside("service-worker.js"), "utf8").replace("__BUILD__", build);
      this.emitFile({ type: "asset", fileName: "service-worker.js", source });
    },
  };
}
