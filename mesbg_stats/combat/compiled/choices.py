"""Choosing heroic actions, a rule's options and brutal attacks, by rule of thumb or by a fight's plan."""

from ...rulebook.verbs import ACTION_NUMBERS, FIGHT_ACTIONS
from .codes import Action, Fact, Hook, Never, Play, Tracked
from .compiling import compiled
from .fighters import fighter, look_round, takes_part
from .heroics import can_call
from .notes import MOST_WAYS, Topic
from .options import can_use, first_option, use_option
from .plans import agrees, digest, planned_way
from .records import Combat, Models, ModelState, Rules, Ruling
from .state import has_bit, own_ruling, purse, ruling, strength_of, weights_of
from .weighing import action_by_eye
from .wounding import chart, defence_of, with_rules

ACTIONS_OF_A_FIGHT = tuple(ACTION_NUMBERS[name] for name in FIGHT_ACTIONS)
assert max(ACTIONS_OF_A_FIGHT) < MOST_WAYS, "A plan takes an action's number for its way."


@compiled
def can_be_brutalised(rules: Rules, models: Models, combat: Combat, side: int) -> bool:
    """Whether none of a side's engaged models is immune to Brutal Power Attacks."""
    for place in range(combat.engaged[side]):
        model = fighter(models, combat, side, place)
        if model.wounds and own_ruling(rules, Hook.MODEL, model).never & Never.BRUTALISED:
            return False
    return True


@compiled
def wants_option(rules: Rules, models: Models, combat: Combat, model: ModelState, option: Ruling) -> bool:
    """As a rule, it takes any option but one in place of its strikes."""
    kind = rules.kinds[model.kind]
    if option.compulsory:
        return True
    if option.replaces_strikes and (kind.play != Play.BEST or model.tracked & Tracked.BRUTAL):
        return False
    if option.replaces_strikes and option.brutal and not can_be_brutalised(rules, models, combat, 1 - kind.side):
        return False
    return agrees(rules, model, Topic.OPTION, digest(option.bits, model.used[option.slot]), not option.replaces_strikes)


@compiled
def use_first_options(rules: Rules, models: Models, combat: Combat, hook: int, model: ModelState) -> None:
    """Use each rule's first option that could do something now, as soon as it can be paid for.

    A plan may pass over an option, for the rule's next or for none.
    """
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
        if not can_use(rules, model, option) or is_too_dear:
            continue
        if wants_option(rules, models, combat, model, option):
            use_option(model, option)
        else:
            rules_seen &= ~(1 << option.slot)


@compiled
def choose_options(rules: Rules, models: Models, combat: Combat, hook: int, side: int) -> None:
    """A side uses its options, at EARLY_CHOICES or LATE_CHOICES."""
    if not has_bit(combat.hooks, hook):
        return
    for place in range(combat.size[side]):
        model = fighter(models, combat, side, place)
        if takes_part(models, model):
            use_first_options(rules, models, combat, hook, model)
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
def actions_of(models: Models, combat: Combat, side: int) -> int:
    """A bit for each heroic action that a side has declared, or intends."""
    actions = 0
    for place in range(combat.engaged[side]):
        model = fighter(models, combat, side, place)
        actions |= 1 << (model.action or model.intended)
    return actions & ~(1 << Action.NONE)


@compiled
def planned_action(rules: Rules, models: Models, combat: Combat, side: int, model: ModelState, is_last: bool) -> int:
    """`is_last` says that the enemy has passed, and will not speak again unless this side does."""
    usual = intention(rules, models, combat, side, model)
    kind = rules.kinds[model.kind]
    if not rules.planning.has_plan or kind.play != Play.BEST or kind.action:
        return usual
    ways = 1 << Action.NONE
    for action in ACTIONS_OF_A_FIGHT:
        if can_call(rules, model, action):
            ways |= 1 << action
    detail = digest(digest(actions_of(models, combat, 0), actions_of(models, combat, 1)), int(is_last))
    return planned_way(rules, model, Topic.ACTION, detail, ways, usual)


@compiled
def choose_actions(rules: Rules, models: Models, combat: Combat, first: int) -> None:
    """Set each engaged model's `intended`: written actions, and then in turn from side `first`, until both pass."""
    for side in range(2):
        for place in range(combat.engaged[side]):
            model = fighter(models, combat, side, place)
            if model.wounds and not model.action and rules.kinds[model.kind].action:
                model.intended = intention(rules, models, combat, side, model)
    side = first
    passes = 0
    while passes < 2:
        is_last = passes == 1
        passes += 1
        for place in range(combat.engaged[side]):
            model = fighter(models, combat, side, place)
            if model.wounds and not model.action and not model.intended:
                model.intended = planned_action(rules, models, combat, side, model, is_last)
                if model.intended:
                    passes = 0
        side = 1 - side


@compiled
def rends_better(rules: Rules, striker: ModelState, target: ModelState) -> bool:
    """Whether a monster does better to Rend: against Defence that is well above Strength, and not Trapped."""
    said = ruling(rules, Hook.STRIKE, striker, target, Fact.BY_STRIKE)
    if said.damage or said.reroll or ruling(rules, Hook.STRUCK, target, striker, Fact.BY_STRIKE).trapped:
        return False
    strength = strength_of(rules, striker, False)
    defence = defence_of(rules, target, striker, Fact.BY_STRIKE, 0)
    striking = with_rules(said, chart(rules, strength + said.strength, defence))
    rending = chart(rules, strength, strength_of(rules, target, True))
    gain = (striking.first + striking.second - said.add) - (rending.first + rending.second)
    return gain >= weights_of(rules, striker).rend_least_gain


@compiled
def chooses_to_rend(rules: Rules, striker: ModelState, target: ModelState, has_none_to_spare: bool) -> bool:
    """As a rule, only a monster that has no strikes to spare for another enemy."""
    if own_ruling(rules, Hook.MODEL, target).never & (Never.RENT | Never.BRUTALISED):
        return False
    detail = digest(digest(target.kind, target.action), target.facts & Fact.PRONE)
    return agrees(rules, striker, Topic.REND, detail, has_none_to_spare and rends_better(rules, striker, target))
