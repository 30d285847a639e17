"""Lay a game, and every game that it rolls, out as tables for the kernel."""

from typing import Any

import numpy as np

from ..dice import Decision, Dice, Die, Then
from ..large.large_game import AnyGame, LargeGame
from ..large.pieces import Open, Tagging
from ..large.position_graph import Layout
from ..small.game import Game
from . import kernel


def one_die(dice: Dice, die: Die[Any]) -> Any:
    return dice.roll(die)


class Tables:
    """Game 0 is the whole game. The others are numbered as they are met, and laid out after it."""

    def __init__(self) -> None:
        self.nodes: list[int] = []
        self.edges: list[int] = []
        self.games: list[int] = []
        self.first_node = self.first_edge = 0  # so many are laid out elsewhere
        self.numbers: dict[Any, int] = {}
        self.queue: list[Any] = []

    def number(self, event: Any) -> int:
        if event not in self.numbers:
            self.queue.append(Game(Then(one_die, event)) if isinstance(event, Die) else event)
            self.numbers[event] = len(self.queue)
        return self.numbers[event]

    def add(self, game: Game[Any], outcomes: Any, solved: bool) -> None:
        """A game that is `solved` has its choices written into its nodes. Any other looks them up as it is played."""
        nodes, edges, graph, first = self.nodes, self.edges, game.graph, self.first_edge
        offset, slots = self.first_node + len(nodes) // 3, graph.slots
        for root, timeout in zip(graph.gates, graph.timeouts, strict=True):
            nodes += (0, first + len(edges), 0)
            edges += (offset + root, offset + timeout)
        for index, (event, children) in enumerate(zip(graph.events, graph.children, strict=True)):
            if type(event) is Die:
                nodes += (kernel.DIE, first + len(edges), 0)
                children = [children[branch] for branch in event.branches]
            elif type(event) is not Decision:
                nodes += (self.number(event), first + len(edges), kernel.BLANK)
            elif index in slots and not solved:
                nodes += (kernel.CHOICE, first + len(edges), slots[index])
            else:
                nodes += (kernel.SETTLED, first + len(edges) + (game.pick(index, 1) if index in slots else 0), 0)
            edges += [offset + child for child in children] if offset else children
        nodes += (0, 0, 0) * len(graph.endings)
        self.games += (offset + graph.gates[0], offset + len(graph.gates), offset + graph.first_ending)
        exits = {ending: node for node, ending in enumerate(graph.endings, offset + graph.first_ending)}
        self.games += (first + len(edges), first + len(edges) + len(outcomes))
        edges += [exits[outcome] for outcome in outcomes]

    def add_layout(self, layout: Layout, pages: Any) -> tuple[kernel.Integers, kernel.Integers]:
        """The nodes and edges of a large game, which stand before those in the lists."""
        gates, rolls = len(layout.gates), slice(len(layout.gates), layout.first_ending)
        nodes = np.zeros((layout.size, 3), np.int64)
        nodes[:gates, kernel.EDGE] = 2 * np.arange(gates)
        met = np.bincount(layout.kinds, minlength=len(layout.events)).tolist()
        actions = [
            self.number(event) if count and type(event) is not Tagging else kernel.SETTLED
            for event, count in zip(layout.events, met, strict=True)
        ]
        nodes[rolls, kernel.ACTION] = np.array(actions, np.int64)[layout.kinds]
        nodes[rolls, kernel.EDGE], nodes[rolls, kernel.SLOT] = 2 * gates + layout.starts[:-1], pages
        edges = np.append(np.stack([layout.gates, layout.timeouts], axis=1), layout.children)
        self.games += (int(layout.gates[0]), gates, layout.first_ending, 0, 0)
        self.first_node, self.first_edge = len(nodes), len(edges)
        return nodes, edges

    def arrays(self) -> tuple[kernel.Integers, kernel.Integers, kernel.Integers]:
        for event in self.queue:
            self.add(event.game if type(event) is Open else event, event.outcomes, solved=type(event) is not Open)
        nodes, edges, games = (np.array(numbers, np.int64) for numbers in (self.nodes, self.edges, self.games))
        return nodes.reshape(-1, 3), edges, games.reshape(-1, 5)


def laid_out(game: AnyGame) -> tuple[kernel.Tables, int, list[Any]]:
    """A game's tables, how many picks each of its turns has in them, and its endings."""
    tables, pages = Tables(), np.array([[game.turns, kernel.BLANK, 0]])
    if not isinstance(game, LargeGame):
        tables.add(game, (), solved=False)
        picks = np.frombuffer(bytearray().join(game.policy), np.uint8)
        return (*tables.arrays(), pages, picks), len(game.policy[0]), game.graph.endings
    newest, pages, picks = game.strategy.book if game.strategy else (kernel.BLANK, pages, np.zeros(1, np.uint8))
    own_nodes, own_edges = tables.add_layout(game.layout, newest)
    nodes, edges, games = tables.arrays()
    return (np.vstack([own_nodes, nodes]), np.append(own_edges, edges), games, pages, picks), 0, game.layout.endings
