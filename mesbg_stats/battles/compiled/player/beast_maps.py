"""The long way round woods and buildings, for a beast that cannot see its way in one straight line."""

from ....combat.compiled.compiling import compiled
from ..records.game import Game
from ..records.mind import SQUARES, Mind
from ..records.sizes import FAR
from ..records.state import Figure
from ..records.terrain import Ground
from ..table.geometry import length
from ..table.ground import fits_terrain, pieces_near
from ..table.index import lowest_bit
from ..table.shapes import distance_to

BLOCKED = 12.0  # how many times further a square counts that the beast cannot stand in
SWEEPS = 8  # over the map, from each of its corners in turn


@compiled
def square_of(inches: float, across: float) -> int:
    return max(0, min(SQUARES - 1, int((inches / across + 0.5) * SQUARES)))


@compiled
def has_room_for(game: Game, beast: Figure, x: float, y: float) -> bool:
    near = pieces_near(game.terrain, x, y, x, y, beast.radius) & game.terrain.slow
    while near:
        piece = game.terrain.pieces[lowest_bit(near)]
        near &= near - 1
        if piece.ground == Ground.WOODS and distance_to(piece, x, y) < beast.radius:
            return False
    return fits_terrain(game, beast, x, y)


@compiled
def sweep(game: Game, mind: Mind, right: int, up: int) -> None:
    """Carry the distances across the map in one diagonal direction."""
    wide = game.terrain.width / SQUARES
    deep = game.terrain.depth / SQUARES
    slant = length(wide, deep)
    for across in range(1, SQUARES):
        column = across if right > 0 else SQUARES - 1 - across
        for along in range(1, SQUARES):
            row = along if up > 0 else SQUARES - 1 - along
            pace = mind.paces[column, row]
            by_side = mind.to_go[column - right, row] + pace * wide
            by_end = mind.to_go[column, row - up] + pace * deep
            by_corner = mind.to_go[column - right, row - up] + pace * slant
            mind.to_go[column, row] = min(mind.to_go[column, row], by_side, by_end, by_corner)


@compiled
def map_the_way(game: Game, mind: Mind, beast: Figure, goal_x: float, goal_y: float) -> None:
    terrain = game.terrain
    for column in range(SQUARES):
        for row in range(SQUARES):
            x = ((column + 0.5) / SQUARES - 0.5) * terrain.width
            y = ((row + 0.5) / SQUARES - 0.5) * terrain.depth
            mind.paces[column, row] = 1.0 if has_room_for(game, beast, x, y) else BLOCKED
            mind.to_go[column, row] = FAR
    mind.to_go[square_of(goal_x, terrain.width), square_of(goal_y, terrain.depth)] = 0.0
    for number in range(SWEEPS):
        sweep(game, mind, 1 if number % 2 else -1, 1 if number // 2 % 2 else -1)


@compiled
def inches_by_map(game: Game, mind: Mind, x: float, y: float) -> float:
    """The inches to go from a point, by the last map."""
    return mind.to_go[square_of(x, game.terrain.width), square_of(y, game.terrain.depth)]
