"""The choices of the Fight phase: pairing off, the order of combats, shielding, whom to strike, and Hurl."""

from ....combat.compiled.codes import Fact
from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ..records.choice import Brutality, Choice
from ..records.game import Game
from ..records.mind import Mind
from ..records.setup import Spear
from ..records.sizes import FAR
from ..records.state import Figure
from ..rules.backing_away import would_be_trapped
from ..rules.deployment import is_champion
from ..rules.fighting import may_shield
from ..rules.hurling import HURL_STRENGTH, STURDY, may_be_brutal, may_hurl, strength_now
from ..rules.pairing import find_supporter, in_combat, is_spare, richest_in_might
from ..rules.scoring import models_left
from ..table.figures import (
    army,
    contact,
    figure_of,
    found,
    is_so,
    model_of,
    traits_of,
    within,
)
from .feats import choose_barge
from .judging import (
    chance_of,
    either_of,
    hit_chance,
    is_spared,
    joined_by,
    lives_of,
    most_might_for,
    most_might_for_wound,
    no_odds,
    odds_for_might,
    odds_of,
    plan_of,
    prospect_of,
    share_taken,
    stakes_of,
    with_loss,
    with_more,
    worth_of,
)


@compiled
def choose_pairing(game: Game, mind: Mind, choice: Choice) -> bool:
    """Part the two models whose combat would suit us least."""
    least = FAR
    for number in army(game, mind.side):
        figure = figure_of(game, number)
        for place in range(figure.foes):
            enemy = contact(game, figure, place)
            if not is_spare(figure, enemy):
                continue
            worth = worth_of(joined_by(game, mind, no_odds(), figure, enemy, is_so(game, figure, Fact.CHARGING)))
            if worth < least:
                least = worth
                choice.model = number
                choice.target = enemy.number
    return True


@compiled
def haste_for(game: Game, mind: Mind, figure: Figure) -> float:
    """How soon a model's combat should be fought. A trap lasts only while those round it are engaged."""
    enemy = contact(game, figure, 0)
    haste = float(enemy.foes - figure.foes)
    traps = would_be_trapped(game, enemy)
    is_trapped = would_be_trapped(game, figure)
    if traps or is_trapped:
        odds = odds_of(game, mind, figure)
        chance = chance_of(odds)
        to_gain = chance * odds.kill * odds.prize * int(traps)
        to_lose = (1 - chance) * odds.loss * int(is_trapped)
        haste += mind.weights.springs_traps * (to_gain - to_lose)
    return haste


@compiled
def rank_combats(game: Game, mind: Mind) -> None:
    """One model speaks for all that are fighting the same enemy."""
    mind.ranked_on = game.state.turn
    for number in army(game, mind.side):
        figure = figure_of(game, number)
        speaks = figure.foes > 0 and contact(game, figure, 0).contacts[0] == number
        plan_of(mind, figure).haste = haste_for(game, mind, figure) if speaks else -FAR


@compiled
def choose_combat(game: Game, mind: Mind, choice: Choice) -> bool:
    """First where the enemy is Trapped or outnumbered, and last where we are. The order is settled once a turn."""
    if mind.ranked_on != game.state.turn:
        rank_combats(game, mind)
    most = -FAR
    for number in army(game, mind.side):
        figure = figure_of(game, number)
        haste = plan_of(mind, figure).haste
        if figure.foes and (choice.model == NOBODY or haste > most):
            most = haste
            choice.model = number
    return True


@compiled
def would_shield(game: Game, mind: Mind, figure: Figure) -> bool:
    """The last model of an army never does, since it could then never win."""
    if model_of(game, figure).action or models_left(game, mind.side) < 2:
        return False
    enemy = contact(game, figure, 0)
    plan = plan_of(mind, figure)
    plan.backed = False
    odds = odds_of(game, mind, figure)
    odds = with_loss(odds, (1 + mind.weights.shield_caution) * odds.loss)
    doubled = with_more(odds, prospect_of(game, mind, figure, enemy).dice, 0.0, 0.0)
    shielding = -mind.weights.shield - (1 - chance_of(doubled)) * odds.loss
    if shielding <= worth_of(odds):
        return False
    return find_supporter(game, figure, enemy, Spear.SPEAR) == NOBODY or is_so(game, figure, Fact.PRONE)


