"""Learn a large game's rules as tables, so that the children of any number of positions cost a few array look-ups.

A transition is what one run of a phase does: it rolls, passes on to another step, waits at a gate or ends the game.
Each of its outcomes has an edit, which is a row like a position: the number of the changes to the piece in each place,
and last that of the next step.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable
from graphlib import TopologicalSorter
from typing import Any, NamedTuple, cast

from ..arrays import Integers, indices_where, ranges
from ..dice import NextTurn, Then
from ..small.game import Game
from ..small.graph import Graph
from .memos import GrowingTable, Memo, Numbering, PairMemo
from .pieces import Change, ChoiceGame, Go, OpenGame, Roll, Tag, TagRoll, resume
from .sights import STEP_COLUMN, Observer, SightTree

# The kinds of transition that roll nothing. The kind of any other is the number of its event, from 0.
PASSING = -1
GATE = -2
ENDING = -3

# The columns of the table of transitions.
KIND = 0
WIDTH = 1  # how many edits it has
FIRST_EDIT = 2
STEP = 3  # whose phase it comes from
RESULT = 4

UNCHANGED = 0  # in an edit

# Work is counted in branches between positions. These take about as long as so many:
WORK_TO_RUN_A_PHASE = 300
WORK_TO_EXPLORE_A_SMALL_BRANCH = 80
WORK_TO_SOLVE_A_SMALL_BRANCH = 8

Edit = list[int]


class Transition(NamedTuple):
    kind: int
    edits: list[Edit]  # a gate's one edit is for when no turn is left
    result: int = 0  # the number of an ending, or of the step after a gate


def is_roll(kinds: Integers) -> Any:
    return kinds >= 0


class Transitions:
    def __init__(self, places: int, whole: bool, spend: Callable[[int], None]) -> None:
        self.whole = whole
        self.spend = spend

        self.pieces = [Numbering[Any]() for _ in range(places)]
        self.steps = Numbering[Any]()
        self.events = Numbering[Any]()
        self.endings = Numbering[Any]()
        self.changes = Numbering[tuple[Change, ...]]()
        _ = self.changes[()]  # so that it is number 0, UNCHANGED

        self.table = GrowingTable(RESULT + 1)
        self.edits = GrowingTable(places + 1)
        self.next_steps = defaultdict[int, set[int]](set)  # by step, within a turn
        self.observer = Observer(self.pieces)
        self.tree = SightTree(self.observer, self.learn)

        self.edits_after = Memo(self.edits_by_outcome)
        self.event_of = Memo(self.as_event)
        self.tag_rolls = Memo(TagRoll)
        self.changed_pieces = PairMemo()
        self.counted_graphs: set[Graph] = set()

    def position_of(self, step: Then, pieces: tuple[Hashable, ...]) -> list[int]:
        numbers = [numbering[piece] for numbering, piece in zip(self.pieces, pieces, strict=True)]
        return [*numbers, self.steps[step]]

    def edit_for(self, go: Go) -> Edit:
        by_place: list[tuple[Change, ...]] = [()] * len(self.pieces)
        for change in go.changes:
            place = change[0]
            by_place[place] += (change,)
        edit = [self.changes[changes] for changes in by_place]
        edit.append(self.steps[go.step])
        return edit

    def edits_by_outcome(self, then: Then) -> Memo[Any, Edit]:
        after_roll, arguments = then
        return Memo(lambda outcome: self.edit_for(after_roll(*arguments, outcome)))

    def as_event(self, source_and_first: tuple[Any, int]) -> Any:
        """What is rolled, as an `OpenGame` if its choices are to serve the large game's stakes."""
        source, first = source_and_first
        if not isinstance(source, Game):
            return source
        graph = source.graph
        if graph not in self.counted_graphs:  # counted even if it was known, so that no answer depends on a cache
            self.counted_graphs.add(graph)
            self.spend(WORK_TO_EXPLORE_A_SMALL_BRANCH * graph.branches)
        serves_stakes = self.whole or type(source) is ChoiceGame
        if graph.slots and serves_stakes:
            return OpenGame(source, first)
        return source

    def rolling(self, roll: Roll) -> Transition:
        event = self.event_of[roll.source, roll.first]
        if type(event) is Game and event.graph.slots:  # it may have been solved for this transition alone
            self.spend(WORK_TO_SOLVE_A_SMALL_BRANCH * event.graph.branches)
        edits = self.edits_after[roll.then]
        return Transition(self.events[event], [edits[outcome] for outcome in event.outcomes])

    def run(self, step: Any) -> Transition:
        """Run a step at the observer's position."""
        if type(step) is NextTurn:
            timeout = self.edit_for(Go(cast(Then, step.otherwise)))
            return Transition(GATE, [timeout], self.steps[step.step])
        if type(step) is Tag:
            event = self.tag_rolls[step.value]
            return Transition(self.events[event], [self.edit_for(Go(step.step))])
        result = resume(self.observer, step)
        if type(result) is Go:
            return Transition(PASSING, [self.edit_for(result)])
        if type(result) is Roll:
            return self.rolling(result)
        return Transition(ENDING, [], self.endings[result])

    def learn(self, step: int) -> int:
        """Add a step's transition at the observer's position to the table, and give its number."""
        kind, edits, result = self.run(self.steps.things[step])
        number = len(self.table)
        self.table.append((kind, len(edits), len(self.edits), step, result))
        self.edits.extend(edits)
        if kind != GATE:
            self.next_steps[step].update([edit[STEP_COLUMN] for edit in edits])
        self.spend(WORK_TO_RUN_A_PHASE)
        return number

    def numbers_for(self, positions: Integers) -> Integers:
        """The number of each position's transition."""
        return self.tree.leaves_of(positions, len(self.steps))

    def change_piece(self, changes_number: int, piece_number: int, _index: int) -> int:
        """One more than the number that a piece has after some changes, since a `PairMemo` cannot hold 0."""
        changes = self.changes.things[changes_number]
        place = changes[0][0]  # they all have the same
        piece = self.pieces[place].things[piece_number]
        for _place, change, *arguments in changes:
            piece = change(piece, *arguments)
        return self.pieces[place][piece] + 1

    def children_of(self, positions: Integers, transitions: Integers) -> Integers:
        """The positions that follow, for each position's outcomes in turn. `transitions` holds each one's table row."""
        widths = transitions[:, WIDTH].copy()
        edits = self.edits.array().take(ranges(transitions[:, FIRST_EDIT], widths), axis=0)
        children = positions.repeat(widths, axis=0)
        children[:, STEP_COLUMN] = edits[:, STEP_COLUMN]
        edits[:, STEP_COLUMN] = UNCHANGED
        cells = indices_where(edits.ravel() != UNCHANGED)
        if len(cells):
            self.changed_pieces.make_room(len(self.changes), max(map(len, self.pieces)))
            new_pieces = self.changed_pieces.look_up(edits.take(cells), children.take(cells), self.change_piece)
            children.ravel()[cells] = new_pieces - 1
        return children

    def heights(self) -> list[int]:
        """For each step, the most rolls that a turn can still hold from there on."""
        table = self.table.array()
        rolling_steps = set(table[is_roll(table[:, KIND]), STEP].tolist())
        heights = [0] * len(self.steps)
        for step in TopologicalSorter(self.next_steps).static_order():  # each after all that it leads to
            next_heights = [heights[next_step] for next_step in self.next_steps.get(step, ())]
            heights[step] = max(next_heights, default=0)
            if step in rolling_steps:
                heights[step] += 1
        return heights
