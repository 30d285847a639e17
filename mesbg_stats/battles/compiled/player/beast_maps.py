"""The long way round woods and buildings, for a beast that cannot see its way in one straight line."""

from ....combat.compiled.compiling import compiled
from ..records.game import Game
from ..records.mind import Mind
from ..records.state import Figure
from ..records.terrain import Ground
from ..table.ground import is_barred_by
from .maps import BLOCKED, draw_piece, mark_goal, measure_map, open_map

SWEEPS = 8


@compiled
def map_the_way(game: Game, mind: Mind, beast: Figure, goal_x: float, goal_y: float) -> None:
    terrain = game.terrain
    open_map(game, mind.map, 0.0, 0.0, max(terrain.width, terrain.depth), beast.radius)
    for number in range(terrain.count):
        piece = terrain.pieces[number]
        is_barrier = piece.ground >= Ground.WALL and is_barred_by(game, beast, piece, beast.x, beast.y)
        if is_barrier or piece.ground == Ground.WOODS:
            draw_piece(mind.map, piece, beast.radius, BLOCKED)
    mark_goal(mind.map, goal_x, goal_y, 0.0)
    measure_map(mind.map, SWEEPS)
