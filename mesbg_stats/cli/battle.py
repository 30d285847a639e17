"""The battle command: one battle in full, a sweep, or several lists each against each."""

from inspect import Signature
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, Typer

from ..battles.setup.shipped import NAMES
from ..questions.battle_tables import BattleFindings
from ..questions.cells import PARTS, Cells
from ..questions.findings import Findings
from ..questions.parameters import read_options
from ..questions.question import QUESTIONS
from ..questions.sweeps import tabulate
from ..questions.tables import for_people
from ..research.lists.battle_report import league
from ..research.reports import REPORTS
from ..support.errors import BadInput
from ..support.words import listing
from ..support.writing import chart_format, write_whole
from . import output
from .options import OUTPUT, Chart, Format, keyword, option_for
from .questions import COLUMN_WIDTH, COMPARE, MOST_ACROSS, Each, texts
from .reports import army_in_file

REPORT = REPORTS["battle"]
SWEPT = ("route", "width", "turns")
ARMIES = (
    f"Two armies, or more to set each against each. An army is a list's file, a shipped list ({listing(NAMES, 'or')}), "
    'or model text such as "20x Dwarf Warrior + shield; Dwarf Captain".'
)
REPLAY = "Also save one battle: as a page to step through (.html), or a strip of pictures (.png, .svg or .pdf)."


def checked_replay(path: Path | None) -> Path | None:
    if path and path.suffix.lower() not in (".html", ".png", ".svg", ".pdf"):
        raise BadInput(f"A replay's name must end in .html, .png, .svg or .pdf, and '{path}' does not.")
    return path


Replay = Annotated[Path | None, Option(help=REPLAY, metavar="FILE", callback=checked_replay, rich_help_panel=OUTPUT)]
Number = Annotated[
    int | None,
    Option(help="The battle to replay, from 1; otherwise a typical one.", metavar="N", rich_help_panel=OUTPUT),
]
Explain = Annotated[bool, Option("--explain", help="Also tell that battle in words.", rich_help_panel=OUTPUT)]
Show = Annotated[
    str | None,
    Option(
        help=f"The figure that a sweep compares: {listing(QUESTIONS['battle'].figures, 'or')}.",
        metavar="FIGURE",
        rich_help_panel=COMPARE,
    ),
]


def findings_for(
    armies: list[str], format: str, compare: dict[str, Any], typed: dict[str, list[str]]
) -> list[Findings]:
    described = {name: each for name, each in REPORT.parameters.items() if name not in ("a", "b")}
    given = read_options(typed, {name: each for name, each in described.items() if name not in SWEPT})
    forces = [army_in_file(REPORT.parameters["a"], army, given["edition"]) for army in armies]
    if len(forces) < 2:
        raise BadInput('battle needs two armies, as in: mesbg battle rohan "30x Mordor Orc Warrior + shield"')
    swept: dict[str, Any] = {name: typed[name] for name in SWEPT if name in typed}
    stances: dict[str, Any] = {"stances": given["stances"] or None}
    cells = Cells("battle", *forces[:2], **compare, **swept, **given | stances)
    if len(cells.jobs) > 1 or compare["show"]:
        if len(forces) > 2 or given["stances"] == ["all"]:
            raise BadInput("A sweep takes two armies and one pair of stances.")
        findings = tabulate(cells)
        across = min(MOST_ACROSS, output.console().width // COLUMN_WIDTH - 1)
        return [findings, for_people(cells, findings, across)] if format == "table" else [findings, findings]
    given |= read_options(typed, {name: described[name] for name in SWEPT})
    found = [league(forces, **given | stances)] if forces[2:] else REPORT.run(*forces, **given)
    return [found[-1], *found]


def save_replay(found: BattleFindings, number: int | None, path: Path) -> str:
    replay = found.result.replay(number)
    if path.suffix.lower() == ".html":
        write_whole({path: replay.html().encode()})
    else:
        from ..charts.battle_strip import replay_strip
        from ..charts.style import image

        write_whole({path: image(replay_strip(replay), chart_format(path))})
    return f"Battle {replay.number} saved as {path}"


def command(
    armies: list[str] | None,
    replay: Path | None,
    number: int | None,
    explain: bool,
    chart: Path | None,
    format: str,
    **given: Any,
) -> None:
    """Fight whole battles, list against list, on a table."""
    compare = {name: given.pop(name) or () for name in ("parts", "enemy_parts")}
    compare |= {name: given.pop(name) for name in ("each", "show")}
    typed = {name: [text] if isinstance(text, str) else text for name, text in given.items() if text is not None}
    if number is not None and not (replay or explain):
        raise BadInput("--number needs --replay FILE or --explain.")
    armies = [*typed.pop("a", []), *(armies or []), *typed.pop("b", [])]
    charted, *shown = findings_for(armies, format, compare, typed)
    story = replayed = ""
    if replay or explain:
        if not isinstance(charted, BattleFindings):
            raise BadInput("A replay is of one battle between two armies, not of a comparison.")
        story = charted.result.replay(number).story() if explain else ""
        replayed = save_replay(charted, number, replay) if replay else ""
    saved = output.save(chart, charted)
    output.show(format, *shown, extra=story)
    output.tell(saved)
    output.tell(replayed)


def register(app: Typer) -> None:
    options = [
        texts(name, Option(f"--{name}", hidden=True)) if each.required else option_for(each, sweeping=name in SWEPT)
        for name, each in REPORT.parameters.items()
    ]
    parts = [
        texts(each.name, Option(*each.flags, help=help, metavar="PART", rich_help_panel=COMPARE))
        for each, help in zip(
            PARTS, ("Try our first model with and without this part.", "Or the enemy's."), strict=True
        )
    ]
    arguments = [
        texts("armies", Argument(help=ARMIES, metavar="ARMY...", show_default=False)),
        *options,
        *parts,
        *(keyword("each", Each, False), keyword("show", Show, None), keyword("replay", Replay, None)),
        *(keyword("number", Number, None), keyword("explain", Explain, False)),
        *(keyword("chart", Chart, None), keyword("format", Format, "table")),
    ]
    command.__signature__ = Signature(arguments)  # type: ignore[attr-defined]
    command.__annotations__ = {each.name: each.annotation for each in arguments}
    app.command("battle", rich_help_panel=REPORT.topic)(command)
