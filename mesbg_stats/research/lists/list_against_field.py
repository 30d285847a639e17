"""One list against a field of others: its match-ups, what carries it, and what its player could do otherwise."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from ...armies import Army
from ...battles.setup.forces import Duty, Force, Troop, force_of, is_hero
from ...questions.battle_result import BattleResult
from ...questions.findings import Column, Findings, Row
from ...support.errors import Impossible
from ..study import Study
from ..yardsticks import armies_of, in_prose
from .field_battles import CHANGE, MARGIN, Campaign, Record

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
SWAPS, WORTH_SWAPPING = 2, 0.05  # how many are tried, each of at least this share of the points
WASTE = 0.015  # the share of the points that a swap may leave unspent


class InBattle(NamedTuple):
    points: int
    wins: float
    wins_without_banner_points: float
    match_ups: Findings  # the easiest first
    loadouts: Findings  # the deadliest for its points first
    stances: Findings  # advancing, then holding
    grounds: Findings  # open ground, then the best
    swaps: Findings | None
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


def swapped(force: Force, old: Troop, number: int, new: Troop) -> Force:
    """The force with the points of so many of one loadout spent on more of another."""
    troops, bought = [], new._replace(number=number * old.points // new.points)
    for troop in force.troops:
        given_up = min(number, troop.number) if troop.label == old.label and not troop.general else 0
        number -= given_up
        if given_up < troop.number:
            troops.append(troop._replace(number=troop.number - given_up))
    return replace(force, troops=(*troops, bought))


def swaps_to_try(force: Force, loadouts: list[Row]) -> dict[str, Force]:
    """The warriors who kill least for their points, each given up for those who kill most and have no limit.

    As many are given up as can be without wasting points.
    """
    warriors = {
        each.label: each
        for each in force.troops
        if each.points and not is_hero(each.model) and not each.general and each.duty is Duty.NONE
    }
    ranked = [row for row in loadouts if row["label"] in warriors]
    ranked = [row for row in ranked if not warriors[row["label"]].model.has("banner", "war horn")]
    best = next((row for row in ranked if not warriors[row["label"]].model.has("any bow", "crossbow", "thrown")), None)
    if not best:
        return {}
    new, found = warriors[best["label"]], {}
    for row in ranked[: ranked.index(best) : -1]:
        old = warriors[row["label"]]
        spare = sum(each.number for each in force.troops if each.label == old.label and not each.general)
        for number in range(spare, 0, -1):
            count, wasted = divmod(number * old.points, new.points)
            if count and wasted <= WASTE * force.points and number * old.points >= WORTH_SWAPPING * force.points:
                name = f"{number} × {row['loadout']} for {count} × {best['loadout']}"
                found[name] = swapped(force, old, number, new)
                break
    return dict(list(found.items())[:SWAPS])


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
    grounds, changed = compared("The ground", records), swaps_to_try(force, loadouts.rows)
    tried = {name: campaign.fight(each, enemies, few, fresh=True) for name, each in changed.items()}
    fought_for = sum(each.without_banner_points["a_wins"] for each in usual.results) / len(enemies)
    swaps = compared("Swaps", {"As it is": usual} | tried) if tried else None
    tables, missing = (
        (match_ups, loadouts, stances, grounds, swaps),
        campaign.rules_left_out(replace(force, left_out=())),
    )
    return InBattle(force.points, usual.chance, fought_for, *tables, force.is_unsafe, missing)
