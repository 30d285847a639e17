"""Deploying where the terrain ahead lets a warband get to the enemy."""

from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ..records.game import Game
from ..records.mind import Mind, Part
from ..records.sizes import FAR
from ..records.state import Figure
from ..table.geometry import hand_of, turned
from ..table.ground import afford, first_barrier, fits_terrain
from ..table.machines import is_beast
from ..table.sight import is_view_open
from .beast_lore import run_from
from .detours import cost_of_crossing
from .judging import plan_of, talent_of
from .lines import member

ROAD = 12.0  # the inches ahead that matter
STEP = 2.0  # between the places that are looked at
STEPS = 4
FIELD_OF_FIRE = 16.0  # the inches ahead that an archer wants to see
OFF_AHEAD = 0.9  # the cosine of the ways that it also looks, to each side


@compiled
def delay_ahead(game: Game, figure: Figure, x: float, y: float, ux: float, uy: float) -> float:
    """The inches that terrain would cost a model as it sets out from a point. A near barrier is the hardest to miss."""
    if not fits_terrain(game, figure, x, y):
        return ROAD / 2
    if figure.flies:
        return 0.0
    if is_beast(game, figure):
        return ROAD - run_from(game, figure, x, y, ux, uy, ROAD)
    delay = afford(game.terrain, figure, x, y, ux, uy, ROAD, FAR)[1] - ROAD
    run, barrier = first_barrier(game, figure, x, y, ux, uy, ROAD, figure.radius)
    if barrier != NOBODY:
        crossing = cost_of_crossing(game, figure, game.terrain.pieces[barrier], x, y)
        delay += min(ROAD, crossing) * (1 - run / ROAD)
    return min(ROAD, delay)


@compiled
def blindness(game: Game, x: float, y: float, ux: float, uy: float) -> float:
    """The share of the field ahead of a point that terrain hides."""
    hidden = 0
    for attempt in range(1, 4):
        vx, vy = turned(ux, uy, OFF_AHEAD if attempt > 1 else 1.0, hand_of(attempt))
        hidden += int(not is_view_open(game.terrain, x, y, vx, vy, FIELD_OF_FIRE))
    return hidden / 3


@compiled
def mean_delay(game: Game, mind: Mind, count: int, ux: float, uy: float, right: float) -> float:
    """For the `members`, if their slots were so far to the right. Each counts by its worth."""
    delay = 0.0
    worth = 0.0
    for place in range(count):
        figure = member(game, mind, place)
        plan = plan_of(mind, figure)
        x = plan.slot_x + right * uy
        y = plan.slot_y - right * ux
        inches = delay_ahead(game, figure, x, y, ux, uy)
        if plan.part == Part.ARCHER and mind.weights.blind:
            inches += mind.weights.blind * blindness(game, x, y, ux, uy)
        delay += inches * talent_of(mind, figure).worth
        worth += talent_of(mind, figure).worth
    return delay / max(1.0, worth)


@compiled
def shift_to_open_road(game: Game, mind: Mind, count: int, ux: float, uy: float, outer: float) -> tuple[float, float]:
    """Move the slots of the `members` aside; with friends beside, only outwards.

    Gives the inches to the right, and what that and the terrain ahead then cost.
    """
    parting = mind.weights.parting if outer else 1.0
    best = 0.0
    least = FAR
    for step in range(-STEPS, STEPS + 1):
        right = STEP * step
        if right * outer < 0:
            continue
        cost = parting * abs(right) + mind.weights.open_road * mean_delay(game, mind, count, ux, uy, right)
        if cost < least:
            best = right
            least = cost
    for place in range(count):
        plan = plan_of(mind, member(game, mind, place))
        plan.slot_x += best * uy
        plan.slot_y -= best * ux
    return best, least
