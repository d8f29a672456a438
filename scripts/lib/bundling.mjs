// What the bundles of the npm package and of the Python package share.

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { build } from "rolldown";
import { root } from "./run.mjs";

/** The modules that js/inlined.d.ts declares. */
export const INLINED = /^#inlined\//;
export const NOT_INLINED = "export default undefined;";

/**
 * For the classic script and the workers, which are handed their wasm.
 * @type {import("rolldown").Plugin}
 */
export const withoutInlinedWasm = {
  name: "without-inlined-wasm",
  resolveId: (id) => (INLINED.test(id) ? "\0not-inlined" : null),
  load: (id) => (id === "\0not-inlined" ? NOT_INLINED : null),
};

/** A classic script has no address of its own, and ours need none. */
export const NO_OWN_ADDRESS = { define: { "import.meta.url": "undefined" } };

/**
 * One of the modules that js/virtual.d.ts declares.
 * @param {string} name
 * @param {() => string | Promise<string>} source
 * @returns {import("rolldown").Plugin}
 */
export function virtual(name, source) {
  return {
    name,
    resolveId: (id) => (id === `virtual:${name}` ? `\0${name}` : null),
    load: (id) => (id === `\0${name}` ? source() : null),
  };
}

/**
 * @param {string} input
 * @param {import("rolldown").Plugin[]} plugins
 */
export async function workerSource(input, plugins = []) {
  const { output } = await build({
    cwd: root,
    input,
    platform: "neutral",
    plugins: [...plugins, withoutInlinedWasm],
    transform: NO_OWN_ADDRESS,
    write: false,
    output: { format: "iife", codeSplitting: false, minify: true },
  });
  return `export default ${JSON.stringify(output[0].code)};`;
}

/** @param {string} file */
export function packedWasm(file) {
  return `export default "${gzipSync(readFileSync(file), { level: 9 }).toString("base64")}";`;
}
