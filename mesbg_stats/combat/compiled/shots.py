"""One shot, a step at a time."""

from ...rulebook.verbs import D6_SHOTS
from .codes import Damage, Fact, Hook, Never
from .compiling import compiled, inlined
from .dice import d6
from .harm import afflict, throw_rider
from .piles import piled
from .records import Dice, ModelState, Rules, Ruling
from .rolls import face_of, held, intelligence_test, makes_up
from .saves import enough_for, suffer
from .state import as_stat, own_ruling, pay_will, purse, ruling, set_fact
from .wounding import chart, damage_of, defence_of, to_wound, with_rules

OF_ONE_SHOT = Fact.USED_WITS | Fact.ONE_TO_HIT | Fact.AT_WEAK_SPOT


@compiled
def shots(rules: Rules, archer: ModelState) -> int:
    """How many shots it has now: none without a missile weapon, or when a rule forbids it."""
    said = own_ruling(rules, Hook.TO_HIT, archer)
    if said.forbid or not rules.kinds[archer.kind].missile:
        return 0
    if said.as_wounds:
        return archer.wounds
    if said.shots == D6_SHOTS:
        return 6
    return max(1, said.shots, said.again_on_hit)


@compiled
def shots_forgone(rules: Rules, dice: Dice, archer: ModelState) -> int:
    """Roll for the number of its shots, if it does. Gives how many of the most that it could have are lost."""
    said = own_ruling(rules, Hook.TO_HIT, archer)
    if said.shots != D6_SHOTS:
        return 0
    face = d6(dice)
    if said.two_dice:
        face = max(face, d6(dice))
    return 6 - face


@compiled
def hit_modifier(aim: Ruling, cover: Ruling) -> int:
    if cover.natural_only:
        return 0
    if cover.only_on:
        return min(0, aim.add + cover.add)
    return aim.add + cover.add


@compiled
def hits(rules: Rules, dice: Dice, archer: ModelState, target: ModelState) -> bool:
    """Roll To Hit."""
    aim = ruling(rules, Hook.TO_HIT, archer, target, 0)
    cover = ruling(rules, Hook.SHOT_AT, target, archer, Fact.BY_SHOT)
    archer.facts &= ~OF_ONE_SHOT
    if aim.forbid or cover.forbid:
        return False
    stops_at_a_miss = aim.again_on_hit > 0 and not aim.shots
    if stops_at_a_miss and archer.facts & Fact.MISSED:
        return False

    shoot_value = max(2, aim.value or rules.kinds[archer.kind].shoot)
    needs = min(6, max(shoot_value + aim.worsens, cover.only_on))
    add = hit_modifier(aim, cover)
    face = face_of(dice, aim.reroll, min(6, needs - add))
    set_fact(archer, Fact.SIX_TO_HIT, face == 6 and aim.six_wounds > 0)
    if face == 1:
        archer.facts |= Fact.ONE_TO_HIT
    if cover.weak_spot and face == 6:
        archer.facts |= Fact.AT_WEAK_SPOT
    short = needs - held(rules, face + add)
    if face == 6 or short <= 0:
        return True
    if not cover.natural_only and makes_up(rules, archer, short):
        return True
    archer.facts |= Fact.MISSED
    return False


@compiled
def gets_past(rules: Rules, dice: Dice, archer: ModelState, target: ModelState, needs: int) -> bool:
    """One In The Way roll."""
    said = ruling(rules, Hook.IN_THE_WAY, archer, target, 0)
    if said.passes or archer.facts & Fact.SIX_TO_HIT:
        return True
    needs = (said.needs or needs) - said.add
    short = needs - face_of(dice, said.reroll, needs)
    if said.wits and short > 0 and not archer.facts & Fact.USED_WITS:
        archer.facts |= Fact.USED_WITS
        return intelligence_test(rules, dice, archer, target, purse(rules, archer))
    return makes_up(rules, archer, short)


