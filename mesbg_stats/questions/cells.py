"""The cells of a sweep: every combination of its arguments, checked and ready to be asked."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import product
from math import prod
from pathlib import Path
from typing import Any

from ..armies import Army
from ..battles.setup.forces import force_with
from ..models.model import Model
from ..models.model_text import parse_models
from ..rulebook.editions import edition_named
from ..support.errors import BadInput, Impossible
from ..support.words import one_of, unknown
from .asking import side_of
from .axes import AS_IT_IS, Setting, check_size, listed, numbers, spread, variants
from .batch import Job
from .findings import Row
from .labels import in_words
from .parameters import DEFAULT_EDITION, OPTIONS, PARAMETERS, Parameter, read_options
from .question import QUESTIONS, question_named
from .result import Result

PARTS = (  # a sweep's own parameters, one for each subject
    Parameter(
        "parts", "text", "Parts", "Try the model with and without this part.", many=True, flags=("--with",), default=()
    ),
    Parameter(
        "enemy_parts",
        "text",
        "Enemy's parts",
        "Try its enemy with and without this part.",
        many=True,
        flags=("--enemy-with",),
        default=(),
    ),
)
VARIANTS = ("variant", "enemy_variant")
OWNERS = {  # the subjects that each kind of variant belongs to
    column: {name for question in QUESTIONS.values() for name in question.subjects[place : place + 1]}
    for place, column in enumerate(VARIANTS)
}
MOST_RESULTS = 30  # a sweep this small keeps its whole results, for charts and explanations
METHOD = OPTIONS["method"].but(choices=("both", "simulate", "exact"), default="both")  # each checks the other
SWEEP_OPTIONS = OPTIONS | {"method": METHOD}  # as the command and the API have them
SWEPT_OPTIONS = ("edition", "might_price")

Axes = dict[str, list[Setting]]


class Cells:
    def __init__(
        self,
        question: str | Callable[..., Result],
        *positional: Any,
        parts: str | Sequence[str] = (),
        enemy_parts: str | Sequence[str] = (),
        each: bool = False,
        show: str | None = None,
        method: str = "simulate",
        **arguments: Any,
    ) -> None:
        self.question = asked = question_named(question)
        figures = asked.figures
        self.show = one_of(f"figure of {asked.name}", show or asked.headline, figures)
        self.method = METHOD.checked(method)
        if each and not parts and not enemy_parts:
            raise BadInput("'each' tries parts one at a time, but there are no parts to try.")
        self.arguments = self.bind(positional, arguments)  # those that are not axes stay here
        self.axes = told_apart(self.take_axes((parts, enemy_parts), each), figures)
        check_size(prod(map(len, self.axes.values())))
        self.sides: dict[tuple[str, str, str], list[Model]] = {}
        cells = [dict(zip(self.axes, settings, strict=True)) for settings in product(*self.axes.values())]
        self.labels = [{key: cell for _, labels in each.values() for key, cell in labels.items()} for each in cells]
        self.jobs = [self.job(cell, keep=len(cells) <= MOST_RESULTS) for cell in cells]
        targets = (job.arguments.get("target", ()) for job in self.jobs if "losses" in figures and not show)
        if any(sum(model.count for model in side) > 1 for side in targets):  # a volley at a unit
            self.show, self.jobs = "losses", [replace(job, show="losses") for job in self.jobs]

    def bind(self, positional: tuple[Any, ...], arguments: dict[str, Any]) -> dict[str, Any]:
        name, parameters = self.question.name, self.question.parameters
        for key in arguments.keys() - parameters.keys() - OPTIONS.keys():
            raise unknown(f"argument of {name}", key, [*parameters, *OPTIONS])
        if len(positional) > len(parameters) or arguments.keys() & list(parameters)[: len(positional)]:
            raise BadInput(f"{name} takes each of these once: {', '.join(parameters)}.")
        arguments = dict(zip(parameters, positional, strict=False)) | arguments
        for key, parameter in parameters.items():
            if arguments.get(key) is None and parameter.required:
                raise BadInput(f"{name} needs {'side' if key in ('a', 'b') else 'its'} {key.replace('_', ' ')}.", key)
            if parameter.numeric and parameter.default is not None:
                arguments.setdefault(key, parameter.default)
        return arguments

    def take_axes(self, parts: tuple[str | Sequence[str], ...], each: bool) -> Axes:
        arguments, subjects = self.arguments, self.question.subjects
        given = (model for name in subjects for model in listed(name, arguments.get(name)))
        read_for = (each.edition for each in given if isinstance(each, Model | Army))
        usual = next((each if isinstance(each, str) else each.name for each in read_for), DEFAULT_EDITION)
        editions = dict.fromkeys(
            edition_named(name).name for name in listed("edition", arguments.pop("edition", usual))
        )
        axes = {"edition": [Setting(name, {"edition": name}) for name in editions]}
        for subject, column, added in zip((*subjects, "", ""), VARIANTS, parts, strict=False):
            whose = column.removesuffix("variant")
            if arguments.get(subject) is not None:
                is_force = self.question.parameters[subject].kind == "force"
                axes[subject] = (forces if is_force else texts)(subject, arguments.pop(subject), whose)
                axes[column] = variants(column, added, each)
            elif added:
                raise BadInput(f"This {self.question.name} has no {'enemy' if whose else 'model'} to add parts to.")
        described = self.question.parameters | {"might_price": OPTIONS["might_price"]}
        for name in [name for name in arguments if name in described and arguments[name] is not None]:
            if described[name].many or described[name].kind == "model":
                continue
            with described[name].blamed():
                if described[name].numeric:
                    axes[name] = [Setting(number, {name: number}) for number in numbers(name, arguments.pop(name))]
                else:
                    axes[name] = texts(name, arguments.pop(name))
        return axes

    def side(self, text: str, added: str, edition: str) -> list[Model]:
        """A side's models, with the added parts on the first."""
        if (text, added, edition) not in self.sides:
            first, *rest = side_of(text)
            self.sides[text, added, edition] = [
                model for each in (f"{first}{added}", *rest) for model in parse_models(str(each), edition)
            ]
        return self.sides[text, added, edition]

    def job(self, cell: dict[str, Setting], keep: bool) -> Job:
        arguments = self.arguments | {name: setting.value for name, setting in cell.items()}
        arguments["method"] = "exact" if self.method == "exact" else "simulate"
        edition = arguments["edition"]
        try:
            for subject, column in zip(self.question.subjects, VARIANTS, strict=False):
                if column in arguments:
                    with self.question.parameters[subject].blamed():
                        read = force_with if self.question.parameters[subject].kind == "force" else self.side
                        arguments[subject] = read(arguments[subject], arguments.pop(column), edition)
            for name, parameter in self.question.parameters.items():
                if parameter.kind == "model" and name not in self.question.subjects and arguments.get(name):
                    with parameter.blamed():
                        arguments[name] = self.side("; ".join(map(str, side_of(arguments[name]))), "", edition)
        except Impossible as problem:
            return Job(self.question.name, {}, problem=str(problem))
        return Job(self.question.name, arguments, self.show, self.method == "both", keep=keep)

    @cached_property
    def varying(self) -> list[str]:
        """The columns that tell the cells apart."""
        columns = dict.fromkeys(key for settings in self.axes.values() for each in settings for key in each.labels)
        return [key for key in columns if len({labels.get(key) for labels in self.labels}) > 1]

    def name(self, labels: Row) -> str:
        """The words that tell one cell from the others."""
        return label(labels, self.varying)

    def results(self) -> dict[str, Result]:
        """Each cell's whole result, by its name. It is the exact one, if that was asked for."""
        found = {}
        for labels, job in zip(self.labels, self.jobs, strict=True):
            try:
                result = job.ask()
            except Impossible:  # the sweep's table says why
                continue
            name = self.name(labels) or " against ".join(map(str, result.models))
            found[name] = result.exact() if job.confirm and result.has_exact else result
        return found


