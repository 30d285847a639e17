"""A page's form, from the descriptions of its parameters; and the way back from its fields to an address."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ...phases.movement.route import LEG, LEGS, read_route
from ...questions.axes import spread
from ...questions.parameters import OPTIONS, Parameter
from ...rulebook.editions import edition_named
from ...support import limits
from ...support.errors import BadInput
from ...support.words import fold, split
from ..asked import LISTS, Typed, edition_in
from ..examples import BY_NAME
from ..pages import Page
from . import army_fields
from .model_cards import card_of, read, supporter_for, text_of

MODELS = ("model", "side")
SETTINGS = ("passenger", "reinforcements", "own", "battles", "casting_value")
SETTINGS_OF = {"army": ("other", "route", "rounds")}


class LegFields(NamedTuple):
    kind: str
    inches: str
    depth: str


@dataclass
class Field:
    page: str
    parameter: Parameter
    texts: list[str]
    error: str = ""
    items: list[Any] = field(default_factory=list)  # its cards, legs or lists

    @property
    def text(self) -> str:
        """What its box shows."""
        if self.texts:
            return ",".join(self.texts) if self.parameter.numeric else self.texts[0]
        return "".join(defaults_of(self.parameter)[:1])

    @property
    def choices(self) -> Sequence[str]:
        return self.parameter.choices or self.parameter.examples

    @property
    def others(self) -> list[str]:
        """What is written beside one of each choice."""
        return list((Counter(self.texts) - Counter(self.choices)).elements())

    @property
    def errors(self) -> list[str]:
        return list(filter(None, [self.error, *(getattr(item, "error", "") for item in self.items)]))

    @property
    def is_setting(self) -> bool:
        """Whether it is so rarely changed that it is folded away."""
        is_a_cap = self.parameter.name == "turns" and self.parameter.default != 1
        return is_a_cap or self.parameter.name in (*OPTIONS, *SETTINGS, *SETTINGS_OF.get(self.page, ()))


def defaults_of(parameter: Parameter) -> list[str]:
    if parameter.required or parameter.default is None:
        return []
    return [str(each) for each in (parameter.default if parameter.many else [parameter.default])]


def models_in(parameter: Parameter, texts: list[str]) -> list[str]:
    """The text of each card: the models of one side, or else the models that are compared."""
    return split(texts[0], ";") if parameter.kind == "side" and texts else texts


def legs_in(text: str) -> list[LegFields]:
    """A route's legs, or none if it can only be shown as text."""
    legs = [LEG.fullmatch(" ".join(piece.split())) for piece in re.split("[,;]", text) if piece.strip()]
    found = [LegFields(fold(leg[1]), leg[2], leg[3] or "") for leg in legs if leg and fold(leg[1]) in LEGS]
    return found if len(found) == len(legs) <= limits.LEGS else []


def error_of(check: Callable[[], object]) -> str:
    try:
        check()
    except BadInput as problem:
        return str(problem)
    return ""


def field_of(page: Page, parameter: Parameter, typed: Typed) -> Field:
    name, edition = parameter.name, edition_in(typed)
    found = Field(page.name, parameter, typed.get(name, []))
    if parameter.kind in MODELS:
        role = int(name != page.subjects[0])
        texts = models_in(parameter, found.texts or defaults_of(parameter))[: limits.MODELS] or [""]
        found.items = [card_of(f"{name}.{at}", text, edition, page.name, role) for at, text in enumerate(texts)]
        for card in found.items:
            card.error = card.error or ("Choose a unit." if parameter.required and not card.unit else "")
    elif parameter.kind in LISTS:
        found.items = army_fields.lists_of(parameter, found.texts, edition)
    elif parameter.kind == "route":
        found.items = legs_in(found.text)
        found.error = error_of(lambda: read_route(spread(name, found.text)[0].value))
    elif name == "edition" and "," not in found.text:
        found.error = error_of(lambda: edition_named(found.text))
    return found


def fields_of(page: Page, typed: Typed) -> list[Field]:
    fields = {name: field_of(page, parameter, typed) for name, parameter in page.parameters.items()}
    if "power" in fields and (caster := fields["caster"].items[0].model) and caster.powers:
        power = fields["power"]
        power.parameter = power.parameter.but(choices=tuple(dict.fromkeys(each.name for each in caster.powers)))
    if "keep" in fields and (army := fields["army"].items[0].army):
        keep = fields["keep"]
        keep.parameter = keep.parameter.but(examples=tuple(dict.fromkeys(each.model.name for each in army.loadouts)))
    return list(fields.values())


