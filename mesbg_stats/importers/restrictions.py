"""Read the restrictions that are shipped as data of our own."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from ..rulebook.restrictions import (
    AtMost,
    Excludes,
    FollowsOnly,
    GeneralsOwn,
    Includes,
    LeadsOnly,
    Needs,
    Restrictions,
    Unled,
    Who,
)
from ..support.words import fold

EVERY_ARMY = "every army"
KINDS = {
    "includes": Includes,
    "needs": Needs,
    "excludes": Excludes,
    "at_most": AtMost,
    "follows_only": FollowsOnly,
    "leads_only": LeadsOnly,
    "generals_own": GeneralsOwn,
    "unled": Unled,
}


@cache
def tables_of(edition: str) -> dict[str, dict[str, Any]]:
    """What the file has for each army list, by its folded name."""
    text = files(__package__).joinpath("data", "restrictions.toml").read_text(encoding="utf-8")
    file = tomllib.loads(text)
    tables = {fold(name): table for name, table in file[edition].items()}
    for name, checksum in file["wording"][edition].items():
        tables.setdefault(fold(name), {})["wording"] = checksum
    return tables


@cache
def restrictions_of(edition: str, army_list: str) -> Restrictions:
    """Those of an army list, given by its folded name, with those that hold in every army."""
    tables = tables_of(edition)
    fields: dict[str, Any] = {}
    for table in (tables[fold(EVERY_ARMY)], tables.get(army_list, {})):
        for key, value in table.items():
            if key in KINDS:
                rules = (KINDS[key](**{name: field(each) for name, each in rule.items()}) for rule in value)
                fields[key] = (*fields.get(key, ()), *rules)
            else:
                fields[key] = field(value)
    return Restrictions(**fields)


def field(value: Any) -> Any:
    return Who(tuple(value)) if isinstance(value, list) else value
