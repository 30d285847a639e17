"""Several dice rolled together and summed up as they fall, so that a handful never costs 6^n."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, TypeVar

from .dice import Dice, Rollable, Then
from .lazy import lazy
from .small.game import Game
from .small.graph import Graph

H = TypeVar("H", bound=Hashable)


class Pool(Game[H]):
    def __init__(self, die: Rollable[Any], count: int, start: H, add: Callable[..., H], *limits: Hashable) -> None:
        self.die, self.count, self.empty, self.add, self.limits = die, count, start, add, limits
        super().__init__(Then(self.roll_all))

    def roll_all(self, dice: Dice) -> H:
        so_far = self.empty
        for _ in range(self.count):
            so_far = self.add(so_far, dice.roll(self.die), *self.limits)
        return so_far

    @lazy
    def graph(self) -> Graph:
        """A layer of nodes for each die, with a node for each sum so far."""
        layer, children, sums = [self.empty], list[list[int]](), dict[H, list[H]]()
        for _ in range(self.count):
            first, following = 1 + len(children) + len(layer), dict[H, int]()
            for so_far in layer:
                if so_far not in sums:
                    sums[so_far] = [self.add(so_far, outcome, *self.limits) for outcome in self.die.outcomes]
                children.append([following.setdefault(total, first + len(following)) for total in sums[so_far]])
            layer = list(following)
        return Graph([1], [0], [self.die] * len(children), children, layer)


@lru_cache(maxsize=4096)
def pool(die: Rollable[Any], count: int, start: H, add: Callable[..., H], *limits: Hashable) -> Game[H]:
    """So many dice, summed up from `start` by `add(so_far, outcome, *limits)`."""
    return Pool(die, count, start, add, *limits)
