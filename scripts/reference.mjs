// Writes docs/reference/ from the built package's type declarations.
//   --check  write nothing, and fail if it is out of date

import * as fs from "node:fs";
import { join } from "node:path";
import { readEntries } from "./lib/reference/entries.mjs";
import { referencePages } from "./lib/reference/pages.mjs";
import { root, stop } from "./lib/run.mjs";

const folder = join(root, "docs", "reference");
const pages = referencePages(readEntries());

if (process.argv.includes("--check")) {
  const committed = new Map(
    fs.readdirSync(folder).map((name) => [name, fs.readFileSync(join(folder, name), "utf8")]),
  );
  const names = new Set([...pages.keys(), ...committed.keys()]);
  const stale = [...names].filter((name) => pages.get(name) !== committed.get(name));
  if (stale.length > 0)
    stop(`out of date in docs/reference: ${stale.join(", ")}. Run: npm run docs`);
} else {
  fs.rmSync(folder, { recursive: true, force: true });
  fs.mkdirSync(folder);
  for (const [name, text] of pages) fs.writeFileSync(join(folder, name), text);
}
