"""What a sample of a log shows."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Literal, cast

from policygraph._errors import ErrorCode
from policygraph._records import Record, Records

if TYPE_CHECKING:
    from policygraph._traces import TraceOptions


class ValueCount(Record):
    name: str
    count: int


class Histogram(Record):
    """Equal bars from `min` to `max`."""

    min: float
    max: float
    counts: list[int]


class ColumnReport(Record, rows="values"):
    """What one column holds, and what it is used for. `values` are its 12 commonest."""

    name: str
    role: str
    distinct: int
    empty: int
    values: Records[ValueCount]
    histogram: Histogram | None
    cuts: list[float] | None
    expression: str | None


class Baseline(Record):
    agreement: float
    log_loss: float


class HeldOutFidelity(Record):
    """How well a graph of four fifths of the episodes predicts the decisions in the rest."""

    agreement: float
    log_loss: float
    unseen: float
    baseline: Baseline
    episodes: int | None
    decisions: int


class LearnedSize(Record):
    states: int
    agreement: float
    log_loss: float


class LearnedTree(Record, rows="curve"):
    """`curve` has the held-out fidelity of each smaller tree."""

    states: int
    curve: Records[LearnedSize]


class TraceSummary(Record):
    """The graph of the rows that were looked at."""

    nodes: int
    edges: int
    decisions: int
    episodes: int
    sequences: int
    terminated: int
    truncated: int
    mean_return: float | None


class Problem(Record):
    """Why `from_traces` would refuse the log."""

    code: ErrorCode
    message: str


class TraceReport(Record, rows="details"):
    """What was guessed of a log. `warnings` are those of the `notes` that say it may mislead."""

    columns: dict[str, Any]
    cuts: dict[str, list[float] | None]
    agent: str | None
    observed: Literal["before", "after"]
    autoreset: Literal["disabled", "next-step", "same-step"]
    dates: Literal["day-first", "month-first"] | None
    episodes: dict[str, int] | None
    define: Mapping[str, str] | None
    learn: bool | Mapping[str, int] | None
    guessed: list[str]
    agents: list[str]
    details: Records[ColumnReport]
    rows: int
    complete: bool
    spread: bool
    notes: list[str]
    warnings: list[str]
    problem: Problem | None
    summary: TraceSummary | None
    fidelity: HeldOutFidelity | None
    learned: LearnedTree | None

    @property
    def options(self) -> "TraceOptions":
        """What was guessed, to amend and pass to `from_traces`."""
        names = "columns cuts agent observed autoreset dates episodes define learn"
        return cast("TraceOptions", {name: getattr(self, name) for name in names.split()})

    def __str__(self) -> str:
        lines = [f"{role}: {it}" for role, it in self.columns.items() if it]
        if it := self.fidelity:
            usual = f"{it.baseline.agreement:.0%} for the commonest action"
            lines.append(f"held-out agreement: {it.agreement:.0%}, against {usual}")
        return "\n".join([*lines, *self.notes, *([self.problem.message] if self.problem else [])])
