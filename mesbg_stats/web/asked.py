"""A question or a report, from the parameters in an address: its answer, its files and the command that makes it."""

import re
import shlex
from collections.abc import Iterator, Sequence
from typing import Any
from urllib.parse import parse_qs, urlencode

from ..armies import Army, parse_army
from ..battles.setup.forces import COUNT
from ..battles.setup.shipped import is_shipped_name, shipped_list
from ..models.model_text import parse_model
from ..questions.asking import side_of
from ..questions.battle_arguments import NO_ORDERS
from ..questions.cells import PARTS, SWEEP_OPTIONS, Cells, sweep_options
from ..questions.findings import Findings, as_csv, as_json
from ..questions.parameters import DEFAULT_EDITION, Parameter, by_name, read_options
from ..questions.question import QUESTIONS, Question
from ..questions.sweeps import tabulate
from ..questions.tables import explanation
from ..research.reports import REPORTS
from ..rulebook.editions import edition_named
from ..support.errors import BadInput
from ..support.words import unknown

Typed = dict[str, list[str]]  # what is written for each parameter

MOST_FIELDS = 5_000
LISTS = ("army", "force")  # the kinds of parameter that hold an army list


def read_query(query: str) -> Typed:
    query = query.replace("%20+%20", "%20%2B%20")  # model text, as a browser sends it when it is typed in an address
    try:
        typed = parse_qs(query, keep_blank_values=True, max_num_fields=MOST_FIELDS)
    except ValueError:
        raise BadInput(f"A request can have {MOST_FIELDS:,} parameters.") from None
    return {name: [text.replace("\r\n", "\n") for text in texts] for name, texts in typed.items()}


def address(path: str, typed: Typed | None = None, **changes: str | list[str]) -> str:
    query = urlencode({**(typed or {}), **changes}, doseq=True, safe=",;()")
    return f"/{path}?{query}" if query else f"/{path}"


def filled(typed: Typed) -> Typed:
    """Without the fields that were left empty. Orders go by their place, so those of a side that has none stay."""
    if any(map(str.strip, typed.get("orders", ()))):
        typed = typed | {"orders": [text if text.strip() else NO_ORDERS for text in typed["orders"]]}
    return {name: kept for name, texts in typed.items() if (kept := [text for text in texts if text.strip()])}


def edition_in(typed: Typed) -> str:
    try:
        return edition_named(typed.get("edition", [DEFAULT_EDITION])[0]).name
    except BadInput:  # its own field says so
        return DEFAULT_EDITION


def switch(name: str, help: str) -> Parameter:
    return Parameter(name, "choice", name.capitalize(), help, choices=("false", "true"), default="false")


def sweep_settings(question: Question) -> dict[str, Parameter]:
    return by_name(
        Parameter(
            "show", "choice", "Figure", "The figure to compare.", choices=question.figures, default=question.headline
        ),
        switch("each", "Try the parts one at a time."),
        switch("explain", "Add the modifiers, a sample game and the choices made."),
    )


def parameters_for(name: str) -> dict[str, Parameter]:
    """All that the address of a question or a report may hold."""
    if name in REPORTS:
        return REPORTS[name].parameters
    question = QUESTIONS[name]
    return question.parameters | by_name(*PARTS[: len(question.subjects)]) | sweep_settings(question) | SWEEP_OPTIONS


def checked(name: str, typed: Typed) -> Typed:
    known = parameters_for(name)
    for stray in typed.keys() - known.keys():
        raise unknown(f"parameter of {name}", stray, known)
    return filled(typed)


def cells_of(question: Question, typed: Typed) -> Cells:
    typed = checked(question.name, typed)
    settings = read_options(typed, sweep_settings(question))
    given: dict[str, Any] = {name: typed[name] for name in (*question.parameters, *by_name(*PARTS)) if name in typed}
    each = settings["each"] == "true"
    show = settings["show"] if "show" in typed else None  # the usual figure depends on the models
    return Cells(question.name, each=each, show=show, **given, **sweep_options(typed))


