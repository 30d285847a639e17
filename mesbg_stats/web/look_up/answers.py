"""The tasks that search, and that give one page's facts."""

from collections.abc import Iterator

from ...questions.parameters import DEFAULT_EDITION
from ...rulebook.editions import edition_named
from ...support.words import one_of, unknown
from ..asked import Typed, filled
from ..rendering import has_imports
from .index import KINDS, Facts, Index, index_for, mention
from .rules import rule_page
from .scenarios import scenario_page
from .units import army_list_page, unit_page

MOST_FOUND = 30  # unless all of a kind is asked for
WRITERS = {"unit": unit_page, "army-list": army_list_page, "scenario": scenario_page}


def values_in(typed: Typed, *names: str) -> dict[str, str]:
    known = [*names, "edition"]
    for stray in typed.keys() - set(known):
        raise unknown("parameter", stray, known)
    return dict.fromkeys(known, "") | {name: texts[-1].strip() for name, texts in filled(typed).items()}


def index_in(values: dict[str, str]) -> Index:
    return index_for(edition_named(values["edition"] or DEFAULT_EDITION).name)


def search(typed: Typed) -> Iterator[Facts]:
    values = values_in(typed, "search", "kind")
    index = index_in(values)
    kind = values["kind"] and one_of("kind", values["kind"], KINDS)
    subjects = index.search(values["search"], kind) if kind or values["search"] else []
    shown = subjects if kind else subjects[:MOST_FOUND]
    yield {
        "search": values["search"],
        "kind": kind,
        "edition": index.edition,
        "has_imports": has_imports(index.edition),
        "found": [mention(each.kind, each.name, index.edition, kind=each.kind, about=each.about) for each in shown],
        "more": len(subjects) - len(shown),
    }


def page(kind: str, typed: Typed) -> Iterator[Facts]:
    values = values_in(typed, "name")
    index = index_in(values)
    subject = index.named(one_of("kind", kind, KINDS), values["name"])
    heading = {
        "kind": subject.kind,
        "name": subject.name,
        "about": subject.about,
        "edition": index.edition,
        "has_imports": has_imports(index.edition),
    }
    yield heading | WRITERS.get(subject.kind, rule_page)(index, subject)
