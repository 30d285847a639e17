"""A user's orders to one side's player."""

import re
from collections.abc import Sequence
from typing import Any

from ...importers.unit_names import name_words
from ...support import limits
from ...support.errors import BadInput
from ...support.words import listing, split
from ..compiled.records.mind import Orders, Stance

STANCES = {"hold": Stance.HOLD, "advance": Stance.ADVANCE}
FLANKS = {"deploy left": -1, "deploy right": 1}
MARKS = {"hunt": 1, "avoid": -1}
SKIRMISH = re.compile(r"skirmish until turn (\d{1,3})", re.ASCII)
EXAMPLES = (*STANCES, "skirmish until turn 4", "heroes together", *FLANKS, "avoid NAME", "hunt NAME")


def orders_by_side(orders: Any) -> tuple[str, str]:
    """One text alone is for the first side."""
    if orders is None:
        return "", ""
    texts = [orders] if isinstance(orders, str) else orders
    if not isinstance(texts, list | tuple) or not 1 <= len(texts) <= 2:
        raise BadInput(
            f"The orders are a text for each side, such as ('hold', 'hunt Legolas'), not {orders!r}.", "orders"
        )
    ours, theirs = [*texts, ""][:2]
    return limits.text("The orders", ours or ""), limits.text("The orders", theirs or "")


def models_named(name: str, enemies: dict[int, str], order: str) -> list[int]:
    """The numbers of the enemies whose names have all the words of a name, or all but a plural's ending."""
    wanted = {word.removesuffix("s") for word in name_words(name)}
    named = [
        number
        for number, enemy in enemies.items()
        if wanted and wanted <= {word.removesuffix("s") for word in name_words(enemy)}
    ]
    if not named:
        known = listing(list(dict.fromkeys(enemies.values())))
        raise BadInput(f"The order '{order}' names nobody in the enemy's army, which has {known}.", "orders")
    return named


def fill_orders(orders: Orders, texts: Sequence[str], enemies: dict[int, str]) -> None:
    """`enemies` has the name of each enemy model, by its number."""
    given: dict[str, str] = {}
    for order in (piece for text in texts for piece in split(text, ";")):
        words = " ".join(order.lower().split())
        verb, _, name = words.partition(" ")
        skirmish = SKIRMISH.fullmatch(words)
        topic = words
        if words in STANCES:
            topic = "stance"
            orders.stance = STANCES[words]
        elif words in FLANKS:
            topic = "flank"
            orders.deploy_to = FLANKS[words]
        elif words == "heroes together":
            orders.heroes_together = True
        elif skirmish:
            topic = "skirmish"
            if not 1 <= int(skirmish[1]) <= limits.TURNS:
                raise BadInput(f"The turn in the order '{order}' must be from 1 to {limits.TURNS}.", "orders")
            orders.skirmish_until = int(skirmish[1])
        elif verb in MARKS:
            topic = name
            orders.hunts |= verb == "hunt"
            for number in models_named(name, enemies, order):
                orders.marks[number] = MARKS[verb]
        else:
            raise BadInput(f"Cannot read the order '{order}'. The orders are {listing(EXAMPLES)}.", "orders")
        if given.setdefault(topic, words) != words:
            raise BadInput(f"A side cannot both '{given[topic]}' and '{words}'.", "orders")
