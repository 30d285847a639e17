"""The compiled passes of a strategy: backwards for what each position is worth, and forwards for its chance.

Every roll of a layout is a small graph of its own, which all the rolls of one event share. Its nodes are numbered from
0, and its exits, which are the roll's children, follow them.
"""

from typing import Any

import numpy as np

from ..code_cache import compiled
from ..layers import TIE, Floats, Integers, Picks
from ..sampling.kernel import BLANK, OFFSET, OLDER, UNTIL

FIRST_NODE, NODES, SLOTS, ROOM = range(4)  # the columns of `shapes`, by event; its room is for its nodes and exits
PLAYER, SLOT, BRANCH = range(3)  # the columns of `nodes`; a roll's player is -1
Tables = tuple[Integers, Integers, Integers, Floats]  # shapes, nodes, and each branch's target and chance
Rolls = tuple[int, Integers, Integers, Integers]  # the first roll's node, and a layout's kinds, starts and children
Book = tuple[Integers, Integers, Picks]  # each roll's newest page; the pages; and the picks that they point into


@compiled
def windows(rolls: Rolls, gates: Integers, size: int, turns: int) -> tuple[Any, Any]:
    """The first and the last turn in which play can come to each node, whatever is chosen."""
    first, kinds, starts, children = rolls
    earliest, latest = np.full(size, turns + 1, np.int16), np.zeros(size, np.int16)
    waiting = np.arange(first) == 0
    for turn in range(1, turns + 1):
        reached = np.zeros(size, np.bool_)
        reached[gates[waiting]] = True
        for roll in range(len(kinds)):
            if reached[first + roll]:
                for branch in range(starts[roll], starts[roll + 1]):
                    reached[children[branch]] = True
        for_good = (reached[:first] == waiting).all()
        for node in range(size):
            if reached[node]:
                earliest[node], latest[node] = min(earliest[node], turn), turns if for_good else turn
        waiting = reached[:first]
        if for_good or not waiting.any():
            break
    return earliest, latest


@compiled
def is_better(worths: Floats, one: int, other: int, player: int) -> bool:
    gain, sign = worths[one, player] - worths[other, player], 1 - 2 * player
    if abs(gain) <= TIE:
        gain = sign * (worths[one, 2] - worths[other, 2])
    if abs(gain) <= TIE:
        gain = sign * (worths[one, 3] - worths[other, 3])
    return bool(gain > TIE)


@compiled
def settle(
    rolls: Rolls, tables: Tables, book: Book, used: Integers, values: Floats, stale: Any, due: Any, turn: int
) -> None:
    """Work out each `due` roll that has a `stale` child, which makes it stale too, and write down any new picks."""
    (first, kinds, starts, children), (shapes, nodes, targets, chances), (newest, pages, picks) = rolls, tables, book
    worths = np.empty((shapes[:, ROOM].max(), 4))
    for roll in range(len(kinds) - 1, -1, -1):
        if not due[first + roll]:
            continue
        for branch in range(starts[roll], starts[roll + 1]):
            stale[first + roll] |= stale[children[branch]]
        if not stale[first + roll]:
            continue
        shape, offset, page = kinds[roll], used[1], newest[roll]
        base, count, slots = shapes[shape, FIRST_NODE], shapes[shape, NODES], shapes[shape, SLOTS]
        for branch in range(starts[roll], starts[roll + 1]):
            for goal in range(4):
                worths[count + branch - starts[roll], goal] = values[children[branch], goal]
        for node in range(count - 1, -1, -1):
            player, low, high = nodes[base + node, PLAYER], nodes[base + node, BRANCH], nodes[base + node + 1, BRANCH]
            if player < 0:
                a = b = c = d = 0.0
                for branch in range(low, high):
                    target, chance = targets[branch], chances[branch]
                    a, b = a + chance * worths[target, 0], b + chance * worths[target, 1]
                    c, d = c + chance * worths[target, 2], d + chance * worths[target, 3]
            else:
                best = low
                for branch in range(low + 1, high):
                    if is_better(worths, targets[branch], targets[best], player):
                        best = branch
                picks[offset + nodes[base + node, SLOT]], target = best - low, targets[best]
                a, b, c, d = worths[target, 0], worths[target, 1], worths[target, 2], worths[target, 3]
            worths[node, 0], worths[node, 1], worths[node, 2], worths[node, 3] = a, b, c, d
        for goal in range(4):
            values[first + roll, goal] = worths[0, goal]
        differs = slots > 0 and page == BLANK
        for slot in range(1, 0 if differs else slots + 1):
            differs |= picks[offset + slot] != picks[pages[page, OFFSET] + slot]
        if differs:
            pages[used[0], UNTIL], pages[used[0], OLDER], pages[used[0], OFFSET] = turn, page, offset
            newest[roll], used[0], used[1] = used[0], used[0] + 1, offset + slots + 1


@compiled
def spread(rolls: Rolls, tables: Tables, book: Book, mass: Floats, taken: Floats, turn: int) -> None:
    """Carry the chances through one turn, and add to `taken` that of each branch of the small graphs."""
    (first, kinds, starts, children), (shapes, nodes, targets, chances), (newest, pages, picks) = rolls, tables, book
    inner = np.zeros(shapes[:, ROOM].max())
    for roll in range(len(kinds)):
        if not mass[first + roll]:
            continue
        base, count, page = shapes[kinds[roll], FIRST_NODE], shapes[kinds[roll], NODES], newest[roll]
        while pages[page, UNTIL] < turn:
            page = pages[page, OLDER]
        inner[0] = mass[first + roll]
        for node in range(count):
            here, inner[node] = inner[node], 0
            if not here:
                continue
            low, high = nodes[base + node, BRANCH], nodes[base + node + 1, BRANCH]
            if nodes[base + node, PLAYER] >= 0:
                low += picks[pages[page, OFFSET] + nodes[base + node, SLOT]]
                high = low + 1
            for branch in range(low, high):
                inner[targets[branch]] += here * chances[branch]
                taken[branch] += here * chances[branch]
        for branch in range(starts[roll], starts[roll + 1]):
            mass[children[branch]] += inner[count + branch - starts[roll]]
            inner[count + branch - starts[roll]] = 0
