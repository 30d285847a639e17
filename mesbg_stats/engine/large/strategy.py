"""Perfect play of a whole large game: every choice of every game that it rolls, settled for the same stakes.

It is backward induction, turn by turn. A position is worked out only for the turns in which play can come to it, and
only while what follows it still changes, so a long game costs no more turns than its values take to settle.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from itertools import accumulate, chain
from typing import Any

import numpy as np

from ...support.progress import progress
from ..layers import Floats
from ..sampling.kernel import BLANK, OFFSET, OLDER, UNTIL
from . import strategy_kernel as compiled
from .pieces import Open
from .position_graph import Layout

Worths = Callable[[list[Any], bool], list[Sequence[float]]]  # of some endings, in the last turn or in any other

SETTLED = 1e-13  # a gate whose worth changes by less from one turn to the next has settled


def tables(events: list[Any]) -> compiled.Tables:
    """Each event as a small graph. One that is not open is a single roll."""
    shapes, players, slots = list[tuple[int, ...]](), list[int](), list[int]()
    targets, chances = list[Sequence[int]](), list[Sequence[float]]()
    for event in events:
        if type(event) is not Open:
            shapes.append((len(players), 1, 0, 1 + len(event.chances)))
            players.append(-1)
            slots.append(0)
            targets.append(range(2, len(event.chances) + 2))
            chances.append(event.chances)
            continue
        graph = event.game.graph
        shapes.append((len(players), len(graph.events), len(graph.slots), graph.size))
        targets += graph.children
        for index, inner in enumerate(graph.events):
            slots.append(slot := graph.slots.get(index, 0))
            players.append(inner.player ^ event.first if slot else -1)
            chances.append((1.0,) * len(inner.options) if slot else inner.chances)
    nodes = np.array([[*players, -1], [*slots, 0], [0, *accumulate(map(len, targets))]]).T.copy()
    flat = np.fromiter(chain.from_iterable(targets), np.int64) - 1  # a graph's node 0 is its gate
    return np.array(shapes), nodes, flat, np.fromiter(chain.from_iterable(chances), float)


def rolls_of(layout: Layout) -> compiled.Rolls:
    return len(layout.gates), layout.kinds, layout.starts, layout.children


def with_room(array: Any, used: int, more: int) -> Any:
    if used + more <= len(array):
        return array
    larger = np.zeros((2 * used + more, *array.shape[1:]), array.dtype)
    larger[:used] = array[:used]
    return larger


class Strategy:
    """The picks of each roll in each turn. They seldom change from turn to turn, so they are kept as a book.

    A page holds one roll's picks up to some turn, and names the page for the turns after that.
    """

    def __init__(self, layout: Layout, worths: Worths, turns: int, marked: Callable[[Layout], Layout]) -> None:
        """Once it is solved, it keeps only the rolls that its play comes to, once for each mark."""
        self.layout, self.turns, self.tables = layout, turns, tables(layout.events)
        self.book = newest, pages, picks = self.solve(layout, worths)
        met = reduce(np.logical_or, (mass[len(layout.gates) : layout.first_ending] != 0 for mass, _ in self.flow()))
        self.layout = marked(layout.only(rolls := met.nonzero()[0]))
        self.book = newest[rolls].repeat(len(self.layout.gates) // len(layout.gates)), pages, picks

    def solve(self, layout: Layout, worths: Worths) -> compiled.Book:
        rolls, gates = rolls_of(layout), len(layout.gates)
        earliest, latest = compiled.windows(rolls, layout.gates, layout.size, self.turns)
        values = np.zeros((layout.size, 4))
        values[layout.first_ending :] = worths(layout.endings, True)
        values[:gates] = values[layout.timeouts]
        newest, pages = np.full(len(layout.kinds), BLANK), np.array([[self.turns, BLANK, 0]])
        picks, used = np.zeros(1, np.uint8), np.ones(2, np.int64)
        most_picks = int(self.tables[0][layout.kinds, compiled.SLOTS].sum()) + len(newest)
        last, changed = int(latest.max()), np.zeros(gates, bool)
        with progress("Solving") as report:
            for turn in range(last, 0, -1):
                pages, picks = with_room(pages, used[0], len(newest)), with_room(picks, used[1], most_picks)
                stale, due = latest == turn, (earliest <= turn) & (turn <= latest)
                stale[:gates] = changed
                if turn == min(last, self.turns - 1):
                    values[layout.first_ending :] = worths(layout.endings, False)
                    stale[layout.first_ending :] = True
                compiled.settle(rolls, self.tables, (newest, pages, picks), used, values, stale, due, turn)
                following = values[layout.gates]
                changed = due[layout.gates] & (abs(following - values[:gates]).max(axis=1) > SETTLED)
                values[:gates][changed] = following[changed]
                report(1 - turn / last)
        return newest, pages[: used[0]].copy(), picks[: used[1]].copy()

    def flow(self) -> Iterator[tuple[Floats, Floats]]:
        """For each turn, the chance that play passes through each node, and along each branch of the small graphs."""
        layout, waiting = self.layout, np.ones(1)
        for turn in range(1, self.turns + 1):
            mass = np.bincount(layout.gates[: len(waiting)], waiting, layout.size).astype(float, copy=False)
            taken = np.zeros(len(self.tables[2]))
            compiled.spread(rolls_of(layout), self.tables, self.book, mass, taken, turn)
            waiting = mass[: len(layout.gates)]
            if turn == self.turns:
                np.add.at(mass, layout.timeouts[1:], waiting[1:])
            yield mass, taken
            if not waiting.any():
                return

    def as_played(self, roll: int, turn: int) -> Any:
        """What a roll rolls, with any open choices as they are made in a turn."""
        (newest, pages, picks), event = self.book, self.layout.events[self.layout.kinds[roll]]
        if type(event) is not Open:
            return event
        game, page = event.game, newest[roll]
        while pages[page, UNTIL] < turn:
            page = pages[page, OLDER]
        return game.following((bytes(picks[pages[page, OFFSET] :][: len(game.graph.slots) + 1]),))

    def options_taken(self, taken: Floats) -> Iterator[tuple[Any, int, float]]:
        """Each choice that is met, an option, and the chance that it is taken, from that of the branches."""
        shapes, nodes, *_ = self.tables
        for event, (first, count, *_) in zip(self.layout.events, shapes.tolist(), strict=True):
            starts = nodes[first : first + count, compiled.BRANCH].tolist()
            if type(event) is Open and taken[starts[0] : nodes[first + 1, compiled.BRANCH]].any():
                for index in event.game.graph.slots:
                    decision = event.game.graph.events[index]
                    for option, chance in enumerate(taken[starts[index] :][: len(decision.options)].tolist()):
                        if chance:
                            yield decision._replace(player=decision.player ^ event.first), option, chance
