"""A list once its names are settled: what is bought, warband by warband."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby
from operator import itemgetter

from ..models.model import Model
from ..rulebook.army_lists import ArmyList, Place
from ..rulebook.profile import Option, Profile
from ..rulebook.restrictions import Who
from ..support.errors import BadInput
from ..support.words import fold
from .armoury import AS_GENERAL, Armoury, plain_name
from .crews import seats


@dataclass(frozen=True)
class Entry:
    """A row: so many of a unit, equipped alike."""

    unit: Profile | None
    count: int = 1
    options: tuple[Option, ...] = ()
    extras: tuple[str, ...] = ()  # wargear that it cannot buy
    without: tuple[str, ...] = ()  # wargear of its own that it leaves behind
    stated: int | None = None  # the row's points, if the list gives them
    written: str = ""  # for a row without a unit, what the list says
    reason: str = ""  # and why that is not enough
    is_general: bool = False
    line: int = 0  # of the text

    @property
    def name(self) -> str:
        return self.unit.name if self.unit else self.written

    @property
    def parts(self) -> tuple[str, ...]:
        """What follows its name in model text."""
        return (*(option.name for option in self.options), *self.extras, *(f"no {name}" for name in self.without))

    @property
    def label(self) -> str:
        return " + ".join([self.name, *self.parts])


Band = tuple[Entry, ...]  # its captain comes first, if it has one


@dataclass(frozen=True)
class Plan:
    armoury: Armoury
    bands: tuple[Band, ...]
    homes: tuple[str, ...]  # each warband's army list, folded; "" if it has none
    is_named: bool = False  # whether the list says which army list it is from
    points_limit: int | None = None  # that the list says it is written for

    def captain(self, band: Band) -> Profile | None:
        unit = band[0].unit if band else None
        return unit if unit and self.armoury.is_hero(unit) else None

    @cached_property
    def company(self) -> frozenset[str]:
        return frozenset(fold(entry.name) for band in self.bands for entry in band)

    @cached_property
    def has_unknowns(self) -> bool:
        """Whether any row is in no army list that we know, and so could be a compulsory hero."""
        return not all(entry.unit and self.armoury.listings[entry.unit] for band in self.bands for entry in band)

    @cached_property
    def places(self) -> tuple[Place, ...]:
        captains = (self.captain(band) for band in self.bands)
        names = (fold(captain.name) if captain else "" for captain in captains)
        return tuple(Place(home, name, self.company) for home, name in zip(self.homes, names, strict=True))

    @cached_property
    def unlike(self) -> dict[int, tuple[Band, Place]]:
        """The warbands by their numbers, less each that repeats the one before, as those of "100x Captain" do."""
        runs = groupby(enumerate(zip(self.bands, self.places, strict=True)), key=itemgetter(1))
        return dict(next(run) for _, run in runs)

    def entries(self) -> Iterator[tuple[Entry, Place]]:
        return ((entry, place) for band, place in zip(self.bands, self.places, strict=True) for entry in band)

    @cached_property
    def armies(self) -> list[ArmyList]:
        return [self.armoury.lists[home] for home in dict.fromkeys(self.homes) if home]

    def entries_of(self, army: ArmyList) -> list[Entry]:
        return [entry for entry, place in self.entries() if place.army_list == army.key]

    def is_listed(self, entry: Entry) -> bool:
        """Whether a row is of a unit that the army lists know."""
        return entry.unit is not None and bool(self.armoury.listings[entry.unit])

    def is_hero(self, entry: Entry) -> bool:
        return entry.unit is not None and self.armoury.is_hero(entry.unit)

    def is_one_of(self, entry: Entry, who: Who) -> bool:
        if not entry.unit:
            return False
        return who.fits(self.armoury.traits[entry.unit] | {fold(option.name) for option in entry.options})

    def having(self, who: Who) -> list[Entry]:
        return [entry for band in self.bands for entry in band if self.is_one_of(entry, who)]

    def count(self, who: Who) -> int:
        return sum(map(self.size, self.having(who)))

    def may_be_one_warband(self, army: ArmyList) -> bool:
        allowed = self.armoury.restrictions(army.key).one_warband
        return all(self.is_one_of(entry, allowed) for band in self.bands for entry in band)

    def price(self, entry: Entry, place: Place) -> int | None:
        """A row's points by the unit data."""
        if not (unit := entry.unit):
            return None
        return entry.count * self.armoury.cost(unit, entry.options, place)

    def size(self, entry: Entry) -> int:
        """A row's models, with its crew and passengers."""
        return entry.count * (entry.unit.models + self.passengers(entry)) if entry.unit else entry.count

    def passengers(self, entry: Entry) -> int:
        unit = entry.unit
        return sum(seats(self.armoury, unit, option) for option in entry.options) if unit else 0

    @cached_property
    def points(self) -> int:
        return sum(self.price(entry, place) or 0 for entry, place in self.entries())

    @cached_property
    def general(self) -> int | None:
        """The warband of the General: the one marked, or else the one that the rules would have."""
        marked = (place for place, band in enumerate(self.bands) if band and band[0].is_general)
        led = [place for place, (band, _) in self.unlike.items() if self.captain(band)]
        return next(marked, min(led, key=self.standing, default=None))

    def standing(self, place: int) -> tuple[int, ...]:
        """A captain's claim to be the General, which ends with its tier. The least comes first."""
        captain, army = self.captain(self.bands[place]), self.armoury.lists.get(self.homes[place])
        if not captain or not army:
            return (2,)
        priority = max((each.general_priority for each in self.armoury.listings[captain]), default=0)
        is_appointed = plain_name(captain) == plain_name(army.general) or AS_GENERAL.search(captain.name)
        tier = self.armoury.tier(captain, army.key)
        rules = self.armoury.restrictions(army.key)
        traits = self.armoury.traits[captain]
        kin = sum(self.count(sort) for sort in rules.general_of_commonest.each() if sort.fits(traits))
        return (priority < 0, rules.general.rank(traits), not is_appointed, -priority, -kin, tier.rank if tier else 9)


@lru_cache(maxsize=4096)
def model_of(armoury: Armoury, name: str, parts: tuple[str, ...]) -> Model | str:
    """A row's model, or why it has none."""
    try:
        return armoury.model([name, *parts])
    except BadInput as error:
        return str(error)
