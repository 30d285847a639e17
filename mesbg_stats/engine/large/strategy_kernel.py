"""The compiled passes of a strategy: backwards for what each position is worth, and forwards for its chance.

Every roll of a `PositionGraph` is an inner graph, which all the rolls of one event share. Its nodes are numbered from
0. Its exits, which are the roll's children, are numbered after them.
"""

from typing import Any, NamedTuple

import numpy as np

from ..arrays import Flags, Floats, Integers
from ..code_cache import compiled
from ..layers import TIE
from .pick_history import FIRST_PICK, LAST_TURN, NEXT_VERSION, NO_PICKS, PickHistory, version_in_turn

# The columns of `InnerGraphs.events`.
FIRST_NODE = 0
NODE_COUNT = 1
SLOT_COUNT = 2
SIZE = 3  # enough for its nodes and its exits

# The columns of `InnerGraphs.nodes`.
PLAYER = 0
SLOT = 1
FIRST_BRANCH = 2

CHANCE = -1  # the player of a node that is a roll

# A node's worth has four goals. Goal 0 is player 0's own, and goal 1 is player 1's.
GOALS = 4
FIRST_TIE_BREAK = 2
SECOND_TIE_BREAK = 3


class InnerGraphs(NamedTuple):
    events: Integers
    nodes: Integers  # of all the events, and one more that says where the last one's branches end
    targets: Integers  # for each branch, its node or exit
    chances: Floats  # and its chance, which is 1 for an option


class RollArrays(NamedTuple):
    """As much of a `PositionGraph` as compiled code needs."""

    first_roll: int
    event_numbers: Integers
    starts: Integers
    children: Integers


@compiled
def reachable_turns(rolls: RollArrays, roots: Integers, size: int, turns: int) -> tuple[Any, Any]:
    """The first and the last turn in which play can come to each node, whatever is chosen."""
    first_roll, event_numbers, starts, children = rolls
    earliest = np.full(size, turns + 1, np.int16)
    latest = np.zeros(size, np.int16)
    waiting = np.arange(first_roll) == 0  # by gate
    for turn in range(1, turns + 1):
        reached = np.zeros(size, np.bool_)
        reached[roots[waiting]] = True
        for roll in range(len(event_numbers)):
            if reached[first_roll + roll]:
                for branch in range(starts[roll], starts[roll + 1]):
                    reached[children[branch]] = True
        repeats_for_ever = (reached[:first_roll] == waiting).all()
        for node in range(size):
            if reached[node]:
                earliest[node] = min(earliest[node], turn)
                latest[node] = turns if repeats_for_ever else turn
        waiting = reached[:first_roll]
        if repeats_for_ever or not waiting.any():
            break
    return earliest, latest


@compiled
def is_better(worths: Floats, one: int, other: int, player: int) -> bool:
    """By the player's own goal, and then by the tie-breaks, which player 0 wants high and player 1 low."""
    sign = 1 if player == 0 else -1
    gain = worths[one, player] - worths[other, player]
    if abs(gain) <= TIE:
        gain = sign * (worths[one, FIRST_TIE_BREAK] - worths[other, FIRST_TIE_BREAK])
    if abs(gain) <= TIE:
        gain = sign * (worths[one, SECOND_TIE_BREAK] - worths[other, SECOND_TIE_BREAK])
    return bool(gain > TIE)


@compiled
def copy_worth(source: Floats, source_node: int, destination: Floats, destination_node: int) -> None:
    for goal in range(GOALS):
        destination[destination_node, goal] = source[source_node, goal]


@compiled
def settle_inner_graph(inner: InnerGraphs, event: int, worths: Floats, picks: Any, first_pick: int) -> None:
    """Work out the worths of an event's nodes from those of its exits, and write its picks from `first_pick` on."""
    events, nodes, targets, chances = inner
    first_node = events[event, FIRST_NODE]
    for node in range(events[event, NODE_COUNT] - 1, -1, -1):
        row = first_node + node
        player = nodes[row, PLAYER]
        start = nodes[row, FIRST_BRANCH]
        stop = nodes[row + 1, FIRST_BRANCH]
        if player == CHANCE:
            # A variable for each goal, so that the sums stay in the processor's registers.
            mean_0 = mean_1 = mean_2 = mean_3 = 0.0
            for branch in range(start, stop):
                target = targets[branch]
                chance = chances[branch]
                mean_0 += chance * worths[target, 0]
                mean_1 += chance * worths[target, 1]
                mean_2 += chance * worths[target, 2]
                mean_3 += chance * worths[target, 3]
            worths[node, 0] = mean_0
            worths[node, 1] = mean_1
            worths[node, 2] = mean_2
            worths[node, 3] = mean_3
        else:
            best = start
            for branch in range(start + 1, stop):
                if is_better(worths, targets[branch], targets[best], player):
                    best = branch
            picks[first_pick + nodes[row, SLOT]] = best - start
            copy_worth(worths, targets[best], worths, node)


