"""A new layout of terrain, and the markers that the players place.

Pieces fall anywhere with the same chance, so neither end is favoured. Those that must be walked round keep clear of
each other, of the markers and of the edges by the widest base, so that every model can reach every marker.
"""

from math import cos, pi, sin

from ....combat.compiled.compiling import compiled
from ....combat.compiled.dice import below
from ....combat.compiled.records import NOBODY, Dice
from ..records.game import Game
from ..records.scenario import MarkerKind
from ..records.sizes import FAR, MARKER_RADIUS, MARKER_RANGE
from ..records.state import MarkerStatus
from ..records.terrain import PIECES, Ground, Piece, Terrain
from ..table.geometry import length
from ..table.shapes import distance_to, on_table

# The pieces of a collection, each as likely as another.
COLLECTION = (
    *(Ground.HILL.value,) * 4,
    *(Ground.WOODS.value,) * 3,
    *(Ground.BUILDING.value,) * 5,
    *(Ground.WALL.value,) * 4,
    *(Ground.CRAG.value,) * 3,
    Ground.ROUGH.value,
    Ground.ROCKS.value,
    Ground.SHALLOW.value,
)
DEEP_WATER = 0.4  # of the ponds
STEEP_HILLS = 0.4  # have a cliff along one side
WALL_HEIGHT = 0.75
WALL_FOOTPRINT = 2.0  # the breadth of table that a wall is taken to cover
LANE = 2.6  # the least room that is left round a solid piece
ATTEMPTS = 400
MARKERS_APART = 12.0
MARKERS_FROM_EDGE = 6.0


@compiled
def chance(dice: Dice) -> float:
    """A number from 0 up to 1."""
    return below(dice, 2**30) / 2**30


@compiled
def between(dice: Dice, least: float, most: float) -> float:
    return least + chance(dice) * (most - least)


@compiled
def shape_piece(dice: Dice, piece: Piece, scale: float) -> None:
    """Draw a piece from the collection, and give it a size and an angle."""
    piece.ground = COLLECTION[below(dice, len(COLLECTION))]
    angle = between(dice, 0.0, 2 * pi)
    piece.along_x = cos(angle)
    piece.along_y = sin(angle)
    piece.half_length = scale * between(dice, 0.5, 2.5)
    piece.half_width = 0.0
    piece.rounding = scale * between(dice, 2.5, 3.7)
    piece.height = 0.0
    if piece.ground == Ground.HILL:
        piece.half_length = scale * between(dice, 4.0, 6.0)
        piece.half_width = scale * between(dice, 3.0, 4.0)
        piece.rounding = 0.0
        piece.height = between(dice, 1.0, 3.0)
    elif piece.ground == Ground.BUILDING:
        piece.half_length = scale * between(dice, 2.5, 4.0)
        piece.half_width = scale * between(dice, 2.0, 2.8)
        piece.rounding = 0.0
        piece.height = 4.0
    elif piece.ground == Ground.CRAG:
        piece.rounding = scale * between(dice, 1.2, 2.2)
        piece.height = 3.0
    elif piece.ground == Ground.WALL:
        piece.half_length = between(dice, 2.5, 4.0)
        piece.rounding = 0.0
        piece.height = WALL_HEIGHT
    elif piece.ground == Ground.SHALLOW and chance(dice) < DEEP_WATER:
        piece.ground = Ground.DEEP


@compiled
def footprint(piece: Piece) -> float:
    if piece.ground == Ground.WALL:
        return 2 * piece.half_length * WALL_FOOTPRINT
    rim = 4 * (piece.half_length + piece.half_width) * piece.rounding
    return 4 * piece.half_length * piece.half_width + rim + pi * piece.rounding * piece.rounding


@compiled
def reach_of(piece: Piece) -> float:
    """The radius of a circle round a piece."""
    return length(piece.half_length, piece.half_width) + piece.rounding


@compiled
def nearest_point_of(piece: Piece, other: Piece) -> float:
    """How near a piece's corners, its middle and some points along its sides come to another piece."""
    nearest = FAR
    for along in range(-2, 3):
        for left in range(-1, 2):
            x, y = on_table(piece, along * piece.half_length / 2, left * piece.half_width)
            nearest = min(nearest, distance_to(other, x, y) - piece.rounding)
    return nearest


@compiled
def needs_a_lane(game: Game, piece: Piece) -> bool:
    """Whether some model must go round a piece: a solid one, deep water, or a wood if there is a war beast."""
    return piece.ground >= Ground.DEEP or (piece.ground == Ground.WOODS and game.setup.has_beast)