def without_count(model: str) -> str:
    counted = COUNT.fullmatch(model)
    return counted[2] if counted else model


def is_model_text(text: str, edition: str) -> bool:
    """Whatever its counts, for which a battle has a limit of its own."""
    try:
        models = [without_count(str(model)) for model in side_of(text)]
        return "\n" not in text.strip() and all(parse_model(model, edition) for model in models)
    except BadInput:
        return False


def needs_no_file(parameter: Parameter, text: str, edition: str) -> bool:
    """Whether the command takes a text as it is, in place of a list's file."""
    return is_shipped_name(text) or (parameter.kind == "force" and is_model_text(text, edition))


def army_in_text(parameter: Parameter, text: str, edition: str) -> Army | str:
    """A request holds the list itself or the name of a shipped one, and never the name of a file."""
    if parameter.kind == "force" and needs_no_file(parameter, text, edition):
        return text
    shipped = shipped_list(text, edition) if is_shipped_name(text) else None
    return shipped or parse_army(text, edition)


def tables_of(name: str, typed: Typed) -> list[Findings]:
    return REPORTS[name].answer(checked(name, typed), army_in_text)


def file_of(kind: str, findings: Findings, cells: Cells | None = None) -> bytes:
    if kind == "csv":
        return as_csv(findings.rows).encode("utf-8-sig")
    from ..charts.kinds import chart_of
    from ..charts.style import image

    return image(chart_of(findings.lead or findings, cells), kind)


def download(name: str, kind: str, typed: Typed) -> Iterator[bytes]:
    """A task: the answer as JSON, CSV or a chart."""
    if name in REPORTS:
        tables = tables_of(name, typed)
        yield f"{as_json(tables)}\n".encode() if kind == "json" else file_of(kind, tables[-1])
        return
    cells = cells_of(QUESTIONS[name], typed)
    findings = tabulate(cells)
    explains = read_options(filled(typed), sweep_settings(cells.question))["explain"] == "true"
    if kind == "json":
        yield (as_json([findings], explanation(cells, findings) if explains else "") + "\n").encode()
    else:
        yield file_of(kind, findings, cells)


def quoted(word: str) -> str:
    """Double quotes work in every shell, so they are used wherever they are safe."""
    if re.fullmatch(r"[\w.,:=-]+", word):
        return word
    return f'"{word}"' if re.fullmatch(r"[\w .,:;+()'’/-]+", word) else shlex.quote(word)


def list_files(name: str, typed: Typed) -> dict[str, str]:
    """The army lists in an address, by the names of the files that its command reads them from."""
    edition, known = edition_in(typed), parameters_for(name)
    lists = [(known[key], text) for key, texts in typed.items() for text in texts if known[key].kind in LISTS]
    texts = dict.fromkeys(text for each, text in lists if not needs_no_file(each, text, edition))
    return {f"list-{number}.txt": text for number, text in enumerate(texts, 1)}


def command(name: str, typed: Typed) -> str:
    typed, known = checked(name, typed), parameters_for(name)
    files = {text: file for file, text in list_files(name, typed).items()}
    in_order: Sequence[str] = [key for key in known if known[key].required]
    if name not in REPORTS:
        subjects = QUESTIONS[name].subjects
        in_order = subjects if len(subjects) == 1 or all(len(typed.get(key, ())) == 1 for key in subjects) else ()
    options, arguments = [], []
    for key, parameter in known.items():
        texts = [files.get(text, text) if parameter.kind in LISTS else text for text in typed.get(key, ())]
        if key in in_order:
            arguments += texts
        elif key in ("each", "explain"):
            options += [parameter.flag] if texts == ["true"] else []
        else:
            options += [word for text in texts for word in (parameter.flag, text)]
    looks_like_a_flag = any(text.startswith("-") for text in arguments)
    words = [*options, "--", *arguments] if looks_like_a_flag else [*arguments, *options]
    return " ".join(["mesbg", name.replace("_", "-"), *map(quoted, words)])
