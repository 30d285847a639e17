"""The magical powers that compiled code can play: those that harm an enemy, and those that leave a situation."""

from collections.abc import Sequence
from typing import NamedTuple

from ..models.catalogue import catalogue_for
from ..rulebook.hooks import NOT_MODELLED
from ..rulebook.parts import Kind as Shelf
from ..rulebook.parts import Part
from ..rulebook.profile import Power
from .conditions import Kind

MOST_POWERS = 24


class Spell(NamedTuple):
    name: str
    needs: int
    inches: int
    target: str  # "enemy", "enemies", "friend" or "self"
    code: int


def is_friendly(power: Part) -> bool:
    return power.target in ("self", "friend")


def harms(power: Part) -> bool:
    return any(effect.hook == "power" and not effect.get(NOT_MODELLED) for effect in power.effects)


class Powers:
    def __init__(self, kinds: Sequence[Kind]) -> None:
        self.kinds = kinds
        self.codes: dict[Part, int] = {}
        self.of_kind: list[list[Spell]] = [[] for _ in kinds]
        self.under: list[dict[int, Part]] = [{} for _ in kinds]  # the situations that each kind can be put in, by code
        self.left_out: dict[str, None] = {}
        for caster, kind in enumerate(kinds):
            for power in kind.model.powers:
                if not self.add(caster, power):
                    self.left_out[f"{power.name} (never cast)"] = None

    def add(self, caster: int, power: Power) -> bool:
        """Give a kind one of its powers, if that can be played."""
        model, side = self.kinds[caster]
        book = catalogue_for(model.edition).rules
        part = book.known(power.name, Shelf.POWER)
        if not part or len(self.codes) == MOST_POWERS:
            return False
        situation = book.known(power.name) if is_friendly(part) else None
        is_playable = situation is not None if is_friendly(part) else harms(part)
        if not is_playable:
            return False
        code = self.codes.setdefault(part, len(self.codes))
        self.of_kind[caster].append(Spell(part.name, power.casting, power.range, part.target, code))
        for number, kind in enumerate(self.kinds):
            can_be_target = number == caster or (part.target == "friend" and kind.side == side)
            if situation and can_be_target:
                self.under[number][code] = situation
        return True

    @property
    def lasting(self) -> int:
        """The rulebook gives no durations, so a power on the caster lasts while it has Will, and any other a turn."""
        return sum(1 << code for part, code in self.codes.items() if part.target == "self")
