"""An army list as we read it, with what a player checks first."""

from itertools import groupby

from ...armies import Army, Loadout
from ...questions.findings import Column, Findings, Row
from ...support.words import counted, listing
from ..lists.audit import left_out

MOST_DOUBTS = 3  # beside the verdict; the notes have the rest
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
        for place, each in enumerate(warband.loadouts):
            rows.append({"warband": label} | row_of(each, is_general=place == 0 and each.model is general))
    headline = army.differences[:1]
    about = "\n".join([*headline, *figures(army), verdict(army)])
    notes = [note for note in (*army.notes, *left_out(army)) if note not in (*headline, *army.doubts[:MOST_DOUBTS])]
    if army.unchecked:
        notes.insert(0, f"Not checked: {'; '.join(army.unchecked)}.")
    warnings = [*army.problems, *army.differences[1:], *left_out(army)]
    return Findings(army.name, about, rows, COLUMNS, f"{army.edition} edition.", notes, warnings=warnings)


def row_of(each: Loadout, *, is_general: bool) -> Row:
    return {
        "loadout": each.label,
        "shown": f"{each.label} (General)" if is_general else each.label,
        "count": each.count,
        "points": each.points,
        "profile": each.model.stat_line,
        "wargear": listing(each.model.wargear),
    }


def figures(army: Army) -> list[str]:
    """All from the rows, whatever totals the list states."""
    size = f"{counted(army.cost, 'point')}, {counted(army.model_count, 'model')}"
    strength = f"{army.might} Might and {counted(army.bows, 'bow')}"
    if rows_to_mend(army):
        strength += " (in the rows that are known)"
    breaking = f"Broken at {army.break_point} lost; down to a quarter at {army.quarter} left."
    used = [each for each in army.allowances if each.carried]
    if used:
        limits = (f"{each.among} {each.weapon} {each.carried} of {each.most}".strip() for each in used)
        breaking += f" Limits used: {listing(limits)}."
    return [f"{size}; {strength}.", breaking]


def rows_to_mend(army: Army) -> int:
    return sum(row.needs_mending for row in army.left_out)


def verdict(army: Army) -> str:
    """Whether it is legal, and any line whose reading could change that."""
    doubts = list(army.doubts[:MOST_DOUBTS])
    if more := len(army.doubts[MOST_DOUBTS:]):
        doubts.append(f"The reading of {counted(more, 'more line')} is in doubt too.")
    return " ".join([legality(army), *doubts])


def legality(army: Army) -> str:
    if not army.checked_as:
        return "Its legality is not known."
    under = army.checked_as
    if not army.army_list:
        under += ", which fits best: it names no army list, so it gets no army's rules"
    if army.problems:
        return f"Not legal as {under}."
    if unknown := rows_to_mend(army):
        return f"Its legality is not known, with {counted(unknown, 'row')} to mend. The rest pass as {under}."
    return f"Legal, as far as we can check, as {under}."
