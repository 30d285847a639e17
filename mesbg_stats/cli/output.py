"""Print findings: as tables for people, or as JSON or CSV alone on standard output."""

import codecs
import io
import sys
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ..questions.findings import Findings, as_csv, as_json

if TYPE_CHECKING:
    from rich.console import Console

    from ..questions.cells import Cells

PIPED_WIDTH = 120


def nearest_plain(error: UnicodeError) -> tuple[str, int]:
    """Spell characters that an old code page lacks with ones that it has, so that a minus stays a minus."""
    assert isinstance(error, UnicodeEncodeError)
    text = error.object[error.start : error.end].translate(str.maketrans("−–“”’×", '--""\'x'))
    return unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode() or "?", error.end


def forgiving_streams() -> None:
    codecs.register_error("nearest_plain", nearest_plain)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="nearest_plain")


def console() -> "Console":
    from rich.console import Console

    return Console(markup=False, highlight=False, emoji=False, width=None if sys.stdout.isatty() else PIPED_WIDTH)


def say(*lines: str, style: str = "") -> None:
    for line in lines:
        console().print(line, style=style, soft_wrap=not sys.stdout.isatty())


def print_table(findings: Findings, notes: Sequence[str]) -> None:
    from rich import box
    from rich.table import Table

    screen, cells = console(), [[column.show(row) for column in findings.columns] for row in findings.rows]
    say(findings.title, style="bold")
    say(*filter(None, [findings.subtitle]))
    say(*findings.warnings, style="bold red")
    widths = [
        max((len(word) for text in texts for word in text.split()), default=0) for texts in zip(*cells, strict=True)
    ]
    if sum(width + 2 for width in widths) + 4 > screen.width:  # too narrow for a table, so give each row its own lines
        for row in cells:
            say(
                "",
                *(
                    f"{column.heading}: {' '.join(cell.split())}".strip(": ")
                    for column, cell in zip(findings.columns, row, strict=True)
                    if cell
                ),
            )
        say("")
    elif cells:
        table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
        for column, width in zip(findings.columns, widths, strict=True):
            text = column.kind == "text"
            table.add_column(column.heading, justify="left" if text else "right", overflow="fold", min_width=width)
        for row, before in zip(cells, [[""], *cells], strict=False):
            repeated = row[0] == before[0] and len(row) > 2 and findings.columns[0].kind == "text"
            table.add_row("" if repeated else row[0], *row[1:])
        screen.print(table)
    say(*notes, style="dim")


def show(format: str, *parts: Findings, extra: str = "") -> None:
    """Print some findings, and any `extra` text. CSV has room for one table, so it takes the last."""
    if format == "json":
        print(as_json(parts, extra))
    elif format == "csv":
        sys.stdout.buffer.write(as_csv(parts[-1].rows).encode())
        print(*parts[-1].assumptions, *filter(None, [extra]), sep="\n", file=sys.stderr)
    else:
        said: set[str] = set()
        for each in parts:
            say(*[""] * bool(said))
            print_table(each, [line for line in each.assumptions if line not in {*said, *each.warnings}])
            said.update(each.assumptions)
        say(*["", extra] * bool(extra))


def save(chart: Path | None, findings: Findings, cells: "Cells | None" = None, kind: str | None = None) -> str:
    """Save the chart, if one was asked for, and give a line that says so."""
    if not chart:
        return ""
    from ..charts.kinds import chart_of
    from ..charts.style import save_chart

    save_chart(chart_of(findings.lead or findings, cells, kind), chart)
    return f"Chart saved as {chart}"


def finish(format: str, chart: Path | None, *parts: Findings) -> None:
    """Chart the last of some findings, and print them all."""
    saved = save(chart, parts[-1])
    show(format, *parts)
    tell(saved)


def tell(line: str) -> None:
    if line:
        sys.stdout.flush()
        print(line, file=sys.stderr)
