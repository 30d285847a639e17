"""A model's text as a card of controls, so that nobody has to learn model text."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from ...models.catalogue import catalogue_for
from ...models.model import Model
from ...models.model_text import parse_model
from ...models.search import in_another_edition
from ...questions.axes import numbers, spread
from ...questions.parameters import Parameter
from ...rulebook.profile import STAT_NAMED
from ...support import limits
from ...support.errors import BadInput
from ...support.words import fold, sentence_case, split
from .guesses import guesses
from .options import rivals_of
from .situations import Offer, Rule, rules_of, situations_for

# A count that is no number stands in brackets, and a name that is yet to be typed as "?". So an address holds them too.
COUNT = re.compile(r"(\d[\d.:]{0,20}|\([^()]*\)) ?[x×] ?(.+)", re.IGNORECASE | re.ASCII)
NO_NAME = "?"
NEAR = re.compile(r"near ?\((.+)\)", re.IGNORECASE)
HOW_MANY = Parameter("count", "whole", "How many", "", 1, limits.MODELS, "models")
STORES = [STAT_NAMED[name] for name in ("might", "will", "fate", "wounds")]


class Tick(NamedTuple):
    part: str
    label: str
    note: str  # its points, or what it means
    ticked: bool
    is_own: bool
    rivals: tuple[str, ...] = ()  # the options that it takes the place of


class Menu(NamedTuple):
    """Parts of which a model has one at most."""

    label: str
    usual: str  # what it has with none of them
    choices: list[Tick]

    @property
    def is_set(self) -> bool:
        return any(choice.ticked for choice in self.choices)


@dataclass
class Card:
    key: str  # that the names of its fields start with
    unit: str = ""
    count: str = "1"
    model: Model | None = None  # as written or, if that cannot be, the bare unit
    options: list[Tick] = field(default_factory=list)
    situations: list[Tick] = field(default_factory=list)
    rarer: list[Tick] = field(default_factory=list)
    stores: list[Menu] = field(default_factory=list)  # of Might, Will, Fate and Wounds
    bonus: Menu | None = None  # of an army
    near: str = ""  # a friend whose auras reach it
    more: str = ""  # the rest of its text
    errors: dict[str, str] = field(default_factory=dict)  # by their boxes: "unit", "count", "near" and "more"
    guesses: dict[str, str] = field(default_factory=dict)  # at a unit that is not found

    @property
    def rules(self) -> list[Rule]:
        return rules_of(self.model) if self.model else []

    @property
    def may_be_missing(self) -> bool:
        """Whether its name may be that of a unit that is not imported. One can pass for a keyword or a mount."""
        if self.model:
            return not self.model.profile and self.unit.istitle() and not re.search(r"\d", self.unit)
        return bool(self.unit)

    @property
    def ticked(self) -> list[str]:
        """The parts that its ticks and its army's bonus stand for."""
        bonuses = self.bonus.choices if self.bonus else []
        return [tick.part for tick in (*self.options, *self.situations, *self.rarer, *bonuses) if tick.ticked]


class Parts:
    """The parts of a model's text that no control has taken yet."""

    def __init__(self, left: list[str]) -> None:
        self.left = list(left)

    def take(self, part: str) -> bool:
        written = next((each for each in self.left if fold(each) == fold(part)), None)
        if written:
            self.left.remove(written)
        return bool(written)

    def tick(self, offer: Offer) -> Tick:
        return Tick(offer.part, sentence_case(offer.label), offer.note, self.take(offer.part), offer.is_own)

    def menu(self, label: str, usual: str, choices: dict[str, str]) -> Menu:
        """`choices` has each part's label. If two are written, the second is left."""
        chosen = next((part for part in choices if self.take(part)), None)
        return Menu(label, usual, [Tick(part, name, "", part == chosen, True) for part, name in choices.items()])


def read(text: str, edition: str) -> tuple[Model | None, str]:
    """The model, or why there is none. Text with a range, such as "S1..10", shows as its first value."""
    try:
        return parse_model(spread("model", text)[0].value, edition), ""
    except BadInput as problem:
        return None, str(problem)


