"""Courage and Intelligence tests: two dice, then Will, then Might."""

from collections.abc import Iterator
from operator import add
from typing import NamedTuple

from ..engine.dice import D6, Decision, Dice, Then
from ..engine.pool import pool
from ..engine.small.game import Game
from ..models.account import Line
from ..models.model import Model
from ..models.resolver import ask
from ..models.scene import Scene
from ..rulebook.verbs import FAILURES, ONES
from .rolls import WITHOUT_ONES, spend
from .terms import Terms
from .vitals import Vitals, free_might, free_will

HOOKS = ("courage", "might", "will")


class Nerve(NamedTuple):
    """A test on 2D6."""

    name: str
    needs: int  # after modifiers; 0 if the model passes without rolling
    reroll: str = ""
    will_helps: bool = True


class Tested(NamedTuple):
    outcome: str
    might_spent: int
    will_spent: int


def usable_will(model: Model) -> int:
    return model.store("will") + free_will(model)


def courage_needs(scene: Scene) -> int:
    """The score to reach before modifiers, on the best Courage that it may use."""
    values = (scene.model.courage, *ask("courage", scene).all("value"))
    return min(map(scene.model.edition.courage_needs, values))


def nerve(scene: Scene, name: str = "Courage", *, always: bool = False) -> Nerve:
    """A model's Courage test. `always` makes even the Fearless roll."""
    ruling = ask("courage", scene)
    if ruling.has("passes") and not (always or ruling.has("must_roll")):
        return Nerve(name, 0)
    return Nerve(name, max(2, courage_needs(scene) - ruling.total("add")), ruling.reroll)


def wits(scene: Scene, penalty: int = 0) -> Nerve:
    """A model's Intelligence test."""
    ruling = ask("intelligence", scene)
    needs = max(2, scene.model.intelligence + penalty - ruling.total("add"))
    return Nerve("Intelligence", 0 if ruling.has("passes") else needs, ruling.reroll, will_helps=False)


def courage_line(scene: Scene, name: str = "Courage") -> Line:
    return Line(scene, ("courage",), f"{name} ({courage_needs(scene)}+ on 2D6)")


def hold_nerve(dice: Dice, test: Nerve, vitals: Vitals, player: int = 0) -> tuple[bool, Vitals]:
    two_dice = pool(WITHOUT_ONES if test.reroll == ONES else D6, 2, 0, add)
    short = test.needs and test.needs - dice.roll(two_dice, test.name)
    at_hand = (vitals.will + vitals.free_will) * test.will_helps
    if short > 0 and test.reroll == FAILURES:
        options = ((True, "re-roll"), (False, "keep the dice"))
        if short > vitals.purse + at_hand or dice.choose(
            Decision(options, f"{test.name} re-roll", f"short by {short}", player=player)
        ):
            short = test.needs - dice.roll(two_dice, "Re-roll")
    will = min(short, at_hand)
    if short <= 0 or short > will + vitals.purse:
        return short <= 0, vitals
    cost = " and ".join(spend(points, what) for points, what in ((will, "Will"), (short - will, "Might")) if points)
    options = ((False, "accept the failure"), (True, cost))
    if dice.choose(Decision(options, test.name, f"short by {short}", player=player, by_eye=1)):
        return True, vitals.pay(short - will).pay_will(will)
    return False, vitals


class CourageTest:
    def __init__(self, terms: Terms, model: Model) -> None:
        self.terms, self.model, self.scene = terms, model, Scene(model)
        self.start = Vitals(model.wounds, 0, model.store("might"), usable_will(model), free_might(model))

    def game(self) -> Game[Tested]:
        return Game(Then(self.roll), self.goals)

    def roll(self, dice: Dice) -> Tested:
        passed, left = hold_nerve(dice, nerve(self.scene), self.start)
        will_spent = max(0, self.model.store("will") - left.will)
        return Tested("passed" if passed else "failed", self.start.might - left.might, will_spent)

    def goals(self, end: Tested, turn: int) -> list[tuple[float, ...]]:
        return [((end.outcome == "passed") - self.terms.price * end.might_spent, -end.might_spent, -end.will_spent)]

    def told(self) -> Iterator[Line | str]:
        yield courage_line(self.scene)
        yield Line(self.scene, ("might", "will", "profile"))
        if not nerve(self.scene).needs:
            yield f"{self.model.name} passes Courage tests without rolling."
