"""The lists that come with the package.

Six are of 500 points, and made of the shipped profiles alone. Those of the field are of 700 points, are model-written,
and need the imported unit data.
"""

from functools import lru_cache
from pathlib import Path

from ...armies import Army, read_army
from ...armies.armoury import Armoury, armoury_for
from ...support import limits
from ...support.errors import BadInput
from ...support.words import fold, unknown

FOLDER = Path(__file__).parents[1] / "lists"
NAMES = ("minas-tirith", "rohan", "khazad-dum", "rivendell", "mordor", "moria")
FIELD_NAMES = tuple(sorted(path.stem for path in (FOLDER / "field").glob("*.txt")))
FIELD_EDITION = "2024"
FIELD_PREFIX = "field:"


def is_field_name(text: str) -> bool:
    return "\n" not in text.strip() and text.strip().casefold().startswith(FIELD_PREFIX)


def is_shipped_name(text: str) -> bool:
    return is_field_name(text) or fold(text[: limits.TEXT]) in map(fold, NAMES)


def shipped_list(name: str, edition: str = "2024") -> Army | None:
    """The list that has this name, however it is spelt, if there is one. "field:goblin-town" is one of the field."""
    if is_field_name(name):
        return field_list_named(limits.text("A list's name", name).partition(":")[2], edition)
    return next((read_army(FOLDER / f"{each}.txt", edition) for each in NAMES if fold(each) == fold(name)), None)


def shipped_lists(edition: str = "2024") -> list[Army]:
    return [read_army(FOLDER / f"{name}.txt", edition) for name in NAMES]


def field_list_named(typed: str, edition: str) -> Army:
    name = next((each for each in FIELD_NAMES if fold(typed) in (fold(each), fold(each.removeprefix("the-")))), None)
    if name is None:
        raise unknown("list of the field", typed.strip(), FIELD_NAMES)
    armoury = armoury_for(edition)
    if armoury.edition.name != FIELD_EDITION:
        raise BadInput(f"The lists of the field are for the {FIELD_EDITION} edition, not {armoury.edition.name}.")
    army = field_list(name, armoury)
    if army is None:
        raise BadInput(f"{FIELD_PREFIX}{name} needs the full unit data: run `mesbg units import`.")
    return army


@lru_cache(maxsize=2 * len(FIELD_NAMES))
def field_list(name: str, armoury: Armoury) -> Army | None:
    """None if this unit data lacks its army list or any of its units."""
    if armoury.edition.name != FIELD_EDITION or not armoury.is_complete or not armoury.army_list(name):
        return None
    army = read_army(FOLDER / "field" / f"{name}.txt", FIELD_EDITION)
    return None if any(row.needs_mending for row in army.left_out) else army
