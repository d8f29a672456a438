import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { root } from "./run.mjs";

/** What users import, and where its types are. The other exports are files to copy or fetch. */
export function publicModules() {
  /** @type {{ name: string, exports: Record<string, { types?: string }> }} */
  const { name, exports } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  return Object.entries(exports).flatMap(([path, { types }]) =>
    types ? { module: posix.join(name, path), types: join(root, types) } : [],
  );
}
