"""What a graph says of itself."""

from typing import Any, Literal, TypeAlias

from policygraph._records import Record, Records

State: TypeAlias = dict[str, str]
"""Whole or partial: the value of each variable."""


class Stats(Record):
    """A count is None in a graph that was imported without it."""

    nodes: int
    edges: int
    decisions: int | None
    episodes: int | None
    sequences: int | None


class Entropy(Record):
    """In bits per step: of the action given the state, and of the next state given both."""

    total: float
    agent: float
    world: float


class Source(Record):
    """A run of episodes that went into a graph."""

    settings: dict[str, Any]
    seed: int | None
    first_episode: int
    episodes: int


class Value(Record):
    name: str
    label: str
    clause: str


class Variable(Record, rows="values"):
    """A number has `cuts`, and a learned predicate a `test`."""

    name: str
    title: str
    values: Records[Value]
    cuts: list[float] | None
    test: dict[str, Any] | None


class Action(Record):
    """A cluster or bin of a continuous action is played as its `value`, or its `values`."""

    name: str
    phrase: str
    value: float | None
    values: list[float] | None


class Column(Record):
    """One part of an observation, or something that you defined from those."""

    name: str
    title: str
    subject: str
    kind: Literal["number", "flag", "category"]
    unit: str | None
    values: Records[Value]
    expression: str | None


class Vocabulary(Record, rows="variables"):
    """Only learned or defined variables have `columns`."""

    variables: Records[Variable]
    actions: Records[Action]
    columns: Records[Column]


class Example(Record):
    """The first observation that was reduced to a state, as JSON."""

    episode: int
    step: int
    player: int
    observation: str
