"""The benchmark's five questions without this package: in plain Python, two numba loops, NumPy and icepool.

Each gives the chance of the question's headline event, so the benchmark can check that it times the same game.
"""

import random
import sys
from collections.abc import Callable
from typing import Any

import icepool
import numba
import numpy as np
from numpy.typing import NDArray

Die = Callable[[Any], int]  # rolls one die, from its generator's state
Flags = NDArray[np.bool_]

CHUNKS = 64  # the tuned loop's trials are a multiple of this


def swim(d6: Die, state: Any) -> bool:
    """9" in heavy armour with a shield: three tests at -2."""
    left = 9
    while left > 0:
        if d6(state) - 2 <= 1:
            return False
        left -= 3
    return True


def climb(d6: Die, state: Any) -> bool:
    """9" at Defence 5 with 2 Wounds and 1 Fate, in 12 turns. After a fall it stands up, and waits a turn."""
    height, wounds, fate, prone = 0.0, 2, 1, False
    for _ in range(12):
        if prone:
            prone = False
            continue
        if d6(state) > 1:
            height += 3
            if height >= 9:
                return True
            continue
        for _ in range(1 + int(height - 1.25) if height > 1.25 else 0):
            if d6(state) >= 5:
                wounds -= not (fate and d6(state) >= 4)
                fate = 0
        if wounds <= 0:
            return False
        height, prone = 0.0, True
    return False


def hits(count: int) -> Callable[[Die, Any], bool]:
    """So many rolls that wound on 5+, at 2 Wounds and 1 Fate."""

    def slain(d6: Die, state: Any) -> bool:
        wounds, fate = 2, 1
        for _ in range(count):
            if d6(state) >= 5:
                wounds -= not (fate and d6(state) >= 4)
                fate = 0
        return wounds <= 0

    return slain


def fight(d6: Die, state: Any) -> bool:
    """Two Attacks a side, the higher Fight ours; whether we win and wound on a 5+."""
    if max(d6(state), d6(state)) < max(d6(state), d6(state)):
        max(d6(state), d6(state))  # the enemy's strikes
        return False
    return max(d6(state), d6(state)) >= 5


GAMES = {"swim": swim, "climb": climb, "fall": hits(7), "wound": hits(3), "fight": fight}


def in_python(name: str, trials: int) -> float:
    game, dice = GAMES[name], random.Random(1)
    return sum(game(lambda dice: dice.randint(1, 6), dice) for _ in range(trials)) / trials


def in_numba(name: str) -> Callable[[int], float]:
    """The loop that anyone would write first."""
    game, d6 = numba.njit(GAMES[name]), numba.njit(lambda state: np.random.randint(1, 7))

    def loop(trials: int) -> float:
        total = 0
        for _ in numba.prange(trials):
            total += game(d6, None)
        return total / trials

    return numba.njit(parallel=True)(loop)  # type: ignore[no-any-return]


def inline_d6(state: Any) -> Any:
    """A step of a 64-bit linear congruential generator, whose top bits are scaled to a die.

    It is the cheapest generator that plays these games fairly, and a weaker one than the package's.
    """
    state[0] = state[0] * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return np.int64((state[0] >> np.uint64(32)) * np.uint64(6) >> np.uint64(32)) + 1


def in_tuned_numba(name: str) -> Callable[[int], float]:
    """The same loop with a generator of its own, inlined. It is the baseline of our headline."""
    game, d6 = numba.njit(GAMES[name], forceinline=True), numba.njit(inline_d6, forceinline=True)

    @numba.njit  # type: ignore[untyped-decorator]
    def chunk(seed: int, trials: int) -> int:
        state, total = np.full(1, np.uint64(seed + 1) * np.uint64(0x9E3779B97F4A7C15)), 0
        for _ in range(trials):
            total += game(d6, state)
        return total

    def loop(trials: int) -> float:
        total = 0
        for seed in numba.prange(CHUNKS):
            total += chunk(seed, trials // CHUNKS)
        return total / trials

    return numba.njit(parallel=True)(loop)  # type: ignore[no-any-return]


def in_numpy(name: str, trials: int) -> float:
    generator = np.random.default_rng(1)

    def d6(*shape: int) -> NDArray[np.int8]:
        return generator.integers(1, 7, (*shape, trials), dtype=np.int8)

    def unsaved(wounds: Any, fate: Flags | bool) -> Any:
        return wounds - ((wounds > 0) & fate & (d6() >= 4))

    if name == "swim":
        return float((d6(3) >= 4).all(axis=0).mean())
    if name == "fight":
        return float(((d6(2).max(axis=0) >= d6(2).max(axis=0)) & (d6(2).max(axis=0) >= 5)).mean())
    if name != "climb":
        return float((unsaved((d6(7 if name == "fall" else 3) >= 5).sum(axis=0), True) >= 2).mean())
    height, wounds = np.zeros(trials), np.full(trials, 2)
    fate, prone = np.ones(trials, bool), np.zeros(trials, bool)
    for _ in range(12):
        climbing = (height < 9) & (wounds > 0) & ~prone
        slips = climbing & (d6() == 1)
        taken = ((d6(7) >= 5) & (np.arange(7)[:, None] <= height - 1.25) & slips).sum(axis=0)
        wounds, fate = wounds - unsaved(taken, fate), fate & (taken == 0)
        height, prone = np.where(slips, 0, height + climbing * 3), slips
    return float((height >= 9).mean())


def forget_icepool() -> None:
    """Empty icepool's caches, and make its D6 anew, since a die remembers what has been worked out from it."""
    icepool.math.comb_row_cache.clear()
    for name, module in list(sys.modules.items()):
        for cached in vars(module).values() if name.startswith("icepool") else ():
            if isinstance(cached, icepool.MultisetEvaluator):
                vars(cached).pop("_cache", None)
            elif hasattr(type(cached), "cache_clear"):
                cached.cache_clear()


def after_fate(wounds: int, fate: int, taken: int) -> Any:
    """The Wounds and Fate left, as an icepool die."""
    if not taken or not fate:
        return max(0, wounds - taken), fate
    saved, lost = after_fate(wounds, fate - 1, taken - 1), after_fate(wounds, fate - 1, taken)
    return icepool.Die([saved, lost])


def icepool_duel(ours: int, theirs: int) -> float:
    """So many Attacks a side, the higher Fight ours, and the winner's strikes on 4+."""
    d6 = icepool.d6
    wins = d6.pool(ours).highest(1).sum() >= d6.pool(theirs).highest(1).sum()
    ending = wins.map(lambda won: ((ours if won else theirs) @ (d6 >= 4)).map(lambda wounds: (won, wounds > 0)))
    return float(ending.marginals[0].probability(True))


def icepool_wound(attacks: int, wounds: int, fate: int) -> float:
    taken = attacks @ (icepool.d6 >= 5)
    return float(taken.map(lambda count: after_fate(wounds, fate, count)).marginals[0].probability(0))


def icepool_climb(top: int) -> float:
    def turn(height: int, wounds: int, fate: int, prone: bool) -> Any:
        if height == top or not wounds or prone:
            return height, wounds, fate, False
        count = max(0, height - 1)
        fallen = (count @ (icepool.d6 >= 5)).map(lambda taken: after_fate(wounds, fate, taken))
        onward = (height + 3, wounds, fate, False)
        return icepool.Die([fallen.map(lambda left, luck: (0, left, luck, True)), onward], times=[1, 5])

    return float(icepool.Die([(0, 2, 1, False)]).map(turn, repeat=12).marginals[0].probability(top))
