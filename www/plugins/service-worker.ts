import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "vite";
import { classicScript } from "./support.js";

/** Writes the service worker, with the list of the built site's files and a hash of them all. */
export function serviceWorker(): Plugin {
  return {
    name: "service-worker",
    apply: "build",
    async writeBundle({ dir = "" }) {
      const files = readdirSync(dir, { recursive: true, encoding: "utf8" })
        .filter((file) => statSync(join(dir, file)).isFile())
        .map((file) => file.replaceAll("\\", "/"))
        .sort();
      const hash = createHash("sha256");
      for (const file of files) hash.update(`\0${file}\0`).update(readFileSync(join(dir, file)));
      const code = await classicScript(this.environment.config.root, "service-worker.ts", {
        FILES: JSON.stringify(files),
        VERSION: JSON.stringify(`edition-${hash.digest("hex").slice(0, 16)}`),
      });
      writeFileSync(join(dir, "service-worker.js"), code);
    },
  };
}
