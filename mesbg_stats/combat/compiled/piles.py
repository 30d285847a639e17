"""Several small counts in one integer, since compiled code makes no lists.

Wounds are piled by their Damage, and misses by how far they fall short.
"""

from .compiling import inlined

PILE_BITS = 9
PILE_MASK = (1 << PILE_BITS) - 1


@inlined
def piled(count: int, pile: int) -> int:
    """So many in one pile, and none in the others. Piles can be added and subtracted."""
    return count << (PILE_BITS * pile)


@inlined
def count_in(piles: int, pile: int) -> int:
    return (piles >> (PILE_BITS * pile)) & PILE_MASK


@inlined
def how_many(piles: int) -> int:
    count = 0
    while piles:
        count += piles & PILE_MASK
        piles >>= PILE_BITS
    return count
