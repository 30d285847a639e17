"""Now For Wrath's unit data: one JSON file for each edition."""

import re
from collections import defaultdict
from dataclasses import replace
from typing import Annotated, Any

from pydantic import AliasChoices, Field, ValidationError

from ..rulebook.book import Rulebook, common_rules
from ..rulebook.editions import edition_named
from ..rulebook.keywords import KEYWORDS, RACES
from ..rulebook.parts import Kind
from ..rulebook.profile import STATS, Gear, Option, Power, Profile, UnitData, range_problem
from ..rulebook.rule_files import Key, fingerprint
from ..support.errors import BadInput
from ..support.words import fold, plain_words
from .gear_definitions import read_gear
from .outside_json import Name, Record, fault, parse_json
from .spellings import COMMON, is_ours, our_action, our_keywords, our_names, our_option
from .unit_names import told_apart, writable

FIELDS = {stat.field: stat.field for stat in STATS if stat.field != "height"} | {
    "movement": "move",
    "attack": "attacks",
}
NEEDED = ("fight", "strength", "defence", "attacks", "wounds")
FLYING_MOVE = 12  # which the 2018 data leaves to the Fly rule
OVAL_WIDTH = 2 / 3  # of its length, where the data gives only that
Figure = Annotated[int, Field(ge=0, le=10_000)]


class Named(Record):
    name: Name


class Change(Record):
    stat: str
    modifier: Annotated[int, Field(ge=-20, le=20)]


class Choice(Named):
    points: Annotated[int, Field(ge=-10_000, le=10_000)] = 0
    uses_definition: Name = ""
    available_in: tuple[Any, ...] = ()
    increment: bool = False
    max: Figure = 1


class Child(Named):
    quantity: Figure = 0
    ignore_models: bool = False  # such as the bearers of a palanquin, who are a part of its model


class Spell(Named):
    casting: Any = 0
    range: Any = 0  # inches, or "Self"


class Entry(Named):
    """A unit or a piece of gear: the file gives both the same shape."""

    points: Figure | None = None
    move: Figure | None = Field(None, validation_alias=AliasChoices("movement", "move"))
    fight: Figure | None = None
    shoot: Figure | None = None
    strength: Figure | None = None
    defence: Figure | None = None
    attacks: Figure | None = Field(None, validation_alias=AliasChoices("attack", "attacks"))
    wounds: Figure | None = None
    courage: Figure | None = None
    intelligence: Figure | None = Field(None, validation_alias=AliasChoices("intelligence", "inttelligence"))
    might: Figure | None = None
    will: Figure | None = None
    fate: Figure | None = None
    race: tuple[Name, ...] = ()
    faction: tuple[Name, ...] = Field((), validation_alias=AliasChoices("faction", "factino"))
    unit_type: tuple[Name, ...] = Field((), validation_alias=AliasChoices("unitType", "uniType", "unitTYpe"))
    keywords: tuple[Name, ...] = Field((), validation_alias=AliasChoices("keywords", "keyword"))
    wargear: tuple[Name, ...] = ()
    special_rules: tuple[Name, ...] = ()
    heroic_actions: tuple[Name, ...] = ()
    options: tuple[Choice, ...] = ()
    factions: tuple[Named | Name, ...] = ()
    available_in: Any = None  # for elite troops, the pairs of hero and army that may take them
    includes: tuple[Named, ...] = ()
    required_children: tuple[Child, ...] = ()
    magical_powers: tuple[Spell, ...] = ()
    base_size: tuple[Name, ...] = ()
    range: Any = None  # of a siege engine, as in ['12"-60"']
    decrease_model_count: int = 0
    type: str = ""
    definition: Annotated[str, Field(max_length=10_000)] = ""
    modifies_stats: tuple[Change, ...] = ()

    @property
    def stats(self) -> dict[str, float]:
        return {field: value for field in FIELDS.values() if (value := getattr(self, field)) is not None}

    @property
    def changes(self) -> tuple[tuple[str, int], ...]:
        return tuple((FIELDS[change.stat], change.modifier) for change in self.modifies_stats if change.stat in FIELDS)

    @property
    def base(self) -> int:
        """Millimetres across. Of an oval, its length; but its width for an engine, a war beast or a chariot."""
        written = "".join(self.base_size)
        size = re.match(r"(\d{2,3})(?:x(\d{2,3}))?", written)
        if not size:
            return 0
        if "oval" in written and (self.reach or {"War Beast", "Chariot"} & set(self.unit_type)):
            return int(size[2]) if size[2] else round(OVAL_WIDTH * int(size[1]))
        return int(size[1])

    @property
    def is_engine(self) -> bool:
        return bool(self.includes and self.strength and not self.fight)

    @property
    def reach(self) -> tuple[int, int] | None:
        inches = re.search(r"\b(\d{1,2})\"?-(\d{1,3})\b", str(self.range))
        return (int(inches[1]), int(inches[2])) if inches and self.is_engine and self.defence and self.wounds else None

    @property
    def powers(self) -> tuple[Power, ...]:
        listed = (each for each in self.magical_powers if each.casting in range(1, 7))
        return tuple(
            Power(each.name, int(each.casting), each.range if each.range in range(100) else 0) for each in listed
        )

    @property
    def is_mount(self) -> bool:
        return bool(self.move) and (self.type == "mount" or "Chariot" in self.unit_type)


