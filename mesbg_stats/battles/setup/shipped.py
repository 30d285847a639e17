"""The lists that come with the package: legal, of equal points, and made of the shipped profiles alone."""

from pathlib import Path

from ...armies import Army, read_army
from ...support.words import fold

FOLDER = Path(__file__).parents[1] / "lists"
NAMES = ("minas-tirith", "rohan", "khazad-dum", "rivendell", "mordor", "moria")


def shipped_list(name: str, edition: str = "2024") -> Army | None:
    """The list that has this name, however it is spelt, if there is one."""
    return next((read_army(FOLDER / f"{each}.txt", edition) for each in NAMES if fold(each) == fold(name)), None)


def shipped_lists(edition: str = "2024") -> list[Army]:
    return [read_army(FOLDER / f"{name}.txt", edition) for name in NAMES]
