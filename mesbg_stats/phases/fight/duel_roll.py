"""The duel roll: the dice, then re-rolls, then Might, then Fight and the roll-off."""

from collections.abc import Hashable
from functools import lru_cache
from typing import Any, NamedTuple

from ...engine.dice import AT_LEAST, Decision, Dice, Die, Rollable, Then
from ...engine.pool import pool
from ...engine.small.game import Game
from ..rolls import AGAIN, rerolled
from ..vitals import replaced
from .bidding import Bidder, Bids, Offer, Offers, Spent, behind, bids, eager_bidding, sixths, standing
from .kept_ones import Spread, spread_of

SIDES = "ab"
EAGER, BEST, BY_EYE = "eager", "best", "by eye"  # how a duel is played
IDLE = -9  # in place of a die that can no longer matter


class Hand(NamedTuple):
    """Dice that are alike: those of one model with Might, or of all the others that share a modifier."""

    dice: int
    die: Die[int]  # each face's score, after modifiers
    purse: int
    once: bool = False  # it has one die that can still be re-rolled
    ones: bool = False  # it re-rolls natural 1s
    keeps_ones: bool = False  # it may not re-roll them
    minds_six: bool = False  # a rule asks whether it rolled a natural 6
    risks: bool = False  # it may take a last re-roll, at a risk

    @property
    def first_roll(self) -> Rollable[int]:
        return rerolled((AGAIN, *self.die.faces[1:]), self.die.faces) if self.ones else self.die


class Rolled(NamedTuple):
    """A side's dice on the table."""

    top: int
    bests: tuple[int, ...]  # by hand


Deeds = tuple[tuple[int, int, str], ...]  # what a rule asks about: a side, a hand, and what that did


class Won(NamedTuple):
    winner: int
    spent: tuple[Spent, Spent]
    deeds: Deeds = ()


Hands = tuple[Hand, ...]
OnTable = Rolled | Spread  # the second is for a side that has re-rolls, but not of natural 1s
Rerolls = tuple[tuple[int, ...], ...]  # for each re-roll of one die, the hands that may take it; narrowest first
Left = tuple[Rerolls, ...]  # by side


def tidy(hands: Hands, top: int, bests: tuple[int, ...]) -> Rolled:
    """Forget the dice that no Might could lift above the best, so that equal positions meet."""
    pairs = zip(hands, bests, strict=False)
    return Rolled(
        top, tuple(best if best + hand.purse > top < 6 or is_six(hand, best) else IDLE for hand, best in pairs)
    )


def is_six(hand: Hand, score: int) -> bool:
    """Whether a score is a natural 6 that a rule asks about."""
    return hand.minds_six and score == hand.die.faces[-1]


def best_alone(so_far: Rolled, score: int, is_kept: bool) -> Rolled:
    top = max(so_far.top, score)
    return Rolled(top, (top if is_kept else IDLE,))


@lru_cache(maxsize=1024)
def side_dice(hands: Hands, may_drop: bool) -> Game[Rolled]:
    """Roll a side's dice. `may_drop`: a banner could re-roll a model's only die, so none of them can be forgotten."""

    if len(hands) == 1:
        is_kept = hands[0].purse > 0 or hands[0].minds_six
        return pool(hands[0].first_roll, hands[0].dice, Rolled(IDLE, ()), best_alone, is_kept)

    def roll(dice: Dice, so_far: Rolled) -> Hashable:
        hand = hands[len(so_far.bests)]
        best = dice.roll(pool(hand.first_roll, hand.dice, IDLE, max))
        top, bests = max(so_far.top, best), (*so_far.bests, best)
        so_far = Rolled(top, bests) if may_drop else tidy(hands, top, bests)
        return so_far if len(bests) == len(hands) else Then(roll, so_far)

    return Game(Then(roll, Rolled(IDLE, ())), sprawling=len(hands) > 3, inner=True)


@lru_cache(maxsize=8192)
def offers(hands: Hands, rolled: Rolled) -> Offers:
    """The side's score, then each higher one that Might can buy."""
    found = [Offer(rolled.top)]
    for score in range(rolled.top + 1, 7):
        ways = [Offer(score, score - best, index) for index, best in enumerate(rolled.bests)]
        found += sorted(way for way in ways if way.cost <= hands[way.hand].purse)[:1]
    return tuple(found)


@lru_cache(maxsize=8192)
def bidder(hands: Hands, rolled: Rolled) -> Bidder:
    dice = ((index, best, min(6, best + hands[index].purse)) for index, best in enumerate(rolled.bests) if best != IDLE)
    return Bidder(rolled.top, tuple(dice))


