"""Armies from several army lists, which the rules allowed before 2024."""

from collections.abc import Iterator
from itertools import combinations

from ...rulebook.army_lists import FORTITUDE, INDEPENDENT, VALOUR, ArmyList
from ...support.words import listing, some_of
from ..plan import Plan


def alliance_problems(plan: Plan) -> Iterator[str]:
    if len(plan.armies) < 2:
        return
    if len({army.side for army in plan.armies}) > 1:
        yield f"Good and Evil cannot be allies: {listing(army.name for army in plan.armies)}."
    elif plan.armoury.is_complete and not is_historical(plan) and not heroes_with_own_allies(plan):
        for army in plan.armies:
            if highest_rank(plan, army) > VALOUR.rank and not plan.has_unknowns:
                yield f"The alliance is not a Historical one, so {army.name} needs a Hero of Valour or better."


def alliance_doubts(plan: Plan) -> Iterator[str]:
    """What is left open. Any allies will do for an army list that brings a Hero of Valour."""
    if len(plan.armies) < 2:
        return
    heroes = heroes_with_own_allies(plan)
    lowest = max(highest_rank(plan, army) for army in plan.armies)
    if heroes:
        yield f"the rules of their own that these have for alliances: {some_of(heroes)}"
    elif lowest > VALOUR.rank and not plan.armoury.is_complete:
        yield "whether the alliance is a Historical one, as it must be without a Hero of Valour from each army list"
    elif lowest > FORTITUDE.rank and is_historical(plan):
        yield "whether an army list can be an ally without a Hero of Fortitude"


def is_historical(plan: Plan) -> bool:
    pairs = combinations(plan.armies, 2)
    return all(one.key in other.historical_allies or other.key in one.historical_allies for one, other in pairs)


def highest_rank(plan: Plan, army: ArmyList) -> int:
    tiers = (plan.armoury.tier(entry.unit, army.key) for entry in plan.entries_of(army) if entry.unit)
    return min((tier.rank for tier in tiers if tier), default=INDEPENDENT.rank)


def heroes_with_own_allies(plan: Plan) -> list[str]:
    found = []
    for entry, place in plan.entries():
        listings = plan.armoury.listings[entry.unit] if entry.unit else []
        in_words = plan.armoury.restrictions(place.army_list).own_allies
        if any(each.has_own_allies for each in listings) or plan.is_one_of(entry, in_words):
            found.append(entry.name)
    return list(dict.fromkeys(found))
