"""What a list can be given next."""

from collections.abc import Iterator
from dataclasses import replace

from ...armies.armoury import AS_GENERAL, plain_name
from ...armies.legality import option_problems
from ...armies.plan import Entry, Plan, model_of
from ...rulebook.army_lists import Place
from ...rulebook.profile import Option, Profile
from ...support.words import fold
from ..forms.options import rivals_of
from ..look_up.index import units_of


def available(plan: Plan, home: str) -> Iterator[Profile]:
    """An army list's units, but for those of which there is only one and the list has it."""
    armoury = plan.armoury
    taken = {plain_name(entry.name) for entry, _ in plan.entries()}
    for unit in units_of(armoury, home):
        is_taken = armoury.is_unique(unit) and plain_name(unit) in taken
        if not is_taken and not AS_GENERAL.search(unit.name):
            yield unit


def captains(plan: Plan, home: str) -> list[Profile]:
    """The heroes who can have a warband, by their tiers."""
    tiers = {unit: tier for unit in available(plan, home) if (tier := plan.armoury.tier(unit, home))}
    return sorted(tiers, key=lambda unit: (tiers[unit].rank, -unit.points))


def followers(plan: Plan, captain: Profile, place: Place) -> list[Profile]:
    """Warriors come first, the cheapest at the top."""
    armoury = plan.armoury
    units = [unit for unit in available(plan, place.army_list) if armoury.may_follow(unit, captain, place)]
    if not armoury.room(captain, place.army_list):
        units = [unit for unit in units if armoury.is_hero(unit)]
    return sorted(units, key=lambda unit: (armoury.is_hero(unit), unit.points))


def as_it_comes(plan: Plan, unit: Profile, place: Place) -> Entry:
    return Entry(unit, options=tuple(plan.armoury.compulsory(unit, place)))


def open_options(plan: Plan, row: Entry, place: Place) -> list[Option]:
    """Those that it can buy there, and any that it has already."""
    unit = row.unit
    if not unit:
        return []
    return [option for option in unit.options if option in row.options or plan.armoury.offer(unit, option, place)]


def toggled(plan: Plan, row: Entry, option: Option) -> Entry:
    """An option takes the place of its rivals. One that can be bought several times counts up, and then clears."""
    assert row.unit
    if row.options.count(option) >= option.most:
        return replace(row, options=tuple(each for each in row.options if each != option))
    model = model_of(plan.armoury, row.name, ())
    rivals = [] if isinstance(model, str) else rivals_of(model, option.name)
    options = [*(each for each in row.options if each.name not in rivals), option]
    return replace(row, options=tuple(sorted(options, key=row.unit.options.index)))


def ways_to_take(plan: Plan, unit: Profile, place: Place) -> list[tuple[Option | None, Entry]]:
    """A follower as it comes and, for a warrior, with each one option. Only the legal ways, if there are any."""
    plain = as_it_comes(plan, unit, place)
    ways: list[tuple[Option | None, Entry]] = [(None, plain)]
    if not plan.armoury.is_hero(unit):
        options = [option for option in open_options(plan, plain, place) if option not in plain.options]
        ways += [(option, toggled(plan, plain, option)) for option in options]
    legal = [way for way in ways if not any(option_problems(plan, way[1], place))]
    return sorted(legal or ways[:1], key=lambda way: plan.price(way[1], place) or 0)


def place_of(plan: Plan, home: str, captain: Entry) -> Place:
    return Place(home, fold(captain.name), plan.company | {fold(captain.name)})
