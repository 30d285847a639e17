"""Firing a siege engine."""

from math import degrees

from ....combat.compiled.codes import Damage, Fact, Hook
from ....combat.compiled.compiling import compiled
from ....combat.compiled.dice import below, d6
from ....combat.compiled.harm import afflict, hit_needs, knock_down, throw_rider
from ....combat.compiled.piles import how_many, piled
from ....combat.compiled.records import NOBODY, Ruling
from ....combat.compiled.rolls import courage_test, face_of, makes_up
from ....combat.compiled.saves import suffer
from ....combat.compiled.shots import gets_past, hits, land_shot, shot_wounds
from ....combat.compiled.state import ruling, strength_of
from ....combat.compiled.wounding import to_wound
from ..records.choice import Choice
from ..records.game import Game
from ..records.log import Event, Motion
from ..records.machines import Ammunition
from ..records.sizes import HAIR, ZONE
from ..records.state import Figure, Loss
from ..records.terrain import Ground
from ..table.bases import has_room, run_to_edge
from ..table.figures import (
    BOTH,
    along_line,
    army,
    entry_of,
    figure_of,
    found,
    gap,
    is_a_model,
    is_on_table,
    model_of,
    near_point,
    stats_of,
    traits_of,
    within,
)
from ..table.geometry import heading
from ..table.ground import first_barrier, ground_at, is_impassable
from ..table.machines import (
    bearing_to,
    can_be_turned,
    crew_at_work,
    first_met,
    is_at_work,
    is_engine,
    is_object,
    is_swept,
    post_of,
    team,
    turn_to,
)
from ..table.sight import HIDDEN, can_see, is_in_darkness
from .casualties import lose, settle
from .noting import note
from .placing import disengage, put
from .shooting import IN_THE_WAY, count_shot, is_behind_its_combat, may_shoot_now, obstructions, range_of, victim_of
from .situation import close_ranks, take_stock
from .teams import past_howdah

HALF_ARC = 22.5  # degrees
SPLASH = 5  # the Strength of a blast, and of a flung model on those that it passes over
COLLISION = 6  # the Strength that stops a flung model, and that of the hits which both then take
MIGHTY = 10  # the Defence or Wounds from which a model loses only half of its Wounds
UNPRICED_LIFE = 8.0  # what each Attack and Wound of a model without points is worth
NEIGHBOURS_SHARE = 0.3  # of their worth, that a blast is taken to cost


@compiled
def siege_ruling(game: Game, engine: Figure, target: Figure) -> Ruling:
    return ruling(game.rules, Hook.SIEGE, model_of(game, engine), model_of(game, target), 0)


@compiled
def must_turn(game: Game, engine: Figure, target: Figure) -> bool:
    """Whether no part of a target is in an engine's arc."""
    spread = degrees(target.radius / (gap(engine, target) + engine.radius + target.radius))
    return is_engine(game, engine) and turn_to(engine, bearing_to(engine, target.x, target.y)) > HALF_ARC + spread


@compiled
def is_spotted(game: Game, engine: Figure, target: Figure) -> bool:
    for number in army(game, engine.side):
        friend = figure_of(game, number)
        if is_on_table(friend) and not is_in_darkness(game, friend, target) and can_see(game, friend, target):
            return True
    return False


@compiled
def risks_a_friend(game: Game, engine: Figure, target: Figure, said: Ruling) -> bool:
    """Whether a shot could harm a friend if it landed as it was meant to."""
    if is_behind_its_combat(game, engine, target):
        return True
    if said.blast and len(within(game, engine.side, target, float(said.blast))):
        return True
    ux, uy, _ = heading(target.x - engine.x, target.y - engine.y)
    for place in along_line(game, target, target.x, target.y, ux, uy, float(said.flings), target.radius, 0.0):
        if said.flings and found(game, place).side == engine.side:
            return True
    return False


@compiled
def siege_tests(game: Game, engine: Figure, target: Figure) -> int:
    """The In The Way tests that an engine's shot needs, or HIDDEN if it cannot be taken."""
    said = siege_ruling(game, engine, target)
    if not said.least_range <= gap(engine, target) + HAIR <= range_of(game, engine):
        return HIDDEN
    if must_turn(game, engine, target) and (said.static or engine.shots_taken or not can_be_turned(game, engine)):
        return HIDDEN
    if traits_of(game, engine).good and risks_a_friend(game, engine, target, said):
        return HIDDEN
    if not said.arcs:
        return obstructions(game, engine, target)
    unseen = ruling(game.rules, Hook.SHOT_AT, model_of(game, target), model_of(game, engine), Fact.BY_SHOT).forbid
    if unseen or not is_spotted(game, engine, target):
        return HIDDEN
    return int(ground_at(game.terrain, target.x, target.y) == Ground.WOODS)


