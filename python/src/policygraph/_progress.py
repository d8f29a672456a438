"""How far a long call is."""

import sys
from collections.abc import Callable
from typing import Self, TextIO, TypeAlias

from tqdm.std import tqdm

from policygraph._errors import invalid

OnProgress: TypeAlias = bool | Callable[[float], object]
"""True shows a bar once a call has taken a second. A function is given the share that is done."""

BAR = "{desc}: {percentage:3.0f}%|{bar}| {elapsed}"


def status_stream() -> TextIO:
    """A notebook shows standard error in red, as if something had gone wrong."""
    return sys.stdout if "ipykernel" in sys.modules else sys.stderr


class Progress:
    """A context manager. A call that has stages gives each a part of the whole."""

    def __init__(self, progress: OnProgress, label: str) -> None:
        if not isinstance(progress, bool) and not callable(progress):
            raise invalid("progress", progress, "True, False or a function")
        self._report = progress if callable(progress) else None
        self._bar = tqdm(
            desc=label,
            file=status_stream(),
            total=1,
            bar_format=BAR,
            delay=1,
            mininterval=0.5,
            miniters=0,
            leave=False,
            disable=progress is not True,
        )
        self._start, self._end, self.done = 0.0, 1.0, 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, *_: object) -> None:
        self._bar.close()
        if kind is None and self._report:
            self._report(1.0)

    def stage(self, end: float, label: str | None = None) -> None:
        """Later reports fill the whole from where it stands up to `end`."""
        self._start, self._end = self.done, end
        if label:
            self._bar.set_description_str(label, refresh=False)

    def report(self, share: float) -> None:
        self.done = max(self.done, self._start + share * (self._end - self._start))
        self.tick()

    def tick(self) -> None:
        """Shows that work goes on, where it cannot tell how far it is."""
        self._bar.update(self.done - self._bar.n)
        if self._report:
            self._report(self.done)
