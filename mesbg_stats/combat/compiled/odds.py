"""Rough odds of a duel, by which both a battle's player and a large fight choose their heroic actions."""

import numpy as np

from .compiling import compiled
from .records import HIGHEST_STAT, Rules

STEPS_A_DIE = 4  # dice are counted in quarters, since some are only hoped for
MOST_DICE = 14
DICE = np.arange(STEPS_A_DIE * MOST_DICE + 1) / STEPS_A_DIE
AT_MOST = (np.arange(7) / 6)[None, :] ** DICE[:, None]  # by dice and face: the chance that no die beats that face
HIGHEST_IS = np.diff(AT_MOST)
BEATS = HIGHEST_IS @ AT_MOST[:, :-1].T  # by our dice and theirs
TIES = HIGHEST_IS @ HIGHEST_IS.T


@compiled
def tie_share(fight: float, enemy_fight: float) -> float:
    if fight == enemy_fight:
        return 0.5
    return 1.0 if fight > enemy_fight else 0.0


@compiled
def duel_chance(dice: float, enemy_dice: float, ties: float) -> float:
    ours = int(STEPS_A_DIE * max(0.25, min(dice, MOST_DICE)) + 0.5)
    theirs = int(STEPS_A_DIE * max(0.25, min(enemy_dice, MOST_DICE)) + 0.5)
    return float(BEATS[ours, theirs] + ties * TIES[ours, theirs])


@compiled
def ties_won(rules: Rules, fight: float, striking: float, enemy_fight: float, enemy_striking: float) -> float:
    """The share of tied duels that a side wins. `striking` is its best Fight that has a Heroic Strike, or 0."""
    sides = rules.terms.strike_die
    share = 0.0
    for our_roll in range(1, sides + 1):
        ours = max(fight, min(HIGHEST_STAT, striking + our_roll) if striking else 0.0)
        for their_roll in range(1, sides + 1):
            theirs = max(enemy_fight, min(HIGHEST_STAT, enemy_striking + their_roll) if enemy_striking else 0.0)
            share += tie_share(ours, theirs)
    return share / (sides * sides)