@lru_cache(maxsize=1024)
def reroll_options(hands: Hands, rerolls: Rerolls) -> list[tuple[int | None, str]]:
    """The dice worth re-rolling. A spare die costs nothing to re-roll, so it beats a like one without Might."""
    able = sorted({index for reroll in rerolls for index in reroll})

    def outdone(index: int, other: int) -> bool:
        hand, spare = hands[index], hands[other]
        as_good = all(theirs >= ours for ours, theirs in zip(hand.die.faces, spare.die.faces, strict=True))
        first = hand.dice == 1 or spare.purse or hand.die is not spare.die or other < index
        return bool(not hand.purse and other != index and spare.dice > 1 and as_good and first)

    useful = [index for index in able if len(rerolls) > 1 or not any(outdone(index, other) for other in able)]
    whose = {index: "a hero's lowest die" if hands[index].purse else "the lowest die" for index in useful}
    return [(None, "keep the dice"), *((index, f"re-roll {whose[index]}") for index in useful)]


def after_reroll(hands: Hands, rerolls: Rerolls, index: int) -> Rerolls:
    """The re-rolls left when a hand has taken one. No die is re-rolled twice."""
    taken = next(place for place, reroll in enumerate(rerolls) if index in reroll)
    left = (*rerolls[:taken], *rerolls[taken + 1 :])
    if hands[index].once:
        left = tuple(tuple(each for each in reroll if each != index) for reroll in left)
    return tuple(filter(None, left))


@lru_cache(maxsize=8192)
def banner_die(hands: Hands, rolled: Rolled, index: int, may_drop: bool) -> Die[Rolled]:
    """A side's dice after each face that a re-roll of one hand's lowest die can show."""

    def after(score: int) -> Rolled:
        best = score if hands[index].dice == 1 else max(score, rolled.bests[index])
        bests = replaced(rolled.bests, index, best)
        return tidy(hands, max(bests) if may_drop else max(rolled.top, score), bests)

    return Die(*map(after, hands[index].die.faces))


def rule_of_thumb(hands: Hands, rolled: Rolled, options: list[tuple[int | None, str]], losing: bool) -> int:
    """The re-roll to take in a duel too large to solve: a spare die, of the hero with most Might if possible."""
    worth = [
        (hands[index].dice > 1 or rolled.bests[index] < rolled.top, hands[index].purse, option)
        for option, (index, _) in enumerate(options)
        if index is not None
    ]
    spare, _, option = max(worth)
    return option if spare or losing else 0


def first_roll(hands: Hands, rerolls: Rerolls, may_drop: bool) -> Game[Rolled] | Game[Spread]:
    if rerolls and any(hand.keeps_ones for hand in hands):
        return spread_of(tuple((hand.dice, hand.die) for hand in hands), len(rerolls))
    return side_dice(hands, may_drop)


def for_bidding(hands: Hands, rolled: OnTable) -> Rolled:
    if isinstance(rolled, Rolled):
        return rolled
    return tidy(hands, rolled.top, tuple(hand.best for hand in rolled.hands))


def options_without_ones(rolled: Spread, rerolls: Rerolls, by_eye: bool, losing: bool) -> list[tuple[int | None, str]]:
    """By eye there is one option: a spare die if there is one, or any die for a side that is losing."""
    keep = (None, "keep the dice")
    able = sorted({index for reroll in rerolls for index in reroll if rolled.hands[index].loose})
    if not by_eye:
        return [keep, *((index, "re-roll the lowest die that is not a 1") for index in able)]
    worth = [index for index in able if rolled.is_spare(index)]
    if losing:
        worth += able
    return [(worth[0], "re-roll the lowest die that is not a 1")] if worth else [keep]


