import { loaded, PolicyGraphError, wrap } from "./errors.js";
import { nodeModule } from "./platform.js";

/** Where a wasm file is, or the file itself. */
export type WasmSource = URL | string | BufferSource | WebAssembly.Module;

/**
 * @internal Loads one of the package's wasm files, once. After a failure it can be called again.
 * @param name The file's name, without `.wasm`.
 */
export function wasmLoader(name: string, start: (module: WebAssembly.Module) => Promise<unknown>) {
  let loading: Promise<WebAssembly.Module> | undefined;
  const load = async (source: WasmSource) => {
    const module = await compile(source);
    // The bindings would keep any module that instantiates, and could then never take the right one.
    if (!WebAssembly.Module.imports(module).some((it) => it.module === `./${name}_bg.js`)) {
      throw new PolicyGraphError("load-failed", `the wasm is another file; expected ${name}.wasm`);
    }
    await loaded(`this release's ${name}.wasm`, start(module));
    return module;
  };
  return (locate: () => WasmSource): Promise<WebAssembly.Module> => {
    loading ??= load(locate()).catch((error: unknown) => {
      loading = undefined;
      throw error;
    });
    return loading;
  };
}

async function compile(source: WasmSource): Promise<WebAssembly.Module> {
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
