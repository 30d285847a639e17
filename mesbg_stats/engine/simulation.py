"""Lay a game out as tables for the kernel, and share its trials among threads."""

from collections import defaultdict
from collections.abc import Callable
from functools import reduce
from threading import get_ident
from typing import Any

import numpy as np

from . import kernel
from .dice import Decision, Die
from .game import Game, Tally
from .threads import free_threads, share

BLOCK = 2**23  # the most trials that share a generator
BLOCKS_PER_CALL = 2  # then the kernel returns, for Ctrl-C and the progress bar
WORTH_THREADS = 2**21


def tables(top: Game[Any]) -> tuple[kernel.Integers, kernel.Integers, kernel.Integers]:
    """The nodes, edges and games of a game and of every game that it rolls."""
    nodes: list[int] = []
    edges: list[int] = []
    games: list[int] = []
    numbers, queue = {top: 0}, [top]
    for game in queue:
        graph, offset, slots = game.graph, len(nodes) // 3, game.policy.slots
        for root, timeout in zip(graph.gates, graph.timeouts, strict=True):
            nodes += (0, len(edges), 0)
            edges += (offset + root, offset + timeout)
        for index, (event, children) in enumerate(zip(graph.events, graph.children, strict=True)):
            if type(event) is Die:
                nodes += (kernel.DIE, len(edges), 0)
                children = [children[branch] for branch in event.branches]
            elif type(event) is not Decision:
                if event not in numbers:
                    numbers[event] = len(queue)
                    queue.append(event)
                nodes += (numbers[event], len(edges), 0)
            elif game is top:
                nodes += (kernel.CHOICE, len(edges), slots.get(index, 0))
            else:
                nodes += (kernel.CHOICE, len(edges) + game.policy.pick(index, 1), 0)
            edges += [offset + child for child in children] if offset else children
        nodes += (0, 0, 0) * len(graph.endings)
        games += (offset + graph.gates[0], offset + len(graph.gates), offset + graph.first_ending, len(edges))
        if game is not top:
            exits = {ending: node for node, ending in enumerate(graph.endings, offset + graph.first_ending)}
            edges += [exits[outcome] for outcome in game.outcomes]
        games.append(len(edges))
    return np.array(nodes, np.int64).reshape(-1, 3), np.array(edges, np.int64), np.array(games, np.int64).reshape(-1, 5)


def simulate(game: Game[Any], trials: int, seed: int, progress: Callable[[float], None] = lambda done: None) -> Tally:
    """Count how each of so many trials ends.

    The blocks and their seeds depend on `trials` and `seed` alone, so the number of threads cannot change the result.
    """
    blocks = 1 if trials < WORTH_THREADS else 2 * -(-trials // (2 * BLOCK))
    layout, endings = (*tables(game), game.policy.picks), game.graph.endings
    tallies = defaultdict[int, kernel.Integers](lambda: np.zeros((game.turns, len(endings)), np.int64))
    calls = 1 if blocks == 1 else min(blocks, max(free_threads(), blocks // BLOCKS_PER_CALL))

    def play(call: int) -> None:
        first, last = call * blocks // calls, (call + 1) * blocks // calls
        kernel.play(*layout, tallies[get_ident()], seed, trials, blocks, first, last)

    share(calls, play, progress) if calls > 1 else play(0)
    tally = reduce(np.add, tallies.values())
    return {
        (ending, turn): count
        for turn, counts in enumerate(tally.tolist(), start=1)
        if any(counts)
        for ending, count in zip(endings, counts, strict=True)
        if count
    }
