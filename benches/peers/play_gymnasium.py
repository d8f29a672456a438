"""Plays a model, CART and saved graphs in the real Gymnasium, and prints their scores as JSON.

Arguments: the environment, the model, its log, CART's leaves, and the graphs. Without a graph it
only times CART on the log's first 40,000 rows.
"""

import json
import sys
import time
from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np
import onnxruntime
import pandas as pd
from sklearn.tree import DecisionTreeClassifier

from policygraph import Surrogate

SEEDS, EPISODES, FIRST_FRESH_SEED = 5, 100, 10_000
OTHER_COLUMNS = ["episode", "step", "action", "reward", "terminated", "truncated"]

name, model, path, leaves, *graphs = sys.argv[1:]
log = pd.read_csv(path).dropna(subset="action")
columns = [column for column in log.columns if column not in OTHER_COLUMNS]


def fit(rows: pd.DataFrame) -> DecisionTreeClassifier:
    cart = DecisionTreeClassifier(
        criterion="entropy", max_leaf_nodes=int(leaves), min_samples_leaf=10, random_state=0
    )
    return cart.fit(rows[columns].to_numpy(), rows["action"].astype(int))


def seconds_to_fit() -> float:
    start = time.perf_counter()
    fit(log.head(40_000))
    return time.perf_counter() - start


def scores(act: Callable[[Any], Any]) -> list[float]:
    env, totals = gymnasium.make(name), np.zeros(SEEDS * EPISODES)
    for episode in range(len(totals)):
        (observation, _), has_ended = env.reset(seed=FIRST_FRESH_SEED + episode), False
        while not has_ended:
            observation, reward, terminated, truncated, _ = env.step(act(observation))
            totals[episode] += float(reward)
            has_ended = terminated or truncated
    return [float(mean) for mean in totals.reshape(SEEDS, EPISODES).mean(axis=1)]


def compare() -> dict[str, object]:
    session, rng = onnxruntime.InferenceSession(model), np.random.default_rng(1)
    is_held_out = log["episode"] % 5 == 4
    cart, held_out = fit(log[~is_held_out]), log[is_held_out]
    choices = cart.classes_[cart.tree_.value[:, 0].argmax(axis=1)]
    surrogates = [Surrogate(graph, describe=columns, strategy="greedy") for graph in graphs]
    return {
        "original": scores(lambda it: int(np.argmax(session.run(None, {"obs": [it]})[0]))),
        "random": scores(lambda _: int(rng.integers(log["action"].max() + 1))),
        "cart": {
            "states": int(cart.get_n_leaves()),
            "agreement": cart.score(held_out[columns].to_numpy(), held_out["action"].astype(int)),
            "scores": scores(lambda it: int(choices[cart.tree_.apply(it[None])[0]])),
        },
        "graphs": [scores(surrogate.act) for surrogate in surrogates],
    }


print(json.dumps(compare() if graphs else sorted(seconds_to_fit() for _ in range(5))[2]))
