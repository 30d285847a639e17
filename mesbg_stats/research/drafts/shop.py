"""What a list may be given: the legal ways to equip each unit, within a collection, and what must stay."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations

from ...armies.armoury import AS_GENERAL, NO_HERO, Armoury, plain_name
from ...armies.legality import option_problems
from ...armies.muster import members_of
from ...armies.plan import Entry, Plan, model_of
from ...rulebook.army_lists import Place
from ...rulebook.profile import Option, Profile
from ...support.words import fold

Kit = Entry  # of one model, and with nothing of the list that it came from
MOST_OPTIONS = 3  # that a warrior is tried with


def kit_of(entry: Entry) -> Kit:
    return Entry(entry.unit, 1, entry.options, entry.extras, entry.without)


def with_options(kit: Kit, options: Iterable[Option]) -> Kit:
    assert kit.unit
    return Entry(kit.unit, 1, tuple(sorted(options, key=kit.unit.options.index)))


class Shop:
    def __init__(self, plan: Plan, own: Counter[Kit] | None = None) -> None:
        self.plan = plan
        self.own = own
        self.armoury: Armoury = plan.armoury
        self.is_legal = cache(self._is_legal)
        self.is_analysed = cache(self._is_analysed)
        self.kits = cache(self._kits)
        self.troops = cache(self._troops)
        self.companions = cache(self._companions)
        self.heroes = cache(self._heroes)
        self.cost = cache(self._cost)

    def _is_legal(self, kit: Kit, place: Place) -> bool:
        """Whether the unit can have those options there. A model has one mount, one bow and one of each piece."""
        added = [name for option in set(kit.options) for name in option.adds]
        model = model_of(self.armoury, kit.name, kit.parts)
        is_doubled = (
            len(set(map(fold, added))) < len(added) or sum(bool(self.armoury.catalogue.mount(n)) for n in added) > 1
        )
        is_pointless = not isinstance(model, str) and any("to give up" in note for note in model.notes)
        return not (is_doubled or is_pointless or any(option_problems(self.plan, kit, place)))

    def _is_analysed(self, kit: Kit) -> bool:
        """Whether it can be put on the table. An engine cannot, and so is never bought or sold."""
        members = members_of(self.plan, kit.unit) if kit.unit else []
        models = (model_of(self.armoury, each.name, kit.parts * (each is kit.unit)) for each in members)
        return bool(members) and not any(isinstance(model, str) for model in models)

    def _kits(self, unit: Profile, place: Place) -> list[Kit]:
        """Every legal way to equip a warrior, the cheapest first."""
        forced = self.armoury.compulsory(unit, place)
        free = [o for o in unit.options if o not in forced and self.armoury.offer(unit, o, place)]
        ways = (way for size in range(MOST_OPTIONS + 1) for way in combinations(free, size))
        kits = (with_options(Entry(unit), [*forced, *way]) for way in ways)
        legal = (kit for kit in kits if self.owned(kit) and self.is_legal(kit, place) and self.is_analysed(kit))
        return sorted(legal, key=lambda kit: self.cost(kit, place))

    def _cost(self, kit: Kit, place: Place) -> int:
        return self.plan.price(kit, place) or 0

    def units(self, home: str) -> Iterator[Profile]:
        for unit in self.armoury.units:
            is_real = (
                self.armoury.listings[unit] and not self.armoury.is_attached(unit) and not unit.name.startswith(NO_HERO)
            )
            if is_real and home in self.armoury.homes[unit]:
                yield unit

    def _troops(self, captain: Profile, place: Place) -> list[Kit]:
        """Each warrior that can follow a captain, in each of its kits."""
        warriors = (unit for unit in self.units(place.army_list) if not self.armoury.is_hero(unit))
        followers = (unit for unit in warriors if self.armoury.may_follow(unit, captain, place))
        return [kit for unit in followers for kit in self.kits(unit, place)]

    def _companions(self, captain: Profile, place: Place) -> list[Kit]:
        """Each hero who has no warband but can join this captain's, with no more than it must take."""
        armoury = self.armoury
        heroes = (unit for unit in self.units(place.army_list) if armoury.is_hero(unit) and unit.points)
        unled = (unit for unit in heroes if not armoury.tier(unit, place.army_list))
        return [kit for unit in unled if armoury.may_follow(unit, captain, place) for kit in self.kits(unit, place)[:1]]

    def _heroes(self, home: str) -> list[Kit]:
        """Each hero who can have a warband, with no more than it must take, the cheapest first."""
        units = (
            unit for unit in self.units(home) if self.armoury.tier(unit, home) and not AS_GENERAL.search(unit.name)
        )
        found = (self.kits(unit, Place(home, fold(unit.name)))[:1] for unit in units if unit.points)
        return sorted((kit for kits in found for kit in kits), key=lambda kit: self.cost(kit, Place(home)))

    def serves_as(self, owned: Kit, kit: Kit) -> bool:
        """A hero can leave wargear at home. A warrior written without the option that it must have can have any."""
        if not (kit.unit and owned.unit and plain_name(kit.unit) == plain_name(owned.unit)):
            return False
        ours, theirs = ({fold(option.name) for option in each.options if not option.changes} for each in (kit, owned))
        must_choose = any(offer.is_group_required for each in self.armoury.listings[kit.unit] for offer in each.offers)
        return ours <= theirs if self.armoury.is_hero(kit.unit) else ours == theirs or (must_choose and not theirs)

    def owned(self, kit: Kit) -> bool:
        return self.own is None or any(self.serves_as(each, kit) for each in self.own)

    def has_enough(self, wanted: Counter[Kit]) -> bool:
        """Whether the collection has a model for each, giving each the plainest that will serve."""
        if self.own is None:
            return True
        left = Counter(self.own)
        for kit in sorted(wanted, key=lambda kit: -len(kit.options)):
            needed, serving = wanted[kit], [each for each in left if self.serves_as(each, kit)]
            for each in sorted(serving, key=lambda each: (each.options != kit.options, len(each.options))):
                taken = min(needed, left[each])
                left[each] -= taken
                needed -= taken
            if needed:
                return False
        return True
