"""Actions of several numbers, and continuous ones."""

import numpy as np

from .truth import (
    CUT,
    Cases,
    counts,
    play,
    played,
    save_csv,
    save_lines,
    spread,
    table,
    walk,
    walked,
    without,
)

case = Cases()
DOSES = {"mild": "1,1", "fair": "1,10", "poor": "10,0", "grave": "2,50", "acute": "2,5"}


@case("03-pair-action.csv", ",", 0)
@case("03-pair-action-beside-decimals.tsv", "\t", 1)
def pair_action(path, luck, delimiter, decimals):
    steps = walk(luck, DOSES)
    rows = table(steps, action="action", state="place", trajectory="episode")
    rows["weight"] = luck.uniform(50, 90, len(steps))
    save_csv(path, rows, sep=delimiter, float_format=f"%.{decimals}f")
    return walked(steps, "state", "state|weight")


@case("03-pair-state.csv")
def pair_state(path, luck):
    steps = walk(luck, {"3,1": "up", "3,10": "down", "3,2": "left", "3,20": "right"})
    save_csv(path, table(steps, episode="episode", cell="place", move="action"))
    return walked(steps, "cell")


@case("03-real-decimal-commas.csv")
def decimal_commas(path, luck):
    steps = play(luck)
    rows = table(steps, episode="episode", action="action").assign(**spread(steps.obs, "wert{}"))
    save_csv(path, rows, sep=";", decimal=",", float_format="%.3f")
    return played(steps, "wert2", r"wert\d")


@case("joint-discrete-columns.csv", None)
@case("joint-discrete-lists.jsonl", save_lines)
@case("joint-discrete-printed.csv", save_csv)
def joint_discrete(path, luck, save_whole):
    choices = {"north": "[0,-1,2]", "south": "[0,1,2]", "east": "[1,0,0]", "west": "[1,0,1]"}
    steps = walk(luck, choices)
    parts = [np.array(it[1:-1].split(","), int) for it in steps.action]
    rows = table(steps, episode="episode", goal="place")
    if save_whole:
        save_whole(path, rows.assign(action=parts))
    else:
        save_csv(path, rows.assign(**spread(parts, "action_{}")))
    return walked(steps, "goal")


def continuous(steps, deciding, seen):
    return without(counts(steps), "actions") | {"deciding": deciding, "seen": seen}


@case("joint-continuous.jsonl")
def joint_continuous(path, luck):
    """Each part has a cause of its own, so explaining only one misses a column."""
    steps = play(luck, width=8, episodes=60)
    torque = np.sign(np.stack(steps.obs)[:, [3, 6]] - CUT) + luck.normal(0, 0.1, (len(steps), 2))
    save_lines(path, table(steps, episode="episode", obs="obs").assign(action=list(torque)))
    return continuous(steps, ["obs_3", "obs_6"], r"obs_\d")


def humanoid(luck):
    steps = play(luck, width=376, deciding=301)
    gait = np.outer(np.sign(steps.signal - CUT), luck.uniform(-0.3, 0.3, 17))
    return steps, (gait + luck.normal(0, 0.03, gait.shape)).astype("float32")


@case("wide-humanoid.csv")
def humanoid_columns(path, luck):
    steps, torque = humanoid(luck)
    columns = spread(steps.obs, "obs_{}") | spread(torque, "action_{}") | {"done": steps.done}
    save_csv(path, columns)
    return continuous(steps, ["obs_301"], r"obs_\d+")


@case("wide-humanoid.npz")
def humanoid_arrays(path, luck):
    steps, torque = humanoid(luck)
    np.savez(path, observations=np.stack(steps.obs), actions=torque, terminals=steps.done)
    return continuous(steps, ["observations_301"], r"observations_\d+")


@case("continuous-torque-mostly-steady.csv")
def steady_torque(path, luck):
    """A pendulum that is held up needs nearly the same torque on most steps."""
    steps = play(luck, width=3, episodes=60)
    swinging = steps.signal < -0.7
    torque = np.where(swinging, luck.uniform(-2, 2, len(steps)), luck.normal(0.4, 1e-4, len(steps)))
    rows = table(steps, episode="episode").assign(**spread(steps.obs, "obs_{}"), action=torque)
    save_csv(path, rows)
    return continuous(steps, ["obs_2"], r"obs_\d") | {"actionRange": [-0.8, 0.8]}
