"""One player's actions, between a policy, the environment and the engine."""

import json
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces

from policygraph import _native
from policygraph._actions import action_cell, action_from, has_fractions, leaves_of, named_numbers
from policygraph._cells import text
from policygraph._errors import PolicyGraphError, invalid

MAX_ACTIONS = 4096


class Taken(NamedTuple):
    """An action as the engine counts it. A numbered one's only number is its position."""

    name: str
    numbers: list[float]
    is_listed: bool = False


class ActionSpace:
    def __init__(self, space: spaces.Space[Any] | None, names: Sequence[str] | None) -> None:
        self.space = space
        self.is_continuous = has_fractions(space)
        self.is_numbered = isinstance(space, spaces.Discrete)
        self.first = int(space.start) if isinstance(space, spaces.Discrete) else 0
        size = int(space.n) if isinstance(space, spaces.Discrete) else 0
        if size > MAX_ACTIONS:
            raise PolicyGraphError("limit", f"{size} actions; the limit is {MAX_ACTIONS}")
        self.names = {number: str(number) for number in range(self.first, self.first + size)}
        """By number. Empty if nothing lists them."""
        if names is not None:
            pairs = zip(named_numbers(names, space), map(text, names), strict=True)
            self.names = {number: name for number, name in pairs if number >= self.first}

    @property
    def offered(self) -> str:
        """The actions' list, as the engine reads it."""
        return json.dumps(
            [
                {"name": name, "phrase": f"choose {name}"}
                | ({} if name == str(number) else {"value": number})
                for number, name in self.names.items()
            ]
        )

    @cached_property
    def _width(self) -> int:
        """How many numbers an action has. Sampling a copy leaves the space's own draws alone."""
        return len(leaves_of(deepcopy(self.space).sample())) if self.space else 0

    def surrogate(self, graph: _native.Graph, rules: Mapping[str, object]) -> _native.Surrogate:
        return _native.Surrogate(graph, self.offered, self.first, rules)

    def checked(self, action: Any) -> Any:
        """What a policy returned, as the environment takes it."""
        if self.is_numbered:
            return action if type(action) is int and action in self.names else self._number(action)
        if not isinstance(self.space, spaces.Box):
            return action
        try:
            numbers = np.asarray(action, self.space.dtype).reshape(self.space.shape)
        except (TypeError, ValueError):
            raise invalid("the policy's action", action, f"one of {self.space}") from None
        if not np.isfinite(numbers).all():
            raise invalid("the policy's action", action, "finite numbers")
        # As Stable-Baselines3 does, whose exported models leave it to their caller.
        return numbers.clip(self.space.low, self.space.high)

    def taken(self, action: Any) -> Taken:
        if self.is_numbered:
            return Taken(str(action), [action - self.first])
        if not self.is_continuous:
            return Taken(action_cell(action, None, self.space or spaces.Space()), [])
        numbers = [float(it) for it in leaves_of(action)]
        name = ",".join(map(text, numbers))
        return Taken(f"[{name}]", numbers, True) if len(numbers) > 1 else Taken(name, numbers)

    def to_play(self, name: str, number: float | None, numbers: list[float] | None) -> Any:
        """One of a graph's actions, as the environment takes it."""
        if self.is_numbered and number in self.names:
            return int(number)
        if self.is_continuous and isinstance(self.space, spaces.Dict | spaces.Tuple):
            parts = numbers or ([] if number is None else [number])
            if len(parts) == self._width:
                return _filled(self.space, iter(parts))
        return action_from(name, numbers or number, self.space)

    def mask(self, given: Any) -> bytes | None:
        if given is None:
            return None
        allowed = np.asarray(given, np.bool_)
        if allowed.ndim != 1 or not allowed.any() or (allowed != np.asarray(given)).any():
            raise invalid("the action mask", given, "a row of 0 and 1 with a legal action")
        return allowed.tobytes()

    def _number(self, action: Any) -> int:
        is_single = isinstance(action, str | int | float) or np.size(action) == 1
        value = np.asarray(action).item() if is_single and not isinstance(action, tuple) else None
        for number, name in self.names.items():
            if value in (number, name):
                return number
        expected = f"a number from {self.first} to {self.first + len(self.names) - 1}"
        raise invalid("the policy's action", action, expected, "unknown-action")


def _filled(space: spaces.Space[Any], numbers: Iterator[float]) -> Any:
    """The reverse of `leaves_of`. A cluster's centre is rounded where the space is discrete."""
    if isinstance(space, spaces.Dict):
        return {key: _filled(space[key], numbers) for key in sorted(space, key=str)}
    if isinstance(space, spaces.Tuple):
        return tuple(_filled(part, numbers) for part in space)
    shape = space.shape or ()
    part = np.fromiter(numbers, float, int(np.prod(shape))).reshape(shape)
    return (part if has_fractions(space) else part.round()).astype(space.dtype)[()]
