"""Victory Points, from a scenario's tests."""

from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ....combat.compiled.state import has_bit
from ..records.game import Game
from ..records.log import SOURCES, Event, Outcome
from ..records.scenario import Measure, Role, ScoreTest, Source
from ..records.sizes import MARKER_RANGE, TOUCH
from ..records.state import Loss, MarkerStatus, Place
from ..table.areas import is_in, weight_near, weight_of
from ..table.figures import army, figure_of, is_on_table, loadout_of, model_of, traits_of
from ..table.shapes import distance_to
from .noting import note, note_award
from .objects import is_hidden
from .spoils import points_for_spoils

MOST_POINTS = 20  # that spoils can bring a side to


@compiled
def models_left(game: Game, side: int) -> int:
    """Those that have escaped, or have yet to arrive, count."""
    return game.setup.rosters[side].size - game.state.sides[side].lost + game.state.magic.rising[side]


@compiled
def losses_to_quarter(game: Game, side: int) -> int:
    """The further losses that would bring a side down to a quarter of its models."""
    return models_left(game, side) - game.setup.rosters[side].size // 4


@compiled
def is_quartered(game: Game, side: int) -> bool:
    return losses_to_quarter(game, side) <= 0


@compiled
def is_wiped_out(game: Game, side: int) -> bool:
    return models_left(game, side) <= 0


@compiled
def measure_area(game: Game, test: ScoreTest, side: int) -> int:
    if test.area != NOBODY:
        marker = game.scenario.areas[test.area].marker
        if marker != NOBODY and game.state.markers[marker].status > MarkerStatus.BURIED:
            return 0
    total = 0
    for number in army(game, side):
        figure = figure_of(game, number)
        if not is_in(game, test.area, figure):
            continue
        if test.measure == Measure.MODELS:
            total += weight_of(game, figure)
        elif test.measure == Measure.HEROES:
            total += int(traits_of(game, figure).hero)
        elif test.measure == Measure.BEST_TIER:
            total = max(total, traits_of(game, figure).tier)
        elif test.measure == Measure.BANNERS:
            total += int(figure.banner)
        else:
            total += int(number == game.setup.rosters[side].general)
    return total


@compiled
def has_harmed(game: Game, test: ScoreTest, side: int) -> bool:
    number = game.state.sides[1 - side].roles[test.role]
    if number == NOBODY or (test.role == Role.GENERAL and game.state.sides[1 - side].general_shielded):
        return False
    enemy = figure_of(game, number)
    if test.measure == Measure.WOUNDED:
        return enemy.was_wounded if test.by == NOBODY else has_bit(enemy.wounded_by, test.by)
    if test.measure == Measure.ON_LAST_WOUND:
        return enemy.was_wounded and model_of(game, enemy).wounds <= 1
    if enemy.place != Place.LOST:
        return False
    if test.measure == Measure.SLAIN_IN_COMBAT and enemy.lost_how != Loss.STRUCK_DOWN:
        return False
    return test.by == NOBODY or (enemy.slain_by != NOBODY and enemy.slain_by == game.state.sides[side].roles[test.by])


@compiled
def has_kept_safe(game: Game, test: ScoreTest, side: int) -> bool:
    number = game.state.sides[side].roles[test.role]
    if number == NOBODY:
        return False
    figure = figure_of(game, number)
    if test.measure == Measure.ALIVE:
        return figure.place != Place.LOST
    return not figure.was_wounded and not (test.measure == Measure.UNTOUCHED and figure.spent_fate)


@compiled
def marker_counts(game: Game, test: ScoreTest, side: int, number: int) -> bool:
    marker = game.state.markers[number]
    if test.measure == Measure.CLAIMED:
        return marker.side == side and marker.status != MarkerStatus.DELIVERED
    if test.measure == Measure.DELIVERED:
        return marker.side == side and marker.status == MarkerStatus.DELIVERED
    if test.measure == Measure.MOVED:
        return marker.off_its_place
    if test.measure == Measure.CARRIED:
        if marker.status != MarkerStatus.CARRIED:
            return False
        holder = figure_of(game, marker.holder)
        return holder.side == side and is_in(game, test.area, holder)
    if is_hidden(game, number):
        return False
    ours = weight_near(game, side, marker.x, marker.y, MARKER_RANGE)
    theirs = weight_near(game, 1 - side, marker.x, marker.y, MARKER_RANGE)
    return marker.status <= MarkerStatus.BURIED and ours > theirs


@compiled
def measure_army(game: Game, measure: int, side: int, piece: int) -> int:
    """The measures that go through a whole army: the enemy's for HEROES_SLAIN, and otherwise its own."""
    total = 0
    for number in army(game, 1 - side if measure == Measure.HEROES_SLAIN else side):
        figure = figure_of(game, number)
        hero = traits_of(game, figure).hero
        if measure == Measure.HEROES_SLAIN:
            total += int(hero and figure.place == Place.LOST)
        elif measure == Measure.HEROES_ESCAPED:
            total += int(hero and figure.place == Place.ESCAPED)
        elif measure == Measure.ESCAPED:
            total += weight_of(game, figure) if figure.place == Place.ESCAPED else 0
        elif piece != NOBODY and is_on_table(figure):
            if distance_to(game.terrain.pieces[piece], figure.x, figure.y) <= figure.radius + TOUCH:
                total += weight_of(game, figure)
    return total


