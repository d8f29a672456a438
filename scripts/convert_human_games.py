"""Write data/human-games/ from the source release of overcooked-ai 1.1.0.

    pip install pandas
    pip download --no-deps --no-binary overcooked-ai overcooked-ai==1.1.0
    python scripts/convert_human_games.py overcooked_ai-1.1.0.tar.gz

Only start states, actions and the train/test split are kept.
"""

import argparse
import ast
import hashlib
import io
import json
import tarfile
from collections import defaultdict
from pathlib import Path
from typing import TypedDict

import pandas as pd

# Reading a pickle runs code, so nothing but this very archive is accepted.
ARCHIVE_SHA256 = "478bf319274bdb6c5bede8048ee901d088912353111ab85e9fb2bf389c6ccddf"
TRIALS = "overcooked_ai-1.1.0/src/overcooked_ai_py/data/human_data/clean_{split}_trials.pickle"
OUTPUT = Path(__file__).resolve().parent.parent / "data" / "human-games"
RENAMED_KITCHENS = {"random0": "forced_coordination", "random3": "counter_circuit"}
MOVES = [[0, -1], [0, 1], [1, 0], [-1, 0], [0, 0]]
FACINGS = ["up", "down", "right", "left"]
INTERACT = 5


class Game(TypedDict):
    split: str
    start: str
    actions: list[str]


def action_digit(action: str | list[int]) -> str:
    return str(INTERACT if isinstance(action, str) else MOVES.index(action))


def start_text(recorded: str) -> str:
    state = ast.literal_eval(recorded)
    if state["objects"] or any("held_object" in player for player in state["players"]):
        raise ValueError(f"expected a game to start in an empty kitchen, found {recorded}")
    return " ".join(
        "{},{},{}".format(*player["position"], FACINGS[MOVES.index(player["orientation"])])
        for player in state["players"]
    )


def convert_game(steps: pd.DataFrame, split: str) -> Game:
    joint_actions = [ast.literal_eval(text) for text in steps["joint_action"]]
    by_player = zip(*joint_actions, strict=True)
    return Game(
        split=split,
        start=start_text(steps["state"].iloc[0]),
        actions=["".join(map(action_digit, actions)) for actions in by_player],
    )


def read_games(archive: bytes) -> dict[str, list[Game]]:
    games: dict[str, list[Game]] = defaultdict(list)
    with tarfile.open(fileobj=io.BytesIO(archive)) as release:
        for split in ["train", "test"]:
            trials = release.extractfile(TRIALS.format(split=split))
            if trials is None:
                raise ValueError(f"expected the {split} trials in the archive")
            table = pd.read_pickle(trials)
            for _, steps in table.groupby(["layout_name", "run", "workerid_num"]):
                name = steps["layout_name"].iloc[0]
                games[RENAMED_KITCHENS.get(name, name)].append(convert_game(steps, split))
    return games


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("archive", type=Path)
    archive = parser.parse_args().archive.read_bytes()
    if hashlib.sha256(archive).hexdigest() != ARCHIVE_SHA256:
        parser.error(f"expected overcooked_ai-1.1.0.tar.gz, with SHA-256 {ARCHIVE_SHA256}")
    for kitchen, games in read_games(archive).items():
        lines = ",\n".join(json.dumps(game) for game in games)
        (OUTPUT / f"{kitchen}.json").write_text(f"[\n{lines}\n]\n", encoding="utf-8", newline="\n")
        print(f"{kitchen}: {len(games)} games")


if __name__ == "__main__":
    main()
