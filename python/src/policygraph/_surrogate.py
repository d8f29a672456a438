"""An agent that plays by a saved graph."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, Literal

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from policygraph._actions import action_from, named_numbers
from policygraph._cells import category, number_in, text
from policygraph._graph import Graph, is_too_few
from policygraph._observations import MASK, Describe, Describer
from policygraph._trace_file import FilePath

CACHED_STATES = 100_000


class Surrogate:
    """Plays by the graph saved at `path`, and takes only legal actions.

    `describe` and `actions` are those that the trace was recorded with. With `action_space`,
    actions get its type, shape and `start`. Random play then includes a `Discrete` space's actions
    that the graph never saw.

    `strategy` plays the commonest action, or draws by the counts. In an unseen state, `fallback`
    pools the nearest states, plays at uniform random, or leaves out the least informative
    variables. The last also applies in states with few decisions.
    """

    def __init__(
        self,
        path: FilePath,
        *,
        describe: Describe = None,
        actions: Sequence[str] | None = None,
        action_space: spaces.Space[Any] | None = None,
        strategy: Literal["greedy", "stochastic"] = "stochastic",
        fallback: Literal["nearest", "uniform", "coarser"] = "nearest",
        seed: int | None = None,
    ) -> None:
        if strategy not in ("greedy", "stochastic"):
            raise ValueError(f"strategy is {strategy!r}; expected 'greedy' or 'stochastic'")
        if fallback not in ("nearest", "uniform", "coarser"):
            raise ValueError(
                f"fallback is {fallback!r}; expected 'nearest', 'uniform' or 'coarser'"
            )
        self.steps = 0
        """The number of actions taken."""
        self.unseen = 0
        """How many of them were in a state for which the graph has no legal decision."""
        self._graph = Graph(path)
        self._describer = Describer(describe)
        self._space = action_space
        self._strategy = strategy
        # A tree's nearest states are its coarser ones.
        self._fallback = "nearest" if fallback == "coarser" and self._graph.is_tree else fallback
        self._random = np.random.default_rng(seed)
        self._cached_fallback_counts = lru_cache(CACHED_STATES)(self._fallback_counts)
        # The graph's actions, then those that only the environment has.
        self._names = list(self._graph.actions)
        self._numbers = list(self._graph.numbers)
        self._mask_length: int | None = None
        self._first = int(action_space.start) if isinstance(action_space, spaces.Discrete) else 0
        if actions is not None:
            pairs = zip(named_numbers(actions, action_space), actions, strict=True)
            self._match_names({it: text(name) for it, name in pairs if it >= self._first})
        elif isinstance(action_space, spaces.Discrete):
            self._add_numbers(int(action_space.n))

    def probabilities(
        self, observation: object, info: Mapping[str, Any] | None = None
    ) -> dict[str, float]:
        """The probability of each action, by name."""
        policy, _ = self._policy(observation, info)
        return dict(zip(self._names, policy.tolist(), strict=True))

    def act(self, observation: object, info: Mapping[str, Any] | None = None) -> Any:
        """Draws an action. An `action_mask` is looked for in the observation, then the info."""
        policy, is_seen = self._policy(observation, info)
        self.steps += 1
        self.unseen += not is_seen
        action = self._random.choice(len(policy), p=policy)
        name = self._names[action]
        return action_from(name, self._graph.parts.get(name, self._numbers[action]), self._space)

    def _policy(
        self, observation: object, info: Mapping[str, Any] | None
    ) -> tuple[NDArray[np.float64], bool]:
        state = self._graph.state(self._describer.cells(observation, self._graph.names))
        holders = [each for each in (observation, info) if isinstance(each, Mapping)]
        legal = self._legal(next((each[MASK] for each in holders if MASK in each), None))
        known = legal[: len(self._graph.actions)]
        counts = self._graph.counts(state, known)
        is_seen = bool(counts.any())
        is_enough = {"uniform": True, "nearest": is_seen, "coarser": not is_too_few(counts)}
        if not is_enough[self._fallback]:
            counts = self._cached_fallback_counts(state, known.tobytes())
        weights = np.zeros(len(legal))
        if not counts.any():
            weights[legal] = 1
        elif self._strategy == "greedy":
            weights[counts.argmax()] = 1
        else:
            weights[: len(counts)] = counts
        return weights / weights.sum(), is_seen

    def _fallback_counts(self, state: tuple[int, ...], legal: bytes) -> NDArray[np.int64]:
        graph = self._graph
        pool = graph.coarser_counts if self._fallback == "coarser" else graph.nearest_counts
        return pool(state, np.frombuffer(legal, np.bool_))

    def _legal(self, mask: Any) -> NDArray[np.bool_]:
        if mask is None:
            return np.ones(len(self._names), np.bool_)
        allowed = np.asarray(mask, np.bool_)
        if allowed.ndim != 1 or not allowed.any() or (allowed != np.asarray(mask)).any():
            raise ValueError(
                f"the action mask is {mask!r}; expected a row of 0 and 1 with a legal action"
            )
        if len(allowed) != self._mask_length:
            self._add_numbers(len(allowed))
            self._mask_length = len(allowed)
        return allowed[np.array(self._numbers, np.int64) - self._first]

    def _match_names(self, listed: Mapping[int, str]) -> None:
        """Numbers the graph's actions by their position in `actions`."""
        numbers = {category(name): number for number, name in listed.items()}
        # A graph that was recorded without names has the actions' own numbers. But where numbers
        # are the names, taking one for the other would play the wrong action.
        are_words = all(number_in(name) is None for name in listed.values())
        for index, name in enumerate(self._names):
            own = self._numbers[index] if are_words else None
            self._numbers[index] = numbers.get(category(name), own)
        self._add_actions({number: listed[number] for number in numbers.values()})

    def _add_numbers(self, count: int) -> None:
        numbers = range(self._first, self._first + count)
        self._add_actions({number: str(number) for number in numbers})

    def _add_actions(self, offered: Mapping[int, str]) -> None:
        """Checks that the environment has the graph's actions, and adds its others."""
        for name, number in zip(self._names, self._numbers, strict=True):
            if number not in offered:
                raise ValueError(
                    f"the graph has the action {name!r}; expected one of the environment's "
                    f"{len(offered)} numbers, or a name listed in actions=. If they do not "
                    "start at 0, pass action_space="
                )
        for number, name in offered.items():
            if number not in self._numbers:
                self._names.append(name)
                self._numbers.append(number)
