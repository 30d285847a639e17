"""A game of pieces on a position, and its exact odds."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import numpy as np

from ...support.progress import progress
from ..dice import Then
from ..layers import Floats, flow
from ..lazy import lazy
from ..small.explorer import EXPLORING, no_collecting
from ..small.game import Game, Tally, tallied
from .few_positions import FewPositions, NotFew
from .pieces import Open, Tagging
from .position_explorer import BoardExplorer
from .position_graph import Layout

if TYPE_CHECKING:
    from .strategy import Strategy

# What an ending is worth: player 0's first goal and player 1's, and then two goals in order that break their ties,
# which player 0 wants high and player 1 low.
Stakes = Callable[[Any], Sequence[float]]

MOST_WORK = 15_000_000  # in branches between positions: under two seconds' worth
MOST_WORK_AS_A_WHOLE = 40_000_000  # more, since no simulation can stand in for perfect play


class LargeGame:
    """Steps from a start to their endings. It is explored and solved when first needed.

    Each `ChoiceGame` serves the `stakes`. So do those of every other game that it rolls, if it is played as a `whole`;
    if not, such a game is played for its own goals. `marked` puts the value of a `Tag` into an ending,
    and `at_last` gives what any ending becomes if it comes in the last turn.
    `few` says that it may well have few positions, and bears only on speed.
    """

    def __init__(
        self,
        start: Then,
        pieces: tuple[Hashable, ...],
        turns: int = 1,
        stakes: Stakes | None = None,
        marked: Callable[[Any, Any], Hashable] | None = None,
        at_last: Callable[[Any], Hashable] | None = None,
        *,
        whole: bool = False,
        few: bool = True,
    ) -> None:
        self.start, self.pieces, self.turns, self.stakes, self.marked = start, pieces, turns, stakes, marked
        self.at_last, self.whole, self.few = at_last, whole, few
        self.sprawling = False  # whether it has turned out too large to explore

    def positions(self) -> Layout:
        """A mark does not bear on play, so it is left out of them."""
        with no_collecting(), progress(EXPLORING) as report:
            explorer = BoardExplorer(
                len(self.pieces), self.whole, MOST_WORK_AS_A_WHOLE if self.whole else MOST_WORK, report
            )
            return explorer.explore(self.start, self.pieces, self.turns)

    def with_marks(self, layout: Layout) -> Layout:
        """The positions, once for each mark."""
        if not self.marked:
            return layout
        markings = [event for event in layout.events if type(event) is Tagging]
        marks = [markings.index(event) if type(event) is Tagging else -1 for event in layout.events]
        endings = [self.marked(ending, each.outcomes[0]) for ending in layout.endings for each in markings]
        return layout.copied(marks, len(markings), endings)

    def worths(self, endings: list[Any], last: bool) -> list[Sequence[float]]:
        assert self.stakes
        return list(map(self.stakes, map(self.at_last, endings) if last and self.at_last else endings))

    def finished(self, tally: Tally) -> Tally:
        """With the endings of the last turn as they become."""
        if self.at_last:
            for ending, weight in [(key[0], tally.pop(key)) for key in list(tally) if key[1] == self.turns]:
                key = self.at_last(ending), self.turns
                tally[key] = tally.get(key, 0) + weight
        return tally

    @lazy
    def solution(self) -> "tuple[Layout, Strategy | None]":
        layout = self.positions()
        if not self.stakes or not any(type(event) is Open for event in layout.events):
            return self.with_marks(layout), None
        from .strategy import Strategy

        strategy = Strategy(layout, self.worths, self.turns, self.with_marks)
        return strategy.layout, strategy

    @property
    def layout(self) -> Layout:
        return self.solution[0]

    @property
    def strategy(self) -> "Strategy | None":
        """How both players serve the stakes, if there are any, and anything to choose."""
        return self.solution[1]

    def explore(self) -> None:
        """Find its positions now, or raise `TooLarge`."""
        _ = self.solution

    def flow(self) -> Iterator[Floats]:
        """For each turn, the chance that play passes through each node. A gate's is the chance to stop there."""
        if self.strategy:
            return (mass for mass, _ in self.strategy.flow())
        layout, no_picks = self.layout, np.zeros(0, np.uint8)
        return flow(layout.layers, layout.gates, layout.timeouts, layout.size, [no_picks] * self.turns)

    @lazy
    def odds(self) -> Tally:
        """The exact chance of each ending that perfect play can reach."""
        if self.few and not self.stakes:
            with suppress(NotFew):
                return self.finished(FewPositions().odds(self.start, self.pieces, self.turns, self.marked))
        with no_collecting():
            turns = (mass[self.layout.first_ending :].tolist() for mass in self.flow())
            return self.finished(tallied(self.layout.endings, turns))


AnyGame = Game[Any] | LargeGame
