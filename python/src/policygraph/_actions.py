"""Actions as the cells of a trace, and back."""

import ast
import json
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium import spaces

from policygraph import _native
from policygraph._cells import text
from policygraph._errors import PolicyGraphError


def check_names(names: Sequence[str] | None) -> None:
    for name in () if names is None else names:
        if _native.canonical_cell(text(name)) == "":
            raise PolicyGraphError(
                "invalid-argument",
                f"actions has {name!r}, which a trace reads as no action; expected another name",
            )


def named_numbers(names: Sequence[str], space: spaces.Space[Any] | None) -> range:
    """The action number that each name is for. The first is the space's `start`."""
    starts = np.ravel(getattr(space, "start", 0))
    first = int(starts[0]) if len(starts) == 1 else 0
    # A list that is long enough to be indexed by every action's number is padded at its front.
    if isinstance(space, spaces.Discrete) and first > 0 and len(names) >= first + space.n:
        first = 0
    return range(first, first + len(names))


def action_cell(action: object, names: Sequence[str] | None, space: spaces.Space[Any]) -> str:
    """One value as itself or by its name, and several as JSON."""
    leaves = leaves_of(action)
    if len(leaves) != 1:
        are_whole = all(isinstance(it, int | np.integer | np.bool_ | str) for it in leaves)
        if has_fractions(space) or (isinstance(space, spaces.Box) and not are_whole):
            return _continuous_cell(action)
        if not are_whole:
            raise PolicyGraphError(
                "invalid-argument",
                f"the action is {action!r}; expected one number, several whole numbers, "
                "or the numbers of a Box",
            )
        return json.dumps(_plain(action), separators=(",", ":"), sort_keys=True, ensure_ascii=False)
    [value] = leaves
    if names is None:
        return text(value)
    numbers = named_numbers(names, space)
    if np.asarray(value).item() not in numbers:
        raise PolicyGraphError(
            "unknown-action",
            f"the action is {text(value)}; "
            f"expected {numbers.start} to {numbers.stop - 1}, as in actions=",
        )
    return text(names[int(value) - numbers.start])


def action_from(
    name: str, number: float | list[float] | None, space: spaces.Space[Any] | None
) -> Any:
    """What to play for a graph's action. It has a number if it is a single one, or several bins."""
    if isinstance(space, spaces.Text):
        return name
    if number is None:
        value = _parse(name)
    elif isinstance(number, list):
        value = number
    else:
        value = int(number) if float(number).is_integer() else number
    try:
        return _in_space(value, space)
    except (LookupError, TypeError, ValueError) as error:
        raise PolicyGraphError(
            "mismatch", f"the graph has the action {name!r}; expected one of {space}"
        ) from error


def has_fractions(space: spaces.Space[Any] | None) -> bool:
    if isinstance(space, spaces.Dict | spaces.Tuple):
        return any(map(has_fractions, space.values() if isinstance(space, Mapping) else space))
    return isinstance(space, spaces.Box) and np.issubdtype(space.dtype, np.floating)


def leaves_of(action: Any) -> list[Any]:
    """An action's values, with a dict's keys in sorted order."""
    if isinstance(action, Mapping):
        action = [action[key] for key in sorted(action, key=str)]
    if isinstance(action, list | tuple):
        return [leaf for part in action for leaf in leaves_of(part)]
    return list(np.asarray(action).flat)


def _continuous_cell(action: object) -> str:
    """A flat list, or one for each key of a dict, so that the reader names its parts by them."""

    def spell(leaf: object) -> str:
        return json.dumps(leaf, ensure_ascii=False) if isinstance(leaf, str) else text(leaf)

    def flat(part: object) -> str:
        return f"[{','.join(spell(leaf) or 'null' for leaf in leaves_of(part))}]"

    if not isinstance(action, Mapping):
        return flat(action)
    named = (f"{spell(str(key))}:{flat(action[key])}" for key in sorted(action, key=str))
    return f"{{{','.join(named)}}}"


def _plain(action: object) -> object:
    if isinstance(action, Mapping):
        return {str(key): _plain(part) for key, part in action.items()}
    if isinstance(action, list | tuple):
        return [_plain(part) for part in action]
    return action if isinstance(action, str) else np.asarray(action).astype(int).tolist()


class _WithoutNumpy(ast.NodeTransformer):
    """Reads `np.int64(1)` and `array([1], dtype=int8)` as their first argument."""

    def visit_Call(self, node: ast.Call) -> Any:
        return self.visit(node.args[0]) if node.args else node


def _parse(name: str) -> object:
    """The parts of an action. They are JSON, but older graphs name a dict by its `repr`."""
    if not name.startswith(("[", "{")):
        return name
    try:
        return ast.literal_eval(_WithoutNumpy().visit(ast.parse(name, mode="eval")))
    except (SyntaxError, TypeError, ValueError):
        return name


def _in_space(value: Any, space: spaces.Space[Any] | None) -> Any:
    if isinstance(space, spaces.Dict):
        if isinstance(value, dict):
            named = {str(key): part for key, part in value.items()}
        else:
            named = dict(zip(map(str, space), [value], strict=True))
        if len(named) != len(space):
            raise ValueError("the keys differ")
        return {key: _in_space(named[str(key)], part) for key, part in space.items()}
    if isinstance(space, spaces.Tuple):
        parts = value if isinstance(value, list | tuple) else [value]
        return tuple(_in_space(*pair) for pair in zip(parts, space, strict=True))
    if isinstance(space, spaces.Box | spaces.MultiDiscrete | spaces.MultiBinary):
        return np.asarray(value, space.dtype).reshape(space.shape)
    if isinstance(space, spaces.Discrete) and value not in space:
        raise ValueError("it is out of range")
    return value
