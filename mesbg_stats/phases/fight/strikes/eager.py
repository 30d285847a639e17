"""Eager play of some batches of strikes: the striker wants to slay, and the target to live, by the end of them.

A batch's dice and each of its Wounds are small games, which are explored once. Here each gets its goals from what is
expected of the games that follow it.
"""

from functools import lru_cache
from typing import Any, NamedTuple

from ....engine.small.game import Game
from ...vitals import Vitals
from ...wounds import Frailty, harm
from .rolling import Blow, Landed, attack


class Aim:
    """A batch of strikes against one target: a blow for each striker. Make one with `aim`, so that equals are one."""

    def __init__(self, blows: tuple[Blow, ...], frailty: Frailty, chained: bool = False) -> None:
        self.blows, self.frailty = blows, frailty
        self.chained = chained  # no batch follows one that fails to wound
        self.most = max(1, sum(blow.dice * (1 + blow.again_on_six) for blow in blows))  # of Wounds in a batch

    def die_by_die(self) -> "Aim":
        return aim(tuple(blow._replace(dice=1) for blow in self.blows), self.frailty, self.chained)


aim = lru_cache(maxsize=4096)(Aim)

Outlook = tuple[float, float, float, float]  # the targets slain, their Wounds and Might left, and the strikers' Might


class Plight(NamedTuple):
    """The batches to come at some targets, after any `damage` that the first of them has still to take."""

    aims: tuple[Aim, ...]
    price: float
    batches: int
    targets: tuple[Vitals, ...]
    purses: tuple[int, ...]
    rerolls: tuple[int, ...]
    damage: tuple[int, ...]

    def after(self, outcome: Any) -> "Plight":
        aims, price, batches, targets, purses, rerolls, damage = self
        if not isinstance(outcome, Landed):
            return Plight(aims, price, batches, (outcome, *targets[1:]), purses, rerolls, damage[1:])
        purses = tuple(map(int.__sub__, purses, outcome.spent))
        batches = batches - 1 if outcome.damage or not aims[0].chained else 0
        return Plight(aims, price, batches, targets, purses, outcome.rerolls, outcome.damage)


def outlook(plight: Plight) -> Outlook:
    """What is expected at the end. All that can no longer change is set aside first, so that equal plights meet."""
    aims, price, batches, targets, purses, rerolls, damage = plight
    slain = wounds = might = purse = 0
    if targets and not targets[0].wounds:
        slain, might, aims, targets, damage = 1, targets[0].might, aims[1:], targets[1:], ()
    reach = batches + bool(damage)
    for spared in targets[reach:]:
        slain, wounds, might = slain + (not spared.wounds), wounds + spared.wounds, might + spared.might
    if not reach or not targets:
        return slain, wounds, might, sum(purses)
    if not batches:
        aims, purse, purses, rerolls = (aim((), aims[0].frailty),), sum(purses), (), ()
    a, b, c, d = expected(Plight(aims[:reach], price, batches, targets[:reach], purses, rerolls, damage))
    return a + slain, b + wounds, c + might, d + purse


@lru_cache(maxsize=65536)
def expected(plight: Plight) -> Outlook:
    game, a, b, c, d = eager_game(plight), 0.0, 0.0, 0.0, 0.0
    for outcome, chance in zip(game.outcomes, game.chances, strict=True):
        slain, wounds, might, purse = outlook(plight.after(outcome))
        a, b, c, d = a + chance * slain, b + chance * wounds, c + chance * might, d + chance * purse
    return a, b, c, d


@lru_cache(maxsize=65536)
def eager_game(plight: Plight) -> Game[Any]:
    """The next Wound or, if there is none, the next batch."""
    first, price, vitals = plight.aims[0], plight.price, plight.targets[0]

    def goals(end: Any, turn: int) -> tuple[tuple[float, ...], ...]:
        slain, wounds, might, purse = outlook(plight.after(end))
        return (slain + price * purse, -wounds, purse), (price * might - slain, wounds, might)

    if plight.damage:
        return harm(first.frailty, plight.damage[:1], vitals, price).aiming(goals)
    return attack(first.blows, plight.purses, plight.rerolls, min(first.most, first.frailty.enough(vitals))).aiming(
        goals
    )
