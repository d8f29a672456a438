"""Names that suggest a role which the data denies or confirms, and names that are missing."""

import gymnasium as gym
import numpy as np
import pandas as pd

from .truth import Cases, play, played, save_csv, spread, table, timeline, walk, walked, without

case = Cases()
UNLINKED = ["episodes", "sequences", "transitions", "moves"]


@case("02-hbayesdm.txt")
def hbayesdm(path, luck):
    steps = walk(luck, {12: 1, 34: 2, 56: 1}, episodes=9, lengths=(60, 61))
    rows = table(steps, type="place", choice="action").assign(subjID=101 + 3 * steps.episode)
    save_csv(path, rows.assign(outcome=luck.choice([-1, 1], len(steps))), sep="\t")
    return walked(steps, "type") | {"notes": ["subjID"]}


@case("02-psychopy.csv")
def psychopy(path, luck):
    steps = walk(luck, {"red": "f", "green": "j", "blue": "j"}, episodes=8, lengths=(48, 49))
    columns = {
        "colour": steps.place,
        "trials.thisN": steps.step,
        "choice": steps.action,
        "key_resp.corr": luck.choice([0, 1], len(steps), p=[0.2, 0.8]),
        "key_resp.rt": luck.normal(0.5 + 0.2 * (steps.action == "f"), 0.1),
        "participant": [f"P{it:02}" for it in steps.episode],
        "expName": "stroop",
    }
    save_csv(path, columns, encoding="utf-8-sig", lineterminator="\r\n")
    return walked(steps, "colour", "colour|expName")


@case("02-trials-restart-in-blocks.csv")
def blocks(path, luck):
    steps = walk(luck, {"A": "left", "B": "right", "C": "left"}, episodes=18, lengths=(20, 21))
    people = {"Participant": steps.episode // 3 + 1, "Block": steps.episode % 3 + 1}
    trials = {"Trial": steps.step + 1, "Stimulus": steps.place, "Choice": steps.action}
    save_csv(path, people | trials)
    # A sequence may be a person or a block, but people are never joined.
    truth = without(walked(steps, "Stimulus", "Stimulus|Block"), *UNLINKED)
    return truth | {"transitions": [len(steps) - 18, len(steps) - 6]}


@case("02-player-is-a-hand.csv")
def blackjack(path, luck):
    env, rows = gym.make("Blackjack-v1"), []
    for game in range(400):
        hand, done = env.reset(seed=int(luck.integers(10**6)))[0], False
        while not done:
            action = "hit" if hand[0] < 17 else "stick"
            rows.append((game, *hand, action))
            hand, _, done, _, _ = env.step(int(action == "hit"))
    steps = pd.DataFrame(rows, columns=["episode", "place", "dealer", "ace", "action"])
    save_csv(path, steps.rename(columns={"place": "player"}))
    return walked(steps, "player", "player|dealer|ace")


@case("02-agent-is-a-square.csv")
def race(path, luck):
    steps = timeline(luck, 40, (5, 8))
    square = pd.Series(luck.integers(1, 3, len(steps))).groupby(steps.episode).cumsum()
    steps = steps.assign(place=square.map("b{}".format), action=np.where(square % 3, "run", "jump"))
    save_csv(path, table(steps, game="episode", tick="step", Agent="place", move="action"))
    return walked(steps, "Agent")


@case("02-t-is-a-temperature.csv")
def thermostat(path, luck):
    steps = walk(luck, {21: "idle", 17: "heat", 25: "cool", 19: "heat"})
    save_csv(path, table(steps, episode="episode", T="place", action="action"))
    return walked(steps, "T")


@case("02-frequency-is-a-tone.csv", "frequency", {220: "low", 440: "low", 880: "high"})
@case("02-n-is-a-queue.csv", "n", {0: "wait", 1: "wait", 4: "serve", 7: "serve"})
def feature_named_like_a_count(path, luck, name, choices):
    steps = walk(luck, choices)
    rows = table(steps, **{name: "place"}, choice="action")
    save_csv(path, rows.assign(side=luck.choice(["left", "right"], len(steps))))
    return without(walked(steps, name, f"{name}|side"), *UNLINKED)


@case("02-real-counts.csv")
def real_counts(path, luck):
    steps = walk(luck, {"dry": "water", "damp": "wait", "wet": "drain"})
    rows = table(steps, soil="place", action="action")
    rows.assign(sun=luck.random(len(steps)) < 0.5).value_counts().to_csv(path)
    return without(walked(steps, "soil", "soil|sun"), *UNLINKED)


@case("02-real-players-take-turns.csv")
def real_players(path, luck):
    steps = walk(luck, {"ahead": "hold", "level": "probe", "behind": "risk"})
    side = steps.step % 2
    rows = table(steps, game="episode", step="step", standing="place", move="action")
    save_csv(path, rows.assign(player=np.where(side, "black", "white")))
    by_player = steps.assign(episode=2 * steps.episode + side)
    return walked(by_player, "standing") | {"episodes": steps.episode.nunique()}


def matrix(steps):
    return np.column_stack([np.stack(steps.obs), steps.action, steps.reward, steps.done])


@case("07-savetxt.txt", "no header", np.savetxt)
@case("07-savetxt-tabs.tsv", "no header", lambda path, it: np.savetxt(path, it, "%g", "\t"))
@case("07-pandas-numbered.csv", "no header|names|numbers", save_csv)
def unnamed(path, luck, cause, save):
    steps = play(luck, width=5, deciding=3)
    save(path, matrix(steps))
    remedy = {"columns": {"action": 5, "reward": 6, "terminated": 7}}
    return played(steps, "column_3", "(column_)?[0-4]") | {"refusal": [cause], "remedy": remedy}


@case("07-no-header-words.csv")
def unnamed_words(path, luck):
    steps = walk(luck, {"red": "stop", "green": "go", "amber": "slow"})
    save_csv(path, steps[["action", "episode", "place"]], header=False)
    remedy = {"columns": {"action": 0, "episode": 1}}
    return walked(steps, "column_2") | {"refusal": ["no header"], "remedy": remedy}


@case("07-savetxt-commented-header.txt", " ")
@case("07-savetxt-commented-header.csv", ",")
def commented_header(path, luck, delimiter):
    steps = play(luck, width=3, deciding=1)
    header = delimiter.join(["lift", "gap", "drag", "action", "reward", "done"])
    np.savetxt(path, matrix(steps), "%.5f", delimiter, header=header)
    return played(steps, "gap", "gap|lift|drag")


@case("07-slash-prefixes.csv", "obs/v{}", "rollout/episode agent/action env/reward")
@case("07-dot-prefixes.csv", "data.obs.v{}", "meta.episode_id data.action data.reward")
def prefixed(path, luck, state, others):
    steps = play(luck)
    rest = dict(zip(others.split(), [steps.episode, steps.action, steps.reward], strict=True))
    pd.DataFrame(rest | spread(steps.obs, state)).to_csv(path)
    return played(steps, state.format(2), state.format(r"\d"))
