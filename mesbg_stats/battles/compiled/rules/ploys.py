"""Offering a rule's options to its player, and what they do to the model that they choose."""

from ....combat.compiled.codes import Fact, Halts, Hook, Marks, Moment, Regain, Tracked
from ....combat.compiled.compiling import compiled, inlined
from ....combat.compiled.dice import d6
from ....combat.compiled.harm import afflict
from ....combat.compiled.records import NOBODY, Ruling
from ....combat.compiled.rolls import courage_test, intelligence_test
from ....combat.compiled.state import has_bit, purse
from ..records.choice import Choice, Decision
from ..records.game import Game
from ..records.log import Event
from ..records.state import Figure, Loss
from ..table.figures import (
    army,
    everyone,
    figure_of,
    has_rule_at,
    is_a_model,
    is_on_table,
    is_so,
    model_of,
    said_of,
    stats_of,
)
from ..table.index import lowest_bit
from ..table.sight import are_engaged, can_see
from .casualties import lose, settle
from .noting import note
from .situation import take_stock


@compiled
def open_offers(game: Game, moment: int, first: int, last: int) -> None:
    """Offer some models their ploys, before the game goes on."""
    if not has_bit(game.setup.moments, moment):
        return
    offer = game.state.offer
    offer.moment = moment
    offer.model = first
    offer.last = last
    for number in range(first, last):
        figure_of(game, number).offered = 0


@compiled
def ploy_on_offer(game: Game) -> Ruling:
    return game.rules.rulings[game.state.offer.row]


@compiled
def times_used(game: Game, figure: Figure, ploy: Ruling) -> int:
    if ploy.for_army:
        return game.state.sides[figure.side].used[lowest_bit(ploy.rule_bits)]
    return model_of(game, figure).used[ploy.slot]


@compiled
def may_be_offered(game: Game, figure: Figure, ploy: Ruling) -> bool:
    model = model_of(game, figure)
    moment = game.state.offer.moment
    if not has_bit(ploy.moments, moment) or figure.offered & ploy.bits or model.using & ploy.rule_bits:
        return False
    if ploy.uses and times_used(game, figure, ploy) >= ploy.uses:
        return False
    if ploy.alternates and game.state.sides[figure.side].last_ploys & ploy.bits:
        return False
    if moment == Moment.ON_WINNING and not may_give_up_strikes(game, figure, ploy.brutal > 0):
        return False
    return not ploy.will_cost or ploy.will_cost <= model.will - stats_of(game, figure).kept_will


@compiled
def may_give_up_strikes(game: Game, figure: Figure, is_brutal: bool) -> bool:
    """Whether a model is a winner of the present combat that is free to do something else."""
    hub = figure_of(game, game.state.hub)
    if figure.side != game.state.combat.winner or not (figure.number == hub.number or are_engaged(hub, figure)):
        return False
    if is_so(game, figure, Fact.PRONE | Fact.HELPLESS | Fact.SHIELDING) or not model_of(game, figure).wounds:
        return False
    return not is_brutal or (game.state.defender == NOBODY and not model_of(game, figure).tracked & Tracked.BRUTAL)


@compiled
def next_ploy(game: Game, figure: Figure) -> int:
    """The row of the next ploy to offer a model, or 0."""
    if not is_on_table(figure) or not game.rules.pages[figure.kind, figure.kind, Hook.PLOYS]:
        return 0
    row = said_of(game, figure, Hook.PLOYS).next
    while row and not may_be_offered(game, figure, game.rules.rulings[row]):
        row = game.rules.rulings[row].next
    return row


@compiled
def put_in_force(game: Game, figure: Figure, ploy: Ruling, holds: bool) -> None:
    users = army(game, figure.side) if ploy.for_army else range(figure.number, figure.number + 1)
    for number in users:
        model = game.troops.models[number]
        model.using = model.using | ploy.bits if holds else model.using & ~ploy.bits
        figure_of(game, number).offered |= ploy.bits
    if not ploy.spreads:
        return
    for number in everyone(game):
        other = figure_of(game, number)
        if is_on_table(other) and (has_rule_at(game, other, Hook.CHOSEN) or may_be_touched(game, other)):
            take_stock(game, other)


@inlined
def may_be_touched(game: Game, figure: Figure) -> bool:
    """Whether any ploy could ever bear on a model."""
    return game.rules.pages[figure.kind, figure.kind, Hook.TOUCHED] != 0


