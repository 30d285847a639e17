"""A list, by the name of its file or of a shipped list."""

from os.path import isfile
from pathlib import Path

from ...armies import Army, read_army
from ...battles.shipped import shipped_list


def list_named(name: str | Path, edition: str) -> Army:
    """A file comes before a shipped list of the same name."""
    is_bare = Path(str(name)).name == str(name)
    if is_bare and not isfile(name) and (shipped := shipped_list(str(name), edition)):  # noqa: PTH113  (Path fails on long text)
        return shipped
    return read_army(name, edition)
