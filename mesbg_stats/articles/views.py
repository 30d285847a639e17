"""All that a source can see of a result: plain values that print themselves well."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from sys import getsizeof
from typing import Any, NamedTuple

from jinja2 import Undefined

from ..armies import Army
from ..models.model import Model
from ..questions.battle_result import BattleResult
from ..questions.battle_tables import loadouts
from ..questions.cells import Cells
from ..questions.findings import Findings, Row
from ..questions.result import Result
from ..rulebook.profile import STATS
from ..support.errors import BadInput
from ..support.number_formats import percent, rounded
from ..support.words import listing, some_of
from .arguments import checked

VIEW_BYTES = 2_000  # about the memory that a result or a row takes
NO_FIGURE = "There is no figure here: it is against the rules, or a function was not called."


class Chance(float):
    def __str__(self) -> str:
        return percent(self)


class Rounded(float):
    """A number that prints with the digits that it was rounded to."""

    text: str

    def __new__(cls, value: float, digits: int) -> "Rounded":
        text = rounded(value, digits)
        number = super().__new__(cls, text.replace("−", "-").replace(",", ""))
        number.text = text
        return number

    def __str__(self) -> str:
        return self.text


class Later(NamedTuple):
    """A part that is worked out only if a source uses it."""

    work_out: Callable[[], Any]


class View:
    """Named values. The sandbox lets a source reach these, and nothing else of ours."""

    def __init__(self, what: str, /, **values: Any) -> None:
        self.what, self.values = what, values

    @property
    def size(self) -> int:
        return VIEW_BYTES

    def get(self, name: str) -> Any:
        if name not in self.values:
            raise BadInput(f"{self.what.capitalize()} has no '{name}'. It has {listing(self.values)}.")
        if isinstance(self.values[name], Later):
            self.values[name] = self.values[name].work_out()
        return self.values[name]

    def __str__(self) -> str:
        raise BadInput(
            f"{self.what.capitalize()} cannot be printed whole. Add a part, such as .{next(iter(self.values))}"
        )


class Odds(View):
    def __init__(self, result: Result) -> None:
        parts: dict[str, Any] = {
            name: Chance(value) if name in result.events else value for name, value in result.figures.items()
        }
        parts |= {"by_turn": checked("by_turn", self.by_turn), "margin": checked("margin", self.margin)}
        if isinstance(result, BattleResult):
            chances = {name: Chance(value) for name, value in result.without_banner_points.items()}
            parts["without_banner_points"] = View("a verdict", **chances)
            parts["battles"] = result.battles
            parts["loadouts"] = Later(lambda: Table(loadouts(result)))
        super().__init__(f"a {result.question} result", **parts)
        self.result = result

    def by_turn(self, turn: int, event: str | None = None) -> Chance:
        ended = self.result.by_turn(event).loc[:turn]
        return Chance(ended.iloc[-1] if len(ended) else 0)

    def margin(self, figure: str) -> float:
        """Half the width of a figure's 95% interval. An exact figure has none."""
        low, high = self.result.interval(figure)
        return (high - low) / 2


class Table(View):
    def __init__(self, findings: Findings, cells: Cells | None = None) -> None:
        self.findings, self.cells = findings, cells
        self.chances = {column.key for column in findings.columns if column.kind == "chance"}
        self.chances |= {*cells.question.outcomes, *cells.question.events} if cells else set()
        rows = Later(lambda: [self.view_of(row) for row in findings.rows])
        top = checked("top", self.top)
        super().__init__("a table", rows=rows, where=self.where, row=self.row, top=top, notes=findings.notes)

    @property
    def size(self) -> int:
        return VIEW_BYTES + getsizeof(self.findings.rows)

    def view_of(self, row: Row) -> View:
        cells = {key: Chance(cell) if key in self.chances and cell is not None else cell for key, cell in row.items()}
        return View("a row", **cells)

    @property
    def keys(self) -> list[str]:
        return list(dict.fromkeys(key for row in self.findings.rows for key in row))

    def check_columns(self, keys: Iterable[str]) -> None:
        known = self.keys
        if wrong := [key for key in keys if key not in known]:
            raise BadInput(f"This table has no column '{wrong[0]}'. It has {listing(known)}.")

    def having(self, rows: Iterable[Row]) -> "Table":
        table = Table(replace(self.findings, rows=list(rows)))
        table.chances = self.chances
        return table

    def where(self, **cells: Any) -> "Table":
        """The rows with these cells. A list stands for any of its values."""
        self.check_columns(cells)
        rows = self.findings.rows
        for key, cell in cells.items():
            held = list(dict.fromkeys(repr(row.get(key)) for row in rows))
            rows = [row for row in rows if row.get(key) in (cell if isinstance(cell, list) else [cell])]
            if not rows:
                raise BadInput(f"No row of this table has {key}={cell!r}. That column holds {some_of(held, 12)}.")
        return self.having(rows)

    def row(self, **cells: Any) -> View:
        rows = self.where(**cells).findings.rows
        if len(rows) > 1:
            axes = self.findings.plot.axes if self.findings.plot else self.keys[:1]
            differing = [key for key in axes if len({row.get(key) for row in rows}) > 1]
            raise BadInput(f"{len(rows)} rows match. To pick one, also name its {listing(differing or ['columns'])}.")
        return self.view_of(rows[0])

    def top(self, count: int) -> "Table":
        return self.having(self.findings.rows[: max(1, count)])


class ArmyView(View):
    def __init__(self, army: Army, **parts: Any) -> None:
        own = ("name", "model_count", "might", "bows", "break_point", "army_list", "problems")
        super().__init__("an army", **{name: getattr(army, name) for name in own}, points=army.cost, **parts)
        self.army = army


def model_view(model: Model) -> View:
    stats = {stat.field: getattr(model, stat.field) for stat in STATS}
    options = [option.name for option in model.profile.options] if model.profile else []
    about = {"text": model.text, "name": model.name, "points": model.points, "profile": model.stat_line}
    about |= {"notes": model.notes, "not_modelled": model.not_modelled}
    about["heroic_actions"] = model.profile.heroic_actions if model.profile else ()
    about["powers"] = {power.name: power.casting for power in model.powers}
    return View("a model", **about, **stats, wargear=model.wargear, options=options, mounted=bool(model.mount))


def plain(value: Any) -> Any:
    """What a source holds, as a question takes it: a model is its text."""
    if isinstance(value, ArmyView):
        return value.army
    if isinstance(value, View):
        return value.get("text")
    if isinstance(value, dict):
        return {plain(key): plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [plain(each) for each in value]
    return str(value) if isinstance(value, str | Undefined) else value


def figure(value: Any) -> float:
    """A value that must be a number."""
    if not isinstance(value, int | float):
        raise BadInput(f"This needs a number, not '{printed(value)}'.")
    return value


def printed(value: Any) -> str:
    """A value as it stands in the text."""
    if isinstance(value, Undefined):
        return str(value)  # which says what is missing
    if value is None or callable(value):
        raise BadInput(NO_FIGURE)
    if isinstance(value, list | tuple):
        return ", ".join(map(printed, value))
    if not isinstance(value, str | int | float | View):
        raise BadInput("This cannot be printed. Use table() or chart() on it, or pick one figure from it.")
    return rounded(value, 2) if type(value) is float else str(value)
