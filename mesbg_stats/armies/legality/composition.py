"""What the unit data says that an army must have, and how much of it."""

from collections.abc import Iterator
from math import ceil

from ...rulebook.army_lists import FORTITUDE, ArmyList
from ...support.words import fold, listing, some_of
from ..armoury import AS_GENERAL, keywords_of, plain_name
from ..plan import Entry, Plan
from .weapons import SIEGE


def army_list_problems(plan: Plan, army: ArmyList) -> Iterator[str]:
    own = plan.entries_of(army)
    yield from share_problems(plan, army, own)
    units = {plain_name(entry.name) for entry in own}
    options = {fold(option.name) for entry in own for option in entry.options}
    for names in army.forbidden:
        if set(map(fold, names)) <= units | options:
            yield f"{army.name} cannot have both {listing(names)}."
    if plan.has_unknowns:
        return
    for choice in army.required:
        if units.isdisjoint(map(plain_name, choice)):
            heroes = some_of([AS_GENERAL.sub("", name) for name in choice], 10)
            wanted = f"one of: {heroes}" if len(choice) > 1 else heroes
            yield f"{army.name} must include {wanted}."
    yield from siege_problems(plan, army, own)


def with_keyword(entries: list[Entry], *keywords: str) -> list[Entry]:
    return [entry for entry in entries if entry.unit and not keywords_of(entry.unit).isdisjoint(map(fold, keywords))]


def share_problems(plan: Plan, army: ArmyList, own: list[Entry]) -> Iterator[str]:
    for keyword, percent, rival in army.shares:
        if rival:
            most = sum(map(plan.size, with_keyword(own, rival)))
        else:
            most = ceil(sum(map(plan.size, own)) * percent / 100)
        count = sum(map(plan.size, with_keyword(own, keyword)))
        if count > most:
            yield f"{army.name} can have {most} {keyword} models in this army, but has {count}."


def siege_problems(plan: Plan, army: ArmyList, own: list[Entry]) -> Iterator[str]:
    engines = with_keyword(own, *SIEGE)
    tiers = (plan.armoury.tier(entry.unit, army.key) for entry in own if entry.unit and entry not in engines)
    heroes = sum(tier.rank <= FORTITUDE.rank for tier in tiers if tier)
    if sum(not has_engineer(entry) for entry in engines) > heroes:
        yield "Each siege engine needs a Hero of Fortitude or better in the army."


def has_engineer(entry: Entry) -> bool:
    return any("Engineer Captain" in option.name for option in entry.options)
