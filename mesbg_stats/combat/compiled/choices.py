"""Choosing heroic actions, a rule's options and brutal attacks, by rule of thumb."""

from ...rulebook.verbs import ACTION_NUMBERS, FIGHT_ACTIONS
from .codes import Action, Fact, Hook, Never, Play
from .compiling import compiled
from .fighters import fighter, look_round, takes_part
from .heroics import can_call
from .options import can_use, first_option, use_option
from .records import Combat, Models, ModelState, Rules
from .state import has_bit, own_ruling, purse, ruling, strength_of, weights_of
from .weighing import action_by_eye
from .wounding import chart, defence_of, with_rules

ACTIONS_OF_A_FIGHT = tuple(ACTION_NUMBERS[name] for name in FIGHT_ACTIONS)


@compiled
def use_first_options(rules: Rules, hook: int, model: ModelState) -> None:
    """Use each rule's first option that could do something now, as soon as it can be paid for."""
    rules_seen = 0
    row = first_option(rules, hook, model)
    while row:
        option = rules.rulings[row]
        row = option.next
        if has_bit(rules_seen, option.slot):
            continue
        rules_seen |= 1 << option.slot
        spare_will = model.will - rules.kinds[model.kind].kept_will - weights_of(rules, model).will_kept_from_options
        is_too_dear = option.will_cost > max(0.0, spare_will)
        if can_use(rules, model, option) and not is_too_dear:
            use_option(model, option)


@compiled
def choose_options(rules: Rules, models: Models, combat: Combat, hook: int, side: int) -> None:
    """A side uses its options, at EARLY_CHOICES or LATE_CHOICES."""
    if not has_bit(combat.hooks, hook):
        return
    for place in range(combat.size[side]):
        model = fighter(models, combat, side, place)
        if takes_part(models, model):
            use_first_options(rules, hook, model)
    look_round(rules, models, combat)


@compiled
def intention(rules: Rules, models: Models, combat: Combat, side: int, model: ModelState) -> int:
    """The action that its text gives it; or one that is free; or, in best play, one chosen by eye."""
    kind = rules.kinds[model.kind]
    if kind.action and can_call(rules, model, kind.action):
        return kind.action
    said = own_ruling(rules, Hook.HEROIC_ACTION, model)
    for action in ACTIONS_OF_A_FIGHT:
        if has_bit(said.free & ~said.forbids, action):
            return action
    if kind.play == Play.BEST and purse(rules, model):
        return action_by_eye(rules, models, combat, side, model)
    return Action.NONE


@compiled
def anyone_may_call(rules: Rules, models: Models, combat: Combat) -> bool:
    """Most combats have nobody who would declare anything."""
    if has_bit(combat.hooks, Hook.HEROIC_ACTION):
        return True
    for side in range(2):
        for place in range(combat.engaged[side]):
            model = fighter(models, combat, side, place)
            kind = rules.kinds[model.kind]
            if kind.action or (kind.play == Play.BEST and purse(rules, model)):
                return True
    return False


@compiled
def choose_actions(rules: Rules, models: Models, combat: Combat, first: int) -> None:
    """Set each engaged model's `intended`, and nothing else. Side `first` chooses first, and may answer the other."""
    for side in (first, 1 - first, first):
        for place in range(combat.engaged[side]):
            model = fighter(models, combat, side, place)
            if model.wounds and not model.action and not model.intended:
                model.intended = intention(rules, models, combat, side, model)


@compiled
def rends_better(rules: Rules, striker: ModelState, target: ModelState) -> bool:
    """Whether a monster does better to Rend: against Defence that is well above Strength, and not Trapped."""
    if own_ruling(rules, Hook.MODEL, target).never & (Never.RENT | Never.BRUTALISED):
        return False
    said = ruling(rules, Hook.STRIKE, striker, target, Fact.BY_STRIKE)
    if said.damage or said.reroll or ruling(rules, Hook.STRUCK, target, striker, Fact.BY_STRIKE).trapped:
        return False
    strength = strength_of(rules, striker, False)
    defence = defence_of(rules, target, striker, Fact.BY_STRIKE, 0)
    striking = with_rules(said, chart(rules, strength + said.strength, defence))
    rending = chart(rules, strength, strength_of(rules, target, True))
    gain = (striking.first + striking.second - said.add) - (rending.first + rending.second)
    return gain >= weights_of(rules, striker).rend_least_gain
