import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Plugin } from "vite";
import { withNoticesInside } from "./notices.js";
import { classicScript, OFFLINE_FILE, replaceIn } from "./support.js";

/**
 * Builds the site as one page that works from `file://`. Its code and wasm lie gzipped in it, for
 * src/offline/start-single-file.ts to unpack.
 */
export function singleFile(): Plugin {
  return {
    name: "single-file",
    apply: "build",
    enforce: "post",
    config: () => ({
      build: {
        copyPublicDir: false,
        cssCodeSplit: false,
        modulePreload: false,
        chunkSizeWarningLimit: Number.POSITIVE_INFINITY,
        rolldownOptions: { output: { codeSplitting: false } },
      },
      experimental: {
        renderBuiltUrl: (file, { hostType }) =>
          hostType === "js" ? { runtime: `unpackedFiles[${JSON.stringify(file)}]` } : undefined,
      },
    }),
    generateBundle: {
      order: "post",
      async handler(_, bundle) {
        const { root, publicDir } = this.environment.config;
        const page = bundle["index.html"];
        if (page?.type !== "asset") throw new Error("expected index.html in the bundle");

        const icon = readFileSync(join(publicDir, "icon.svg"), "base64");
        let html = replaceIn(
          withNoticesInside(String(page.source), bundle),
          /\.\/icon\.svg/g,
          `data:image/svg+xml;base64,${icon}`,
        );
        const parts: string[] = [];
        for (const [name, file] of Object.entries(bundle)) {
          delete bundle[name];
          if (file.type === "chunk") {
            html = replaceIn(html, /<script type="module"[^>]*><\/script>/, "");
            parts.push(packed("main", file.code));
          } else if (name.endsWith(".css")) {
            html = replaceIn(html, /<link rel="stylesheet"[^>]*>/, `<style>${file.source}</style>`);
          } else if (file !== page) parts.push(packed(name, file.source));
        }
        parts.push(`<script>${await classicScript(root, "start-single-file.ts")}</script>`);
        const source = replaceIn(html, "</body>", `${parts.join("\n")}\n</body>`);
        this.emitFile({ type: "asset", fileName: OFFLINE_FILE, source });
      },
    },
  };
}

function packed(name: string, content: string | Uint8Array): string {
  const base64 = gzipSync(content, { level: 9 }).toString("base64");
  return `<script type="application/gzip" data-file="${name}">${base64}</script>`;
}
