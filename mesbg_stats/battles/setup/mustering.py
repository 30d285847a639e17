"""What special rules settle about an army before it comes to the table: gifts, keywords and passengers."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...models.catalogue import catalogue_for
from ...models.model import Model
from ...models.model_text import parse_model
from ...models.resolver import Judge, Reach
from ...models.scene import Scene
from ...rulebook.parts import SELF, Effect
from .comrades import comrades, named_for
from .troops import Duty, Troop


def with_added(troop: Troop, name: str) -> Troop:
    model = troop.model
    if model.has(name) or troop.duty is not Duty.NONE:
        return troop
    return troop._replace(model=parse_model(f"{model.text} + {name}", model.edition.name))


def gifts_of(model: Model) -> Iterator[Effect]:
    """Its own, and those of the group that it was bought with, whose rules it names as unknown."""
    book = catalogue_for(model.edition).rules
    of_its_group = (part for name in model.unknown if (part := book.known(name)))
    for part in (*model.all_parts, *of_its_group):
        yield from (effect for effect in part.effects if effect.get("gives") and effect.to != SELF)


def is_for(gift: Effect, model: Model) -> bool:
    scene = Scene(model)
    return all(Judge("battle", scene, Reach(gift, scene)).holds(each) == each.wanted for each in gift.when)


def with_gifts(troops: Sequence[Troop], has_warbands: bool) -> list[Troop]:
    """A gift is for the giver's warband, or for the whole of an army that has none."""
    found = list(troops)
    for place, giver in enumerate(troops):
        for gift in gifts_of(giver.model):
            unknown = tuple(name for name in found[place].model.unknown if name != gift.source)
            found[place] = found[place]._replace(model=replace(found[place].model, unknown=unknown))
            for other, troop in enumerate(found):
                if (troop.warband == giver.warband or not has_warbands) and is_for(gift, troop.model):
                    found[other] = with_added(troop, gift.get("gives"))
    return found


def with_keyword(troop: Troop, troops: Sequence[Troop]) -> Troop:
    """Of those that its rules name, the one that most of its army has."""
    keywords = named_for(troop.model, "adopts")
    counts = {keyword: sum(each.number for each in troops if each.model.has(keyword)) for keyword in keywords}
    if not any(counts.values()) or troop.model.has(*keywords):
        return troop
    return with_added(troop, max(counts, key=lambda keyword: counts[keyword]))


def mustered(troops: Sequence[Troop], has_warbands: bool) -> tuple[Troop, ...]:
    settled = (with_keyword(troop, troops) for troop in with_gifts(troops, has_warbands))
    return tuple(troop._replace(passengers=tuple(comrades(troop.model, "carries"))) for troop in settled)
