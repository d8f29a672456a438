import { wrap } from "./errors.js";
import { nodeModule } from "./platform.js";

/** Where a wasm file is, or the file itself. */
export type WasmSource = URL | string | BufferSource | WebAssembly.Module;

export async function compile(source: WasmSource): Promise<WebAssembly.Module> {
  if (source instanceof WebAssembly.Module) return source;
  const isAddress = typeof source === "string" || source instanceof URL;
  try {
    return await (isAddress ? compileAt(source) : WebAssembly.compile(source));
  } catch (cause) {
    throw wrap("load-failed", `could not load ${isAddress ? source : "the wasm given"}`, cause);
  }
}

async function compileAt(address: URL | string): Promise<WebAssembly.Module> {
  const files = nodeModule("node:fs/promises");
  if (files && !/^(https?|data):/.test(String(address))) {
    const path = String(address).startsWith("file:") ? new URL(address) : address;
    return WebAssembly.compile(new Uint8Array(await files.readFile(path)));
  }
  const response = await fetch(address);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  // Streaming insists on this type, which plain file servers do not always send.
  return response.headers.get("content-type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}
