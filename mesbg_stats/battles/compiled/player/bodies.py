"""Before a side moves: which of its models stand together, where each such body is going, and who moves first."""

from ....combat.compiled.codes import Action
from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ..records.game import Game
from ..records.mind import Body, Goal, Job, Mind, Part, Stance
from ..records.sizes import FAR, HAIR, TOUCH, ZONE
from ..records.state import Figure
from ..table.areas import depth_in, nearest_in
from ..table.figures import (
    army,
    contact,
    everyone,
    figure_of,
    found,
    gap,
    is_on_table,
    model_of,
    nearest_enemy,
    nearest_to,
    stats_of,
    traits_of,
    within,
)
from ..table.geometry import hand_of, heading, length
from ..table.unseen import is_in_plain_sight
from .candidates import sort_by_key
from .goals import draws_the_army
from .judging import charge_edge, plan_of, talent_of
from .lanes import make_way_for_fighters
from .lines import Frontage, lay_out, member, stands_behind
from .rivals import ONE_FIGHT, strength_near

TOGETHER = 4.0  # inches between two models of one body


@compiled
def arm_of(mind: Mind, figure: Figure) -> int:
    """Archers and riders each keep to their own kind. All others make one line."""
    part = plan_of(mind, figure).part
    return part if part >= Part.ARCHER else Part.FRONT


@compiled
def gather_body(game: Game, mind: Mind, number: int, seed: Figure, first: int) -> None:
    """List a model in `members` from a place on, with all that are linked to it through near neighbours."""
    body = mind.bodies[number]
    body.first = first
    body.last = first + 1
    body.x = 0.0
    body.y = 0.0
    body.joined = False
    body.outmatched = False
    body.in_reach = 0.0
    body.gap = 0.0
    mind.members[first] = seed.number
    plan_of(mind, seed).body = number
    place = first
    while place < body.last:
        figure = member(game, mind, place)
        place += 1
        body.x += figure.x
        body.y += figure.y
        body.gap += plan_of(mind, figure).gap
        body.joined = body.joined or figure.foes > 0
        body.in_reach += int(plan_of(mind, figure).gap <= figure.move + int(stands_behind(mind, figure)))
        for near in within(game, mind.side, figure, TOGETHER):
            friend = found(game, near)
            plan = plan_of(mind, friend)
            if plan.body == NOBODY and plan.job == Job.FIGHT and arm_of(mind, friend) == arm_of(mind, seed):
                plan.body = number
                mind.members[body.last] = friend.number
                body.last += 1
    body.x /= body.last - first
    body.y /= body.last - first
    body.gap /= body.last - first
    body.in_reach /= body.last - first


@compiled
def enemy_mass(game: Game, mind: Mind, x: float, y: float) -> tuple[float, float]:
    """The middle of the enemy as seen from a point: dear models count for more, and near ones for far more."""
    total = 0.0
    mass_x = 0.0
    mass_y = 0.0
    for number in army(game, 1 - mind.side):
        enemy = figure_of(game, number)
        if not is_in_plain_sight(game, enemy):
            continue
        squared = (enemy.x - x) ** 2 + (enemy.y - y) ** 2 + 36
        pull = plan_of(mind, enemy).value / (squared * squared)
        if mind.orders.marks[number]:
            pull *= 10.0 if mind.orders.marks[number] > 0 else 0.02
        total += pull
        mass_x += pull * enemy.x
        mass_y += pull * enemy.y
    if not total:
        return 0.0, 0.0
    return mass_x / total, mass_y / total


@compiled
def focus_from(game: Game, mind: Mind, x: float, y: float) -> Goal:
    """The place for fighters at a point to make for: a rich one that is near, and that the enemy contests."""
    best = mind.goals[mind.focus]
    if not mind.weights.near_focus:
        return best
    most = 0.0
    for place in range(mind.goal_count):
        goal = mind.goals[place]
        if draws_the_army(mind, goal):
            away = max(0.0, -depth_in(game, goal.area, x, y))
            draw = goal.worth * (1 + goal.enemies) / (away + ONE_FIGHT)
            if draw > most:
                most = draw
                best = goal
    return best


