"""States as a discretizer or a question gives them, and observations as a graph reads them."""

import json
from collections.abc import Callable, Mapping
from enum import Enum
from typing import Any, Protocol, TypeAlias

from policygraph import _native
from policygraph._cells import text
from policygraph._columns import column_names
from policygraph._errors import PolicyGraphError, invalid, warn
from policygraph._observations import Describe, Describer

StateInput: TypeAlias = object
"""A dict of some predicates or columns, text such as `held(Key)`, or a whole observation."""
Terms: TypeAlias = str | list[tuple[str, str]]

# In a source's settings, what `describe` called the observation's values.
NAMES = "observation"


class PgeonDiscretizer(Protocol):
    def discretize(self, observation: Any, /) -> object: ...


Discretizer: TypeAlias = Callable[[Any], object] | PgeonDiscretizer


def terms(state: object) -> Terms | None:
    """A state's text, or its pairs of variable and value. None for anything else."""
    if isinstance(state, str):
        return state
    # A row of a DataFrame is no Mapping.
    if hasattr(state, "items"):
        return [(str(variable), text(value)) for variable, value in state.items()]
    # pgeon's states are tuples of predicates, or hold a set of them.
    held: Any = getattr(state, "predicates", state)
    if isinstance(held, set | frozenset):
        held = sorted(held, key=str)
    parts = held if isinstance(held, tuple | list) else [held]
    if parts and all(isinstance(it, Enum) for it in parts):
        return [(type(it).__name__, it.name) for it in parts]
    if parts and all(type(it).__name__ == "Predicate" for it in parts):
        return "&".join(map(str, parts))
    return None


def spelled(state: Terms) -> str:
    """A state as text that the engine reads back."""
    if isinstance(state, str):
        return state
    return ", ".join(f"{json.dumps(name)}({json.dumps(value)})" for name, value in state)


def _described_by(discretizer: Discretizer) -> Callable[[Any], Mapping[str, object]]:
    """A hand-written discretizer as a function for `describe`."""
    discretize = getattr(discretizer, "discretize", discretizer)
    if not callable(discretize):
        raise invalid("discretizer", discretizer, "a function from an observation to a dict")
    unnamed = Describer(None)

    def describe(observation: object) -> Mapping[str, object]:
        state = discretize(observation)
        found = terms(state)
        if found is None:
            return unnamed.cells({"state": state})
        cells = dict(pairs := _native.read_state(found) if isinstance(found, str) else found)
        if len(cells) < len(pairs):
            raise invalid("the discretizer's result", state, "one value for each predicate")
        return cells

    return describe


def either(
    describe: Describe, discretizer: Discretizer | None, default: Describe = None
) -> Describe:
    """The two options as one."""
    if discretizer is not None and describe is not None:
        message = "describe is given with a discretizer; expected only one of the two"
        raise PolicyGraphError("invalid-argument", message)
    if discretizer is not None:
        return _described_by(discretizer)
    return default if describe is None else describe


class LogColumns(tuple[str, ...]):
    """Stands in for `describe`: a log most likely has the values in the observation's order."""


class GraphReader:
    """Gives an observation's values the names that a graph has for them."""

    def __init__(self, graph: _native.Graph, describe: Describe) -> None:
        vocabulary = json.loads(graph.vocabulary())
        parts = vocabulary.get("columns") or vocabulary["variables"]
        self._inputs = [it["name"] for it in parts if "expression" not in it]
        self._log_columns: tuple[str, ...] = ()
        if isinstance(describe, LogColumns):
            self._log_columns, describe = describe, None
        if describe is None:
            sources = (it["settings"] for it in json.loads(graph.sources()))
            describe = next((it[NAMES] for it in sources if it.get(NAMES)), None)
        self._describer = Describer(describe)
        self._features_by_shape: dict[tuple[str, ...], list[str]] = {}

    def cells(self, observation: object) -> dict[str, str]:
        cells = self._describer.cells(observation, self._inputs)
        features = tuple(cells)
        if features not in self._features_by_shape:
            self._features_by_shape[features] = self._features_of_inputs(features)
        chosen = map(cells.__getitem__, self._features_by_shape[features])
        return dict(zip(self._inputs, chosen, strict=True))

    def terms(self, state: StateInput) -> Terms:
        """For a question, which may also be about an observation as the environment gives it."""
        is_nested = isinstance(state, Mapping) and any(map(_is_nested, state.values()))
        found = None if is_nested else terms(state)
        return list(self.cells(state).items()) if found is None else found

    def _features_of_inputs(self, features: tuple[str, ...]) -> list[str]:
        """Each input's feature: the one of that name, or the one recorded in that column."""
        by_name = {column: feature for feature, column in column_names(features).items()}
        by_name = {feature: feature for feature in features} | by_name
        missing = [name for name in self._inputs if name not in by_name]
        if not missing:
            return [by_name[name] for name in self._inputs]
        columns = self._log_columns
        is_plain_row = features == tuple(f"obs_{at}" for at in range(len(columns)))
        if is_plain_row and {*self._inputs} <= {*columns}:
            message = f"took the observation's values for {', '.join(columns)}, in that order"
            warn(f"{message}; pass describe= to name them")
            return [features[columns.index(name)] for name in self._inputs]
        raise PolicyGraphError(
            "mismatch",
            f"expected the predicate {missing[0]} among {', '.join(features)}; pass the "
            "describe= or the discretizer that the graph was made with",
        )


def _is_nested(value: object) -> bool:
    return isinstance(value, Mapping | list | tuple) or getattr(value, "ndim", 0) > 0
