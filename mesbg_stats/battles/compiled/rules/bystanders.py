"""The harm that comes to models for standing near another, whoever they are fighting."""

from ....combat.compiled.codes import Damage, Fact, Hook
from ....combat.compiled.compiling import compiled
from ....combat.compiled.dealing import comes_off
from ....combat.compiled.dice import d6
from ....combat.compiled.harm import inflict, throw_rider
from ....combat.compiled.piles import piled
from ....combat.compiled.records import Ruling
from ....combat.compiled.saves import suffer
from ..records.game import Game
from ..records.state import Figure, Loss
from ..table.figures import BOTH, everyone, figure_of, found, has_rule_at, is_on_table, model_of, said_of, within
from ..table.sight import are_engaged
from .casualties import settle
from .pairing import in_combat
from .situation import freshen, take_stock


@compiled
def harm_around(game: Game, dealer: Figure, harm: Ruling) -> None:
    for place in within(game, BOTH, dealer, float(harm.around)):
        other = found(game, place)
        victim = model_of(game, other)
        if are_engaged(dealer, other) or other.aboard or not victim.wounds:
            continue
        take_stock(game, other)
        if comes_off(game.rules, game.dice, harm, model_of(game, dealer), victim):
            inflict(game.rules, game.dice, harm, model_of(game, dealer), victim, Fact.IN_A_FIGHT)
            settle(game, other, Loss.STRUCK_DOWN)


@compiled
def decay(game: Game, figure: Figure, needs: int) -> None:
    """Rider and mount roll apart."""
    model = model_of(game, figure)
    take_stock(game, figure)
    if model.mount_wounds and d6(game.dice) >= needs:
        suffer(game.rules, game.dice, model, model, int(Fact.AT_MOUNT), piled(1, Damage.PLAIN))
    if d6(game.dice) >= needs:
        suffer(game.rules, game.dice, model, model, 0, piled(1, Damage.PLAIN))
    throw_rider(game.rules, game.dice, model, 0)
    settle(game, figure, Loss.POISONED)


@compiled
def spread_decay(game: Game) -> None:
    """As the Fight phase begins."""
    for number in everyone(game):
        figure = figure_of(game, number)
        if has_rule_at(game, figure, Hook.FADING) and is_on_table(figure):
            freshen(game, figure, 1 << Hook.FADING)
            needs = said_of(game, figure, Hook.FADING).decays
            if needs:
                decay(game, figure, needs)


@compiled
def lash_out(game: Game) -> None:
    """The losers of the present combat harm those around them. Their enemies have had their share."""
    combat = game.state.combat
    for place in range(combat.engaged[1 - combat.winner]):
        loser = in_combat(game, 1 - combat.winner, place)
        row = said_of(game, loser, Hook.AFTER_LOSING).next
        while row and model_of(game, loser).wounds:
            harm = game.rules.rulings[row]
            row = harm.next
            if harm.around:
                harm_around(game, loser, harm)
