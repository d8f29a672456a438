"""What the intentions answer."""

from typing import Literal

from policygraph._records import Record, Records
from policygraph.answers._graph import State
from policygraph.answers._questions import Change, Evidence


class DesireInfo(Record):
    """`unseen` conditions match nothing. An `estimated` desire is one that states do not settle."""

    name: str
    phrase: str
    unseen: list[str]
    estimated: bool


class Attribution(Record):
    """The share of visits in which an intention is attributed, and its mean there."""

    commitment: float
    state_count: int
    intention_probability: float
    expected_intention: float | None


class DesireMetrics(Attribution):
    """Also the share of visits in which the desire arises, and how often it is then fulfilled."""

    desire_probability: float
    action_probability: float | None


class Intended(Record):
    """It takes `steps` on average when it is fulfilled in time."""

    desire: str
    probability: float
    steps: float | None
    attributed: bool


class IntendAnswer(Evidence, rows="intentions"):
    """The attributed desires, the soonest first, and then the rest, the likeliest first."""

    intentions: Records[Intended]
    text: str


class PlanStep(Record):
    """The `probability` is that of the action and its result together."""

    state: State
    action: str
    changes: Records[Change]
    probability: float


class HowAnswer(Evidence, rows="steps"):
    """The likeliest path. `probability` is that of this path, and `intention` that of any."""

    desire: str
    intention: float
    steps: Records[PlanStep]
    probability: float
    text: str


class Effect(Record):
    """What an action does to one intention."""

    desire: str
    before: float
    after: float
    fulfils: float
    gain_probability: float
    mean_gain: float | None


class WhyAnswer(Evidence, rows="effects"):
    """The `purpose` is the soonest desire that the action serves."""

    action: str
    purpose: str | None
    effects: Records[Effect]
    text: str


class Track(Record):
    """A desire's intention at each step, and the steps whose action fulfilled it."""

    desire: str
    values: list[float]
    fulfilled: list[int]


class IntentionStretch(Record):
    """Steps in a row in which one intention is attributed, or none is."""

    kind: Literal["fulfilled", "unfulfilled", "stalled", "unfinished", "unintentional"]
    desire: str | None
    first: int
    last: int


class Timeline(Record, rows="stretches"):
    """In the `unseen` steps, the nearest states stood in."""

    tracks: Records[Track]
    stretches: Records[IntentionStretch]
    unseen: list[int]
    text: str


class CalibrationBin(Record):
    count: int
    stated: float
    observed: float


class CalibrationScore(Record, rows="bins"):
    """The mean stated probability, the share that came true, and the expected calibration error."""

    count: int
    stated: float | None
    observed: float | None
    error: float | None
    bins: Records[CalibrationBin]


class DesireScores(Record):
    desire: str
    all: CalibrationScore
    attributed: CalibrationScore


class Calibration(Record, rows="desires"):
    """`attributed` has the predictions at or above the commitment."""

    all: CalibrationScore
    attributed: CalibrationScore
    desires: Records[DesireScores]
    sequences: int
    text: str
