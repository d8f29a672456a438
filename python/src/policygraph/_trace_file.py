"""A trace's file, which one recorder at a time may write."""

import csv
import gc
import gzip
import io
import math
import os
import sys
import time
import weakref
from collections import Counter
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TypeAlias

from policygraph._errors import PolicyGraphError

FilePath: TypeAlias = str | os.PathLike[str]

# A killed run loses what was not flushed. Plain text is flushed after each row, and gzip, which
# would then hardly compress, after so many rows or seconds.
MAX_PENDING_ROWS = 32
MAX_PENDING_SECONDS = 0.1

if sys.platform == "win32":
    import msvcrt

    def _set_lock(descriptor: int, is_locked: bool) -> None:
        # Windows keeps readers out of a locked range, so the range lies far from the rows.
        os.lseek(descriptor, 2**31 - 2, os.SEEK_SET)
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK if is_locked else msvcrt.LK_UNLCK, 1)

else:
    import fcntl

    def _set_lock(descriptor: int, is_locked: bool) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB if is_locked else fcntl.LOCK_UN)


# The rows that this process has written to each file. A lock alone would let recorders that are
# made together, and run one after another, replace each other's rows.
_rows_written: Counter[Path] = Counter()


class TraceFile:
    """`claim` locks the file, and `start` truncates it."""

    def __init__(self, path: FilePath) -> None:
        self._path = Path(path).absolute()
        self._key = self._path.resolve()
        self._rows_before = _rows_written[self._key]
        self._owner_pid: int | None = None
        self._is_gzipped = self._path.suffix == ".gz"
        self._pending_rows = 0
        self._flush_due = -math.inf
        # A device or a pipe can be neither locked nor truncated.
        self._is_regular = self._path.is_file() or not self._path.exists()
        if not self._path.is_fifo():
            # Opened now, so that an unwritable path fails in the constructor.
            self._path.open("ab").close()

    def claim(self) -> None:
        if self._owner_pid is not None:
            return
        with ExitStack() as stack:
            self._raw = stack.enter_context(self._path.open("ab", buffering=0))
            if self._is_regular:
                self._lock(stack)
            # The lock must outlast the streams, which write as they close.
            stream = stack.enter_context(open(self._raw.fileno(), "ab", closefd=False))  # noqa: PTH123
            self._stream, self._stack = stream, stack.pop_all()
        self._owner_pid = os.getpid()
        weakref.finalize(self, self._stack.close)

    def start(self, header: Iterable[object]) -> None:
        """The header reaches the file with the first row."""
        self._check_owner()
        if self._is_regular:
            self._raw.truncate(0)
        if self._is_gzipped:
            text = gzip.open(self._stream, "wt", encoding="utf-8", newline="")  # noqa: SIM115
        else:
            text = io.TextIOWrapper(self._stream, encoding="utf-8", newline="")
        self._text = self._stack.enter_context(text)
        self._writer = csv.writer(self._text, lineterminator="\n")
        self._writer.writerow(header)

    def write(self, row: Iterable[object]) -> None:
        self._check_owner()
        self._writer.writerow(row)
        _rows_written[self._key] += 1
        self._pending_rows += 1
        is_due = self._pending_rows == MAX_PENDING_ROWS or time.monotonic() >= self._flush_due
        if is_due or not self._is_gzipped:
            self.flush()

    def flush(self) -> None:
        self._text.flush()
        self._pending_rows, self._flush_due = 0, time.monotonic() + MAX_PENDING_SECONDS

    def close(self) -> None:
        if self._owner_pid == os.getpid():
            self._stack.close()

    def _lock(self, stack: ExitStack) -> None:
        descriptor = self._raw.fileno()
        if not _try_lock(descriptor):
            # A recorder that was dropped unclosed, as when a notebook's cell is run again, holds
            # its lock until it is collected.
            gc.collect()
            if not _try_lock(descriptor):
                raise self._in_use()
        # Closing would not unlock it while a forked worker has a copy of the descriptor.
        stack.callback(_unlock, descriptor)
        if _rows_written[self._key] != self._rows_before:
            raise self._in_use()

    def _check_owner(self) -> None:
        if self._owner_pid != os.getpid():
            raise self._in_use()

    def _in_use(self) -> PolicyGraphError:
        return PolicyGraphError(
            "invalid-argument",
            f"{self._path}: another recorder is using this file; expected one at a time. Close the "
            "other before making this one, give each its own path, or wrap a whole vector "
            "environment in one RecordVectorTrace",
        )


def _try_lock(descriptor: int) -> bool:
    try:
        _set_lock(descriptor, True)
    except (BlockingIOError, PermissionError):
        return False
    except OSError:
        # Some cluster file systems have no locks, which is no reason not to record.
        pass
    return True


def _unlock(descriptor: int) -> None:
    with suppress(OSError):
        _set_lock(descriptor, False)
