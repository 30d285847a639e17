"""Which unit each row means. Its stats, its price, the army list and the other rows decide; nothing is guessed."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property

from ...importers.unit_names import only
from ...models.search import in_another_edition
from ...rulebook.army_lists import ArmyList, Place
from ...rulebook.profile import Profile
from ...support.errors import BadInput
from ...support.words import fold, listing, unknown
from ..armoury import AS_GENERAL, Armoury, keywords_of, plain_name
from ..formats.names import ROLES, Fit, Name, names_for
from ..formats.roster import Roster, Row
from ..tokens import COMMA, Kind, numbers_in
from .wargear import quartermaster_of

IMPORT = "Only a few profiles are shipped: run `mesbg units import` for the rest."
MOST_HEROES = 3  # in a row that does not name them in full
HEROICS = ("might", "will", "fate", "wounds")


def heroics_of(unit: Profile) -> str:
    return ":".join(str(unit.stats.get(stat, 0)) for stat in HEROICS)


def narrowed(names: list[Name], test: Callable[[Name], object]) -> list[Name]:
    return [name for name in names if test(name)] or names


def kinship(name: Name, captain: Profile | None) -> int:
    return len(keywords_of(name.unit) & keywords_of(captain) - {"hero", "infantry", "cavalry"}) if captain else 0


def has_its_mark(row: Row, unit: Profile) -> bool:
    """Whether a row has the letter or number that tells a unit from its namesakes: "Ringwraith B"."""
    mark = re.search(r" ([A-C])$|\((version \d+)\)$| (\d)\)$", unit.name)
    after = row.rest[row.rest.index(COMMA) :] if COMMA in row.rest else []
    following = next((token.raw for token in after if token.kind is not Kind.STOP), "")
    return mark is not None and following.casefold() == mark[mark.lastindex or 0].casefold()


def likeliest(rows: Sequence[Mapping[Profile, bool]], armoury: Armoury) -> list[ArmyList]:
    """The army lists that have a unit for most rows; then, for most by its whole name; then lack the fewest heroes.

    Each row has the units that it could be, and whether it gives their whole name.
    """
    homes = Counter(key for row in rows for key in {key for unit in row for key in armoury.homes[unit]})
    exact = Counter(key for row in rows for key in {key for unit in row if row[unit] for key in armoury.homes[unit]})
    named = {plain_name(unit) for row in rows for unit in row}

    def merit(key: str) -> tuple[int, int, int]:
        lacking = sum(named.isdisjoint(map(plain_name, choice)) for choice in armoury.lists[key].required)
        return homes[key], exact[key], -lacking

    best = max(map(merit, homes), default=None)
    return [army for key, army in armoury.lists.items() if homes[key] and merit(key) == best]


class Chooser:
    """Settles the names of one list."""

    def __init__(self, roster: Roster, armoury: Armoury, named: list[ArmyList]) -> None:
        self.roster, self.armoury, self.named = roster, armoury, named
        self.taken: set[Profile] = set()

    @cached_property
    def likely(self) -> list[ArmyList]:
        return self.named or likeliest([self.plausible(row) for row in self.roster.rows], self.armoury)

    @cached_property
    def company(self) -> frozenset[str]:
        """Every unit that the list may have."""
        return frozenset(fold(name.unit.name) for row in self.roster.rows for name in row.fits)

    def candidates(self, row: Row) -> list[Name]:
        """A whole name stands for itself, or for a unit that has all of it in its own: "Orc Captain", in Angmar."""
        names = sorted(row.fits, key=lambda name: (row.fits[name], name.unit.name, name.option is not None))
        names = narrowed(names, lambda name: not self.armoury.is_attached(name.unit))
        names = narrowed(names, lambda name: has_its_mark(row, name.unit))
        if any(row.fits[name] is Fit.WHOLE for name in names):
            return [name for name in names if row.said <= name.words]
        return names

    def plausible(self, row: Row) -> dict[Profile, bool]:
        return {name.unit: row.fits[name] is Fit.WHOLE for name in reversed(self.candidates(row))}

    def choose(self, row: Row, captain: Profile | None) -> Name:
        """The unit that a row means, or else an error that says why we cannot tell."""
        armoury = self.armoury
        if not row.fits:
            raise self.unknown_unit(row)
        names = self.with_its_stats(row, self.candidates(row))
        at_home = self.at_home(row, names, captain)
        is_loose = all(row.fits[name] > Fit.WHOLE for name in names)
        followers = [name for name in names if is_loose and self.may_follow(name.unit, captain)]
        count = row.count or max(numbers_in(row.rest, Kind.COUNT), default=1)
        is_several, is_a_host = count > 1, is_loose and count > MOST_HEROES
        is_guessed = is_loose and not self.named and not row.said <= {"warrior", *ROLES}  # its army list, that is
        tests: tuple[Callable[[Name], object], ...] = (
            lambda name: (row.count or 1) == 1 or not armoury.is_unique(name.unit),
            lambda name: not (is_a_host and armoury.is_hero(name.unit)),
            lambda name: is_guessed and self.can_be_armed(row, name),
            lambda name: name in at_home or not at_home or row.fits[name] is Fit.WHOLE,
            lambda name: self.costs_the_same(row, name),
            lambda name: name in at_home,
            lambda name: followers and (armoury.is_hero(name.unit) or name in followers),
            lambda name: is_loose and not self.roster.hints.isdisjoint(name.origin),
            lambda name: is_loose and self.can_be_armed(row, name),
            lambda name: row.said <= name.words,
            lambda name: row.fits[name] == min(row.fits[each] for each in names),
            lambda name: not name.option and not AS_GENERAL.search(name.unit.name),
            lambda name: not (is_several and armoury.is_hero(name.unit)),
            lambda name: self.can_be_armed(row, name),
            lambda name: captain and not self.is_hero(row) and armoury.homes[name.unit] & armoury.homes[captain],
            lambda name: not self.is_hero(row) and kinship(name, captain) == max(kinship(n, captain) for n in names),
            lambda name: self.options_bought(row, name) == max(self.options_bought(row, each) for each in names),
            lambda name: armoury.homes[name.unit],
            lambda name: plain_name(name.unit) == plain_name(row.text),
        )
        for test in tests:
            names = narrowed(names, test) if len(names) > 1 else names
        if len({plain_name(name.unit) for name in names}) == 1:  # one name, as a captain and as a follower
            return narrowed(names, lambda name: armoury.is_hero(name.unit) == (captain is None))[0]
        if len({(name.words, name.unit.points, tuple(name.unit.stats.items())) for name in names}) > 1:
            only(row.text, list(dict.fromkeys(name.unit for name in names)))
        twin = min(names, key=lambda name: name.unit in self.taken)  # such as the two Abyssal Knights
        self.taken.add(twin.unit)
        return twin

    def unknown_unit(self, row: Row) -> BadInput:
        near = [unit.name for unit in names_for(self.armoury).nearest(row.text)]
        message = f"Unknown unit '{row.text}'. Did you mean {listing(near, 'or')}?" if near else "Unknown unit."
        if elsewhere := in_another_edition(row.text, self.armoury.edition.name):
            return BadInput(f"{elsewhere} {message}" if near else elsewhere)
        if not self.armoury.is_complete:
            return BadInput(f"{message} {IMPORT}")
        return BadInput(message) if near else unknown("unit", row.text, self.armoury.catalogue.names())

    def at_home(self, row: Row, names: list[Name], captain: Profile | None) -> list[Name]:
        """Those in the army list. A warrior's captain comes first, since it may be an ally."""
        homes = self.armoury.homes
        likely = {army.key for army in self.likely}
        led = homes[captain] if captain and not self.is_hero(row) else frozenset()
        allied = {key for key in led if self.armoury.lists[key].takes_allies}
        found = ([name for name in names if keys & homes[name.unit]] for keys in (likely & led, allied, likely))
        return next(filter(None, found), [])

    def may_follow(self, unit: Profile, captain: Profile | None) -> bool:
        if not captain:
            return False
        places = (Place(army.key, fold(captain.name), self.company) for army in self.likely)
        return any(self.armoury.may_follow(unit, captain, place) for place in places)

    def is_hero(self, row: Row) -> bool:
        return all(self.armoury.is_hero(name.unit) for name in row.fits)

    def with_its_stats(self, row: Row, names: list[Name]) -> list[Name]:
        stats = {token.word: token.number for token in row.rest if token.kind is Kind.STAT}
        names = narrowed(names, lambda name: all(name.unit.stats.get(stat, 0) == n for stat, n in stats.items()))
        alike = [name for name in names if name.unit.problem or row.heroics in ("", heroics_of(name.unit))]
        is_placed = any(army.key in self.armoury.homes[name.unit] for army in self.named for name in names)
        if not (alike or is_placed or self.armoury.is_complete):
            raise BadInput(f"Its Might, Will, Fate and Wounds are not those of {names[0].unit.name}. {IMPORT}")
        return alike or names

    def can_be_armed(self, row: Row, name: Name) -> bool:
        kit = quartermaster_of(name.unit, self.armoury).kit(row.rest)
        return not kit.extras and not kit.unknown

    def options_bought(self, row: Row, name: Name) -> int:
        """Players write down what they pay for, and seldom what a unit has anyway."""
        kit = quartermaster_of(name.unit, self.armoury).kit(row.rest)
        return len(kit.named) + len(kit.wanted)

    def costs_the_same(self, row: Row, name: Name) -> bool:
        stated = numbers_in(row.rest, Kind.POINTS, Kind.EACH, Kind.NUMBER)
        if not stated:
            return False
        place = Place(self.named[0].key if self.named else "")
        quartermaster = quartermaster_of(name.unit, self.armoury)
        options = quartermaster.buy(quartermaster.kit(row.rest), place)[0]
        options += [option for option in self.armoury.compulsory(name.unit, place) if option not in options]
        price = self.armoury.cost(name.unit, options, place)
        return price in stated or price * (row.count or 1) in stated
