"""The places that are worth going to. They are read from the scenario's tests, so any scenario is played."""

from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ....combat.compiled.state import has_bit
from ..records.game import Game
from ..records.mind import GOALS, Goal, Job, Mind
from ..records.scenario import AREAS, Area, MarkerKind, Measure, ScoreTest
from ..records.sizes import FAR, HAIR, MARKER_RANGE
from ..records.state import MarkerStatus
from ..rules.arrivals import own_edge
from ..rules.objects import is_burdened, is_own
from ..rules.scoring import measure_army
from ..table.areas import depth_in
from ..table.figures import army, figure_of, is_on_table, traits_of
from ..table.geometry import edge_normal, hand_of, to_edge
from ..table.unseen import is_in_plain_sight
from .rivals import enemies_about, enemies_near_marker, needs_a_garrison, reach_of_contest

ESCAPE_KEY = 1000
PIECE_KEY = 1001
HEAD_OFF_KEYS = 1002
MARKER_KEYS = 100  # the first key for a place round a marker; those below are areas'
TOUCH_KEYS = 200
SPOILER_KEYS = 300
UNCOUNTED = -1.0
SPOILING_TURNS = 2.5  # the most that are left, when one model is sent in among the enemy


@compiled
def goal_for(mind: Mind, job: int, key: int) -> Goal:
    """The goal that has a key, which is added if it is new. The last has to serve for any that there is no room for."""
    for place in range(mind.goal_count):
        if mind.goals[place].key == key:
            return mind.goals[place]
    mind.goal_count = min(GOALS, mind.goal_count + 1)
    goal = mind.goals[mind.goal_count - 1]
    goal.job = job
    goal.key = key
    goal.worth = 0.0
    goal.wanted = 0.0
    goal.ongoing = False
    goal.is_staffed = False
    goal.heroes_only = False
    goal.general_only = False
    goal.banners_only = False
    goal.enemies = UNCOUNTED
    return goal


@compiled
def make_circle(area: Area, x: float, y: float, radius: float, marker: int) -> None:
    area.x = x
    area.y = y
    area.radius = radius
    area.marker = marker
    area.hole = 0.0
    area.bound_count = 0
    area.wholly = False


@compiled
def add_hold(game: Game, mind: Mind, goal: Goal, worth: float, least: int, denying: bool, reach: float) -> None:
    """To win a place takes one model more than the enemy has. To deny it takes as many, and none if none is near."""
    if goal.enemies == UNCOUNTED:
        goal.enemies = enemies_about(game, mind, goal.area, reach)
    enemies = goal.enemies
    if denying and enemies:
        goal.worth = max(goal.worth, worth)
        goal.wanted = max(goal.wanted, enemies)
    elif denying and not goal.wanted and needs_a_garrison(game, mind, goal.area):
        goal.worth = max(goal.worth, mind.weights.early * worth)
        goal.wanted = mind.weights.garrison
    elif not denying:
        goal.worth = max(goal.worth, worth)
        goal.wanted = max(goal.wanted, float(least), enemies + 1)


@compiled
def goal_round_marker(mind: Mind, number: int, ongoing: bool) -> Goal:
    goal = goal_for(mind, Job.HOLD, MARKER_KEYS + number)
    make_circle(goal.area, 0.0, 0.0, MARKER_RANGE, number)
    goal.ongoing = goal.ongoing or ongoing
    return goal


@compiled
def contest_place(game: Game, mind: Mind, goal: Goal, worth: float, least: int, denying: bool) -> None:
    """For a place that scores at the end."""
    if denying:
        worth *= mind.weights.deny
    add_hold(game, mind, goal, worth, least, denying, reach_of_contest(game, mind, goal.area))


@compiled
def match_enemies(game: Game, mind: Mind, number: int, worth: float, reach: float) -> Goal:
    """As many models go to a marker as the enemy has within some reach of it."""
    goal = goal_round_marker(mind, number, True)
    add_hold(game, mind, goal, worth, 1, True, reach)
    return goal