@compiled
def may_fire(game: Game, choice: Choice) -> bool:
    engine = figure_of(game, choice.model)
    if not may_shoot_now(game, engine) or not is_a_model(game, choice.target):
        return False
    target = figure_of(game, choice.target)
    if not is_on_table(target) or target.side == engine.side or siege_tests(game, engine, target) == HIDDEN:
        return False
    return choice.option == Ammunition.USUAL or siege_ruling(game, engine, target).terrifies > 0


@compiled
def price_of_life(game: Game, engine: Figure, figure: Figure) -> float:
    """What a hit on a model costs the engine's enemy. It is negative for one of the engine's own side."""
    stats = stats_of(game, figure)
    points = entry_of(game, figure).points or UNPRICED_LIFE * stats.attacks * stats.wounds
    worth = points / (1 + model_of(game, figure).fate)
    return -worth if figure.side == engine.side else worth


@compiled
def toll_of(game: Game, engine: Figure, victim: Figure, blast: float) -> float:
    toll = price_of_life(game, engine, victim)
    if blast:
        for place in within(game, BOTH, victim, blast):
            toll += NEIGHBOURS_SHARE * price_of_life(game, engine, found(game, place))
    return toll


@compiled
def scatters_to(game: Game, engine: Figure, target: Figure, is_wide: bool) -> int:
    """The model that the enemy would have a shot scatter to, or NOBODY: the one that costs it least."""
    if target.aboard and not is_wide:
        return entry_of(game, target).post
    said = siege_ruling(game, engine, target)
    best = NOBODY if is_wide else target.number
    least = 0.0 if is_wide else toll_of(game, engine, target, float(said.blast))
    inches = said.scatter / 2 if said.halve else float(said.scatter)
    for place in within(game, engine.side if is_wide else target.side, target, inches):
        other = found(game, place)
        toll = toll_of(game, engine, other, float(said.blast))
        if toll < least and siege_ruling(game, engine, other).scatter and (said.arcs or can_see(game, engine, other)):
            best = other.number
            least = toll
    return best


@compiled
def pass_might(game: Game, giver: Figure, taker: Figure) -> None:
    """A veteran's Might is the engine's for some of its rolls."""
    might = model_of(game, giver).might
    model_of(game, giver).might = 0
    model_of(game, taker).might += might


@compiled
def veteran_of(game: Game, engine: Figure) -> Figure:
    """Or the engine itself, if no veteran is at work."""
    for number in team(game, engine):
        crewman = figure_of(game, number)
        if traits_of(game, crewman).hero and is_at_work(game, crewman, engine):
            return crewman
    return engine


@compiled
def actual_target(game: Game, engine: Figure, target: Figure) -> int:
    """Roll To Hit, and to scatter. Might buys a 6 only if a 5 would cost the enemy under half as much."""
    said = siege_ruling(game, engine, target)
    model = model_of(game, engine)
    might = model.might
    has_second_try = said.loader > 0 and crew_at_work(game, engine)[1]
    model.might = 0
    is_hit = has_second_try and hits(game.rules, game.dice, model, model_of(game, target))
    model.might = might
    if not is_hit and not hits(game.rules, game.dice, model, model_of(game, target)):
        return NOBODY
    if is_swept(game, engine, target) and d6(game.dice) >= 5:
        return NOBODY
    face = face_of(game.dice, said.reroll, 2) if said.scatter else 6
    if face == 6:
        return target.number
    number = scatters_to(game, engine, target, not makes_up(game.rules, model, 2 - face))
    if face == 5 and 2 * price_of_life(game, engine, figure_of(game, number)) < price_of_life(game, engine, target):
        return target.number if makes_up(game.rules, model, 1) else number
    return number


@compiled
def comes_down_on(game: Game, engine: Figure, target: Figure) -> int:
    """Only trees and a howdah are In The Way of a shot from above."""
    if not siege_ruling(game, engine, target).arcs:
        return victim_of(game, engine, target, False)
    in_woods = ground_at(game.terrain, target.x, target.y) == Ground.WOODS
    if in_woods and not gets_past(game.rules, game.dice, model_of(game, engine), model_of(game, target), IN_THE_WAY):
        return NOBODY
    return past_howdah(game, engine, target, post_of(game, target) if target.aboard else target)


@compiled
def splash(game: Game, engine: Figure, figure: Figure, strength: int, floors: bool) -> None:
    """A lesser hit. Only the engine's re-rolls help it."""
    model = model_of(game, figure)
    take_stock(game, figure)
    said = ruling(game.rules, Hook.SHOT, model_of(game, engine), model, 0)
    needs = hit_needs(game.rules, model, model, 0, strength)
    wounds = how_many(to_wound(game.rules, game.dice, model_of(game, engine), said, 1, needs, 0, 0))
    suffer(game.rules, game.dice, model, model_of(game, engine), 0, piled(wounds, Damage.PLAIN))
    if floors:
        knock_down(game.rules, game.dice, model)
    settle(game, figure, Loss.SHOT)


