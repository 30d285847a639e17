"""What sets an army apart from the field at its points."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from ...armies import Army
from ...battles.setup.forces import Force, Troop, force_of, is_hero
from ...rulebook.parts import Kind
from ...support.number_formats import percent, rounded
from ..field.opponents import likely_limit, opposition_of, points_to_face
from ..names import player_name
from ..study import Study
from ..units.distinctions import MOST_RULES, gist

BEYOND = 0.75  # of the field, that a figure must be above or below
MOST_TRAITS = 3
CORE = 0.4  # of the points


class Trait(NamedTuple):
    figure: Callable[[Force], float]
    told: Callable[[float], str]
    if_high: str
    if_low: str = ""  # most armies have none of some things, so a lack of those is not told


def total(force: Force, amount: Callable[[Troop], float]) -> float:
    return sum(troop.number * amount(troop) for troop in force.troops)


def mean(force: Force, amount: Callable[[Troop], float]) -> float:
    return total(force, amount) / total(force, lambda troop: 1)


def share_of_points(force: Force, counts: Callable[[Troop], bool]) -> float:
    return total(force, lambda troop: troop.points * counts(troop)) / max(1, force.points)


def on_models(words: str) -> Callable[[float], str]:
    return lambda share: f"{percent(share, 0)} of its {words}"


TRAITS = (
    Trait(lambda force: mean(force, lambda troop: troop.model.has("Cavalry")), on_models("models ride"), "It rides"),
    Trait(
        lambda force: share_of_points(force, lambda troop: troop.model.has("Monster")),
        on_models("points go on them"),
        "It brings monsters",
    ),
    Trait(
        lambda force: share_of_points(force, lambda troop: bool(troop.model.powers)),
        on_models("points go on casters"),
        "It brings magic",
    ),
    Trait(lambda force: force.size, "it has {:.0f} models".format, "It is a horde", "It is small"),
    Trait(
        lambda force: mean(force, lambda troop: troop.model.has("any bow", "crossbow")),
        on_models("models have bows or crossbows"),
        "It shoots",
    ),
    Trait(
        lambda force: mean(force, lambda troop: troop.model.defence),
        lambda defence: f"its mean Defence is {rounded(defence, 1)}",
        "It is hard to wound",
        "It is easy to wound",
    ),
    Trait(
        lambda force: mean(force, lambda troop: troop.model.fight),
        lambda fight: f"its mean Fight is {rounded(fight, 1)}",
        "It wins drawn duels",
        "It loses drawn duels",
    ),
    Trait(
        lambda force: share_of_points(force, lambda troop: is_hero(troop.model)),
        on_models("points go on them"),
        "It rests on its heroes",
    ),
    Trait(
        lambda force: total(force, lambda troop: troop.model.might),
        "it has {:.0f}".format,
        "It is rich in Might",
        "It is short of Might",
    ),
)


def core_of(force: Force) -> list[tuple[str, str]]:
    """The unit that it is built around, if there is one."""
    points = Counter[str]()
    models = Counter[str]()
    for troop in force.troops:
        points[player_name(troop.model.name)] += troop.number * troop.points
        models[player_name(troop.model.name)] += troop.number
    name, most = points.most_common(1)[0]
    if most <= CORE * force.points:
        return []
    who = f"{models[name]} × {name}" if models[name] > 1 else name
    return [("Its core", f"{who}, with {percent(most / force.points, 0)} of its points")]


def army_rules(force: Force) -> list[tuple[str, str]]:
    parts = (part for troop in force.troops for part in troop.model.parts if part.kind is Kind.ARMY_BONUS)
    found = {part.name: gist(part.summary).removesuffix(".") for part in parts if part.summary and part.effects}
    return list(found.items())[:MOST_RULES]


def character_of(study: Study, army: Army) -> list[tuple[str, str]]:
    """Its core, the ways in which it stands out, and its army's rules. Each has a heading, and then some words."""
    force = force_of(army, study.edition)
    return [*core_of(force), *traits_of(study, army, force), *army_rules(force)]


def traits_of(study: Study, army: Army, force: Force) -> list[tuple[str, str]]:
    """The rarest in the field comes first."""
    opposition = opposition_of(None, (), points_to_face(army, likely_limit(army)), study.edition)
    field = [each.force for each in opposition.opponents]
    found = []
    for trait in TRAITS:
        own = trait.figure(force)
        theirs = [trait.figure(each) for each in field]
        below = sum(each < own for each in theirs)
        above = sum(each > own for each in theirs)
        for passed, heading, way in ((below, trait.if_high, "more"), (above, trait.if_low, "less")):
            if heading and passed >= BEYOND * len(field):
                lists = "any" if passed == len(field) else str(passed)
                figures = f"{trait.told(own)}, which is {way} than in {lists} of the field's {len(field)} lists"
                found.append((passed, heading, figures))
    found.sort(key=lambda each: -each[0])
    return [(heading, figures) for _, heading, figures in found[:MOST_TRAITS]]
