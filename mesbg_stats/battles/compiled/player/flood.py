"""Where a model might get to, among the bases round it. Most searches for a path fail, and this shows which would.

The squares round the model are bits, with one word for each row. A flood spreads from the middle by a square at each
step, and diagonally at every other. It errs on the hopeful side: it ignores terrain, and only a square that is all but
wholly under a base stops it.
"""

from math import ceil, floor, sqrt

from ....combat.compiled.compiling import compiled, inlined
from ....combat.compiled.state import has_bit
from ....engine.records import Array
from ..records.game import Game
from ..records.mind import FLOOD_ROWS, Flood, Mind
from ..records.sizes import HAIR, TOUCH, ZONE
from ..records.state import Figure
from ..table.bases import zone_holds
from ..table.figures import BOTH, found, gap, within
from ..table.index import unsigned

SPREADS = 15
MIDDLE = 2 * SPREADS + 1  # the row and the column where it starts
HALF_A_SIDE = 0.5  # of a square
HALF_DIAGONAL = 0.71
IN_ZONES = 1.5  # the last inches of a move, which may be in Control Zones


@inlined
def in_squares(flood: Flood, x: float, y: float) -> tuple[float, float]:
    """A point as a column and a row."""
    return MIDDLE + (x - flood.x) / flood.side, MIDDLE + (y - flood.y) / flood.side


@inlined
def rows_of(row: float, radius: float) -> range:
    """Those that cross a circle."""
    return range(max(0, ceil(row - radius)), min(FLOOD_ROWS - 2, floor(row + radius)) + 1)


@inlined
def chord_of(column: float, height: float, radius: float) -> int:
    """The squares of a row that have their middles in a circle, whose own is so far above or below."""
    half = sqrt(max(0.0, radius * radius - height * height))
    first = min(FLOOD_ROWS - 2, max(0, ceil(column - half)))
    beyond = min(FLOOD_ROWS - 2, max(0, floor(column + half) + 1))
    return (1 << beyond) - (1 << first)


@compiled
def dam(flood: Flood, rows: Array[int], other: Figure, inches: float) -> None:
    """Close the squares that are all but wholly within so many inches of a model's middle."""
    column, row = in_squares(flood, other.x, other.y)
    radius = inches / flood.side - HALF_A_SIDE
    for number in rows_of(row, radius):
        rows[unsigned(number)] &= ~chord_of(column, number - row, radius)


@inlined
def spread(flood: Flood, open_rows: Array[int]) -> None:
    """By two steps: one to each side, and one to each side and corner."""
    for row in range(1, FLOOD_ROWS - 1):
        here = flood.reached[row]
        around = flood.reached[row - 1] | flood.reached[row + 1] | here << 1 | here >> 1
        flood.halfway[row] = (here | around) & open_rows[row]
    for row in range(1, FLOOD_ROWS - 1):
        here = flood.halfway[row - 1] | flood.halfway[row] | flood.halfway[row + 1]
        flood.reached[row] = (here | here << 1 | here >> 1) & open_rows[row]


@compiled
def pour(game: Game, flood: Flood, figure: Figure) -> None:
    flood.x = figure.x
    flood.y = figure.y
    flood.side = max(HAIR, figure.move_left) / (2 * SPREADS - 1)  # with a square to spare, for rounding
    for row in range(FLOOD_ROWS):
        flood.off_bases[row] = -1
        flood.off_zones[row] = -1
        flood.reached[row] = 0
    for place in within(game, BOTH, figure, figure.move_left):
        other = found(game, place)
        dam(flood, flood.off_bases, other, figure.radius + other.radius)
        if other.side != figure.side and other.has_zone and gap(figure, other) > ZONE - TOUCH:
            if zone_holds(game, figure, figure.x, figure.y, other):
                dam(flood, flood.off_zones, other, figure.radius + other.radius + ZONE)
    for row in range(FLOOD_ROWS):
        flood.off_zones[row] &= flood.off_bases[row]
    flood.reached[MIDDLE] = 1 << MIDDLE
    late_spreads = min(SPREADS, ceil(IN_ZONES / flood.side / 2))
    for _ in range(SPREADS - late_spreads):
        spread(flood, flood.off_zones)
    for _ in range(late_spreads):
        spread(flood, flood.off_bases)
    flood.is_poured = True


@compiled
def forget_searches(mind: Mind) -> None:
    """What they found holds for one model, while nothing moves."""
    mind.searches += 1
    mind.flood.is_poured = False


@compiled
def pour_if_dry(game: Game, flood: Flood, figure: Figure) -> None:
    """Not for a model that can pass over bases, or through them."""
    if not flood.is_poured and not figure.flies and not game.setup.has_phantoms:
        pour(game, flood, figure)


@compiled
def might_reach(flood: Flood, x: float, y: float) -> bool:
    """For a point that is within the Move. Any of the four squares round it will do, since it is often at a base."""
    if not flood.is_poured:
        return True
    column, row = in_squares(flood, x, y)
    two_rows = flood.reached[int(row)] | flood.reached[int(row) + 1]
    return has_bit(two_rows, int(column)) or has_bit(two_rows, int(column) + 1)


@compiled
def might_touch(flood: Flood, figure: Figure, other: Figure) -> bool:
    if not flood.is_poured:
        return True
    column, row = in_squares(flood, other.x, other.y)
    radius = (figure.radius + other.radius) / flood.side + HALF_DIAGONAL
    for number in rows_of(row, radius):
        if flood.reached[unsigned(number)] & chord_of(column, number - row, radius):
            return True
    return False
