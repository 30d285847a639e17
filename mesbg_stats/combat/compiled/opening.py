"""All that comes before the duel roll."""

from .choices import anyone_may_call, choose_actions, choose_options
from .codes import Hook
from .compiling import compiled
from .dealing import all_deal, unsaddle
from .fighters import fighter, size_up
from .heroics import declare_intended, roll_for_free_might
from .records import Combat, Dice, Models, Rules
from .state import has_bit


@compiled
def start_combat(rules: Rules, dice: Dice, models: Models, combat: Combat) -> None:
    """What the rules do with no choice made, such as harm on the charge. Actions already declared stand."""
    size_up(rules, models, combat)
    if has_bit(combat.hooks, Hook.REFUND):
        for side in range(2):
            for place in range(combat.size[side]):
                roll_for_free_might(rules, dice, fighter(models, combat, side, place))
    if has_bit(combat.hooks, Hook.BEFORE_DUEL):
        for side in range(2):
            all_deal(rules, dice, models, combat, Hook.BEFORE_DUEL, side, 0)
        unsaddle(rules, dice, models, combat)


@compiled
def declare(rules: Rules, dice: Dice, models: Models, combat: Combat, first: int) -> None:
    """Start a combat, and make its choices on the spot. Side `first` declares its heroic actions first."""
    start_combat(rules, dice, models, combat)
    if has_bit(combat.hooks, Hook.EARLY_CHOICES):
        for side in range(2):
            choose_options(rules, models, combat, Hook.EARLY_CHOICES, side)
    if anyone_may_call(rules, models, combat):
        choose_actions(rules, models, combat, first)
        declare_intended(rules, dice, models, combat)
