"""The command that lists the scenarios, or shows the rules and scoring of one."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Typer

from ..questions.findings import Column, Findings, Row
from ..support.words import counted
from .options import Format
from .output import show

if TYPE_CHECKING:
    from ..battles.setup.scenarios import ScenarioFile

NAME = "A scenario's name or file, or a pool of them. Without one, all are listed."
HOW_TO_PLAY = "'mesbg scenarios NAME' shows one's rules and scoring, and 'mesbg battle A B --scenario NAME' plays it."
HOW_IT_SCORES = "Only the best step of each award counts. An army that is wiped out loses, whatever the points say."


def scenario_list(files: "Sequence[ScenarioFile]") -> Findings:
    rows: list[Row] = [{"scenario": each.name, "pool": each.pool, "summary": each.summary} for each in files]
    columns = [Column("scenario", "Scenario"), Column("pool", "Pool"), Column("summary", "In short")]
    return Findings("Scenarios", counted(len(rows), "scenario"), rows, columns, HOW_TO_PLAY)


def scenario_rules(file: "ScenarioFile") -> Findings:
    rows: list[Row] = []
    for part, lines in (("Rules", file.rule_lines()), ("Victory Points", file.scoring_lines())):
        for place, line in enumerate(lines):
            rows.append({"scenario": file.name, "part": "" if place else part, "text": line})
    title = f"{file.name} ({file.pool})" if file.pool else file.name
    return Findings(title, file.summary, rows, [Column("part", ""), Column("text", "")], HOW_IT_SCORES)


def scenarios(
    words: Annotated[list[str] | None, Argument(help=NAME, metavar="[NAME]", show_default=False)] = None,
    format: Format = "table",
) -> None:
    """List the scenarios, or show one's rules and scoring."""
    from ..battles.setup.scenarios import all_scenarios, scenarios_named

    files = scenarios_named(" ".join(words)) if words else all_scenarios()
    show(format, scenario_rules(files[0]) if len(files) == 1 else scenario_list(files))


def register(app: Typer) -> None:
    app.command(rich_help_panel="Look up")(scenarios)
