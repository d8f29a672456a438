"""The policy graph."""

import json
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self, Unpack, overload

from gymnasium import Space

from policygraph import _native, _tables
from policygraph._cells import action_text, text
from policygraph._display import GraphDisplay, MimeBundle, Part, default_output
from policygraph._errors import invalid
from policygraph._figure import Figure, View, draw, svg_path
from policygraph._intentions import Desire, Intentions
from policygraph._logs import TraceSource
from policygraph._logs.text import FileInput
from policygraph._observations import Describe
from policygraph._play import fidelity
from policygraph._play.agents import Policies
from policygraph._play.run import Player, Run, episode_range
from policygraph._progress import OnProgress, Progress
from policygraph._records import Records, parse
from policygraph._states import Discretizer, GraphReader, LogColumns, StateInput, either, spelled
from policygraph._surrogate import Fallback, Strategy, Surrogate, open_graph
from policygraph._trace_file import FilePath
from policygraph._traces import OnNote, TraceOptions, read_graph, read_pgeon
from policygraph.answers import (
    Description,
    Entropy,
    Example,
    Fidelity,
    Neighbourhood,
    PolicySummary,
    Routine,
    Source,
    Stats,
    Vocabulary,
    WhatAnswer,
    WhenAnswer,
    WhyNotAnswer,
)

if TYPE_CHECKING:
    from networkx import MultiDiGraph
    from pandas import DataFrame


