"""What many battles came to. Only sums are kept, and nothing for each battle."""

from collections import Counter
from concurrent.futures import Executor
from functools import partial
from math import ceil
from threading import Lock
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...support import limits
from ...support.progress import progress
from ..compiled.records.log import LOSSES, SOURCES
from ..compiled.records.scenario import Source
from ..playing import Played, play, prepare
from ..setup.matchup import Matchup

Counts = NDArray[np.int64]

MODELS_AT_ONCE = 8_000  # times the battles of one block: long beside its setting up, and short for Ctrl-C
CHUNKS = 64  # for an executor
MOST_WAITING = 64  # blocks of endings, before they are merged
RESULTS = ("a_wins", "draw", "b_wins")
ENDING = {  # the figures that tell endings apart, and the number of values that each can have
    "result": len(RESULTS),
    "turns": limits.TURNS + 1,
    "a_victory_points": 2**15,
    "b_victory_points": 2**15,
    "a_losses": limits.BATTLE_MODELS + 1,
    "b_losses": limits.BATTLE_MODELS + 1,
    "a_broken": 2,
    "b_broken": 2,
    "a_quartered": 2,
    "b_quartered": 2,
}


def results_of(outcomes: Any) -> Counts:
    """Each battle's place in RESULTS."""
    return np.select([outcomes["winner"] == 0, outcomes["winner"] == 1], [0, 2], 1)


def results_without_banners(outcomes: Any) -> Counts:
    """The same, if banners scored no points. An army that is wiped out still loses."""
    points = outcomes["victory_points"] - outcomes["points_from"][:, :, Source.BANNERS]
    last_standing = outcomes["wiped_out"][:, 1] - outcomes["wiped_out"][:, 0]
    lead = np.where(last_standing, last_standing, points[:, 0] - points[:, 1])
    return np.asarray(1 - np.sign(lead), np.int64)


class Endings:
    """Each distinct ending as one number, with its battles and the points that each side lost in them."""

    def __init__(self) -> None:
        self.codes: Counts = np.zeros(0, np.int64)
        self.sums: Counts = np.zeros((0, 3), np.int64)
        self.waiting: list[tuple[Counts, Counts]] = []

    def add(self, outcomes: Any) -> None:
        figures = {"result": results_of(outcomes), "turns": outcomes["turns"]}
        for place, side in enumerate("ab"):
            figures[f"{side}_victory_points"] = outcomes["victory_points"][:, place]
            figures[f"{side}_losses"] = outcomes["losses"][:, place]
            figures[f"{side}_broken"] = outcomes["broke_on"][:, place] > 0
            figures[f"{side}_quartered"] = outcomes["quartered"][:, place]
        codes = np.ravel_multi_index([figures[name] for name in ENDING], tuple(ENDING.values()))
        battles = np.ones(len(outcomes), np.int64)
        self.keep(np.asarray(codes), np.column_stack([battles, outcomes["points_lost"]]))

    def keep(self, codes: Counts, sums: Counts) -> None:
        self.waiting.append((codes, sums))
        if len(self.waiting) >= MOST_WAITING:
            self.settle()

    def settle(self) -> None:
        """Merge the endings that are waiting with the rest."""
        codes = np.concatenate([self.codes, *(codes for codes, _ in self.waiting)])
        sums = np.concatenate([self.sums, *(sums for _, sums in self.waiting)])
        self.codes, rows = np.unique(codes, return_inverse=True)
        self.sums = np.zeros((len(self.codes), 3), np.int64)
        np.add.at(self.sums, rows, sums)
        self.waiting = []

    def columns(self) -> dict[str, Any]:
        """Each figure of each ending. Its points lost are the mean of its battles."""
        columns: dict[str, Any] = dict(zip(ENDING, np.unravel_index(self.codes, tuple(ENDING.values())), strict=True))
        results = columns.pop("result")
        for place, name in enumerate(RESULTS):
            columns[name] = results == place
        columns["battles"] = self.sums[:, 0]
        columns["a_points_lost"] = self.sums[:, 1] / self.sums[:, 0]
        columns["b_points_lost"] = self.sums[:, 2] / self.sums[:, 0]
        return columns


