"""A passenger who is written on a row of his own, and is in truth an option of the hero who carries him."""

from ...rulebook.army_lists import ArmyList, Place
from ...rulebook.profile import Option, Profile
from ..armoury import Armoury
from ..crews import passengers_of
from ..tokens import COMMA, Kind, tokens_of, words_of
from .grouping import Line
from .wargear import quartermaster_of


def seated(lines: list[Line], armies: list[ArmyList], armoury: Armoury, notes: list[str]) -> list[Line]:
    """The lines, less those of passengers. Their carriers take the option, and any cost that they state."""
    left = list(lines)
    carriers = [(line, line.unit) for line in lines if line.unit and armoury.is_unique(line.unit)]
    for carrier, unit in carriers:
        for option in unit.options:
            names = {words_of(each.name)[0] for each in passengers_of(armoury, unit, option)}
            riders = [line for line in left if line.row.count == 1 and names & line.row.said]
            if not riders or not must_ride(carrier, unit, option, riders, armies, armoury):
                continue
            carrier.row.rest += [COMMA, *tokens_of(option.name)]
            for rider in riders:
                carrier.row.rest += [token for token in rider.row.rest if token.kind in (Kind.POINTS, Kind.NUMBER)]
                notes.append(f"'{rider.row.text}' is read as the passenger of {unit.name}, and counted once.")
                left.remove(rider)
    return left


def must_ride(
    carrier: Line, unit: Profile, option: Option, riders: list[Line], armies: list[ArmyList], armoury: Armoury
) -> bool:
    """Whether the carrier has the option already, or the army list has no other place for the riders."""
    places = [Place(army.key) for army in armies if army.key in armoury.homes[unit]]
    if not places:
        places = [Place(key) for key in armoury.homes[unit] if not armoury.lists[key].takes_allies]
    homes = {home for rider in riders for name in rider.row.fits for home in armoury.homes[name.unit]}
    has_a_place = not places or any(place.army_list in homes for place in places)
    quartermaster = quartermaster_of(unit, armoury)
    if option in quartermaster.buy(quartermaster.kit(carrier.row.rest), Place())[0]:
        is_next = all(rider.section is carrier.section and not rider.row.is_apart for rider in riders)
        return is_next or not has_a_place
    return not has_a_place and any(armoury.offer(unit, option, place) for place in places)
