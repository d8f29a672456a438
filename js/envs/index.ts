// The environments besides the kitchen. package.json does not export this module: only tests use it.

import * as check from "../base/check.js";
import { SPEC } from "../base/internal.js";
import { Agent } from "../run/agent.js";
import type { BuiltInEnv } from "../run/environment.js";
import { CartPole } from "./cart-pole/cart-pole.js";

const ENVIRONMENTS = { "CartPole-v1": CartPole };

type Id = keyof typeof ENVIRONMENTS;

export async function makeEnv(id: Id): Promise<InstanceType<(typeof ENVIRONMENTS)[Id]>> {
  return new ENVIRONMENTS[check.oneOf("id", id, Object.keys(ENVIRONMENTS) as Id[])]();
}

export async function loadAgent<State>(
  name: "random",
  env: BuiltInEnv<State>,
): Promise<Agent<State>> {
  return new Agent(env[SPEC], check.oneOf("the agent", name, ["random"] as const), name);
}
