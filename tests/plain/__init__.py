"""A slow, obvious simulator, written from the rules alone. It imports nothing from the package.

Its players follow rules of thumb, so it agrees with the solver only where those are the best play.
"""

from collections import defaultdict
from random import Random
from statistics import fmean, pstdev

from .fights import fight
from .shooting import shoot
from .terrain import cross

__all__ = ["cross", "disagreements", "fight", "shoot"]


def disagreements(result, play, *arguments, trials=4000, **keywords):
    """The figures of a result that lie more than 4.5 standard errors from the simulator's."""
    random, seen = Random(1), defaultdict(list)
    for _ in range(trials):
        for name, value in play(lambda: int(random.random() * 6) + 1, *arguments, **keywords).items():
            seen[name].append(value)
    found = {}
    for name, values in seen.items():
        ours = result.chance(name) if isinstance(values[0], bool) else result.mean(name)
        if abs(ours - fmean(values)) > 4.5 * pstdev(values) / trials**0.5 + 6 / trials:
            found[name] = (ours, fmean(values))
    return found
