"""Learns the predicates, and counts an agent's episodes by them. The engine says what to play."""

import json
from collections.abc import Mapping

from policygraph import _native
from policygraph._cells import plain
from policygraph._play.observers import Collecting, Counting
from policygraph._play.run import EpisodeRange, Read, Run
from policygraph._progress import Progress

# For the clusters of a continuous action, where nothing else is learned.
EPISODES_CLUSTERED, ROWS_CLUSTERED = 25, 1000


def derive(
    run: Run,
    read: Read,
    episodes: EpisodeRange,
    progress: Progress,
    share: float,
    options: Mapping[str, object],
) -> _native.Graph:
    """A graph with the predicates and the asked decisions, and no counts. It takes `share` of the
    progress. The `options` are `learn`, `define` and `cuts`.
    """
    learner = _native.Learner(plain(options), episodes.length)
    collector, rounds = _native.Collector(run.actions.offered), 0
    while planned := json.loads(learner.next(progress.tick)):
        # Most agents need few of the rounds, so each takes a share of what is left.
        rounds += 1
        progress.stage(share * (1 - 0.85**rounds), "Asking" if planned["graph"] else "Watching")
        stand_in = None
        if planned["graph"]:
            graph, rules = _native.Graph(planned["graph"]), {"strategy": planned["strategy"]}
            stand_in = run.surrogate(run.actions.surrogate(graph, rules))
        collector.keep(planned["rowsPerEpisode"])
        part = EpisodeRange(episodes.seed, episodes.first + planned["offset"], planned["episodes"])
        observer = None if planned["isFinal"] else Collecting(collector)
        returns = run.play(part, progress, read, observer, stand_in, asks=observer is not None)
        learner.add(collector, returns)
    return learner.finish()


def count(
    run: Run,
    read: Read,
    episodes: EpisodeRange,
    progress: Progress,
    by: _native.Graph | None,
    settings: Mapping[str, object],
) -> _native.Graph:
    """By the predicates that a graph has saved, or else by the cells as they are."""
    offered = run.actions.offered
    if by is None and run.actions.is_continuous:
        collector = _native.Collector(offered)
        collector.keep(ROWS_CLUSTERED)
        sample = episodes._replace(length=min(episodes.length, EPISODES_CLUSTERED))
        run.play(sample, Progress(False, ""), observer=Collecting(collector))
        offered = collector.actions()
    counter = _native.Counter(offered, by)
    run.play(episodes, progress, read, Counting(counter))
    source = {
        "settings": {key: it for key, it in {**run.settings, **settings}.items() if it is not None},
        "seed": episodes.seed,
        "firstEpisode": episodes.first,
        "episodes": episodes.length,
    }
    return counter.finish(json.dumps(source))
