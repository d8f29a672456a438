"""JSON that is not a line for each step."""

import json

from .truth import Cases, play, played, table

case = Cases()


def dumps(value, **options):
    return json.dumps(value, default=lambda it: it.tolist(), **options)


def write_each(path, values):
    path.write_text("".join(f"{dumps(it)}\n" for it in values))


def rows_of(steps):
    return table(steps, observation="obs", done="done", action="action", reward="reward")


@case("05-pandas-columns.json", "columns")
@case("05-pandas-index.json", "index")
@case("05-pandas-records.json", "records")
@case("05-pandas-split.json", "split")
@case("05-pandas-table.json", "table")
def pandas_orient(path, luck, orient):
    steps = play(luck)
    rows_of(steps).to_json(path, orient=orient, indent=2 if orient == "records" else None)
    return played(steps, "observation_2", r"observation_\d")


@case("05-dict-of-lists.json", lambda it: it.to_dict("list"))
@case("05-steps-beside-settings.json", lambda it: {"sizes": [64], "steps": it.to_dict("records")})
def dumped(path, luck, shape):
    steps = play(luck, width=2, deciding=1)
    path.write_text(dumps(shape(rows_of(steps)), indent=1))
    return played(steps, "observation_1", r"(steps\.)?observation_\d")


@case("05-rllib-batches.json")
def rllib(path, luck):
    steps = play(luck, width=5, deciding=4)
    rows = table(steps, obs="obs", new_obs="after", actions="action", rewards="reward", t="step")
    rows = rows.assign(
        terminateds=steps.done,
        truncateds=False,
        infos=[{}] * len(steps),
        eps_id=luck.integers(10**17, 10**18, 30)[steps.episode],
        agent_index=0,
        unroll_id=steps.index // 64,
        action_dist_inputs=[[0.5 - it, it - 0.5] for it in steps.reward],
        action_logp=steps.reward - 1.1,
        vf_preds=steps.reward * 3,
        value_targets=steps.reward * 4,
    )
    batches = (it.to_dict("list") for _, it in rows.groupby("unroll_id"))
    write_each(path, ({"type": "SampleBatch"} | it for it in batches))
    return played(steps, "obs_4", r"obs_\d", successors=True)


@case("05-episode-on-each-line.jsonl", False)
@case("05-episode-on-each-line-final-observation.jsonl", True)
def episode_lines(path, luck, final):
    steps = play(luck, width=3)
    episodes = (
        {
            "observations": [*it.obs, *it.after[-1:]] if final else list(it.obs),
            "actions": it.action,
            "rewards": it.reward,
            "total_reward": it.reward.sum(),
            "success": it.action.mean() > 0.6,
        }
        for _, it in steps.groupby("episode")
    )
    write_each(path, episodes)
    return played(steps, "observations_2", r"observations_\d", successors=final)


@case("05-episodes-of-steps.jsonl", write_each)
@case("05-episodes-of-steps.json", lambda path, it: path.write_text(dumps(it)))
def nested_steps(path, luck, save):
    steps = play(luck)
    rows = table(steps, state="obs", action="action", reward="reward")
    episodes = rows.groupby(steps.episode)
    save(path, [{"episode_id": f"e{at}", "steps": it.to_dict("records")} for at, it in episodes])
    return played(steps, "state_2", r"(steps\.)?state_\d")
