"""The exact odds of a large game that has few positions. For so few, plain Python is quicker than arrays."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from ..dice import NextTurn, Then
from ..small.game import Tally
from .pieces import Go, Roll, Tag, changed

T = TypeVar("T")
Pieces = tuple[Hashable, ...]
Ends = dict[tuple[Any, Pieces, Hashable], float]  # by an ending or a gate, the pieces at a gate, and any mark

FEW_BRANCHES = 80


class NotFew(Exception):
    pass


class FewPositions:
    by_eye = False

    def __init__(self) -> None:
        self.known: dict[tuple[Any, Pieces], Ends] = {}
        self.pieces: Pieces = ()
        self.branches = 0

    def look(self, place: int, view: Callable[..., T], *arguments: Hashable) -> T:
        return view(self.pieces[place], *arguments)

    def say(self, words: str, *details: object) -> None:
        pass

    def ends(self, step: Any, pieces: Pieces) -> Ends:
        """How the turn can end from a position."""
        if type(step) is NextTurn:
            return {(step, pieces, None): 1.0}
        if type(step) is Tag:
            return {(end, left, step.value): chance for (end, left, _), chance in self.ends(step.step, pieces).items()}
        known = self.known.get((step, pieces))
        if known is None:
            known = self.known[step, pieces] = self.run(step, pieces)
        return known

    def run(self, step: Then, pieces: Pieces) -> Ends:
        self.pieces = pieces
        result = step[0](self, *step[1])
        self.branches += len(result.source.outcomes) if type(result) is Roll else 1
        if self.branches > FEW_BRANCHES:
            raise NotFew
        if type(result) is Go:
            return self.ends(result.step, changed(pieces, result.changes))
        if type(result) is not Roll:
            return {(result, (), None): 1.0}
        (then, arguments), source, ends = result.then, result.source, defaultdict[Any, float](float)
        for outcome, chance in zip(source.outcomes, source.chances, strict=True):
            go = then(*arguments, outcome)
            for end, share in self.ends(go.step, changed(pieces, go.changes)).items():
                ends[end] += chance * share
        return ends

    def odds(self, start: Then, pieces: Pieces, turns: int, marked: Callable[[Any, Any], Hashable] | None) -> Tally:
        tally: Tally = defaultdict(float)
        waiting: Ends = {(start, pieces, None): 1.0}
        for turn in range(1, turns + 1):
            playing, waiting = waiting, defaultdict(float)
            for (step, pieces, kept), chance in playing.items():
                for (end, left, mark), share in self.ends(step, pieces).items():
                    mark = kept if mark is None else mark
                    if type(end) is NextTurn and turn < turns:
                        waiting[end.step, left, mark] += chance * share
                        continue
                    if type(end) is NextTurn:
                        [(end, _, _)] = self.ends(end.otherwise, left)
                    tally[marked(end, mark) if marked else end, turn] += chance * share
        return {key: chance for key, chance in tally.items() if chance}
