"""A unit's profile, as its card gives it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple


class Stat(NamedTuple):
    field: str
    short: str
    name: str
    least: float
    most: float


STATS = (
    Stat("move", "Mv", "Move", 1, 30),
    Stat("fight", "F", "Fight", 1, 10),
    Stat("shoot", "Sv", "Shoot", 1, 6),
    Stat("strength", "S", "Strength", 1, 10),
    Stat("defence", "D", "Defence", 1, 10),
    Stat("attacks", "A", "Attacks", 1, 10),
    Stat("wounds", "W", "Wounds", 1, 20),
    Stat("courage", "C", "Courage", 0, 12),
    Stat("intelligence", "I", "Intelligence", 0, 12),
    Stat("might", "Might", "Might", 0, 10),
    Stat("will", "Will", "Will", 0, 30),
    Stat("fate", "Fate", "Fate", 0, 10),
    Stat("height", "Height", "Height", 0.1, 20),
)


@dataclass(frozen=True)
class Option:
    """Something that a unit may buy."""

    name: str
    points: int
    adds: tuple[str, ...] = ()  # names of wargear, mounts and special rules
    removes: tuple[str, ...] = ()
    changes: tuple[tuple[str, int], ...] = ()  # a stat's field, and by how much it changes

    @classmethod
    def named(cls, name: str, points: int) -> "Option":
        """An option that does what its name says: "Shield and spear", "Exchange lance for banner"."""
        swap = re.fullmatch(r"(?:exchange|swap|replace|upgrade) (.+?) (?:for|with|to) (.+)", name, re.IGNORECASE)
        return cls(name, points, items(swap[2]), items(swap[1])) if swap else cls(name, points, items(name))


def items(bundle: str) -> tuple[str, ...]:
    """The pieces of "war horn, shield and spear"."""
    pieces = re.split(r"(?:,| and(?! a half)| &) (?!Flame of)(?:and )?", bundle, flags=re.IGNORECASE)
    return tuple(piece.strip() for piece in pieces if piece.strip())


@dataclass(frozen=True, eq=False)
class Profile:
    """A unit or a mount. Its Defence counts its listed wargear."""

    name: str
    points: int = 0
    stats: Mapping[str, float] = field(default_factory=dict)  # by Stat.field; what is missing is as for a plain Man
    keywords: tuple[str, ...] = ()
    wargear: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()
    heroic_actions: tuple[str, ...] = ()
    options: tuple[Option, ...] = ()
    side: str = ""  # "good" or "evil"
    armies: tuple[str, ...] = ()
    problem: str = ""  # why it cannot be analysed, if it cannot

    @property
    def kind(self) -> str:
        """ "mount", "hero" or "warrior"."""
        return next((kind.lower() for kind in ("Mount", "Hero") if kind in self.keywords), "warrior")
