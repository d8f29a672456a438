"""A graph's answers. In one without counts, each `count`, `decisions`, `low` and `high` is None."""

from policygraph._records import Record, Records
from policygraph.answers._graph import State


class Description(Record):
    """A state in words. An `approximate` label says only what mostly holds there."""

    state: State
    label: str
    approximate: bool
    conditions: list[str]


class ActionShare(Record):
    """How often one action was taken, with a 95% interval that takes steps to be independent."""

    action: str
    probability: float
    count: int | None
    low: float | None
    high: float | None


class Change(Record):
    variable: str
    from_: str | None
    to: str


class NearState(Record):
    state: State
    changes: Records[Change]
    count: int | None


class Nearest(Record, rows="states"):
    """The states whose counts stand in for one in which the agent was never seen to act."""

    distance: int
    state_count: int
    states: Records[NearState]


class Evidence(Record):
    decisions: int | None
    substituted: bool
    nearest: Nearest | None


class WhatAnswer(Evidence, rows="actions"):
    """With `asked`, the agent never got there, and the counts are what it chose when asked."""

    actions: Records[ActionShare]
    asked: bool
    text: str


class Rule(Record):
    """Conditions under which the agent usually takes an action. Every question takes them."""

    conditions: State
    precision: float
    recall: float
    count: int | None
    decisions: int | None
    text: str
    label: str
    approximate: bool


class SummaryRule(Rule):
    action: str
    agreement: float
    adds: float


class Otherwise(Record):
    action: str
    precision: float
    count: int | None
    decisions: int | None


class PolicySummary(Record, rows="rules"):
    """Where several rules apply, the last one counts."""

    rules: Records[SummaryRule]
    otherwise: Otherwise | None
    decisions: int | None
    agreement: float
    baseline: float
    ceiling: float
    conclusion: str
    text: str


class WhenAnswer(Record, rows="rules"):
    """`states` has every state whose usual action this is, the busiest first."""

    action: str
    count: int | None
    rules: Records[Rule]
    precision: float
    recall: float
    state_count: int
    states: list[State]
    text: str


class Alternative(Record):
    """A state in which the action is the usual one."""

    changes: Records[Change]
    state: State
    count: int | None
    decisions: int | None
    probability: float


class WhyNotAnswer(Evidence, ActionShare, rows="alternatives"):
    """It is read from the counts, and not tested on the agent."""

    usual: str
    alternatives: Records[Alternative]
    tested: bool
    text: str


class Successor(Record):
    """The `probability` is that of the action and this state together."""

    state: State
    changes: Records[Change]
    count: int | None
    probability: float


class Branch(Record, rows="successors"):
    action: str
    probability: float
    count: int | None
    successors: Records[Successor]
    unknown_next: float


class Neighbourhood(Evidence, rows="actions"):
    """A state's commonest actions and where they led."""

    state: State
    actions: Records[Branch]
    shown: float


class RoutineStop(Record):
    state: State
    decisions: int | None
    share: float
    action: str | None
    probability: float


class RoutineMove(Record):
    """`from_` and `to` are positions among the stops."""

    from_: int
    to: int
    count: int | None
    share: float
    probability: float
    action: str
    skipped: int


class RoutineTerminus(Record):
    stop: int
    share: float
    probability: float
    skipped: int


class Routine(Record, rows="stops"):
    """A graph's main states, in the order in which the agent goes through them."""

    stops: Records[RoutineStop]
    moves: Records[RoutineMove]
    shown: float
    starts: Records[RoutineTerminus]
    endings: Records[RoutineTerminus]
