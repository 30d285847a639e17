"""The tactic of a Broken army's hero: to end its move where its Stand Fast keeps the most friends from fleeing."""

from ....combat.compiled.codes import Hook
from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ....combat.compiled.rolls import courage_needs
from ..records.choice import Choice
from ..records.game import Game
from ..records.mind import Mind, Tactic
from ..records.state import Figure, Phase
from ..table.figures import (
    caller,
    callers,
    figure_of,
    found,
    gap,
    gap_from,
    is_on_table,
    model_of,
    near_point,
    said_of,
    traits_of,
)
from ..table.ground import fits_terrain
from .candidates import propose
from .closing import place_before
from .judging import plan_of
from .peril import peril_at
from .steering import POINTS_IN_REACH, go_towards, point_in_reach, stay

FORWARD = 0.02  # what each inch nearer to the enemy is worth, where the Stand Fast would be as good


@compiled
def flight_chance(game: Game, figure: Figure) -> float:
    """Roughly, that it fails a Courage test, even with a point of its Will."""
    model = model_of(game, figure)
    needs = courage_needs(game.rules, model, said_of(game, figure, Hook.COURAGE), False) - min(1, model.will)
    return min(0.9, max(0, needs - 2) * max(0, needs - 1) / 72)


@compiled
def is_steadied(game: Game, figure: Figure) -> bool:
    """Whether a warrior is within the Stand Fast of a hero other than the one that is moving."""
    for place in callers(game, figure.side):
        hero = caller(game, place)
        if hero.number != game.state.active and hero.stand_fast and is_on_table(hero):
            if gap(hero, figure) <= hero.stand_fast:
                return True
    return False


@compiled
def saved_from_flight(game: Game, mind: Mind, hero: Figure, x: float, y: float) -> float:
    """The worth of the warriors that would flee, but for a hero at a point."""
    saved = 0.0
    for place in near_point(game, hero.side, x, y, hero.radius + hero.stand_fast, hero.number):
        friend = found(game, place)
        must_test = not friend.acted and not friend.foes and not traits_of(game, friend).hero
        if must_test and not is_steadied(game, friend):
            plan = plan_of(mind, friend)
            value = plan.value + mind.weights.rallied_stake * mind.weights.victory_point * plan.stake
            saved += flight_chance(game, friend) * value
    return saved


@compiled
def propose_rallying(game: Game, mind: Mind, hero: Figure) -> None:
    """The candidate's target is one of the points in reach."""
    plan = plan_of(mind, hero)
    if not hero.stand_fast or not mind.weights.stand_fast or plan.nearest == NOBODY or game.state.phase != Phase.MOVE:
        return
    enemy = figure_of(game, plan.nearest)
    best = NOBODY
    most = 0.0
    for point in range(POINTS_IN_REACH):
        x, y = point_in_reach(game, hero, point)
        score = mind.weights.stand_fast * saved_from_flight(game, mind, hero, x, y)
        if score and fits_terrain(game, hero, x, y):
            score -= FORWARD * gap_from(hero, x, y, enemy)
            score -= max(0.0, peril_at(game, mind, hero, x, y, NOBODY) - plan.peril)
            if score > most:
                best = point
                most = score
    if best != NOBODY:
        propose(mind, Tactic.RALLY, best, most)


@compiled
def try_rallying(game: Game, mind: Mind, hero: Figure, choice: Choice, point: int) -> bool:
    x, y = point_in_reach(game, hero, point)
    return go_towards(game, mind, hero, choice, x, y, hero.move_left, 0.0) or stay(choice)


@compiled
def rallying_gain(game: Game, mind: Mind, hero: Figure, enemy: Figure) -> float:
    """What a hero's Stand Fast is worth from where a charge would take it."""
    if not hero.stand_fast or game.state.phase != Phase.MOVE:
        return 0.0
    x, y = place_before(hero, enemy)
    return mind.weights.stand_fast * saved_from_flight(game, mind, hero, x, y)
