"""What a Heroic Move and a Heroic March are worth."""

from ....combat.compiled.codes import Action, Bars, Fact
from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ..records.game import Game
from ..records.mind import Job, Mind, Part
from ..records.sizes import EARSHOT, FAR, HAIR, ZONE
from ..records.state import Figure
from ..rules.activation import FOOT_MARCH, march_of
from ..rules.declaring import costs_nothing
from ..rules.leading import follows, reach_of_march
from ..table.bases import clear_run
from ..table.figures import (
    caller,
    callers,
    figure_of,
    found,
    gap,
    is_on_table,
    is_so,
    model_of,
    near_point,
    nearest_enemy,
    traits_of,
    within,
)
from ..table.geometry import heading, ring_point
from ..table.ground import afford
from .beast_peril import loss_to_beasts
from .bodies import destination
from .closing import could_charge
from .fleeing import cost_of_flight
from .judging import charge_edge, is_star, plan_of
from .lanes import LOOK_BEYOND, count_in_the_way
from .peril import peril_at
from .steering import WAYS
from .study import FAST
from .traffic import bound_for

NEGLIGIBLE = 1.0  # in army points: not worth a search for a path


@compiled
def has_declared_near(game: Game, side: int, hero: Figure, action: int, inches: float) -> bool:
    for place in callers(game, side):
        other = caller(game, place)
        if model_of(game, other).action == action and is_on_table(other) and gap(hero, other) <= inches:
            return True
    return False


@compiled
def has_a_way_in(game: Game, mind: Mind, figure: Figure, nearest_gap: float) -> bool:
    """Whether a model could charge some near enemy in a straight line."""
    for place in within(game, 1 - figure.side, figure, min(figure.move, nearest_gap + LOOK_BEYOND)):
        if not count_in_the_way(game, mind, figure, found(game, place)):
            return True
    return False


@compiled
def first_move_gain(game: Game, mind: Mind, figure: Figure, enemy: Figure) -> float:
    """What a model gains by moving before its nearest enemy: its own charge, and the denial of the enemy's."""
    away = gap(figure, enemy)
    if is_so(game, figure, Fact.PRONE) or away > min(figure.move, enemy.move):
        return 0.0
    edge = charge_edge(game, mind, figure, enemy) + charge_edge(game, mind, enemy, figure)
    if edge and not has_a_way_in(game, mind, figure, away):
        edge *= mind.weights.blocked_move
    return mind.weights.move_first + edge


@compiled
def charges_led(game: Game, mind: Mind, hero: Figure) -> float:
    """Followers must end near the hero, so one that is hemmed in can lead them only to the enemies that are close."""
    close = 0.0
    further = 0.0
    for place in near_point(game, hero.side, hero.x, hero.y, hero.radius + EARSHOT, NOBODY):
        figure = found(game, place)
        enemy = figure_of(game, nearest_enemy(game, figure))
        gain = first_move_gain(game, mind, figure, enemy)
        if gap(hero, enemy) <= mind.weights.blocked_leash:
            close += gain
        else:
            further += gain
    if further > NEGLIGIBLE and could_charge(game, mind, hero):
        return close + further
    return close


@compiled
def peril_escaped(game: Game, mind: Mind, figure: Figure) -> float:
    """What a model could get away from in a straight line, beyond the peril that it would stay for."""
    here = peril_at(game, mind, figure, figure.x, figure.y, NOBODY)
    bearable = max(mind.weights.nerve, cost_of_flight(mind, figure))
    least = here
    for way in range(WAYS):
        if least <= bearable:
            break
        ux, uy = ring_point(0.0, 0.0, 1.0, way, WAYS)
        run = afford(game.terrain, figure, figure.x, figure.y, ux, uy, figure.move, figure.move)[0]
        if not figure.flies:
            run = clear_run(game, figure, figure.x, figure.y, ux, uy, run, NOBODY)[0]
        if run > ZONE:
            least = min(least, peril_at(game, mind, figure, figure.x + run * ux, figure.y + run * uy, NOBODY))
    return max(0.0, here - max(least, bearable))


