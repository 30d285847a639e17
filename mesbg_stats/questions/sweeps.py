"""One question over several models, parts, distances and editions, as a table."""

import re
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from typing import TYPE_CHECKING, Any

from ..support.errors import Impossible
from ..support.words import counted, listing, sentence_case
from .asking import basis_of
from .axes import AS_IT_IS, RANGE, listed
from .batch import Answer, answer, answer_all
from .cells import VARIANTS, Cells, label
from .findings import Column, Findings, Plot, Row
from .labels import chance_of, in_words, row_label
from .parameters import DEFAULT_SEED, OPTIONS, PARAMETERS
from .question import HURT
from .result import Result, describe

if TYPE_CHECKING:
    import pandas as pd

MOST_DESCRIBED = 8


def tabulate(cells: Cells, executor: Executor | None = None) -> Findings:
    last = answer(cells.jobs[-1])  # first, since a range that passes a limit does so at its end
    answers = [*answer_all(cells.jobs[:-1], executor), last]
    if all(each.problem for each in answers):
        raise Impossible(answers[0].problem)
    rows = [row_of(cells, labels, each) for labels, each in zip(cells.labels, answers, strict=True)]
    figure, varying = figure_of(cells, rows), cells.varying
    parts = [key for key in varying if key in VARIANTS]
    compared = parts or [key for key in varying if key in (*cells.question.subjects, "edition")]
    add_changes(rows, figure.key, [key for key in varying if key not in compared])
    models = {
        f"{edition}, " * ("edition" in varying) + describe(model, cells.question.heights): None
        for (_, added, edition), side in cells.sides.items()
        for model in side * (not added)
    }
    notes = other_figures(cells, rows, [key for key in varying if key not in parts]) if parts else []
    if len(cells.jobs) == 1 and cells.question.melee:
        notes += cells.jobs[0].ask().what_if
    findings = Findings(
        f"{cells.question.title}: {figure.heading}",
        subtitle_of(cells),
        rows,
        [*columns_of(cells, figure, bool(compared)), *columns_beside(cells, rows)],
        basis_of(cells.arguments, [edition for edition, _ in cells.axes["edition"]], cells.method, answers),
        notes,
        plot=Plot(figure, tuple(varying), "change" if parts else "", AS_IT_IS),
        models=list(models) if len(models) <= MOST_DESCRIBED else [],
    ).take_notes(answers)
    return of_battles(findings, cells) if cells.question.name == "battle" else findings


def of_battles(findings: Findings, cells: Cells) -> Findings:
    """Battles are few beside other trials, so a chart of them has fewer digits, and shows their intervals."""
    assert findings.plot
    figure = findings.plot.value
    findings.plot = findings.plot._replace(
        value=figure.with_at_most(0 if figure.kind == "chance" else 1), interval=True
    )
    counts = {row["battles"] for row in findings.rows if row["battles"]}
    findings.basis = findings.basis.replace(f"{min(counts):,} trials", f"{counted(min(counts), 'battle')} each")
    findings.runs = {(count, cells.arguments.get("seed", DEFAULT_SEED)) for count in counts}
    return findings


def row_of(cells: Cells, labels: Row, found: Answer) -> Row:
    question, figures = cells.question, found.exact or found.figures
    low, high = found.interval or (None, None)
    row = labels | {"value": found.figures.get(cells.show), "low": low, "high": high}
    if cells.method == "both":
        row["exact"] = found.exact.get(cells.show)
    row["change"] = None
    row |= {event: figures.get(event) for event in question.outcomes + question.events}
    row |= {f"mean_{measure}": figures.get(measure) for measure in question.measures}
    if question.name == "battle":
        row["battles"] = found.trials
    if cells.show == "losses":
        row = of_a_volley(row, found.losses)
    return row | {"not_modelled": "; ".join(found.not_modelled), "problem": found.problem}


def of_a_volley(row: Row, losses: dict[str, float]) -> Row:
    """With the models slain in place of "slain" and "survived", which would be about all of them at once."""
    return {key: cell for key, cell in row.items() if key not in HURT} | losses


def add_changes(rows: list[Row], figure: str, same: Sequence[str]) -> None:
    """Each row's baseline is the first that has the same cells in these columns."""
    baselines: dict[tuple[Any, ...], Any] = {}
    for row in rows:
        baseline = baselines.setdefault(tuple(map(row.get, same)), row[figure])
        row["change"] = None if None in (baseline, row[figure]) else round(row[figure] - baseline, 13)