@compiled
def run_offers(game: Game) -> int:
    state = game.state
    offer = state.offer
    while offer.model < offer.last:
        figure = figure_of(game, offer.model)
        offer.row = next_ploy(game, figure)
        if offer.row:
            put_in_force(game, figure, ploy_on_offer(game), True)
            offer.side = state.side
            state.side = figure.side
            return Decision.PLOY
        offer.model += 1
    return Decision.NONE


@compiled
def deed_on(game: Game, target: Figure) -> Ruling:
    """What the ploy on offer would do to a model, if that were chosen. It has no `bits` if it cannot be."""
    row = said_of(game, target, Hook.CHOSEN).next
    while row and game.rules.rulings[row].bits != ploy_on_offer(game).bits:
        row = game.rules.rulings[row].next
    return game.rules.rulings[row]


@compiled
def may_choose(game: Game, number: int) -> bool:
    """A model that is chosen for a turn must be in sight, unless it is to be healed or slain."""
    if not is_a_model(game, number) or not is_on_table(figure_of(game, number)):
        return False
    target = figure_of(game, number)
    deed = deed_on(game, target)
    needs_sight = deed.halts > 0 or deed.marks == Marks.FOR_THE_TURN
    return deed.bits != 0 and (not needs_sight or can_see(game, figure_of(game, game.state.offer.model), target))


@compiled
def is_ploy_allowed(game: Game, choice: Choice) -> bool:
    return not has_bit(ploy_on_offer(game).hooks, Hook.CHOSEN) or may_choose(game, choice.target)


@compiled
def point_to_regain(game: Game, figure: Figure, regain: int) -> int:
    """The Regain that a model has room for, of those that a rule gives; or 0. ANY then stands for Fate."""
    model = model_of(game, figure)
    stats = stats_of(game, figure)
    if regain == Regain.WOUNDS:
        return regain if model.wounds < stats.wounds else 0
    if regain != Regain.WILL and model.might < stats.might:
        return Regain.MIGHT
    if regain == Regain.ANY and model.fate < stats.fate:
        return Regain.ANY
    return Regain.WILL if regain != Regain.MIGHT and model.will < stats.will else 0


@compiled
def give_back(game: Game, figure: Figure, regain: int) -> None:
    model = model_of(game, figure)
    point = point_to_regain(game, figure, regain)
    if point == Regain.MIGHT:
        model.might += 1
    elif point == Regain.WILL:
        model.will += 1
    elif point == Regain.WOUNDS:
        model.wounds += 1
    elif point == Regain.ANY:
        model.fate += 1


@compiled
def do_to_chosen(game: Game, target: Figure) -> None:
    deed = deed_on(game, target)
    model = model_of(game, target)
    if deed.roll and d6(game.dice) < deed.roll:
        return
    if deed.unless_brave and courage_test(game.rules, game.dice, model):
        return
    if deed.unless_wise and intelligence_test(game.rules, game.dice, model, model, purse(game.rules, model)):
        return
    if deed.removes:
        lose(game, target, Loss.SACRIFICED)
        return
    if deed.regain:
        give_back(game, target, deed.regain)
    if deed.marks:
        model.tracked |= Tracked.CHOSEN_FOE if deed.marks == Marks.FOR_THE_GAME else Tracked.CHOSEN_FOR_NOW
    if deed.halts:
        model.tracked |= Tracked.HALTED
    if deed.halts == Halts.ACTIVATING:
        target.acted = True
    afflict(game.rules, game.dice, model, deed.inflicts, 0)
    settle(game, target, Loss.FELL)


@compiled
def use_ploy(game: Game, figure: Figure, ploy: Ruling, target: int) -> None:
    model = model_of(game, figure)
    side = game.state.sides[figure.side]
    model.will -= ploy.will_cost
    side.ploys |= ploy.bits
    if ploy.uses and ploy.for_army:
        side.used[lowest_bit(ploy.rule_bits)] += 1
    elif ploy.uses:
        model.used[ploy.slot] += 1
    if ploy.brutal:
        model.tracked |= Tracked.BRUTAL
    chooses = has_bit(ploy.hooks, Hook.CHOSEN)
    note(game, Event.USES, figure.number, target if chooses else NOBODY, lowest_bit(ploy.bits))
    if not chooses:
        return
    for_each = deed_on(game, figure_of(game, target)).each > 0
    for number in everyone(game):
        if number == target or (for_each and may_choose(game, number)):
            do_to_chosen(game, figure_of(game, number))


@compiled
def answer_offer(game: Game, choice: Choice) -> None:
    state = game.state
    figure = figure_of(game, state.offer.model)
    state.side = state.offer.side
    if choice.passes:
        put_in_force(game, figure, ploy_on_offer(game), False)
    else:
        use_ploy(game, figure, ploy_on_offer(game), choice.target)
