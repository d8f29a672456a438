"""What an agent reacts to."""

from typing import Any

from policygraph._records import Record, Records
from policygraph.answers._fidelity import Interval


class EpisodeMean(Interval):
    mean: float


class SensitivityExample(Record):
    """A real observation, and the same with one value changed."""

    episode: int
    step: int
    edit: dict[str, Any]
    state: Any
    edited_state: Any
    probabilities: list[float]
    edited_probabilities: list[float]
    text: str


class Reaction(Record):
    """`changes` is the share of trials in which a change of this value changed the choice."""

    name: str
    subject: str
    partner: bool
    trials: int
    reacts: bool
    changes: EpisodeMean
    shift: EpisodeMean
    example: SensitivityExample | None
    text: str


class SensitivityAnswer(Record, rows="factors"):
    """It is `noisy` if the policy gave two answers for one observation."""

    tested: bool
    factors: Records[Reaction]
    episodes: int
    states: int
    noisy: bool
    seed: int
    text: str
