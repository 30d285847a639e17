"""The army lists in Now For Wrath's unit data."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any
from zlib import crc32

from pydantic import AliasChoices, Field, ValidationError

from ..rulebook.army_lists import (
    ANYWHERE,
    BOWS,
    THROWING_WEAPONS,
    TIERS,
    ArmyList,
    ArmyLists,
    Condition,
    Listing,
    Offer,
    Share,
)
from ..support.words import fold
from .outside_json import Name, R, Record, parse_json
from .unit_names import writable

WEAPONS = {"bow": BOWS, "throwingWeapon": THROWING_WEAPONS}


class Clause(Record):
    here: Name | tuple[Name, ...] = Field((), alias="in")
    company: Name | tuple[Name, ...] = Field((), alias="with")
    all: tuple["Clause", ...] = ()
    type: str = ""


Names = Name | tuple[Name, ...]
Where = tuple[Names | Clause, ...]


class Choice(Record):
    name: Name
    points: int = 0
    available_in: Where | None = None
    unavailable_in: Where = ()
    unavailable_with: tuple[Name, ...] = ()
    unlocked_by: Names = ()
    choose_one_key: str = Field("", validation_alias=AliasChoices("chooseOneKey", "chooseOnekey"))
    require_choose_one_key: str = ""
    adds_models: int = Field(0, ge=0, le=10)


class Child(Record):
    name: Name
    points: int = 0
    element_property_name: str = ""
    where: Where | None = Field(None, alias="in")
    quantity: int = Field(0, ge=0, le=30)
    ignore_models: bool = False
    must_be_leader: bool = False
    required_children: tuple["Child", ...] = ()


class Membership(Record):
    name: Name
    heroic_tier: str = ""
    unlocked_by: Name | tuple[Name, ...] = ()


class Cap(Record):
    max: int


class Captain(Record):
    """A hero who can lead a unit only in some army, or beside some other hero."""

    name: Name
    available_in: Names = ()
    unlocked_by: Names = ()


class Unit(Record):
    name: Name
    points: int = 0
    factions: tuple[Membership | Name, ...] = ()
    options: tuple[Choice, ...] = ()
    available_in: Where = ()
    unavailable_in: Where = ()
    unavailable_with: tuple[Name, ...] = ()
    unlocked_by: Name | tuple[Name, ...] = ()
    additional_heroes: tuple[Name | Captain, ...] = ()
    required_children: tuple[Child, ...] = ()
    includes: tuple[Child, ...] = ()
    limit_children: tuple[Cap, ...] = ()
    increase_maximum_children: dict[str, int] = Field(default_factory=dict)
    ignore_limits: tuple[Clause, ...] = ()
    unlimited: bool = False
    unique: bool = False
    limit: int | None = None
    count_as_property: str = ""
    leader_priority: int = 0
    cant_be_leader: bool = False
    auto_add_only: bool = False
    unavailable_solo: bool = False
    alliance_rules: Any = None


class Figure(Record):
    """One of the file's many small records of a percentage, a keyword or both."""

    type: str = ""
    value: Name | list[Name] = ""
    percentage: float = Field(0, ge=0, le=100, validation_alias=AliasChoices("percentage", "limitPercentage"))
    compare_with: str = ""


class Faction(Record):
    name: Name
    alignment: str = ""
    parent_faction: Any = None
    required_children: tuple[Child, ...] = ()
    require_one: tuple[list[Name], ...] = ()
    child_matches_required: tuple[Figure, ...] = ()
    keyword_matches: tuple[Name, ...] = ()
    adjust_limits: tuple[Figure, ...] = ()
    override_limits: tuple[Figure, ...] = ()
    override_calculations: tuple[Figure, ...] = ()
    counts: tuple[Figure, ...] = ()
    increase_maximum_children: int = 0
    additional_rules: Any = None
    primary_allies: tuple[Name, ...] = ()


class Tables(Record):
    heroes: list[Any]
    warriors: list[Any]
    factions: tuple[Any, ...] = ()


class File(Record):
    data: Tables
    validations: tuple[Any, ...] = ()


def read_army_lists(text: str, edition: str) -> ArmyLists:
    file = parse_json(text, File, "Now For Wrath unit data")
    factions = list(sound(Faction, file.data.factions))
    combinations = [names(rule.value) for rule in sound(Figure, file.validations) if rule.type.startswith("disallowed")]
    lists = [army_list(faction, combinations, edition) for faction in factions]
    listings = [listing(unit, factions, is_captain=True) for unit in sound(Unit, file.data.heroes) if has_tiers(unit)]
    listings += [listing(unit, factions, is_captain=False) for unit in sound(Unit, file.data.warriors)]
    limited = (BOWS,) if edition == "2018" else (BOWS, THROWING_WEAPONS)
    return ArmyLists({each.key: each for each in lists}, tuple(listings), limited, is_complete=True)


def sound(shape: type[R], records: Sequence[Any]) -> Iterator[R]:
    """The records that have the shape. A unit without one is reported as unchecked in any list that has it."""
    for record in records:
        with suppress(ValidationError):
            yield shape.model_validate(record)


def has_tiers(hero: Unit) -> bool:
    return all(isinstance(army, Membership) and army.heroic_tier in TIERS for army in hero.factions)


