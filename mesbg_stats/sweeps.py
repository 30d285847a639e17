"""One question over several models, parts, distances and editions."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from inspect import signature
from itertools import product
from math import prod
from typing import TYPE_CHECKING, Any

from .asking import Options, Side, basis_of, side_of
from .axes import AS_IT_IS, Setting, check_size, listed, numbers, spread, variants
from .batch import Answer, Job, answer, answer_all
from .errors import BadInput, Impossible
from .figures import chance_of, in_words, sentence_case
from .findings import Column, Findings, Plot, Row
from .questions import ASK, question_named
from .result import Result, describe
from .units.editions import edition_named
from .units.model import Model
from .units.model_text import parse_model
from .words import pick, unknown

if TYPE_CHECKING:
    import pandas as pd

# The numeric arguments, and how a subtitle words one that does not vary.
NUMERIC = {
    "width": '{}" wide',
    "height": '{}" high',
    "depth": '{}" deep',
    "turns": "turn limit {}",
    "rounds": "round limit {}",
    "casting_value": "casting value {}+",
    "will": "cast with {} Will",
    "might_price": "Might priced at {}",
}
VARIANTS = ("variant", "enemy_variant")
MOST_DESCRIBED = 8
METHODS = {method: method for method in ("simulate", "exact", "both")}


class Sweep:
    """The cells of a sweep, checked and ready to be answered."""

    def __init__(
        self,
        question: str | Callable[..., Result],
        *positional: Any,
        parts: str | Sequence[str] = (),
        enemy_parts: str | Sequence[str] = (),
        each: bool = False,
        show: str | None = None,
        **arguments: Any,
    ) -> None:
        self.question = asked = question_named(question)
        figures = asked.outcomes + asked.events + asked.measures
        self.show = pick(f"figure of {asked.name}", show or asked.headline, {name: name for name in figures})
        self.method = pick("method", arguments.pop("method", "simulate"), METHODS)
        self.arguments = arguments = self.bind(positional, arguments)
        given = [model for name in asked.subjects for model in listed(name, arguments.get(name))]
        parsed = next((model.edition.name for model in given if isinstance(model, Model)), "2024")
        editions = [edition_named(name).name for name in listed("edition", arguments.pop("edition", parsed))]
        axes = {"edition": [Setting(name, {"edition": name}) for name in dict.fromkeys(editions)]}
        for subject, column, added in zip((*asked.subjects, "", ""), VARIANTS, (parts, enemy_parts), strict=False):
            if arguments.get(subject) is not None:
                axes[subject] = self.texts(subject, arguments.pop(subject))
                axes[column] = variants(column, added, each)
            elif added:
                raise BadInput(
                    f"This {asked.name} has no {'enemy' if column != VARIANTS[0] else 'model'} to add parts to."
                )
        for name in [name for name in arguments if name in NUMERIC or name in ("route", "last")]:
            value = arguments.pop(name)
            axes[name] = (
                [Setting(n, {name: n}) for n in numbers(name, value)] if name in NUMERIC else self.texts(name, value)
            )
        check_size(prod(map(len, axes.values())))
        self.axes = told_apart(axes, figures)
        self.sides: dict[Any, Any] = {}
        cells = [dict(zip(self.axes, settings, strict=True)) for settings in product(*self.axes.values())]
        self.labels = [
            {key: label for setting in cell.values() for key, label in setting.labels.items()} for cell in cells
        ]
        self.jobs = [self.job(cell) for cell in cells]

    def bind(self, positional: tuple[Any, ...], arguments: dict[str, Any]) -> dict[str, Any]:
        parameters = {
            name: each for name, each in signature(ASK[self.question.name]).parameters.items() if name != "options"
        }
        for name in arguments.keys() - parameters.keys() - Options.__optional_keys__:
            raise unknown(f"argument of {self.question.name}", name, [*parameters, *Options.__annotations__])
        if len(positional) > len(parameters) or arguments.keys() & list(parameters)[: len(positional)]:
            raise BadInput(f"{self.question.name} takes each of these once: {', '.join(parameters)}.")
        arguments = dict(zip(parameters, positional, strict=False)) | arguments
        for name, parameter in parameters.items():
            if arguments.get(name) is None and parameter.default is parameter.empty:
                raise BadInput(f"{self.question.name} needs its {name}.")
            if name in NUMERIC:
                arguments.setdefault(name, parameter.default)
        return arguments

    def texts(self, name: str, value: Any) -> list[Setting]:
        found: list[Setting] = []
        for nickname, each in (
            value.items() if isinstance(value, Mapping) else ((None, each) for each in listed(name, value))
        ):
            settings = spread(name, each if isinstance(each, str) else "; ".join(map(str, side_of(each))))
            found += [Setting(text, labels | {name: str(nickname or labels[name])}) for text, labels in settings]
            check_size(len(found))
        return found

    def side(self, text: str, added: str, edition: str) -> list[Model]:
        """A side's models, with the added parts on the first."""
        if (text, added, edition) not in self.sides:
            first, *rest = side_of(text)
            self.sides[text, added, edition] = [parse_model(str(each), edition) for each in (f"{first}{added}", *rest)]
        return self.sides[text, added, edition]  # type: ignore[no-any-return]

    def job(self, cell: dict[str, Setting]) -> Job:
        arguments = self.arguments | {name: setting.value for name, setting in cell.items()}
        arguments["method"] = "exact" if self.method == "exact" else "simulate"
        try:
            for subject, column in zip(self.question.subjects, VARIANTS, strict=False):
                if column in arguments:
                    arguments[subject] = self.side(arguments[subject], arguments.pop(column), arguments["edition"])
            if isinstance(arguments.get("passenger"), str):
                arguments["passenger"] = parse_model(arguments["passenger"], arguments["edition"])
        except Impossible as problem:
            return Job(self.question.name, {}, problem=str(problem))
        return Job(self.question.name, arguments, self.show, self.method == "both")

    @property
    def varying(self) -> list[str]:
        """The columns that tell the cells apart."""
        columns = dict.fromkeys(
            key for settings in self.axes.values() for setting in settings for key in setting.labels
        )
        return [key for key in columns if len({labels.get(key) for labels in self.labels}) > 1]

    def name_of(self, labels: Row, columns: Sequence[str]) -> str:
        return ", ".join(
            NUMERIC[key].format(labels[key]) if key in NUMERIC else label(key, labels.get(key)) for key in columns
        )

    def results(self) -> dict[str, Result]:
        """Each cell's whole result, by a name that tells it from the others."""
        varying, found = self.varying, {}
        for labels, job in zip(self.labels, self.jobs, strict=True):
            result = job.ask()
            found[self.name_of(labels, varying) or self.subject] = (
                result.exact() if job.confirm and result.has_exact else result
            )
        return found

    @property
    def subject(self) -> str:
        """The models that are the same in every cell."""
        fixed = [
            str(self.labels[0][name])
            for name in self.question.subjects
            if len({each.get(name) for each in self.labels} - {None}) == 1
        ]
        subjects = [name for name in self.question.subjects if name in self.axes]
        if len(subjects) == 2 and len(fixed) == 1:
            return f"against {fixed[0]}" if subjects[0] in self.varying else f"{fixed[0]} against each"
        return " against ".join(fixed)

    def findings(self, executor: Executor | None = None) -> Findings:
        last = answer(self.jobs[-1])  # first, since a range that passes a limit does so at its end
        answers = [*answer_all(self.jobs[:-1], executor), last]
        if all(each.problem for each in answers):
            raise Impossible(answers[0].problem)
        rows = [self.row(labels, each) for labels, each in zip(self.labels, answers, strict=True)]
        varying, figure = self.varying, self.figure(rows)
        compared = [key for key in varying if key in VARIANTS] or [
            key for key in varying if key in (*self.question.subjects, "edition")
        ]
        baselines: dict[tuple[Any, ...], float | None] = {}
        for row in rows:
            baseline = baselines.setdefault(
                tuple(row.get(key) for key in varying if key not in compared), row[figure.key]
            )
            row["change"] = None if None in (baseline, row[figure.key]) else row[figure.key] - baseline
        fixed = [
            key
            for key in self.axes
            if key in (*NUMERIC, "route", "last") and key not in varying and self.labels[0][key]
        ]
        obstacles = (
            [f"In The Way: {', '.join(map(str, listed('obstacle', way)))}"]
            if (way := self.arguments.get("in_the_way"))
            else []
        )
        about = [self.subject, self.name_of(self.labels[0], fixed), *obstacles]
        editions = [setting.value for setting in self.axes["edition"]]
        findings = Findings(
            f"{self.question.title}: {figure.heading}",
            sentence_case("; ".join(filter(None, about)).replace("..", " to ")),
            rows,
            self.columns(varying, figure, bool(compared)),
            basis_of(
                self.arguments, editions, self.method, min(filter(None, (each.trials for each in answers)), default=0)
            ),
            plot=Plot(figure, tuple(varying), "change" if set(compared) & set(VARIANTS) else "", AS_IT_IS),
        )
        plain = (model for (_, added, _), side in self.sides.items() if not added for model in side)
        described = list(dict.fromkeys(describe(model, self.question.heights) for model in plain))
        findings.models = described if len(described) <= MOST_DESCRIBED else []
        return findings.take_notes(answers)

    def figure(self, rows: list[Row]) -> Column:
        """The figure that is compared and charted: the exact one, where every cell has it."""
        key = (
            "exact"
            if self.method == "both" and all(row["exact"] is not None or row["problem"] for row in rows)
            else "value"
        )
        if self.show in self.question.measures:
            return Column(key, f"mean {in_words(self.show)}", "number", 3)
        return Column(key, chance_of(self.show), "chance", 2)

    def columns(self, varying: list[str], figure: Column, compared: bool) -> list[Column]:
        columns = [
            Column(key, sentence_case(in_words(key, lost=False)), "count" if self.is_numeric(key) else "text")
            for key in varying
        ]
        if self.method != "exact":
            columns += [
                figure._replace(key=key, heading=heading)
                for key, heading in (("value", "Simulated"), ("low", "95% from"), ("high", "to"))
            ]
        if self.method != "simulate":
            columns.append(figure._replace(key="value" if self.method == "exact" else "exact", heading="Exact"))
        return (
            columns
            + [Column("change", "Change", "change" if figure.kind == "chance" else "difference", figure.digits)]
            * compared
        )

    def is_numeric(self, column: str) -> bool:
        return not any(isinstance(labels.get(column), str) for labels in self.labels)

    def row(self, labels: Row, found: Answer) -> Row:
        low, high = found.interval or (None, None)
        row = labels | {"value": found.figures.get(self.show), "low": low, "high": high}
        if self.method == "both":
            row["exact"] = found.exact.get(self.show)
        row["change"], figures = None, found.exact or found.figures
        for event in self.question.outcomes + self.question.events:
            row[event] = figures.get(event)
        for measure in self.question.measures:
            row[f"mean_{measure}"] = figures.get(measure)
        return row | {"not_modelled": "; ".join(found.not_modelled), "problem": found.problem}


def label(column: str, value: Any) -> str:
    if column == "enemy_variant":
        return f"enemy {value}"
    return str(value) if isinstance(value, str) else f"{in_words(column, lost=False)} {value}"


def told_apart(axes: dict[str, list[Setting]], figures: Sequence[str]) -> dict[str, list[Setting]]:
    """Rename the columns of ranges that would share a name, as with "a_fight" and "b_fight"."""
    uses = Counter(
        [*figures, *(key for settings in axes.values() for key in {key for each in settings for key in each.labels})]
    )
    uses.update(["value", "low", "high", "exact", "change"])
    return {
        name: [
            Setting(
                value, {key if uses[key] == 1 or key == name else f"{name}_{key}": cell for key, cell in labels.items()}
            )
            for value, labels in settings
        ]
        for name, settings in axes.items()
    }


def sweep(
    question: str | Callable[..., Result],
    *arguments: Side | float | Sequence[Any],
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
    cells = Sweep(question, *arguments, parts=parts, enemy_parts=enemy_parts, each=each, show=show, **keywords)
    return cells.findings(executor).frame()