@compiled
def picks_differ(picks: Any, first_pick: int, other_first_pick: int, slot_count: int) -> bool:
    for slot in range(1, slot_count + 1):  # noqa: SIM110 (numba compiles no generator)
        if picks[first_pick + slot] != picks[other_first_pick + slot]:
            return True
    return False


@compiled
def settle(
    rolls: RollArrays,
    inner: InnerGraphs,
    history: PickHistory,
    versions_used: int,
    picks_used: int,
    worths: Floats,
    stale: Flags,
    reachable: Flags,
    turn: int,
) -> tuple[int, int]:
    """Work out each reachable roll that is stale or has a stale child, which makes it stale too.

    Picks that are not those of the turn after are added to the history, as a new first version. It returns how many
    versions and picks the history then uses.
    """
    first_roll, event_numbers, starts, children = rolls
    first_versions, versions, picks = history
    events = inner.events
    inner_worths = np.empty((events[:, SIZE].max(), GOALS))
    for roll in range(len(event_numbers) - 1, -1, -1):
        node = first_roll + roll
        if not reachable[node]:
            continue
        start = starts[roll]
        stop = starts[roll + 1]
        for branch in range(start, stop):
            stale[node] |= stale[children[branch]]
        if not stale[node]:
            continue

        event = event_numbers[roll]
        first_exit = events[event, NODE_COUNT]
        for branch in range(start, stop):
            copy_worth(worths, children[branch], inner_worths, first_exit + branch - start)
        settle_inner_graph(inner, event, inner_worths, picks, picks_used)
        copy_worth(inner_worths, 0, worths, node)

        slot_count = events[event, SLOT_COUNT]
        if slot_count == 0:
            continue
        version = first_versions[roll]
        if version == NO_PICKS or picks_differ(picks, picks_used, versions[version, FIRST_PICK], slot_count):
            versions[versions_used, LAST_TURN] = turn
            versions[versions_used, NEXT_VERSION] = version
            versions[versions_used, FIRST_PICK] = picks_used
            first_versions[roll] = versions_used
            versions_used += 1
            picks_used += slot_count + 1
    return versions_used, picks_used


@compiled
def spread(
    rolls: RollArrays, inner: InnerGraphs, history: PickHistory, reach: Floats, branch_reach: Floats, turn: int
) -> None:
    """Carry the chances through one turn, and add to `branch_reach` that of each branch of the inner graphs."""
    first_roll, event_numbers, starts, children = rolls
    events, nodes, targets, chances = inner
    first_versions, versions, picks = history
    inner_reach = np.zeros(events[:, SIZE].max())  # it is all zeros again after each roll
    for roll in range(len(event_numbers)):
        if not reach[first_roll + roll]:
            continue
        event = event_numbers[roll]
        first_node = events[event, FIRST_NODE]
        node_count = events[event, NODE_COUNT]
        version = version_in_turn(versions, first_versions[roll], turn)
        first_pick = versions[version, FIRST_PICK]

        inner_reach[0] = reach[first_roll + roll]
        for node in range(node_count):
            here = inner_reach[node]
            if not here:
                continue
            inner_reach[node] = 0
            row = first_node + node
            start = nodes[row, FIRST_BRANCH]
            stop = nodes[row + 1, FIRST_BRANCH]
            if nodes[row, PLAYER] != CHANCE:  # only the option that is picked
                start += picks[first_pick + nodes[row, SLOT]]
                stop = start + 1
            for branch in range(start, stop):
                inner_reach[targets[branch]] += here * chances[branch]
                branch_reach[branch] += here * chances[branch]

        for branch in range(starts[roll], starts[roll + 1]):
            way_out = node_count + branch - starts[roll]
            reach[children[branch]] += inner_reach[way_out]
            inner_reach[way_out] = 0
