"""The To Wound chart, and what a Wound does: saves, Fate, damage and flight."""

from collections.abc import Hashable
from functools import cache, lru_cache
from typing import NamedTuple

from ..engine.dice import D3, END, Dice, Die, Rollable, Then
from ..engine.pool import pool
from ..engine.small.game import Game
from ..models.resolver import Ruling, ask
from ..models.scene import Scene
from ..rulebook.parts import Effect
from .choices import kept_will
from .courage import Nerve, hold_nerve, nerve
from .rolls import HOPELESS, Test, take, test
from .terms import Terms
from .vitals import Vitals

# What an unsaved Wound takes, in the order of least to most feared.
PLAIN, MIGHTY, BANE, MIGHTY_BANE, TRIPLE, OUTRIGHT = range(1, 7)
DAMAGE = {2: MIGHTY, "D3": BANE, 3: TRIPLE, "all": OUTRIGHT}
FIXED_DAMAGE = {PLAIN: 1, MIGHTY: 2, TRIPLE: 3}
ROLLED_DAMAGE = {BANE: D3, MIGHTY_BANE: Die(2, 2, 2, 2, 3, 3)}
COUNTLESS = 99

STAGES = ("To Wound", "Second die To Wound")
CANNOT = test("To Wound", (7,), might_helps=False, fixed=tuple((face, HOPELESS) for face in range(1, 7)))


