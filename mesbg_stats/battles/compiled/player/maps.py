"""A map of squares, with how slow each is and how far from where a model is bound. The mind has room for one."""

from ....combat.compiled.compiling import compiled, inlined
from ..records.game import Game
from ..records.mind import SQUARES, Map
from ..records.sizes import FAR
from ..records.terrain import Piece
from ..table.geometry import length
from ..table.index import unsigned
from ..table.shapes import distance_to, half_extent

BLOCKED = 12.0  # how many times further a square counts that the model cannot stand in


@inlined
def square_at(chart: Map, x: float, y: float) -> tuple[int, int]:
    """The column and the row that are nearest to a point."""
    column = int((x - chart.west) / chart.side)
    row = int((y - chart.south) / chart.side)
    return max(0, min(SQUARES - 1, column)), max(0, min(SQUARES - 1, row))


@inlined
def middle_of(chart: Map, column: int, row: int) -> tuple[float, float]:
    return chart.west + (column + 0.5) * chart.side, chart.south + (row + 0.5) * chart.side


@compiled
def open_map(game: Game, chart: Map, x: float, y: float, across: float, margin: float) -> None:
    """A blank one round a point. Squares within a margin of the table's edge are blocked."""
    chart.west = x - across / 2
    chart.south = y - across / 2
    chart.side = across / SQUARES
    half_width = game.terrain.width / 2 - margin
    half_depth = game.terrain.depth / 2 - margin
    for column in range(SQUARES):
        for row in range(SQUARES):
            x, y = middle_of(chart, column, row)
            is_off = (abs(x) > half_width) | (abs(y) > half_depth)
            chart.paces[unsigned(column), unsigned(row)] = BLOCKED if is_off else 1.0
            chart.to_go[unsigned(column), unsigned(row)] = FAR


@compiled
def draw_piece(chart: Map, piece: Piece, margin: float, pace: float) -> None:
    half_x, half_y = half_extent(piece)
    reach = piece.rounding + margin
    west, south = square_at(chart, piece.x - half_x - reach, piece.y - half_y - reach)
    east, north = square_at(chart, piece.x + half_x + reach, piece.y + half_y + reach)
    for column in range(west, east + 1):
        for row in range(south, north + 1):
            x, y = middle_of(chart, column, row)
            here = pace if distance_to(piece, x, y) < margin else 0.0
            chart.paces[unsigned(column), unsigned(row)] = max(chart.paces[unsigned(column), unsigned(row)], here)


@compiled
def draw_circle(chart: Map, centre_x: float, centre_y: float, reach: float, delay: float) -> None:
    west, south = square_at(chart, centre_x - reach, centre_y - reach)
    east, north = square_at(chart, centre_x + reach, centre_y + reach)
    for column in range(west, east + 1):
        for row in range(south, north + 1):
            x, y = middle_of(chart, column, row)
            is_under = (x - centre_x) ** 2 + (y - centre_y) ** 2 < reach * reach
            chart.paces[unsigned(column), unsigned(row)] += delay * int(is_under)


@compiled
def mark_goal(chart: Map, x: float, y: float, inches: float) -> None:
    """A place to go to, which counts as so much further than it is. It may be off the map."""
    column, row = square_at(chart, x, y)
    near_x, near_y = middle_of(chart, column, row)
    chart.to_go[column, row] = min(chart.to_go[column, row], inches + length(x - near_x, y - near_y))


@compiled
def sweep(chart: Map, right: int, up: int) -> None:
    """Carry the distances across the map in one diagonal direction."""
    for across in range(1, SQUARES):
        column = unsigned(across if right > 0 else SQUARES - 1 - across)
        before = unsigned(across - 1 if right > 0 else SQUARES - across)
        for along in range(1, SQUARES):
            row = unsigned(along if up > 0 else SQUARES - 1 - along)
            below = unsigned(along - 1 if up > 0 else SQUARES - along)
            step = chart.paces[column, row] * chart.side
            from_before = min(chart.to_go[before, row] + step, chart.to_go[before, below] + step * 2**0.5)
            least = min(chart.to_go[column, row], from_before)
            chart.to_go[column, row] = min(least, chart.to_go[column, below] + step)


@compiled
def measure_map(chart: Map, sweeps: int) -> None:
    """From each corner in turn. A way that winds more needs more sweeps."""
    for number in range(sweeps):
        sweep(chart, 1 if number % 2 else -1, 1 if number // 2 % 2 else -1)


@compiled
def inches_by_map(chart: Map, x: float, y: float) -> float:
    column, row = square_at(chart, x, y)
    return chart.to_go[column, row]


@compiled
def next_square(chart: Map, column: int, row: int) -> tuple[int, int]:
    """The one beside a square that is best to go on to, or itself at the end of the way."""
    best = (column, row)
    steepest = 0.0
    for near_column in range(max(0, column - 1), min(SQUARES, column + 2)):
        for near_row in range(max(0, row - 1), min(SQUARES, row + 2)):
            step = max(1.0, length(near_column - column, near_row - row))
            slope = (chart.to_go[column, row] - chart.to_go[near_column, near_row]) / step
            if slope > steepest:
                steepest = slope
                best = (near_column, near_row)
    return best


@compiled
def along_the_way(chart: Map, x: float, y: float, inches: float) -> tuple[float, float]:
    """The point that is so many inches further along the shortest way."""
    column, row = square_at(chart, x, y)
    while inches > 0:
        next_column, next_row = next_square(chart, column, row)
        if next_column == column and next_row == row:
            break
        inches -= chart.side * length(next_column - column, next_row - row)
        column = next_column
        row = next_row
    return middle_of(chart, column, row)
