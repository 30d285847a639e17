"""Read an army list in whichever format it has."""

import re
from dataclasses import replace
from pathlib import Path

from ..rulebook.editions import edition_named
from ..support import limits
from ..support.errors import BadInput
from ..support.reading import check_size, decoded, is_json, read_file, reading
from ..support.words import some_of
from .armoury import armoury_for
from .army import Army
from .formats import army_tracker, battlescribe
from .formats.names import Names, names_for
from .formats.roster import Roster
from .formats.spreadsheet import as_typed_lines
from .formats.typed_text import read_typed
from .meaning.planning import Planner
from .meaning.totals import Reckoner, Totals
from .muster import muster
from .plan import Plan
from .tokens import cleaned

LINE, CHARACTERS = 2_000, 100_000
MANY_DIFFERENCES = 3
ARMY_BONUSES = re.compile(r"=+ ?Army Bonus", re.IGNORECASE)  # List Builder's last section, of rule texts
LINE_BREAK = re.compile(r"<br ?/?>|</(?:p|li|div|tr)>", re.IGNORECASE)
WRAPPED_CELL = re.compile(r"\r?\n {4,40}, ( {4}.*)")  # how the Army Tracker's options come out of a browser


def read_army(path: str | Path, edition: str = "2024") -> Army:
    """Read a list from a file: typed, or as List Builder, BattleScribe or the Army Tracker gives it."""
    edition_named(edition)
    with reading(path):
        return parse_army(decoded(read_file(path)), edition, name=Path(path).name.partition(".")[0])


def parse_army(text: str, edition: str = "2024", *, name: str = "Army") -> Army:
    """Read a list from text. It takes `name` if it has no title of its own."""
    planner = planner_for(text, edition)
    plan, roster = planner.plan(), planner.roster
    totals = Reckoner(roster, planner.lines, plan).totals()
    if planner.choose_by_cost(totals.unknown_points):
        plan = planner.plan()
        totals = Reckoner(roster, planner.lines, plan).totals()
    if other := better_edition(text, planner, totals):
        totals.differences.insert(1, f"Its costs fit the {other} edition better: ask for that (--edition {other}).")
    if roster.unread:
        lines = [f"'{line if len(line) < 50 else line[:45] + '...'}'" for line in roster.unread]
        planner.notes.append(f"Skipped, as no part of the list: {some_of(lines, 12)}.")
    army = muster(plan, roster.name or name, totals, [*roster.doubts, *planner.notes])
    return replace(army, doubts=tuple(roster.doubts), skipped=tuple(roster.unread))


def better_edition(text: str, planner: Planner, totals: Totals) -> str | None:
    """The other edition, if a list's costs are often wrong in this one and seldom in that."""
    if len(totals.differences) < MANY_DIFFERENCES or planner.roster.edition:
        return None
    edition = "2018" if planner.armoury.edition.profiles == "2024" else "2024"
    try:
        other = planner_for(text, edition)
        plan = other.plan()
    except BadInput:
        return None
    known = [sum(bool(line.unit) for line in each.lines) for each in (planner, other)]
    differences = Reckoner(other.roster, other.lines, plan).totals().differences
    return edition if known[1] >= known[0] and 2 * len(differences) <= len(totals.differences) else None


def plan_of(army: Army) -> Plan:
    return planner_for(army.text, army.edition).plan()


def planner_for(text: str, edition: str) -> Planner:
    if not isinstance(text, str):
        raise BadInput(f"A list must be text, not {text!r}.")
    check_size(len(text))
    armoury = armoury_for(edition)
    roster = read_roster(text.removeprefix("\ufeff"), names_for(armoury))
    if roster.edition not in ("", armoury.edition.profiles):
        raise BadInput(
            f"It is a list for the {roster.edition} edition, but the edition asked for is {armoury.edition.name}."
        )
    limits.whole("The number of rows", len(roster.rows), 0, limits.LIST_ROWS)
    return Planner(roster, armoury)


def read_roster(text: str, names: Names) -> Roster:
    if is_json(text) or "<roster" in text:
        from .formats.builder_json import read_builder_json, refuse_other_exports

        refuse_other_exports(text)
        return read_builder_json(re.sub(r"^\s*```\w*|```\s*$", "", text), names)
    lines = WRAPPED_CELL.sub(r",\1", LINE_BREAK.sub("\n", text)).splitlines()
    end = next((place for place, line in enumerate(lines) if ARMY_BONUSES.search(line[:100])), len(lines))
    limits.whole("The number of lines", len(lines[:end]), 0, 10 * limits.LIST_ROWS)
    limits.whole("The number of characters", sum(map(len, lines[:end])), 0, CHARACTERS)
    limits.whole("The length of a line", max(map(len, lines[:end]), default=0), 0, LINE)
    lines = [*map(cleaned, as_typed_lines(lines[:end])), *["Created with List Builder"] * (end < len(lines))]
    if battlescribe.is_battlescribe(lines):
        lines = battlescribe.as_typed(lines)
    elif army_tracker.is_army_tracker(lines):
        lines = army_tracker.as_typed(lines)
    return read_typed(lines, names)
