"""Reaching an enemy at the end of a route, and finding the nerve to charge it."""

from collections.abc import Hashable, Iterator

from ...engine.dice import Dice, Then
from ...models.account import Line
from ...models.model import Model
from ...models.resolver import ask
from ...models.scene import Scene
from ...support.errors import Impossible
from ..courage import Nerve, courage_line, hold_nerve, nerve, usable_will, wits
from ..terms import Terms
from ..vitals import Body
from .crossing import Crossing, Place
from .leg_plans import UPRIGHT, move_of
from .route import INCH, Leg

HOOKS = ("charge", "charged", "courage", "intelligence")
CONTROL_ZONE = INCH


class Charge(Crossing):
    """The tests are taken on arriving. A model that fails one tries again next turn."""

    success = "charged"

    def __init__(self, terms: Terms, model: Model, enemy: Model, route: tuple[Leg, ...]) -> None:
        if model.has("heavy object"):
            raise Impossible(f"'{model}' cannot charge while it carries a heavy object.")
        super().__init__(terms, model, route)
        start = self.figure.start
        self.figure.start = start.having(start.vitals._replace(will=usable_will(model)))
        self.enemy, self.scene = enemy, Scene(model, enemies=(enemy,), target=enemy)
        self.charged = self.scene.of_enemy(enemy).against(model)
        if ask("charge", self.scene).has("forbid"):
            raise Impossible(f"'{model}' cannot charge, because of {ask('charge', self.scene).source('forbid')}.")
        self.unseen = ask("charged", self.charged).has("test", "Intelligence")

    def fears(self, model: Model) -> Iterator[tuple[Scene, str, bool]]:
        """Each Courage test to take: its scene, its name, and whether it is rolled even by the Fearless."""
        scene = self.scene._replace(model=model)
        if ask("charged", self.charged.against(model)).has("test", "Courage"):
            yield scene.stating("for Terror"), "Courage for Terror", False
        for effect in ask("charge", scene).effects:
            if effect.get("test"):
                yield scene, f"Courage for {effect.source}", effect.get("test") != "Courage"

    def lunges(self, leg: int) -> bool:
        """A model that lands in its enemy's Control Zone must charge it."""
        ahead = self.route[leg:]
        on_foot = all(each.kind not in (*UPRIGHT, "gap", "river") for each in ahead)
        has_zone = not self.unseen and not self.enemy.has("prone", "in combat")
        return on_foot and has_zone and 0 < sum(each.length for each in ahead) <= CONTROL_ZONE

    def inches_away(self, place: Place) -> int:
        if not self.unseen:
            return 0
        ahead = [0 if leg.kind in UPRIGHT else leg.length for leg in self.route[place.leg :]]
        return (sum(ahead) - (place.along if ahead and ahead[0] else 0)) // INCH

    def arrive(self, dice: Dice, place: Place, body: Body) -> Hashable:
        model = self.figure.now(body)
        if not body.vitals.wounds or body.prone or place.whole > move_of(model):  # nobody charges on a Heroic March
            return self.end_turn(dice, place, body)
        tests = [nerve(scene, name, always=always) for scene, name, always in self.fears(model)]
        if self.unseen:
            tests.append(wits(self.scene, place.away))
        return Then(self.dare, tuple(tests), body)

    def dare(self, dice: Dice, tests: tuple[Nerve, ...], body: Body) -> Hashable:
        if not tests:
            return self.ending(dice, self.success, body)
        passed, vitals = hold_nerve(dice, tests[0], body.vitals)
        if passed:
            return Then(self.dare, tests[1:], body.having(vitals))
        return self.end_turn(dice, Place(len(self.route), 0), body)

    def told(self) -> Iterator[Line | str]:
        yield from super().told()
        yield from (Line(self.scene, ("charge", "will")), Line(self.charged, ("charged",)))
        for scene, name, always in self.fears(self.scene.model):
            yield courage_line(scene, name)
            if not nerve(scene, always=always).needs:
                yield f"{scene.model.name} passes Courage tests without rolling."
        if self.unseen:
            title = f"Intelligence to find an Invisible enemy ({self.scene.model.intelligence}+)"
            yield Line(self.scene, ("intelligence",), title, ("−1 for each inch away",))
