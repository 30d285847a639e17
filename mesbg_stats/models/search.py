"""Search the profiles, shipped and imported."""

from collections.abc import Callable
from typing import Any

from ..importers.unit_names import name_key, name_words
from ..rulebook.editions import EDITIONS, edition_named
from ..rulebook.profile import Profile
from ..support import limits
from ..support.words import fold, one_of, some_of, unknown
from .catalogue import Catalogue, catalogue_for

KINDS = ("hero", "warrior", "cavalry", "monster", "infantry", "mount")
PLURALS = {"heroes": "hero", "warriors": "warrior", "monsters": "monster", "mounts": "mount"}


def find_units(
    search: str = "",
    *,
    edition: str = "2024",
    army: str | None = None,
    side: str | None = None,
    kind: str | None = None,
) -> list[Profile]:
    """The profiles whose name has every word searched for, by name. Mounts come when searched for, or by their kind."""
    catalogue = catalogue_for(edition_named(edition))
    words = name_words(limits.text("A search", search))
    tests: list[Callable[[Profile], bool]] = [
        lambda unit: fold(search) in fold(unit.name) or all(word in "".join(name_words(unit.name)) for word in words)
    ]
    if army is not None:
        armies = sorted({name for unit in catalogue.units.values() for name in unit.armies})
        if name_key(str(army)) in map(name_key, armies):
            tests.append(lambda unit: name_key(str(army)) in map(name_key, unit.armies))
        elif keyword := catalogue.keyword(str(army)):
            tests.append(lambda unit: keyword in unit.keywords)
        else:
            raise unknown("army", army, armies)
    if side is not None:
        chosen = one_of("side", side, ("good", "evil"))
        tests.append(lambda unit: unit.side == chosen)
    if kind is not None:
        kind = PLURALS.get(fold(str(kind))) or one_of("kind", kind, KINDS)
        tests.append(lambda unit: kind in kinds_of(unit, catalogue))
    mounts = catalogue.mounts.values() if kind == "mount" or (words and not kind) else ()
    units = (*catalogue.units.values(), *mounts)
    return sorted((unit for unit in units if all(test(unit) for test in tests)), key=lambda u: fold(u.name))


def in_another_edition(name: str, edition: str) -> str:
    """A message, if it is the edition that keeps a unit from being found."""
    if len(name) > limits.TEXT:
        return ""
    for other in dict.fromkeys(edition_named(each).profiles for each in EDITIONS):
        is_other = other != edition_named(edition).profiles
        if is_other and find_units(name, edition=other) and not find_units(name, edition=edition):
            return f"'{name}' is not among the units of the {edition} edition, but is among those of {other}."
    return ""


def without_a_side(side: str | None, search: str = "", **filters: Any) -> list[str]:
    """A note on the units that a search for one side cannot find."""
    names = [unit.name for unit in find_units(search, **filters) if not unit.side] if side else []
    return [f"Left out, since the unit data does not say which side they are on: {some_of(names)}."] * bool(names)


def kinds_of(unit: Profile, catalogue: Catalogue) -> set[str]:
    """What a unit is as it comes, before any options."""
    if unit.kind == "mount":
        return {"mount"}
    kinds = {unit.kind, *(["monster"] if "Monster" in unit.keywords else [])}
    if any(map(catalogue.mount, unit.wargear)):
        return kinds | {"cavalry"}
    return kinds if {"War Beast", "Chariot", "Siege Engine"} & set(unit.keywords) else kinds | {"infantry"}
