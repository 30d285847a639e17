"""Secret choices, deployment, and where warbands arrive."""

from math import cos, pi, sin

from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ....combat.compiled.state import has_bit
from ..records.choice import Choice
from ..records.game import Game
from ..records.mind import Deployed, Mind, Part
from ..records.scenario import Area, Arrival, Role, ZoneRule
from ..records.sizes import FAR, WARBAND_SPREAD
from ..records.state import ROLES, Figure
from ..records.terrain import Ground
from ..rules.arrivals import FROM_POINT, edge_half_length, has_room_for_warband, own_edge, point_on_edge
from ..rules.deployment import (
    captain_of,
    first_to_deploy,
    is_champion,
    is_to_deploy,
    may_choose_piece,
    may_deploy_at,
    place_to_deploy,
    side_with_role,
    zone_of,
)
from ..rules.layouts import between
from ..rules.teams import engine_to_deploy
from ..rules.turns import side_at_work
from ..table.areas import depth_in, home_zone, nearest_in, weight_near
from ..table.figures import army, entry_of, figure_of, is_on_table, traits_of
from ..table.geometry import clamped, edge_normal, hand_of, heading, length
from ..table.ground import ground_at, must_swim, pace_in
from ..table.machines import is_beast, is_object
from .bodies import centre_of_army
from .driving import nearest_approach
from .gunnery import choose_site
from .holding import firepower, outshoots
from .jobs import part_now, usual_move
from .judging import plan_of, talent_of
from .lines import Frontage, choose_files, half_width, lay_out, member
from .roads import shift_to_open_road
from .roles import best_for_role
from .study import FAST
from .valuing import take_the_measure

SHIFT = 4.0  # the most by which a line is moved to either side, from battle to battle
FLANK_SHIFT = 12.0  # and by an order to deploy left or right
A_LINE = 3  # the fewest fighters that make one
INWARD = 0.85  # how far from the middle a warband stands once it has arrived, as a share of the way to its edge


@compiled
def choose_secrets(game: Game, mind: Mind, choice: Choice) -> bool:
    for role in range(ROLES):
        choice.roles[role] = best_for_role(game, mind, side_with_role(mind.side, role), role)
    nearest = FAR
    for number in range(game.terrain.count):
        piece = game.terrain.pieces[number]
        away = abs(piece.y) - abs(piece.x) / 4 + (FLANK_SHIFT if piece.ground >= Ground.DEEP else 0.0)
        if may_choose_piece(game, mind.side, number) and away < nearest:
            nearest = away
            choice.target = number
    return True


@compiled
def place_in_line(game: Game, mind: Mind, figure: Figure, count: int, outer: float) -> float:
    """Leaders and banners in the middle, then the ranks at random, then archers, and riders on the wings.

    `outer` is the side that is away from the rest of the army, or 0 if both are.
    """
    part = plan_of(mind, figure).part
    half = count / 4
    spread = between(game.dice, -half, half)
    leads = figure.number == game.setup.rosters[figure.side].general or captain_of(game, figure) == NOBODY
    if game.scenario.in_line:
        leads = figure.number == game.setup.rosters[figure.side].general
    if leads or figure.banner:
        return 0.0
    if traits_of(game, figure).hero and (part != Part.RIDER or mind.pace >= FAST):
        return spread / 8 if mind.orders.heroes_together else spread / 2
    wing = outer or hand_of(figure.number) * mind.mirror
    if part == Part.ARCHER:
        return wing * (2 * half + 2) + spread / 4
    if part == Part.RIDER and mind.pace < FAST:
        return wing * (4 * half + 4) + spread / 4
    return spread


