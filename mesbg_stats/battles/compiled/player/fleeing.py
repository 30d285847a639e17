"""Getting a hero out of peril, and keeping it from walking into any."""

from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ..records.choice import Choice, Deed
from ..records.game import Game
from ..records.mind import Job, Mind, Stance, Tactic
from ..records.sizes import FAR
from ..records.state import Figure
from ..rules.walking import end_of_path
from ..table.bases import has_room
from ..table.geometry import length
from ..table.ground import fits_terrain
from .candidates import propose
from .judging import plan_of
from .peril import loss_to_beasts, peril_at
from .steering import POINTS_IN_REACH, go_towards, point_in_reach, step_back

ROOM_TO_RUN = 6.0  # the inches from an edge, within which a model has less
STRAYING = 0.5  # the peril that each inch from its army is as bad as


@compiled
def hemmed_in(game: Game, x: float, y: float) -> float:
    """From 0 in the open, through 1 at an edge of the table, to 2 in a corner."""
    across = max(0.0, 1 - (game.terrain.width / 2 - abs(x)) / ROOM_TO_RUN)
    along = max(0.0, 1 - (game.terrain.depth / 2 - abs(y)) / ROOM_TO_RUN)
    return across + along


@compiled
def safest_point(game: Game, mind: Mind, figure: Figure) -> tuple[float, float]:
    """Of those in reach. It would rather be near its army."""
    best = (figure.x, figure.y)
    least = FAR
    for point in range(POINTS_IN_REACH):
        x, y = point_in_reach(game, figure, point)
        cost = peril_at(game, mind, figure, x, y) + STRAYING * length(x - mind.army_x, y - mind.army_y)
        cost += mind.weights.cornered * hemmed_in(game, x, y)
        if cost < least and fits_terrain(game, figure, x, y):
            least = cost
            best = (x, y)
    return best


@compiled
def propose_getting_away(mind: Mind, figure: Figure) -> None:
    plan = plan_of(mind, figure)
    if plan.peril > mind.weights.nerve and plan.job <= Job.HOLD:
        propose(mind, Tactic.GET_AWAY, NOBODY, plan.peril - mind.weights.nerve)


@compiled
def try_getting_away(game: Game, mind: Mind, figure: Figure, choice: Choice) -> bool:
    """Only if that takes off most of its peril."""
    x, y = safest_point(game, mind, figure)
    if not go_towards(game, mind, figure, choice, x, y, figure.move_left, 0.0):
        return False
    x, y = end_of_path(figure, choice)
    return peril_at(game, mind, figure, x, y) < plan_of(mind, figure).peril / 2


@compiled
def stop_short(game: Game, mind: Mind, figure: Figure, choice: Choice) -> None:
    """Cut a walk back until it ends in no more peril than a model is in now, or has the nerve for.

    It has more nerve on an errand, or with no warriors to send instead. With no time to lose it goes on.
    """
    if mind.turns_left < 2 or mind.orders.stance == Stance.ADVANCE:
        return
    plan = plan_of(mind, figure)
    nerve = mind.weights.nerve
    if not mind.has_warriors:
        nerve *= mind.weights.band_nerve
    if plan.job > Job.HOLD:
        nerve += mind.weights.errand_nerve * plan.job_value
    while choice.deed == Deed.WALK and choice.legs:
        x, y = end_of_path(figure, choice)
        if peril_at(game, mind, figure, x, y) <= max(nerve, plan.peril):
            return
        step_back(game, figure, choice)


@compiled
def dodge(game: Game, mind: Mind, figure: Figure, choice: Choice) -> None:
    """Have a walk end where a beast is less likely to come, if that is not too far out of the way."""
    plan = plan_of(mind, figure)
    if not mind.weights.dodge or choice.deed != Deed.WALK or not choice.last or plan.job > Job.HOLD:
        return
    goal_x, goal_y = end_of_path(figure, choice)
    least = mind.weights.dodge * loss_to_beasts(game, mind, figure, goal_x, goal_y)
    if not least or mind.turns_left < 2:
        return
    best = NOBODY
    for point in range(POINTS_IN_REACH):
        x, y = point_in_reach(game, figure, point)
        cost = length(x - goal_x, y - goal_y)
        if cost < least and has_room(game, figure, x, y, True):
            cost += mind.weights.dodge * loss_to_beasts(game, mind, figure, x, y)
            if cost < least:
                best = point
                least = cost
    if best != NOBODY:
        x, y = point_in_reach(game, figure, best)
        go_towards(game, mind, figure, choice, x, y, figure.move_left, 0.0)
