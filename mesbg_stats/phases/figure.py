"""A model in play: its tests, and the mishaps that every kind of question shares.

A phase here ends by giving `then` the model's `Body`.
"""

from collections.abc import Callable, Hashable, Iterator
from typing import Any

from ..engine.dice import AT_LEAST, END, Dice, Then
from ..engine.small.game import Game
from ..models.account import Line
from ..models.model import Model
from ..models.resolver import ask
from ..models.scene import Scene
from ..support.errors import Impossible
from .rolls import Test, take, test
from .terms import Terms
from .vitals import Body, Vitals, free_might, free_will
from .wounds import (
    PLAIN,
    Frailty,
    defence_of,
    frailty_of,
    mount_frailty_of,
    needs_in_words,
    only_natural,
    suffer,
    to_survive,
    to_wound,
    wound_chart,
    wounding,
)

FAILS, PASSES, EXCELS = 0, 2, 6  # the marks of a Jump, Leap, Climb, Swim or Thrown Rider test
JUMP, LEAP, CLIMB, SWIM, THROWN_RIDER = "Jump", "Leap", "Climb", "Swim", "Thrown Rider"
FALLING_STRENGTH = 3
HURT_HOOKS = ("wounded", "fate", "might", "profile")


class Figure:
    """`scene` is where the model stands, for the rules of those around it. Its facts say what is hurting it."""

    def __init__(self, terms: Terms, scene: Scene, player: int = 0, *, fighting: bool = False) -> None:
        self.terms, self.scene, self.player, self.fighting = terms, scene, player, fighting
        self.model = model = scene.model
        self.free_might = free_might(model, scene.facts & {"shooting"})
        self.known: dict[Hashable, Any] = {}
        will = model.store("will") if spends_will(model) else 0  # other Will never changes
        flees = any(each.get("flees") for each in model.effects.get("wounded", ()))
        spare_will = free_will(model) if flees else 0
        mount = Vitals(model.mount.wounds, model.mount.fate) if model.mount else None
        vitals = Vitals(model.wounds, model.fate, model.store("might"), will, self.free_might, spare_will)
        if model.mount and model.mount.has("Hero"):
            mount, vitals = Vitals(model.mount.wounds), vitals._replace(fate=model.store("fate"))
        self.start = Body(vitals, mount, model.has("prone", "paralysed") and not self.never("prone") and not mount)

    def remembered(self, work: Callable[..., Any], *arguments: Hashable) -> Any:
        key = (work, arguments)
        if key not in self.known:
            self.known[key] = work(self, *arguments)
        return self.known[key]

    def now(self, body: Body) -> Model:
        """The model as it stands: mounted, or on foot."""
        return self.model if body.mount else self.model.on_foot

    def seen(self, body: Body) -> Scene:
        return self.scene if body.mount or not self.model.mount else self.scene._replace(model=self.model.on_foot)

    def never(self, what: str) -> bool:
        return ask("model", self.scene).has("never", what)

    def new_turn(self, body: Body) -> Body:
        if will := self.start.vitals.free_will:
            body = body.having(body.vitals._replace(free_will=will))
        return body.having(body.vitals._replace(free=1)) if self.free_might else body

    def wounds_lost(self, body: Body) -> int:
        return self.model.wounds - body.vitals.wounds

    def might_spent(self, body: Body) -> int:
        return self.start.vitals.might - body.vitals.might - body.forfeit

    def unhorsed(self, body: Body) -> bool:
        return bool(self.model.mount) and not body.mount

    def afoot(self, body: Body, prone: bool = False) -> Body:
        """Without its mount. A Hero mount's points are spent before the rider's, and what is left goes with it."""
        vitals, model = body.vitals, self.model
        if not body.mount or not model.mount or not model.mount.has("Hero"):
            return Body(vitals, None, prone, body.forfeit)
        kept = {store: min(getattr(vitals, store), getattr(model, store)) for store in ("might", "will", "fate")}
        return Body(vitals._replace(**kept), None, prone, vitals.might - kept["might"])

    def price_of(self, action: str) -> int:
        return int(not ask("heroic action", self.scene).has("free", action))

    def declares(self, action: str) -> bool:
        """Whether the model was given a heroic action, which it must be able to pay for."""
        if not self.model.has(action):
            return False
        if self.start.vitals.purse < self.price_of(action):
            raise Impossible(f"{action} costs a point of Might, and '{self.model}' has none to spend.")
        return True

    def after_declaring(self, action: str) -> Vitals:
        if self.model.has(action) and {action, "all"} & set(ask("heroic action", self.scene).all("forbid")):
            raise Impossible(f"'{self.model}' cannot declare {action}.")
        return self.start.vitals.pay(self.declares(action) * self.price_of(action))

    def unlisted(self, *actions: str) -> Iterator[str]:
        """A note for each action that it was given and does not have."""
        model, ruling = self.model, ask("heroic action", self.scene)
        for action in filter(model.has, actions):
            if model.profile and action not in (
                *model.profile.heroic_actions,
                *ruling.all("allows"),
                *ruling.all("free"),
            ):
                yield f"{model.name}'s profile does not list {action}."

    def test(self, roll: str, body: Body, penalty: int = 0) -> Test:
        """Its Jump, Leap, Climb, Swim or Thrown Rider test."""
        return self.remembered(Figure.chart_test, roll, self.seen(body), penalty)  # type: ignore[no-any-return]

    def chart_test(self, roll: str, scene: Scene, penalty: int) -> Test:
        ruling = ask(roll.lower(), scene)
        if score := ruling.most("score"):
            return test(roll, (PASSES, EXCELS), fixed=tuple((face, score) for face in range(1, 7)))
        modifier = ruling.total("add") - penalty - self.stacks(roll)
        two_dice = ruling.has("two_dice", "best") - ruling.has("two_dice", "worst")
        how = {"floor": self.terms.floor, "two_dice": two_dice, "rerolls_sixes": ruling.has("reroll_sixes")}
        return test(roll, (PASSES, EXCELS), modifier, ruling.reroll, **how)

    def stacks(self, roll: str) -> bool:
        return roll == SWIM and "dwarf-armour-stacks" in self.terms.readings and self.model.has("heavy Dwarf armour")

    def take(self, dice: Dice, roll: str, body: Body, penalty: int = 0) -> tuple[int, Body]:
        mark, vitals = take(dice, self.test(roll, body, penalty), body.vitals, self.player)
        return mark, body.having(vitals)

    def frailty(self, on_mount: bool) -> Frailty:
        return (mount_frailty_of if on_mount else frailty_of)(self.terms, self.scene, self.player)

    def shares_fate(self) -> bool:
        return bool(self.model.mount and self.model.mount.has("Hero")) or ask("mount wounded", self.scene).has(
            "lends_fate"
        )

    def target(self, body: Body, on_mount: bool) -> Vitals:
        """The rider or the mount as a target. A rider who lends it his Fate lends his Might for those rolls."""
        if not on_mount:
            return body.vitals
        assert body.mount
        if not self.shares_fate():
            return body.mount
        return body.vitals._replace(wounds=body.mount.wounds, fate=body.mount.fate + body.vitals.fate)

    def after(self, body: Body, on_mount: bool, left: Vitals) -> Body:
        """The model after it was a target. A slain mount stays in place until the rider is thrown."""
        if not on_mount:
            return body.having(left)
        if not self.shares_fate():
            return body._replace(mount=left)
        fate = min(body.vitals.fate, left.fate)
        return Body(left._replace(wounds=body.vitals.wounds, fate=fate), Vitals(left.wounds, left.fate - fate))

    def wounded(self, dice: Dice, then: Then, damage: tuple[int, ...], on_mount: bool, body: Body) -> Hashable:
        """Take some Wounds, on the rider or on the mount."""
        if not damage:
            return then.given(body)
        rest = body if on_mount else body.having(Vitals(0))  # the rider's vitals travel alone, so that equal ones meet
        whole = Then(self.made_whole, then, on_mount, rest)
        return Then(suffer, whole, self.frailty(on_mount), damage, self.target(body, on_mount))

    def made_whole(self, dice: Dice, then: Then, on_mount: bool, body: Body, left: Vitals) -> Hashable:
        return then.given(self.after(body, on_mount, left))

    def hit_needs(self, strength: int, scene: Scene, on_mount: bool) -> tuple[tuple[int, ...], bool]:
        """The scores that a hit needs to wound it, and whether they must be natural."""
        scene = scene.stating("at a mount") if on_mount else scene
        needs = wound_chart(strength, defence_of(scene))
        natural = self.fighting and ask("struck", scene).has("natural_only")
        return only_natural(self.terms, needs) if natural else needs, natural

    def hit_tests(self, strength: int, scene: Scene, on_mount: bool) -> tuple[Test, ...]:
        needs, natural = self.hit_needs(strength, scene, on_mount)
        return to_wound(self.terms, needs, natural=natural)

    def hit(self, dice: Dice, then: Then, hits: int, strength: int, on_mount: bool, body: Body) -> Hashable:
        """Take hits that no enemy's Might can help: from a fall, a fire or a backlash."""
        if not hits or not body.vitals.wounds:
            return then.given(body)
        tests = self.remembered(Figure.hit_tests, strength, self.seen(body), on_mount)
        dice.say("Takes {} at Strength {}", "a hit" if hits == 1 else f"{hits} hits", strength)
        most = self.frailty(on_mount).enough(self.target(body, on_mount))
        return self.wounded(dice, then, (PLAIN,) * dice.roll(wounding(tests, hits, most), "To Wound"), on_mount, body)

    def end_phase(self, dice: Dice, then: Then, body: Body) -> Hashable:
        """Take the hits that come at the end of every turn, as from being Set Ablaze."""
        for effect in self.lasting_harm():
            then = Then(self.hit, then, effect.get("hits"), effect.get("strength"), False)
        return then.given(body)

    def lasting_harm(self) -> list[Any]:
        fireproof = self.never("Set Ablaze") or self.never("burnt")
        effects = ask("end phase", self.scene).effects
        return [each for each in effects if each.get("hits") and not (fireproof and "Set Ablaze" in each.names)]

    def knock_down(self, dice: Dice, then: Then, body: Body) -> Hashable:
        """Be knocked Prone. A rider is Knocked Flying."""
        if body.prone or not body.vitals.wounds or self.never("prone"):
            return then.given(body)
        ruling = ask("knocked down", self.seen(body))
        if ruling.has("save") and dice.roll(AT_LEAST[ruling.least("save")], ruling.source("save")):
            return then.given(self.afoot(body))
        dice.say("Knocked Flying" if body.mount else "Knocked Prone")
        return Then(self.hit, then, 1 if body.mount else 0, FALLING_STRENGTH, False, self.afoot(body, prone=True))

    def thrown(self, dice: Dice, then: Then, body: Body) -> Hashable:
        """The Thrown Rider chart. `then` is given the mark reached, too."""
        mark, body = self.take(dice, THROWN_RIDER, body)
        if mark == FAILS and not self.never("prone"):
            return Then(self.knock_down, then.given(mark), body._replace(mount=Vitals(0)))
        return then.given(mark, self.afoot(body))

    def check_saddle(self, dice: Dice, then: Then, body: Body) -> Hashable:
        """Throw a living rider whose mount has been slain."""
        if not body.mount or body.mount.wounds:
            return then.given(body)
        if body.vitals.wounds:
            return Then(self.thrown, Then(whatever_the_mark, then), body)
        return then.given(self.afoot(body))

    def alone(self, phase: Callable[..., Hashable], *arguments: Hashable) -> Game[Body]:
        """One of these phases as a game of its own, in which the model only tries to survive."""
        return self.remembered(Figure.lone_game, phase, arguments)  # type: ignore[no-any-return]

    def lone_game(self, phase: Callable[..., Hashable], arguments: tuple[Hashable, ...]) -> Game[Body]:
        return Game(Then(phase, END, *arguments), lambda body, turn: [to_survive(self.terms.price, body.vitals)] * 2)

    def test_line(self, roll: str, body: Body, *more: str) -> Line:
        title = roll if body.mount or not self.model.mount else f"{roll} on foot"
        return Line(self.seen(body), (roll.lower(),), title, (*more, *["−1 dwarf-armour-stacks"] * self.stacks(roll)))

    def hit_lines(self, strength: int, on_mount: bool = False) -> Iterator[Line]:
        scene = self.scene.stating("at a mount") if on_mount else self.scene
        needs = needs_in_words(self.hit_needs(strength, self.scene, on_mount)[0])
        whose = "the mount's Defence" if on_mount else "Defence"
        yield Line(scene, ("defence",), f"Strength {strength} hit on {whose} {defence_of(scene)} ({needs})")
        yield from self.hurt_lines(on_mount)

    def hurt_lines(self, on_mount: bool = False) -> Iterator[Line]:
        """What a Wound meets."""
        if on_mount:
            yield Line(self.scene, ("mount wounded", "thrown rider", "knocked down"))
        has_fate = self.start.vitals.fate or ask("wounded", self.scene).has("will_as_fate")
        yield Line(self.scene, tuple(hook for hook in HURT_HOOKS if has_fate or hook != "fate"))
        if ask("wounded", self.scene).has("flees"):
            yield Line(self.scene, ("courage",))


def spends_will(model: Model) -> bool:
    """Whether anything but magic and Courage tests can take its Will."""
    effects = (*model.effects.get("wounded", ()), *model.effects.get("fading", ()))
    return any(each.get("flees") or each.get("will_as_fate") or each.get("loses_will") for each in effects) or any(
        part.cost.will for part in model.all_parts
    )


def whatever_the_mark(dice: Dice, then: Then, mark: int, body: Body) -> Hashable:
    return then.given(body)
