"""Rolling strikes: all the dice of a batch together, then Might, then any second dice."""

from collections.abc import Hashable
from functools import cache, lru_cache
from itertools import accumulate
from typing import NamedTuple

from ....engine.dice import D6, Decision, Dice, Rollable, Then
from ....engine.pool import pool
from ....engine.small.game import Game
from ....support.words import listing
from ...rolls import KEEP_MIGHT, Test, spend
from ...vitals import replaced
from ...wounds import COUNTLESS, PLAIN, STAGES

MISS = 20
SIX = -1  # in place of a shortfall: a natural 6, where that matters
STALE = 50  # added to the shortfall of a die that has been re-rolled
SIXED = 32  # added to the Might that a die carries, once it has shown a natural 6
BARRIER = "In The Way"


class Blow(NamedTuple):
    """One striker's dice against one target."""

    dice: int
    tests: tuple[Test, ...]
    damage: int = PLAIN
    six_damage: int = 0  # of a Wound that a natural 6 caused, if that is different
    again_on_six: bool = False
    rerolls: int = 0  # of single dice


class Landed(NamedTuple):
    """What a batch of strikes comes to."""

    damage: tuple[int, ...]  # of each Wound, the worst first
    spent: tuple[int, ...]  # each striker's Might
    rerolls: tuple[int, ...]  # the re-rolls of single dice that each has left, if any striker had some


class InHand(NamedTuple):
    """A striker's dice between two tests."""

    live: tuple[int, ...]  # for each, the Might that it carries to a second die
    near: tuple[int, ...] = ()  # for each miss that Might could save, how much it would take


@cache
def affordable(near: tuple[int, ...], purse: int) -> tuple[int, ...]:
    """The cheapest misses that a purse covers. A dearer one is never the better buy."""
    ordered = sorted(near)
    return tuple(cost for cost, total in zip(ordered, accumulate(ordered), strict=True) if total <= purse)


class Handful(NamedTuple):
    """Some dice rolled together."""

    passed: int = 0
    sixes: int = 0
    near: tuple[int, ...] = ()  # how far short the misses fall that Might could save
    aside: tuple[int, ...] = ()  # the same for the worst misses, which are kept for a re-roll


def sort_die(so_far: Handful, short: int, purse: int, most: int, rerolls: int) -> Handful:
    passed, sixes, near, aside = so_far
    if short <= 0:
        passed, sixes = min(most, passed + 1), min(most, sixes + (short == SIX))
        return Handful(passed, sixes, near[: most - passed], aside)
    if rerolls and short < STALE:
        aside = tuple(sorted((*aside, short)))
        if len(aside) <= rerolls:
            return Handful(passed, sixes, near, aside)
        short, aside = aside[0], aside[1:]
    return Handful(passed, sixes, affordable((*near, short % STALE), purse)[: most - passed], aside)


@cache
def handful(
    test: Test, count: int, carried: int, purse: int, most: int, sixes: bool, rerolls: int
) -> Rollable[Handful]:
    purse = purse if test.might_helps else 0
    shortfalls = [max(0, test.marks[0] - test.score(face, carried)) for face in D6.faces]
    chart = [short if short <= purse else MISS for short in shortfalls]
    chart[-1] = SIX if sixes and not chart[-1] else chart[-1]
    second = [short + STALE if short > 0 and rerolls else short for short in chart]
    return pool(test.read(tuple(chart), carried, tuple(second)), count, Handful(), sort_die, purse, most, rerolls)


@cache
def agenda(blows: tuple[Blow, ...]) -> list[tuple[bool, int, Test, Test | None]]:
    """The steps of a batch: whether it is a roll or a boost, the striker, its test, and the test after that."""
    steps = []
    for stage in (BARRIER, *STAGES):
        due = [
            (striker, test, (*blow.tests, None)[index + 1])
            for striker, blow in enumerate(blows)
            for index, test in enumerate(blow.tests)
            if test.name == stage
        ]
        steps += [(rolls, *step) for rolls in (True, False) for step in due]
    return steps


@cache
def boosting(name: str, near: tuple[int, ...], purse: int) -> Decision:
    """How many of its misses a striker saves with Might."""
    options = [(count, spend(cost)) for count, cost in enumerate(accumulate(near), start=1)]
    occasion = f"with a die short by {near[0]}" if len(near) == 1 else f"with dice short by {listing(near)}"
    return Decision((KEEP_MIGHT, *options), name, occasion, f"with {purse} Might left")


