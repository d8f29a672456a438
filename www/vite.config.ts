// `vite build www` makes the hosted site. `--mode offline` then adds the one-file copy to it.

import { defineConfig } from "vite";
import { hostedPage } from "./plugins/hosted-page.js";
import { manual } from "./plugins/manual/index.js";
import { noticesFile } from "./plugins/notices.js";
import { preloadFirstView } from "./plugins/preload.js";
import { serviceWorker } from "./plugins/service-worker.js";
import { singleFile } from "./plugins/single-file.js";

export default defineConfig(({ mode }) => ({
  // Relative addresses let the site work from any folder of any server.
  base: "./",
  build: { outDir: "dist", emptyOutDir: mode !== "offline", target: "es2022" },
  plugins:
    mode === "offline"
      ? [singleFile()]
      : [hostedPage(), manual(), noticesFile(), preloadFirstView(), serviceWorker()],
}));
