"""What it gains to send a model to a goal, and what the fighting loses."""

from math import ceil, pow

from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ..records.game import Game
from ..records.mind import Goal, Job, Mind, Part
from ..records.scenario import Area, MarkerKind
from ..records.sizes import FAR
from ..records.state import Figure, MarkerStatus, Phase
from ..rules.objects import may_exit_by, may_hold
from ..rules.scoring import models_left
from ..table.areas import depth_in, nearest_in, weight_of
from ..table.bases import touches_marker
from ..table.figures import figure_of, traits_of
from ..table.geometry import edge_normal, heading, to_edge
from ..table.ground import afford, first_barrier
from .detours import inches_to_go
from .judging import is_star, plan_of, talent_of
from .rivals import strength_near
from .study import FAST

CROWDED = 3.0  # with more enemies near a place, no hero goes there alone before it must


@compiled
def nearest_exit(game: Game, figure: Figure) -> int:
    """The nearest edge that a model may leave by, or NOBODY."""
    nearest = NOBODY
    least = FAR
    for edge in range(4):
        away = to_edge(game.terrain, edge, figure.x, figure.y)
        if may_exit_by(game, figure, edge) and away < least:
            nearest = edge
            least = away
    return nearest


@compiled
def point_of_exit(game: Game, figure: Figure, edge: int) -> tuple[float, float]:
    """The nearest at which a model would touch an edge."""
    inward_x, inward_y = edge_normal(edge)
    far = to_edge(game.terrain, edge, figure.x, figure.y) - figure.radius
    return figure.x - far * inward_x, figure.y - far * inward_y


@compiled
def distance_to_goal(game: Game, goal: Goal, figure: Figure) -> float:
    if goal.job == Job.ESCAPE:
        edge = nearest_exit(game, figure)
        return FAR if edge == NOBODY else to_edge(game.terrain, edge, figure.x, figure.y)
    depth = depth_in(game, goal.area, figure.x, figure.y)
    return max(0.0, figure.radius - depth if goal.area.wholly else -figure.radius - depth)


@compiled
def hindrance_on_the_way(game: Game, mind: Mind, figure: Figure, area: Area) -> float:
    """The inches that terrain adds to the way into a place: by barring it, or by slowing a model."""
    x, y = nearest_in(game, area, figure.x, figure.y, 0.0)
    ux, uy, far = heading(x - figure.x, y - figure.y)
    if first_barrier(game, figure, figure.x, figure.y, ux, uy, far, figure.radius)[1] != NOBODY:
        return inches_to_go(game, mind, figure, figure.x, figure.y, x, y) - far
    return afford(game.terrain, figure, figure.x, figure.y, ux, uy, far, FAR)[1] - far


@compiled
def turns_to_goal(game: Game, mind: Mind, goal: Goal, figure: Figure) -> float:
    """Terrain counts on the last Move to a marker, and on a star's to a place. An enemy runs off with its marker."""
    inches = distance_to_goal(game, goal, figure)
    move = max(0.5, figure.move)
    if goal.job == Job.TOUCH and inches <= move and mind.weights.heavy_going and not figure.flies:
        marker = game.state.markers[goal.area.marker]
        ux, uy, _ = heading(marker.x - figure.x, marker.y - figure.y)
        inches = afford(game.terrain, figure, figure.x, figure.y, ux, uy, inches, FAR)[1]
    elif goal.job == Job.HOLD and 0 < inches <= move and is_star(mind, figure) and not figure.flies:
        inches += hindrance_on_the_way(game, mind, figure, goal.area)
    if inches <= move or goal.job != Job.HOLD or goal.area.marker == NOBODY:
        return inches / move
    marker = game.state.markers[goal.area.marker]
    if marker.status != MarkerStatus.CARRIED or figure_of(game, marker.holder).side == figure.side:
        return inches / move
    return 1 + (inches - move) / max(0.5, move - mind.weights.flees * figure_of(game, marker.holder).move)


@compiled
def chance_to_arrive(game: Game, mind: Mind, goal: Goal, turns: float) -> float:
    """The game may end first, and the enemy may stop the model on its way."""
    weights = mind.weights
    if turns > game.setup.turns - game.state.turn + 1 or turns > mind.turns_left + 2:
        return 0.0
    if goal.job == Job.ESCAPE:  # which is a long way for every model
        return 1.0
    chance = pow(1 - weights.on_the_way, turns)
    if turns > 1:
        lasts = 0.5 + (mind.turns_left + 0.5 - ceil(turns)) / (1 + mind.turns_left / 2)
        chance *= 1 - weights.too_late * (1 - max(0.0, min(1.0, lasts)))
    return chance


@compiled
def is_fit_for(game: Game, goal: Goal, figure: Figure) -> bool:
    traits = traits_of(game, figure)
    if (goal.heroes_only and not traits.hero) or not weight_of(game, figure):
        return False
    if goal.banners_only and not figure.banner:
        return False
    if traits.vehicle and goal.job != Job.HOLD and goal.job != Job.ESCAPE:
        return False
    if goal.general_only and figure.number != game.setup.rosters[figure.side].general:
        return False
    if goal.job == Job.TOUCH and game.state.markers[goal.area.marker].status == MarkerStatus.CARRIED:
        return not (traits.hero or traits.mounted or figure.banner or figure.carries)
    if goal.job == Job.TOUCH and game.scenario.markers[goal.area.marker].kind >= MarkerKind.LIGHT:
        return may_hold(game, figure, goal.area.marker) and not traits.vehicle
    return True


