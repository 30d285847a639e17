"""Learn a large game's moves, running each phase only once for each set of things that it sees.

Steps, and the pieces of each place, are numbered, so a position is a row of numbers. What a step's phase looks at is
kept as a tree, whose leaves are moves, and each view and each change is a table by piece. So the moves and the children
of any number of positions cost a few array look-ups, and no rule is run for them.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable
from graphlib import TopologicalSorter
from typing import Any, TypeVar, cast

import numpy as np

from ..dice import NextTurn, Then
from ..layers import Integers
from ..small.game import Game
from .memos import Grid, Memo, Numbers, Rows
from .pieces import Change, ChoiceGame, Go, Open, Roll, Tag, Tagging
from .position_graph import ranges

T = TypeVar("T")

PASSING, GATE, ENDING = -1, -2, -3  # the kinds of move that roll nothing; any other is the number of its event
KIND, WIDTH, FIRST, STEP, RESULT = range(5)  # the columns of `moves`; a gate's result is its next step
# Work is counted in branches between positions. These take about as long as so many:
PHASE, SMALL_BRANCH, SOLVED_BRANCH = 300, 80, 8


class Moves:
    by_eye = False

    def __init__(self, places: int, opens: bool, spend: Callable[[int], None]) -> None:
        self.opens, self.spend = opens, spend
        self.pieces = [Numbers[Any]() for _ in range(places)]
        self.steps, self.events, self.endings = Numbers[Any](), Numbers[Any](), Numbers[Any]()
        self.views, self.changes = Numbers[Any](), Numbers[tuple[Change, ...]]()
        self.changes[()]  # is number 0
        self.sights = defaultdict[int, Numbers[Any]](Numbers)  # by view
        self.sight_of, self.sequels = Memo(self.see), Memo(self.sequel)
        self.rolled, self.markings = Memo(self.as_rolled), Memo[Any, Tagging](lambda value: Tagging(*[value] * 6))
        self.graphs: set[object] = set()
        # A fork is a place and a view of it. It branches to fork f, written 2f, or to move m, written 2m + 1.
        self.forks, self.branches = Rows(2), dict[tuple[int, int], int]()
        self.forks.added.append((0, 0))  # fork 0 is the step
        self.most_sights = 0
        self.moves, self.goes = Rows(5), Rows(places + 1)  # a go is each place's change, and the next step
        self.leads_to = defaultdict[int, set[int]](set)  # by step
        self.roots, self.view_grid, self.branch_grid, self.change_grid = Grid(), Grid(), Grid(), Grid()
        self.position, self.seen = list[int](), dict[int, int]()  # of the phase that is being run

    def look(self, place: int, view: Callable[..., T], *arguments: Hashable) -> T:
        number = self.views[place, view, arguments]
        self.seen[number], sight = self.sight_of[number, self.position[place]]
        return sight  # type: ignore[no-any-return]

    def say(self, words: str, *details: object) -> None:
        pass

    def see(self, viewing: tuple[int, int]) -> tuple[int, Any]:
        """What a view shows of a piece, after its number, which is from 1. Its type keeps True apart from 1."""
        place, view, arguments = self.views.things[viewing[0]]
        sight = view(self.pieces[place].things[viewing[1]], *arguments)
        number = self.sights[viewing[0]][sight, type(sight)] + 1
        self.most_sights = max(self.most_sights, number)
        return number, sight

    def sight(self, view: int, piece: int, _: int) -> int:
        return self.sight_of[view, piece][0]

    def changed(self, change: int, number: int, _: int) -> int:
        """One more than the number of a piece after a change."""
        changes = self.changes.things[change]
        pieces = self.pieces[changes[0][0]]
        piece = pieces.things[number]
        for each in changes:
            piece = each[1](piece, *each[2:])
        return pieces[piece] + 1

    def going(self, go: Go) -> list[int]:
        by_place: list[tuple[Change, ...]] = [()] * len(self.pieces)
        for change in go.changes:
            by_place[change[0]] += (change,)
        return [*map(self.changes.__getitem__, by_place), self.steps[go.step]]

    def sequel(self, then: Then) -> Memo[Any, list[int]]:
        return Memo(lambda outcome: self.going(then[0](*then[1], outcome)))

    def as_rolled(self, rolling: tuple[Any, int]) -> Any:
        source, first = rolling
        if not isinstance(source, Game):
            return source
        if source.graph not in self.graphs:  # counted even if it was known, so that no answer depends on a cache
            self.graphs.add(source.graph)
            self.spend(SMALL_BRANCH * source.graph.branches)
        return Open(source, first) if source.graph.slots and (self.opens or type(source) is ChoiceGame) else source

    def run(self, step: Any) -> tuple[int, list[list[int]], int]:
        """A move's kind, where each of its outcomes goes, and its result."""
        if type(step) is NextTurn:
            return GATE, [self.going(Go(cast(Then, step.otherwise)))], self.steps[step.step]
        if type(step) is Tag:
            return self.events[self.markings[step.value]], [self.going(Go(step.step))], 0
        result = step[0](self, *step[1])
        if type(result) is Go:
            return PASSING, [self.going(result)], 0
        if type(result) is Roll:
            event = self.rolled[result.source, result.first]
            if type(event) is Game and event.graph.slots:  # it may have been solved for this move alone
                self.spend(SOLVED_BRANCH * event.graph.branches)
            return self.events[event], list(map(self.sequels[result.then].__getitem__, event.outcomes)), 0
        return ENDING, [], self.endings[result]

    def learn(self, position: list[int]) -> None:
        """Run a position's phase, and hang its move in its step's tree, under all that it looked at."""
        self.position, self.seen, step = position, {}, position[-1]
        kind, goes, result = self.run(self.steps.things[step])
        twig = (0, step)
        for view, sight in self.seen.items():
            if twig not in self.branches:
                self.branches[twig] = 2 * len(self.forks)
                self.forks.added.append((self.views.things[view][0], view))
            twig = (self.branches[twig] // 2, sight)
        self.branches[twig] = 2 * len(self.moves) + 1
        self.moves.added.append((kind, len(goes), len(self.goes), step, result))
        self.goes.added += goes
        if kind != GATE:
            self.leads_to[step].update([go[-1] for go in goes])
        self.spend(PHASE)

    def moves_of(self, positions: Integers) -> Integers:
        """Walk every position down its step's tree, a level at a time."""

        def branch(fork: int, sight: int, place: int) -> int:
            if (fork, sight) not in self.branches:
                self.learn(positions[walking[place]].tolist())
            return self.branches[fork, sight]

        walking, width, most = np.arange(len(positions)), positions.shape[1], max(map(len, self.pieces))
        self.roots.fit(1, len(self.steps))
        at = self.roots.at(walking & 0, positions[:, -1], lambda _, step, place: branch(0, step, place)).astype(
            np.int64
        )
        level = at
        while len(forking := (level & 1 == 0).nonzero()[0]):
            walking, forks = walking.take(forking), level.take(forking) >> 1
            places, views = self.forks.array().take(forks, 0).T
            self.view_grid.fit(len(self.views), most)
            sights = self.view_grid.at(views, positions.take(walking * width + places), self.sight)
            self.branch_grid.fit(len(self.forks), self.most_sights + 1)
            at[walking] = level = self.branch_grid.at(forks.astype(np.int64), sights, branch)
        return at >> 1  # type: ignore[no-any-return]

    def children_of(self, positions: Integers, made: Integers) -> Integers:
        """The positions that follow, for each position's outcomes in turn. `made` holds each one's move."""
        widths = made[:, WIDTH].copy()
        goes, children = self.goes.array().take(ranges(made[:, FIRST], widths), 0), positions.repeat(widths, 0)
        children[:, -1], goes[:, -1] = goes[:, -1], 0
        if len(cells := (goes.ravel() != 0).nonzero()[0]):
            self.change_grid.fit(len(self.changes), max(map(len, self.pieces)))
            children.ravel()[cells] = self.change_grid.at(goes.take(cells), children.take(cells), self.changed) - 1
        return children

    def heights(self) -> list[int]:
        """For each step, the most rolls that a turn can still hold from there on."""
        moves, heights = self.moves.array()[: len(self.moves)], [0] * len(self.steps)
        rolling = set(moves[moves[:, KIND] >= 0, STEP].tolist())
        for step in TopologicalSorter(self.leads_to).static_order():
            heights[step] = (step in rolling) + max(map(heights.__getitem__, self.leads_to.get(step, ())), default=0)
        return heights
