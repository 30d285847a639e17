"""Share compiled trials among threads, and count how they end."""

from collections import Counter
from collections.abc import Callable, Sequence
from threading import Lock
from time import perf_counter

import numpy as np
from numpy.typing import NDArray

from ..engine.threads import share

Endings = NDArray[np.int64]

PILOT = 256  # trials, which are timed
BATCH_SECONDS = 0.05  # after a batch the kernel returns, for Ctrl-C and the progress bar
LARGEST_BATCH = 2**16


def count_endings(play: Callable[[int, Endings], None], trials: int, progress: Callable[[float], None]) -> Counter[int]:
    """`play` fills an array with the endings of the trials from some number on.

    Each trial is seeded by its number, so neither the size of a batch nor the number of threads changes the count.
    """
    counted = Counter[int]()
    lock = Lock()

    def batch(first: int, size: int) -> None:
        endings = np.empty(min(size, trials - first), np.int64)
        play(first, endings)
        distinct, counts = np.unique(endings, return_counts=True)
        with lock:
            counted.update(dict(zip(distinct.tolist(), counts.tolist(), strict=True)))

    batch(0, 0)  # this compiles, or loads
    began = perf_counter()
    batch(0, PILOT)
    pilot_seconds = max(1e-6, perf_counter() - began)
    size = min(LARGEST_BATCH, PILOT + int(PILOT * BATCH_SECONDS / pilot_seconds))
    firsts = range(PILOT, trials, size)
    share(len(firsts), lambda task: batch(firsts[task], size), progress)
    return counted


def unpacked(ending: int, widths: Sequence[int]) -> list[int]:
    """The figures that one number holds, given their widths in bits, highest first."""
    figures = []
    for width in reversed(widths):
        ending, figure = divmod(ending, 1 << width)
        figures.append(figure)
    return figures[::-1]
