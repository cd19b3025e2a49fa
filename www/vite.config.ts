import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import react from "@vitejs/plugin-react";
import { defineConfig, type Plugin, type Rolldown } from "vite";

export default defineConfig({
  // Relative links let the built site be served from any folder.
  base: "./",
  plugins: [react(), serviceWorker()],
  worker: { format: "es" },
  build: {
    chunkSizeWarningLimit: 1200,
    // React Flow's dependencies carry directives for other tools, which mean nothing here.
    rolldownOptions: { checks: { moduleLevelDirective: false } },
  },
});

/** Adds the service worker to the build, with the lists of files that it must keep. */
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
      const atStart = filesAtStart(bundle);
      const build = JSON.stringify({
        files: ["./", ...atStart, ...publicFiles],
        claimsFiles: Object.keys(bundle).filter((name) => name !== "index.html" && !atStart.has(name)),
        version: hash.digest("hex").slice(0, 16),
      });
      const source = readFileSync(beside("service-worker.js"), "utf8").replace("__BUILD__", build);
      this.emitFile({ type: "asset", fileName: "service-worker.js", source });
    },
  };
}

/** What the entry needs without a dynamic import. All else belongs to the Claims page. */
function filesAtStart(bundle: Rolldown.OutputBundle): Set<string> {
  const entries = Object.values(bundle).filter((file) => file.type === "chunk" && file.isEntry);
  const names = new Set(entries.map(({ fileName }) => fileName));
  for (const name of names) {
    const file = bundle[name];
    if (file?.type !== "chunk") continue;
    const { importedCss = [], importedAssets = [] } = file.viteMetadata ?? {};
    for (const needed of [...file.imports, ...importedCss, ...importedAssets]) names.add(needed);
  }
  return names;
}
