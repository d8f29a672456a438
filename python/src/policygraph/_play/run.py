"""The one episode loop."""

import math
import secrets
from collections.abc import Callable, Sequence
from copy import deepcopy
from numbers import Integral
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from policygraph import _native
from policygraph._action_space import ActionSpace
from policygraph._errors import PolicyGraphError, invalid
from policygraph._observations import mask_in
from policygraph._play.agents import Policies, seat
from policygraph._play.observers import Observer, Sight
from policygraph._play.protocols import protocol_of
from policygraph._progress import Progress

MAX_STEPS = 1_000_000
# Where nothing else ends an episode, a stand-in gets so many times the agent's longest.
PATIENCE, LEAST_PATIENCE = 10, 1000
# Seeds for `reset` fit a signed 32-bit integer.
SEED_RANGE = 2**31
STEPS_PER_TICK = 500

Player: TypeAlias = str | int | Sequence[str | int] | None
"""In PettingZoo, whom to watch: an agent's name or position, or several to pool."""
Read: TypeAlias = Callable[[Any], dict[str, str]]
StandIn: TypeAlias = Callable[[dict[str, str], bytes | None, float], Any]
"""Plays in the watched seats, given the observation's cells, the mask and a random number."""


class EpisodeRange(NamedTuple):
    seed: int
    first: int
    length: int


def episode_range(
    purpose: str, episodes: int | None, seed: int | None, tested: _native.Graph | None = None
) -> EpisodeRange:
    options = {"episodes": episodes, "seed": secrets.randbits(32) if seed is None else seed}
    return EpisodeRange(*_native.episode_range(options, purpose, tested))


class Run:
    """An environment with its players, of whom some are watched."""

    def __init__(
        self,
        policy: Policies,
        env: object,
        *,
        actions: Sequence[str] | None,
        player: Player,
        max_steps: int | None,
    ) -> None:
        self.protocol = protocol_of(env)
        players = self.protocol.players
        self.agents = seat(policy, players)
        self.watched = _positions(player, players)
        self.spaces = [
            ActionSpace(self.protocol.action_space(at), None) for at in range(len(players))
        ]
        space = self.spaces[self.watched[0]]
        if any(self.spaces[it].space != space.space for it in self.watched):
            message = "the players have different action spaces; expected one to pool them"
            raise PolicyGraphError("mismatch", message)
        self.actions = space if actions is None else ActionSpace(space.space, actions)
        names = self.actions.names
        is_each_named = names.keys() == space.names.keys() and len({*names.values()}) == len(names)
        if actions is not None and not (names and is_each_named):
            raise invalid("actions", actions, f"a distinct name for each action of {space.space}")
        for at in self.watched:
            self.spaces[at] = self.actions
        if max_steps is not None and not (
            isinstance(max_steps, Integral) and 1 <= max_steps <= MAX_STEPS
        ):
            raise invalid("max_steps", max_steps, f"a whole number from 1 to {MAX_STEPS}")
        self.max_steps = max_steps
        self._longest = 0

    @property
    def settings(self) -> dict[str, object]:
        """What a graph's source says of it."""
        return {
            "environment": self.protocol.name,
            "agents": [agent.name for agent in self.agents],
            "players": [str(self.protocol.players[it]) for it in self.watched],
            "maxSteps": self.max_steps and int(self.max_steps),
        }

    def play(
        self,
        episodes: EpisodeRange,
        progress: Progress,
        read: Read = lambda _: {},
        observer: Observer | None = None,
        stand_in: StandIn | None = None,
        asks: bool = False,
    ) -> list[float]:
        """Returns the returns. With `asks`, the observer is told what the agent would have done."""
        limit = self.max_steps
        if stand_in and limit is None and not self.protocol.has_time_limit:
            limit = max(PATIENCE * self._longest, LEAST_PATIENCE)
        setup, returns = _Setup(read, observer or Observer(), stand_in, asks, limit, progress), []
        for done in range(episodes.length):
            episode = _Episode(self, episodes.seed, episodes.first + done, setup)
            episode.play()
            returns.append(episode.total)
            if stand_in is None:
                self._longest = max(self._longest, episode.steps)
            progress.report((done + 1) / episodes.length)
        return returns

    def surrogate(self, policy: _native.Surrogate) -> StandIn:
        return lambda cells, mask, draw: self.actions.to_play(*policy.choose(cells, mask, draw))

    def random_play(self, seed: int) -> StandIn:
        space = deepcopy(self.actions.space)
        if space is None:
            raise invalid("env.action_space", space, "a space, or baseline=False")
        space.seed(seed)
        return lambda _, mask, __: space.sample(mask and np.frombuffer(mask, np.int8))


