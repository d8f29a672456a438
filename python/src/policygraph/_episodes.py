"""Whole episodes, for the questions that a graph's counts cannot answer."""

import json
import operator
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Self, Unpack

from policygraph import _native
from policygraph._cells import action_text
from policygraph._errors import invalid
from policygraph._logs import TraceSource
from policygraph._observations import Describe, Describer
from policygraph._play import recording
from policygraph._play.agents import Policies
from policygraph._play.run import Player, Run, episode_range
from policygraph._policy_graph import PolicyGraph, checked
from policygraph._progress import OnProgress, Progress
from policygraph._records import Records, convert, parse
from policygraph._states import Discretizer, StateInput, either
from policygraph._traces import TraceOptions, read_episodes
from policygraph.answers import (
    Action,
    Column,
    DifferencesAnswer,
    EpisodeStep,
    EpisodeSummary,
    Occurrence,
    StateRisk,
    SuggestedFailure,
    WhatByEpisode,
    WhyFailAnswer,
)
from policygraph.answers._episodes import Failure


class Episodes:
    """Whole episodes. They never change, and `len` says how many are kept."""

    def __init__(self, episodes: _native.Episodes, origin: recording.Origin | None = None) -> None:
        """Use `from_traces` or `record`."""
        if not isinstance(episodes, _native.Episodes):
            raise invalid("episodes", episodes, "a call of from_traces or record")
        self._native, self._origin = episodes, origin
        total, columns, outcomes, actions = json.loads(episodes.facts())
        self.total: int = total
        """How many the source had. It is more than are kept if those are an even sample."""
        self.columns = convert(Records[Column], columns)
        self.outcomes = convert(Records[Column], outcomes)
        """What the source says of whole episodes, such as `success`."""
        self.actions = convert(Records[Action], actions)

    @classmethod
    def from_traces(cls, source: TraceSource, **options: Unpack[TraceOptions]) -> Self:
        """Reads any log that `PolicyGraph.from_traces` reads, by the same options."""
        return cls(read_episodes(source, options))

    @classmethod
    def record(
        cls,
        policy: Policies,
        env: object,
        *,
        describe: Describe = None,
        discretizer: Discretizer | None = None,
        actions: Sequence[str] | None = None,
        player: Player = None,
        episodes: int | None = None,
        max_steps: int | None = None,
        seed: int | None = None,
        progress: OnProgress = True,
    ) -> Self:
        """Plays episodes (by default 200) and keeps them. The options are those of `explain`."""
        run = Run(policy, env, actions=actions, player=player, max_steps=max_steps)
        read = Describer(either(describe, discretizer)).cells
        played = episode_range("play", episodes, seed)
        with Progress(progress, "Recording") as meter:
            recorded = recording.record(run, read, played, meter)
        return cls(recorded, recording.Origin(run, read, played.seed))

    def list(self, failure: Failure | None = None) -> Records[EpisodeSummary]:
        """Each episode's length, return and ending, in the source's order."""
        return parse(Records[EpisodeSummary], self._native.list(_options_of(failure)))

    def filter(self, keep: Callable[[EpisodeSummary], object]) -> Self:
        """New episodes: those for which `keep` is true."""
        positions = [episode.index for episode in self.list() if keep(episode)]
        return type(self)(self._native.select(positions), self._origin)

    def steps(self, index: int, *, graph: PolicyGraph | None = None) -> Records[EpisodeStep]:
        """The steps of the episode at this position in the list, with their states in a graph."""
        if index not in range(len(self)):
            raise invalid("index", index, f"a whole number from 0 to {len(self) - 1}")
        native = None if graph is None else checked("graph", graph)._native
        return parse(Records[EpisodeStep], self._native.steps(operator.index(index), native))

    def find(
        self, state: StateInput, *, graph: PolicyGraph, action: object = None
    ) -> Records[Occurrence]:
        """The episodes in which a whole or partial state occurs, such as a rule's conditions."""
        terms, name = checked("graph", graph)._reader.terms(state), action_text(action) or None
        return parse(Records[Occurrence], self._native.find(graph._native, terms, name))

    def what(self, state: StateInput, *, graph: PolicyGraph) -> WhatByEpisode:
        """`graph.what`, with intervals by episode and the number of episodes behind them."""
        terms = checked("graph", graph)._reader.terms(state)
        answer = json.loads(graph._native.what(terms))
        shares, episodes = json.loads(self._native.shares(graph._native, terms))
        by_name = dict(zip((it.name for it in graph.vocabulary.actions), shares, strict=True))
        for share in answer["actions"] if episodes else ():
            # The episodes may be a sample of those that the graph counted.
            share["low"] = min(by_name[share["action"]]["low"], share["probability"])
            share["high"] = max(by_name[share["action"]]["high"], share["probability"])
        return convert(WhatByEpisode, answer | {"episodes": episodes})

    def risk(self, failure: Failure | None = None, *, graph: PolicyGraph) -> Records[StateRisk]:
        """For each state of a graph, how many episodes pass through it, and how many fail."""
        risks = self._native.risk(checked("graph", graph)._native, _options_of(failure))
        return parse(Records[StateRisk], risks)

    def suggest_failures(self) -> Records[SuggestedFailure]:
        """Meanings of failure that suit these episodes. The first is the default."""
        suggested = json.loads(self._native.suggest_failures())
        return convert(Records[SuggestedFailure], map(_respelled, suggested))

    def why_fail(
        self,
        failure: Failure | None = None,
        *,
        test: bool = True,
        seed: int | None = None,
        progress: OnProgress = True,
    ) -> WhyFailAnswer:
        """Why do you fail? Where the episodes were recorded, a choice is tested by replay."""
        options = _options_of(failure) | {"seed": seed}
        with Progress(progress, "Searching") as meter:
            if test and self._origin:
                replayer, agents = self._native.replayer(options, meter.tick), self._agents()
                answer = recording.test_causes(replayer, self._native, agents, self._origin, meter)
            else:
                answer = self._native.why_fail(options, meter.tick)
        return convert(WhyFailAnswer, _respelled(json.loads(answer)))

    def differences(
        self,
        others: "Episodes",
        *,
        names: tuple[str, str] = ("the first", "the second"),
        seed: int | None = None,
        progress: OnProgress = True,
    ) -> DifferencesAnswer:
        """How do you two differ? Columns, categories and actions are matched by name."""
        if not isinstance(others, Episodes):
            raise invalid("others", others, "Episodes")
        if isinstance(names, str) or len(names) != 2:
            raise invalid("names", names, "two names")
        with Progress(progress, "Comparing") as meter:
            answer = self._native.differences(others._native, names, {"seed": seed}, meter.tick)
        return parse(DifferencesAnswer, answer)

    def _agents(self) -> Sequence[str | None]:
        return [episode.agent for episode in self.list()]

    def __len__(self) -> int:
        return len(self._native)

    def __repr__(self) -> str:
        return f"<Episodes: {len(self):,} of {self.total:,}>"


def _options_of(failure: Failure | None) -> dict[str, object]:
    stall = failure.get("stalled_for") if isinstance(failure, Mapping) else None
    return {"failure": failure, "stalled_for": stall}


def _respelled(holder: dict[str, Any]) -> dict[str, Any]:
    """With its `failure` as `why_fail` takes it."""
    if isinstance(failure := holder["failure"], str):
        return holder
    return holder | {"failure": {"stalled_for": failure["stalledFor"]}}
