// The keys of members that the package's modules share, and that its users cannot name.

/** What an object owns in wasm memory. */
export const HANDLE = Symbol("handle");
/** The object as plain data, which is what a worker receives. */
export const SPEC = Symbol("spec");
/** What an environment of named numbers adds to the long calls. */
export const FEATURES = Symbol("features");
/** A layout's states as numbers, which the views read in bulk. */
export const VALUES = Symbol("values");
/** Stands in for a private constructor. */
export const CREATE = Symbol("create");
