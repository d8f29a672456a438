"""Python values printed into cells, and text that must keep its meaning."""

import unicodedata

import numpy as np

from .truth import Cases, play, played, save_csv, save_lines, table, walk, walked

case = Cases()


def tensor(values, extra=""):
    """As PyTorch prints a batch of one, six numbers to a line."""
    cells = [f"{it:7.4f}" for it in values]
    lines = [", ".join(cells[at : at + 6]) for at in range(0, len(cells), 6)]
    return "tensor([[" + ",\n         ".join(lines) + f"]]{extra})"


def printed_dict(values):
    return {"arm": values[:2], "target": {"distance": values[2], "kind": "cube"}, "held": None}


@case("04-wrapped-arrays.csv", 14, 11, "obs_11", lambda it: it.astype(float))
@case("04-scientific-arrays.csv", 7, 5, "obs_5", lambda it: it * np.r_[1e-6, np.ones(6)])
@case("04-array-reprs.csv", 9, 7, "obs_7", repr)
@case("04-matrices.csv", 6, 5, "obs_1_2", lambda it: it.reshape(2, 3))
@case("04-tuples-of-numpy-scalars.csv", 3, 1, "obs_1", tuple)
@case("04-dicts.csv", 3, 2, "obs.target.distance", printed_dict)
def printed_observations(path, luck, width, deciding, column, show):
    steps = play(luck, width, deciding)
    rows = table(steps, reward="reward", action="action", done="done")
    rows.assign(obs=steps.obs.map(show), next_obs=steps.after.map(show)).to_csv(path)
    return played(steps, column, r"obs[_.].+", successors=True)


@case("04-numpy-scalars.csv")
def numpy_scalars(path, luck):
    steps = play(luck, width=2, deciding=1)
    columns = {
        "action": map(repr, steps.action.to_numpy()),
        "fuel": (repr(it[0]) for it in steps.obs),
        "tilt": map(repr, steps.signal.to_numpy()),
        "reward": map(repr, steps.reward.to_numpy()),
        "terminated": map(repr, steps.done.to_numpy()),
    }
    save_csv(path, {name: list(cells) for name, cells in columns.items()})
    return played(steps, "tilt", "fuel|tilt")


@case("04-tensors-on-a-device.csv", ", device='cuda:0'", ", device='cuda:0'")
@case("04-tensors-with-gradients.csv", ",\n       grad_fn=<TanhBackward0>", ", dtype=torch.int32")
def tensors(path, luck, of_state, of_action):
    steps = play(luck, width=8, deciding=6)
    columns = {
        "episode": steps.episode,
        "state": [tensor(it, of_state) for it in steps.obs],
        "action": [f"tensor([[{it}]]{of_action})" for it in steps.action],
        "log_prob": [f"tensor({it - 1.2:.4f}, grad_fn=<SqueezeBackward1>)" for it in steps.reward],
    }
    save_csv(path, columns)
    return played(steps, "state_6", r"state(_0)?_\d")


@case("text-quotes-span-lines.csv", "\n")
@case("text-quotes-span-lines-crlf.csv", "\r\n")
def quotes(path, luck, ending):
    # The inner lines look like whole rows.
    prompts = ['Say "when"', "Pick one:\n7,menu,wait\n8,menu,wait", "Sure?\n\nYes, or no"]
    steps = walk(luck, dict(zip(prompts, ["speak", "pick", "confirm"], strict=True)))
    rows = table(steps, episode="episode", screen="place", action="action")
    save_csv(path, rows, lineterminator=ending)
    return walked(steps, "screen")


@case("text-versions.csv", ["1.1", "1.10", "1.2", "1.2.1"], save_csv)
@case("text-versions.jsonl", ["1.1", "1.10", "1.2", "1.20"], save_lines)
@case("text-versions.parquet", ["1.1", "1.10", "1.2", "1.20"], lambda path, it: it.to_parquet(path))
def versions(path, luck, names, save):
    steps = walk(luck, dict(zip(names, ["patch", "keep", "test", "ship"], strict=True)))
    save(path, table(steps, episode="episode", release="place", action="action"))
    return walked(steps, "release")


@case("text-accents.csv")
def accents(path, luck):
    steps = walk(luck, {"café": "arrêter", "forêt": "marcher", "한강": "pêcher"})
    forms = luck.choice(["NFC", "NFD"], len(steps))
    rows = table(steps, episode="episode", lieu="place", action="action")
    for name in ["lieu", "action"]:
        rows[name] = list(map(unicodedata.normalize, forms, rows[name]))
    save_csv(path, rows)
    return walked(steps, "lieu")
