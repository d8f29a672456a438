"""Observations as named cells."""

import warnings
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, TypeAlias

import numpy as np

from policygraph._cells import text

Describe: TypeAlias = Sequence[str] | Callable[[Any], Mapping[str, object]] | None
"""Names for an observation's values, or a function from an observation to named values."""

MAX_VARIABLES = 256
MASK = "action_mask"


class Describer:
    """Applies `describe`. A dict's values keep their names even if its keys change order."""

    def __init__(self, describe: Describe) -> None:
        self._describe = describe
        # For each shape of observation, the name that `describe` gives to each default name.
        self._pairings: dict[frozenset[str], dict[str, str]] = {}

    def cells(self, observation: object, wanted: Collection[str] = ()) -> dict[str, str]:
        """The reader of traces splits a printed list, so a graph may have `wanted` its parts."""
        if callable(self._describe):
            values = self._describe(observation)
            if not isinstance(values, Mapping):
                raise TypeError(f"describe returned {type(values).__name__}; expected a dict")
        else:
            values = _flatten(observation)
            if self._describe is not None:
                pairing = self._pairings.get(frozenset(values))
                pairing = pairing or self._pair(self._describe, observation)
                values = {name: values[default] for default, name in pairing.items()}
        cells = {str(name): text(value) for name, value in values.items()}
        for name, value in values.items():
            if isinstance(value, list | tuple | np.ndarray) and wanted and name not in wanted:
                parts = (it for it in wanted if it.startswith(f"{name}_") and it not in cells)
                cells |= {it: text(_at(value, it.removeprefix(f"{name}_"))) for it in parts}
        return cells

    def restore_order(self, reordered: object, original: Callable[[], object]) -> None:
        """Pairs the names by the `original` observation, if the order of keys decides them."""
        names = self._describe
        if names is None or callable(names) or self._pairings:
            return
        defaults = _flatten(reordered)
        if set(names) == set(defaults) or list(defaults) == list(_flatten(reordered, reversed)):
            return
        observation = original()
        # A vector wrapper may have made an observation of its own, even from a far larger one.
        with suppress(ValueError):
            if _flatten(observation).keys() == defaults.keys():
                self._pair(names, observation)

    def _pair(self, names: Sequence[str], observation: object) -> dict[str, str]:
        defaults = list(_flatten(observation))
        if len(names) != len(defaults) or len(set(names)) != len(defaults):
            raise ValueError(
                f"describe is {names!r}; expected {len(defaults)} distinct names, "
                "one for each of the observation's values"
            )
        if set(names) == set(defaults):
            pairing = {name: name for name in names}
        else:
            pairing = dict(zip(defaults, names, strict=True))
            if defaults != list(_flatten(observation, lambda keys: sorted(keys, key=str))):
                pairs = ", ".join(f"{name!r} is {default!r}" for default, name in pairing.items())
                warnings.warn(
                    f"describe follows the order in which the environment returns its keys: "
                    f"{pairs}. Gymnasium sorts the keys of its spaces and batches; to be free of "
                    "their order, pass a function as describe=",
                    stacklevel=2,
                )
        self._pairings[frozenset(defaults)] = pairing
        return pairing


def _at(nested: Any, place: str) -> object:
    """The item at a place such as `1_2`. A list of one item adds nothing to a place."""
    for index in place.split("_"):
        while len(nested) == 1:
            nested = nested[0]
        nested = nested[int(index)]
    return nested


def _flatten(
    observation: object, order: Callable[[list[Any]], Iterable[Any]] = iter
) -> dict[str, object]:
    """The values by their default names, with each dict's keys in this order."""
    values: dict[str, object] = {}

    def add(value: object, name: str) -> None:
        if isinstance(value, Mapping):
            for key in order([key for key in value if key != MASK]):
                add(value[key], f"{name}_{key}" if name else str(key))
        elif isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.ndim > 0):
            for index, each in enumerate(value):
                add(each, f"{name or 'obs'}_{index}")
        elif len(values) == MAX_VARIABLES:
            raise ValueError(
                f"the observation has more than {MAX_VARIABLES} values; "
                "pass describe=, a function that reduces it to a few"
            )
        elif name in values:
            raise ValueError(
                f"two of the observation's values are named {name!r}; "
                "pass describe=, a function that names them apart"
            )
        else:
            values[name or "obs"] = value

    add(observation, "")
    return values
