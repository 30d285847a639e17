"""Might that a lucky roll makes free."""

from typing import Any

from ...engine.dice import AT_LEAST, Then
from ...engine.large.pieces import Go, Position, Roll, resume
from ...models.resolver import Ruling, ask
from .fighters import Fighter, Spot, left_with, vitals_of
from .line_up import LineUp


def with_free_point(fighter: Fighter, passed: bool) -> Fighter:
    return left_with(fighter, fighter.body.vitals._replace(free=int(passed)))


def repaid(fighter: Fighter, most: int) -> Fighter:
    vitals = fighter.body.vitals
    return left_with(fighter, vitals._replace(might=min(most, vitals.might + 1)))


class Refunds:
    """Each phase goes on with `then` when it is done."""

    def __init__(self, line_up: LineUp) -> None:
        self.line_up, self.exist = line_up, "refund" in line_up.points

    def ruling(self, position: Position, spot: Spot) -> Ruling:
        return ask("refund", self.line_up.scene(self.line_up.poses(position), spot))

    def first_points(self, position: Position, then: Then, done: int = 0) -> Any:
        """The roll for a round's first point is made as the round begins, since Might is spent inside smaller games."""
        for index, spot in enumerate(self.line_up.spots[done:], done):
            ruling = self.ruling(position, spot)
            if ruling.has("first_point") and not self.line_up.who(spot).free_might:
                rest = Then(self.first_points, then, index + 1)
                if not self.line_up.look(position, spot, vitals_of).might:
                    return self.rolled(rest, spot, False)
                die = AT_LEAST[ruling.least("first_point")]
                return Roll(die, Then(self.rolled, rest, spot), ruling.source("first_point"))
        return resume(position, then)

    def rolled(self, then: Then, spot: Spot, passed: bool) -> Go:
        return Go(then, (self.line_up.change(spot, with_free_point, passed),))

    def heroic_action(self, position: Position, then: Then, spot: Spot) -> Any:
        """After a model has paid for one."""
        ruling = self.ruling(position, spot)
        if not ruling.has("heroic_action"):
            return resume(position, then)
        die = AT_LEAST[ruling.least("heroic_action")]
        return Roll(die, Then(self.repay, then, spot), ruling.source("heroic_action"))

    def repay(self, then: Then, spot: Spot, passed: bool) -> Go:
        return Go(then, (self.line_up.change(spot, repaid, self.line_up.who(spot).start.vitals.might),) * passed)
