"""An article's tables and charts, and the CSV behind each chart."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

from markupsafe import Markup

from ..questions.battle_result import BattleResult
from ..questions.battle_tables import turn_by_turn
from ..questions.cells import label
from ..questions.findings import Column, Findings, Plot, Row, as_csv
from ..questions.labels import chance_of, in_words, with_names
from ..questions.question import QUESTIONS
from ..questions.result import RARE, Result
from ..questions.sweeps import of_a_volley
from ..support import limits
from ..support.errors import BadInput
from ..support.number_formats import percent
from ..support.words import fold, from_to, full_stop, listing, one_of, sentence_case
from . import markdown
from .arguments import checked
from .drawing import drawn
from .pictures import own_picture
from .scores import Score
from .source_functions import SourceFunctions
from .views import Chance, Odds, Table, plain

OF_RESULTS = ("bars", "shares", "turns")
COPIES = 4  # of a picture, on its way into the page


def describe(findings: Findings) -> str:
    """What a chart shows, for those who cannot see it: its highest and its lowest figure."""
    assert findings.plot
    value, axes, across = findings.plot.value, findings.plot.axes, findings.plot.across
    cells = [
        (
            row[column.key],
            column.with_at_most(1).show(row),
            [label(row, axes), *[column.heading] * bool(across)],
        )
        for row in findings.rows
        for column in across or [value]
        if row[column.key] is not None
    ]
    low, high = (f"{shown} ({', '.join(where)})" for _, shown, where in (min(cells), max(cells)))
    return f"It runs from {low} to {high}."


class Gallery:
    def __init__(self, name: str, functions: SourceFunctions, draws: bool, folder: Path | None) -> None:
        self.name, self.kept, self.draws, self.folder = name, functions.kept, draws, folder
        self.functions = functions
        self.files: dict[str, bytes] = {}
        self.charts = 0

    def by_name(self) -> dict[str, Callable[..., Any]]:
        return {"table": checked("table", self.table), "chart": checked("chart", self.chart)}

    def picture_at(self, address: str) -> bytes:
        """A chart, or a picture of the writer's own, which then goes with the article."""
        if address not in self.files or not address.endswith(".png"):
            self.files[address] = own_picture(self.folder, address)
        self.kept.budget.spend(COPIES * len(self.files[address]))
        return self.files[address]

    def table(self, table: Table, columns: list[str] | dict[str, str] | None = None) -> Markup:
        """A table of findings. A sweep over two things becomes a grid. A dict of `columns` gives their headings."""
        if not isinstance(table, Table):
            raise BadInput("table() needs a sweep, or another table.")
        findings = table.findings
        if columns:
            chosen = [column_of(table, key) for key in ([columns] if isinstance(columns, str) else columns)]
            if isinstance(columns, dict):
                chosen = [each._replace(heading=str(name)) for each, name in zip(chosen, columns.values(), strict=True)]
            return markdown.table(findings, chosen)
        if not any(column.heading == "Simulated" for column in findings.columns):
            return markdown.table(findings, [column for column in findings.columns if column.key != "not_modelled"])
        assert findings.plot
        value = in_print(findings.plot.value)
        axes = [
            each
            for each in findings.columns
            if each.key in findings.plot.axes and len({row.get(each.key) for row in findings.rows}) > 1
        ]
        if len(axes) == 2:
            down, across = sorted(axes, key=lambda axis: -len({row.get(axis.key) for row in findings.rows}))
            return markdown.grid(findings, down, across, value)
        changes = [column._replace(digits=value.digits) for column in findings.columns if column.key == "change"]
        return markdown.table(findings, [*axes, value, *changes])

    def chart(
        self,
        data: Any,
        kind: str | None = None,
        title: str | None = None,
        alt: str | None = None,
        event: str | None = None,
        x_label: str | None = None,
        y_label: str | None = None,
        subtitle: str | None = None,
    ) -> Markup:
        """A chart of a table, of one result, or of a dict from labels to results."""
        title, results, cells = plain(title), dict[str, Result](), None
        if isinstance(data, Odds) and isinstance(data.result, BattleResult) and not (kind or event):
            findings: Findings = turn_by_turn(data.result)
            findings.title, summary = data.result.title, verdict_in_words(data.result)
        else:
            if isinstance(data, Odds):
                data = {" against ".join(map(str, data.result.models)): data}
            if isinstance(data, Mapping) and data and all(isinstance(each, Odds) for each in data.values()):
                results = {str(name): each.result for name, each in data.items()}
                kind = one_of("kind of chart for results", kind or ("bars" if event else "shares"), OF_RESULTS)
                findings = of_results(results, kind, event)
            elif isinstance(data, Mapping) and data and all(isinstance(each, int | float) for each in data.values()):
                findings = of_numbers(data, self.functions)
            elif isinstance(data, Table) and data.findings.plot and not event:
                findings, cells = data.findings, data.cells
            else:
                raise BadInput(
                    "chart() needs a sweep, a result, or labelled results or numbers; only results take an event."
                )
            summary = describe(findings)
            if cells and (kind == "shares" or not (kind or cells.varying)):
                summary = endings_in_words(self.kept.get(("results", findings.rows, findings.subtitle), cells.results))
                findings = replace(findings, title=f"{cells.question.title}: how it ends")
            elif results and kind == "shares":
                summary = endings_in_words(results)
        if subtitle is not None and cells:  # the writer says what is compared, so the footer need not
            findings = replace(findings, models=[])
        check_words(findings, [title, subtitle, x_label, y_label])
        self.charts += 1
        if self.charts > limits.ARTICLE_CHARTS:
            raise BadInput(f"An article can have {limits.ARTICLE_CHARTS} charts.")
        stem = f"{self.name}-{self.charts}"
        self.files[f"{stem}.csv"] = as_csv(findings.rows).encode("utf-8-sig")
        drawing = partial(
            drawn, findings, cells, results, kind, title, plain(subtitle), (plain(x_label), plain(y_label))
        )
        shown = (findings.title, findings.subtitle, findings.rows, findings.plot, findings.assumptions)
        key = ("chart", shown, repr(results), cells and cells.arguments, kind, title, subtitle, x_label, y_label)
        self.files[f"{stem}.png"] = self.kept.get(key, drawing) if self.draws else b""
        alt = alt or f"Chart: {full_stop(title or findings.title)} {summary}"
        return markdown.block(f"![{markdown.escaped(alt)}]({quote(stem)}.png)")


