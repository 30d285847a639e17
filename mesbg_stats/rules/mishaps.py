"""Falling and burning: harm that no enemy rolls for."""

from collections.abc import Hashable
from typing import NamedTuple

from ..engine.dice import Dice, NextTurn, Then
from ..engine.game import Game
from ..units.model import Model
from .figure import BLAZE_STRENGTH, FALLING_STRENGTH, Figure
from .table import Table
from .vitals import Body
from .ways import falling_hits


class Hurt(NamedTuple):
    outcome: str
    wounds: int
    might_spent: int


class Mishap:
    def __init__(self, table: Table, model: Model) -> None:
        self.table, self.figure = table, Figure(table, model)

    def ending(self, dice: Dice, body: Body) -> Hurt:
        outcome = "survived" if body.vitals.wounds else "slain"
        return Hurt(outcome, self.figure.wounds_lost(body), self.figure.might_spent(body))

    def goals(self, end: Hurt, turn: int) -> list[tuple[float, ...]]:
        return [((end.outcome == "survived") - self.table.price * end.might_spent, -end.wounds, -end.might_spent)]

    def fall(self, height: int) -> Game[Hurt]:
        figure, then = self.figure, Then(self.ending)
        if figure.model.mount:
            self.table.note("The rider takes the falling hits, and is Knocked Flying as well.")
            then = Then(figure.knock_down, then)
        hits = falling_hits(figure.model, height)
        return Game(Then(figure.hit, then, hits, FALLING_STRENGTH, False, figure.start), self.goals)

    def burn(self, turns: int) -> Game[Hurt]:
        if self.figure.model.mount:
            self.table.note("Only the rider burns.")
        at_once = self.table.edition.first_blaze
        start = Then(self.figure.hit, Then(self.end_phase), int(at_once > 0), at_once, False, self.figure.start)
        return Game(start, self.goals, turns)

    def end_phase(self, dice: Dice, body: Body) -> Hashable:
        return self.figure.hit(dice, Then(self.burn_on), 1, BLAZE_STRENGTH, False, body)

    def burn_on(self, dice: Dice, body: Body) -> Hashable:
        ending = self.ending(dice, body)
        return NextTurn(Then(self.end_phase, self.figure.new_turn(body)), ending) if body.vitals.wounds else ending
