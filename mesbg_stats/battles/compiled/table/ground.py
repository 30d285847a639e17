"""What terrain does to a move: what a line costs to walk, and what first bars it.

A model is in the ground that lies under the middle of its base. No part of a base may overlap a building, a crag, or a
barrier that the model cannot simply step over.
"""

from math import copysign

from ....combat.compiled.compiling import compiled, inlined
from ....combat.compiled.records import NOBODY
from ....combat.compiled.state import has_bit
from ..records.game import Game
from ..records.machines import Machine
from ..records.setup import Traits
from ..records.sizes import FAR, HAIR, SLACK
from ..records.state import Figure
from ..records.terrain import Ground, Piece, Terrain, Way
from .figures import traits_of
from .geometry import heading
from .index import cells_of, empty_index, lowest_bit, move_in_index, no_cells, overlapping, unsigned
from .shapes import distance_to, half_extent, in_frame, may_meet, on_table, span_of

SWIMMING_PACE = 2.0  # the Move that an inch of deep water costs, unless the Swim test was a 6
BEASTS_STEP = 2.0  # the height of a wall that a war beast walks over
GLANCING = 0.01  # a line that is no longer than this in a piece only brushes it


@inlined
def pieces_near(terrain: Terrain, x0: float, y0: float, x1: float, y1: float, margin: float) -> int:
    """A bit for each piece that may come within a margin of the line between two points."""
    if not terrain.count:
        return 0
    return overlapping(terrain.index, 0, cells_of(terrain, x0, y0, x1, y1, margin))


@compiled
def pieces_along(terrain: Terrain, among: int, x: float, y: float, dx: float, dy: float, margin: float) -> int:
    """Those of some pieces that a step from a point may meet. Each is a bit."""
    near = pieces_near(terrain, x, y, x + dx, y + dy, margin) & among
    met = 0
    while near:
        number = lowest_bit(near)
        near &= near - 1
        met |= int(may_meet(terrain.pieces[unsigned(number)], x, y, dx, dy, margin + HAIR)) << number
    return met


@inlined
def slowing_pieces(terrain: Terrain, figure: Figure, x0: float, y0: float, x1: float, y1: float) -> int:
    """A bit for each piece that may slow a model between two points."""
    return pieces_along(terrain, terrain.slow, x0, y0, x1 - x0, y1 - y0, 0.0) | terrain.tangles[figure.side]


@compiled
def ground_under(terrain: Terrain, figure: Figure) -> int:
    """As `ground_at`, but with the tangles that slow this model."""
    ground = ground_at(terrain, figure.x, figure.y)
    tangles = terrain.tangles[figure.side]
    if tangles and ground == Ground.OPEN:
        return same_ground_for(terrain, tangles, figure.x, figure.y, 1.0, 0.0)[0]
    return ground


@compiled
def index_terrain(terrain: Terrain) -> None:
    empty_index(terrain.index, terrain, 1)
    terrain.solid = 0
    terrain.slow = 0
    terrain.deep = 0
    terrain.tall = 0
    for number in range(terrain.count):
        piece = terrain.pieces[number]
        half_x, half_y = half_extent(piece)
        box = cells_of(terrain, piece.x - half_x, piece.y - half_y, piece.x + half_x, piece.y + half_y, piece.rounding)
        move_in_index(terrain.index, number, no_cells(terrain), box)
        if piece.ground >= Ground.WALL:
            terrain.solid |= 1 << number
        elif piece.ground >= Ground.WOODS:
            terrain.slow |= 1 << number
        if piece.ground == Ground.DEEP:
            terrain.deep |= 1 << number
        if Ground.HILL <= piece.ground <= Ground.WOODS or piece.ground == Ground.WALL or is_impassable(piece):
            terrain.tall |= 1 << number


@inlined
def is_impassable(piece: Piece) -> bool:
    return piece.ground >= Ground.BUILDING


@compiled
def ground_at(terrain: Terrain, x: float, y: float) -> int:
    """The worst going at a point: OPEN, or one of those from WOODS to DEEP."""
    worst: int = Ground.OPEN
    near = pieces_near(terrain, x, y, x, y, 0.0) & terrain.slow
    while near:
        piece = terrain.pieces[lowest_bit(near)]
        near &= near - 1
        if distance_to(piece, x, y) < -HAIR:
            worst = max(worst, piece.ground)
    return worst


@compiled
def level_at(terrain: Terrain, x: float, y: float) -> float:
    """The height of the hill at a point, or 0."""
    level = 0.0
    near = pieces_near(terrain, x, y, x, y, 0.0) & terrain.tall
    while near:
        piece = terrain.pieces[lowest_bit(near)]
        near &= near - 1
        if piece.ground == Ground.HILL and distance_to(piece, x, y) < 0:
            level = max(level, piece.height)
    return level


@compiled
def pace_in(figure: Figure, ground: int) -> float:
    """The Move that an inch of some ground costs a model."""
    if ground <= Ground.HILL or figure.flies or has_bit(figure.open_ground, ground):
        return 1.0
    return figure.water_pace if ground == Ground.DEEP else figure.pace


@compiled
def must_swim(figure: Figure, ground: int) -> bool:
    return ground == Ground.DEEP and not figure.flies and not has_bit(figure.open_ground, Ground.DEEP)