@compiled
def muster(game: Game, mind: Mind, first: int, last: int, outer: float) -> tuple[int, float]:
    """List in `members` those of some models that deploy. Gives their number, and the width of their line."""
    count = 0
    for number in range(first, last):
        figure = figure_of(game, number)
        has_a_place = entry_of(game, figure).post != NOBODY or is_object(game, figure)
        if not has_a_place and not game.setup.warbands[entry_of(game, figure).warband].late_turn:
            plan = plan_of(mind, figure)
            plan.part = part_now(game, mind, figure)
            plan.line = 0
            plan.key = place_in_line(game, mind, figure, last - first, outer)
            mind.members[count] = number
            count += 1
    width = 0.0
    for file in range(choose_files(game, mind, 0, count, 0)):
        width += 2 * half_width(mind, figure_of(game, mind.files[file]))
    return count, width


@compiled
def first_shift(game: Game, mind: Mind, facing_x: float, facing_y: float) -> float:
    """How far to the right of the middle an army begins its line: some way towards the enemy, if that has begun."""
    total = 0.0
    count = 0
    for number in army(game, 1 - mind.side):
        enemy = figure_of(game, number)
        if is_on_table(enemy):
            total += enemy.x * facing_y - enemy.y * facing_x
            count += 1
    shift = mind.weights.face_enemy * total / max(1, count) + between(game.dice, -SHIFT, SHIFT)
    return shift + FLANK_SHIFT * mind.orders.deploy_to


@compiled
def plan_straight_line(game: Game, mind: Mind, zone: Area) -> None:
    roster = game.setup.rosters[mind.side]
    facing_y = -zone.bounds[0].normal_y
    count, width = muster(game, mind, roster.first, roster.last, 0.0)
    spare = max(0.0, game.terrain.width - width) / 2
    shift = clamped(first_shift(game, mind, 0.0, facing_y) * min(1.0, width / 12), spare)
    front = -facing_y * zone.bounds[0].offset
    room = game.terrain.width - (game.setup.widest if width > game.terrain.width else 0.0)
    lay_out(game, mind, 0, count, Frontage(shift * facing_y, front, 0.0, facing_y, room))


@compiled
def trampling_move(game: Game, mind: Mind) -> float:
    """The Move of the enemy's fastest beast or chariot, or 0."""
    most = 0.0
    for number in army(game, 1 - mind.side):
        traits = traits_of(game, figure_of(game, number))
        if traits.vehicle:
            most = max(most, traits.move)
    return most


@compiled
def room_wanted(game: Game, mind: Mind) -> float:
    """How far from the middle of the table a line starts, at least."""
    weights = mind.weights
    room = max(weights.set_back, weights.beast_room * trampling_move(game, mind))
    enemy_move = usual_move(game, 1 - mind.side)
    if mind.pace >= FAST > enemy_move:
        room = max(room, weights.riders_back * enemy_move)
    ours = firepower(game, mind, mind.side)
    if not game.scenario.marker_count and outshoots(mind, ours, firepower(game, mind, 1 - mind.side)):
        room = max(room, weights.shooters_back)
    return room


@compiled
def hold_back(game: Game, mind: Mind, count: int, facing_x: float, facing_y: float) -> None:
    """The enemy may start within a charge. So archers start further back, as do shy, outclassed and lone heroes."""
    dearest = 0.0
    for number in army(game, 1 - mind.side):
        dearest = max(dearest, talent_of(mind, figure_of(game, number)).worth)
    is_thin = count_in_part(game, mind, count, Part.FRONT) + count_in_part(game, mind, count, Part.RIDER) < A_LINE
    for place in range(count):
        figure = member(game, mind, place)
        plan = plan_of(mind, figure)
        is_outclassed = talent_of(mind, figure).worth < mind.weights.outclassed * dearest
        is_frail = (is_outclassed and plan.stake > 0) or (plan.part == Part.SHY and traits_of(game, figure).hero)
        back = mind.weights.archers_back if plan.part == Part.ARCHER else 0.0
        if is_frail and not is_champion(game, figure):
            back = mind.weights.frail_back
        elif traits_of(game, figure).hero and is_thin and not is_champion(game, figure):
            back = max(back, mind.weights.lone_back)
        plan.slot_x -= back * facing_x
        plan.slot_y -= back * facing_y


