"""How good each list is likely to be, from the battles of all the lists that are like it.

A few dozen battles say little of one list. But lists share units and wargear, so each battle is evidence about many.
This is Gaussian process regression: a list's score is a sum over what it spends its points on, and a smooth remainder.
"""

from collections import defaultdict
from collections.abc import Sequence
from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..drafts.draft import Draft, is_standard, pieces

Features = dict[tuple[str, ...], float]
Numbers = NDArray[np.float64]

# How much each thing is expected to move a score, up or down, before any battle is played.
UNIT = 0.22  # all of a list's points, in one unit
OPTION = 0.6  # all of them, in one option
BANNER = 0.04  # having one at all
BODIES = 0.1  # e times as many models
REMAINDER = 0.03  # what the sum leaves out
REACH = 0.05  # of the remainder: lists that differ by less than this share most of it
STRAYING = 0.5  # from a player's own list, for each step of distance
OPPONENT = 0.02  # that a list happens to suit one opponent
HEAT = 0.3  # the opponent and the dice, which all the lists of a heat share


class Trial(NamedTuple):
    """One list's battles in one heat."""

    place: int  # among the lists
    heat: int
    score: float
    variance: float  # of that mean


def features_of(draft: Draft) -> Features:
    found: Features = defaultdict(float)
    models = draft.models
    for kit, count in models.items():
        assert kit.unit
        found["unit", kit.name] += UNIT * count * kit.unit.points / draft.limit
        for option in kit.options:
            spent = count * max(1, option.points) / draft.limit
            found["option", kit.name, option.name] += OPTION * spent
        if is_standard(kit) and any("banner" in piece for piece in pieces(kit)):
            found["banner",] = BANNER
    found["bodies",] = BODIES * log(models.total())
    return found


def prior_covariance(lists: Sequence[Features], is_anchored: bool) -> Numbers:
    names = sorted({name for each in lists for name in each})
    table = np.array([[each.get(name, 0.0) for name in names] for each in lists])
    table -= table[0]
    shared = table @ table.T
    lengths = np.diag(shared)
    distances = np.maximum(0, lengths[:, None] + lengths[None, :] - 2 * shared)
    covariance = shared + REMAINDER**2 * np.exp(-distances / (2 * REACH**2))
    if is_anchored:
        covariance += STRAYING**2 * np.outer(np.sqrt(lengths), np.sqrt(lengths))
    return np.asarray(covariance)


class Estimates:
    """`is_anchored` says that the first list is a player's own, from which most changes may be for the worse."""

    def __init__(self, lists: Sequence[Features], trials: Sequence[Trial], *, is_anchored: bool) -> None:
        prior = prior_covariance(lists, is_anchored)
        self.means: Numbers = np.zeros(len(lists))
        self.covariance = prior
        if trials:
            places = [trial.place for trial in trials]
            heats = np.array([trial.heat for trial in trials])
            scores = np.array([trial.score for trial in trials])
            noise = np.diag([trial.variance + OPPONENT**2 for trial in trials])
            noise += HEAT**2 * (heats[:, None] == heats[None, :])
            influence = np.linalg.solve(prior[np.ix_(places, places)] + noise, prior[places])
            self.means = influence.T @ (scores - scores.mean())
            self.covariance = prior - prior[places].T @ influence

    def cautious(self) -> Numbers:
        """Each list's lead over the first, less half of the doubt about it."""
        covariance = self.covariance
        variances = np.diag(covariance) + covariance[0, 0] - 2 * covariance[0]
        return np.asarray(self.means - self.means[0] - np.sqrt(np.maximum(0, variances)) / 2)

    def guesses(self, count: int, dice: np.random.Generator) -> Numbers:
        """Rows of scores for all the lists, each of which could be the truth."""
        root = np.linalg.cholesky(self.covariance + 1e-8 * np.eye(len(self.means)))
        return np.asarray(self.means + dice.standard_normal((count, len(self.means))) @ root.T)
