"""What many battles came to, in memory that does not grow with their number."""

from collections import Counter
from concurrent.futures import Executor
from functools import partial
from threading import Lock

import numpy as np
from numpy.typing import NDArray

from ...support.progress import progress
from ..compiled.records import LOSS_NAMES
from ..setup.matchup import Matchup
from ..playing import Played, play

Counts = NDArray[np.int64]

MODELS_AT_ONCE = 2_000  # times the battles of one block, which then takes a moment
CHUNKS = 64  # for an executor
# An ending, by field and side, with the number of values that each can have.
ENDING = {"victory_points": 32, "losses": 512, "broken": 2, "quartered": 2}
SHAPE = (128, *(size for size in ENDING.values() for _ in "ab"))
COLUMNS = ("turns", *(f"{side}_{name}" for name in ENDING for side in "ab"))


class Tally:
    def __init__(self, matchup: Matchup) -> None:
        turns, most = matchup.field.turns + 1, max(force.size for force in matchup.forces) + 1
        self.codes: Counts = np.zeros(0, np.int64)  # each distinct ending
        self.sums: Counts = np.zeros((0, 3), np.int64)  # its battles, and the points that each side lost in them
        self.waiting: list[tuple[Counts, Counts]] = []
        self.points_lost = [Counter[int](), Counter[int]()]
        self.left: Counts = np.zeros((2, turns, most), np.int64)  # battles, by side, turn and models left
        self.broke_on: Counts = np.zeros((2, turns), np.int64)
        self.without_banners: Counts = np.zeros(3, np.int64)  # a's losses, draws and wins, but for banners' points
        self.ledger: Counts = np.zeros((len(matchup.loadouts), 2 + len(LOSS_NAMES)), np.int64)

    def add(self, played: Played) -> None:
        outcomes, (_, turns, most) = played.outcomes, self.left.shape
        fields = [outcomes["victory_points"], outcomes["losses"], outcomes["broke_on"] > 0, outcomes["quartered"]]
        codes = np.ravel_multi_index((outcomes["turns"], *np.hstack(fields).T), SHAPE)
        self.keep(np.asarray(codes), np.column_stack([np.ones(len(outcomes), np.int64), outcomes["points_lost"]]))
        for side in range(2):
            self.points_lost[side].update(outcomes["points_lost"][:, side].tolist())
            cells = outcomes["left"][:, side, :turns] + most * np.arange(turns)
            self.left[side] += np.bincount(cells.ravel(), minlength=turns * most).reshape(turns, most)
            self.broke_on[side] += np.bincount(outcomes["broke_on"][:, side], minlength=turns)
        fought_for = outcomes["victory_points"] - outcomes["banner_points"]
        self.without_banners += np.bincount(np.sign(fought_for[:, 0] - fought_for[:, 1]) + 1, minlength=3)
        self.ledger += played.ledger.view(np.int64).reshape(self.ledger.shape)

    def merge(self, other: "Tally") -> None:
        self.keep(*other.endings())
        for name in ("left", "broke_on", "without_banners", "ledger"):
            setattr(self, name, getattr(self, name) + getattr(other, name))
        for ours, theirs in zip(self.points_lost, other.points_lost, strict=True):
            ours.update(theirs)

    def keep(self, codes: Counts, sums: Counts) -> None:
        self.waiting.append((codes, sums))
        if len(self.waiting) >= CHUNKS:
            self.endings()

    def endings(self) -> tuple[Counts, Counts]:
        if self.waiting:
            codes, sums = map(np.concatenate, zip((self.codes, self.sums), *self.waiting, strict=True))
            self.codes, rows = np.unique(codes, return_inverse=True)
            self.sums, self.waiting = np.zeros((len(self.codes), 3), np.int64), []
            np.add.at(self.sums, rows, sums)
        return self.codes, self.sums

    def columns(self) -> dict[str, Counts]:
        """Each figure of each distinct ending."""
        return dict(zip(COLUMNS, np.unravel_index(self.endings()[0], SHAPE), strict=True))


def blocks_of(matchup: Matchup, numbers: range) -> list[range]:
    size = max(1, MODELS_AT_ONCE // sum(force.size for force in matchup.forces))
    return [numbers[start : start + size] for start in range(0, len(numbers), size)]


def tally_alone(matchup: Matchup, seed: int, numbers: range) -> Tally:
    tally = Tally(matchup)
    for block in blocks_of(matchup, numbers):
        tally.add(play(matchup, block, seed))
    tally.endings()
    return tally


def tally_battles(matchup: Matchup, trials: int, seed: int, executor: Executor | None = None) -> Tally:
    """Play battles 1 to `trials`, on threads or on an executor. Sums of whole numbers do not depend on their order."""
    from ...engine.threads import share

    tally, numbers, lock = Tally(matchup), range(1, trials + 1), Lock()
    if executor:
        size = -(-trials // CHUNKS)
        chunks = [numbers[start : start + size] for start in range(0, trials, size)]
        with progress("Fighting") as report:
            for done, part in enumerate(executor.map(partial(tally_alone, matchup, seed), chunks), 1):
                tally.merge(part)
                report(done / len(chunks))
        return tally
    blocks = blocks_of(matchup, numbers)

    def play_block(index: int) -> None:
        played = play(matchup, blocks[index], seed)
        with lock:
            tally.add(played)

    play(matchup, range(0), seed)  # any compiling is done here, where Ctrl-C can stop it
    with progress("Fighting") as report:
        share(len(blocks), play_block, report)
    return tally
