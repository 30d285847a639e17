"""All that can be looked up in an edition, and the search of it by name."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from ...armies.armoury import NO_HERO, Armoury, armoury_for
from ...battles.setup.scenarios import all_scenarios
from ...questions.parameters import DEFAULT_EDITION
from ...rulebook.parts import Kind
from ...rulebook.profile import Profile
from ...support import limits
from ...support.words import fold, plain_words, runs_of_words, singular, slips_for, unknown
from ..asked import address

Facts = dict[str, Any]  # as the API gives them, and as the templates show them

KINDS = {
    "unit": "Units",
    "army-list": "Army lists",
    "scenario": "Scenarios",
    "power": "Magical powers",
    "rule": "Rules and wargear",
    "army-bonus": "Army bonuses",
}
SHELVES = {"rule": None, "power": Kind.POWER, "army-bonus": Kind.ARMY_BONUS}
KIND_ON_SHELF = {shelf: kind for kind, shelf in SHELVES.items()}
SAME, STARTS, HAS_THE_WORDS, HAS_THE_LETTERS, UNLIKE = range(5)  # how near a name is to a search


@dataclass(eq=False)
class Subject:
    """Something that has a page."""

    kind: str
    name: str
    about: str  # a few words that tell it from its namesakes
    also: list[str] = field(default_factory=list)  # its other names
    is_a_part: bool = False  # a mount or a crew, which is found after what a list can buy
    holders: list[Profile] = field(default_factory=list)  # of a rule, the units that have it or can buy it

    @property
    def names(self) -> list[str]:
        return [self.name, *self.also]


def link_to(path: str, edition: str, **values: str | list[str]) -> str:
    if edition != DEFAULT_EDITION:
        values["edition"] = edition
    return address(path, None, **values)


def mention(kind: str, name: str, edition: str, /, **more: Any) -> Facts:
    """A name, with the link to its page."""
    return {"name": name, "link": link_to(f"look-up/{kind}", edition, name=name), **more}


def about_unit(unit: Profile) -> str:
    kind = unit.kind.capitalize()
    return f"{kind}, {unit.points} pts" if unit.points else kind


def units_of(armoury: Armoury, army: str) -> list[Profile]:
    """Those that an army list can buy."""
    units = (unit for unit in armoury.units if army in armoury.homes[unit])
    return [unit for unit in units if not armoury.is_attached(unit) and not unit.name.startswith(NO_HERO)]


def army_lists_of(armoury: Armoury) -> list[str]:
    """The keys of those of which we know any units."""
    return sorted({home for homes in armoury.homes.values() for home in homes})


class Index:
    def __init__(self, armoury: Armoury) -> None:
        self.armoury = armoury
        self.catalogue = armoury.catalogue
        self.edition = armoury.edition.name
        self.subjects: dict[tuple[str, str], Subject] = {}
        for written in self.catalogue.rules.entries():
            about = (written.kind or Kind.RULE.value).capitalize()
            self.add(Subject(KIND_ON_SHELF[written.shelf], written.names[0], about, written.names[1:]))
        for unit in (*self.catalogue.units.values(), *self.catalogue.mounts.values()):
            if not unit.name.startswith(NO_HERO):
                self.add(Subject("unit", unit.name, about_unit(unit), is_a_part=not unit.points))
                self.add_rules_of(unit)
        for key in army_lists_of(armoury):
            self.add(Subject("army-list", armoury.lists[key].name, "Army list"))
        for bonuses in self.catalogue.bonuses.values():
            for name in bonuses:
                if not self.rule("army-bonus", name):
                    self.add(Subject("army-bonus", name, "Army bonus"))

    def add(self, subject: Subject) -> Subject:
        return self.subjects.setdefault((subject.kind, fold(subject.name)), subject)

    def add_rules_of(self, unit: Profile) -> None:
        """A rule that the rulebook lacks has a page too, which says so."""
        bought = [name for option in unit.options for name in option.adds]
        for name in (*unit.rules, *unit.heroic_actions, *unit.wargear, *bought):
            subject = self.rule("rule", name)
            if not subject and not self.catalogue.mount(name) and not self.catalogue.rules.known(name):
                about = "Special rule" if name in unit.rules else "Wargear"
                subject = self.add(Subject("rule", name, about))
            if subject and unit not in subject.holders:
                subject.holders.append(unit)
        for power in unit.powers:
            subject = self.rule("power", power.name) or self.add(Subject("power", power.name, "Magical power"))
            subject.holders.append(unit)

    def rule(self, kind: str, name: str) -> Subject | None:
        """The page of a rule as a profile names it, brackets and all."""
        rules = self.catalogue.rules
        part = rules.known(name, SHELVES[kind])
        return self.subjects.get((kind, fold(part.name if part else name)))

    def everything(self) -> Iterator[Subject]:
        yield from self.subjects.values()
        for scenario in all_scenarios():
            yield Subject("scenario", scenario.name, "Scenario", list(scenario.also))

    def named(self, kind: str, name: str) -> Subject:
        key = fold(limits.text("A name", name))
        subjects = [each for each in self.everything() if each.kind == kind]
        found = [each for each in subjects if fold(each.name) == key]
        found = found or [each for each in subjects if singular(name) in map(singular, each.names)]
        if found:
            return found[0]
        if kind in SHELVES and (rule := self.rule(kind, name)):
            return rule
        raise unknown(f"{kind.replace('-', ' ')} of {self.edition}", name, [each.name for each in subjects])

    def search(self, typed: str, kind: str = "") -> list[Subject]:
        """The likeliest first. If no name has those letters, then the names that are a slip or two away."""
        limits.text("A search", typed)
        subjects = [each for each in self.everything() if kind in ("", each.kind)]
        subjects.sort(key=lambda each: fold(each.name))
        if not fold(typed):
            return subjects
        ranks = {each: min(closeness(typed, name) for name in each.names) for each in subjects}
        found = [each for each in subjects if ranks[each] < UNLIKE]
        if not found:
            near = slips_for(typed, [each.name for each in subjects])
            found = [each for each in subjects if each.name in near]
        order = list(KINDS)
        return sorted(found, key=lambda each: (ranks[each], each.is_a_part, order.index(each.kind), len(each.name)))


def closeness(typed: str, name: str) -> int:
    if singular(name) == singular(typed):
        return SAME
    if fold(name).startswith(fold(typed)):
        return STARTS
    if any(run.startswith(fold(typed)) for run in runs_of_words(name)):
        return HAS_THE_WORDS
    words = plain_words(name)
    if all(any(singular(word) in singular(each) for each in words) for word in plain_words(typed)):
        return HAS_THE_LETTERS
    return UNLIKE


indexed = lru_cache(maxsize=3)(Index)


def index_for(edition: str) -> Index:
    return indexed(armoury_for(edition))
