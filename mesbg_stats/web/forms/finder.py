"""The search for a unit, as its name is typed."""

import re
from collections.abc import Iterator
from typing import Any

from ...models.search import find_units, in_another_edition
from ...rulebook.profile import Profile
from ...support.words import fold, slips_for
from ..asked import Typed, edition_in
from ..rendering import has_imports
from .model_cards import read

MOST_SUGGESTED = 12


def matching(search: str, edition: str) -> list[Profile]:
    """Likeliest first. Mounts and crews have no points of their own, and come after the units that a list can buy."""
    start = fold(search)

    def rank(unit: Profile) -> tuple[bool, bool, int]:
        name = fold(unit.name)
        is_a_part = unit.kind == "mount" or not unit.points
        return not name.startswith(start), is_a_part, len(name) if start else 0

    return sorted((unit for unit in find_units(search, edition=edition) if not unit.problem), key=rank)


def suggestions(typed: Typed) -> Iterator[dict[str, Any]]:
    """A task: the units that a few letters could mean. If there are none, a note and the near misses."""
    search = typed.get("search", [""])[0]
    edition = edition_in(typed)
    units = matching(search, edition)
    note = ""
    if not units and not re.search("[+;]", search) and not read(search, edition)[0]:
        every = {unit.name: unit for unit in matching("", edition)}
        units = [every[name] for name in slips_for(search, every)]
        note = "No unit has that name." if has_imports(edition) else "No built-in unit has that name."
        note = in_another_edition(search, edition) or note
    found = [{"name": unit.name, "about": f"{unit.points} pts" if unit.points else unit.kind} for unit in units]
    rest = len(found) - MOST_SUGGESTED
    more = f"And {rest:,} more. Type more of the name." if rest > 0 else ""
    yield {"units": found[:MOST_SUGGESTED], "note": note, "more": more}
