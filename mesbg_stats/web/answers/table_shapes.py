"""How a table is laid out, so that it can be read on a phone."""

from itertools import groupby
from typing import NamedTuple

from ...questions.findings import Column, Findings, Row

LONG_NAME, MOST_IN_A_ROW, WIDE = 24, 4, 6  # characters; columns that fit beside each other; figures
CHANCE_WIDTH, OTHER_WIDTH = 3.15, 2.35  # rem


class Shape(NamedTuple):
    columns: list[Column]
    groups: list[tuple[str, list[Row]]]  # the rows, under a heading if they share their first cell
    stacks: bool  # on a phone, each row's words go on a line of their own, above its figures
    widths: str  # of those figures, in CSS
    least: float  # their sum


def is_better_turned(table: Findings) -> bool:
    """A wide table of two rows is easier to read with those as its columns."""
    figures = [column for column in table.columns if column.kind != "text"]
    return len(table.rows) == 2 and len(figures) >= WIDE and figures == table.columns[1:]


def has_long_names(rows: list[Row], column: Column) -> bool:
    return any(len(column.show(row)) > LONG_NAME for row in rows)


def shape_of(table: Findings) -> Shape:
    columns, groups = table.columns, [("", table.rows)]
    widths = [CHANCE_WIDTH if column.kind == "chance" else OTHER_WIDTH for column in columns if column.kind != "text"]
    if columns[0].key == "warband":
        runs = [(f"Warband {number}", list(rows)) for number, rows in groupby(table.rows, columns[0].show)]
        columns, groups = columns[1:], runs
    elif [column.kind for column in columns[:2]] == ["text", "text"] and has_long_names(table.rows, columns[0]):
        runs = [(heading, list(rows)) for heading, rows in groupby(table.rows, columns[0].show)]
        if len(runs) < len(table.rows) or len(widths) == 1:
            columns, groups = columns[1:], runs
    room = MOST_IN_A_ROW - has_long_names(table.rows, columns[0])
    stacks = len(widths) > 1 and len(columns) > room
    return Shape(columns, groups, stacks, " ".join(f"{width}fr" for width in widths), round(sum(widths), 2))