@compiled
def turns_missed(mind: Mind, goal: Goal, turns: float) -> float:
    """Of the fighting: those on the way, and all the rest in a place with no enemy near."""
    if goal.job == Job.ESCAPE:
        return 0.0
    if goal.job == Job.HOLD and goal.enemies < 1:
        return mind.turns_left
    return min(turns, mind.turns_left)


@compiled
def danger_at_marker(game: Game, mind: Mind, figure: Figure, number: int) -> float:
    """From 0 to 1: how far the enemies about a marker outweigh a model and the friends that are there."""
    marker = game.state.markers[number]
    theirs = strength_near(game, mind, 1 - figure.side, marker.x, marker.y)
    ours = max(talent_of(mind, figure).worth, strength_near(game, mind, figure.side, marker.x, marker.y))
    return theirs / (theirs + ours)


@compiled
def cost_of_sending(game: Game, mind: Mind, goal: Goal, figure: Figure, turns: float) -> float:
    """What the fighting loses. A rider loses its mount too, to lift an object."""
    weights = mind.weights
    talent = talent_of(mind, figure)
    cost = weights.duty * talent.worth
    if figure.banner:
        has_work = mind.turns_left > weights.banner_free and not goal.banners_only
        cost += weights.banner + weights.banner_duty * int(has_work)
    if traits_of(game, figure).hero:
        cost *= weights.hero_duty
    idle = weights.idle * (1 + weights.star_idle * int(is_star(mind, figure)))
    cost = cost * min(1.0, 0.5 + turns / 2) + idle * talent.worth * turns_missed(mind, goal, turns)
    is_spare_bow = not traits_of(game, figure).hero or turns <= 0.5
    if talent.part == Part.ARCHER and goal.job == Job.HOLD and is_spare_bow:
        cost *= weights.shooter_duty
    if goal.job == Job.TOUCH and traits_of(game, figure).hero:
        danger = danger_at_marker(game, mind, figure, goal.area.marker)
        cost += weights.hero_errand * danger * plan_of(mind, figure).value
    if goal.job == Job.TOUCH and game.scenario.markers[goal.area.marker].kind == MarkerKind.HEAVY:
        cost += weights.bearer_idle * talent.worth
    if goal.job == Job.TOUCH and traits_of(game, figure).mounted:
        if game.scenario.markers[goal.area.marker].kind >= MarkerKind.LIGHT:
            cost *= 2
            cost += weights.porter * talent.worth * int(is_star(mind, figure))
    return cost + weights.travel * turns


@compiled
def gain_from_sending(game: Game, mind: Mind, goal: Goal, figure: Figure, turns: float) -> float:
    weights = mind.weights
    gain = weights.victory_point * goal.worth * min(1.0, weight_of(game, figure) / goal.needed)
    gain /= 1 + mind.weights.hopeless_place * max(0.0, goal.enemies) / models_left(game, mind.side)
    if goal.is_staffed:
        gain *= weights.spare
    return gain * chance_to_arrive(game, mind, goal, turns)


@compiled
def urgency(mind: Mind, goal: Goal, turns: float) -> float:
    """The share of its worth that a place has now, if there is time to go there later."""
    weights = mind.weights
    if goal.ongoing or turns + weights.slack >= mind.turns_left:
        return 1.0
    if goal.heroes_only and goal.enemies > CROWDED:
        return 0.0
    is_region = goal.job == Job.HOLD and goal.area.radius == FAR
    return weights.early_region if is_region else weights.early


@compiled
def gain_now(game: Game, mind: Mind, goal: Goal, figure: Figure, turns: float) -> float:
    return urgency(mind, goal, turns) * gain_from_sending(game, mind, goal, figure, turns)


@compiled
def pull_of(mind: Mind, goal: Goal, figure: Figure) -> float:
    """How much a job's gain counts beside a charge's."""
    weights = mind.weights
    if goal.job == Job.ESCAPE and figure.move >= FAST:
        return weights.errand_pull * (1 + weights.fleet)
    if goal.job != Job.HOLD:
        return weights.errand_pull
    pull = weights.hold_pull * (1 + weights.last_pull / mind.turns_left**2)
    if goal.ongoing:
        pull *= weights.escort_pull
    if goal.enemies < 1:
        pull *= weights.empty_pull
    return pull


@compiled
def must_keep_idle(game: Game, mind: Mind, figure: Figure) -> bool:
    """Whether a model is about to destroy a supply, which a shot or a spell would forbid."""
    plan = plan_of(mind, figure)
    if plan.job != Job.TOUCH or figure.foes or not mind.weights.holds_fire:
        return False
    number = mind.goals[plan.goal].area.marker
    if game.scenario.markers[number].kind != MarkerKind.SUPPLY:
        return False
    return touches_marker(game, figure, number) or (game.state.phase == Phase.MOVE and plan.turns_to_go <= 1)