def wound_chart(strength: int, defence: int) -> tuple[int, ...]:
    """The score of each die that a Wound needs; none if it cannot be done."""
    gap = defence - strength
    if gap >= 5:
        return (6, gap - 1) if gap <= 7 else ()
    return (max(3, 4 + (gap + 1) // 2),)


def needs_in_words(needs: tuple[int, ...]) -> str:
    return " then ".join(f"{need}+" for need in needs) or "cannot wound"


def defence_of(scene: Scene, change: int = 0) -> int:
    """The Defence of the model, or of its mount if that is the target."""
    model, ruling = scene.model, ask("defence", scene)
    defence = model.mount.defence if model.mount and "at a mount" in scene.facts else ruling.most("set", model.defence)
    return min(10, max(1, defence + ruling.total("add") + change))


def only_natural(terms: Terms, needs: tuple[int, ...]) -> tuple[int, ...]:
    """The natural scores that wound a model on Heroic Defence."""
    return (6,) * len(needs) if terms.edition.heroic_defence_needs_two_sixes else (6, *needs[1:])[: len(needs)]


def worst_of(*damages: int) -> int:
    return MIGHTY_BANE if max(damages) == BANE and MIGHTY in damages else max(damages)


def damage_of(ruling: Ruling) -> int:
    return worst_of(PLAIN, *(DAMAGE[each] for each in ruling.all("damage")))


def strength_with(ruling: Ruling, strength: int) -> int:
    """The Strength of a strike or a shot, after the rules on that roll."""
    return ruling.most("at_strength") or max(1, min(10, strength + ruling.total("strength")))


def needs_with(ruling: Ruling, needs: tuple[int, ...]) -> tuple[int, ...]:
    most = ruling.least("needs_at_most")
    return (most,) if most and (len(needs) != 1 or needs[0] > most) else needs


def ruled_to_wound(terms: Terms, ruling: Ruling, needs: tuple[int, ...]) -> tuple[Test, ...]:
    """The dice of a strike or a shot, with its modifiers and re-rolls, and any natural score that always wounds."""
    sure = ruling.least("natural")
    if sure and len(needs) != 1:
        return to_wound(terms, (sure,), 0, ruling.reroll, natural=True)
    return to_wound(terms, needs, ruling.total("add"), ruling.reroll, sure=sure)


def to_wound(
    terms: Terms, needs: tuple[int, ...], modifier: int = 0, reroll: str = "", *, natural: bool = False, sure: int = 0
) -> tuple[Test, ...]:
    """The dice of one To Wound roll. With `natural`, neither modifiers nor Might count. Faces from `sure` up wound."""
    fixed = ((1, HOPELESS),) if "ones-always-fail" in terms.readings else ()
    fixed += tuple((face, 6) for face in range(sure or 7, 7))  # type: ignore[assignment]
    how = {"floor": terms.floor, "fixed": fixed, "might_helps": not natural}
    return tuple(
        test(name, (need,), 0 if natural else modifier, reroll, carries=carries, **how)
        for name, carries, need in zip(STAGES, (False, True), needs, strict=False)
    ) or (CANNOT,)


@cache
def all_pass(tests: tuple[Test, ...]) -> Rollable[int]:
    """Whether a hit that nobody's Might can help passes every test: 0 if not."""
    if len(tests) == 1:
        return tests[0].plain
    return Game(Then(lambda dice: int(all(dice.roll(each.plain, each.name) for each in tests))))


def count_up_to(so_far: int, passed: int, most: int) -> int:
    return min(most, so_far + bool(passed))


def wounding(tests: tuple[Test, ...], hits: int, most: int) -> Rollable[int]:
    """How many of some hits wound, up to the most that could matter."""
    return pool(all_pass(tests), hits, 0, count_up_to, min(hits, most))


class Frailty(NamedTuple):
    """What matters when a model is wounded."""

    fate: Test  # a second mark is the score that spends no point
    player: int
    saves: tuple[Test, ...] = ()  # rolled for each Wound, before Fate
    last_save: Test | None = None
    kept_will: int = COUNTLESS  # any Will above this is spent as Fate
    death: int = COUNTLESS  # the Wounds taken by what slays outright
    flees: Nerve | None = None  # the test that it takes for each Wound lost
    free_fate: int = COUNTLESS  # the mark of a Fate roll that spends no point

    def enough(self, vitals: Vitals) -> int:
        """So many Wounds are sure to slay it, so that more need not be counted."""
        if self.saves or self.last_save or self.free_fate < COUNTLESS:
            return COUNTLESS
        return vitals.wounds + vitals.fate + max(0, vitals.will - self.kept_will)


def save(effect: Effect, verb: str) -> Test:
    return test(effect.source, (effect.get(verb),), might_helps=effect.get("might_helps", False))


@lru_cache(maxsize=8192)
def frailty_of(terms: Terms, scene: Scene, player: int) -> Frailty:
    model, wounded, fate = scene.model, ask("wounded", scene), ask("fate", scene)
    free = min(6, max(4, fate.least("free_on") + fate.total("add"))) if fate.has("free_on") else COUNTLESS
    last = min(
        (each for each in wounded.effects if each.get("last_save")),
        key=lambda each: each.get("last_save"),
        default=None,
    )
    return Frailty(
        test("Fate", (4, free) if 4 < free < COUNTLESS else (4,), fate.total("add"), fate.reroll, floor=terms.floor),
        player,
        tuple(save(each, "save") for each in wounded.effects if each.get("save")),
        last and save(last, "last_save"),
        kept_will(model) if wounded.has("will_as_fate") else COUNTLESS,
        (model.wounds + 1) // 2 if wounded.has("halves_death") else COUNTLESS,
        nerve(scene, wounded.source("flees")) if wounded.has("flees") else None,
        free,
    )


@lru_cache(maxsize=8192)
def mount_frailty_of(terms: Terms, scene: Scene, player: int) -> Frailty:
    saves = tuple(save(each, "save") for each in ask("mount wounded", scene).effects if each.get("save"))
    return Frailty(test("Fate", (4,), 0, "", floor=terms.floor), player, saves)


def suffer(dice: Dice, then: Then, frailty: Frailty, damage: tuple[int, ...], vitals: Vitals) -> Hashable:
    """Take Wounds one at a time, and give `then` what is left of the model."""
    if not damage or not vitals.wounds:
        return then.given(vitals)
    for each in frailty.saves:
        saved, vitals = take(dice, each, vitals, frailty.player)
        if saved:
            return carry_on(then, frailty, damage[1:], vitals)
    if frailty.saves:
        return Then(trust_to_fate, then, frailty, damage, vitals)
    return trust_to_fate(dice, then, frailty, damage, vitals)


def trust_to_fate(dice: Dice, then: Then, frailty: Frailty, damage: tuple[int, ...], vitals: Vitals) -> Hashable:
    """A Wound that no save has stopped meets Fate, while that lasts."""
    if vitals.fate or vitals.will > frailty.kept_will:
        mark, vitals = take(dice, frailty.fate, vitals, frailty.player)
        if mark < frailty.free_fate:
            vitals = vitals._replace(fate=vitals.fate - 1) if vitals.fate else vitals._replace(will=vitals.will - 1)
        if mark:
            return carry_on(then, frailty, damage[1:], vitals)
        return Then(trust_to_fate if frailty.saves else suffer, then, frailty, damage, vitals)
    if damage[0] in ROLLED_DAMAGE:
        lost = dice.roll(ROLLED_DAMAGE[damage[0]], "Wounds lost (D3)")
    else:
        lost = FIXED_DAMAGE.get(damage[0], frailty.death)
    lost = min(lost, vitals.wounds)
    if lost == vitals.wounds and frailty.last_save:
        saved, vitals = take(dice, frailty.last_save, vitals, frailty.player)
        lost -= bool(saved)
    vitals = vitals.lose(lost)
    dice.say("Loses {} of its Wounds, and has {} left", lost, vitals.wounds)
    if frailty.flees:
        return Then(flee, then, frailty, damage[1:], lost, vitals)
    return carry_on(then, frailty, damage[1:], vitals)


def carry_on(then: Then, frailty: Frailty, damage: tuple[int, ...], vitals: Vitals) -> Then:
    return Then(suffer, then, frailty, damage, vitals) if damage and vitals.wounds else then.given(vitals)


def flee(dice: Dice, then: Then, frailty: Frailty, damage: tuple[int, ...], tests: int, vitals: Vitals) -> Hashable:
    """A Courage test for each Wound lost."""
    if not tests or not vitals.wounds or not frailty.flees:
        return carry_on(then, frailty, damage, vitals)
    stays, vitals = hold_nerve(dice, frailty.flees, vitals, frailty.player)
    return Then(flee, then, frailty, damage, tests - 1, vitals if stays else vitals.lose(vitals.wounds))


def to_survive(price: float, *vitals: Vitals) -> tuple[float, ...]:
    """The goals of whoever is being hurt: stay alive, lose fewer Wounds, keep Might."""
    might = sum(each.might for each in vitals)
    return sum(each.wounds > 0 for each in vitals) + price * might, sum(each.wounds for each in vitals), might


@lru_cache(maxsize=4096)
def harm(frailty: Frailty, damage: tuple[int, ...], vitals: Vitals, price: float) -> Game[Vitals]:
    """`suffer` as a game of its own, for when nothing follows that the target could save its Might for."""
    return Game(Then(suffer, END, frailty, damage, vitals), lambda left, turn: [to_survive(price, left)] * 2)
