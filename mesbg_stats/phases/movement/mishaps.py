"""Falling and burning: harm that no enemy rolls for."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from ...engine.dice import Dice, NextTurn, Then
from ...engine.small.game import Game
from ...models.account import Line
from ...models.model import Model
from ...models.scene import Scene
from ..figure import FALLING_STRENGTH, Figure
from ..terms import Terms
from ..vitals import Body
from .leg_plans import falling_hits


class Hurt(NamedTuple):
    outcome: str
    wounds: int
    might_spent: int


class Mishap:
    def __init__(self, terms: Terms, model: Model) -> None:
        self.terms, self.figure = terms, Figure(terms, Scene(model))

    def ending(self, dice: Dice, body: Body) -> Hurt:
        outcome = "survived" if body.vitals.wounds else "slain"
        return Hurt(outcome, self.figure.wounds_lost(body), self.figure.might_spent(body))

    def goals(self, end: Hurt, turn: int) -> list[tuple[float, ...]]:
        return [((end.outcome == "survived") - self.terms.price * end.might_spent, -end.wounds, -end.might_spent)]

    def fall(self, height: int) -> Game[Hurt]:
        figure, then = self.figure, Then(self.ending)
        if figure.model.mount:
            then = Then(figure.knock_down, then)
        hits = falling_hits(figure.model, height)
        return Game(Then(figure.hit, then, hits, FALLING_STRENGTH, False, figure.start), self.goals)

    def fall_told(self) -> Iterator[Line | str]:
        yield from self.figure.hit_lines(FALLING_STRENGTH)
        if self.figure.model.mount:
            yield Line(self.figure.scene, ("knocked down",))
            yield "The rider takes the falling hits, and is Knocked Flying as well."

    def burn_told(self) -> Iterator[Line | str]:
        for effect in self.figure.lasting_harm():
            yield from self.figure.hit_lines(effect.get("strength"))
        if not self.figure.lasting_harm():
            yield f"{self.figure.model.name} cannot be Set Ablaze."
        elif self.figure.model.mount:
            yield "Only the rider burns."

    def burn(self, turns: int) -> Game[Hurt]:
        """For a model that is Set Ablaze."""
        at_once = self.terms.edition.first_blaze if self.figure.lasting_harm() else 0
        start = Then(self.figure.hit, Then(self.end_phase), int(at_once > 0), at_once, False, self.figure.start)
        return Game(start, self.goals, turns)

    def end_phase(self, dice: Dice, body: Body) -> Hashable:
        return self.figure.end_phase(dice, Then(self.burn_on), body)

    def burn_on(self, dice: Dice, body: Body) -> Hashable:
        ending = self.ending(dice, body)
        return NextTurn(Then(self.end_phase, self.figure.new_turn(body)), ending) if body.vitals.wounds else ending