def sweep_options(typed: Mapping[str, Sequence[str]]) -> dict[str, Any]:
    """The options of a sweep, from what a player has typed for each."""
    options = read_options(typed, {name: each for name, each in SWEEP_OPTIONS.items() if name not in SWEPT_OPTIONS})
    editions = ",".join(typed.get("edition") or [DEFAULT_EDITION]).replace(" ", "").split(",")
    return options | {"edition": editions, "might_price": typed.get("might_price") or 0}


def texts(name: str, value: Any, prefix: str = "") -> list[Setting]:
    """The settings of a model or a route: one, a list, or a dict whose keys label them."""
    found: list[Setting] = []
    for nickname, each in value.items() if isinstance(value, Mapping) else (("", each) for each in listed(name, value)):
        written = str(each) if isinstance(each, str | Path) else "; ".join(map(str, side_of(each)))
        for text, ranges in spread(name, written):
            found.append(
                Setting(text, {name: str(nickname or written)} | {prefix + key: ranges[key] for key in ranges})
            )
        check_size(len(found))
    return found


def forces(name: str, value: Any, prefix: str = "") -> list[Setting]:
    """The same for a side of a battle, which may also be a whole list."""
    found: list[Setting] = []
    for nickname, each in value.items() if isinstance(value, Mapping) else (("", each) for each in listed(name, value)):
        if isinstance(each, Army | Path):
            found.append(Setting(each, {name: str(nickname or each.name)}))
        else:
            found += texts(name, {nickname: each}, prefix)
    return found


def told_apart(axes: Axes, figures: Sequence[str]) -> Axes:
    """Rename a range's column whose name is taken: a model's Height beside a fall's height is "model_height"."""
    uses = Counter(key for settings in axes.values() for key in {key for each in settings for key in each.labels})
    uses.update([*figures, "value", "low", "high", "exact", "change"])

    def renamed(axis: str, labels: Row) -> Row:
        return {key if uses[key] == 1 or key == axis else f"{axis}_{key}": cell for key, cell in labels.items()}

    return {axis: [Setting(value, renamed(axis, labels)) for value, labels in axes[axis]] for axis in axes}


def label(row: Row, columns: Sequence[str]) -> str:
    """Some cells of a row, in words."""

    def worded(column: str, cell: Any) -> str:
        if column in PARAMETERS and PARAMETERS[column].phrase is not str:
            return PARAMETERS[column].phrase(cell)
        if not isinstance(cell, str):
            return f"{in_words(column, lost=False)} {cell:g}"
        if column in VARIANTS and not OWNERS[column].isdisjoint(columns):
            return "" if cell == AS_IT_IS else cell
        if column in OWNERS["enemy_variant"] and not OWNERS["variant"].isdisjoint(columns):
            return f"against {cell}"
        return f"enemy {cell}".replace(AS_IT_IS, "as it is") if column == "enemy_variant" else cell

    cells = ((column, row.get(column)) for column in columns)
    words = (worded(*each) for each in cells if each[1] is not None and each[1] == each[1])
    return re.sub(r", (?=\+|against )", " ", ", ".join(filter(None, words)))
