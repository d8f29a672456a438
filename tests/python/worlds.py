"""Real environments and agents. `record` writes their traces; `replay` plays by their graphs."""

import json
import sys
from pathlib import Path

import gymnasium as gym
import numpy as np
import pettingzoo

from policygraph import RecordTrace, Surrogate
from policygraph.pettingzoo import RecordAECTrace, RecordParallelTrace

POLE = ["position", "velocity", "angle", "spin"]
MOVES = ["south", "north", "east", "west", "pick up", "drop off"]
PLACES = ["red", "green", "yellow", "blue", "aboard"]
FALLBACKS = ["nearest", "uniform", "coarser"]
TAXI = gym.make("Taxi-v4").unwrapped
luck = np.random.default_rng(1)


def describe_pole(observation):
    return dict(zip(POLE, observation, strict=True))


def describe_taxi(observation):
    row, column, passenger, goal = TAXI.decode(observation)
    return {"row": row, "column": column, "passenger": PLACES[passenger], "goal": PLACES[goal]}


def balance(observation, _info):
    return int(observation[2] + 0.5 * observation[3] > 0)


def best_driver():
    """By value iteration."""
    table = np.array([[TAXI.P[state][move][0] for move in range(6)] for state in range(500)])
    successor, reward, ends = table[..., 1].astype(int), table[..., 2], table[..., 3]
    worth = np.zeros((500, 6))
    for _ in range(50):
        worth = reward + 0.99 * (1 - ends) * worth.max(axis=1)[successor]
    return lambda observation, _info: int(worth[observation].argmax())


WORLDS = {
    "cartpole": ("CartPole-v1", {"describe": describe_pole}, balance, 30),
    "taxi": ("Taxi-v4", {"describe": describe_taxi, "actions": MOVES}, best_driver(), 600),
}


def run(env, act, seeds):
    returns, decisions = [], 0
    for seed in seeds:
        observation, info = env.reset(seed=seed)
        returns.append(0)
        ended = False
        while not ended:
            observation, reward, terminated, truncated, info = env.step(act(observation, info))
            returns[-1] += reward
            decisions += 1
            ended = terminated or truncated
    env.close()
    return {"decisions": decisions, "episodes": len(seeds), "mean": float(np.mean(returns))}


def record_alone(name):
    title, options, act, episodes = WORLDS[name]
    env = RecordTrace(gym.make(title), f"{name}.csv", **options)

    def sloppy(*seen):
        return luck.integers(env.action_space.n) if luck.random() < 0.15 else act(*seen)

    return run(env, sloppy, range(episodes))


def record_tictactoe():
    env = RecordAECTrace(pettingzoo.make("aec", "classic/tictactoe-v3"), "tictactoe.csv")
    decisions = 0
    for seed in range(20):
        env.reset(seed=seed)
        for _ in env.agent_iter():
            observation, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                env.step(None)
            else:
                free = observation["action_mask"]
                env.step(4 if free[4] else luck.choice(np.flatnonzero(free)))
                decisions += 1
    env.close()
    return {"decisions": decisions, "episodes": 20}


def record_rps():
    """The first player beats the other's last move, and the other plays at random."""
    game = pettingzoo.make("parallel", "classic/rps-v2", max_cycles=10)
    env = RecordParallelTrace(game, "rps.csv.gz", actions=["rock", "paper", "scissors"])
    for seed in range(10):
        seen, _ = env.reset(seed=seed)
        while env.agents:
            moves = {"player_0": (int(seen["player_0"]) + 1) % 3, "player_1": luck.integers(3)}
            seen, *_ = env.step(moves)
    env.close()
    return {"decisions": 200, "episodes": 10}


def record():
    alone = {name: record_alone(name) for name in WORLDS}
    return {**alone, "tictactoe": record_tictactoe(), "rps": record_rps()}


def replay(name):
    title, options, act, episodes = WORLDS[name]
    fresh = range(1000, 1000 + episodes // 6)
    path, log = Path(f"{name}.json"), []
    greedy = Surrogate(path, strategy="greedy", **options)
    others = {it: Surrogate(path, fallback=it, **options) for it in FALLBACKS}

    def logged(observation, info):
        described = options["describe"](observation).items()
        mask = info.get("action_mask")
        log.append(
            {
                "state": {key: str(value) for key, value in described},
                "mask": None if mask is None else mask.tolist(),
                "unmasked": greedy.probabilities(observation),
                **{name: it.probabilities(observation, info) for name, it in others.items()},
                "action": greedy.act(observation, info),
            }
        )
        return log[-1]["action"]

    return {
        "original": run(gym.make(title), act, fresh)["mean"],
        "surrogate": run(gym.make(title), logged, fresh)["mean"],
        "unseen": greedy.unseen,
        "log": log,
    }


if __name__ == "__main__":
    result = record() if sys.argv[1] == "record" else {name: replay(name) for name in WORLDS}
    Path("result.json").write_text(json.dumps(result))
