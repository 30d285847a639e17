"""Casting a magical power, resisting it, and what it then does."""

from .codes import Fact, Hook, Never, Reroll
from .compiling import compiled
from .dice import d6
from .harm import inflict, throw_rider
from .records import Dice, ModelState, Rules, Ruling
from .rolls import face_of, makes_up
from .state import has_bit, own_ruling, pay_will, ruling, weights_of

FINAL = 7  # as a casting score: a natural 6 against which no Will can be spent


@compiled
def score_of(face: int, said: Ruling) -> int:
    """A natural 6 counts as a 6, whatever the modifiers."""
    if face == 6:
        return 6
    return min(6, max(1, face + said.add))


@compiled
def will_to_cast(rules: Rules, caster: ModelState) -> int:
    """The most Will that a model can spend on a power. A mount's is not for casting."""
    said = own_ruling(rules, Hook.CAST, caster)
    if said.forbid:
        return 0
    rider = rules.kinds[rules.kinds[caster.kind].on_foot]
    return max(0, min(caster.will, rider.will) + caster.free_will - said.keeps_last_will)


@compiled
def cast(rules: Rules, dice: Dice, caster: ModelState, needs: int, will: int) -> int:
    """Spend up to so much Will. Gives the score to resist, or 0 if the power fails."""
    said = own_ruling(rules, Hook.CAST, caster)
    will = min(will, will_to_cast(rules, caster))
    if not will:
        return 0
    pay_will(caster, will)

    count = will + said.dice
    rerolls = count if said.reroll == Reroll.FAILURES else min(count, said.one_die)
    spare_rerolls = min(rerolls, count - 1)  # to re-roll a spare die is to roll one more
    face = 0
    for _ in range(count + spare_rerolls):
        face = max(face, face_of(dice, said.reroll, 0))
    if rerolls == count and score_of(face, said) < needs:
        face = d6(dice)

    score = score_of(face, said)
    if not makes_up(rules, caster, needs - score):
        return 0
    if face == 6 and said.six_is_final:
        return FINAL
    return max(needs, score)


@compiled
def will_to_resist(rules: Rules, target: ModelState, said: Ruling, score: int) -> int:
    """Choose how much Will to spend: more against a higher score, less with free dice, and all that is free."""
    if score == FINAL:
        return 0
    weights = weights_of(rules, target)
    dice_wanted = 1
    if score >= weights.resist_three_dice_from:
        dice_wanted = 3
    elif score >= weights.resist_two_dice_from:
        dice_wanted = 2
    wanted = max(dice_wanted - said.dice, target.free_will)
    most = target.will + target.free_will - said.keeps_last_will
    return max(0, min(wanted, most))


@compiled
def resists(rules: Rules, dice: Dice, target: ModelState, caster: ModelState, score: int) -> bool:
    """Roll to resist, and then any saves. A natural 6 wins back the Will that bought its die."""
    said = ruling(rules, Hook.RESIST, target, caster, Fact.BY_MAGIC)
    if said.forbid:
        return True
    will = will_to_resist(rules, target, said, score)
    best_face = 0
    regained = 0
    for die in range(will + said.dice):
        face = d6(dice)
        best_face = max(best_face, face)
        if face == 6 and die < will:
            regained += 1
    pay_will(target, will - regained)
    if best_face and makes_up(rules, target, min(6, score) - score_of(best_face, said)):
        return True

    row = said.next
    while row:
        if d6(dice) >= rules.rulings[row].save:
            return True
        row = rules.rulings[row].next
    return False


@compiled
def is_under(rules: Rules, model: ModelState, code: int) -> bool:
    return has_bit(model.using, code)


@compiled
def take_effect(rules: Rules, dice: Dice, caster: ModelState, target: ModelState, code: int) -> None:
    """Harm an enemy, or put a friend under the power. `code` is from `Tables.powers`."""
    if rules.kinds[caster.kind].side == rules.kinds[target.kind].side:
        target.using |= 1 << code
        return
    said = ruling(rules, Hook.POWERS + code, caster, target, 0)
    is_fiery = said.never & Never.BURNT
    if is_fiery and own_ruling(rules, Hook.MODEL, target).never & Never.BURNT:
        return
    row = said.next
    while row:
        inflict(rules, dice, rules.rulings[row], caster, target, Fact.BY_MAGIC)
        row = rules.rulings[row].next
    throw_rider(rules, dice, target, 0)
