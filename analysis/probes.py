"""The benchmark's look inside the package. Nothing else in analysis/ uses its internals."""

import re
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from time import perf_counter
from typing import Any

import numba

from mesbg_stats import TooLargeWarning
from mesbg_stats.engine.sampling import dice_lanes, kernel


def forget_solved_games() -> None:
    """Empty every cache of the engine and the phases, down to single dice. Models that have been read stay."""
    for name, module in list(sys.modules.items()):
        if name.startswith(("mesbg_stats.engine", "mesbg_stats.phases")) and not name.endswith("threads"):
            for cached in vars(module).values():
                if hasattr(cached, "cache_clear") and cached.__module__ == name:
                    cached.cache_clear()


def until_it_gives_way(ask: Callable[[], Any]) -> None:
    """Ask a question that is too large to solve, and stop where it says so."""
    with warnings.catch_warnings(action="error", category=TooLargeWarning), suppress(TooLargeWarning):
        ask()
        raise AssertionError("it was solved")


@contextmanager
def kernel_seconds() -> Iterator[list[float]]:
    """Record how long each call of the kernel takes, on whichever thread."""
    play, spent = kernel.play, list[float]()

    def timed(*arguments: Any) -> None:
        start = perf_counter()
        play(*arguments)
        spent.append(perf_counter() - start)

    kernel.play = timed  # type: ignore[assignment]
    try:
        yield spent
    finally:
        kernel.play = play


def vector_instructions() -> tuple[int, int]:
    """In the longest loop of the routine that rolls the dice: the instructions on vector registers, and all of them."""
    roll = numba.njit(dice_lanes.roll.py_func)  # type: ignore[attr-defined]
    roll(dice_lanes.seeded(0, 0), 1)
    blocks = re.split(r"^\.?LBB\w+:", roll.inspect_asm(roll.signatures[0]), flags=re.MULTILINE)
    loop = max((re.findall(r"^\t[a-z].*", block, re.MULTILINE) for block in blocks), key=len)
    return sum(bool(re.search(r"[xyz]mm\d|\bv\d+\.", line)) for line in loop), len(loop)


@numba.njit  # type: ignore[untyped-decorator]
def bare_generator(lanes: dice_lanes.Lanes, rounds: int) -> Any:
    """Only make the words, three a lane a round, and fold them together so that the work cannot be skipped."""
    folded = lanes[0]
    for _ in range(rounds):
        for lane in range(dice_lanes.LANES):
            x, y, z = dice_lanes.three_words(lanes, lane)
            folded ^= x ^ y ^ z
    return folded


def generate(dice: int) -> None:
    """Make the random bits that so many dice use: 3 words for 48 of them."""
    bare_generator(dice_lanes.seeded(0, 0), dice // (48 * dice_lanes.LANES))