@compiled
def would_strike_mount(game: Game, mind: Mind, figure: Figure, enemy: Figure) -> bool:
    """A hero's mount, when that promises more than the rider. A rider's own charge knocks down only those on foot."""
    if not traits_of(game, enemy).mounted:
        return False
    at_mount = mind.weights.unhorse * prospect_of(game, mind, figure, enemy).unhorse
    return at_mount > share_taken(game, mind, figure, enemy, is_so(game, figure, Fact.CHARGING))


@compiled
def limit_spending(game: Game, mind: Mind, figure: Figure, enemy: Figure, choice: Choice) -> None:
    """Might goes on the dice only as far as the duel, or a Wound, is worth its price."""
    spender = richest_in_might(game, enemy)
    if not model_of(game, spender).might:
        return
    stakes = stakes_of(odds_for_might(game, mind, spender if spender.foes else figure))
    choice.duel_might = most_might_for(game, mind, spender, mind.weights.duel_might * stakes)
    choice.strike_might = most_might_for_wound(game, mind, spender, enemy, mind.weights.strike_might)


@compiled
def choose_stance(game: Game, mind: Mind, choice: Choice) -> bool:
    hub = figure_of(game, game.state.hub)
    figure = hub if hub.side == mind.side else contact(game, hub, 0)
    enemy = contact(game, figure, 0)
    for place in range(enemy.foes):
        plan_of(mind, contact(game, enemy, place)).fought_on = game.state.turn
    if figure.foes > 1:
        most = -1.0
        for place in range(figure.foes):
            other = contact(game, figure, place)
            worth = share_taken(game, mind, figure, other, False) * plan_of(mind, other).value
            if worth > most:
                most = worth
                enemy = other
        choice.target = enemy.number
    choice.shields = may_shield(game, mind.side) and (is_spared(mind, enemy) or would_shield(game, mind, figure))
    limit_spending(game, mind, figure, enemy, choice)
    choice.at_mount = would_strike_mount(game, mind, figure, enemy)
    return True


@compiled
def hurl_harm(game: Game, mind: Mind, enemy: Figure, count: int) -> float:
    """What so many hits of a Hurl take off an enemy, with the knock-down that follows."""
    spared = (1 - hit_chance(game, HURL_STRENGTH, enemy)) ** count
    share = min(1.0, (1 - spared) * min(count, model_of(game, enemy).wounds) / lives_of(game, mind, enemy))
    floored = mind.weights.floor + (mind.weights.unhorse if traits_of(game, enemy).mounted else 0.0)
    if enemy.foes == 0 and not traits_of(game, enemy).mounted:
        floored /= 3
    return plan_of(mind, enemy).value * either_of(share, floored if strength_now(game, enemy) < STURDY else 0.0)


@compiled
def consider_hurl(game: Game, mind: Mind, monster: Figure, choice: Choice) -> float:
    """Leave a monster's best Hurl in the choice, and give its worth."""
    most = 0.0
    for place in range(monster.foes):
        victim = contact(game, monster, place)
        if not may_hurl(game, monster, victim):
            continue
        best_mark = NOBODY
        at_mark = 0.0
        for near in within(game, victim.side, monster, 2.0 + strength_now(game, monster) - strength_now(game, victim)):
            enemy = found(game, near)
            worth = hurl_harm(game, mind, enemy, 1)
            if enemy.number != victim.number and worth > at_mark:
                best_mark = enemy.number
                at_mark = worth
        worth = hurl_harm(game, mind, victim, 2) + 0.6 * at_mark
        if worth > most:
            most = worth
            choice.target = victim.number
            choice.mark = best_mark
    choice.model = monster.number
    choice.option = Brutality.HURL
    return mind.weights.hurl * most


@compiled
def choose_brutality(game: Game, mind: Mind, choice: Choice) -> bool:
    """A Champion does not Hurl, since only the kills by its strikes score."""
    for place in range(game.state.combat.engaged[mind.side]):
        monster = in_combat(game, mind.side, place)
        if not may_be_brutal(game, monster):
            continue
        odds = odds_of(game, mind, monster)
        by_strikes = odds.kill * odds.prize
        if monster.foes > 1:
            by_strikes += prospect_of(game, mind, monster, contact(game, monster, 0)).second_kill * odds.prize
        if not is_champion(game, monster) and consider_hurl(game, mind, monster, choice) > by_strikes:
            return True
        if choose_barge(game, mind, monster, choice):
            return True
    return False
