"""The way back from a form's fields, and the buttons pressed on it, to the parameters of an address."""

import re
from collections.abc import Sequence

from ...questions.parameters import Parameter
from ...support import limits
from ..asked import LISTS, Typed, edition_in
from ..examples import BY_NAME, FIELD_BY_NAME
from ..pages import Page
from ..rendering import has_the_field
from . import army_fields, battle_fields, card_texts, legs
from .form import MODELS, defaults_of, models_in, unshown
from .model_cards import NO_NAME, read

Items = dict[str, list[str]]  # the text of each card, leg or list, by its parameter

DECIMAL_COMMA = re.compile(r"\s*\d*,\d+\s*")
SEPARATORS = {"side": "; ", "route": ", "}
BETWEEN_ARMIES = ("battle", "improve")  # the pages whose route is the ground between two armies


def items_in(page: Page, parameter: Parameter, fields: Typed, actions: Sequence[str]) -> list[str]:
    """Without those that a button has removed. Their keys are "a.0", "a.1" and so on."""
    keys = dict.fromkeys(key.rpartition(".")[0] for key in fields if key.startswith(f"{parameter.name}."))
    kept = [key for key in keys if f"remove {key}" not in actions]
    if parameter.kind in LISTS:
        return [army_fields.text_of(key, fields) for key in kept]
    if parameter.name == "orders":
        return [battle_fields.orders_text(key, fields) for key in kept]
    if parameter.kind not in MODELS:
        return [legs.leg_text(key, fields) for key in kept]
    role = page.role_of(parameter.name)
    texts = [card_texts.text_of(key, fields, edition_in(fields), page.name, role) for key in kept]
    return texts if parameter.required else [text for text in texts if not text.startswith(NO_NAME)]


def with_another(page: Page, parameter: Parameter, items: list[str], edition: str) -> list[str]:
    if parameter.kind in LISTS:
        return [*items, ""]
    if parameter.kind in MODELS:
        return [*items, card_texts.another_like(items, edition) or NO_NAME]
    if page.name in BETWEEN_ARMIES:
        return legs.with_a_leg_between(items)
    return [*items, f"open {legs.NEW_INCHES}"]


def carry_out(page: Page, actions: Sequence[str], items: Items, typed: Typed) -> None:
    """Buttons' actions, such as "support a" or "set rounds 100". Each speaks of the form as the player saw it."""
    edition = edition_in(typed)
    for action in actions:
        verb, _, rest = action.partition(" ")
        name, _, value = rest.partition(" ")
        if verb == "set" and name in page.parameters:
            typed[name] = [value]
        elif verb == "support" and items.get(name):
            items[name].append(card_texts.supporter_for(items[name][0], edition))
        elif verb == "add" and items.get(name):
            items[name] = with_another(page, page.parameters[name], items[name], edition)
    if actions.count("swap") % 2 and page.swaps and items.keys() >= set(page.subjects):
        ours, theirs = page.subjects
        items[ours], items[theirs] = items[theirs], items[ours]
        items.get("orders", []).reverse()


def only_the_shown(page: Page, typed: Typed, items: Items) -> Typed:
    extra = unshown(page, typed)
    shown = (name for name in typed if name in page.parameters and name not in items)
    return {name: typed[name][:1] if name in extra else typed[name] for name in shown}


def choose_a_power(typed: Typed) -> None:
    """A new caster starts with one of its own powers."""
    caster, _ = read(typed["caster"][0], edition_in(typed))
    powers = [power.name for power in caster.powers] if caster else []
    if powers and typed.get("power", [""])[0] not in powers and not any(typed.get("casting_value", ())):
        typed["power"] = powers[:1]


def are_heroes(texts: Sequence[str], edition: str) -> bool:
    return all(card_texts.is_a_hero(read(text, edition)[0]) for text in texts)


def fight_heroes_to_the_death(page: Page, typed: Typed) -> None:
    """One round seldom settles anything between two heroes."""
    sides = [models_in(page.parameters[name], typed.get(name, [])) for name in page.subjects]
    if (
        all(sides)
        and typed.get("rounds", ["1"]) == ["1"]
        and are_heroes([side[0] for side in sides], edition_in(typed))
    ):
        typed["rounds"] = [str(limits.TURNS)]


def follow_new_units(page: Page, fields: Typed, actions: Sequence[str], typed: Typed) -> None:
    before = [fields.get(f"{name}.0.was", [""])[0] for name in page.subjects]
    now = [fields.get(f"{name}.0.unit", [""])[-1] for name in page.subjects]
    if typed.get("caster") and ("swap" in actions or now[0] != before[0]):
        choose_a_power(typed)
    if page.name == "fight" and now != before:
        had_a_warrior = any(
            read(unit, edition_in(typed))[0] and not are_heroes([unit], edition_in(typed)) for unit in before
        )
        if had_a_warrior:
            fight_heroes_to_the_death(page, typed)


def read_decimal_commas(page: Page, typed: Typed) -> None:
    """A phone's keypad may have no full stop. In an address, "2,5" is still two values."""
    for name, parameter in page.parameters.items():
        if parameter.kind == "number" and not parameter.many and name in typed:
            typed[name] = [text.replace(",", ".") if DECIMAL_COMMA.fullmatch(text) else text for text in typed[name]]


def in_full(text: str, parameter: Parameter, edition: str) -> str:
    """One of our lists, for its name. An opponent from the field keeps its name, which has it fitted to the points."""
    if text in FIELD_BY_NAME and parameter.name != "opponents" and has_the_field(edition):
        return FIELD_BY_NAME[text]
    return BY_NAME.get(text, text)


def tidied(page: Page, typed: Typed) -> Typed:
    """In the page's order, with all that it needs, and without the parameters that have their defaults."""
    typed = dict(typed)
    for name, parameter in page.parameters.items():
        if parameter.kind in LISTS and name in typed:
            typed[name] = [in_full(text, parameter, edition_in(typed)) for text in typed[name]]
        if parameter.required:
            typed.setdefault(name, page.start.get(name, [""]))
        elif typed.get(name) in ([], [""], defaults_of(parameter)):
            del typed[name]
    return {name: typed[name] for name in (*page.parameters, *typed) if name in typed}


def typed_in(page: Page, fields: Typed) -> Typed:
    """The parameters that a form's fields, or an address, stand for."""
    if not fields:
        return dict(page.start)
    actions = fields.get("do", [])[: limits.MODELS]
    typed = {name: texts for name, texts in fields.items() if "." not in name and name != "do"}
    items = {
        name: items_in(page, parameter, fields, actions)
        for name, parameter in page.parameters.items()
        if any(key.startswith(f"{name}.") for key in fields)
    }
    if not items and not actions:
        return tidied(page, typed)
    read_decimal_commas(page, typed)
    if "weights" in typed:  # they share one box
        typed["weights"] = [weight for text in typed["weights"] for weight in text.replace(",", " ").split()]
    carry_out(page, actions, items, typed)
    if "clear" in actions:
        typed = only_the_shown(page, typed, items)
    for name, texts in items.items():
        if separator := SEPARATORS.get(page.parameters[name].kind):
            texts = [separator.join(filter(None, texts))]
        typed[name] = [*texts, *typed.get(name, ())] or [""]
    follow_new_units(page, fields, actions, typed)
    if "scenario" in page.parameters:
        battle_fields.drop_what_was_left_behind(typed)
    return tidied(page, typed)
