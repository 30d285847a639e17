"""What each model is worth in this turn, given the scenario; and how long the game has to run."""

from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ..records.game import Game
from ..records.mind import Mind
from ..records.scenario import Ending, Measure, Role
from ..records.sizes import FAR
from ..records.state import ROLES, Place
from ..rules.arrivals import own_edge
from ..rules.scoring import losses_to_quarter, models_left, score_of_side
from ..table.figures import army, figure_of, gap, is_on_table, model_of, nearest_enemy, traits_of
from ..table.geometry import to_edge
from .holding import firepower, would_hold
from .judging import FEW, is_star, plan_of, talent_of
from .roles import best_for_role, is_known, points_on_role
from .study import FAST
from .under_fire import note_fire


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
def value_side(game: Game, mind: Mind, side: int) -> None:
    weights = mind.weights
    point = weights.victory_point * (weights.own_role if side == mind.side else 1.0)
    for_a_hero = point * points_for_each(game, Measure.HEROES_SLAIN)
    for_a_banner = weights.banner + point * points_for_each(game, Measure.BANNERS) / 2
    for_a_body = weights.body + weights.victory_point * weights.breaking / max(1, game.setup.rosters[side].size)
    if game.state.sides[side].broke_on:
        for_a_body /= 1 + weights.broken
    if side != mind.side:  # an army that is wiped out loses, whatever the points say
        for_a_body += weights.victory_point * weights.wipe_out / max(1, models_left(game, side)) ** 2
    carried = points_for_each(game, Measure.CARRIED)
    is_a_race = points_for_each(game, Measure.ESCAPED) > 0
    for number in army(game, side):
        figure = figure_of(game, number)
        plan = plan_of(mind, figure)
        plan.value = talent_of(mind, figure).worth + for_a_body
        plan.stake = 0.0
        if traits_of(game, figure).hero:
            plan.value += for_a_hero + weights.spent_might * (model_of(game, figure).might - 2)
        if figure.banner:
            plan.value += for_a_banner
        if figure.carries:
            plan.value += point * carried / 2
            plan.stake = carried
        if is_a_race and side != mind.side and is_on_table(figure):
            to_go = to_edge(game.terrain, own_edge(game, mind.side), figure.x, figure.y) / game.terrain.depth
            plan.value += point * weights.intercept * max(0.0, 1 - 2 * to_go)
        if mind.orders.marks[number] > 0:
            plan.value *= weights.hunted
        plan.value = max(1.0, plan.value)
    for role in range(ROLES):
        number = game.state.sides[side].roles[role]
        certainty = 1.0 if is_known(mind, side, role) else 0.0
        if number != NOBODY and role == Role.TARGET and side == mind.side:
            number = best_for_role(game, mind, side, role)  # a guess, since the choice is secret
            certainty = weights.suspect
        if number != NOBODY and certainty:
            at_first, gone = points_on_role(game, side, role)
            points = at_first - gone if is_known(mind, side, role) else certainty * at_first
            mind.plans[number].value += max(0.0, point * points)
            if role != Role.CHAMPION:  # which earns its points by fighting
                mind.plans[number].stake += points


@compiled
def recent_losses(game: Game, side: int) -> float:
    """In each of the last two turns, on average."""
    lost = 0
    for number in army(game, side):
        figure = figure_of(game, number)
        lost += int(figure.place == Place.LOST and figure.lost_on >= game.state.turn - 2)
    return lost / 2


@compiled
def turns_to_fall(game: Game, mind: Mind, side: int) -> float:
    """Until an army has lost so many that the game may end."""
    roster = game.setup.rosters[side]
    to_lose = losses_to_quarter(game, side)
    if game.scenario.ending == Ending.DICE:
        to_lose = models_left(game, side) - (roster.size - roster.break_point)
    falling = max(0.1, mind.weights.loss_rate * roster.size)
    if game.state.joined:
        trust = mind.weights.recent_losses
        falling = (falling + trust * recent_losses(game, side)) / (1 + trust)
    return max(0, to_lose) / falling


