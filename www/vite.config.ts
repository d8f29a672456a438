import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses let the site work from any folder of any server.
  base: "./",
  build: { outDir: "dist", emptyOutDir: true, target: "es2022" },
  worker: { format: "es" },
});
