"""The numba kernel. It knows no rule: it walks the tables that `simulation` gives it.

Trials are played a block at a time, as a player rolls for a whole regiment: at each roll, every trial that has come
that far gets a die of its own, and the dice are sorted by face. Nothing is drawn from a solved answer.

The generator is SFC64, in many independent lanes, so that its loop compiles to vector instructions. Three random bits
make a die. Two of their eight patterns are void and rolled again, so the faces are exactly even.
"""

from typing import Any

import numpy as np
from numba.extending import intrinsic
from numpy import uint64
from numpy.typing import NDArray

from ..code_cache import compiled

Integers = NDArray[np.int64]
Lanes = NDArray[np.uint64]
Tables = tuple[Integers, Integers, Integers, Integers, NDArray[np.uint8]]  # nodes, edges, games, pages and picks

LANES = 256
DIE, CHOICE, SETTLED = -1, -2, -3  # a node's action; any other is the number of a game to play
ACTION, EDGE, SLOT = range(3)  # the columns of `nodes`; in place of a slot, one that plays a game has a page
UNTIL, OLDER, OFFSET = range(3)  # the columns of `pages`: some picks' last turn, the next page, and where they are
BLANK = 0  # the page of a game that has nothing left to choose
ROOT, FIRST, LAST, FIRST_EXIT, LAST_EXIT = range(5)  # the columns of `games`


@intrinsic  # type: ignore[untyped-decorator]
def ones_in(typing_context: Any, word: Any) -> Any:
    return word(word), lambda context, builder, signature, arguments: builder.ctpop(arguments[0])


@compiled
def scramble(x: Any) -> Any:
    """SplitMix64's mixing function."""
    x = (x ^ (x >> uint64(30))) * uint64(0xBF58476D1CE4E5B9)
    x = (x ^ (x >> uint64(27))) * uint64(0x94D049BB133111EB)
    return x ^ (x >> uint64(31))


@compiled
def seeded(seed: int, block: int) -> Lanes:
    """The lanes of one block's generator: all of their first words, then their second, third and counters."""
    golden = uint64(0x9E3779B97F4A7C15)
    key = scramble(scramble(uint64(seed) + golden) + uint64(block))
    lanes = np.empty(4 * LANES, uint64)
    for word in range(4 * LANES):
        lanes[word] = scramble(key + golden * uint64(word + 1))
    return lanes


@compiled
def three_words(lanes: Lanes, lane: int) -> tuple[Any, Any, Any]:
    """Advance one lane by three steps of SFC64."""
    a, b, c, counter = lanes[lane], lanes[lane + LANES], lanes[lane + 2 * LANES], lanes[lane + 3 * LANES]
    x = y = z = uint64(0)
    for _ in range(3):
        x, y, z = y, z, a + b + counter
        a, b, c = b ^ (b >> uint64(11)), c + (c << uint64(3)), ((c << uint64(24)) | (c >> uint64(40))) + z
        counter += uint64(1)
    lanes[lane], lanes[lane + LANES], lanes[lane + 2 * LANES], lanes[lane + 3 * LANES] = a, b, c, counter
    return x, y, z


@compiled
def roll(lanes: Lanes, dice: int) -> tuple[int, int, int, int, int, int]:
    """Roll so many dice, 64 to a lane, and count each face."""
    low = middle = high = ones = threes = fives = uint64(0)
    left = uint64(dice)
    while left:
        words, wanted = min(left >> uint64(6), uint64(LANES)), ~uint64(0)
        if not words:
            words, wanted = uint64(1), (uint64(1) << left) - uint64(1)
        for lane in range(np.int64(words)):
            x, y, odd = three_words(lanes, lane)
            one_or_two, three_or_four, five_or_six = wanted & x & y, wanted & x & ~y, wanted & y & ~x
            low += ones_in(one_or_two)
            middle += ones_in(three_or_four)
            high += ones_in(five_or_six)
            ones += ones_in(one_or_two & odd)
            threes += ones_in(three_or_four & odd)
            fives += ones_in(five_or_six & odd)
        left = uint64(dice) - low - middle - high
    return int(ones), int(low - ones), int(threes), int(middle - threes), int(fives), int(high - fives)


@compiled
def play_turn(tables: Tables, turn: int, picks_a_turn: int, lanes: Lanes, counts: Integers) -> None:
    """Move every trial of game 0 from where it stands to a gate or an ending."""
    nodes, edges, games, pages, picks = tables
    offset = (turn - 1) * picks_a_turn  # of the picks in use
    callers = [-1]  # the nodes whose games are being played
    node, last = games[0, FIRST], games[0, LAST]
    while True:
        if node == last:
            node = callers.pop()
            if node < 0:
                return
            game = games[nodes[node, ACTION]]
            for outcome, way_out in enumerate(edges[game[FIRST_EXIT] : game[LAST_EXIT]]):
                counts[edges[nodes[node, EDGE] + outcome]] += counts[way_out]
                counts[way_out] = 0
            node, last = node + 1, callers.pop()
            continue
        trials = counts[node]
        if trials:
            counts[node] = 0
            action, edge = nodes[node, ACTION], nodes[node, EDGE]
            if action == DIE:
                for face, rolled in enumerate(roll(lanes, trials)):
                    counts[edges[edge + face]] += np.int64(rolled)
            elif action == CHOICE:
                counts[edges[edge + picks[offset + nodes[node, SLOT]]]] += trials
            elif action == SETTLED:
                counts[edges[edge]] += trials
            else:
                page = nodes[node, SLOT]
                while pages[page, UNTIL] < turn:
                    page = pages[page, OLDER]
                offset = offset if page == BLANK else pages[page, OFFSET]
                callers.append(last)
                callers.append(node)
                counts[games[action, ROOT]] += trials
                node, last = games[action, FIRST] - 1, games[action, LAST]
        node += 1


@compiled
def play(
    tables: Tables,
    picks_a_turn: int,
    tally: Integers,
    seed: int,
    trials: int,
    blocks: int,
    first_block: int,
    last_block: int,
) -> None:
    """Play some of the blocks that share the trials, and add their endings to the tally, by turn."""
    (nodes, edges, games, _, _), (turns, endings) = tables, tally.shape
    gates, first_ending = games[0, FIRST], games[0, LAST]
    counts = np.zeros(len(nodes), np.int64)
    waiting = np.zeros(gates, np.int64)
    for block in range(first_block, last_block):
        lanes = seeded(seed, block)
        waiting[0] = trials // blocks + (block < trials % blocks)
        for turn in range(turns):
            for gate in range(gates):
                counts[edges[nodes[gate, EDGE]]] += waiting[gate]
            play_turn(tables, turn + 1, picks_a_turn, lanes, counts)
            playing = 0
            for gate in range(gates):
                waiting[gate], counts[gate] = counts[gate], 0
                if waiting[gate] and turn == turns - 1:
                    counts[edges[nodes[gate, EDGE] + 1]] += waiting[gate]
                    waiting[gate] = 0
                playing += waiting[gate]
            for ending in range(endings):
                tally[turn, ending] += counts[first_ending + ending]
                counts[first_ending + ending] = 0
            if not playing:
                break
