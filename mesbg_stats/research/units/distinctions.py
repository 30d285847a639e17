"""What sets a unit apart from others of its kind and price."""

from collections import Counter
from typing import NamedTuple

from ...models.model import Model
from ...models.search import find_units
from ...rulebook.parts import Kind, Part
from ...rulebook.profile import STATS
from ...support.words import full_stop
from ..study import Study

PEERS = 30
FEWEST_PEERS = 8
TELLING = ("move", "fight", "strength", "defence", "attacks", "wounds", "might", "will")
BEYOND = 0.8  # of its peers, that a stat must be above or below
MOST_RULES = 3
FEW_HOLDERS = 3  # units


class Distinctions(NamedTuple):
    peers: str  # such as "the 30 warriors nearest in price"
    higher: list[str]  # stats such as "Defence (7)"
    lower: list[str]
    rules: list[tuple[str, str]]  # the rarest of its rules and named wargear, each with its summary


def distinctions_of(study: Study, unit: str) -> Distinctions:
    """Stats are compared without options, as its peers have none."""
    model = study.model(unit)
    profile = model.profile
    if not profile or not profile.points:
        return Distinctions("", [], [], rarest_rules(model))
    units = [each for each in find_units(edition=study.edition) if each.kind == profile.kind and each is not profile]
    units = [each for each in units if each.points and not each.problem]
    nearest = sorted(units, key=lambda each: abs(each.points - profile.points))[:PEERS]
    peers = [study.model(each.name) for each in nearest]
    bare = study.model(profile.name)
    higher = []
    lower = []
    for stat in (each for each in STATS if each.field in TELLING and len(peers) >= FEWEST_PEERS):
        own = getattr(bare, stat.field)
        theirs = [getattr(each, stat.field) for each in peers]
        if own != getattr(model, stat.field):
            continue
        if sum(own > each for each in theirs) >= BEYOND * len(peers):
            higher.append(f"{stat.name} ({own})")
        elif sum(own < each for each in theirs) >= BEYOND * len(peers):
            lower.append(f"{stat.name} ({own})")
    kinds = "heroes" if profile.kind == "hero" else f"{profile.kind}s"
    return Distinctions(f"the {len(peers)} {kinds} nearest in price", higher, lower, rarest_rules(model))


def rarest_rules(model: Model) -> list[tuple[str, str]]:
    units = find_units(edition=model.edition.name)
    holders = Counter(name.partition(" (")[0].casefold() for unit in units for name in (*unit.rules, *unit.wargear))
    parts = [part for part in model.parts if part.summary and part.effects]
    own = [part for part in parts if part.kind is Kind.RULE or is_rare_wargear(part, holders)]
    own.sort(key=lambda part: holders[part.name.casefold()])
    return [(str(part), gist(part.summary)) for part in own[:MOST_RULES]]


def gist(summary: str) -> str:
    """Its first sentence, less any word of how to state a situation in a question."""
    sentence = summary.partition(". ")[0]
    effect, _, more = sentence.partition(": ")
    return full_stop((effect if "`" in more else sentence).replace("`", ""))


def is_rare_wargear(part: Part, holders: Counter[str]) -> bool:
    """Such as a named sword. Common wargear is written in lower case."""
    return part.kind is Kind.WARGEAR and part.name[0].isupper() and holders[part.name.casefold()] <= FEW_HOLDERS
