export type { FromTracesOptions, TraceInput } from "./types.js";
