"""Players' own scenario files."""

from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from ..rulebook.book import Rulebook
from ..rulebook.editions import EDITIONS
from ..rulebook.rule_files import is_scenario_file
from ..support.errors import BadInput
from ..support.reading import decoded, read_file
from ..support.words import fold, unknown
from . import store
from .house_rules import house_rules

if TYPE_CHECKING:
    from ..rulebook.scenarios.files import ScenarioFile


def club_scenario(text: str) -> "ScenarioFile":
    """A player's scenario, whose site rules may be house rules."""
    from ..rulebook.scenarios.files import read_scenario

    scenario = read_scenario(text)
    if scenario.site_rules:
        book = Rulebook(EDITIONS["2024"], house_rules())
        for name in scenario.site_rules:
            if not book.known(name):
                raise BadInput(f"In site_rules: {unknown('rule or situation', name, book.names(named=True))}")
    return scenario


def stored_scenario(path: Path) -> "ScenarioFile | None":
    """Its site rules are not looked up again, so that forgetting a house rule spoils no other scenario."""
    from ..rulebook.scenarios.files import read_scenario

    if path.suffix != ".toml":
        return None
    try:
        text = decoded(read_file(path))
        return read_scenario(text) if is_scenario_file(text) else None
    except BadInput as error:
        raise store.unreadable(path, error) from None


def imported_scenarios() -> "tuple[ScenarioFile, ...]":
    return stored_scenarios(store.state())


@lru_cache(maxsize=4)
def stored_scenarios(state: object) -> "tuple[ScenarioFile, ...]":
    return tuple(filter(None, map(stored_scenario, store.imported_files())))


def check_import(file: str, text: str) -> str:
    """The name of a scenario that can be kept as this file."""
    name = club_scenario(text).name
    for path in store.imported_files():
        if path.name.casefold() == file.casefold():
            continue
        other = stored_scenario(path)
        if other and fold(other.name) == fold(name):
            raise BadInput(f"In name: {path.name} already has a scenario called {name}. Forget that, or rename this.")
    return name