@compiled
def send_to_touch(mind: Mind, number: int, worth: float, models: float) -> Goal:
    goal = goal_for(mind, Job.TOUCH, TOUCH_KEYS + number)
    make_circle(goal.area, 0.0, 0.0, 0.0, number)
    goal.worth = max(goal.worth, worth)
    goal.wanted = models
    goal.ongoing = True
    return goal


@compiled
def touch_marker(game: Game, mind: Mind, number: int, worth: float) -> None:
    """One model goes to touch it, or two to a Heavy Object, with an escort if the enemy is near."""
    needs_two = game.scenario.markers[number].kind == MarkerKind.HEAVY and mind.weights.second_bearer > 0
    goal = send_to_touch(mind, number, worth, 2.0 if needs_two else 1.0)
    if not mind.weights.lone_errand or enemies_about(game, mind, goal.area, mind.weights.escort_reach):
        match_enemies(game, mind, number, mind.weights.escort * worth, mind.weights.escort_reach)


@compiled
def add_spoiler(game: Game, mind: Mind, test: ScoreTest) -> None:
    """One model in a place is enough to deny the enemy what it scores for being alone there."""
    area = game.scenario.areas[test.area]
    if mind.turns_left > SPOILING_TURNS or enemies_about(game, mind, area, HAIR) < 1:
        return
    goal = goal_for(mind, Job.HOLD, SPOILER_KEYS + test.area)
    goal.area = area
    goal.worth = mind.weights.spoil * test.points
    goal.wanted = 1.0
    goal.enemies = 0.0


@compiled
def goal_in_area(game: Game, mind: Mind, test: ScoreTest, denying: bool) -> None:
    area = game.scenario.areas[test.area]
    if area.marker != NOBODY and game.state.markers[area.marker].status != MarkerStatus.LYING:
        return
    for_heroes = test.measure == Measure.HEROES or test.measure == Measure.BEST_TIER
    for_general = test.measure == Measure.GENERAL
    for_banners = test.measure == Measure.BANNERS
    if (for_banners or for_general) and denying:
        return
    if denying and test.enemy_most == 0 and test.measure == Measure.MODELS and mind.weights.spoil:
        add_spoiler(game, mind, test)
    key = test.area if area.marker == NOBODY else MARKER_KEYS + area.marker
    goal = goal_for(mind, Job.HOLD, key + 2000 * int(for_heroes) + 4000 * int(for_general) + 8000 * int(for_banners))
    goal.area = area
    goal.heroes_only = for_heroes
    goal.general_only = for_general
    goal.banners_only = for_banners
    worth = float(test.points * max(1, test.each_up_to))
    if denying and area.marker == NOBODY and area.radius < FAR:
        worth *= 1 + mind.weights.camp
    if for_banners or for_general:
        worth *= mind.weights.standard
    if for_heroes or for_general or for_banners:
        goal.enemies = enemies_about(game, mind, goal.area, mind.weights.contest)
        goal.worth = max(goal.worth, 0.0 if denying else worth)
        goal.wanted = 1.0
    else:
        contest_place(game, mind, goal, worth, max(test.least, test.each_up_to), denying)


@compiled
def goals_of_marker(game: Game, mind: Mind, test: ScoreTest, number: int, denying: bool) -> None:
    weights = mind.weights
    marker = game.state.markers[number]
    start = game.scenario.markers[number]
    worth = float(test.points)
    if marker.status >= MarkerStatus.DELIVERED:
        return
    if test.measure == Measure.HELD:
        contest_place(game, mind, goal_round_marker(mind, number, False), worth, 1, denying)
    elif marker.status == MarkerStatus.CARRIED:
        if figure_of(game, marker.holder).side != mind.side:
            goal = match_enemies(game, mind, number, weights.hunt * worth, weights.hunt_reach)
            goal.wanted = max(goal.wanted, goal.enemies + weights.hunters)
        elif weights.second_bearer and not denying and is_burdened(game, figure_of(game, marker.holder)):
            send_to_touch(mind, number, weights.fetch * worth, 1.0)
    elif denying:
        if start.owner != NOBODY and start.kind != MarkerKind.HEAVY:
            match_enemies(game, mind, number, weights.guard_marker * worth, weights.guard_reach)
        if start.kind == MarkerKind.LIGHT and is_own(game, mind.side, number) and marker.off_its_place:
            touch_marker(game, mind, number, worth)
    elif start.kind == MarkerKind.SUPPLY and is_own(game, mind.side, number) and mind.weights.own_supplies:
        return
    elif start.kind == MarkerKind.SUPPLY:
        touch_marker(game, mind, number, weights.wreck * worth)
    elif start.kind == MarkerKind.CAPTURED:
        if marker.side != mind.side or enemies_near_marker(game, mind, number):
            touch_marker(game, mind, number, worth)
    elif start.kind == MarkerKind.HIDDEN and marker.status == MarkerStatus.BURIED:
        touch_marker(game, mind, number, max(1.0, worth / 2))
    else:
        touch_marker(game, mind, number, mind.weights.fetch * worth)


