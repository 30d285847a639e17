"""Siege engines: where to set one up, what to fire at, keeping its crew by it, and going to wreck the enemy's."""

from math import atan2, degrees

from ....combat.compiled.codes import Hook
from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ....combat.compiled.rolls import courage_needs
from ..records.choice import Choice, Deed
from ..records.game import Game
from ..records.machines import AGAINST, FROM_EDGE, FULL_TURN, Ammunition
from ..records.mind import Job, Mind
from ..records.scenario import Arrival
from ..records.sizes import FAR, KEEP_OFF, SLACK, TOUCH, ZONE
from ..records.state import Figure
from ..rules.engines import NEIGHBOURS_SHARE, must_turn, price_of_life, scatters_to, siege_ruling, siege_tests, toll_of
from ..rules.layouts import between
from ..rules.shooting import is_behind_its_combat
from ..rules.teams import engine_to_deploy, may_emplace
from ..table.areas import depth_in, home_zone
from ..table.figures import (
    along_line,
    army,
    contact,
    figure_of,
    found,
    gap,
    is_on_table,
    model_of,
    near_point,
    said_of,
    stats_of,
    traits_of,
    within,
)
from ..table.geometry import clamped, heading, length
from ..table.machines import CREW_TO_FIRE, crew_at_work, direction_of, is_crew, is_engine, is_object, post_of
from ..table.sight import HIDDEN, is_view_open
from .berths import Ring, find_way_beside
from .charges import try_charge
from .judging import chance_to_fail, hit_chance, plan_of, talent_of
from .steering import go_towards

SITES = 80  # the places that are looked at, round the table's edges
WING = 12.0  # the inches from the middle, beyond which an engine is clear of its own line
OUT_OF_HARM = 18.0  # and those from where the enemy may start
RAIDERS = 2  # for one engine
STAYING_TURNS = 4.0  # with fewer left, an engine is worth less than all its points


