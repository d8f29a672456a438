"""The build backend: maturin's, after Node has bundled the pictures from `../js/python/`."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any, NoReturn

import maturin
from maturin import (  # noqa: F401
    get_requires_for_build_editable,
    get_requires_for_build_wheel,
    prepare_metadata_for_build_editable,
    prepare_metadata_for_build_wheel,
)

ROOT = Path(__file__).resolve().parents[2]
BUNDLED = ROOT / "python/src/policygraph/bundled"
OPT_OUT = "POLICYGRAPH_NO_PICTURES"

os.environ["MATURIN_NO_MISSING_BUILD_BACKEND_WARNING"] = "1"


class UnsupportedOperation(Exception):
    """PEP 517's name for the error that tells a tool to build the wheel directly."""


def build_sdist(*_: Any, **__: Any) -> NoReturn:
    raise UnsupportedOperation("the build needs the whole repository, so ask for a wheel")


def build_wheel(*args: Any, **options: Any) -> str:
    bundle()
    return maturin.build_wheel(*args, **options)


def build_editable(*args: Any, **options: Any) -> str:
    bundle()
    return maturin.build_editable(*args, **options)


def bundle() -> None:
    # The crate refuses to be built into a wheel without this.
    os.environ["POLICYGRAPH_BACKEND"] = "1"
    node = None if os.environ.get(OPT_OUT) else find_node()
    if node is None:
        shutil.rmtree(BUNDLED, ignore_errors=True)
        print("warning: building without pictures, which need Node 22.12+", file=sys.stderr)
    elif subprocess.run([node, ROOT / "scripts/build.mjs", "--python"]).returncode != 0:
        sys.exit(f"The pictures could not be built. To install without them, set {OPT_OUT}=1.")


def find_node() -> str | None:
    """A Node that `devEngines` in package.json allows, with its npm."""
    node = shutil.which("node")
    if not node or not shutil.which("npm"):
        return None
    asked = subprocess.run([node, "-p", "process.versions.node"], capture_output=True, text=True)
    version = tuple(int(part) for part in asked.stdout.split(".")[:2] if part.isdecimal())
    return node if (20, 19) <= version < (21, 0) or version >= (22, 12) else None
