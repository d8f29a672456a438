"""HDF5 by h5py, and Minari's data sets."""

from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import IO, Any

from policygraph._logs.arrays import of_episodes, of_mapping
from policygraph._logs.log import Log, refusal
from policygraph._optional import require

CACHE_BYTES = 64 << 20
"""Room for a compressed chunk of every column, or each slice would unpack them all again."""


def of_hdf5(file: IO[bytes], stack: ExitStack) -> Log:
    h5py = require("h5py", "an HDF5 file")
    root = stack.enter_context(h5py.File(file, "r", rdcc_nbytes=CACHE_BYTES))
    # D4RL keeps its policy's weights there.
    return of_mapping({name: root[name] for name in root if name != "metadata"})


def file_in(folder: Path) -> Path:
    """The file of a Minari data set, from its folder or the `data` in that."""
    for path in (folder / "data/main_data.hdf5", folder / "main_data.hdf5"):
        if path.is_file():
            return path
    raise refusal(
        f"{folder} is a folder without Minari's main_data.hdf5; expected a file, or the data set"
        " that minari.load_dataset, pandas or pyarrow reads from it"
    )


def of_minari(dataset: Any) -> Log:
    """A `MinariDataset`, in any of its formats."""

    def episodes() -> Iterator[tuple[object, Any]]:
        names = ("actions", "infos", "observations", "rewards", "terminations", "truncations")
        for episode in dataset.iterate_episodes():
            arrays = {name: getattr(episode, name) for name in names}
            yield (
                episode.id,
                {name: _as_stored(it) for name, it in arrays.items() if it is not None},
            )

    return of_episodes(episodes, len(dataset))


def _as_stored(value: object) -> object:
    if isinstance(value, tuple):
        value = {f"_index_{at}": it for at, it in enumerate(value)}
    return (
        {k: _as_stored(it) for k, it in sorted(value.items())} if isinstance(value, dict) else value
    )
