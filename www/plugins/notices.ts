// The licences of all that the site bundles: the package's notices, and those of its own libraries.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Plugin, Rolldown } from "vite";
import { listed, NOTICES_FILE, packagesIn } from "../../scripts/lib/notices.mjs";
import { root } from "../../scripts/lib/run.mjs";
import { asUtf8, escapeHtml, inFooter } from "./support.js";

const TITLE = "Licences and notices";

/** For the hosted site: a file, and a link to it. */
export function noticesFile(): Plugin {
  return {
    name: "notices-file",
    apply: "build",
    transformIndexHtml: (html) => inFooter(html, `<p><a href="./${NOTICES_FILE}">${TITLE}</a></p>`),
    generateBundle(_, bundle) {
      this.emitFile({ type: "asset", fileName: NOTICES_FILE, source: asUtf8(noticesOf(bundle)) });
    },
  };
}

/** For the page that travels alone. */
export function withNoticesInside(html: string, bundle: Rolldown.OutputBundle): string {
  const text = `<pre style="white-space: pre-wrap; overflow-wrap: anywhere">${escapeHtml(noticesOf(bundle))}</pre>`;
  return inFooter(
    html,
    `<details style="margin-top: 8px"><summary>${TITLE}</summary>${text}</details>`,
  );
}

function noticesOf(bundle: Rolldown.OutputBundle): string {
  const ofPackage = readFileSync(join(root, "dist", NOTICES_FILE), "utf8");
  const libraries = packagesIn(Object.values(bundle));
  return ofPackage + listed(libraries.filter(({ title }) => !ofPackage.includes(`\n${title}\n`)));
}