@compiled
def danger_escaped(game: Game, mind: Mind, hero: Figure) -> float:
    """The peril of a hero and of those near it, and that of the warriors from a beast."""
    danger = peril_escaped(game, mind, hero)
    for place in within(game, hero.side, hero, EARSHOT):
        friend = found(game, place)
        if traits_of(game, friend).hero and mind.weights.escape_led:
            danger += mind.weights.escape_led * peril_escaped(game, mind, friend)
        else:
            danger += mind.weights.scatter * loss_to_beasts(game, mind, friend, friend.x, friend.y)
    return danger


@compiled
def move_worth(game: Game, mind: Mind, hero: Figure) -> float:
    """For charges, and to get out of danger. Against an enemy's Heroic Move, ours goes first only half of the time."""
    answering = has_declared_near(game, 1 - hero.side, hero, Action.MOVE, 3 * EARSHOT)
    if has_declared_near(game, hero.side, hero, Action.MOVE, EARSHOT) or nearest_enemy(game, hero) == NOBODY:
        return 0.0
    if game.state.priority == hero.side and not answering:
        return 0.0
    gain = mind.weights.heroic_move * charges_led(game, mind, hero)
    if mind.pace >= FAST:
        gain *= 1 + mind.weights.riders_move
    gain += mind.weights.escape_move * danger_escaped(game, mind, hero)
    return gain / 2 if answering else gain


@compiled
def has_open_road(game: Game, mind: Mind, hero: Figure, nearest_gap: float) -> bool:
    """Whether a hero has more than a Move to go, with nothing in its way. It must set out before its friends do."""
    if plan_of(mind, hero).job == Job.FIGHT:
        ux, uy, far = destination(game, mind, hero.x, hero.y, nearest_gap)
    else:
        x, y = bound_for(game, mind, hero)
        ux, uy, far = heading(x - hero.x, y - hero.y)
    cost = afford(game.terrain, hero, hero.x, hero.y, ux, uy, hero.move, FAR)[1]
    if far < hero.move - HAIR or cost > hero.move + FOOT_MARCH:
        return False
    return hero.flies or clear_run(game, hero, hero.x, hero.y, ux, uy, hero.move, NOBODY)[1] == NOBODY


@compiled
def march_worth(game: Game, mind: Mind, hero: Figure) -> float:
    """For crossing open ground under fire, or for a race, while no enemy is near enough to charge."""
    nearest = nearest_enemy(game, hero)
    away = FAR if nearest == NOBODY else gap(hero, figure_of(game, nearest))
    if away < 2 * hero.move + march_of(game, hero) or mind.holds or mind.turns_left < 2:
        return 0.0
    if has_declared_near(game, hero.side, hero, Action.MARCH, EARSHOT):
        return 0.0
    is_free = costs_nothing(game, hero, Action.MARCH)
    if not is_free and not has_open_road(game, mind, hero, away):
        return 0.0
    hurry = int(mind.is_outshot) + int(mind.focus != NOBODY) + int(game.state.joined)
    hurry += int(is_free or model_of(game, hero).free > 0)
    job = plan_of(mind, hero).job
    followers = 1.0 if is_star(mind, hero) else 0.0
    for place in within(game, hero.side, hero, 2 * EARSHOT):
        friend = found(game, place)
        plan = plan_of(mind, friend)
        if plan.job == job and plan.part != Part.ARCHER:
            is_in_earshot = gap(hero, friend) <= reach_of_march(game, hero)
            is_called = is_in_earshot and follows(game, friend, hero, Bars.ACTIONS | Bars.MARCH)
            followers += 1.0 if is_called else -mind.weights.march_split
    return mind.weights.march * followers * (hurry + 2 * int(job == Job.ESCAPE))
