"""The tactics of getting to the fight: in line, round a flank, or alone."""

from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ..records.choice import Choice, Deed
from ..records.game import Game
from ..records.mind import Body, Job, Mind, Part, Tactic
from ..records.sizes import FAR, HAIR, ZONE
from ..records.state import Figure, Phase
from ..rules.walking import end_of_path
from ..table.areas import depth_in, nearest_in
from ..table.figures import figure_of, gap, gap_from, nearest_enemy, nearest_to, stats_of, within
from ..table.geometry import clamped, heading, length
from ..table.ground import afford, barrier_between, fits_terrain, may_land
from ..table.machines import is_beast
from .beast_lore import out_of_the_way
from .bodies import destination, focus_from
from .candidates import propose
from .charges import is_across_water
from .detours import first_hindrance
from .judging import can_cast, charge_edge, is_star, plan_of, reach_of_shot, talent_of
from .rivals import ONE_FIGHT, is_beneath
from .routes import is_good_going
from .steering import go_towards, keep_on_table, stay, step_back

LEADING_GAP = 3.0  # the inches from the enemy at which a hero is near enough for its friends to charge
PAST_TERRAIN = 24  # the inches by which a slot may be moved on, to get it out of bad ground


@compiled
def could_charge_from(game: Game, mind: Mind, figure: Figure, x: float, y: float, enemy: Figure) -> bool:
    """Whether the ground would let a rider charge from a point."""
    if figure.flies or not mind.weights.clear_lane:
        return True
    away = gap_from(figure, x, y, enemy)
    ux, uy, far = heading(enemy.x - x, enemy.y - y)
    if afford(game.terrain, figure, x, y, ux, uy, away, figure.move)[0] < away - HAIR:
        return False
    return first_hindrance(game, mind, figure, x, y, ux, uy, far)[1] * mind.weights.clear_lane < 1


@compiled
def shy_space(game: Game, mind: Mind, figure: Figure, enemy: Figure) -> float:
    """A banner or a caster keeps behind the friend that is nearest to an enemy, or else out of that enemy's reach."""
    least = 2 * ZONE + mind.weights.caster_room * int(can_cast(game, figure))
    if not mind.weights.keeps_behind or not mind.has_warriors:
        return least
    space = enemy.move + mind.weights.rider_margin
    friend = figure_of(game, nearest_to(game, figure.side, enemy.x, enemy.y))
    if friend.number != figure.number:
        space = min(space, gap(friend, enemy) + mind.weights.keeps_behind)
    return max(least, space)


@compiled
def out_of_reach(game: Game, mind: Mind, figure: Figure, x: float, y: float) -> tuple[float, float]:
    """A point, moved out of the reach of the nearest enemy if this model should not be caught standing.

    That is a rider that gains by charging and is faster than the enemy, any model near one that it is told to avoid,
    and a shy model with no line in front of it.
    """
    number = nearest_to(game, 1 - figure.side, x, y)
    if number == NOBODY:
        return x, y
    enemy = figure_of(game, number)
    plan = plan_of(mind, figure)
    is_faster = plan.part == Part.RIDER and figure.move > enemy.move + 1 and enemy.has_zone
    waits = is_faster and charge_edge(game, mind, figure, enemy) > 0 and mind.turns_left > 1
    avoids = mind.orders.marks[number] < 0
    space = 0.0
    if waits or avoids:
        space = enemy.move + mind.weights.rider_margin
    elif is_beast(game, enemy):
        space = out_of_the_way(game, mind, figure, enemy)
    elif plan.part == Part.SHY:
        space = shy_space(game, mind, figure, enemy)
    short = space - gap_from(figure, x, y, enemy)
    if not space or short <= 0:
        return x, y
    ux, uy, _ = heading(figure.x - enemy.x, figure.y - enemy.y)
    reach = space + figure.radius + enemy.radius
    wait_x = enemy.x + reach * ux
    wait_y = enemy.y + reach * uy
    if figure.flies and not may_land(game, wait_x, wait_y):
        return x, y
    if waits and not avoids and not could_charge_from(game, mind, figure, wait_x, wait_y, enemy):
        return x, y
    return wait_x, wait_y


