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
    loose: tuple[int, ...] = ()  # the best few of the others, the lowest first

    @property
    def best(self) -> int:
        return max((self.staying, *self.loose))

    def after_reroll(self, score: int) -> "Lying":
        """The lowest loose die has been rolled again, and now stays."""
        return Lying(max(self.staying, score), self.loose[1:])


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
    """Roll each hand's number of its die. One more loose die is remembered than can be re-rolled."""
    owners = [index for index, (count, _) in enumerate(dice_rolled) for _ in range(count)]

    def roll(dice: Dice, done: int, hands: tuple[Lying, ...]) -> Hashable:
        if done == len(owners):
            return Spread(hands)
        index = owners[done]
        face = dice.roll(D6)
        score = dice_rolled[index][1].faces[face - 1]
        hand = hands[index]
        if face == 1:
            hand = hand._replace(staying=max(hand.staying, score))
        else:
            hand = hand._replace(loose=tuple(sorted((*hand.loose, score))[-rerolls - 1 :]))
        return Then(roll, done + 1, replaced(hands, index, hand))

    return Game(Then(roll, 0, (Lying(),) * len(dice_rolled)), inner=True)
