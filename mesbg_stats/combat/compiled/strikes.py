"""All that follows a won duel: knock-downs, the strikes, and the harm that comes after them."""

from .choices import choose_options
from .codes import Action, Fact, Hook, Special
from .compiling import compiled, inlined
from .dealing import EVERY_PLACE, all_deal, deal, unsaddle
from .dice import d3
from .fighters import fighter, look_round
from .records import NOBODY, Combat, Dice, Models, ModelState, Rules
from .state import has_bit, ruling
from .striking import all_strike
from .tricks import lose_stakes

AFTERMATH = 1 << Hook.AFTER_STRIKES | 1 << Hook.AFTER_LOSING | 1 << Hook.SLAIN | 1 << Hook.BACKLASH


@compiled
def roll_changes(rules: Rules, dice: Dice, models: Models, combat: Combat) -> None:
    """Roll what Heroic Strength and Piercing Strike add to Strength, and take from Defence."""
    for side in range(2):
        has_won = side == combat.winner
        for place in range(combat.engaged[side]):
            model = fighter(models, combat, side, place)
            model.change = 0
            if has_won and model.action == Action.STRENGTH:
                model.change += d3(dice)
            if rules.kinds[model.kind].special != Special.PIERCE:
                continue
            if not has_won:
                model.change -= d3(dice)
            elif rules.terms.piercing_die:
                model.change += d3(dice)
            else:
                model.change += 1


@compiled
def aftermath(rules: Rules, dice: Dice, models: Models, combat: Combat) -> None:
    """What the winners, the losers and the slain deal once the strikes are over."""
    losers = 1 - combat.winner
    fallen = 0
    for place in range(combat.engaged[losers]):
        if not fighter(models, combat, losers, place).wounds:
            fallen |= 1 << place
    all_deal(rules, dice, models, combat, Hook.AFTER_STRIKES, combat.winner, Fact.PRONE)
    all_deal(rules, dice, models, combat, Hook.AFTER_LOSING, losers, 0)
    for place in range(combat.engaged[losers]):
        if has_bit(fallen, place):
            deal(rules, dice, models, combat, Hook.SLAIN, fighter(models, combat, losers, place), EVERY_PLACE)
    all_deal(rules, dice, models, combat, Hook.BACKLASH, losers, 0)


@compiled
def fade(rules: Rules, model: ModelState, has_won: bool) -> None:
    """Lose a Will for having fought, at most once in a turn, and be gone with the last."""
    if not model.wounds or model.facts & Fact.FADED:
        return
    moment = 0 if has_won else Fact.LOST_DUEL
    if ruling(rules, Hook.FADING, model, model, moment).loses_will:
        model.facts |= Fact.FADED
        model.will = max(0, model.will - 1)
        if not model.will:
            model.wounds = 0
            model.hurt_by = NOBODY


@inlined
def end_combat(rules: Rules, models: Models, combat: Combat) -> None:
    """Models fade, Prone winners stand, and a stun wears off."""
    for side in range(2):
        has_won = side == combat.winner
        for place in range(combat.engaged[side]):
            model = fighter(models, combat, side, place)
            if has_bit(combat.hooks, Hook.FADING):
                fade(rules, model, has_won)
            if has_won and not model.facts & Fact.PARALYSED:
                model.facts &= ~Fact.PRONE
            if model.stunned:
                model.stunned -= 1


@compiled
def strike(rules: Rules, dice: Dice, models: Models, combat: Combat) -> None:
    """The winners strike, at the enemies in the order that they joined. Mark the losers that are TRAPPED first."""
    look_round(rules, models, combat)
    if has_bit(combat.hooks, Hook.BEFORE_STRIKES):
        all_deal(rules, dice, models, combat, Hook.BEFORE_STRIKES, combat.winner, Fact.PRONE)
    if has_bit(combat.hooks, Hook.LATE_CHOICES):
        choose_options(rules, models, combat, Hook.LATE_CHOICES, combat.winner)
    if rules.terms.strength_die:  # the editions with special strikes
        roll_changes(rules, dice, models, combat)
    if has_bit(combat.hooks, Hook.DUEL):
        lose_stakes(rules, dice, models, combat)
    all_strike(rules, dice, models, combat)
    if combat.hooks & AFTERMATH:
        aftermath(rules, dice, models, combat)
    unsaddle(rules, dice, models, combat)
    end_combat(rules, models, combat)
