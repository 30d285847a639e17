"""Settle every choice of a graph by backward induction."""

from collections.abc import Callable, Sequence
from functools import reduce
from itertools import chain
from operator import mul, or_
from typing import Any

import numpy as np

from ...support.progress import progress
from ..layers import TIE, layers
from .graph import Graph

# What an ending in a given turn is worth: for each player, its goals in order, the higher the better.
Goals = Callable[[Any, int], Sequence[Sequence[float]]]
Policy = tuple[bytes, ...]  # for each turn, the option that perfect players take at each slot

FEW_NODES = 250  # up to so many, plain Python is quicker than arrays


def solve(graph: Graph, goals: Goals | None, turns: int) -> Policy:
    if not graph.slots:
        return (b"\0",) * turns
    assert goals, "a game with choices needs goals"
    if len(graph.gates) == turns == 1 and len(graph.contested) <= FEW_NODES:
        return (node_by_node(graph, goals),)
    return layer_by_layer(graph, goals, turns)


def is_better(one: Sequence[float], other: Sequence[float]) -> bool:
    for ours, theirs in zip(one, other):  # noqa: B905 (a hot loop)
        if abs(ours - theirs) > TIE:
            return ours > theirs
    return False


def weighted(chances: Sequence[float], worths: Sequence[Sequence[Sequence[float]]]) -> list[list[float]]:
    """The mean of some outcomes' worths, by player and goal."""
    return [[sum(map(mul, chances, goal)) for goal in zip(*player)] for player in zip(*worths)]  # noqa: B905


def node_by_node(graph: Graph, goals: Goals) -> bytes:
    """The picks of a game of one turn."""
    slots, first_ending = graph.slots, graph.first_ending
    picks, values = bytearray(len(slots) + 1), dict[int, Sequence[Sequence[float]]]()
    for node in graph.contested:
        if node >= first_ending:
            values[node] = goals(graph.endings[node - first_ending], 1)
            continue
        event, worths = graph.events[node - 1], [values[child] for child in graph.children[node - 1]]
        best = 0
        if slot := slots.get(node - 1):
            for option in range(1, len(worths)):
                if is_better(worths[option][event.player], worths[best][event.player]):
                    best = picks[slot] = option
        values[node] = worths[best] if slot or len(worths) == 1 else weighted(event.chances, worths)
    return bytes(picks)


def layer_by_layer(graph: Graph, goals: Goals, turns: int) -> Policy:
    groups, gates, roots = layers(graph), len(graph.gates), np.array(graph.gates)
    values = np.zeros((graph.size, *np.shape(goals(graph.endings[0], turns))))
    picks, last = np.zeros((turns, len(graph.slots) + 1), np.uint8), longest_game(graph, turns)
    with progress("Solving") as report:
        for turn in range(last, 0, -1):
            following = values[roots]
            worths = chain.from_iterable(chain.from_iterable(goals(ending, turn) for ending in graph.endings))
            values[graph.first_ending :].flat[:] = np.fromiter(worths, float)
            values[:gates] = following if turn < last else values[graph.timeouts]
            for group in groups:
                group.settle(values, picks[turn - 1])
            report(1 - turn / last)
    return tuple(map(bytes, picks))


def longest_game(graph: Graph, turns: int) -> int:
    """The last turn that play can reach, whatever is chosen. No later one needs solving."""
    gates = len(graph.gates)
    if turns <= 2 or gates >= turns:
        return turns
    leads_to = [1 << gate for gate in range(gates)] + [0] * (graph.size - gates)  # each node's gates, as bits
    for node in reversed(range(gates, graph.first_ending)):
        for child in graph.children[node - gates]:
            leads_to[node] |= leads_to[child]
    waiting = 1
    for turn in range(1, turns):
        waiting = reduce(or_, (leads_to[root] for gate, root in enumerate(graph.gates) if waiting >> gate & 1))
        if not waiting:
            return turn
    return turns