@compiled
def count_in_part(game: Game, mind: Mind, count: int, part: int) -> int:
    """Among the first so many `members`."""
    total = 0
    for place in range(count):
        total += int(plan_of(mind, member(game, mind, place)).part == part)
    return total


@compiled
def lay_warband(game: Game, mind: Mind, captain: Figure, line: Deployed, outer: float) -> tuple[float, float]:
    """Give a warband its slots: at the `outer` end of a line, or as the first of it. One with no fighter stands behind.

    Gives its middle and its width along the line.
    """
    zone = zone_of(game, captain)
    warband = game.setup.warbands[entry_of(game, captain).warband]
    deep_x, deep_y = nearest_in(game, zone, 0.0, 0.0, SHIFT)
    facing_x, facing_y, _ = heading(-deep_x, -deep_y)
    front_x, front_y = nearest_in(game, zone, 0.0, 0.0, 0.0)
    from_middle = length(front_x, front_y)
    count, width = muster(game, mind, warband.first, warband.last, outer)
    width = min(width, 2 * WARBAND_SPREAD - 1)
    stands_back = outer != 0 and count_in_part(game, mind, count, Part.SHY) == count
    is_fixed = is_champion(game, captain) or zone.radius < FAR
    if stands_back:
        middle = line.began
        width = 0.0
    elif outer:
        middle = line.right + width / 2 if outer > 0 else line.left - width / 2
    else:
        middle = 0.0 if is_fixed else first_shift(game, mind, facing_x, facing_y)
    if not game.scenario.champion_within:
        from_middle = max(from_middle, room_wanted(game, mind))
    if stands_back:
        from_middle += SHIFT
    x = middle * facing_y - from_middle * facing_x
    y = -middle * facing_x - from_middle * facing_y
    if zone.radius < FAR:
        x, y = nearest_in(game, zone, x, y, min(width / 4, 2.5))
    lay_out(game, mind, 0, count, Frontage(x, y, facing_x, facing_y, 2 * WARBAND_SPREAD - 1))
    if from_middle < SHIFT:
        hold_back(game, mind, count, facing_x, facing_y)
    if not is_fixed and not stands_back:
        middle += shift_to_open_road(game, mind, count, facing_x, facing_y, outer)
    return middle, width


@compiled
def plan_warband(game: Game, mind: Mind, captain: Figure) -> None:
    """The first warband of a zone begins a line, and each later one lengthens it at its shorter end."""
    is_other_zone = game.troops.warbands[entry_of(game, captain).warband].zone != home_zone(game, mind.side)
    line = mind.lines[int(is_other_zone and game.scenario.zone_rule == ZoneRule.ALTERNATE)]
    outer = 0.0
    if line.left < line.right:
        outer = 1.0 if line.right + line.left < 2 * line.began + 0.1 * mind.mirror else -1.0
    middle, width = lay_warband(game, mind, captain, line, outer)
    if not outer:
        line.began = middle
        line.left = middle
        line.right = middle
    line.left = min(line.left, middle - width / 2)
    line.right = max(line.right, middle + width / 2)


@compiled
def next_to_deploy(game: Game, mind: Mind) -> Figure:
    """A Champion goes first, since it has least choice of place."""
    champion = game.state.sides[mind.side].roles[Role.CHAMPION]
    if champion != NOBODY and is_to_deploy(game, figure_of(game, champion)):
        return figure_of(game, champion)
    return figure_of(game, first_to_deploy(game))


@compiled
def is_bad_start(game: Game, figure: Figure, x: float, y: float) -> bool:
    ground = ground_at(game.terrain, x, y)
    return ground == Ground.WOODS if figure.flies else pace_in(figure, ground) > 1


