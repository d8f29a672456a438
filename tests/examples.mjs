import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/** A page's code blocks in one language, joined. */
export function examplesIn(page, language = "js") {
  const blocks = readFileSync(join(root, page), "utf8").matchAll(
    new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, "gms"),
  );
  return Array.from(blocks, (block) => block[1]).join("\n");
}
