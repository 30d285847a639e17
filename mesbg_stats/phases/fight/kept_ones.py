"""The duel dice of a side that cannot re-roll natural 1s. Then even a die that is not its best may have to stay."""

from collections.abc import Hashable
from functools import lru_cache
from typing import NamedTuple

from ...engine.dice import D6, Dice, Die, Then
from ...engine.small.game import Game
from ..vitals import replaced

NO_DIE = -9


class Lying(NamedTuple):
    """The scores of some like dice, as far as they can still matter."""

    staying: int = NO_DIE  # the best of those that cannot be re-rolled
    loose: int = 0  # how many can be
    best_loose: int = NO_DIE

    @property
    def best(self) -> int:
        return max(self.staying, self.best_loose)

    def with_die(self, score: int, stays: bool, rerolls: int) -> "Lying":
        if stays:
            lying = self._replace(staying=max(self.staying, score))
        else:
            lying = self._replace(loose=self.loose + 1, best_loose=max(self.best_loose, score))
        if lying.loose > rerolls:  # then the best of them will never be rolled again
            return Lying(lying.best, rerolls + 1, lying.best)
        return lying

    def after_reroll(self, score: int) -> "Lying":
        """The lowest loose die has been rolled again, and now stays."""
        return Lying(max(self.staying, score), self.loose - 1, self.best_loose if self.loose > 1 else NO_DIE)


class Spread(NamedTuple):
    """A side's dice on the table, by hand."""

    hands: tuple[Lying, ...]

    @property
    def top(self) -> int:
        return max(hand.best for hand in self.hands)

    def after_reroll(self, index: int, die: Die[int]) -> "Die[Spread]":
        hand = self.hands[index]
        return Die(*(Spread(replaced(self.hands, index, hand.after_reroll(score))) for score in die.faces))

    def is_spare(self, index: int) -> bool:
        """Whether the side's score would stand without a hand's lowest loose die."""
        return Spread(replaced(self.hands, index, self.hands[index].after_reroll(NO_DIE))).top == self.top


@lru_cache(maxsize=256)
def spread_of(dice_rolled: tuple[tuple[int, Die[int]], ...], rerolls: int) -> Game[Spread]:
    """Roll each hand's number of its die. The side has so many `rerolls`."""
    owners = [index for index, (count, _) in enumerate(dice_rolled) for _ in range(count)]

    def roll(dice: Dice, done: int, hands: tuple[Lying, ...]) -> Hashable:
        if done == len(owners):
            return Spread(hands)
        index = owners[done]
        face = dice.roll(D6)
        score = dice_rolled[index][1].faces[face - 1]
        hand = hands[index].with_die(score, face == 1, rerolls)
        return Then(roll, done + 1, replaced(hands, index, hand))

    return Game(Then(roll, 0, (Lying(),) * len(dice_rolled)), inner=True)
