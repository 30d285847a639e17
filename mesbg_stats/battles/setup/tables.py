"""The table that a battle is asked for: a kind of layout, or a player's own from a file."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from ...support import limits
from ...support.errors import BadInput
from ...support.reading import decoded, is_file, read_file, reading
from ...support.toml_files import FORMAT, Check, Section, checked, known_format, number, parsed, short_name, some
from ...support.words import fold
from ..compiled.records.scenario import Scenario
from .reaching import marker_problem
from .table_pieces import TerrainPiece, WrittenPiece, piece_data

__all__ = ["TableChoice", "TerrainPiece", "check_reachable", "read_table_data", "table_data", "table_named"]

SHARES = {"open": 0.0, "light": 1 / 6, "standard": 1 / 3, "dense": 0.45}

Side = Annotated[float, number(limits.SHORTEST_SIDE, limits.LONGEST_SIDE)]
AnySide = Annotated[float, number(0.5, limits.TABLE)]


@dataclass(frozen=True)
class TableChoice:
    name: str
    share: float = 0.0  # of the table, that a generated layout covers
    width: float | None = None
    depth: float | None = None
    pieces: tuple[TerrainPiece, ...] = ()


@dataclass(frozen=True)
class TableFile(Section):
    format: Annotated[int, Check(known_format)]
    width: Side
    depth: Side
    name: Annotated[str, Check(short_name)] = ""
    piece: Annotated[tuple[WrittenPiece, ...], some(limits.TERRAIN_PIECES)] = ()


@dataclass(frozen=True)
class StraightTableFile(TableFile):
    """In the position of a straight fight, whose table is as long as its route needs."""

    width: AnySide
    depth: AnySide


def table_named(given: str | Path) -> TableChoice:
    if not isinstance(given, Path):
        name = fold(limits.text("A table", given))
        if name in SHARES:
            return TableChoice(name, SHARES[name])
        if not given.casefold().endswith(".toml") and not is_file(given):
            raise BadInput(f"Unknown table '{given}'. Choose from {', '.join(SHARES)}, or give a table file.")
    with reading(given):
        return read_table_data(parsed(decoded(read_file(given))), Path(given).stem)


def read_table_data(data: dict[str, Any], name: str = "own table", straight: bool = False) -> TableChoice:
    """`name` is for a table that gives none."""
    file = checked(StraightTableFile if straight else TableFile, data)
    pieces = []
    for position, written in enumerate(file.piece, start=1):
        parts = written.pieces(file.width, file.depth)
        if is_off_table(parts[0], file.width, file.depth):
            field = "centre" if written.centre else "from"
            raise BadInput(f"In piece {position}, {field}: It is off the table. Measure from the south-west corner.")
        pieces += [part for part in parts if not is_off_table(part, file.width, file.depth)]
    if len(pieces) > limits.TERRAIN_PIECES:
        raise BadInput(f"In piece: With hills' cliffs there are {len(pieces)}; the limit is {limits.TERRAIN_PIECES}.")
    return TableChoice(file.name or name, 0.0, file.width, file.depth, tuple(pieces))


def is_off_table(piece: TerrainPiece, width: float, depth: float) -> bool:
    reach_x = abs(piece.along_x) * piece.half_length + abs(piece.along_y) * piece.half_width + piece.rounding
    reach_y = abs(piece.along_y) * piece.half_length + abs(piece.along_x) * piece.half_width + piece.rounding
    return abs(piece.x) - reach_x > width / 2 or abs(piece.y) - reach_y > depth / 2


def table_data(width: float, depth: float, pieces: Iterable[TerrainPiece]) -> dict[str, Any]:
    """A table as its file would have it, to a millionth of an inch."""
    written = [piece_data(piece, width, depth) for piece in pieces]
    return {"format": FORMAT, "width": float(width), "depth": float(depth), "piece": written}


def check_reachable(table: TableChoice, scenario: Scenario, widest_radius: float) -> None:
    """Refuse a player's table on which a fixed marker is covered, or cut off from an end."""
    if table.width is None or table.depth is None:
        return
    markers = scenario.markers[: scenario.marker_count]
    points = [(float(marker.x), float(marker.y)) for marker in markers if not marker.placed]
    if problem := marker_problem(points, table.pieces, table.width, table.depth, widest_radius):
        raise BadInput(f"On the table '{table.name}', {problem}. Move a piece, or choose another scenario.", "table")
