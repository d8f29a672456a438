"""Plays the same episodes with an agent, its surrogate and random play, and compares them."""

import json
from collections.abc import Mapping

from policygraph import _native
from policygraph._play.observers import Scoring
from policygraph._play.run import EpisodeRange, Read, Run
from policygraph._progress import Progress
from policygraph._records import parse
from policygraph.answers import Fidelity


def measure(
    graph: _native.Graph,
    run: Run,
    read: Read,
    episodes: EpisodeRange,
    progress: Progress,
    rules: Mapping[str, object],
    baseline: bool,
) -> Fidelity:
    """It takes what is left of the progress."""
    watcher, player = (run.actions.surrogate(graph, rules) for _ in range(2))
    random_play = run.random_play(episodes.seed) if baseline else None
    start = progress.done

    progress.stage(start + 0.45 * (1 - start), "Testing")
    original = run.play(episodes, progress, read, Scoring(watcher))
    progress.stage(start + 0.9 * (1 - start))
    surrogate = run.play(episodes, progress, read, Scoring(player), run.surrogate(player))
    progress.stage(1)
    random = run.play(episodes, progress, stand_in=random_play) if random_play else None

    figures = json.loads(watcher.prediction()) | {
        "unseen": json.loads(player.prediction())["unseen"],
        "entropy": json.loads(graph.entropy()),
        "strategy": rules["strategy"],
        "episodes": episodes.length,
        "seed": episodes.seed,
    }
    return parse(Fidelity, _native.compare_returns(original, surrogate, random), **figures)
