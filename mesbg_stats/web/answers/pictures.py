"""The page's own charts. They are drawn in HTML, so their text keeps its size on a phone, and is read aloud."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ...questions.cells import label
from ...questions.findings import Findings, Row
from ...support.number_formats import percent
from ...support.words import sentence_case

MOST_BARS = 24


class Mark(NamedTuple):
    """One bar, column or share."""

    label: str
    size: float  # from 0 to 1
    figure: str
    tone: str = "ours"  # or "theirs", "neither", "both" or "other"
    link: str = ""
    current: bool = False


class Line(NamedTuple):
    """Its points and those of its band, as SVG has them, in a square of 100."""

    tone: str
    points: str
    band: str


class Picture(NamedTuple):
    kind: str  # "shares", "bars", "columns" or "lines"
    title: str
    marks: Sequence[Mark]
    axis: str = ""
    lines: Sequence[Line] = ()
    extent: tuple[int, int] = (0, 0)  # of the lines: across, and up


def chance(label: str, value: float, tone: str = "ours") -> Mark:
    return Mark(label, value, percent(value), tone)


def column(label: str, value: float, link: str = "", current: bool = False) -> Mark:
    """A column has room for no more than a whole number."""
    return Mark(label, value, percent(value, 0).removesuffix("%"), link=link, current=current)


def bars_of(findings: Findings) -> list[Picture]:
    """A bar for each row, if a table has one figure to chart and is short enough."""
    plot = findings.plot
    if not plot or plot.across or len(findings.rows) > MOST_BARS:
        return []
    value = plot.value.with_at_most(2 if plot.value.kind == "number" else 1)
    rows = [row for row in findings.rows if row.get(value.key) is not None]
    most = 1 if value.kind == "chance" else max((abs(row[value.key]) for row in rows), default=0) or 1
    marks = [
        Mark(sentence_case(label(row, plot.axes)), abs(size) / most, value.show(row), "theirs" if size < 0 else "ours")
        for row in rows
        for size in [row[value.key]]
    ]
    return [Picture("bars", sentence_case(value.heading), marks)]


def grid_of(findings: Findings) -> Findings | None:
    """A long table of pairs, with one of each pair down the side and the other across the top."""
    plot = findings.plot
    axes = [column for column in findings.columns if plot and column.key in plot.axes]
    if not plot or plot.across or len(axes) != 2 or len(findings.rows) <= MOST_BARS // 2:
        return None
    down, across = axes
    rows: dict[str, Row] = {}
    for row in findings.rows:
        rows.setdefault(down.show(row), {"name": down.show(row)})[f"cell {across.show(row)}"] = row[plot.value.key]
    names = dict.fromkeys(across.show(row) for row in findings.rows)
    columns = [
        plot.value._replace(key=f"cell {name}", heading=name, digits=0 if plot.value.kind != "number" else 2)
        for name in names
    ]
    title = f"{findings.title}, as a grid"
    return replace(findings, title=title, rows=list(rows.values()), columns=[down._replace(key="name"), *columns])
