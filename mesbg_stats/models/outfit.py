"""Fit a model out: start from a profile, then add and remove parts one at a time."""

from dataclasses import replace
from typing import Any

from ..importers.unit_names import name_key
from ..rulebook.editions import Edition
from ..rulebook.parts import Kind, Part
from ..rulebook.profile import STATS, Gear, Option, Profile
from ..rulebook.verbs import GRANT
from ..support.errors import BadInput, Impossible
from ..support.words import fold, listing, unknown
from .catalogue import Catalogue
from .model import Model
from .pricing import cheapest_cover
from .resolver import ask
from .scene import Scene

FIELDS = {stat.field: stat.field for stat in STATS} | {"defence": "bare_defence", "height": "written_height"}
LEAST, MOST = {stat.field: stat.least for stat in STATS}, {stat.field: stat.most for stat in STATS}
HANDS = {"one hand", "two hands", "support"}
REPLACES = ("any armour", "any shield")  # a model has one of each


class Outfitter:
    """Builds one model."""

    def __init__(self, profile: Profile | None, edition: Edition, catalogue: Catalogue) -> None:
        self.profile, self.edition, self.catalogue = profile, edition, catalogue
        self.rules, self.options = catalogue.rules, profile.options if profile else ()
        self.stats: dict[str, Any] = {"courage": edition.courage}
        self.parts: list[Part] = []
        self.mount: Model | None = None
        self.unknown: list[str] = []
        self.notes: list[str] = []
        self.added: list[Part] = []  # by the player, by name or through an option
        self.taken: list[Option] = []  # by name
        self.paid_for: set[str] = set()  # the wargear that the profile and those options bring
        self.counted: list[Gear] = []  # listed gear, whose changes the profile's stats already count
        if profile:
            self.wear(profile)
        self.arm("hand weapon")
        self.paid_for = set(self.wargear())

    def wear(self, profile: Profile) -> None:
        if profile.problem:
            raise Impossible(f"{profile.name} cannot be analysed: {profile.problem}.")
        self.stats |= {FIELDS[stat]: value for stat, value in profile.stats.items()}
        self.parts += map(self.keyword, profile.keywords)
        self.notes += profile.notes
        for name in (*profile.wargear, *profile.rules):
            self.add_listed(name)
        self.counted = self.gear()
        self.unknown = [name for name in self.unknown if not self.named(name)]  # listed again, without its brackets
        if "defence" in profile.stats:
            self.stats["bare_defence"] -= self.model("").wargear_defence

    def keyword(self, name: str) -> Part:
        """A keyword, with any rules that it carries."""
        part = self.rules.known(name) if name in self.rules.keywords.values() else None
        return part if part and part.kind is Kind.KEYWORD else Part(name, Kind.KEYWORD)

    def join(self, typed: str) -> None:
        """Give it the bonuses of an army list."""
        army = self.catalogue.army(typed)
        if not army:
            raise unknown(f"army of {self.edition.name}", typed, self.catalogue.armies())
        listed = {fold(name): name for name in (*self.catalogue.bonuses.get(army, ()), *self.rules.bonuses_of(army))}
        for name in listed.values():
            if bonus := self.rules.known(name, Kind.ARMY_BONUS):
                self.put_on(bonus)
            else:
                self.unknown.append(self.rules.why_not(name, Kind.ARMY_BONUS))

    def arm(self, weapon: str) -> None:
        if not any(part.counts_as("melee") or part.name == "unarmed" for part in self.parts):
            self.add_listed(weapon)

    def find(self, name: str) -> Part | Profile | None:
        """A mount, an entry of the rulebook, or imported gear that has none."""
        gear = self.imported(name)
        return self.catalogue.mount(name) or (self.rules.gear_part(gear) if gear else self.rules.known(name))

    def imported(self, name: str) -> Gear | None:
        """Gear that we know only from what its text plainly says."""
        gear = self.catalogue.gear(name)
        if not gear or self.rules.written(name) or (self.rules.known(name) and not gear.counts_as):
            return None
        return gear

    def key(self, name: str) -> str:
        """The one name that all spellings of a piece of wargear share."""
        found = self.find(name)
        return found.name if found else name

    def option(self, name: str) -> Option | None:
        return next((option for option in self.options if name_key(option.name) == name_key(name)), None)

    def gear(self) -> list[Gear]:
        """The imported gear that it carries."""
        carried = (self.catalogue.gear(part.name) for part in self.parts if part.kind is Kind.WARGEAR)
        return [gear for gear in carried if gear]

    def wargear(self) -> list[str]:
        mount = [self.mount.name] if self.mount else []
        return [part.name for part in self.parts if part.kind is Kind.WARGEAR] + mount

    def add_listed(self, name: str) -> None:
        """Add something that a profile or an option lists. What we do not know is named beside the results."""
        found = self.find(name)
        if isinstance(found, Part) and found.kind not in (Kind.WARGEAR, Kind.RULE):
            found = None
        if isinstance(found, Profile) and self.profile and self.profile.kind == "mount":
            found = None  # a mount rides nothing
        if found:
            self.put_on(found)
        elif self.rules.why_not(name) not in self.unknown:
            self.unknown.append(self.rules.why_not(name))

    def put_on(self, found: Part | Profile) -> None:
        if isinstance(found, Profile):
            outfitter = Outfitter(found, self.edition, self.catalogue)
            self.mount = replace(outfitter.model(found.name), notes=found.notes)
            return
        replaced = [tag for tag in REPLACES if found.counts_as(tag)]
        replaced += ["melee"] if found.name == "unarmed" else ["unarmed"] if found.counts_as("melee") else []
        self.parts = [part for part in self.parts if part != found and not any(map(part.counts_as, replaced))]
        self.parts.append(found)
        if found.doubt:
            self.notes.append(found.doubt)

    def add(self, name: str) -> None:
        """Add what the player wrote: a part, one of the profile's options, or several pieces of wargear."""
        found, option, bundle = self.find(name), self.option(name), Option.named(name, 0)
        if option and not (found and self.is_only(option, found)):
            self.take(option)
        elif found:
            self.add_found(found)
        elif keyword := self.catalogue.keyword(name):
            self.put_on(self.keyword(keyword))
        elif effect := self.rules.plain_effect(name):
            self.put_on(effect)
        elif bundle.adds and bundle.adds != (name,) and all(self.find(n) or self.option(n) for n in bundle.adds):
            for piece in bundle.removes:
                self.remove(piece)
            for piece in bundle.adds:
                self.add(piece)
        elif fold(name) not in map(fold, self.unknown):
            self.rules.find(name)  # a rule whose brackets are wrong says so
            raise unknown("part", name, self.names())

    def is_only(self, option: Option, found: Part | Profile) -> bool:
        """Whether an option is just this wargear. That is priced at the end, when it may be part of a bundle."""
        is_wargear = isinstance(found, Profile) or found.kind is Kind.WARGEAR
        return (
            is_wargear and not option.removes and not option.changes and [*map(self.key, option.adds)] == [found.name]
        )

    def add_found(self, found: Part | Profile) -> None:
        if isinstance(found, Part):
            self.check(found)
            self.added.append(found)
            if self.profile and found in self.parts and found.kind in (Kind.WARGEAR, Kind.RULE):
                self.notes.append(f"{self.profile.name} already has {found}.")
        self.put_on(found)

    def check(self, part: Part) -> None:
        if part.name in self.edition.forbids:
            raise Impossible(f"{part.name} is a {part.kind.value} that the {self.edition.name} edition does not have.")
        for detail in self.rules.keyword_details(part):
            if not self.catalogue.keyword(detail):
                raise unknown(f"keyword in {part.name}:", detail, self.catalogue.keywords)

    def names(self) -> list[str]:
        options = (option.name for option in self.options)
        return [*self.rules.names(named=True), *self.catalogue.part_names(), *options]

    def take(self, option: Option) -> None:
        if self.taken.count(option) >= option.most:
            self.notes.append(f"{option.name} is written more often than it can be taken, which is {option.most}.")
            return
        self.taken.append(option)
        for name in option.removes:
            if not self.take_off(name):
                self.notes.append(f"There is no {name} to give up for '{option.name}'.")
        for name in option.adds:
            self.add_listed(name)
            self.paid_for.add(self.key(name))
            self.added += (part for part in self.parts if part.name == self.key(name))
        if option.removes:
            self.arm("hand weapon")
            self.paid_for.add("hand weapon")
        self.change(self.stats, option.changes)

    @staticmethod
    def change(stats: dict[str, Any], changes: tuple[tuple[str, int], ...]) -> None:
        for stat, step in changes:
            value = stats.get(FIELDS[stat], getattr(Model, FIELDS[stat])) + step
            stats[FIELDS[stat]] = value if stat == "defence" else min(MOST[stat], max(LEAST[stat], value))

    def named(self, name: str) -> list[Part]:
        """The parts that a name stands for: itself or, failing that, its kind ("armour" for heavy armour)."""
        found = self.find(name)
        itself = [part for part in self.parts if part == found or fold(name) in (fold(part.name), fold(str(part)))]
        if itself or not isinstance(found, Part) or found.kind is not Kind.WARGEAR:
            return itself
        if found.name.endswith(" weapon") and found.counts_as("melee"):  # of any family, but held in the same way
            return [part for part in self.parts if part.tags & HANDS == found.tags & HANDS]
        kinds = (part for part in self.parts if part.counts_as(found.name) or part.counts_as(f"any {found.name}"))
        return [part for part in kinds if not part.name.endswith(" weapon")]

    def take_off(self, name: str) -> bool:
        """Take a part away, and say whether the model had it."""
        if self.mount and (fold(name) == "mount" or self.catalogue.mount(name)):
            self.mount = None
            return True
        parts, others = self.named(name), [listed for listed in self.unknown if fold(listed) == fold(name)]
        self.parts = [part for part in self.parts if part not in parts]
        self.unknown = [listed for listed in self.unknown if listed not in others]
        return bool(parts or others)

    def remove(self, name: str) -> None:
        """Take away a part that the player wrote after "no"."""
        if any([self.take_off(name), self.withdraw(name)]):
            return
        if fold(name) != "mount" and not self.rules.candidates(name) and not self.find(name):
            raise unknown("part", name, self.names())
        self.notes.append(f"There is no {name} to take away.")

    def withdraw(self, name: str) -> bool:
        """Take away a rule that another of its rules gives it, and say whether any did."""
        found, before = self.find(name), [part.effects for part in self.parts]
        if isinstance(found, Part) and found.kind is Kind.RULE:
            self.parts = [
                replace(part, effects=tuple(each for each in part.effects if found.name not in each.names))
                for part in self.parts
            ]
        return before != [part.effects for part in self.parts]

    def price(self) -> int:
        """The profile's points, with its options: those taken by name, and those that cover the added wargear."""
        if not self.profile:
            return 0
        wanted = [name for name in self.wargear() if name not in self.paid_for]
        offers = {option: frozenset(map(self.key, option.adds)) for option in self.options if wanted}
        cover = cheapest_cover(frozenset(wanted), offers)
        if unpriced := [name for name in wanted if not any(name in offers[option] for option in cover)]:
            self.notes.append(f"{self.profile.name} has no option for {listing(unpriced)}: no points added.")
        for option in cover:
            if kept := [name for name in option.removes if any(p.name in self.paid_for for p in self.named(name))]:
                self.notes.append(f"It is priced as '{option.name}', but keeps its {listing(kept)}.")
        return self.profile.points + sum(option.points for option in (*self.taken, *cover))

    def model(self, text: str, **written: Any) -> Model:
        """The model as it stands, with all that its imported gear brings."""
        stats, parts, unknown = dict(self.stats), list(self.parts), list(self.unknown)
        for gear in self.gear():
            self.change(stats, () if gear in self.counted else gear.changes)
            if self.imported(gear.name):
                parts += (rule for name in gear.rules if (rule := self.rules.known(name)) and rule not in parts)
                unknown += [self.lacking(gear)] if gear.not_modelled else []
        if self.mount and "might" in written:  # the Might that is written is all that its player will spend
            self.mount = replace(self.mount, might=0)
        if self.mount and not any(part.name == "Cavalry" for part in parts):
            parts.append(self.keyword("Cavalry"))
        return Model(
            text,
            self.edition,
            self.profile,
            parts=tuple(parts),
            mount=self.mount,
            unknown=tuple(unknown),
            **stats | written,
        )

    def take_gifts(self) -> None:
        """Take the wargear that its rules give it. A rule that they give needs no part: its effects are theirs."""
        if not any(
            effect.get(GRANT) for part in self.parts if part.kind is not Kind.KEYWORD for effect in part.effects
        ):
            return
        for name in ask("model", Scene(self.model(""))).all(GRANT):
            gift = self.rules.known(name)
            if gift and gift.kind is Kind.WARGEAR:
                self.put_on(replace(gift, effects=()))

    def lacking(self, gear: Gear) -> str:
        named = self.rules.why_not(gear.name)
        return gear.not_modelled if named == gear.name else named

    def finish(self, text: str, **written: Any) -> Model:
        points = self.price()
        kept = (part for part in self.added if part in self.parts)
        if any(part.counts_as("two hands") and not part.counts_as("one hand") for part in kept):
            self.add("two-handed")  # whoever takes a two-handed weapon uses it
        self.arm("unarmed")
        self.take_gifts()
        if self.profile and self.edition.profiles != self.edition.name:
            self.notes.append(f"Profiles are those of {self.edition.profiles}.")
        notes = dict.fromkeys([*self.notes, *(self.mount.notes if self.mount else ())])
        model = self.model(text, points=points, notes=tuple(notes), **written)
        model = with_its_rules(model, written)
        if "two-handed" in model.traits and not model.has("two hands"):
            raise Impossible(f"'{text}' has no two-handed or hand-and-a-half weapon to fight two-handed with.")
        if "one-handed" in model.traits and not model.has("one hand"):
            raise Impossible(f"'{text}' has no weapon to fight one-handed with.")
        if model.mount and model.has("prone"):
            raise Impossible(f"'{text}': cavalry cannot be Prone. A rider who is knocked down loses the mount.")
        if "Cavalry" in model.own_traits and not model.mount and not self.profile:
            raise BadInput(f"'{text}': name a mount, such as horse or Warg, to make a model Cavalry.")
        return model


def with_its_rules(model: Model, written: dict[str, Any]) -> Model:
    """Settle what its rules change before the game: its grip, its stores, and what they always give it."""
    if model.two_handed:
        model = model.given("two-handed")
    if "profile" in model.effects:
        ruling = ask("profile", Scene(model))
        stores = (store for store in ("wounds", "might", "will", "fate") if store not in written)
        model = replace(model, **{store: getattr(model, store) + ruling.total(store) for store in stores})
    return model
