"""Work on a large graph a whole layer of nodes at a time: backwards for what they are worth, forwards for chances."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from .small.graph import Graph

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Picks = NDArray[np.uint8]  # an option for each slot

TIE = 1e-12


class Rolls(NamedTuple):
    """Rolls, none of which leads to another of them."""

    nodes: Integers
    starts: Integers  # where each one's branches begin
    sources: Integers  # for each branch, its roll,
    children: Integers  # where it leads,
    chances: Floats  # and its chance

    def settle(self, values: Floats, picks: Picks) -> None:
        """Each is worth the weighted mean of its children. `values` is by node, player and goal."""
        values[self.nodes] = np.add.reduceat(values.take(self.children, 0) * self.chances[:, None, None], self.starts)

    def spread(self, mass: Floats, picks: Picks) -> None:
        np.add.at(mass, self.children, mass.take(self.sources) * self.chances)


class Choices(NamedTuple):
    """Choices, none of which leads to another of them."""

    nodes: Integers
    slots: Integers
    players: Integers
    children: Integers  # by option and choice; the first option fills in for those that a choice lacks
    columns: Integers

    def settle(self, values: Floats, picks: Picks) -> None:
        """Each is worth its player's best option."""
        in_play = np.ones(self.children.shape, dtype=bool)
        for goal in values[self.children, self.players].transpose(2, 0, 1):
            scores = np.where(in_play, goal, -np.inf)
            in_play = scores >= scores.max(axis=0) - TIE
        picks[self.slots] = best = in_play.argmax(axis=0)
        values[self.nodes] = values.take(self.children[best, self.columns], 0)

    def spread(self, mass: Floats, picks: Picks) -> None:
        np.add.at(mass, self.children[picks[self.slots], self.columns], mass.take(self.nodes))


Layer = Rolls | Choices


def rolls_of(graph: Graph, rolls: list[int]) -> Rolls:
    children, nodes = [graph.children[roll] for roll in rolls], np.array(rolls) + len(graph.gates)
    widths = np.fromiter(map(len, children), np.int64)
    chances = np.fromiter(chain.from_iterable(graph.events[roll].chances for roll in rolls), float)
    flat = np.fromiter(chain.from_iterable(children), np.int64)
    return Rolls(nodes, widths.cumsum() - widths, nodes.repeat(widths), flat, chances)


def choices_of(graph: Graph, choices: list[int]) -> Choices:
    options = [graph.children[choice] for choice in choices]
    widest = max(map(len, options))
    return Choices(
        np.array(choices) + len(graph.gates),
        np.array([graph.slots[choice] for choice in choices]),
        np.array([graph.events[choice].player for choice in choices]),
        np.array([row + row[:1] * (widest - len(row)) for row in options]).T,
        np.arange(len(choices)),
    )


known_layers = WeakKeyDictionary[Graph, list[Layer]]()


def layers(graph: Graph) -> list[Layer]:
    """The rolls and choices in groups, each of which leads only to those before it."""
    if graph not in known_layers:
        groups, slots = defaultdict(list), graph.slots
        for index, height in enumerate(graph.heights):
            groups[height, index in slots].append(index)
        known_layers[graph] = [
            (choices_of if chosen else rolls_of)(graph, group) for (_, chosen), group in sorted(groups.items())
        ]
    return known_layers[graph]


def flow(groups: Sequence[Layer], gates: Any, timeouts: Any, size: int, picks: Sequence[Picks]) -> Iterator[Floats]:
    """For each turn, the chance that play passes through each node. A gate's is the chance to stop there."""
    roots, waiting = np.asarray(gates), np.ones(1)
    for turn, chosen in enumerate(picks, start=1):
        mass = np.bincount(roots[: len(waiting)], waiting, size).astype(float, copy=False)
        for group in reversed(groups):
            group.spread(mass, chosen)
        waiting = mass[: len(roots)]
        if turn == len(picks):
            np.add.at(mass, np.asarray(timeouts[1:], int), waiting[1:])
        yield mass
        if not waiting.any():
            return
