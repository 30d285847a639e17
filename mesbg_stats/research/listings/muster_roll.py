"""An army list as we read it, with what a player checks first."""

from itertools import groupby

from ...armies import Army, Loadout
from ...questions.findings import Column, Findings, Row
from ...support.words import counted, listing
from ..lists.audit import left_out

COLUMNS = [
    Column("warband", "Warband"),
    Column("shown", "Loadout"),
    Column("count", "Models", "count"),
    Column("points", "Points each", "count"),
    Column("wargear", "Wargear used"),
]


def muster_roll(army: Army) -> Findings:
    rows: list[Row] = []
    for warband, run in groupby(enumerate(army.warbands), key=lambda numbered: numbered[1]):
        places = [place for place, _ in run]
        general = warband.hero if army.general_warband in places else None
        label = f"{places[0] + 1} to {places[-1] + 1}, each" if places[1:] else str(places[0] + 1)
        found = [row_of(each, is_general=not n and each.model is general) for n, each in enumerate(warband.loadouts)]
        rows += ({"warband": label} | row for row in found)
    notes = [*[f"Not checked: {'; '.join(army.unchecked)}."] * bool(army.unchecked), *army.notes, *left_out(army)]
    about = "\n".join([*army.differences[:1], *figures(army), verdict(army)])
    notes = [note for note in notes if note not in army.differences[:1]]
    warnings = [*army.problems, *army.differences[1:], *left_out(army)]
    return Findings(army.name, about, rows, COLUMNS, f"{army.edition} edition.", notes, warnings=warnings)


def row_of(each: Loadout, *, is_general: bool) -> Row:
    return {
        "loadout": each.label,
        "shown": each.label + " (General)" * is_general,
        "count": each.count,
        "points": each.points,
        "profile": each.model.stat_line,
        "wargear": listing(each.model.wargear),
    }


def figures(army: Army) -> list[str]:
    but = " (in the rows that are analysed)" * bool(army.left_out)
    limits = [
        f"{each.among} {each.weapon} {each.carried} of {each.most}".strip() for each in army.allowances if each.carried
    ]
    return [
        f"{counted(army.points, 'point')}, {counted(army.model_count, 'model')}; "
        f"{army.might} Might and {counted(army.bows, 'bow')}{but}.",
        f"Broken at {army.break_point} lost; down to a quarter at {army.quarter} left."
        + f" Limits used: {listing(limits)}." * bool(limits),
    ]


def verdict(army: Army) -> str:
    if not army.checked_as:
        return "Its legality is not known."
    under = army.checked_as + ", which fits best: it names no army list, so it gets no army's rules" * (
        not army.army_list
    )
    if army.problems:
        return f"Not legal as {under}."
    return f"Legal, as far as we can check, as {under}."
