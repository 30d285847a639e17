"""Getting a hero out of peril, and keeping it from walking into any."""

from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ..records.choice import Choice, Deed
from ..records.game import Game
from ..records.mind import Job, Mind, Part, Stance, Tactic
from ..records.state import Figure
from ..rules.walking import end_of_path
from ..table.bases import has_room
from ..table.geometry import length
from ..table.ground import fits_terrain
from .beast_peril import loss_to_beasts
from .candidates import propose
from .judging import plan_of, talent_of
from .peril import peril_at
from .steering import POINTS_IN_REACH, go_towards, point_in_reach, step_back

ROOM_TO_RUN = 6.0  # the inches from an edge, within which a model has less
MOST_OF_IT = 0.6
STRAYING = 0.5  # the peril that each inch from its army is as bad as


@compiled
def hemmed_in(game: Game, x: float, y: float) -> float:
    """From 0 in the open, through 1 at an edge of the table, to 2 in a corner."""
    across = max(0.0, 1 - (game.terrain.width / 2 - abs(x)) / ROOM_TO_RUN)
    along = max(0.0, 1 - (game.terrain.depth / 2 - abs(y)) / ROOM_TO_RUN)
    return across + along


@compiled
def awkwardness(game: Game, mind: Mind, x: float, y: float) -> float:
    """The peril that a point is as bad as, for being far from the army or near an edge."""
    return STRAYING * length(x - mind.army_x, y - mind.army_y) + mind.weights.cornered * hemmed_in(game, x, y)


@compiled
def cost_of_flight(mind: Mind, figure: Figure) -> float:
    """A fighter gives up the fighting that it would have done."""
    if plan_of(mind, figure).part == Part.SHY:
        return mind.weights.flight
    return mind.weights.flight + mind.weights.fighters_flight * talent_of(mind, figure).worth


@compiled
def propose_getting_away(mind: Mind, figure: Figure) -> None:
    """At the most that it could gain. The refuges are looked for only if nothing beats that."""
    plan = plan_of(mind, figure)
    gain = plan.peril - cost_of_flight(mind, figure)
    if gain > 0 and (plan.job <= Job.HOLD or figure.carries):
        propose(mind, Tactic.WARY_ESCAPE, NOBODY, gain)


@compiled
def propose_refuges(game: Game, mind: Mind, figure: Figure) -> None:
    """Each candidate's target is one of the points in reach."""
    staying = plan_of(mind, figure).peril + awkwardness(game, mind, figure.x, figure.y)
    staying -= cost_of_flight(mind, figure)
    for point in range(POINTS_IN_REACH - 1):
        x, y = point_in_reach(game, figure, point)
        if not fits_terrain(game, figure, x, y):
            continue
        going = peril_at(game, mind, figure, x, y, NOBODY) + awkwardness(game, mind, x, y)
        if going < staying:
            propose(mind, Tactic.GET_AWAY, point, staying - going)


@compiled
def try_getting_away(game: Game, mind: Mind, figure: Figure, choice: Choice, point: int) -> bool:
    """Only if its path takes off most of the peril that the refuge would."""
    refuge_x, refuge_y = point_in_reach(game, figure, point)
    if not go_towards(game, mind, figure, choice, refuge_x, refuge_y, figure.move_left, 0.0):
        return False
    x, y = end_of_path(figure, choice)
    peril = plan_of(mind, figure).peril
    hoped = peril - peril_at(game, mind, figure, refuge_x, refuge_y, NOBODY)
    gained = peril - peril_at(game, mind, figure, x, y, NOBODY)
    return gained > MOST_OF_IT * hoped


@compiled
def stop_short(game: Game, mind: Mind, figure: Figure, choice: Choice) -> None:
    """Cut a walk back until it ends in no more peril than a model is in now, or has the nerve for.

    It has more nerve for a job. One that belongs behind the line walks into none that it would flee from.
    """
    if mind.orders.stance == Stance.ADVANCE:
        return
    plan = plan_of(mind, figure)
    nerve = mind.weights.flight if plan.part == Part.SHY else mind.weights.nerve
    nerve += mind.weights.errand_nerve * min(plan.value, plan.job_value)
    if figure.carries:
        nerve = max(nerve, mind.weights.carrier_nerve * plan.job_value)
    while choice.deed == Deed.WALK and choice.legs:
        x, y = end_of_path(figure, choice)
        if peril_at(game, mind, figure, x, y, NOBODY) <= max(nerve, plan.peril):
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
