"""Charts of a sweep, or of any other of our tables: lines, ranked bars and heat maps."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import Normalize
from matplotlib.ticker import FuncFormatter

from ..phases.movement.route import LEGS
from ..questions.cells import label
from ..questions.findings import Column, Plot
from ..questions.labels import in_words
from ..questions.parameters import PARAMETERS
from ..support.errors import BadInput
from ..support.number_formats import signed
from ..support.words import sentence_case
from . import bars, lines
from .style import INK, caption, is_narrow, name, plain, prepare, scale

MOST_BARS, MOST_ROWS, MOST_COLUMNS = 60, 60, 25
INTERVALS = "Black lines are 95% intervals."
UNSURE = "A grey bar may be luck."


def plot_of(table: pd.DataFrame) -> tuple[Plot, list[str], list[str]]:
    """A table's plot, and its axes that still vary: all of them, and the numeric ones."""
    plot = table.attrs.get("plot") if isinstance(table, pd.DataFrame) else None
    if not isinstance(plot, Plot) or table[plot.value.key].isna().all():
        raise BadInput(
            "This chart needs a table from `sweep`, or from one of the research functions, with figures in it."
        )
    varying = [axis for axis in plot.axes if table[axis].nunique(dropna=False) > 1]
    numeric = [axis for axis in varying if pd.api.types.is_numeric_dtype(table[axis])]
    return plot, varying, numeric


def axis_name(column: str) -> str:
    parameter = PARAMETERS.get(column)
    inches = parameter.unit == "inches" if parameter else column in LEGS
    return (parameter.label if parameter else sentence_case(in_words(column, lost=False))) + " (inches)" * inches


def names(table: pd.DataFrame, columns: Sequence[str]) -> list[str]:
    return [label(row, columns) for row in records(table)]


def captioned(ax: Axes, table: pd.DataFrame, title: str | None, raised: float = 0, key: str = "") -> Axes:
    about = table.attrs
    missing = "problem" in table and table[about["plot"].value.key].isna().any()
    basis = f"{key} {about['basis']}".strip() + " What the rules forbid is left out." * bool(missing)
    return caption(
        ax, title or about["title"], about["subtitle"], basis, about["not_modelled"], about.get("warnings", ()), raised
    )


def line_chart(table: pd.DataFrame, ax: Axes | None = None, *, title: str | None = None) -> Axes:
    """Lines over a distance or another number, one for each variant."""
    plot, varying, numeric = plot_of(table)
    if not numeric:
        raise BadInput("Lines need a number that varies, such as a width of 2..12.")
    x = max(reversed(numeric), key=lambda axis: table[axis].nunique())
    groups = table.assign(line=names(table, [axis for axis in varying if axis != x]))
    drawn = lines.merged(
        [
            lines.Line(str(text), list(rows[x]), list(rows[plot.value.key].astype(float)))
            for text, group in groups.groupby("line", sort=False)
            if (rows := group.sort_values(x))[plot.value.key].notna().any()
        ]
    )
    ax = prepare(ax, lines.height_for(drawn, ax))
    raised = lines.draw(ax, drawn, plot.value.kind == "chance")
    scale(ax.yaxis, sentence_case(plot.value.heading), plot.value.kind == "chance")
    name(ax.xaxis, axis_name(x))
    lines.label_ends(captioned(ax, table, title, raised), drawn)
    return ax


def bar_chart(table: pd.DataFrame, ax: Axes | None = None, *, title: str | None = None) -> Axes:
    """Ranked bars. Where parts are tried, each model has a group: first as it is, and then with each variant."""
    plot, varying, _ = plot_of(table)
    chances = plot.value.kind in ("chance", "change")
    value = plot.value.with_at_most(1 if chances else 2)
    rows = records(table.dropna(subset=value.key))
    if len(rows) > MOST_BARS:
        raise BadInput(f"A chart of {len(rows):,} bars cannot be read; the most is {MOST_BARS}. Compare fewer things.")
    parts = [axis for axis in varying if plot.change and axis.endswith(("variant", "option"))]
    change = Column(plot.change, "", "change" if chances else "difference", value.digits)
    groups: dict[str, list[bars.Bar]] = {}
    for row in sorted(rows, key=lambda row: -round(row[value.key], 9)):
        if not parts:
            bar = bars.Bar(label(row, varying or plot.axes), row[value.key], value.show(row))
        elif all(row[axis] == plot.baseline for axis in parts):
            bar = bars.Bar(plot.baseline, row[value.key], value.show(row), is_baseline=True)
        else:
            difference = "" if pd.isna(row[change.key]) else f" ({change.show(row)})"
            bar = bars.Bar(label(row, parts), row[value.key], value.show(row) + difference)
        if plot.interval:
            is_unsure = value.kind == "change" and row["low"] <= 0 <= row["high"]
            bar = bar._replace(interval=(row["low"], row["high"]), is_unsure=is_unsure)
        groups.setdefault(label(row, [axis for axis in varying if parts and axis not in parts]), []).append(bar)
    in_order = dict.fromkeys(label(row, [axis for axis in varying if parts and axis not in parts]) for row in rows)
    ax = bars.draw(ax, {heading: groups[heading] for heading in in_order})
    brackets = f" (in brackets, the change{' in percentage points' * chances})" if parts else ""
    scale(ax.xaxis, sentence_case(value.heading) + brackets, chances)
    if value.kind == "change":
        ax.xaxis.set_major_formatter(FuncFormatter(lambda tick, _: signed(tick * 100, 1).removesuffix(".0")))
    elif chances:
        ax.set_xticks([tick for tick in ax.get_xticks() if 0 <= tick <= min(1.001, ax.get_xlim()[1])])
    key = [INTERVALS] if plot.interval else []
    if any(bar.is_unsure for group in groups.values() for bar in group):
        key.append(UNSURE)
    return captioned(ax, table, title, key=" ".join(key))


