"""Model text: parts joined by "+", as in "Warrior of Minas Tirith + shield + Might1"."""

import re
from functools import lru_cache

from .. import limits
from ..errors import BadInput
from ..words import fold, split, unknown
from .catalogue import Catalogue, catalogue_for
from .editions import Edition, edition_named
from .model import Model
from .outfit import Outfitter
from .profile import STATS, Profile
from .vocabulary import PART_NAMES, find_part

STAT_NAMED = {fold(name): stat for stat in STATS for name in (stat.short, stat.name)}
NUMBER = r"-?\d{1,9}(?:\.\d{1,9})?"
STAT = re.compile(
    rf"(?<![^\W\d])(defense|{'|'.join(sorted(STAT_NAMED, key=len, reverse=True))}) ?({NUMBER})[\"”″]?(?:/(\d))?",
    re.IGNORECASE | re.ASCII,
)
COUNT = re.compile(rf"({NUMBER}) ?[x×] ?(.*)", re.IGNORECASE | re.ASCII)
WRITTEN = {"defence": "written_defence", "height": "written_height"}


def parse_model(text: str, edition: str = "2024") -> Model:
    """Read a model from text such as "Boromir of Gondor + horse + Might2"."""
    rules = edition_named(edition)
    return read(limits.text("A model", text), rules, catalogue_for(rules))


@lru_cache(maxsize=4096)
def read(text: str, edition: Edition, catalogue: Catalogue) -> Model:
    parts = split(text, "+")
    if not parts:
        raise BadInput("The model is empty. Name a profile, such as 'Warrior of Minas Tirith', or stats, such as 'D5'.")
    written: dict[str, float] = {}
    if counted := COUNT.fullmatch(parts[0]):
        written["count"] = limits.whole("The number of models", typed_number(counted[1]), 1, limits.MODELS)
        parts[0] = counted[2]
    first, *rest = (take_stats(part, written) for part in parts)
    profile = leading_profile(first, edition, catalogue)
    outfitter = Outfitter(profile, edition, catalogue)
    for part in filter(None, rest if profile else [first, *rest]):
        if removal := re.fullmatch(r"(?:no|without) (.+)", part, re.IGNORECASE):
            outfitter.remove(removal[1])
        else:
            outfitter.add(part)
    return outfitter.finish(" ".join(text.split()), **written)


def typed_number(digits: str) -> float:
    return float(digits) if "." in digits else int(digits)


def take_stats(part: str, written: dict[str, float]) -> str:
    """Record the stats that a part holds, and return the rest of it. Brackets are left alone."""

    def record(match: re.Match[str]) -> str:
        if part.count("(", 0, match.start()) > part.count(")", 0, match.start()):
            return match[0]
        if match[3] and fold(match[1]) not in ("f", "fight"):
            return match[0]
        for name, value in ((match[1], match[2]), ("Sv", match[3])):
            if value:
                stat = STAT_NAMED[fold(name)]
                check = limits.number if stat.field == "height" else limits.whole
                figure = check(stat.name, typed_number(value), stat.least, stat.most)  # type: ignore[operator]
                written[WRITTEN.get(stat.field, stat.field)] = figure
        return " "

    return " ".join(STAT.sub(record, part).split()).strip(" ,")


def leading_profile(name: str, edition: Edition, catalogue: Catalogue) -> Profile | None:
    """The profile that a model's first part names, or None if that part is something else."""
    if exact := catalogue.exactly(name):
        return exact
    if not name or re.match(r"(no|without) ", name, re.IGNORECASE):
        return None
    if catalogue.mount(name) or find_part(name, edition):
        return None
    if loose := catalogue.loosely(name):
        return loose
    if catalogue.gear(name) or catalogue.keyword(name):
        return None
    raise unknown("profile or part", name, [*catalogue.names(), *PART_NAMES, *catalogue.part_names()])
