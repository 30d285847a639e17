"""How much better one list, or one order, does than another."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...questions.result import Z
from ...support.number_formats import signed


class Gain(NamedTuple):
    """A rise in the share of battles won, with a draw as half a win, and its 95% interval."""

    mean: float
    low: float
    high: float

    @classmethod
    def of(cls, new: NDArray[np.float64], old: NDArray[np.float64], weights: Sequence[float] | None = None) -> "Gain":
        """From the scores of the same battles, by opponent and battle. Those that share a number share their dice."""
        differences = np.average(new - old, axis=0, weights=weights)
        count = len(differences)
        mean = float(differences.mean())
        variance = (((differences - mean) ** 2).sum() + 1 / len(new)) / count  # as if one more had differed
        margin = Z * float(np.sqrt(variance / count))
        return cls(mean, max(-1.0, mean - margin), min(1.0, mean + margin))

    @property
    def is_clear(self) -> bool:
        return self.low > 0

    @property
    def interval(self) -> str:
        return f"{signed(100 * self.low, 1)} to {signed(100 * self.high, 1)}"

    def __str__(self) -> str:
        return f"{signed(100 * self.mean, 1)} ({self.interval})"
