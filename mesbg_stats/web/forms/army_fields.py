"""An army list in a form: its text, and how that was read, with each row ready to be mended in place."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from ...armies import Army, parse_army
from ...questions.parameters import Parameter
from ...research.listings.muster_roll import figures, rows_to_mend, verdict
from ...rulebook.editions import EDITIONS
from ...support.errors import BadInput
from ...support.reading import decoded, is_json
from ..asked import Typed, army_in_text
from .guesses import guesses


class ReadRow(NamedTuple):
    line: int
    written: str  # that line of the list
    models: int
    label: str
    points: int | None
    problem: str = ""  # why it is left out
    needs_mending: bool = False  # or else it is rightly written, and only our rules cannot use it
    guesses: Mapping[str, str] = {}  # at a unit that is not found, each with the line that it would make


@dataclass
class ListField:
    key: str
    text: str
    army: Army | None = None
    error: str = ""
    retyped: str = ""  # an export that has no lines to mend, as a typed list
    warbands: list[list[ReadRow]] = field(default_factory=list)
    summary: list[str] = field(default_factory=list)
    legality: str = ""

    @property
    def tone(self) -> str:
        """Of its verdict. It is good only if nothing is in doubt."""
        if not self.army or self.army.problems:
            return "error"
        is_certain = self.army.checked_as and not self.army.doubts and not rows_to_mend(self.army)
        return "good" if is_certain else "unsure"

    @property
    def title(self) -> str:
        """The list's own, or else one made from its General."""
        if not self.army or not self.army.loadouts:
            return ""
        leader = self.army.general or self.army.loadouts[0].model
        return self.army.name if self.army.name != "Army" else f"{leader.name}’s list"


def rows_of(army: Army, text: str) -> list[list[ReadRow]]:
    lines = dict(enumerate(text.splitlines(), 1))
    warbands = []
    for band in army.warbands:
        rows = [
            ReadRow(row.line, lines.get(row.line, ""), row.count, row.label, row.count * row.points)
            for row in band.loadouts
        ]
        for row in band.left_out:
            written = lines.get(row.line, "")
            mended = guesses(row.reason, written, army.edition)
            rows.append(
                ReadRow(row.line, written, row.count, row.text, row.points, row.reason, row.needs_mending, mended)
            )
        warbands.append(sorted(rows, key=lambda row: row.line))
    return warbands


def list_of(parameter: Parameter, key: str, text: str, edition: str) -> ListField:
    found = ListField(key, text)
    if not text.strip():
        found.error = "Paste, drop or choose a list." if parameter.required else ""
        return found
    try:
        army = army_in_text(parameter, text, edition)
    except BadInput as problem:
        found.error = str(problem)
        return found
    if isinstance(army, Army):
        found.army, found.warbands = army, rows_of(army, text)
        found.summary, found.legality = figures(army), verdict(army)
        if not all(row.written for band in found.warbands for row in band):
            found.retyped, found.warbands = army.text, rows_of(parse_army(army.text, edition), army.text)
    return found


def lists_of(parameter: Parameter, texts: list[str], edition: str) -> list[ListField]:
    shown = texts if parameter.many else texts[:1]
    return [list_of(parameter, f"{parameter.name}.{at}", text, edition) for at, text in enumerate(shown or [""])]


def text_of(key: str, fields: Typed) -> str:
    """The list's text, with any row that has been mended, and without any that has been emptied."""
    text = fields.get(f"{key}.text", [""])[0]
    lines = (fields.get(f"{key}.retyped", [""])[0] or text).splitlines()
    mended = []
    for number, line in enumerate(lines, 1):
        is_as_it_was = fields.get(f"{key}.was{number}", [None])[0] == line  # or else the text has been changed since
        changes = [new for new in fields.get(f"{key}.line{number}", ()) if new != line]
        if not is_as_it_was or not changes:
            mended.append(line)
        elif changes[0].strip():
            mended.append(changes[0])
    return text if mended == lines else "\n".join(mended)


def file_as_text(data: bytes) -> Iterator[dict[str, str]]:
    """A task: a dropped file's text. A JSON export becomes a typed list, which is short enough for an address."""
    text = decoded(data)
    if not text.strip():
        raise BadInput("That file is empty, so the list is left as it was.")
    for edition in EDITIONS if is_json(text) else ():
        with suppress(BadInput):
            text = parse_army(text, edition).text
            break
    yield {"text": text}
