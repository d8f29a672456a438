"""How likely the agent is to fulfil each desire, in each state."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, NotRequired, TypeAlias, TypedDict

from policygraph import _native
from policygraph._cells import action_text
from policygraph._errors import invalid, located
from policygraph._progress import OnProgress, Progress
from policygraph._records import Records, parse
from policygraph._states import GraphReader, StateInput, Terms, terms
from policygraph.answers import (
    Attribution,
    Calibration,
    DesireInfo,
    DesireMetrics,
    HowAnswer,
    IntendAnswer,
    Timeline,
    WhyAnswer,
)

if TYPE_CHECKING:
    from pandas import DataFrame

Steps: TypeAlias = "Iterable[tuple[StateInput, object] | Mapping[str, object]] | DataFrame"
"""An episode: pairs or dicts of `state` and `action`, or a DataFrame with a column `action`."""


class Desire(TypedDict):
    """Taking an action in certain states. `leads_to` must hold one step later.

    Each condition is a partial state, or a list of which any will do.
    """

    when: StateInput
    action: object
    unless: NotRequired[StateInput]
    leads_to: NotRequired[StateInput]
    phrase: NotRequired[str | None]


class Intentions:
    """It comes from `graph.intentions`. An intention counts from a `commitment`, by default 0.5."""

    def __init__(
        self,
        graph: _native.Graph,
        reader: GraphReader,
        desires: Mapping[str, Desire],
        options: Mapping[str, object],
        progress: OnProgress,
    ) -> None:
        if not isinstance(desires, Mapping) or not all(isinstance(it, str) for it in desires):
            raise invalid("desires", desires, "a dict of desires by name")
        self._reader = reader
        self._native = _native.Intentions(graph, len(desires), options)
        wanted = {name: _read_desire(name, desire) for name, desire in desires.items()}
        self.desires = Records[DesireInfo]()
        with Progress(progress, "Solving intentions") as shown:
            for name, desire in wanted.items():
                self.desires.append(parse(DesireInfo, self._native.add(name, *desire, shown.tick)))
                shown.report(len(self.desires) / len(wanted))

    def of(self, state: StateInput) -> dict[str, float]:
        """Each desire's intention. A partial or unseen state pools the nearest ones."""
        return dict(zip(self._names(), self._native.of(self._reader.terms(state)), strict=True))

    def what(self, state: StateInput, *, commitment: float | None = None) -> IntendAnswer:
        """What do you intend?"""
        return parse(
            IntendAnswer, self._native.what(self._reader.terms(state), {"commitment": commitment})
        )

    def how(self, desire: str, state: StateInput) -> HowAnswer:
        """How will you do that?"""
        return parse(HowAnswer, self._native.how(_desire_name(desire), self._reader.terms(state)))

    def why(
        self, action: object, state: StateInput, *, commitment: float | None = None
    ) -> WhyAnswer:
        """Why this action?"""
        answer = self._native.why(
            action_text(action), self._reader.terms(state), {"commitment": commitment}
        )
        return parse(WhyAnswer, answer)

    def metrics(self, commitment: float | None = None) -> dict[str, DesireMetrics]:
        """For each desire: how much of the behaviour it explains, and how firmly."""
        metrics = parse(list[DesireMetrics], self._native.metrics({"commitment": commitment}))
        return dict(zip(self._names(), metrics, strict=True))

    def overall(self, commitment: float | None = None) -> Attribution:
        """The same for any desire: each state counts with its strongest intention."""
        return parse(Attribution, self._native.overall({"commitment": commitment}))

    def curve(self, desire: str | None = None) -> Records[Attribution]:
        """Interpretability against reliability, at commitments from 1 to 0.01."""
        name = None if desire is None else _desire_name(desire)
        return parse(Records[Attribution], self._native.curve(name))

    def timeline(self, steps: Steps, *, commitment: float | None = None) -> Timeline:
        """The intentions along one episode, and what became of them."""
        answer = self._native.timeline(
            _read_steps("steps", steps, self._reader), {"commitment": commitment}
        )
        return parse(Timeline, answer)

    def calibrate(
        self,
        sequences: Iterable[Steps],
        *,
        terminated: bool = False,
        commitment: float | None = None,
        progress: OnProgress = True,
    ) -> Calibration:
        """How often the stated probabilities come true, in episodes that the graph has not seen.

        With `terminated` they came to an end of their own, so their last steps are judged too.
        """
        if not isinstance(terminated, bool):
            raise invalid("terminated", terminated, "True or False")
        if not isinstance(sequences, Iterable) or hasattr(sequences, "columns"):
            raise invalid("sequences", sequences, "a list of episodes, each a list or a DataFrame")
        episodes = list(sequences)

        def read(shown: Progress) -> Iterator[list[tuple[Terms, str | None]]]:
            for index, steps in enumerate(episodes):
                shown.report(index / len(episodes))
                yield _read_steps(f"sequences[{index}]", steps, self._reader)

        with Progress(progress, "Calibrating") as shown:
            scores = self._native.calibrate(read(shown), terminated, {"commitment": commitment})
        return parse(Calibration, scores)

    def __repr__(self) -> str:
        return f"<Intentions of {', '.join(self._names())}>"

    def _names(self) -> list[str]:
        return [it.name for it in self.desires]


