"""What the tuning and the measuring of the player share: lists, pairings, and paired battles between two players."""

import random
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from itertools import combinations
from math import log, sqrt
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mesbg_stats.battles.playing import play, prepare
from mesbg_stats.battles.setup.field import Field
from mesbg_stats.battles.setup.matchup import Matchup
from mesbg_stats.battles.setup.scenarios import matched_scenarios
from mesbg_stats.battles.setup.shipped import FOLDER

Weights = Mapping[str, float]
Scores = NDArray[np.float64]

# Every third list and every fourth scenario is kept out of the tuning.
LISTS = sorted((FOLDER / "field").glob("*.txt"))
KEPT_OUT_LISTS = LISTS[1::3]
TUNING_LISTS = [each for each in LISTS if each not in KEPT_OUT_LISTS]
SCENARIOS = [each.name for each in matched_scenarios()]
KEPT_OUT_SCENARIOS = SCENARIOS[2::4]
TUNING_SCENARIOS = [each for each in SCENARIOS if each not in KEPT_OUT_SCENARIOS]
STRAIGHT_SHARE = 1 / 6  # of the tuning's pairings
POINTS_A_WIN = 24  # a lead in Victory Points tells more than the bare result, so the two are added
ERROR_RATE = 0.05  # of the sequential test, either way


class Player(NamedTuple):
    weights: Weights
    orders: str = ""


USUAL = Player({})


def prepared(a: Any, b: Any, field: Field) -> Matchup:
    matchup = Matchup(a, b, field)
    prepare(matchup)
    return matchup


def pairings(
    lists: Sequence[Any], scenarios: Sequence[str], count: int, seed: int, straight: float = 0
) -> list[Matchup]:
    """Pairs of unlike lists, in which each list comes about as often as another."""
    pairs = list(combinations(lists, 2))
    random.Random(seed).shuffle(pairs)
    played = dict.fromkeys(lists, 0)
    matchups = []
    for place in range(count):
        a, b = min(pairs, key=lambda pair: played[pair[0]] + played[pair[1]])
        pairs.remove((a, b))
        played[a] += 1
        played[b] += 1
        matchups.append(prepared(a, b, Field(scenario="straight" if place < straight * count else scenarios)))
    return matchups


def scores(matchup: Matchup, a: Player, b: Player, numbers: range, seed: int) -> tuple[Scores, Scores]:
    """For side a in each battle: 1 for a win and a half for a draw; and its lead in Victory Points."""
    outcomes: Any = play(matchup.with_players((a.weights, b.weights), (a.orders, b.orders)), numbers, seed).outcomes
    wins = np.select([outcomes.winner == 0, outcomes.winner == 1], [1.0, 0.0], 0.5)
    return wins, (outcomes.victory_points[:, 0] - outcomes.victory_points[:, 1]).astype(float)


def paired(matchup: Matchup, player: Player, rival: Player, numbers: range, seed: int) -> tuple[Scores, Scores]:
    """A player's mean score and lead over pairs of battles: the same seed, with each army in turn."""
    wins, lead = scores(matchup, player, rival, numbers, seed)
    rivals_wins, rivals_lead = scores(matchup, rival, player, numbers, seed)
    return (wins + 1 - rivals_wins) / 2, (lead - rivals_lead) / 2


def mean_and_margin(values: Scores) -> tuple[float, float]:
    return float(values.mean()), 1.96 * float(values.std()) / sqrt(len(values))


def gains(
    executor: Executor, matchups: Sequence[Matchup], player: Player, rival: Player, gain: float, most: int, seed: int
) -> tuple[bool, Scores]:
    """Wald's sequential test of whether a player wins `gain` more than half of its pairs, against no more than half.

    It gives the pairs' scores too. After `most` pairs with no verdict, the answer is no.
    """
    bound = log((1 - ERROR_RATE) / ERROR_RATE)
    found = np.zeros(0)
    while len(found) < most:
        first = 1 + len(found) // len(matchups)
        tasks = [
            executor.submit(paired, matchup, player, rival, range(first + place, first + place + 6), seed + place)
            for place, matchup in enumerate(matchups)
        ]
        found = np.concatenate([found, *(task.result()[0] for task in tasks)])
        evidence = len(found) * gain * (found.mean() - 0.5 - gain / 2) / max(found.var(), 1e-9)
        if abs(evidence) >= bound:
            return bool(evidence > 0), found
    return False, found