@compiled
def goal_of_fortifying(game: Game, mind: Mind, test: ScoreTest) -> None:
    """Each marker has a share of the award."""
    for number in range(game.scenario.marker_count):
        if game.scenario.markers[number].kind == MarkerKind.FORTIFIED:
            worth = mind.weights.fortify * test.points / game.scenario.marker_count
            add_hold(game, mind, goal_round_marker(mind, number, True), worth, 1, False, mind.weights.contest_now)


@compiled
def goal_of_piece(game: Game, mind: Mind, test: ScoreTest) -> None:
    number = game.state.sides[mind.side].chosen_piece
    if number == NOBODY:
        return
    piece = game.terrain.pieces[number]
    goal = goal_for(mind, Job.HOLD, PIECE_KEY)
    make_circle(goal.area, piece.x, piece.y, min(piece.half_length, piece.half_width) + piece.rounding, NOBODY)
    contest_place(game, mind, goal, float(test.points), test.least, False)


@compiled
def mean_move(game: Game, side: int) -> float:
    total = 0.0
    for number in army(game, side):
        total += figure_of(game, number).move
    return max(1.0, total / len(army(game, side)))


@compiled
def goal_of_escaping(game: Game, mind: Mind) -> None:
    """The faster an army is than its enemy, the more of it runs."""
    goal = goal_for(mind, Job.ESCAPE, ESCAPE_KEY)
    faster = mean_move(game, mind.side) / mean_move(game, 1 - mind.side) - 1
    share = mind.weights.runners * (1 + mind.weights.runner_speed * faster)
    gone = measure_army(game, Measure.ESCAPED, mind.side, NOBODY)
    goal.wanted = max(1.0, share * game.setup.rosters[mind.side].size - gone)
    goal.worth = mind.weights.runner * goal.wanted
    goal.ongoing = True


@compiled
def leading_runner(game: Game, mind: Mind, wing: float) -> int:
    """The enemy on one wing that is nearest to our edge, if it is well on its way and has the time; or NOBODY."""
    edge = own_edge(game, mind.side)
    turns = game.setup.turns - game.state.turn + 1
    leader = NOBODY
    least = mind.weights.head_off_from * game.terrain.depth
    for number in army(game, 1 - mind.side):
        enemy = figure_of(game, number)
        to_go = to_edge(game.terrain, edge, enemy.x, enemy.y)
        if is_in_plain_sight(game, enemy) and wing * enemy.x >= 0 and to_go < min(least, turns * enemy.move):
            leader = number
            least = to_go
    return leader


@compiled
def goals_of_heading_off(game: Game, mind: Mind) -> None:
    """A place in front of the leading runner on each wing."""
    inward_x, inward_y = edge_normal(own_edge(game, mind.side))
    lead = mind.weights.head_off_lead
    for wing in range(2):
        number = leading_runner(game, mind, hand_of(wing))
        if number != NOBODY:
            runner = figure_of(game, number)
            goal = goal_for(mind, Job.HOLD, HEAD_OFF_KEYS + wing)
            make_circle(goal.area, runner.x - lead * inward_x, runner.y - lead * inward_y, lead + 1, NOBODY)
            goal.ongoing = True
            add_hold(game, mind, goal, mind.weights.head_off, 1, False, mind.weights.contest_now)


