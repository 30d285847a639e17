"""Finding a free place beside a model or a marker, and a path to it."""

from math import cos, radians
from typing import NamedTuple

from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ..records.choice import Choice
from ..records.game import Game
from ..records.mind import Mind
from ..records.sizes import HAIR
from ..records.state import Figure
from ..table.bases import TERRAIN, occupant
from ..table.figures import figure_of
from ..table.geometry import Direction, hand_of, heading, length, side_of, turned
from .flood import might_reach, pour_if_dry
from .paths import find_path

NEIGHBOURS = 3  # that a model looks past, each way
ROUND_A_RING = tuple(cos(radians(degrees)) for degrees in range(15, 180, 15))
PAST_TERRAIN = 0.7  # the cosine of a step round, where no base shows how far to go


class Ring(NamedTuple):
    """The places at which a model would be beside something."""

    x: float
    y: float
    reach: float  # its radius
    target: int  # of a charge, or NOBODY


@compiled
def occupant_of(game: Game, figure: Figure, ring: Ring, ux: float, uy: float) -> tuple[int, float]:
    heeds_zones = ring.target == NOBODY or not figure_of(game, ring.target).has_zone
    return occupant(game, figure, ring.x + ring.reach * ux, ring.y + ring.reach * uy, ring.target, heeds_zones)


@compiled
def is_in_reach(figure: Figure, ring: Ring, ux: float, uy: float) -> bool:
    return length(ring.x + ring.reach * ux - figure.x, ring.y + ring.reach * uy - figure.y) <= figure.move_left + HAIR


@compiled
def is_open(game: Game, mind: Mind, figure: Figure, ring: Ring, ux: float, uy: float) -> bool:
    """Whether a place in reach is free, and the flood has not ruled it out."""
    is_flooded = might_reach(mind.flood, ring.x + ring.reach * ux, ring.y + ring.reach * uy)
    return is_flooded and occupant_of(game, figure, ring, ux, uy)[0] == NOBODY


@compiled
def find_path_to(game: Game, mind: Mind, figure: Figure, choice: Choice, ring: Ring, ux: float, uy: float) -> bool:
    return find_path(game, mind, figure, choice, ring.x + ring.reach * ux, ring.y + ring.reach * uy, ring.target)


@compiled
def first_free(
    game: Game, figure: Figure, ring: Ring, way: Direction, taken: tuple[int, float], hand: float
) -> tuple[bool, float, float]:
    """Whether there is a place on one hand of another, which is `taken` as `occupant` says; and the way to it."""
    ux, uy = way
    blocker, clearance = taken
    for _ in range(NEIGHBOURS):
        if blocker in (TERRAIN, NOBODY):
            ux, uy = turned(ux, uy, PAST_TERRAIN, hand)
        else:
            vx, vy, away = heading(figure_of(game, blocker).x - ring.x, figure_of(game, blocker).y - ring.y)
            cosine = (ring.reach**2 + away**2 - clearance**2) / (2 * ring.reach * max(away, HAIR))
            if cosine < -1:
                break
            ux, uy = turned(vx, vy, min(1.0, cosine), hand)
        if not is_in_reach(figure, ring, ux, uy):
            break
        blocker, clearance = occupant_of(game, figure, ring, ux, uy)
        if blocker == NOBODY:
            return True, ux, uy
    return False, ux, uy


@compiled
def find_way_beside(game: Game, mind: Mind, figure: Figure, choice: Choice, ring: Ring, way: Direction) -> bool:
    """A path to the place that lies one way from a ring's middle, or as near to that as there is room."""
    ux, uy = way
    taken = occupant_of(game, figure, ring, ux, uy)
    if taken[0] == NOBODY:
        if find_path_to(game, mind, figure, choice, ring, ux, uy):
            return True
        if not mind.weights.other_side:
            return False
    nearer = side_of(ux, uy, figure.x - ring.x, figure.y - ring.y)
    for hand in (nearer, -nearer):
        is_free, vx, vy = first_free(game, figure, ring, way, taken, hand)
        if is_free and find_path_to(game, mind, figure, choice, ring, vx, vy):
            return True
    pour_if_dry(game, mind.flood, figure)
    return False


@compiled
def search_all_round(game: Game, mind: Mind, figure: Figure, choice: Choice, ring: Ring, way: Direction) -> bool:
    """A path to one of the first few free places that the flood has reached, to either hand of some way."""
    tries = 0
    for attempt in range(2 * len(ROUND_A_RING)):
        ux, uy = turned(way[0], way[1], ROUND_A_RING[attempt // 2], hand_of(attempt))
        if tries >= mind.weights.berths or not is_in_reach(figure, ring, ux, uy):
            break
        if is_open(game, mind, figure, ring, ux, uy):
            tries += 1
            if find_path_to(game, mind, figure, choice, ring, ux, uy):
                return True
    return False
