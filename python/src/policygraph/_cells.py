"""Observations and actions as the cells of a trace."""

import json
import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np

Describe: TypeAlias = Sequence[str] | Callable[[Any], Mapping[str, object]] | None
"""Names for an observation's values, or a function from an observation to named values."""

MAX_VARIABLES = 256
MASK = "action_mask"


def text(value: object) -> str:
    """A value as a graph names it. A float32 keeps its shortest spelling."""
    if isinstance(value, np.ndarray) and value.size == 1:
        value = value.reshape(())[()]
    if value is None:
        return ""
    if isinstance(value, bool | np.bool_):
        return "true" if value else "false"
    if isinstance(value, float | np.floating):
        return "" if math.isnan(value) else str(value + 0).removesuffix(".0")
    return str(value)


def state_cells(observation: object, describe: Describe) -> dict[str, str]:
    if callable(describe):
        values = describe(observation)
        if not isinstance(values, Mapping):
            raise TypeError(f"describe returned {type(values).__name__}; expected a dict")
    else:
        values = {}
        _flatten(observation, "", values)
        if describe is not None:
            if len(describe) != len(values) or len(set(describe)) != len(values):
                raise ValueError(
                    f"describe is {describe!r}; expected {len(values)} distinct names, "
                    "one for each of the observation's values"
                )
            values = dict(zip(describe, values.values(), strict=True))
    return {str(name): text(value) for name, value in values.items()}


def _flatten(value: object, name: str, values: dict[str, object]) -> None:
    if isinstance(value, Mapping):
        for key, each in value.items():
            if key != MASK:
                _flatten(each, f"{name}_{key}" if name else str(key), values)
    elif isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.ndim > 0):
        for index, each in enumerate(value):
            _flatten(each, f"{name or 'obs'}_{index}", values)
    elif len(values) == MAX_VARIABLES:
        raise ValueError(
            f"the observation has more than {MAX_VARIABLES} values; "
            "pass describe=, a function that reduces it to a few"
        )
    else:
        values[name or "obs"] = value


def action_cell(action: object, names: Sequence[str] | None) -> str:
    parts = np.asarray(action)
    if parts.size != 1:
        if parts.dtype.kind not in "biu":
            raise ValueError(
                f"the action is {action!r}; expected one number, or several whole numbers"
            )
        return json.dumps(parts.astype(int).tolist(), separators=(",", ":"))
    cell = text(parts)
    if names is None:
        return cell
    if not cell.isdecimal() or int(cell) >= len(names):
        raise ValueError(f"the action is {cell}; expected 0 to {len(names) - 1}, as in actions=")
    return names[int(cell)]
