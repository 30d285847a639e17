"""Using a rule's options. A model's are a list of rulings, from `first_option`. `choices.py` chooses among them."""

from .compiling import compiled
from .records import ModelState, Rules, Ruling
from .state import own_ruling


@compiled
def first_option(rules: Rules, hook: int, model: ModelState) -> int:
    """The row of the first option that could do something now, at EARLY_CHOICES or LATE_CHOICES; or 0."""
    return own_ruling(rules, hook, model).next


@compiled
def can_use(rules: Rules, model: ModelState, option: Ruling) -> bool:
    if model.using & option.bits:
        return False
    if option.uses and model.used[option.slot] >= option.uses:
        return False
    spare_will = model.will - rules.kinds[model.kind].kept_will
    return option.will_cost == 0 or option.will_cost <= spare_will


@compiled
def use_option(model: ModelState, option: Ruling) -> None:
    """Pay for an option, which then holds for the turn. In a combat, `look_round` afterwards."""
    if option.uses:
        model.used[option.slot] += 1
    model.will -= option.will_cost
    model.using |= option.bits
