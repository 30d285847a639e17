"""Find every position of a large game, a wave of them at a time, and count the work as it is done."""

from collections.abc import Callable, Hashable

import numpy as np

from ...support.errors import TooLarge
from ..dice import Then
from ..layers import Integers
from .memos import RowNumbers
from .position_graph import Layout, ranges
from .transitions import GATE, KIND, PASSING, RESULT, STEP, WIDTH, Moves

WAVE = 2**13  # the most positions in a wave, so that its children fit in the processor's cache
POSITION = 4  # the work of a position, in branches


class BoardExplorer:
    def __init__(self, places: int, opens: bool, most_work: int, report: Callable[[float], None]) -> None:
        self.most_work, self.report, self.work = most_work, report, 0
        self.rules = Moves(places, opens, self.spend)
        self.numbers, self.done = RowNumbers(places + 1), 0  # the positions, and how many are expanded
        self.made: list[Integers] = []  # each position's move
        self.children: list[Integers] = []

    def spend(self, work: int) -> None:
        self.work += work
        if self.work > self.most_work:
            raise TooLarge("This is too large for an exact answer.")
        self.report(self.work / self.most_work)

    def expand(self) -> Integers:
        """Go on from every new position as far as the gates, and give the positions that follow those."""
        rules, following = self.rules, [self.numbers.rows(0, 0)]
        while self.done < self.numbers.count:
            positions = self.numbers.rows(self.done, self.done + WAVE)
            moves, self.done = rules.moves_of(positions), self.done + len(positions)
            made = rules.moves.array().take(moves, 0)
            self.spend((POSITION * len(moves) + int(made[:, WIDTH].sum())) * (1 + len(rules.pieces) // 4))
            self.made.append(moves)
            self.children.append(self.numbers.of(rules.children_of(positions, made)))
            if len(gates := (made[:, KIND] == GATE).nonzero()[0]):
                following.append(positions.take(gates, 0))
                following[-1][:, -1] = made[gates, RESULT]
        return np.concatenate(following)

    def explore(self, start: Then, pieces: tuple[Hashable, ...], turns: int) -> Layout:
        rules, roots = self.rules, list[Integers]()
        numbers = (each[piece] for each, piece in zip(rules.pieces, pieces, strict=True))
        beginning: Integers = np.array([[*numbers, rules.steps[start]]], np.int64)
        while len(beginning) and len(roots) < turns:
            roots.append(self.numbers.of(beginning))
            beginning = self.expand()
        return self.flatten(np.concatenate(roots))

    def flatten(self, roots: Integers) -> Layout:
        """Number the gates, the rolls and the endings, and leave out the positions that play only passes through."""
        moves, made = self.rules.moves.array(), np.concatenate(self.made)
        kinds, widths = moves[:, KIND].take(made), moves[:, WIDTH].take(made)
        children, starts = np.concatenate(self.children), widths.cumsum() - widths
        gates, rolls, passing = (each.nonzero()[0] for each in (kinds == GATE, kinds >= 0, kinds == PASSING))
        depths = -np.array(self.rules.heights(), np.int16).take(moves[:, STEP].take(made.take(rolls)))
        order = depths.argsort(kind="stable")
        rolls, depths = rolls.take(order), depths.take(order)
        nodes = moves[:, RESULT].take(made) + np.int64(1 + len(gates) + len(rolls))
        nodes[np.concatenate([gates, rolls])] = np.arange(1, 1 + len(gates) + len(rolls))
        onward = children[starts[passing]]
        while (further := kinds[onward] == PASSING).any():
            onward[further] = children[starts[onward[further]]]
        nodes[passing] = nodes[onward]
        return Layout(
            nodes[np.concatenate([roots, gates[len(roots) - 1 :]])],  # a gate that is never opened leads to itself
            np.append(0, nodes[children[starts[gates]]]),
            self.rules.events.things,
            kinds[rolls],
            np.append(0, widths[rolls].cumsum()),
            nodes.take(children.take(ranges(starts[rolls], widths[rolls]))),
            [*np.diff(depths, prepend=1).nonzero()[0].tolist(), len(rolls)],
            self.rules.endings.things,
        )
