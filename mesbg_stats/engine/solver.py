"""Settle every choice of a graph by backward induction, a whole layer of nodes at a time."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import reduce
from operator import or_
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .dice import Decision
from .explorer import Graph

# What an ending in a given turn is worth: for each player, its goals in order, the higher the better.
Goals = Callable[[Any, int], Sequence[Sequence[float]]]
Values = NDArray[np.float64]  # by node, player and goal

TIE = 1e-12


class Rolls:
    """Rolls whose children are all settled: each is worth their weighted mean."""

    def __init__(self, graph: Graph, rolls: list[int]) -> None:
        self.nodes = np.array(rolls) + len(graph.gates)
        self.children = np.array([child for roll in rolls for child in graph.children[roll]])
        self.chances = np.array([chance for roll in rolls for chance in graph.events[roll].chances])[:, None, None]
        self.starts = np.cumsum([0] + [len(graph.children[roll]) for roll in rolls[:-1]])

    def settle(self, values: Values, picks: NDArray[np.uint8]) -> None:
        values[self.nodes] = np.add.reduceat(values[self.children] * self.chances, self.starts)


class Choices:
    """Choices whose children are all settled: each is worth its player's best option."""

    def __init__(self, graph: Graph, choices: list[int], slots: dict[int, int]) -> None:
        options = [graph.children[choice] for choice in choices]
        widest = max(map(len, options))
        self.nodes = np.array(choices) + len(graph.gates)
        self.slots = np.array([slots[choice] for choice in choices])
        self.children = np.array([row + row[:1] * (widest - len(row)) for row in options]).T
        self.players = np.array([graph.events[choice].player for choice in choices])
        self.columns = np.arange(len(choices))

    def settle(self, values: Values, picks: NDArray[np.uint8]) -> None:
        in_play = np.ones(self.children.shape, dtype=bool)
        for goal in values[self.children, self.players].transpose(2, 0, 1):
            scores = np.where(in_play, goal, -np.inf)
            in_play = scores >= scores.max(axis=0) - TIE
        picks[self.slots] = best = in_play.argmax(axis=0)
        values[self.nodes] = values[self.children[best, self.columns]]


def layers(graph: Graph, slots: dict[int, int]) -> list[Rolls | Choices]:
    """The rolls and choices in groups, each of which depends only on those before it."""
    heights, first = [0] * graph.size, len(graph.gates)
    groups = defaultdict(list)
    for index in reversed(range(len(graph.events))):
        heights[first + index] = height = 1 + max([heights[child] for child in graph.children[index]])
        groups[height, index in slots].append(index)
    return [
        Choices(graph, group, slots) if chosen else Rolls(graph, group) for (_, chosen), group in sorted(groups.items())
    ]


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


class Policy:
    """The option that perfect players take at each choice, in each turn."""

    def __init__(self, graph: Graph, goals: Goals | None, turns: int) -> None:
        real = (index for index, event in enumerate(graph.events) if type(event) is Decision and event.options[1:])
        self.slots = {index: slot for slot, index in enumerate(real, start=1)}  # slot 0 always picks option 0
        self.picks = np.zeros((turns, len(self.slots) + 1), dtype=np.uint8)
        if self.slots:
            assert goals, "a game with choices needs goals"
            self.solve(graph, goals, turns)

    def solve(self, graph: Graph, goals: Goals, turns: int) -> None:
        groups, gates, roots = layers(graph, self.slots), len(graph.gates), np.array(graph.gates)
        values = np.zeros((graph.size, *np.shape(goals(graph.endings[0], turns))))
        turns = longest_game(graph, turns)
        for turn in range(turns, 0, -1):
            following = values[roots]
            values[graph.first_ending :] = [goals(ending, turn) for ending in graph.endings]
            values[:gates] = following if turn < turns else values[graph.timeouts]
            for group in groups:
                group.settle(values, self.picks[turn - 1])

    def pick(self, index: int, turn: int) -> int:
        return self.picks.item(turn - 1, self.slots.get(index, 0))
