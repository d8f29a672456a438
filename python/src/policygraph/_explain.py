"""From a policy and its environment to a graph."""

from collections.abc import Mapping, Sequence
from typing import Any

from policygraph._cells import text
from policygraph._errors import PolicyGraphError, invalid, warn
from policygraph._observations import Describe, Describer
from policygraph._play import fidelity, fit
from policygraph._play.agents import Policies
from policygraph._play.run import Player, Run, episode_range
from policygraph._policy_graph import PolicyGraph
from policygraph._progress import OnProgress, Progress, status_stream
from policygraph._states import NAMES, Discretizer, GraphReader, LogColumns, either

# Of the progress. Testing takes the rest.
LEARNING, COUNTING = 0.7, 0.85
# A surrogate that surely keeps less gets a warning.
FAITHFUL = 0.9


def explain(
    policy: Policies,
    env: object,
    *,
    describe: Describe = None,
    actions: Sequence[str] | Mapping[Any, str] | None = None,
    max_states: int | None = None,
    rounds: int | None = None,
    define: Mapping[str, str] | None = None,
    cuts: Mapping[str, Sequence[float]] | None = None,
    discretizer: Discretizer | PolicyGraph | None = None,
    player: Player = None,
    episodes: int = 100,
    test_episodes: int = 50,
    max_steps: int | None = None,
    seed: int | None = None,
    progress: OnProgress = True,
) -> PolicyGraph:
    """Learns a few predicates that play as the policy does, and counts its episodes by them.

    `describe` names the observation's values, or is a function from it to a dict. `actions` is a
    list of the actions' names, or by number what follows "I will". With a `discretizer`, its
    predicates are counted as they are, unless `max_states` or `rounds` asks for a tree of them.
    The graph's `fidelity` says what its surrogate keeps in `test_episodes` fresh episodes.
    """
    phrases, names = (actions, None) if isinstance(actions, Mapping) else (None, actions)
    run = Run(policy, env, actions=names, player=player, max_steps=max_steps)
    # Checked now, since the phrases are only added once all has been played.
    numbers = {*run.actions.names.values()}
    if phrases and numbers and not {*map(text, phrases)} <= numbers:
        raise invalid("actions", phrases, f"numbers of {run.actions.space} as its keys")
    played = episode_range("learn", episodes, seed)
    if test_episodes not in range(1_000_000):
        raise invalid("test_episodes", test_episodes, "a whole number, or 0 for no test")
    learns = discretizer is None or max_states is not None or rounds is not None
    derives, by = learns or bool(define or cuts), None
    if isinstance(discretizer, PolicyGraph):
        if derives:
            problem = "discretizer is a graph, whose predicates are settled"
            raise PolicyGraphError("invalid-argument", f"{problem}; expected nothing to learn")
        describe = either(describe, None, discretizer._describe)
        read = GraphReader(discretizer._native, describe).cells
        by = discretizer._native if discretizer.vocabulary.columns else None
    else:
        describe = either(describe, discretizer)
        read = Describer(describe).cells

    with Progress(progress, "Watching") as meter:
        if derives:
            learn = {"max_states": max_states, "rounds": rounds} if learns else None
            options = {"learn": learn, "define": define, "cuts": cuts}
            by = fit.derive(run, read, played, meter, LEARNING, options)
        meter.stage(COUNTING if test_episodes else 1, "Counting")
        settings = {NAMES: _names_in(describe)}
        counted = fit.count(run, read, played, meter, by, settings)
        graph = PolicyGraph(counted.merge(by) if by and derives else counted, describe)
        if phrases:
            graph = graph.reword(actions=phrases)
        if test_episodes:
            fresh = episode_range("play", test_episodes, played.seed, graph._native)
            rules = {"strategy": graph._usual_strategy}
            baseline = run.actions.space is not None
            graph.fidelity = fidelity.measure(
                graph._native, run, read, fresh, meter, rules, baseline
            )
    if graph.fidelity and progress is True:
        print(graph.fidelity, file=status_stream())
    if (interval := graph.fidelity and graph.fidelity.kept_interval) and interval.high < FAITHFUL:
        remedy = "more max_states or episodes, or a describe= that names what the policy acts on"
        warn(
            "the graph's surrogate plays worse than the policy, so its answers leave out something "
            f"that matters; try {remedy if learns else 'without the discretizer, to learn one'}"
        )
    return graph


def _names_in(describe: Describe) -> list[str] | None:
    if describe is None or callable(describe) or isinstance(describe, LogColumns):
        return None
    return [str(name) for name in describe]
