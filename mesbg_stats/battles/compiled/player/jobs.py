"""Giving each model its job for the turn: a goal, where that pays more than fighting."""

from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ....combat.compiled.state import has_bit
from ..records.game import Game
from ..records.mind import Job, Mind, Part, Stance
from ..records.scenario import Ending, MarkerKind, Measure, Role
from ..records.sizes import FAR, ZONE
from ..records.state import Figure, MarkerStatus, Place
from ..rules.objects import is_own
from ..rules.scoring import score_of_side
from ..rules.walking import load_of
from ..table.areas import depth_in
from ..table.figures import army, figure_of, is_on_table, traits_of, within
from ..table.geometry import to_edge
from ..table.index import lowest_bit
from .goals import TOUCH_KEYS, find_goals, goal_for, make_circle
from .gunnery import plan_for_machines
from .job_worth import distance_to_goal, nearest_exit
from .judging import can_fight_its_way, fights_to_the_last, plan_of, talent_of
from .staffing import staff_goals
from .study import FAST, is_marksman
from .valuing import needs_time, points_for_each, take_the_measure

LARGE_BASE = 0.6  # the radius from which a warrior cannot screen a model


@compiled
def could_end_the_game(game: Game, mind: Mind) -> bool:
    """Whether an army would win by taking the objects that it has off the table."""
    if game.scenario.ending != Ending.BOTH_QUARTERED:
        return False
    for number in range(game.scenario.marker_count):
        marker = game.state.markers[number]
        is_ours = marker.status == MarkerStatus.CARRIED and figure_of(game, marker.holder).side == mind.side
        if not is_ours and marker.status != MarkerStatus.DELIVERED:
            return False
    return score_of_side(game, mind.side) >= score_of_side(game, 1 - mind.side)


@compiled
def has_time_to_fight(game: Game, mind: Mind, carrier: Figure, inches: float) -> bool:
    """Whether a strong model can fight on, and still take its object so far before the end."""
    if not mind.weights.fights_on or not can_fight_its_way(game, mind, carrier) or could_end_the_game(game, mind):
        return False
    if not len(within(game, 1 - carrier.side, carrier, mind.weights.fights_near * carrier.move)):
        return False
    turns = inches * load_of(game, carrier, NOBODY) / max(0.5, carrier.move)
    is_at_the_door = turns <= 1 and nearest_exit(game, carrier) != NOBODY
    if is_at_the_door and talent_of(mind, carrier).worth < mind.weights.mainstay * mind.worth_left:
        return False
    return mind.turns_left > turns + mind.weights.fights_on


@compiled
def give_carrier_a_job(game: Game, mind: Mind, figure: Figure) -> None:
    """It takes its object wherever that scores most. If that is anywhere, it only keeps safe."""
    number = lowest_bit(figure.carries)
    start = game.scenario.markers[number]
    end = game.state.sides[mind.side].end
    plan = plan_of(mind, figure)
    goal = goal_for(mind, Job.CARRY, 3 * TOUCH_KEYS + number)
    goal.area.radius = FAR
    points = points_for_each(game, Measure.CARRIED)
    plan.stake = max(plan.stake, points)  # it may have only just lifted it
    plan.job_value = mind.weights.errand_pull * mind.weights.victory_point * points
    edge = nearest_exit(game, figure)
    if start.kind == MarkerKind.LIGHT and is_own(game, mind.side, number):
        make_circle(goal.area, start.x, start.y, ZONE, NOBODY)
    elif edge != NOBODY:
        inches = to_edge(game.terrain, edge, figure.x, figure.y)
        if not has_time_to_fight(game, mind, figure, inches):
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
        goal.worth = 0.0
        if not has_time_to_fight(game, mind, figure, distance_to_goal(game, goal, figure)):
            plan.job = Job.CARRY
            plan.goal = mind.goal_count - 1
    if not can_fight_its_way(game, mind, figure):
        plan.part = Part.SHY


@compiled
def part_now(game: Game, mind: Mind, figure: Figure) -> int:
    """A hero rides with its foot soldiers unless most of the army is mounted, and is screened from arrows."""
    part = talent_of(mind, figure).part
    hero = traits_of(game, figure).hero
    protected = game.state.sides[mind.side].roles[Role.PROTECTED] == figure.number
    if (figure.banner and not hero) or protected or figure.number == mind.survivor:
        part = Part.SHY
    if part == Part.SHY and fights_to_the_last(game, mind, figure):
        return Part.FRONT
    if part == Part.RIDER and hero and mind.pace < FAST:
        return Part.ARCHER if is_marksman(game, talent_of(mind, figure), figure.kind) else Part.FRONT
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
def is_free_to_race(game: Game, mind: Mind) -> bool:
    """Whether there is an object to fetch, or a place for heroes or that scores in every turn; and no order to hold."""
    if mind.orders.stance != Stance.FREE or game.state.turn < mind.orders.skirmish_until:
        return False
    for place in range(mind.goal_count):
        if mind.goals[place].ongoing or mind.goals[place].heroes_only:
            return True
    return False


@compiled
def plan_turn(game: Game, mind: Mind) -> None:
    mind.planned_on = game.state.turn
    mind.pace = usual_move(game, mind.side)
    take_the_measure(game, mind)
    find_goals(game, mind)
    mind.needs_time = needs_time(game, mind)
    if mind.holds and mind.weights.races and is_free_to_race(game, mind):
        mind.holds = False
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
