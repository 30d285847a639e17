"""Giving each model its job for the turn: a goal, where that pays more than fighting."""

from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ....combat.compiled.state import has_bit
from ..records.game import Game
from ..records.mind import Goal, Job, Mind, Part, Tactic
from ..records.scenario import MarkerKind, Measure, Role
from ..records.sizes import FAR, ZONE
from ..records.state import Figure, Place
from ..rules.objects import is_own, may_exit_by, may_hold
from ..rules.scoring import models_left
from ..table.areas import depth_in, weight_of
from ..table.figures import army, figure_of, is_on_table, traits_of
from ..table.geometry import to_edge
from ..table.index import lowest_bit
from ..table.machines import is_beast
from .candidates import propose, take_best
from .goals import TOUCH_KEYS, find_goals, goal_for, is_for_anyone, make_circle
from .gunnery import plan_for_machines
from .judging import is_star, plan_of, talent_of
from .study import FAST
from .valuing import points_for_each, take_the_measure

LARGE_BASE = 0.6  # the radius from which a warrior cannot screen a model
LONG_WAY = 3.0  # the most turns that a spare model goes, to add to the numbers in a place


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
def distance_to_goal(game: Game, goal: Goal, figure: Figure) -> float:
    if goal.job == Job.ESCAPE:
        edge = nearest_exit(game, figure)
        return FAR if edge == NOBODY else to_edge(game.terrain, edge, figure.x, figure.y)
    depth = depth_in(game, goal.area, figure.x, figure.y)
    return max(0.0, figure.radius - depth if goal.area.wholly else -figure.radius - depth)


@compiled
def is_fit_for(game: Game, goal: Goal, figure: Figure) -> bool:
    traits = traits_of(game, figure)
    if (goal.heroes_only and not traits.hero) or not weight_of(game, figure):
        return False
    if goal.banners_only and not figure.banner:
        return False
    if traits.vehicle and goal.job != Job.HOLD:
        return False
    if goal.general_only and figure.number != game.setup.rosters[figure.side].general:
        return False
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
def cost_of_sending(game: Game, mind: Mind, goal: Goal, figure: Figure, turns: float) -> float:
    """What the fighting loses. A rider loses its mount too, to lift an object."""
    weights = mind.weights
    talent = talent_of(mind, figure)
    cost = weights.duty * talent.worth
    if figure.banner:
        cost += weights.banner + weights.banner_duty * int(mind.turns_left > 2 and not goal.banners_only)
    if traits_of(game, figure).hero:
        cost *= weights.hero_duty
    idle = weights.idle * (1 + weights.star_idle * int(is_star(mind, figure)))
    cost = cost * min(1.0, 0.5 + turns / 2) + idle * talent.worth * turns_missed(mind, goal, turns)
    if talent.part == Part.ARCHER and goal.job == Job.HOLD:
        cost *= weights.shooter_duty
    if goal.job == Job.TOUCH and traits_of(game, figure).mounted:
        if game.scenario.markers[goal.area.marker].kind >= MarkerKind.LIGHT:
            cost *= 2
            cost += weights.porter * talent.worth * int(is_star(mind, figure))
    return cost


@compiled
def gain_from_sending(game: Game, mind: Mind, goal: Goal, figure: Figure, turns: float) -> float:
    weights = mind.weights
    by_the_clock = game.setup.turns - game.state.turn + 1
    if turns > by_the_clock or turns > mind.turns_left + 2:
        return 0.0
    gain = weights.victory_point * goal.worth * min(1.0, weight_of(game, figure) / goal.needed)
    gain /= 1 + mind.weights.hopeless_place * max(0.0, goal.enemies) / models_left(game, mind.side)
    if goal.ongoing or turns + weights.slack >= mind.turns_left:
        return gain
    is_region = goal.job == Job.HOLD and goal.area.radius == FAR
    return gain * (weights.early_region if is_region else weights.early)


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
def staff(game: Game, mind: Mind, place: int, most_turns: float) -> None:
    """Give a goal the best of the free models that are within so many turns of it."""
    goal = mind.goals[place]
    mind.candidate_count = 0
    for number in army(game, mind.side):
        figure = figure_of(game, number)
        plan = plan_of(mind, figure)
        if plan.job != Job.FIGHT or not is_on_table(figure):
            continue
        turns = distance_to_goal(game, goal, figure) / max(0.5, figure.move)
        if turns > most_turns or (figure.foes and turns) or not is_fit_for(game, goal, figure):
            continue
        if is_beast(game, figure) and mind.turns_left > turns + mind.weights.beast_settles:
            continue
        score = gain_from_sending(game, mind, goal, figure, turns) - mind.weights.travel * turns
        score -= cost_of_sending(game, mind, goal, figure, turns)
        if plan.goal_key == goal.key:
            score += mind.weights.loyalty
        if score > 0:
            propose(mind, Tactic.JOB, number, score / weight_of(game, figure))
    while mind.candidate_count and goal.wanted > 0.25:
        figure = figure_of(game, take_best(mind)[1])
        plan = plan_of(mind, figure)
        turns = distance_to_goal(game, goal, figure) / max(0.5, figure.move)
        plan.job = goal.job
        plan.goal = place
        goal.wanted -= weight_of(game, figure)
        plan.job_value = pull_of(mind, goal, figure) * gain_from_sending(game, mind, goal, figure, turns)


