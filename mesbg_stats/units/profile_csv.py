"""Profiles in our CSV layout, which the shipped profiles and players' house profiles share."""

import csv
import io
import re
from collections import defaultdict

from ..words import split
from .profile import STATS, Option, Profile


def read_profiles(text: str) -> dict[str, list[Profile]]:
    """The profiles of a CSV file, by edition."""
    profiles = defaultdict(list)
    for row in csv.DictReader(io.StringIO(text)):
        stats = {stat.field: int(row[stat.short]) for stat in STATS if row.get(stat.short)}
        profiles[row["edition"]].append(
            Profile(
                row["name"],
                int(row["points"] or 0),
                stats,
                keywords=tuple(split(row["keywords"], "+")),
                wargear=tuple(split(row["wargear"], "+")),
                rules=tuple(split(row["rules"], "+")),
                heroic_actions=tuple(f"Heroic {name}" for name in split(row["heroic actions"], "+")),
                options=tuple(read_option(option, stats) for option in split(row["options"], "+")),
                side=row["side"],
                armies=tuple(split(row["armies"], "+")),
            )
        )
    return profiles


def read_option(text: str, stats: dict[str, int]) -> Option:
    """Read "shield and spear = 2", or an upgrade with the stat that it sets: "Helmingas [S4] = 1"."""
    name, _, points = text.rpartition(" = ")
    if upgrade := re.fullmatch(r"(.+) \[(\D+)(\d+)\]", name):
        field = next(stat.field for stat in STATS if stat.short == upgrade[2])
        return Option(upgrade[1], int(points), changes=((field, int(upgrade[3]) - stats[field]),))
    return Option.named(name, int(points))
