"""An event on the page: the record to expect, and a heat map in which a cell opens its battle."""

from collections.abc import Generator

from ...questions.battle_result import NO_FORECAST
from ...questions.findings import Findings
from ...support.words import fold
from ..asked import Typed, tables_of
from ..rendering import Region, render
from .early_record import EarlyRecord, all_opponents, first_meetings, our_force
from .pictures import Picture, column

TROUBLES = "The worst match-ups"
OF_EACH_BATTLE = ("table", "seed", "edition")


def opponents_lists(asked: Typed) -> dict[str, str]:
    """Each by its name, as it was played: one of our field is fitted to the points."""
    _, points = our_force(asked)
    opponents = all_opponents(asked, points)
    typed = asked.get("opponents") or [""] * len(opponents)
    return {each.name: each.fitted_text or text for each, text in zip(opponents, typed, strict=True)}


def scenarios_by_pool(by_scenario: Findings, asked: Typed) -> dict[str, str]:
    """What a battle must be asked for, to play the scenarios of each column."""
    names: dict[str, list[str]] = {}
    for row in by_scenario.rows:
        names.setdefault(row["pool"], []).append(row["scenario"])
    if fold(asked.get("scenario", [""])[0]) == "straight":
        return dict.fromkeys(names, "straight")
    if "scenario" not in asked:
        return {pool: pool for pool in names}
    return {pool: ", ".join(each) for pool, each in names.items()}


def played(asked: Typed) -> Generator[Region, None, list[Findings]]:
    """Show an event as it is played. Returns its tables."""
    record = EarlyRecord(asked)
    yield from map(record.verdict_after, first_meetings(asked))
    return tables_of("event", asked)


def lead(tables: list[Findings], asked: Typed) -> Generator[Region, None, list[Findings]]:
    """Returns the tables that are still to be shown."""
    record, *others, heat_map = tables
    troubles = [table for table in others if table.title == TROUBLES]
    (by_scenario,) = (table for table in others if table.columns[0].key == "scenario")
    marks = [column(str(row["wins"]), row["chance"]) for row in record.rows]
    tallest = max(mark.size for mark in marks)
    marks = [mark._replace(size=mark.size / tallest) for mark in marks]
    picture = Picture("columns", "The chance of each number of wins, in percent", marks, "Games won")
    yield "verdict", render("verdict", sentence=record.subtitle, pictures=[picture], about=heat_map, remark=NO_FORECAST)
    battle = {"a": asked["army"]} | {name: asked[name] for name in OF_EACH_BATTLE if name in asked}
    shown = {"lists": opponents_lists(asked), "scenarios": scenarios_by_pool(by_scenario, asked), "battle": battle}
    yield "compare", render("heat_map", table=heat_map, **shown)
    for table in troubles:
        yield "advice", render("troubles", table=table)
    return [*(table for table in others if table.title != TROUBLES), record]
