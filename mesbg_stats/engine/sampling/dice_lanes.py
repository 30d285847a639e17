"""Roll very many dice in compiled code, and count their faces.

The generator is SFC64, in many independent lanes, so that its loop compiles to vector instructions. Three random bits
make a die, so three words make 64 dice. Two of the eight patterns are void and rolled again, so the faces are even.
"""

from typing import Any

import numpy as np
from numba.extending import intrinsic
from numpy import uint64
from numpy.typing import NDArray

from ..code_cache import compiled

Lanes = NDArray[np.uint64]

LANES = 256
WORD_BITS = 64

# A lane's state is three words, which SFC64 calls a, b and c, and a counter. This is where each begins in `Lanes`.
WORD_A = 0
WORD_B = LANES
WORD_C = 2 * LANES
COUNTER = 3 * LANES


@intrinsic  # type: ignore[untyped-decorator]
def ones_in(typing_context: Any, word_type: Any) -> Any:
    """How many bits of a word are set, by the processor's own instruction."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    signature = word_type(word_type)
    return signature, generate


@compiled
def scramble(word: Any) -> Any:
    """SplitMix64's mixing function."""
    word = (word ^ (word >> uint64(30))) * uint64(0xBF58476D1CE4E5B9)
    word = (word ^ (word >> uint64(27))) * uint64(0x94D049BB133111EB)
    return word ^ (word >> uint64(31))


@compiled
def seeded(seed: int, block: int) -> Lanes:
    """The lanes of the generator for one block of trials."""
    golden_ratio = uint64(0x9E3779B97F4A7C15)
    key = scramble(scramble(uint64(seed) + golden_ratio) + uint64(block))
    lanes = np.empty(4 * LANES, uint64)
    for index in range(len(lanes)):
        lanes[index] = scramble(key + golden_ratio * uint64(index + 1))
    return lanes


@compiled
def rotate_left(word: Any, bits: int) -> Any:
    return (word << uint64(bits)) | (word >> uint64(WORD_BITS - bits))


@compiled
def advance(state: tuple[Any, Any, Any, Any]) -> tuple[Any, tuple[Any, Any, Any, Any]]:
    """One step of SFC64: a random word, and the next state."""
    word_a, word_b, word_c, counter = state
    output = word_a + word_b + counter
    next_a = word_b ^ (word_b >> uint64(11))
    next_b = word_c + (word_c << uint64(3))
    next_c = rotate_left(word_c, 24) + output
    return output, (next_a, next_b, next_c, counter + uint64(1))


@compiled
def three_words(lanes: Lanes, lane: int) -> tuple[Any, Any, Any]:
    """The next three random words of one lane."""
    state = (lanes[WORD_A + lane], lanes[WORD_B + lane], lanes[WORD_C + lane], lanes[COUNTER + lane])
    first, state = advance(state)
    second, state = advance(state)
    third, state = advance(state)
    lanes[WORD_A + lane] = state[0]
    lanes[WORD_B + lane] = state[1]
    lanes[WORD_C + lane] = state[2]
    lanes[COUNTER + lane] = state[3]
    return first, second, third


@compiled
def lowest_bits(count: Any) -> Any:
    """A word with so many of its lowest bits set, fewer than all."""
    return (uint64(1) << count) - uint64(1)


@compiled
def roll(lanes: Lanes, dice: int) -> tuple[int, int, int, int, int, int]:
    """Roll so many dice, and count each face.

    A die is the same bit of three words. The first two choose a pair of faces, or are void if both are 0.
    The third says whether it is the odd face of the pair.
    """
    low = middle = high = uint64(0)  # how many dice show 1 or 2, 3 or 4, and 5 or 6
    ones = threes = fives = uint64(0)
    left = uint64(dice)
    while left:
        if left >= uint64(WORD_BITS):
            lanes_used = min(left // uint64(WORD_BITS), uint64(LANES))
            wanted = ~uint64(0)
        else:
            lanes_used = uint64(1)
            wanted = lowest_bits(left)
        for lane in range(np.int64(lanes_used)):  # it must have no branch, or it will not be vectorised
            first, second, odd = three_words(lanes, lane)
            one_or_two = wanted & first & second
            three_or_four = wanted & first & ~second
            five_or_six = wanted & second & ~first
            low += ones_in(one_or_two)
            middle += ones_in(three_or_four)
            high += ones_in(five_or_six)
            ones += ones_in(one_or_two & odd)
            threes += ones_in(three_or_four & odd)
            fives += ones_in(five_or_six & odd)
        left = uint64(dice) - low - middle - high
    twos = low - ones
    fours = middle - threes
    sixes = high - fives
    return int(ones), int(twos), int(threes), int(fours), int(fives), int(sixes)
