"""Share a game's trials among threads."""

from collections.abc import Callable
from functools import reduce
from math import ceil
from threading import get_ident

import numpy as np

from ..arrays import Integers
from ..large.large_game import AnyGame, LargeGame
from ..small.game import Tally, tallied
from ..threads import free_threads, share
from . import kernel
from .kernel_tables import tables_of

BLOCK = 2**23  # the most trials that share a generator
BLOCKS_PER_CALL = 2  # then the kernel returns, for Ctrl-C and the progress bar
WORTH_THREADS = 2**21  # fewer trials are one block


def block_count(trials: int) -> int:
    """One block, or else an even number, so that two threads have equal shares."""
    if trials < WORTH_THREADS:
        return 1
    return 2 * ceil(trials / (2 * BLOCK))


def simulate(game: AnyGame, trials: int, seed: int, progress: Callable[[float], None] = lambda done: None) -> Tally:
    """Count how each of so many trials ends.

    The blocks and their seeds depend on `trials` and `seed` alone, so the number of threads cannot change the result.
    """
    tables = tables_of(game)
    endings = game.graph.endings
    blocks = block_count(trials)
    calls = 1
    if blocks > 1:
        calls = min(blocks, max(free_threads(), blocks // BLOCKS_PER_CALL))
    counts_by_thread: dict[int, Integers] = {}

    def play(call: int) -> None:
        thread = get_ident()
        if thread not in counts_by_thread:
            counts_by_thread[thread] = np.zeros((game.turns, len(endings)), np.int64)
        first_block = call * blocks // calls
        end_block = (call + 1) * blocks // calls
        kernel.play(tables, counts_by_thread[thread], seed, trials, blocks, first_block, end_block)

    if calls == 1:
        play(0)
    else:
        share(calls, play, progress)
    counts = reduce(np.add, counts_by_thread.values())
    tally = tallied(endings, counts.tolist())
    if isinstance(game, LargeGame):
        return game.finished(tally)
    return tally