class Duel:
    def __init__(
        self, sides: tuple[Hands, Hands], rerolls: tuple[Rerolls, Rerolls], tie: int, price: float, play: str
    ) -> None:
        self.sides, self.rerolls, self.tie, self.price, self.play = sides, rerolls, tie, price, play
        self.may_drop = [
            any(hands[index].dice == 1 for reroll in own for index in reroll)
            for hands, own in zip(sides, rerolls, strict=True)
        ]
        self.unaided = not any(rerolls) and not any(hand.purse for hands in sides for hand in hands)
        self.rolls: list[Game[Any]] = list(map(first_roll, sides, rerolls, self.may_drop))

    def goals(self, won: Won, turn: int) -> list[tuple[float, ...]]:
        costs = (sum(cost for _, cost in spent) for spent in won.spent)
        return [((won.winner == side) - self.price * cost, -cost) for side, cost in enumerate(costs)]

    def roll(self, dice: Dice) -> Hashable:
        a, b = dice.roll(self.rolls[0], "Side a's duel die"), dice.roll(self.rolls[1], "Side b's duel die")
        if self.unaided:
            return self.settle(dice, Offer(a.top), Offer(b.top))
        first = behind(a.top, b.top, self.tie)
        return self.offer_reroll(a, b, (first, 1 - first), self.rerolls)

    def offer_reroll(self, a: OnTable, b: OnTable, queue: tuple[int, ...], left: Left) -> Then:
        """`queue` holds the sides that have yet to pass on the dice as they lie."""
        if queue := tuple(side for side in queue if left[side]):
            return Then(self.reroll, a, b, queue, left)
        return self.after_rerolls(a, b, left)

    def after_rerolls(self, a: OnTable, b: OnTable, left: Left) -> Then:
        return self.open_bidding(for_bidding(self.sides[0], a), for_bidding(self.sides[1], b), ())

    def open_bidding(self, a: Rolled, b: Rolled, deeds: Deeds) -> Then:
        if self.play == BEST:
            bidders = bidder(self.sides[0], a), bidder(self.sides[1], b)
            return Then(self.speak, standing(*bidders, behind(a.top, b.top, self.tie), False, self.tie), deeds)
        return Then(self.bid, offers(self.sides[0], a), offers(self.sides[1], b), deeds)

    def left_after(self, left: Left, side: int, index: int) -> Left:
        return replaced(left, side, after_reroll(self.sides[side], left[side], index))

    def reroll(self, dice: Dice, a: OnTable, b: OnTable, queue: tuple[int, ...], left: Left) -> Hashable:
        side = queue[0]
        standing = {0: "when losing", 6: "when winning"}.get(sixths(side, a.top, b.top, self.tie), "on a dead tie")
        hands, rolled = self.sides[side], (a, b)[side]
        losing = standing != "when winning"
        if isinstance(rolled, Spread):
            options = options_without_ones(rolled, left[side], self.play == BY_EYE, losing)
        else:
            options = reroll_options(hands, left[side])
            if self.play == BY_EYE:
                options = [options[rule_of_thumb(hands, rolled, options, losing)]]
        index = dice.choose(Decision(options, f"Side {SIDES[side]}'s re-roll", standing, player=side))
        if index is None:
            return self.offer_reroll(a, b, queue[1:], left)
        if isinstance(rolled, Spread):
            rolled = dice.roll(rolled.after_reroll(index, hands[index].die), "Re-roll")
        else:
            rolled = dice.roll(banner_die(hands, rolled, index, self.may_drop[side]), "Re-roll")
        a, b = (a, rolled) if side else (rolled, b)
        first = behind(a.top, b.top, self.tie)
        return self.offer_reroll(a, b, (first, 1 - first), self.left_after(left, side, index))

    def bid(self, dice: Dice, a: Offers, b: Offers, deeds: Deeds) -> Won:
        first = behind(a[0].score, b[0].score, self.tie)
        ends = eager_bidding(a, b, first, False, self.tie, self.price)
        for side, own in enumerate((a, b)):
            best = (a[0].score, own[-1].score) if side else (own[-1].score, b[0].score)
            if sixths(side, *best, self.tie) > sixths(side, a[0].score, b[0].score, self.tie):
                self.explain_bid(dice, side, ends[side], sixths(side, a[-1].score, b[-1].score, self.tie))
        return self.settle(dice, *ends)._replace(deeds=deeds)

    def settle(self, dice: Dice, a: Offer, b: Offer) -> Won:
        winner = self.winner(dice, a.score, b.score)
        dice.say("The duel ends {} to {}, and side {} wins", a.score, b.score, SIDES[winner])
        return Won(winner, (a.spent, b.spent))

    def winner(self, dice: Dice, a: int, b: int) -> int:
        chance = sixths(0, a, b, self.tie)
        return int(not (dice.roll(AT_LEAST[7 - chance], "Roll-off, high for side a") if 0 < chance < 6 else chance))

    def speak(self, dice: Dice, now: Bids, deeds: Deeds) -> Hashable:
        """One side's turn in a bidding that is left open."""
        if now.side is None:
            winner = self.winner(dice, now.a.top, now.b.top)
            dice.say("Side {} wins the duel", SIDES[winner])
            return Won(winner, (now.a.spent, now.b.spent), deeds)
        gap = now.a.top + now.b.top  # the lower counts as 0
        occasion = f"behind by {gap}" if gap else "on equal scores"
        following, cost = dice.choose(
            Decision(bids(now, self.tie), f"Side {SIDES[now.side]}'s Might in the duel", occasion, player=now.side)
        )
        if cost:
            dice.say("Side {} spends {} Might", SIDES[now.side], cost)
        return Then(self.speak, following, deeds)

    def explain_bid(self, dice: Dice, side: int, bid: Offer, at_the_limit: int) -> None:
        occasion = {0: "when the enemy can outbid you", 6: "when you can outbid the enemy"}
        words = "spend just enough Might" if bid.cost else "keep your Might"
        topic = f"Side {SIDES[side]}, not winning the duel"
        dice.choose(Decision([(None, words)], topic, occasion.get(at_the_limit, "when you can force a roll-off")))
        if bid.cost:
            dice.say("Side {} spends {} Might", SIDES[side], bid.cost)


@lru_cache(maxsize=1024)
def duel(sides: tuple[Hands, Hands], rerolls: tuple[Rerolls, Rerolls], tie: int, price: float, play: str) -> Game[Won]:
    rules, solved = Duel(sides, rerolls, tie, price, play), any(rerolls) and play == EAGER
    return Game(Then(rules.roll), rules.goals if solved else None, sprawling=not solved and play != BEST, inner=True)
