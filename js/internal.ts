// The keys of members that the package's modules share, and that its users cannot name.

/** What an object owns in wasm memory. */
export const HANDLE = Symbol("handle");
/** The object as plain data, which is what a worker receives. */
export const SPEC = Symbol("spec");
