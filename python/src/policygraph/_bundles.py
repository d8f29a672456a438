"""The JavaScript that the package's build makes from `js/python/`."""

from importlib.resources import files
from typing import Literal

from policygraph._errors import PolicyGraphError

MISSING = (
    "this copy of policygraph was built without pictures, because Node was missing or too old, or "
    "POLICYGRAPH_NO_PICTURES was set. Install Node 22.12 or later, then repeat your pip install "
    "with --force-reinstall --no-deps --no-cache-dir. Node is needed only for that. Until then, "
    'graph.save("graph.json") writes a file that the site shows.'
)


def bundle(name: Literal["figures", "viewer"]) -> str:
    try:
        return (files("policygraph") / "bundled" / f"{name}.js").read_text("utf-8")
    except FileNotFoundError:
        raise PolicyGraphError("load-failed", MISSING) from None
