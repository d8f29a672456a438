"""Episodes with a planted rule, and what a graph of them must show.

A writer returns these facts about its file. Whatever it leaves out is not checked.

decisions, episodes, sequences   Counts.
actions       The count of each action.
transitions   The totals that the edges may have.
deciding      Columns that must be predicates.
seen          A pattern for all that the agent saw. No other column may be a predicate.
rule          For values of the first deciding column, the usual action, and its count if exact.
agreement     The share of decisions that the planted rule predicts.
moves         How often each value of the first deciding column follows each other.
mostStates    A bound on the graph's size.
actionRange   Numbers that the bins of a continuous action must reach beyond.
notes         Patterns that some note must match. No note may match `noNote`.
refusal       Patterns of the error that the file gets without `remedy`, the options that read it.
warning       Likewise, but a note will do.
streamNote    A pattern that some note must match if the file can be read only once.
"""

from collections import Counter

import numpy as np
import pandas as pd

CUT = -0.2


class Cases:
    """A decorator that lists a writer under a file's name, with further arguments for it."""

    def __init__(self):
        self.files = []

    def __call__(self, name, *arguments):
        def register(write):
            self.files.append((name, write, arguments))
            return write

        return register


def timeline(luck, episodes, lengths):
    sizes = luck.integers(*lengths, episodes)
    step = np.concatenate([np.arange(size) for size in sizes])
    done = step == np.repeat(sizes, sizes) - 1
    return pd.DataFrame({"episode": np.repeat(range(episodes), sizes), "step": step, "done": done})


def play(luck, width=4, deciding=2, episodes=30, lengths=(15, 40)):
    """Action 1 from CUT up, with 10% flipped. The reward and the next `obs[0]` betray it."""
    steps = timeline(luck, episodes, lengths)
    after = luck.uniform(-1, 1, (len(steps), width))
    before = np.roll(after, 1, axis=0)
    first, later = np.flatnonzero(steps.step == 0), np.flatnonzero(steps.step > 0)
    before[first] = luck.uniform(-1, 1, (episodes, width))
    signal = before[:, deciding]
    action = ((signal >= CUT) ^ (luck.random(len(steps)) < 0.1)).astype(int)
    after[:, 0] = 0.6 * after[:, 0] + action - 0.5
    before[later, 0] = after[later - 1, 0]
    return steps.assign(
        obs=list(before.astype("float32")),
        after=list(after.astype("float32")),
        signal=signal,
        action=action,
        reward=action * 0.5 + luck.choice([0, 0.25, 0.5], len(steps)),
    )


def walk(luck, choices, episodes=20, lengths=(10, 25)):
    """Mostly goes round the keys of `choices`, and takes the action that each has there."""
    steps = timeline(luck, episodes, lengths)
    at = luck.choice([0, 1], len(steps), p=[0.3, 0.7]).cumsum() % len(choices)
    place = np.array(list(choices))[at]
    return steps.assign(place=place, action=[choices[it] for it in place])


def counts(steps, successors=False):
    """With `successors`, the log has the state after an episode's last action too."""
    episodes = steps.episode.nunique()
    return {
        "decisions": len(steps),
        "episodes": episodes,
        "sequences": episodes,
        "actions": Counter(map(str, steps.action)),
        "transitions": [len(steps) - (0 if successors else episodes)],
    }


def played(steps, column, seen, successors=False, cut=CUT):
    low, high = np.quantile(steps.signal, [0.1, 0.9])
    return counts(steps, successors) | {
        "deciding": [column],
        "seen": seen,
        "rule": [{"value": low, "action": "0"}, {"value": high, "action": "1"}],
        "agreement": ((steps.signal >= cut) == steps.action).mean(),
    }


def walked(steps, column, seen=None):
    pairs = Counter(zip(steps.place, steps.action, strict=True))
    following = steps.groupby("episode").place.shift(-1).dropna().astype(steps.place.dtype)
    return counts(steps) | {
        "deciding": [column],
        "seen": seen or column,
        "rule": [{"value": it, "action": str(act), "count": n} for (it, act), n in pairs.items()],
        "moves": Counter(f"{steps.place[row]} > {it}" for row, it in following.items()),
    }


def without(truth, *facts):
    return {fact: value for fact, value in truth.items() if fact not in facts}


def spread(vectors, names):
    """A column for each part. `names` is a list, or a template such as `obs_{}`."""
    parts = np.stack(list(vectors)).T
    names = map(names.format, range(len(parts))) if isinstance(names, str) else names
    return dict(zip(names, parts, strict=True))


def table(steps, **names):
    """The columns of `steps` that are given, under the names that are their keywords."""
    return pd.DataFrame({name: steps[column] for name, column in names.items()})


def save_csv(path, columns, **options):
    pd.DataFrame(columns).to_csv(path, **{"index": False} | options)


def save_lines(path, records):
    pd.DataFrame(records).to_json(path, orient="records", lines=True)
