"""Arrays in npz files, and Parquet."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from .truth import Cases, play, played, spread, table, walk, walked

case = Cases()


@case("06-d4rl.npz")
def d4rl(path, luck):
    steps = play(luck, width=11, deciding=9)
    timed_out = steps.done & (steps.episode % 2 == 0)
    arrays = {
        "actions": steps.action.to_numpy("uint8"),
        "infos/action_log_probs": steps.reward - 1.5,
        "next_observations": np.stack(steps.after),
        "observations": np.stack(steps.obs),
        "rewards": steps.reward,
        "terminals": steps.done & ~timed_out,
        "timeouts": timed_out,
    }
    np.savez(path, **arrays)
    return played(steps, "observations_9", r"observations_\d+", successors=True)


@case("06-imitation.npz")
def imitation(path, luck):
    steps = play(luck)
    episodes = [it for _, it in steps.groupby("episode")]
    np.savez_compressed(
        path,
        obs=np.concatenate([[*it.obs, it.after.iloc[-1]] for it in episodes]),
        acts=steps.action,
        infos=np.array([{"TimeLimit.truncated": False} for _ in steps.index]),
        terminal=np.ones(len(episodes), bool),
        indices=np.cumsum([len(it) for it in episodes[:-1]]),
        rews=steps.reward,
    )
    return played(steps, "obs_2", r"obs_\d", successors=True)


@case("06-unusual-types.npz")
def unusual_types(path, luck):
    steps = play(luck, width=3, deciding=1)
    np.savez_compressed(
        path,
        # A transposed array is saved column by column.
        states=np.array(list(spread(steps.obs, "{}").values()), "float16").T,
        actions=steps.action.to_numpy(">i2")[:, None],
        episode_ids=np.array([f"é{it}" for it in steps.episode]),
        gamma=0.99,
        env_name="Crane-v2",
    )
    return played(steps, "states_1", r"states_\d")


@case("06-lerobot-snappy.parquet")
def lerobot(path, luck):
    steps = play(luck, width=6, deciding=5)
    columns = {
        "observation.state": pa.array(list(steps.obs), pa.list_(pa.float32(), 6)),
        "action": pa.array([[it] for it in steps.action]),
        "timestamp": (steps.step / 30).astype("float32"),
        "frame_index": steps.step,
        "episode_index": steps.episode,
        "next.reward": steps.reward.astype("float32"),
        "next.done": steps.done,
        "next.success": steps.done & (steps.action == 1),
        "index": steps.index,
        "task_index": np.zeros(len(steps), "int64"),
    }
    pq.write_table(pa.table(columns), path, compression="snappy", row_group_size=200)
    return played(steps, "observation.state_5", r"observation\.state_\d|task_index")


@case("06-polars-style-zstd.parquet")
def polars_style(path, luck):
    steps = play(luck, width=3)
    columns = {
        # Neighbours that a double cannot tell apart.
        "episode_id": pa.array(2**60 + steps.episode, pa.uint64()),
        "obs": pa.array([it.tolist() for it in steps.obs], pa.large_list(pa.float64())),
        "action": pa.array(steps.action, pa.int8()),
    }
    pq.write_table(pa.table(columns), path, compression="zstd", use_dictionary=False)
    return played(steps, "obs_2", r"obs_\d")


@case("06-structs-gzip.parquet")
def structs(path, luck):
    steps = play(luck, width=4, deciding=3)
    states = [{"arm": {"angles": it[:3].tolist(), "grip": float(it[3])}} for it in steps.obs]
    rows = pa.table({"state": states, "act": steps.action, "done": steps.done})
    pq.write_table(rows, path, compression="gzip", data_page_version="2.0", row_group_size=97)
    return played(steps, "state.arm.grip", r"state\.arm\..+")


@case("06-pandas-categories-nanoseconds.parquet", "ns", "UTC")
@case("06-pandas-categories-milliseconds.parquet", "ms", None)
def categories(path, luck, unit, zone):
    steps = walk(luck, {"cart": "nudge", "browse": "suggest", "pay": "wait"})
    times = pd.date_range("2025-02-27", periods=len(steps), freq="250ms", tz=zone, unit=unit)
    rows = table(steps, page="place", action="action").astype("category")
    rows = rows.assign(timestamp=times, episode=steps.episode)
    # Shuffling also makes pandas save its index as a column.
    rows.sample(frac=1, random_state=luck).to_parquet(path, compression=None)
    return walked(steps, "page")


@case("06-null-final-actions.parquet")
def null_actions(path, luck):
    steps = play(luck)
    finals = table(steps[steps.done], episode="episode", obs="after")
    rows = pd.concat([steps[["episode", "obs", "action"]], finals]).astype({"action": "Int64"})
    rows.sort_values("episode", kind="stable").to_parquet(path, index=False)
    return played(steps, "obs_2", r"obs_\d", successors=True)
