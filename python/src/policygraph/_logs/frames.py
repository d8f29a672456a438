"""A pandas DataFrame, which means what its CSV file would."""

from typing import TYPE_CHECKING, Any

import numpy as np

from policygraph._logs.arrays import MOST_NUMBERS, left_out
from policygraph._logs.json_lines import Array, lines, ranges
from policygraph._logs.log import Log, Pieces

if TYPE_CHECKING:
    from pandas import DataFrame


def of_frame(frame: "DataFrame") -> Log:
    columns, notes = [(_name(label), it) for label, it in frame.items()], []
    levels: list[tuple[str, Any]] = []
    for level, label in enumerate(frame.index.names):
        values = frame.index.get_level_values(level)
        name = "timestamp" if label is None and values.dtype.kind == "M" else label
        if name is not None and _name(name) not in dict(columns):
            levels.append((_name(name), values.to_series()))
        elif name is None and frame.index.nlevels > 1:
            notes.append(f"Left out level {level} of the index. To use it, name it by rename_axis.")
    arrays, width = [], 0
    for name, column in levels + columns:
        array = _array(column)
        size = array[0].size if len(array) and isinstance(array[0], np.ndarray) else 1
        if size > MOST_NUMBERS:
            notes.append(left_out(name, "it holds pictures"))
        else:
            arrays.append((name, array))
            width += size

    def pieces() -> Pieces:
        for rows in ranges(len(frame), width):
            part = [(name, _stacked(it[rows])) for name, it in arrays]
            yield lines(part, quotes_floats=True), rows.stop / len(frame)

    return Log(pieces, notes)


def _name(label: object) -> str:
    parts = label if isinstance(label, tuple) else [label]
    return ".".join(filter(None, map(str, parts)))


def _array(column: Any) -> Array:
    import pandas

    if isinstance(column.dtype, pandas.CategoricalDtype | pandas.SparseDtype):
        column = pandas.Series(np.asarray(column))
    if isinstance(column.dtype, np.dtype) and column.dtype.kind != "O":
        return np.asarray(column)
    if column.dtype.kind == "f":
        return np.asarray(column.to_numpy(f"f{column.dtype.itemsize}", na_value=np.nan))
    if column.dtype.kind == "M" and getattr(column.dtype, "tz", None):
        return np.asarray(column.dt.tz_convert(None))
    values, is_missing = np.array(column.astype(object)), np.asarray(column.isna())
    # An empty cell keeps its column's place, but a missing array must make no column of its own.
    is_plain = is_missing.all() or pandas.api.types.is_scalar(values[is_missing.argmin()])
    values[is_missing] = "" if is_plain else None
    return values


def _stacked(values: Array) -> Array:
    """Cells that hold like arrays are spelled much faster as one."""
    if values.dtype.kind != "O" or not all(type(it) is np.ndarray for it in values):
        return values
    is_alike = len({(it.shape, it.dtype) for it in values}) == 1 and values[0].size
    return np.stack(list(values)) if is_alike else values
