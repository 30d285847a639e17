"""Unique characters, those who cannot be taken together or apart, and the General."""

import re
from collections import defaultdict
from collections.abc import Iterator

from ...rulebook.army_lists import Place
from ...rulebook.profile import Profile
from ...support.words import fold, listing
from ..armoury import AS_GENERAL
from ..plan import Plan

NOT_A_FIRST_NAME = ("the", "young", "farmer", "nazgul", "king", "general", "lord", "prince", "master", "bill", "tom")
TWIN = re.compile(r" [12]\)$")  # either of two like characters, such as the Abyssal Knights


def character(unit: Profile) -> str:
    """Who a profile is of. The unit data does not say, so this goes by the first name."""
    name = re.sub(r" [A-C]$", "", TWIN.sub(")", unit.name))
    first = re.match(r"[^\s,]+(?: I+\b)?", name)
    if first and fold(first[0]) not in NOT_A_FIRST_NAME and not AS_GENERAL.search(name):
        return fold(first[0])
    return fold(name)


def character_problems(plan: Plan) -> Iterator[str]:
    listings = plan.armoury.listings
    taken: dict[str, list[Profile]] = defaultdict(list)
    for entry, _ in plan.entries():
        if entry.unit and any(each.most for each in listings[entry.unit]):
            taken[character(entry.unit)] += [entry.unit] * entry.count
    for units in taken.values():
        most = 2 if TWIN.search(units[0].name) else max(each.most or 1 for each in listings[units[0]])
        if len(units) <= most:
            continue
        names = list(dict.fromkeys(unit.name for unit in units))
        if len(names) > 1:
            yield f"{listing(names)} are one Unique character, who can be taken only once."
        else:
            limit = "Unique" if most == 1 else f"limited to {most}"
            yield f"{names[0]} is {limit}, but is taken {len(units)} times."


def company_problems(plan: Plan, unit: Profile, place: Place) -> Iterator[str]:
    """Units that cannot be taken together, or only together."""
    listings = plan.armoury.listings[unit]
    if not listings:
        return
    for rival in listings[0].rivals:
        options = (fold(option.name) for entry, _ in plan.entries() for option in entry.options)
        if fold(rival) in place.company or fold(rival) in options:
            yield not_together(unit.name, rival)
    for each in listings:
        needed = each.needs.get(place.army_list)
        if needed and place.company.isdisjoint(map(fold, needed)) and not plan.has_unknowns:
            yield f"{unit.name} can only be taken with {listing(needed, 'or')}."


def not_together(*names: str) -> str:
    return f"{listing(sorted(names))} cannot be in one army."


def general_problems(plan: Plan) -> Iterator[str]:
    marked = [entry.name for entry, _ in plan.entries() if entry.is_general]
    if len(marked) > 1:
        yield f"An army has one General, but {listing(marked)} are marked."
    led = [number for number, (band, _) in plan.unlike.items() if plan.captain(band) and plan.is_listed(band[0])]
    if plan.general is None or plan.general not in led:
        return
    best = min(led, key=plan.standing)
    claim = plan.standing(plan.general)
    best_claim = plan.standing(best)
    if best_claim < claim:
        why = "is of a higher tier" if best_claim[:-1] == claim[:-1] else "must be"
        yield f"{plan.bands[plan.general][0].name} cannot be the General: {plan.bands[best][0].name} {why}."
