"""A monster throws a model that it has beaten at another."""

from ....combat.compiled.codes import Action, Fact, Hook, Never
from ....combat.compiled.compiling import compiled
from ....combat.compiled.dice import d3
from ....combat.compiled.harm import hit, knock_down, take_hits, throw_rider
from ....combat.compiled.records import NOBODY
from ....combat.compiled.rolls import intelligence_test
from ....combat.compiled.state import ruling, strength_of
from ..records.game import Game
from ..records.log import Event, Motion
from ..records.state import Figure, Loss
from ..table.bases import has_room
from ..table.figures import entry_of, figure_of, found, model_of, said_of, stats_of, traits_of, within
from ..table.geometry import hand_of, heading, turned
from ..table.sight import are_engaged, can_see
from .casualties import settle
from .noting import note
from .placing import disengage, put
from .ploys import may_give_up_strikes
from .situation import take_stock

HURL_STRENGTH = 6
STURDY = 6  # the Strength from which a target keeps its feet
TURNS_ROUND = (1.0, 0.5, -0.5, -1.0)  # the places round a target, from the side that faces the monster


@compiled
def strength_now(game: Game, figure: Figure) -> int:
    return strength_of(game.rules, model_of(game, figure), False)


@compiled
def is_heroic_combat(game: Game) -> bool:
    combat = game.state.combat
    for side in range(2):
        for place in range(combat.engaged[side]):
            if game.troops.models[combat.fighters[side, place]].action == Action.COMBAT:
                return True
    return False


@compiled
def may_be_brutal(game: Game, monster: Figure) -> bool:
    """Whether a winner of the present combat may Hurl or Barge, which it cannot in the turn of a Heroic Combat."""
    if not stats_of(game, monster).monster or traits_of(game, monster).vehicle or not monster.foes:
        return False
    return may_give_up_strikes(game, monster, True) and not monster.has_moved_again and not is_heroic_combat(game)


@compiled
def may_hurl(game: Game, monster: Figure, victim: Figure) -> bool:
    if not are_engaged(monster, victim) or said_of(game, victim, Hook.MODEL).never & Never.BRUTALISED:
        return False
    if ruling(game.rules, Hook.STRUCK, model_of(game, victim), model_of(game, monster), 0).forbid:
        return False
    if traits_of(game, victim).vehicle:
        return False
    return model_of(game, victim).wounds > 0 and strength_now(game, victim) < strength_now(game, monster)


@compiled
def hurl_target(game: Game, monster: Figure, victim: Figure, wanted: int) -> int:
    """The monster's own mark if it keeps its wits and that is in reach; else the cheapest enemy that is, or NOBODY."""
    inches = d3(game.dice) + strength_now(game, monster) - strength_now(game, victim)
    keeps_its_wits = intelligence_test(game.rules, game.dice, model_of(game, monster), model_of(game, victim), 0)
    target = NOBODY
    for place in within(game, victim.side, monster, float(inches)):
        enemy = found(game, place)
        if enemy.number == victim.number or not can_see(game, monster, enemy):
            continue
        if keeps_its_wits and enemy.number == wanted:
            return wanted
        if target == NOBODY or entry_of(game, enemy).points < game.setup.entries[target].points:
            target = enemy.number
    return target


@compiled
def land_beside(game: Game, victim: Figure, target: Figure, monster: Figure) -> None:
    """With no room beside the target, the hurled model stays where it was."""
    ux, uy, _ = heading(monster.x - target.x, monster.y - target.y)
    for attempt in range(2 * len(TURNS_ROUND) - 2):
        vx, vy = turned(ux, uy, TURNS_ROUND[(attempt + 1) // 2], hand_of(attempt))
        x = target.x + vx * (victim.radius + target.radius)
        y = target.y + vy * (victim.radius + target.radius)
        if has_room(game, victim, x, y, False):
            put(game, victim, x, y)
            break
    note(game, Event.MOVES, victim.number, monster.number, Motion.IS_HURLED)


@compiled
def batter(game: Game, monster: Figure, figure: Figure, count: int, floors: bool) -> None:
    model = model_of(game, figure)
    take_stock(game, figure)
    hit(game.rules, game.dice, model, count, HURL_STRENGTH)
    if model.mount_wounds:
        take_hits(game.rules, game.dice, model, Fact.AT_MOUNT, count, HURL_STRENGTH)
    if floors or traits_of(game, figure).mounted:
        knock_down(game.rules, game.dice, model)
    throw_rider(game.rules, game.dice, model, 0)
    model.hurt_by = monster.number
    settle(game, figure, Loss.HURLED)


@compiled
def hurl(game: Game, monster: Figure, victim: Figure, wanted: int) -> None:
    number = hurl_target(game, monster, victim, wanted)
    disengage(game, victim)
    land_beside(game, victim, victim if number == NOBODY else figure_of(game, number), monster)
    batter(game, monster, victim, 2, True)
    if number != NOBODY:
        target = figure_of(game, number)
        batter(game, monster, target, 1, strength_now(game, target) < STURDY)
