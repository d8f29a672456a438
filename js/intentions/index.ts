export type { Intentions } from "./intentions.js";
export type * from "./types.js";