def check_words(findings: Findings, captions: list[str | None]) -> None:
    """A chart grows to hold its words, and its memory with it."""
    labels = {str(row[axis]) for row in findings.rows for axis in (findings.plot.axes if findings.plot else ())}
    if sum(map(len, labels)) + sum(len(str(each or "")) for each in captions) > limits.CHART_WORDS:
        raise BadInput(f"A chart has room for {limits.CHART_WORDS:,} characters of titles and labels.")


def in_print(value: Column) -> Column:
    return value.with_at_most(1 if value.kind == "chance" else 2)


def column_of(table: Table, key: str) -> Column:
    """Any cell of the rows can be a column, whether or not the table shows it unasked."""
    shown = {each.key: each for each in table.findings.columns}
    key = next((each for each in table.keys if fold(each) == fold(str(key))), key)
    table.check_columns([key])
    plot = table.findings.plot
    if plot and key in ("value", "exact") and "value" in shown:
        return in_print(plot.value)._replace(key="value")
    if key in shown:
        return shown[key]
    if key in table.chances:
        return Column(key, in_words(key), "chance")
    is_number = any(isinstance(row.get(key), float) for row in table.findings.rows)
    return Column(key, "mean " * key.startswith("mean_") + in_words(key), "number" if is_number else "text", 2)


def verdict_in_words(result: BattleResult) -> str:
    wins = (
        f"{name} wins {percent(result.chance(f'{side}_wins'), 0)}"
        for side, name in zip("ab", result.names, strict=True)
    )
    return f"{listing(wins)}."


def endings_in_words(results: Mapping[str, Result]) -> str:
    """What a chart of shares shows."""
    sentences = []
    for name, result in results.items():
        if result.loss_measures:
            figures = (f"{label} {figure}" for label, figure, *_ in result.rows(list(result.loss_measures)))
        else:
            outcomes = (each for each in QUESTIONS[result.question].outcomes if result.chance(each) >= RARE)
            figures = (
                f"{with_names(each, result.names, result.question)} {percent(result.chance(each), 0)}"
                for each in outcomes
            )
        sentences.append(f"{name}: {listing(figures)}.")
    return " ".join(sentences)


def of_numbers(numbers: Mapping[Any, float], functions: SourceFunctions) -> Findings:
    """Figures that the source has worked out for itself. Once it has played battles, any of them may rest on those."""
    record = functions.small_print
    rows: list[Row] = [{"label": str(name), "value": float(number)} for name, number in numbers.items()]
    scores = [each for each in numbers.values() if isinstance(each, Score)]
    are_scores = len(scores) == len(numbers)
    basis = record.basis(functions.options, only_battles=are_scores)
    value = Column("value", "", "number", 2)
    if all(isinstance(each, Chance) for each in numbers.values()):
        value = Column("value", "score" if are_scores else "chance", "chance")
    if record.battles:
        value = value.with_at_most(value.digits - 1)
    if are_scores:
        for row, score in zip(rows, scores, strict=True):
            row |= {"low": score.low, "high": score.high, "battles": score.battles}
        basis = f"Each bar rests on {from_to([each.battles for each in scores], 'battle')}. {basis}"
    elif record.battles:
        basis = f"Where a figure is from battles, each match-up had {record.battles_in_words}. {basis}"
    return Findings("Compared", "", rows, [], basis, plot=Plot(value, ("label",), interval=are_scores))


def of_results(results: dict[str, Result], kind: str, event: str | None) -> Findings:
    first = next(iter(results.values()))
    question = QUESTIONS[first.question]
    at_several = any(result.is_at_several for result in results.values())
    event = one_of("event", event or ("losses" if at_several else question.headline), first.events + first.measures)
    are_battles = first.question == "battle"
    value = Column(event, chance_of(event, first.question), "chance", 0 if are_battles else 1)
    if event in first.measures:
        value = Column(event, f"mean {in_words(event)}", "number", 1 if are_battles else 2)
    rows: list[Row] = [{"label": name} | result.figures for name, result in results.items()]
    if are_battles:
        for row, result in zip(rows, results.values(), strict=True):
            row["low"], row["high"] = result.interval(event)
    if at_several and event == "losses":
        rows = [of_a_volley(row, results[row["label"]].losses_by_number()) for row in rows]
    if kind == "turns":
        rows = [
            {"label": name, "turn": turn, event: chance}
            for name, result in results.items()
            for turn, chance in result.by_turn(event).items()
        ]
    titles = {result.title for result in results.values()}
    return Findings(
        f"{question.title}: how it ends" if kind == "shares" else sentence_case(value.heading),
        titles.pop() if len(titles) == 1 else "",
        rows,
        [],
        " ".join(dict.fromkeys(result.basis for result in results.values())),
        [],
        list(dict.fromkeys(rule for result in results.values() for rule in result.not_modelled)),
        Plot(value, ("label", "turn") if kind == "turns" else ("label",), interval=are_battles and kind == "bars"),
        warnings=list(dict.fromkeys(line for result in results.values() for line in result.warnings)),
    )
