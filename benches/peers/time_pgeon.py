"""Times pgeon on the files of ../inputs.mjs. Reading them is not timed."""

import csv
import json
import sys
from collections import Counter, defaultdict
from collections.abc import Callable
from enum import Enum
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from pgeon import PolicyGraph, Predicate
from timing import median_seconds, seconds_once

State = tuple[Any, ...]
Row = dict[str, str]

ACTIONS = list(range(6))
DISCRETIZER = SimpleNamespace(discretize=lambda state: state, all_actions=lambda: ACTIONS)


def state_reader(rows: list[Row], variables: list[str]) -> Callable[..., State]:
    """Spells states as pgeon's own examples do: a tuple of predicates over enums."""
    make_enum: Any = Enum
    enums = {it: make_enum(it, sorted({row[it] for row in rows})) for it in variables}

    @cache
    def predicate(variable: str, value: str) -> Any:
        return Predicate(enums[variable], [enums[variable][value]])

    return lambda row, prefix="": tuple(predicate(it, row[prefix + it]) for it in variables)


class Replay:
    """Both the environment and the agent of recorded episodes."""

    def __init__(self, episodes: list[list[tuple[State, int]]]) -> None:
        self.episodes = episodes
        self.episode = episodes[0]
        self.at = 0

    def reset(self, seed: int) -> tuple[State, None]:
        self.episode, self.at = self.episodes[seed], 0
        return self.episode[0][0], None

    def act(self, _: State) -> int:
        return self.episode[self.at][1]

    def step(self, _: int) -> tuple[State, int, bool, bool, None]:
        self.at += 1
        return self.episode[self.at][0], 0, self.at == len(self.episode) - 1, False, None


def fit(rows: list[Row]) -> tuple[Any, float]:
    state_of = state_reader(rows, [it for it in rows[0] if it not in ("episode", "step", "action")])
    episodes = defaultdict(list)
    for row in rows:
        episodes[row["episode"]].append((state_of(row), int(row["action"])))
    replay = Replay(list(episodes.values()))
    graph = PolicyGraph(replay, DISCRETIZER)
    return graph, seconds_once(lambda: graph.fit(replay, len(episodes)))


def from_counts(rows: list[Row]) -> Any:
    state_of = state_reader(rows, [it for it in rows[0] if f"next_{it}" in rows[0]])
    edges = [
        (state_of(row), state_of(row, "next_"), int(row["action"]), int(row["count"]))
        for row in rows
    ]
    totals = Counter[State]()
    for source, _, _, count in edges:
        totals[source] += count
    graph = PolicyGraph(None, DISCRETIZER)
    for source, target, action, count in edges:
        share = count / totals[source]
        graph.add_edge(source, target, action, action=action, frequency=count, probability=share)
    return graph


def when(rows: list[Row]) -> tuple[Any, float]:
    graph = from_counts(rows)
    return graph, median_seconds(lambda: graph.question2(0))


def why_not(rows: list[Row]) -> tuple[Any, float]:
    graph = from_counts(rows)
    state = next(iter(graph))
    rarest, _ = graph.question1(state)[-1]
    return graph, median_seconds(lambda: graph.question3(state, rarest))


with Path(sys.argv[2]).open(newline="", encoding="utf-8") as file:
    table = list(csv.DictReader(file))
made, seconds = {"csv": fit, "when": when, "whyNot": why_not}[sys.argv[1]](table)
print(json.dumps({"seconds": seconds, "nodes": len(made), "edges": made.number_of_edges()}))
