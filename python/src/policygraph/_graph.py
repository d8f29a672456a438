"""The part of a saved graph that a surrogate needs."""

import json
import math
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from policygraph._cells import number_in
from policygraph._columns import column_names
from policygraph._reducer import UNASKED, UNKNOWN, Reducer
from policygraph._trace_file import FilePath

FORMAT = "policygraph/graph"
VERSION = 2
FEWEST_DECISIONS = 5
SHORTLIST = 32
MOST_CELLS_RANKED = 4_000_000
BOOLEAN_ACTIONS = {"false": 0, "true": 1}


class Graph:
    def __init__(self, path: FilePath) -> None:
        try:
            saved = json.loads(Path(path).read_bytes())
        except ValueError as error:
            raise ValueError(f"{path}: expected a saved graph, which is JSON: {error}") from error
        if not isinstance(saved, dict) or saved.get("format") != FORMAT:
            raise ValueError(f"{path}: expected a saved graph, whose format is {FORMAT!r}")
        if saved.get("version") not in range(1, VERSION + 1):
            raise ValueError(
                f"{path}: this is version {saved.get('version')!r}, and this release reads "
                f"up to version {VERSION}; update policygraph"
            )
        try:
            self._read(saved)
        except (LookupError, TypeError, ValueError, OverflowError, RecursionError) as error:
            raise ValueError(f"{path}: the saved graph is damaged: {error!r}") from error
        if not self._decisions.any():
            raise ValueError(f"{path}: the graph has no decisions; expected at least one")

    def _read(self, saved: Mapping[str, Any]) -> None:
        vocabulary, nodes = saved["vocabulary"], saved["nodes"]
        self._reducer = Reducer(vocabulary)
        self.names, self.is_tree = self._reducer.inputs, self._reducer.is_tree
        self.actions: list[str] = [action["name"] for action in vocabulary["actions"]]
        self.numbers: list[float | None] = [
            action.get("value", BOOLEAN_ACTIONS.get(name, number_in(name)))
            for name, action in zip(self.actions, vocabulary["actions"], strict=True)
        ]
        self.parts: dict[str, list[float]] = {
            action["name"]: action["values"]
            for action in vocabulary["actions"]
            if "values" in action
        }
        self._sources: dict[tuple[str, ...], list[str]] = {}
        self._nodes = {tuple(node["state"]): index for index, node in enumerate(nodes)}
        self._states = _field_matrix(nodes, "state", len(self._reducer.variables))
        self._decisions = _field_matrix(nodes, "decisions", len(self.actions))
        # All the asked decisions together weigh as much as all the watched ones.
        asked = saved.get("asked", [])
        weight = int(self._decisions.sum()) / max(sum(sum(counts) for *_, counts in asked), 1)
        self._asked = {
            (test, answer): np.ceil(np.multiply(counts, weight)).astype(np.int64)
            for test, answer, counts in asked
        }

    def state(self, cells: Mapping[str, str]) -> tuple[int, ...]:
        features = tuple(cells)
        if features not in self._sources:
            self._sources[features] = self._features_of_inputs(features)
        sources = zip(self.names, self._sources[features], strict=True)
        return self._reducer.state({name: cells[feature] for name, feature in sources})

    def _features_of_inputs(self, features: tuple[str, ...]) -> list[str]:
        """Each input's feature: the one of that name, or the one recorded in that column."""
        by_name = {column: feature for feature, column in column_names(features).items()}
        by_name = {feature: feature for feature in features} | by_name
        if missing := [name for name in self.names if name not in by_name]:
            raise ValueError(f"expected the predicate {missing[0]} among {', '.join(features)}")
        return [by_name[name] for name in self.names]

    def counts(self, state: tuple[int, ...], legal: NDArray[np.bool_]) -> NDArray[np.int64]:
        """The counts of the legal actions in exactly this state, watched and asked."""
        node = self._nodes.get(state)
        counts = np.zeros(len(legal), np.int64) if node is None else self._decisions[node]
        if self._asked:
            counts = counts + self._asked.get(_path(state)[-1], 0)
        return counts * legal

    def nearest_counts(self, state: tuple[int, ...], legal: NDArray[np.bool_]) -> NDArray[np.int64]:
        """The summed counts of the nearest states with a legal decision.

        Nearness is by Hamming distance, or in a tree by how much of the path they share.
        """
        decisions = self._decisions * legal
        differs = self._states != state
        if self.is_tree:
            differs = differs[:, [test for test, _ in _path(state)]].cumsum(axis=1) > 0
        distances = differs.sum(axis=1)
        distances[~decisions.any(axis=1)] = len(state) + 1
        counts: NDArray[np.int64] = decisions[distances == distances.min()].sum(axis=0)
        return counts

    def coarser_counts(self, state: tuple[int, ...], legal: NDArray[np.bool_]) -> NDArray[np.int64]:
        """The summed counts after dropping the least informative variables until they suffice."""
        known = [variable for variable in self._importance if state[variable] != UNKNOWN]
        agreements = (self._states == state)[:, known].cumprod(axis=1).sum(axis=1)
        for least in range(len(known), -1, -1):
            counts: NDArray[np.int64] = self._decisions[agreements >= least].sum(axis=0)
            if not is_too_few(counts):
                break
        return counts * legal

    @cached_property
    def _importance(self) -> list[int]:
        """The variables in greedy order: each most reduces the conditional entropy of the action.

        It follows `src/surrogate/backoff.rs`, so that both surrogates play alike.
        """
        draws = np.arange(len(self._states), dtype=np.int64) * 0x9E37_79B9 % 2**32
        is_sampled = draws * self._states.size < MOST_CELLS_RANKED << 32
        states, decisions = self._states[is_sampled], self._decisions[is_sampled]
        left, order = list(range(self._states.shape[1])), []
        pools = np.zeros(len(states), np.int64)
        for turn in range(1, min(len(left), SHORTLIST) + 1):
            tried = left if turn.bit_count() == 1 else left[:SHORTLIST]
            splits = (_split(pools, states[:, each]) for each in tried)
            entropies = [_conditional_entropy(decisions, split) for split in splits]
            left[: len(tried)] = [each for _, each in sorted(zip(entropies, tried, strict=True))]
            order.append(left.pop(0))
            pools = _split(pools, states[:, order[-1]])
        return order + left


