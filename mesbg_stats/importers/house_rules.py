"""Players' own rule files."""

from functools import lru_cache
from pathlib import Path

from ..rulebook.book import Rulebook
from ..rulebook.editions import EDITIONS
from ..rulebook.rule_files import Written, is_scenario_file, read_rule_file
from ..support import limits
from ..support.errors import BadInput
from ..support.reading import decoded, read_file
from ..support.words import fold
from . import store


def house_rules() -> tuple[Written, ...]:
    return stored_rules(store.state())


@lru_cache(maxsize=4)
def stored_rules(state: object) -> tuple[Written, ...]:
    entries: list[Written] = []
    for path in (path for path in store.imported_files() if path.suffix == ".toml"):
        try:
            entries += rules_in(path)
        except BadInput as error:
            raise store.unreadable(path, error) from None
    return tuple(entries)


def rules_in(path: Path) -> tuple[Written, ...]:
    text = decoded(read_file(path))
    return () if is_scenario_file(text) else read_rule_file(path.name, text)


def checked_rules(file: str, text: str) -> tuple[tuple[Written, ...], tuple[str, ...]]:
    """A file's entries, each read in every edition beside the other house rules; and what they replace."""
    entries = read_rule_file(file, text)
    if not entries:
        raise BadInput("It has no rules. Begin each with [[rule]].")
    limits.whole("The number of rules in a file", len(entries), 1, limits.HOUSE_RULES)
    seen = set()
    for each in entries:
        if (each.shelf, fold(each.names[0]), str(each.entry.get("editions"))) in seen:
            raise BadInput(f"{each.place}: It is written twice.")
        seen.add((each.shelf, fold(each.names[0]), str(each.entry.get("editions"))))
    stored = (path for path in store.imported_files() if path.suffix == ".toml" and fold(path.name) != fold(file))
    others = tuple(each for path in stored for each in rules_in(path))
    for edition in EDITIONS.values():
        book = Rulebook(edition, (*others, *entries))
        for each in entries:
            book.part_of(each)
    before = Rulebook(EDITIONS["2024"], others)
    replaced = (each.names[0] for each in entries if before.candidates(each.names[0], each.shelf))
    return entries, tuple(f"There is already a rule called {name}. Yours stands in its place." for name in replaced)
