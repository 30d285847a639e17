"""An event on the page: the record to expect, and a heat map in which a cell opens its battle."""

from collections.abc import Generator

from ...questions.battle_result import NO_FORECAST
from ...questions.findings import Findings
from ...questions.parameters import read_options
from ...research.field.asking import as_typed
from ...research.reports import REPORTS
from ...support.words import fold
from ..asked import Typed, army_in_text, edition_in
from ..rendering import Region, render
from .pictures import Picture, column

PARAMETERS = REPORTS["event"].parameters
OF_EACH_BATTLE = ("table", "seed", "edition")


def opponents_lists(asked: Typed) -> dict[str, str]:
    """Each by its name, as it was played: one of our field is fitted to the points."""
    from ...research.event.playing import entered
    from ...research.field.opponents import opposition_of

    edition = edition_in(asked)
    limit = read_options(asked, {"points": PARAMETERS["points"]})["points"]
    _, points, _ = entered(army_in_text(PARAMETERS["army"], asked["army"][0], edition), limit, edition)
    given = [army_in_text(PARAMETERS["opponents"], text, edition) for text in asked.get("opponents", ())]
    sides = [as_typed(each, edition) for each in given]
    opponents = opposition_of(sides, (), points, edition).opponents  # type: ignore[arg-type]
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


def lead(tables: list[Findings], asked: Typed) -> Generator[Region, None, list[Findings]]:
    """Returns the tables that are still to be shown."""
    record, *troubles, by_opponent, by_scenario, heat_map = tables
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
    return [by_opponent, by_scenario, record]
