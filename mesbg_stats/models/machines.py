"""Siege engines, war beasts and howdahs as models.

The unit data gives each as a group or as a profile that cannot fight, so ordinary model text refuses them.
"""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from functools import lru_cache

from ..rulebook.editions import edition_named
from ..rulebook.parts import Effect, Part
from ..rulebook.profile import Profile
from ..support import limits
from ..support.errors import BadInput
from ..support.words import split
from .catalogue import Catalogue, catalogue_for
from .model import Model
from .model_text import COUNT, leading_profile, read, typed_number

EDITION = "2024"  # whose rules for them are played
OBJECT = "object"
HOWDAH = "Howdah"
SIEGE_SHOT = "siege shot"
MILLIMETRE = 1 / 25.4
LIFELESS = {"move": 0, "fight": 1, "attacks": 1}  # it never fights, but every model has these


def members_of(unit: Profile, catalogue: Catalogue) -> list[Profile]:
    return [member for member in map(catalogue.exactly, unit.members) if member]


def is_engine(unit: Profile) -> bool:
    return unit.reach is not None


def is_howdah(unit: Profile) -> bool:
    return unit.name.startswith(HOWDAH)


def beast_of(unit: Profile, catalogue: Catalogue) -> Profile | None:
    """The war beast that a unit is, or that comes with it."""
    return next((each for each in (unit, *members_of(unit, catalogue)) if "War Beast" in each.keywords), None)


def is_commander(unit: Profile, catalogue: Catalogue) -> bool:
    """Whether a unit is a hero that brings its own beast."""
    return bool(unit.stats) and beast_of(unit, catalogue) not in (None, unit)


def as_engine(unit: Profile, catalogue: Catalogue) -> Profile:
    """It shoots with its crew's Shoot value."""
    veteran = members_of(unit, catalogue)[0]
    stats = {name: unit.stats[name] for name in ("strength", "defence", "wounds")}
    stats["shoot"] = veteran.stats["shoot"]
    rules = (OBJECT, *unit.rules)
    return replace(unit, stats=LIFELESS | stats, keywords=("Siege Engine",), rules=rules, problem="", notes=())


def as_beast(unit: Profile, beast: Profile) -> Profile:
    """The beast, under its group's name and with its group's rules. It is taken to be as tall as it is wide."""
    return replace(
        unit,
        stats={**beast.stats, "height": max(2.5, round(beast.base * MILLIMETRE, 1))},
        keywords=tuple(word for word in beast.keywords if word not in ("Hero", "Warrior")),
        wargear=(),
        rules=tuple(dict.fromkeys([*beast.rules, *unit.rules])),
        base=beast.base,
        notes=beast.notes,
        problem="",
    )


def as_model(unit: Profile, catalogue: Catalogue) -> Profile:
    beast = beast_of(unit, catalogue)
    if is_engine(unit):
        return as_engine(unit, catalogue)
    if is_howdah(unit):
        return replace(
            unit, stats={**LIFELESS, **unit.stats}, keywords=(), rules=(OBJECT, HOWDAH), problem="", notes=()
        )
    if beast and is_commander(unit, catalogue):
        return replace(unit, problem="")
    return as_beast(unit, beast) if beast else unit


@lru_cache(maxsize=4)
def with_machines(catalogue: Catalogue) -> Catalogue:
    """The same catalogue, in which these can be read too."""
    wider = copy(catalogue)
    wider.units = {key: as_model(unit, catalogue) if unit.problem else unit for key, unit in catalogue.units.items()}
    return wider


def weapon_of(engine: Profile, catalogue: Catalogue) -> Part:
    assert engine.reach
    least, most = engine.reach
    shot = catalogue.rules.known(SIEGE_SHOT)
    assert shot
    effects = shot.effects
    if least:
        effects += (Effect("siege", (("least_range", least),), engine.name, frozenset(), "least range"),)
    return replace(shot, missile=int(engine.stats["strength"]), range=most, effects=effects)


def machine_model(unit: Profile, parts: Sequence[str] = ()) -> Model:
    """An engine, a beast, a howdah or any of their crew, with some parts added."""
    edition = edition_named(EDITION)
    catalogue = catalogue_for(edition)
    model = read(" + ".join([unit.name, *parts]), edition, with_machines(catalogue))
    return model.with_part(weapon_of(unit, catalogue)) if is_engine(unit) else model


def machine_in(text: str, edition: str) -> tuple[Profile, int, list[str]] | None:
    """If model text names an engine, or a beast with its crew: the unit, how many of it, and the added parts."""
    catalogue = catalogue_for(edition_named(edition))
    name, *parts = split(limits.text("A model", text), "+") or [""]
    counted = COUNT.fullmatch(name)
    name = counted[2] if counted else name
    try:
        unit = leading_profile(name, catalogue)
    except BadInput:  # ordinary model text says what is wrong
        return None
    if edition != EDITION or not unit or not is_machine(unit, catalogue):
        return None
    count = limits.whole("The number of models", typed_number(counted[1]), 1, limits.MODELS) if counted else 1
    return unit, count, parts


def is_machine(unit: Profile, catalogue: Catalogue) -> bool:
    """Whether a unit that a list can buy is an engine, or a beast with its crew."""
    is_crewed_beast = bool(unit.problem and unit.points and beast_of(unit, catalogue))
    return is_engine(unit) or is_crewed_beast
