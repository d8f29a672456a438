"""Wall-clock timing, as in ../measure.mjs."""

import statistics
import time
from collections.abc import Callable

REPEATS = 5


def seconds_once(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def median_seconds(work: Callable[[], object]) -> float:
    """The median of several runs, after one to warm up."""
    work()
    return statistics.median(seconds_once(work) for _ in range(REPEATS))
