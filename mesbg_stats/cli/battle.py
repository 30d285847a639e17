"""The battle command: one battle in full, a sweep, or several lists each against each."""

import json
from inspect import Parameter as Keyword
from inspect import Signature
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option, Typer

from ..battles.setup.shipped import NAMES
from ..questions.battle_tables import BattleFindings
from ..questions.cells import PARTS, Cells
from ..questions.findings import Findings
from ..questions.parameters import Parameter, read_options
from ..questions.question import QUESTIONS
from ..questions.sweeps import tabulate
from ..questions.tables import for_people
from ..research.lists.battle_report import EVERY_STANCE, battle_tables, league
from ..research.reports import REPORTS
from ..support.errors import BadInput
from ..support.words import listing
from ..support.writing import chart_format, write_whole
from . import output
from .options import OUTPUT, Chart, Format, keyword, option_for
from .questions import COLUMN_WIDTH, COMPARE, MOST_ACROSS, Each, texts
from .reports import army_in_file

if TYPE_CHECKING:
    from ..battles.results.replay import Replay as OneBattle

REPORT = REPORTS["battle"]
SWEPT = ("table", "route", "width", "turns")
ABOUT_FILES = {  # what the command takes, and a web request does not
    "scenario": "Or give a scenario's file.",
    "table": "Or give a table's file.",
    "start": "Give the file that --position saved, and the same armies.",
}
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
Position = Annotated[
    Path | None,
    Option(help="Also save that battle's position at the start of --turn.", metavar="FILE", rich_help_panel=OUTPUT),
]
Turn = Annotated[int | None, Option(help="The turn whose position is saved.", metavar="N", rich_help_panel=OUTPUT)]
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
    for name in ("scenario", "orders", "stances"):
        given[name] = given[name] or None
    swept: dict[str, Any] = {name: typed[name] for name in SWEPT if name in typed}
    if given["scenario"]:
        swept["scenario"] = "; ".join(given["scenario"])  # as one cell: a list would be compared
    cells = Cells("battle", *forces[:2], **compare, **given | swept)
    if len(cells.jobs) > 1 or compare["show"]:
        if len(forces) > 2 or given["stances"] == [EVERY_STANCE]:
            raise BadInput("A sweep takes two armies and one pair of stances.")
        findings = tabulate(cells)
        across = min(MOST_ACROSS, output.console().width // COLUMN_WIDTH - 1)
        return [findings, for_people(cells, findings, across)] if format == "table" else [findings, findings]
    given |= read_options(typed, {name: described[name] for name in SWEPT})
    if len(forces) == 2:
        found = battle_tables(forces[0], forces[1], **given)
    elif given["start"]:
        raise BadInput("A position is of one battle between two armies, so --start takes no more.", "start")
    else:
        found = [league(forces, **given)]
    return [found[-1], *found]


def replay_file(battle: "OneBattle", path: Path) -> bytes:
    if path.suffix.lower() == ".html":
        return battle.html().encode()
    from ..charts.battle_strip import replay_strip
    from ..charts.style import image

    return image(replay_strip(battle), chart_format(path))


def save_battle(battle: "OneBattle", replay: Path | None, position: Path | None, turn: int | None) -> list[str]:
    """Save both files or neither, and give a line for each."""
    files = {}
    lines = []
    if replay:
        files[replay] = replay_file(battle, replay)
        lines.append(f"Battle {battle.number} saved as {replay}")
    if position and turn is not None:
        files[position] = json.dumps(battle.position(turn), indent=1).encode()
        lines.append(f"Battle {battle.number} at the start of turn {turn} saved as {position}")
    write_whole(files)
    return lines


def command(
    armies: list[str] | None,
    replay: Path | None,
    number: int | None,
    explain: bool,
    position: Path | None,
    turn: int | None,
    chart: Path | None,
    format: str,
    **given: Any,
) -> None:
    """Fight whole battles, list against list, on a table."""
    compare = {name: given.pop(name) or () for name in ("parts", "enemy_parts")}
    compare |= {name: given.pop(name) for name in ("each", "show")}
    typed = {name: [text] if isinstance(text, str) else text for name, text in given.items() if text is not None}
    wants_one_battle = replay or explain or position
    if number is not None and not wants_one_battle:
        raise BadInput("--number needs --replay FILE, --position FILE or --explain.", "number")
    if position and turn is None:
        raise BadInput("--position needs --turn N, the turn at whose start it is taken.", "turn")
    if turn is not None and not position:
        raise BadInput("--turn needs --position FILE. For the most turns that a battle lasts, give --turns.", "turn")
    if position and position in (replay, chart):
        raise BadInput(f"--position needs a file of its own, but '{position}' is named twice.", "position")
    armies = [*typed.pop("a", []), *(armies or []), *typed.pop("b", [])]
    charted, *shown = findings_for(armies, format, compare, typed)
    story = ""
    saved = []
    if wants_one_battle:
        if not isinstance(charted, BattleFindings):
            raise BadInput("A replay or a position is of one battle between two armies, not of a comparison.")
        battle = charted.result.replay(number)
        story = battle.story() if explain else ""
        saved = save_battle(battle, replay, position, turn)
    saved.insert(0, output.save(chart, charted))
    output.show(format, *shown, extra=story)
    for line in saved:
        output.tell(line)


def option_of(parameter: Parameter) -> Keyword:
    if parameter.required:
        return texts(parameter.name, Option(f"--{parameter.name}", hidden=True))
    if parameter.name in ABOUT_FILES:
        parameter = parameter.but(help=f"{parameter.help} {ABOUT_FILES[parameter.name]}")
    return option_for(parameter, sweeping=parameter.name in SWEPT)


def register(app: Typer) -> None:
    options = [option_of(each) for each in REPORT.parameters.values()]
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
        *(keyword("position", Position, None), keyword("turn", Turn, None)),
        *(keyword("chart", Chart, None), keyword("format", Format, "table")),
    ]
    command.__signature__ = Signature(arguments)  # type: ignore[attr-defined]
    command.__annotations__ = {each.name: each.annotation for each in arguments}
    app.command("battle", rich_help_panel=REPORT.topic)(command)
