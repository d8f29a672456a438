"""The interactive view, through anywidget. Importing this needs that library."""

import base64
import gzip
from collections.abc import Mapping
from typing import ClassVar

import traitlets
from anywidget import AnyWidget, WidgetTrait

from policygraph._bundles import bundle


class Viewer(AnyWidget):
    """Carries the script and the wasm of `js/python/viewer.ts` to the page, once for all graphs."""

    _esm = traitlets.Unicode().tag(sync=True)
    _shared: ClassVar["Viewer | None"] = None

    @classmethod
    def shared(cls) -> "Viewer":
        if cls._shared is None or cls._shared.comm is None:
            cls._shared = cls(_esm=bundle("viewer"))
        return cls._shared


class GraphWidget(AnyWidget):
    _esm = """
    export default {
      async render({ model, el, host }) {
        const { exports } = await host.getWidget(model.get("viewer"));
        await exports.show(model, el);
      },
    };
    """
    viewer = WidgetTrait().tag(sync=True)
    graph = traitlets.Unicode().tag(sync=True)
    attributes = traitlets.Dict().tag(sync=True)


def widget_output(saved: str, attributes: Mapping[str, str]) -> dict[str, object]:
    """Opens a widget, and returns the part of an output that shows it."""
    packed = base64.b64encode(gzip.compress(saved.encode(), compresslevel=6, mtime=0)).decode()
    widget = GraphWidget(viewer=Viewer.shared(), graph=packed, attributes=dict(attributes))
    data, _ = widget._repr_mimebundle_() or ({}, {})
    return data
