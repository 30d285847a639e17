"""One side of a battle, from an army list or from model text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from os import PathLike
from typing import NamedTuple

from ...armies import Army, LeftOut, read_army
from ...armies.armoury import armoury_for
from ...models.model import Model
from ...models.model_text import parse_model
from ...rulebook.army_lists import FORTITUDE, INDEPENDENT
from ...support import limits
from ...support.errors import BadInput
from ...support.words import counted, fold, split
from .shipped import shipped_list

AnyForce = Army | PathLike[str] | str | Model | Sequence[str | Model]

COUNT = re.compile(r"(\d{1,9}) ?[x×] ?(.+)", re.IGNORECASE | re.ASCII)
UNSAFE = 1 / 5  # of an army's points, off the table


class Troop(NamedTuple):
    """Models of one warband that are alike."""

    model: Model  # one of them
    label: str
    number: int
    points: int  # of one
    warband: int  # from 1
    general: bool = False


@dataclass(frozen=True)
class Force:
    name: str
    edition: str
    troops: tuple[Troop, ...]
    break_percent: int = 50
    left_out: tuple[LeftOut, ...] = ()
    notes: tuple[str, ...] = ()
    army_list: str = ""

    @property
    def size(self) -> int:
        return sum(troop.number for troop in self.troops)

    @property
    def points(self) -> int:
        """Of the models on the table."""
        return sum(troop.number * troop.points for troop in self.troops)

    @property
    def break_point(self) -> int:
        return self.size * self.break_percent // 100 + 1

    @property
    def is_unsafe(self) -> bool:
        """Whether so much of it is off the table, or of unknown cost, that a verdict cannot be trusted."""
        missing = sum(row.points or 0 for row in self.left_out)
        return missing > UNSAFE * (missing + self.points) or any(row.points is None for row in self.left_out)


def is_hero(model: Model) -> bool:
    return model.profile.kind == "hero" if model.profile else bool(model.has("Hero") or model.might)


def tier_of(model: Model, army_list: str) -> int:
    """A hero's Heroic Tier in an army list, or else its best in any: 5 for a Hero of Legend, down to 0 for a warrior."""
    if not is_hero(model):
        return 0
    listings = armoury_for(model.edition.name).listings.get(model.profile, []) if model.profile else []
    own = [each.tiers[fold(army_list)] for each in listings if fold(army_list) in each.tiers]
    tiers = own or [tier for each in listings for tier in each.tiers.values()] or [FORTITUDE]
    return INDEPENDENT.rank + 1 - min(tier.rank for tier in tiers)


def told_apart(forces: Sequence[Force]) -> list[Force]:
    """Forces that have the same name are lettered."""
    names = [force.name for force in forces]
    return [
        replace(force, name=f"{force.name} ({chr(ord('a') + place)})") if names.count(force.name) > 1 else force
        for place, force in enumerate(forces)
    ]


def force_of(side: AnyForce | Force, edition: str) -> Force:
    if isinstance(side, Force):
        return side
    if isinstance(side, str) and side.lower().endswith((".txt", ".json")):
        raise BadInput(f"'{side}' is read as model text. For a list's file, give its Path, or read_army() of it.")
    side = (isinstance(side, str) and shipped_list(side, edition)) or side
    if isinstance(side, PathLike):
        side = read_army(str(side), edition)
    force = of_army(side, edition) if isinstance(side, Army) else of_models(side, edition)
    if not force.troops:
        raise BadInput(f"None of the models of {force.name} can be put on the table.")
    if force.size > limits.BATTLE_MODELS:
        raise BadInput(f"{force.name} has {force.size:,} models; a side can have {limits.BATTLE_MODELS}.")
    return force


def force_with(side: AnyForce, added: str, edition: str) -> Force:
    """A force with some parts added to its first model, as a sweep tries them."""
    if not added:
        return force_of(side, edition)
    if not isinstance(side, str) or shipped_list(side, edition):
        raise BadInput("Parts can be tried on model text, but not on a list, where they might be meant for any model.")
    first, *rest = split(side, ";")
    return force_of([first + added, *rest], edition)


def of_army(army: Army, edition: str) -> Force:
    if army.edition != edition:
        raise BadInput(f"{army.name} was read for {army.edition}, but the battle is for {edition}.")
    troops = [
        Troop(each.model, each.label, each.count, each.points, place + 1, (place, row) == (army.general_warband, 0))
        for place, band in enumerate(army.warbands)
        for row, each in enumerate(band.loadouts)
    ]
    return Force(army.name, edition, tuple(troops), army.break_percent, army.left_out, army.notes, army.checked_as)


def of_models(side: str | Model | Sequence[str | Model], edition: str) -> Force:
    """Each piece between semicolons is a warband, and the costliest hero is the General."""
    if not isinstance(side, str | Model | list | tuple):
        raise BadInput(f"A side is an Army, the Path of a list, or model text, not {side!r}.")
    troops = list[Troop]()
    for given in side if isinstance(side, list | tuple) else [side]:
        for each in [given] if isinstance(given, Model) else split(limits.text("A side", given), ";"):
            model, number = counted_model(each, edition)
            troops.append(Troop(model, model.text, number, model.points, len(troops) + 1))
    if not troops:
        raise BadInput("A side is empty. Name some models, such as '20x Warrior of Minas Tirith + shield'.")
    name = "; ".join(f"{each.number}x {each.model}" if each.number > 1 else str(each.model) for each in troops)
    if len(troops) > 2 or len(name) > 50:
        most = max(troops, key=lambda troop: (troop.number * troop.points, troop.number, troop.model.name))
        name = f"{most.model.name} army, {counted(sum(troop.number for troop in troops), 'model')}"
    if heroes := [troop for troop in troops if is_hero(troop.model)]:
        leader = max(
            heroes, key=lambda troop: (troop.model.has("General"), troop.points, troop.model.might, troop.model.text)
        )
        general = (
            leader.model if leader.model.has("General") else parse_model(f"{leader.model.text} + General", edition)
        )
        troops[troops.index(leader)] = leader._replace(model=general, number=1, general=True)
        if leader.number > 1:
            troops.append(leader._replace(number=leader.number - 1))
    return Force(name, edition, tuple(troops))


def counted_model(given: str | Model, edition: str) -> tuple[Model, int]:
    """A battle takes larger counts than other questions do, so it reads them itself."""
    if isinstance(given, Model):
        if given.edition.name != edition:
            raise BadInput(f"'{given}' was read for {given.edition.name}, but the battle is for {edition}.")
        counts = COUNT.fullmatch(given.text)
        return (replace(given, count=1, text=counts[2]) if counts and given.count > 1 else given), given.count
    if counts := COUNT.fullmatch(given):
        return parse_model(counts[2], edition), limits.whole(
            "The number of models", int(counts[1]), 1, limits.BATTLE_MODELS
        )
    model = parse_model(given, edition)
    return model, model.count