class _Setup(NamedTuple):
    """What the episodes of one call of `play` share."""

    read: Read
    observer: Observer
    stand_in: StandIn | None
    asks: bool
    limit: int | None
    progress: Progress


class _Episode:
    """The `Seats` of one episode."""

    def __init__(self, run: Run, seed: int, number: int, setup: _Setup) -> None:
        self._run, self._seed, self._number = run, seed, number
        self._read, self._observer, self._stand_in, self._asks, self._limit, self._progress = setup
        self._sights: dict[int, Sight] = {}
        self.steps = 0
        self.total = 0.0

    def play(self) -> None:
        for agent in self._run.agents:
            agent.begin()
        seed = int(_native.draw(self._seed, self._number, 0, 0) * SEED_RANGE)
        try:
            self._run.protocol.play(seed, self)
        except Exception as error:
            place = f"episode {self._number}, step {self.steps}"
            if isinstance(error, PolicyGraphError):
                error.args = (f"{place}: {error}",)
            else:
                error.add_note(f"In {place}, after env.reset(seed={seed})")
            raise
        self._observer.end_episode()

    def see(self, player: int, observation: object) -> None:
        if player in self._run.watched:
            sight = Sight(self._number, self.steps, player, observation, self._read(observation))
            self._sights[player] = sight
            self._observer.see(sight)

    def ask(self, player: int, observation: object, info: object) -> Any:
        run = self._run
        agent, space, given = run.agents[player], run.spaces[player], mask_in(observation, info)
        if given is None and run.protocol.action_masks:
            given = run.protocol.action_masks()
        if player not in run.watched:
            return space.checked(agent.ask(observation, info, given))
        sight, mask = self._sights[player], space.mask(given if space.is_numbered else None)
        if self._stand_in:
            draw = _native.draw(self._seed, self._number, player + 1, self.steps)
            action = self._stand_in(sight.cells, mask, draw)
            told = space.checked(agent.ask(observation, info, given)) if self._asks else action
        else:
            chosen = space.checked(agent.ask(observation, info, given))
            other = self._observer.overrule(sight, chosen)
            told = action = other if mask is None or mask[other - space.first] else chosen
        self._observer.decide(sight, space.taken(told), mask, info)
        return action

    def pay(self, player: int, reward: Any, terminated: Any, truncated: Any) -> None:
        if player in self._run.watched:
            paid = float(reward) if isinstance(reward, float | int) else _only_number(reward)
            if not math.isfinite(paid):
                raise invalid("the reward", reward, "one finite number")
            self.total += paid
            self._observer.pay(player, paid, bool(terminated), bool(truncated))

    def may_step(self) -> bool:
        if self.steps == self._limit:
            return False
        if self.steps == MAX_STEPS:
            raise PolicyGraphError("limit", "it has not ended; pass max_steps to cut it short")
        return True

    def count_step(self) -> None:
        self.steps += 1
        if self.steps % STEPS_PER_TICK == 0:
            self._progress.tick()


def _only_number(reward: Any) -> float:
    numbers = np.asarray(reward, float)
    return numbers.item() if numbers.size == 1 else math.nan


def _positions(player: Player, players: list[Any]) -> list[int]:
    def position(given: str | int) -> int:
        if given in players:
            return players.index(given)
        if isinstance(given, int) and given in range(len(players)):
            return given
        raise invalid("player", given, f"one of: {', '.join(map(repr, players))}")

    given = [0 if player is None else player] if isinstance(player, str | int | None) else player
    if not given:
        raise invalid("player", player, "at least one player")
    return sorted({position(it) for it in given})
