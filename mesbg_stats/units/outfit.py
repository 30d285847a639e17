"""Fit a model out: start from a profile, then add and remove parts one at a time."""

from dataclasses import replace
from typing import Any

from ..errors import BadInput, Impossible
from ..words import fold, listing, singular, unknown
from .catalogue import Catalogue
from .editions import Edition
from .model import Model
from .parts import Kind, Part
from .profile import STATS, Option, Profile
from .vocabulary import NAME_KEYWORDS, PART_NAMES, find_part

FIELDS = {stat.field: stat.field for stat in STATS} | {"defence": "bare_defence", "height": "written_height"}
REPLACES = ("any armour", "any shield")  # a model has one of each


class Outfitter:
    """Builds one model."""

    def __init__(self, profile: Profile | None, edition: Edition, catalogue: Catalogue) -> None:
        self.profile, self.edition, self.catalogue = profile, edition, catalogue
        self.stats: dict[str, Any] = {"courage": edition.courage}
        self.parts: list[Part] = []
        self.mount: Model | None = None
        self.unknown: list[str] = []
        self.notes: list[str] = []
        self.bought: list[str] = []  # wargear added by name, which the profile's options will price
        self.points = profile.points if profile else 0
        if profile:
            self.wear(profile)
        if not any(part.counts_as("melee") or part.name == "unarmed" for part in self.parts):
            self.add_listed("hand weapon")

    def wear(self, profile: Profile) -> None:
        if profile.problem:
            raise Impossible(f"{profile.name} cannot be analysed: {profile.problem}.")
        self.stats |= {FIELDS[stat]: value for stat, value in profile.stats.items()}
        for keyword in profile.keywords:
            known = find_part(keyword.partition("(")[0], self.edition) if not fold(keyword).endswith("bane") else None
            self.parts.append(known if known and known.kind is Kind.KEYWORD else Part(keyword, Kind.KEYWORD))
        for name in (*profile.wargear, *profile.rules):
            self.add_listed(name)
        if "defence" in profile.stats:
            self.stats["bare_defence"] -= self.model("").wargear_defence

    def find(self, name: str) -> Part | Profile | None:
        return self.catalogue.mount(name) or find_part(name, self.edition)

    def add_listed(self, name: str) -> None:
        """Add something that a profile or an option lists. What we do not know is named beside the results."""
        try:
            found = self.find(name)
        except BadInput:
            found = None
        if isinstance(found, Profile) or (found and found.kind in (Kind.WARGEAR, Kind.RULE)):
            self.put_on(found)
        elif name not in self.unknown:
            self.unknown.append(name)

    def put_on(self, found: Part | Profile) -> None:
        if isinstance(found, Profile):
            self.mount = Outfitter(found, self.edition, self.catalogue).model(found.name)
            if self.mount.might:
                self.unknown.append(f"{found.name}'s own Might")
            return
        replaced = [tag for tag in REPLACES if found.counts_as(tag)]
        replaced += ["melee"] if found.name == "unarmed" else ["unarmed"] if found.counts_as("melee") else []
        self.parts = [part for part in self.parts if part != found and not any(map(part.counts_as, replaced))]
        self.parts.append(found)
        if source := self.edition.borrows.get(found.name):
            self.notes.append(f"{self.edition.name} has no {found.name}, so its {source} text is used.")

    def add(self, name: str) -> None:
        """Add a part that the player wrote."""
        found = self.find(name)
        if found is None:
            return self.add_option(name)
        if isinstance(found, Profile):
            if not self.mount or self.mount.profile is not found:
                self.bought.append(found.name)
            return self.put_on(found)
        self.check(found)
        if found.kind is Kind.WARGEAR and found not in self.parts:
            self.bought.append(found.name)
        elif self.profile and found in self.parts and found.kind in (Kind.WARGEAR, Kind.RULE):
            self.notes.append(f"{self.profile.name} already has {found}.")
        self.put_on(found)
        return self.grip(found)

    def grip(self, found: Part | Profile | None) -> None:
        """Whoever takes a two-handed weapon uses it."""
        if isinstance(found, Part) and found.counts_as("two hands") and not found.counts_as("one hand"):
            self.add("two-handed")

    def check(self, part: Part) -> None:
        if part.name in self.edition.forbids:
            raise Impossible(f"{part.name} is a {part.kind.value} that the {self.edition.name} edition does not have.")
        if part.name in NAME_KEYWORDS:
            for detail in part.details:
                if not self.catalogue.keyword(detail):
                    raise unknown(f"keyword in {part.name}:", detail, self.catalogue.keywords)

    def add_option(self, name: str) -> None:
        """Add one of the profile's options by its name, or gear or a keyword that imported data defines."""
        options = self.profile.options if self.profile else ()
        option = next((option for option in options if singular(option.name) == singular(name)), None)
        if option:
            self.points += option.points
            self.take(option)
        elif gear := self.catalogue.gear(name):
            self.bought.append(gear.name)
            self.take(gear)
        elif keyword := self.catalogue.keyword(name):
            self.parts.append(Part(keyword, Kind.KEYWORD))
        elif len(bundle := Option.named(name, 0).adds) > 1 and all(map(self.find, bundle)):
            for piece in Option.named(name, 0).removes:
                self.remove(piece)
            for piece in bundle:
                self.add(piece)
        elif not any(fold(name) == fold(listed) for listed in self.unknown):
            raise unknown("part", name, self.names())

    def names(self) -> list[str]:
        options = self.profile.options if self.profile else ()
        return [*PART_NAMES, *self.catalogue.part_names(), *(option.name for option in options)]

    def take(self, option: Option) -> None:
        for name in option.removes:
            self.take_off(name)
        for name in option.adds:
            self.add_listed(name)
            self.grip(self.parts[-1] if name not in self.unknown else None)
        for stat, change in option.changes:
            self.stats[FIELDS[stat]] = self.stats.get(FIELDS[stat], getattr(Model, FIELDS[stat])) + change

    def take_off(self, name: str) -> bool:
        """Take a part away, and say whether the model had it. "armour" stands for any armour, and so on."""
        before = len(self.parts), len(self.unknown), self.mount
        if fold(name) == "mount" or self.catalogue.mount(name):
            self.mount = None
        names = {f"any {fold(name)}"}
        if fold(name) in map(fold, PART_NAMES):
            names |= {part.name for part in self.parts if fold(part.name) == fold(name)}
        elif "(" in name:
            self.parts = [part for part in self.parts if fold(str(part)) != fold(name)]
        elif found := find_part(name, self.edition):
            names |= {found.name}
            self.parts = [part for part in self.parts if not found.details or part != found]
            names -= {found.name} if found.details else set()
        self.parts = [part for part in self.parts if not any(map(part.counts_as, names))]
        self.unknown = [listed for listed in self.unknown if fold(listed) != fold(name)]
        return before != (len(self.parts), len(self.unknown), self.mount)

    def remove(self, name: str) -> None:
        """Take away a part that the player wrote after "no"."""
        if self.take_off(name):
            self.bought = [bought for bought in self.bought if fold(bought) != fold(name)]
        elif fold(name) in ("mount", *map(fold, PART_NAMES)) or self.find(name):
            self.notes.append(f"There is no {name} to take away.")
        else:
            raise unknown("part", name, self.names())

    def price(self) -> int:
        """The profile's points, with the options that cover the added wargear, bundles first."""
        if not self.profile:
            return 0
        points, unpriced = self.points, {singular(name): name for name in self.bought}
        for option in sorted(self.profile.options, key=lambda option: -len(option.adds)):
            pieces = {self.key(name) for name in option.adds or (option.name,)}
            if pieces <= unpriced.keys():
                points += option.points
                unpriced = {key: name for key, name in unpriced.items() if key not in pieces}
        if unpriced:
            self.notes.append(f"{self.profile.name} has no option for {listing(unpriced.values())}: no points added.")
        return points

    def key(self, name: str) -> str:
        found = None if name in self.unknown or "(" in name else self.find(name)
        return singular(found.name if found else name)

    def model(self, text: str, **written: Any) -> Model:
        return Model(
            text,
            self.edition,
            self.profile,
            parts=tuple(self.parts),
            mount=self.mount,
            unknown=tuple(self.unknown),
            **self.stats | written,
        )

    def finish(self, text: str, **written: Any) -> Model:
        if not any(part.counts_as("melee") or part.name == "unarmed" for part in self.parts):
            self.add_listed("unarmed")
        if self.profile and self.edition.profiles != self.edition.name:
            self.notes.append(f"Profiles are those of {self.edition.profiles}.")
        model = replace(self.model(text, **written), points=self.price(), notes=tuple(dict.fromkeys(self.notes)))
        if "two-handed" in model.traits and not model.has("two hands"):
            raise Impossible(f"'{text}' has no two-handed or hand-and-a-half weapon to fight two-handed with.")
        if "one-handed" in model.traits and not model.has("one hand"):
            raise Impossible(f"'{text}' has no weapon to fight one-handed with.")
        if model.mount and model.has("prone"):
            raise Impossible(f"'{text}': cavalry cannot be Prone. A rider who is knocked down loses the mount.")
        if "Cavalry" in model.own_traits and not model.mount and not model.profile:
            raise BadInput(f"'{text}': name a mount, such as horse or Warg, to make a model Cavalry.")
        return model
