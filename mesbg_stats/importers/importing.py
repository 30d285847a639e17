"""Import a file of units, and say what came of it."""

import re
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from ..rulebook.editions import EDITIONS
from ..rulebook.rule_files import is_rule_file
from ..support.errors import BadInput
from ..support.reading import decoded, is_json, is_url, read_file, reading
from . import store
from .house_rules import checked_rules
from .sources import read_units


class NotLoaded(NamedTuple):
    name: str
    reason: str


@dataclass(frozen=True)
class ImportReport:
    editions: tuple[str, ...]
    stored: Path
    loaded: int  # units and mounts that can be analysed
    not_loaded: tuple[NotLoaded, ...]
    notes: tuple[str, ...]  # assumptions made, names that are not modelled, and disagreements with our figures
    rules: int = 0  # the entries of a rule file


def bytes_of(source: str | Path) -> bytes:
    if not is_url(source):
        return read_file(source)
    from .downloading import download  # urllib is slow to import

    return download(str(source))


def import_units(source: str | Path) -> ImportReport:
    """Read Now For Wrath's data, a CSV file of profiles or a rule file, from a file or a web address, and keep it."""
    with reading(source):
        data = bytes_of(source)
        text = decoded(data)
        if is_rule_file(text) or str(source).lower().endswith(".toml"):
            return import_rules(source, data, text)
        editions = read_units(text)
        profiles = [profile for units in editions.values() for profile in units.profiles]
        usable = [profile for profile in profiles if not profile.problem]
        if not usable:
            raise BadInput(f"None of its units can be used. The first is {profiles[0].name}: {profiles[0].problem}.")
    notes = [note for units in editions.values() for note in units.notes]
    notes += [note for profile in usable for note in profile.notes]
    return ImportReport(
        editions=tuple(editions),
        stored=store.keep(f"nowforwrath-{min(editions)}.json" if is_json(text) else f"{safe_name(source)}.csv", data),
        loaded=len(usable),
        not_loaded=tuple(NotLoaded(profile.name, profile.problem) for profile in profiles if profile.problem),
        notes=tuple(dict.fromkeys(notes)),
    )


def import_rules(source: str | Path, data: bytes, text: str) -> ImportReport:
    name = f"{safe_name(source)}.toml"
    entries, notes = checked_rules(name, text)
    return ImportReport(tuple(EDITIONS), store.keep(name, data), 0, (), notes, rules=len(entries))


def safe_name(source: str | Path) -> str:
    """The name under which a player's file is kept: its own, made safe."""
    path = PurePosixPath(unquote(urlsplit(str(source)).path)) if is_url(source) else Path(source)
    return re.sub(r"[^\w-]+", "-", path.stem)[:60].strip("-") or "units"
