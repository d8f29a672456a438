"""`record` logs hand-written controllers in Gymnasium; `replay` lets their learned graphs play."""

import json
import sys

import gymnasium as gym
import numpy as np
from gymnasium.spaces import Box

from policygraph import RecordTrace, Surrogate


class Drift(gym.Env):
    """Steers a point to the origin, by an action of two numbers."""

    observation_space, action_space = Box(-9, 9, (2,)), Box(-1, 1, (2,))

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.point, self.time = self.np_random.uniform(-2, 2, 2).astype(np.float32), 0
        return self.point, {}

    def step(self, action):
        assert action in self.action_space, action
        self.point, self.time = self.point + 0.2 * action, self.time + 1
        return self.point, -float(np.hypot(*self.point)), False, self.time == 30, {}


def pump(seen):
    return np.float32([np.tanh(400 * seen[1] - 0.2)])


WORLDS = {
    "pole": (lambda: gym.make("CartPole-v1"), lambda seen: int(seen[2] + 0.5 * seen[3] > 0)),
    "car": (lambda: gym.make("MountainCarContinuous-v0"), pump),
    "drift": (Drift, lambda seen: np.clip(-2 * seen, -1, 1)),
}


def mean_return(env, act, seeds):
    total = 0.0
    for seed in seeds:
        (seen, _), ended = env.reset(seed=seed), False
        while not ended:
            seen, reward, terminated, truncated, _ = env.step(act(seen))
            total, ended = total + reward, terminated or truncated
    return total / len(seeds)


returns = {}
for name, (make, agent) in WORLDS.items():
    if sys.argv[1] == "record":
        with RecordTrace(make(), f"{name}.csv") as recorded:
            mean_return(recorded, agent, range(10 if name == "pole" else 40))
        continue
    env = make()
    env.action_space.seed(0)
    surrogate = Surrogate(f"{name}.json", strategy="greedy", action_space=env.action_space)
    players = [agent, surrogate.act, lambda _, env=env: env.action_space.sample()]
    returns[name] = [mean_return(env, act, range(100, 104)) for act in players]
print(json.dumps(returns))
