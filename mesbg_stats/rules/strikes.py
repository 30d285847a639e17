"""Rolling strikes: all the dice of a wave together, then Might, then any second dice, then the target's Fate."""

from collections.abc import Hashable
from functools import cache, lru_cache
from itertools import accumulate
from typing import NamedTuple

from ..engine.dice import D6, Decision, Dice, Rollable, Then
from ..engine.game import Game
from ..engine.pool import pool
from ..words import listing
from .rolls import KEEP_MIGHT, Test, spend
from .vitals import Vitals
from .wounds import Frailty, harm, suffer, to_slay, to_survive

MISS = 9
STAGES = ("In The Way", "To Wound", "Second die To Wound", "Horse Lord")


class Blow(NamedTuple):
    """One striker's dice against one target."""

    dice: int
    tests: tuple[Test, ...]
    damage: int


class Aim(NamedTuple):
    """A wave of strikes against one target: a blow for each striker."""

    blows: tuple[Blow, ...]
    frailty: Frailty


class Struck(NamedTuple):
    targets: tuple[Vitals, ...]
    purses: tuple[int, ...]  # the Might that each striker has left


class InHand(NamedTuple):
    """A striker's dice between two tests."""

    live: tuple[int, ...]  # for each, the Might that it carries to a second die
    near: tuple[int, ...] = ()  # for each miss that Might could save, how much it would take


@cache
def affordable(near: tuple[int, ...], purse: int) -> tuple[int, ...]:
    """The cheapest misses that a purse covers. A dearer one is never the better buy."""
    ordered = sorted(near)
    return tuple(cost for cost, total in zip(ordered, accumulate(ordered), strict=True) if total <= purse)


def sort_die(so_far: tuple[int, tuple[int, ...]], short: int, purse: int, most: int) -> tuple[int, tuple[int, ...]]:
    passed, near = so_far
    passed, near = (min(most, passed + 1), near) if not short else (passed, affordable((*near, short), purse))
    return passed, near[: most - passed]


@cache
def handful(test: Test, count: int, carried: int, purse: int, most: int) -> Rollable[tuple[int, tuple[int, ...]]]:
    """Some dice rolled together: how many pass, and how far short the near misses fall."""
    purse = purse if test.might_helps else 0
    shortfalls = (max(0, test.marks[0] - test.score(face, carried)) for face in D6.faces)
    die = test.read(tuple(short if short <= purse else MISS + purse for short in shortfalls), carried)
    return pool(die, count, (0, ()), sort_die, purse, most)


@cache
def agenda(blows: tuple[Blow, ...]) -> list[tuple[bool, int, Test, Test | None]]:
    """The steps of a wave: whether it is a roll or a boost, the striker, its test, and the test after that."""
    steps = []
    for stage in STAGES:
        due = [
            (striker, test, (*blow.tests, None)[index + 1])
            for striker, blow in enumerate(blows)
            for index, test in enumerate(blow.tests)
            if test.name == stage
        ]
        steps += [(rolls, *step) for rolls in (True, False) for step in due]
    return steps


def replaced(items: tuple[Hashable, ...], index: int, item: Hashable) -> tuple:  # type: ignore[type-arg]
    return (*items[:index], item, *items[index + 1 :])


class Strikes:
    """So many waves, each at the first target that is still alive."""

    def __init__(self, aims: tuple[Aim, ...], price: float) -> None:
        self.aims, self.price = aims, price
        self.agendas = [agenda(aim.blows) for aim in aims]

    def goals(self, end: Struck, turn: int) -> list[tuple[float, ...]]:
        return [to_slay(self.price, sum(end.purses), *end.targets), to_survive(self.price, *end.targets)]

    def wave(self, dice: Dice, waves: int, state: Struck) -> Hashable:
        target = next((index for index, vitals in enumerate(state.targets) if vitals.wounds), None)
        if not waves or target is None:
            return state
        hands = tuple(InHand((0,) * blow.dice) for blow in self.aims[target].blows)
        return self.step(dice, waves, state, target, 0, hands, ())

    def step(
        self,
        dice: Dice,
        waves: int,
        state: Struck,
        target: int,
        done: int,
        hands: tuple[InHand, ...],
        damage: tuple[int, ...],
    ) -> Hashable:
        aim, steps, vitals = self.aims[target], self.agendas[target], state.targets[target]
        while done < len(steps) and not (hands[steps[done][1]].live if steps[done][0] else hands[steps[done][1]].near):
            done += 1
        if done == len(steps):
            then = Then(
                self.next_wave, waves - 1, state._replace(targets=replaced(state.targets, target, None)), target
            )
            if waves == 1 and damage:
                return then.after(harm(aim.frailty, damage, vitals, self.price))
            return Then(suffer, then, aim.frailty, damage, vitals)
        rolls, striker, test, following = steps[done]
        hand, purse, enough = hands[striker], state.purses[striker], vitals.wounds + vitals.fate
        if rolls:
            hand = self.roll(dice, test, hand, purse, len(hand.live) if following else enough)
        else:
            bought = self.boost(dice, test, hand.near, purse)
            hand = InHand(hand.live + (bought if following and following.carries else (0,) * len(bought)))
            state = Struck(state.targets, replaced(state.purses, striker, purse - sum(bought)))
        if not following:
            damage = tuple(sorted(damage + (aim.blows[striker].damage,) * len(hand.live), reverse=True)[:enough])
            hand = InHand((), hand.near)
        return Then(self.step, waves, state, target, done + 1, replaced(hands, striker, hand), damage)

    def roll(self, dice: Dice, test: Test, hand: InHand, purse: int, most: int) -> InHand:
        passed, near = 0, tuple[int, ...]()
        for carried in dict.fromkeys(hand.live):
            count = hand.live.count(carried)
            more, misses = dice.roll(handful(test, count, carried, purse, min(count, most)), test.name)
            passed, near = passed + more, near + misses
        return InHand((0,) * passed, affordable(near, purse) if near else near)

    def boost(self, dice: Dice, test: Test, near: tuple[int, ...], purse: int) -> tuple[int, ...]:
        """The misses that the striker saves with Might."""
        options = [(count, spend(cost)) for count, cost in enumerate(accumulate(near), start=1)]
        occasion = f"with a die short by {near[0]}" if len(near) == 1 else f"with dice short by {listing(near)}"
        return near[: dice.choose(Decision((KEEP_MIGHT, *options), test.name, occasion, f"with {purse} Might left"))]

    def next_wave(self, dice: Dice, waves: int, state: Struck, target: int, left: Vitals) -> Hashable:
        state = Struck(replaced(state.targets, target, left), state.purses)
        return Then(self.wave, waves, state) if waves else state


@lru_cache(maxsize=4096)
def strikes(waves: int, aims: tuple[Aim, ...], start: Struck, price: float) -> Game[Struck]:
    rules = Strikes(aims, price)
    return Game(Then(rules.wave, waves, start), rules.goals)
