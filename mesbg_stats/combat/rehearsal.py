"""Find a plan for a fight that is too large to solve: rehearse it, judge each choice, and rehearse it again."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..engine.records import Array, new_array, new_record
from .compiled.notes import MOST_WAYS, Note, Stakes

ROWS = 2**17  # for notes; once half are used, no more are made
PASSES = 12
KEPT = 0.8  # the weight that earlier tries keep after each pass, since both sides have changed their play
KEPT_IF_SETTLED = 0.5  # since they would else outweigh the few that follow
DOUBT = 1.0  # in standard errors, what a way must gain to replace the rule of thumb
PARTICULAR_DOUBT = 0.5  # and the same in one position
GENERAL_TRIES = 40  # what a general note counts for in one position, where a try is as uncertain as a coin
CLEAR = 3.0  # in standard errors, the lead that settles a choice
FEWEST_TRIES = 20  # before it can be settled
TRIFLE = 0.01  # and so does a standard error as small as this
WOUND_STAKE = 0.01  # where to prevail is worth 1
MIGHT_STAKE = 0.0005


def new_stakes() -> Stakes:
    stakes = new_record(Stakes)
    stakes.wound = WOUND_STAKE
    stakes.might = MIGHT_STAKE
    return stakes


def judge(table: Any) -> None:
    """Give each note its best way, and say whether that is settled. A particular note leans on its general one."""
    rows = np.flatnonzero(table["key"])
    notes = table[rows]
    generals = table[notes["general"]]
    tries = notes["tries"][:, None]
    is_open = (notes["ways"][:, None] >> np.arange(MOST_WAYS)) & 1 == 1

    # What each way gains, less the doubt of it: in general for one try, and in particular for all the tries.
    in_general = (generals["gains"] - DOUBT * np.sqrt(generals["squares"])) / (generals["tries"][:, None] + 1)
    variance = (notes["squares"].max(axis=1, keepdims=True) + 1) / (tries + 1)
    in_particular = notes["gains"] - PARTICULAR_DOUBT * np.sqrt(notes["squares"])
    is_general = (notes["general"] == rows)[:, None]
    promise = np.where(is_general, in_general, in_particular + GENERAL_TRIES * variance * in_general)
    promise = np.where(is_open, promise, -np.inf)
    best = np.where(promise.max(axis=1) > 0, promise.argmax(axis=1), notes["usual"])

    # The best way is settled once every other is clearly worse, or is known to within a trifle.
    is_best = best[:, None] == np.arange(MOST_WAYS)
    lead = notes["gains"][is_best][:, None] - notes["gains"]
    error = np.sqrt(notes["squares"][is_best][:, None] + notes["squares"])
    is_beaten = (lead > CLEAR * error) | (error + 1 < TRIFLE * tries) | is_best | ~is_open
    is_settled = is_beaten.all(axis=1) & (notes["tries"] >= FEWEST_TRIES)
    table["best"][rows] = best
    table["is_settled"][rows] = is_settled

    kept = np.where(is_settled & ~is_general[:, 0], KEPT_IF_SETTLED, KEPT)
    table["tries"][rows] *= kept
    table["gains"][rows] *= kept[:, None]
    table["squares"][rows] *= kept[:, None]


def rehearsed(rehearse: Callable[[Array[Note], int], None], work: int) -> Array[Note]:
    """The notes of a plan. `rehearse` adds the tries of so many rounds to them."""
    notes = new_array(Note, ROWS)
    for _ in range(PASSES):
        rehearse(notes, work // PASSES)
        judge(np.asarray(notes))
    return notes
