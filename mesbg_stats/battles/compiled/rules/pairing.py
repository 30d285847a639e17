"""Pairing off, and finding who is in a combat and who supports it.

Once they are paired off, every combat has one model alone on its side: its hub.
"""

from ....combat.compiled.codes import Can, Fact, Hook, Whom
from ....combat.compiled.compiling import compiled
from ....combat.compiled.fighters import clear, join
from ....combat.compiled.records import NOBODY
from ....combat.compiled.state import ruling
from ..records.choice import Choice, Decision
from ..records.game import Game
from ..records.log import Event
from ..records.setup import Spear
from ..records.sizes import HAIR, TOUCH
from ..records.state import Figure, Stage
from ..table.figures import (
    army,
    caller,
    callers,
    contact,
    entry_of,
    figure_of,
    found,
    gap,
    has_rule_at,
    is_a_model,
    is_on_table,
    is_so,
    model_of,
    said_of,
    traits_of,
    within,
)
from ..table.ground import barrier_between
from ..table.sight import are_engaged
from .challenges import face_challenge
from .noting import note
from .placing import separate
from .situation import close_ranks, take_stock
from .turns import begin_declaring

ASKED_OF_A_SUPPORTER = 1 << Hook.SUPPORT | 1 << Hook.MODEL

SUPPORTS_FROM = 4.0  # the most inches from an enemy to a pike in the third rank


@compiled
def is_spare(figure: Figure, enemy: Figure) -> bool:
    """Whether two engaged models could be paired off into different combats."""
    return figure.foes > 1 and enemy.foes > 1


@compiled
def first_spare_pair(game: Game) -> tuple[int, int]:
    for number in army(game, game.state.priority):
        figure = figure_of(game, number)
        for place in range(figure.foes):
            if is_spare(figure, contact(game, figure, place)):
                return number, int(figure.contacts[place])
    return NOBODY, NOBODY


@compiled
def run_pairing_off(game: Game) -> int:
    state = game.state
    state.side = state.priority
    if first_spare_pair(game)[0] != NOBODY:
        return Decision.PAIR_OFF
    if state.declared or not state.links:
        state.stage = Stage.COMBATS
    else:
        begin_declaring(game)
    return Decision.NONE


@compiled
def may_part(game: Game, choice: Choice) -> bool:
    if not is_a_model(game, choice.target):
        return False
    figure = figure_of(game, choice.model)
    enemy = figure_of(game, choice.target)
    return are_engaged(figure, enemy) and is_spare(figure, enemy)


@compiled
def pair_off(game: Game, choice: Choice) -> None:
    if choice.passes:
        choice.model, choice.target = first_spare_pair(game)
    separate(game, figure_of(game, choice.model), figure_of(game, choice.target))


@compiled
def hub_of(game: Game, figure: Figure) -> Figure:
    return figure if figure.foes > 1 else contact(game, figure, 0)


@compiled
def spear_of(game: Game, figure: Figure) -> int:
    """What a model could support with now. One that has taken up a banner has dropped its spear."""
    spear = traits_of(game, figure).spear
    if not spear and has_rule_at(game, figure, Hook.MODEL) and not traits_of(game, figure).mounted:
        if said_of(game, figure, Hook.MODEL).can & Can.SUPPORT:
            spear = Spear.SPEAR
    if not spear or (figure.banner and not entry_of(game, figure).banner):
        return Spear.NONE
    return spear


@compiled
def may_support(game: Game, spear: Figure, friend: Figure, enemy: Figure) -> bool:
    """Whether a model that touches a friend may support it against an enemy."""
    if not spear.has_zone or spear.has_fought or spear.shots_taken or spear.radius < friend.radius - HAIR:
        return False
    model = model_of(game, spear)
    if model.action or is_so(game, spear, Fact.HELPLESS | Fact.THROWN):
        return False
    if (
        has_rule_at(game, spear, Hook.SUPPORT)
        and ruling(game.rules, Hook.SUPPORT, model, model_of(game, enemy), 0).forbid
    ):
        return False
    return barrier_between(game, spear, spear.x, spear.y, friend) == NOBODY


