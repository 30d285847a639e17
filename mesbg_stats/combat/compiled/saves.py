"""What a Wound does: saves, Fate, damage and flight."""

from .codes import Damage, Fact, Hook
from .compiling import compiled, inlined
from .dice import d3, d6
from .notes import Topic
from .piles import count_in, how_many, piled
from .plans import agrees, digest
from .records import Dice, ModelState, Rules, Ruling
from .rolls import courage_test, face_of, held, makes_up, passes_with_might
from .state import purse, ruling, weights_of

COUNTLESS = 999
FATE_NEEDS = 4
MOST_KILLS = 99


@inlined
def least_taken(damage: int) -> int:
    """The Wounds that some Damage is sure to take."""
    if damage == Damage.OUTRIGHT:
        return COUNTLESS
    if damage == Damage.TRIPLE:
        return 3
    if damage == Damage.MIGHTY or damage == Damage.MIGHTY_BANE:
        return 2
    return 1


@compiled
def as_many_as(wounds: int, damage: int) -> int:
    """How many Wounds of some Damage some piled Wounds are sure to be worth."""
    if not wounds:
        return 0
    worth = 0
    for each in range(Damage.PLAIN, Damage.OUTRIGHT + 1):
        worth += count_in(wounds, each) * min(least_taken(each), least_taken(damage))
    return worth // least_taken(damage)


@inlined
def wounds_left(model: ModelState, moment: int) -> int:
    """Those of the model, or of its mount if that is the target."""
    return model.mount_wounds if moment & Fact.AT_MOUNT else model.wounds


@inlined
def when_wounded(rules: Rules, model: ModelState, enemy: ModelState, moment: int) -> Ruling:
    hook = Hook.MOUNT_WOUNDED if moment & Fact.AT_MOUNT else Hook.WOUNDED
    return ruling(rules, hook, model, enemy, moment)


@inlined
def has_riders_fate(rules: Rules, model: ModelState, said: Ruling, moment: int) -> bool:
    if not moment & Fact.AT_MOUNT:
        return True
    return bool(said.lends_fate or rules.kinds[model.kind].hero_mount)


@inlined
def fate_left(rules: Rules, model: ModelState, said: Ruling, moment: int) -> int:
    fate = 0
    if has_riders_fate(rules, model, said, moment):
        fate += model.fate
    if moment & Fact.AT_MOUNT:
        fate += model.mount_fate
    return fate


@compiled
def enough_for(rules: Rules, model: ModelState, enemy: ModelState, moment: int, damage: int) -> int:
    """So many Wounds are sure to slay a model."""
    said = when_wounded(rules, model, enemy, moment)
    if said.next or said.last_save:
        return COUNTLESS
    each_takes = least_taken(damage)
    enough = (wounds_left(model, moment) + each_takes - 1) // each_takes
    enough += fate_left(rules, model, said, moment)
    if said.will_as_fate:
        enough += model.will
    return enough


@inlined
def passes_a_save(rules: Rules, dice: Dice, model: ModelState, said: Ruling) -> bool:
    row = said.next
    while row:
        save = rules.rulings[row]
        row = save.next
        short = save.save - d6(dice)
        if short <= 0 or (save.might_helps and passes_with_might(rules, model, Topic.SAVE, short)):
            return True
    return False


@inlined
def spend_fate(model: ModelState, moment: int) -> None:
    if moment & Fact.AT_MOUNT and model.mount_fate:
        model.mount_fate -= 1
    elif model.fate:
        model.fate -= 1
    else:
        model.will -= 1


@inlined
def waits_for_next_fate(rules: Rules, model: ModelState, short: int, spare_fate: int, moment: int) -> bool:
    """Whether to let a poor Fate roll fail, and keep the Might for a better one."""
    if spare_fate <= 0 or moment & Fact.MORE_TO_COME:
        return False
    weights = weights_of(rules, model)
    return short >= weights.fate_waits_if_short_by and purse(rules, model) >= weights.fate_waits_with_might


@compiled
def passes_fate(
    rules: Rules, dice: Dice, model: ModelState, enemy: ModelState, said: Ruling, moment: int, more: int
) -> bool:
    """Roll Fate for one Wound until it passes or runs out. `more` Wounds are to come."""
    while True:
        left = fate_left(rules, model, said, moment)
        if said.will_as_fate:
            left += max(0, model.will - rules.kinds[model.kind].kept_will)
        if not left:
            return False
        fate = rules.rulings[0] if moment & Fact.AT_MOUNT else ruling(rules, Hook.FATE, model, enemy, moment)
        score = held(rules, face_of(dice, fate.reroll, FATE_NEEDS - fate.add) + fate.add)

        short = FATE_NEEDS - score
        if 0 < short <= purse(rules, model) and has_riders_fate(rules, model, said, moment):
            spare_fate = left - 1 - more
            has_other_hope = said.next > 0 or fate.free_on > 0
            is_doomed = spare_fate + wounds_left(model, moment) <= 0 and not has_other_hope
            keeps_might = is_doomed or waits_for_next_fate(rules, model, short, spare_fate, moment)
            detail = digest(digest(short, more), spare_fate + wounds_left(model, moment))
            if agrees(rules, model, Topic.FATE, detail, not keeps_might) and makes_up(rules, model, short):
                score = FATE_NEEDS

        is_free = fate.free_on > 0 and score >= min(6, max(FATE_NEEDS, fate.free_on + fate.add))
        if not is_free:
            spend_fate(model, moment)
        if score >= FATE_NEEDS:
            return True


@inlined
def wounds_taken(rules: Rules, dice: Dice, model: ModelState, said: Ruling, damage: int) -> int:
    if damage == Damage.BANE or damage == Damage.MIGHTY_BANE:
        return max(least_taken(damage), d3(dice))
    if damage == Damage.OUTRIGHT and said.halves_death:
        return (rules.kinds[model.kind].wounds + 1) // 2
    return least_taken(damage)


@inlined
def lose_wounds(rules: Rules, dice: Dice, model: ModelState, enemy: ModelState, said: Ruling, lost: int) -> None:
    """It may keep its last Wound, or flee."""
    lost = min(lost, model.wounds)
    if lost == model.wounds and said.last_save:
        short = said.last_save - d6(dice)
        if short <= 0 or (said.last_might and makes_up(rules, model, short)):
            lost -= 1
    model.wounds -= lost
    if enemy.number != model.number:
        model.hurt_by = enemy.number
        if not model.wounds:
            enemy.kills = min(MOST_KILLS, enemy.kills + 1)
    if said.flees:
        for _ in range(lost):
            if model.wounds and not courage_test(rules, dice, model):
                model.wounds = 0


@compiled
def suffer(rules: Rules, dice: Dice, model: ModelState, enemy: ModelState, moment: int, wounds: int) -> None:
    """Take piled Wounds, the worst first."""
    said = when_wounded(rules, model, enemy, moment)
    to_come = how_many(wounds)
    damage: int = Damage.OUTRIGHT
    while to_come and wounds_left(model, moment):
        while not count_in(wounds, damage):
            damage -= 1
        wounds -= piled(1, damage)
        to_come -= 1
        if passes_a_save(rules, dice, model, said) or passes_fate(rules, dice, model, enemy, said, moment, to_come):
            continue
        lost = wounds_taken(rules, dice, model, said, damage)
        if moment & Fact.AT_MOUNT:
            model.mount_wounds_taken += min(lost, model.mount_wounds)
            model.mount_wounds -= min(lost, model.mount_wounds)
        else:
            lose_wounds(rules, dice, model, enemy, said, lost)
