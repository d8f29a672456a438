// The entry of the classic script, which can fetch nothing and so carries its wasm.

import packedWasm from "virtual:packed-wasm";
import { register } from "./register.js";

let wasm: Promise<WebAssembly.Module> | undefined;

async function unpack(): Promise<WebAssembly.Module> {
  const packed = new Blob([Uint8Array.from(atob(packedWasm), (byte) => byte.charCodeAt(0))]);
  const bytes = packed.stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(bytes).arrayBuffer());
}

register(() => {
  wasm ??= unpack();
  return wasm;
});
