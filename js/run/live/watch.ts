// Runs that involve the user's own discretizer. Loaded when first needed.

import * as check from "../../base/check.js";
import { Kitchen } from "../../envs/overcooked/kitchen.js";
import { Counter } from "./counter.js";
import { Judge, type Predictor } from "./judge.js";
import { watchKitchen } from "./kitchen.js";
import { type Plan, runLive } from "./run.js";
import { checkEnv } from "./shapes.js";
import type { DiscretizerFunction } from "./types.js";
import type { StartWatcher } from "./watcher.js";

interface Options {
  readonly env: unknown;
  readonly discretizer: unknown;
}

/** Plays and counts. The caller owns the graph. */
export function countLive(options: Options, plan: Plan) {
  const discretizer = discretizerOf(options);
  return watch(options, plan, (actions, place) => new Counter(discretizer, actions, place));
}

/** Plays, and tells how well a graph predicts the decisions. */
export function judgeLive(options: Options, plan: Plan, predictor: Predictor) {
  const discretizer = discretizerOf(options);
  return watch(
    options,
    plan,
    (actions, place) => new Judge(discretizer, predictor, actions, place),
  );
}

async function watch<Result>(options: Options, plan: Plan, start: StartWatcher<Result>) {
  const run = options.env instanceof Kitchen ? watchKitchen : runLive;
  const { returns, result } = await run(options as never, plan, start);
  return { returns, result: result as Result };
}

function discretizerOf({ env, discretizer }: Options): DiscretizerFunction<unknown> {
  if (typeof discretizer === "function") return discretizer as DiscretizerFunction<unknown>;
  checkEnv(env);
  throw check.invalid("discretizer", discretizer, "a function from an observation to a state");
}
