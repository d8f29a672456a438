"""Writes a trace: CSV with a row for each decision, and one for each final observation."""

from collections.abc import Container, Hashable, Sequence
from dataclasses import dataclass
from typing import Any

from gymnasium import Space

from policygraph._actions import action_cell, check_names
from policygraph._cells import text
from policygraph._columns import column_names
from policygraph._errors import PolicyGraphError
from policygraph._native import roles_at_risk
from policygraph._observations import Describe, Describer
from policygraph._trace_file import FilePath, TraceFile

OUTCOME = ("action", "reward", "terminated", "truncated")


@dataclass
class _Sequence:
    """One agent's episode, and the state in which it has yet to act."""

    episode: int
    agent: str | None
    state: dict[str, str]
    step: int = 0


class Trace:
    """Records several sequences at once. The caller identifies each by a key."""

    def __init__(self, path: FilePath, describe: Describe, actions: Sequence[str] | None) -> None:
        check_names(actions)
        self.describer = Describer(describe)
        self._file = TraceFile(path)
        self._actions = actions
        self._features: list[str] | None = None
        # Constant columns for roles that the reader would otherwise give to a feature.
        self._placeholders: dict[str, int] = {}
        self._episodes = 0
        self._agents_in_episode: set[Hashable] = set()
        self._sequences: dict[Hashable, _Sequence] = {}

    def new_episode(self) -> None:
        self._file.claim()
        self._episodes += 1
        self._agents_in_episode.clear()

    def is_recording(self, key: Hashable) -> bool:
        return key in self._sequences

    def begin(self, key: Hashable, observation: object) -> None:
        """Starts an episode that has one agent."""
        self.end(key)
        self.new_episode()
        self._sequences[key] = _Sequence(
            self._episodes - 1, None, self.describer.cells(observation)
        )

    def join(self, agent: Hashable, observation: object) -> None:
        """Adds an agent to the episode. If it was in this episode before, a new one starts."""
        if agent in self._agents_in_episode or self._episodes == 0:
            self.new_episode()
        self._agents_in_episode.add(agent)
        state = self.describer.cells(observation)
        self._sequences[agent] = _Sequence(self._episodes - 1, str(agent), state)

    def cell(self, action: object, space: Space[Any]) -> str:
        """The action as a cell. Call it before the step, which may overwrite the action or fail."""
        return action_cell(action, self._actions, space)

    def step(
        self,
        key: Hashable,
        action: str,
        observation: object,
        reward: object,
        terminated: object,
        truncated: object,
    ) -> None:
        """Records a decision and its outcome. The observation is None if there was none."""
        sequence = self._sequences.pop(key, None)
        if sequence is None:
            return
        self._write(sequence, [action, text(reward), text(bool(terminated)), text(bool(truncated))])
        sequence.step += 1
        if observation is not None:
            sequence.state = self.describer.cells(observation)
            self._sequences[key] = sequence
        if terminated or truncated:
            self.end(key)

    def end(self, key: Hashable) -> None:
        """Writes the final observation, unless the sequence has no decision."""
        sequence = self._sequences.pop(key, None)
        if sequence is not None and sequence.step > 0:
            self._write(sequence, [""] * len(OUTCOME))
            self._file.flush()

    def end_all(self, but: Container[Hashable] = ()) -> None:
        for key in list(self._sequences):
            if key not in but:
                self.end(key)

    def close(self) -> None:
        try:
            self.end_all()
        finally:
            self._file.close()

    def _write(self, sequence: _Sequence, outcome: list[str]) -> None:
        position: dict[str, object] = {"episode": sequence.episode, "step": sequence.step}
        if sequence.agent is not None:
            position["agent"] = sequence.agent
        state = sequence.state
        if self._features is None:
            self._features = list(state)
            at_risk = roles_at_risk(self._features)
            self._placeholders = {role: 0 for role in at_risk if role not in position}
            columns = column_names(state).values()
            self._file.start([*position, *self._placeholders, *columns, *OUTCOME])
        if state.keys() != set(self._features):
            raise PolicyGraphError(
                "mismatch",
                f"episode {sequence.episode}, step {sequence.step}: the state has {list(state)}; "
                f"expected {self._features}, as in the first row",
            )
        cells = (state[name] for name in self._features)
        self._file.write([*position.values(), *self._placeholders.values(), *cells, *outcome])
