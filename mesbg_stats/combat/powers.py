"""The magical powers that compiled code can play: those that harm an enemy, and those that leave a situation."""

from collections.abc import Sequence
from typing import NamedTuple

from ..models.catalogue import catalogue_for
from ..rulebook.hooks import NOT_MODELLED
from ..rulebook.parts import Kind as Shelf
from ..rulebook.parts import Part
from .conditions import Kind

MOST_POWERS = 24


class Spell(NamedTuple):
    name: str
    needs: int
    inches: int
    target: str  # "enemy", "enemies", "friend" or "self"
    code: int


class Powers:
    def __init__(self, kinds: Sequence[Kind]) -> None:
        self.codes: dict[Part, int] = {}
        self.of_kind: list[list[Spell]] = [[] for _ in kinds]
        self.under: list[dict[int, Part]] = [{} for _ in kinds]
        self.left_out: dict[str, None] = {}
        for number, (model, side) in enumerate(kinds):
            book = catalogue_for(model.edition).rules
            for power in model.powers:
                part, situation = book.known(power.name, Shelf.POWER), book.known(power.name)
                friendly = bool(part and part.target in ("self", "friend"))
                harms = part and any(each.hook == "power" and not each.get(NOT_MODELLED) for each in part.effects)
                if not part or not (situation if friendly else harms) or len(self.codes) == MOST_POWERS:
                    self.left_out[f"{power.name} (never cast)"] = None
                    continue
                code = self.codes.setdefault(part, len(self.codes))
                self.of_kind[number].append(Spell(part.name, power.casting, power.range, part.target, code))
                for other, kind in enumerate(kinds):
                    if friendly and situation and kind.side == side and (part.target == "friend" or other == number):
                        self.under[other][code] = situation

    @property
    def lasting(self) -> int:
        """The rulebook gives no durations, so a power on the caster lasts while it has Will, and any other a turn."""
        return sum(1 << code for part, code in self.codes.items() if part.target == "self")
