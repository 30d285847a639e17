"""The one measure of worth: how much a change to a whole army adds to its score against the field.

`improve`, `build-list`, `worth`, `rank` and the generated articles all weigh their lists here. With one seed they
meet the same opponents in the same order and on the same dice, so they differ about a change only by playing more.
"""

import random
from collections.abc import Iterable
from itertools import zip_longest
from typing import Any

import numpy as np

from ...battles.setup.forces import Force
from ...support import limits
from .arena import Arena, Scores, scores_of
from .gains import Gain

FEWEST_BATTLES = 48  # against one of them, which take about as long as setting up the match-up
FIRST_BATTLE = limits.BATTLES + 1  # which no search reaches
SCORE = "A score is the share of battles won, with a draw as half a win."


def drawn_in_order(arena: Arena) -> list[int]:
    """The opponents' places, shuffled by the seed, with Good and Evil in turn. The first of them are the judges."""
    places = list(range(len(arena.opponents)))
    random.Random(arena.seed).shuffle(places)
    good = [place for place in places if is_good(arena.opponents[place].force)]
    evil = [place for place in places if place not in good]
    return [place for pair in zip_longest(good, evil) for place in pair if place is not None]


def is_good(force: Force) -> bool:
    profile = force.troops[0].model.profile
    return profile is not None and profile.side == "good"


class Scales:
    """`judges` are the opponents that the figures come from, by their places in the arena."""

    def __init__(self, arena: Arena, judges: Iterable[int]) -> None:
        self.arena = arena
        self.judges = list(judges)
        self.outcomes: dict[Force, Any] = {}  # by judge and battle

    def thin_out(self, battles: int) -> None:
        """Keep only as many judges as a list can meet in so many battles."""
        self.judges = self.judges[: max(2, battles // FEWEST_BATTLES)]

    def battles_a_judge(self, battles: int) -> int:
        return self.arena.whole_rounds(max(2, battles // len(self.judges)))

    def weigh(self, forces: Iterable[Force], battles: int) -> None:
        """Play about so many battles with each."""
        arena = self.arena
        forces = list(dict.fromkeys(forces))
        numbers = range(FIRST_BATTLE, FIRST_BATTLE + self.battles_a_judge(battles))
        all_series = (arena.series(force, judge, numbers) for force in forces for judge in self.judges)
        outcomes = np.array([fought.outcomes for fought in arena.play(all_series)])
        self.outcomes = dict(zip(forces, outcomes.reshape(len(forces), len(self.judges), -1), strict=True))

    @property
    def names(self) -> list[str]:
        return [self.arena.opponents[judge].name for judge in self.judges]

    @property
    def weights(self) -> list[float]:
        return [self.arena.opponents[judge].weight for judge in self.judges]

    @property
    def runs(self) -> set[tuple[int, int]]:
        """The battles of each match-up, and their seed."""
        return {(each.shape[1], self.arena.seed) for each in self.outcomes.values()}

    def results(self, force: Force) -> Scores:
        return scores_of(self.outcomes[force])

    def scores(self, force: Force) -> dict[str, float]:
        return dict(zip(self.names, self.results(force).mean(axis=1).tolist(), strict=True))

    def score(self, force: Force) -> float:
        return float(np.average(self.results(force).mean(axis=1), weights=self.weights))

    def gain(self, new: Force, old: Force) -> Gain:
        return Gain.of(self.results(new), self.results(old), self.weights)

    def gains(self, new: Force, old: Force) -> dict[str, Gain]:
        """By judge."""
        after = self.results(new)
        before = self.results(old)
        return {name: Gain.of(after[[row]], before[[row]]) for row, name in enumerate(self.names)}
