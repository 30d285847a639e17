"""Reading a battle's scenario, table, orders and start, so that a mistake names the one at fault."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from ..support import limits
from ..support.errors import BadInput
from ..support.words import fold, listing, unknown
from .axes import listed
from .packed_positions import is_packed, unpacked
from .parameters import Parameter

AnyStart = dict[str, Any] | str | Path

NO_ORDERS = "none"
SCENARIO = Parameter(
    "scenario",
    "text",
    "Scenario",
    "A scenario, a pool of them, matched (all 24, equally often), or straight (To the Death between two lines). "
    "Two 2024 armies with a hero each play matched, unless a route, width, stances or reinforcements is given.",
    examples=("matched", "straight", "Domination", "To the Death!", "Reconnoitre"),
)
TABLE = Parameter(
    "table",
    "text",
    "Table",
    "How much terrain there is, laid out afresh for each battle: open, light, standard (a third covered, as is usual "
    "in a scenario) or dense.",
    examples=("open", "light", "standard", "dense"),
)
ORDERS = Parameter(
    "orders",
    "text",
    "Orders",
    "Our orders, and then the enemy's, with ';' between those of one side: hold, advance, skirmish until turn 4, "
    f"heroes together, deploy left, deploy right, avoid NAME, hunt NAME, or {NO_ORDERS}.",
    many=True,
)
START = Parameter("start", "text", "Start", "A position to play on from, as JSON.")


def read_scenario(given: Any) -> Any:
    """One scenario or several, as a `Field` takes them."""
    from ..battles.setup.field import STRAIGHT
    from ..battles.setup.scenarios import scenarios_named

    if given is None:
        return None
    is_several = isinstance(given, Iterable) and not isinstance(given, str)
    items = tuple(given) if is_several else (given,)
    with SCENARIO.blamed():
        if STRAIGHT in (fold(name) for item in items if isinstance(item, str) for name in names_in(item)):
            if len(items) > 1 or len(names_in(items[0])) > 1:
                raise BadInput("A straight fight cannot be mixed with scenarios. Ask for each by itself.")
            return STRAIGHT
        scenarios_named(items)
    return items


def names_in(text: str) -> list[str]:
    return [name.strip() for name in re.split("[,;]", limits.text("A scenario", text)) if name.strip()]


def read_table(given: Any) -> Any:
    from ..battles.setup.tables import table_named

    if given is not None:
        with TABLE.blamed():
            table_named(given)
    return given


def read_orders(given: Any) -> Sequence[str] | None:
    from ..battles.setup.orders import orders_by_side

    if given is None:
        return None
    with ORDERS.blamed():
        return tuple("" if fold(text) == NO_ORDERS else text for text in orders_by_side(given))


def is_json_text(given: Any) -> bool:
    return isinstance(given, str) and given.lstrip().startswith("{")


def read_start(given: Any) -> AnyStart:
    """A position, or the name of its file."""
    if is_packed(given):
        return unpacked(given)
    if is_json_text(given):
        try:
            return dict(json.loads(given))
        except (ValueError, RecursionError) as error:
            raise BadInput(f"The position to start from is not valid JSON: {error}.", "start") from None
    if not isinstance(given, dict | str | Path):
        raise BadInput(
            f"The start is a position, as replay.position(turn) gives it, or its file, not {given!r}.", "start"
        )
    return given


def refuse_files(given: Mapping[str, Any]) -> None:
    """For a web request or an article's source, neither of which may read this computer's files."""
    with SCENARIO.blamed():
        for text in values_of(given, "scenario"):
            check_scenario_names(limits.text("A scenario", text))
    with TABLE.blamed():
        for text in values_of(given, "table"):
            if fold(limits.text("A table", text)) not in TABLE.examples:
                raise BadInput(f"Unknown table '{text}'. Choose {listing(TABLE.examples, 'or')}.")
    start = given.get("start")
    if start is not None and not isinstance(start, dict) and not is_json_text(start) and not is_packed(start):
        raise BadInput("Give the position to start from as JSON itself: a file cannot be read from here.", "start")


def values_of(given: Mapping[str, Any], name: str) -> list[Any]:
    """One value, or each that a sweep has."""
    value = given.get(name)
    if value is None:
        return []
    return list(value.values()) if isinstance(value, Mapping) else listed(name, value)


def check_scenario_names(text: str) -> None:
    from ..battles.setup.field import MATCHED, STRAIGHT
    from ..battles.setup.scenarios.finding import all_scenarios, called

    if called(text):
        return
    for name in names_in(text) or [text]:
        if fold(name) != STRAIGHT and not called(name):
            raise unknown("scenario", name, [*(each.name for each in all_scenarios()), MATCHED, STRAIGHT])
