"""Libraries that only some calls need."""

import importlib
from types import ModuleType

from policygraph._errors import PolicyGraphError


def require(library: str, purpose: str) -> ModuleType:
    try:
        return importlib.import_module(library)
    except ImportError as error:
        message = f"{purpose} needs {library}; install it with: pip install {library}"
        raise PolicyGraphError("load-failed", message) from error
