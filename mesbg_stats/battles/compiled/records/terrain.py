"""The table and its terrain."""

from typing import Annotated

from ....engine.records import Array, Code, Grid, Record
from ....support import limits
from .sizes import FIGURES

PIECES = limits.TERRAIN_PIECES
CELLS_AN_INCH = 2
CELLS = CELLS_AN_INCH * (limits.TABLE + 2)
WORDS = FIGURES // 64 + 1


class Ground(Code):
    """What a piece is. Models walk into those before WALL, cross the barriers, and go round the rest."""

    OPEN = 0
    HILL = 1
    WOODS = 2
    ROUGH = 3
    ROCKS = 4
    SHALLOW = 5
    DEEP = 6
    WALL = 7
    CLIFF = 8
    LADDER = 9
    GAP = 10
    BUILDING = 11
    CRAG = 12


class Way(Code):
    """How a model gets over a barrier."""

    FREELY = 0
    WALKING = 1
    JUMPING = 2
    LEAPING = 3
    CLIMBING = 4
    DROPPING = 5
    NO_WAY = 6


class Piece(Record):
    """A rectangle, grown by `rounding` on every side. So it can also be a circle or a line.

    Its length lies along the unit vector (`along_x`, `along_y`). The top of a cliff or a ladder is to the left of that.
    """

    ground: int
    x: float
    y: float
    along_x: float
    along_y: float
    half_length: float
    half_width: float
    rounding: float
    height: float  # or the depth of a gap


class Index(Record):
    """Finds the numbered things whose boxes overlap a box. Each has one bit, in the word of its 64."""

    begun: Annotated[Grid[int], (WORDS, 2, CELLS)]  # by axis and cell: the things that begin in it or before it
    ended: Annotated[Grid[int], (WORDS, 2, CELLS)]  # and those that end before it


class Terrain(Record):
    """One battle's table. It is laid before the battle. Only its tangles are written in play."""

    width: float
    depth: float
    count: int
    solid: int  # a bit for each barrier, building and crag
    slow: int  # for each piece that can slow a model
    deep: int  # for each that is deep water
    tall: int  # for each piece that can hide one
    tangles: Annotated[Array[int], 2]  # by side: for each piece beyond `count` that slows it alone, in this turn
    pieces: Annotated[Array[Piece], PIECES]
    index: Index
