"""A model on the table: its stats, what it carries and what it is doing."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from ..importers.unit_names import name_words
from ..rulebook.book import common_rules
from ..rulebook.conditions import MODEL, Trait
from ..rulebook.editions import Edition
from ..rulebook.hooks import HOOKS
from ..rulebook.keywords import KEYWORDS
from ..rulebook.parts import SELF, Effect, Kind, Part, Use
from ..rulebook.profile import Power, Profile
from ..rulebook.verbs import IGNORE, NOT_MODELLED

# Profiles give no heights, so these are estimates, in inches. The first that fits is used.
HEIGHTS = (
    ("Monster", 2.5),
    ("War Beast", 2.5),
    ("Cavalry", 2.0),
    ("Chariot", 2.0),
    ("Hobbit", 0.75),
    ("Dwarf", 1.0),
    ("Goblin", 1.0),
)
MAN_HEIGHT = 1.25
VEHICLES = ("War Beast", "Chariot")
BASES = (("Monster", 60), ("Mount", 40))  # estimates, in millimetres, where a profile gives none
MAN_BASE = 25


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """A model, as `parse_model` reads it. Its stats are the rider's; the defaults are those of an unarmoured Man."""

    text: str
    edition: Edition
    profile: Profile | None = None
    count: int = 1
    points: int = 0  # of one model, with its options
    move: int = 6
    fight: int = 3
    shoot: int = 4
    strength: int = 3
    bare_defence: int = 3  # before wargear
    written_defence: int | None = None
    attacks: int = 1
    wounds: int = 1
    courage: int = 7
    intelligence: int = 7
    might: int = 0
    will: int = 0
    fate: int = 0
    written_height: float | None = None
    parts: tuple[Part, ...] = ()
    mount: "Model | None" = None
    unknown: tuple[str, ...] = ()  # its profile's own rules and wargear, which the rulebook lacks
    notes: tuple[str, ...] = ()
    near: "tuple[Model, ...]" = ()  # friends outside the question, whose auras reach it
    near_enemies: "tuple[Model, ...]" = ()
    kills: int = 0
    wounds_lost: int = 0
    told_to_use: frozenset[Use] = frozenset()  # whenever it can
    using: frozenset[Use] = frozenset()  # at this moment

    def __repr__(self) -> str:
        return f"Model({self.text!r}, edition={self.edition.name!r})"

    def __str__(self) -> str:
        return self.text

    @property
    def name(self) -> str:
        return self.profile.name if self.profile else self.text

    @cached_property
    def own_traits(self) -> frozenset[str]:
        """Everything that the rider alone counts as."""
        return frozenset(trait for part in self.parts for trait in (part.name, *part.tags))

    @cached_property
    def traits(self) -> frozenset[str]:
        """Everything that the whole model counts as, its mount's rules included."""
        if not self.mount:
            return self.own_traits - {"Cavalry"} | ({"Infantry"} if self.own_traits.isdisjoint(VEHICLES) else set())
        shared = {part.name for part in self.all_parts}
        effects = (effect for part in self.parts for effect in part.effects if effect.hook == "model")
        if any(effect.get(IGNORE) == "Cavalry" and effect.to == SELF for effect in effects):
            return (self.own_traits | shared | {"Infantry"}) - {"Cavalry"}
        return (self.own_traits | shared | {"Cavalry"}) - {"Infantry"}

    def has(self, *names: str) -> bool:
        """Whether it has, or counts as, any of these."""
        return not self.traits.isdisjoint(names)

    def counts_as(self, name: str) -> bool:
        """Whether a rule that speaks of this is about it. One that speaks of Monsters is about war beasts too."""
        return name in self.traits or (name == "Monster" and "War Beast" in self.traits)

    def of_kind(self, kind: Kind) -> list[str]:
        return [part.name for part in self.parts if part.kind is kind]

    @cached_property
    def all_parts(self) -> tuple[Part, ...]:
        """Its own parts, and what its mount shares with it."""
        mount = self.mount.parts if self.mount else ()
        shared = (part for part in mount if part.kind is Kind.RULE or part.name in ("Monster", *VEHICLES))
        return (*(part for part in shared if part not in self.parts), *self.parts)

    @cached_property
    def effects(self) -> dict[str, tuple[Effect, ...]]:
        """The effects of all its parts, by the point at which they act."""
        found: dict[str, tuple[Effect, ...]] = {}
        for effect in (effect for part in self.all_parts for effect in part.effects):
            if not (effect.active and "helpless" in self.own_traits):
                found[effect.hook] = (*found.get(effect.hook, ()), effect)
        return found

    def given(self, *situations: str, without: tuple[str, ...] = (), **fields: object) -> "Model":
        """The model at one moment of a game: in these situations and not in those. Equal moments are one model."""
        return moment_of(self, situations, without, tuple(fields.items()))

    def with_part(self, part: Part) -> "Model":
        return replace(self, parts=(*self.parts, part))

    @cached_property
    def options(self) -> tuple[Use, ...]:
        return tuple(use for part in self.all_parts for use in part.options)

    @cached_property
    def as_mount(self) -> "Model":
        """Its mount as a target, in the rider's situation."""
        assert self.mount
        situations = (part for part in self.parts if part.kind is Kind.SITUATION)
        return replace(self.mount, parts=(*self.mount.parts, *situations))

    @cached_property
    def without_might(self) -> "Model":
        """The model with no Might to spend: not its own, nor its mount's, nor a free point."""
        parts = (replace(part, effects=tuple(e for e in part.effects if e.hook != "might")) for part in self.parts)
        return replace(self, might=0, parts=tuple(parts), mount=self.mount and self.mount.without_might)

    def store(self, name: str) -> int:
        """Its Might, Will or Fate, with that of a Hero mount, which it can spend as its own."""
        return int(getattr(self, name) + (getattr(self.mount, name) if self.mount else 0))

    @property
    def powers(self) -> tuple[Power, ...]:
        return (*(self.profile.powers if self.profile else ()), *(each for part in self.parts for each in part.powers))

    @cached_property
    def base(self) -> int:
        """Millimetres across. A rider stands on its mount's."""
        own = self.profile.base if self.profile else 0
        if self.mount:
            return max(own, self.mount.base)
        if "Cavalry" in self.own_traits and not self.has("Monster"):
            return MAN_BASE
        return own or next((size for keyword, size in BASES if self.has(keyword)), MAN_BASE)

    @cached_property
    def weapon(self) -> Part | None:
        """The melee weapon that it fights with: a named or Elven one if it can, and otherwise the last listed."""
        if self.has("shielding"):
            return None
        hands = "two hands" if self.two_handed else "support" if self.has("supporting") else "one hand"
        usable = [part for part in reversed(self.parts) if part.counts_as(hands)]
        return max(usable, key=lambda part: (part.name[0].isupper(), helps_in_combat(part)), default=None)

    @cached_property
    def two_handed(self) -> bool:
        """Whether it fights with both hands: by choice, or because it has no other weapon."""
        if self.has("shielding", "supporting", "one-handed"):
            return False
        return self.has("two hands") and (self.has("two-handed") or not self.has("one hand"))

    @cached_property
    def wargear_defence(self) -> int:
        """What its armour and shield add."""
        carries_two_hander = any(part.counts_as("two hands") and not part.counts_as("one hand") for part in self.parts)
        bow_in_the_way = self.has("any bow") and not (self.mount and self.has("Expert Rider"))
        cumbersome_pike = self.has("pike") and not self.has("Phalanx")
        hands_full = self.two_handed or carries_two_hander or bow_in_the_way or self.has("crossbow") or cumbersome_pike
        return sum(part.defence for part in self.parts if not (hands_full and part.counts_as("any shield")))

    @cached_property
    def defence(self) -> int:
        return self.written_defence or min(10, max(1, self.bare_defence + self.wargear_defence))

    @property
    def height(self) -> float:
        """The whole model's height in inches: as written, or else an estimate."""
        return self.written_height or next((inches for keyword, inches in HEIGHTS if self.has(keyword)), MAN_HEIGHT)

    @cached_property
    def on_foot(self) -> "Model":
        """The rider, once its mount is gone."""
        return replace(self, mount=None, written_height=None) if self.mount else self

    @property
    def wargear(self) -> list[str]:
        return [*self.of_kind(Kind.WARGEAR), *([self.mount.name] if self.mount else [])]

    @property
    def without_entries(self) -> tuple[str, ...]:
        """The rules and wargear that the rulebook lacks: its own, its mount's, and those of the models near it."""
        others = (each for each in (self.mount, *self.near, *self.near_enemies) if each)
        return (*self.unknown, *(name for each in others for name in each.without_entries))

    @cached_property
    def not_modelled(self) -> tuple[str, ...]:
        """Its rules and wargear, or the pieces of them, that some question leaves out. A result names fewer."""
        effects = (each for hook in self.effects if HOOKS[hook].questions for each in self.effects[hook])
        partly = (
            f"{each.source} ({each.get(NOT_MODELLED)})"
            for each in effects
            if each.get(NOT_MODELLED) and not each.is_only_for_battles and self.may_be(each)
        )
        return tuple(dict.fromkeys([*self.without_entries, *partly]))

    def may_be(self, effect: Effect) -> bool:
        """Whether its name and keywords let it be the model that an effect of its own is about."""

        def fits(trait: Trait) -> bool:
            return (
                self.is_named(trait.name)
                if trait.kind == "named"
                else trait.name not in KEYWORDS or self.has(trait.name)
            )

        own = (
            each for each in (effect.when if effect.to == SELF else effect.provided) if each.selector and each.wanted
        )
        return all(any(all(map(fits, traits)) for traits in each.selector) for each in own if each.subject == MODEL)

    def is_named(self, name: str) -> bool:
        """Whether its name, or its mount's, begins with these words."""
        words = name_words(name)
        return any(each and name_words(each.name)[: len(words)] == words for each in (self, self.mount))

    @property
    def stat_line(self) -> str:
        courage = f"C{self.courage}{'' if self.edition.courage_is_added else '+'}"
        line = (
            f"Mv{self.move} F{self.fight} Sv{self.shoot}+ S{self.strength} D{self.defence} "
            f"A{self.attacks} W{self.wounds} {courage}"
        )
        heroic = self.might or self.will or self.fate
        return f"{line} Might{self.might} Will{self.will} Fate{self.fate}" if heroic else line


def helps_in_combat(weapon: Part) -> bool:
    return any(effect.hook != "will" for effect in weapon.effects)


@lru_cache(maxsize=16384)
def moment_of(
    model: Model, situations: tuple[str, ...], without: tuple[str, ...], fields: tuple[tuple[str, object], ...]
) -> Model:
    book = common_rules(model.edition)
    added = (part for name in situations if name not in model.own_traits and (part := book.find(name)))
    parts = (*(part for part in model.parts if part.name not in without or part.name in situations), *added)
    if parts == model.parts and all(getattr(model, name) == value for name, value in fields):
        return model
    return replace(model, parts=parts, **dict(fields))  # type: ignore[arg-type]
