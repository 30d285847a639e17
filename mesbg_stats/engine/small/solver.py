"""Settle every choice of a small game by backward induction."""

from collections.abc import Callable, Sequence
from itertools import chain
from operator import mul
from typing import Any

import numpy as np

from ...support.progress import progress
from ..layers import TIE
from .graph import Graph

Worth = Sequence[Sequence[float]]  # for each player, its goals in order, the higher the better
Goals = Callable[[Any, int], Worth]  # what an ending in a given turn is worth
Policy = tuple[bytes, ...]  # for each turn, the option that perfect players take at each slot

FEW_NODES = 250  # up to so many, plain Python is quicker than arrays


def solve(graph: Graph, goals: Goals | None, turns: int) -> Policy:
    if not graph.slots:
        only_slot_0 = bytes(1)
        return (only_slot_0,) * turns
    assert goals, "a game with choices needs goals"
    has_one_turn = turns == 1 and len(graph.gates) == 1
    if has_one_turn and len(graph.contested) <= FEW_NODES:
        return (solve_node_by_node(graph, goals),)
    return solve_layer_by_layer(graph, goals, turns)


def is_better(one: Sequence[float], other: Sequence[float]) -> bool:
    """The first goal on which they differ decides."""
    for ours, theirs in zip(one, other):  # noqa: B905 (a hot loop)
        if abs(ours - theirs) > TIE:
            return ours > theirs
    return False


def best_option(options: Sequence[Worth], player: int) -> int:
    """Of equally good options, the first."""
    best = 0
    for option in range(1, len(options)):
        if is_better(options[option][player], options[best][player]):
            best = option
    return best


def mean_worth(chances: Sequence[float], outcomes: Sequence[Worth]) -> Worth:
    mean = []
    for player_worths in zip(*outcomes):  # noqa: B905 (a hot loop)
        by_goal = zip(*player_worths)  # noqa: B905
        mean.append([sum(map(mul, chances, scores)) for scores in by_goal])
    return mean


def solve_node_by_node(graph: Graph, goals: Goals) -> bytes:
    """The picks of a game of one turn."""
    first_event = graph.first_event
    first_ending = graph.first_ending
    picks = bytearray(len(graph.slots) + 1)
    worths: dict[int, Worth] = {}
    for node in graph.contested:
        if node >= first_ending:
            worths[node] = goals(graph.endings[node - first_ending], 1)
            continue
        index = node - first_event
        event = graph.events[index]
        child_worths = [worths[child] for child in graph.children[index]]
        if len(child_worths) == 1:
            worths[node] = child_worths[0]
        elif index in graph.slots:
            best = best_option(child_worths, event.player)
            picks[graph.slots[index]] = best
            worths[node] = child_worths[best]
        else:
            worths[node] = mean_worth(event.chances, child_worths)
    return bytes(picks)


def solve_layer_by_layer(graph: Graph, goals: Goals, turns: int) -> Policy:
    """Go from the last turn to the first. A gate is worth what its root was worth in the turn after."""
    gate_count = len(graph.gates)
    roots = np.array(graph.gates)
    player_count, goal_count = np.shape(goals(graph.endings[0], turns))
    worths = np.zeros((graph.size, player_count, goal_count))
    picks = np.zeros((turns, len(graph.slots) + 1), np.uint8)
    last_turn = longest_game(graph, turns)
    with progress("Solving") as report:
        for turn in range(last_turn, 0, -1):
            next_turn_worths = worths[roots]
            by_player = chain.from_iterable(goals(ending, turn) for ending in graph.endings)
            worths[graph.first_ending :].flat[:] = np.fromiter(chain.from_iterable(by_player), float)
            if turn == last_turn:
                worths[:gate_count] = worths[graph.timeouts]
            else:
                worths[:gate_count] = next_turn_worths
            for layer in graph.layers:
                layer.settle(worths, picks[turn - 1])
            report(1 - turn / last_turn)
    return tuple(bytes(turn_picks) for turn_picks in picks)


def longest_game(graph: Graph, turns: int) -> int:
    """The last turn that play can reach, whatever is chosen. No later one needs solving."""
    if turns <= 2 or len(graph.gates) >= turns:  # too little could be saved
        return turns
    leads_to = gates_ahead(graph)
    waiting = only_gate(0)
    for turn in range(1, turns):
        reached = NO_GATES
        for gate, root in enumerate(graph.gates):
            if waiting & only_gate(gate):
                reached |= leads_to[root]
        if reached == NO_GATES:
            return turn
        waiting = reached
    return turns


NO_GATES = 0


def only_gate(gate: int) -> int:
    """A set of gates is an integer with a bit for each, so `|` joins two sets and `&` gives what they share."""
    return 1 << gate


def gates_ahead(graph: Graph) -> list[int]:
    """For each node, the set of gates that play can come to from there within the turn."""
    first_event = graph.first_event
    leads_to = [NO_GATES] * graph.size
    for gate in range(len(graph.gates)):
        leads_to[gate] = only_gate(gate)
    for node in reversed(range(first_event, graph.first_ending)):
        for child in graph.children[node - first_event]:
            leads_to[node] |= leads_to[child]
    return leads_to
