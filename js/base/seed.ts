import * as check from "./check.js";
import { call } from "./engine.js";

/** The seed given, checked, or else a newly drawn one. */
export function seedOf(seed: number | undefined): number {
  const given = check.optionalInteger("seed", seed, 0, Number.MAX_SAFE_INTEGER);
  return given ?? call((engine) => engine.drawSeed());
}
