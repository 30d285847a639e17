"""What follows a won duel: knock-downs, strikes and their stand-ins, and the harm that comes after them."""

from . import at
from .blows import blows, mark_of, rends_better, reward
from .compiling import compiled
from .dice import d3, d6
from .fighters import all_deal, attacks_of, deal, harms_of, look_round, takes_part, unsaddle
from .harm import suffer
from .heroics import choose
from .records import (
    AT_MOUNT,
    BEST,
    BY_STRIKE,
    HELPLESS,
    LOST_DUEL,
    MORE_TO_COME,
    NOBODY,
    PARALYSED,
    PIERCE,
    PRONE,
    REND,
    SHIELDING,
    STRENGTH,
    STUN,
    Record,
    Records,
    Rules,
)
from .state import purse, ruling

# When a winner strikes. Those that can strike together do so last, and of them, heroes know what the others rolled.
NEVER, FIRST, APART, TOGETHER, WITH_MIGHT = range(5)
AFTERMATH = 1 << at.AFTER_STRIKES | 1 << at.AFTER_LOSING | 1 << at.BACKLASH
OWN_STRIKES = 1 << at.AFTER_WOUNDING | 1 << at.SLAYING


@compiled
def steel(rules: Rules, dice: Record, models: Records, combat: Record) -> None:
    """Roll what Heroic Strength and Piercing Strike add and take away."""
    for side in range(2):
        for place in range(combat.engaged[side]):
            model, won = models[combat.fighters[side, place]], side == combat.winner
            model.change = d3(dice) if won and model.action == STRENGTH and rules.terms.strength_die else 0
            if rules.kinds[model.kind].special == PIERCE:
                model.change += (d3(dice) if rules.terms.piercing_die else 1) if won else -d3(dice)


@compiled
def targets(rules: Rules, models: Records, combat: Record) -> int:
    """A bit for the place of each loser that can be struck."""
    marks = 0
    for place in range(combat.engaged[1 - combat.winner]):
        loser = models[combat.fighters[1 - combat.winner, place]]
        marks |= int(loser.wounds > 0 and not ruling(rules, at.STRUCK, loser, loser, 0).forbid) << place
    return marks


@compiled
def first_of(marks: int) -> int:
    place = 0
    while not marks >> place & 1:
        place += 1
    return place


@compiled
def reaches_support(rules: Rules, combat: Record, model: Record) -> bool:
    supported = combat.size[1 - combat.winner] > combat.engaged[1 - combat.winner]
    monster = rules.kinds[model.kind].monster and model.supports == NOBODY and not model.rends
    return bool(supported and monster and rules.terms.strikes_support)


@compiled
def turn_of(rules: Rules, models: Records, combat: Record, model: Record, marks: int) -> int:
    target, kind = models[combat.fighters[1 - combat.winner, first_of(marks)]], rules.kinds[model.kind]
    said, several = ruling(rules, at.STRIKE, model, target, 0), marks & marks - 1 > 0
    if not takes_part(models, model) or model.facts & PRONE or (model.facts & SHIELDING and not said.while_shielding):
        return NEVER
    model.rerolls, model.rends = said.one_die, kind.special == REND
    free = model.supports == NOBODY and not model.facts & (HELPLESS | SHIELDING)
    for place in range(combat.engaged[1 - combat.winner] if free and kind.points >> at.INSTEAD_OF_STRIKES & 1 else 0):
        loser = models[combat.fighters[1 - combat.winner, place]]
        if loser.wounds and harms_of(rules, at.INSTEAD_OF_STRIKES, model, loser):
            return FIRST
    if said.forbid:
        return NEVER
    if kind.play == BEST and kind.monster and free and not several and not kind.special:
        model.rends = rends_better(rules, model, target)
    if model.rends or kind.special == STUN:
        return FIRST
    if several or said.each_enemy or said.one_enemy or model.facts & SHIELDING or kind.at_the_mount:
        return APART
    if kind.points & OWN_STRIKES or reaches_support(rules, combat, model):
        return APART
    return WITH_MIGHT if purse(rules, model) else TOGETHER