@compiled
def past_bad_ground(
    game: Game, figure: Figure, x: float, y: float, ux: float, uy: float, most: float
) -> tuple[float, float]:
    """A point, moved on by at most so many inches, until it is out of any building and any slow ground."""
    if not game.terrain.count:
        return x, y
    for _ in range(int(min(most, PAST_TERRAIN))):
        if is_good_going(game, figure, x, y):
            break
        x += ux
        y += uy
    return x, y


@compiled
def most_move(game: Game, mind: Mind, figure: Figure) -> float:
    """An archer goes by half a Move if it can then shoot, unless the fighting is near."""
    plan = plan_of(mind, figure)
    if plan.part != Part.ARCHER or not talent_of(mind, figure).shoots_on_the_move or figure.marches:
        return figure.move_left
    comes_into_range = 0 < plan.gap - reach_of_shot(game, figure) <= figure.whole_move / 2
    shoots_as_it_goes = plan.has_target and 0 < mind.weights.creeps * figure.move < plan.gap
    if comes_into_range or shoots_as_it_goes:
        return figure.whole_move / 2 - figure.move_spent
    return figure.move_left


@compiled
def straighter(mind: Mind, star: Figure, body: Body, x: float, y: float) -> tuple[float, float]:
    """A place in a line, moved to be more nearly ahead of a star, which does not cross the field to dress ranks."""
    aside = (x - star.x) * body.facing_y - (y - star.y) * body.facing_x
    excess = aside - clamped(aside, mind.weights.star_aside)
    return x - excess * body.facing_y, y + excess * body.facing_x


@compiled
def clear_of_terrain(game: Game, mind: Mind, figure: Figure, body: Body, x: float, y: float) -> tuple[float, float]:
    """A place in a line, moved on past any bad ground that it is in or just short of. A model then swerves in time."""
    ux = body.facing_x
    uy = body.facing_y
    to_the_enemy = plan_of(mind, figure).gap + 2 * ZONE - (x - figure.x) * ux - (y - figure.y) * uy
    ahead = min(mind.weights.foresight, to_the_enemy - figure.move)
    if ahead > 0 and not is_good_going(game, figure, x + ahead * ux, y + ahead * uy):
        x, y = keep_on_table(game, figure, x + ahead * ux, y + ahead * uy)
        to_the_enemy -= ahead
    return past_bad_ground(game, figure, x, y, ux, uy, to_the_enemy)


@compiled
def advance_in_line(game: Game, mind: Mind, figure: Figure, choice: Choice, body: Body) -> bool:
    plan = plan_of(mind, figure)
    if plan.slot_x == figure.x and plan.slot_y == figure.y:
        return False
    march = figure.whole_move - figure.move
    x, y = keep_on_table(game, figure, plan.slot_x + march * body.facing_x, plan.slot_y + march * body.facing_y)
    if is_star(mind, figure):
        x, y = straighter(mind, figure, body, x, y)
    x, y = clear_of_terrain(game, mind, figure, body, x, y)
    x, y = out_of_reach(game, mind, figure, x, y)
    x, y = keep_on_table(game, figure, x, y)
    return go_towards(game, mind, figure, choice, x, y, most_move(game, mind, figure), 0.0)


@compiled
def way_to_the_battle(game: Game, mind: Mind, star: Figure, nearest_gap: float) -> tuple[float, float, float]:
    """Past a stray: to a place that scores, or else to the middle of the enemy's army."""
    if mind.holds or not mind.weights.passes_strays:
        return destination(game, mind, star.x, star.y, nearest_gap)
    if mind.focus != NOBODY:
        area = focus_from(game, mind, star.x, star.y).area
        if depth_in(game, area, star.x, star.y) < -star.move:
            x, y = nearest_in(game, area, star.x, star.y, ZONE)
            return heading(x - star.x, y - star.y)
        return destination(game, mind, star.x, star.y, nearest_gap)
    return heading(mind.enemy_x - star.x, mind.enemy_y - star.y)


