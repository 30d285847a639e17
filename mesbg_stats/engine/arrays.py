"""Kinds of numpy array, and lists of lists kept flat: all of their items in one array, and where each list starts."""

import numpy as np
from numpy.typing import NDArray

Flags = NDArray[np.bool_]
Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Picks = NDArray[np.uint8]  # the option that is taken at each choice


def indices_where(flags: Flags) -> Integers:
    """`np.flatnonzero` for one dimension, without its overhead."""
    return flags.nonzero()[0]


def starts_of(widths: Integers) -> Integers:
    """Where each of some lists starts, if they are so long and stand end to end."""
    starts: Integers = widths.cumsum() - widths
    return starts


def starts_and_end_of(widths: Integers) -> Integers:
    """The same, and then where the last one ends."""
    return np.append(0, widths.cumsum())


def ranges(starts: Integers, widths: Integers) -> Integers:
    """So many numbers from each start on, in one array: starts 10 and 20 with widths 2 and 1 give 10, 11, 20."""
    shifts: Integers = (starts - starts_of(widths)).repeat(widths)
    return shifts + np.arange(len(shifts))
