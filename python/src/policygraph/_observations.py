"""Observations as named cells."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from copy import copy as shallow_copy
from typing import Any, TypeAlias, TypeGuard

import numpy as np
from numpy.typing import NDArray

from policygraph._cells import text
from policygraph._errors import PolicyGraphError, WrongTypeError, warn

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
        # The names of a row of numbers, which most steps can then take without flattening.
        self._row: list[str] = []

    def cells(self, observation: object, wanted: Collection[str] = ()) -> dict[str, str]:
        """The reader of traces splits a printed list, so a graph may have `wanted` its parts."""
        if self._row and _is_row(observation) and len(observation) == len(self._row):
            return dict(zip(self._row, map(text, observation), strict=True))
        if callable(self._describe):
            values = self._describe(observation)
            if not isinstance(values, Mapping):
                message = f"describe returned {type(values).__name__}; expected a dict"
                raise WrongTypeError("invalid-argument", message)
        else:
            values = _flatten(observation)
            if self._describe is not None:
                pairing = self._pairings.get(frozenset(values))
                pairing = pairing or self._pair(self._describe, observation)
                values = {name: values[default] for default, name in pairing.items()}
        cells = {str(name): text(value) for name, value in values.items()}
        if not callable(self._describe) and _is_row(observation):
            self._row = list(cells)
        for name, value in values.items():
            if isinstance(value, list | tuple | np.ndarray) and wanted and name not in wanted:
                parts = (it for it in wanted if it.startswith(f"{name}_") and it not in cells)
                cells |= {it: text(_at(value, it.removeprefix(f"{name}_"))) for it in parts}
        return cells

    def swapped(self, observation: object, donor: object, name: str) -> Any:
        """A copy of an observation, in which the value of this name is the donor's."""
        values = _flatten(donor)
        pairing = self._pairings.get(frozenset(values), {name: name})
        default = next(default for default, given in pairing.items() if given == name)
        return _with_value(observation, default, values[default])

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
            raise PolicyGraphError(
                "invalid-argument",
                f"describe is {names!r}; expected {len(defaults)} distinct names, "
                "one for each of the observation's values",
            )
        if set(names) == set(defaults):
            pairing = {name: name for name in names}
        else:
            pairing = dict(zip(defaults, names, strict=True))
            if defaults != list(_flatten(observation, lambda keys: sorted(keys, key=str))):
                pairs = ", ".join(f"{name!r} is {default!r}" for default, name in pairing.items())
                warn(
                    f"describe follows the order in which the environment returns its keys: "
                    f"{pairs}. Gymnasium sorts the keys of its spaces and batches; to be free of "
                    "their order, pass a function as describe="
                )
        self._pairings[frozenset(defaults)] = pairing
        return pairing


def mask_in(observation: object, info: object) -> Any:
    """Gymnasium puts it in the info, and PettingZoo in either."""
    holders = (each for each in (observation, info) if isinstance(each, Mapping))
    return next((each[MASK] for each in holders if MASK in each), None)


def _with_value(observation: Any, name: str, value: object, within: str = "") -> Any:
    """A copy of an observation, with another value under one default name."""
    parts = _parts(observation, within)
    if parts is None:
        return value if (within or "obs") == name else observation
    copy = list(observation) if isinstance(observation, tuple) else shallow_copy(observation)
    for key, part in parts:
        copy[key] = _with_value(observation[key], name, value, part)
    return tuple(copy) if isinstance(observation, tuple) else copy


def _parts(
    value: object, name: str, order: Callable[[list[Any]], Iterable[Any]] = iter
) -> Iterable[tuple[Any, str]] | None:
    """The key of each part of a value, and its default name. None for a single value."""
    if isinstance(value, Mapping):
        keys = order([key for key in value if key != MASK])
        return ((key, f"{name}_{key}" if name else str(key)) for key in keys)
    if isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.ndim > 0):
        return ((index, f"{name or 'obs'}_{index}") for index in range(len(value)))
    return None


def _is_row(observation: object) -> TypeGuard[NDArray[Any]]:
    return (
        isinstance(observation, np.ndarray)
        and observation.ndim == 1
        and observation.dtype != object
    )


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

    def add(value: Any, name: str) -> None:
        if (parts := _parts(value, name, order)) is not None:
            for key, part in parts:
                add(value[key], part)
        elif len(values) == MAX_VARIABLES:
            raise PolicyGraphError(
                "limit",
                f"the observation has more than {MAX_VARIABLES} values; "
                "pass describe=, a function that reduces it to a few",
            )
        elif name in values:
            raise PolicyGraphError(
                "invalid-argument",
                f"two of the observation's values are named {name!r}; "
                "pass describe=, a function that names them apart",
            )
        else:
            values[name or "obs"] = value

    add(observation, "")
    return values
