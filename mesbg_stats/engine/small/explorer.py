"""Turn phases into a flat graph of rolls and choices, by replaying each one for every fall of its dice."""

import gc
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from ...support.errors import TooLarge
from ...support.progress import progress
from ..dice import Decision, NextTurn, Rollable, Then
from .graph import Graph

T = TypeVar("T")

MOST_BRANCHES = 300_000  # about two seconds' work
MOST_INNER_BRANCHES = 80_000  # in a game that is one of many that another game rolls
BRANCHES_BETWEEN_REPORTS = 2_000
EXPLORING = "Solving, or else turning to simulation"  # its bar is full when the work allowed is spent


class Node:
    """An event has a `width`: its number of outcomes or options. A step has one child; a gate or an ending has none."""

    __slots__ = ("children", "event", "is_visited", "number", "width")

    def __init__(self, event: Any = None, width: int = 0) -> None:
        self.event = event
        self.width = width
        self.children: list[Node] = []
        self.is_visited = False
        self.number = -1  # in the graph


class Explorer:
    """Dice that fall every way in turn.

    `path` holds the events that the phase has met. In a replay, each gives its first outcome that has no child yet.
    So the outcomes turn over like the wheels of an odometer, the last event's fastest.
    """

    def __init__(self, most_branches: int, report: Callable[[float], None]) -> None:
        self.most_branches = most_branches
        self.report = report
        self.branches = 0
        self.next_check = min(BRANCHES_BETWEEN_REPORTS, most_branches)
        self.nodes: dict[Hashable, Node] = {}  # of steps and gates
        self.endings: dict[Hashable, Node] = {}
        self.steps: list[Then] = []  # still to explore in this turn
        self.gates: list[NextTurn] = []
        self.path: list[Node] = []
        self.depth = 0  # how many events this replay has met

    def next_branch(self, event: Any, branches: Sequence[T]) -> T:
        depth = self.depth
        self.depth = depth + 1
        if depth == len(self.path):
            self.path.append(Node(event, len(branches)))
        explored = len(self.path[depth].children)
        return branches[explored]

    def roll(self, source: Rollable[T], name: str = "") -> T:
        return self.next_branch(source, source.outcomes)

    def choose(self, decision: Decision) -> Any:
        value, _words = self.next_branch(decision, decision.options)
        return value

    def say(self, words: str, *details: object) -> None:
        pass

    def node_for(self, result: Any) -> Node:
        """The one node for what a phase has returned. A new step or gate is queued to be explored."""
        kind = type(result)
        goes_on = kind is Then or kind is NextTurn
        known = self.nodes if goes_on else self.endings
        node = known.get(result)
        if node is None:
            node = Node()
            known[result] = node
            if kind is Then:
                self.steps.append(result)
            elif kind is NextTurn:
                self.gates.append(result)
        return node

    def expand(self, step: Then) -> None:
        """Hang the tree of a phase's rolls and choices under its step's node."""
        phase, arguments = step
        path = self.path
        while True:
            self.branches += 1
            if self.branches > self.next_check:
                self.check_work()
            self.depth = 0
            finished = self.node_for(phase(self, *arguments))
            while path:
                parent = path[-1]
                parent.children.append(finished)
                if len(parent.children) < parent.width:
                    break
                finished = path.pop()
            if not path:
                self.nodes[step].children.append(finished)
                return

    def check_work(self) -> None:
        if self.branches > self.most_branches:
            raise TooLarge(f"This has more than {self.most_branches:,} ways for the dice to fall.")
        self.report(self.branches / self.most_branches)
        self.next_check = min(self.next_check + BRANCHES_BETWEEN_REPORTS, self.most_branches)

    def explore(self, start: Then, turns: int) -> Graph:
        self.node_for(NextTurn(start, None))
        opened = 0  # how many gates have had the turn after them explored
        for _ in range(turns):
            for gate in self.gates[opened:]:
                self.node_for(gate.step)
            opened = len(self.gates)
            while self.steps:
                self.expand(self.steps.pop())
            if opened == len(self.gates):
                break
        return self.flatten(opened)

    def flatten(self, opened: int) -> Graph:
        gates = [self.nodes[gate] for gate in self.gates]
        timeouts = [self.node_for(gate.otherwise) for gate in self.gates[1:]]
        roots = [skip_steps(self.nodes[gate.step]) for gate in self.gates[:opened]]
        events = parents_first(roots)
        for number, node in enumerate([*gates, *events, *self.endings.values()]):
            node.number = number
        return Graph(
            gates=numbers_of(roots + gates[opened:]),  # a gate that is never opened leads to itself
            timeouts=[0, *numbers_of(timeouts)],
            events=[node.event for node in events],
            children=[numbers_of(node.children) for node in events],
            endings=list(self.endings),
        )


def numbers_of(nodes: list[Node]) -> list[int]:
    return [node.number for node in nodes]


def skip_steps(node: Node) -> Node:
    """The first roll, choice, gate or ending that a step comes to."""
    while not node.width and node.children:
        node = node.children[0]
    return node


def parents_first(roots: list[Node]) -> list[Node]:
    """The events under some nodes, each before all of its children. The steps between them are cut out on the way."""
    finished = []
    stack = [(root, False) for root in roots if root.width]
    while stack:
        node, children_are_finished = stack.pop()
        if children_are_finished:
            finished.append(node)
        elif not node.is_visited:
            node.is_visited = True
            stack.append((node, True))
            for branch, child in enumerate(node.children):
                if not child.width:
                    child = skip_steps(child)
                    node.children[branch] = child
                if child.width and not child.is_visited:
                    stack.append((child, False))
    finished.reverse()
    return finished


@contextmanager
def no_collecting() -> Iterator[None]:
    """Exploring makes many objects and little garbage, so looking for some would waste a third of the time."""
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_collecting:
            gc.enable()


def explore(start: Then, turns: int, inner: bool) -> Graph:
    most_branches = MOST_INNER_BRANCHES if inner else MOST_BRANCHES
    with no_collecting(), progress(EXPLORING) as report:
        return Explorer(most_branches, report).explore(start, turns)
