"""Several dice rolled together and summed up as they fall, so that a handful never costs 6^n."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, TypeVar

from .dice import Dice, Rollable, Then
from .lazy import lazy
from .small.game import Game
from .small.graph import Graph

H = TypeVar("H", bound=Hashable)


class DicePool(Game[H]):
    def __init__(self, die: Rollable[Any], count: int, start: H, add: Callable[..., H], *limits: Hashable) -> None:
        super().__init__(Then(self.roll_all))
        self.die = die
        self.count = count
        self.empty = start
        self.add = add
        self.limits = limits

    def roll_all(self, dice: Dice) -> H:
        so_far = self.empty
        for _ in range(self.count):
            so_far = self.add(so_far, dice.roll(self.die), *self.limits)
        return so_far

    @lazy
    def graph(self) -> Graph:
        """A layer of nodes for each die, with a node for each sum so far."""
        layer = [self.empty]
        children: list[list[int]] = []
        next_sums: dict[H, list[H]] = {}  # what a sum becomes on each outcome of the die
        for _ in range(self.count):
            first_node = 1 + len(children) + len(layer)  # of the next layer; node 0 is the gate
            next_layer: dict[H, int] = {}  # the node of each sum
            for so_far in layer:
                if so_far not in next_sums:
                    next_sums[so_far] = [self.add(so_far, outcome, *self.limits) for outcome in self.die.outcomes]
                nodes = []
                for total in next_sums[so_far]:
                    new_node = first_node + len(next_layer)
                    nodes.append(next_layer.setdefault(total, new_node))
                children.append(nodes)
            layer = list(next_layer)
        return Graph(gates=[1], timeouts=[0], events=[self.die] * len(children), children=children, endings=layer)


@lru_cache(maxsize=4096)
def pool(die: Rollable[Any], count: int, start: H, add: Callable[..., H], *limits: Hashable) -> Game[H]:
    """So many dice, summed up from `start` by `add(so_far, outcome, *limits)`."""
    return DicePool(die, count, start, add, *limits)
