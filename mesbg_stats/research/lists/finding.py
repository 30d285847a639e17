"""A list, by its text, or by the name of its file or of a shipped list."""

from os import PathLike
from os.path import isfile
from pathlib import Path

from ...armies import Army, parse_army, read_army
from ...battles.setup.shipped import is_shipped_name, shipped_list
from ...support.errors import BadInput

AnyList = Army | PathLike[str] | str


def list_named(name: str | Path, edition: str) -> Army:
    """A file comes before a shipped list of the same name."""
    is_bare = Path(str(name)).name == str(name)
    if is_bare and not isfile(name) and (shipped := shipped_list(str(name), edition)):  # noqa: PTH113  (Path fails on long text)
        return shipped
    return read_army(name, edition)


def as_army(given: AnyList, edition: str) -> Army:
    """A string is a list's text if it has several lines, and otherwise its name."""
    if isinstance(given, Army):
        if given.edition != edition:
            raise BadInput(f"'{given.name}' was read for {given.edition}, but the battles are for {edition}.")
        return given
    if isinstance(given, str) and "\n" in given:
        return parse_army(given, edition)
    return list_named(str(given), edition)


def is_a_list(given: object) -> bool:
    """Whether a side is a list, and not model text."""
    if not isinstance(given, str):
        return isinstance(given, Army | PathLike)
    is_file = isfile(given) or given.endswith((".txt", ".json"))  # noqa: PTH113  (Path fails on long text)
    return "\n" in given or is_file or is_shipped_name(given)
