"""A route in a form: a row of controls for each leg, and a picture of them all."""

import re
from contextlib import suppress
from typing import NamedTuple

from ...phases.movement.route import LEG, LEGS, read_route
from ...questions.axes import spread
from ...support import limits
from ...support.errors import BadInput
from ...support.words import fold
from ..asked import Typed

NEW_INCHES = 3


class LegFields(NamedTuple):
    kind: str
    inches: str
    depth: str


def pieces_of(route: str) -> list[str]:
    return [" ".join(piece.split()) for piece in re.split("[,;]", route) if piece.strip()]


def legs_in(route: str) -> list[LegFields]:
    """A route's legs, or none if it can only be shown as text."""
    legs = []
    for piece in pieces_of(route):
        leg = LEG.fullmatch(piece)
        if not leg or fold(leg[1]) not in LEGS:
            return []
        legs.append(LegFields(fold(leg[1]), leg[2], leg[3] or ""))
    return legs if len(legs) <= limits.LEGS else []


def route_error(route: str) -> str:
    """A message for each leg that is wrong, or else for the whole."""

    def error_of(text: str) -> str:
        try:
            read_route(spread("route", text)[0].value)
        except BadInput as problem:
            return str(problem)
        return ""

    if not error_of(route):
        return ""
    messages = dict.fromkeys(error_of(piece) for piece in pieces_of(route)[: limits.LEGS])
    return " ".join(filter(None, messages)) or error_of(route)


def leg_text(key: str, fields: Typed) -> str:
    kind, inches, depth = (fields.get(f"{key}.{name}", [""])[0].strip().replace(",", ".") for name in LegFields._fields)
    if kind == "gap":
        return f"gap {inches or 0} depth {depth or NEW_INCHES}"
    return f"{kind} {inches or 0}"


def with_a_leg_between(legs: list[str]) -> list[str]:
    """A new leg half way between two armies. It is cut out of open ground, so that they stay as far apart."""
    new = f"open {NEW_INCHES}"
    with suppress(ValueError):  # a leg that is wrong has no length
        lengths = [float(leg.inches) for leg in legs_in(", ".join(legs))]
        before = sum(lengths) / 2  # what is left of the way to the middle
        for place, length in enumerate(lengths):
            if before > length:
                before -= length
                continue
            near = before - NEW_INCHES / 2
            far = length - near - NEW_INCHES
            if legs[place].startswith("open") and min(near, far) > 0:
                return [*legs[:place], f"open {near:g}", new, f"open {far:g}", *legs[place + 1 :]]
            return [*legs[: place + 1], new, *legs[place + 1 :]]
    return [*legs, new]
