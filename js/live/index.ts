export type { LiveSurrogate } from "./surrogate.js";
export type * from "./types.js";
