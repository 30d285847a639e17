"""The options that a model may take, and must."""

from collections import defaultdict
from collections.abc import Iterator

from ...rulebook.army_lists import ArmyList, Offer, Place
from ...rulebook.profile import Profile
from ...support.words import fold, listing
from ..plan import Entry, Plan


def option_problems(plan: Plan, entry: Entry, place: Place) -> Iterator[str]:
    unit = entry.unit
    if not unit or not plan.is_listed(entry):
        return
    if unit.points:
        for extra in entry.extras:
            yield f"{unit.name} has no option for {extra}."
    army = plan.armoury.lists.get(place.army_list)
    if not army or army.key not in plan.armoury.homes[unit]:
        return
    yield from choice_problems(plan, entry, unit, place, army)
    yield from compulsory_problems(plan, entry, unit, place, army)
    most = plan.armoury.listings[unit][0].most_options
    if most is not None and len(entry.options) > most:
        yield f"{unit.name} can take {most} of its options, but has {len(entry.options)}."


def choice_problems(plan: Plan, entry: Entry, unit: Profile, place: Place, army: ArmyList) -> Iterator[str]:
    groups = defaultdict(list)
    for option in dict.fromkeys(entry.options):
        offer = plan.armoury.offer(unit, option, place)
        if not offer:
            yield f"{unit.name} cannot take {option.name} here: {army.name}, or this warband, does not offer it."
        elif rivals := [rival for rival in offer.rivals if fold(rival) in place.company]:
            yield f"{unit.name} cannot take {option.name} in an army with {listing(rivals, 'or')}."
        elif not is_unlocked(offer, entry, place):
            yield f"{unit.name} cannot take {option.name} without {listing(offer.needs, 'or')}."
        elif offer.group:
            groups[offer.group].append(option.name)
    for names in groups.values():
        if len(names) > 1:
            yield f"{unit.name} can take only one of {listing(names)}."
    offers = (plan.armoury.offer(unit, option, place) for option in unit.options)
    choices = [offer for offer in offers if offer and offer.is_group_required]
    if choices and choices[0].group not in groups and not entry.extras:
        yield f"{unit.name} must take one of its options: {'; '.join(offer.name for offer in choices)}."


def is_unlocked(offer: Offer, entry: Entry, place: Place) -> bool:
    """Whether the model has the other option that this one needs, or the army has the hero."""
    present = place.company | {fold(option.name) for option in entry.options}
    return not offer.needs or any(fold(name) in present for name in offer.needs)


def compulsory_problems(plan: Plan, entry: Entry, unit: Profile, place: Place, army: ArmyList) -> Iterator[str]:
    """A list that names no army list is given nothing by one, so it is not blamed for leaving out what is free."""
    missing = [option for option in plan.armoury.compulsory(unit, place) if option not in entry.options]
    if not plan.is_named:
        missing = [option for option in missing if plan.armoury.price(unit, option, place)]
    if missing:
        yield f"In {army.name}, {unit.name} must take {listing(option.name for option in missing)}."
