"""Values as the cells of a trace, and what the reader of traces makes of a cell."""

import math
import unicodedata
from collections.abc import Mapping
from enum import Enum

import numpy as np

# These mirror src/traces/cell.rs.
MISSING = {"NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null"}
BOOLEANS = {"True": "true", "TRUE": "true", "False": "false", "FALSE": "false"}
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


def number_in(cell: str) -> float | None:
    try:
        number = float(cell)
    except ValueError:
        return None
    return None if math.isnan(number) or "_" in cell else number


def category(cell: str) -> str | float:
    """A key that is equal for cells that the reader counts as one, like `1e-07` and `0.0000001`."""
    cell = unicodedata.normalize("NFC", cell.strip())
    if cell in MISSING:
        return ""
    number = number_in(cell)
    if number is None or (cell[0].isalpha() and cell not in ("inf", "Inf", "Infinity")):
        return BOOLEANS.get(cell, cell)
    # Digits stay text where a float would merge two ids: "007" and "7", or two long ones.
    is_id = cell.isdecimal() and np.format_float_positional(number, trim="-") != cell
    return cell if is_id else number


def plain(option: object) -> object:
    """With the dicts and lists that the engine reads, in place of their like."""
    if isinstance(option, Mapping):
        return {text(key): plain(it) for key, it in option.items()}
    if isinstance(option, list | tuple | range):
        return [plain(it) for it in option]
    # An array, or a DataFrame's `columns`.
    return np.asarray(option).tolist() if hasattr(option, "__array__") else option
