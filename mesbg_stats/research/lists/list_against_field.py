"""One list: its match-ups, what carries it, and what its player could do otherwise.

These are straight fights against the shipped lists. What a unit is worth in matched play is in `prices`.
"""

from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from ...armies import Army
from ...battles.setup.forces import force_of
from ...questions.battle_result import BattleResult
from ...questions.findings import Column, Findings, Row
from ...support.errors import Impossible
from ..study import Study
from ..yardsticks import armies_of, in_prose
from .field_battles import CHANGE, MARGIN, Campaign, Record
from .swaps import swaps_to_try

WINS = Column("chance", "chance to win", "chance", 0)
PLANS: dict[str, dict[str, Any]] = {
    "Advance on an advancing enemy": {"stances": ("advance", "advance")},
    "Wait for an advancing enemy": {"stances": ("hold", "advance")},
}
GROUNDS: dict[str, dict[str, Any]] = {
    'a pass 10" wide': {"width": 10},
    "woods across the middle": {"route": "open 6, woods 12, open 6"},
    'a 3" river between the armies': {"route": "open 10, river 3, open 11"},
}


class InBattle(NamedTuple):
    points: int
    wins: float
    wins_without_banner_points: float
    match_ups: Findings  # the easiest first
    loadouts: Findings  # the deadliest for its points first
    stances: Findings  # advancing, then holding
    grounds: Findings  # open ground, then the best
    swaps: Findings | None  # the list as it is, then the best
    is_unsafe: bool
    not_modelled: list[str]  # of its own rules


def ledger(record: Record) -> list[Row]:
    """Each loadout's kills and losses, over all the enemies."""
    totals: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for row in (row for each in record.results for row in each.loadouts if row["side"] == "a"):
        for key in ("models", "points", "points_slain", "models_lost"):
            totals[row["loadout"].removesuffix(" (General)")][key] += row[key] / len(record.results)
    rows: list[Row] = [
        {"label": label, "loadout": in_prose(label), "models": round(each["models"]), "points": round(each["points"])}
        | {"points_slain": each["points_slain"], "share_lost": each["models_lost"] / each["models"]}
        | {"slain_per_100": 100 * each["points_slain"] / max(1, each["points"])}
        for label, each in totals.items()
    ]
    return sorted(rows, key=lambda row: -row["slain_per_100"])


def deadliest_enemy(result: BattleResult) -> str:
    theirs = (row for row in result.loadouts if row["side"] == "b")
    return in_prose(max(theirs, key=lambda row: row["points_slain"])["loadout"])


def army_in_battle(study: Study, army: Army, battles: int) -> InBattle:
    force, campaign = force_of(army, study.edition), Campaign(study, "a_wins")
    if not force.points:
        raise Impossible(f"The models of {army.name} have no points, so there is no fair enemy to set against them.")
    enemies = [
        replace(each, name=f"the shipped {each.name}") if each.name == force.name else each
        for each in armies_of(study, force.points)
    ]
    about, few = f"{force.points} points a side", battles // 12
    usual = campaign.fight(force, enemies, battles // 5)
    rows: list[Row] = [
        {
            "enemy": enemy.name,
            "chance": each.chance("a_wins"),
            "draw": each.chance("draw"),
            "loses": each.chance("b_wins"),
            "deadliest": deadliest_enemy(each),
            "low": each.interval("a_wins")[0],
            "high": each.interval("a_wins")[1],
        }
        for enemy, each in zip(enemies, usual.results, strict=True)
    ]
    rows.sort(key=lambda row: -row["chance"])
    match_ups = campaign.findings("The chance to beat each enemy", about, rows, Column("enemy", "Enemy"), WINS)
    columns = [Column("loadout", ""), Column("models", "Models", "count"), Column("points", "Cost", "count")]
    columns += [Column("slain_per_100", "Slain for each 100", "number", 0), Column("share_lost", "Lost", "chance", 0)]
    loadouts = replace(match_ups, title="What each loadout does", rows=ledger(usual), columns=columns, plot=None)

    def compared(title: str, records: dict[str, Record]) -> Findings:
        baseline = next(iter(records.values()))
        first, *rest = ({"choice": name, **record.beside(baseline)} for name, record in records.items())
        rows = [first, *sorted(rest, key=lambda row: -row["chance"])]
        return campaign.findings(title, about, rows, Column("choice", ""), WINS, CHANGE, MARGIN)

    plans = {name: campaign.fight(force, enemies, few, **field) for name, field in PLANS.items()}
    stances, records = compared("Advance, or wait?", plans), {"open ground": usual}
    campaign.results += usual.results
    for name, field in GROUNDS.items():
        with suppress(Impossible):  # as for an army that cannot fit the pass
            records[name] = campaign.fight(force, enemies, few, **field)
    grounds = compared("The ground", records)
    fought_for = sum(each.without_banner_points["a_wins"] for each in usual.results) / len(enemies)
    changed = swaps_to_try(force, loadouts.rows)
    tried = {name: campaign.fight(each, enemies, few, fresh=True) for name, each in changed.items()}
    swaps = compared("Swaps", {"As it is": usual} | tried) if tried else None
    tables = (match_ups, loadouts, stances, grounds, swaps)
    missing = campaign.rules_left_out(replace(force, left_out=()))
    return InBattle(force.points, usual.chance, fought_for, *tables, force.is_unsafe, missing)
