"""The user's policies, each behind one way of asking."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol, TypeAlias

from policygraph._errors import invalid

EXPECTED = "a function from an observation to an action, or an object with predict or act"


class Predicts(Protocol):
    def predict(self, observation: Any, /, *args: Any, **options: Any) -> Any: ...


class Acts(Protocol):
    def act(self, observation: Any, /) -> Any: ...


Policy: TypeAlias = Callable[..., Any] | Predicts | Acts
Policies: TypeAlias = Policy | Mapping[Any, Policy] | Sequence[Policy]
"""One for all players, or one for each."""


class Agent:
    """Passes a policy whichever of `info`, `agent` and SB3's options it has parameters for."""

    def __init__(self, policy: object, player: object, where: str) -> None:
        self._is_model = hasattr(policy, "predict")
        act = getattr(policy, "predict" if self._is_model else "act", policy)
        if not callable(act):
            raise invalid(where, policy, EXPECTED)
        self._act = act
        self.name = getattr(policy, "__name__", type(policy).__name__)
        # What a recurrent model remembers of the episode.
        self._state: object = None

        parameters = _parameters_after_first(act)
        names = {it.name for it in parameters}
        takes_any = any(it.kind is it.VAR_KEYWORD for it in parameters)
        self._options: dict[str, object] = {"agent": player} if "agent" in names else {}
        if self._is_model and (takes_any or "deterministic" in names):
            self._options["deterministic"] = True
        self._takes_masks = "action_masks" in names
        needed = (it.name for it in parameters if _is_needed(it) and it.name not in self._options)
        self._info_name = "info" if "info" in names else next(needed, None)

    def begin(self) -> None:
        self._state = None

    def ask(self, observation: object, info: object, mask: object) -> Any:
        options = self._options.copy()
        if self._info_name:
            options[self._info_name] = info or {}
        if self._takes_masks and mask is not None:
            options["action_masks"] = mask
        if self._state is not None:
            options["state"] = self._state
        result = self._act(observation, **options)
        if self._is_model and isinstance(result, tuple) and len(result) == 2:
            result, self._state = result
        return result


def seat(policy: Policies, players: Sequence[Any]) -> list[Agent]:
    if isinstance(policy, Mapping):
        return [Agent(policy.get(it), it, f"policy[{it!r}]") for it in players]
    if not isinstance(policy, list | tuple):
        return [Agent(policy, it, "policy") for it in players]
    if len(policy) != len(players):
        raise invalid("len(policy)", len(policy), f"{len(players)}, one for each player")
    return [Agent(policy[at], it, f"policy[{at}]") for at, it in enumerate(players)]


def _parameters_after_first(function: Callable[..., Any]) -> list[inspect.Parameter]:
    try:
        return list(inspect.signature(function).parameters.values())[1:]
    except ValueError:
        # Some compiled functions have no signature.
        return []


def _is_needed(parameter: inspect.Parameter) -> bool:
    return (
        parameter.kind is parameter.POSITIONAL_OR_KEYWORD and parameter.default is parameter.empty
    )
