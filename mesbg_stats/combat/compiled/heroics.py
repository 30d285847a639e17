"""Declaring heroic actions, and the Might that a lucky roll makes free. `choices.py` chooses the actions."""

from .codes import Action, Fact, Hook
from .compiling import compiled
from .dice import d6
from .fighters import fighter, look_round
from .records import Combat, Dice, Models, ModelState, Rules
from .state import has_bit, own_ruling, pay, purse


@compiled
def is_free(rules: Rules, model: ModelState, action: int) -> bool:
    return has_bit(own_ruling(rules, Hook.HEROIC_ACTION, model).free, action)


@compiled
def can_call(rules: Rules, model: ModelState, action: int) -> bool:
    said = own_ruling(rules, Hook.HEROIC_ACTION, model)
    if has_bit(said.forbids, action):
        return False
    if has_bit(said.free, action):
        return True
    kind = rules.kinds[model.kind]
    knows_it = action == kind.action or has_bit(kind.actions | said.allows, action)
    return knows_it and purse(rules, model) > 0


@compiled
def call(rules: Rules, dice: Dice, model: ModelState, action: int) -> None:
    """Declare a heroic action, and pay for it."""
    if not is_free(rules, model, action):
        pay(model, 1)
        refunded_on = own_ruling(rules, Hook.REFUND, model).heroic_action
        if refunded_on and d6(dice) >= refunded_on:
            model.might = min(model.might + 1, rules.kinds[model.kind].might)
    model.action = action


@compiled
def copies_on(rules: Rules, model: ModelState, action: int) -> int:
    """The score on which a model may declare an enemy's action for nothing, or 0 if it may not."""
    said = own_ruling(rules, Hook.HEROIC_ACTION, model)
    if has_bit(said.forbids, action):
        return 0
    if action == Action.STRIKE and said.copies_strike:
        return min(said.copies_strike, said.copies or said.copies_strike)
    return said.copies


@compiled
def copied_action(rules: Rules, dice: Dice, models: Models, combat: Combat, side: int, model: ModelState) -> int:
    """Roll for the first enemy's action that a model can copy, unless it means to declare a different one."""
    for place in range(combat.engaged[1 - side]):
        action = fighter(models, combat, 1 - side, place).intended
        if action == Action.NONE or (model.intended and model.intended != action):
            continue
        needs = copies_on(rules, model, action)
        if needs:
            return action if d6(dice) >= needs else Action.NONE
    return Action.NONE


@compiled
def declare_intended(rules: Rules, dice: Dice, models: Models, combat: Combat) -> None:
    """Each engaged model that has no action yet copies an enemy's, or else declares its own `intended` if it can."""
    for side in range(2):
        for place in range(combat.engaged[side]):
            model = fighter(models, combat, side, place)
            if model.action or not model.wounds:
                continue
            model.action = copied_action(rules, dice, models, combat, side, model)
            if model.intended and not model.action and can_call(rules, model, model.intended):
                call(rules, dice, model, model.intended)
    look_round(rules, models, combat)


@compiled
def roll_for_free_might(rules: Rules, dice: Dice, model: ModelState) -> None:
    """See whether a model's first point of Might in this turn will be free. It rolls only once in a turn."""
    needs = own_ruling(rules, Hook.REFUND, model).first_point
    if not needs or model.facts & Fact.ROLLED_FOR_MIGHT:
        return
    model.facts |= Fact.ROLLED_FOR_MIGHT
    if model.might and not rules.kinds[model.kind].free and d6(dice) >= needs:
        model.free = 1
