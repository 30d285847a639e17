"""Steering war beasts and chariots, and dealing with the enemy's."""

from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ..records.choice import Choice, Deed
from ..records.game import Game
from ..records.machines import CHARIOT_STRETCH, CHARIOT_TURN, FULL_TURN
from ..records.mind import Job, Mind
from ..records.sizes import FAR, HAIR, TOUCH, ZONE
from ..records.state import Figure, Stage
from ..rules.activation import may_activate
from ..rules.objects import may_leave
from ..rules.trampling import BEAST_CRASH, CRASH_HITS, may_trample
from ..table.areas import nearest_in
from ..table.bases import run_to_edge
from ..table.figures import figure_of
from ..table.geometry import hand_of, heading, length, to_edge, turned
from ..table.ground import afford
from ..table.machines import direction_of, first_met, is_beast, is_object, open_run, turn_to
from .advancing import out_of_reach
from .beast_lore import run_from, trample_chances
from .beast_maps import map_the_way
from .bodies import destination, enemy_mass
from .job_worth import nearest_exit, point_of_exit
from .judging import hit_chance, joined_by, lives_of, no_odds, plan_of, worth_of
from .maps import inches_by_map

SWEEP = 15  # degrees between the lines that are looked at
WAYS_ON = (1.0, 0.96, 0.85)  # the cosines of the lines that a beast might take next
OPEN_ROAD = 0.3  # what an inch in any direction is worth to a chariot, beside one towards its goal


@compiled
def line_worth(game: Game, mind: Mind, figure: Figure, ux: float, uy: float, far: float, can_wait: bool) -> float:
    """What the models on a line are worth to this player: each by the chance that all before it are slain.

    One that can wait for its friends counts on them to get out of the way.
    """
    worth = 0.0
    going = 1.0
    run, number = first_met(game, figure, ux, uy, -1.0, far)
    while number != NOBODY and going > 0.05:
        victim = figure_of(game, number)
        slays, share = trample_chances(game, mind, figure, victim)
        if can_wait and may_activate(game, victim):
            slays = 1.0
            worth -= going * mind.weights.trample_inch
        elif victim.side == mind.side:
            value = plan_of(mind, victim).value + mind.weights.victory_point * plan_of(mind, victim).stake
            worth -= going * mind.weights.trampled_friend * max(0.25, share) * value
        else:
            worth += going * share * plan_of(mind, victim).value
        if victim.side != figure.side and not figure.stampedes and not is_object(game, victim):
            fight = worth_of(joined_by(game, mind, no_odds(), figure, victim, True))
            worth += going * (1 - slays) * (fight + mind.weights.engage)
        going *= slays
        run, number = first_met(game, figure, ux, uy, run, far)
    return worth


@compiled
def bound_for(game: Game, mind: Mind, figure: Figure) -> tuple[float, float]:
    """Its goal, if it has one. A chariot keeps its place in the line until the enemy is in reach."""
    plan = plan_of(mind, figure)
    if figure.side != mind.side:
        return enemy_mass(game, mind, figure.x, figure.y)
    if plan.goal != NOBODY and plan.job == Job.HOLD:
        return nearest_in(game, mind.goals[plan.goal].area, figure.x, figure.y, figure.radius)
    if plan.job == Job.ESCAPE:
        return point_of_exit(game, figure, nearest_exit(game, figure))
    is_in_line = plan.body != NOBODY and not mind.bodies[plan.body].joined and plan.gap > figure.whole_move
    if is_in_line and not is_beast(game, figure):
        return out_of_reach(game, mind, figure, plan.slot_x, plan.slot_y)
    ux, uy, far = destination(game, mind, figure.x, figure.y, plan.gap)
    return figure.x + far * ux, figure.y + far * uy