@compiled
def find_supporter(game: Game, friend: Figure, enemy: Figure, least: int) -> int:
    """A spear, or at `least` a pike, that touches a model: the one that came for it, or one that came for no other."""
    best = NOBODY
    for place in within(game, friend.side, friend, TOUCH):
        spear = found(game, place)
        if spear_of(game, spear) < least or not may_support(game, spear, friend, enemy):
            continue
        if spear.backs == friend.number:
            return spear.number
        if spear.backs == NOBODY or not figure_of(game, spear.backs).foes:
            best = spear.number
    return best


@compiled
def show_combat_to(game: Game, spear: Figure, front: Figure) -> None:
    """Tell the rulebook what a model would see, if it were to support a friend."""
    sees = game.rules.terms.sees
    take_stock(game, spear)
    company = said_of(game, front, Hook.SHOWS).bits & (sees[Whom.FRIEND] | sees[Whom.ENGAGED_FRIEND] | sees[Whom.FRONT])
    for place in range(front.foes):
        shows = said_of(game, contact(game, front, place), Hook.SHOWS).bits
        company |= shows & (sees[Whom.ENEMY] | sees[Whom.ENGAGED_ENEMY])
    model_of(game, spear).company = company


@compiled
def add_supporters(game: Game, front: Figure) -> None:
    """One spear; and a second pike, behind a first."""
    if is_so(game, front, Fact.SHIELDING):
        return
    enemy = contact(game, front, 0)
    ahead = front
    for least in (Spear.SPEAR, Spear.PIKE):
        if game.setup.watched & ASKED_OF_A_SUPPORTER:
            for place in within(game, front.side, ahead, TOUCH):
                if found(game, place).has_zone:
                    show_combat_to(game, found(game, place), front)
        number = find_supporter(game, ahead, enemy, least)
        if number == NOBODY:
            return
        note(game, Event.SUPPORTS, number, ahead.number, 0)
        ahead = figure_of(game, number)
        ahead.has_fought = True
        join(game.state.combat, front.side, model_of(game, ahead), front.number)
        if spear_of(game, ahead) != Spear.PIKE:
            return


@compiled
def in_combat(game: Game, side: int, place: int) -> Figure:
    """One of the models of the present combat."""
    return figure_of(game, game.state.combat.fighters[side, place])


@compiled
def line_up(game: Game) -> None:
    """Fill in the combat of the hub. Its enemies stand in the order to be struck."""
    state = game.state
    combat = state.combat
    hub = figure_of(game, state.hub)
    clear(combat)
    join(combat, hub.side, model_of(game, hub), NOBODY)
    join(combat, 1 - hub.side, game.troops.models[state.first_target], NOBODY)
    for place in range(hub.foes):
        if hub.contacts[place] != state.first_target:
            join(combat, 1 - hub.side, game.troops.models[hub.contacts[place]], NOBODY)
    for side in range(2):
        for place in range(combat.engaged[side]):
            figure = in_combat(game, side, place)
            figure.has_fought = True
            face_challenge(game, figure)
            close_ranks(game, figure)
            note(game, Event.FIGHTS, figure.number, hub.number, 0)
            add_supporters(game, figure)
        for place in range(combat.size[side]):
            take_stock(game, in_combat(game, side, place))


@compiled
def richest_in_might(game: Game, enemy: Figure) -> Figure:
    """Of the models that are fighting an enemy; or, if they have none, of those that are near enough to support."""
    richest = contact(game, enemy, 0)
    for place in range(enemy.foes):
        fighter = contact(game, enemy, place)
        if model_of(game, fighter).might > model_of(game, richest).might:
            richest = fighter
    if model_of(game, richest).might:
        return richest
    for place in callers(game, 1 - enemy.side):
        hero = caller(game, place)
        is_behind = is_on_table(hero) and not hero.foes and gap(hero, enemy) <= SUPPORTS_FROM
        if is_behind and model_of(game, hero).might > model_of(game, richest).might and spear_of(game, hero):
            richest = hero
    return richest
