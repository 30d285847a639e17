"""An engine or a war beast for the table, with all that work it or ride it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ..models.machines import (
    EDITION,
    HOWDAH,
    MILLIMETRE,
    beast_of,
    is_commander,
    is_engine,
    is_howdah,
    machine_model,
    members_of,
)
from ..models.model import Model
from ..models.model_text import parse_model
from ..rulebook.parts import Part
from ..rulebook.profile import Profile
from ..support.errors import Impossible
from .armoury import armoury_for

SEATS = 12  # of a howdah that takes models of the army
RIDER = "Haradrim Warrior"
ROCKS = "Rocks"
HOWDAH_ROCKS = "howdah rocks"


class Team(NamedTuple):
    machine: Model  # the engine or the beast
    crew: tuple[Model, ...]  # the veteran or the commander is first
    howdah: Model | None = None
    seats: int = 0  # for models of the commander's warband
    has_rocks: bool = False

    def as_rider(self, model: Model) -> Model | None:
        """A follower as it would ride in the howdah. It walks if it may not ride, or would have nothing to shoot."""
        if model.name != RIDER or model.mount:
            return None
        if any(part.missile for part in model.all_parts):
            return model
        return parse_model(f"{model.text} + {HOWDAH_ROCKS}", EDITION) if self.has_rocks else None


def team_of(unit: Profile, parts: Sequence[str], for_all: Sequence[str] = (), leads: bool = False) -> Team:
    """`parts` are the unit's own, and `for_all` go on each model. If it `leads`, its hero is the General."""
    armoury = armoury_for(EDITION)
    catalogue = armoury.catalogue
    for_hero = [*for_all, "General"] if leads else list(for_all)
    if is_engine(unit):
        if not armoury.brings(unit):
            raise Impossible(f"The unit data does not say who crews {unit.name}.")
        veteran, *others = armoury.brings(unit)
        crew = (machine_model(veteran, for_hero), *(machine_model(each, for_all) for each in others))
        return Team(machine_model(unit, [*parts, *for_all]), crew)
    if is_commander(unit, catalogue):
        beast = beast_of(unit, catalogue)
        assert beast
        commander = machine_model(unit, [*parts, *for_hero])
        return with_howdah(machine_model(beast, for_all), commander, catalogue.exactly(HOWDAH), False)
    members = members_of(unit, catalogue)
    driver = members[0]
    own = []
    for part in parts:
        hero = catalogue.exactly(part)
        if hero and hero.kind == "hero":
            driver = hero
        elif part.casefold() != ROCKS.casefold():
            own.append(part)
    howdah = next(filter(is_howdah, members), None)
    has_rocks = ROCKS.casefold() in map(str.casefold, parts)
    return with_howdah(machine_model(unit, [*own, *for_all]), machine_model(driver, for_hero), howdah, has_rocks)


def with_howdah(beast: Model, commander: Model, profile: Profile | None, has_rocks: bool) -> Team:
    """A beast's own bows are its howdah's, which then has no seats."""
    if profile is None:
        return Team(beast, (commander,))
    howdah = machine_model(profile)
    assert howdah.profile and beast.profile
    howdah = replace(howdah, profile=replace(howdah.profile, side=beast.profile.side))
    bows = [part for part in beast.parts if part.missile]
    if not bows:
        return Team(beast, (commander,), howdah, SEATS, has_rocks)
    for bow in bows:
        howdah = howdah.with_part(from_the_rim(bow, beast, howdah))
    return Team(replace(beast, parts=tuple(part for part in beast.parts if part not in bows)), (commander,), howdah)


def from_the_rim(bow: Part, beast: Model, howdah: Model) -> Part:
    """Its range is measured from the beast's base."""
    return replace(bow, range=bow.range + (beast.base - howdah.base) * MILLIMETRE / 2)
