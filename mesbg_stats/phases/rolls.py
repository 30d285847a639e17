"""One die against a score: re-roll first, then modifiers, then Might."""

from bisect import bisect_right
from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cache, cached_property

from ..engine.dice import D6, Decision, Dice, Die, Rollable, Then
from ..engine.small.game import Game
from ..rulebook.verbs import FAILURES, MAY, ONES
from .vitals import Vitals

HOPELESS = -99  # a score that no Might can save
AGAIN = 99
NATURAL_SIX = 7  # a mark that no Might can reach
KEEP_MIGHT = (0, "keep your Might")
REROLL = ((False, "keep the die"), (True, "re-roll"))
NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def spend(points: int, what: str = "Might") -> str:
    return f"spend {NUMBERS[points] if points < len(NUMBERS) else points} {what}"


def held(score: int, floor: bool) -> int:
    return min(6, max(1, score)) if floor else score


@dataclass(frozen=True, eq=False)
class Test:
    """A roll of one die. Make one with `test`, so that equal tests are one object and share their solved games."""

    __test__ = False  # not for pytest

    name: str
    marks: tuple[int, ...]  # the scores at which the result gets better
    modifier: int = 0
    reroll: str = ""
    floor: bool = True
    fixed: tuple[tuple[int, int], ...] = ()  # faces that score so much whatever the modifier
    might_helps: bool = True
    carries: bool = False  # Might spent on the die before counts for this one too
    two_dice: int = 0  # 1 to roll two and keep the higher, -1 the lower
    rerolls_sixes: bool = False

    @property
    def rolls(self) -> bool:
        """Whether the die can matter."""
        return len(self.once.outcomes) > 1

    @cached_property
    def scores(self) -> dict[int, int]:
        return {face: held(face + self.modifier, self.floor) for face in D6.faces} | dict(self.fixed)

    def score(self, face: int, carried: int = 0) -> int:
        score = self.scores[face]
        return score + carried if self.carries and score != HOPELESS else score

    def mark(self, score: int) -> int:
        """The best mark that a score reaches, or 0."""
        return (0, *self.marks)[bisect_right(self.marks, score)]

    def must_reroll(self, face: int, carried: int) -> bool:
        if self.rerolls_sixes and face == 6:
            return True
        if self.reroll == FAILURES:
            return not self.mark(self.score(face, carried))
        return self.reroll == ONES and face == 1

    def read(self, chart: tuple[int, ...], carried: int = 0, second: tuple[int, ...] = ()) -> Rollable[int]:
        """The die with its compulsory re-roll, read through a chart of its faces, or the re-roll through a second."""
        first = tuple(AGAIN if self.must_reroll(face, carried) else chart[face - 1] for face in D6.faces)
        return rerolled(first, second or chart)

    @cached_property
    def second_time(self) -> "Test":
        """The same test, for a die that is being re-rolled."""
        return replace(self, reroll="", rerolls_sixes=False) if self.reroll or self.rerolls_sixes else self

    @cached_property
    def once(self) -> Die[int]:
        """The mark that one die reaches without Might."""
        return Die(*(self.mark(self.score(face)) for face in D6.faces))

    @cached_property
    def plain(self) -> Rollable[int]:
        """The same, after any compulsory re-roll."""
        return self.read(self.once.faces)


@cache
def test(name: str, marks: tuple[int, ...], modifier: int = 0, reroll: str = "", **how: Hashable) -> Test:
    return Test(name, marks, modifier, reroll, **how)  # type: ignore[arg-type]


@cache
def rerolled(first: tuple[int, ...], second: tuple[int, ...]) -> Rollable[int]:
    once, twice = Die(*first), Die(*second)

    def roll(dice: Dice) -> int:
        outcome = dice.roll(once)
        return dice.roll(twice, "Re-roll") if outcome == AGAIN else outcome

    return Game(Then(roll)) if AGAIN in first else once


WITHOUT_ONES = rerolled((AGAIN, *D6.faces[1:]), D6.faces)  # a die that re-rolls a natural 1


@cache
def rerolling(test: Test, face: int, purse: int, player: int) -> Decision:
    """By eye, only a failure is re-rolled."""
    fails = not test.mark(test.score(face))
    return Decision(REROLL, f"{test.name} re-roll", f"on a {face}", f"with {purse} Might left", player, int(fails))


@cache
def boosting(test: Test, face: int, score: int, purse: int, player: int) -> Decision | None:
    """The choice of spending Might, if it can reach a mark. By eye, it is spent only to save a failure."""
    costs = [mark - score for mark in test.marks if 0 < mark - score <= purse and mark < NATURAL_SIX]
    options, fails = (KEEP_MIGHT, *((cost, spend(cost)) for cost in costs)), not test.mark(score)
    return (
        Decision(options, test.name, f"on a {face}", f"with {purse} Might left", player, int(fails)) if costs else None
    )


def take(dice: Dice, test: Test, vitals: Vitals, player: int = 0, carried: int = 0) -> tuple[int, Vitals]:
    """Take a test, with any re-roll and Might. Gives the mark reached, or 0, and what the model has left."""
    purse = vitals.purse if test.might_helps else 0
    if not purse and not carried and test.reroll != MAY and not test.two_dice:
        return dice.roll(test.plain, test.name), vitals
    face = dice.roll(D6, test.name)
    if test.two_dice:
        face = (max if test.two_dice > 0 else min)(face, dice.roll(D6, f"{test.name}, second die"))
    again = test.must_reroll(face, carried)
    if test.reroll == MAY and not again:  # even a 6: slipping at the foot of a cliff can make the later falls shorter
        again = dice.choose(rerolling(test, face, purse, player))
    if again and not purse and not carried:
        return dice.roll(test.once, "Re-roll"), vitals
    if again:
        face = dice.roll(D6, "Re-roll")
    score = test.score(face, carried)
    if boost := boosting(test, face, score, purse, player):
        spent = dice.choose(boost)
        return test.mark(score + spent), vitals.pay(spent)
    return test.mark(score), vitals