@compiled
def strike_apart(rules: Rules, dice: Record, models: Records, combat: Record, model: Record, marks: int) -> None:
    """One winner's strikes: together at a lone enemy, and else one at a time at the first that lives."""
    lost = 1 - combat.winner
    target = models[combat.fighters[lost, first_of(marks)]]
    said = rules.rulings[0] if model.rends else ruling(rules, at.STRIKE, model, target, 0)
    left, wounded, slain = model.attacks + said.strikes, 0, 0
    if said.one_enemy and model.supports == NOBODY:
        left = min(model.attacks, attacks_of(rules, models, combat, combat.winner, model, True)) + said.strikes
    if said.each_enemy or model.facts & SHIELDING:
        left = combat.engaged[lost] if said.each_enemy else 1
    at_once = (model.rends or said.one_enemy or not marks & marks - 1) and not said.each_enemy
    while left and marks:
        place = first_of(marks)
        target, count = models[combat.fighters[lost, place]], left if at_once else 1
        moment, before = mark_of(rules, model, target) | MORE_TO_COME * (left > count), target.wounds
        wounds = blows(rules, dice, models, combat, model, target, count, 0, left > count)
        if wounds:
            suffer(rules, dice, target, model, moment, wounds)
        wounded |= int(0 < target.wounds < before) << place
        slain |= int(not target.wounds) << place
        if said.each_enemy or not (target.mount_wounds if moment & AT_MOUNT else target.wounds):
            marks &= ~(1 << place)
        left -= count
    for place in range(combat.engaged[lost] if slain and not model.rends else 0):
        target = models[combat.fighters[lost, place]]
        if slain >> place & 1:
            reward(rules, dice, model, target)
            for behind in range(
                combat.engaged[lost], combat.size[lost] if reaches_support(rules, combat, model) else 0
            ):
                supporter = models[combat.fighters[lost, behind]]
                if supporter.supports == target.number and supporter.wounds:
                    wounds = blows(rules, dice, models, combat, model, supporter, 1, 0, False)
                    suffer(rules, dice, supporter, model, mark_of(rules, model, supporter), wounds)
    if wounded and not model.rends and rules.kinds[model.kind].points >> at.AFTER_WOUNDING & 1:
        deal(rules, dice, models, combat, at.AFTER_WOUNDING, model, wounded)


@compiled
def all_strike(rules: Rules, dice: Record, models: Records, combat: Record) -> None:
    won, marks, turns = combat.winner, targets(rules, models, combat), 0
    for place in range(combat.size[won] if marks else 0):
        model = models[combat.fighters[won, place]]
        model.turn = turn_of(rules, models, combat, model, marks)
        turns |= 1 << model.turn
    wounds, last = 0, NOBODY
    for turn in range(FIRST, WITH_MIGHT + 1):
        for place in range(combat.size[won] if turns >> turn & 1 else 0):
            model = models[combat.fighters[won, place]]
            if model.turn != turn or not marks:
                continue
            target = models[combat.fighters[1 - won, first_of(marks)]]
            if turn >= TOGETHER:
                count = model.attacks + ruling(rules, at.STRIKE, model, target, 0).strikes
                caused = blows(rules, dice, models, combat, model, target, count, wounds, False)
                wounds, last = wounds + caused, model.number if caused else last
                continue
            instead = deal(rules, dice, models, combat, at.INSTEAD_OF_STRIKES, model, -1) if turn == FIRST else 0
            if instead > 1:
                return
            if not instead and rules.kinds[model.kind].special == STUN:
                needs = rules.terms.stun_monster_on if rules.kinds[target.kind].monster else rules.terms.stun_on
                target.stunned = 2 if d6(dice) >= needs else target.stunned
            elif not instead and (turn == APART or model.rends):
                strike_apart(rules, dice, models, combat, model, marks)
            marks = targets(rules, models, combat)
    if wounds:
        suffer(rules, dice, models[combat.fighters[1 - won, first_of(marks)]], models[last], BY_STRIKE, wounds)


@compiled
def rest(rules: Rules, models: Records, combat: Record) -> None:
    """Prone winners stand, and models that fade lose their Will."""
    for side in range(2):
        for place in range(combat.engaged[side]):
            model, won = models[combat.fighters[side, place]], side == combat.winner
            fades = combat.points >> at.FADING & 1 and model.wounds
            if fades and ruling(rules, at.FADING, model, model, 0 if won else LOST_DUEL).loses_will:
                model.will = max(0, model.will - 1)
                model.wounds *= model.will > 0
            if won and not model.facts & PARALYSED:
                model.facts &= ~PRONE
            model.stunned = max(0, model.stunned - 1)


@compiled
def strike(rules: Rules, dice: Record, models: Records, combat: Record) -> None:
    """The winners strike, at the enemies in the order that they joined. Mark the losers that are TRAPPED first."""
    won = combat.winner
    look_round(rules, models, combat)
    if combat.points >> at.BEFORE_STRIKES & 1:
        all_deal(rules, dice, models, combat, at.BEFORE_STRIKES, won, PRONE)
    if combat.points >> at.LATE_CHOICES & 1:
        choose(rules, models, combat, at.LATE_CHOICES, won)
    if rules.terms.strength_die:  # the editions with special strikes
        steel(rules, dice, models, combat)
    all_strike(rules, dice, models, combat)
    if combat.points & AFTERMATH:
        all_deal(rules, dice, models, combat, at.AFTER_STRIKES, won, PRONE)
        all_deal(rules, dice, models, combat, at.AFTER_LOSING, 1 - won, 0)
        all_deal(rules, dice, models, combat, at.BACKLASH, 1 - won, 0)
    unsaddle(rules, dice, models, combat)
    rest(rules, models, combat)
