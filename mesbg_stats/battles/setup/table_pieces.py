"""A terrain piece in a player's terms, measured from the south-west corner, and as a battle has it."""

from dataclasses import dataclass, fields
from math import atan2, cos, degrees, dist, radians, sin
from typing import Annotated, Any, NamedTuple

import numpy as np

from ...support import limits
from ...support.errors import BadInput
from ...support.toml_files import Check, Section, number, some, two_numbers, word
from ...support.words import listing
from ..compiled.records.terrain import Ground


class TerrainPiece(NamedTuple):
    """The fields of a `Piece` record, from the middle of the table."""

    ground: int
    x: float
    y: float
    along_x: float
    along_y: float
    half_length: float
    half_width: float
    rounding: float
    height: float


class Kind(NamedTuple):
    ground: Ground
    needs: tuple[str, ...] = ()
    may_have: tuple[str, ...] = ()
    height: float = 0.0  # unless the file gives one


LINE = ("from_", "to")
SHAPE = ("size", "diameter", "angle", "rounding")
KINDS = {  # the first name of each ground is the one that is written
    "woods": Kind(Ground.WOODS, ("centre",), (*SHAPE, "height"), 4.0),
    "rough ground": Kind(Ground.ROUGH, ("centre",), SHAPE),
    "rocks": Kind(Ground.ROCKS, ("centre",), (*SHAPE, "height"), 1.0),
    "shallow water": Kind(Ground.SHALLOW, ("centre",), SHAPE),
    "deep water": Kind(Ground.DEEP, ("centre",), SHAPE),
    "hill": Kind(Ground.HILL, ("centre", "height"), (*SHAPE, "cliffs")),
    "building": Kind(Ground.BUILDING, ("centre",), (*SHAPE, "height"), 4.0),
    "crag": Kind(Ground.CRAG, ("centre",), (*SHAPE, "height"), 4.0),
    "wall": Kind(Ground.WALL, LINE, ("height",), 1.0),
    "hedge": Kind(Ground.WALL, LINE, ("height",), 1.0),
    "cliff": Kind(Ground.CLIFF, (*LINE, "height", "top")),
    "ladder": Kind(Ground.LADDER, (*LINE, "height", "top")),
    "gap": Kind(Ground.GAP, (*LINE, "width", "depth")),
}
COMPASS = {"north": (0, 1), "east": (1, 0), "south": (0, -1), "west": (-1, 0)}
DECIMALS = 6

LONGEST = 2 * limits.TABLE  # a route's bands run on past the table's edges

Inches = Annotated[float, number(-LONGEST, LONGEST)]
Length = Annotated[float, number(0.1, LONGEST)]
Height = Annotated[float, number(0, limits.INCHES)]
Point = Annotated[tuple[Inches, Inches], Check(two_numbers)]
Direction = Annotated[str, word("direction", COMPASS)]


@dataclass(frozen=True)
class WrittenPiece(Section):
    kind: Annotated[str, word("kind of piece", KINDS)]
    centre: Point | None = None
    size: Annotated[tuple[Length, Length], Check(two_numbers)] | None = None
    diameter: Length | None = None
    angle: Annotated[float, number(-360, 360)] | None = None
    rounding: Height | None = None
    from_: Point | None = None
    to: Point | None = None
    height: Height | None = None
    width: Length | None = None
    depth: Height | None = None
    top: Direction | None = None
    cliffs: Annotated[tuple[Direction, ...], some(4)] | None = None

    def __post_init__(self) -> None:
        kind = KINDS[self.kind]
        allowed = ("kind", *kind.needs, *kind.may_have)
        for field in fields(self):
            if getattr(self, field.name) is not None and field.name not in allowed:
                takes = listing(name.rstrip("_") for name in allowed[1:])
                raise BadInput(f"It does not go with '{self.kind}', which takes {takes}.", field.name)
        for name in kind.needs:
            if getattr(self, name) is None:
                raise BadInput("It is missing.", name)
        if self.centre:
            self.check_shape()
        if self.from_ and self.to:
            self.check_line(self.from_, self.to)

    def check_shape(self) -> None:
        if bool(self.size) == bool(self.diameter):
            raise BadInput("Give either a size, as in [8, 5], or a diameter.", "size")
        if self.rounding and not (self.size and self.rounding <= min(self.size) / 2):
            raise BadInput("It goes with a size, and can be half of the shorter side at most.", "rounding")
        if self.cliffs and (self.diameter or self.rounding):
            raise BadInput("Only a hill with a size and square corners can have cliffs.", "cliffs")

    def check_line(self, start: tuple[float, float], end: tuple[float, float]) -> None:
        if dist(start, end) < 0.1:
            raise BadInput("It is the same point as 'from'.", "to")
        if self.top and not leftwards(self.top, end[0] - start[0], end[1] - start[1]):
            raise BadInput(f"The {self.kind} runs that way, so its top must be on another side.", "top")

    def pieces(self, width: float, depth: float) -> list[TerrainPiece]:
        """The piece itself, and then a hill's cliffs."""
        piece = self.as_area() if self.centre else self.as_line()
        piece = piece._replace(x=piece.x - width / 2, y=piece.y - depth / 2)
        return [piece, *(cliff_of(piece, side) for side in dict.fromkeys(self.cliffs or ()))]

    def tallness(self) -> float:
        given = self.depth if self.kind == "gap" else self.height
        return KINDS[self.kind].height if given is None else given

    def as_area(self) -> TerrainPiece:
        assert self.centre
        angle = radians(self.angle or 0)
        half_length = 0.0
        half_width = 0.0
        rounding = self.diameter / 2 if self.diameter else self.rounding or 0.0
        if self.size:
            half_length = self.size[0] / 2 - rounding
            half_width = self.size[1] / 2 - rounding
        along = round(cos(angle), 15), round(sin(angle), 15)  # so that a right angle is exact
        ground = int(KINDS[self.kind].ground)
        return TerrainPiece(ground, *self.centre, *along, half_length, half_width, rounding, self.tallness())

    def as_line(self) -> TerrainPiece:
        assert self.from_ and self.to
        length = dist(self.from_, self.to)
        along = (self.to[0] - self.from_[0]) / length, (self.to[1] - self.from_[1]) / length
        if self.top and leftwards(self.top, *along) < 0:
            along = -along[0], -along[1]
        middle = (self.from_[0] + self.to[0]) / 2, (self.from_[1] + self.to[1]) / 2
        ground = int(KINDS[self.kind].ground)
        return TerrainPiece(ground, *middle, *along, length / 2, (self.width or 0) / 2, 0.0, self.tallness())


