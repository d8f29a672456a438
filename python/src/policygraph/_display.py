"""A graph as a notebook's output: the interactive view, and a picture and words to fall back on."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, Literal

from policygraph import _native
from policygraph._errors import invalid
from policygraph._figure import draw
from policygraph._states import spelled

Part = Literal["views", "questions"]
MimeBundle = dict[str, Any]

MOST_EDGES_UNASKED = 500_000
"""A larger graph is sent to the page only by `show`, as it takes megabytes."""


class GraphDisplay:
    """What `PolicyGraph.show` returns. A notebook displays it."""

    def __init__(
        self,
        graph: _native.Graph,
        text: str,
        options: Mapping[str, object],
        state: str | None = None,
        hide: Part | Sequence[Part] = (),
    ) -> None:
        """`options` are those of the figure that are the element's attributes too."""
        hidden = [hide] if isinstance(hide, str) else list(hide)
        if any(part not in ("views", "questions") for part in hidden):
            raise invalid("hide", hide, '"views", "questions" or both')
        given = {name: value for name, value in options.items() if value is not None}
        attributes = {"hide": " ".join(hidden)}
        if state is not None:
            attributes["state"] = state = busiest_match(graph, state)
        at = state if not given or given.get("view") == "here" else None
        self._figure = draw(graph, {**given, "at": at}, progress=False)

        attributes |= {name: str(value) for name, value in given.items()}
        if attributes.get("colour", "action") != "action":
            attributes["colour"] = f"variable:{attributes['colour']}"
        self._attributes = {"colour": "action", **attributes, "view": self._figure.view}
        self._graph, self._text = graph, text

    def __repr__(self) -> str:
        return self._text

    def _repr_mimebundle_(self, interactive: bool = True, **_: object) -> MimeBundle:
        data: MimeBundle = {"text/plain": self._text, "image/svg+xml": self._figure.svg}
        if interactive:
            # Without anywidget, or with one that is too old, the picture stands alone.
            with suppress(ImportError):
                from policygraph._widget import widget_output

                data = widget_output(self._graph.save(), self._attributes) | data
        return data


def default_output(graph: _native.Graph, text: str, edges: int) -> MimeBundle:
    """The output of a cell that ends in a graph. A fault becomes part of its text."""
    try:
        return GraphDisplay(graph, text, {})._repr_mimebundle_(edges <= MOST_EDGES_UNASKED)
    except Exception as error:
        return {"text/plain": f"{text}\nNo picture: {error}"}


def busiest_match(graph: _native.Graph, state: str) -> str:
    """Where the element begins, so that the picture shows the same. An unseen state is kept."""
    found = json.loads(graph.neighbourhood(state, {}))
    return state if found["substituted"] else spelled(list(found["state"].items()))
