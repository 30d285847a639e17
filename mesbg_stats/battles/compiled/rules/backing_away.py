"""Backing away from a lost duel, with one friend to make way."""

from math import cos, radians

from ....combat.compiled.codes import Fact
from ....combat.compiled.compiling import compiled
from ....combat.compiled.harm import knock_down
from ....combat.compiled.records import NOBODY
from ..records.game import Game
from ..records.log import Event, Motion
from ..records.sizes import HAIR, KEEP_OFF, SLACK
from ..records.state import Figure, Loss
from ..records.terrain import Ground
from ..table.bases import TERRAIN, has_room, marker_under, run_to_edge
from ..table.figures import along_line, contact, figure_of, found, is_so, model_of, traits_of
from ..table.geometry import Direction, hand_of, heading, run_to_circle, turned
from ..table.ground import far_side, first_barrier, pieces_near
from ..table.index import lowest_bit
from ..table.shapes import in_frame
from .casualties import settle
from .crossing import take_fall
from .noting import note
from .placing import put
from .teams import carry_riders

STEP = 1.0  # the inches that a loser backs away, and that a friend goes to make way
SEVERAL = -3  # in place of a model in the path
# The directions that a loser tries, and a friend, as cosines: straight back, and then each angle to the left and the right.
WAYS_BACK = tuple(cos(radians(15 * step)) for step in range(12))
WAYS_ASIDE = (1.0, cos(radians(45)), 0.0)


@compiled
def in_the_path(game: Game, figure: Figure, ux: float, uy: float) -> int:
    """What a base would run into within an inch: NOBODY, one model, SEVERAL models, or TERRAIN."""
    x = figure.x + STEP * ux
    y = figure.y + STEP * uy
    met = NOBODY
    for place in along_line(game, figure, figure.x, figure.y, ux, uy, STEP, figure.radius + KEEP_OFF, 0.0):
        other = found(game, place)
        reach = figure.radius + other.radius + (KEEP_OFF if other.side != figure.side else 0.0)
        if run_to_circle(other.x - figure.x, other.y - figure.y, ux, uy, reach) < STEP - SLACK and not other.aboard:
            if met != NOBODY:
                return SEVERAL
            met = other.number
    if run_to_edge(game.terrain, figure, figure.x, figure.y, ux, uy) < STEP - HAIR:
        return TERRAIN
    if first_barrier(game, figure, figure.x, figure.y, ux, uy, STEP, figure.radius)[1] != NOBODY:
        return TERRAIN
    return met if marker_under(game, figure, x, y) == NOBODY else TERRAIN


@compiled
def way_aside(game: Game, figure: Figure, friend: Figure, ux: float, uy: float) -> tuple[bool, float, float]:
    """Whether a friend can make way for a model that backs away in some direction, and which way it would go."""
    if (
        friend.side != figure.side
        or friend.foes
        or is_so(game, friend, Fact.HELPLESS)
        or traits_of(game, friend).machine
    ):
        return False, 0.0, 0.0
    for attempt in range(2 * len(WAYS_ASIDE) - 1):
        vx, vy = turned(ux, uy, WAYS_ASIDE[(attempt + 1) // 2], hand_of(attempt))
        dx = friend.x + STEP * vx - figure.x
        dy = friend.y + STEP * vy - figure.y
        clears = run_to_circle(dx, dy, ux, uy, figure.radius + friend.radius) >= STEP - HAIR
        if clears and in_the_path(game, friend, vx, vy) == NOBODY:
            return True, vx, vy
    return False, 0.0, 0.0


@compiled
def away_from_foes(game: Game, figure: Figure) -> Direction:
    dx = 0.0
    dy = 0.0
    for place in range(figure.foes):
        enemy = contact(game, figure, place)
        ux, uy, _ = heading(figure.x - enemy.x, figure.y - enemy.y)
        dx += ux
        dy += uy
    ux, uy, _ = heading(dx, dy)
    return ux, uy


@compiled
def way_back(game: Game, figure: Figure) -> tuple[bool, float, float, int]:
    """Whether a model could back away; the way that is nearest to straight back; and who must make way, or NOBODY."""
    ux, uy = away_from_foes(game, figure)
    for attempt in range(2 * len(WAYS_BACK) - 1):
        vx, vy = turned(ux, uy, WAYS_BACK[(attempt + 1) // 2], hand_of(attempt))
        met = in_the_path(game, figure, vx, vy)
        is_one_model = met >= 0
        if met == NOBODY or (is_one_model and way_aside(game, figure, figure_of(game, met), vx, vy)[0]):
            return True, vx, vy, met
    return False, ux, uy, NOBODY


@compiled
def shift(game: Game, figure: Figure, ux: float, uy: float, motion: int) -> None:
    put(game, figure, figure.x + STEP * ux, figure.y + STEP * uy)
    figure.climbed = 0.0
    note(game, Event.MOVES, figure.number, NOBODY, motion)
    carry_riders(game, figure, Event.MOVES, Motion.RIDES)


@compiled
def back_away(game: Game, figure: Figure) -> bool:
    """Gives False if the model has nowhere to go."""
    has_way, ux, uy, met = way_back(game, figure)
    if met != NOBODY:
        friend = figure_of(game, met)
        _, vx, vy = way_aside(game, figure, friend, ux, uy)
        shift(game, friend, vx, vy, Motion.MAKES_WAY)
    if has_way:
        shift(game, figure, ux, uy, Motion.BACKS_AWAY)
    return has_way


@compiled
def drop_behind(game: Game, figure: Figure) -> int:
    """The cliff within an inch that a model with nowhere else to go is pushed over, or NOBODY."""
    terrain = game.terrain
    near = pieces_near(terrain, figure.x, figure.y, figure.x, figure.y, figure.radius + STEP) & terrain.solid
    while near:
        number = lowest_bit(near)
        near &= near - 1
        piece = terrain.pieces[number]
        along, across = in_frame(piece, figure.x - piece.x, figure.y - piece.y)
        if piece.ground == Ground.CLIFF and 0 < across < figure.radius + STEP and abs(along) <= piece.half_length:
            x, y = far_side(piece, figure, figure.x, figure.y)
            if has_room(game, figure, x, y, False):
                return number
    return NOBODY


@compiled
def push_over(game: Game, figure: Figure) -> None:
    number = drop_behind(game, figure)
    if number == NOBODY:
        return
    piece = game.terrain.pieces[number]
    x, y = far_side(piece, figure, figure.x, figure.y)
    put(game, figure, x, y)
    note(game, Event.MOVES, figure.number, number, Motion.FALLS)
    take_fall(game, figure, piece.height)
    knock_down(game.rules, game.dice, model_of(game, figure))
    settle(game, figure, Loss.FELL)
