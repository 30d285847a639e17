"""A large game's positions, and where each leads, as arrays."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from ..arrays import Floats, Integers, ranges, starts_and_end_of, starts_of
from ..layers import RollLayer
from ..lazy import lazy
from .pieces import TagRoll

SAME_COPY = -1


@dataclass(frozen=True, eq=False)
class PositionGraph:
    """Nodes are numbered as in a small game's `Graph`: gates, then rolls, then endings.

    The rolls stand in layers, each of which leads only to later ones. Any choices are inside the games that are rolled.
    """

    gates: Integers  # each gate's root: the node at which its turn begins
    timeouts: Integers  # each gate's ending, should no turn be left
    events: list[Any]  # each different thing that is rolled, once
    event_numbers: Integers  # for each roll, the number of its event
    starts: Integers  # where each roll's children begin, and where the last one's end
    children: Integers
    layer_bounds: list[int]  # the roll with which each layer begins, and the number of rolls
    endings: list[Any]

    @property
    def first_roll(self) -> int:
        return len(self.gates)

    @property
    def first_ending(self) -> int:
        return len(self.gates) + len(self.event_numbers)

    @property
    def size(self) -> int:
        return self.first_ending + len(self.endings)

    def branch_chances(self, widths: Integers) -> Floats:
        """The chance of each of `children`, if each roll has so many."""
        event_chances: list[float] = []
        for event in self.events:
            event_chances.extend(event.chances)
        event_widths = np.array([len(event.outcomes) for event in self.events], np.int64)
        first_chances = starts_of(event_widths)[self.event_numbers]
        return np.array(event_chances)[ranges(first_chances, widths)]

    @lazy
    def layers(self) -> list[RollLayer]:
        """The last layer first."""
        widths = np.diff(self.starts)
        chances = self.branch_chances(widths)
        nodes = np.arange(self.first_roll, self.first_ending)
        parents = nodes.repeat(widths)
        layers = []
        for start, stop in pairwise(self.layer_bounds):
            branches = slice(self.starts[start], self.starts[stop])
            layer = RollLayer(
                nodes=nodes[start:stop],
                starts=self.starts[start:stop] - branches.start,
                parents=parents[branches],
                children=self.children[branches],
                chances=chances[branches],
            )
            layers.append(layer)
        layers.reverse()
        return layers

    def only(self, rolls: Integers) -> "PositionGraph":
        """Without the other rolls. No branch that leads to one of those may ever be taken."""
        gate_nodes = np.arange(self.first_roll)
        ending_nodes = np.arange(self.first_ending, self.size)
        kept = np.concatenate([gate_nodes, self.first_roll + rolls, ending_nodes])
        any_ending = self.first_roll + len(rolls)  # for the branches that are never taken
        new_nodes = np.full(self.size, any_ending)
        new_nodes[kept] = np.arange(len(kept))
        widths = np.diff(self.starts)[rolls]
        children = self.children[ranges(self.starts[rolls], widths)]
        return PositionGraph(
            gates=new_nodes[self.gates],
            timeouts=new_nodes[self.timeouts],
            events=self.events,
            event_numbers=self.event_numbers[rolls],
            starts=starts_and_end_of(widths),
            children=new_nodes[children],
            layer_bounds=np.unique(rolls.searchsorted(self.layer_bounds)).tolist(),
            endings=self.endings,
        )

    def for_each_tag(self, tagged: Callable[[Any, Any], Hashable]) -> "PositionGraph":
        """A copy of every node for each tag, side by side: node `n` becomes the nodes from `n * copies` on.

        A `TagRoll` leads into its own tag's copy, and any other roll stays in the copy that it is in.
        """
        tags: list[Hashable] = []
        copy_after_event = np.full(len(self.events), SAME_COPY)
        for number, event in enumerate(self.events):
            if type(event) is TagRoll:
                copy_after_event[number] = len(tags)
                tags.append(event.value)
        copies = len(tags)

        # By roll of the new graph:
        event_numbers = self.event_numbers.repeat(copies)
        widths = np.diff(self.starts).repeat(copies)
        old_starts = self.starts[:-1].repeat(copies)
        own_copy = np.tile(np.arange(copies), len(self.event_numbers))
        next_copy = copy_after_event[event_numbers]
        next_copy = np.where(next_copy == SAME_COPY, own_copy, next_copy)

        children = self.children[ranges(old_starts, widths)] * copies
        children += next_copy.repeat(widths)
        return PositionGraph(
            gates=all_copies(self.gates, copies),
            timeouts=all_copies(self.timeouts, copies),
            events=self.events,
            event_numbers=event_numbers,
            starts=starts_and_end_of(widths),
            children=children,
            layer_bounds=[bound * copies for bound in self.layer_bounds],
            endings=[tagged(ending, tag) for ending in self.endings for tag in tags],
        )


def all_copies(nodes: Integers, copies: int) -> Integers:
    return np.add.outer(nodes * copies, np.arange(copies)).ravel()
