"""The way back from a model's card to its text."""

import re

from ...armies.armoury import armoury_for
from ...models.model import Model
from ..asked import Typed
from .model_cards import COUNT, NO_NAME, card_of, joined, read
from .options import rivals_of


def is_a_hero(model: Model | None) -> bool:
    return bool(model and model.profile and model.profile.kind == "hero")


def is_unique(model: Model) -> bool:
    armoury = armoury_for(model.edition.name)
    return bool(model.profile and model.profile in armoury.listings and armoury.is_unique(model.profile))


def without_rivals(ticked: list[str], had: list[str], model: Model) -> list[str]:
    """An option that has just been ticked takes the place of those that cannot go with it."""
    replaced = {rival for option in ticked if option not in had for rival in rivals_of(model, option)}
    return [option for option in ticked if option not in replaced or option not in had]


def with_count(unit: str, count: str) -> str:
    if count in ("", "1") or COUNT.fullmatch(unit):
        return unit
    if COUNT.fullmatch(f"{count}x a"):
        return f"{count}x {unit}"
    return f"({re.sub(r'[][()]', '', count)})x {unit}"


def text_of(key: str, fields: Typed, edition: str, question: str, role: int) -> str:
    """The model text that a card's fields stand for. Only a change to another real unit drops anything."""

    def box(name: str) -> str:
        return " ".join(fields.get(f"{key}.{name}", [""])[-1].split())  # a guess that is tapped comes after the box

    unit = box("unit")
    if "+" in unit or ";" in unit:  # it is all of the model's text
        return unit
    count = box("count")
    options = [option for option in fields.get(f"{key}.option", []) if option]
    model, _ = read(unit, edition)
    before, _ = read(box("was"), edition)
    if model and unit != box("was"):
        is_another = before is not None and (before.profile is None or before.profile != model.profile)
        if is_another:
            options = card_of(key, joined(unit, *options), edition, question, role).ticked
        if is_unique(model) or (is_another and is_a_hero(model)):
            count = "1"
    if model:
        options = without_rivals(options, fields.get(f"{key}.had", []), model)
    near = f"near ({box('near')})" if box("near") else ""
    situations = fields.get(f"{key}.situation", [])
    text = joined(with_count(unit or NO_NAME, count), *options, *situations, near, box("more").strip(" +"))
    return "" if text == NO_NAME else text


def own_supporter(model: Model) -> str:
    """Another warrior of its unit with a spear or a pike, if the unit can have one."""
    if not model.profile or model.profile.kind != "warrior" or model.mount:
        return ""
    for gear in ("", *(option.name for option in model.profile.options)):
        text = joined(model.name, gear, "supporting")
        supporter, _ = read(text, model.edition.name)
        if supporter and supporter.has("support"):
            return text
    return ""


def supporter_for(text: str, edition: str) -> str:
    """A likely supporter for a model: one of its own unit, or else a common spearman of its side."""
    model, _ = read(text, edition)
    if model and (own := own_supporter(model)):
        return own
    is_evil = model and model.profile and model.profile.side == "evil"
    return joined("Mordor Orc Warrior" if is_evil else "Warrior of Minas Tirith", "spear", "supporting")


def another_like(texts: list[str], edition: str) -> str:
    """A copy of the last model that is not a supporter."""
    for text in reversed(texts):
        model, _ = read(text, edition)
        if model and not model.has("supporting"):
            return text
    return ""
