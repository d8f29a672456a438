// What an agent is to learn in CartPole, MountainCar and LunarLander.

import type { EnvId } from "policygraph/envs";

export interface Task {
  readonly goal: string;
  /** Gymnasium's `reward_threshold`: the mean score at which the environment counts as solved. */
  readonly threshold: number;
  /** What the learning curve's axis spans at least. */
  readonly scores: readonly [least: number, most: number];
}

const TASKS: Readonly<Record<EnvId, Task>> = {
  "CartPole-v1": {
    goal: "Keep the pole upright. Each step earns a point, up to 500.",
    threshold: 475,
    scores: [0, 550],
  },
  "MountainCar-v0": {
    goal: "Reach the flag, with an engine too weak to drive straight up. Each step costs a point, and time is up after 200.",
    threshold: -110,
    scores: [-200, -80],
  },
  "LunarLander-v3": {
    goal: "Come to rest on the pad. Getting nearer, slower and more upright earns points, and fuel costs some. A landing adds 100, and a crash takes 100 away.",
    threshold: 200,
    scores: [-200, 300],
  },
};

/** Undefined for a kitchen. */
export function taskOf(env: string): Task | undefined {
  return Object.hasOwn(TASKS, env) ? TASKS[env as EnvId] : undefined;
}
