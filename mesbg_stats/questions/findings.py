"""A table of findings with its title and small print, which becomes a DataFrame, a printed table or a CSV file."""

import csv
import io
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from ..support.number_formats import percent, rounded, signed
from .batch import Answer
from .labels import left_out

if TYPE_CHECKING:
    import pandas as pd

Row = dict[str, Any]
Kind = Literal["text", "count", "number", "chance", "change", "difference"]


class Column(NamedTuple):
    """A column as people see it. A "change" is in percentage points; a "difference" is between plain numbers."""

    key: str
    heading: str
    kind: Kind = "text"
    digits: int = 1

    def with_at_most(self, digits: int) -> "Column":
        """A column that has few digits because it knows no more is never given others."""
        return self._replace(digits=min(digits, self.digits))

    def show(self, row: Row) -> str:
        value = row.get(self.key)
        if value is None:
            return "" if self.kind == "text" else "–"
        if self.kind in ("text", "count"):
            return f"{value:g}" if isinstance(value, float) else str(value)
        if self.kind == "chance":
            return percent(value, self.digits)
        if self.kind == "number":
            return rounded(value, self.digits)
        return signed(value * (100 if self.kind == "change" else 1), self.digits)


class Plot(NamedTuple):
    """How to chart some findings."""

    value: Column
    axes: tuple[str, ...]  # the columns that tell its rows apart
    change: str = ""  # the column of changes from a baseline, if they are the point
    baseline: str = ""
    across: tuple[Column, ...] = ()  # figures of one row that a heat map sets side by side
    interval: bool = False  # whether the value is simulated, and each row's `low` and `high` bound it
    is_score: bool = False  # whether a half is even, so that more is good and less is bad
    about: str = ""  # the chart's subtitle, if the table's tells of more than the chart shows


@dataclass
class Findings:
    title: str
    subtitle: str
    rows: list[Row]
    columns: list[Column]
    basis: str
    notes: list[str] = field(default_factory=list)
    not_modelled: list[str] = field(default_factory=list)
    plot: Plot | None = None
    models: list[str] = field(default_factory=list)  # the stats and wargear that were used
    warnings: list[str] = field(default_factory=list)  # what must be read before the figures
    plays: set[str] = field(default_factory=set)  # as `Result.play` has them
    runs: set[tuple[int, int]] = field(default_factory=set)  # the number and the seed of any battles behind it
    lead: "Findings | None" = None  # what a command charts in its place

    def take_notes(self, answers: Iterable[Answer]) -> "Findings":
        for each in answers:
            self.warnings += [line for line in each.warnings if line not in self.warnings]
            self.plays |= set() if each.problem else {each.play}
            self.notes += each.notes
            self.not_modelled += each.not_modelled
        self.notes, self.not_modelled = list(dict.fromkeys(self.notes)), list(dict.fromkeys(self.not_modelled))
        return self

    @property
    def assumptions(self) -> list[str]:
        problems = dict.fromkeys(row["problem"] for row in self.rows if row.get("problem"))
        notes = [line for line in self.notes if line not in self.warnings]
        return [*self.warnings, *problems, *self.models, *notes, *left_out(self.not_modelled), self.basis]

    def frame(self) -> "pd.DataFrame":
        """The rows. Its `attrs` keep the assumptions, and what the chart functions need."""
        import pandas as pd

        frame = pd.DataFrame(self.rows)
        frame.attrs = {
            "title": self.title,
            "subtitle": (self.plot and self.plot.about) or self.subtitle,
            "warnings": self.warnings,
            "assumptions": self.assumptions,
            "basis": " ".join([*self.models, self.basis]) if len(self.models) == 1 else self.basis,
            "not_modelled": self.not_modelled,
            "plot": self.plot,
        }
        return frame


def spreadsheet_cell(cell: Any) -> Any:
    """A cell that a spreadsheet will not take for a formula."""
    if isinstance(cell, float):
        return f"{cell:.10g}"
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def as_csv(rows: Sequence[Row]) -> str:
    keys = list(dict.fromkeys(key for row in rows for key in row))
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerows([map(spreadsheet_cell, keys), *([spreadsheet_cell(row.get(key)) for key in keys] for row in rows)])
    return text.getvalue()


def as_json(parts: Sequence[Findings], explanation: str = "") -> str:
    records = [
        {key: getattr(each, key) for key in ("title", "subtitle", "warnings", "rows", "assumptions")} for each in parts
    ]
    whole = records[0] if len(parts) == 1 else {"tables": records}
    return json.dumps(whole | ({"explanation": explanation} if explanation else {}), indent=2)
