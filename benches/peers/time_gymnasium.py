"""Times Gymnasium's steps and resets, with only a time limit and the actions chosen beforehand."""

import json
import sys
from collections.abc import Callable
from typing import Any

import gymnasium
from gymnasium.envs.box2d.lunar_lander import heuristic
from gymnasium.wrappers import TimeLimit
from timing import median_seconds

STEPS = 20_000

work, name = sys.argv[1:]
env = TimeLimit(gymnasium.make(name).unwrapped, gymnasium.spec(name).max_episode_steps or STEPS)
env.action_space.seed(1)
actions: list[int] = []


def play(act: Callable[[int, Any], int]) -> None:
    observation, _ = env.reset(seed=1)
    for step in range(STEPS):
        observation, _, terminated, truncated, _ = env.step(act(step, observation))
        if terminated or truncated:
            observation, _ = env.reset()


def choose(_step: int, observation: object) -> int:
    action = heuristic(env, observation) if work == "landing" else env.action_space.sample()
    actions.append(int(action))
    return actions[-1]


play(choose)
seconds = median_seconds(lambda: play(lambda step, _: actions[step]))
print(json.dumps({"seconds": seconds, "steps": STEPS}))
