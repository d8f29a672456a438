"""What becomes of the watched players' steps: rows, a graph, or a graph's score."""

import json
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from policygraph import _native
from policygraph._action_space import Taken

# In characters. An observation that is an image would swell the graph.
LONGEST_EXAMPLE = 4000


class Sight(NamedTuple):
    """What a watched player has before it."""

    episode: int
    step: int
    player: int
    observation: object
    cells: dict[str, str]


class Observer:
    def see(self, sight: Sight) -> None: ...

    def overrule(self, sight: Sight, action: Any) -> Any:
        """The action to play, given the one that was chosen."""
        return action

    def decide(self, sight: Sight, taken: Taken, mask: bytes | None, info: object) -> None: ...

    def pay(self, player: int, reward: float, terminated: bool, truncated: bool) -> None: ...

    def end_episode(self) -> None: ...


class Collecting(Observer):
    def __init__(
        self, collector: _native.Collector, on_full: Callable[[], None] = lambda: None
    ) -> None:
        self._collector, self._on_full = collector, on_full

    def see(self, sight: Sight) -> None:
        self._collector.see(sight.player, sight.cells)

    def decide(self, sight: Sight, taken: Taken, mask: bytes | None, info: object) -> None:
        self._collector.decide(sight.player, *taken)

    def pay(self, player: int, reward: float, terminated: bool, truncated: bool) -> None:
        self._collector.pay(player, reward, terminated, truncated)

    def end_episode(self) -> None:
        if self._collector.end_episode():
            self._on_full()


class Counting(Observer):
    def __init__(self, counter: _native.Counter) -> None:
        self._counter = counter

    def see(self, sight: Sight) -> None:
        episode, step, player, observation, cells = sight
        if self._counter.visit(player, cells) and (example := _example_of(observation)):
            self._counter.example(episode, step, player, example)

    def decide(self, sight: Sight, taken: Taken, mask: bytes | None, info: object) -> None:
        self._counter.decide(sight.player, taken.name)

    def end_episode(self) -> None:
        self._counter.end_episode()


class Scoring(Observer):
    """Compares each decision with what a graph expects there, among the legal actions."""

    def __init__(self, surrogate: _native.Surrogate) -> None:
        self._surrogate = surrogate

    def decide(self, sight: Sight, taken: Taken, mask: bytes | None, info: object) -> None:
        self._surrogate.judge(sight.cells, mask, taken.name)


def _example_of(observation: object) -> str | None:
    """The observation as JSON, unless it is long or has none."""

    def plain(value: object) -> object:
        if isinstance(value, np.ndarray | np.generic) and value.size < LONGEST_EXAMPLE:
            return value.tolist()
        raise TypeError

    try:
        example = json.dumps(observation, default=plain, allow_nan=False, separators=(",", ":"))
    except (TypeError, ValueError):
        return None
    return example if len(example) <= LONGEST_EXAMPLE else None
