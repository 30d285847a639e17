"""Duels with a rarer turn: a forced re-roll, a last re-roll at a risk, or a rule that asks about a natural 6."""

from collections.abc import Hashable
from functools import lru_cache
from typing import NamedTuple

from ...engine.dice import Decision, Dice, Die, Then
from ...engine.pool import pool
from ...engine.small.game import Game
from ...support.errors import TooLarge
from ..vitals import replaced
from .bidding import behind, sixths
from .duel_roll import (
    BEST,
    EAGER,
    IDLE,
    SIDES,
    Deeds,
    Duel,
    Hands,
    Left,
    OnTable,
    Rerolls,
    Rolled,
    Won,
    banner_die,
    is_six,
    side_dice,
    tidy,
)

ROLLED_A_SIX, TOOK_A_RISK = "rolled a six", "took a risk"
WORTH_A_RISK = 9  # by eye, the least chance to win by a risky re-roll, in thirty-sixths
RISKS, TAKEN = 2, 4  # after the re-rolls that are left come each side's risks, and then the one that it has taken


class TopTwo(NamedTuple):
    """A side's dice, while one may have to be re-rolled."""

    hands: tuple[tuple[int, int], ...]  # each one's best score, and its next

    @property
    def top(self) -> int:
        return max(self.hands)[0]

    @property
    def bests(self) -> tuple[int, ...]:
        return tuple(best for best, _ in self.hands)


def with_die(two: tuple[int, int], score: int) -> tuple[int, int]:
    return max(two[0], score), max(two[1], min(two[0], score))


@lru_cache(maxsize=256)
def top_two(hands: Hands) -> Game[TopTwo]:
    def roll(dice: Dice, so_far: TopTwo) -> Hashable:
        hand = hands[len(so_far.hands)]
        so_far = TopTwo((*so_far.hands, dice.roll(pool(hand.first_roll, hand.dice, (IDLE, IDLE), with_die))))
        return so_far if len(so_far.hands) == len(hands) else Then(roll, so_far)

    return Game(Then(roll, TopTwo(())), sprawling=len(hands) > 3, inner=True)


def without_hand(rerolls: Rerolls, index: int) -> Rerolls:
    return tuple(filter(None, (tuple(each for each in reroll if each != index) for reroll in rerolls)))


