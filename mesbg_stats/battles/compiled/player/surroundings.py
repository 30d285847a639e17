"""A map of the terrain and the friends round a model, for ways that wind past more than one piece."""

from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ..records.game import Game
from ..records.mind import Mind
from ..records.state import Figure
from ..records.terrain import Ground, Piece
from ..table.figures import found, traits_of, within
from ..table.ground import must_swim, pace_in
from .detours import cost_of_crossing
from .judging import is_star, plan_of, talent_of
from .maps import BLOCKED, along_the_way, draw_circle, draw_piece, mark_goal, measure_map, open_map

ACROSS = 32.0  # the inches of its map
SWEEPS = 4
SQUEEZE = 0.35  # by which a base is taken to be smaller, since a gap may lie between the middles of two squares
THINNEST = 0.72  # the least margin round a barrier, so that no way slips between its squares


@compiled
def draw_hindrance(game: Game, mind: Mind, figure: Figure, piece: Piece) -> None:
    if piece.ground >= Ground.WALL:
        inches = cost_of_crossing(game, figure, piece, figure.x, figure.y)
        margin = max(THINNEST, figure.radius - SQUEEZE)
        if inches:
            draw_piece(mind.map, piece, margin, min(2 * BLOCKED, 1 + inches / (2 * margin)))
    elif must_swim(figure, piece.ground) and talent_of(mind, figure).drowns > 0:
        draw_piece(mind.map, piece, 0.0, BLOCKED)
    elif pace_in(figure, piece.ground) > 1:
        draw_piece(mind.map, piece, 0.0, pace_in(figure, piece.ground))


@compiled
def is_stuck(game: Game, mind: Mind, figure: Figure) -> bool:
    """Whether a model has been held up on its way, and not by the press behind a fight."""
    plan = plan_of(mind, figure)
    press = figure.move / 3 if traits_of(game, figure).hero or is_star(mind, figure) else figure.move
    return plan.was_held_up and plan.gap > press and mind.weights.jostle_stuck > 0


@compiled
def draw_surroundings(game: Game, mind: Mind, figure: Figure) -> None:
    """A model that has been held up does not count on its friends to move out of its way."""
    plan = plan_of(mind, figure)
    open_map(game, mind.map, figure.x, figure.y, ACROSS, figure.radius - SQUEEZE)
    for number in range(game.terrain.count):
        draw_hindrance(game, mind, figure, game.terrain.pieces[number])
    is_wary = is_stuck(game, mind, figure) or (plan.is_lost and plan.gap > figure.move)
    for place in within(game, figure.side, figure, ACROSS / 2):
        friend = found(game, place)
        if is_wary or (is_star(mind, friend) and friend.foes > 0 and mind.weights.round_stars > 0):
            delay = mind.weights.jostle_stuck
        elif friend.foes or friend.backs != NOBODY:
            delay = mind.weights.jostle
        else:
            delay = mind.weights.jostle_idle
        draw_circle(mind.map, friend.x, friend.y, friend.radius + figure.radius, delay)


@compiled
def stage_by_map(game: Game, mind: Mind, figure: Figure, x: float, y: float, move: float) -> tuple[float, float]:
    """The point that so much Move would reach, on the shortest way to a goal."""
    draw_surroundings(game, mind, figure)
    mark_goal(mind.map, x, y, 0.0)
    measure_map(mind.map, 2 * SWEEPS)
    return along_the_way(mind.map, figure.x, figure.y, move)
