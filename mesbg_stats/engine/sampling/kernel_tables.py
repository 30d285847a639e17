"""Lay a game, and every game that it rolls, out as tables for the kernel."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..arrays import Integers
from ..dice import Decision, Dice, Die, Then
from ..large.large_game import AnyGame, LargeGame
from ..large.pick_history import NO_PICKS, empty_history
from ..large.pieces import OpenGame, TagRoll
from ..large.position_graph import PositionGraph
from ..small.game import Game
from . import kernel

NODE_COLUMNS = 3
GAME_COLUMNS = 5
EDGES_OF_A_GATE = 2
NO_ACTION = 0  # the kernel never asks a gate or an ending for one


def one_die(dice: Dice, die: Die[Any]) -> Any:
    return dice.roll(die)


class TableBuilder:
    """The whole game is added first. Inner games are numbered as they are met, and laid out after it."""

    def __init__(self) -> None:
        # A large game's own nodes and edges, which come as arrays and stand first:
        self.large_nodes: Integers = np.zeros((0, NODE_COLUMNS), np.int64)
        self.large_edges: Integers = np.zeros(0, np.int64)
        # The cells of the other rows, end to end:
        self.nodes: list[int] = []
        self.edges: list[int] = []
        self.games: list[int] = []
        self.game_numbers: dict[Any, int] = {}
        self.inner_games: list[Any] = []

    def game_number(self, event: Any) -> int:
        if event not in self.game_numbers:
            game = Game(Then(one_die, event)) if isinstance(event, Die) else event
            self.inner_games.append(game)
            self.game_numbers[event] = len(self.inner_games)
        return self.game_numbers[event]

    def add_small_game(self, game: Game[Any], outcomes: Sequence[Any], *, has_fixed_picks: bool) -> None:
        """Fixed picks are written into the nodes. Any others are looked up as the game is played."""
        graph = game.graph
        nodes = self.nodes
        edges = self.edges
        first_node = len(self.large_nodes) + len(nodes) // NODE_COLUMNS
        edges_before = len(self.large_edges)

        for root, timeout in zip(graph.gates, graph.timeouts, strict=True):
            nodes += (NO_ACTION, edges_before + len(edges), 0)
            edges += (first_node + root, first_node + timeout)

        for index, event in enumerate(graph.events):
            children = graph.children[index]
            first_edge = edges_before + len(edges)
            if type(event) is Die:
                nodes += (kernel.ROLL_DIE, first_edge, 0)
                children = [children[branch] for branch in event.branches]  # an edge for each face
            elif type(event) is not Decision:
                nodes += (self.game_number(event), first_edge, NO_PICKS)
            elif index not in graph.slots:
                nodes += (kernel.GO_ON, first_edge, 0)
            elif has_fixed_picks:
                nodes += (kernel.GO_ON, first_edge + game.pick(index, 1), 0)
            else:
                nodes += (kernel.CHOOSE, first_edge, graph.slots[index])
            if first_node:
                children = [first_node + child for child in children]
            edges += children

        first_ending = first_node + graph.first_ending
        nodes += (NO_ACTION, 0, 0) * len(graph.endings)
        ending_nodes = {ending: node for node, ending in enumerate(graph.endings, start=first_ending)}
        first_exit = edges_before + len(edges)
        edges += [ending_nodes[outcome] for outcome in outcomes]
        root = first_node + graph.gates[0]
        self.games += (root, first_node + graph.first_event, first_ending, first_exit, first_exit + len(outcomes))

    def add_large_game(self, graph: PositionGraph, first_versions: Integers) -> None:
        times_rolled = np.bincount(graph.event_numbers, minlength=len(graph.events)).tolist()
        actions = []
        for event, times in zip(graph.events, times_rolled, strict=True):
            if times and type(event) is not TagRoll:
                actions.append(self.game_number(event))
            else:
                actions.append(kernel.GO_ON)

        gate_count = len(graph.gates)
        rolls = slice(graph.first_roll, graph.first_ending)
        nodes = np.zeros((graph.size, NODE_COLUMNS), np.int64)
        nodes[:gate_count, kernel.FIRST_EDGE] = EDGES_OF_A_GATE * np.arange(gate_count)
        nodes[rolls, kernel.ACTION] = np.array(actions, np.int64)[graph.event_numbers]
        nodes[rolls, kernel.FIRST_EDGE] = EDGES_OF_A_GATE * gate_count + graph.starts[:-1]
        nodes[rolls, kernel.PICK] = first_versions
        gate_edges = np.stack([graph.gates, graph.timeouts], axis=1)
        self.large_nodes = nodes
        self.large_edges = np.append(gate_edges, graph.children)
        self.games += (int(graph.gates[0]), graph.first_roll, graph.first_ending, 0, 0)

    def finish(self) -> tuple[Integers, Integers, Integers]:
        """Add the inner games, and give the nodes, the edges and the games."""
        for inner in self.inner_games:  # the list grows meanwhile, by the games that these roll
            if type(inner) is OpenGame:
                self.add_small_game(inner.game, inner.outcomes, has_fixed_picks=False)
            else:
                self.add_small_game(inner, inner.outcomes, has_fixed_picks=True)
        small_nodes = np.array(self.nodes, np.int64).reshape(-1, NODE_COLUMNS)
        small_edges = np.array(self.edges, np.int64)
        nodes = np.concatenate([self.large_nodes, small_nodes])
        edges = np.concatenate([self.large_edges, small_edges])
        games = np.array(self.games, np.int64).reshape(-1, GAME_COLUMNS)
        return nodes, edges, games


def tables_of(game: AnyGame) -> kernel.KernelTables:
    builder = TableBuilder()
    if isinstance(game, LargeGame):
        roll_count = len(game.graph.event_numbers)
        history = game.strategy.history if game.strategy else empty_history(roll_count, game.turns)
        builder.add_large_game(game.graph, history.first_versions)
        picks = history.picks
        picks_a_turn = 0
    else:
        history = empty_history(0, game.turns)
        builder.add_small_game(game, outcomes=(), has_fixed_picks=False)
        picks = np.frombuffer(bytearray().join(game.policy), np.uint8)
        picks_a_turn = len(game.policy[0])
    nodes, edges, games = builder.finish()
    return kernel.KernelTables(nodes, edges, games, history.versions, picks, picks_a_turn)