@compiled
def towers(rules: Rules, archer: ModelState, target: ModelState) -> bool:
    """Whether ordinary models are never In The Way of a target."""
    return ruling(rules, Hook.SHOT_AT, target, archer, Fact.BY_SHOT).towers > 0


@compiled
def stands_clear(rules: Rules, archer: ModelState, target: ModelState) -> bool:
    """Whether a target's combat is not In The Way."""
    return ruling(rules, Hook.SHOT_AT, target, archer, Fact.BY_SHOT).stands_clear > 0


@compiled
def hits_the_mount(rules: Rules, dice: Dice, archer: ModelState, target: ModelState) -> bool:
    if not target.mount_wounds or archer.facts & Fact.SIX_TO_HIT:
        return False
    if ruling(rules, Hook.IN_THE_WAY, archer, target, 0).picks_mark:
        return rules.kinds[archer.kind].at_the_mount > 0
    return not gets_past(rules, dice, archer, target, rules.kinds[target.kind].rider_on)


@inlined
def roll_to_wound(rules: Rules, dice: Dice, archer: ModelState, target: ModelState, said: Ruling, moment: int) -> int:
    if archer.facts & Fact.SIX_TO_HIT:
        return piled(1, damage_of(said))
    kind = rules.kinds[archer.kind]
    if said.harmless or (kind.fiery and own_ruling(rules, Hook.MODEL, target).never & Never.BURNT):
        return 0
    strength = said.at_strength or as_stat(kind.missile + said.strength)
    needs = with_rules(said, chart(rules, strength, defence_of(rules, target, archer, moment, 0)))
    might = purse(rules, archer)
    enough = enough_for(rules, target, archer, moment, damage_of(said)) if might else 0
    return to_wound(rules, dice, archer, said, 1, needs, might, enough)


@compiled
def shot_wounds(rules: Rules, dice: Dice, archer: ModelState, target: ModelState, said: Ruling, moment: int) -> int:
    """Roll To Wound, and give the piled Wounds."""
    wounds = roll_to_wound(rules, dice, archer, target, said, moment)
    if wounds and archer.facts & Fact.AT_WEAK_SPOT and ruling(rules, Hook.SHOT_AT, target, archer, moment).weak_spot:
        return piled(said.at_strength or rules.kinds[archer.kind].missile, Damage.PLAIN)
    return wounds


@compiled
def leave_mark(rules: Rules, dice: Dice, target: ModelState, said: Ruling) -> None:
    """What a hit does to a survivor, which always pays to escape it if it can."""
    if said.unless_fate and target.fate:
        target.fate -= 1
    elif said.unless_will and target.will + target.free_will > rules.kinds[target.kind].kept_will:
        pay_will(target, 1)
    else:
        afflict(rules, dice, target, said.inflicts, 0)
        if said.halves_fight:
            target.facts |= Fact.HALVED


@compiled
def wound_with_shot(rules: Rules, dice: Dice, archer: ModelState, target: ModelState, moment: int) -> Ruling:
    said = ruling(rules, Hook.SHOT, archer, target, moment)
    wounds = shot_wounds(rules, dice, archer, target, said, moment)
    if wounds:
        suffer(rules, dice, target, archer, moment, wounds)
    return said


@compiled
def land_shot(rules: Rules, dice: Dice, archer: ModelState, target: ModelState) -> None:
    """Rider or mount, To Wound, saves, and a thrown rider."""
    moment: int = Fact.BY_SHOT
    if target.mount_wounds and ruling(rules, Hook.SHOT, archer, target, moment).both:
        wound_with_shot(rules, dice, archer, target, moment | Fact.AT_MOUNT)
    elif hits_the_mount(rules, dice, archer, target):
        moment |= Fact.AT_MOUNT
    said = wound_with_shot(rules, dice, archer, target, moment)
    if target.wounds and (said.inflicts or said.halves_fight):
        leave_mark(rules, dice, target, said)
    if said.restores_might and not target.wounds:
        archer.might = rules.kinds[archer.kind].might
    throw_rider(rules, dice, target, 0)
