"""The search for a better list on the page: the best so far while it runs, and then the list that it found."""

from collections.abc import Iterator
from contextlib import contextmanager

from ...questions.battle_result import NO_FORECAST
from ...questions.findings import Findings
from ...research.improve.improvement import Progress
from ...research.improve.report import watcher
from ..asked import Typed, address
from ..rendering import Region, render
from ..server.worker import meanwhile
from .pictures import Mark, Picture, chance

MOST_OPPONENTS = 8  # in the picture


def links_for(text: str, asked: Typed) -> dict[str, str]:
    kept = {"edition": asked["edition"]} if "edition" in asked else {}
    against = {"b": asked["opponents"][:1]} if "opponents" in asked else {}
    ground = {name: asked[name] for name in ("scenario", "table", "route") if name in asked}
    return {
        "Check it": address("army", kept, army=text),
        "Take it to battle": address("battle", kept | against | ground, a=text),
    }


@contextmanager
def showing_the_best(asked: Typed) -> Iterator[None]:
    """The best list so far stays on the page, so cancelling does not lose it."""
    shown = ""

    def show(progress: Progress) -> None:
        nonlocal shown
        if progress.best.text != shown:
            shown = progress.best.text
            title = "The best list so far, not yet confirmed"
            html = render("found_list", title=title, text=shown, links=links_for(shown, asked))
            meanwhile.get()({"region": "verdict", "html": html})

    token = watcher.set(show)
    try:
        yield
    finally:
        watcher.reset(token)


def lead(tables: list[Findings], asked: Typed) -> Iterator[Region]:
    marks: list[Mark] = []
    for row in tables[-1].rows:
        if "before" in row:
            marks.append(chance(f"Against {row['opponent']}: yours", row["before"], "neither"))
            marks.append(chance("The new list", row["after"]))
    about = "Small differences may be luck: the last table says how sure each is"
    pictures = (
        [Picture("bars", "Share of battles won, with a draw as half", marks, about)]
        if 0 < len(marks) <= 2 * MOST_OPPONENTS
        else []
    )
    yield (
        "verdict",
        render("verdict", sentence=tables[0].subtitle, pictures=pictures, about=tables[-1], remark=NO_FORECAST),
    )
    lists = [each for each in tables[1:] if not each.rows]  # such a table's subtitle is a list's text
    if lists:
        text = lists[0].subtitle
        yield "compare", render("found_list", title=lists[0].title, text=text, links=links_for(text, asked))
