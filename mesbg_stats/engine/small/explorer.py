"""Turn phases into a flat graph of rolls and choices, by replaying each one for every fall of its dice."""

import gc
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from ...support.errors import TooLarge
from ...support.progress import progress
from ..dice import Decision, NextTurn, Rollable, Then
from .graph import Graph

T = TypeVar("T")

MOST_BRANCHES = 300_000  # about two seconds' work
MOST_INNER_BRANCHES = 80_000  # in a game that is one of many that another game rolls
STRETCH = 2_000  # branches between two reports of progress
EXPLORING = "Solving, or else turning to simulation"  # its bar is full when the work allowed is spent


class Node:
    __slots__ = ("children", "event", "number", "width")

    def __init__(self, event: Any = None, width: int = 0) -> None:
        self.event, self.width = event, width
        self.children: list[Node] = []
        self.number = -1


class Explorer:
    """Dice that fall every way in turn."""

    def __init__(self, most_branches: int, report: Callable[[float], None]) -> None:
        self.most_branches, self.report, self.pause = most_branches, report, min(STRETCH, most_branches)
        self.nodes: dict[Hashable, Node] = {}
        self.endings: dict[Hashable, Node] = {}
        self.steps: list[tuple[Then, Node]] = []  # still to explore in this turn
        self.gates: list[tuple[NextTurn, Node]] = []
        self.path: list[Node] = []
        self.depth = 0
        self.branches = 0

    def branch(self, event: Any, values: Any) -> Any:
        path, depth = self.path, self.depth
        self.depth = depth + 1
        if depth == len(path):
            path.append(Node(event, len(values)))
        return values[len(path[depth].children)]

    def roll(self, source: Rollable[T], name: str = "") -> T:
        return self.branch(source, source.outcomes)  # type: ignore[no-any-return]

    def choose(self, decision: Decision) -> Any:
        return self.branch(decision, decision.options)[0]

    def say(self, words: str, *details: object) -> None:
        pass

    def node_for(self, result: Any) -> Node:
        kind = type(result)
        known = self.nodes if kind is Then or kind is NextTurn else self.endings
        node = known.get(result)
        if node is None:
            node = known[result] = Node()
            if kind is Then:
                self.steps.append((result, node))
            elif kind is NextTurn:
                self.gates.append((result, node))
        return node

    def expand(self, step: Then, node: Node) -> None:
        """Hang the tree of a phase's rolls and choices under its node."""
        phase, arguments = step
        path = self.path
        while True:
            self.depth = 0
            self.branches += 1
            if self.branches > self.pause:
                self.take_stock()
            done = self.node_for(phase(self, *arguments))
            while path:
                parent = path[-1]
                parent.children.append(done)
                if len(parent.children) < parent.width:
                    break
                done = path.pop()
            else:
                node.children.append(done)
                return

    def take_stock(self) -> None:
        if self.branches > self.most_branches:
            raise TooLarge(f"This has more than {self.most_branches:,} ways for the dice to fall.")
        self.report(self.branches / self.most_branches)
        self.pause = min(self.pause + STRETCH, self.most_branches)

    def explore(self, start: Then, turns: int) -> Graph:
        self.node_for(NextTurn(start, None))
        opened = 0
        for _ in range(turns):
            for gate, _node in self.gates[opened:]:
                self.node_for(gate.step)
            opened = len(self.gates)
            while self.steps:
                self.expand(*self.steps.pop())
            if opened == len(self.gates):
                break
        return self.flatten(opened)

    def flatten(self, opened: int) -> Graph:
        timeouts = [self.node_for(gate.otherwise) for gate, _ in self.gates[1:]]
        roots = [skip_steps(self.nodes[gate.step]) for gate, _ in self.gates[:opened]]
        order = children_last(roots)
        for number, node in enumerate((*(node for _, node in self.gates), *order, *self.endings.values())):
            node.number = number
        return Graph(
            [root.number for root in roots] + [node.number for _, node in self.gates[opened:]],
            [0] + [node.number for node in timeouts],
            [node.event for node in order],
            [[child.number for child in node.children] for node in order],
            list(self.endings),
        )


@contextmanager
def no_collecting() -> Iterator[None]:
    """Exploring makes many objects and little garbage, so looking for some would waste a third of the time."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()


def explore(start: Then, turns: int, inner: bool) -> Graph:
    with no_collecting(), progress(EXPLORING) as report:
        return Explorer(MOST_INNER_BRANCHES if inner else MOST_BRANCHES, report).explore(start, turns)


def skip_steps(node: Node) -> Node:
    """The first roll, choice, gate or ending that a step comes to."""
    while not node.width and node.children:
        node = node.children[0]
    return node


def children_last(roots: list[Node]) -> list[Node]:
    """The rolls and choices under some nodes, each before all of its children."""
    order, stack = [], [(root, False) for root in roots if root.width]
    while stack:
        node, finished = stack.pop()
        if finished:
            order.append(node)
        elif node.number < 0:
            node.number = 0
            node.children = [child if child.width else skip_steps(child) for child in node.children]
            stack.append((node, True))
            stack += [(child, False) for child in node.children if child.width and child.number < 0]
    return order[::-1]
