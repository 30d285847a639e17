"""An army list, joined to the unit data."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from ..models.model import Model
from ..rulebook.army_lists import BOWS
from .legality import CARRIED, Allowance


@dataclass(frozen=True)
class Loadout:
    """Models that are equipped alike."""

    model: Model  # one of them
    count: int
    points: int  # of one, as the list states or else by the unit data
    label: str = ""  # its model text, without the rules that its army list gives it
    line: int = 0  # of the list's text, from 1; 0 in an export that has no lines


@dataclass(frozen=True)
class LeftOut:
    """A row of the list that cannot be analysed."""

    text: str
    count: int
    points: int | None  # of the whole row; None if neither the list nor the unit data says
    reason: str
    line: int = 0


@dataclass(frozen=True)
class Warband:
    """A captain and its followers."""

    loadouts: tuple[Loadout, ...]  # the captain comes first, as a loadout of one
    left_out: tuple[LeftOut, ...] = ()
    hero: Model | None = None  # the captain, unless it has none or that is left out


@dataclass(frozen=True)
class Army:
    """Its points and model count are those that the list states, if it does, and include what is left out."""

    name: str
    edition: str
    points: int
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

    @property
    def general(self) -> Model | None:
        return None if self.general_warband is None else self.warbands[self.general_warband].hero

    @property
    def might(self) -> int:
        return sum(each.count * each.model.might for each in self.loadouts)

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


def merged(loadouts: Iterable[Loadout]) -> tuple[Loadout, ...]:
    """Models that are alike become one loadout, however their options were ordered or bundled."""
    found: dict[object, Loadout] = {}
    for each in loadouts:
        model = each.model
        key = model.name, model.stat_line, frozenset([*model.parts, *model.wargear, *model.unknown]), each.points
        found[key] = replace(found[key], count=found[key].count + each.count) if key in found else each
    return tuple(found.values())
