"""Tables that fill themselves as they are asked, one key at a time or a whole array of keys at once.

Here and in the rest of this folder, `array.take(indices)` is `array[indices]`, only quicker.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import numpy as np

from ..arrays import Integers, indices_where

K = TypeVar("K")
V = TypeVar("V")

FEW_KEYS = 64  # below so many, a dict drops repeats more quickly than arrays do


class Memo(dict[K, V]):
    """Works out the value of each new key."""

    def __init__(self, work: Callable[[K], V]) -> None:
        self.work = work

    def __missing__(self, key: K) -> V:
        value = self.work(key)
        self[key] = value
        return value


class Numbering(dict[K, int]):
    """Gives each new thing the next number, from 0. `things` turns a number back into its thing."""

    def __init__(self) -> None:
        self.things: list[K] = []

    def __missing__(self, thing: K) -> int:
        number = len(self.things)
        self[thing] = number
        self.things.append(thing)
        return number


class GrowingTable:
    """A table of whole numbers that grows by rows, and is read as an array."""

    def __init__(self, width: int) -> None:
        self.width = width
        self.cells: Integers = np.empty((1024, width), np.int64)
        self.filled = 0
        self.pending: list[Sequence[int]] = []  # rows that are not yet in the array

    def __len__(self) -> int:
        return self.filled + len(self.pending)

    def append(self, row: Sequence[int]) -> None:
        self.pending.append(row)

    def extend(self, rows: Sequence[Sequence[int]]) -> None:
        self.pending.extend(rows)

    def array(self) -> Integers:
        if self.pending:
            length = len(self)
            if length > len(self.cells):
                self.cells = np.resize(self.cells, (2 * length, self.width))
            self.cells[self.filled : length] = self.pending
            self.filled = length
            self.pending = []
        return self.cells[: self.filled]


class PairMemo:
    """Remembers a function of two small numbers, a row and a column. Its values are above 0, and 0 means unknown."""

    def __init__(self) -> None:
        self.height = 128
        self.width = 128
        self.cells = np.zeros(self.height * self.width, np.int32)

    def make_room(self, height: int, width: int) -> None:
        if height <= self.height and width <= self.width:
            return
        known = self.cells.reshape(self.height, self.width)
        new_height = max(self.height, power_of_two_above(height))
        new_width = max(self.width, power_of_two_above(width))
        larger = np.zeros((new_height, new_width), np.int32)
        larger[: self.height, : self.width] = known
        self.cells = larger.ravel()
        self.height = new_height
        self.width = new_width

    def look_up(self, rows: Integers, columns: Integers, work: Callable[[int, int, int], int]) -> Any:
        """The value of each pair. `work` is given a new pair, and one index at which the arrays ask for it."""
        keys = rows * self.width + columns
        values = self.cells.take(keys)
        if np.count_nonzero(values) == len(values):
            return values
        unknown = indices_where(values == 0)
        new_keys = self.without_repeats(keys.take(unknown), unknown)
        new_values = []
        for key, index in new_keys.items():
            row, column = divmod(key, self.width)
            new_values.append(work(row, column, index))
        self.cells[list(new_keys)] = new_values
        return self.cells.take(keys)

    def without_repeats(self, keys: Integers, indices: Integers) -> dict[int, int]:
        """One of the indices for each unknown key."""
        if len(keys) >= FEW_KEYS:
            # These cells are about to be filled, so they can be written on. Of the writes to each, only one stays.
            self.cells[keys] = indices
            stayed = self.cells.take(keys) == indices
            keys = keys[stayed]
            indices = indices[stayed]
        return dict(zip(keys.tolist(), indices.tolist(), strict=True))


def power_of_two_above(number: int) -> int:
    return 1 << number.bit_length()