@compiled
def give_carrier_a_job(game: Game, mind: Mind, figure: Figure) -> None:
    """It takes its object wherever that scores most. If that is anywhere, it only keeps safe."""
    number = lowest_bit(figure.carries)
    start = game.scenario.markers[number]
    end = game.state.sides[mind.side].end
    plan = plan_of(mind, figure)
    goal = goal_for(mind, Job.CARRY, 3 * TOUCH_KEYS + number)
    goal.area.radius = FAR
    plan.job_value = mind.weights.errand_pull * mind.weights.victory_point * points_for_each(game, Measure.CARRIED)
    if start.kind == MarkerKind.LIGHT and is_own(game, mind.side, number):
        make_circle(goal.area, start.x, start.y, ZONE, NOBODY)
    elif nearest_exit(game, figure) != NOBODY:
        plan.job = Job.ESCAPE
        return
    for place in range(2):
        haven = game.scenario.havens[end, place]
        if haven != NOBODY and start.kind == MarkerKind.HEAVY:
            area = game.scenario.areas[haven]
            if goal.area.radius == FAR or depth_in(game, area, figure.x, figure.y) > depth_in(
                game, goal.area, figure.x, figure.y
            ):
                goal.area = area
    has_somewhere = goal.area.radius < FAR
    for place in range(game.scenario.test_count):
        test = game.scenario.tests[end, place]
        if test.measure == Measure.CARRIED and test.area != NOBODY and has_bit(test.markers, number):
            if not has_somewhere:
                goal.area = game.scenario.areas[test.area]
                goal.worth = float(test.points)
    if has_somewhere or goal.worth:
        plan.job = Job.CARRY
        plan.goal = mind.goal_count - 1
        goal.worth = 0.0
    if not traits_of(game, figure).hero:
        plan.part = Part.SHY


@compiled
def part_now(game: Game, mind: Mind, figure: Figure) -> int:
    """A hero rides with its foot soldiers unless most of the army is mounted, and on foot it is screened from arrows.

    The last few models all fight.
    """
    part = talent_of(mind, figure).part
    hero = traits_of(game, figure).hero
    protected = game.state.sides[mind.side].roles[Role.PROTECTED] == figure.number
    if (figure.banner and not hero) or protected:
        part = Part.SHY
    if part == Part.SHY and models_left(game, mind.side) <= 3:
        return Part.FRONT
    if part == Part.RIDER and hero and mind.pace < FAST:
        return Part.FRONT
    is_far_off = plan_of(mind, figure).gap > 2 * figure.move + 2 and not game.state.joined
    if part == Part.FRONT and hero and figure.radius < LARGE_BASE and mind.is_under_fire and is_far_off:
        return Part.SECOND_RANK
    return part


@compiled
def usual_move(game: Game, side: int) -> float:
    """The Move of a side's riders if they are most of it, and otherwise that of the others."""
    riders = 0
    others = 0
    riders_move = 0.0
    others_move = 0.0
    for number in army(game, side):
        figure = figure_of(game, number)
        if figure.place > Place.ON_TABLE or not figure.move:
            continue
        if figure.move >= FAST:
            riders += 1
            riders_move += figure.move
        else:
            others += 1
            others_move += figure.move
    return riders_move / riders if riders > others else others_move / max(1, others)


@compiled
def staff_in_turn(game: Game, mind: Mind, most_needed: float, most_turns: float) -> None:
    """The richest goal first, of those that need no more than so many models."""
    staffed = 0
    place = richest_goal(mind, staffed)
    while place != NOBODY:
        if mind.goals[place].needed <= most_needed:
            staff(game, mind, place, most_turns)
        staffed |= 1 << place
        place = richest_goal(mind, staffed)


@compiled
def staff_goals(game: Game, mind: Mind) -> None:
    """Small goals have first pick. Others take the models that are at hand, and only then send for more.

    Spare models then go to outnumber the enemy by more.
    """
    staff_in_turn(game, mind, mind.weights.send_first, 1.0)
    staff_in_turn(game, mind, mind.weights.send_first, FAR)
    staff_in_turn(game, mind, FAR, 1.0)
    staff_in_turn(game, mind, FAR, FAR)
    if not mind.weights.overwhelm:
        return
    for place in range(mind.goal_count):
        goal = mind.goals[place]
        goal.wanted = mind.weights.overwhelm * goal.enemies if is_for_anyone(goal) else 0.0
    staff_in_turn(game, mind, FAR, 1.0)
    staff_in_turn(game, mind, FAR, LONG_WAY)


@compiled
def plan_turn(game: Game, mind: Mind) -> None:
    mind.planned_on = game.state.turn
    mind.pace = usual_move(game, mind.side)
    take_the_measure(game, mind)
    find_goals(game, mind)
    for number in army(game, mind.side):
        figure = figure_of(game, number)
        plan = plan_of(mind, figure)
        plan.part = part_now(game, mind, figure)
        plan.job = Job.FIGHT
        plan.goal = NOBODY
        plan.job_value = 0.0
        if figure.carries and is_on_table(figure):
            give_carrier_a_job(game, mind, figure)
    if game.setup.machine_count:
        plan_for_machines(game, mind)
    staff_goals(game, mind)
    for number in army(game, mind.side):
        plan = mind.plans[number]
        plan.goal_key = NOBODY if plan.goal == NOBODY else mind.goals[plan.goal].key


@compiled
def richest_goal(mind: Mind, but: int) -> int:
    """The goal that pays most for each model and still wants some, but for those with a bit in `but`; or NOBODY."""
    richest = NOBODY
    most = 0.0
    for place in range(mind.goal_count):
        goal = mind.goals[place]
        if goal.wanted > 0.25 and not has_bit(but, place) and goal.worth / goal.needed > most:
            richest = place
            most = goal.worth / goal.needed
    return richest
