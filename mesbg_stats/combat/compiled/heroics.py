"""The start of a combat: harm on the charge, the rules that models choose to use, and heroic actions."""

from . import at
from .compiling import compiled
from .dice import d6
from .fighters import all_deal, count_heads, fight_of, look_round, takes_part, unsaddle
from .records import BEST, DEFENCE, NO_ACTION, STRENGTH, STRIKE, Record, Records, Rules
from .state import pay, purse, ruling, strength_of


@compiled
def is_free(rules: Rules, model: Record, action: int) -> bool:
    return bool(ruling(rules, at.HEROIC_ACTION, model, model, 0).free >> action & 1)


@compiled
def can_call(rules: Rules, model: Record, action: int) -> bool:
    said, kind = ruling(rules, at.HEROIC_ACTION, model, model, 0), rules.kinds[model.kind]
    paid = kind.actions | said.allows | 1 << kind.action if purse(rules, model) else 0
    return bool(((paid | said.free) & ~said.forbids) >> action & 1)


@compiled
def call(rules: Rules, model: Record, action: int) -> None:
    """Declare a heroic action, and pay for it."""
    pay(model, 0 if is_free(rules, model, action) else 1)
    model.action = action


@compiled
def choose(rules: Rules, models: Records, combat: Record, point: int, side: int) -> None:
    """Use each rule's first option that could do something now, as soon as it can be paid for."""
    for place in range(combat.size[side]):
        model = models[combat.fighters[side, place]]
        row = ruling(rules, point, model, model, 0).next if takes_part(models, model) else 0
        taken = 0
        while row:
            option = rules.rulings[row]
            row, kept = option.next, rules.kinds[model.kind].kept_will
            spent = option.uses and model.used[option.slot] >= option.uses
            poor = option.will and model.will - option.will < kept
            if not (spent or poor or taken >> option.slot & 1 or model.using & option.bits):
                model.used[option.slot] += option.uses > 0
                model.will -= option.will
                model.using |= option.bits
            taken |= 1 << option.slot
    look_round(rules, models, combat)


@compiled
def by_eye(rules: Rules, models: Records, combat: Record, side: int, model: Record) -> int:
    """Against a hero or a monster: Strike if that can take the higher Fight, and else Defence if it may well die."""
    ours = theirs = blows = 0
    dangerous = False
    for place in range(combat.size[side]):
        friend = models[combat.fighters[side, place]]
        ours = max(ours, fight_of(rules, models, combat, side, friend) + 2 * (friend.intended == STRIKE))
    for place in range(combat.size[1 - side]):
        enemy = models[combat.fighters[1 - side, place]]
        strikes = enemy.intended == STRIKE or enemy.action == STRIKE
        theirs = max(theirs, fight_of(rules, models, combat, 1 - side, enemy) + 2 * strikes)
        kind = rules.kinds[enemy.kind]
        dangerous |= kind.wounds > 1
        blows += kind.attacks if strength_of(rules, enemy, False) >= rules.kinds[model.kind].defence - 1 else 0
    reach = min(10, fight_of(rules, models, combat, side, model) + rules.terms.strike_die)
    if dangerous and ours <= theirs < reach + (ours < theirs) and can_call(rules, model, STRIKE):
        return STRIKE
    if dangerous and ours < theirs and blows >= model.wounds + model.fate and can_call(rules, model, DEFENCE):
        return DEFENCE
    return NO_ACTION


@compiled
def intention(rules: Rules, models: Records, combat: Record, side: int, model: Record) -> int:
    """The action that its text gives it; or one that is free; or, in best play, one chosen by eye."""
    kind = rules.kinds[model.kind]
    if kind.action and can_call(rules, model, kind.action):
        return kind.action  # type: ignore[no-any-return]
    said = ruling(rules, at.HEROIC_ACTION, model, model, 0)
    for action in (STRIKE, STRENGTH, DEFENCE):
        if (said.free & ~said.forbids) >> action & 1:
            return action
    return by_eye(rules, models, combat, side, model) if kind.play == BEST and purse(rules, model) else NO_ACTION


@compiled
def copied(rules: Rules, dice: Record, models: Records, combat: Record, side: int, model: Record) -> int:
    """An enemy's action that it may declare for nothing, unless it means to declare a different one."""
    said = ruling(rules, at.HEROIC_ACTION, model, model, 0)
    for place in range(combat.engaged[1 - side] if said.copies or said.copies_strike else 0):
        action = models[combat.fighters[1 - side, place]].intended
        needs = min(said.copies or 7, said.copies_strike if action == STRIKE and said.copies_strike else 7)
        if action and needs < 7 and (model.intended or action) == action and not said.forbids >> action & 1:
            return action if d6(dice) >= needs else NO_ACTION
    return NO_ACTION


@compiled
def declare(rules: Rules, dice: Record, models: Records, combat: Record, first: int) -> None:
    """All that comes before the duel roll. Side `first` declares first, and the other may then be answered."""
    count_heads(rules, models, combat)
    look_round(rules, models, combat)
    heroes = False
    for side in range(2):
        for place in range(combat.size[side]):
            model = models[combat.fighters[side, place]]
            model.intended = model.turn = 0
            heroes |= rules.kinds[model.kind].action > 0 or (
                rules.kinds[model.kind].play == BEST and purse(rules, model) > 0
            )
    if combat.points >> at.BEFORE_DUEL & 1:
        for side in range(2):
            all_deal(rules, dice, models, combat, at.BEFORE_DUEL, side, 0)
        unsaddle(rules, dice, models, combat)
    for side in range(2 if combat.points >> at.EARLY_CHOICES & 1 else 0):
        choose(rules, models, combat, at.EARLY_CHOICES, side)
    if not (heroes or combat.points >> at.HEROIC_ACTION & 1):
        return
    for turn in range(3):
        side = first ^ turn & 1
        for place in range(combat.engaged[side]):
            model = models[combat.fighters[side, place]]
            if model.wounds and not (model.action or model.intended):
                model.intended = intention(rules, models, combat, side, model)
    for side in range(2):
        for place in range(combat.engaged[side]):
            model = models[combat.fighters[side, place]]
            if model.wounds and not model.action:
                model.action = copied(rules, dice, models, combat, side, model)
                if model.intended and not model.action:
                    call(rules, model, model.intended)
    look_round(rules, models, combat)
