"""One edition's units, joined to the army lists that they belong to."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

from ..importers.army_lists import imported_army_lists, shipped_army_lists
from ..importers.restrictions import restrictions_of
from ..importers.unit_names import slip_for
from ..models.catalogue import Catalogue, catalogue_for
from ..models.model import Model
from ..models.model_text import parse_model
from ..rulebook.army_lists import INDEPENDENT, ArmyList, Listing, Offer, Place, Tier, any_holds
from ..rulebook.editions import Edition, edition_named
from ..rulebook.profile import Option, Profile
from ..rulebook.restrictions import Restrictions
from ..support.words import fold
from .tokens import words_of

NO_HERO = "No Hero"  # stands in the unit data for the captain of a warband that needs none
VERSION = re.compile(r" \(version \d+\)$")
UPGRADE = re.compile(r"upgrade (.+) to ", re.IGNORECASE)  # of another option, which its price takes in
AS_GENERAL = re.compile(r" \(?Leader\)?$")  # the profile that an army list gives to a hero who is its General


class Armoury:
    """Answers what the army lists say of a unit. A player's own profiles are in none."""

    def __init__(self, catalogue: Catalogue, edition: Edition) -> None:
        self.catalogue, self.edition = catalogue, edition
        imported = imported_army_lists(edition.profiles) if catalogue.has_imports else None
        book = imported or shipped_army_lists(edition.profiles)
        self.lists, self.limited, self.is_complete = book.lists, book.limited, book.is_complete
        self.by_words = {list_words(army.name): army for army in self.lists.values()}
        self.units = list(catalogue.units.values())
        named = defaultdict(list)
        for listing in book.listings:
            named[fold(listing.name)].append(listing)
        self.listings: dict[Profile, list[Listing]] = {}
        for unit in self.units:
            namesakes = named[fold(VERSION.sub("", unit.name))]
            self.listings[unit] = [each for each in namesakes if each.points == unit.points] or namesakes
        self.homes = {unit: self.lists_with(unit) for unit in self.units}
        self.traits = {unit: self.traits_of(unit) for unit in self.units}

    def lists_with(self, unit: Profile) -> frozenset[str]:
        """The army lists in which a unit can be taken at all."""
        keys = set() if self.listings[unit] else set(map(fold, unit.armies))
        for listing in self.listings[unit]:
            keys |= {*listing.tiers, *listing.follows_in}
            for condition in listing.also_follows:
                named = condition.here & self.lists.keys()
                captains = filter(None, map(self.catalogue.exactly, condition.here))
                keys |= named or {key for hero in captains for each in self.listings[hero] for key in each.tiers}
        return frozenset(keys & self.lists.keys())

    def traits_of(self, unit: Profile) -> frozenset[str]:
        """The folded words by which a restriction can pick a unit out."""
        traits = keywords_of(unit) - {"hero", "warrior", "unique"}
        traits |= {plain_name(unit), "hero" if self.is_hero(unit) else "warrior"}
        if self.is_unique(unit):
            traits.add("unique")
        return frozenset(traits)

    def restrictions(self, army: str) -> Restrictions:
        return restrictions_of(self.edition.profiles, army)

    def army_list(self, name: str, *, loosely: bool = False) -> ArmyList | None:
        """The army list of that name, whatever its plurals and articles, or loosely its spelling too."""
        name = re.sub(r"\(?\b(?:legacy|legendary legion|LL)\b\)?", "", name, flags=re.IGNORECASE)
        if (found := self.by_words.get(list_words(name))) or not loosely:
            return found
        return self.lists.get(fold(slip_for(name, (army.name for army in self.lists.values())) or ""))

    def is_hero(self, unit: Profile) -> bool:
        listings = self.listings[unit]
        return any(each.is_hero for each in listings) if listings else unit.kind == "hero"

    def is_unique(self, unit: Profile) -> bool:
        return any(each.most for each in self.listings[unit]) and not AS_GENERAL.search(unit.name)

    def is_attached(self, unit: Profile) -> bool:
        """Whether it is only ever a part of another unit: a crew, a dog, one of a pair."""
        return bool(self.listings[unit]) and all(each.is_attached for each in self.listings[unit])

    def brings(self, unit: Profile) -> list[Profile]:
        """The members of a group, and the crew or companions of any unit, a profile for each model."""
        names = [name for each in self.listings[unit][:1] for name in (*each.members, *each.crew)]
        return list(filter(None, map(self.catalogue.exactly, names)))

    def tier(self, unit: Profile, army: str) -> Tier | None:
        return next((each.tiers[army] for each in self.listings[unit] if army in each.tiers), None)

    def room(self, unit: Profile, army: str) -> int:
        """How many followers a captain can have."""
        tier = self.tier(unit, army)
        if tier is None or tier is INDEPENDENT:
            return 0
        own = next(each for each in self.listings[unit] if army in each.tiers)
        return max(0, tier.followers + self.lists[army].more_followers + own.more_followers - len(own.crew))

    def may_follow(self, unit: Profile, captain: Profile, place: Place) -> bool:
        army = self.lists[place.army_list]
        strangers = (keywords_of(unit) - keywords_of(captain)) & set(map(fold, army.kept_apart))
        listings = self.listings[unit]
        if any(any_holds(each.never_follows, place) for each in listings):
            return False
        if not self.restrictions(army.key).allow_following(self.traits[unit], self.traits[captain]):
            return False
        if self.tier(unit, army.key) is INDEPENDENT or any(any_holds(each.also_follows, place) for each in listings):
            return True
        return any(army.key in each.follows_in for each in listings) and (self.is_hero(unit) or not strangers)

    def offer(self, unit: Profile, option: Option, place: Place) -> Offer | None:
        """The best terms on which an option can be had there, if it can."""
        listings = self.listings[unit]
        listings = [each for each in listings if place.army_list in (*each.tiers, *each.follows_in)] or listings
        offers = [offer for each in listings for offer in each.offers if fold(offer.name) == fold(option.name)]
        forced = [offer for offer in self.forced(unit, place) if fold(offer.name) == fold(option.name)]
        is_listed = any(fold(o.name) == fold(option.name) for each in self.listings[unit] for o in each.offers)
        if not is_listed:
            return Offer(option.name, option.points)
        open_offers = [offer for offer in offers if offer.is_open(place)]
        return min(open_offers + forced, key=lambda offer: offer.points, default=None)

    def price(self, unit: Profile, option: Option, place: Place) -> int:
        """What an option costs there. An exchange of another option pays for that one too, as in model text."""
        offer = self.offer(unit, option, place) if place.army_list else None
        listed = [o.points for each in self.listings[unit] for o in each.offers if fold(o.name) == fold(option.name)]
        return option.points - max(0, max(listed, default=0) - offer.points) if offer else option.points

    def cost(self, unit: Profile, options: Sequence[Option], place: Place) -> int:
        upgraded = {fold(found[1]) for option in options if (found := UPGRADE.match(option.name))}
        return unit.points + sum(self.price(unit, o, place) for o in options if fold(o.name) not in upgraded)

    def forced(self, unit: Profile, place: Place) -> list[Offer]:
        return [offer for each in self.listings[unit] for offer in each.compulsory if offer.is_open(place)]

    def compulsory(self, unit: Profile, place: Place) -> list[Option]:
        names = {fold(offer.name) for offer in self.forced(unit, place)}
        return [option for option in unit.options if fold(option.name) in names]

    def model(self, parts: Iterable[str]) -> Model:
        return parse_model(" + ".join(parts), self.edition.name)


def list_words(name: str) -> tuple[str, ...]:
    return tuple(word for word in words_of(name) if word not in ("the", "and"))


def keywords_of(unit: Profile) -> set[str]:
    return set(map(fold, unit.keywords))


def plain_name(unit: Profile | str) -> str:
    """A unit's folded name, which its other listings and its profile as the General share."""
    return fold(AS_GENERAL.sub("", VERSION.sub("", unit if isinstance(unit, str) else unit.name)))


def armoury_for(edition: str) -> Armoury:
    rules = edition_named(edition)
    return joined(catalogue_for(rules), rules)


joined = lru_cache(maxsize=4)(Armoury)
