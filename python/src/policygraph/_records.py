"""The engine's JSON as typed, frozen classes that turn into DataFrames."""

import json
import math
import re
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, fields
from functools import cache
from types import NoneType, UnionType
from typing import (
    TYPE_CHECKING,
    Any,
    ClassVar,
    TypeVar,
    cast,
    dataclass_transform,
    get_args,
    get_origin,
    get_type_hints,
)

from policygraph._optional import require

if TYPE_CHECKING:
    from pandas import DataFrame

T = TypeVar("T")


@dataclass_transform(frozen_default=True, kw_only_default=True)
class Record:
    """Its fields are JavaScript's in snake_case, and one that is a keyword ends in `_`."""

    __dataclass_fields__: ClassVar[dict[str, Any]]
    _rows: ClassVar[str | None]

    def __init_subclass__(cls, rows: str | None = None) -> None:
        """`rows` names the list that `to_frame` gives."""
        cls._rows = rows
        dataclass(frozen=True, kw_only=True, repr=False)(cls)

    def to_dict(self) -> dict[str, Any]:
        """Plain dicts and lists, with no `_` after a keyword."""
        return asdict(self, dict_factory=lambda pairs: {k.rstrip("_"): v for k, v in pairs})

    def to_frame(self) -> "DataFrame":
        """A row for each item of its main list, or else one row. It needs pandas."""
        return frame_of(getattr(self, self._rows) if self._rows else [self])

    def __str__(self) -> str:
        return getattr(self, "text", None) or repr(self)

    def __repr__(self) -> str:
        if text := getattr(self, "text", None):
            return f"<{type(self).__name__}: {text}>"
        parts = (f"{it.name}={getattr(self, it.name)!r}" for it in fields(self))
        return f"{type(self).__name__}({', '.join(parts)})"

    def _repr_pretty_(self, printer: Any, _is_cycle: bool) -> None:
        printer.text(str(self))


R = TypeVar("R", bound=Record)


class Records(list[R]):
    """A list that turns into a DataFrame."""

    def to_frame(self) -> "DataFrame":
        """A row for each item. It needs pandas."""
        return frame_of(self)


def frame_of(records: Iterable[Record]) -> "DataFrame":
    """What is nested becomes columns such as `state.held`."""
    pandas = require("pandas", "to_frame")
    return cast("DataFrame", pandas.json_normalize([it.to_dict() for it in records]))


def parse(kind: type[T], text: str, **more: object) -> T:
    """`more` has further fields of a record, by their names in JSON."""
    value = json.loads(text)
    return convert(kind, value | more if more else value)


def convert(kind: type[T], value: object) -> T:
    return cast(T, _converter(cast(Any, kind))(value))


@cache
def _converter(kind: Any) -> Callable[[Any], Any]:
    origin, parts = get_origin(kind), get_args(kind)
    if origin is UnionType and len(parts) == 2 and parts[1] is NoneType:
        present = _converter(parts[0])
        return lambda value: None if value is None else present(value)
    if origin in (list, Records):
        item = _converter(parts[0])
        return lambda values: origin(map(item, values or ()))
    if origin is tuple:
        items = [_converter(part) for part in parts]
        return lambda values: tuple(f(it) for f, it in zip(items, values, strict=True))
    if origin is None and isinstance(kind, type) and issubclass(kind, Record):
        hints = get_type_hints(kind)
        keys = [(it.name, _camel_case(it.name), _converter(hints[it.name])) for it in fields(kind)]
        return lambda given: kind(**{name: f(given.get(key)) for name, key, f in keys})
    if kind is float:
        # JSON has null for NaN.
        return lambda value: math.nan if value is None else float(value)
    # A flag that is false may be left out.
    return bool if kind is bool else lambda value: value


def _camel_case(name: str) -> str:
    return re.sub("_(.?)", lambda found: found[1].upper(), name)