@compiled
def goals_of_test(game: Game, mind: Mind, test: ScoreTest, denying: bool) -> None:
    """`denying` is for a test of the enemy's."""
    if test.measure <= Measure.GENERAL and test.area != NOBODY:
        goal_in_area(game, mind, test, denying)
    elif Measure.CLAIMED <= test.measure <= Measure.MOVED:
        for number in range(game.scenario.marker_count):
            if has_bit(test.markers, number):
                goals_of_marker(game, mind, test, number, denying)
    elif denying:
        if test.measure == Measure.ESCAPED and mind.weights.head_off:
            goals_of_heading_off(game, mind)
    elif test.measure == Measure.FORTIFICATION:
        goal_of_fortifying(game, mind, test)
    elif test.measure == Measure.ON_CHOSEN_PIECE:
        goal_of_piece(game, mind, test)
    elif test.measure == Measure.ESCAPED:
        goal_of_escaping(game, mind)


@compiled
def is_bettered(game: Game, end: int, place: int) -> bool:
    """Whether the next test is of the same thing, and worth more. It then says all that this one would."""
    if place + 1 == game.scenario.test_count:
        return False
    test = game.scenario.tests[end, place]
    following = game.scenario.tests[end, place + 1]
    same = following.measure == test.measure and following.area == test.area and following.markers == test.markers
    return same and following.points >= test.points


@compiled
def is_for_anyone(goal: Goal) -> bool:
    """Whether it is a place where every model counts."""
    return goal.job == Job.HOLD and not (goal.heroes_only or goal.general_only or goal.banners_only)


@compiled
def draws_the_army(mind: Mind, goal: Goal) -> bool:
    """Whether a place is worth so much that the fighters make for it."""
    if SPOILER_KEYS <= goal.key < SPOILER_KEYS + AREAS:
        return False
    if HEAD_OFF_KEYS <= goal.key < HEAD_OFF_KEYS + 2:  # it moves on with its runner, so a line would never get there
        return False
    if goal.key == PIECE_KEY and goal.enemies < mind.weights.secret_crowd:  # the enemy has no reason to come
        return False
    if goal.is_secure and goal.worth < mind.weights.magnet:
        return False
    if goal.area.radius == FAR and mind.turns_left > mind.weights.slack:  # a region is soon reached
        return False
    if not is_for_anyone(goal) and goal.enemies < 1:
        return False
    is_for_an_army = goal.job == Job.HOLD and not goal.banners_only
    return is_for_an_army and goal.wanted > 0 and goal.worth > mind.weights.focus


@compiled
def value_holders(game: Game, mind: Mind, goal: Goal) -> None:
    """Each enemy in a place has a share of its Victory Points."""
    share = mind.weights.holder * mind.weights.victory_point * goal.worth / goal.needed
    for number in army(game, 1 - mind.side):
        enemy = figure_of(game, number)
        counts = is_on_table(enemy) and (traits_of(game, enemy).hero or not goal.heroes_only)
        if counts and depth_in(game, goal.area, enemy.x, enemy.y) > -enemy.radius:
            mind.plans[number].value += share
            mind.plans[number].stake += goal.worth / goal.needed


@compiled
def is_occupied(game: Game, mind: Mind, area: Area) -> bool:
    for number in army(game, mind.side):
        figure = figure_of(game, number)
        if is_on_table(figure) and depth_in(game, area, figure.x, figure.y) > 0:
            return True
    return False


@compiled
def find_goals(game: Game, mind: Mind) -> None:
    end = game.state.sides[mind.side].end
    mind.goal_count = 0
    for scoring_end in (end, 1 - end):
        for place in range(game.scenario.test_count):
            if not is_bettered(game, scoring_end, place):
                goals_of_test(game, mind, game.scenario.tests[scoring_end, place], scoring_end != end)
    mind.focus = NOBODY
    most = 0.0
    for place in range(mind.goal_count):
        goal = mind.goals[place]
        goal.needed = max(1.0, goal.wanted)
        goal.is_secure = goal.job == Job.HOLD and goal.enemies < 1 and is_occupied(game, mind, goal.area)
        if (is_for_anyone(goal) or goal.heroes_only) and goal.enemies > 0:
            value_holders(game, mind, goal)
        if draws_the_army(mind, goal) and goal.worth > most:
            mind.focus = place
            most = goal.worth