@compiled
def is_clear(game: Game, piece: Piece, solid: bool) -> bool:
    """Whether a new piece overlaps none that is laid, and leaves the lanes that a solid piece must."""
    terrain = game.terrain
    lane = max(LANE, 2 * game.setup.widest + 0.2)
    for number in range(terrain.count):
        other = terrain.pieces[number]
        room = lane if solid and needs_a_lane(game, other) else 0.3
        if length(piece.x - other.x, piece.y - other.y) > reach_of(piece) + reach_of(other) + room:
            continue
        from_middle = distance_to(other, piece.x, piece.y)
        if from_middle > reach_of(piece) + room:
            continue
        if from_middle - piece.rounding < room:
            return False
        if nearest_point_of(piece, other) < room or nearest_point_of(other, piece) < room:
            return False
    if not solid:
        return True
    for number in range(game.scenario.marker_count):
        marker = game.state.markers[number]
        if distance_to(piece, marker.x, marker.y) < lane:
            return False
    if game.scenario.champion_within and distance_to(piece, 0.0, 0.0) < lane + game.scenario.champion_within:
        return False
    return True


@compiled
def add_cliff(terrain: Terrain, hill: Piece) -> None:
    """Along the right side of a hill, so that the hill is on the cliff's left."""
    terrain.pieces[terrain.count] = hill
    cliff = terrain.pieces[terrain.count]
    cliff.ground = Ground.CLIFF
    cliff.x, cliff.y = on_table(hill, 0.0, -hill.half_width)
    cliff.half_width = 0.0
    terrain.count += 1


@compiled
def lay_terrain(game: Game) -> None:
    """Lay pieces until enough of the table is covered. As room runs out, they get smaller."""
    terrain = game.terrain
    dice = game.dice
    uncovered = game.setup.cover * terrain.width * terrain.depth
    terrain.count = 0
    for attempt in range(ATTEMPTS):
        if uncovered <= 0 or terrain.count + 2 > PIECES:
            return
        piece = terrain.pieces[terrain.count]
        shape_piece(dice, piece, 1 - 0.5 * attempt / ATTEMPTS)
        steep = piece.ground == Ground.HILL and chance(dice) < STEEP_HILLS
        solid = steep or needs_a_lane(game, piece)
        margin = reach_of(piece) + max(LANE, 2 * game.setup.widest) if solid else reach_of(piece) * 0.8
        if 2 * margin >= min(terrain.width, terrain.depth):
            continue
        for _ in range(4):
            piece.x = between(dice, -1.0, 1.0) * (terrain.width / 2 - margin)
            piece.y = between(dice, -1.0, 1.0) * (terrain.depth / 2 - margin)
            if is_clear(game, piece, solid):
                uncovered -= footprint(piece)
                terrain.count += 1
                if steep:
                    add_cliff(terrain, piece)
                break


@compiled
def may_place_marker(game: Game, number: int, x: float, y: float, apart: float) -> bool:
    for earlier in range(game.scenario.marker_count):
        other = game.state.markers[earlier]
        settled = earlier < number or not game.scenario.markers[earlier].placed
        if settled and length(other.x - x, other.y - y) < apart:
            return False
    for place in range(game.terrain.count):
        piece = game.terrain.pieces[place]
        if piece.ground >= Ground.DEEP and distance_to(piece, x, y) < LANE:
            return False
    return True


@compiled
def place_markers(game: Game) -> None:
    """Those that the players place fall at random, since neither player yet knows which end will be its own."""
    for number in range(game.scenario.marker_count):
        start = game.scenario.markers[number]
        marker = game.state.markers[number]
        marker.x = start.x
        marker.y = start.y
        marker.status = MarkerStatus.BURIED if start.kind >= MarkerKind.ARTEFACT else MarkerStatus.LYING
        marker.holder = NOBODY
        marker.side = NOBODY
        marker.off_its_place = False
    for number in range(game.scenario.marker_count):
        if not game.scenario.markers[number].placed:
            continue
        marker = game.state.markers[number]
        for attempt in range(2 * ATTEMPTS):
            marker.x = between(game.dice, -1.0, 1.0) * (game.terrain.width / 2 - MARKERS_FROM_EDGE - MARKER_RADIUS)
            marker.y = between(game.dice, -1.0, 1.0) * (game.terrain.depth / 2 - MARKERS_FROM_EDGE - MARKER_RADIUS)
            apart = MARKERS_APART + 2 * MARKER_RADIUS if attempt < ATTEMPTS else MARKER_RANGE  # on a crowded table
            if may_place_marker(game, number, marker.x, marker.y, apart):
                break


@compiled
def lay_table(game: Game) -> None:
    if game.setup.cover:
        game.terrain.count = 0
    place_markers(game)
    if game.setup.cover:
        lay_terrain(game)
