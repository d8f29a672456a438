// What the site's build plugins share.

import { join } from "node:path";
import { build } from "rolldown";

export const OFFLINE_FILE = "policygraph-offline.html";

/** Bundles a file of www/src/offline/ that runs apart from the site's own modules. */
export async function classicScript(
  root: string,
  name: string,
  define: Record<string, string> = {},
): Promise<string> {
  const { output } = await build({
    input: join(root, "src", "offline", name),
    write: false,
    // Browsers too old for the site must still get as far as saying so.
    transform: { define, target: "es2017" },
    output: { format: "iife", minify: true },
  });
  return output[0].code.trim();
}

/** Fails the build if the page no longer has what a plugin relies on. */
export function replaceIn(html: string, part: string | RegExp, replacement: string): string {
  const replaced = html.replace(part, () => replacement);
  if (replaced === html) throw new Error(`expected ${part} in index.html`);
  return replaced;
}

export function inFooter(html: string, addition: string): string {
  return replaceIn(html, "</footer>", `  ${addition}\n    </footer>`);
}

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"]/g, (letter) => `&#${letter.charCodeAt(0)};`);
}

/** A byte-order mark tells a browser the encoding of a text file, whatever the server says. */
export function asUtf8(text: string): string {
  return `\ufeff${text}`;
}