def other_figures(cells: Cells, rows: list[Row], same: Sequence[str]) -> list[str]:
    """Where no part changes the figure compared, a note on the events that they do change."""
    baselines: dict[tuple[Any, ...], Row] = {}
    pairs = [(row, baselines.setdefault(tuple(map(row.get, same)), row)) for row in rows if not row["problem"]]
    events, noise = cells.question.outcomes + cells.question.events, 0.005 if cells.method == "simulate" else 1e-9
    if cells.show not in events:
        return []
    changed = [name for name in events if any(abs(row[name] - base[name]) > noise for row, base in pairs)]
    if not changed or cells.show in changed:
        return []
    figure = chance_of(cells.show, cells.question.name)
    return [f"No part changes the {figure}. To see what they do, show {listing(changed, 'or')}."]


def figure_of(cells: Cells, rows: list[Row]) -> Column:
    """The figure that is compared and charted: the exact one, where every cell has it."""
    key = "exact" if all(row.get("exact") is not None or row["problem"] for row in rows) else "value"
    if cells.show in cells.question.measures:
        return Column(key, f"mean {in_words(cells.show)}", "number", 3)
    return Column(key, chance_of(cells.show, cells.question.name), "chance", 2)


def columns_of(cells: Cells, figure: Column, compared: bool) -> list[Column]:
    columns = []
    for key in cells.varying:
        is_text = any(isinstance(labels.get(key), str) for labels in cells.labels)
        heading = PARAMETERS[key].label if key in PARAMETERS else sentence_case(in_words(key, lost=False))
        columns.append(Column(key, heading, "text" if is_text else "count"))
    simulated = {"value": "Simulated", "low": "95% from", "high": "to"}
    shown = {"simulate": simulated, "exact": {"value": "Exact"}, "both": simulated | {"exact": "Exact"}}
    columns += [figure._replace(key=key, heading=heading) for key, heading in shown[cells.method].items()]
    change = Column("change", "Change", "change" if figure.kind == "chance" else "difference", figure.digits)
    return [*columns, change] if compared else columns


def columns_beside(cells: Cells, rows: list[Row]) -> list[Column]:
    """Other figures that are often the point. One that only repeats the figure compared is left out."""
    columns, measures = [], cells.question.measures
    compared = f"mean_{cells.show}" if cells.show in measures else cells.show
    for name in cells.question.beside:
        key, heading = f"mean_{name}" if name in measures else name, row_label(name, name in measures, ())
        if any(row[key] and abs(row[key] - row[compared]) > 1e-9 for row in rows):
            columns.append(Column(key, heading, "number" if name in measures else "chance", 2))
    return columns


def subtitle_of(cells: Cells) -> str:
    """What is the same in every cell. A model that is nothing but a range is left to its axis."""
    first, fixed = cells.labels[0], [key for key in cells.axes if key not in cells.varying]
    models = [
        first[name] if name in fixed and not re.fullmatch(rf"\w+?{RANGE.pattern}", first[name]) else ""
        for name in cells.question.subjects
        if name in cells.axes
    ]
    against = " against ".join(models).strip().removesuffix(" against").removeprefix("against" * (not any(models)))
    about = [against]
    for name, parameter in (cells.question.parameters | {"might_price": OPTIONS["might_price"]}).items():
        if name in fixed and name not in cells.question.subjects and first[name]:
            about.append(label(first, [name]))
        elif parameter.many and cells.arguments.get(name):
            about.append(parameter.phrase(", ".join(map(str, listed(name, cells.arguments[name])))))
    return sentence_case("; ".join(filter(None, about)).replace("..", " to "))


def sweep(
    question: str | Callable[..., Result],
    *arguments: Any,
    parts: str | Sequence[str] = (),
    enemy_parts: str | Sequence[str] = (),
    each: bool = False,
    show: str | None = None,
    executor: Executor | None = None,
    **keywords: Any,
) -> "pd.DataFrame":
    """Ask a question for every combination of its arguments, and give one row for each.

    A model, a route, a number or an edition may be a list; a number may be a range such as "2..12", in model text too.
    Models and routes may also be a dict, whose keys then label them.
    `parts` are switched on and off on the first model and `enemy_parts` on its enemy, in every combination or, with
    `each`, one at a time. `value` is the figure named by `show`, `low` and `high` are its 95% interval, and `change` is
    its difference from the row without parts (or with the first model). `method="both"` adds the `exact` figure, and
    makes the columns of the other figures exact.
    """
    cells = Cells(question, *arguments, parts=parts, enemy_parts=enemy_parts, each=each, show=show, **keywords)
    return tabulate(cells, executor).frame()
