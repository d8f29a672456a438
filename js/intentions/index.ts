export type { Desires, IntentionOptions, Intentions } from "./intentions.js";
