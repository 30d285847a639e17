"""Making way for a costly model that stands behind its own line, so that it can charge."""

from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ..records.choice import Choice, Deed
from ..records.game import Game
from ..records.mind import Job, Mind, Part
from ..records.sizes import FAR, TOUCH, ZONE
from ..records.state import Figure
from ..rules.walking import end_of_path
from ..table.figures import along_line, army, figure_of, found, gap, is_on_table, traits_of, within
from ..table.geometry import distance_to_line, hand_of, heading, turned
from ..table.ground import afford, first_barrier
from .judging import is_star, plan_of
from .steering import go_towards

LOOK_BEYOND = 2.0  # the inches past the nearest enemy, within which a lane may lead to another
WAYS_OUT = (0.0, -0.6, 0.5, -0.9)  # the cosines, from the lane, of the ways that a model tries to step out of it


@compiled
def in_lane(game: Game, star: Figure, enemy: Figure, room: float) -> range:
    """Search for the bases between a model and an enemy, and within some room on either side."""
    ux, uy, _ = heading(enemy.x - star.x, enemy.y - star.y)
    return along_line(game, star, star.x, star.y, ux, uy, gap(star, enemy), star.radius + room, 0.0)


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
    for place in in_lane(game, star, enemy, -TOUCH):
        other = found(game, place)
        is_free = other.side == star.side and not other.foes and not other.acted
        if not is_free or is_star(mind, other):
            return FAR
        count += min(1.0, other.radius / star.radius)
    return count


@compiled
def wants_a_lane(game: Game, mind: Mind, figure: Figure) -> bool:
    plan = plan_of(mind, figure)
    if not is_star(mind, figure) or not 0 < plan.gap < figure.move:
        return False
    if not is_on_table(figure) or figure.foes or figure.acted or figure.flies or traits_of(game, figure).vehicle:
        return False
    return plan.job <= Job.HOLD and plan.part != Part.SHY and plan.part != Part.ARCHER


@compiled
def open_lane(game: Game, mind: Mind, star: Figure) -> None:
    """Those in the emptiest lane move first, and then the model that it is for."""
    plan = plan_of(mind, star)
    fewest = mind.weights.lane
    for place in within(game, 1 - star.side, star, plan.gap + LOOK_BEYOND):
        count = count_in_the_way(game, mind, star, found(game, place))
        if count < fewest:
            fewest = count
            plan.lane_to = found(game, place).number
    if plan.lane_to == NOBODY:
        return
    plan.key -= FAR / 4
    for place in in_lane(game, star, figure_of(game, plan.lane_to), mind.weights.lane_room - TOUCH):
        friend = found(game, place)
        if friend.side == star.side and not is_star(mind, friend):
            plan_of(mind, friend).makes_way_for = star.number
            plan_of(mind, friend).key = plan_of(mind, friend).gap - FAR / 2


@compiled
def open_lanes(game: Game, mind: Mind) -> None:
    if not mind.weights.lane:
        return
    for number in army(game, mind.side):
        if wants_a_lane(game, mind, figure_of(game, number)):
            open_lane(game, mind, figure_of(game, number))


@compiled
def blocks_lane(game: Game, mind: Mind, figure: Figure, x: float, y: float, star: Figure) -> bool:
    """Whether a model at a point would be in the way of a friend that is waiting for its lane."""
    if plan_of(mind, star).lane_to == NOBODY or star.acted:
        return False
    enemy = figure_of(game, plan_of(mind, star).lane_to)
    ux, uy, _ = heading(enemy.x - star.x, enemy.y - star.y)
    far = gap(star, enemy)
    return distance_to_line(x, y, star.x, star.y, star.x + far * ux, star.y + far * uy) < star.radius + figure.radius


@compiled
def ends_in_lane(game: Game, mind: Mind, figure: Figure, choice: Choice) -> bool:
    """Whether a model that is making way would be left in the way, of that friend or of another."""
    if plan_of(mind, figure).makes_way_for == NOBODY or figure.must_charge:
        return False
    x, y = end_of_path(figure, choice)
    for number in army(game, figure.side):
        if blocks_lane(game, mind, figure, x, y, figure_of(game, number)):
            return True
    return False


@compiled
def step_aside(game: Game, mind: Mind, figure: Figure, choice: Choice) -> bool:
    """For a model that is making way, and has found nothing better to do outside the lane."""
    if plan_of(mind, figure).makes_way_for == NOBODY or figure.must_charge:
        return False
    star = figure_of(game, plan_of(mind, figure).makes_way_for)
    if not blocks_lane(game, mind, figure, figure.x, figure.y, star):
        return False
    enemy = figure_of(game, plan_of(mind, star).lane_to)
    ux, uy, _ = heading(enemy.x - star.x, enemy.y - star.y)
    far = star.radius + figure.radius + 2 * ZONE
    for attempt in range(2 * len(WAYS_OUT)):
        vx, vy = turned(ux, uy, WAYS_OUT[attempt // 2], hand_of(attempt))
        choice.target = NOBODY
        choice.last = True
        if go_towards(game, mind, figure, choice, figure.x + far * vx, figure.y + far * vy, figure.move_left, 0.0):
            if choice.deed == Deed.WALK and not ends_in_lane(game, mind, figure, choice):
                return True
    return False