def records(table: pd.DataFrame) -> list[dict[str, Any]]:
    return [{str(key): cell for key, cell in row.items()} for row in table.to_dict("records")]


def unstacked(table: pd.DataFrame, plot: Plot) -> pd.DataFrame:
    """A row for each of the figures that a table holds side by side."""
    rows = [row | {"figure": each.heading, "cell": row[each.key]} for row in records(table) for each in plot.across]
    long = pd.DataFrame([row for row in rows if plot.baseline not in (row[axis] for axis in plot.axes)] or rows)
    cell = plot.across[0]._replace(key="cell")
    long.attrs = table.attrs | {"plot": Plot(cell, (*plot.axes, "figure"), is_score=plot.is_score)}
    return long


def heat_map(table: pd.DataFrame, ax: Axes | None = None, *, title: str | None = None) -> Axes:
    """A grid of figures: the last thing that varies runs across, and the rest run down."""
    if (plot := plot_of(table)[0]).across:
        table = unstacked(table, plot)
    plot, varying, numeric = plot_of(table)
    axes = varying if len(varying) > 1 else list(plot.axes)
    if len(axes) < 2:
        raise BadInput("A heat map needs two things that vary, such as 'S1..10' against 'D1..10'.")
    *down, across = axes
    bare = {axis: [f"{cell:g}" for cell in table[axis]] for axis in numeric}
    rows = bare[down[0]] if len(down) == 1 and down[0] in bare else names(table, down)
    columns = bare.get(across) or names(table, [across])
    row_names, column_names = list(dict.fromkeys(rows)), list(dict.fromkeys(columns))
    if len(row_names) > MOST_ROWS or len(column_names) > MOST_COLUMNS:
        raise BadInput(f"A heat map can be read up to {MOST_ROWS} rows by {MOST_COLUMNS} columns. Use shorter ranges.")
    grid = np.full((len(row_names), len(column_names)), np.nan)
    grid[list(map(row_names.index, rows)), list(map(column_names.index, columns))] = table[plot.value.key].astype(float)
    labels = [plain(text, 14 if is_narrow(ax) else 34) for text in row_names]
    room = 0.65 if is_narrow(ax) else 1  # for the columns, as a share of the usual
    slanted = across not in bare and len(column_names) > 5 * room
    ax = prepare(ax, 2.3 + 1.3 * slanted + len(labels) * (0.2 + 0.15 * max(text.count("\n") + 1 for text in labels)))
    signs, most = plot.value.kind == "change", max(np.nanmax(abs(grid)), 1 if plot.value.kind == "chance" else 0.1)
    colours = colormaps["RdBu" if signs or plot.is_score else "Blues"]
    ax.pcolormesh(grid, cmap=colours, norm=Normalize(-most * signs, most), edgecolors="white", linewidth=1.5)
    value = plot.value.with_at_most({"chance": 0, "change": int(len(column_names) < 7)}.get(plot.value.kind, 2))
    size = min(10, (room * 135 if down[0] in bare else 60 if is_narrow(ax) else 80) / len(column_names))
    for (row, column), cell in np.ndenumerate(grid):
        text = "–" if np.isnan(cell) else value.show({value.key: cell})
        depth = abs(2 * cell - 1) if plot.is_score else abs(cell) / most
        colour = "white" if depth > 0.6 else INK
        ax.text(column + 0.5, row + 0.5, text, ha="center", va="center", fontsize=size, color=colour)
    slant: dict[str, Any] = (
        {"rotation": 40, "ha": "right", "rotation_mode": "anchor", "fontsize": 8.5} if slanted else {}
    )
    wrap = (60 if len(column_names) > 10 else 30) if slanted else int(60 * room * room) // len(column_names) + 2
    ax.set_xticks(np.arange(len(column_names)) + 0.5, [plain(text, wrap) for text in column_names], **slant)
    ax.set_yticks(np.arange(len(labels)) + 0.5, labels)
    ax.invert_yaxis()
    ax.spines["bottom"].set_visible(False)
    name(ax.xaxis, axis_name(across) * (across in bare))
    name(ax.yaxis, axis_name(down[0]) * (len(down) == 1 and down[0] in bare))
    return captioned(ax, table, title)


def best_chart(table: pd.DataFrame) -> Callable[..., Axes]:
    """The kind of chart that suits what varies in a table."""
    plot, varying, numeric = plot_of(table)
    if plot.across or (len(numeric) > 1 and numeric == varying):
        return heat_map
    if numeric:
        return line_chart
    return heat_map if len(varying) > 1 and not plot.change else bar_chart
