"""Model text: parts joined by "+", as in "Warrior of Minas Tirith + shield + Might1"."""

import re
from functools import lru_cache

from ..rulebook.book import common_rules
from ..rulebook.editions import Edition, edition_named
from ..rulebook.plain_effects import rejoined, written_effect
from ..rulebook.profile import STAT_NAMED, Profile, Stat
from ..support import limits
from ..support.errors import BadInput
from ..support.words import fold, split, unknown
from .catalogue import Catalogue, catalogue_for
from .model import Model
from .outfit import Outfitter
from .search import in_another_edition
from .surroundings import BRACKETED, KILLS, Company

NUMBER = r"-?\d{1,9}(?:\.\d{1,9})?"
STAT = re.compile(
    rf"(?<![^\W\d])(defense|{'|'.join(sorted(STAT_NAMED, key=len, reverse=True))}) ?({NUMBER})[\"”″]?(?:/(\d))?",
    re.IGNORECASE | re.ASCII,
)
COUNT = re.compile(rf"({NUMBER}) ?[x×] ?(.*)", re.IGNORECASE | re.ASCII)
REMOVAL = re.compile(r"(?:no|without) (.+)", re.IGNORECASE)
PROSE = re.compile(r"^\d+ | (?:with|w/?) |, (?-i:[a-z])", re.IGNORECASE)  # as in an army list
WRITTEN = {"defence": "written_defence", "height": "written_height"}


def parse_model(text: str, edition: str = "2024") -> Model:
    """Read a model from text such as "Boromir of Gondor + horse + Might2"."""
    rules = edition_named(edition)
    return read(limits.text("A model", text), rules, catalogue_for(rules))


def parse_models(text: str, edition: str = "2024") -> list[Model]:
    """One model, or the members of a group such as Bard's Family. Added parts go on each of them."""
    rules = edition_named(edition)
    catalogue, (name, *parts) = catalogue_for(rules), split(limits.text("A model", text), "+") or [""]
    group = catalogue.exactly(name)
    members = [catalogue.exactly(each) for each in group.members] if group and group.problem and not group.stats else []
    if len(members) < 2 or not all(each and not each.problem and "War Beast" not in each.keywords for each in members):
        return [read(text, rules, catalogue)]
    return [read(" + ".join([each.name, *parts]), rules, catalogue) for each in members if each]


@lru_cache(maxsize=4096)
def read(text: str, edition: Edition, catalogue: Catalogue) -> Model:
    parts = rejoined(split(text, "+"))
    if not parts:
        raise BadInput("The model is empty. Name a profile, such as 'Warrior of Minas Tirith', or stats, such as 'D5'.")
    written: dict[str, float] = {}
    if not catalogue.exactly(parts[0]) and (counted := COUNT.fullmatch(parts[0])):
        written["count"] = limits.whole("The number of models", typed_number(counted[1]), 1, limits.MODELS)
        parts[0] = counted[2]
    first = parts[0] if catalogue.exactly(parts[0]) else take_stats(parts[0], written)
    profile = leading_profile(first, catalogue)
    outfitter = Outfitter(profile, edition, catalogue)
    company = Company(outfitter, lambda other: read(other, edition, catalogue))
    for part in parts[1:] if profile else [first, *parts[1:]]:
        name = part if outfitter.option(part) else take_stats(part, written)
        if not outfitter.option(name) and (removal := REMOVAL.fullmatch(name)) and not catalogue.rules.known(name):
            outfitter.remove(removal[1])
        elif name and not company.takes(name):
            outfitter.add(name)
    kind = "mount" if catalogue.mount(first) else "keyword" if catalogue.keyword(first) else ""
    if kind and not profile and written.keys() <= {"count"}:
        outfitter.notes.append(f"'{first}' is a {kind}, not a profile, so the stats are those of an unarmoured Man.")
    return company.around(outfitter.finish(" ".join(text.split()), **written))


def typed_number(digits: str) -> float:
    return float(digits) if "." in digits else int(digits)


def checked(stat: Stat, value: float) -> float:
    if stat.field == "height":
        return limits.number(stat.name, value, stat.least, stat.most)
    return limits.whole(stat.name, value, int(stat.least), int(stat.most))


def take_stats(part: str, written: dict[str, float]) -> str:
    """Record the stats that a part holds, and return the rest of it. Brackets are left alone."""

    if written_effect(part) or KILLS.fullmatch(part):
        return part

    def record(match: re.Match[str]) -> str:
        if part.count("(", 0, match.start()) > part.count(")", 0, match.start()):
            return match[0]
        if match[3] and fold(match[1]) not in ("f", "fight"):
            return match[0]
        for name, value in ((match[1], match[2]), ("Sv", match[3])):
            if value is not None:
                stat = STAT_NAMED[fold(name)]
                written[WRITTEN.get(stat.field, stat.field)] = checked(stat, typed_number(value))
        return " "

    return " ".join(STAT.sub(record, part).split()).strip(" ,")


def leading_profile(name: str, catalogue: Catalogue) -> Profile | None:
    """The profile that a model's first part names, or None if that part is something else."""
    if exact := catalogue.exactly(name):
        return exact
    if not name or written_effect(name) or any(form.fullmatch(name) for form in (REMOVAL, BRACKETED, KILLS)):
        return None
    if not catalogue.has_versions(name) and (catalogue.mount(name) or is_common(name, catalogue)):
        return None
    if loose := catalogue.loosely(name):
        return loose
    if catalogue.gear(name) or catalogue.keyword(name) or catalogue.rules.find(name):
        return None
    if elsewhere := in_another_edition(name, catalogue.rules.edition.name):
        raise BadInput(elsewhere)
    if PROSE.search(name):
        raise BadInput(f"Cannot read '{name}'. Write a model like this: '2x Warrior of Minas Tirith + shield + spear'.")
    raise unknown("profile or part", name, [*catalogue.names(), *catalogue.rules.names(), *catalogue.part_names()])


def is_common(name: str, catalogue: Catalogue) -> bool:
    """Whether it is a part of the main rulebook. A unit's own rule gives way to a unit of a like name."""
    return bool(common_rules(catalogue.rules.edition).find(name))
