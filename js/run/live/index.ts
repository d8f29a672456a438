// Runs that call the user's own environment or discretizer at every step. Loaded when first needed.

import * as check from "../../base/check.js";
import { BuiltInEnv } from "../environment.js";
import type { BuiltInRun } from "../options.js";
import type { Run, RunResult } from "../run.js";
import { runBuiltIn } from "./built-in.js";
import { runCustom } from "./custom.js";
import { Counting, Scoring, type StartObserver } from "./observers.js";
import { checkEnv } from "./protocols.js";
import type { LiveSurrogate } from "./surrogate.js";
import type { DiscretizerFunction, LiveRunOptions } from "./types.js";

/** `own` makes an observer to take the place of those that `run.observe` names. */
export function runLive(
  options: { env: unknown; discretizer?: unknown },
  run: Run<LiveSurrogate<unknown>>,
  own?: (discretizer: DiscretizerFunction<unknown>) => StartObserver,
): Promise<RunResult> {
  const { observe } = run;
  if (!observe) return runCustom(options as LiveRunOptions<unknown>, run);
  if (typeof options.discretizer !== "function") {
    checkEnv(options.env);
    const expected = "a function from an observation to a state";
    throw check.invalid("discretizer", options.discretizer, expected);
  }
  const discretizer = options.discretizer as DiscretizerFunction<unknown>;
  const start: StartObserver =
    own?.(discretizer) ??
    ((actions, context) =>
      observe === "count"
        ? new Counting(discretizer, actions, context, run.derived)
        : new Scoring(discretizer, observe, actions, context));
  return options.env instanceof BuiltInEnv
    ? runBuiltIn(options as BuiltInRun, run, start)
    : runCustom(options as LiveRunOptions<unknown>, run, start);
}
