"""Share a game's trials among threads."""

from collections import defaultdict
from collections.abc import Callable
from functools import reduce
from threading import get_ident

import numpy as np

from ..large.large_game import AnyGame, LargeGame
from ..small.game import Tally, tallied
from ..threads import free_threads, share
from . import kernel
from .kernel_tables import laid_out

BLOCK = 2**23  # the most trials that share a generator
BLOCKS_PER_CALL = 2  # then the kernel returns, for Ctrl-C and the progress bar
WORTH_THREADS = 2**21


def simulate(game: AnyGame, trials: int, seed: int, progress: Callable[[float], None] = lambda done: None) -> Tally:
    """Count how each of so many trials ends.

    The blocks and their seeds depend on `trials` and `seed` alone, so the number of threads cannot change the result.
    """
    blocks = 1 if trials < WORTH_THREADS else 2 * -(-trials // (2 * BLOCK))
    tables, picks_a_turn, endings = laid_out(game)
    tallies = defaultdict[int, kernel.Integers](lambda: np.zeros((game.turns, len(endings)), np.int64))
    calls = 1 if blocks == 1 else min(blocks, max(free_threads(), blocks // BLOCKS_PER_CALL))

    def play(call: int) -> None:
        first, last = call * blocks // calls, (call + 1) * blocks // calls
        kernel.play(tables, picks_a_turn, tallies[get_ident()], seed, trials, blocks, first, last)

    share(calls, play, progress) if calls > 1 else play(0)
    tally = tallied(endings, reduce(np.add, tallies.values()).tolist())
    return game.finished(tally) if isinstance(game, LargeGame) else tally