@compiled
def range_of_focus(mind: Mind) -> float:
    """How near an enemy must come to turn the army from its place. The richer that is, the nearer."""
    return mind.weights.focus_range / (1 + mind.weights.rich_focus * mind.goals[mind.focus].worth)


@compiled
def destination(game: Game, mind: Mind, x: float, y: float, nearest_gap: float) -> tuple[float, float, float]:
    """The way that fighters at a point should face, and how far they would go that way."""
    enemy_x, enemy_y = enemy_mass(game, mind, x, y)
    ux, uy, far = heading(enemy_x - x, enemy_y - y)
    if mind.focus != NOBODY and nearest_gap > range_of_focus(mind):
        area = focus_from(game, mind, x, y).area
        goal_x, goal_y = nearest_in(game, area, x, y, min(area.radius, 5.0))
        if length(goal_x - x, goal_y - y) >= 2:
            return heading(goal_x - x, goal_y - y)
        if nearest_gap < FAR and mind.weights.clears and not mind.holds:
            rival = figure_of(game, nearest_to(game, 1 - mind.side, x, y))
            if depth_in(game, area, rival.x, rival.y) > 0:
                return heading(rival.x - x, rival.y - y)
        return ux, uy, 0.0
    return ux, uy, 0.0 if mind.holds else far


@compiled
def centre_of_army(game: Game, side: int) -> tuple[int, float, float]:
    """How many of a side's models are on the table, and their middle."""
    count = 0
    x = 0.0
    y = 0.0
    for number in army(game, side):
        figure = figure_of(game, number)
        if is_on_table(figure):
            count += 1
            x += figure.x
            y += figure.y
    return count, x / max(1, count), y / max(1, count)


@compiled
def closing_up(game: Game, mind: Mind, body: Body) -> float:
    """While an army holds, how far its foot must come to be at hand when the enemy reaches its archers."""
    is_foot = arm_of(mind, member(game, mind, body.first)) == Part.FRONT
    if not is_foot or mind.orders.stance == Stance.HOLD or not mind.weights.closes_up:
        return 0.0
    return max(0.0, body.gap - mind.archers_gap - mind.weights.closes_up)


@compiled
def way_of_body(game: Game, mind: Mind, body: Body, nearest_gap: float) -> tuple[float, float, float]:
    """One that is cut off, and far weaker than the enemy ahead of it, makes for its friends."""
    ux, uy, far = destination(game, mind, body.x, body.y, nearest_gap)
    if mind.holds and not far:
        return ux, uy, closing_up(game, mind, body)
    if not far or not mind.weights.rally or nearest_gap > 2 * ONE_FIGHT or mind.turns_left < 3:
        return ux, uy, far
    ahead_x = body.x + nearest_gap * ux
    ahead_y = body.y + nearest_gap * uy
    ours = strength_near(game, mind, mind.side, body.x, body.y)
    ours = max(ours, strength_near(game, mind, mind.side, ahead_x, ahead_y))
    if ours >= mind.weights.rally * strength_near(game, mind, 1 - mind.side, ahead_x, ahead_y):
        return ux, uy, far
    if length(mind.army_x - body.x, mind.army_y - body.y) < ONE_FIGHT:
        return ux, uy, far
    body.outmatched = True
    return heading(mind.army_x - body.x, mind.army_y - body.y)


@compiled
def halt_after(game: Game, mind: Mind, body: Body) -> float:
    """How far a body that moves first may go, if it would lose by coming within the reach of an enemy that has not."""
    if game.state.priority != mind.side or mind.turns_left < 3:
        return FAR
    room = FAR
    at_stake = 0.0
    for place in range(body.first, body.last):
        figure = member(game, mind, place)
        plan = plan_of(mind, figure)
        if plan.nearest == NOBODY:
            return FAR
        enemy = figure_of(game, plan.nearest)
        if plan.gap < figure.move + enemy.move and enemy.has_zone:
            room = min(room, plan.gap - enemy.move - mind.weights.rider_margin)
            at_stake += 1 + charge_edge(game, mind, figure, enemy) + charge_edge(game, mind, enemy, figure)
    pays = mind.weights.halt * at_stake > body.last - body.first
    return room if pays and room > 0 else FAR


