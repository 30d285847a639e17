"""The kinds of restriction that army lists put in words. `importers/data/restrictions.toml` has the restrictions."""

from collections.abc import Set
from dataclasses import dataclass
from functools import cached_property

from ..support.words import fold, listing


@dataclass(frozen=True)
class Who:
    """Some sorts of model. Each is written as the traits that a model must have: "Unique + Goblin + Hero".

    A model's traits are its unit's name and keywords, its options, "Hero" or "Warrior", and "Unique" if it is.
    """

    written: tuple[str, ...] = ()

    @cached_property
    def sorts(self) -> tuple[frozenset[str], ...]:
        return tuple(frozenset(map(fold, sort.split(" + "))) for sort in self.written)

    def rank(self, traits: Set[str]) -> int:
        """The place of the first sort that a model is of. One that is of none comes after them all."""
        return next((place for place, sort in enumerate(self.sorts) if sort <= traits), len(self.sorts))

    def fits(self, traits: Set[str]) -> bool:
        return any(sort <= traits for sort in self.sorts)

    def each(self) -> list["Who"]:
        return [Who((sort,)) for sort in self.written]

    def __bool__(self) -> bool:
        return bool(self.written)

    def __str__(self) -> str:
        return listing((sort.replace(" + ", " ") for sort in self.written), "or")


NOBODY = Who()


@dataclass(frozen=True)
class Includes:
    """The army must have one of these, or so many of them in one warband."""

    who: Who
    in_one_warband: int = 0


@dataclass(frozen=True)
class Needs:
    """These can be taken only in an army that has one of some others."""

    who: Who
    one_of: Who


@dataclass(frozen=True)
class Excludes:
    """These cannot be in an army with any of some others."""

    who: Who
    others: Who


@dataclass(frozen=True)
class AtMost:
    """A limit on these: a number of models, a percentage of the army, or the number of some others."""

    who: Who
    models: int = 0
    percent: int = 0
    as_many_as: Who = NOBODY


@dataclass(frozen=True)
class FollowsOnly:
    """These can be in no warband but that of one of these captains."""

    who: Who
    captain: Who


@dataclass(frozen=True)
class LeadsOnly:
    """These captains can lead no warriors but these."""

    captain: Who
    who: Who


@dataclass(frozen=True)
class GeneralsOwn:
    """These can follow this captain only if he is the General."""

    who: Who
    captain: Who


@dataclass(frozen=True)
class Unled:
    """A warband of at least so many of these needs no hero, once the army has every one of `after`."""

    who: Who
    fewest: int
    after: Who = NOBODY


@dataclass(frozen=True)
class Restrictions:
    """All that bear on one army list."""

    includes: tuple[Includes, ...] = ()
    needs: tuple[Needs, ...] = ()
    excludes: tuple[Excludes, ...] = ()
    at_most: tuple[AtMost, ...] = ()
    follows_only: tuple[FollowsOnly, ...] = ()
    leads_only: tuple[LeadsOnly, ...] = ()
    generals_own: tuple[GeneralsOwn, ...] = ()
    unled: tuple[Unled, ...] = ()
    general: Who = NOBODY  # of the first of these sorts that the army has
    general_of_commonest: Who = NOBODY  # the General is of whichever of these sorts the army has most of
    one_warband: Who = NOBODY  # an army of these alone may put any number of its heroes in one warband
    deploys_as_one: bool = False  # it is one warband on the table, however its list is written
    own_allies: Who = NOBODY  # these change who the army's allies are, in ways that we do not check
    wording: str = ""  # a checksum of the army list's additional rules, as they were when we wrote these

    def allow_following(self, follower: Set[str], captain: Set[str]) -> bool:
        """Whether a model with the one set of traits may follow a captain with the other."""
        if any(rule.who.fits(follower) and not rule.captain.fits(captain) for rule in self.follows_only):
            return False
        if "warrior" not in follower:
            return True
        return all(rule.who.fits(follower) for rule in self.leads_only if rule.captain.fits(captain))
