import { call } from "./engine.js";

/** The option `seed`, checked, or else a newly drawn one. */
export function seedOf(options: object): number {
  return call((engine) => engine.seedOption(options));
}