@compiled
def form_up(game: Game, mind: Mind, body: Body) -> None:
    """Give a body its slots for this turn. It goes at its usual pace from where it stands on average."""
    count = body.last - body.first
    nearest_gap = FAR
    pace = 0.0
    for place in range(body.first, body.last):
        figure = member(game, mind, place)
        nearest_gap = min(nearest_gap, plan_of(mind, figure).gap)
        pace += figure.move / count
    ux, uy, far = way_of_body(game, mind, body, nearest_gap)
    body.facing_x = ux
    body.facing_y = uy
    body.to_x = body.x + far * ux
    body.to_y = body.y + far * uy
    if not mind.has_met and (mind.focus == NOBODY or mind.weights.keep_pace):
        pace = min(pace, mind.pace)
    if not mind.has_met and nearest_gap < FAR:
        lead = mind.usual_gap - body.gap - mind.weights.lead
        pace = max(0.0, pace - max(0.0, lead))
    for place in range(body.first, body.last):
        figure = member(game, mind, place)
        plan_of(mind, figure).key = figure.x * uy - figure.y * ux
    room = min(game.terrain.width, game.terrain.depth) - game.setup.widest
    lay_out(game, mind, body.first, body.last, Frontage(body.x, body.y, ux, uy, max(1.0, room)))
    lag = 0.0
    for place in range(body.first, body.last):
        plan = mind.plans[mind.members[place]]
        lag += ((body.x - plan.slot_x) * ux + (body.y - plan.slot_y) * uy) / count
    forward = lag + min(far, pace, halt_after(game, mind, body))
    for place in range(body.first, body.last):
        figure = member(game, mind, place)
        plan = plan_of(mind, figure)
        plan.slot_x = plan.slot_x + forward * ux if far else figure.x
        plan.slot_y = plan.slot_y + forward * uy if far else figure.y


@compiled
def find_flanks(game: Game, mind: Mind, body: Body) -> None:
    """The points just beyond each end of a body's fighting, level with the enemy."""
    dx = 0.0
    dy = 0.0
    for place in range(body.first, body.last):
        figure = member(game, mind, place)
        if figure.foes:
            dx += contact(game, figure, 0).x - figure.x
            dy += contact(game, figure, 0).y - figure.y
    ux, uy, _ = heading(dx, dy)
    body.facing_x = ux
    body.facing_y = uy
    for end in range(2):
        outwards = hand_of(end)
        furthest = -FAR
        for place in range(body.first, body.last):
            figure = member(game, mind, place)
            out = outwards * (figure.x * uy - figure.y * ux)
            if figure.foes and out > furthest:
                furthest = out
                body.flanks_x[end] = figure.x + outwards * (figure.radius + 2 * ZONE) * uy + ux
                body.flanks_y[end] = figure.y - outwards * (figure.radius + 2 * ZONE) * ux + uy


@compiled
def has_spear_behind(game: Game, figure: Figure) -> bool:
    for place in within(game, figure.side, figure, TOUCH):
        friend = found(game, place)
        if traits_of(game, friend).spear and friend.has_zone and friend.radius >= figure.radius - HAIR:
            return True
    return False