@compiled
def advance_alone(game: Game, mind: Mind, figure: Figure, choice: Choice) -> bool:
    """To the nearest enemy if that is close, and otherwise to where the army is going."""
    nearest = nearest_enemy(game, figure)
    away = FAR if nearest == NOBODY else gap(figure, figure_of(game, nearest))
    is_near = away < 2 * figure.move
    if is_near and is_beneath(game, mind, figure, figure_of(game, nearest)):
        ux, uy, far = way_to_the_battle(game, mind, figure, away)
    elif is_near:
        enemy = figure_of(game, nearest)
        is_cut_off = barrier_between(game, figure, figure.x, figure.y, enemy) != NOBODY
        if mind.holds and (not game.state.joined or is_cut_off or is_across_water(game, figure, enemy)):
            return False
        ux, uy, far = heading(enemy.x - figure.x, enemy.y - figure.y)
        far -= figure.radius + enemy.radius
    else:
        ux, uy, far = destination(game, mind, figure.x, figure.y, away)
    x, y = out_of_reach(game, mind, figure, figure.x + far * ux, figure.y + far * uy)
    x, y = keep_on_table(game, figure, x, y)
    room = mind.weights.reserve_gap if away < figure.move + 3 else 0.0
    return go_towards(game, mind, figure, choice, x, y, most_move(game, mind, figure), room)


@compiled
def turns_back(game: Game, figure: Figure, choice: Choice) -> bool:
    """Whether a model would undo the first part of its move."""
    x, y = end_of_path(figure, choice)
    gone = length(figure.x - game.state.start_x, figure.y - game.state.start_y)
    return length(x - game.state.start_x, y - game.state.start_y) < gone - ZONE


@compiled
def is_led_astray(mind: Mind, figure: Figure, body: Body) -> bool:
    """Whether a fighter's place in a line is further than it is from where the line is going, as when that wheels."""
    plan = plan_of(mind, figure)
    now = length(body.to_x - figure.x, body.to_y - figure.y)
    then = length(body.to_x - plan.slot_x, body.to_y - plan.slot_y)
    return plan.part == Part.FRONT and then > now + mind.weights.falls_in


@compiled
def try_advance(game: Game, mind: Mind, figure: Figure, choice: Choice) -> bool:
    plan = plan_of(mind, figure)
    in_line = plan.body != NOBODY and game.state.phase == Phase.MOVE and not mind.bodies[plan.body].joined
    is_wanted = plan.gap < figure.move or (is_star(mind, figure) and mind.weights.star_hurries > 0)
    leaves_it = plan.is_lost or (mind.has_met and is_wanted)
    if in_line and not leaves_it and not is_led_astray(mind, figure, mind.bodies[plan.body]):
        has_way = advance_in_line(game, mind, figure, choice, mind.bodies[plan.body])
    else:
        has_way = advance_alone(game, mind, figure, choice)
    return has_way and not turns_back(game, figure, choice)


@compiled
def try_leading(game: Game, mind: Mind, figure: Figure, choice: Choice) -> bool:
    """A hero that has called a Heroic Move and has no charge closes in, since its friends must end near it."""
    plan = plan_of(mind, figure)
    if plan.gap <= LEADING_GAP or plan.nearest == NOBODY:
        return stay(choice)
    enemy = figure_of(game, plan.nearest)
    most = min(figure.move_left, plan.gap - LEADING_GAP)
    return go_towards(game, mind, figure, choice, enemy.x, enemy.y, most, 0.0) or stay(choice)


