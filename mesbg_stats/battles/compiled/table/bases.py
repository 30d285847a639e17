"""Where a base can stand, and how far it can slide."""

from math import copysign

from ....combat.compiled.codes import Hook
from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ..records.game import Game
from ..records.sizes import FAR, HAIR, KEEP_OFF, MARKER_RADIUS, SLACK, TOUCH, ZONE
from ..records.state import Figure, MarkerStatus
from ..records.terrain import Ground, Terrain
from .figures import BOTH, along_line, figure_of, found, gap, gap_from, is_on_table, near_point, said_between, traits_of
from .geometry import length, run_to_circle
from .ground import barrier_between, first_barrier, fits_terrain
from .machines import strays
from .shapes import distance_to
from .unseen import ignore_each_other, is_phantom_to, overlaps_a_base

TERRAIN = -2  # in place of a model that is in the way: a solid piece, a marker, or the table's edge
SCREEN = 0.5  # the most inches by which a second rank is behind the first


@compiled
def zone_holds(game: Game, figure: Figure, x: float, y: float, enemy: Figure) -> bool:
    """Whether an enemy's Control Zone holds for a model at a point. It reaches over a wall only from its defender."""
    if not enemy.has_zone or (game.setup.has_phantoms and ignore_each_other(game, figure, enemy)):
        return False
    barrier = barrier_between(game, figure, x, y, enemy)
    if barrier == NOBODY:
        return True
    piece = game.terrain.pieces[barrier]
    return piece.ground == Ground.WALL and distance_to(piece, enemy.x, enemy.y) <= enemy.radius + TOUCH


@compiled
def is_screened(game: Game, x: float, y: float, enemy: Figure, target: int) -> bool:
    """Whether an enemy stands close behind a charge's engaged target, as seen from a point.

    It could not be charged from there, so its Control Zone does not guard the model in front of it.
    """
    if target == NOBODY:
        return False
    front = figure_of(game, target)
    behind = (enemy.x - front.x) * (front.x - x) + (enemy.y - front.y) * (front.y - y)
    return front.foes > 0 and behind > 0 and gap(enemy, front) <= SCREEN


@compiled
def zone_meets(
    game: Game, figure: Figure, x: float, y: float, ux: float, uy: float, enters: float, far: float, enemy: Figure
) -> bool:
    """Whether an enemy's Control Zone holds anywhere on a line. It may enter behind a barrier, and pass its end."""
    if zone_holds(game, figure, x + enters * ux, y + enters * uy, enemy):
        return True
    nearest = (enemy.x - x) * ux + (enemy.y - y) * uy
    leaves = min(far, 2 * nearest - enters)
    return zone_holds(game, figure, x + leaves * ux, y + leaves * uy, enemy)


@compiled
def run_to_edge(terrain: Terrain, figure: Figure, x: float, y: float, ux: float, uy: float) -> float:
    run = FAR
    if abs(ux) > 1e-6:
        run = (copysign(terrain.width / 2 - figure.radius, ux) - x) / ux
    if abs(uy) > 1e-6:
        run = min(run, (copysign(terrain.depth / 2 - figure.radius, uy) - y) / uy)
    return max(0.0, run)


@compiled
def run_to_zone(figure: Figure, x: float, y: float, ux: float, uy: float, target: Figure) -> float:
    """How far a charger goes before it is in its target's Control Zone, from where no other holds it back."""
    if not target.has_zone:
        return FAR
    if gap_from(figure, x, y, target) <= ZONE + HAIR:
        return 0.0
    return run_to_circle(target.x - x, target.y - y, ux, uy, figure.radius + target.radius + ZONE)


@compiled
def passes_through(game: Game, figure: Figure, other: Figure) -> bool:
    """Only in its own move."""
    if figure.number != game.state.active:
        return False
    if figure.shoving and other.side == figure.side and said_between(game, figure, other, Hook.LEADING).shoves:
        return True
    return ignore_each_other(game, figure, other)


