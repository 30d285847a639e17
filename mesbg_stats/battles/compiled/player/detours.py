"""Whether to go through a piece of terrain or round it."""

from math import ceil, sqrt

from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ..records.game import Game
from ..records.mind import Mind
from ..records.sizes import FAR, HAIR, SLACK
from ..records.state import Figure
from ..records.terrain import Ground, Piece, Terrain, Way
from ..table.figures import traits_of
from ..table.geometry import hand_of, heading, length, turned
from ..table.ground import (
    GLANCING,
    SWIMMING_PACE,
    fits_terrain,
    ground_at,
    is_below,
    must_swim,
    pace_in,
    pieces_along,
    pieces_near,
    way_over,
)
from ..table.index import lowest_bit
from ..table.shapes import distance_to, on_table, span_of
from .judging import plan_of, talent_of

BERTH = 0.06  # the room that a model leaves as it passes
BEYOND = 0.6  # the share of a circle's radius by which a leg goes on past it
A_LIFE = 60.0  # the inches that a model would go to avoid certain death
POND = 8.0  # the most inches from the middle of a pond to its bank
LONG_WAY_ROUND = 12.0  # the most inches that a solid piece, or deep water, is taken to add to a journey


@compiled
def is_pond(terrain: Terrain, piece: Piece) -> bool:
    """Whether deep water is small, and apart from any other. A river may be made of many small pieces."""
    reach = length(piece.half_length, piece.half_width) + piece.rounding
    if reach > min(POND, terrain.width / 4):
        return False
    waters = 0
    near = pieces_near(terrain, piece.x, piece.y, piece.x, piece.y, reach + 1) & terrain.deep
    while near:
        other = terrain.pieces[lowest_bit(near)]
        near &= near - 1
        waters += int(distance_to(other, piece.x, piece.y) < reach + 1)
    return waters == 1


@compiled
def shuns(game: Game, mind: Mind, figure: Figure, piece: Piece) -> bool:
    """Whether a model keeps out of a piece, since it could drown there and can walk round."""
    is_risky = must_swim(figure, piece.ground) and talent_of(mind, figure).drowns > 0
    return is_risky and mind.weights.dry_feet > 0 and is_pond(game.terrain, piece)


@compiled
def is_in_a_pond(game: Game, mind: Mind, figure: Figure, x: float, y: float) -> bool:
    """Whether a point is in a piece that a model shuns, and is not in already."""
    near = pieces_near(game.terrain, x, y, x, y, 0.0) & game.terrain.deep
    while near:
        piece = game.terrain.pieces[lowest_bit(near)]
        near &= near - 1
        if distance_to(piece, x, y) < 0 <= distance_to(piece, figure.x, figure.y) and shuns(game, mind, figure, piece):
            return True
    return False


@compiled
def cost_of_crossing(game: Game, figure: Figure, piece: Piece, x: float, y: float) -> float:
    """In inches. A test mostly ends the move, and a climb or a leap may end the model."""
    way = way_over(traits_of(game, figure), figure, piece, is_below(piece, x, y))
    if way == Way.FREELY:
        return 0.0
    if way == Way.NO_WAY:
        return FAR
    if way == Way.WALKING:
        return piece.height
    if way == Way.JUMPING:
        return figure.move * (1.2 if traits_of(game, figure).mounted else 0.6)
    return figure.move + 2 * piece.height + (A_LIFE / 6 if way == Way.LEAPING else 0.0)


@compiled
def first_hindrance(
    game: Game, mind: Mind, figure: Figure, x: float, y: float, ux: float, uy: float, far: float
) -> tuple[int, float]:
    """The first piece on a line that would hinder a model, or NOBODY; and what going through it costs, in inches."""
    terrain = game.terrain
    near = pieces_along(terrain, terrain.solid | terrain.slow, x, y, far * ux, far * uy, figure.radius)
    first = NOBODY
    first_at = FAR
    first_cost = 0.0
    while near:
        number = lowest_bit(near)
        near &= near - 1
        piece = terrain.pieces[number]
        solid = piece.ground >= Ground.WALL
        enters, leaves = span_of(piece, x, y, ux, uy, figure.radius - SLACK if solid else 0.0)
        if leaves <= GLANCING or enters >= min(far, first_at):
            continue
        if solid:
            cost = cost_of_crossing(game, figure, piece, x, y)
        elif enters < -GLANCING or leaves > far:  # it starts or ends in the piece, so there is no way round
            continue
        else:
            cost = (leaves - enters) * (pace_in(figure, piece.ground) - 1)
            if shuns(game, mind, figure, piece):
                cost += A_LIFE
            elif must_swim(figure, piece.ground):
                cost += A_LIFE * talent_of(mind, figure).drowns
        if cost > 0:
            first = number
            first_at = enters
            first_cost = cost
    return first, first_cost


@compiled
def first_hindrance_to(game: Game, mind: Mind, figure: Figure, goal_x: float, goal_y: float) -> int:
    ux, uy, far = heading(goal_x - figure.x, goal_y - figure.y)
    return first_hindrance(game, mind, figure, figure.x, figure.y, ux, uy, far)[0]


