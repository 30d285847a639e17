"""Closing with the target of a charge: where to touch it, and the path there, which is left in the choice."""

from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ..records.choice import Choice
from ..records.game import Game
from ..records.mind import Job, Mind
from ..records.scenario import MarkerKind
from ..records.sizes import HAIR, MARKER_RADIUS, SLACK
from ..records.state import Figure
from ..rules.backing_away import away_from_foes
from ..rules.charging import may_charge, reaches
from ..rules.walking import end_of_path
from ..table.bases import marker_under, occupant, touches_marker
from ..table.figures import figure_of, found, gap, nearest_enemy, traits_of, within
from ..table.geometry import clamped, heading, side_of, turned
from ..table.ground import barrier_between, far_side
from .berths import Ring, find_path_to, find_way_beside, is_in_reach, is_open, search_all_round
from .flood import forget_searches, might_touch
from .judging import plan_of, prospect_of
from .paths import find_path
from .peril import peril_at

WAYS_BEHIND = (1.0, 0.95, 0.6, 0.1)  # the cosines of the places that are tried, from straight behind an enemy


@compiled
def place_before(figure: Figure, enemy: Figure) -> tuple[float, float]:
    """Where a straight charge would end."""
    ux, uy, _ = heading(figure.x - enemy.x, figure.y - enemy.y)
    reach = figure.radius + enemy.radius
    return enemy.x + reach * ux, enemy.y + reach * uy


@compiled
def charge_over_barrier(game: Game, mind: Mind, figure: Figure, choice: Choice, enemy: Figure, barrier: int) -> bool:
    choice.legs = 0
    if reaches(game, figure, figure.x, figure.y, enemy):
        return True
    x, y = far_side(game.terrain.pieces[barrier], figure, enemy.x, enemy.y)
    if not reaches(game, figure, x, y, enemy) or figure.flies or mind.holds:
        return False
    if occupant(game, figure, x, y, enemy.number, False)[0] != NOBODY:
        return False
    return find_path(game, mind, figure, choice, x, y, enemy.number)


@compiled
def charge_two(game: Game, mind: Mind, figure: Figure, choice: Choice, enemy: Figure) -> bool:
    """A model with strikes to spare goes between two lone warriors that are alike."""
    prospect = prospect_of(game, mind, figure, enemy)
    if prospect.second_kill < mind.weights.double_charge or enemy.foes or traits_of(game, enemy).hero:
        return False
    if prospect.fight <= prospect_of(game, mind, enemy, figure).fight or traits_of(game, figure).throws:
        return False
    reach = figure.radius + enemy.radius
    for place in within(game, enemy.side, enemy, figure.radius):
        other = found(game, place)
        if other.radius != enemy.radius or not other.has_zone or traits_of(game, other).hero:
            continue
        ux, uy, apart = heading(other.x - enemy.x, other.y - enemy.y)
        hand = side_of(ux, uy, figure.x - enemy.x, figure.y - enemy.y)
        vx, vy = turned(ux, uy, apart / 2 / reach, hand)
        x = enemy.x + reach * vx
        y = enemy.y + reach * vy
        taken = occupant(game, figure, x, y, enemy.number, False)[0]
        if taken == NOBODY or taken == other.number:
            if marker_under(game, figure, x, y) == NOBODY and find_path(game, mind, figure, choice, x, y, enemy.number):
                return True
    return False


@compiled
def place_touching(game: Game, figure: Figure, enemy: Figure, ring: Ring) -> tuple[bool, float, float]:
    """The nearer of the two places at which a model would touch both an enemy and something else, if that is free."""
    reach = figure.radius + enemy.radius
    ux, uy, apart = heading(ring.x - enemy.x, ring.y - enemy.y)
    cosine = (reach * reach + apart * apart - ring.reach * ring.reach) / (2 * reach * max(HAIR, apart))
    hand = side_of(ux, uy, figure.x - enemy.x, figure.y - enemy.y)
    vx, vy = turned(ux, uy, clamped(cosine, 1.0), hand)
    x = enemy.x + reach * vx
    y = enemy.y + reach * vy
    return occupant(game, figure, x, y, enemy.number, not enemy.has_zone)[0] == NOBODY, x, y


@compiled
def charge_in_the_wall(game: Game, mind: Mind, figure: Figure, choice: Choice, enemy: Figure) -> bool:
    """A model that can form a Shieldwall goes in shoulder to shoulder with a friend that is already fighting."""
    if not traits_of(game, figure).shieldwall:
        return False
    for place in within(game, figure.side, enemy, 2 * figure.radius):
        friend = found(game, place)
        if friend.foes and traits_of(game, friend).shieldwall:
            shoulder = Ring(friend.x, friend.y, figure.radius + friend.radius, NOBODY)
            is_free, x, y = place_touching(game, figure, enemy, shoulder)
            if is_free:
                return find_path(game, mind, figure, choice, x, y, enemy.number)
    return False


