"""Batches of strikes: a batch's dice, then its Wounds one at a time, then the next batch."""

from collections.abc import Hashable
from functools import cache
from typing import Any, NamedTuple

from ....engine.dice import Then
from ....engine.large.pieces import Go, Position, Roll, resume
from ....rulebook.verbs import A_LOST_WOUND, A_STRIKE, ANY_WOUND
from ....support.errors import TooLarge
from ...figure import Figure
from ...vitals import Vitals
from ...wounds import COUNTLESS, Frailty, harm
from ..fighters import Fighter, Spot, paying, purse_of, ways_to_hold
from ..line_up import LineUp
from .eager import Aim, Plight, aim, eager_game
from .rolling import Landed, attack

# Best play explores a batch again for each way that its strikers' Might can stand. So many branches would be all the
# work that a fight is allowed, so it gives up at the first such batch.
MOST_BRANCHES_AHEAD = 500_000

Told = tuple[tuple[Spot, str], ...]


class Target:
    """A rider or its mount, as some strikes find it."""

    def __init__(self, spot: Spot, on_mount: bool, figure: Figure) -> None:
        self.spot = spot
        self.on_mount = on_mount
        self.figure = figure
        self.frailty: Frailty = figure.frailty(on_mount)
        self.spends_will = bool(self.frailty.flees) or self.frailty.kept_will < COUNTLESS

    def vitals(self, fighter: Fighter) -> Vitals:
        """Without any Will that a Wound cannot touch, so that more of them are alike."""
        vitals = self.figure.target(fighter.body, self.on_mount)
        return vitals if self.spends_will or not vitals.will else vitals._replace(will=0)

    def enough(self, fighter: Fighter, most: int) -> int:
        """The Wounds that are sure to slay it, up to the most that can come; none if it is slain."""
        vitals = self.figure.target(fighter.body, self.on_mount)
        return vitals.wounds and min(most, self.frailty.enough(vitals))

    def left(self, fighter: Fighter, vitals: Vitals) -> Fighter:
        if not self.spends_will and (will := self.figure.target(fighter.body, self.on_mount).will):
            vitals = Vitals(vitals.wounds, vitals.fate, vitals.might, will, *vitals[4:])
        return fighter.having(self.figure.after(fighter.body, self.on_mount, vitals))


class Onslaught:
    """Some strikers' batches, each at the first target that is still alive, and the step that follows them."""

    def __init__(
        self,
        then: Then,
        payers: tuple[Spot | None, ...],
        targets: tuple[Target, ...],
        aims: tuple[Aim, ...],
        tells: frozenset[str],
        missed: Then | None,
    ) -> None:
        self.then, self.targets, self.aims = then, targets, aims
        self.payers = payers  # whose Might helps each blow
        self.tells = tells  # if any, `then` is given the riders to which each of these has come
        self.missed = missed  # after a batch that fails to wound a rider: given it, the next step and the last
        self.side = 1 - targets[0].spot[0]


class StrikeBatch(NamedTuple):
    """How far an onslaught has come."""

    onslaught: Onslaught
    batches: int  # still to be rolled
    rerolls: tuple[int, ...]
    target: int = 0
    hurt: Told = ()

    def telling(self, what: str) -> "StrikeBatch":
        """With a note of what has come to its present target, if that is asked."""
        target = self.onslaught.targets[self.target]
        if what not in self.onslaught.tells or target.on_mount or (target.spot, what) in self.hurt:
            return self
        return self._replace(hurt=(*self.hurt, (target.spot, what)))


