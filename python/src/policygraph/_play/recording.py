"""Keeps a run's episodes whole, and plays some of them again to test a cause of failure."""

import json
from collections.abc import Sequence
from copy import copy
from typing import Any, NamedTuple

from policygraph import _native
from policygraph._play.observers import Collecting, Sight
from policygraph._play.run import EpisodeRange, Read, Run
from policygraph._progress import Progress


class Origin(NamedTuple):
    """What it takes to play recorded episodes again."""

    run: Run
    read: Read
    seed: int


def record(run: Run, read: Read, episodes: EpisodeRange, progress: Progress) -> _native.Episodes:
    names = [str(it) for it in run.protocol.players] if len(run.watched) > 1 else []
    builder, collector = _native.EpisodesBuilder(names), _native.Collector(run.actions.offered)

    def take() -> None:
        builder.add(collector, episodes.first)

    run.play(episodes, progress, read, Collecting(collector, on_full=take))
    take()
    return builder.finish()


def test_causes(
    replayer: _native.Replayer,
    episodes: _native.Episodes,
    agents: Sequence[str | None],
    origin: Origin,
    progress: Progress,
) -> str:
    """Plays what the replayer asks for, each episode from its seed. Returns its answer."""
    players = [str(it) for it in origin.run.protocol.players]
    while arm := json.loads(replayer.next_arm()):
        run, collector = copy(origin.run), _native.Collector(origin.run.actions.offered)
        # Their number is not known beforehand, so each takes a share of what is left.
        for start in arm["starts"]:
            progress.stage(progress.done + 0.01 * (1 - progress.done), "Replaying")
            if (agent := agents[start["index"]]) is not None:
                run.watched = [players.index(agent)]
            overruling = _Overruling(collector, replayer, run, start["step"])
            observer = overruling if arm["overrules"] else Collecting(collector)
            episode = EpisodeRange(origin.seed, episodes.number(start["index"]), 1)
            run.play(episode, progress, origin.read, observer)
        builder = _native.EpisodesBuilder([])
        builder.add(collector, 0)
        replayer.add(builder.finish())
    return replayer.finish()


class _Overruling(Collecting):
    """From one decision on, plays what the replayer says in place of a suspected choice."""

    def __init__(
        self, collector: _native.Collector, replayer: _native.Replayer, run: Run, first: int
    ) -> None:
        super().__init__(collector)
        self._replayer, self._actions, self._decisions_left = replayer, run.actions, first

    def overrule(self, sight: Sight, action: Any) -> Any:
        self._decisions_left -= 1
        if self._decisions_left >= 0:
            return action
        other = self._replayer.overrule(sight.cells, self._actions.taken(action).name)
        return self._actions.to_play(*other) if other else action
