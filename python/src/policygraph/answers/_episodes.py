"""Answers about whole episodes. An `index` is a position in `episodes.list()`."""

from typing import Literal, TypeAlias

from policygraph._records import Record, Records
from policygraph.answers._fidelity import Interval, Returns
from policygraph.answers._graph import State
from policygraph.answers._questions import WhatAnswer

Row: TypeAlias = dict[str, float | str | bool | None]
Failure: TypeAlias = str | dict[str, int]
"""A condition such as `return < 100`, or `{"stalled_for": 20}`."""


class SuggestedFailure(Record):
    failure: Failure
    label: str


class EpisodeSummary(Record):
    """`failed` is None unless a failure was given."""

    index: int
    id: str
    agent: str | None
    steps: int
    return_: float | None
    last_reward: float | None
    terminated: bool
    truncated: bool
    outcomes: Row
    failed: bool | None


class EpisodeStep(Record):
    """The last has no action if it only shows how the episode ended."""

    observation: Row
    action: str | None
    reward: float | None
    state: State | None


class Moment(Record):
    index: int
    step: int


class Occurrence(Moment):
    count: int


class Case(Moment):
    end: int


class FailureCount(Record):
    failures: int
    episodes: int


class StateRisk(FailureCount):
    state: State


class Estimate(Interval):
    value: float


class WhatByEpisode(WhatAnswer, rows="actions"):
    episodes: int


class ColumnTest(Record):
    """It has one of `at_least`, `below`, `is_` and `is_not`. With `absolute`, signs are ignored."""

    variable: str
    at_least: float | None
    below: float | None
    absolute: bool
    is_: str | bool | None
    is_not: str | bool | None


class CauseReplay(Record):
    """What came of playing episodes again with a cause removed."""

    episodes: int
    failures_before: int
    failures_after: int
    rescued: int
    confirmed: bool
    changed: Row
    text: str


class Cause(Record, rows="cases"):
    """A short rule that goes with failing. Unless `tested`, it was only read from the episodes."""

    kind: Literal["start", "choice", "situation"]
    variables: list[str]
    conditions: Records[ColumnTest]
    actions: list[str]
    instead: str | None
    usual: Row
    alike: list[str]
    with_: FailureCount
    without: FailureCount
    within: int | None
    difference: Estimate
    lead_time: float
    cases: Records[Case]
    tested: bool
    replay: CauseReplay | None
    text: str


class WhyFailAnswer(FailureCount, rows="causes"):
    """The causes are best first, and empty if nothing stands out."""

    failure: Failure
    causes: Records[Cause]
    text: str


class Difference(Record):
    """Pairs are for the first set of episodes, then the second."""

    variables: list[str]
    conditions: Records[ColumnTest]
    time: tuple[Estimate, Estimate]
    examples: tuple[Moment, Moment]
    text: str


class ActionShares(Record):
    action: str
    shares: tuple[Estimate, Estimate]


class ActionDifference(Difference):
    actions: tuple[ActionShares, ActionShares]
    tested: bool


class ReturnsCompared(Record):
    each: tuple[Returns, Returns]
    difference: Estimate


class DifferencesAnswer(Record, rows="acts"):
    """Where the two choose differently, and where they spend their time."""

    acts: Records[ActionDifference]
    goes: Records[Difference]
    overlap: float
    returns: ReturnsCompared | None
    text: str
