"""Tables that roll no dice: the units, the special rules, and what an army list holds."""

from ...models.model_text import parse_model
from ...models.search import find_units, without_a_side
from ...questions.findings import Column, Findings, Row
from ...rulebook.editions import edition_named
from ...rulebook.profile import STATS, Profile
from ...support.errors import BadInput, Impossible
from ...support.words import counted, unknown

CARD = [stat for stat in STATS if stat.field not in ("intelligence", "height")]
FEW = 3  # so few units are shown in full


def unit_row(unit: Profile, edition: str) -> Row:
    try:
        not_modelled = () if unit.kind == "mount" else parse_model(unit.name, edition).not_modelled
    except Impossible:
        not_modelled = ()
    return {
        "unit": unit.name,
        "points": unit.points,
        **{stat.field: unit.stats.get(stat.field) for stat in STATS if stat.field != "height"},
        "side": unit.side,
        "keywords": "; ".join(unit.keywords),
        "wargear": "; ".join(unit.wargear),
        "rules": "; ".join(unit.rules),
        "heroic_actions": "; ".join(unit.heroic_actions),
        "options": "; ".join(f"{option.name} ({option.points})" for option in unit.options),
        "armies": "; ".join(unit.armies),
        "not_modelled": "; ".join(not_modelled),
        "problem": f"{unit.name} cannot be analysed: {unit.problem}." if unit.problem else "",
    }


def unit_list(search: str, edition: str, army: str | None, side: str | None, kind: str | None) -> Findings:
    edition = edition_named(edition).name
    found = find_units(search, edition=edition, army=army, side=side, kind=kind)
    if not found:
        every = [unit.name for unit in find_units(edition=edition, army=army, side=side, kind=kind)]
        raise unknown("unit", search, every) if every else BadInput("No units match those filters.")
    rows = [unit_row(unit, edition) for unit in found]
    details = ("keywords", "wargear", "rules", "heroic_actions", "options", "armies", "not_modelled")
    notes = [
        f"{row['unit']}, {key.replace('_', ' ')}: {row[key]}."
        for row in rows
        if len(rows) <= FEW
        for key in details
        if row[key]
    ]
    headings = {"Might": "M", "Will": "Wi", "Fate": "Fa"}
    stats = [Column(stat.field, headings.get(stat.short, stat.short), "count") for stat in CARD]
    columns = [Column("unit", "Unit"), Column("points", "Pts", "count"), *stats]
    return Findings(
        counted(len(rows), "profile"),
        "",
        rows,
        columns,
        f"{edition} edition. M, Wi and Fa are Might, Will and Fate.",
        notes + without_a_side(side, search, edition=edition, army=army, kind=kind),
    )
