"""Build an article: run its source, and write the Markdown, the page, the charts and their CSV."""

import re
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any

from ..armies import Army
from ..research.lists.finding import list_named
from ..support import limits
from ..support.errors import BadInput
from ..support.reading import decoded, read_file, reading
from ..support.words import plain_words
from ..support.writing import write_whole
from . import sandbox
from .gallery import Gallery
from .markdown import escaped
from .page import web_page
from .source_functions import SourceFunctions
from .views import View

GENERATED = {  # the articles that need no source, by what they are about
    "unit": "How to use one unit, what it beats, and which of its options pay.",
    "army": "How a list fares in battle, what carries it, and what to change.",
}


def template(name: str) -> str:
    return files(__package__).joinpath("templates", f"{name}.md").read_text(encoding="utf-8")


def slug(name: str) -> str:
    return "-".join(plain_words(name))[:60] or "article"


def build(
    source: str,
    label: str,
    name: str,
    functions: SourceFunctions,
    draws: bool = True,
    folder: Path | None = None,
    **subjects: Any,
) -> dict[str, bytes]:
    """Every file of an article, by name. `label` is what errors call the source, and `folder` has its pictures."""
    if len(source) > limits.ARTICLE:
        raise BadInput(f"{label} is longer than the limit of {limits.ARTICLE:,} characters.")
    gallery = Gallery(name, functions, draws, folder)
    try:
        text = sandbox.run(source, label, functions.by_name() | gallery.by_name() | subjects, functions.budget)
    finally:
        functions.kept.tidy()
    small_print = functions.small_print.text(functions.options)
    text = re.sub(r"\n(?:[ \t]*\n)+", "\n\n", f"{text.strip()}\n\n---\n\n*{escaped(small_print)}*\n")
    page = web_page(text, gallery.picture_at, source, label, functions.budget)
    return {f"{name}.md": text.encode(), f"{name}.html": page.encode(), **gallery.files}


def subject_of(kind: str, subject: Any, functions: SourceFunctions) -> View:
    if kind == "unit":
        return functions.model(subject)
    return functions.army(subject if isinstance(subject, Army) else list_named(subject, functions.options["edition"]))


def generate(kind: str, subject: str | Army | Path, **settings: Any) -> dict[str, bytes]:
    """The files of one of the `GENERATED` articles: the Markdown, the page, then the charts."""
    functions = SourceFunctions(settings)
    view = subject_of(kind, subject, functions)
    name = slug(view.get("text" if kind == "unit" else "name"))
    subjects: dict[str, Any] = {kind: view}
    return build(template(kind), f"The {kind} article", name, functions, **subjects)


def article(
    source: str | Path | None = None,
    *,
    out: str | Path,
    unit: str | None = None,
    army: Army | str | Path | None = None,
    edition: str | None = None,
    readings: Sequence[str] | None = None,
    trials: int | None = None,
    seed: int | None = None,
    battles: int | None = None,
) -> list[Path]:
    """Build a source into the folder `out`, and give the files written: the Markdown, the page, then the pictures.

    Without a source, write about a `unit` or an `army` list. Nothing is written unless the whole build succeeds.
    """
    given = {"edition": edition, "readings": readings, "trials": trials, "battles": battles, "seed": seed}
    settings: dict[str, Any] = {name: value for name, value in given.items() if value is not None}
    about = {kind: subject for kind, subject in (("unit", unit), ("army", army)) if subject is not None}
    if source is None:
        if len(about) != 1:
            raise BadInput("An article needs a source, or else one unit or one army list to write about.")
        made = generate(*about.popitem(), **settings)
    else:
        with reading(source):
            text, name = decoded(read_file(source)), Path(source).stem
        if (Path(out) / f"{name}.md").resolve() == Path(source).resolve():
            raise BadInput(f"The article would be written over its own source. Choose a folder other than '{out}'.")
        functions = SourceFunctions(settings)
        subjects: dict[str, Any] = {kind: subject_of(kind, subject, functions) for kind, subject in about.items()}
        made = build(text, str(source), name, functions, folder=Path(source).expanduser().parent, **subjects)
    written = {Path(out) / file: data for file, data in made.items()}
    write_whole(written)
    return list(written)


def write_starter(path: Path) -> None:
    if path.exists():
        raise BadInput(f"{path} is there already. Choose another name for the starter.")
    write_whole({path: template("starter").encode()})
