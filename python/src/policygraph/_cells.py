"""Values as the cells of a trace, and as options for the engine."""

import math
from collections.abc import Mapping
from enum import Enum

import numpy as np

FLOATS = (float, np.floating)


def text(value: object) -> str:
    """A value as a cell. A float32 keeps its shortest spelling."""
    if isinstance(value, FLOATS):
        return "" if math.isnan(value) else str(value or 0).removesuffix(".0")
    if isinstance(value, np.ndarray) and value.size == 1:
        return text(value.reshape(())[()])
    if value is None:
        return ""
    if isinstance(value, bool | np.bool_):
        return "true" if value else "false"
    return str(value)


def action_text(action: object) -> str:
    """An action in a question. pgeon's are members of an Enum, whose values are the numbers."""
    return text(action.value if isinstance(action, Enum) else action)


def plain(option: object) -> object:
    """With the dicts and lists that the engine reads, in place of their like."""
    if isinstance(option, Mapping):
        return {text(key): plain(it) for key, it in option.items()}
    if isinstance(option, list | tuple | range):
        return [plain(it) for it in option]
    # An array, or a DataFrame's `columns`.
    return np.asarray(option).tolist() if hasattr(option, "__array__") else option
