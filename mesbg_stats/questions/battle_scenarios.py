"""Battles scenario by scenario: their figures, and the scenarios that stand out from the rest."""

from collections.abc import Sequence
from math import log, sqrt
from statistics import NormalDist
from typing import TYPE_CHECKING

from .findings import Row
from .result import Z

if TYPE_CHECKING:
    from ..battles.results.tally import Tally

FALSE_ALARMS = 0.05  # the chance that luck alone makes any one of the scenarios stand out
SOURCE_LABELS = {  # by the names of `Source`
    "objectives": "Objectives",
    "kills": "Kills",
    "general": "The General",
    "heroes": "Heroes",
    "breaking": "Breaking the enemy",
    "banners": "Banners",
}


def interval_of(count: int, battles: int) -> tuple[float, float]:
    """Agresti and Coull's 95% interval, as for a whole result."""
    trials = battles + Z * Z
    centre = (count + Z * Z / 2) / trials
    margin = Z * sqrt(centre * (1 - centre) / trials)
    return max(0.0, centre - margin), min(1.0, centre + margin)


def scenario_rows(names: Sequence[str], tally: "Tally") -> list[Row]:
    from ..battles.compiled.records.scenario import Source

    rows = []
    for place, name in enumerate(names):
        wins, draws, losses = tally.results[place].tolist()
        battles = wins + draws + losses
        row: Row = {"scenario": name, "a_wins": wins / battles, "draw": draws / battles, "b_wins": losses / battles}
        row["low"], row["high"] = interval_of(wins, battles)
        for side, totals in zip("ab", tally.points_from[place].tolist(), strict=True):
            row[f"{side}_victory_points"] = sum(totals) / battles
            for source in Source:
                row[f"{side}_{source.name.lower()}"] = totals[source] / battles
        row["out_of_time"] = int(tally.out_of_time[place]) / battles
        row["battles"] = battles
        rows.append(row)
    for row, side in zip(rows, suited_sides([score_of(row) for row in rows], rows[0]["battles"]), strict=True):
        row["suits"] = side
    return rows


def score_of(row: Row) -> float:
    """The first side's share of the battles, with a draw as half."""
    return float(row["a_wins"] + row["draw"] / 2)


def surprise(score: float, expected: float, battles: int) -> float:
    """Twice the log of the likelihood ratio."""
    pairs = ((score, expected), (1 - score, 1 - expected))
    return 2 * battles * sum(seen * log(seen / usual) for seen, usual in pairs if seen > 0 and usual > 0)


def suited_sides(scores: Sequence[float], battles: int) -> list[str]:
    """For each scenario, the side that does clearly better in it than in the others, or "".

    Each has had so many battles. It is a G-test of one against the rest, made stricter for the number of scenarios.
    """
    others = len(scores) - 1
    if not others:
        return [""]
    overall = sum(scores) / len(scores)
    needed = NormalDist().inv_cdf(FALSE_ALARMS / 2 / len(scores)) ** 2
    sides = []
    for score in scores:
        rest = (sum(scores) - score) / others
        evidence = surprise(score, overall, battles) + surprise(rest, overall, battles * others)
        if evidence < needed:
            sides.append("")
        else:
            sides.append("a" if score > rest else "b")
    return sides
