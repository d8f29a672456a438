"""A graph as an SVG figure. `js/python/figures.ts` draws it, and asks the native graph."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from numbers import Integral
from pathlib import Path
from typing import Any, Literal, TypeAlias

from policygraph import _native
from policygraph._bundles import bundle
from policygraph._errors import from_engine, invalid
from policygraph._progress import OnProgress, Progress
from policygraph._trace_file import FilePath

View: TypeAlias = Literal["map", "summary", "here", "whole"]


@dataclass(frozen=True)
class Figure:
    """A picture of a graph, which a notebook displays."""

    svg: str = field(repr=False)
    """The text of an SVG file."""
    view: View

    def save(self, path: FilePath) -> None:
        svg_path(path).write_bytes(self.svg.encode())

    def _repr_svg_(self) -> str:
        return self.svg


def svg_path(path: FilePath) -> Path:
    if Path(path).suffix.lower() not in (".svg", ""):
        raise invalid("path", Path(path).name, "a name that ends in .svg")
    return Path(path)


def draw(graph: _native.Graph, options: Mapping[str, Any], progress: OnProgress) -> Figure:
    """Takes the options of `PolicyGraph.plot`."""
    given = {name: checked(name, value) for name, value in options.items() if value is not None}
    graphs = [graph]

    def answer(request: str) -> str:
        number, method, *args = json.loads(request)
        if method == "layout":
            return _native.lay_out(graph, {}, bar.tick)
        if method in ("describe", "what", "neighbourhood") and isinstance(args[0], list):
            args[0] = [tuple(pair) for pair in args[0]]
        result = getattr(graphs[number], method)(*args)
        if isinstance(result, _native.Graph):
            graphs.append(result)
            result = len(graphs) - 1
        return result if isinstance(result, str) else json.dumps(result)

    with Progress(progress, "Drawing") as bar:
        drawn = json.loads(
            _native.run_script(bundle("figures"), json.dumps(given), answer, bar.tick)
        )
        if "code" in drawn:
            raise from_engine(drawn["code"], drawn["message"])
    return Figure(**drawn)


def checked(name: str, value: Any) -> object:
    """An option as JSON takes it. The script checks what it means."""
    if name == "by":
        names = (
            list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]
        )
        if not all(isinstance(it, str) for it in names):
            raise invalid(name, value, "a list of variables' names")
        return names
    if name == "size":
        sides = list(value) if isinstance(value, Iterable) else []
        if len(sides) != 2 or not all(isinstance(side, Integral) for side in sides):
            raise invalid(name, value, "a width and a height in pixels, such as (800, 500)")
        return [int(side) for side in sides]
    if not isinstance(value, str):
        raise invalid(name, value, "text")
    return value