class StrikeBatches:
    def __init__(self, line_up: LineUp) -> None:
        self.line_up = line_up
        self.price = line_up.terms.price
        # Targets and onslaughts that are alike are one object, so that equal steps meet and are quick to compare.
        self.targets: dict[Hashable, Target] = {}
        self.onslaught = cache(Onslaught)

    def target(self, spot: Spot, on_mount: bool, figure: Figure) -> Target:
        """What was declared in the round is told apart only if it changes how the model takes a Wound."""
        key = (spot, on_mount, figure.frailty(on_mount), on_mount and figure.shares_fate())
        if key not in self.targets:
            self.targets[key] = Target(spot, on_mount, figure)
        return self.targets[key]

    def begin(
        self,
        then: Then,
        batches: int,
        payers: tuple[Spot | None, ...],
        aims: dict[tuple[Spot, bool, Figure], Aim],
        *,
        tells: frozenset[str] = frozenset(),
        missed: Then | None = None,
    ) -> Then:
        """The first step. Each aim is under its target: a model, whether its mount is meant, and its figure."""
        targets = tuple(self.target(*mark) for mark in aims)
        rerolls = tuple(max(each.blows[index].rerolls for each in aims.values()) for index in range(len(payers)))
        onslaught = self.onslaught(then, payers, targets, tuple(aims.values()), tells, missed)
        return self.following(StrikeBatch(onslaught, batches, rerolls if any(rerolls) else ()))

    def following(self, batch: StrikeBatch) -> Then:
        onslaught = batch.onslaught
        if batch.batches and batch.target < len(onslaught.targets):
            return Then(self.roll, batch)
        return onslaught.then.given(batch.hurt) if onslaught.tells else onslaught.then

    def purses(self, position: Position, onslaught: Onslaught) -> tuple[int, ...]:
        return tuple(self.line_up.look(position, spot, purse_of) if spot else 0 for spot in onslaught.payers)

    def plight(self, position: Position, batch: StrikeBatch, damage: tuple[int, ...]) -> Plight:
        """All that eager play thinks of."""
        onslaught, reach = batch.onslaught, slice(batch.target, batch.target + batch.batches + bool(damage))
        targets = tuple(self.line_up.look(position, each.spot, each.vitals) for each in onslaught.targets[reach])
        purses = self.purses(position, onslaught) if batch.batches else ()
        return Plight(onslaught.aims[reach], self.price, batch.batches, targets, purses, batch.rerolls, damage)

    def roll(self, position: Position, batch: StrikeBatch) -> Any:
        onslaught = batch.onslaught
        target = onslaught.targets[batch.target]
        aimed = onslaught.aims[batch.target]
        enough = self.line_up.look(position, target.spot, target.enough, aimed.most)
        if not enough:
            return resume(position, self.following(batch._replace(target=batch.target + 1)))
        purses = self.purses(position, onslaught)
        game = attack(aimed.blows, purses, batch.rerolls, enough)
        if self.line_up.solves(position):
            if game.graph.branches * ways_to_hold(purses) > MOST_BRANCHES_AHEAD:
                raise TooLarge("These strikes are too many for best play.")
        elif game.graph.slots:
            game = eager_game(self.plight(position, batch, ()))
        return Roll(game, Then(self.rolled, batch), first=onslaught.side)

    def rolled(self, batch: StrikeBatch, landed: Landed) -> Go:
        onslaught = batch.onslaught
        batches = batch.batches - 1 if landed.damage or not onslaught.aims[batch.target].chained else 0
        batch = StrikeBatch(onslaught, batches, landed.rerolls if batches else (), batch.target, batch.hurt)
        if onslaught.tells:
            batch = batch.telling(A_STRIKE).telling(ANY_WOUND if landed.damage else A_STRIKE)
        paid = zip(onslaught.payers, landed.spent, strict=True)
        changes = tuple(self.line_up.change(spot, paying, spent) for spot, spent in paid if spot and spent)
        if landed.damage:
            rest = batch if batches else self.only_wounds_left(batch)
            return Go(Then(self.wound, rest, landed.damage), changes)
        step, target = self.following(batch), onslaught.targets[batch.target]
        if onslaught.missed and not target.on_mount:
            step = onslaught.missed.given(target.spot, step, self.following(batch._replace(batches=0)))
        return Go(step, changes)

    def only_wounds_left(self, batch: StrikeBatch) -> StrikeBatch:
        """After the last dice, who struck and how is forgotten, so that equal Wounds meet."""
        onslaught = batch.onslaught
        target = onslaught.targets[batch.target]
        no_blows = aim((), target.frailty)
        ended = self.onslaught(onslaught.then, (), (target,), (no_blows,), onslaught.tells, None)
        return StrikeBatch(ended, 0, (), 0, batch.hurt)

    def wound(self, position: Position, batch: StrikeBatch, damage: tuple[int, ...]) -> Roll:
        onslaught = batch.onslaught
        target = onslaught.targets[batch.target]
        vitals = self.line_up.look(position, target.spot, target.vitals)
        game = harm(target.frailty, damage[:1], vitals, self.price)
        if (batch.batches or damage[1:]) and game.graph.slots and not self.line_up.solves(position):
            game = eager_game(self.plight(position, batch, damage))
        had = vitals.wounds if onslaught.tells and not target.on_mount else 0
        return Roll(game, Then(self.wounded, batch, damage[1:], had), first=onslaught.side)

    def wounded(self, batch: StrikeBatch, damage: tuple[int, ...], had: int, left: Vitals) -> Go:
        target = batch.onslaught.targets[batch.target]
        if left.wounds < had:
            batch = batch.telling(A_LOST_WOUND)
        if not left.wounds:
            batch, damage = batch._replace(target=batch.target + 1), ()
        step = Then(self.wound, batch, damage) if damage else self.following(batch)
        return Go(step, (self.line_up.change(target.spot, target.left, left),))
