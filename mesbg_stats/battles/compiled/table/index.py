"""An index of boxes on the table, which finds those that overlap a box in a few reads."""

from collections.abc import Callable

from numba.cpython.unsafe.numbers import trailing_zeros
from numpy import uint64

from ....combat.compiled.compiling import compiled, inlined
from ..records.sizes import FAR
from ..records.terrain import CELLS_AN_INCH, Index, Terrain

Cells = tuple[int, int, int, int]  # of a box: west, east, south and north


# An index that is never negative. Compiled code then does not check whether it counts from the end.
unsigned: Callable[[int], int] = uint64  # type: ignore[assignment]


@inlined
def cell_of(position: float, extent: float) -> int:
    """The cell of a position, along an axis of the table that has this extent."""
    return int(CELLS_AN_INCH * max(0.0, min(extent, position + extent / 2)))


@inlined
def cells_of(terrain: Terrain, x0: float, y0: float, x1: float, y1: float, margin: float) -> Cells:
    """The box round two points, with a margin."""
    west = cell_of(min(x0, x1) - margin, terrain.width)
    east = cell_of(max(x0, x1) + margin, terrain.width)
    south = cell_of(min(y0, y1) - margin, terrain.depth)
    north = cell_of(max(y0, y1) + margin, terrain.depth)
    return west, east, south, north


@compiled
def no_cells(terrain: Terrain) -> Cells:
    """Where a thing that is off the table is kept: just beyond the last cell."""
    beyond_x = cell_of(FAR, terrain.width) + 1
    beyond_y = cell_of(FAR, terrain.depth) + 1
    return beyond_x, beyond_x, beyond_y, beyond_y


@compiled
def empty_index(index: Index, terrain: Terrain, words: int) -> None:
    for word in range(words):
        for cell in range(max(no_cells(terrain)[0], no_cells(terrain)[2]) + 1):
            for axis in range(2):
                index.begun[word, axis, cell] = 0
                index.ended[word, axis, cell] = 0


@compiled
def shift_axis(index: Index, number: int, axis: int, old_low: int, old_high: int, low: int, high: int) -> None:
    """A thing's bit changes in just the cells that its ends have passed."""
    word = unsigned(number >> 6)
    bit = 1 << (number & 63)
    for cell in range(min(old_low, low), max(old_low, low)):
        index.begun[word, axis, unsigned(cell)] ^= bit
    for cell in range(min(old_high, high) + 1, max(old_high, high) + 1):
        index.ended[word, axis, unsigned(cell)] ^= bit


@compiled
def move_in_index(index: Index, number: int, old: Cells, new: Cells) -> None:
    shift_axis(index, number, 0, old[0], old[1], new[0], new[1])
    shift_axis(index, number, 1, old[2], old[3], new[2], new[3])


@inlined
def overlapping(index: Index, word: int, box: Cells) -> int:
    """A bit for each of a word's 64 things that overlaps a box."""
    west, east, south, north = box
    row = unsigned(word)
    across = index.begun[row, 0, unsigned(east)] & ~index.ended[row, 0, unsigned(west)]
    return across & index.begun[row, 1, unsigned(north)] & ~index.ended[row, 1, unsigned(south)]


@inlined
def lowest_bit(bits: int) -> int:
    """The number of the lowest bit that is set. `bits &= bits - 1` then clears it."""
    return int(trailing_zeros(bits))
