"""The options that a strategy picks, for each roll of an open game and each turn.

A roll's picks seldom change from turn to turn, so they are kept as a chain of versions. A version holds the picks up to
some turn, and names the version for the turns after that.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Integers, Picks
from ..code_cache import compiled

# The columns of `versions`.
LAST_TURN = 0
NEXT_VERSION = 1
FIRST_PICK = 2  # a choice's pick is at this index plus its slot

NO_PICKS = 0  # the version of a roll with nothing to choose, and the end of every chain


class PickHistory(NamedTuple):
    first_versions: Integers  # by roll
    versions: Integers
    picks: Picks


def empty_history(rolls: int, turns: int) -> PickHistory:
    return PickHistory(
        first_versions=np.full(rolls, NO_PICKS),
        versions=np.array([[turns, NO_PICKS, 0]]),
        picks=np.zeros(1, np.uint8),
    )


@compiled
def version_in_turn(versions: Integers, first_version: int, turn: int) -> int:
    version = first_version
    while versions[version, LAST_TURN] < turn:
        version = versions[version, NEXT_VERSION]
    return version