@compiled
def guards_marker(game: Game, enemy: Figure, number: int) -> bool:
    """Whether an enemy keeps us from capturing a marker."""
    return game.scenario.markers[number].kind == MarkerKind.CAPTURED and touches_marker(game, enemy, number)


@compiled
def charge_at_marker(game: Game, mind: Mind, figure: Figure, choice: Choice, enemy: Figure) -> bool:
    """One that is sent to a marker fights its guard from where it will have the marker if it wins."""
    plan = plan_of(mind, figure)
    if plan.job != Job.TOUCH:
        return False
    number = mind.goals[plan.goal].area.marker
    if not guards_marker(game, enemy, number):
        return False
    marker = game.state.markers[number]
    beside_it = Ring(marker.x, marker.y, figure.radius + MARKER_RADIUS + SLACK, NOBODY)
    is_free, x, y = place_touching(game, figure, enemy, beside_it)
    return is_free and find_path(game, mind, figure, choice, x, y, enemy.number)


@compiled
def is_worse_behind(game: Game, mind: Mind, figure: Figure, enemy: Figure, x: float, y: float) -> bool:
    """Whether a costly model would be in far more peril at a point behind an enemy, than in front."""
    behind = peril_at(game, mind, figure, x, y, enemy.number)
    if behind <= mind.weights.behind_nerve:
        return False
    front_x, front_y = place_before(figure, enemy)
    return behind > peril_at(game, mind, figure, front_x, front_y, enemy.number) + mind.weights.behind_nerve


@compiled
def charge_from_behind(game: Game, mind: Mind, figure: Figure, choice: Choice, enemy: Figure) -> bool:
    """Into the room that an engaged enemy would back away to, so that it may be Trapped. Straight behind is best."""
    if not enemy.foes or not mind.weights.cut_off:
        return False
    ux, uy = away_from_foes(game, enemy)
    hand = side_of(ux, uy, figure.x - enemy.x, figure.y - enemy.y)
    ring = Ring(enemy.x, enemy.y, figure.radius + enemy.radius, enemy.number)
    for cosine in WAYS_BEHIND:
        vx, vy = turned(ux, uy, cosine, hand)
        if is_in_reach(figure, ring, vx, vy) and is_open(game, mind, figure, ring, vx, vy):
            if find_path_to(game, mind, figure, choice, ring, vx, vy):
                x, y = end_of_path(figure, choice)
                return not is_worse_behind(game, mind, figure, enemy, x, y)
    return False


@compiled
def find_charge(game: Game, mind: Mind, figure: Figure, choice: Choice, enemy: Figure) -> bool:
    if charge_at_marker(game, mind, figure, choice, enemy) or charge_from_behind(game, mind, figure, choice, enemy):
        return True
    if charge_two(game, mind, figure, choice, enemy) or charge_in_the_wall(game, mind, figure, choice, enemy):
        return True
    ux, uy, _ = heading(figure.x - enemy.x, figure.y - enemy.y)
    reach = figure.radius + enemy.radius
    ring = Ring(enemy.x, enemy.y, reach, enemy.number)
    if find_way_beside(game, mind, figure, choice, ring, (ux, uy)):
        return True
    return search_all_round(game, mind, figure, choice, ring, (ux, uy))


@compiled
def sketch_charge(game: Game, mind: Mind, figure: Figure, choice: Choice, enemy: Figure) -> bool:
    """Whether a model can charge an enemy. The path is left in the choice."""
    if not may_charge(game, figure, enemy):
        return False
    barrier = barrier_between(game, figure, figure.x, figure.y, enemy)
    if barrier != NOBODY and charge_over_barrier(game, mind, figure, choice, enemy, barrier):
        return True
    if not find_charge(game, mind, figure, choice, enemy):
        choice.legs = 0  # one that is wedged between two enemies charges both from where it stands
    x, y = end_of_path(figure, choice)
    return reaches(game, figure, x, y, enemy)


@compiled
def could_charge(game: Game, mind: Mind, figure: Figure) -> bool:
    """Whether a model that has yet to move has a path to any of the nearer enemies. There must be an enemy."""
    forget_searches(mind)
    mind.sketch.bearer = NOBODY
    nearest = figure_of(game, nearest_enemy(game, figure))
    if sketch_charge(game, mind, figure, mind.sketch, nearest):
        return True
    inches = min(figure.move_left, gap(figure, nearest) + mind.weights.charge_window)
    for place in within(game, 1 - figure.side, figure, inches):
        enemy = found(game, place)
        if enemy.number != nearest.number and might_touch(mind.flood, figure, enemy):
            if sketch_charge(game, mind, figure, mind.sketch, enemy):
                return True
    return False