@compiled
def measure_of(game: Game, test: ScoreTest, side: int, scorer: int) -> int:
    """What a test of the scorer's counts for one side."""
    measure = test.measure
    sides = game.state.sides
    if measure <= Measure.GENERAL:
        return measure_area(game, test, side)
    if measure <= Measure.SLAIN_IN_COMBAT:
        return int(has_harmed(game, test, side))
    if measure <= Measure.UNTOUCHED:
        return int(has_kept_safe(game, test, side))
    if measure <= Measure.MOVED:
        total = 0
        for number in range(game.scenario.marker_count):
            if has_bit(test.markers, number) and marker_counts(game, test, side, number):
                total += 1
        return total
    if measure == Measure.ENEMY_BROKEN:
        return int(sides[1 - side].broke_on > 0)
    if measure == Measure.ENEMY_QUARTERED:
        return int(is_quartered(game, 1 - side))
    if measure == Measure.ENEMY_WIPED_OUT:
        return int(is_wiped_out(game, 1 - side))
    if measure == Measure.WOUND_TALLY:
        return sides[1 - side].wound_tally
    if measure == Measure.CHAMPION_KILLS:
        return sides[side].champion_kills
    if measure == Measure.FORTIFICATION:
        return sides[side].fortification
    return measure_army(game, measure, side, sides[scorer].chosen_piece)


@compiled
def points_for(game: Game, test: ScoreTest, side: int) -> int:
    """What one test would give a side, or 0 if it fails."""
    ours = measure_of(game, test, side, side)
    if ours < test.least:
        return 0
    if test.more or test.times or test.enemy_most != NOBODY:
        theirs = measure_of(game, test, 1 - side, side)
        if (test.more and ours <= theirs) or ours < test.times * theirs:
            return 0
        if test.enemy_most != NOBODY and theirs > test.enemy_most:
            return 0
    if test.each_up_to:
        return test.points * min(ours, test.each_up_to)
    return test.points


@compiled
def best_of_award(game: Game, side: int, first: int) -> tuple[int, int]:
    """The points of the award whose tests begin at some place, and the place of the test that gives them."""
    end = game.state.sides[side].end
    tests = game.scenario.tests
    most = points_for(game, tests[end, first], side)
    first_passed = most > 0
    best = first
    for place in range(first + 1, game.scenario.test_count):
        test = tests[end, place]
        if test.award != tests[end, first].award:
            break
        points = points_for(game, test, side) if first_passed or not test.needs_first else 0
        if points > most:
            most = points
            best = place
    return most, best


@compiled
def begins_award(game: Game, side: int, place: int) -> bool:
    end = game.state.sides[side].end
    return place == 0 or game.scenario.tests[end, place].award != game.scenario.tests[end, place - 1].award


@compiled
def scenario_points(game: Game, side: int, source: int) -> int:
    end = game.state.sides[side].end
    total = 0
    for place in range(game.scenario.test_count):
        if game.scenario.tests[end, place].source == source and begins_award(game, side, place):
            total += best_of_award(game, side, place)[0]
    return total


@compiled
def victory_points(game: Game, side: int, source: int) -> int:
    """What a side would score from one source, if the game ended now. Loot and prisoners count among its kills."""
    points = scenario_points(game, side, source)
    if source != Source.KILLS or not game.setup.has_spoils or game.scenario.in_line:
        return points
    room = MOST_POINTS
    for each in range(SOURCES):
        room -= scenario_points(game, side, each)
    return points + max(0, min(room, points_for_spoils(game, side)))


@compiled
def score_of_side(game: Game, side: int) -> int:
    total = 0
    for source in range(SOURCES):
        total += victory_points(game, side, source)
    return total


@compiled
def note_score(game: Game) -> None:
    """Write down each award that a side has as things stand, and then the sums."""
    for side in range(2):
        end = game.state.sides[side].end
        for first in range(game.scenario.test_count):
            if not begins_award(game, side, first):
                continue
            points, place = best_of_award(game, side, first)
            if points:
                test = game.scenario.tests[end, place]
                ours = measure_of(game, test, side, side)
                theirs = measure_of(game, test, 1 - side, side)
                note_award(game, side, place, points, ours, theirs)
    note(game, Event.SCORE, NOBODY, score_of_side(game, 0), score_of_side(game, 1))


@compiled
def record_side(game: Game, outcome: Outcome, side: int) -> None:
    state = game.state
    outcome.losses[side] = state.sides[side].lost
    outcome.broke_on[side] = state.sides[side].broke_on
    outcome.quartered[side] = is_quartered(game, side)
    outcome.wiped_out[side] = is_wiped_out(game, side)
    for source in range(SOURCES):
        outcome.points_from[side, source] = victory_points(game, side, source)
        outcome.victory_points[side] += outcome.points_from[side, source]
    for number in army(game, side):
        if figure_of(game, number).place == Place.LOST:
            outcome.points_lost[side] += game.setup.entries[number].points
    for turn in range(game.setup.turns + 1):
        outcome.left[side, turn] = game.log.left[side, min(turn, state.turn)]
    outcome.general_slain_by[side] = NOBODY
    general = game.setup.rosters[side].general
    if general != NOBODY and figure_of(game, general).place == Place.LOST:
        outcome.general_lost_on[side] = figure_of(game, general).lost_on
        slayer = figure_of(game, general).slain_by
        if slayer != NOBODY:
            outcome.general_slain_by[side] = loadout_of(game, slayer)


@compiled
def record_outcome(game: Game, outcome: Outcome) -> None:
    """Fill in a blank outcome. An army that is wiped out loses, whatever the points say."""
    outcome.turns = game.state.turn
    outcome.out_of_time = game.state.out_of_time
    for side in range(2):
        record_side(game, outcome, side)
    lead = outcome.wiped_out[1] - outcome.wiped_out[0]
    if not lead:
        lead = outcome.victory_points[0] - outcome.victory_points[1]
    outcome.winner = NOBODY if not lead else 0 if lead > 0 else 1
