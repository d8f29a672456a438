"""Logs of Gymnasium's real CartPole, alone and in vector environments."""

import gymnasium as gym
import numpy as np
import pandas as pd
from gymnasium.vector import AutoresetMode

from .truth import Cases, played, save_csv, spread, table

case = Cases()
POLE = ["x", "x_dot", "theta", "theta_dot"]
ENVS = 3


def balance(luck, envs=ENVS, length=400, mode=AutoresetMode.NEXT_STEP):
    """A row for each step of each environment. `ignored` marks those that only reset it."""
    vector = gym.make_vec(
        "CartPole-v1", envs, "sync", {"autoreset_mode": mode}, max_episode_steps=60
    )
    obs, _ = vector.reset(seed=int(luck.integers(1000)))
    ended, number, rows = np.zeros(envs, bool), np.zeros(envs, int), []
    # Stops in mid-episode, so that no episode is left without a decision.
    while len(rows) < length * envs or any(it["done"] or it["ignored"] for it in rows[-envs:]):
        action = ((obs[:, 3] >= 0) ^ (luck.random(envs) < 0.2)).astype(int)
        after, reward, terminated, truncated, _ = vector.step(action)
        ignored = ended & (mode == AutoresetMode.NEXT_STEP)
        ended = terminated | truncated
        columns = {"env": range(envs), "number": number, "ignored": ignored, "done": ended}
        columns |= {"obs": obs, "after": after, "signal": obs[:, 3], "action": action}
        columns |= {"reward": reward, "terminated": terminated, "truncated": truncated}
        rows += [{name: it[env] for name, it in columns.items()} for env in range(envs)]
        obs, number = after, number + ended
    steps = pd.DataFrame(rows)
    return steps.assign(episode=steps.number * envs + steps.env, tick=steps.index // envs)


def balanced(steps, column, seen, successors=False):
    return played(steps[~steps.ignored], column, seen, successors, cut=0)


def whole_episodes(luck):
    steps = balance(luck, envs=1, length=1200)
    return steps[~steps.ignored & (steps.episode < steps.episode.max())].reset_index()


@case("01-cartpole-before.csv")
def before_action(path, luck):
    """The change to the next row betrays the action here too, and rightly."""
    steps = whole_episodes(luck)
    save_csv(
        path, table(steps, episode="episode", action="action").assign(**spread(steps.obs, POLE))
    )
    return balanced(steps, "theta_dot", "|".join(POLE)) | {"noNote": r"\bobserved\b"}


@case("01-cartpole-after.csv", "obs_{}")
@case("01-cartpole-next-only.csv", "next_state_{}")
def after_action(path, luck, names):
    steps = whole_episodes(luck)
    rows = table(steps, action="action", reward="reward", done="done")
    save_csv(path, rows.assign(**spread(steps.after, names)))
    # No row holds what an episode's first action was a reply to.
    known = steps[steps.episode.duplicated()]
    truth = balanced(known, names.format(3), names.format(r"\d"), successors=True)
    return truth | {"warning": [r"\bafter\b"], "remedy": {"observed": "after"}}


@case("vector-autoreset.csv", None)
@case("vector-autoreset-episode-counted-at-end.csv", lambda it: it.number)
@case("vector-autoreset-episode-counted-at-reset.csv", lambda it: it.number - it.ignored)
def next_step_autoreset(path, luck, episode_of):
    steps = balance(luck)
    rows = table(steps, global_step="tick", env_id="env").assign(**spread(steps.obs, POLE))
    rows = rows.join(steps[["action", "reward", "terminated", "truncated"]])
    save_csv(path, rows.assign(episode=episode_of(steps)) if episode_of else rows)
    truth = balanced(steps, "theta_dot", "|".join(POLE))
    # An ignored row holds the final observation, which may serve as a successor.
    truth["transitions"].append(truth["decisions"] - ENVS)
    return truth | {"notes": ["reset|ignored"]}


@case("vector-same-step-reset.csv")
def same_step_autoreset(path, luck):
    """Here the row after an end is a real decision."""
    steps = balance(luck, mode=AutoresetMode.SAME_STEP)
    rows = steps[["env", "action", "reward", "terminated", "truncated"]]
    save_csv(path, rows.assign(**spread(steps.obs, POLE)))
    return balanced(steps, "theta_dot", "|".join(POLE))


def with_starts(luck, envs):
    steps = balance(luck, envs, 1200 // envs, AutoresetMode.SAME_STEP)
    return steps.assign(start=(~steps.episode.duplicated()).astype("float32"))


@case("vector-episode-starts.csv", 1)
@case("vector-episode-starts-by-env.csv", 4)
def episode_starts(path, luck, envs):
    steps = with_starts(luck, envs)
    rows = table(steps, episode_starts="start", actions="action", rewards="reward")
    rows = rows.assign(env_idx=steps.env) if envs > 1 else rows
    save_csv(path, rows.assign(**spread(steps.obs, "obs{}")))
    return balanced(steps, "obs3", r"obs\d")


def buffer(columns, envs):
    """Stable-Baselines3's shape: steps, environments, and then the value's own."""
    stacked = {name: np.stack(list(it)) for name, it in columns.items()}
    return {name: it.reshape(-1, envs, *it.shape[1:]) for name, it in stacked.items()}


@case("06-sb3-rollout-buffer.npz", 4)
@case("06-sb3-rollout-buffer-one-env.npz", 1)
def rollout_buffer(path, luck, envs):
    steps = with_starts(luck, envs)
    columns = table(steps, observations="obs", rewards="reward", episode_starts="start")
    columns["actions"] = list(steps.action.to_numpy("float32")[:, None])
    for name in ["returns", "values", "log_probs", "advantages"]:
        columns[name] = luck.normal(steps.action, 0.5).astype("float32")
    np.savez(path, **buffer(columns, envs))
    return balanced(steps, "observations_3", r"observations_\d")


@case("06-sb3-replay-buffer.npz")
def replay_buffer(path, luck):
    steps = balance(luck, envs=2, length=600, mode=AutoresetMode.SAME_STEP)
    columns = table(steps, observations="obs", next_observations="after", rewards="reward")
    columns["actions"] = list(steps.action.to_numpy()[:, None])
    columns["dones"] = steps.done.astype("float32")
    columns["timeouts"] = (steps.truncated & ~steps.terminated).astype("float32")
    np.savez_compressed(path, **buffer(columns, 2))
    # This environment's last observation of an episode is already the next one's first.
    linked = {"transitions": [int((~steps.done).sum())], "notes": ["next episode"]}
    return balanced(steps, "observations_3", r"observations_\d") | linked
