export type { FileInput } from "../text/source.js";
export { inspectTraces, TraceSample } from "./sample.js";
export type * from "./types.js";
