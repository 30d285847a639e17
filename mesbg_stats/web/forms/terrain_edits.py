"""A player's changes to a position's terrain, each as a line such as "piece3 at 12 20.5" or "piece3 turned 30".

The others are "piece3 length 8", "piece3 width 5", "piece3 removed true" and "new1 piece woods". A number is the
piece's place in the table as it was drawn. A hill's cliffs go with it.
"""

from collections.abc import Sequence
from copy import deepcopy
from math import cos, dist, isfinite, radians, sin
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ...battles.compiled.records.terrain import Ground
from ...battles.setup.table_pieces import TerrainPiece, WrittenPiece, distance_outside
from ...battles.setup.tables import read_table_data, table_data
from ...support import limits
from ...support.errors import BadInput

if TYPE_CHECKING:
    from ...battles.results.positions.layout import Layout
    from ...battles.results.scenery import Stroke

Data = dict[str, Any]
Feature = list[TerrainPiece]  # a piece, and then any cliffs along its sides

TOUCHING = 0.01  # inches
ELBOW_ROOM = 1.5  # inches, that a new piece leaves to the middle of anything else if it can
MIDDLE = (0.0, 0.0)
NEW_PIECES = {
    "woods": WrittenPiece("woods", MIDDLE, diameter=8),
    "hill": WrittenPiece("hill", MIDDLE, size=(9, 6), rounding=2, height=2),
    "hill with a cliff": WrittenPiece("hill", MIDDLE, size=(9, 6), height=2, cliffs=("south",)),
    "building": WrittenPiece("building", MIDDLE, size=(6, 4)),
    "wall": WrittenPiece("wall", from_=(-3, 0), to=(3, 0)),
    "crag": WrittenPiece("crag", MIDDLE, diameter=4),
    "rocks": WrittenPiece("rocks", MIDDLE, diameter=5),
    "rough ground": WrittenPiece("rough ground", MIDDLE, diameter=6),
    "shallow water": WrittenPiece("shallow water", MIDDLE, size=(8, 5), rounding=2),
    "deep water": WrittenPiece("deep water", MIDDLE, size=(8, 5), rounding=2),
}


class DrawnFeature(NamedTuple):
    number: int
    kind: str
    at: tuple[float, float]
    strokes: list["Stroke"]
    size: dict[str, float]  # its length and, unless it is a line, its width


def is_about_terrain(line: str) -> bool:
    return line.strip().startswith(("piece", "new"))


def features_of(pieces: Sequence[TerrainPiece]) -> dict[int, Feature]:
    """By the number of the first piece of each."""
    features: dict[int, Feature] = {}
    last: Feature = []
    for number, piece in enumerate(pieces, start=1):
        if last and is_cliff_of(last[0], piece):
            last.append(piece)
        else:
            last = [piece]
            features[number] = last
    return features


def is_cliff_of(hill: TerrainPiece, piece: TerrainPiece) -> bool:
    is_on_its_edge = abs(distance_outside(hill, piece.x, piece.y)) < TOUCHING
    return (hill.ground, piece.ground) == (Ground.HILL, Ground.CLIFF) and bool(is_on_its_edge)


def size_of(piece: TerrainPiece) -> dict[str, float]:
    size = {"length": 2 * (piece.half_length + piece.rounding), "width": 2 * (piece.half_width + piece.rounding)}
    return {name: inches for name, inches in size.items() if inches}


def drawn_features(layout: "Layout", position: Data) -> list[DrawnFeature]:
    """In the order in which they are drawn."""
    features = features_of(layout.matchup.pieces)
    strokes = {each.number: each.strokes for each in layout.terrain}
    drawn = []
    for each in layout.terrain:
        if feature := features.get(each.number):
            kind = f"{each.kind} with a cliff" if feature[1:] else each.kind
            for name, army in zip(layout.matchup.names, position.get("armies", ()), strict=False):
                if army.get("chosen_piece") == each.number:
                    kind += f", chosen by {name}"
            whole = [stroke for part in range(len(feature)) for stroke in strokes[each.number + part]]
            drawn.append(DrawnFeature(each.number, kind, each.at, whole, size_of(feature[0])))
    return drawn


def moved(feature: Feature, x: float, y: float) -> Feature:
    main = feature[0]
    return [piece._replace(x=piece.x - main.x + x, y=piece.y - main.y + y) for piece in feature]


def turned(feature: Feature, degrees: float) -> Feature:
    """Anticlockwise, about its middle."""
    main = feature[0]
    angle = radians(degrees)

    def swung(x: float, y: float) -> tuple[float, float]:
        return x * cos(angle) - y * sin(angle), x * sin(angle) + y * cos(angle)

    pieces = []
    for piece in feature:
        east, north = swung(piece.x - main.x, piece.y - main.y)
        along_x, along_y = swung(piece.along_x, piece.along_y)
        pieces.append(piece._replace(x=main.x + east, y=main.y + north, along_x=along_x, along_y=along_y))
    return pieces


