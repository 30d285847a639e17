"""A page's form, from the descriptions of its parameters. Each field is checked by itself, for a message of its own."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ...phases.vitals import free_will
from ...questions.axes import numbers
from ...questions.cells import SWEPT_OPTIONS
from ...questions.parameters import OPTIONS, Parameter
from ...support import limits
from ...support.errors import BadInput
from ...support.words import split
from ..asked import LISTS, Typed, edition_in
from ..pages import Page
from . import battle_fields, position_field
from .army_fields import ListField, lists_of
from .legs import LegFields, legs_in, route_error
from .model_cards import Card, card_of
from .terrain_edits import NEW_PIECES, DrawnFeature, drawn_features

if TYPE_CHECKING:
    from ...battles.results.positions.layout import Layout

MODELS = ("model", "side")
SETTINGS = ("passenger", "reinforcements", "own", "weights", "battles", "casting_value")
SETTINGS_OF = {"army": ("other", "route", "rounds"), "battle": ("stances",)}


@dataclass
class Field:
    page: str
    parameter: Parameter
    texts: list[str]
    error: str = ""
    cards: list[Card] = field(default_factory=list)
    lists: list[ListField] = field(default_factory=list)
    legs: list[LegFields] = field(default_factory=list)
    labels: dict[str, str] = field(default_factory=dict)  # for those of its choices that name the sides
    menu: battle_fields.Menu = field(default_factory=dict)
    orders: list[battle_fields.SideOrders] = field(default_factory=list)
    layout: "Layout | None" = None
    features: list[DrawnFeature] = field(default_factory=list)  # the terrain of that layout

    @property
    def text(self) -> str:
        """What its box shows. Several numbers have a space after each comma, which tells it from a decimal comma."""
        if not self.texts:
            return "".join(defaults_of(self.parameter)[:1])
        if self.parameter.kind == "number":
            return ", ".join(piece.strip() for text in self.texts for piece in text.split(","))
        return ",".join(self.texts) if self.parameter.numeric else self.texts[0]

    @property
    def choices(self) -> Sequence[str]:
        return self.parameter.choices or self.parameter.examples

    @property
    def others(self) -> list[str]:
        """What is written beside one of each choice."""
        return list((Counter(self.texts) - Counter(self.choices)).elements())

    @property
    def errors(self) -> list[str]:
        of_cards = [message for card in self.cards for message in card.errors.values()]
        return list(filter(None, [self.error, *of_cards, *(each.error for each in self.lists)]))

    @property
    def is_setting(self) -> bool:
        """Whether it is so rarely changed that it is folded away."""
        if self.parameter.name == "turns":
            return self.parameter.default != 1 and self.page != "burn"
        return self.parameter.name in (*OPTIONS, *SETTINGS, *SETTINGS_OF.get(self.page, ()))


def defaults_of(parameter: Parameter) -> list[str]:
    if parameter.required or parameter.default is None:
        return []
    return [str(each) for each in (parameter.default if parameter.many else [parameter.default])]


def models_in(parameter: Parameter, texts: list[str]) -> list[str]:
    """The text of each card: the models of one side, or else the models that are compared."""
    return split(texts[0], ";") if parameter.kind == "side" and texts else texts


def cards_of(page: Page, parameter: Parameter, texts: list[str], edition: str) -> list[Card]:
    models = models_in(parameter, texts or defaults_of(parameter))[: limits.MODELS] or [""]
    role = page.role_of(parameter.name)
    cards = [card_of(f"{parameter.name}.{place}", text, edition, page.name, role) for place, text in enumerate(models)]
    for card in cards:
        if parameter.required and not card.unit:
            card.errors["unit"] = "Choose a unit."
    return cards


def check_value(page: Page, parameter: Parameter, text: str) -> None:
    """As its question will read it. A sweep takes ranges and lists of values."""
    is_swept = page.sweeps and (parameter.name not in OPTIONS or parameter.name in SWEPT_OPTIONS)
    if is_swept and parameter.numeric:
        for number in numbers(parameter.noun, text):
            parameter.checked(number)
    elif is_swept and parameter.name == "edition":
        for name in text.split(","):
            parameter.read(name.strip())
    elif parameter.numeric or parameter.kind == "choice":
        parameter.read(text)


def value_error(page: Page, parameter: Parameter, texts: list[str]) -> str:
    written = [text for text in texts if text.strip()]
    if parameter.required and not written:
        return f"Give the {parameter.noun}."
    try:
        for text in written:
            check_value(page, parameter, text)
    except BadInput as problem:
        return str(problem)
    return ""


def field_of(page: Page, parameter: Parameter, typed: Typed) -> Field:
    edition = edition_in(typed)
    found = Field(page.name, parameter, typed.get(parameter.name, []))
    if parameter.kind in MODELS:
        found.cards = cards_of(page, parameter, found.texts, edition)
    elif parameter.kind in LISTS:
        found.lists = lists_of(parameter, found.texts, edition)
    elif parameter.kind == "route":
        found.legs = legs_in(found.text)
        found.error = route_error(found.text) if found.text or parameter.required else ""
    else:
        found.error = value_error(page, parameter, found.texts)
    return found


def fit_to_the_caster(fields: dict[str, Field]) -> None:
    card, *rivals = fields["caster"].cards
    if not card.model or rivals:
        return
    caster = card.model
    if caster.powers:
        powers = tuple(dict.fromkeys(power.name for power in caster.powers))
        fields["power"].parameter = fields["power"].parameter.but(choices=powers)
    elif not fields["casting_value"].texts:
        fields["power"].error = f"{caster.name} has no magical powers. Choose another caster, or give a casting value."
    will = fields["will"].text
    is_swept = ".." in fields["caster"].texts[0]
    if will.isdecimal() and not fields["will"].error and not is_swept and int(will) > caster.will + free_will(caster):
        fields["will"].error = f"{caster.name} has {caster.will} Will, and cannot cast with {will}."


def name_the_stances(fields: dict[str, Field]) -> None:
    ours = fields["a"].lists[0].title or "Our army"
    theirs = fields["b"].lists[0].title or "the enemy"
    if ours == theirs:
        ours, theirs = "Our army", "the enemy"
    fields["stances"].labels = {
        "advance,hold": f"{ours} advances, and {theirs} holds",
        "hold,advance": f"{ours} holds, and {theirs} advances",
    }


def fit_to_the_battle(page: Page, fields: dict[str, Field], typed: Typed) -> None:
    """The ground between two lines is shown only for a straight fight, or if a link gives it."""
    forces = battle_fields.forces_in([page.parameters[name] for name in page.subjects], typed)
    usual = battle_fields.usual_scenario(forces) if "b" in fields else battle_fields.MATCHED
    asked = battle_fields.scenario_asked(typed)
    is_straight = (asked or usual) == battle_fields.STRAIGHT
    fields["scenario"].texts = [asked]
    fields["scenario"].menu = battle_fields.scenario_menu(asked, usual, is_one_game=page.name == "what_now")
    table = fields["table"]
    table.menu = battle_fields.table_menu(is_straight, table.text, has_route="route" in fields)
    if "orders" in fields:
        fields["orders"].orders = battle_fields.orders_of(fields["orders"].texts, forces)
    is_wanted = {"route": is_straight and not table.text, "width": is_straight, "stances": is_straight}
    is_wanted["start"] = page.name == "what_now"
    for name in is_wanted.keys() & fields.keys():
        if not is_wanted[name] and not fields[name].texts:
            del fields[name]
    if "route" in fields and not fields["route"].texts:
        fields["route"].legs = legs_in(battle_fields.USUAL_ROUTE)


def draw_the_position(fields: dict[str, Field], typed: Typed) -> None:
    start = fields["start"]
    ours, theirs = (side.army for side in fields["orders"].orders)
    fields["side"].labels = {"a": ours, "b": theirs}
    fields["priority"].labels = {"": "Roll for it", "a": ours, "b": theirs}
    try:
        start.layout = position_field.layout_in(typed)
    except BadInput as problem:
        start.error = str(problem)
    if start.layout:
        start.menu = {"": {kind: kind.capitalize() for kind in NEW_PIECES}}
        start.features = drawn_features(start.layout, position_field.position_in(typed))
        start.error = position_field.refused_edit(typed) or position_field.faults_in_words(start.layout)


def fields_of(page: Page, typed: Typed) -> list[Field]:
    fields = {name: field_of(page, parameter, typed) for name, parameter in page.parameters.items()}
    if "caster" in fields:
        fit_to_the_caster(fields)
    if "stances" in fields:
        name_the_stances(fields)
    if "scenario" in fields:
        fit_to_the_battle(page, fields, typed)
    if page.name == "what_now":
        draw_the_position(fields, typed)
    if "keep" in fields and "army" in fields and (army := fields["army"].lists[0].army):
        units = tuple(dict.fromkeys(each.model.name for each in army.loadouts))
        fields["keep"].parameter = fields["keep"].parameter.but(examples=units)
    return list(fields.values())


def blame(fields: list[Field], problem: BadInput) -> None:
    """Put a problem that only the answer found beside the field that it names, or the model that it quotes."""
    for each in fields:
        models = models_in(each.parameter, each.texts) if each.cards else []
        is_quoted = not problem.parameter and any(str(problem).startswith(f"'{text}'") for text in models)
        if is_quoted or each.parameter.name == problem.parameter:
            each.error = str(problem)
            return


def unshown(page: Page, typed: Typed) -> Typed:
    """What an address holds that the form has no field for. It is kept, and said."""
    of_a_position = ["edits"] if page.name == "what_now" else []  # any that are left were refused, and are dropped
    found = {name: texts for name, texts in typed.items() if name not in (*page.parameters, "run", *of_a_position)}
    for name, parameter in page.parameters.items():
        takes_several = (parameter.many and parameter.kind != "route") or parameter.numeric or parameter.kind == "model"
        if typed.get(name, [])[1:] and not takes_several:
            found[name] = typed[name][1:]
    return found