@compiled
def out_of_bad_ground(game: Game, mind: Mind, figure: Figure, x: float, y: float) -> tuple[float, float]:
    """A place near a point, so that nobody starts in deep water, and no rider or flier in ground that hinders it."""
    is_wet = mind.weights.dry_feet > 0 and must_swim(figure, ground_at(game.terrain, x, y))
    if not (traits_of(game, figure).mounted or figure.flies or is_wet) or not is_bad_start(game, figure, x, y):
        return x, y
    for ring in range(1, 5):
        for point in range(8):
            near_x = x + 1.5 * ring * cos(point * pi / 4)
            near_y = y + 1.5 * ring * sin(point * pi / 4)
            if not is_bad_start(game, figure, near_x, near_y) and may_deploy_at(game, figure, near_x, near_y):
                return near_x, near_y
    return x, y


@compiled
def choose_deployment(game: Game, mind: Mind, choice: Choice) -> bool:
    if engine_to_deploy(game) != NOBODY:
        return choose_site(game, mind, choice)
    figure = next_to_deploy(game, mind)
    zone = zone_of(game, figure)
    if mind.warband == NOBODY:
        mind.pace = usual_move(game, mind.side)
        take_the_measure(game, mind)
    if game.scenario.in_line and mind.warband == NOBODY:
        plan_straight_line(game, mind, zone)
    elif not game.scenario.in_line and mind.warband != entry_of(game, figure).warband:
        plan_warband(game, mind, figure)
    mind.warband = entry_of(game, figure).warband
    plan = plan_of(mind, figure)
    x, y = nearest_in(game, zone, plan.slot_x, plan.slot_y, figure.radius)
    x, y = out_of_bad_ground(game, mind, figure, x, y)
    choice.model = figure.number
    fits, choice.x, choice.y = place_to_deploy(game, figure, x, y, WARBAND_SPREAD)
    return fits


@compiled
def shut_in_by(game: Game, x: float, y: float) -> float:
    """How far from the middle terrain would stop a beast of the arriving warband, coming from a point."""
    warband = game.setup.warbands[game.state.warband]
    for number in range(warband.first, warband.last):
        figure = figure_of(game, number)
        if is_beast(game, figure):
            return nearest_approach(game, figure, x, y, 0.0, 0.0)
    return 0.0


@compiled
def entry_worth(game: Game, mind: Mind, side: int, x: float, y: float) -> float:
    """How good a point is for a side to arrive at: near its friends and the middle, but not in the enemy's arms."""
    friends, friends_x, friends_y = centre_of_army(game, side)
    score = -mind.weights.entry_central * length(x, y)
    if friends:
        score -= max(SHIFT * 2, length(x - friends_x, y - friends_y))
    elif game.scenario.arrival == Arrival.DEPLOYED:
        score += 2 * depth_in(game, game.scenario.areas[home_zone(game, side)], x, y)
    score -= mind.weights.entry_caution * weight_near(game, 1 - side, x, y, FLANK_SHIFT)
    ground = ground_at(game.terrain, INWARD * x, INWARD * y)
    if ground != Ground.OPEN:
        score -= SHIFT
    if mind.weights.dry_feet and ground == Ground.DEEP:
        score -= FLANK_SHIFT
    score -= mind.weights.entry_open * shut_in_by(game, INWARD * x, INWARD * y)
    return score - 3 * weight_near(game, side, x, y, FROM_POINT / 2)


@compiled
def choose_entry(game: Game, mind: Mind, choice: Choice) -> bool:
    """The best point for our own warband, and the worst for the enemy's, of those at which it has room."""
    side = side_at_work(game.state)
    best = -FAR
    for edge in range(4):
        if not has_bit(game.state.entry_edges, edge):
            continue
        for step in range(-3, 4):
            along = (step + between(game.dice, -0.3, 0.3)) / 3 * edge_half_length(game, edge)
            x, y = point_on_edge(game, edge, along, along)
            score = entry_worth(game, mind, side, x, y)
            if side != mind.side:
                score = -score
            elif edge == own_edge(game, side):
                score += mind.orders.deploy_to * x * edge_normal(edge)[1]
            if score > best and has_room_for_warband(game, edge, x, y):
                best = score
                choice.option = edge
                choice.x = x
                choice.y = y
    return best > -FAR
