import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  // Relative links let the built site be served from any folder.
  base: "./",
  plugins: [react()],
  build: {
    chunkSizeWarningLimit: 800,
    // React Flow's dependencies carry directives for other tools, which mean nothing here.
    rolldownOptions: { checks: { moduleLevelDirective: false } },
  },
});