class Definition(Named):
    definition: Annotated[str, Field(max_length=10_000)] = ""


class Army(Named):
    alignment: str = ""
    army_bonuses: tuple[Name, ...] = ()
    army_bonus: Annotated[str, Field(max_length=10_000)] = ""  # in 2018 each army has one, with no name of its own


class Tables(Record):
    heroes: list[dict[str, Any]]
    warriors: list[dict[str, Any]]
    gear: tuple[Entry, ...] = ()
    keywords: tuple[Definition, ...] = ()
    army_bonuses: tuple[Definition, ...] = ()
    magical_powers: tuple[Definition, ...] = ()
    factions: tuple[Army, ...] = ()


class File(Record):
    data: Tables


def read_nowforwrath(text: str) -> dict[str, UnitData]:
    """The file's units and gear, under the edition that it is for."""
    tables = parse_json(text, File, "Now For Wrath unit data").data
    if not tables.heroes and not tables.warriors:
        raise BadInput("It has no heroes and no warriors.")
    edition = "2024" if any("intelligence" in unit for unit in tables.heroes + tables.warriors) else "2018"
    reader = Reader(tables, edition)
    units = [reader.unit(unit, "Hero") for unit in tables.heroes]
    units += [reader.unit(unit, "Warrior") for unit in tables.warriors]
    units += reader.commanders()
    profiles = tuple(map(with_race, told_apart([*with_sides(with_forms(units)), *reader.mounts()])))
    bonuses = {army.name: army.army_bonuses for army in tables.factions}
    if edition == "2018":
        book = Rulebook(edition_named(edition))
        bonuses = {name: () if book.bonuses_of(name) else (f"the army bonus of {name}",) for name in bonuses}
    return {edition: UnitData(profiles, tuple(reader.gear()), tuple(reader.notes()), texts_of(tables), bonuses)}


def texts_of(tables: Tables) -> dict[Key, frozenset[str]]:
    """The fingerprint of each rule's text, for the rulebook to hold its entries against."""
    shelves: dict[Kind | None, tuple[Entry | Definition, ...]] = {
        None: (*tables.keywords, *tables.gear),
        Kind.ARMY_BONUS: tables.army_bonuses,
        Kind.POWER: tables.magical_powers,
    }
    texts = defaultdict[Key, frozenset[str]](frozenset)
    for shelf, entries in shelves.items():
        for entry in (entry for entry in entries if entry.definition):
            texts[shelf, fold(entry.name)] |= {fingerprint(entry.definition)}
    return dict(texts)


