"""A unit's profile, as its card gives it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..support.words import fold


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
STAT_NAMED = {fold(name): stat for stat in STATS for name in (stat.short, stat.name)}


SWAPS = (
    r"(?:exchange|swap|replace) (?P<old>.+?) (?:for|with) (?P<new>.+)",
    r"upgrade (?P<old>.*?) ?\bto (?P<new>.+)",
    r"(?P<new>.+) \(replaces (?P<old>.+)\)",
)


@dataclass(frozen=True)
class Option:
    """Something that a unit may buy."""

    name: str
    points: int
    adds: tuple[str, ...] = ()  # names of wargear, mounts and special rules
    removes: tuple[str, ...] = ()
    changes: tuple[tuple[str, int], ...] = ()  # a stat's field, and by how much it changes
    most: int = 1  # how often it can be bought

    @classmethod
    def named(cls, name: str, points: int) -> "Option":
        """An option that does what its name says: "Shield and spear", "Exchange lance for banner"."""
        for pattern in SWAPS:
            if swap := re.fullmatch(pattern, name, re.IGNORECASE):
                return cls(name, points, items(swap["new"]), items(swap["old"]))
        return cls(name, points, items(name))


def items(bundle: str) -> tuple[str, ...]:
    """The pieces of "war horn, shield and spear"."""
    pieces = re.split(r"(?:,| and(?= )(?! a half)| &)(?! Flame of)(?![^(]*\))(?: and )?", bundle, flags=re.IGNORECASE)
    return tuple(piece.strip() for piece in pieces if piece.strip())


@dataclass(frozen=True)
class Gear:
    """Wargear or an upgrade that imported data defines, in terms of the parts that we know."""

    name: str
    counts_as: tuple[str, ...] = ()  # our wargear; two names for a weapon that can be used as either
    defence: int | None = None  # what it adds, if not the same as that wargear
    spared: tuple[str, ...] = ()  # the rolls on which it escapes that wargear's penalty
    rules: tuple[str, ...] = ()
    changes: tuple[tuple[str, int], ...] = ()
    does_more: bool = False  # than all this says

    @property
    def not_modelled(self) -> str:
        if not self.does_more:
            return ""
        return f"{self.name} (in part)" if self.counts_as or self.rules or self.changes else self.name


class Power(NamedTuple):
    """A magical power, as a caster's profile lists it."""

    name: str
    casting: int
    range: int = 0  # inches; none for a power cast on oneself

    @classmethod
    def read(cls, text: str) -> "Power | None":
        """From text such as "Transfix 4+ (12)"."""
        power = re.fullmatch(r"(.+?) ([1-6])\+(?: \(?(\d{1,2})[\"”″]?\)?)?", text)
        return power and cls(power[1], int(power[2]), int(power[3] or 0))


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
    models: int = 1  # that its points buy: an engine's crew, a family, a farmer and his dogs
    notes: tuple[str, ...] = ()  # doubts about its figures, shown with results
    base: int = 0  # millimetres across, where it is known
    powers: tuple[Power, ...] = ()
    members: tuple[str, ...] = ()  # of a group, the profiles of its models; of a skin-changer, its forms
    reach: tuple[int, int] | None = None  # of a siege engine: its least and greatest range, in inches

    @property
    def kind(self) -> str:
        """ "mount", "hero" or "warrior"."""
        return next((kind.lower() for kind in ("Mount", "Hero") if kind in self.keywords), "warrior")


@dataclass(frozen=True)
class UnitData:
    """What one file holds for one edition."""

    profiles: tuple[Profile, ...] = ()
    gear: tuple[Gear, ...] = ()
    notes: tuple[str, ...] = ()  # about the file as a whole
    texts: Mapping[Any, frozenset[str]] = field(default_factory=dict)  # the fingerprints of its rules' texts
    bonuses: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # each army's, by name


def range_problem(stats: Mapping[str, float], is_mount: bool = False) -> str:
    """Name a stat that no model can have. A mount may have none of a stat; a model may stand still."""
    for stat in STATS:
        least = 0 if is_mount != (stat.field == "move") else stat.least
        if not least <= stats.get(stat.field, stat.least) <= stat.most:
            return f"its {stat.name} is {stats[stat.field]:g}, but must be from {least} to {stat.most}"
    return ""