def leftwards(direction: str, along_x: float, along_y: float) -> float:
    """How far a direction points to the left of a line."""
    east, north = COMPASS[direction]
    return north * along_x - east * along_y


def cliff_of(hill: TerrainPiece, side: str) -> TerrainPiece:
    """The cliff along a side, which is named as it lies before the hill is turned."""
    east, north = COMPASS[side]
    out_x = east * hill.along_x - north * hill.along_y
    out_y = east * hill.along_y + north * hill.along_x
    reach = hill.half_length if east else hill.half_width
    half_length = hill.half_width if east else hill.half_length
    middle = hill.x + out_x * reach, hill.y + out_y * reach
    return TerrainPiece(int(Ground.CLIFF), *middle, -out_y, out_x, half_length, 0.0, 0.0, hill.height)


def distance_outside(piece: TerrainPiece, x: Any, y: Any) -> Any:
    """Of a point, or of each of an array of them. It is negative inside the piece."""
    east = x - piece.x
    north = y - piece.y
    past_end = abs(east * piece.along_x + north * piece.along_y) - piece.half_length
    past_side = abs(north * piece.along_x - east * piece.along_y) - piece.half_width
    outside = np.hypot(np.maximum(past_end, 0), np.maximum(past_side, 0))
    inside = np.minimum(np.maximum(past_end, past_side), 0)
    return outside + inside - piece.rounding


def kind_of(ground: int) -> str:
    return next(name for name, kind in KINDS.items() if kind.ground == ground)


def tidy(*numbers: float) -> list[float]:
    return [round(float(each), DECIMALS) + 0.0 for each in numbers]


def piece_data(piece: TerrainPiece, width: float, depth: float) -> dict[str, Any]:
    name = kind_of(piece.ground)
    kind = KINDS[name]
    x = piece.x + width / 2
    y = piece.y + depth / 2
    height, across, rounding = tidy(piece.height, 2 * piece.half_width, piece.rounding)
    data: dict[str, Any] = {"kind": name}
    if "centre" in kind.needs:
        data["centre"] = tidy(x, y)
        if piece.half_length or piece.half_width:
            data["size"] = tidy(2 * (piece.half_length + rounding), 2 * (piece.half_width + rounding))
            if rounding:
                data["rounding"] = min(rounding, min(data["size"]) / 2)
        else:
            data["diameter"] = 2 * rounding
        (data["angle"],) = tidy(degrees(atan2(piece.along_y, piece.along_x)))
    else:
        data["from"] = tidy(x - piece.along_x * piece.half_length, y - piece.along_y * piece.half_length)
        data["to"] = tidy(x + piece.along_x * piece.half_length, y + piece.along_y * piece.half_length)
    if "top" in kind.needs:
        data["top"] = max(COMPASS, key=lambda direction: leftwards(direction, piece.along_x, piece.along_y))
    if name == "gap":
        data |= {"width": across, "depth": height}
    if "height" in (*kind.needs, *kind.may_have):
        data["height"] = height
    return data
