"""Writes a trace: CSV with a row for each decision, and one for each final observation."""

import csv
import gzip
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import TypeAlias

from policygraph._cells import Describe, action_cell, state_cells, text

FilePath: TypeAlias = str | PathLike[str]

OUTCOME = ("action", "reward", "terminated", "truncated")


@dataclass
class _Sequence:
    """One agent's episode, and the state in which it has yet to act."""

    episode: int
    agent: str | None
    state: dict[str, str]
    step: int = 0


class Trace:
    """Follows several sequences at once, each under a key of the caller's."""

    def __init__(self, path: FilePath, describe: Describe, actions: Sequence[str] | None) -> None:
        opener = gzip.open if Path(path).suffix == ".gz" else open
        self._file = opener(path, "wt", encoding="utf-8", newline="")
        self._writer = csv.writer(self._file, lineterminator="\n")
        self._describe = describe
        self._actions = actions
        self._columns: list[str] | None = None
        self._episodes = 0
        self._under_way: dict[Hashable, _Sequence] = {}

    def new_episode(self) -> int:
        self._episodes += 1
        return self._episodes - 1

    def follows(self, key: Hashable) -> bool:
        return key in self._under_way

    def begin(
        self, key: Hashable, episode: int, observation: object, agent: str | None = None
    ) -> None:
        self.end(key)
        self._under_way[key] = _Sequence(episode, agent, state_cells(observation, self._describe))

    def cell(self, action: object) -> str:
        """Called before the step, which may reuse the action's array or fail."""
        return action_cell(action, self._actions)

    def step(
        self,
        key: Hashable,
        action: str,
        observation: object,
        reward: object,
        terminated: object,
        truncated: object,
    ) -> None:
        """A decision and what came of it. The observation is None if nothing was seen."""
        sequence = self._under_way.pop(key, None)
        if sequence is None:
            return
        self._write(sequence, [action, text(reward), text(bool(terminated)), text(bool(truncated))])
        sequence.step += 1
        if observation is not None:
            sequence.state = state_cells(observation, self._describe)
            self._under_way[key] = sequence
        if terminated or truncated:
            self.end(key)

    def end(self, key: Hashable) -> None:
        """An episode in which nothing was done leaves no row."""
        sequence = self._under_way.pop(key, None)
        if sequence is not None and sequence.step > 0:
            self._write(sequence, [""] * len(OUTCOME))
            self._file.flush()

    def end_all(self) -> None:
        for key in list(self._under_way):
            self.end(key)

    def close(self) -> None:
        self.end_all()
        self._file.close()

    def _write(self, sequence: _Sequence, outcome: list[str]) -> None:
        place: dict[str, object] = {"episode": sequence.episode, "step": sequence.step}
        if sequence.agent is not None:
            place["agent"] = sequence.agent
        state = sequence.state
        if self._columns is None:
            if taken := [name for name in state if name in ("episode", "step", "agent", *OUTCOME)]:
                raise ValueError(f"the state has {taken[0]!r}; expected a name that a trace lacks")
            self._columns = list(state)
            self._writer.writerow([*place, *state, *OUTCOME])
        if state.keys() != set(self._columns):
            raise ValueError(
                f"episode {sequence.episode}, step {sequence.step}: the state has {list(state)}; "
                f"expected {self._columns}, as in the first row"
            )
        self._writer.writerow([*place.values(), *(state[name] for name in self._columns), *outcome])
