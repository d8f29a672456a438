"""A small world that `answers.test.mjs` has in JavaScript too, step for step."""

import gymnasium as gym


class Ledge(gym.Env):
    """Walk 12 steps. Hurrying on ice is a fall."""

    action_space = gym.spaces.Discrete(2)

    def reset(self, *, seed=None, options=None):
        self.random, self.place = seed % 2147483646 + 1, 0
        return self.look(), {}

    def draw(self):
        self.random = self.random * 48271 % 2147483647
        return self.random / 2147483647

    def look(self):
        self.ground = "ice" if self.draw() < 0.15 else "rock"
        return {"ground": self.ground, "wind": int(self.draw() * 1000) / 1000, "place": self.place}

    def step(self, action):
        falls = action == 1 and self.ground == "ice"
        self.place += 1
        return self.look(), -20 if falls else 1 + action, falls, self.place == 12 and not falls, {}


def hasty(seen):
    return int(seen["wind"] < 0.3)


def careful(seen):
    return int(seen["wind"] < 0.6 and seen["ground"] == "rock")
