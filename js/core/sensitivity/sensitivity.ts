import { loaded } from "../../base/errors.js";
import type { LiveRunOptions } from "../../run/live/types.js";
import type { AnyState, BuiltInRun, Watched } from "../../run/options.js";
import type { SensitivityAnswer } from "./types.js";

/**
 * "Does it react to its partner?", and to what else. It plays episodes (by default 50), changes one
 * thing at a time in their states, and reports how often the agent's choice changes.
 */
export async function sensitivity<Observation = AnyState>(
  options: (BuiltInRun<Observation> & Pick<Watched, "player">) | LiveRunOptions<Observation>,
): Promise<SensitivityAnswer<Observation>> {
  const { measure } = await loaded("the test of sensitivity", import("./measure.js"));
  return (await measure(options)) as SensitivityAnswer<Observation>;
}