@compiled
def order_moves(game: Game, mind: Mind) -> None:
    """The nearest to the enemy moves first, and spears wait for those in front.

    Before them come a Broken army's heroes, to call Stand Fast; a hero that marches; and the bearer of a Heavy Object.
    """
    weights = mind.weights
    roster = game.setup.rosters[mind.side]
    for number in army(game, mind.side):
        figure = figure_of(game, number)
        plan = plan_of(mind, figure)
        hero = traits_of(game, figure).hero
        plan.key = plan.gap
        if plan.body != NOBODY and not mind.bodies[plan.body].joined and plan.gap > figure.move + 2:
            body = mind.bodies[plan.body]
            ahead = (figure.x - body.x) * body.facing_x + (figure.y - body.y) * body.facing_y
            plan.key = game.terrain.depth - ahead
        elif plan.part == Part.SECOND_RANK:
            plan.key += weights.spear_waits
        elif plan.part == Part.SHY:
            plan.key += weights.shy_waits + weights.banner_waits * int(figure.banner)
        elif hero or stats_of(game, figure).monster:
            plan.key += weights.hero_waits
        elif plan.part == Part.RIDER:
            plan.key += weights.rider_waits
        else:
            plan.key += weights.warrior_waits
        if hero and game.state.sides[mind.side].broke_on > 0:
            plan.key -= 2 * FAR
        elif traits_of(game, figure).vehicle or figure.carries or model_of(game, figure).action == Action.MARCH:
            plan.key -= FAR
    make_way_for_fighters(game, mind)
    sort_by_key(mind, mind.queue, roster.first, roster.last)
    mind.queue_at = roster.first


@compiled
def usual_gap(game: Game, mind: Mind) -> float:
    """How far from the enemy the fighters of an army are on average."""
    total = 0.0
    count = 0
    for number in army(game, mind.side):
        plan = mind.plans[number]
        if plan.job == Job.FIGHT and plan.part != Part.ARCHER and plan.gap < FAR and figure_of(game, number).move:
            total += plan.gap
            count += 1
    return total / max(1, count)


@compiled
def archers_gap(game: Game, mind: Mind) -> float:
    least = FAR
    for number in army(game, mind.side):
        if mind.plans[number].part == Part.ARCHER:
            least = min(least, mind.plans[number].gap)
    return least


@compiled
def has_met(game: Game, mind: Mind) -> bool:
    if not game.state.joined:
        return False
    worth = 0.0
    for number in army(game, mind.side):
        figure = figure_of(game, number)
        plan = plan_of(mind, figure)
        if is_on_table(figure) and (plan.fought_on >= mind.first_turn or plan.gap < figure.move):
            worth += talent_of(mind, figure).worth
    return worth >= mind.weights.met * mind.worth_left


@compiled
def survey(game: Game, mind: Mind) -> None:
    for number in everyone(game):
        figure = figure_of(game, number)
        plan = plan_of(mind, figure)
        plan.has_lane = False
        plan.makes_way_for = NOBODY
        plan.has_looked = False
        plan.menace = 0.0
        plan.body = NOBODY
        plan.nearest = NOBODY
        plan.gap = FAR
        plan.backed = False
        if not is_on_table(figure):
            continue
        if figure.side == mind.side:
            plan.nearest = figure.contacts[0] if figure.foes else nearest_enemy(game, figure)
            plan.gap = FAR if plan.nearest == NOBODY else gap(figure, figure_of(game, plan.nearest))
        else:
            plan.backed = has_spear_behind(game, figure)
    mind.usual_gap = usual_gap(game, mind)
    mind.archers_gap = archers_gap(game, mind)
    mind.has_met = has_met(game, mind)
    _, mind.enemy_x, mind.enemy_y = centre_of_army(game, 1 - mind.side)
    _, mind.army_x, mind.army_y = centre_of_army(game, mind.side)
    bodies = 0
    members = 0
    for number in army(game, mind.side):
        figure = figure_of(game, number)
        plan = plan_of(mind, figure)
        if plan.body != NOBODY or plan.job != Job.FIGHT or not is_on_table(figure):
            continue
        gather_body(game, mind, bodies, figure, members)
        body = mind.bodies[bodies]
        if body.joined:
            find_flanks(game, mind, body)
        else:
            form_up(game, mind, body)
        members = body.last
        bodies += 1
    order_moves(game, mind)
