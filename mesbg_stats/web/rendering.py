"""The templates. Everything put into one is escaped."""

import re
from base64 import b64encode
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from ..importers.store import imported_files
from ..phases.terms import READINGS
from ..questions.findings import Findings
from ..questions.result import Result
from ..support.number_formats import percent
from ..support.words import counted, listing, sentence_case
from .answers.applied import applied
from .answers.table_shapes import is_better_turned, shape_of
from .asked import address, file_of

SHORT_NOTE = 130  # characters
NO_TERMINAL = {  # what a message says of the command, and what the page says instead
    "run `mesbg units import` for the rest": "the page of unit data imports the rest",
    "`mesbg units import`": "an import of unit data",
    "`mesbg battle`": "The battle's own page",
}


def brief(answer: Any) -> str:
    """An answer's basis, which stands in full further down the page. How Might is played matters only to heroes."""
    basis = re.sub(r" \(.*?\)|; default readings", "", answer.basis)
    has_no_might = isinstance(answer, Result) and not any(model.might for model in answer.models)
    return re.sub("; (?:eager|best) play", "", basis) if has_no_might else basis


def for_the_page(message: str) -> str:
    for words, instead in NO_TERMINAL.items():
        message = message.replace(words, instead)
    return message.replace("`", "")


def plainly_needed(notes: list[str]) -> list[str]:
    """Of a table's notes, those that are not folded away: the first few short ones, and any on rules left out."""
    short = [line for line in notes[:-1] if len(line) <= SHORT_NOTE and "'" not in line][:3]
    return [line for line in notes if line in short or line.startswith(("Not modelled", "Not checked"))]


def embedded(data: bytes, media_type: str) -> str:
    """A file as an address, so that downloading it repeats no long work."""
    return f"data:{media_type};base64,{b64encode(data).decode()}"


def as_download(table: Findings) -> str:
    return embedded(file_of("csv", table), "text/csv")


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
    "as_download": as_download,
}
TEMPLATES.tests["better_turned"] = is_better_turned
TEMPLATES.globals |= {"address": address, "READINGS": READINGS, "imported_files": imported_files}

Region = tuple[str, str]  # the name of a part of the page, and its HTML


def render(template: str, **values: Any) -> str:
    return TEMPLATES.get_template(f"{template}.html").render(**values)