class TrickyDuel(Duel):
    """`forced` says, for each side, whether its enemy may make it re-roll a die."""

    def __init__(
        self,
        sides: tuple[Hands, Hands],
        rerolls: tuple[Rerolls, Rerolls],
        forced: tuple[bool, bool],
        tie: int,
        price: float,
        play: str,
    ) -> None:
        super().__init__(sides, rerolls, tie, price, play)
        for hand in (*sides[0], *sides[1]):
            hides_a_six = hand.minds_six and hand.die.faces[-1] == hand.die.faces[-2]
            if hides_a_six or hand.keeps_ones:
                raise TooLarge("This duel has too many kinds of dice to solve.")
        self.forced = forced
        self.rolls = [
            top_two(hands) if forced[side] else side_dice(hands, self.may_drop[side])
            for side, hands in enumerate(sides)
        ]
        self.risks = [tuple((index,) for index, hand in enumerate(hands) if hand.risks) for hands in sides]

    def roll(self, dice: Dice) -> Hashable:
        a, b = dice.roll(self.rolls[0], "Side a's duel die"), dice.roll(self.rolls[1], "Side b's duel die")
        return self.offer_forcing((a, b), (*self.rerolls, *self.risks, (), ()))

    def offer_forcing(self, table: tuple[TopTwo | Rolled, ...], left: Left) -> Then:
        a, b = table
        if isinstance(a, TopTwo) or isinstance(b, TopTwo):
            return Then(self.force, table, int(not isinstance(a, TopTwo)), left)
        first = behind(a.top, b.top, self.tie)
        return self.offer_reroll(a, b, (first, 1 - first), left)

    def lying(self, side: int, bests: tuple[int, ...]) -> Rolled:
        return Rolled(max(bests), bests) if self.may_drop[side] else tidy(self.sides[side], max(bests), bests)

    def force(self, dice: Dice, table: tuple[TopTwo | Rolled, ...], side: int, left: Left) -> Hashable:
        """The enemy may have a side re-roll its best die."""
        rolled = table[side]
        assert isinstance(rolled, TopTwo)
        index = rolled.bests.index(rolled.top)
        hand, kept = self.sides[side][index], rolled.hands[index][1]
        chance = sixths(1 - side, table[0].top, table[1].top, self.tie)
        options = ((False, "let the dice lie"), (True, "make the enemy re-roll its best die"))
        occasion = {0: "when losing", 6: "when winning"}.get(chance, "on a dead tie")
        topic = f"Side {SIDES[1 - side]}'s forced re-roll"
        lying = self.lying(side, rolled.bests)
        if dice.choose(Decision(options, topic, occasion, player=1 - side, by_eye=int(chance == 0))):
            faces = (self.lying(side, replaced(rolled.bests, index, max(kept, score))) for score in hand.die.faces)
            lying = dice.roll(Die(*faces), "Forced re-roll")
            if hand.dice == 1:  # no die is re-rolled twice
                left = replaced(left, side, without_hand(left[side], index))
                left = replaced(left, RISKS + side, without_hand(left[RISKS + side], index))
        return self.offer_forcing(replaced(table, side, lying), left)

    def left_after(self, left: Left, side: int, index: int) -> Left:
        if self.sides[side][index].once:
            left = replaced(left, RISKS + side, without_hand(left[RISKS + side], index))
        return super().left_after(left, side, index)

    def after_rerolls(self, a: OnTable, b: OnTable, left: Left) -> Then:
        assert isinstance(a, Rolled)
        assert isinstance(b, Rolled)
        for side in (0, 1):
            if left[RISKS + side] and not sixths(side, a.top, b.top, self.tie):
                return Then(self.risk, a, b, side, left)
        return self.close(a, b, left)

    def close(self, a: Rolled, b: Rolled, left: Left) -> Then:
        deeds: Deeds = ()
        for side, rolled in enumerate((a, b)):
            hands = enumerate(zip(self.sides[side], rolled.bests, strict=True))
            deeds += tuple((side, index, ROLLED_A_SIX) for index, (hand, best) in hands if is_six(hand, best))
            deeds += tuple((side, index, TOOK_A_RISK) for (index,) in left[TAKEN + side])
        return self.open_bidding(a, b, deeds)

    def risk(self, dice: Dice, a: Rolled, b: Rolled, side: int, left: Left) -> Hashable:
        """Only best play weighs the hit that may follow. Any other takes the risk for a fair chance."""
        (index,) = left[RISKS + side][0]
        hands = self.sides[side]
        scores = ((a.top, score) if side else (score, b.top) for score in hands[index].die.faces)
        hope = sum(sixths(side, *each, self.tie) for each in scores)
        options = [(False, "keep the dice"), (True, "risk a last re-roll")]
        if self.play != BEST:
            options = [options[hope >= WORTH_A_RISK]]
        if not dice.choose(Decision(options, f"Side {SIDES[side]}'s risk", "when losing", player=side)):
            return self.close(a, b, left)
        before = (a, b)[side]
        die = banner_die(replaced(hands, index, hands[index]._replace(dice=2)), before, index, False)
        rolled = dice.roll(die, "Re-roll")
        left = replaced((*replaced(left[:RISKS], side, ()), (), (), (), ()), TAKEN + side, ((index,),))
        return self.offer_forcing(replaced((a, b), side, rolled), left)


@lru_cache(maxsize=256)
def tricky_duel(
    sides: tuple[Hands, Hands],
    rerolls: tuple[Rerolls, Rerolls],
    forced: tuple[bool, bool],
    tie: int,
    price: float,
    play: str,
) -> Game[Won]:
    rules = TrickyDuel(sides, rerolls, forced, tie, price, play)
    solved = (any(rerolls) or any(forced)) and play == EAGER
    return Game(Then(rules.roll), rules.goals if solved else None, sprawling=not solved and play != BEST, inner=True)
