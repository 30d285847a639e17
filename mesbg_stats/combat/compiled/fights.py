"""Whole fights, round by round, between two sides that stand still."""

from ...engine.records import Array
from .addresses import by_address
from .codes import Fact, Hook
from .compiling import compiled, inlined
from .dice import seed_dice
from .duel import duel
from .fighters import clear, join
from .harm import end_phase
from .opening import declare
from .records import NOBODY, Combat, Dice, Models, Rules
from .state import enter, has_rules_at, new_turn
from .strikes import strike

# An ending is one number: the rounds played, the first duel's winner, and each side's toll. These are their widths.
ROUND_BITS = 7
WINNER_BITS = 1
TOLL_BITS = (1, 1, 10, 5, 10)  # slain, unhorsed, Wounds lost, models lost, Might spent


@inlined
def appended(packed: int, figure: int, width: int) -> int:
    return (packed << width) | figure


@compiled
def form_combat(rules: Rules, start: Models, models: Models, combat: Combat) -> None:
    """Form the combat of those who still take part. A supporter leaves with the model in front of it."""
    clear(combat)
    for number in range(len(models)):
        model = models[number]
        front = start[number].supports
        if model.wounds and (front == NOBODY or models[front].wounds):
            join(combat, rules.kinds[model.kind].side, model, front)


@compiled
def with_toll(ending: int, rules: Rules, start: Models, models: Models, side: int) -> int:
    """Append what a side has lost to an ending."""
    slain = 1
    unhorsed = 0
    wounds = 0
    losses = 0
    might = 0
    for number in range(len(models)):
        model = models[number]
        fresh = rules.kinds[start[number].kind]
        if fresh.side != side:
            continue
        if not model.wounds:
            losses += 1
        elif start[number].supports == NOBODY:
            slain = 0
        if model.kind != start[number].kind:
            unhorsed = 1
        wounds += max(0, fresh.wounds - model.wounds)
        might += max(0, fresh.might - model.might - model.forfeit)
    for index, figure in enumerate((slain, unhorsed, wounds, losses, might)):
        ending = appended(ending, figure, TOLL_BITS[index])
    return ending


@inlined
def play_round(rules: Rules, dice: Dice, models: Models, combat: Combat) -> None:
    declare(rules, dice, models, combat, 0)
    duel(rules, dice, models, combat)
    strike(rules, dice, models, combat)
    for number in range(len(models)):
        model = models[number]
        if has_rules_at(rules, Hook.END_PHASE, model) or model.facts & Fact.PARALYSED:
            end_phase(rules, dice, model)
        new_turn(rules, model)


@compiled
def play_fights(
    tables: Rules,
    dice: Dice,
    start: Models,
    models: Models,
    combat: Combat,
    rounds: int,
    seed: int,
    first_trial: int,
    endings: Array[int],
) -> None:
    """Play a trial for each place in `endings`. `start` has each model's kind and front; supporters come last."""
    rules = by_address(tables)
    for trial in range(len(endings)):
        seed_dice(dice, seed, first_trial + trial)
        for number in range(len(models)):
            enter(rules, models[number], start[number].kind)
        form_combat(rules, start, models, combat)
        played = 0
        first_winner = 0
        while played < rounds and combat.size[0] and combat.size[1]:
            play_round(rules, dice, models, combat)
            if played == 0:
                first_winner = combat.winner
            played += 1
            form_combat(rules, start, models, combat)
        ending = appended(played, first_winner, WINNER_BITS)
        for side in range(2):
            ending = with_toll(ending, rules, start, models, side)
        endings[trial] = ending