class Tally:
    def __init__(self, matchup: Matchup) -> None:
        scenarios = len(matchup.scenario_names)
        turns = matchup.turns + 1
        models = max(force.size for force in matchup.forces) + 1
        self.endings = Endings()
        self.points_lost = [Counter[int](), Counter[int]()]
        # These count battles.
        self.results: Counts = np.zeros((scenarios, len(RESULTS)), np.int64)
        self.without_banners: Counts = np.zeros(len(RESULTS), np.int64)
        self.out_of_time: Counts = np.zeros(scenarios, np.int64)
        self.left: Counts = np.zeros((2, turns, models), np.int64)
        self.broke_on: Counts = np.zeros((2, turns), np.int64)
        # These are totals over the battles.
        self.points_from: Counts = np.zeros((scenarios, 2, SOURCES), np.int64)
        self.points_slain: Counts = np.zeros(len(matchup.loadouts), np.int64)
        self.models_slain: Counts = np.zeros(len(matchup.loadouts), np.int64)
        self.lost: Counts = np.zeros((len(matchup.loadouts), LOSSES), np.int64)

    def add(self, played: Played) -> None:
        outcomes: Any = played.outcomes
        ledgers: Any = played.ledgers
        scenarios = outcomes["scenario"]
        turns = np.arange(self.left.shape[1])
        self.endings.add(outcomes)
        np.add.at(self.results, (scenarios, results_of(outcomes)), 1)
        np.add.at(self.without_banners, results_without_banners(outcomes), 1)
        np.add.at(self.out_of_time, scenarios, outcomes["out_of_time"])
        np.add.at(self.points_from, scenarios, outcomes["points_from"])
        for side in range(2):
            self.points_lost[side].update(outcomes["points_lost"][:, side].tolist())
            np.add.at(self.left[side], (turns, outcomes["left"][:, side, : len(turns)]), 1)
            np.add.at(self.broke_on[side], outcomes["broke_on"][:, side], 1)
        self.points_slain += ledgers["points_slain"]
        self.models_slain += ledgers["models_slain"]
        self.lost += ledgers["lost"]

    def merge(self, other: "Tally") -> None:
        self.endings.keep(other.endings.codes, other.endings.sums)
        for ours, theirs in zip(self.points_lost, other.points_lost, strict=True):
            ours.update(theirs)
        for name, counts in vars(self).items():
            if isinstance(counts, np.ndarray):
                counts += getattr(other, name)


def pieces_of(numbers: range, size: int) -> list[range]:
    return [numbers[start : start + size] for start in range(0, len(numbers), size)]


def block_size(matchup: Matchup) -> int:
    return max(1, MODELS_AT_ONCE // sum(force.size for force in matchup.forces))


def tally_alone(matchup: Matchup, seed: int, numbers: range) -> Tally:
    tally = Tally(matchup)
    for block in pieces_of(numbers, block_size(matchup)):
        tally.add(play(matchup, block, seed))
    tally.endings.settle()
    return tally


def tally_on_executor(matchup: Matchup, seed: int, numbers: range, executor: Executor) -> Tally:
    tally = Tally(matchup)
    chunks = pieces_of(numbers, max(block_size(matchup), ceil(len(numbers) / CHUNKS)))
    with progress("Fighting") as report:
        for done, part in enumerate(executor.map(partial(tally_alone, matchup, seed), chunks), 1):
            tally.merge(part)
            report(done / len(chunks))
    return tally


def tally_on_threads(matchup: Matchup, seed: int, numbers: range) -> Tally:
    from ...engine.threads import free_threads, share

    tally = Tally(matchup)
    lock = Lock()
    size = min(block_size(matchup), ceil(len(numbers) / free_threads()))

    def play_block(index: int) -> None:
        played = play(matchup, numbers[index * size : (index + 1) * size], seed)
        with lock:
            tally.add(played)

    with progress("Fighting") as report:
        share(ceil(len(numbers) / size), play_block, report)
    return tally


def tally_battles(matchup: Matchup, trials: int, seed: int, executor: Executor | None = None) -> Tally:
    """Play battles 1 to `trials`. Sums of whole numbers do not depend on their order, so nor does the tally."""
    prepare(matchup)
    numbers = range(1, trials + 1)
    if executor:
        tally = tally_on_executor(matchup, seed, numbers, executor)
    else:
        tally = tally_on_threads(matchup, seed, numbers)
    tally.endings.settle()
    return tally
