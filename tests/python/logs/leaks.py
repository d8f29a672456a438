"""Values from after the action, and logs whose first rows mislead."""

import numpy as np

from .truth import CUT, Cases, play, played, save_csv, save_lines, spread, table, timeline

case = Cases()


def policy_outputs(steps, luck):
    """Scores that favour the action taken, so that they would be chosen as predicates."""
    scores = luck.normal(0, 0.3, (len(steps), 2)) + np.eye(2)[steps.action]
    return scores, -0.9 + 0.6 * steps.action + luck.normal(0, 0.2, len(steps))


@case("01-tianshou-nested.jsonl")
def tianshou(path, luck):
    steps = play(luck, width=5, deciding=3)
    scores, _ = policy_outputs(steps, luck)
    records = {
        "obs_next": [{"joints": it[:3], "gap": it[3], "load": it[4]} for it in steps.after],
        "rew": steps.reward,
        "act": steps.action,
        "obs": [{"joints": it[:3], "gap": it[3], "load": it[4]} for it in steps.obs],
        "policy": [{"logits": it} for it in scores],
        "terminated": steps.done & (steps.episode % 3 > 0),
        "truncated": steps.done & (steps.episode % 3 == 0),
        "done": steps.done,
    }
    save_lines(path, records)
    return played(steps, "obs.gap", r"obs\.(joints_\d|gap|load)", successors=True)


@case("01-torchrl-next.jsonl")
def torchrl(path, luck):
    steps = play(luck, width=3)
    scores, log_prob = policy_outputs(steps, luck)
    records = {
        "action": steps.action,
        "collector": [{"traj_ids": it} for it in steps.episode],
        # The flag at the root belongs to the observation before the action.
        "done": [[False]] * len(steps),
        "logits": list(scores),
        "next": [
            {"done": [it.done], "observation": it.after, "reward": [it.reward]}
            for it in steps.itertuples()
        ],
        "observation": steps.obs,
        "sample_log_prob": log_prob,
    }
    save_lines(path, records)
    return played(steps, "observation_2", r"observation_\d", successors=True)


@case("01-d4rl-columns.csv", "observations_{}", "next_observations_{}", "actions rewards terminals")
@case("01-state-prime.csv", "s{}", "s{}_prime", "a r done")
@case("01-camel-case.csv", "state{}", "nextState{}", "action reward isDone")
def successor_columns(path, luck, before, after, others):
    steps = play(luck, width=6, deciding=4)
    rest = dict(zip(others.split(), [steps.action, steps.reward, steps.done], strict=True))
    save_csv(path, spread(steps.after, after) | rest | spread(steps.obs, before))
    return played(steps, before.format(4), before.format(r"\d"), successors=True)


@case("01-ppo-outputs.csv", "logits_{}", ["logprob", "value", "entropy", "advantage", "return"])
@case("01-dqn-outputs.csv", "q_values_{}", ["max_q", "td_error", "action_prob"])
def own_outputs(path, luck, score_names, names):
    steps = play(luck)
    outputs = spread(policy_outputs(steps, luck)[0], score_names)
    outputs |= {name: policy_outputs(steps, luck)[1] for name in names}
    rows = table(steps, episode="episode", action="action")
    save_csv(path, rows.assign(**spread(steps.obs, ["x", "y", "tilt", "speed"]), **outputs))
    return played(steps, "tilt", "x|y|tilt|speed")


@case("01-episode-success.csv", "success", [False, True])
@case("01-episode-result.csv", "result", ["lost", "won"])
def result_of_episode(path, luck, name, values):
    steps = play(luck)
    share = steps.groupby("episode").action.transform("mean")
    result = np.array(values)[(share > share.median()).astype(int)]
    rows = table(steps, ep="episode", t="step", action="action")
    save_csv(path, rows.assign(**spread(steps.obs, "sensor{}"), **{name: result}))
    return played(steps, "sensor2", r"sensor\d") | {"notes": [name]}


@case("01-bland-giveaway-number.csv", lambda action, noise: 3.0 * action + noise)
@case("01-bland-giveaway-word.csv", lambda action, _: np.where(action, "high", "low"))
def giveaway(path, luck, effect):
    steps = play(luck)
    rows = table(steps, episode="episode", action="action").assign(**spread(steps.obs, "f{}"))
    save_csv(path, rows.assign(valve=effect(steps.action, luck.random(len(steps)))))
    return {"decisions": len(steps), "notes": [r"valve.*(away|after)|(away|after).*valve"]}


def long_log(path, steps, columns):
    rows = table(steps, episode="episode", step="step", action="action").assign(**columns)
    save_csv(path, rows.round(4))


@case("long-random-warm-up.csv")
def warm_up(path, luck):
    steps = timeline(luck, 900, (80, 120))
    obs = luck.uniform(-1, 1, (len(steps), 12)).round(3)
    # It still explores after the warm-up.
    random = (steps.index < 50_000) | (luck.random(len(steps)) < 0.2)
    action = np.where(random, luck.integers(2, size=len(steps)), obs[:, 11] >= CUT)
    steps = steps.assign(signal=obs[:, 11], action=action)
    long_log(path, steps, spread(obs, "obs_{}"))
    change = r"\b(early|earlier|late|later)\b"
    return played(steps, "obs_11", r"obs_\d+") | {"notes": [change], "streamNote": change}


@case("long-column-varies-late.csv")
def varies_late(path, luck):
    steps = play(luck, width=2, deciding=1, episodes=750, lengths=(80, 120))
    wind = np.where(steps.index < 55_000, 0, luck.normal(0, 5, len(steps)))
    long_log(path, steps, spread(steps.obs, ["height", "slope"]) | {"wind": wind})
    return played(steps, "slope", "height|slope|wind") | {"mostStates": 200, "streamNote": "wind"}
