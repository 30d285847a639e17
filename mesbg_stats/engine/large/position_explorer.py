"""Find every position of a large game, a batch of them at a time, and count the work as it is done."""

from collections.abc import Callable, Hashable

import numpy as np

from ...support.errors import TooLarge
from ..arrays import Integers, indices_where, ranges, starts_and_end_of, starts_of
from ..dice import Then
from .position_graph import PositionGraph
from .row_numbering import RowNumbering
from .sights import STEP_COLUMN
from .transitions import GATE, KIND, PASSING, RESULT, STEP, WIDTH, Transitions, is_roll

BATCH = 2**13  # the most positions in a batch, so that their children fit in the processor's cache
WORK_OF_A_POSITION = 4  # in branches


class PositionExplorer:
    def __init__(self, places: int, whole: bool, most_work: int, report: Callable[[float], None]) -> None:
        self.most_work = most_work
        self.report = report
        self.work = 0
        self.work_factor = 1 + places // 4  # longer rows take longer
        self.transitions = Transitions(places, whole, self.spend)
        self.positions = RowNumbering(places + 1)
        self.expanded = 0  # how many of the positions have had their children found
        # For each batch, the numbers of its positions' transitions, and of their children:
        self.transition_numbers: list[Integers] = []
        self.children: list[Integers] = []

    def spend(self, work: int) -> None:
        self.work += work
        if self.work > self.most_work:
            raise TooLarge("This is too large for an exact answer.")
        self.report(self.work / self.most_work)

    def explore(self, start: Then, pieces: tuple[Hashable, ...], turns: int) -> PositionGraph:
        roots: list[Integers] = []  # for each turn, the positions that follow the gates found in the turn before
        beginnings: Integers = np.array([self.transitions.position_of(start, pieces)], np.int64)
        while len(beginnings) and len(roots) < turns:
            roots.append(self.positions.numbers_of(beginnings))
            beginnings = self.explore_turn()
        return self.flatten(np.concatenate(roots))

    def explore_turn(self) -> Integers:
        """Go on from every new position as far as the gates, and give the positions that follow those."""
        beginnings = [np.empty((0, self.positions.width), np.int64)]
        while self.expanded < self.positions.count:
            batch = self.positions.rows(self.expanded, self.expanded + BATCH)
            self.expanded += len(batch)
            transitions = self.expand(batch)
            gates = indices_where(transitions[:, KIND] == GATE)
            if len(gates):
                after_gates = batch.take(gates, axis=0)
                after_gates[:, STEP_COLUMN] = transitions[gates, RESULT]
                beginnings.append(after_gates)
        return np.concatenate(beginnings)

    def expand(self, batch: Integers) -> Integers:
        """Find and number the children of some positions, and give each one's row of the table of transitions."""
        numbers = self.transitions.numbers_for(batch)
        transitions = self.transitions.table.array().take(numbers, axis=0)
        branches = int(transitions[:, WIDTH].sum())
        self.spend((WORK_OF_A_POSITION * len(batch) + branches) * self.work_factor)
        children = self.transitions.children_of(batch, transitions)
        self.transition_numbers.append(numbers)
        self.children.append(self.positions.numbers_of(children))
        return transitions

    def in_layers(self, rolls: Integers, steps: Integers) -> tuple[Integers, list[int]]:
        """Some rolls, which have these steps, sorted so that the earliest come first; and the bounds of the layers."""
        depths = -np.array(self.transitions.heights(), np.int16).take(steps)
        order = depths.argsort(kind="stable")
        begins_a_layer = np.diff(depths.take(order), prepend=1) != 0
        bounds = [*indices_where(begins_a_layer).tolist(), len(rolls)]
        return rolls.take(order), bounds

    def flatten(self, roots: Integers) -> PositionGraph:
        """Number the gates, the rolls and the endings, and leave out the positions that play only passes through."""
        table = self.transitions.table.array()
        children = np.concatenate(self.children)
        # By position:
        transitions = np.concatenate(self.transition_numbers)
        kinds = table[:, KIND].take(transitions)
        widths = table[:, WIDTH].take(transitions)
        starts = starts_of(widths)

        gates = indices_where(kinds == GATE)
        passing = indices_where(kinds == PASSING)
        rolls = indices_where(is_roll(kinds))
        rolls, layer_bounds = self.in_layers(rolls, table[:, STEP].take(transitions.take(rolls)))

        # Each position's node. Node 0 is the gate at the start, which is no position.
        first_ending = 1 + len(gates) + len(rolls)
        nodes = table[:, RESULT].take(transitions) + first_ending  # right for the endings; the others follow
        nodes[np.concatenate([gates, rolls])] = np.arange(1, first_ending)
        nodes[passing] = nodes[passed_on_to(passing, kinds, starts, children)]

        unopened_gates = gates[len(roots) - 1 :]  # each leads to itself
        timeouts = children[starts[gates]]
        roll_widths = widths[rolls]
        roll_children = children.take(ranges(starts[rolls], roll_widths))
        return PositionGraph(
            gates=nodes[np.concatenate([roots, unopened_gates])],
            timeouts=np.append(0, nodes[timeouts]),
            events=self.transitions.events.things,
            event_numbers=kinds[rolls],
            starts=starts_and_end_of(roll_widths),
            children=nodes.take(roll_children),
            layer_bounds=layer_bounds,
            endings=self.transitions.endings.things,
        )


def passed_on_to(passing: Integers, kinds: Integers, starts: Integers, children: Integers) -> Integers:
    """For each position that play only passes through, the first roll, gate or ending that it comes to."""
    onward = children[starts[passing]]
    still_passing = kinds[onward] == PASSING
    while still_passing.any():
        onward[still_passing] = children[starts[onward[still_passing]]]
        still_passing = kinds[onward] == PASSING
    return onward
