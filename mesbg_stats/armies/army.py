"""An army list, joined to the unit data."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from ..models.model import Model
from ..rulebook.army_lists import BOWS
from ..rulebook.profile import Option, Profile
from .legality import CARRIED, Allowance


@dataclass(frozen=True)
class Loadout:
    """Models that are equipped alike."""

    model: Model  # one of them
    count: int
    points: int  # of one, by the unit data
    label: str = ""  # its model text, without the rules that its army list gives it
    line: int = 0  # of the list's text, from 1; 0 in an export that has no lines
    passengers: tuple[Profile, ...] = ()  # that each of them carries

    @property
    def might(self) -> int:
        return self.count * (self.model.might + might_of(self.passengers))


@dataclass(frozen=True)
class LeftOut:
    """A row of the list that is no plain model. Battles play it if it is an engine or a war beast."""

    text: str
    count: int
    points: int | None  # of the whole row; None if neither the list nor the unit data says
    reason: str
    line: int = 0
    unit: Profile | None = None  # the siege engine or war beast; None if the row names no unit for certain
    options: tuple[Option, ...] = ()
    taken: int = 1  # how many of the unit the row buys; `count` is all of their models
    crew: tuple[Profile, ...] = ()  # that each of those brings: a veteran and his crew, or a commander and his beast
    parts: tuple[str, ...] = ()  # its options, as model text
    bonus: tuple[str, ...] = ()  # the part that gives it its army's rules, if it has them
    is_captain: bool = False  # it stands first in its warband

    @property
    def needs_mending(self) -> bool:
        """Whether the list's text is at fault, and not the limits of our rules."""
        return self.unit is None

    @property
    def might(self) -> int:
        """The unit data gives it to the commander or, where he has no profile of his own, to the unit."""
        return self.taken * (might_of(self.crew) or might_of([self.unit] if self.unit else []))


@dataclass(frozen=True)
class Warband:
    """A captain and its followers."""

    loadouts: tuple[Loadout, ...]  # the captain comes first, as a loadout of one
    left_out: tuple[LeftOut, ...] = ()
    hero: Model | None = None  # the captain, unless it has none or that is left out


@dataclass(frozen=True)
class Army:
    """Its figures are those of its rows, with the ones that are left out. Only `points` goes by a stated total."""

    name: str
    edition: str
    points: int  # as the list states them, or else its cost
    model_count: int
    loadouts: tuple[Loadout, ...]
    left_out: tuple[LeftOut, ...]
    notes: tuple[str, ...]
    warbands: tuple[Warband, ...] = ()
    general_warband: int | None = None  # the place in `warbands` of the one that the General leads
    army_list: str = ""  # that the list names
    checked_as: str = ""  # the same or, if it names none, the one that fits it best
    break_percent: int = 50  # it is Broken once it has lost more than this share of its models
    problems: tuple[str, ...] = ()  # why it is not legal
    unchecked: tuple[str, ...] = ()  # what could not be checked
    differences: tuple[str, ...] = ()  # between what it states and the unit data; `notes` starts with them
    allowances: tuple[Allowance, ...] = ()
    text: str = ""  # as a typed list, which reads back the same
    points_limit: int | None = None  # that the list says it is written for, as in its title
    cost: int = 0  # of its rows, by the unit data. The list's own figures stand in only for rows that it cannot price
    doubts: tuple[str, ...] = ()  # a sentence for each line that could be a unit or not
    skipped: tuple[str, ...] = ()  # lines that are no part of the list, such as a forum's footers

    @property
    def general(self) -> Model | None:
        return None if self.general_warband is None else self.warbands[self.general_warband].hero

    @property
    def might(self) -> int:
        return sum(each.might for each in self.loadouts) + sum(row.might for row in self.left_out)

    @property
    def bows(self) -> int:
        return sum(each.count for each in self.loadouts if each.model.has(*CARRIED[BOWS]))

    @property
    def break_point(self) -> int:
        """The number of models lost that leaves it Broken."""
        return self.model_count * self.break_percent // 100 + 1

    @property
    def quarter(self) -> int:
        """The number of models left that ends a battle."""
        return self.model_count // 4


def might_of(profiles: Iterable[Profile]) -> int:
    return sum(int(each.stats.get("might", 0)) for each in profiles)


def merged(loadouts: Iterable[Loadout]) -> tuple[Loadout, ...]:
    """Models that are alike become one loadout, however their options were ordered or bundled."""
    found: dict[object, Loadout] = {}
    for each in loadouts:
        model = each.model
        key = model.name, model.stat_line, frozenset([*model.parts, *model.wargear, *model.unknown]), each.points
        found[key] = replace(found[key], count=found[key].count + each.count) if key in found else each
    return tuple(found.values())
