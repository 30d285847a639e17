"""A large game's positions as arrays."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from ..layers import Floats, Integers, Rolls
from ..lazy import lazy


def ranges(starts: Integers, widths: Integers) -> Integers:
    """The numbers from each start on, so many of each, in one array."""
    ends = widths.cumsum()
    numbers: Integers = (starts - ends + widths).repeat(widths)
    return numbers + np.arange(len(numbers))


@dataclass(frozen=True, eq=False)
class Layout:
    """Nodes are numbered as in a `Graph`. Here the rolls stand in layers, each of which leads only to later ones."""

    gates: Integers
    timeouts: Integers
    events: list[Any]  # each different thing that is rolled, once
    kinds: Integers  # for each roll, the number of its event
    starts: Integers  # where each roll's children begin, and where the last one's end
    children: Integers
    bounds: list[int]  # the roll with which each layer begins, and the number of rolls
    endings: list[Any]

    @property
    def first_ending(self) -> int:
        return len(self.gates) + len(self.kinds)

    @property
    def size(self) -> int:
        return self.first_ending + len(self.endings)

    @lazy
    def layers(self) -> list[Rolls]:
        """The last layer first."""
        widths = np.diff(self.starts)
        counts = np.array([len(event.outcomes) for event in self.events], np.int64)
        every: Floats = np.array([chance for event in self.events for chance in event.chances])
        chances = every[ranges((counts.cumsum() - counts)[self.kinds], widths)]
        nodes = np.arange(len(self.gates), self.first_ending)
        sources, groups = nodes.repeat(widths), []
        for first, last in pairwise(self.bounds):
            starts, span = self.starts[first:last], slice(self.starts[first], self.starts[last])
            groups.append(
                Rolls(nodes[first:last], starts - starts[0], sources[span], self.children[span], chances[span])
            )
        return groups[::-1]

    def only(self, rolls: Integers) -> "Layout":
        """Without the other rolls. No branch that leads to one of those may ever be taken."""
        gates, widths = len(self.gates), np.diff(self.starts)[rolls]
        nodes = np.full(self.size, gates + len(rolls))
        kept = np.concatenate([np.arange(gates), gates + rolls, np.arange(self.first_ending, self.size)])
        nodes[kept] = np.arange(len(kept))
        children, starts = nodes[self.children[ranges(self.starts[rolls], widths)]], np.append(0, widths.cumsum())
        bounds = np.unique(rolls.searchsorted(self.bounds)).tolist()
        roots, timeouts = nodes[self.gates], nodes[self.timeouts]
        return Layout(roots, timeouts, self.events, self.kinds[rolls], starts, children, bounds, self.endings)

    def copied(self, marks: list[int], copies: int, endings: list[Any]) -> "Layout":
        """A copy of every node for each mark, side by side. `marks` is, by event, the copy that it leads to, or -1."""
        widths, copy = np.diff(self.starts).repeat(copies), np.tile(np.arange(copies), len(self.kinds))
        kinds = self.kinds.repeat(copies)
        marked = np.array(marks, np.int64)[kinds]
        children = self.children[ranges(self.starts[:-1].repeat(copies), widths)] * copies
        children += np.where(marked < 0, copy, marked).repeat(widths)
        gates, timeouts = ((each[:, None] * copies + np.arange(copies)).ravel() for each in (self.gates, self.timeouts))
        starts, bounds = np.append(0, widths.cumsum()), [bound * copies for bound in self.bounds]
        return Layout(gates, timeouts, self.events, kinds, starts, children, bounds, endings)
