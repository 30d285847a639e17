"""Units, named as players name them."""

import re
from collections.abc import Sequence

from ..armies.armoury import AS_GENERAL, VERSION, armoury_for
from ..models.model import Model
from ..rulebook.profile import Profile

GRADE = re.compile(r"(?<=\w\w) [A-E]$")  # by which the unit data tells a Ringwraith's levels apart
COMMON_GEAR = re.compile(
    r"\b(?:armour(?:ed)?|axe|banner|(?:long|cross)?bow|cloak|drum|exchange|halberd|hand-and-a-half|heavy|horn|horse"
    r"|lance|light|pike|shield|spear|sword|throwing|two-handed|war|weapon)s?\b",
    re.IGNORECASE,
)
EXCHANGE = re.compile(r"^exchange (.+) for (.+)")


def gear_in_prose(option: str) -> str:
    """Common wargear is in lower case, however the data writes it, and an exchange is told by what it gives."""
    option = COMMON_GEAR.sub(lambda found: found[0].lower(), option)
    return EXCHANGE.sub(r"\2 instead of \1", option)


def player_name(name: str) -> str:
    """Without the marks by which the unit data tells one hero's profiles apart."""
    for mark in (VERSION, AS_GENERAL, GRADE):
        name = mark.sub("", name)
    return name


def short_name(name: str) -> str:
    """And without a title: "Éowyn", for "Éowyn, Shieldmaiden of Rohan"."""
    return player_name(name).partition(",")[0]


def told_apart(units: Sequence[Profile]) -> list[str]:
    """Players' names for some units. Those that share one are told apart by their points, or else as in the data."""
    names = [player_name(unit.name) for unit in units]
    with_points = [f"{name} ({unit.points} points)" for name, unit in zip(names, units, strict=True)]
    return [
        name if names.count(name) == 1 else longer if with_points.count(longer) == 1 else unit.name
        for name, longer, unit in zip(names, with_points, units, strict=True)
    ]


def is_one_of_a_kind(model: Model) -> bool:
    """By the army lists where they know it, since the data gives the keyword to some common captains too."""
    armoury = armoury_for(model.edition.name)
    if not model.profile or "Unique" not in model.profile.keywords:
        return False
    listings = armoury.listings.get(model.profile)
    return not listings or any(each.most for each in listings)


def one_called(model: Model, name: str = "") -> str:
    """One model in a sentence: "an Uruk-hai Captain", but "Boromir of Gondor"."""
    name = name or player_name(model.name)
    if is_one_of_a_kind(model):
        return name
    return f"{'an' if name[0] in 'AEIOU' else 'a'} {name}"
