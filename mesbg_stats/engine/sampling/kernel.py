"""The numba kernel. It knows no rule: it walks the tables that `kernel_tables` lays out.

Trials are played a block at a time, as a player rolls for a whole regiment: at each roll, every trial that has come
that far gets a die of its own, and the dice are sorted by face. Nothing is drawn from a solved answer.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Integers, Picks
from ..code_cache import compiled
from ..large.pick_history import FIRST_PICK, NO_PICKS, version_in_turn
from .dice_lanes import Lanes, roll, seeded

# The columns of `nodes`.
ACTION = 0
FIRST_EDGE = 1
PICK = 2  # a choice's slot; or, for a node that plays a game, the first version of that game's picks

# A node's actions. Any other is the number of a game to play.
ROLL_DIE = -1
CHOOSE = -2
GO_ON = -3

# The columns of `games`.
ROOT = 0
FIRST_EVENT = 1
FIRST_ENDING = 2
FIRST_EXIT = 3  # its exits are edges, which lead to its endings in the order of its outcomes
END_OF_EXITS = 4

WHOLE_GAME = 0  # its nodes are numbered from 0, so its gates come first of all

# A gate's two edges.
TO_ROOT = 0
TO_TIMEOUT = 1


class KernelTables(NamedTuple):
    nodes: Integers
    edges: Integers  # the node that each leads to
    games: Integers
    versions: Integers  # as in a `PickHistory`
    picks: Picks
    picks_a_turn: int  # of a small game, whose turns' picks stand end to end; 0 for a large one


@compiled
def play_turn(tables: KernelTables, turn: int, lanes: Lanes, counts: Integers) -> None:
    """Move every trial from where it stands to a gate or an ending. `counts` holds the trials at each node.

    Each node comes before its children, so one pass over a game's nodes is enough. A node that plays an inner game
    breaks off for a pass over that game's nodes, as a function is called.
    """
    nodes, edges, games, versions, picks, picks_a_turn = tables
    first_pick = (turn - 1) * picks_a_turn
    node = games[WHOLE_GAME, FIRST_EVENT]
    stop = games[WHOLE_GAME, FIRST_ENDING]
    callers: list[tuple[int, int]] = []  # each node whose game is being played, and where its own pass stops
    while True:
        if node == stop:
            if not callers:
                return
            node, stop = callers.pop()
            game = nodes[node, ACTION]
            first_exit = games[game, FIRST_EXIT]
            for outcome in range(games[game, END_OF_EXITS] - first_exit):
                ending = edges[first_exit + outcome]
                child = edges[nodes[node, FIRST_EDGE] + outcome]
                counts[child] += counts[ending]
                counts[ending] = 0
            node += 1
            continue

        trials = counts[node]
        if not trials:
            node += 1
            continue
        counts[node] = 0
        action = nodes[node, ACTION]
        first_edge = nodes[node, FIRST_EDGE]
        if action == ROLL_DIE:
            for face, rolled in enumerate(roll(lanes, trials)):
                counts[edges[first_edge + face]] += np.int64(rolled)
            node += 1
        elif action == CHOOSE:
            option = picks[first_pick + nodes[node, PICK]]
            counts[edges[first_edge + option]] += trials
            node += 1
        elif action == GO_ON:
            counts[edges[first_edge]] += trials
            node += 1
        else:
            version = version_in_turn(versions, nodes[node, PICK], turn)
            if version != NO_PICKS:
                first_pick = versions[version, FIRST_PICK]
            callers.append((node, stop))
            counts[games[action, ROOT]] += trials
            node = games[action, FIRST_EVENT]
            stop = games[action, FIRST_ENDING]


@compiled
def leave_gates(tables: KernelTables, edge: int, waiting: Integers, counts: Integers) -> None:
    """Send the trials that wait at each gate along one of its two edges."""
    nodes = tables.nodes
    edges = tables.edges
    for gate in range(len(waiting)):
        if waiting[gate]:
            counts[edges[nodes[gate, FIRST_EDGE] + edge]] += waiting[gate]
            waiting[gate] = 0


@compiled
def play(
    tables: KernelTables, tally: Integers, seed: int, trials: int, blocks: int, first_block: int, end_block: int
) -> None:
    """Play some of the blocks that share the trials, and add their endings to the tally, by turn."""
    turns, ending_count = tally.shape
    gate_count = tables.games[WHOLE_GAME, FIRST_EVENT]
    first_ending = tables.games[WHOLE_GAME, FIRST_ENDING]
    counts = np.zeros(len(tables.nodes), np.int64)
    waiting = np.zeros(gate_count, np.int64)
    for block in range(first_block, end_block):
        lanes = seeded(seed, block)
        waiting[0] = trials // blocks
        if block < trials % blocks:
            waiting[0] += 1
        for turn in range(1, turns + 1):
            leave_gates(tables, TO_ROOT, waiting, counts)
            play_turn(tables, turn, lanes, counts)
            still_playing = 0
            for gate in range(gate_count):
                still_playing += counts[gate]
                waiting[gate] = counts[gate]
                counts[gate] = 0
            if turn == turns:
                leave_gates(tables, TO_TIMEOUT, waiting, counts)
            for ending in range(ending_count):
                tally[turn - 1, ending] += counts[first_ending + ending]
                counts[first_ending + ending] = 0
            if not still_playing:
                break
