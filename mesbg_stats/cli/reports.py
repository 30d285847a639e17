"""A command for each report."""

import os
import sys
from collections.abc import Callable
from inspect import Signature
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Typer

from ..armies import Army, parse_army
from ..questions.battle_arguments import is_json_text
from ..questions.packed_positions import is_packed
from ..questions.parameters import Parameter
from ..questions.report import Report
from ..research.improve.report import watcher
from ..research.lists.finding import list_named
from ..research.reports import REPORTS
from ..support import limits
from ..support.reading import decoded, read_file, reading
from .improve import BestSoFar
from .options import Chart, Format, help_for, keyword, option_for
from .output import finish
from .searches import with_scheduler


def army_in_file(parameter: Parameter, text: str, edition: str) -> Army | str:
    """A force may be model text, unless it looks like the name of a file. "-" is a list on the standard input."""
    if text == "-":
        with reading("the pasted list"):
            return parse_army(decoded(sys.stdin.buffer.read(limits.FILE_BYTES + 1)), edition)
    if parameter.kind == "force" and not (os.path.exists(text) or Path(text).suffix.lower() in (".txt", ".json")):  # noqa: PTH110  (Path.exists fails on long text)
        return text
    return list_named(text, edition)


def position_in_file(text: str) -> str:
    """A report reads no files, so it is given the file's text."""
    if is_json_text(text) or is_packed(text):
        return text
    with reading(text):
        return decoded(read_file(text))


def command_for(report: Report) -> Callable[..., None]:
    def command(chart: Path | None, format: str, **given: Any) -> None:
        typed: dict[str, list[str]] = {}
        for name, value in given.items():
            if value is not None:
                typed.setdefault(name.removesuffix("_by_flag"), []).extend(
                    value if isinstance(value, list) else [value]
                )
        if "start" in typed:
            typed["start"] = [position_in_file(text) for text in typed["start"]]
        watcher.set(BestSoFar())
        finish(format, chart, *report.answer(typed, army_in_file))

    arguments = []
    for name, parameter in report.parameters.items():
        if not parameter.required:
            arguments.append(option_for(parameter))
            continue
        argument = Argument(help=help_for(parameter, False), metavar=name.upper(), show_default=False)
        text = list[str] if parameter.many else str
        arguments.append(keyword(name, Annotated[text | None, argument], None))
        if parameter.flags:
            arguments.append(option_for(parameter.but(name=f"{name}_by_flag", help="As above.", default=None)))
    arguments += [keyword("chart", Chart, None), keyword("format", Format, "table")]
    command.__signature__ = Signature(arguments)  # type: ignore[attr-defined]
    command.__annotations__ = {each.name: each.annotation for each in arguments}
    command.__doc__ = report.help
    return command


def register(app: Typer) -> None:
    for name, report in REPORTS.items():
        if name == "battle":  # which has a command of its own
            continue
        command = command_for(report)
        if "opponents" in report.parameters:
            command = with_scheduler(command)
        app.command(name.replace("_", "-"), rich_help_panel=report.topic)(command)