@compiled
def propose_flanks(game: Game, mind: Mind, figure: Figure) -> None:
    """A warrior behind its own line, with no way in, goes to the nearer end of it."""
    plan = plan_of(mind, figure)
    if plan.body == NOBODY or not mind.bodies[plan.body].joined or plan.part == Part.SHY or mind.holds:
        return
    body = mind.bodies[plan.body]
    for end in range(2):
        away = length(body.flanks_x[end] - figure.x, body.flanks_y[end] - figure.y)
        if 2 * ZONE < away < mind.weights.flank_reach and fits_terrain(
            game, figure, body.flanks_x[end], body.flanks_y[end]
        ):
            propose(mind, Tactic.FLANK, end, mind.weights.flank - 0.01 * away)


@compiled
def try_flank(game: Game, mind: Mind, figure: Figure, choice: Choice, end: int) -> bool:
    body = mind.bodies[plan_of(mind, figure).body]
    x, y = out_of_reach(game, mind, figure, body.flanks_x[end], body.flanks_y[end])
    x, y = keep_on_table(game, figure, x, y)
    return go_towards(game, mind, figure, choice, x, y, figure.move_left, mind.weights.reserve_gap)


@compiled
def propose_marching_on(game: Game, mind: Mind, figure: Figure) -> None:
    """Not for a star, which seeks a fight instead, and would go to and fro between the two."""
    plan = plan_of(mind, figure)
    if is_star(mind, figure) or (plan.has_target and mind.weights.creeps):
        return
    is_free = plan.job == Job.FIGHT and plan.part != Part.SHY and plan.gap < ONE_FIGHT
    if is_free and game.state.joined and mind.weights.surplus:
        propose(mind, Tactic.MARCH_ON, NOBODY, mind.weights.flank + 3 * HAIR)


@compiled
def is_surplus(game: Game, mind: Mind, figure: Figure, enemy: Figure) -> bool:
    """Whether the fight round an enemy has enough of a model's friends in it already."""
    friends = len(within(game, figure.side, enemy, ONE_FIGHT))
    enemies = len(within(game, enemy.side, enemy, ONE_FIGHT)) + stats_of(game, enemy).attacks
    return friends >= mind.weights.surplus * enemies


@compiled
def try_marching_on(game: Game, mind: Mind, figure: Figure, choice: Choice) -> bool:
    """Away from a fight that does not need it: to a place that scores, or with none to the rest of the enemy."""
    plan = plan_of(mind, figure)
    enemy = figure_of(game, plan.nearest)
    if mind.focus == NOBODY:
        x = mind.enemy_x
        y = mind.enemy_y
        has_somewhere = length(x - enemy.x, y - enemy.y) > mind.weights.other_fight
    else:
        area = focus_from(game, mind, figure.x, figure.y).area
        x, y = nearest_in(game, area, figure.x, figure.y, ZONE)
        has_time = -depth_in(game, area, figure.x, figure.y) <= (mind.turns_left + 1) * figure.move
        has_somewhere = has_time and depth_in(game, area, enemy.x, enemy.y) <= -figure.move
    if not has_somewhere or not is_surplus(game, mind, figure, enemy):
        return False
    return go_towards(game, mind, figure, choice, x, y, figure.move_left, 0.0)


@compiled
def keep_the_charge(game: Game, mind: Mind, rider: Figure, choice: Choice) -> None:
    """Cut short a rider's walk, so that slower enemies cannot charge it first."""
    plan = plan_of(mind, rider)
    if plan.part != Part.RIDER or choice.deed != Deed.WALK or plan.job > Job.HOLD or plan.nearest == NOBODY:
        return
    if mind.turns_left < mind.weights.riders_wait or plan.gap <= figure_of(game, plan.nearest).move:
        return
    while choice.legs:
        x, y = end_of_path(rider, choice)
        safe_x, safe_y = out_of_reach(game, mind, rider, x, y)
        if length(safe_x - x, safe_y - y) < mind.weights.rider_margin + HAIR:
            return
        step_back(game, rider, choice)
