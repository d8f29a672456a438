"""The package's one exception, and its one warning."""

import re
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal, TypeAlias

ErrorCode: TypeAlias = Literal[
    "invalid-argument",
    "invalid-state",
    "invalid-file",
    "newer-version",
    "unknown-predicate",
    "unknown-value",
    "unknown-action",
    "unknown-name",
    "mismatch",
    "empty-graph",
    "limit",
    "load-failed",
]

# The engine speaks as JavaScript does. What it quotes is the user's own text.
PHRASES = {
    "true, or an object such as { maxStates: 32 }": 'True, or a dict such as {"max_states": 32}',
    "expected an object such as { from: 100, to: 199 }": "expected one such as range(100, 200)",
    "expected an object": "expected a dict",
    "numbers, or null": "numbers, or None",
    "cuts of null": "cuts of None",
    " is null": " is None",
    "`inOrder: false`": "`in_order=False`",
    "{ nodes, edges }, { nodes, trajectories } or": "nodes with edges or trajectories, or",
    "{ gram }": "gram",
    "with `evaluate`, or from Python": "with `evaluate`",
}
QUOTED_OR_OPTION = re.compile(
    r'"(?:\\.|[^"\\])*"|\b(max(?:States|Steps|Rules|Conditions)|min(?:Count|Visits)'
    r"|preferWellSupported|firstEpisode|stalledFor|inOrder|leadsTo|fromTraces)\b|"
    + "|".join(map(re.escape, PHRASES))
)


class PolicyGraphError(ValueError):
    """Says where the fault lies and what was expected. Test `code`, as the wording may change."""

    code: ErrorCode

    def __init__(self, code: "ErrorCode | PolicyGraphError", message: str = "") -> None:
        # Gymnasium's `AsyncVectorEnv` raises a worker's error again as `type(error)(error)`.
        if isinstance(code, PolicyGraphError):
            code, message = code.code, str(code)
        super().__init__(message)
        self.code = code

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.code, *self.args), self.__dict__


class WrongTypeError(PolicyGraphError, TypeError):
    """For faults that the first release raised as a `TypeError`."""


class PolicyGraphWarning(UserWarning):
    """Tells what was skipped, left out or assumed."""


def from_engine(code: ErrorCode, message: str) -> PolicyGraphError:
    return PolicyGraphError(code, in_python_terms(message))


def in_python_terms(message: str) -> str:
    def respell(found: re.Match[str]) -> str:
        if found[1]:
            return re.sub("[A-Z]", r"_\g<0>", found[1]).lower()
        return PHRASES.get(found[0], found[0])

    return QUOTED_OR_OPTION.sub(respell, message)


def invalid(
    name: str, value: object, expected: str, code: ErrorCode = "invalid-argument"
) -> PolicyGraphError:
    shown = repr(value)
    shown = shown if len(shown) <= 60 else f"a {type(value).__name__}"
    return PolicyGraphError(code, f"{name} is {shown}; expected {expected}")


@contextmanager
def located(place: str) -> Iterator[None]:
    """Says where a fault lies, in front of its message."""
    try:
        yield
    except PolicyGraphError as error:
        raise PolicyGraphError(error.code, f"{place}: {error}") from None


def warn(message: str) -> None:
    """Points at the user's own line. `skip_file_prefixes` would do, from Python 3.12 on."""
    level, package = 1, str(Path(__file__).parent)
    while sys._getframe(level).f_code.co_filename.startswith(package):
        level += 1
    warnings.warn(message, PolicyGraphWarning, stacklevel=level + 1)
