"""Python's values and numpy's arrays as JSON."""

import dataclasses
import datetime
import json
import math
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence, Sized
from enum import Enum
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from policygraph import _native
from policygraph._errors import invalid
from policygraph._logs.log import Log, Pieces

Array: TypeAlias = NDArray[Any]

PIECE_CELLS = 32 << 10
PIECE_LENGTH = 128 << 10


def of_records(records: Iterable[object]) -> Log:
    """As one array, since lines that begin with a bracket could pass for CSV."""

    def pieces() -> Pieces:
        total, text = len(records) if isinstance(records, Sized) else math.inf, "["
        for index, record in enumerate(records):
            line = to_json(record)
            if line[0] not in "[{":
                raise invalid(f"source[{index}]", record, "a record, such as a dict")
            text += f",\n{line}" if index else line
            if len(text) >= PIECE_LENGTH:
                yield text, index / total
                text = ""
        yield text + "]", 1

    return Log(pieces, is_stream=not isinstance(records, Sized))


def ranges(rows: int, width: int) -> Iterator[slice]:
    """Rows of so many cells, as many at a time as take a few milliseconds."""
    step = max(1, PIECE_CELLS // max(width, 1))
    return (slice(start, min(start + step, rows)) for start in range(0, rows, step))


def lines(columns: Sequence[tuple[str, Array]], *, quotes_floats: bool = False) -> str:
    """A line for each row. Quoted floats are read as those of a CSV file are, to the last digit."""
    entries, cells = [], list[Sequence[object]]()
    for name, array in columns:
        entry = '"%s"' if quotes_floats and array.dtype.kind == "f" else "%s"
        for size in reversed(array.shape[1:]):
            entry = f"[{','.join([entry] * size)}]"
        entries.append(f"{_quoted(name).replace('%', '%%')}:{entry}")
        flat, width = _cells(array.ravel()), math.prod(array.shape[1:])
        cells += (flat[at::width] for at in range(width))
    return "".join(map(f"{{{','.join(entries)}}}\n".__mod__, zip(*cells, strict=True)))


def objects(values: Collection[object]) -> Array:
    """Unlike `np.array`, it never looks inside them."""
    return np.fromiter(values, object, len(values))


def _cells(flat: Array) -> Sequence[object]:
    match flat.dtype.kind:
        case "f":
            is_single = flat.dtype.itemsize == 4
            return _native.spell_floats(
                flat.astype("f4" if is_single else "f8").tobytes(), is_single
            )
        case "i" | "u":
            return list(flat.tolist())
        case "b":
            return ["true" if it else "false" for it in flat.tolist()]
        case "M":
            return _cells(np.where(np.isnat(flat), "", np.datetime_as_string(flat)))
        case "m":
            return _cells(flat / np.timedelta64(1, "s"))
    return [to_json(it) for it in flat.tolist()]


def fields_of(value: object) -> Mapping[Any, Any] | None:
    """Those of a dict, a named tuple, a dataclass or a row of a DataFrame."""
    if isinstance(value, Mapping):
        return value
    if dataclasses.is_dataclass(value):
        return {it.name: getattr(value, it.name) for it in dataclasses.fields(value)}
    for method in ("_asdict", "items"):
        if hasattr(type(value), method):
            return dict(getattr(value, method)())
    return None


def to_json(value: Any) -> str:
    if isinstance(value, Enum):
        return to_json(value.value if isinstance(value, int | str) else value.name)
    if isinstance(value, str):
        return _quoted(value)
    if isinstance(value, float):
        return float.__repr__(value) if math.isfinite(value) else json.dumps(value)
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int):
        return str(value)
    if isinstance(value, np.generic):
        return str(_cells(np.array([value]))[0])
    if (fields := fields_of(value)) is not None:
        return f"{{{','.join([f'{_quoted(str(k))}:{to_json(v)}' for k, v in fields.items()])}}}"
    if isinstance(value, list | tuple):
        return f"[{','.join(map(to_json, value))}]"
    if hasattr(value, "__array__"):
        # PyTorch converts no tensor that is on a GPU or has a gradient.
        array = np.asarray(value.detach().cpu() if hasattr(value, "detach") else value)
        if array.ndim > 1:
            return to_json(list(array))
        cells = ",".join(map(str, _cells(array.ravel())))
        return f"[{cells}]" if array.ndim else cells
    pandas = sys.modules.get("pandas")
    if value is None or (pandas and pandas.isna(value) is True):
        return "null"
    if isinstance(value, datetime.timedelta):
        return to_json(value.total_seconds())
    if isinstance(value, set | frozenset):
        value = ", ".join(sorted(map(str, value)))
    return _quoted(value.decode(errors="replace") if isinstance(value, bytes) else str(value))


_quoted = json.JSONEncoder(ensure_ascii=False).encode