def joined(*parts: str) -> str:
    return " + ".join(part for part in parts if part)


def count_error(count: str) -> str:
    try:
        for number in numbers(HOW_MANY.noun, count):
            HOW_MANY.checked(number)
    except BadInput as problem:
        return str(problem)
    return "" if COUNT.fullmatch(f"{count}x a") else "Give one number of models."


def option_ticks(model: Model, parts: Parts) -> list[Tick]:
    ticks = []
    for option in sorted(model.profile.options if model.profile else (), key=lambda each: each.points):
        price = f"{option.points:+}".replace("-", "−") if option.points else "free"
        tick = parts.tick(Offer(option.name, option.name, price))
        ticks.append(tick._replace(rivals=tuple(rivals_of(model, option.name))))
    return list({tick.part: tick for tick in reversed(ticks)}.values())[::-1]


def bonus_menu(model: Model, parts: Parts) -> Menu | None:
    catalogue = catalogue_for(model.edition)
    armies = [army for army in model.profile.armies if catalogue.army(army)] if model.profile else []
    return parts.menu("Army bonus", "None", {f"army bonus ({army})": army for army in armies}) if armies else None


def store_menus(usual: Model, parts: Parts) -> list[Menu]:
    menus = []
    for stat in STORES:
        choices = {f"{stat.short}{value}": str(value) for value in range(int(stat.least), int(stat.most) + 1)}
        menus.append(parts.menu(stat.name, f"{getattr(usual, stat.field)}, as usual", choices))
    return menus


def add_controls(card: Card, model: Model, parts: Parts, question: str, role: int) -> None:
    card.options = option_ticks(model, parts)
    options = {fold(tick.part) for tick in card.options}
    usual, rarer = situations_for(model, question, role)
    for offer in dict.fromkeys([*usual, *rarer]):
        if fold(offer.part) not in options:
            tick = parts.tick(offer)
            shelf = card.situations if tick.ticked or offer in usual else card.rarer
            shelf.append(tick)
    card.bonus = bonus_menu(model, parts)
    equipped, _ = read(joined(card.unit, *card.ticked), model.edition.name)
    card.stores = store_menus(equipped or model, parts)


def errors_of(card: Card, problem: str, edition: str) -> dict[str, str]:
    """Each box's own message, for a card whose text as a whole has that problem."""
    ticked = joined(card.unit, *card.ticked)
    errors = {"unit": read(ticked, edition)[1]}
    if not card.model:
        errors["unit"] = in_another_edition(card.unit, edition) or read(card.unit, edition)[1]
    if card.near:
        errors["near"] = read(f"F3 + near ({card.near})", edition)[1]
    if card.more and not errors["unit"]:
        errors["more"] = read(joined(ticked, card.more), edition)[1]
    return {box: message for box, message in errors.items() if message} or {"unit": problem}


def card_of(key: str, text: str, edition: str, question: str, role: int) -> Card:
    """`role` is 0 for the model that a question is about, and 1 for its enemy."""
    if not split(text, "+"):
        return Card(key)
    unit, *rest = split(text, "+")
    card = Card(key, unit)
    if counted := COUNT.fullmatch(unit):
        card.count = counted[1].strip("()")
        card.unit = counted[2]
    whole, problem = read(joined(card.unit, *rest), edition)
    card.model = whole or read(card.unit, edition)[0]
    parts = Parts(rest)
    if near := next(filter(None, map(NEAR.fullmatch, rest)), None):
        card.near = near[1]
        parts.left.remove(near[0])
    if card.model:
        add_controls(card, card.model, parts, question, role)
    else:  # all that it had stays in sight until its name is mended
        card.options = [parts.tick(Offer(part, part)) for part in list(parts.left)]
    card.more = joined(*parts.left)
    if card.unit == NO_NAME:
        card.unit = ""
        card.errors["unit"] = "Choose a unit."
    elif not whole:
        card.errors = errors_of(card, problem, edition)
        card.guesses = {} if card.model else guesses(problem, card.unit, edition)
    if message := count_error(card.count):
        card.errors["count"] = message
    return card
