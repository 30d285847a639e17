"""What each model is worth in this turn, given the scenario; and how long the game has to run."""

from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ..records.game import Game
from ..records.mind import Mind, Stance
from ..records.scenario import Arrival, Ending, Measure, Role
from ..records.sizes import FAR, NIGHT_SIGHT
from ..records.state import ROLES, Place
from ..rules.arrivals import own_edge
from ..rules.scoring import models_left
from ..table.figures import army, everyone, figure_of, is_on_table, model_of, traits_of
from ..table.geometry import to_edge
from .judging import plan_of, talent_of
from .study import BOWSHOT


@compiled
def points_on_role(game: Game, side: int, role: int) -> float:
    """The Victory Points that turn on the life of a side's model in some role."""
    scenario = game.scenario
    end = game.state.sides[side].end
    for_harming = 0
    for_keeping = 0
    for place in range(scenario.test_count):
        theirs = scenario.tests[1 - end, place]
        ours = scenario.tests[end, place]
        if Measure.WOUNDED <= theirs.measure <= Measure.SLAIN_IN_COMBAT and theirs.role == role:
            for_harming = max(for_harming, theirs.points)
        if Measure.ALIVE <= ours.measure <= Measure.UNTOUCHED and ours.role == role:
            for_keeping = max(for_keeping, ours.points)
        if ours.measure == Measure.CHAMPION_KILLS and role == Role.CHAMPION:
            for_keeping = max(for_keeping, ours.points // 2)
    return float(for_harming + for_keeping)


@compiled
def points_for_each(game: Game, measure: int) -> float:
    """The most that any test gives for a measure: for each that is counted, if it pays by the count."""
    most = 0
    for place in range(game.scenario.test_count):
        test = game.scenario.tests[0, place]
        if test.measure == measure:
            most = max(most, test.points)
    return float(most)


@compiled
def is_known(mind: Mind, side: int, role: int) -> bool:
    """Whether the player may know which model has a role: the enemy's secret choices it may not."""
    if role == Role.TARGET:
        return side != mind.side
    return side == mind.side or (role != Role.PROTECTED and role != Role.ASSASSIN)


@compiled
def value_side(game: Game, mind: Mind, side: int) -> None:
    weights = mind.weights
    point = weights.victory_point * (weights.own_role if side == mind.side else 1.0)
    for_a_hero = point * points_for_each(game, Measure.HEROES_SLAIN)
    for_a_banner = weights.banner + point * points_for_each(game, Measure.BANNERS) / 2
    for_an_object = point * points_for_each(game, Measure.CARRIED) / 2
    is_a_race = points_for_each(game, Measure.ESCAPED) > 0
    for number in army(game, side):
        figure = figure_of(game, number)
        plan = plan_of(mind, figure)
        plan.value = talent_of(mind, figure).worth + weights.body
        if traits_of(game, figure).hero:
            plan.value += for_a_hero
        if figure.banner:
            plan.value += for_a_banner
        if figure.carries:
            plan.value += for_an_object
        if is_a_race and side != mind.side and is_on_table(figure):
            to_go = to_edge(game.terrain, own_edge(game, mind.side), figure.x, figure.y) / game.terrain.depth
            plan.value += point * weights.intercept * max(0.0, 1 - 2 * to_go)
        if mind.orders.marks[number] > 0:
            plan.value *= weights.hunted
        plan.value = max(1.0, plan.value)
    for role in range(ROLES):
        number = game.state.sides[side].roles[role]
        if number != NOBODY and is_known(mind, side, role):
            mind.plans[number].value += max(0.0, point * points_on_role(game, side, role))


@compiled
def guess_turns_left(game: Game, mind: Mind) -> float:
    """This one included."""
    state = game.state
    by_dice = game.scenario.ending == Ending.DICE
    soonest = FAR
    for side in range(2):
        roster = game.setup.rosters[side]
        at_the_end = roster.size - roster.break_point if by_dice else roster.size // 4
        falling = max(0.1, mind.weights.loss_rate * roster.size)
        soonest = min(soonest, max(0, models_left(game, side) - at_the_end) / falling)
    if by_dice:
        soonest += 2
    if not state.joined:
        soonest += 2
    return min(float(game.setup.turns - state.turn + 1), max(1.0, soonest))


@compiled
def firepower(game: Game, mind: Mind, side: int) -> float:
    """The share of the enemy's Wounds that a side's bows would take in a turn."""
    wounds = 0
    shooting = 0.0
    for number in everyone(game):
        figure = figure_of(game, number)
        reach = traits_of(game, figure).range
        if figure.place > Place.ON_TABLE:
            continue
        if figure.side != side:
            wounds += model_of(game, figure).wounds
        elif reach >= BOWSHOT:
            shooting += talent_of(mind, figure).shot * (NIGHT_SIGHT if game.scenario.night else reach) / 24
    return shooting / max(1, wounds)


@compiled
def would_hold(game: Game, mind: Mind, ours: float, theirs: float) -> bool:
    """An army that is free to choose holds while it far outshoots the enemy, and has something to shoot at."""
    state = game.state
    if state.turn < mind.orders.skirmish_until:
        return True
    if mind.orders.stance != Stance.FREE:
        return mind.orders.stance == Stance.HOLD
    if state.turn > mind.weights.patience or state.turn > state.sides[mind.side].last_shot + 2:
        return False
    return game.scenario.arrival == Arrival.DEPLOYED and ours >= max(
        mind.weights.telling, mind.weights.outshoots * theirs
    )


@compiled
def take_the_measure(game: Game, mind: Mind) -> None:
    for side in range(2):
        value_side(game, mind, side)
    mind.turns_left = guess_turns_left(game, mind)
    mind.enemies_left = models_left(game, 1 - mind.side)
    ours = firepower(game, mind, mind.side)
    theirs = firepower(game, mind, 1 - mind.side)
    mind.holds = would_hold(game, mind, ours, theirs)
    mind.is_under_fire = theirs >= mind.weights.screen
    mind.is_outshot = theirs >= max(mind.weights.telling, ours)