class Reader:
    """Turns one file's entries into profiles and gear."""

    def __init__(self, tables: Tables, edition: str) -> None:
        self.edition = edition
        self.entries = {fold(entry.name): entry for entry in reversed(tables.gear)}  # of two, the first stands
        self.rules = {fold(rule.name): rule for rule in tables.keywords}
        self.sides = {fold(army.name): army.alignment.lower() for army in tables.factions}
        self.unit_names = {fold(str(unit.get("name"))) for unit in tables.heroes + tables.warriors}
        self.listed: set[str] = set()  # the wargear of the units read so far

    def unit(self, raw: dict[str, Any], rank: str) -> Profile:
        try:
            entry = Entry.model_validate(raw)
        except ValidationError as error:
            name = writable(str(raw.get("name") or "")[:200])
            return Profile(name if fold(name) else "A unit without a name", problem=fault(error))
        listed = [army if isinstance(army, str) else army.name for army in entry.factions]
        armies = tuple(
            dict.fromkeys([*listed, *(name for name in named_in(entry.available_in) if fold(name) in self.sides)])
        )
        sides = {self.sides.get(fold(army), "") for army in listed or armies} & {"good", "evil"}
        children = (child for child in entry.required_children if not child.ignore_models)
        crew = sum(child.quantity for child in children if fold(child.name) in self.unit_names)
        # An option can be listed again, cheaper, for some armies only.
        choices = sorted(entry.options, key=lambda choice: (not choice.available_in, choice.points))
        prices = {fold(choice.name): choice for choice in choices}
        offered = dict.fromkeys(fold(choice.name) for choice in entry.options if choice.name not in entry.wargear)
        profile = self.profile(entry, rank)
        doubt = f"{entry.name} has no Intelligence in the unit data, so its figures may be those of an earlier edition."
        self.listed |= set(profile.wargear)
        return replace(
            profile,
            options=tuple(self.option(prices[key], entry) for key in offered),
            side=sides.pop() if len(sides) == 1 else "",
            armies=armies,
            problem=problem_of(entry) or range_problem(profile.stats),
            models=max(0, (len(entry.includes) or 1) - entry.decrease_model_count + crew),
            members=tuple(writable(member.name) for member in entry.includes),
            reach=entry.reach,
            notes=(doubt,) if self.edition == "2024" and entry.intelligence is None else (),
        )

    def profile(self, entry: Entry, rank: str) -> Profile:
        """What units and mounts have in common."""
        keywords = our_keywords(*entry.race, *entry.faction, *entry.unit_type, *entry.keywords)
        if rank == "Warrior" and any((entry.might, entry.will, entry.fate)) and "Warrior" not in keywords:
            rank = "Hero"
        if rank == "Mount" or not {"Hero", "Warrior"} & set(keywords):
            keywords = tuple(dict.fromkeys([*keywords, rank]))
        stats = {stat: value for stat, value in entry.stats.items() if value or stat != "shoot"}
        rules = self.ours(entry.special_rules)
        if entry.attacks == 0 and attacks_vary(entry):
            stats["attacks"] = stats["wounds"]
        if self.edition == "2018" and "fly" in map(fold, rules):
            stats["move"] = FLYING_MOVE
        actions = dict.fromkeys(our_action(action) or action for action in entry.heroic_actions)
        return Profile(
            writable(entry.name),
            entry.points or 0,
            stats,
            keywords,
            self.ours(entry.wargear),
            rules,
            tuple(actions),
            base=entry.base,
            powers=entry.powers,
        )

    def ours(self, listed: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(name for one in listed for name in ((one,) if self.is_one_thing(one) else our_names(one)))

    def is_one_thing(self, name: str) -> bool:
        """Whether the file defines it as a single piece of gear, whatever its name suggests: "Grasper & Keeper"."""
        entry = self.entries.get(fold(name))
        if entry is None:
            return False
        if entry.includes:  # passengers, such as "Merry & Pippin", go together
            return all(fold(piece.name) in self.unit_names for piece in entry.includes)
        option = our_option(name, 0)
        return not option.removes and (entry.is_mount or not any(map(is_ours, option.adds)))

    def option(self, choice: Choice, unit: Entry) -> Option:
        name = writable(choice.name)
        entry = self.entries.get(fold(choice.uses_definition or name))
        if choice.increment and entry and entry.changes:
            return Option(name, choice.points, changes=entry.changes, most=choice.max)
        if fold(name) == "fly":
            return Option(name, choice.points, (name,), changes=(("move", FLYING_MOVE - (unit.move or 0)),))
        if self.is_one_thing(name):
            return Option(name, choice.points, (name,))
        option = our_option(name, choice.points)
        is_plain = any(is_ours(added) or self.is_one_thing(added) for added in option.adds)
        if entry and (choice.uses_definition or entry.includes) and not is_plain:
            option = replace(option, adds=self.ours(tuple(piece.name for piece in entry.includes or (entry,))))
        return self.exchange(replace(option, most=choice.max) if choice.increment else option, unit)

    def exchange(self, option: Option, unit: Entry) -> Option:
        """Name what an option gives up as the unit lists it. To give up another option is to pay for that one too."""
        listed = {fold(name.partition("(")[0]): name for name in unit.wargear}
        offered = {fold(choice.name): choice.points for choice in unit.options if fold(choice.name) not in listed}
        return replace(
            option,
            points=option.points + sum(offered.get(fold(name), 0) for name in option.removes),
            removes=self.ours(tuple(listed.get(fold(n), n) for n in option.removes if fold(n) not in offered)),
        )

    def commanders(self) -> list[Profile]:
        """The heroes that are listed only as gear, since each is an option that takes another's place."""
        heroes = (entry for key, entry in self.entries.items() if key not in self.unit_names and entry.fight)
        return [self.profile(entry, "Hero") for entry in heroes if "Hero" in entry.unit_type and not problem_of(entry)]

    def mounts(self) -> list[Profile]:
        mounts = [self.profile(entry, "Mount") for entry in reversed(self.entries.values()) if entry.is_mount]
        mounts = [replace(mount, points=0, problem=range_problem(mount.stats, is_mount=True)) for mount in mounts]
        horse = next((mount for mount in mounts if fold(mount.name) == "horse"), None)
        for entry in self.entries.values():
            if horse and (move := self.horse_move(entry)):
                rules = ("Fleetfoot",) if "Fleetfoot" in entry.definition else ()
                mounts.append(replace(horse, name=entry.name, stats={**horse.stats, "move": move}, rules=rules))
        return mounts

    @staticmethod
    def horse_move(entry: Entry) -> int:
        """The Move of a mount that has no stats, but is defined as a faster horse."""
        faster = None if entry.is_mount else re.search(r"is a horse with a Move value of (\d\d?)\b", entry.definition)
        return int(faster[1]) if faster else 0

    def gear(self) -> list[Gear]:
        """The gear that our own table lacks. Armour and shields are ours, so that none is counted twice."""
        gear = [
            read_gear(writable(entry.name), entry.definition, entry.changes, entry.type.lower() == "shield")
            for key, entry in self.entries.items()
            if (self.is_one_thing(entry.name) or (is_ours(entry.name) and "hand-and-a-half" in entry.definition))
            and not (COMMON.candidates(entry.name) or key in FIELDS or entry.stats or self.horse_move(entry))
        ]
        among_rules = (name for name in sorted(self.listed) if fold(name) in self.rules.keys() - self.entries.keys())
        defined = (read_gear(name, self.rules[fold(name)].definition) for name in among_rules if not is_ours(name))
        return [*gear, *(piece for piece in defined if piece.counts_as)]

    def notes(self) -> list[str]:
        """Where the file's figures for wargear differ from ours, which are used."""
        notes = []
        for entry in self.entries.values():
            if not (part := common_rules(edition_named(self.edition)).known(entry.name)):
                continue
            strength = re.match(r'\d+" Range, (\d+) Strength', entry.definition)
            defence = dict(entry.changes).get("defence", part.defence)
            if defence != part.defence:
                notes.append(f"{part.name} adds {defence} Defence in this file. {part.defence} is used.")
            if strength and int(strength[1]) != part.missile:
                notes.append(f"{part.name} has Strength {strength[1]} in this file. {part.missile} is used.")
        return notes


def named_in(condition: Any) -> list[str]:
    """The heroes and armies that a condition names, however deeply."""
    if isinstance(condition, dict):
        return named_in(list(condition.values()))
    if isinstance(condition, list):
        return [name for each in condition for name in named_in(each)]
    return [condition] if isinstance(condition, str) else []


def with_sides(units: list[Profile]) -> list[Profile]:
    """Crew and companions are in no army list. Each takes the side of a keyword that it shares with one side alone."""
    sides = defaultdict(set)
    for unit in units:
        for keyword in unit.keywords if unit.side else ():
            sides[keyword].add(unit.side)

    def placed(unit: Profile) -> Profile:
        found = {side for keyword in unit.keywords if len(sides[keyword]) == 1 for side in sides[keyword]}
        is_placed = bool(unit.side) or len(unit.armies) > 1
        return replace(unit, side=found.pop()) if not is_placed and len(found) == 1 else unit

    return list(map(placed, units))


def attacks_vary(unit: Entry) -> bool:
    """Whether a rule of its own stands for its Attacks, as Gûlavhar's does."""
    book = Rulebook(edition_named("2024"))
    rules = (part for name in unit.special_rules if unit.wounds and (part := book.known(name)))
    return any(effect.get("as_wounds") for part in rules for effect in part.effects)


def with_race(unit: Profile) -> Profile:
    """A unit that the data gives no keywords has those in its name: a Hunter Orc is an Orc."""
    if len(unit.keywords) > 1 or unit.problem or unit.kind == "mount":
        return unit
    words = f" {' '.join(plain_words(unit.name))} "
    found = [keyword for keyword in KEYWORDS if f" {' '.join(plain_words(keyword))} " in words and keyword != "Warrior"]
    note = f"The unit data gives {unit.name} no race, which some rules ask about. Add it, as in '+ Man'."
    has_race = set(found) & set(RACES.split(", "))
    return replace(unit, keywords=(*unit.keywords, *found), notes=unit.notes if has_race else (*unit.notes, note))


def with_forms(units: list[Profile]) -> list[Profile]:
    """A skin-changer is one model with several profiles. Its own name stands for the first, and each has its cost."""
    named, changed = {fold(unit.name): unit for unit in reversed(units)}, {}
    for unit in (unit for unit in units if len(unit.members) > 1 and unit.models == 1):
        forms = [named.get(fold(name)) for name in unit.members]
        if not all(form and not form.problem and form.name.startswith(unit.name) for form in forms):
            continue
        for form in filter(None, forms):
            changed[form] = replace(form, points=unit.points, armies=unit.armies, side=unit.side)
        first, *others = unit.members
        note = f"{unit.name} is taken as {first}. For another form, name {' or '.join(map(repr, others))}."
        changed[unit] = replace(changed[named[fold(first)]], name=unit.name, members=unit.members, notes=(note,))
    return [changed.get(unit, unit) for unit in units]


def problem_of(unit: Entry) -> str:
    """Why a unit cannot be analysed, if it cannot."""
    members = [f"'{name}'" for name in dict.fromkeys(member.name for member in unit.includes)]
    if unit.is_engine:
        return "it is a siege engine"
    if members:
        return f"it stands for several profiles; name one of them, such as {' or '.join(members)}"
    needed = [field for field in NEEDED if unit.stats.get(field) or field != "attacks" or not attacks_vary(unit)]
    if missing := [field.capitalize() for field in needed if not unit.stats.get(field)]:
        return f"the unit data gives it no {', '.join(missing)}"
    return "" if unit.move is not None and unit.courage is not None else "the unit data gives it no Move or Courage"
