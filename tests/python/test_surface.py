"""The public names are kept for good. `python test_surface.py --pin` rewrites their list."""

import dataclasses
import inspect
import json
import subprocess
import sys
import unittest
from pathlib import Path

import policygraph
import policygraph.answers
import policygraph.pettingzoo

PINNED = Path(__file__).with_name("surface.json")


def parameters(function):
    """In their order, and `name=` for one that can only be given by name."""
    found = inspect.signature(function).parameters.values()
    return " ".join(f"{it.name}{'=' * (it.kind is it.KEYWORD_ONLY)}" for it in found)


def surface():
    found = {}
    for module in (policygraph, policygraph.answers, policygraph.pettingzoo):
        for name in module.__all__:
            thing, path = getattr(module, name), f"{module.__name__}.{name}"
            if dataclasses.is_dataclass(thing):
                found[path] = " ".join(it.name for it in dataclasses.fields(thing))
            elif inspect.isfunction(thing):
                found[path] = parameters(thing)
            else:
                found[path] = ""
                for member, value in vars(thing).items() if inspect.isclass(thing) else ():
                    if member == "__init__" or not member.startswith("_"):
                        value = getattr(value, "__func__", value)
                        found[f"{path}.{member}"] = parameters(value) if callable(value) else ""
    return found


class Surface(unittest.TestCase):
    maxDiff = None

    def test_it_is_as_pinned(self):
        self.assertEqual(surface(), json.loads(PINNED.read_text()))

    def test_importing_loads_no_optional_library(self):
        program = "import sys, policygraph; print(*sys.modules)"
        loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
        optional = {"anywidget", "h5py", "networkx", "pandas", "pettingzoo", "pyarrow"}
        self.assertEqual(optional.intersection(loaded), set())


if sys.argv[1:] == ["--pin"]:
    PINNED.write_text(json.dumps(surface(), indent=2) + "\n")