@compiled
def corner_of(piece: Piece, corner: int) -> tuple[float, float]:
    return on_table(piece, hand_of(corner) * piece.half_length, hand_of(corner // 2) * piece.half_width)


@compiled
def cost_of_going_round(
    game: Game,
    mind: Mind,
    figure: Figure,
    piece: Piece,
    x: float,
    y: float,
    ux: float,
    uy: float,
    far: float,
    hand: float,
) -> float:
    """The inches that it adds to a line to pass a piece on one hand, or FAR if there is no room."""
    radius = piece.rounding + BERTH + (figure.radius if piece.ground >= Ground.WALL else 0.0)
    aside = -FAR
    along = 0.0
    for corner in range(4):
        corner_x, corner_y = corner_of(piece, corner)
        out = hand * ((corner_y - y) * ux - (corner_x - x) * uy) + radius
        if out > aside:
            aside = out
            along = (corner_x - x) * ux + (corner_y - y) * uy
    by_x = x + along * ux - hand * aside * uy
    by_y = y + along * uy + hand * aside * ux
    if not fits_terrain(game, figure, by_x, by_y):
        return FAR
    slowed = mind.weights.other_ground * (pace_in(figure, ground_at(game.terrain, by_x, by_y)) - 1)
    return length(along, aside) + length(far - along, aside) - far + slowed


@compiled
def tangent_to(dx: float, dy: float, radius: float, hand: float) -> tuple[float, float, float]:
    """The way past a circle at an offset, on one hand; and how far to go that way to be somewhat beyond it."""
    ux, uy, away = heading(dx, dy)
    tangent = sqrt(max(0.0, away * away - radius * radius))
    vx, vy = turned(ux, uy, tangent / max(away, HAIR), hand)
    return vx, vy, tangent + BEYOND * radius


@compiled
def way_round(
    figure: Figure, piece: Piece, x: float, y: float, ux: float, uy: float, hand: float
) -> tuple[float, float, float]:
    """The direction that passes a piece on one hand, and how far to go.

    A model that is close to the piece leaves no more room than it has. The corners then lie within half a turn.
    """
    radius = piece.rounding + BERTH + (figure.radius if piece.ground >= Ground.WALL else 0.0)
    radius = max(0.0, min(radius, piece.rounding + distance_to(piece, x, y) - 1e-6))
    step = 0.0
    for corner in range(4):
        corner_x, corner_y = corner_of(piece, corner)
        vx, vy, far = tangent_to(corner_x - x, corner_y - y, radius, hand)
        if hand * (ux * vy - uy * vx) > 0:
            ux = vx
            uy = vy
            step = far + 0.2
    return ux, uy, step


@compiled
def inches_to_go(game: Game, mind: Mind, figure: Figure, x: float, y: float, goal_x: float, goal_y: float) -> float:
    """From a point to a goal, through or round the first piece that is in the way."""
    ux, uy, far = heading(goal_x - x, goal_y - y)
    number, cost = first_hindrance(game, mind, figure, x, y, ux, uy, far)
    if number == NOBODY:
        return far
    for hand in (1.0, -1.0):
        cost = min(cost, cost_of_going_round(game, mind, figure, game.terrain.pieces[number], x, y, ux, uy, far, hand))
    return far + (cost if game.terrain.pieces[number].ground < Ground.DEEP else min(cost, LONG_WAY_ROUND))


@compiled
def next_leg(
    game: Game, mind: Mind, figure: Figure, x: float, y: float, goal_x: float, goal_y: float
) -> tuple[float, float, float, bool]:
    """The way to go from a point towards a goal, how far, and whether that is a detour."""
    ux, uy, far = heading(goal_x - x, goal_y - y)
    if not game.terrain.count:
        return ux, uy, far, False
    number, through = first_hindrance(game, mind, figure, x, y, ux, uy, far)
    if number == NOBODY:
        return ux, uy, far, False
    piece = game.terrain.pieces[number]
    by_left = cost_of_going_round(game, mind, figure, piece, x, y, ux, uy, far, 1.0)
    by_right = cost_of_going_round(game, mind, figure, piece, x, y, ux, uy, far, -1.0)
    if through <= min(by_left, by_right):
        return ux, uy, far, False
    plan = plan_of(mind, figure)
    went_left = ux * plan.went_y - uy * plan.went_x
    hand = 1.0 if by_left - mind.weights.same_hand * went_left < by_right else -1.0
    vx, vy, step = way_round(figure, piece, x, y, ux, uy, hand)
    return (vx, vy, step, True) if step else (ux, uy, far, False)


@compiled
def short_of_water(
    game: Game, mind: Mind, figure: Figure, x: float, y: float, ux: float, uy: float, far: float, move: float
) -> float:
    """Cut a run short at the bank of a pond; or of a river, if a whole Move from there would take fewer Swim tests."""
    terrain = game.terrain
    near = pieces_near(terrain, x, y, x + far * ux, y + far * uy, 0.0) & terrain.deep
    while near and not figure.has_swum:
        piece = terrain.pieces[lowest_bit(near)]
        near &= near - 1
        if not must_swim(figure, piece.ground):
            continue
        enters, leaves = span_of(piece, x, y, ux, uy, 0.0)
        if not -GLANCING <= enters < min(far, leaves - GLANCING):
            continue
        if shuns(game, mind, figure, piece):
            far = max(0.0, enters - BERTH)
        else:
            across = leaves - enters - GLANCING
            stroke = figure.whole_move / SWIMMING_PACE
            first_stroke = (move - max(0.0, enters)) / SWIMMING_PACE
            if 1 + max(0, ceil((across - first_stroke) / stroke)) > ceil(across / stroke):
                far = max(0.0, enters)
    return far
