"""Work on a graph with numpy, a layer at a time: backwards for what its nodes are worth, forwards for their chances.

A layer is a group of nodes none of which leads to another of them. `worths` is indexed by node, player and goal.
`reach` is, for each node, the chance that play passes through it in one turn; a gate's is the chance to stop there.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats, Integers, Picks

TIE = 1e-12  # options whose worths are closer than this are equally good


class RollLayer(NamedTuple):
    nodes: Integers
    starts: Integers  # where each roll's branches begin
    parents: Integers  # for each branch, its roll,
    children: Integers  # where it leads,
    chances: Floats  # and its chance

    def settle(self, worths: Floats, picks: Picks) -> None:
        """Each roll is worth the weighted mean of its children."""
        weighted = worths.take(self.children, axis=0) * self.chances[:, np.newaxis, np.newaxis]
        worths[self.nodes] = np.add.reduceat(weighted, self.starts)

    def spread(self, reach: Floats, picks: Picks) -> None:
        """Share each roll's chance among its children."""
        np.add.at(reach, self.children, reach.take(self.parents) * self.chances)


class ChoiceLayer(NamedTuple):
    nodes: Integers
    slots: Integers
    players: Integers
    children: Integers  # a row for each option and a column for each choice; option 0 fills in for any that it lacks
    columns: Integers  # 0, 1, 2 and so on

    def settle(self, worths: Floats, picks: Picks) -> None:
        """Each choice is worth its player's best option, which is written into `picks`."""
        own_worths = worths[self.children, self.players]  # by option, choice and goal
        still_best = np.ones(self.children.shape, dtype=bool)
        for goal in range(own_worths.shape[2]):
            scores = np.where(still_best, own_worths[:, :, goal], -np.inf)
            still_best = scores >= scores.max(axis=0) - TIE
        first_best = still_best.argmax(axis=0)
        picks[self.slots] = first_best
        worths[self.nodes] = worths.take(self.children[first_best, self.columns], axis=0)

    def spread(self, reach: Floats, picks: Picks) -> None:
        """Give each choice's chance to the option that is picked."""
        picked = self.children[picks[self.slots], self.columns]
        np.add.at(reach, picked, reach.take(self.nodes))


Layer = RollLayer | ChoiceLayer


def start_turn(roots: Integers, waiting: Floats, size: int) -> Floats:
    """The reach of a turn that has only begun: the chance that waits at each gate stands at that gate's root."""
    reach = np.bincount(roots[: len(waiting)], weights=waiting, minlength=size)
    return reach.astype(float, copy=False)


def run_out_of_turns(reach: Floats, timeouts: ArrayLike) -> None:
    """Add the chance that waits at each gate to its ending. Gate 0, the start, has none."""
    endings = np.asarray(timeouts, int)
    np.add.at(reach, endings[1:], reach[1 : len(endings)].copy())


def reach_by_layers(
    layers: Sequence[Layer], gates: ArrayLike, timeouts: ArrayLike, size: int, policy: Sequence[Picks]
) -> Iterator[Floats]:
    """The reach of each turn, until play has surely ended. The last layer of a turn is the first in `layers`."""
    roots = np.asarray(gates)
    waiting: Floats = np.ones(1)
    for turn, picks in enumerate(policy, start=1):
        reach = start_turn(roots, waiting, size)
        for layer in reversed(layers):
            layer.spread(reach, picks)
        waiting = reach[: len(roots)]
        if turn == len(policy):
            run_out_of_turns(reach, timeouts)
        yield reach
        if not waiting.any():
            return
