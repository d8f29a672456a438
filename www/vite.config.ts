// `vite build www` makes the hosted site. `--mode offline` then adds the one-file copy to it.

import { defineConfig } from "vite";
import { hostedPage } from "./plugins/hosted-page.js";
import { manual } from "./plugins/manual/index.js";
import { noticesFile } from "./plugins/notices.js";
import { preloadFirstView } from "./plugins/preload.js";
import { serviceWorker } from "./plugins/service-worker.js";
import { singleFile } from "./plugins/single-file.js";
import { dropUnusedExports } from "./plugins/unused-exports.js";

export default defineConfig(({ mode }) => ({
  // Relative addresses let the site work from any folder of any server.
  base: "./",
  build: {
    outDir: "dist",
    emptyOutDir: mode !== "offline",
    target: "es2022",
    // Compressing, and making the manual, take a while, which is no cause for a warning.
    rolldownOptions: { checks: { bundlerTimings: false } },
  },
  plugins:
    mode === "offline"
      ? [singleFile()]
      : [
          dropUnusedExports(),
          hostedPage(),
          manual(),
          noticesFile(),
          preloadFirstView(),
          serviceWorker(),
        ],
}));
