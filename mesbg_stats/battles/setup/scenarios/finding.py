"""Our scenarios and players' own, by name."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path

from ....importers.club_scenarios import club_scenario, imported_scenarios
from ....rulebook.scenarios.files import ScenarioFile, read_scenario
from ....support import limits
from ....support.errors import BadInput
from ....support.reading import decoded, is_file, read_file, reading
from ....support.words import fold, plain_words, singular, unknown

FOLDER = Path(__file__).parent / "data"


@cache
def shipped_scenario(file: str) -> ScenarioFile:
    return read_scenario((FOLDER / file).read_text(encoding="utf-8"))


@cache
def matched_scenarios() -> tuple[ScenarioFile, ...]:
    return tuple(shipped_scenario(path.name) for path in sorted(FOLDER.glob("*.toml")))


def all_scenarios() -> tuple[ScenarioFile, ...]:
    return (*matched_scenarios(), *map(told_apart, imported_scenarios()))


def told_apart(scenario: ScenarioFile) -> ScenarioFile:
    """A player's scenario that has the name of one of ours answers to that name, but results mark it as theirs."""
    if any(key_of(ours.name) == key_of(scenario.name) for ours in matched_scenarios()):
        return replace(scenario, name=f"{scenario.name} (house rules)", also=(scenario.name, *scenario.also))
    return scenario


def key_of(name: str) -> str:
    return singular(" ".join(word for word in plain_words(name) if word not in ("the", "and")))


def scenarios_named(given: str | Path | Iterable[str | Path]) -> tuple[ScenarioFile, ...]:
    """The scenarios that names, pools, "matched" or files stand for, each once."""
    items = [given] if isinstance(given, str) or not isinstance(given, Iterable) else given
    found = tuple(dict.fromkeys(scenario for item in items for scenario in scenarios_in(item)))
    if not found:
        raise BadInput("Name a scenario, a pool of them, or 'matched'.")
    limits.whole("The number of scenarios", len(found), 1, limits.BATTLE_SCENARIOS)
    names = [scenario.name for scenario in found]
    for name in names:
        if names.count(name) > 1:
            raise BadInput(f"Two different scenarios are called {name}. Rename one.")
    return found


def scenarios_in(item: str | Path) -> list[ScenarioFile]:
    if isinstance(item, Path):
        return [scenario_at(item)]
    text = limits.text("A scenario", item).strip()
    if whole := called(text):
        return whole
    parts = [part.strip() for part in re.split("[,;]", text) if part.strip()]
    if parts != [text] and not is_file(text):
        return [scenario for part in parts for scenario in scenarios_in(part)]
    if text.casefold().endswith(".toml") or is_file(text):
        return [scenario_at(text)]
    known = all_scenarios()
    raise unknown("scenario", text, [*(name for each in known for name in (each.name, each.pool) if name), "matched"])


def called(name: str) -> list[ScenarioFile]:
    if fold(name) in ("matched", "matchedplay"):
        return list(matched_scenarios())
    key = key_of(name)
    known = all_scenarios()
    for scenario in reversed(known):
        if fold(name) == fold(scenario.name) or key in map(key_of, (scenario.name, *scenario.also)):
            return [scenario]
    return [scenario for scenario in known if scenario.pool and key_of(scenario.pool) == key]


def scenario_at(path: str | Path) -> ScenarioFile:
    with reading(path):
        return told_apart(club_scenario(decoded(read_file(path))))
