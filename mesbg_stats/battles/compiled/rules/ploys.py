"""Offering a rule's options to its player."""

from ....combat.compiled.codes import Fact, Hook, Moment, Tracked
from ....combat.compiled.compiling import compiled, inlined
from ....combat.compiled.records import NOBODY, Ruling
from ....combat.compiled.state import has_bit
from ..records.choice import Choice, Decision
from ..records.game import Game
from ..records.sizes import FAR
from ..records.state import Figure
from ..table.figures import (
    army,
    everyone,
    figure_of,
    has_rule_at,
    is_on_table,
    is_so,
    model_of,
    said_of,
    stats_of,
)
from ..table.index import lowest_bit
from ..table.sight import are_engaged
from .chosen import act_on_choice, may_choose, note_use, ploy_on_offer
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
    if ploy.once_a_turn and game.state.sides[figure.side].ploys & ploy.bits:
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
    if stats_of(game, figure).offers_stock:
        take_stock(game, figure)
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
def is_ploy_allowed(game: Game, choice: Choice) -> bool:
    ploy = ploy_on_offer(game)
    if not has_bit(ploy.hooks, Hook.CHOSEN):
        return True
    is_a_point = abs(choice.x) + abs(choice.y) < FAR  # which a NaN is not
    return is_a_point and (ploy.each > 0 or may_choose(game, choice.target))


@compiled
def use_ploy(game: Game, figure: Figure, ploy: Ruling, choice: Choice) -> None:
    model = model_of(game, figure)
    side = game.state.sides[figure.side]
    model.will -= ploy.will_cost
    side.ploys |= ploy.bits
    if ploy.uses and ploy.for_army:
        side.used[lowest_bit(ploy.rule_bits)] += 1
    elif ploy.uses:
        model.used[ploy.slot] += 1
    if ploy.uses:
        model.tracked |= Tracked.SPENT
    if ploy.brutal:
        model.tracked |= Tracked.BRUTAL
    if not has_bit(ploy.hooks, Hook.CHOSEN):
        note_use(game, NOBODY)
        return
    if not ploy.compulsory:
        note_use(game, NOBODY if ploy.each else choice.target)
    act_on_choice(game, choice)


@compiled
def answer_offer(game: Game, choice: Choice) -> None:
    state = game.state
    figure = figure_of(game, state.offer.model)
    state.side = state.offer.side
    ploy = ploy_on_offer(game)
    if ploy.compulsory:  # whatever its player has said
        choice.target = figure.number
        choice.x = figure.x
        choice.y = figure.y
    if choice.passes and not ploy.compulsory:
        put_in_force(game, figure, ploy, False)
    else:
        use_ploy(game, figure, ploy, choice)
