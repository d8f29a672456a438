"""Which of an observation's values a policy reacts to."""

import json
import math
from collections.abc import Sequence
from copy import deepcopy
from typing import Any, NamedTuple

from policygraph import _native
from policygraph._action_space import Taken
from policygraph._errors import PolicyGraphError, invalid
from policygraph._observations import Describer
from policygraph._play.agents import Policies
from policygraph._play.observers import Observer, Sight
from policygraph._play.run import Player, Run, episode_range
from policygraph._progress import OnProgress, Progress
from policygraph._records import convert
from policygraph.answers import SensitivityAnswer

# Of each episode. The engine chooses among them.
MOST_DECISIONS_KEPT = 120
MAX_VALUES = 5_000_000


class Decision(NamedTuple):
    sight: Sight
    info: object
    mask: object


class Sampling(Observer):
    """Keeps evenly spaced decisions of each episode."""

    def __init__(self) -> None:
        self.decisions: list[Decision] = []
        self._start, self._stride, self._offered = 0, 1, 0

    def decide(self, sight: Sight, taken: Taken, mask: bytes | None, info: object) -> None:
        if self._offered % self._stride == 0:
            # An environment may fill one object anew at every step.
            sight = sight._replace(observation=deepcopy(sight.observation))
            info = dict(info) if isinstance(info, dict) else info
            self.decisions.append(Decision(sight, info, mask and [bool(it) for it in mask]))
        self._offered += 1
        if len(self.decisions) - self._start > MOST_DECISIONS_KEPT:
            # By thirds, so as not to fall in step with an agent that alternates.
            self.decisions[self._start :] = self.decisions[self._start :: 3]
            self._stride *= 3
        if len(self.decisions) * len(sight.cells) > MAX_VALUES:
            message = f"the observations to test pass the limit of {MAX_VALUES} values"
            raise PolicyGraphError("limit", f"{message}; ask for fewer episodes")

    def end_episode(self) -> None:
        self._start, self._stride, self._offered = len(self.decisions), 1, 0


def sensitivity(
    policy: Policies,
    env: object,
    *,
    describe: Sequence[str] | None = None,
    actions: Sequence[str] | None = None,
    player: Player = None,
    episodes: int | None = None,
    max_steps: int | None = None,
    seed: int | None = None,
    progress: OnProgress = True,
) -> SensitivityAnswer:
    """What does it react to? Plays episodes (by default 50), changes one value at a time in their
    observations, and reports how often the policy's choice changes.
    """
    run = Run(policy, env, actions=actions, player=player, max_steps=max_steps)
    if not run.actions.is_numbered:
        raise invalid("env.action_space", run.actions.space, "a Discrete one, for sensitivity")
    if callable(describe):
        raise invalid("describe", describe, "a name for each value, since the values are edited")
    played, describer, sample = (
        episode_range("probe", episodes, seed),
        Describer(describe),
        Sampling(),
    )

    def observation_at(positions: dict[str, Any]) -> Any:
        observation = sights[positions["row"]].observation
        if positions["edit"] is None:
            return deepcopy(observation)
        column, donor = positions["edit"]
        return describer.swapped(observation, sights[donor].observation, columns[column])

    def ask(question: str, done: float) -> int:
        meter.report(done)
        positions = json.loads(question)
        sight, info, mask = sample.decisions[positions["row"]]
        agent = run.agents[sight.player]
        agent.begin()
        action: int = run.actions.checked(agent.ask(observation_at(positions), info, mask))
        return action - run.actions.first

    with Progress(progress, "Watching") as meter:
        meter.stage(0.5)
        run.play(played, meter, describer.cells, sample)
        meter.stage(1, "Testing")
        sights = [it.sight for it in sample.decisions]
        columns = list({name: None for it in sights for name in it.cells})
        rows = [[_value(it.cells.get(name, "")) for name in columns] for it in sights]
        spec = {
            "table": {"columns": columns, "rows": rows},
            "steps": [(it.episode, it.step) for it in sights],
            "actions": json.loads(run.actions.offered),
            "seed": played.seed,
        }
        answer = json.loads(_native.sensitivity(json.dumps(spec), ask))
    for example in filter(None, (it["example"] for it in answer["factors"])):
        example |= {key: observation_at(example[key]) for key in ("state", "editedState")}
    return convert(SensitivityAnswer, answer | {"tested": True})


def _value(cell: str) -> float | str | None:
    try:
        number = float(cell)
    except ValueError:
        return cell or None
    return number if math.isfinite(number) and "_" not in cell else cell
