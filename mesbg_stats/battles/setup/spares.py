"""The models that special rules bring to the table in play: spares, and other shapes."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ...combat.conditions import Kind
from ...models.model import VEHICLES, Model
from ...rulebook.parts import Kind as PartKind
from ..compiled.records.table_rules import Spare
from .comrades import comrade, comrades, named_for

NAMING_A_UNIT = ("changes_into", "borne_by", "carries", "summons")


class SpareModel(NamedTuple):
    model: Model
    why: Spare
    number: int = 1


def other_shape(model: Model) -> Model | None:
    """It has the same Wounds and points."""
    for name in named_for(model, "changes_into"):
        shape = None if model.mount else comrade(name, model, "general")
        return shape and replace(shape, wounds=model.wounds, might=model.might, will=model.will, fate=model.fate)
    return None


def loose_mount(model: Model) -> Model | None:
    """A mount that may stay without its rider."""
    mount = model.mount
    if not mount or not mount.attacks or mount.has("Feral", *VEHICLES):
        return None
    bonuses = tuple(part for part in model.parts if part.kind is PartKind.ARMY_BONUS)
    return replace(mount, parts=(*mount.parts, *bonuses))


def spares_for(model: Model) -> list[SpareModel]:
    """All but its passengers. A mount is first."""
    mount = loose_mount(model)
    bearers = model.mount.wounds if model.mount else 0
    return [
        *([SpareModel(mount, Spare.MOUNT)] if mount else []),
        *(SpareModel(each, Spare.BEARER, bearers) for each in comrades(model, "borne_by")),
        *(SpareModel(each, Spare.BROOD, model.will) for each in comrades(model, "summons")),
    ]


def lacking_a_unit(model: Model) -> Iterator[str]:
    for effect in model.effects.get("battle", ()):
        for verb in NAMING_A_UNIT:
            name = effect.get(verb)
            if name and (not comrade(name, model) or (verb == "changes_into" and model.mount)):
                yield f"{effect.source} (it needs the unit {name}, on foot)"


class LaterKinds:
    """The kinds that no model begins as, each once."""

    def __init__(self) -> None:
        self.kinds: list[Kind] = []
        self.places: dict[tuple[str, int, int, int], int] = {}

    def place_of(self, model: Model, side: int) -> int:
        key = (model.text, model.might, len(model.parts), side)
        if key not in self.places:
            self.places[key] = len(self.kinds)
            self.kinds.append(Kind(model, side))
        return self.places[key]