def _desire_name(desire: object) -> str:
    if not isinstance(desire, str):
        raise invalid("desire", desire, "a desire's name")
    return desire


def _read_desire(name: str, desire: Desire) -> tuple[str | None, str, list[list[Terms]]]:
    """Its phrase, its action and its regions."""
    place = f'desires["{name}"]'
    if not isinstance(desire, Mapping) or desire.get("when") is None or "action" not in desire:
        raise invalid(place, desire, 'a dict with "when" and "action"')
    known = Desire.__annotations__
    if unknown := [key for key in desire if key not in known]:
        raise invalid(f"a key of {place}", unknown[0], f"one of: {', '.join(known)}")
    if not isinstance(phrase := desire.get("phrase"), str | None):
        raise invalid(f"{place}: phrase", phrase, "text")
    unless, leads_to = desire.get("unless"), desire.get("leads_to")
    regions = [desire["when"], [] if unless is None else unless]
    regions += [] if leads_to is None else [leads_to]
    with located(place):
        return phrase, action_text(desire["action"]), [_read_region(it) for it in regions]


def _read_region(region: object) -> list[Terms]:
    # One of pgeon's states is a tuple too, of predicates.
    if (found := terms(region)) is not None:
        return [found]
    if not isinstance(region, list | tuple):
        raise invalid("state", region, 'a dict such as {"door": "open"}, or its text')
    return [state for part in region for state in _read_region(part)]


def _read_steps(name: str, steps: Any, reader: GraphReader) -> list[tuple[Terms, str | None]]:
    if "action" in getattr(steps, "columns", ()):
        # Unlike a DataFrame's rows, its arrays keep the shortest spelling of a float32.
        columns = steps.drop(columns="action")
        rows = zip(*(columns[it].to_numpy() for it in columns), strict=True)
        states = (dict(zip(columns, row, strict=True)) for row in rows)
        steps = zip(states, steps["action"].to_numpy(object, na_value=None), strict=True)
    if not isinstance(steps, Iterable) or isinstance(steps, str) or hasattr(steps, "items"):
        raise invalid(name, steps, 'a list of (state, action), or a DataFrame with "action"')
    read = []
    for index, step in enumerate(steps):
        with located(f"{name}[{index}]"):
            match step:
                case (state, action):
                    pass
                case {"state": state}:
                    action = step.get("action")
                case _:
                    raise invalid("the step", step, "(state, action)")
            read.append((reader.terms(state), action_text(action) or None))
    return read
