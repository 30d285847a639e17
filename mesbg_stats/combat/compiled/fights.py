"""Whole fights, round by round, between two sides that stand still."""

import numpy as np
from numpy.typing import NDArray

from . import at
from .compiling import compiled
from .dice import seed_dice
from .duel import duel
from .fighters import clear, join
from .harm import end_phase
from .heroics import declare
from .records import NOBODY, PARALYSED, Record, Records, Rules
from .state import enter, new_turn
from .strikes import strike

# An ending is one number: the round, the first duel's winner, and each side's toll. These are their widths in bits.
ROUND_BITS, WINNER_BITS = 7, 1
TOLL_BITS = (1, 1, 10, 5, 10)  # slain, unhorsed, Wounds lost, models lost, Might spent
SIDE_BITS = sum(TOLL_BITS)


@compiled
def muster(rules: Rules, start: Records, models: Records, combat: Record) -> None:
    """Form the combat of those who still take part. A supporter leaves with the model in front of it."""
    clear(combat)
    for number in range(len(models)):
        model, front = models[number], start[number].supports
        if model.wounds and (front == NOBODY or models[front].wounds):
            join(combat, rules.kinds[model.kind].side, model, front)


@compiled
def toll(rules: Rules, start: Records, models: Records, side: int) -> int:
    slain, unhorsed, wounds, losses, might = 1, 0, 0, 0, 0
    for number in range(len(models)):
        model, fresh = models[number], rules.kinds[start[number].kind]
        if fresh.side == side:
            slain &= not (model.wounds and start[number].supports == NOBODY)
            unhorsed |= model.kind != start[number].kind
            wounds += max(0, fresh.wounds - model.wounds)
            losses += not model.wounds
            might += max(0, fresh.might - model.might - model.forfeit)
    packed = slain << TOLL_BITS[1] | unhorsed
    return ((packed << TOLL_BITS[2] | wounds) << TOLL_BITS[3] | losses) << TOLL_BITS[4] | might


@compiled
def play_fights(
    rules: Rules,
    dice: Record,
    start: Records,
    models: Records,
    combat: Record,
    rounds: int,
    seed: int,
    first_trial: int,
    endings: NDArray[np.int64],
) -> None:
    """Play a trial for each place in `endings`. `start` has each model's kind and front; supporters come last."""
    for trial in range(len(endings)):
        seed_dice(dice, seed, first_trial + trial)
        for number in range(len(models)):
            enter(rules, models[number], start[number].kind)
        muster(rules, start, models, combat)
        played = first = 0
        while played < rounds and combat.size[0] and combat.size[1]:
            declare(rules, dice, models, combat, 0)
            winner = duel(rules, dice, models, combat)
            strike(rules, dice, models, combat)
            for number in range(len(models)):
                model = models[number]
                if rules.kinds[model.kind].points >> at.END_PHASE & 1 or model.facts & PARALYSED:
                    end_phase(rules, dice, model)
                new_turn(rules, model)
            muster(rules, start, models, combat)
            played, first = played + 1, first if played else winner
        tolls = toll(rules, start, models, 0) << SIDE_BITS | toll(rules, start, models, 1)
        endings[trial] = (played << WINNER_BITS | first) << 2 * SIDE_BITS | tolls
