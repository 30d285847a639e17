"""Units, named as players name them."""

import re

from ..armies.armoury import AS_GENERAL, VERSION
from ..models.model import Model

GRADE = re.compile(r"(?<=\w\w) [A-E]$")  # by which the unit data tells a Ringwraith's levels apart


def player_name(name: str) -> str:
    """Without the marks by which the unit data tells one hero's profiles apart."""
    for mark in (VERSION, AS_GENERAL, GRADE):
        name = mark.sub("", name)
    return name


def short_name(name: str) -> str:
    """And without a title: "Éowyn", for "Éowyn, Shieldmaiden of Rohan"."""
    return player_name(name).partition(",")[0]


def one_called(model: Model, name: str = "") -> str:
    """One model in a sentence: "an Uruk-hai Captain", but "Boromir of Gondor"."""
    name = name or player_name(model.name)
    if model.profile and "Unique" in model.profile.keywords:
        return name
    return f"{'an' if name[0] in 'AEIOU' else 'a'} {name}"
