"""Articles on the site: ours, those that it generates, and those that a player writes."""

import io
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from html import unescape
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from ..armies import parse_army
from ..articles.build import build, generate
from ..articles.source_functions import SourceFunctions
from ..questions.parameters import OPTIONS, Parameter, read_options
from .answers.battles import wait_for_the_simulator
from .asked import Typed, filled, quoted
from .downloads import offer
from .rendering import Region, render

# A wheel has them beside this file, and a checkout at its root.
FOLDERS = (Path(__file__).with_name("reports"), Path(__file__).parents[2] / "reports")
SOURCE = Parameter("source", "text", "Source", "Markdown, with a question in double braces wherever a number goes.")


def body_of(page: str) -> str:
    """An article's own page holds nothing but safe HTML and its charts, so its body can stand in ours."""
    body = page.partition("<main>")[2].rpartition("</main>")[0]
    return body.replace('<div class="table">', '<div class="table" tabindex="0">')


@dataclass(frozen=True)
class Article:
    folder: Path
    title: str
    advice: str  # its first piece

    @property
    def body(self) -> str:
        return body_of((self.folder / f"{self.folder.name}.html").read_text(encoding="utf-8"))

    def files(self) -> dict[str, bytes]:
        return {path.name: path.read_bytes() for path in sorted(self.folder.iterdir())}


@cache
def ours() -> dict[str, Article]:
    found = {}
    sources = next(filter(None, (list(folder.glob("*/*.md")) for folder in FOLDERS)), [])
    for source in sorted(sources, key=lambda path: int(path.name.partition("-")[0])):
        text = unescape(source.read_text(encoding="utf-8")).replace("\\", "")
        advice = re.search(r"- \*\*(.+?)\*\*", text, re.DOTALL)
        found[source.stem] = Article(
            source.parent, text.splitlines()[0].removeprefix("# "), advice[1] if advice else ""
        )
    return found


def zipped(files: Mapping[str, bytes]) -> bytes:
    data = io.BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def shown(files: dict[str, bytes], name: str, command: str) -> Region:
    download = offer("Download with its charts", f"{name}.zip", zipped(files))
    body = re.sub(r"<(/?)h1>", r"<\1h2>", body_of(files[f"{name}.html"].decode()))
    return "verdict", render("article", body=body, download=download, command=command)


def generated(page: str, typed: Typed) -> Iterator[Region]:
    edition = read_options(filled(typed), {"edition": OPTIONS["edition"]})["edition"]
    kind = page.removesuffix("_article")
    text = typed[kind][0]
    wait_for_the_simulator()
    files = generate(kind, text if kind == "unit" else parse_army(text, edition), edition=edition)
    name = next(iter(files)).removesuffix(".md")
    given = quoted(text) if kind == "unit" else "my-list.txt"
    yield shown(files, name, f"mesbg article --{kind} {given} --edition {edition} --out {name}")


def written(page: str, typed: Typed) -> Iterator[Region]:
    source = typed["source"][0]
    with SOURCE.blamed():
        files = build(source, "The source", "article", SourceFunctions({}))
    yield shown(files | {"source/article.md": source.encode()}, "article", "mesbg article source/article.md --out .")
