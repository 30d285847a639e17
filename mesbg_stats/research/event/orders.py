"""The order that helps most in a match-up. It is chosen on some dice, and measured on others."""

from typing import NamedTuple

from ...battles.setup.forces import is_hero
from ..field.arena import Arena, Fought, Series, scores_of
from ..field.gains import Gain
from ..names import player_name
from .reasons import deadliest_hero

MOST_ORDERS = 7
MEASURING = 3  # times the battles that each order is tried in


class Advice(NamedTuple):
    order: str
    gain: Gain
    tried: int  # orders


def orders_to_try(series: Series, fought: Fought) -> list[str]:
    ours = [each for each in series.matchup.loadouts if not each.side]
    orders = ["advance", "hold"]
    if any(each.model.has("any bow", "crossbow", "thrown") for each in ours):
        orders.append("skirmish until turn 4")
    if sum(each.number for each in ours if is_hero(each.model)) > 1:
        orders.append("heroes together")
    if hero := deadliest_hero(series, fought):
        orders += [f"{verb} {player_name(hero.model.name)}" for verb in ("avoid", "hunt")]
    for troop in series.matchup.forces[1].troops:
        if troop.general:
            orders.append(f"hunt {player_name(troop.model.name)}")
    return list(dict.fromkeys(orders))


def best_order(arena: Arena, series: Series, fought: Fought, battles: int) -> Advice:
    """Each order is tried in so many battles, which come after those of the series."""
    matchup = series.matchup

    def under(order: str, numbers: range) -> Series:
        return Series(matchup.with_players(matchup.field.weights, (order, "")), numbers, series.seed)

    orders = orders_to_try(series, fought)
    trying = range(series.numbers.stop, series.numbers.stop + battles)
    tried = [scores_of(each.outcomes).mean() for each in arena.play(under(order, trying) for order in orders)]
    best = orders[tried.index(max(tried))]
    fresh = range(trying.stop, trying.stop + MEASURING * battles)
    ordered, usual = (scores_of(each.outcomes) for each in arena.play([under(best, fresh), under("", fresh)]))
    return Advice(best, Gain.of(ordered[None], usual[None]), len(orders))
