// The entry of the classic script, which can fetch nothing and so carries its wasm.

import packedWasm from "virtual:packed-wasm";
import { unpack } from "../base/wasm-source.js";
import { register } from "./register.js";

let wasm: Promise<WebAssembly.Module> | undefined;

register(() => {
  wasm ??= unpack(packedWasm).then((bytes) => WebAssembly.compile(bytes));
  return wasm;
});
