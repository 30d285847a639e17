"""Give each different row of whole numbers a number, for a whole array of rows at once."""

from typing import Any

import numpy as np

from ..arrays import Flags, Integers, indices_where
from .memos import power_of_two_above

SLOTS_A_ROW = 4  # so that few rows want the same slot
EMPTY = 0  # any other slot holds one more than the number of its row
GOLDEN_RATIO = 0x9E3779B97F4A7C15  # its fraction, in 64 bits: multiplying by it spreads numbers evenly


class RowNumbering:
    """A hash table in arrays. A row whose slot is taken by another tries the next slot, and so on."""

    def __init__(self, width: int) -> None:
        self.width = width
        self.count = 0
        self.table = np.zeros((8192, width), np.int32)  # the rows, by number
        self.slots = np.zeros(SLOTS_A_ROW * len(self.table), np.int32)  # always a power of two of them
        multipliers = [pow(GOLDEN_RATIO, column + 1, 2**64) for column in range(width)]
        self.multipliers = np.array(multipliers, np.uint64)

    def rows(self, start: int, stop: int) -> Integers:
        """The rows that have these numbers, as far as there are any."""
        return self.table[start : min(stop, self.count)].astype(np.int64)

    def numbers_of(self, rows: Integers) -> Any:
        """The number of each row. New rows get the next numbers."""
        if self.count + len(rows) > len(self.table):
            self.grow(power_of_two_above(2 * self.count + len(rows)))
        slots = self.first_slots(rows)
        numbers = self.claim(slots, rows)
        clashes = self.clashes(numbers, rows)
        unsettled = clashes  # indices in `numbers`, while `clashes` are indices among the rows that are left
        while len(unsettled):
            rows = rows.take(clashes, axis=0)
            slots = self.next_slots(slots.take(clashes))
            found = self.claim(slots, rows)
            numbers[unsettled] = found
            clashes = self.clashes(found, rows)
            unsettled = unsettled.take(clashes)
        return numbers

    def first_slots(self, rows: Integers) -> Any:
        """The top bits of each row's hash, as many as it takes to name a slot."""
        hashes = rows.view(np.uint64) @ self.multipliers
        slot_bits = len(self.slots).bit_length() - 1
        return (hashes >> np.uint64(64 - slot_bits)).view(np.int64)

    def next_slots(self, slots: Integers) -> Any:
        """After the last slot comes the first."""
        last_slot = len(self.slots) - 1
        return (slots + 1) & last_slot

    def claim(self, slots: Integers, rows: Integers) -> Any:
        """Give each empty slot to one of the rows that want it, and return the number of the row in each slot."""
        contents = self.slots.take(slots)
        claimants = indices_where(contents == EMPTY)
        if len(claimants):
            wanted = slots.take(claimants)
            self.slots[wanted] = claimants  # of the writes to each slot, only one stays
            winners = claimants[self.slots.take(wanted) == claimants]
            first_new = self.count
            self.count += len(winners)
            self.table[first_new : self.count] = rows.take(winners, axis=0)
            self.slots[slots.take(winners)] = np.arange(first_new + 1, self.count + 1)
            contents = self.slots.take(slots)
        contents -= 1
        return contents

    def clashes(self, numbers: Integers, rows: Integers) -> Integers:
        """The indices of the rows that have found another row's number. It is quicker than `any(axis=1)`."""
        differs = self.table.take(numbers, axis=0) != rows
        indices: Integers = indices_where(differs.ravel()) // self.width  # once for each cell that differs
        if not len(indices):
            return indices
        is_first_of_row: Flags = np.append(True, indices[1:] != indices[:-1])
        return indices[is_first_of_row]

    def grow(self, capacity: int) -> None:
        """Make room for so many rows, and find each known row a slot again."""
        known = self.rows(0, self.count)
        self.table = np.empty((capacity, self.width), np.int32)
        self.table[: self.count] = known
        self.slots = np.zeros(SLOTS_A_ROW * capacity, np.int32)
        slots = self.first_slots(known)
        contents = np.arange(1, self.count + 1)
        while len(contents):
            is_empty = self.slots.take(slots) == EMPTY
            self.slots[slots[is_empty]] = contents[is_empty]
            has_lost = self.slots.take(slots) != contents
            slots = self.next_slots(slots[has_lost])
            contents = contents[has_lost]