class Attack:
    """One batch of strikes. No more than `enough` Wounds are counted."""

    def __init__(self, blows: tuple[Blow, ...], purses: tuple[int, ...], enough: int) -> None:
        self.blows, self.purses, self.enough, self.steps = blows, purses, enough, agenda(blows)

    def step(self, dice: Dice, done: int, hands: tuple[InHand, ...], so_far: tuple[tuple[int, ...], ...]) -> Hashable:
        """One striker rolls for a test, or spends Might on it. `so_far` has the fields of `Landed`."""
        (damage, spent, left), steps, enough = so_far, self.steps, self.enough
        rolls, striker, test, following = steps[done]
        blow, hand, purse = self.blows[striker], hands[striker], self.purses[striker] - spent[striker]
        if rolls:
            rerolls = left[striker] if left and blow.rerolls and test.name != BARRIER else 0
            hand, unused = self.roll(dice, test, blow, hand, purse, COUNTLESS if following else enough, rerolls)
            if unused != rerolls:
                left = replaced(left, striker, unused)
        else:
            bought = hand.near[: dice.choose(boosting(test.name, hand.near, purse))]
            hand = InHand(hand.live + (bought if following and following.carries else (0,) * len(bought)))
            spent = replaced(spent, striker, spent[striker] + sum(bought))
        if hand.live and not following:
            wounds = tuple(blow.six_damage if die >= SIXED else blow.damage for die in hand.live)
            hand, damage = InHand((), hand.near), tuple(sorted(damage + wounds, reverse=True)[:enough])
        hands = replaced(hands, striker, hand)
        for later in range(done + 1, len(steps)):
            if hands[steps[later][1]].live if steps[later][0] else hands[steps[later][1]].near:
                return Then(self.step, later, hands, (damage, spent, left))
        return Landed(damage, spent, left)

    def roll(
        self, dice: Dice, test: Test, blow: Blow, hand: InHand, purse: int, most: int, rerolls: int
    ) -> tuple[InHand, int]:
        """A striker's dice for one test, and the re-rolls of single dice that it has left."""
        live, near = list[int](), tuple[int, ...]()
        again = blow.again_on_six and test.name == STAGES[0]
        sixes = again or (bool(blow.six_damage) and test.name != BARRIER)
        if not (sixes or rerolls or any(hand.live)):  # the usual case, in which all the dice are alike
            count = len(hand.live)
            first = dice.roll(handful(test, count, 0, purse, min(count, most), False, 0), test.name)
            return InHand((0,) * first.passed, first.near), 0
        for die in dict.fromkeys(hand.live):
            count, (sixed, carried) = hand.live.count(die), divmod(die, SIXED)
            first = dice.roll(handful(test, count, carried, purse, min(count, most), sixes, rerolls), test.name)
            rolled = [first]
            for short in reversed(first.aside):
                options = ((True, "re-roll"), (False, "keep the die, for Might"))
                if short == MISS or dice.choose(
                    Decision(options, f"{test.name} re-roll", f"with a die short by {short}")
                ):
                    rolled.append(dice.roll(handful(test.second_time, 1, carried, purse, 1, sixes, 0), "Re-roll"))
                    rerolls -= 1
                else:
                    near += (short,)
            if earned := sum(each.sixes for each in rolled) * again:
                extra = dice.roll(handful(test, earned, 0, purse, earned, sixes, 0), "Another roll, for a natural 6")
                rolled.append(extra)
            for each in rolled:
                marked = each.passed if sixed else each.sixes * bool(blow.six_damage)
                live, near = live + [SIXED] * marked + [0] * (each.passed - marked), near + each.near
        return InHand(tuple(sorted(live)), affordable(near, purse) if near else near), rerolls


@lru_cache(maxsize=4096)
def attack(blows: tuple[Blow, ...], purses: tuple[int, ...], rerolls: tuple[int, ...], enough: int) -> Game[Landed]:
    """It has no goals of its own: what a Wound is worth depends on the target, and on what is still to come."""
    hands = tuple(InHand((0,) * blow.dice) for blow in blows)
    return Game(Then(Attack(blows, purses, enough).step, 0, hands, Landed((), (0,) * len(blows), rerolls)), inner=True)
