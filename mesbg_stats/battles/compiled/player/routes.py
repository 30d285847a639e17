"""Long walks: where to leave slow ground and where to enter it, and what lies beyond the first piece in the way."""

from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ..records.game import Game
from ..records.mind import Mind
from ..records.sizes import HAIR
from ..records.state import Figure
from ..table.geometry import hand_of, heading, length, turned
from ..table.ground import fits_terrain, ground_at, may_land, pace_in, pieces_near
from ..table.index import lowest_bit
from ..table.shapes import distance_to, span_of
from .detours import BERTH, inches_to_go

WAYS_OUT = (0.8, 0.3, -0.3, -0.8)  # the cosines, to each side of the straight way, of those that are looked at
WORTH_A_LOOK = 1.5  # the inches that a bend must save


@compiled
def slowing_piece(game: Game, figure: Figure, x: float, y: float) -> int:
    """The piece at a point that slows a model, or NOBODY. Deep water has its own dangers, and is left out."""
    terrain = game.terrain
    near = pieces_near(terrain, x, y, x, y, 0.0) & terrain.slow & ~terrain.deep
    while near:
        number = lowest_bit(near)
        near &= near - 1
        piece = terrain.pieces[number]
        if distance_to(piece, x, y) < -HAIR and pace_in(figure, piece.ground) > 1:
            return number
    return NOBODY


@compiled
def is_good_going(game: Game, figure: Figure, x: float, y: float) -> bool:
    if figure.flies and not may_land(game, x, y):
        return False
    return pace_in(figure, ground_at(game.terrain, x, y)) == 1 and fits_terrain(game, figure, x, y)


@compiled
def best_rim(
    game: Game, mind: Mind, figure: Figure, x: float, y: float, far_x: float, far_y: float
) -> tuple[bool, float, float]:
    """For the way between a point in slow ground and a far one: whether to bend it, and where on that ground's rim."""
    number = slowing_piece(game, figure, x, y)
    if number == NOBODY:
        return False, x, y
    piece = game.terrain.pieces[number]
    pace = pace_in(figure, piece.ground)
    ux, uy, far = heading(far_x - x, far_y - y)
    inside = span_of(piece, x, y, ux, uy, 0.0)[1] + BERTH
    if inside > far or inside * (pace - 1) < WORTH_A_LOOK:
        return False, x, y
    least = inside * pace + inches_to_go(game, mind, figure, x + inside * ux, y + inside * uy, far_x, far_y)
    least -= WORTH_A_LOOK
    best = (False, x, y)
    for attempt in range(2 * len(WAYS_OUT)):
        vx, vy = turned(ux, uy, WAYS_OUT[attempt // 2], hand_of(attempt))
        inside = span_of(piece, x, y, vx, vy, 0.0)[1] + BERTH
        rim_x = x + inside * vx
        rim_y = y + inside * vy
        if inside * pace + length(far_x - rim_x, far_y - rim_y) >= least:
            continue
        cost = inside * pace + inches_to_go(game, mind, figure, rim_x, rim_y, far_x, far_y)
        if cost < least and is_good_going(game, figure, rim_x, rim_y):
            least = cost
            best = (True, rim_x, rim_y)
    return best


@compiled
def next_stage(
    game: Game, mind: Mind, figure: Figure, x: float, y: float, goal_x: float, goal_y: float
) -> tuple[float, float]:
    """The point to make for: the way out of slow ground, or else the way into that where the goal is, or the goal."""
    if not mind.weights.good_going:
        return goal_x, goal_y
    bends, rim_x, rim_y = best_rim(game, mind, figure, x, y, goal_x, goal_y)
    if bends:
        return rim_x, rim_y
    bends, rim_x, rim_y = best_rim(game, mind, figure, goal_x, goal_y, x, y)
    if bends and length(rim_x - x, rim_y - y) > WORTH_A_LOOK:
        return rim_x, rim_y
    return goal_x, goal_y


@compiled
def hindrance_by(
    game: Game, mind: Mind, figure: Figure, by_x: float, by_y: float, goal_x: float, goal_y: float
) -> float:
    """The inches that terrain adds to the way to a goal by some point."""
    inches = inches_to_go(game, mind, figure, figure.x, figure.y, by_x, by_y)
    inches += inches_to_go(game, mind, figure, by_x, by_y, goal_x, goal_y)
    inches -= length(by_x - figure.x, by_y - figure.y) + length(goal_x - by_x, goal_y - by_y)
    inches += mind.weights.other_ground * (pace_in(figure, ground_at(game.terrain, by_x, by_y)) - 1)
    return inches + mind.weights.other_ground * (pace_in(figure, ground_at(game.terrain, goal_x, goal_y)) - 1) / 2
