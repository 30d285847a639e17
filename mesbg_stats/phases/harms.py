"""Harm that a rule deals, other than by a strike or a shot: hits, plain Wounds, and what a survivor is left as."""

from typing import NamedTuple

from ..rulebook.parts import Effect
from ..rulebook.verbs import MOUNTS_WOUNDS, USUAL
from .wounds import DAMAGE, PLAIN


class Harm(NamedTuple):
    name: str
    roll: int = 0
    hits: int = 0
    strength: int = 0
    wounds: int = 0
    damage: int = PLAIN
    inflicts: str = ""
    both: bool = False
    repeats: bool = False
    contest: bool = False
    margin: bool = False
    ends: bool = False
    as_strikes: str = ""
    unaided: bool = False
    unless_brave: bool = False
    floors: bool = False
    feeds: bool = False
    bludgeons: bool = False
    upon: str = USUAL
    rolls_hits: bool = False  # a D6 says how many


def harm_of(effect: Effect, mounts_wounds: int = 0) -> Harm:
    does = {verb: value for verb, value in effect.does if verb in Harm._fields}
    if does.get("hits") == "D6":
        does |= {"hits": 0, "rolls_hits": True}
    if does.get("hits") == MOUNTS_WOUNDS:
        does["hits"] = mounts_wounds
    return Harm(effect.source, **does)._replace(damage=DAMAGE.get(effect.get("damage"), PLAIN))
