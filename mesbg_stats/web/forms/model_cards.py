"""A model as a card of controls, so that nobody has to learn model text; and the way back from the card to the text."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from ...models.model import Model
from ...models.model_text import parse_model
from ...questions.axes import spread
from ...support.errors import BadInput
from ...support.words import fold, sentence_case, split
from ..asked import Typed
from .guesses import guesses
from .options import rivals_of
from .situations import Offer, Rule, rules_of, situations_for

COUNT = re.compile(r"(\d{1,9}) ?[x×] ?(.+)", re.IGNORECASE | re.ASCII)
NEAR = re.compile(r"near ?\((.+)\)", re.IGNORECASE)


class Tick(NamedTuple):
    part: str
    label: str
    note: str  # its points, or what it means
    ticked: bool
    is_own: bool


@dataclass
class Card:
    key: str  # that the names of its fields start with
    unit: str = ""
    count: str = "1"
    model: Model | None = None  # as written or, if that cannot be, the bare unit
    options: list[Tick] = field(default_factory=list)
    situations: list[Tick] = field(default_factory=list)
    rarer: list[Tick] = field(default_factory=list)
    armies: list[Tick] = field(default_factory=list)  # whose bonus it may have
    near: str = ""  # a friend whose auras reach it
    more: str = ""  # the rest of its text
    error: str = ""
    guesses: dict[str, str] = field(default_factory=dict)  # at a unit that is not found

    @property
    def rules(self) -> list[Rule]:
        return rules_of(self.model) if self.model else []


def read(text: str, edition: str) -> tuple[Model | None, str]:
    """The model, or why there is none. Text with a range, such as "S1..10", shows as its first value."""
    try:
        return parse_model(spread("model", text)[0].value, edition), ""
    except BadInput as problem:
        return None, str(problem)


def card_of(key: str, text: str, edition: str, question: str, role: int) -> Card:
    """`role` is 0 for the model that a question is about, and 1 for its enemy."""
    if not (parts := split(text, "+")):
        return Card(key)
    unit, *rest = parts
    card = Card(key, unit)
    if counted := COUNT.fullmatch(unit):
        card.count, card.unit = counted.groups()
    whole, card.error = read(text, edition)
    card.model = whole or read(card.unit, edition)[0]
    card.guesses = {} if card.model else guesses(card.error, card.unit, edition)

    def tick(offer: Offer) -> Tick:
        written = next((part for part in rest if fold(part) == fold(offer.part)), None)
        if written:
            rest.remove(written)
        return Tick(offer.part, sentence_case(offer.label), offer.note, bool(written), offer.is_own)

    if card.model:
        options = sorted(card.model.profile.options if card.model.profile else (), key=lambda each: each.points)
        priced = {each.name: f"{each.points:+}".replace("-", "−") if each.points else "free" for each in options}
        card.options = [tick(Offer(name, name, points)) for name, points in priced.items()]
        usual, rarer = situations_for(card.model, question, role)
        ticks = [tick(offer) for offer in (*usual, *rarer) if fold(offer.part) not in map(fold, priced)]
        card.situations = [each for each in ticks if each.ticked or any(each.part == offer.part for offer in usual)]
        card.rarer = [each for each in ticks if each not in card.situations]
        armies = card.model.profile.armies if card.model.profile else ()
        for army in armies:
            is_taken = any(each.ticked for each in card.armies)  # a second bonus stays in the text
            offer = Offer(f"army bonus ({army})", army)
            card.armies.append(Tick(offer.part, army, "", False, True) if is_taken else tick(offer))
    if near := next(filter(None, map(NEAR.fullmatch, rest)), None):
        card.near = near[1]
        rest.remove(near[0])
    card.more = " + ".join(rest)
    return card


def without_rivals(ticked: list[str], had: list[str], model: Model | None) -> list[str]:
    """An option that has just been ticked takes the place of those that cannot go with it."""
    replaced = {rival for new in ticked if model and new not in had for rival in rivals_of(model, new)}
    return [option for option in ticked if option not in replaced or option not in had]


def text_of(key: str, fields: Typed, edition: str) -> str:
    """The model text that a card's fields stand for."""

    def one(name: str) -> str:
        return " ".join(fields.get(f"{key}.{name}", [""])[-1].split())  # a guess that is tapped comes after the box

    unit, count = one("unit"), one("count")
    if not unit or "+" in unit or ";" in unit:  # it is all of the model's text
        return unit
    if count not in ("", "1") and not COUNT.fullmatch(unit):
        unit = f"{count}x {unit}"
    options = fields.get(f"{key}.option", []) if one("unit") == one("was") else []  # they were another unit's
    options = without_rivals(options, fields.get(f"{key}.had", []), read(one("unit"), edition)[0])
    near = one("near") and f"near ({one('near')})"
    return " + ".join(
        filter(None, [unit, *options, *fields.get(f"{key}.situation", []), near, one("more").strip(" +")])
    )


def own_supporter(model: Model) -> str:
    """Another warrior of its unit with a spear or a pike, if the unit can have one."""
    if not model.profile or model.profile.kind != "warrior" or model.mount:
        return ""
    for gear in ("", *(option.name for option in model.profile.options)):
        supporter = " + ".join(filter(None, [model.name, gear, "supporting"]))
        if (found := read(supporter, model.edition.name)[0]) and found.has("support"):
            return supporter
    return ""


def supporter_for(text: str, edition: str) -> str:
    """A likely supporter for a model: one of its own unit, or else a common spearman of its side."""
    model = read(text, edition)[0]
    is_evil = model and model.profile and model.profile.side == "evil"
    spearman = "Mordor Orc Warrior" if is_evil else "Warrior of Minas Tirith"
    return (model and own_supporter(model)) or f"{spearman} + spear + supporting"
