"""Horizontal bars in groups, each with its figure at its end."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from matplotlib.axes import Axes

from .style import COLOURS, INK, MUTED, is_narrow, plain, prepare

LABEL_WIDTH, HEADING_WIDTH = 42, 52  # characters
GAP, LINE, THICKNESS = 0.13, 0.17, 0.2  # inches
VARIANT_COLOUR = "#7DB9DE"
UNSURE_COLOUR = "#C5CBD3"


class Bar(NamedTuple):
    label: str
    length: float
    figure: str
    is_baseline: bool = False
    interval: tuple[float, ...] = ()  # its two ends, if it has one
    is_unsure: bool = False  # whether it might as well point the other way


def draw(ax: Axes | None, groups: Mapping[str, Sequence[Bar]]) -> Axes:
    """Each group has its heading, if any, then its baseline, and then the rest. Down the page, a unit is an inch."""
    placed: list[tuple[float, Bar]] = []
    headings, depth, narrow = [], 0.0, is_narrow(ax)
    baselines = any(bar.is_baseline for group in groups.values() for bar in group)
    for heading, group in groups.items():
        if text := plain(heading, LABEL_WIDTH if narrow else HEADING_WIDTH):
            depth += 2 * GAP + LINE * (text.count("\n") + 1)
            headings.append((depth, text))
        for bar in sorted(group, key=lambda bar: not bar.is_baseline):
            bar = bar._replace(label=plain(bar.label, HEADING_WIDTH if narrow else LABEL_WIDTH))
            height = GAP + LINE * (bar.label.count("\n") + 1)
            placed.append((depth + (height + THICKNESS / 4 if narrow else height / 2), bar))
            depth += height + THICKNESS * narrow
    lengths = [0, *(end for _, bar in placed for end in (bar.length, *bar.interval))]
    least, most = min(lengths), max(lengths)
    ax = prepare(ax, (1.6 if narrow else 2.0) + depth)
    for place, bar in placed:
        colour = VARIANT_COLOUR if baselines and not bar.is_baseline else COLOURS[int(bar.length < 0)]
        ax.barh(place, bar.length, THICKNESS, color=UNSURE_COLOUR if bar.is_unsure else colour)
        if bar.interval:
            ax.plot(bar.interval, (place, place), color=INK, linewidth=1.1, marker="|", markersize=6)
        written: dict[str, Any] = {"textcoords": "offset points", "va": "center", "fontsize": 9.5, "color": INK}
        if bar.interval:  # in a column, since at the line's tip it would be read as the tip's figure
            ax.annotate(bar.figure, (1, place), (0, 0), xycoords=("axes fraction", "data"), ha="right", **written)
        else:
            ax.annotate(bar.figure, (max(0, bar.length), place), (4, 0), **written)
    for place, text in headings:
        ax.annotate(text, (0, place), (2, 2), textcoords="offset points", va="bottom", weight="bold", color=INK)
    if narrow:  # each label stands above its bar
        ax.set_yticks([])
        above: dict[str, Any] = {
            "xycoords": ("axes fraction", "data"),
            "textcoords": "offset points",
            "va": "bottom",
            "color": INK,
        }
        if least < 0:  # the line at zero would run through the words
            above["bbox"] = {"facecolor": "white", "linewidth": 0, "pad": 0}
        for place, bar in placed:
            ax.annotate(bar.label, (0, place - THICKNESS / 2), (3, 1), fontsize=10, **above)
    else:
        ax.set_yticks([place for place, _ in placed], [bar.label for _, bar in placed])
    room = (most - least or 1) * (0.3 if baselines else 0.16) * (1.5 if narrow else 1)
    ax.set(xlim=(least * 1.06, most + room), ylim=(depth + GAP / 2, -GAP / 2))
    if any(bar.interval for _, bar in placed):
        ax.set_xticks([tick for tick in ax.get_xticks() if least * 1.06 <= tick <= most + room / 4])
    ax.axvline(0, color=MUTED, linewidth=1)
    return ax
