"""Whether models can get to the markers on a player's own table."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ..compiled.records.sizes import MARKER_RADIUS
from ..compiled.records.terrain import Ground
from .table_pieces import TerrainPiece, distance_outside, kind_of

CELL = 0.5  # inches
LONGEST_LEAP = 2.0  # twice the height of a man

Cells = NDArray[np.bool_]


def marker_problem(
    points: list[tuple[float, float]], pieces: Sequence[TerrainPiece], width: float, depth: float, radius: float
) -> str:
    """What is wrong with the first marker that a base of this radius cannot touch, if there is one."""
    names = [
        f'the marker {x + width / 2:g}" east and {y + depth / 2:g}" north of the south-west corner' for x, y in points
    ]
    for name, point in zip(names, points, strict=True):
        for piece in pieces:
            if piece.ground >= Ground.WALL and distance_outside(piece, *point) < MARKER_RADIUS:
                return f"{name} lies in a {kind_of(piece.ground)}"
    blocking = [piece for piece in pieces if blocks(piece)]
    if not points or not blocking:
        return ""
    x, y = np.meshgrid(centres_along(width, radius), centres_along(depth, radius))
    free = np.ones(x.shape, bool)
    for piece in blocking:
        free &= distance_outside(piece, x, y) >= max(radius - CELL / 2, CELL / 2)
    open_rows = np.flatnonzero(free.any(axis=1))
    for end, rows in (("south", open_rows[:1]), ("north", open_rows[-1:])):
        reached = flooded(free, rows)
        for name, point in zip(names, points, strict=True):
            touching = np.hypot(x - point[0], y - point[1]) <= radius + MARKER_RADIUS + CELL
            if not (reached & touching).any():
                return f'a base {2 * radius:.1f}" across cannot get from the {end} edge to {name}'
    return ""


def blocks(piece: TerrainPiece) -> bool:
    if piece.ground == Ground.GAP:
        return 2 * piece.half_width > LONGEST_LEAP
    return piece.ground in (Ground.BUILDING, Ground.CRAG)


def centres_along(side: float, radius: float) -> NDArray[np.float64]:
    """The places for the centre of a base that is wholly on the table."""
    furthest = max(0.0, side / 2 - radius)
    return np.linspace(-furthest, furthest, int(2 * furthest / CELL) + 2)


def flooded(free: Cells, first_rows: NDArray[np.intp]) -> Cells:
    reached = np.zeros_like(free)
    reached[first_rows] = free[first_rows]
    while True:
        grown = reached.copy()
        grown[1:] |= reached[:-1]
        grown[:-1] |= reached[1:]
        grown[:, 1:] |= reached[:, :-1]
        grown[:, :-1] |= reached[:, 1:]
        grown &= free
        if np.array_equal(grown, reached):
            return reached
        reached = grown