@compiled
def same_ground_for(terrain: Terrain, near: int, x: float, y: float, ux: float, uy: float) -> tuple[int, float]:
    """The ground that lies just ahead of a point, and how far it goes on. `near` has the pieces to look at."""
    ground: int = Ground.OPEN
    distance = FAR
    while near:
        piece = terrain.pieces[lowest_bit(near)]
        near &= near - 1
        enters, leaves = span_of(piece, x, y, ux, uy, 0.0)
        if leaves <= HAIR:
            continue
        if enters > HAIR:
            distance = min(distance, enters)
        else:
            distance = min(distance, leaves)
            ground = max(ground, piece.ground)
    return ground, distance


@compiled
def afford(
    terrain: Terrain, figure: Figure, x: float, y: float, ux: float, uy: float, far: float, move: float
) -> tuple[float, float]:
    """How far along a line, up to `far`, so much Move takes a model; and the Move that this costs."""
    near = slowing_pieces(terrain, figure, x, y, x + far * ux, y + far * uy)
    if not near:
        return min(far, move), min(far, move)
    gone = 0.0
    cost = 0.0
    while gone < far - 1e-9 and cost < move - 1e-9:
        ground, stretch = same_ground_for(terrain, near, x + gone * ux, y + gone * uy, ux, uy)
        pace = pace_in(figure, ground)
        step = min(stretch, far - gone, (move - cost) / pace)
        gone += step
        cost += step * pace
    return gone, cost


@compiled
def is_below(piece: Piece, x: float, y: float) -> bool:
    """Whether a point is on the right of a barrier, which is the foot of a cliff."""
    return in_frame(piece, x - piece.x, y - piece.y)[1] < 0


@compiled
def way_over(traits: Traits, figure: Figure, piece: Piece, from_below: bool) -> int:
    """How a model gets past a solid piece. These are the ways of a single model's route."""
    if is_impassable(piece):
        return Way.NO_WAY
    going_down = piece.ground == Ground.CLIFF and not from_below
    step = BEASTS_STEP if traits.machine == Machine.BEAST else traits.height / 2
    low_wall = piece.ground == Ground.WALL and piece.height <= step
    if low_wall:
        return Way.FREELY
    if traits.vehicle:  # not even down a low cliff, where a model that it ran into would leave it astride the edge
        return Way.NO_WAY
    if going_down and piece.height <= traits.height:
        return Way.FREELY
    if piece.ground == Ground.GAP:
        across = 2 * piece.half_width
        return Way.LEAPING if across <= min(2 * traits.height, figure.move) else Way.NO_WAY
    if piece.ground == Ground.LADDER:
        return Way.NO_WAY if traits.mounted else Way.WALKING
    if figure.scurries and not (traits.mounted and piece.height > figure.move):
        return Way.WALKING
    if piece.ground == Ground.WALL and piece.height <= traits.height:
        return Way.JUMPING
    if not traits.mounted:
        return Way.CLIMBING
    return Way.DROPPING if going_down else Way.NO_WAY


@compiled
def is_barred_by(game: Game, figure: Figure, piece: Piece, x: float, y: float) -> bool:
    """Whether a solid piece stops a model at a point. Most can step down a low cliff, but not stand astride it."""
    return way_over(traits_of(game, figure), figure, piece, is_below(piece, x, y)) != Way.FREELY


@compiled
def first_barrier(
    game: Game, figure: Figure, x: float, y: float, ux: float, uy: float, far: float, radius: float
) -> tuple[float, int]:
    """How far a base of some radius goes, up to `far`, before a solid piece stops a model; and which, or NOBODY."""
    terrain = game.terrain
    barrier = NOBODY
    near = pieces_along(terrain, terrain.solid, x, y, far * ux, far * uy, radius)
    while near:
        number = lowest_bit(near)
        near &= near - 1
        piece = terrain.pieces[number]
        enters, leaves = span_of(piece, x, y, ux, uy, max(HAIR, radius - SLACK))
        if leaves <= 0 or enters >= far or not is_barred_by(game, figure, piece, x, y):
            continue
        if enters >= 0:
            far = max(0.0, enters - SLACK / 2)
            barrier = number
        elif distance_to(piece, x + GLANCING * ux, y + GLANCING * uy) < distance_to(piece, x, y):
            return 0.0, number
    return far, barrier


@compiled
def barrier_between(game: Game, figure: Figure, x: float, y: float, other: Figure) -> int:
    """The solid piece that parts a model, if it were at a point, from another; or NOBODY."""
    if not game.terrain.solid:
        return NOBODY
    ux, uy, far = heading(other.x - x, other.y - y)
    return first_barrier(game, figure, x, y, ux, uy, far, 0.0)[1]


@compiled
def fits_terrain(game: Game, figure: Figure, x: float, y: float) -> bool:
    """Whether a base at a point is on the table, and clear of solid pieces."""
    terrain = game.terrain
    room = figure.radius - 2 * SLACK
    if abs(x) + room > terrain.width / 2 or abs(y) + room > terrain.depth / 2:
        return False
    near = pieces_near(terrain, x, y, x, y, figure.radius) & terrain.solid
    while near:
        piece = terrain.pieces[lowest_bit(near)]
        near &= near - 1
        if distance_to(piece, x, y) < room and is_barred_by(game, figure, piece, x, y):
            return False
    return True


@compiled
def may_land(game: Game, x: float, y: float) -> bool:
    ground = ground_at(game.terrain, x, y)
    return ground != Ground.WOODS and ground != Ground.DEEP


@compiled
def far_side(piece: Piece, figure: Figure, x: float, y: float) -> tuple[float, float]:
    """Where a model that touches a barrier at a point stands once it is over."""
    along, left = in_frame(piece, x - piece.x, y - piece.y)
    return on_table(piece, along, -copysign(piece.half_width + piece.rounding + figure.radius, left))