def names(value: str | Sequence[str]) -> tuple[str, ...]:
    return (value,) if isinstance(value, str) else tuple(value)


def condition(clause: str | Sequence[str] | Clause | Captain) -> Condition:
    if isinstance(clause, Captain):
        here, company = (clause.name, *names(clause.available_in)), names(clause.unlocked_by)
        return Condition(frozenset(map(fold, here)), frozenset(map(fold, company)))
    if not isinstance(clause, Clause):
        return Condition(frozenset(map(fold, names(clause))))
    clauses = [clause, *clause.all]
    return Condition(
        frozenset(fold(name) for each in clauses for name in names(each.here)),
        frozenset(fold(name) for each in clauses for name in names(each.company)),
    )


def conditions(where: Sequence[Names | Clause | Captain] | None) -> tuple[Condition, ...]:
    return ANYWHERE if where is None else tuple(map(condition, where))


def offer(choice: Choice) -> Offer:
    return Offer(
        writable(choice.name),
        choice.points,
        conditions(choice.available_in),
        conditions(choice.unavailable_in),
        choice.require_choose_one_key or choice.choose_one_key,
        bool(choice.require_choose_one_key),
        choice.adds_models,
        tuple(choice.unavailable_with),
        names(choice.unlocked_by),
    )


def compulsory(unit: Unit, factions: list[Faction]) -> Iterator[Offer]:
    """The options that a unit must take: the file has some with the unit, and some with the army list."""
    for child in unit.required_children:
        if child.element_property_name == "options":
            yield Offer(writable(child.name), child.points, conditions(child.where))
    for faction in factions:
        for hero in (hero for hero in faction.required_children if fold(hero.name) == fold(unit.name)):
            options = (child for child in hero.required_children if child.element_property_name == "options")
            yield from (Offer(writable(child.name), child.points, conditions([faction.name])) for child in options)


def listing(unit: Unit, factions: list[Faction], *, is_captain: bool) -> Listing:
    armies = [Membership(name=army) if isinstance(army, str) else army for army in unit.factions]
    crew = (child for child in unit.required_children if child.element_property_name != "options")
    bearers = sum(child.quantity for child in unit.required_children if child.ignore_models)  # who are no models
    found = Listing(
        writable(unit.name),
        unit.points,
        needs={fold(army.name): needed for army in armies if (needed := names(army.unlocked_by or unit.unlocked_by))},
        rivals=tuple(unit.unavailable_with),
        offers=tuple(map(offer, unit.options)),
        compulsory=tuple(compulsory(unit, factions)),
        most_options=min((cap.max for cap in unit.limit_children), default=None),
        most=unit.limit or (1 if unit.unique or (is_captain and not unit.unlimited) else None),
        is_hero=is_captain or unit.unique or unit.count_as_property == "heroes",
        more_followers=unit.increase_maximum_children.get("warriors", 0) - bearers,
        exempt=tuple((WEAPONS[each.type], condition(each)) for each in unit.ignore_limits if each.type in WEAPONS),
        general_priority=-1 if unit.cant_be_leader else unit.leader_priority,
        members=tuple(member.name for member in unit.includes),
        crew=tuple(child.name for child in crew if not child.ignore_models for _ in range(child.quantity)),
        is_attached=unit.auto_add_only or unit.unavailable_solo,
        has_own_allies=bool(unit.alliance_rules),
    )
    if is_captain:
        tiers = {fold(army.name): TIERS[army.heroic_tier] for army in armies}
        return replace(found, tiers=tiers)
    return replace(
        found,
        follows_in=frozenset(fold(army.name) for army in armies),
        also_follows=conditions([*unit.available_in, *unit.additional_heroes]),
        never_follows=conditions(unit.unavailable_in),
    )


def army_list(faction: Faction, combinations: list[tuple[str, ...]], edition: str) -> ArmyList:
    heroes = faction.required_children
    limits = [limit for limit in (*faction.adjust_limits, *faction.override_limits) if limit.type in WEAPONS]
    matches = [*faction.keyword_matches, *(str(match.value) for match in faction.child_matches_required)]
    return ArmyList(
        faction.name,
        faction.alignment.lower(),
        required=(*((hero.name,) for hero in heroes), *map(tuple, faction.require_one)),
        general=next((hero.name for hero in heroes if hero.must_be_leader), ""),
        kept_apart=tuple(dict.fromkeys(matches)),
        weapon_percents={WEAPONS[limit.type]: int(limit.percentage) for limit in limits},
        limits_by_keyword=bool(faction.override_limits),
        shares=tuple(Share(str(n.value), int(n.percentage), n.compare_with) for n in faction.counts if n.percentage),
        forbidden=tuple(combination[1:] for combination in combinations if combination[:1] == (faction.name,)),
        more_followers=faction.increase_maximum_children,
        break_percent=next((int(figure.percentage) for figure in faction.override_calculations), 50),
        takes_allies=edition == "2018" and not faction.parent_faction,
        historical_allies=frozenset(map(fold, faction.primary_allies)),
        wording=checksum(faction.additional_rules),
    )


def checksum(rules: Any) -> str:
    """It tells whether an army list's rules in words are still those that our restrictions were written from."""
    if not rules:
        return ""
    return f"{crc32(fold(str(rules)).encode()):08x}"
