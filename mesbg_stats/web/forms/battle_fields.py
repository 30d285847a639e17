"""A battle's scenario, table and orders in a form."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from ...questions.battle_arguments import NO_ORDERS
from ...questions.parameters import Parameter
from ...support.errors import BadInput
from ...support.words import fold, split
from ..asked import Typed, army_in_text, edition_in, filled

if TYPE_CHECKING:
    from ...battles.setup.forces import Force

Options = dict[str, str]  # each value, and its label
Menu = dict[str, Options]  # by the heading of each group, or ""

STRAIGHT = "straight"
MATCHED = "matched"
USUAL_ROUTE = "open 24"
OF_TWO_LINES = (
    "route",
    "width",
    "stances",
    "reinforcements",
)  # each asks for a straight fight, if no scenario is given
WAYS_TO_PLAY = {MATCHED: "Matched play: all 24 scenarios", STRAIGHT: "A straight fight between two lines"}
TABLES = {
    "open": "Open: no terrain",
    "light": "Light terrain",
    "standard": "Standard: a third covered",
    "dense": "Dense terrain",
}
PLAIN_ORDERS: Menu = {
    "Stance": {"": "As it sees fit", "advance": "Advance", "hold": "Hold its ground"},
    "Skirmish": {"": "As it sees fit"} | {f"skirmish until turn {turn}": f"Until turn {turn}" for turn in range(2, 9)},
    "Deploy": {"": "As it sees fit", "deploy left": "On its left", "deploy right": "On its right"},
    "Heroes": {"": "As it sees fit", "heroes together": "Together"},
}


class SideOrders(NamedTuple):
    army: str
    given: list[str]
    menus: Menu  # by the label of each

    @property
    def others(self) -> list[str]:
        """The orders in a link that no menu shows."""
        shown = [self.chosen(options) for options in self.menus.values()]
        return [order for order in self.given if order not in shown]

    def chosen(self, options: Options) -> str:
        return next((order for order in self.given if order in options), "")


def forces_in(subjects: Sequence[Parameter], typed: Typed) -> list["Force | None"]:
    """None for a side that is not given, or cannot be read: its own field says so."""
    from ...battles.setup.forces import force_of

    edition = edition_in(typed)
    forces: list[Force | None] = []
    for parameter in subjects:
        force = None
        with suppress(BadInput):
            if texts := filled(typed).get(parameter.name):
                force = force_of(army_in_text(parameter, texts[0], edition), edition)
        forces.append(force)
    return forces


def usual_scenario(forces: Sequence["Force | None"]) -> str:
    from ...battles.setup.field import Field

    return Field().default_scenario([force for force in forces if force])


def scenario_asked(typed: Typed) -> str:
    """Nothing, if the armies are left to settle it."""
    given = filled(typed)
    if "scenario" in given:
        text = given["scenario"][0]
        return fold(text) if fold(text) in WAYS_TO_PLAY else text
    return STRAIGHT if given.keys() & OF_TWO_LINES else ""


def scenario_menu(asked: str, usual: str, is_one_game: bool) -> Menu:
    """While none is asked for, the usual one has no value, so that it goes on following the armies."""
    from ...battles.setup.scenarios import all_scenarios

    ways = {"" if way == usual and not asked else way: label for way, label in WAYS_TO_PLAY.items()}
    if is_one_game and asked != MATCHED:
        ways.pop(MATCHED, None)
    menu = {"": ways}
    for scenario in all_scenarios():
        whole_pool = {scenario.pool: f"{scenario.pool}: the whole pool"} if scenario.pool and not is_one_game else {}
        menu.setdefault(scenario.pool or "Your own", whole_pool)[scenario.name] = scenario.name
    return menu


def table_menu(is_straight: bool, asked: str, has_route: bool) -> Menu:
    if is_straight:
        return {"": {"": "The route below" if has_route else "Open ground"} | TABLES}
    return {"": {"" if kind == "standard" and not asked else kind: label for kind, label in TABLES.items()}}


def orders_of(texts: Sequence[str], forces: Sequence["Force | None"]) -> list[SideOrders]:
    names = [force.name if force else "" for force in forces]
    if not all(names) or names[0] == names[1]:
        names = ["our army", "the enemy"]
    sides = []
    for name, text, enemy in zip(names, [*texts, "", ""], forces[::-1], strict=False):
        targets = dict.fromkeys(troop.model.name for troop in enemy.troops) if enemy else {}
        menus = dict(PLAIN_ORDERS)
        for verb in ("hunt", "avoid"):
            menus[verb.capitalize()] = {"": "Nobody"} | {f"{verb} {target}": target for target in targets}
        sides.append(SideOrders(name, [order for order in split(text, ";") if fold(order) != NO_ORDERS], menus))
    return sides


def orders_text(key: str, fields: Typed) -> str:
    return "; ".join(filter(None, fields.get(f"{key}.order", ())))


def drop_what_was_left_behind(typed: Typed) -> None:
    """A form still holds the ground of a straight fight as a scenario or a table is chosen in its place."""
    given = filled(typed)
    is_scenario = scenario_asked(typed) not in ("", STRAIGHT)
    if is_scenario:
        typed.pop("width", None)
    if is_scenario or "table" in given or given.get("route") == [USUAL_ROUTE]:
        typed.pop("route", None)
    for name in {"orders", "edits"} - given.keys():
        typed.pop(name, None)
