"""Deploying where the terrain ahead lets a warband get to the enemy."""

from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ..records.game import Game
from ..records.mind import Mind
from ..records.sizes import FAR
from ..records.state import Figure
from ..table.ground import afford, first_barrier, fits_terrain
from ..table.machines import is_beast
from .beast_lore import run_from
from .detours import cost_of_crossing
from .judging import plan_of, talent_of
from .lines import member

ROAD = 12.0  # the inches ahead that matter
STEP = 2.0  # between the places that are looked at
STEPS = 4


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
def mean_delay(game: Game, mind: Mind, count: int, ux: float, uy: float, right: float) -> float:
    """For the `members`, if their slots were so far to the right. Each counts by its worth."""
    delay = 0.0
    worth = 0.0
    for place in range(count):
        figure = member(game, mind, place)
        plan = plan_of(mind, figure)
        inches = delay_ahead(game, figure, plan.slot_x + right * uy, plan.slot_y - right * ux, ux, uy)
        delay += inches * talent_of(mind, figure).worth
        worth += talent_of(mind, figure).worth
    return delay / max(1.0, worth)


@compiled
def shift_to_open_road(game: Game, mind: Mind, count: int, ux: float, uy: float, outer: float) -> float:
    """Move the slots of the `members` aside, and give the inches to the right. With friends beside, only outwards."""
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
    return best
