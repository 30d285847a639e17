"""Who comes with a row, beside the unit that it names: passengers, an engine's crew, a war beast's commander."""

from ..rulebook.profile import Option, Profile, items
from ..support.words import fold
from .armoury import Armoury, keywords_of
from .tokens import words_of


def seats(armoury: Armoury, unit: Profile, option: Option) -> int:
    """How many models an option adds. The unit data has one for Merry and Pippin, where the rule counts both."""
    offers = (offer for listing in armoury.listings[unit] for offer in listing.offers)
    added = max((offer.adds_models for offer in offers if fold(offer.name) == fold(option.name)), default=0)
    return max(added, len(items(option.name))) if added else 0


def passengers_of(armoury: Armoury, unit: Profile, option: Option) -> list[Profile]:
    """The characters that an option adds. Of a character's profiles, it is the one nearest to the option's price."""
    if not seats(armoury, unit, option):
        return []
    found = []
    for name in items(option.name):
        profiles = [each for each in armoury.units if words_of(each.name)[:1] == words_of(name)]
        if profiles:
            found.append(min(profiles, key=lambda each: abs(each.points - option.points)))
    return found


def crew_of(armoury: Armoury, unit: Profile, options: tuple[Option, ...]) -> list[Profile]:
    """The profiles that an engine or a beast brings, one for each model, as its options change them."""
    crew = armoury.brings(unit)
    if not crew:
        return []
    for option in options:
        if "Engineer Captain" in option.name:
            crew[0] = captain_for(armoury, crew[0])
        elif (commander := armoury.catalogue.exactly(option.name)) and armoury.is_hero(commander):
            crew[0] = commander
        else:
            crew += crew[1:2] * seats(armoury, unit, option)
    return crew


def captain_for(armoury: Armoury, veteran: Profile) -> Profile:
    """The plain Captain of a siege veteran's own people."""
    own = set(words_of(veteran.name))
    captains = (unit for unit in armoury.units if "Captain" in unit.name and not armoury.is_unique(unit))
    kin = [unit for unit in captains if keywords_of(unit) & keywords_of(veteran) - {"infantry", "hero"}]
    return max(kin, key=lambda unit: (len(own.intersection(words_of(unit.name))), -len(unit.name)), default=veteran)
