/** A wasm file as a module, for bundlers that lose the file itself. See `imports` in package.json. */
declare module "#inlined/*" {
  /** Gzipped, in base 64. Undefined in a production build for browsers, which has the file. */
  const wasm: string | undefined;
  export default wasm;
}
