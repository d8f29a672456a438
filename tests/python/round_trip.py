"""Awkward names and spaces. `record` writes their traces; `replay` checks their surrogates."""

import json
import sys

import gymnasium as gym
import numpy as np
from gymnasium.spaces import Box, Dict, Discrete, MultiBinary, Tuple
from gymnasium.utils.env_checker import data_equivalence
from support import Scripted, Together

from policygraph import RecordTrace, Surrogate
from policygraph.pettingzoo import RecordParallelTrace

HAND = ["player", "dealer", "ace"]
WORDS = json.loads(sys.argv[2])
LOOKALIKES = [
    *["Reward", "Action", "Episode", "STEP", "Agent", "Env ID", "is_done", "action_0", "act[1]"],
    *["x", "next_x", "x_next", "new x", "x'", "next_action", "done", "done_next", "obs_done"],
    *["Unnamed: 0", "action_mask_1", "", " padded ", "next_run", "player"],
]
BITS = [np.array(it, np.int8) for it in ([0, 1], [1, 1], [1, 0])]


def case(features=("obs",), values=(0, 1, 2), space=None, moves=(0, 1, 0), actions=None):
    """In state n, every feature has the nth value and the agent makes the nth move."""
    options = {"describe": lambda n: dict.fromkeys(features, values[n % 3]), "actions": actions}
    return list(features), options, space or Discrete(2), moves


CASES = {
    # A graph has at most 256 variables.
    **{f"words_{first}": case(WORDS[first : first + 200]) for first in range(0, len(WORDS), 200)},
    "lookalikes": case(LOOKALIKES),
    "small_numbers": case(values=(1e-07, 2e-07, 1e21)),
    "respelled_text": case(values=("True", " NA", "1.0")),
    "ids": case(values=("007", "7", "12345678901234567")),
    "start": case(space=Discrete(3, start=1), moves=(1, 2, 3), actions=["a", "b", "c"]),
    "numbers_as_names": case(space=Discrete(3), moves=(0, 1, 2), actions=["+1", "2.0", "1e-07"]),
    "booleans_as_names": case(actions=["True", "False"]),
    "tuple": case(
        space=Tuple([Discrete(3), MultiBinary(2)]), moves=[(n, BITS[n]) for n in range(3)]
    ),
    "dict": case(
        space=Dict(turn=Discrete(3), keys=MultiBinary(2)),
        moves=[{"turn": n, "keys": BITS[n]} for n in range(3)],
    ),
    "dict_of_one": case(
        space=Dict(force=Box(0, 1)),
        moves=[{"force": np.array([it], np.float32)} for it in (0.1, 0.5, 1)],
    ),
}


def stick_or_hit(hand):
    return int(hand[0] < 17)


def record():
    with RecordTrace(gym.make("Blackjack-v1"), "blackjack.csv", describe=HAND) as env:
        for seed in range(300):
            (hand, _), ended = env.reset(seed=seed), False
            while not ended:
                hand, _, ended, _, _ = env.step(stick_or_hit(hand))
    recorded = {"blackjack": {"features": HAND}}
    for name, (features, options, space, moves) in CASES.items():
        alone = RecordTrace(Scripted(action_space=space), f"{name}.csv", **options)
        pair = Together(one=Scripted(action_space=space), two=Scripted(action_space=space))
        together = RecordParallelTrace(pair, f"{name}_pair.csv", **options)
        for _ in range(2):
            alone.reset()
            together.reset()
            for move in moves:
                alone.step(move)
                together.step({"one": move, "two": move})
        alone.close()
        together.close()
        recorded[name] = {"features": features, "agents": 1}
        recorded[f"{name}_pair"] = {"features": features, "agents": 2}
    return recorded


def replay():
    player = Surrogate("blackjack.json", describe=HAND, strategy="greedy")
    hands = [(total, 10, 0) for total in range(12, 21)]
    faithful = {"blackjack": all(player.act(hand) == stick_or_hit(hand) for hand in hands)}
    for name, (_, options, space, moves) in CASES.items():
        for file in (name, f"{name}_pair"):
            surrogate = Surrogate(f"{file}.json", action_space=space, strategy="greedy", **options)
            played = [surrogate.act(state) for state in range(3)]
            faithful[file] = data_equivalence(played, list(moves)) and surrogate.unseen == 0
    return faithful


if __name__ == "__main__":
    print(json.dumps(record() if sys.argv[1] == "record" else replay()))