class PolicyGraph:
    """What an agent did in each state, as counts. A graph never changes."""

    def __init__(self, graph: _native.Graph, describe: Describe = None) -> None:
        """Use `explain`, `from_traces`, `from_pgeon` or `load`."""
        if not isinstance(graph, _native.Graph):
            raise invalid("graph", graph, "a call of explain, from_traces, from_pgeon or load")
        self._native = graph
        self._describe = describe
        self.fidelity: Fidelity | None = None
        """What `explain` measured of its surrogate."""

    @classmethod
    def from_traces(cls, source: TraceSource, **options: Unpack[TraceOptions]) -> Self:
        """Counts a log of steps: a DataFrame, a dict of arrays, a list of records or a file."""
        graph, columns = read_graph(source, options)
        return cls(graph, LogColumns(columns))

    @classmethod
    def from_pgeon(
        cls,
        nodes: FileInput | None = None,
        edges: FileInput | None = None,
        trajectories: FileInput | None = None,
        *,
        gram: FileInput | None = None,
        actions: Sequence[str] = (),
        on_note: OnNote = None,
    ) -> Self:
        """Opens what pgeon saved. It saves only the actions' ids, which `actions` can name."""
        files = {"nodes": nodes, "edges": edges, "trajectories": trajectories, "gram": gram}
        return cls(read_pgeon(files, actions, on_note))

    @classmethod
    def load(cls, saved: FilePath) -> Self:
        """Opens a saved graph, from its path or its text."""
        if isinstance(saved, str) and saved.lstrip().startswith("{"):
            return cls(_native.Graph(saved))
        return cls(open_graph(saved))

    @overload
    def save(self) -> str: ...
    @overload
    def save(self, path: FilePath) -> None: ...
    def save(self, path: FilePath | None = None) -> str | None:
        """Writes versioned JSON, which the site opens too. Without a path it returns the text."""
        saved = self._native.save()
        if path is None:
            return saved
        Path(path).write_bytes(saved.encode())
        return None

    @cached_property
    def stats(self) -> Stats:
        return parse(Stats, self._native.stats())

    @cached_property
    def vocabulary(self) -> Vocabulary:
        """The variables and actions that it speaks of."""
        return parse(Vocabulary, self._native.vocabulary())

    @property
    def sources(self) -> Records[Source]:
        return parse(Records[Source], self._native.sources())

    @property
    def entropy(self) -> Entropy:
        return parse(Entropy, self._native.entropy())

    def what(self, state: StateInput) -> WhatAnswer:
        """What will you do in this state? A partial state pools every state that matches it."""
        return parse(WhatAnswer, self._native.what(self._reader.terms(state)))

    def when(
        self, action: object, *, max_rules: int | None = None, max_conditions: int | None = None
    ) -> WhenAnswer:
        """When do you do this?"""
        options = {"max_rules": max_rules, "max_conditions": max_conditions}
        answer, named = self._native.when(action_text(action), options)
        states = json.loads(named)
        return parse(WhenAnswer, answer, states=states, stateCount=len(states))

    def why_not(
        self,
        action: object,
        state: StateInput,
        *,
        limit: int | None = None,
        min_count: int | None = None,
        prefer_well_supported: bool = False,
    ) -> WhyNotAnswer:
        """Why didn't you do this here?"""
        options = {
            "limit": limit,
            "min_count": min_count,
            "prefer_well_supported": prefer_well_supported,
        }
        return parse(
            WhyNotAnswer,
            self._native.why_not(action_text(action), self._reader.terms(state), options),
        )

    def summary(
        self, *, max_rules: int | None = None, max_conditions: int | None = None
    ) -> PolicySummary:
        """The whole policy as a few rules, the one that tells most first."""
        options = {"max_rules": max_rules, "max_conditions": max_conditions}
        return parse(PolicySummary, self._native.summary(options))

    def intentions(
        self,
        desires: Mapping[str, Desire],
        *,
        within: int | None = None,
        pruned: float | None = None,
        progress: OnProgress = True,
    ) -> Intentions:
        """How likely each desire is to be fulfilled `within` so many steps, by default 10.

        `pruned` gives the published form: no deadline, but only paths at least this probable.
        """
        options = {"within": within, "pruned": pruned}
        return Intentions(self._native, self._reader, desires, options, progress)

    def describe(self, state: StateInput) -> Description:
        """A state, or the state of an observation, in words."""
        return parse(Description, self._native.describe(self._reader.terms(state)))

    def neighbourhood(
        self, state: StateInput, *, limit: int | None = None, pooled: bool = False
    ) -> Neighbourhood:
        """A state's commonest actions and successors."""
        options = {"limit": limit, "pooled": pooled}
        return parse(Neighbourhood, self._native.neighbourhood(self._reader.terms(state), options))

    def routine(self, *, limit: int | None = None, endings: bool = False) -> Routine:
        """The main states as a loop, or from start to end. It suits a projected graph."""
        return parse(Routine, self._native.routine({"limit": limit, "endings": endings}))

    def example(self, state: StateInput) -> Example | None:
        """An observation in which a whole or partial state really occurred."""
        found = self._native.example(self._reader.terms(state))
        return None if found == "null" else parse(Example, found)

    def informative_variables(self) -> list[str]:
        """The few variables that tell most about the action, for `project`."""
        return [self.vocabulary.variables[it].name for it in self._native.informative_variables()]

    def merge(self, other: "PolicyGraph") -> Self:
        """A new graph with the counts of both. They must have the same predicates."""
        return type(self)(self._native.merge(checked("other", other)._native), self._describe)

    def project(self, variables: Sequence[str]) -> Self:
        """A new graph that sees only these variables."""
        if isinstance(variables, str):
            raise invalid("variables", variables, "a list of variables' names")
        return type(self)(self._native.project(list(variables)), self._describe)

    def reword(
        self,
        *,
        actions: Mapping[Any, str] | None = None,
        values: Mapping[str, Mapping[Any, str | tuple[str, str]]] | None = None,
    ) -> Self:
        """A new graph with your words: what follows "I will", and a label or (label, clause)."""
        phrases = [(text(name), phrase) for name, phrase in (actions or {}).items()]
        labels = [
            (variable, text(value), (words, None) if isinstance(words, str) else words)
            for variable, by_value in (values or {}).items()
            for value, words in by_value.items()
        ]
        return type(self)(self._native.reword(phrases, labels), self._describe)

    @overload
    def export(self, format: Literal["pgeon"]) -> dict[str, str]: ...
    @overload
    def export(self, format: Literal["cypher", "graphml", "dot"]) -> str: ...
    def export(self, format: str) -> str | dict[str, str]:
        """The text of another tool's format. For pgeon it is that of `nodes` and of `edges`."""
        files = self._native.export({"format": str(format)})
        return dict(zip(["nodes", "edges"], files, strict=True)) if format == "pgeon" else files[0]

    def to_frame(self, rows: Literal["states", "edges"] = "states") -> "DataFrame":
        """A row for each state, or for each edge between those rows. It needs pandas."""
        if rows not in ("states", "edges"):
            raise invalid("rows", rows, '"states" or "edges"')
        if rows == "edges":
            return _tables.edges_frame(self._native)
        return _tables.states_frame(self._native, self.vocabulary)

    def to_networkx(self) -> "MultiDiGraph[int]":
        """Nodes are numbered as in `to_frame`, and an edge's key is its action."""
        return _tables.multi_digraph(self._native)

    def sql(
        self,
        table: str | Sequence[str],
        *,
        dialect: Literal["duckdb", "spark"] = "duckdb",
        **options: object,
    ) -> str:
        """The query that counts a table by these predicates. It takes `columns`, `agent` and
        `rename`. What is left out is as in the log that the graph was counted from.
        """
        return self._native.sql(json.dumps(table), json.dumps({"dialect": dialect, **options}))

    def surrogate(
        self,
        *,
        describe: Describe = None,
        discretizer: Discretizer | None = None,
        actions: Sequence[str] | None = None,
        action_space: Space[Any] | None = None,
        strategy: Strategy | None = None,
        fallback: Fallback = "nearest",
        seed: int | None = None,
    ) -> Surrogate:
        """An agent that plays by this graph. The default `strategy` is that of `evaluate`."""
        return Surrogate(
            self._native,
            describe=either(describe, discretizer, self._describe),
            actions=actions,
            action_space=action_space,
            strategy=strategy or self._usual_strategy,
            fallback=fallback,
            seed=seed,
        )

    def evaluate(
        self,
        policy: Policies,
        env: object,
        *,
        describe: Describe = None,
        discretizer: Discretizer | None = None,
        actions: Sequence[str] | None = None,
        player: Player = None,
        strategy: Strategy | None = None,
        fallback: Fallback = "nearest",
        baseline: bool = True,
        episodes: int | None = None,
        max_steps: int | None = None,
        seed: int | None = None,
        progress: OnProgress = True,
    ) -> Fidelity:
        """Plays the same fresh episodes (by default 200) with the policy, the graph's surrogate and
        random play. A learned tree's surrogate is greedy by default, and any other stochastic.
        """
        run = Run(policy, env, actions=actions, player=player, max_steps=max_steps)
        read = GraphReader(self._native, either(describe, discretizer, self._describe)).cells
        fresh = episode_range("play", episodes, seed, self._native)
        rules = {"strategy": strategy or self._usual_strategy, "fallback": fallback}
        with Progress(progress, "Testing") as meter:
            return fidelity.measure(self._native, run, read, fresh, meter, rules, baseline)

    @property
    def _usual_strategy(self) -> Strategy:
        """A tree is chosen for its greedy surrogate."""
        return "greedy" if any(it.test for it in self.vocabulary.variables) else "stochastic"

    @cached_property
    def _reader(self) -> GraphReader:
        return GraphReader(self._native, self._describe)

    def plot(
        self,
        path: FilePath | None = None,
        *,
        view: View | None = None,
        x: str | None = None,
        y: str | None = None,
        by: Sequence[str] | None = None,
        at: StateInput | None = None,
        colour: str | None = None,
        ending: str | None = None,
        title: str | None = None,
        size: tuple[int, int] | None = None,
        progress: OnProgress = True,
    ) -> Figure:
        """Draws a figure, and saves it as SVG if there is a path.

        The view is by default the map if the graph has numbers, and otherwise the summary. `x` and
        `y` are the map's axes, `by` and `ending` are for the summary, `at` is the state of the
        view "here", and `colour` is "action" or a variable for the whole graph.
        """
        file = None if path is None else svg_path(path)
        own = {
            "x": x,
            "y": y,
            "by": by,
            "ending": ending,
            "at": self._spelled(at),
            "colour": colour,
        }
        figure = draw(self._native, {"view": view, "title": title, "size": size, **own}, progress)
        if file:
            figure.save(file)
        return figure

    def show(
        self,
        *,
        view: View | None = None,
        state: StateInput | None = None,
        x: str | None = None,
        y: str | None = None,
        colour: str | None = None,
        hide: Part | Sequence[Part] = (),
    ) -> GraphDisplay:
        """The interactive view, as the last line of a notebook's cell or for `display`.

        It begins at `state`, and can hide its "views" and "questions". The rest is as for `plot`.
        """
        options = {"view": view, "x": x, "y": y, "colour": colour}
        return GraphDisplay(self._native, repr(self), options, self._spelled(state), hide)

    def _spelled(self, state: StateInput | None) -> str | None:
        return None if state is None else spelled(self._reader.terms(state))

    def _repr_mimebundle_(self, **_: object) -> MimeBundle:
        return default_output(self._native, repr(self), self.stats.edges)

    def __repr__(self) -> str:
        size = f"{self.stats.nodes:,} states and {self.stats.edges:,} edges"
        kept = self.fidelity and self.fidelity.kept
        return f"<PolicyGraph of {size}{'' if kept is None else f', keeps {kept:z.0%}'}>"

    def __reduce__(self) -> tuple[object, ...]:
        return type(self).load, (self.save(),), {"fidelity": self.fidelity}


def checked(name: str, graph: object) -> PolicyGraph:
    if not isinstance(graph, PolicyGraph):
        raise invalid(name, graph, "a PolicyGraph")
    return graph