def unshown(page: Page, typed: Typed) -> Typed:
    """What an address holds that the form has no field for. It is kept, and said."""
    found = {name: texts for name, texts in typed.items() if name not in (*page.parameters, "run")}
    for name, parameter in page.parameters.items():
        takes_several = (parameter.many and parameter.kind != "route") or parameter.numeric or parameter.kind == "model"
        if typed.get(name, [])[1:] and not takes_several:
            found[name] = typed[name][1:]
    return found


def places(name: str, fields: Typed) -> list[str]:
    """The keys of a parameter's cards, legs or lists: "a.0", "a.1" and so on."""
    return list(dict.fromkeys(key.rpartition(".")[0] for key in fields if key.startswith(f"{name}.")))


def leg_text(key: str, fields: Typed) -> str:
    kind, inches, depth = (fields.get(f"{key}.{name}", [""])[0].strip() for name in LegFields._fields)
    return f"{kind} {inches.replace(',', '.') or 0}" + (
        f" depth {depth.replace(',', '.') or 3}" if kind == "gap" else ""
    )


def items_in(parameter: Parameter, fields: Typed) -> list[str]:
    keys = places(parameter.name, fields)
    if parameter.kind in MODELS:
        return [text_of(key, fields, edition_in(fields)) for key in keys]
    reader = army_fields.text_of if parameter.kind in LISTS else leg_text
    return [reader(key, fields) for key in keys]


def edit(page: Page, items: dict[str, list[str]], typed: Typed, action: str) -> None:
    """Carry out a button's action, such as "remove a 1" or "set rounds 100"."""
    verb, name, value = (*action.split(" ", 2), "", "")[:3]
    if verb == "swap" and page.swaps and items.keys() >= {*page.subjects}:
        ours, theirs = page.subjects
        items[ours], items[theirs] = items[theirs], items[ours]
    elif verb == "set" and name in page.parameters:
        typed[name] = [value]
    elif verb == "remove" and name in items:
        items[name] = [item for place, item in enumerate(items[name]) if str(place) != value]
    elif verb == "support" and items.get(name):
        items[name].append(supporter_for(items[name][0], edition_in(typed)))
    elif verb == "add" and items.get(name):
        kind = page.parameters[name].kind
        items[name].append("open 3" if kind == "route" else items[name][-1] if kind in MODELS else "")


def choose_a_power(typed: Typed) -> None:
    """A new caster starts with one of its own powers."""
    caster = read(typed["caster"][0], edition_in(typed))[0]
    powers = [each.name for each in caster.powers] if caster else []
    if powers and typed.get("power", [""])[0] not in powers and not any(typed.get("casting_value", ())):
        typed["power"] = powers[:1]


def typed_in(page: Page, fields: Typed) -> Typed:
    """The parameters that a form's fields, or an address, stand for. Those that have their defaults are left out."""
    if not fields:
        return dict(page.start)
    typed = {name: texts for name, texts in fields.items() if "." not in name and name != "do"}
    items = {name: found for name, each in page.parameters.items() if (found := items_in(each, fields))}
    action = fields.get("do", [""])[0]
    edit(page, items, typed, action)
    if action == "clear":
        typed = {name: texts[: len(texts) - len(unshown(page, typed).get(name, ()))] for name, texts in typed.items()}
        typed = {name: texts for name, texts in typed.items() if name in page.parameters and name not in items}
    for name, found in items.items():
        separator = {"side": "; ", "route": ", "}.get(page.parameters[name].kind)
        typed[name] = [*([separator.join(filter(None, found))] if separator else found), *typed.get(name, ())]
    if typed.get("caster") and (action == "swap" or fields.get("caster.0.unit") != fields.get("caster.0.was")):
        choose_a_power(typed)
    for name, parameter in page.parameters.items():
        if parameter.kind in LISTS and name in typed:
            typed[name] = [BY_NAME.get(text, text) for text in typed[name]]
        if parameter.required:
            typed.setdefault(name, page.start.get(name, [""]))
        elif typed.get(name) in ([], [""], defaults_of(parameter)):
            del typed[name]
    return {name: typed[name] for name in (*page.parameters, *typed) if name in typed}
