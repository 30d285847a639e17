"""A game with very many positions, and its exact odds."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ...support.progress import progress
from ..arrays import Floats
from ..dice import Then
from ..layers import reach_by_layers
from ..lazy import lazy
from ..small.explorer import EXPLORING, no_collecting
from ..small.game import Game, Tally, tallied
from .few_positions import FewPositions, NotFew
from .pieces import OpenGame
from .position_explorer import PositionExplorer
from .position_graph import PositionGraph

if TYPE_CHECKING:
    from .strategy import Strategy

# What an ending is worth: player 0's first goal and player 1's, and then two goals in order that break their ties,
# which player 0 wants high and player 1 low.
Stakes = Callable[[Any], Sequence[float]]

MOST_WORK = 15_000_000  # in branches between positions: under two seconds' worth
MOST_WORK_AS_A_WHOLE = 40_000_000  # more, since no simulation can stand in for perfect play


class Solution(NamedTuple):
    graph: PositionGraph
    strategy: "Strategy | None"


class LargeGame:
    """Steps from a start to their endings. It is explored and solved when first needed.

    Each `ChoiceGame` serves the `stakes`. So do the choices of every other game that it rolls, if it is played as a
    `whole`; if not, such a game is played for its own goals. `tagged` puts the value of a `Tag` into an ending,
    and `at_last` gives what any ending becomes if it comes in the last turn.
    `few` says that it may well have few positions, and bears only on speed.
    """

    def __init__(
        self,
        start: Then,
        pieces: tuple[Hashable, ...],
        turns: int = 1,
        stakes: Stakes | None = None,
        tagged: Callable[[Any, Any], Hashable] | None = None,
        at_last: Callable[[Any], Hashable] | None = None,
        *,
        whole: bool = False,
        few: bool = True,
    ) -> None:
        self.start = start
        self.pieces = pieces
        self.turns = turns
        self.stakes = stakes
        self.tagged = tagged
        self.at_last = at_last
        self.whole = whole
        self.few = few
        self.sprawling = False  # whether it is known to be too large to explore

    def untagged_graph(self) -> PositionGraph:
        """A tag does not bear on play, so positions that differ only in their tag are explored and solved as one."""
        most_work = MOST_WORK_AS_A_WHOLE if self.whole else MOST_WORK
        with progress(EXPLORING) as report:
            explorer = PositionExplorer(len(self.pieces), self.whole, most_work, report)
            return explorer.explore(self.start, self.pieces, self.turns)

    def with_tags(self, graph: PositionGraph) -> PositionGraph:
        if self.tagged:
            return graph.for_each_tag(self.tagged)
        return graph

    def worths(self, endings: list[Any], is_last_turn: bool) -> list[Sequence[float]]:
        assert self.stakes
        if is_last_turn and self.at_last:
            endings = [self.at_last(ending) for ending in endings]
        return [self.stakes(ending) for ending in endings]

    def finished(self, tally: Tally) -> Tally:
        """With the endings of the last turn as they become."""
        if not self.at_last:
            return tally
        finished: Tally = {}
        for (ending, turn), weight in tally.items():
            if turn == self.turns:
                ending = self.at_last(ending)
            finished[ending, turn] = finished.get((ending, turn), 0) + weight
        return finished

    @lazy
    def solution(self) -> Solution:
        with no_collecting():
            return self.solved(self.untagged_graph())

    def solved(self, graph: PositionGraph) -> Solution:
        has_choices = any(type(event) is OpenGame for event in graph.events)
        if not self.stakes or not has_choices:
            return Solution(self.with_tags(graph), None)
        from .strategy import Strategy  # numba is slow to import

        strategy = Strategy(graph, self.worths, self.turns, self.with_tags)
        return Solution(strategy.graph, strategy)

    @property
    def graph(self) -> PositionGraph:
        return self.solution.graph

    @property
    def strategy(self) -> "Strategy | None":
        """How both players serve the stakes, if there are any, and anything to choose."""
        return self.solution.strategy

    def explore(self) -> None:
        """Find its positions now, or raise `TooLarge`."""
        _ = self.solution

    def reach_by_turn(self) -> Iterator[Floats]:
        """For each turn, the chance that play passes through each node. A gate's is the chance to stop there."""
        if self.strategy:
            return (turn.reach for turn in self.strategy.chances_by_turn())
        graph = self.graph
        no_picks = np.zeros(0, np.uint8)
        return reach_by_layers(graph.layers, graph.gates, graph.timeouts, graph.size, [no_picks] * self.turns)

    @lazy
    def odds(self) -> Tally:
        """The exact chance of each ending that perfect play can reach."""
        if self.few and not self.stakes:
            with suppress(NotFew):
                return self.finished(FewPositions(self.tagged).odds(self.start, self.pieces, self.turns))
        with no_collecting():
            first_ending = self.graph.first_ending
            weights_by_turn = (reach[first_ending:].tolist() for reach in self.reach_by_turn())
            return self.finished(tallied(self.graph.endings, weights_by_turn))


AnyGame = Game[Any] | LargeGame