@compiled
def nearest_approach(game: Game, beast: Figure, x: float, y: float, goal_x: float, goal_y: float) -> float:
    """How near to its goal a beast could get from a point, in one straight line of any length."""
    ux, uy, away = heading(goal_x - x, goal_y - y)
    nearest = away
    for attempt in range(1, 2 * len(WAYS_ON)):
        cosine = WAYS_ON[attempt // 2]
        vx, vy = turned(ux, uy, cosine, hand_of(attempt))
        run = run_from(game, beast, x, y, vx, vy, away * cosine)
        nearest = min(nearest, length(x + run * vx - goal_x, y + run * vy - goal_y))
    return nearest


@compiled
def is_at_exit(game: Game, mind: Mind, beast: Figure, x: float, y: float) -> bool:
    """Whether a beast that is running for an edge would touch it at a point."""
    if plan_of(mind, beast).job != Job.ESCAPE or beast.stampedes:
        return False
    return to_edge(game.terrain, nearest_exit(game, beast), x, y) <= beast.radius + TOUCH


@compiled
def best_bearing(game: Game, mind: Mind, beast: Figure, can_wait: bool) -> int:
    """The enemy's beast, as it stampedes, is best sent off the table or into something."""
    goal_x, goal_y = bound_for(game, mind, beast)
    is_cut_off = nearest_approach(game, beast, beast.x, beast.y, goal_x, goal_y) > beast.radius + ZONE
    foresight = mind.weights.beast_foresight if is_cut_off and not beast.stampedes else 0.0
    by_map = is_cut_off and not beast.stampedes and mind.weights.beast_map > 0
    if by_map:
        map_the_way(game, mind, beast, goal_x, goal_y)
    best = beast.facing
    most = -FAR
    for step in range(FULL_TURN // SWEEP):
        bearing = (beast.facing + step * SWEEP) % FULL_TURN
        if not may_trample(game, beast, bearing, 0.0):
            continue
        ux, uy = direction_of(bearing)
        run, is_barred = open_run(game, beast, ux, uy, beast.move_left)
        far = min(run, run_to_edge(game.terrain, beast, beast.x, beast.y, ux, uy))
        score = line_worth(game, mind, beast, ux, uy, far, can_wait) if game.state.stage != Stage.ARRIVALS else 0.0
        x = beast.x + far * ux
        y = beast.y + far * uy
        to_go = inches_by_map(mind.map, x, y) if by_map else length(x - goal_x, y - goal_y)
        if foresight:
            to_go += foresight * nearest_approach(game, beast, x, y, goal_x, goal_y)
        score -= mind.weights.trample_inch * to_go
        if beast.stampedes and far < run:
            score += plan_of(mind, beast).value
        elif beast.stampedes and is_barred:
            score += CRASH_HITS * hit_chance(game, BEAST_CRASH, beast) * shot_share(game, mind, beast)
        elif far < run and is_at_exit(game, mind, beast, x, y):
            score += plan_of(mind, beast).job_value
        elif is_barred:
            score -= mind.weights.trample_inch * (beast.move_left - far)
        if score > most:
            best = bearing
            most = score
    return best


@compiled
def shot_share(game: Game, mind: Mind, figure: Figure) -> float:
    """What one of a model's Wounds is worth."""
    return plan_of(mind, figure).value / lives_of(game, mind, figure)


@compiled
def clear_road(game: Game, chariot: Figure, ux: float, uy: float) -> float:
    """How far a chariot can go, and stop short of terrain and its friends."""
    run, is_barred = open_run(game, chariot, ux, uy, chariot.move_left)
    far = min(run - TOUCH if is_barred else run, run_to_edge(game.terrain, chariot, chariot.x, chariot.y, ux, uy))
    run, number = first_met(game, chariot, ux, uy, -1.0, far)
    while number != NOBODY and figure_of(game, number).side != chariot.side:
        run, number = first_met(game, chariot, ux, uy, run, far)
    return far if number == NOBODY else run - TOUCH


@compiled
def road_worth(
    game: Game, mind: Mind, chariot: Figure, bearing: int, goal_x: float, goal_y: float
) -> tuple[float, float]:
    """What a line is worth, and the Move that it takes. Any open road has some worth, so that it finds a way round."""
    ux, uy = direction_of(bearing)
    away = length(goal_x - chariot.x, goal_y - chariot.y)
    far = clear_road(game, chariot, ux, uy)
    score = line_worth(game, mind, chariot, ux, uy, far, False) if game.state.stage != Stage.ARRIVALS else 0.0
    if not score:
        far = min(far, away)
    if far < ZONE and score <= 0:
        return 0.0, 0.0
    gain = away - length(chariot.x + far * ux - goal_x, chariot.y + far * uy - goal_y) + OPEN_ROAD * far
    score += mind.weights.trample_inch * (max(0.0, gain) if score > 0 else gain)
    cost = afford(game.terrain, chariot, chariot.x, chariot.y, ux, uy, far, FAR)[1]
    if cost > far + HAIR:
        score -= min(abs(score) / 2, shot_share(game, mind, chariot) / 6)
    return score, cost


@compiled
def steer_chariot(game: Game, mind: Mind, chariot: Figure, choice: Choice) -> bool:
    """It goes one stretch at a time. It turns on the spot instead, if a line behind it is far better than any ahead."""
    goal_x, goal_y = bound_for(game, mind, chariot)
    stretch = CHARIOT_STRETCH - (chariot.move_spent + HAIR) % CHARIOT_STRETCH + HAIR
    best = 0.0
    for turn in range(0, FULL_TURN, SWEEP):
        bearing = (chariot.facing + turn) % FULL_TURN
        is_ahead = turn_to(chariot, bearing) <= CHARIOT_TURN
        if not is_ahead and chariot.move_spent:
            continue
        score, cost = road_worth(game, mind, chariot, bearing, goal_x, goal_y)
        move = min(cost, stretch, chariot.move_left) if is_ahead else 0.0
        if not is_ahead:
            score *= mind.weights.turning_round
        if score > best and may_trample(game, chariot, bearing, move):
            best = score
            choice.option = bearing
            choice.x = move
    choice.last = not choice.x
    return best > 0


@compiled
def steer(game: Game, mind: Mind, figure: Figure, choice: Choice) -> bool:
    choice.deed = Deed.TRAMPLE
    choice.leaves = figure.side == mind.side and plan_of(mind, figure).job == Job.ESCAPE
    if is_beast(game, figure):
        choice.option = best_bearing(game, mind, figure, False)
        return True
    if choice.leaves and may_leave(game, figure, nearest_exit(game, figure)):
        choice.deed = Deed.LEAVE
        choice.option = nearest_exit(game, figure)
        return True
    return steer_chariot(game, mind, figure, choice)
