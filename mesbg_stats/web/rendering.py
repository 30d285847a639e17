"""The templates. Everything put into one is escaped."""

import re
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from ..battles.setup.shipped import FIELD_EDITION
from ..importers.store import imported_files
from ..phases.terms import READINGS
from ..questions.findings import Findings
from ..questions.result import Result
from ..rulebook.editions import edition_named
from ..support.number_formats import percent
from ..support.words import counted, listing, sentence_case
from .answers.applied import applied
from .answers.table_shapes import is_better_turned, shape_of
from .asked import address, file_of
from .downloads import Download, offer
from .examples import FIELD_TITLES
from .prose import for_the_page

SHORT_NOTE = 130  # characters


def brief(answer: Any) -> str:
    """An answer's basis, which stands in full further down the page. How Might is played matters only to heroes."""
    basis = re.sub(r" \(.*?\)|; default readings", "", answer.basis)
    has_no_might = isinstance(answer, Result) and not any(model.might for model in answer.models)
    return re.sub("; (?:eager|best) play", "", basis) if has_no_might else basis


def line_named(message: str) -> str:
    """The number of the line of a source that a message blames, if it does."""
    named = re.search(r", line (\d+)", message)
    return named[1] if named else ""


def plainly_needed(notes: list[str]) -> list[str]:
    """Of a table's notes, those that are not folded away: the first few short ones, and any on rules left out."""
    short = [line for line in notes[:-1] if len(line) <= SHORT_NOTE and "'" not in line][:3]
    return [line for line in notes if line in short or line.startswith(("Not modelled", "Not checked"))]


def as_download(table: Findings, name: str) -> Download:
    return offer("Figures (CSV)", f"{name}.csv", file_of("csv", table))


def has_imports(edition: str) -> bool:
    """Whether the army lists of an edition have been imported. A player's own few profiles do not count."""
    return any(edition_named(edition).profiles in file.name for file in imported_files() if file.suffix == ".json")


def has_the_field(edition: str) -> bool:
    return edition == FIELD_EDITION and has_imports(edition)


TEMPLATES = Environment(
    loader=PackageLoader(str(__package__)),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
TEMPLATES.filters |= {"percent": percent, "listing": listing, "counted": counted, "sentence": sentence_case}
TEMPLATES.filters |= {
    "brief": brief,
    "applied": applied,
    "shape": shape_of,
    "for_the_page": for_the_page,
    "plainly_needed": plainly_needed,
    "line_named": line_named,
    "as_download": as_download,
}
TEMPLATES.tests["better_turned"] = is_better_turned
TEMPLATES.globals |= {"address": address, "READINGS": READINGS, "has_imports": has_imports}
TEMPLATES.globals |= {"has_the_field": has_the_field, "FIELD_TITLES": FIELD_TITLES}

Region = tuple[str, str]  # the name of a part of the page, and its HTML


def render(template: str, **values: Any) -> str:
    return TEMPLATES.get_template(f"{template}.html").render(**values)
