"""Prints each flight's return, steps and last reward in Gymnasium's LunarLander, as JSON."""

import json
import sys

import gymnasium
import numpy as np
import onnxruntime

episodes, *model = sys.argv[1:]
env, rng = gymnasium.make("LunarLander-v3"), np.random.default_rng(1)
session = onnxruntime.InferenceSession(model[0]) if model else None


def act(observation: object) -> int:
    if session is None:
        return int(rng.integers(4))
    [[logits], *_] = session.run(None, {session.get_inputs()[0].name: [observation]})
    # The largest logit after Gumbel noise is a draw from the softmax.
    return int(np.argmax(logits + (rng.gumbel(size=4) if model[1] == "sample" else 0)))


def fly(seed: int) -> tuple[float, int, float]:
    observation, _ = env.reset(seed=seed)
    rewards: list[float] = []
    while True:
        observation, reward, terminated, truncated, _ = env.step(act(observation))
        rewards.append(float(reward))
        if terminated or truncated:
            return sum(rewards), len(rewards), rewards[-1]


print(json.dumps([fly(seed) for seed in range(int(episodes))]))
