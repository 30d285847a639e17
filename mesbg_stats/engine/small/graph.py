"""A small game laid flat: its rolls and choices, and where each of them leads."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np

from ..arrays import starts_of
from ..dice import Decision
from ..layers import ChoiceLayer, Layer, RollLayer
from ..lazy import lazy


@dataclass(frozen=True, eq=False)
class Graph:
    """Nodes are numbered gates first, then events (each before its children), then endings.

    An event is a roll or a choice; its index in `events` is its node less the number of gates. A gate is where play
    waits for the next turn, and gate 0 is the start. A turn's nodes are kept once, and serve every turn.
    """

    gates: list[int]  # each gate's root: the node at which its turn begins
    timeouts: list[int]  # each gate's ending, should no turn be left
    events: list[Any]  # for each roll or choice, its Rollable or its Decision
    children: list[list[int]]  # and the node that each of its outcomes or options leads to
    endings: list[Any]

    @property
    def first_event(self) -> int:
        return len(self.gates)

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
        """For the index of each event that is a real choice, its place among a turn's picks.

        Slot 0 always holds option 0, and serves the decisions that have no other.
        """
        slots: dict[int, int] = {}
        for index, event in enumerate(self.events):
            if type(event) is Decision and len(event.options) > 1:
                slots[index] = len(slots) + 1
        return slots

    @lazy
    def contested(self) -> list[int]:
        """The nodes of the choices and of all that can follow one, last first. No other's worth is ever needed."""
        found = {self.first_event + index for index in self.slots}
        for node, children in enumerate(self.children, start=self.first_event):
            if node in found:
                found.update(children)
        return sorted(found, reverse=True)

    def heights(self) -> list[int]:
        """For each event, the most events that a turn can still hold from there on."""
        first_event = self.first_event
        heights = [0] * self.size
        height_of = heights.__getitem__
        for node in reversed(range(first_event, self.first_ending)):
            children = self.children[node - first_event]
            heights[node] = 1 + max(map(height_of, children))
        return heights[first_event : self.first_ending]

    @lazy
    def layers(self) -> list[Layer]:
        """The rolls and choices in groups, each of which leads only to those before it."""
        groups = defaultdict(list)
        for index, height in enumerate(self.heights()):
            is_choice = index in self.slots
            groups[height, is_choice].append(index)
        layers: list[Layer] = []
        for (_, is_choice), indices in sorted(groups.items()):
            if is_choice:
                layers.append(self.choice_layer(indices))
            else:
                layers.append(self.roll_layer(indices))
        return layers

    def roll_layer(self, indices: list[int]) -> RollLayer:
        nodes = np.array(indices) + self.first_event
        children = [self.children[index] for index in indices]
        chances = [self.events[index].chances for index in indices]
        widths = np.fromiter(map(len, children), np.int64)
        return RollLayer(
            nodes=nodes,
            starts=starts_of(widths),
            parents=nodes.repeat(widths),
            children=np.fromiter(chain.from_iterable(children), np.int64),
            chances=np.fromiter(chain.from_iterable(chances), float),
        )

    def choice_layer(self, indices: list[int]) -> ChoiceLayer:
        children = [self.children[index] for index in indices]
        most_options = max(map(len, children))
        padded = []
        for options in children:
            padding = [options[0]] * (most_options - len(options))
            padded.append(options + padding)
        return ChoiceLayer(
            nodes=np.array(indices) + self.first_event,
            slots=np.array([self.slots[index] for index in indices]),
            players=np.array([self.events[index].player for index in indices]),
            children=np.array(padded).T,
            columns=np.arange(len(indices)),
        )
