"""A game laid flat: its rolls and choices, and where each of them leads."""

from dataclasses import dataclass
from typing import Any

from ..dice import Decision
from ..lazy import lazy


@dataclass(frozen=True, eq=False)
class Graph:
    """Nodes are numbered gates first, then rolls and choices (each before its children), then endings.

    A gate is where play waits for the next turn, and gate 0 is the start. A turn's nodes are kept once, and serve
    every turn.
    """

    gates: list[int]  # the node at which each gate's turn begins
    timeouts: list[int]  # each gate's ending, should no turn be left
    events: list[Any]  # for each roll or choice, its Rollable or its Decision
    children: list[list[int]]  # and the node that each of its outcomes or options leads to
    endings: list[Any]

    @property
    def first_ending(self) -> int:
        return len(self.gates) + len(self.events)

    @property
    def size(self) -> int:
        return self.first_ending + len(self.endings)

    @lazy
    def branches(self) -> int:
        return sum(map(len, self.children))

    @lazy
    def slots(self) -> dict[int, int]:
        """For each event that is a real choice, its place among a turn's picks. Place 0 always picks option 0."""
        real = [index for index, event in enumerate(self.events) if type(event) is Decision and len(event.options) > 1]
        return dict(zip(real, range(1, len(real) + 1), strict=True))

    @lazy
    def contested(self) -> list[int]:
        """The choices and all that can follow one, last first. No other node's worth is ever needed."""
        gates, found = len(self.gates), {len(self.gates) + index for index in self.slots}
        for node, children in enumerate(self.children, gates):
            if node in found:
                found.update(children)
        return sorted(found, reverse=True)

    @lazy
    def heights(self) -> list[int]:
        """For each event, the most events that a turn can still hold from there on."""
        heights, gates = [0] * self.size, len(self.gates)
        for node in reversed(range(gates, self.first_ending)):
            heights[node] = 1 + max(map(heights.__getitem__, self.children[node - gates]))
        return heights[gates : self.first_ending]
