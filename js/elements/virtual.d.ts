declare module "virtual:packed-wasm" {
  /** The engine, gzipped and in base 64. */
  const wasm: string;
  export default wasm;
}

declare module "*.css" {
  const text: string;
  export default text;
}
