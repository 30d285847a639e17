"""What army lists allow: who may be taken, under whom, with what, and how many."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from ..support.words import fold


class Tier(NamedTuple):
    name: str
    rank: int  # 1 is the highest
    followers: int


VALOUR = Tier("Hero of Valour", 2, 15)
FORTITUDE = Tier("Hero of Fortitude", 3, 12)
INDEPENDENT = Tier("Independent Hero", 5, 0)
TIERS = {
    tier.name: tier
    for tier in (
        Tier("Hero of Legend - Sauron", 1, 24),
        Tier("Hero of Legend", 1, 18),
        VALOUR,
        FORTITUDE,
        Tier("Minor Hero", 4, 6),
        INDEPENDENT,
    )
}
BOWS = "bows"
THROWING_WEAPONS = "throwing weapons"


class Place(NamedTuple):
    """Where a unit stands. Its names are folded."""

    army_list: str = ""
    captain: str = ""
    company: frozenset[str] = frozenset()  # every unit of the army


class Condition(NamedTuple):
    """Something that must hold of a place. Its names are folded."""

    here: frozenset[str] = frozenset()  # each is the army list or the captain
    company: frozenset[str] = frozenset()  # each is the army list, or a unit anywhere in the army

    def holds(self, place: Place) -> bool:
        in_company = all(name == place.army_list or name in place.company for name in self.company)
        return in_company and self.here <= {place.army_list, place.captain}


ANYWHERE = (Condition(),)


def any_holds(conditions: Collection[Condition], place: Place) -> bool:
    return any(condition.holds(place) for condition in conditions)


@dataclass(frozen=True)
class Offer:
    """An option's price, and where it can be had at that price."""

    name: str
    points: int
    where: tuple[Condition, ...] = ANYWHERE
    not_where: tuple[Condition, ...] = ()
    group: str = ""  # a model takes at most one option of a group
    is_group_required: bool = False
    adds_models: int = 0
    rivals: tuple[str, ...] = ()  # units that cannot be in the same army
    needs: tuple[str, ...] = ()  # one of these: another of its options, or a unit in the army

    def is_open(self, place: Place) -> bool:
        return any_holds(self.where, place) and not any_holds(self.not_where, place)


@dataclass(frozen=True)
class Listing:
    """A unit as the army lists have it. A hero who can also join another's warband has a listing for each."""

    name: str
    points: int
    tiers: Mapping[str, Tier] = field(default_factory=dict)  # by folded army list, where it can be a captain
    follows_in: frozenset[str] = frozenset()  # the folded army lists in which it can join a warband
    also_follows: tuple[Condition, ...] = ()
    never_follows: tuple[Condition, ...] = ()
    needs: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # by folded army list: one of these units
    rivals: tuple[str, ...] = ()
    offers: tuple[Offer, ...] = ()
    compulsory: tuple[Offer, ...] = ()
    most_options: int | None = None
    most: int | None = None  # that an army can have
    is_hero: bool = False
    more_followers: int = 0  # than its tier gives, beside its own crew
    exempt: tuple[tuple[str, Condition], ...] = ()  # from a limit on weapons
    general_priority: int = 0  # -1 if it cannot be the General
    members: tuple[str, ...] = ()  # the profiles that it stands for
    crew: tuple[str, ...] = ()  # and those that come with it, one name for each model
    is_attached: bool = False  # it only ever comes with another unit
    has_own_allies: bool = False  # it changes who the army's Historical allies are


class Share(NamedTuple):
    """A limit on the models with a keyword: a percentage of the army, or no more than those with another."""

    keyword: str
    percent: int
    rival: str = ""


@dataclass(frozen=True)
class ArmyList:
    name: str
    side: str = ""
    required: tuple[tuple[str, ...], ...] = ()  # one unit of each
    general: str = ""
    kept_apart: tuple[str, ...] = ()  # warriors with one of these keywords follow only a hero who has it too
    weapon_percents: Mapping[str, int] = field(default_factory=dict)  # where the limit is not a third
    limits_by_keyword: bool = False  # each of `kept_apart` has limits of its own
    shares: tuple[Share, ...] = ()
    forbidden: tuple[tuple[str, ...], ...] = ()  # units and options that cannot all be in one army
    more_followers: int = 0
    break_percent: int = 50
    takes_allies: bool = False
    historical_allies: frozenset[str] = frozenset()  # folded
    wording: str = ""  # a checksum of its additional rules, if it has any

    @property
    def key(self) -> str:
        return fold(self.name)


@dataclass(frozen=True, eq=False)
class ArmyLists:
    """One edition's army lists."""

    lists: Mapping[str, ArmyList]  # by folded name
    listings: tuple[Listing, ...]
    limited: tuple[str, ...]  # the weapons that only a share of the warriors may carry
    is_complete: bool  # or else only the few facts that are shipped
