"""The tactic of a costly fighter that has no charge: it maps the way to a fight, round terrain and its own friends."""

from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ..records.choice import Choice
from ..records.game import Game
from ..records.mind import Job, Mind, Part, Tactic
from ..records.sizes import HAIR, ZONE
from ..records.state import Figure, Phase
from ..rules.walking import may_fly_to
from ..table.areas import depth_in
from ..table.figures import army, figure_of, found, near_point
from ..table.geometry import length
from ..table.ground import may_land
from ..table.sight import HIDDEN, cover_between
from ..table.unseen import is_in_plain_sight
from .advancing import out_of_reach
from .bodies import range_of_focus
from .candidates import propose
from .judging import plan_of, talent_of
from .maps import along_the_way, draw_circle, mark_goal, measure_map
from .peril import peril_at
from .rivals import is_beneath
from .steering import POINTS_IN_REACH, go_towards, point_in_reach, stay
from .surroundings import SWEEPS, draw_surroundings

ENOUGH_PREY = 4
LEFT_BEHIND = 3.0  # the inches round where it last set out from, which it is slow to go back through

# The inches by which an enemy counts as further off
FOR_EACH_FOE = 2.0
BENEATH_IT = 8.0
NOT_HUNTED = 12.0


@compiled
def is_a_seeker(game: Game, mind: Mind, figure: Figure) -> bool:
    plan = plan_of(mind, figure)
    if talent_of(mind, figure).worth < mind.weights.seeker or mind.holds:
        return False
    if figure.number == game.state.leader:  # its followers must end near it
        return False
    is_fighter = plan.part == Part.FRONT or plan.part == Part.RIDER
    return is_fighter and game.state.joined and game.state.phase == Phase.MOVE and mind.turns_left >= 2


@compiled
def propose_seeking(game: Game, mind: Mind, figure: Figure) -> None:
    """One with a place to hold seeks a fight there, if others can hold it meanwhile."""
    plan = plan_of(mind, figure)
    if plan.gap > mind.weights.seek_range or not is_a_seeker(game, mind, figure):
        return
    if plan.job == Job.HOLD:
        goal = mind.goals[plan.goal]
        is_contested = goal.needed > mind.weights.seek_crowd and goal.enemies >= mind.weights.seek_enemies
        if is_contested and mind.has_warriors:
            propose(mind, Tactic.SEEK, NOBODY, max(plan.job_value, mind.weights.advance) + 2 * HAIR)
    elif plan.job == Job.FIGHT:
        is_a_stray = is_beneath(game, mind, figure, figure_of(game, plan.nearest))
        if mind.focus == NOBODY or (plan.gap < max(figure.move, range_of_focus(mind)) and not is_a_stray):
            propose(mind, Tactic.SEEK, NOBODY, mind.weights.flank + 2 * HAIR)


@compiled
def distaste_for(game: Game, mind: Mind, figure: Figure, enemy: Figure) -> float:
    plan = plan_of(mind, figure)
    inches = FOR_EACH_FOE * enemy.foes
    if is_beneath(game, mind, figure, enemy):
        inches += BENEATH_IT
    if plan.job == Job.HOLD:
        away = -depth_in(game, mind.goals[plan.goal].area, enemy.x, enemy.y)
        inches += mind.weights.seek_place * max(0.0, away)
    if mind.orders.hunts and mind.orders.marks[enemy.number] <= 0:
        inches += NOT_HUNTED
    return inches


@compiled
def map_the_fighting(game: Game, mind: Mind, figure: Figure) -> None:
    draw_surroundings(game, mind, figure)
    plan = plan_of(mind, figure)
    if length(plan.came_from_x - figure.x, plan.came_from_y - figure.y) > LEFT_BEHIND:
        draw_circle(mind.map, plan.came_from_x, plan.came_from_y, LEFT_BEHIND, mind.weights.seek_back)
    plan.came_from_x = figure.x
    plan.came_from_y = figure.y
    for number in army(game, 1 - figure.side):
        enemy = figure_of(game, number)
        if is_in_plain_sight(game, enemy) and mind.orders.marks[number] >= 0:
            mark_goal(mind.map, enemy.x, enemy.y, distaste_for(game, mind, figure, enemy))
    measure_map(mind.map, SWEEPS)


@compiled
def prey_in_sight(game: Game, mind: Mind, flier: Figure, x: float, y: float) -> int:
    """The enemies that a flier at a point could see, reach and land beside, up to as many as matter."""
    count = 0
    for place in near_point(game, 1 - flier.side, x, y, flier.radius + flier.move - ZONE, NOBODY):
        enemy = found(game, place)
        if may_land(game, enemy.x, enemy.y) and cover_between(game, flier, x, y, enemy) != HIDDEN:
            count += 1
        if count == ENOUGH_PREY:
            break
    return count


@compiled
def try_circling(game: Game, mind: Mind, flier: Figure, choice: Choice) -> bool:
    """A flier that has no charge goes to where it will have one, and is in least peril."""
    best = NOBODY
    most = 0.0
    for point in range(POINTS_IN_REACH - 1):
        x, y = point_in_reach(game, flier, point)
        if may_fly_to(game, flier, x, y, NOBODY):
            score = mind.weights.circling * prey_in_sight(game, mind, flier, x, y)
            score -= peril_at(game, mind, flier, x, y, NOBODY)
            if score > most:
                best = point
                most = score
    if best == NOBODY:
        return False
    x, y = point_in_reach(game, flier, best)
    return go_towards(game, mind, flier, choice, x, y, flier.move_left, 0.0)


@compiled
def try_seeking(game: Game, mind: Mind, figure: Figure, choice: Choice) -> bool:
    """If the shortest way is through its friends, it waits behind them for a lane."""
    if figure.flies:
        return plan_of(mind, figure).gap < figure.move and try_circling(game, mind, figure, choice)
    map_the_fighting(game, mind, figure)
    x, y = along_the_way(mind.map, figure.x, figure.y, figure.move_left)
    x, y = out_of_reach(game, mind, figure, x, y)
    return go_towards(game, mind, figure, choice, x, y, figure.move_left, 0.0) or stay(choice)
