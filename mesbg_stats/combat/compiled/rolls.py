"""Tests of one model: re-roll first, then modifiers, then Might."""

from .codes import ChargeTest, Fact, Hook, Reroll, Result
from .compiling import compiled, inlined
from .dice import d6
from .notes import Topic
from .plans import agrees
from .records import Dice, ModelState, Rules, Ruling
from .state import own_ruling, pay, pay_will, purse, ruling, weights_of


@inlined
def held(rules: Rules, score: int) -> int:
    """A modified score, kept from 1 to 6 if the edition says so."""
    if rules.terms.floor:
        return min(6, max(1, score))
    return score


@inlined
def is_rerolled(reroll: int, face: int, needs: int) -> bool:
    if reroll == Reroll.ONES:
        return face == 1
    return reroll != Reroll.NONE and face < needs


@compiled
def face_of(dice: Dice, reroll: int, needs: int) -> int:
    """A die after any re-roll. `needs` is the lowest face that succeeds, or 0 if the die does not fail by itself."""
    face = d6(dice)
    if is_rerolled(reroll, face, needs):
        return d6(dice)
    return face


@compiled
def makes_up(rules: Rules, model: ModelState, short: int) -> bool:
    """Whether a roll that falls so far short succeeds, with whatever Might that takes."""
    if short <= 0:
        return True
    if short > purse(rules, model):
        return False
    weights = weights_of(rules, model)
    if short > weights.most_might_on_a_roll or short * weights.might_price > 1:
        return False
    pay(model, short)
    return True


@compiled
def passes_with_might(rules: Rules, model: ModelState, topic: int, short: int) -> bool:
    """The same, unless a plan would rather keep the Might."""
    if 0 < short <= purse(rules, model) and not agrees(rules, model, topic, short, True):
        return False
    return makes_up(rules, model, short)


@compiled
def terrain_test(rules: Rules, dice: Dice, model: ModelState, hook: int) -> int:
    """The Result of a Jump, Leap, Climb, Swim or Thrown Rider test. Might only ever saves a failure."""
    said = own_ruling(rules, hook, model)
    face = d6(dice)
    if said.two_dice > 0:
        face = max(face, d6(dice))
    elif said.two_dice < 0:
        face = min(face, d6(dice))
    if is_rerolled(said.reroll, face, Result.PASSES - said.add) or (said.reroll_sixes and face == 6):
        face = d6(dice)
    score = said.score or held(rules, face + said.add)
    if score >= Result.EXCELS:
        return Result.EXCELS
    if passes_with_might(rules, model, Topic.THROWN_RIDER, Result.PASSES - score):  # the only one in a fight
        return Result.PASSES
    return Result.FAILS


@compiled
def courage_needs(rules: Rules, model: ModelState, said: Ruling, always_rolled: bool) -> int:
    """What 2D6 must reach, or 0 if the model passes without rolling."""
    if said.passes and not always_rolled and not said.must_roll:
        return 0
    kind = rules.kinds[model.kind]
    wounds_lost = kind.wounds - model.wounds
    bonus = said.add + said.per_wound * min(wounds_lost, said.up_to or wounds_lost)
    courage = kind.courage + model.courage_lost
    needs = min(courage, said.value or courage)
    return max(2, needs - bonus)


@compiled
def passes_2d6(rules: Rules, dice: Dice, model: ModelState, needs: int, reroll: int, will: int, might: int) -> bool:
    """Up to so much Will, and then so much Might, is spent whenever that passes the test."""
    if needs == 0:
        return True
    will = min(will, int(weights_of(rules, model).most_will_on_a_test))
    short = needs - face_of(dice, reroll, 0) - face_of(dice, reroll, 0)
    if reroll == Reroll.FAILURES and short > will + might:
        short = needs - d6(dice) - d6(dice)
    if short > will + might or not passes_with_might(rules, model, Topic.COURAGE, short - will):
        return False
    pay_will(model, max(0, min(short, will)))
    return True


@compiled
def courage_test_with(rules: Rules, dice: Dice, model: ModelState, might: int) -> bool:
    said = own_ruling(rules, Hook.COURAGE, model)
    needs = courage_needs(rules, model, said, False)
    will = 0 if said.no_will else model.will + model.free_will
    return passes_2d6(rules, dice, model, needs, said.reroll, will, might)


@compiled
def courage_test(rules: Rules, dice: Dice, model: ModelState) -> bool:
    return courage_test_with(rules, dice, model, purse(rules, model))


@compiled
def intelligence_test(rules: Rules, dice: Dice, model: ModelState, enemy: ModelState, might: int) -> bool:
    """With no enemy, give the model again."""
    said = ruling(rules, Hook.INTELLIGENCE, model, enemy, 0)
    needs = 0 if said.passes else rules.kinds[model.kind].intelligence - said.add
    return passes_2d6(rules, dice, model, needs, said.reroll, 0, might)


@compiled
def fears(rules: Rules, model: ModelState, enemy: ModelState) -> bool:
    """Whether a test, or a rule, can keep a model from charging that enemy."""
    own = ruling(rules, Hook.CHARGE, model, enemy, 0)
    theirs = ruling(rules, Hook.CHARGED, enemy, model, 0)
    return bool(own.test or own.forbid or theirs.test)


@compiled
def dares_charge(rules: Rules, dice: Dice, model: ModelState, enemy: ModelState) -> bool:
    """Take the tests that come before a charge."""
    own = ruling(rules, Hook.CHARGE, model, enemy, 0)
    theirs = ruling(rules, Hook.CHARGED, enemy, model, 0)
    if own.forbid:
        return False
    kind = rules.kinds[model.kind]
    tests = own.test | theirs.test

    if tests & (ChargeTest.COURAGE | ChargeTest.ALWAYS_ROLLED):
        moment = Fact.FOR_TERROR if theirs.test & ChargeTest.COURAGE else 0
        said = ruling(rules, Hook.COURAGE, model, enemy, moment)
        needs = courage_needs(rules, model, said, bool(tests & ChargeTest.ALWAYS_ROLLED))
        will = 0 if said.no_will else max(0, model.will - kind.kept_will) + model.free_will
        if not passes_2d6(rules, dice, model, needs, said.reroll, will, purse(rules, model)):
            return False

    if tests & ChargeTest.INTELLIGENCE:
        return intelligence_test(rules, dice, model, enemy, purse(rules, model))
    return True
