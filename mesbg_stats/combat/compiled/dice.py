"""One game's dice: SplitMix64, with the few numbers that would favour a face thrown away."""

from typing import Any

from numpy import int64, uint64

from .compiling import compiled, inlined
from .records import Dice

GOLDEN: Any = uint64(0x9E3779B97F4A7C15)
HALF = uint64(32)
LOW_HALF = uint64(2**32 - 1)


@inlined
def scramble(bits: Any) -> Any:
    bits = (bits ^ (bits >> uint64(30))) * uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> uint64(27))) * uint64(0x94D049BB133111EB)
    return bits ^ (bits >> uint64(31))


@compiled
def seed_dice(dice: Dice, seed: int, game: int) -> None:
    """A game's dice depend on the seed and its number alone, so threads cannot change a result."""
    dice.state = scramble(scramble(uint64(seed) + GOLDEN) + GOLDEN * uint64(game))


@inlined
def below(dice: Dice, limit: int) -> int:
    """A whole number from 0 up to, but without, a limit of at most 2**32: Lemire's method."""
    while True:
        dice.state += GOLDEN
        product = (scramble(dice.state) >> HALF) * uint64(limit)
        if product & LOW_HALF >= uint64(2**32 % limit):
            return int64(product >> HALF)  # type: ignore[return-value]


@inlined
def d6(dice: Dice) -> int:
    return 1 + below(dice, 6)


@compiled
def d3(dice: Dice) -> int:
    return 1 + below(dice, 3)
