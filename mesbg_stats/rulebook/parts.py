"""The parts that a model is made of, and their effects."""

from dataclasses import dataclass, field
from enum import Enum
from typing import Any, NamedTuple

from .conditions import Condition
from .profile import Power

SELF, FRIENDS, OTHER_FRIENDS, ENEMIES = RECIPIENTS = ("self", "friends", "other friends", "enemies")
# When a rule's option is declared in a battle. The last is as each combat is fought, as in a single fight.
MOMENTS = (
    *("before Priority", "on losing Priority", "move", "shoot", "fight"),
    *("activation", "after moving", "on winning a duel", "combat"),
)
WHOLE_TABLE = 1000.0  # inches


class Kind(Enum):
    WARGEAR = "wargear"
    RULE = "special rule"
    KEYWORD = "keyword"
    SITUATION = "situation"
    HEROIC_ACTION = "heroic action"
    SPECIAL_STRIKE = "special strike"
    ARMY_BONUS = "army bonus"
    POWER = "magical power"


class Use(NamedTuple):
    """One way to use a rule that leaves its player a choice."""

    rule: str
    name: str

    def __str__(self) -> str:
        return self.rule if self.name == self.rule else f"{self.rule}: {self.name}"


class Effect(NamedTuple):
    """What a rule does at one hook: when, for whom, and how."""

    hook: str
    does: tuple[tuple[str, Any], ...]  # verbs, with their values
    source: str  # the rule, as results name it
    names: frozenset[str]  # all by which another rule can set it aside
    group: str  # of the effects in one group, only the strongest counts
    when: tuple[Condition, ...] = ()  # of the model that it is for
    to: str = SELF
    within: float = 0  # inches; with none, it reaches only the models in the same combat
    provided: tuple[Condition, ...] = ()  # of the model that has the rule
    option: Use | None = None  # it holds only while this is in use
    active: bool = False  # it is lost by a model that is Transfixed
    overlap: bool = False  # it reaches only a model that is near two or more with the rule

    def get(self, verb: str, default: Any = None) -> Any:
        return next((value for name, value in self.does if name == verb), default)

    @property
    def is_only_for_battles(self) -> bool:
        return any(each.needs_a_battle for each in (*self.when, *self.provided))


class Cost(NamedTuple):
    """What it takes to use a rule's options."""

    uses: int = 0  # in a game; with none, there is no limit
    will: int = 0
    after_duel: bool = False  # it is chosen once the duel is won
    brutal: bool = False  # a Brutal Power Attack


class Declaring(NamedTuple):
    """When, and by whom, a rule's options are declared in a battle."""

    moments: tuple[str, ...] = ()  # with none, they follow from its effects
    by: tuple[Condition, ...] = ()  # of the model that declares
    each_model: bool = False  # an army bonus that is not used by the whole army at once
    alternates: bool = False  # no option can be used in two turns running
    once_a_turn: bool = False  # only one of the army's models can use it in a turn
    compulsory: bool = False  # it is not offered, but always used


@dataclass(frozen=True)
class Part:
    """A piece of wargear, a rule, a keyword, a situation or an action. Its name and brackets say which one it is."""

    name: str
    kind: Kind
    details: tuple[str, ...] = ()  # what stands in brackets: Hatred (Man)
    summary: str = field(default="", compare=False)
    tags: frozenset[str] = field(default=frozenset(), compare=False)  # what else it counts as: a longbow is "any bow"
    effects: tuple[Effect, ...] = field(default=(), compare=False)
    defence: int = field(default=0, compare=False)
    missile: int = field(default=0, compare=False)  # the Strength of its shots
    range: float = field(default=0, compare=False)  # and their reach, in inches
    cost: Cost = field(default=Cost(), compare=False)
    declaring: Declaring = field(default=Declaring(), compare=False)
    about: tuple[Condition, ...] = field(default=(), compare=False)  # the friends whom it avenges or rivals
    no_bearing: str = field(default="", compare=False)  # why it changes no roll, if it changes none
    target: str = field(default="", compare=False)  # of a magical power
    duration: str = field(default="instant", compare=False)  # of a magical power
    powers: tuple[Power, ...] = field(default=(), compare=False)  # that it lets its model cast
    doubt: str = field(default="", compare=False)  # a note on the text that it follows

    def __str__(self) -> str:
        return f"{self.name} ({', '.join(self.details)})" if self.details else self.name

    def counts_as(self, name: str) -> bool:
        return name == self.name or name in self.tags

    @property
    def options(self) -> tuple[Use, ...]:
        return tuple(dict.fromkeys(effect.option for effect in self.effects if effect.option))
