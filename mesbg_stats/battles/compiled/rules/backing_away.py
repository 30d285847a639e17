"""Backing away from a lost duel, with one friend to make way."""

from math import cos, radians

from ....combat.compiled.codes import Fact, Hook, May, Never
from ....combat.compiled.compiling import compiled
from ....combat.compiled.harm import knock_down
from ....combat.compiled.records import NOBODY
from ..records.game import Game
from ..records.log import Event, Motion
from ..records.sizes import HAIR, KEEP_OFF, SLACK
from ..records.state import Figure, Loss
from ..records.terrain import Ground
from ..table.bases import TERRAIN, has_room, marker_under, run_to_edge
from ..table.figures import (
    along_line,
    contact,
    figure_of,
    found,
    gap_from,
    has_leave,
    is_so,
    model_of,
    said_of,
    traits_of,
)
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
BARGED = 3  # inches
SEVERAL = -3  # in place of a model in the path
# The directions that a loser tries, and a friend, as cosines: straight back, then each angle to left and right.
WAYS_BACK = tuple(cos(radians(15 * step)) for step in range(12))
WAYS_ASIDE = (1.0, cos(radians(45)), 0.0)


@compiled
def in_the_path(game: Game, figure: Figure, ux: float, uy: float, far: float) -> int:
    """What a base would run into within so many inches: NOBODY, one model, SEVERAL models, or TERRAIN."""
    x = figure.x + far * ux
    y = figure.y + far * uy
    met = NOBODY
    for place in along_line(game, figure, figure.x, figure.y, ux, uy, far, figure.radius + KEEP_OFF, 0.0):
        other = found(game, place)
        reach = figure.radius + other.radius
        bumps = run_to_circle(other.x - figure.x, other.y - figure.y, ux, uy, reach) < far - SLACK
        ends_against = other.side != figure.side and gap_from(figure, x, y, other) < KEEP_OFF - SLACK
        if (bumps or ends_against) and not other.aboard:
            if met != NOBODY:
                return SEVERAL
            met = other.number
    if run_to_edge(game.terrain, figure, figure.x, figure.y, ux, uy) < far - HAIR:
        return TERRAIN
    if first_barrier(game, figure, figure.x, figure.y, ux, uy, far, figure.radius)[1] != NOBODY:
        return TERRAIN
    return met if marker_under(game, figure, x, y) == NOBODY else TERRAIN


@compiled
def may_make_way(game: Game, figure: Figure, friend: Figure) -> bool:
    is_free = not friend.foes and not is_so(game, friend, Fact.HELPLESS)
    return friend.side == figure.side and is_free and not traits_of(game, friend).machine


@compiled
def way_aside(
    game: Game, figure: Figure, friend: Figure, ux: float, uy: float, far: float
) -> tuple[float, float, float]:
    """How far a friend must go, in whole inches, to make way for a model that backs away; or 0. And which way."""
    if not may_make_way(game, figure, friend):
        return 0.0, 0.0, 0.0
    for inches in range(1, int(far) + 1):
        for attempt in range(2 * len(WAYS_ASIDE) - 1):
            vx, vy = turned(ux, uy, WAYS_ASIDE[(attempt + 1) // 2], hand_of(attempt))
            dx = friend.x + inches * vx - figure.x
            dy = friend.y + inches * vy - figure.y
            clears = run_to_circle(dx, dy, ux, uy, figure.radius + friend.radius) >= far - HAIR
            if clears and in_the_path(game, friend, vx, vy, float(inches)) == NOBODY:
                return float(inches), vx, vy
    return 0.0, 0.0, 0.0


@compiled
def third_in_file(game: Game, figure: Figure, friend: Figure, ux: float, uy: float) -> int:
    """The second friend that makes way in a phalanx, so that the first can go straight back; or NOBODY."""
    if not has_leave(game, figure, May.MAKE_WAY_IN_PAIRS) or traits_of(game, figure).mounted:
        return NOBODY
    if not may_make_way(game, figure, friend) or not has_leave(game, friend, May.MAKE_WAY_IN_PAIRS):
        return NOBODY
    number = in_the_path(game, friend, ux, uy, STEP)
    if number < 0 or not has_leave(game, figure_of(game, number), May.MAKE_WAY_IN_PAIRS):
        return NOBODY
    third = figure_of(game, number)
    return number if may_make_way(game, figure, third) and in_the_path(game, third, ux, uy, STEP) == NOBODY else NOBODY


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
def can_be_trapped(game: Game, figure: Figure) -> bool:
    """A friend's rule may spare it, as well as its own."""
    return not said_of(game, figure, Hook.MODEL).never & Never.TRAPPED


@compiled
def way_back(game: Game, figure: Figure, far: float) -> tuple[bool, float, float, int]:
    """Whether a model could back away; the way that is nearest to straight back; and who must make way, or NOBODY."""
    ux, uy = away_from_foes(game, figure) if figure.foes else away_from_hub(game, figure)
    for attempt in range(2 * len(WAYS_BACK) - 1):
        vx, vy = turned(ux, uy, WAYS_BACK[(attempt + 1) // 2], hand_of(attempt))
        met = in_the_path(game, figure, vx, vy, far)
        if met == NOBODY:
            return True, vx, vy, met
        if met < 0:
            continue
        friend = figure_of(game, met)
        if way_aside(game, figure, friend, vx, vy, far)[0]:
            return True, vx, vy, met
        if far == STEP and third_in_file(game, figure, friend, vx, vy) != NOBODY:
            return True, vx, vy, met
    return False, ux, uy, NOBODY


@compiled
def away_from_hub(game: Game, figure: Figure) -> Direction:
    hub = figure_of(game, game.state.hub)
    ux, uy, _ = heading(figure.x - hub.x, figure.y - hub.y)
    return ux, uy


@compiled
def shift(game: Game, figure: Figure, ux: float, uy: float, far: float, motion: int) -> None:
    put(game, figure, figure.x + far * ux, figure.y + far * uy)
    figure.climbed = 0.0
    note(game, Event.MOVES, figure.number, NOBODY, motion)
    carry_riders(game, figure, Event.MOVES, Motion.RIDES)


@compiled
def make_way(game: Game, figure: Figure, friend: Figure, ux: float, uy: float, far: float) -> None:
    inches, vx, vy = way_aside(game, figure, friend, ux, uy, far)
    if inches:
        shift(game, friend, vx, vy, inches, Motion.MAKES_WAY)
        return
    shift(game, figure_of(game, third_in_file(game, figure, friend, ux, uy)), ux, uy, STEP, Motion.MAKES_WAY)
    shift(game, friend, ux, uy, STEP, Motion.MAKES_WAY)


@compiled
def back_away(game: Game, figure: Figure, far: float) -> bool:
    """Gives False if the model has nowhere to go."""
    has_way, ux, uy, met = way_back(game, figure, far)
    if met != NOBODY:
        make_way(game, figure, figure_of(game, met), ux, uy, far)
    if has_way:
        shift(game, figure, ux, uy, far, Motion.BACKS_AWAY)
    return has_way


@compiled
def be_barged(game: Game, figure: Figure) -> None:
    """A model that cannot go the whole way goes as many whole inches as it can, and falls."""
    for inches in range(BARGED, 0, -1):
        if back_away(game, figure, float(inches)):
            if inches == BARGED:
                return
            break
    knock_down(game.rules, game.dice, model_of(game, figure))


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


@compiled
def would_be_trapped(game: Game, figure: Figure) -> bool:
    return can_be_trapped(game, figure) and not way_back(game, figure, STEP)[0]
