"""The part of a saved graph that a surrogate needs."""

import json
import math
from bisect import bisect_right
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from policygraph._trace import FilePath

FORMAT = "policygraph/graph"
VERSION = 1
UNKNOWN = -1
FEWEST_DECISIONS = 5


def number_in(text: str) -> float | None:
    try:
        number = float(text)
    except ValueError:
        return None
    return None if math.isnan(number) or "_" in text else number


class Variable:
    def __init__(self, saved: Mapping[str, Any]) -> None:
        self.name: str = saved["name"]
        self._cuts: list[float] | None = saved.get("cuts")
        names: list[str] = [value["name"] for value in saved["values"]]
        self._ids = {name: index for index, name in enumerate(names)}
        # Languages spell one number in different ways: 1e-07, 1e-7, 0.0000001.
        self._numbered = {number_in(name): index for name, index in self._ids.items()}

    def value_id(self, text: str) -> int:
        if text in self._ids:
            return self._ids[text]
        number = number_in(text)
        if number is None:
            return UNKNOWN
        if self._cuts is None:
            return self._numbered.get(number, UNKNOWN)
        return bisect_right(self._cuts, number)


class Graph:
    def __init__(self, path: FilePath) -> None:
        try:
            saved = json.loads(Path(path).read_bytes())
        except ValueError as error:
            raise ValueError(f"{path}: expected a saved graph, which is JSON: {error}") from error
        if not isinstance(saved, dict) or saved.get("format") != FORMAT:
            raise ValueError(f"{path}: expected a saved graph, whose format is {FORMAT!r}")
        if saved.get("version") != VERSION:
            raise ValueError(
                f"{path}: this is version {saved.get('version')!r}, and this release reads "
                f"version {VERSION}; update policygraph"
            )
        try:
            self._read(saved)
        except (KeyError, TypeError, ValueError, OverflowError) as error:
            raise ValueError(f"{path}: the saved graph is damaged: {error!r}") from error
        if not self._decisions.any():
            raise ValueError(f"{path}: the graph has no decisions; expected at least one")

    def _read(self, saved: Mapping[str, Any]) -> None:
        vocabulary, nodes = saved["vocabulary"], saved["nodes"]
        self.variables = [Variable(variable) for variable in vocabulary["variables"]]
        self.actions: list[str] = [action["name"] for action in vocabulary["actions"]]
        self.numbers: list[float | None] = [
            action.get("value", number_in(action["name"])) for action in vocabulary["actions"]
        ]
        self._nodes = {tuple(node["state"]): index for index, node in enumerate(nodes)}
        self._states = _table(nodes, "state", len(self.variables))
        self._decisions = _table(nodes, "decisions", len(self.actions))

    def state(self, cells: Mapping[str, str]) -> tuple[int, ...]:
        if missing := [each.name for each in self.variables if each.name not in cells]:
            raise ValueError(f"expected the predicate {missing[0]} among {', '.join(cells)}")
        return tuple(each.value_id(cells[each.name]) for each in self.variables)

    def counts(self, state: tuple[int, ...], legal: NDArray[np.bool_]) -> NDArray[np.int64]:
        """The legal decisions in this very state."""
        node = self._nodes.get(state)
        return np.zeros(len(legal), np.int64) if node is None else self._decisions[node] * legal

    def nearest_counts(self, state: tuple[int, ...], legal: NDArray[np.bool_]) -> NDArray[np.int64]:
        """Those of all the states with a legal decision that differ in the fewest variables."""
        decisions = self._decisions * legal
        distances = (self._states != state).sum(axis=1)
        distances[~decisions.any(axis=1)] = len(state) + 1
        counts: NDArray[np.int64] = decisions[distances == distances.min()].sum(axis=0)
        return counts

    def coarser_counts(self, state: tuple[int, ...], legal: NDArray[np.bool_]) -> NDArray[np.int64]:
        """Those of the states that agree on as many telling variables as leave enough decisions."""
        known = [variable for variable in self._importance if state[variable] != UNKNOWN]
        agreements = (self._states == state)[:, known].cumprod(axis=1).sum(axis=1)
        for least in range(len(known), -1, -1):
            counts: NDArray[np.int64] = self._decisions[agreements >= least].sum(axis=0)
            if not is_thin(counts):
                break
        return counts * legal

    @cached_property
    def _importance(self) -> list[int]:
        """The variables, each the most telling of those not yet listed, given those that are."""
        left, order = list(range(len(self.variables))), []
        pools = np.zeros(len(self._states), np.int64)
        while left:
            _, variable = min((self._doubt(self._split(pools, each)), each) for each in left)
            pools = self._split(pools, variable)
            left.remove(variable)
            order.append(variable)
        return order

    def _split(self, pools: NDArray[np.int64], variable: int) -> NDArray[np.int64]:
        """Each node's pool, once the pools are told apart by one more variable."""
        keys = self._states[:, variable] * len(pools) + pools
        return np.unique(keys, return_inverse=True)[1]

    def _doubt(self, pools: NDArray[np.int64]) -> float:
        """The entropy of all decisions, in nats, given their pool."""
        counts = np.zeros((pools.max() + 1, len(self.actions)))
        np.add.at(counts, pools, self._decisions)
        # An exact sum, so that variables that tell the same are tied.
        return math.fsum(_weigh(counts.sum(axis=1)) - _weigh(counts).sum(axis=1))


def is_thin(counts: NDArray[np.int64]) -> bool:
    return bool(counts.sum() < FEWEST_DECISIONS)


def _weigh(counts: NDArray[np.float64]) -> NDArray[np.float64]:
    weights: NDArray[np.float64] = counts * np.log(np.maximum(counts, 1))
    return weights


def _table(nodes: list[Any], field: str, width: int) -> NDArray[np.int64]:
    return np.array([node[field] for node in nodes], np.int64).reshape(len(nodes), width)