def resized(feature: Feature, side: str, inches: float) -> Feature:
    """Its corners stay as round as they were."""
    main, *cliffs = feature
    old = size_of(main)
    new = old | {side: limits.number(f"The {side}", inches, 0.1, limits.TABLE)}
    rounding = main.rounding * min(new.values()) / min(old.values())
    half_length = max(0.0, new["length"] / 2 - rounding)
    half_width = max(0.0, new.get("width", 0) / 2 - rounding)
    pieces = [main._replace(half_length=half_length, half_width=half_width, rounding=rounding)]
    way_x, way_y = (main.along_x, main.along_y) if side == "length" else (-main.along_y, main.along_x)
    growth = new[side] / old[side] - 1
    for cliff in cliffs:
        shift = growth * ((cliff.x - main.x) * way_x + (cliff.y - main.y) * way_y)
        stretch = 1 + growth * abs(cliff.along_x * way_x + cliff.along_y * way_y)
        x, y = cliff.x + shift * way_x, cliff.y + shift * way_y
        pieces.append(cliff._replace(x=x, y=y, half_length=cliff.half_length * stretch))
    return pieces


class Table:
    """A position's table while it is being changed. Places are from its middle."""

    def __init__(self, position: Data) -> None:
        table = read_table_data(position["table"], straight=True)
        self.position = position
        self.name = table.name
        self.width = table.width or 0
        self.depth = table.depth or 0
        self.features = features_of(table.pieces)
        self.removed: set[int] = set()

    def edit(self, line: str) -> None:
        from ...battles.results.positions.editing import point_in

        subject, field, *words = line.split()
        if subject.startswith("new"):
            self.add(NEW_PIECES[" ".join(words)].pieces(0, 0))
            return
        number = int(subject.removeprefix("piece"))
        feature = self.features[number]
        if field == "removed":
            self.removed.add(number)
            return
        figures = [float(word) for word in words]
        if not isfinite(sum(figures)):
            raise ValueError
        if field == "at":
            east, north = point_in(self.position, words)
            self.features[number] = moved(feature, east - self.width / 2, north - self.depth / 2)
        elif field == "turned":
            self.features[number] = turned(feature, *figures)
        else:
            self.features[number] = resized(feature, field, *figures)

    def add(self, feature: Feature) -> None:
        """It goes where it is in the way of least, and of such places nearest to the middle."""
        size = size_of(feature[0])
        reach_x = max(0, int(self.width - size["length"]) // 2)
        reach_y = max(0, int(self.depth - size.get("width", 0)) // 2)
        places = [(x, y) for x in range(-reach_x, reach_x + 1) for y in range(-reach_y, reach_y + 1)]
        places.sort(key=lambda place: dist(place, MIDDLE))
        xs, ys = np.array(places, dtype=float).T
        crowding = np.zeros(len(places))
        for x, y in self.things():
            crowding += 10 * (distance_outside(feature[0], x - xs, y - ys) < ELBOW_ROOM)
        for other, *_ in self.features.values():
            crowding += distance_outside(other, xs, ys) < size["length"] / 2
        number = max(self.features, default=0) + 1
        self.features[number] = moved(feature, *places[int(crowding.argmin())])

    def things(self) -> list[tuple[float, float]]:
        """Where each model and marker is."""
        models = [model for army in self.position["armies"] for model in army["models"]]
        standing = [model for model in models if model.get("place", "on table") == "on table"]
        places = [each["at"] for each in (*standing, *self.position.get("markers", ())) if "at" in each]
        return [(east - self.width / 2, north - self.depth / 2) for east, north in places]

    def write(self) -> None:
        pieces: list[TerrainPiece] = []
        new_numbers = {}
        for number, feature in self.features.items():
            if number not in self.removed:
                new_numbers[number] = len(pieces) + 1
                pieces += feature
        if len(pieces) > limits.TERRAIN_PIECES:
            raise BadInput(f"A table can have {limits.TERRAIN_PIECES} pieces, counting each cliff.", "start")
        for army in self.position["armies"]:
            if army.get("chosen_piece") in self.removed:
                raise BadInput("An army has chosen that piece to score with, so it cannot be removed.", "start")
            if army.get("chosen_piece") in new_numbers:
                army["chosen_piece"] = new_numbers[army["chosen_piece"]]
        self.position["table"] = {"name": self.name, **table_data(self.width, self.depth, pieces)}


def with_terrain_edited(position: Data, lines: Sequence[str]) -> Data:
    if not lines:
        return position
    position = deepcopy(position)
    line = lines[0]
    try:
        table = Table(position)
        for line in lines:
            table.edit(line)
    except (ValueError, LookupError, TypeError, AttributeError):
        raise BadInput(f"Cannot make the change '{line}' to the position.", "start") from None
    table.write()
    return position