@compiled
def guess_turns_left(game: Game, mind: Mind) -> float:
    """This one included."""
    state = game.state
    by_dice = game.scenario.ending == Ending.DICE
    falls = (turns_to_fall(game, mind, 0), turns_to_fall(game, mind, 1))
    soonest = max(falls) if game.scenario.ending == Ending.BOTH_QUARTERED else min(falls)
    if by_dice:
        soonest += 2
    if not state.joined:
        soonest += 2
    return min(float(game.setup.turns - state.turn + 1), max(1.0, soonest))


@compiled
def needs_time(game: Game, mind: Mind) -> bool:
    """Whether the stronger army would lose on points by finishing off the enemy now, and has places left to win."""
    if game.scenario.ending != Ending.QUARTER or game.state.turn >= game.setup.turns or not mind.goal_count:
        return False
    theirs = losses_to_quarter(game, 1 - mind.side)
    kills = max(mind.weights.last_kills, recent_losses(game, 1 - mind.side))
    if theirs > kills or losses_to_quarter(game, mind.side) <= theirs + mind.weights.last_kills:
        return False
    return mind.lead < 0


@compiled
def is_mostly_mounted(game: Game, side: int) -> bool:
    lead = 0
    for number in army(game, side):
        figure = figure_of(game, number)
        if figure.place <= Place.ON_TABLE:
            lead += 1 if traits_of(game, figure).mounted else -1
    return lead > 0


@compiled
def longest_move(game: Game, side: int) -> float:
    longest = 0.0
    for number in army(game, side):
        figure = figure_of(game, number)
        if figure.place <= Place.ON_TABLE:
            longest = max(longest, figure.move)
    return longest


@compiled
def worth_left(game: Game, mind: Mind) -> float:
    worth = 0.0
    for number in army(game, mind.side):
        figure = figure_of(game, number)
        if figure.place <= Place.ON_TABLE:
            worth += talent_of(mind, figure).worth
    return worth


@compiled
def warriors_left(game: Game, mind: Mind) -> int:
    count = 0
    for number in army(game, mind.side):
        figure = figure_of(game, number)
        count += int(is_on_table(figure) and not traits_of(game, figure).hero and not is_star(mind, figure))
    return count


@compiled
def choose_survivor(game: Game, mind: Mind) -> int:
    """The model that is furthest from the enemy, if its army is ahead and could be wiped out; or NOBODY."""
    is_in_danger = game.state.sides[mind.side].broke_on > 0 and models_left(game, mind.side) <= mind.weights.survives
    if not is_in_danger or mind.lead <= 0:
        return NOBODY
    furthest = NOBODY
    most = -FAR
    for number in army(game, mind.side):
        figure = figure_of(game, number)
        nearest = nearest_enemy(game, figure) if is_on_table(figure) else NOBODY
        away = -FAR if nearest == NOBODY else gap(figure, figure_of(game, nearest))
        if away > most:
            furthest = number
            most = away
    return furthest


@compiled
def take_the_measure(game: Game, mind: Mind) -> None:
    mind.turns_left = guess_turns_left(game, mind)
    mind.lead = score_of_side(game, mind.side) - score_of_side(game, 1 - mind.side)
    for side in range(2):
        value_side(game, mind, side)
    note_fire(game, mind)
    mind.survivor = choose_survivor(game, mind)
    if mind.survivor != NOBODY:
        mind.plans[mind.survivor].stake += mind.weights.wipe_out
    mind.enemy_move = longest_move(game, 1 - mind.side)
    mind.enemies_left = models_left(game, 1 - mind.side)
    mind.has_warriors = warriors_left(game, mind) > FEW
    mind.worth_left = worth_left(game, mind)
    ours = firepower(game, mind, mind.side)
    theirs = firepower(game, mind, 1 - mind.side)
    mind.holds = would_hold(game, mind, ours, theirs)
    mind.faces_riders = mind.pace < FAST and is_mostly_mounted(game, 1 - mind.side)
    mind.is_under_fire = theirs >= mind.weights.screen
    mind.is_outshot = theirs >= max(mind.weights.telling, ours)
