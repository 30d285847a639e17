"""Getting a costly fighter to the fight: it moves before the warriors if it can charge, or else they make way."""

from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ..records.choice import Choice, Deed
from ..records.game import Game
from ..records.mind import Job, Mind, Part
from ..records.sizes import FAR, TOUCH, ZONE
from ..records.state import Figure
from ..rules.walking import end_of_path
from ..table.figures import along_line, army, figure_of, found, gap, traits_of, within
from ..table.geometry import distance_to_line, hand_of, heading, turned
from ..table.ground import afford, first_barrier
from .closing import could_charge
from .judging import is_star, plan_of, talent_of
from .steering import go_towards
from .surroundings import is_stuck, stage_by_map

LOOK_BEYOND = 2.0  # the inches past the nearest enemy, within which a lane may lead to another
WAYS_OUT = (0.0, -0.6, 0.5, -0.9)  # the cosines, from the lane, of the ways that a model tries to step out of it

# What is taken off a model's key in the order of moves
FIRST_PICK = 0.6 * FAR
MAKING_WAY = 0.5 * FAR
AFTER_ITS_LANE = 0.25 * FAR


@compiled
def count_in_the_way(game: Game, mind: Mind, star: Figure, enemy: Figure) -> float:
    """The friends that would have to make way, of which smaller ones count for less; or FAR, if more bars the lane."""
    ux, uy, _ = heading(enemy.x - star.x, enemy.y - star.y)
    far = gap(star, enemy)
    if first_barrier(game, star, star.x, star.y, ux, uy, far, star.radius)[1] != NOBODY:
        return FAR
    if afford(game.terrain, star, star.x, star.y, ux, uy, far, FAR)[1] > star.move:
        return FAR
    count = 0.0
    for place in along_line(game, star, star.x, star.y, ux, uy, far, star.radius - TOUCH, 0.0):
        other = found(game, place)
        is_free = other.side == star.side and not other.foes and not other.acted
        if not is_free or is_star(mind, other):
            return FAR
        count += min(1.0, other.radius / star.radius)
    return count


@compiled
def emptiest_lane(game: Game, mind: Mind, star: Figure) -> int:
    """The enemy in reach with the fewest friends in front of it, or NOBODY."""
    plan = plan_of(mind, star)
    if plan.gap >= star.move:
        return NOBODY
    best = NOBODY
    fewest = mind.weights.lane
    for place in within(game, 1 - star.side, star, plan.gap + LOOK_BEYOND):
        count = count_in_the_way(game, mind, star, found(game, place))
        if count < fewest:
            fewest = count
            best = found(game, place).number
    return best


@compiled
def is_shut_out(game: Game, mind: Mind, star: Figure) -> bool:
    """Whether a model is stuck, or has missed some turns of fighting though the enemy is near."""
    plan = plan_of(mind, star)
    has_missed = game.state.joined and game.state.turn - plan.fought_on > mind.weights.shut_out
    return is_stuck(game, mind, star) or (has_missed and plan.gap < mind.weights.seek_range)


@compiled
def mark_lane(game: Game, mind: Mind, star: Figure, x: float, y: float, short: float) -> None:
    """Towards a point, and so many inches `short` of it. Those in the lane move first, and then the star."""
    plan = plan_of(mind, star)
    ux, uy, far = heading(x - star.x, y - star.y)
    far = max(0.0, far - short)
    plan.has_lane = True
    plan.lane_x = star.x + far * ux
    plan.lane_y = star.y + far * uy
    plan.key -= AFTER_ITS_LANE
    for place in along_line(game, star, star.x, star.y, ux, uy, far, star.radius + mind.weights.lane_room - TOUCH, 0.0):
        friend = found(game, place)
        if friend.side == star.side and not is_star(mind, friend):
            plan_of(mind, friend).makes_way_for = star.number
            plan_of(mind, friend).key = plan_of(mind, friend).gap - MAKING_WAY


@compiled
def open_lane(game: Game, mind: Mind, star: Figure) -> None:
    """To an enemy that it could then charge, or else along its way to the nearest."""
    number = emptiest_lane(game, mind, star)
    if number != NOBODY:
        enemy = figure_of(game, number)
        mark_lane(game, mind, star, enemy.x, enemy.y, star.radius + enemy.radius)
    elif is_shut_out(game, mind, star) and not mind.holds:
        enemy = figure_of(game, plan_of(mind, star).nearest)
        x, y = stage_by_map(game, mind, star, enemy.x, enemy.y, mind.weights.lane_reach * star.move)
        mark_lane(game, mind, star, x, y, 0.0)


@compiled
def is_free_to_fight(game: Game, mind: Mind, figure: Figure) -> bool:
    """On the ground, and in this turn."""
    plan = plan_of(mind, figure)
    if plan.nearest == NOBODY or figure.foes or figure.acted or figure.flies or traits_of(game, figure).vehicle:
        return False
    return plan.job <= Job.HOLD and plan.part != Part.SHY and plan.part != Part.ARCHER


@compiled
def make_way_for_fighters(game: Game, mind: Mind) -> None:
    for number in army(game, mind.side):
        figure = figure_of(game, number)
        plan = plan_of(mind, figure)
        if talent_of(mind, figure).worth < mind.weights.first_pick or not is_free_to_fight(game, mind, figure):
            continue
        if plan.gap < figure.move and could_charge(game, mind, figure):
            plan.key -= FIRST_PICK
        elif is_star(mind, figure):
            open_lane(game, mind, figure)


@compiled
def blocks_lane(mind: Mind, figure: Figure, x: float, y: float, star: Figure) -> bool:
    """Whether a model at a point would be in the way of a friend that is waiting for its lane."""
    plan = plan_of(mind, star)
    if not plan.has_lane or star.acted:
        return False
    return distance_to_line(x, y, star.x, star.y, plan.lane_x, plan.lane_y) < star.radius + figure.radius


@compiled
def ends_in_lane(game: Game, mind: Mind, figure: Figure, choice: Choice) -> bool:
    """Whether a model that is making way would be left in the way, of that friend or of another."""
    if plan_of(mind, figure).makes_way_for == NOBODY or figure.must_charge:
        return False
    x, y = end_of_path(figure, choice)
    for number in army(game, figure.side):
        if blocks_lane(mind, figure, x, y, figure_of(game, number)):
            return True
    return False


@compiled
def step_aside(game: Game, mind: Mind, figure: Figure, choice: Choice) -> bool:
    """For a model that is making way, and has found nothing better to do outside the lane."""
    if plan_of(mind, figure).makes_way_for == NOBODY or figure.must_charge:
        return False
    star = figure_of(game, plan_of(mind, figure).makes_way_for)
    if not blocks_lane(mind, figure, figure.x, figure.y, star):
        return False
    ux, uy, _ = heading(plan_of(mind, star).lane_x - star.x, plan_of(mind, star).lane_y - star.y)
    far = star.radius + figure.radius + 2 * ZONE
    for attempt in range(2 * len(WAYS_OUT)):
        vx, vy = turned(ux, uy, WAYS_OUT[attempt // 2], hand_of(attempt))
        choice.target = NOBODY
        choice.last = True
        if go_towards(game, mind, figure, choice, figure.x + far * vx, figure.y + far * vy, figure.move_left, 0.0):
            if choice.deed == Deed.WALK and not ends_in_lane(game, mind, figure, choice):
                return True
    return False