@compiled
def clear_run(
    game: Game, figure: Figure, x: float, y: float, ux: float, uy: float, far: float, target: int
) -> tuple[float, int, float]:
    """How far a base can go from a point, up to `far`, as it charges a target or NOBODY.

    Also gives what stops it, which is a model, TERRAIN or NOBODY; and how near to that model's middle it can come.
    """
    blocker = NOBODY
    clearance = 0.0
    run = min(far, run_to_edge(game.terrain, figure, x, y, ux, uy))
    if game.terrain.solid:
        run = first_barrier(game, figure, x, y, ux, uy, run, figure.radius)[0]
    if run < far:
        blocker = TERRAIN
    committed = FAR if target == NOBODY else run_to_zone(figure, x, y, ux, uy, figure_of(game, target))
    has_phantoms = game.setup.has_phantoms
    if has_phantoms and target != NOBODY and is_phantom_to(game, figure_of(game, target), figure):
        committed = FAR
    margin = figure.radius + (KEEP_OFF if target == NOBODY else -SLACK)
    for place in along_line(game, figure, x, y, ux, uy, run, margin, ZONE if committed else 0.0):
        other = found(game, place)
        if has_phantoms and other.number != target and passes_through(game, figure, other):
            continue
        dx = other.x - x
        dy = other.y - y
        reach = figure.radius + other.radius
        if other.side != figure.side and other.number != target:
            to_zone = run_to_circle(dx, dy, ux, uy, reach + ZONE)
            if to_zone >= run:
                continue
            holds = to_zone < committed - HAIR and not is_screened(
                game, x + to_zone * ux, y + to_zone * uy, other, target
            )
            if holds and zone_meets(game, figure, x, y, ux, uy, to_zone, run, other):
                reach += ZONE
            elif target == NOBODY:
                reach += KEEP_OFF
        stop = run_to_circle(dx, dy, ux, uy, reach)
        if stop < run:
            run = stop
            blocker = other.number
            clearance = reach
    return run, blocker, clearance


@compiled
def marker_under(game: Game, figure: Figure, x: float, y: float) -> int:
    """The marker that a base at a point would overlap, or NOBODY. Only a beast or a chariot may stand on one."""
    if not game.scenario.marker_count or traits_of(game, figure).vehicle:
        return NOBODY
    reach = figure.radius + MARKER_RADIUS - SLACK
    for number in range(game.scenario.marker_count):
        marker = game.state.markers[number]
        dx = marker.x - x
        dy = marker.y - y
        if dx * dx + dy * dy < reach * reach and marker.status <= MarkerStatus.BURIED:
            return number
    return NOBODY


@compiled
def occupant(game: Game, figure: Figure, x: float, y: float, target: int, heeds_zones: bool) -> tuple[int, float]:
    """What keeps a base from standing at a point: a model, TERRAIN or NOBODY; and how far off that model keeps it."""
    for place in near_point(game, BOTH, x, y, figure.radius + (ZONE if heeds_zones else KEEP_OFF), figure.number):
        other = found(game, place)
        space = 0.0
        if other.side != figure.side and other.number != target:
            in_zone = (
                heeds_zones and zone_holds(game, figure, x, y, other) and not is_screened(game, x, y, other, target)
            )
            space = ZONE if in_zone else KEEP_OFF
        reach = figure.radius + other.radius + space - 2 * SLACK
        if (other.x - x) ** 2 + (other.y - y) ** 2 < reach * reach:
            return other.number, figure.radius + other.radius + space
    if not fits_terrain(game, figure, x, y) or marker_under(game, figure, x, y) != NOBODY:
        return TERRAIN, 0.0
    return NOBODY, 0.0


@compiled
def has_room(game: Game, figure: Figure, x: float, y: float, heeds_zones: bool) -> bool:
    return occupant(game, figure, x, y, NOBODY, heeds_zones)[0] == NOBODY


@compiled
def touches_marker(game: Game, figure: Figure, number: int) -> bool:
    marker = game.state.markers[number]
    return length(marker.x - figure.x, marker.y - figure.y) <= figure.radius + MARKER_RADIUS + TOUCH


@compiled
def is_on_leash(game: Game, figure: Figure, x: float, y: float) -> bool:
    """Whether a move may end at a point: near any hero that it follows, and on no base that it passed through."""
    if game.setup.has_phantoms and overlaps_a_base(game, figure, x, y):
        return False
    if game.setup.machine_count and strays(game, figure, x, y):
        return False
    if figure.leader == NOBODY:
        return True
    leader = figure_of(game, figure.leader)
    return not is_on_table(leader) or gap_from(figure, x, y, leader) <= figure.leash + HAIR