@compiled
def site_worth(game: Game, mind: Mind, engine: Figure, x: float, y: float) -> float:
    """How much of the middle of the table an engine sees. One that shoots straight keeps out from behind its line."""
    forwards = -1.0 if game.state.sides[mind.side].end else 1.0
    arcs = said_of(game, engine, Hook.SIEGE).arcs
    score = mind.weights.engine_flank * (length(x, y) if arcs else min(abs(x), WING))
    reach = traits_of(game, engine).range
    if game.scenario.night:  # it hits far less often from afar
        score = -mind.weights.engine_flank * length(x, y)
    for point in range(9):
        mark_x = (point % 3 - 1) * game.terrain.width / 6
        mark_y = (point // 3) * forwards * game.terrain.depth / 8
        ux, uy, far = heading(mark_x - x, mark_y - y)
        if far <= reach and (arcs or is_view_open(game.terrain, x, y, ux, uy, far)):
            score += 1
    if game.scenario.arrival == Arrival.DEPLOYED:
        to_the_enemy = -depth_in(game, game.scenario.areas[home_zone(game, 1 - mind.side)], x, y)
        score -= mind.weights.engine_room * max(0.0, OUT_OF_HARM - to_the_enemy)
    return score + between(game.dice, 0.0, 1.0)


@compiled
def choose_site(game: Game, mind: Mind, choice: Choice) -> bool:
    """As far in as it may, or else against the edge."""
    engine = figure_of(game, engine_to_deploy(game))
    best = -FAR
    choice.model = engine.number
    for inset in (FROM_EDGE - engine.radius - 2 * ZONE, engine.radius):
        half_width = game.terrain.width / 2 - max(inset, engine.radius)
        half_depth = game.terrain.depth / 2 - max(inset, engine.radius)
        for site in range(SITES):
            ux, uy = direction_of(site * FULL_TURN // SITES)
            x = clamped(1.5 * half_width * ux, half_width)
            y = clamped(1.5 * half_depth * uy, half_depth)
            if may_emplace(game, engine, x, y):
                score = site_worth(game, mind, engine, x, y)
                if score > best:
                    best = score
                    choice.x = x
                    choice.y = y
        if best > -FAR:
            choice.option = round(degrees(atan2(-choice.y * 1.2, -choice.x))) % FULL_TURN
            return True
    return False


@compiled
def flight_worth(game: Game, engine: Figure, victim: Figure, inches: float) -> float:
    """What the Courage tests round a victim would cost the enemy. Will and Might save a hero."""
    worth = 0.0
    for place in near_point(game, victim.side, victim.x, victim.y, victim.radius + inches, NOBODY):
        enemy = found(game, place)
        model = model_of(game, enemy)
        needs = courage_needs(game.rules, model, said_of(game, enemy, Hook.COURAGE), False) - model.will - model.might
        worth += chance_to_fail(needs) * price_of_life(game, engine, enemy)
    return worth


@compiled
def shot_toll(game: Game, mind: Mind, engine: Figure, victim: Figure, terrifies: bool) -> float:
    """What a shot that comes to a model is worth."""
    said = siege_ruling(game, engine, victim)
    if terrifies:
        return flight_worth(game, engine, victim, float(said.terrifies))
    chance = hit_chance(game, stats_of(game, engine).missile, victim)
    toll = plan_of(mind, victim).value / (1 + model_of(game, victim).fate)
    if not said.scatter:
        toll /= model_of(game, victim).wounds
    others = toll_of(game, engine, victim, float(said.blast)) - price_of_life(game, engine, victim)
    ux, uy, _ = heading(victim.x - engine.x, victim.y - engine.y)
    if said.flings:
        for place in along_line(game, victim, victim.x, victim.y, ux, uy, said.flings / 2, victim.radius, 0.0):
            others += NEIGHBOURS_SHARE * price_of_life(game, engine, found(game, place))
    return chance * toll + others


@compiled
def engine_worth(game: Game, mind: Mind, engine: Figure, enemy: Figure, terrifies: bool) -> float:
    """Over the faces of the scatter die, with the enemy's choices."""
    worth = shot_toll(game, mind, engine, enemy, terrifies)
    if siege_ruling(game, engine, enemy).scatter:
        near = figure_of(game, scatters_to(game, engine, enemy, False))
        worth = (worth + 4 * shot_toll(game, mind, engine, near, terrifies)) / 6
        wide = scatters_to(game, engine, enemy, True)
        if wide != NOBODY:
            worth -= plan_of(mind, figure_of(game, wide)).value / 6
    if is_behind_its_combat(game, engine, enemy):
        worth = (worth - plan_of(mind, contact(game, enemy, 0)).value) / 2
    faces = 7 - stats_of(game, engine).shoot - int(must_turn(game, engine, enemy))
    return worth * max(1, faces) / 6


@compiled
def aim_engine(game: Game, mind: Mind, engine: Figure) -> tuple[int, float, int]:
    """The best target, or NOBODY; what the shot is worth; and its Ammunition."""
    best = NOBODY
    most = 0.0
    ammunition = 0
    for place in within(game, 1 - engine.side, engine, traits_of(game, engine).range):
        enemy = found(game, place)
        tests = siege_tests(game, engine, enemy)
        if tests == HIDDEN:
            continue
        for option in range(2 if siege_ruling(game, engine, enemy).terrifies else 1):
            worth = engine_worth(game, mind, engine, enemy, option == Ammunition.TERRIFYING) / (1 << tests)
            if worth > most:
                best = enemy.number
                most = worth
                ammunition = option
    return best, most, ammunition


@compiled
def send_raiders(game: Game, mind: Mind, engine: Figure) -> None:
    """The warriors that are nearest, if the engine's shots are worth more than their time."""
    weights = mind.weights
    for _ in range(RAIDERS):
        best = NOBODY
        most = 0.0
        for place in within(game, mind.side, engine, weights.raid_reach):
            figure = found(game, place)
            traits = traits_of(game, figure)
            if plan_of(mind, figure).job != Job.FIGHT or figure.foes or traits.hero or traits.vehicle or figure.banner:
                continue
            turns = gap(figure, engine) / max(0.5, figure.move)
            gain = weights.raid * talent_of(mind, engine).worth * min(1.0, (mind.turns_left - turns) / STAYING_TURNS)
            gain -= talent_of(mind, figure).worth * turns
            if gain > most:
                best = figure.number
                most = gain
        if best != NOBODY:
            mind.plans[best].job = Job.RAID
            mind.plans[best].quarry = engine.number


@compiled
def plan_for_machines(game: Game, mind: Mind) -> None:
    """Objects, riders and crews have their posts, and are given no other job."""
    for number in army(game, mind.side):
        figure = figure_of(game, number)
        if is_object(game, figure) or figure.aboard or is_crew(game, figure):
            plan_of(mind, figure).job = Job.SERVE
    for place in range(game.setup.machine_count):
        engine = figure_of(game, game.setup.machines[place])
        is_enemy = engine.side != mind.side and is_engine(game, engine) and is_on_table(engine)
        if is_enemy and crew_at_work(game, engine)[0] >= CREW_TO_FIRE:
            send_raiders(game, mind, engine)


@compiled
def go_to_engine(game: Game, mind: Mind, figure: Figure, choice: Choice, engine: Figure) -> bool:
    """Into contact if it can, and otherwise nearer."""
    ux, uy, _ = heading(figure.x - engine.x, figure.y - engine.y)
    space = 0.0 if engine.side == figure.side else KEEP_OFF + SLACK
    reach = figure.radius + engine.radius + space
    choice.deed = Deed.WALK
    if gap(figure, engine) <= space + TOUCH - SLACK:
        return True
    if gap(figure, engine) <= figure.move_left:
        if find_way_beside(game, mind, figure, choice, Ring(engine.x, engine.y, reach, NOBODY), (ux, uy)):
            return True
        choice.legs = 0
        return False
    return go_towards(game, mind, figure, choice, engine.x + reach * ux, engine.y + reach * uy, figure.move_left, 0.0)


@compiled
def is_about_to_disable(enemy: Figure, engine: Figure) -> bool:
    reach = AGAINST if enemy.acted else AGAINST + enemy.move
    return not enemy.foes and gap(enemy, engine) <= reach


@compiled
def serve(game: Game, mind: Mind, figure: Figure, choice: Choice) -> bool:
    """One of a crew stays by its engine, but charges an enemy that would wreck it."""
    engine = post_of(game, figure)
    if figure.must_charge:
        return False
    for place in within(game, 1 - figure.side, engine, AGAINST + mind.weights.guards_engine * mind.enemy_move):
        enemy = found(game, place)
        if is_about_to_disable(enemy, engine) and try_charge(game, mind, figure, choice, enemy):
            return True
        choice.legs = 0
        choice.target = NOBODY
    return go_to_engine(game, mind, figure, choice, engine)


@compiled
def raid(game: Game, mind: Mind, figure: Figure, choice: Choice) -> bool:
    """With no way to its quarry, a raider fights as any other model does."""
    plan = plan_of(mind, figure)
    engine = figure_of(game, plan.quarry)
    plan.job = Job.FIGHT
    return is_on_table(engine) and not figure.must_charge and go_to_engine(game, mind, figure, choice, engine)
