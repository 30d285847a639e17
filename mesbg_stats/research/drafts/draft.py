"""A list while it is being changed: models go in and out, and then the points are spent."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from ...armies.legality import allowances, carries, is_exceeded, problems_of
from ...armies.plan import Entry, Plan
from ...rulebook.army_lists import Place
from ...rulebook.profile import Profile
from ...rulebook.restrictions import AtMost
from ...support import limits
from ...support.words import fold
from .shop import Kit, Shop, kit_of

FEWEST_FOLLOWERS = 4  # that make a further captain worth its points


@dataclass(eq=False)
class Band:
    captain: Kit
    home: str
    followers: Counter[Kit] = field(default_factory=Counter)
    is_general: bool = False

    @property
    def hero(self) -> Profile:
        assert self.captain.unit
        return self.captain.unit


class Draft:
    """`kept` has the models that must stay. What was just bought is `wanted`, and is the last to go."""

    def __init__(self, shop: Shop, bands: list[Band], limit: int, kept: Counter[Kit]) -> None:
        self.shop, self.armoury, self.bands, self.limit, self.kept = shop, shop.armoury, bands, limit, kept
        self.wanted: set[Kit] = set()

    @classmethod
    def of(cls, plan: Plan, shop: Shop, limit: int, kept: Counter[Kit]) -> "Draft":
        bands = []
        for number, (band, home) in enumerate(zip(plan.bands, plan.homes, strict=True)):
            bands.append(Band(kit_of(band[0]), home, is_general=number == plan.general))
            for entry in (replace(band[0], count=band[0].count - 1), *band[1:]):
                bands[-1].followers += Counter({kit_of(entry): entry.count})
        return cls(shop, bands, limit, kept)

    def copy(self) -> "Draft":
        bands = [replace(band, followers=Counter(band.followers)) for band in self.bands]
        return Draft(self.shop, bands, self.limit, self.kept)

    def plan(self) -> Plan:
        """Its General stays so, unless a new hero outranks it."""
        bands = [(b.captain, *(replace(kit, count=n) for kit, n in b.followers.items())) for b in self.bands]
        homes = tuple(band.home for band in self.bands)
        stated_limit = self.limit if self.shop.plan.points_limit else None
        plan = replace(self.shop.plan, bands=tuple(bands), homes=homes, points_limit=stated_limit)
        for number, band in enumerate(self.bands):
            if band.is_general and plan.general is not None and plan.standing(number) <= plan.standing(plan.general):
                bands[number] = (replace(band.captain, is_general=True), *bands[number][1:])
        return replace(plan, bands=tuple(bands))

    def place(self, band: Band) -> Place:
        heroes = frozenset(fold(each.captain.name) for each in self.bands)
        return Place(band.home, fold(band.captain.name), heroes)

    @property
    def troops(self) -> Counter[Kit]:
        return sum((band.followers for band in self.bands), Counter())

    @property
    def models(self) -> Counter[Kit]:
        return Counter(band.captain for band in self.bands) + self.troops

    @property
    def spare(self) -> int:
        spent = 0
        for band in self.bands:
            place = self.place(band)
            spent += sum(n * self.shop.cost(kit, place) for kit, n in ((band.captain, 1), *band.followers.items()))
        return self.limit - spent

    def room(self, band: Band) -> int:
        size = sum(count * kit.unit.models for kit, count in band.followers.items() if kit.unit)
        return self.armoury.room(band.hero, band.home) - size

    def can_join(self, kit: Kit, band: Band) -> bool:
        place = self.place(band)
        if not kit.unit or self.room(band) < kit.unit.models:
            return False
        if self.is_for_the_general(kit, band) and self.bands.index(band) != self.plan().general:
            return False
        is_own_profile = not self.armoury.listings[kit.unit]
        return is_own_profile or (
            self.armoury.may_follow(kit.unit, band.hero, place) and self.shop.is_legal(kit, place)
        )

    def is_for_the_general(self, kit: Kit, band: Band) -> bool:
        """Whether a warrior can follow this captain only if he is the General."""
        is_one_of = self.shop.plan.is_one_of
        rules = self.armoury.restrictions(band.home).generals_own
        return any(is_one_of(kit, rule.who) and is_one_of(band.captain, rule.captain) for rule in rules)

    def caps_on(self, kit: Kit) -> list[AtMost]:
        """The army lists' limits on the number of such models."""
        homes = {band.home for band in self.bands}
        rules = (rule for home in homes for rule in self.armoury.restrictions(home).at_most)
        return [rule for rule in rules if self.shop.plan.is_one_of(kit, rule.who)]

    def add(self, kit: Kit, *, if_affordable: bool = False) -> bool:
        """Put one more in a warband that has room, beside its like if it can be."""
        bands = sorted(self.bands, key=lambda band: (kit not in band.followers, -self.room(band)))
        band = next((band for band in bands if self.can_join(kit, band)), None)
        if not band or not self.shop.has_enough(self.models + Counter([kit])):
            return False
        band.followers[kit] += 1
        is_limited = self.caps_on(kit) or any(carries(self.shop.plan, kit, weapon) for weapon in self.armoury.limited)
        if if_affordable and (self.spare < 0 or (is_limited and kit in self.over_the_limits())):
            band.followers -= Counter([kit])
            return False
        return True

    def can_spare(self, kit: Kit) -> bool:
        return self.models[kit] > self.kept[kit]

    def remove(self, kit: Kit) -> bool:
        bands = [band for band in self.bands if kit in band.followers]
        if not bands or not self.can_spare(kit):
            return False
        min(bands, key=lambda band: band.followers[kit]).followers -= Counter([kit])
        return True

    def reseat(self, band: Band) -> None:
        """Find a place for each follower of a warband that has lost or changed its captain. The rest are sold."""
        followers, band.followers = band.followers, Counter()
        for kit in sorted(followers.elements(), key=lambda kit: not self.kept[kit]):
            if band in self.bands and self.can_join(kit, band):
                band.followers[kit] += 1
            else:
                self.add(kit)

    def over_the_limits(self) -> list[Kit]:
        """The warriors of whom, or of whose weapons, there are too many."""
        plan = self.plan()
        weapons = {each.weapon for each in allowances(plan) if each.carried > each.most}
        return [
            kit
            for kit in self.troops
            if any(carries(plan, kit, weapon) for weapon in weapons)
            or any(is_exceeded(plan, rule) for rule in self.caps_on(kit))
        ]

    def balanced(self, mix: Counter[Kit] | None = None) -> bool:
        """Sell or buy to meet the points, keeping the mix of troops, and say whether the list is then legal."""
        mix = mix or self.troops
        self.sell(mix)
        self.buy(mix)
        is_owned = self.shop.has_enough(self.models) and not self.kept - self.models
        return self.spare >= 0 and is_owned and not any(problems_of(self.plan()))

    def sell(self, mix: Counter[Kit]) -> None:
        """A banner is sold after the other warriors, and what is wanted last of all."""
        while (offending := self.over_the_limits()) or self.spare < 0:
            troops = self.troops
            able = [kit for kit in offending or troops if self.can_spare(kit)]
            if not able:
                return
            able = [kit for kit in able if kit not in self.wanted] or able
            able = [kit for kit in able if not is_standard(kit)] or able
            self.remove(max(able, key=lambda kit: ((troops[kit] - 0.5) / (mix[kit] or 1), troops[kit])))

    def buy(self, mix: Counter[Kit]) -> None:
        """More bodies first; then a captain to lead yet more; and with what is left, wargear."""
        usual = [kit for kit in mix if kit.unit and not self.armoury.is_hero(kit.unit) and not is_standard(kit)]
        while self.models.total() < limits.BATTLE_MODELS:
            troops = self.troops
            wished = sorted(usual, key=lambda kit: (troops[kit] + 0.5) / mix[kit])
            if any(self.add(kit, if_affordable=True) for kit in wished):
                continue
            if not self.add_rearmed(wished) and not self.recruit(usual):
                break
        others = dict.fromkeys(kit for band in self.bands for kit in self.shop.troops(band.hero, self.place(band)))
        for kit in sorted((kit for kit in others if not is_standard(kit)), key=lambda kit: bool(kit not in usual)):
            while self.add(kit, if_affordable=True):
                pass
        while not others and self.enlist():
            pass
        while self.spare and (self.upgrade() or self.upgrade(usual) or self.recruit(usual, followers=0)):
            pass

    def add_rearmed(self, wished: list[Kit]) -> bool:
        """Add one of these warriors with other wargear, if it is only a limit on its weapon that keeps it out."""
        for kit in wished:
            trial = self.copy()
            if not trial.add(kit) or trial.spare < 0:
                continue
            offered = (each for band in self.bands for each in self.shop.troops(band.hero, self.place(band)))
            others = [each for each in offered if each.unit is kit.unit and not is_standard(each)]
            others.sort(key=lambda each: len(pieces(each) ^ pieces(kit)))
            if any(self.add(each, if_affordable=True) for each in others):
                return True
        return False

    def recruit(self, troops: list[Kit], followers: int = FEWEST_FOLLOWERS) -> bool:
        """Add a common captain, if the points run to it and so many followers."""
        home = self.bands[0].home
        cheapest = min((self.shop.cost(kit, Place(home)) for kit in troops), default=0)
        for kit in self.shop.heroes(home) if troops else ():
            band = Band(kit, home)
            if self.armoury.is_unique(band.hero) or self.room(band) < FEWEST_FOLLOWERS:
                continue
            self.bands.append(band)
            able = (each for each in troops if self.can_join(each, band))
            is_useful = any(self.shop.has_enough(self.models + Counter([each][:followers])) for each in able)
            if is_useful and self.spare >= followers * cheapest:
                return True
            self.bands.pop()
        return False

    def companions(self) -> list[Kit]:
        """The heroes who could yet join a warband."""
        present = {kit.unit for kit in self.models}
        offered = (kit for band in self.bands for kit in self.shop.companions(band.hero, self.place(band)))
        return [kit for kit in dict.fromkeys(offered) if kit.unit not in present]

    def enlist(self) -> bool:
        """Add the dearest hero that can be afforded, for an army that has no warriors."""
        home = self.bands[0].home
        heroes = sorted(
            [*self.shop.heroes(home), *self.companions()], key=lambda kit: -self.shop.cost(kit, Place(home))
        )
        return any(self.take_on(kit, home) for kit in heroes)

    def take_on(self, hero: Kit, home: str) -> bool:
        """Add a hero, with a warband of its own if it can have one, if the list is then legal and within its points."""
        trial = self.copy()
        if hero in self.shop.heroes(home):
            trial.bands.append(Band(hero, home))
        elif not trial.add(hero):
            return False
        if trial.spare < 0 or not self.shop.has_enough(trial.models) or any(problems_of(trial.plan())):
            return False
        self.bands = trial.bands
        return True

    def upgrade(self, troops: Sequence[Kit] = ()) -> bool:
        """Give one model more wargear, or make it one of these dearer troops. What was just bought stays as it is."""
        for band in self.bands:
            place = self.place(band)
            for old in list(band.followers) if troops else [band.captain, *band.followers]:
                if old in self.wanted or not old.unit or not self.can_spare(old):
                    continue
                for new in troops or [kit for kit in self.shop.kits(old.unit, place) if pieces(old) < pieces(kit)]:
                    extra = self.shop.cost(new, place) - self.shop.cost(old, place)
                    if 0 < extra <= self.spare and self.exchange(band, old, new):
                        return True
        return False

    def exchange(self, band: Band, old: Kit, new: Kit) -> bool:
        before = band.captain, Counter(band.followers)
        if old is band.captain:
            band.captain = new
        else:
            band.followers = band.followers - Counter([old]) + Counter([new])
        if self.shop.has_enough(self.models) and not any(problems_of(self.plan())):
            return True
        band.captain, band.followers = before
        return False


def pieces(kit: Entry) -> set[str]:
    return {fold(name) for option in kit.options for name in option.adds or (option.name,)}


def is_standard(kit: Kit) -> bool:
    """Whether it carries something of which an army wants only one or two."""
    return any(word in piece for piece in pieces(kit) for word in ("banner", "warhorn", "wardrum"))