def _path(state: tuple[int, ...]) -> list[tuple[int, int]]:
    """The tests that a tree asks in this state, each with its answer."""
    return [(test, answer) for test, answer in enumerate(state) if answer != UNASKED]


def _split(pools: NDArray[np.int64], values: NDArray[np.int64]) -> NDArray[np.int64]:
    """Each node's pool, after splitting the pools by one more variable."""
    return np.unique(values * len(pools) + pools, return_inverse=True)[1]


def _conditional_entropy(decisions: NDArray[np.int64], pools: NDArray[np.int64]) -> float:
    """The conditional entropy of the action given the pool, in nats, summed over all decisions."""
    counts = np.zeros((pools.max() + 1, decisions.shape[1]))
    np.add.at(counts, pools, decisions)
    # An exact sum, so that equally informative variables are tied.
    return math.fsum(_n_log_n(counts.sum(axis=1)) - _n_log_n(counts).sum(axis=1))


def is_too_few(counts: NDArray[np.int64]) -> bool:
    return bool(counts.sum() < FEWEST_DECISIONS)


def _n_log_n(counts: NDArray[np.float64]) -> NDArray[np.float64]:
    weights: NDArray[np.float64] = counts * np.log(np.maximum(counts, 1))
    return weights


def _field_matrix(nodes: list[Any], field: str, width: int) -> NDArray[np.int64]:
    return np.array([node[field] for node in nodes], np.int64).reshape(len(nodes), width)
