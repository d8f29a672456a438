"""Records without end, for recording.test.mjs. It takes a path, a kind and a number of steps."""

import itertools
import sys

import gymnasium as gym
from gymnasium.spaces import Discrete
from gymnasium.vector import SyncVectorEnv

from policygraph import RecordTrace, RecordVectorTrace


class Counter(gym.Env):
    """Its observation tells the action, so that a row which is misread shows."""

    observation_space, action_space = Discrete(3), Discrete(30)

    def __init__(self, length):
        self.length = length

    def reset(self, *, seed=None, options=None):
        self.time = 0
        return 0, {}

    def step(self, action):
        self.time += 1
        return self.time % 3, 1.25, self.time == self.length, False, {}


def endless(path, kind, steps):
    """Says when it has taken so many steps. A `long` episode then waits, and the others go on."""
    if kind == "vector":
        env = RecordVectorTrace(SyncVectorEnv([lambda: Counter(50)] * 4), path)
    else:
        env = RecordTrace(gym.wrappers.Autoreset(Counter(50 if kind == "short" else -1)), path)
    observation, _ = env.reset()
    for step in itertools.count(1):
        observation, *_ = env.step(11 * observation + 1)
        if step == int(steps):
            print(flush=True)
            if kind == "long":
                sys.stdin.read()
                return


if __name__ == "__main__":
    endless(*sys.argv[1:])
