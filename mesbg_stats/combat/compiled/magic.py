"""The rolls to cast a magical power and to resist it, and the harm that it then deals."""

from .codes import Fact, Hook, Never, Reroll
from .compiling import compiled, inlined
from .dice import d6
from .harm import inflict, throw_rider
from .records import Dice, ModelState, Rules, Ruling
from .rolls import face_of, makes_up
from .state import own_ruling, pay_will, row_of, ruling

FINAL = 7  # as a casting score: a natural 6 against which no Will can be spent


@compiled
def power_row(rules: Rules, caster: ModelState, target: ModelState, code: int) -> int:
    """The row of what a power does to a target. Each power has two pages, and this is the first."""
    return row_of(rules, Hook.POWERS + 2 * code, caster, target, 0)


@inlined
def power_ruling(rules: Rules, caster: ModelState, target: ModelState, code: int) -> Ruling:
    return rules.rulings[power_row(rules, caster, target, code)]


@compiled
def resist_ruling(rules: Rules, caster: ModelState, target: ModelState, code: int) -> Ruling:
    return ruling(rules, Hook.POWERS + 2 * code + 1, target, caster, Fact.BY_MAGIC)


@compiled
def is_immune(rules: Rules, caster: ModelState, target: ModelState, code: int) -> bool:
    is_fiery = power_ruling(rules, caster, target, code).never & Never.BURNT
    if is_fiery and own_ruling(rules, Hook.MODEL, target).never & Never.BURNT:
        return True
    return resist_ruling(rules, caster, target, code).immune > 0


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
def cast(rules: Rules, dice: Dice, caster: ModelState, needs: int, will: int, might: int) -> tuple[int, int]:
    """Spend so much Will, and up to so much Might. Gives the score to resist, or 0 if it fails; and the best die."""
    said = own_ruling(rules, Hook.CAST, caster)
    pay_will(caster, will)

    count = will + said.dice
    rerolls = count if said.reroll == Reroll.FAILURES else min(count, said.one_die)
    spare_rerolls = min(rerolls, count - 1)  # to re-roll a spare die is to roll one more
    face = 0
    for _ in range(count + spare_rerolls):
        face = max(face, face_of(dice, said.reroll, 0))
    if rerolls == count and score_of(face, said) < needs:
        face = d6(dice)

    short = needs - score_of(face, said)
    if short > might or not makes_up(rules, caster, short):
        return 0, face
    if face == 6 and said.six_is_final:
        return FINAL, face
    return max(needs, score_of(face, said)), face


@compiled
def will_to_resist(target: ModelState, said: Ruling, score: int) -> int:
    """The most Will that a model can spend against a casting score."""
    if score == FINAL or said.no_will:
        return 0
    return max(0, target.will + target.free_will - said.keeps_last_will)


@compiled
def resists(rules: Rules, dice: Dice, target: ModelState, said: Ruling, score: int, will: int, might: int) -> bool:
    """Roll to resist, and then any saves. A natural 6 wins back the Will that bought its die, unless that was free."""
    paid = max(0, will - target.free_will)
    pay_will(target, will)
    best_face = 0
    for die in range(will + said.dice):
        face = d6(dice)
        best_face = max(best_face, face)
        if face == 6 and die < paid:
            target.will += 1
    short = min(6, score) - score_of(best_face, said)
    if best_face and short <= might and makes_up(rules, target, short):
        return True

    row = said.next
    while row:
        if d6(dice) >= rules.rulings[row].save:
            return True
        row = rules.rulings[row].next
    return False


@compiled
def deal_harms(rules: Rules, dice: Dice, said: Ruling, caster: ModelState, target: ModelState, at_mount: bool) -> int:
    """Deal all that a power's ruling lists. Gives the facts that it inflicts."""
    moment = Fact.BY_MAGIC | (Fact.AT_MOUNT if at_mount else 0)
    inflicted = 0
    row = said.next
    while row:
        harm = rules.rulings[row]
        row = harm.next
        inflict(rules, dice, harm, caster, target, moment)
        inflicted |= harm.inflicts
    throw_rider(rules, dice, target, 0)
    return inflicted
