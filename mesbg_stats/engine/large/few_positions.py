"""The exact odds of a large game that turns out to have few positions, by plain recursion over the same phases.

Setting up the arrays takes a few milliseconds, which a ranking or a sweep would pay for each of its many small fights.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from ..dice import NextTurn, Then
from ..small.game import Tally
from .pieces import Go, Roll, Tag, changed

T = TypeVar("T")
Pieces = tuple[Hashable, ...]
# The chance of each way that a turn can stop, by its ending or `NextTurn`, the pieces that play on, and any tag.
Stops = dict[tuple[Any, Pieces, Hashable], float]

FEW_BRANCHES = 80


class NotFew(Exception):
    pass


class FewPositions:
    """It is the `Position` of each phase that it runs."""

    by_eye = False

    def __init__(self, tagged: Callable[[Any, Any], Hashable] | None) -> None:
        self.tagged = tagged
        self.known: dict[tuple[Then, Pieces], Stops] = {}
        self.pieces: Pieces = ()
        self.branches = 0

    def look(self, place: int, view: Callable[..., T], *arguments: Hashable) -> T:
        return view(self.pieces[place], *arguments)

    def say(self, words: str, *details: object) -> None:
        pass

    def count_branches(self, branches: int) -> None:
        self.branches += branches
        if self.branches > FEW_BRANCHES:
            raise NotFew

    def stops_from(self, step: Any, pieces: Pieces) -> Stops:
        if type(step) is NextTurn:
            return {(step, pieces, None): 1.0}
        if type(step) is Tag:
            untagged = self.stops_from(step.step, pieces)
            return {(stop, left, step.value): chance for (stop, left, _), chance in untagged.items()}
        stops = self.known.get((step, pieces))
        if stops is None:
            stops = self.run(step, pieces)
            self.known[step, pieces] = stops
        return stops

    def run(self, step: Then, pieces: Pieces) -> Stops:
        self.pieces = pieces
        phase, arguments = step
        result = phase(self, *arguments)
        if type(result) is Roll:
            return self.roll(result, pieces)
        self.count_branches(1)
        if type(result) is Go:
            return self.stops_from(result.step, changed(pieces, result.changes))
        return {(result, (), None): 1.0}

    def roll(self, roll: Roll, pieces: Pieces) -> Stops:
        self.count_branches(len(roll.source.outcomes))
        after_roll, arguments = roll.then
        stops: Stops = defaultdict(float)
        for outcome, chance in zip(roll.source.outcomes, roll.source.chances, strict=True):
            go = after_roll(*arguments, outcome)
            for stop, share in self.stops_from(go.step, changed(pieces, go.changes)).items():
                stops[stop] += chance * share
        return stops

    def ending_at(self, stop: Any, pieces: Pieces, tag: Hashable) -> Hashable:
        """The ending of a game that goes no further."""
        ending = stop
        if type(stop) is NextTurn:
            only_stop = next(iter(self.stops_from(stop.otherwise, pieces)))
            ending, _, _ = only_stop
        if self.tagged:
            return self.tagged(ending, tag)
        return ending  # type: ignore[no-any-return]

    def odds(self, start: Then, pieces: Pieces, turns: int) -> Tally:
        tally: Tally = defaultdict(float)
        playing: Stops = {(start, pieces, None): 1.0}
        for turn in range(1, turns + 1):
            waiting: Stops = defaultdict(float)
            for (step, pieces, earlier_tag), chance in playing.items():
                for (stop, left, tag), share in self.stops_from(step, pieces).items():
                    if tag is None:
                        tag = earlier_tag
                    if type(stop) is NextTurn and turn < turns:
                        waiting[stop.step, left, tag] += chance * share
                    else:
                        tally[self.ending_at(stop, left, tag), turn] += chance * share
            playing = waiting
        return {key: chance for key, chance in tally.items() if chance}