@compiled
def fling(game: Game, engine: Figure, victim: Figure, inches: float) -> None:
    """It lands as far along its path as there is room."""
    ux, uy, _ = heading(victim.x - engine.x, victim.y - engine.y)
    inches = min(inches, run_to_edge(game.terrain, victim, victim.x, victim.y, ux, uy))
    far, barrier = first_barrier(game, victim, victim.x, victim.y, ux, uy, inches, victim.radius)
    collides = barrier != NOBODY and is_impassable(game.terrain.pieces[barrier])
    run, number = first_met(game, victim, ux, uy, -1.0, far)
    while number != NOBODY:
        other = figure_of(game, number)
        stops_it = is_object(game, other) or strength_of(game.rules, model_of(game, other), False) >= COLLISION
        splash(game, engine, other, COLLISION if stops_it else SPLASH, not stops_it)
        if stops_it:
            collides = True
            far = run
        run, number = first_met(game, victim, ux, uy, run, far)
    while far > 0 and not has_room(game, victim, victim.x + far * ux, victim.y + far * uy, False):
        far -= ZONE / 4
    if far > 0:
        disengage(game, victim)
        put(game, victim, victim.x + far * ux, victim.y + far * uy)
        note(game, Event.MOVES, victim.number, engine.number, Motion.IS_FLUNG)
    if collides:
        splash(game, engine, victim, COLLISION, False)


@compiled
def smite(game: Game, engine: Figure, victim: Figure, moment: int) -> None:
    """Roll To Wound the rider or the mount."""
    archer = model_of(game, engine)
    model = model_of(game, victim)
    stats = stats_of(game, victim)
    said = ruling(game.rules, Hook.SHOT, archer, model, moment)
    wounds = shot_wounds(game.rules, game.dice, archer, model, said, moment)
    is_mighty = max(stats.defence, stats.wounds) >= MIGHTY and not moment & Fact.AT_MOUNT
    if is_mighty and said.damage == Damage.OUTRIGHT:
        before = model.wounds
        suffer(game.rules, game.dice, model, archer, moment, piled(how_many(wounds), Damage.PLAIN))
        if model.wounds < before:
            model.wounds = max(0, before - (stats.wounds + 1) // 2)
    else:
        suffer(game.rules, game.dice, model, archer, moment, wounds)


@compiled
def strike_home(game: Game, engine: Figure, victim: Figure) -> None:
    said = siege_ruling(game, engine, victim)
    model = model_of(game, victim)
    take_stock(game, victim)
    close_ranks(game, victim)
    if not said.both:
        land_shot(game.rules, game.dice, model_of(game, engine), model)
        settle(game, victim, Loss.SHOT)
        return
    if said.blast:
        for place in within(game, BOTH, victim, float(said.blast)):
            splash(game, engine, found(game, place), SPLASH, True)
    is_light = strength_of(game.rules, model, False) < COLLISION and not traits_of(game, victim).vehicle
    if said.flings and is_light and not victim.aboard and not traits_of(game, victim).borne:
        fling(game, engine, victim, 1.0 + below(game.dice, said.flings))
    if not is_on_table(victim):
        return
    smite(game, engine, victim, Fact.BY_SHOT)
    if model.mount_wounds:
        smite(game, engine, victim, Fact.BY_SHOT | Fact.AT_MOUNT)
    afflict(game.rules, game.dice, model, ruling(game.rules, Hook.SHOT, model_of(game, engine), model, 0).inflicts, 0)
    throw_rider(game.rules, game.dice, model, 0)
    settle(game, victim, Loss.SHOT)


@compiled
def terrify(game: Game, engine: Figure, victim: Figure, inches: float) -> None:
    for place in near_point(game, 1 - engine.side, victim.x, victim.y, victim.radius + inches, NOBODY):
        enemy = found(game, place)
        take_stock(game, enemy)
        if not courage_test(game.rules, game.dice, model_of(game, enemy)):
            lose(game, enemy, Loss.FLED)


@compiled
def fire(game: Game, choice: Choice) -> None:
    """An engine is turned as it fires, and then needs one more To Hit."""
    engine = figure_of(game, choice.model)
    target = figure_of(game, choice.target)
    veteran = veteran_of(game, engine)
    said = siege_ruling(game, engine, target)
    game.state.sides[engine.side].last_shot = game.state.turn
    if must_turn(game, engine, target):
        engine.facing = bearing_to(engine, target.x, target.y)
        model_of(game, engine).facts |= Fact.MOVED
    count_shot(game, engine)
    take_stock(game, target)
    pass_might(game, veteran, engine)
    number = actual_target(game, engine, target)
    pass_might(game, engine, veteran)
    if number != NOBODY:
        number = comes_down_on(game, engine, figure_of(game, number))
    note(game, Event.FIRES, engine.number, target.number, number)
    if number == NOBODY:
        return
    victim = figure_of(game, number)
    if said.sweeps:
        engine.swept_on = game.state.turn
        engine.swept_x = victim.x
        engine.swept_y = victim.y
    if choice.option == Ammunition.TERRIFYING:
        terrify(game, engine, victim, float(said.terrifies))
    else:
        pass_might(game, veteran, engine)
        strike_home(game, engine, victim)
        pass_might(game, engine, veteran)
