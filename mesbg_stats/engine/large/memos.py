"""Tables that fill themselves as they are asked, one key at a time or a whole array of keys at once."""

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from ..layers import Integers

K = TypeVar("K")
V = TypeVar("V")

SLOTS_A_ROW = 4  # in a hash table, so that few rows meet


class Memo(dict[K, V]):
    def __init__(self, work: Callable[[K], V]) -> None:
        self.work = work

    def __missing__(self, key: K) -> V:
        value = self[key] = self.work(key)
        return value


class Numbers(dict[K, int]):
    """Gives each new thing the next number."""

    def __init__(self) -> None:
        self.things: list[K] = []

    def __missing__(self, thing: K) -> int:
        number = self[thing] = len(self.things)
        self.things.append(thing)
        return number


class Rows:
    """A table of whole numbers that grows a row at a time, and is read as an array."""

    def __init__(self, width: int) -> None:
        self.added: list[Any] = []
        self.cells, self.filled = np.empty((1024, width), np.int64), 0

    def __len__(self) -> int:
        return self.filled + len(self.added)

    def array(self) -> Integers:
        if added := self.added:
            first, self.filled, self.added = self.filled, self.filled + len(added), []
            if self.filled > len(self.cells):
                self.cells = np.resize(self.cells, (2 * self.filled, self.cells.shape[1]))
            self.cells[first : self.filled] = added
        return self.cells


class Grid:
    """A function of two small numbers, which gives a number above 0."""

    def __init__(self) -> None:
        self.height, self.shift = 128, 7
        self.cells = np.zeros(self.height << self.shift, np.int32)

    def fit(self, height: int, width: int) -> None:
        if height > self.height or width > 1 << self.shift:
            known = self.cells.reshape(self.height, -1)
            self.height, self.shift = max(self.height, 1 << height.bit_length()), max(self.shift, width.bit_length())
            self.cells = np.zeros(self.height << self.shift, np.int32)
            self.cells.reshape(self.height, -1)[: len(known), : known.shape[1]] = known

    def at(self, rows: Integers, columns: Integers, work: Callable[..., int]) -> Any:
        """The value at each row and column. `work` is given a new pair, and one place where it is asked for."""
        cells, keys = self.cells, (rows << self.shift) + columns
        found = cells.take(keys)
        if np.count_nonzero(found) < len(found):
            missing = (found == 0).nonzero()[0]
            unknown = keys.take(missing)
            places = (
                dict(zip(unknown.tolist(), missing.tolist(), strict=True))
                if len(missing) < 64
                else self.first(unknown, missing)
            )
            shift, last = self.shift, (1 << self.shift) - 1
            cells[list(places)] = [work(key >> shift, key & last, place) for key, place in places.items()]
            found = cells.take(keys)
        return found

    def first(self, keys: Integers, places: Integers) -> dict[int, int]:
        """One of the places for each key. The keys' cells are unknown, so they can be written on meanwhile."""
        self.cells[keys] = places
        kept = self.cells.take(keys) == places
        return dict(zip(keys[kept].tolist(), places[kept].tolist(), strict=True))


class RowNumbers:
    """Gives each new row of numbers the next number, for an array of rows at once. It is a hash table in arrays."""

    def __init__(self, width: int) -> None:
        self.table, self.count = np.zeros((8192, width), np.int32), 0
        self.slots = np.zeros(SLOTS_A_ROW * len(self.table), np.int32)  # one more than the number of the row in each
        self.mixers = np.array([pow(0x9E3779B97F4A7C15, column + 1, 2**64) for column in range(width)], np.uint64)

    def rows(self, first: int, last: int) -> Integers:
        return self.table[first : min(last, self.count)].astype(np.int64)

    def of(self, rows: Integers) -> Any:
        if self.count + len(rows) > len(self.table):
            self.grow(1 << (2 * self.count + len(rows)).bit_length())
        slots = self.hashed(rows)
        numbers, others = self.probe(slots, rows)
        places = others
        while len(places):
            slots, rows = (slots.take(others) + 1) & (len(self.slots) - 1), rows.take(others, 0)
            numbers[places], others = self.probe(slots, rows)
            places = places.take(others)
        return numbers

    def hashed(self, rows: Integers) -> Any:
        return (rows.view(np.uint64) @ self.mixers >> np.uint64(65 - len(self.slots).bit_length())).view(np.int64)

    def probe(self, slots: Integers, rows: Integers) -> tuple[Any, Any]:
        """The number in each row's slot, and the rows whose slot another has. A free slot goes to one that wants it."""
        found = self.slots.take(slots)
        if len(free := (found == 0).nonzero()[0]):
            wanted = slots.take(free)
            self.slots[wanted] = free
            won = free[self.slots.take(wanted) == free]
            first, self.count = self.count, self.count + len(won)
            self.table[first : self.count] = rows.take(won, 0)
            self.slots[slots.take(won)] = np.arange(first + 1, self.count + 1)
            found = self.slots.take(slots)
        found -= 1
        differing = (self.table.take(found, 0) != rows).ravel().nonzero()[0] // rows.shape[1]
        return found, differing[np.append(True, differing[1:] != differing[:-1])] if len(differing) else differing

    def grow(self, rows: int) -> None:
        known, self.table = self.rows(0, self.count), np.empty((rows, self.table.shape[1]), np.int32)
        self.table[: self.count] = known
        self.slots = np.zeros(SLOTS_A_ROW * rows, np.int32)
        slots, numbers = self.hashed(known), np.arange(1, self.count + 1)
        while len(numbers):
            free = self.slots.take(slots) == 0
            self.slots[slots[free]] = numbers[free]
            others = self.slots.take(slots) != numbers
            slots, numbers = (slots[others] + 1) & (len(self.slots) - 1), numbers[others]
