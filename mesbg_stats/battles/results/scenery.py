"""The terrain, zones and havens of a replay as plain outlines, so that the page and the strip draw them alike."""

from collections.abc import Callable, Iterator
from math import atan2, cos, hypot, pi, sin
from random import Random
from typing import NamedTuple

from ..setup.table_pieces import TerrainPiece, distance_outside
from .board import HELD_BY_NUMBERS, Data, Point, range_of

SIDE_COLOURS = ("#0072B2", "#D55E00")
TABLE_COLOUR = "#F4F1E6"
DARK = "#4A3F35"
NEUTRAL = "#6A6F76"
ROUND = 48  # corners of a circle
MOST_MOTIFS = 150  # on one piece


class Stroke(NamedTuple):
    """A line through some points, in inches from the middle of the table. One with a `fill` is closed."""

    points: list[Point]
    fill: str | None = None
    line: str | None = None
    width: float = 0.08
    opacity: float = 1.0  # of the fill
    dashed: bool = False


def circle(x: float, y: float, radius: float, corners: int = ROUND) -> list[Point]:
    angles = (2 * pi * corner / corners for corner in range(corners))
    return [(x + radius * cos(angle), y + radius * sin(angle)) for angle in angles]


def tree(x: float, y: float) -> Stroke:
    return Stroke(circle(x, y, 0.5, 10), "#8DB881")


def boulder(x: float, y: float) -> Stroke:
    return Stroke([(x - 0.4, y - 0.25), (x - 0.15, y + 0.3), (x + 0.25, y + 0.2), (x + 0.4, y - 0.25)], "#A9A69F")


def tuft(x: float, y: float) -> Stroke:
    return Stroke(
        [(x - 0.3, y + 0.25), (x - 0.1, y - 0.1), (x, y + 0.35), (x + 0.1, y - 0.1), (x + 0.3, y + 0.25)],
        line="#A8935A",
    )


def wave(x: float, y: float) -> Stroke:
    return Stroke([(x + step / 8, y + 0.1 * sin(step * pi / 2)) for step in range(-4, 5)], line="#FFFFFF")


class Look(NamedTuple):
    label: str
    fill: str
    line: str
    motif: Callable[[float, float], Stroke] | None = None


LOOKS = {  # in the order that they are drawn
    "hill": Look("Hill", "#E6D3A8", "#BFA369"),
    "rough": Look("Rough ground", "#E9E4BC", "#CFC58C", tuft),
    "rocks": Look("Rocks", "#DAD8D2", "#BDBAB2", boulder),
    "woods": Look("Woods", "#C3DCB5", "#8DB881", tree),
    "shallow": Look("Shallow water", "#CFE8F3", "#A5CFE2"),
    "deep": Look("Deep water", "#8FC1E0", "#6FA9CE", wave),
    "gap": Look("Gap", "#33302C", "#33302C"),
    "crag": Look("Crag", "#8B8983", "#5C5A55", boulder),
    "building": Look("Building", "#B49C8C", DARK),
    "wall": Look("Wall or hedge", "#7A6E62", "#7A6E62"),
    "cliff": Look("Cliff (shaded on top)", "#BFA369", DARK),
    "ladder": Look("Ladder (shaded on top)", "#BFA369", DARK),
}


def look_of(kind: str) -> Look:
    return LOOKS.get(kind) or Look(kind.capitalize(), "#DDD6E3", NEUTRAL)


def on_piece(piece: Data, along: float, left: float) -> Point:
    x = piece["x"] + along * piece["along_x"] - left * piece["along_y"]
    y = piece["y"] + along * piece["along_y"] + left * piece["along_x"]
    return x, y


def outline_of(piece: Data, scale: float = 1.0) -> list[Point]:
    points = []
    steps = ROUND // 4 if piece["rounding"] else 1
    for quarter, (ahead, aside) in enumerate([(1, 1), (-1, 1), (-1, -1), (1, -1)]):
        for step in range(steps + 1):
            angle = (quarter + step / steps) * pi / 2
            along = ahead * piece["half_length"] + piece["rounding"] * cos(angle)
            left = aside * piece["half_width"] + piece["rounding"] * sin(angle)
            points.append(on_piece(piece, scale * along, scale * left))
    return list(dict.fromkeys(points))


def spots_on(piece: Data) -> Iterator[Point]:
    """Places for trees and the like: in rows that are a little out of true, and clear of the rim."""
    length = piece["half_length"] + piece["rounding"]
    width = piece["half_width"] + piece["rounding"]
    gap = max(1.7, (4 * length * width / MOST_MOTIFS) ** 0.5)
    columns = max(1, round(2 * length / gap))
    rows = max(1, round(2 * width / gap))
    random = Random(0)
    shape = TerrainPiece(*(piece.get(name, 0) for name in TerrainPiece._fields))
    for column in range(columns):
        for row in range(rows):
            along = length * ((2 * column + 1) / columns - 1) + random.uniform(-0.3, 0.3)
            left = width * ((2 * row + 1) / rows - 1) + random.uniform(-0.3, 0.3)
            spot = on_piece(piece, along, left)
            if distance_outside(shape, *spot) < -0.45:
                yield spot


def drop_strokes(piece: Data, look: Look) -> list[Stroke]:
    """A cliff or a ladder: a line, with its top shaded and hatched."""
    half = piece["half_length"]
    ends = [on_piece(piece, -half, 0), on_piece(piece, half, 0)]
    strokes = [Stroke([*ends, on_piece(piece, half, 0.7), on_piece(piece, -half, 0.7)], look.fill)]
    count = min(MOST_MOTIFS, max(1, round(half / 0.3)))
    is_ladder = piece["kind"] == "ladder"
    for step in range(count + 1):
        along = half * (2 * step / count - 1)
        strokes.append(
            Stroke([on_piece(piece, along, 0), on_piece(piece, along, -0.4 if is_ladder else 0.5)], line=DARK)
        )
    if is_ladder:
        strokes.append(Stroke([on_piece(piece, -half, -0.4), on_piece(piece, half, -0.4)], line=DARK))
    return [*strokes, Stroke(ends, line=look.line, width=0.08 if is_ladder else 0.2)]


def piece_strokes(piece: Data) -> list[Stroke]:
    look = look_of(piece["kind"])
    if piece["kind"] in ("cliff", "ladder"):
        return drop_strokes(piece, look)
    strokes = [Stroke(outline_of(piece), look.fill, look.line, 0.35 if piece["kind"] == "wall" else 0.1)]
    if look.motif:
        strokes += [look.motif(x, y) for x, y in spots_on(piece)]
    if piece["kind"] == "hill":
        strokes += [Stroke(outline_of(piece, scale), look.fill, look.line) for scale in (0.7, 0.4)]
    if piece["kind"] == "building":
        strokes += roof_of(piece)
    return strokes


def roof_of(piece: Data) -> list[Stroke]:
    length = piece["half_length"]
    width = piece["half_width"]
    hip = min(length, width)
    strokes = []
    for ahead in (1, -1):
        for aside in (1, -1):
            ridge = on_piece(piece, ahead * (length - hip), aside * (width - hip))
            corner = on_piece(piece, ahead * length, aside * width)
            strokes.append(Stroke([on_piece(piece, 0, 0), ridge, corner], line=DARK, width=0.05))
    return strokes


def table_bounds(table: Data) -> list[list[float]]:
    half_width = table["width"] / 2
    half_depth = table["depth"] / 2
    return [[1, 0, -half_width], [-1, 0, -half_width], [0, 1, -half_depth], [0, -1, -half_depth]]


def clipped(points: list[Point], bound: list[float]) -> list[Point]:
    """The part of a convex outline that is within a bound."""
    normal_x, normal_y, offset = bound
    kept = []
    for (x, y), (next_x, next_y) in zip(points, [*points[1:], *points[:1]], strict=True):
        depth = x * normal_x + y * normal_y - offset
        next_depth = next_x * normal_x + next_y * normal_y - offset
        if depth >= 0:
            kept.append((x, y))
        if depth * next_depth < 0:
            share = depth / (depth - next_depth)
            kept.append((x + share * (next_x - x), y + share * (next_y - y)))
    return kept


def without_hole(points: list[Point], hole: float) -> list[Point]:
    """An outline that goes round a circle in the middle of the table, where it would have cut through it."""
    outline = []
    for (x, y), (next_x, next_y) in zip(points, [*points[1:], *points[:1]], strict=True):
        outline += [(x + step / ROUND * (next_x - x), y + step / ROUND * (next_y - y)) for step in range(ROUND)]
    inside = [hypot(*point) < hole for point in outline]
    if all(inside):
        return []
    if not any(inside):
        return points
    first = next(place for place in range(len(outline)) if inside[place - 1] and not inside[place])
    kept = [point for point in [*outline[first:], *outline[:first]] if hypot(*point) >= hole]
    start = atan2(kept[-1][1], kept[-1][0])
    sweep = (start - atan2(kept[0][1], kept[0][0])) % (2 * pi)
    angles = (start - sweep * step / ROUND for step in range(ROUND + 1))
    return [*kept, *((hole * cos(angle), hole * sin(angle)) for angle in angles)]


def area_outline(area: Data, table: Data) -> list[Point]:
    radius = area["radius"] or table["width"] + table["depth"]
    points = circle(area["x"], area["y"], radius, 2 * ROUND)
    for bound in [*table_bounds(table), *area["bounds"]]:
        points = clipped(points, bound)
    return without_hole(points, area["hole"]) if area["hole"] else points


def zone_stroke(points: list[Point], colour: str) -> Stroke:
    return Stroke(points, colour, colour, 0.07, opacity=0.07, dashed=True)


def haven_stroke(points: list[Point], colour: str) -> Stroke:
    return Stroke(points, colour, colour, 0.2, opacity=0.16)


def scoring_stroke(points: list[Point], colour: str) -> Stroke:
    return Stroke(points, colour, colour, 0.07, opacity=0.0, dashed=True)


AREA_STROKES = {
    "Deployment zone": zone_stroke,
    "Haven": haven_stroke,
    "Chosen terrain": haven_stroke,
    "Scoring area": scoring_stroke,
}


def areas_of(data: Data) -> list[tuple[str, list[Point], str]]:
    """What each area is for, its outline and its colour."""
    scenario = data["scenario"]
    scored = {number: scenario["areas"][number] for number in scenario["scored_areas"]}
    found = []
    for side, army in enumerate(data["armies"]):
        end = int(army["end"] == "north")
        for label, numbers in (("Deployment zone", scenario["zones"][end]), ("Haven", scenario["havens"][end])):
            for number in numbers:
                found.append((label, area_outline(scenario["areas"][number], data["table"]), SIDE_COLOURS[side]))
                scored.pop(number, None)
        if army.get("chosen_piece") is not None:
            piece = data["table"]["pieces"][army["chosen_piece"]]
            found.append(("Chosen terrain", outline_of(piece), SIDE_COLOURS[side]))
    for area in scored.values():
        if area["marker"] is None and (area["radius"] or area["bounds"]):
            found.append(("Scoring area", area_outline(area, data["table"]), NEUTRAL))
    return [each for each in found if each[1]]


def marker_ranges(data: Data) -> list[float]:
    """The radius of the ring that is drawn round each marker, or 0."""
    scenario = data["scenario"]
    return [
        range_of(scenario, number) if marker["kind"] in HELD_BY_NUMBERS else 0.0
        for number, marker in enumerate(scenario["markers"])
    ]


def in_drawing_order(pieces: list[Data]) -> list[Data]:
    order = {kind: place for place, kind in enumerate(LOOKS)}
    return sorted(pieces, key=lambda piece: order.get(piece["kind"], 0))


def rounded(stroke: Stroke) -> Stroke:
    return stroke._replace(points=[(round(x, 2), round(y, 2)) for x, y in stroke.points])


def scenery_of(data: Data) -> list[Stroke]:
    """An area's tint goes under the terrain, which so keeps its colours, and its outline goes over."""
    terrain = [stroke for piece in in_drawing_order(data["table"]["pieces"]) for stroke in piece_strokes(piece)]
    areas = [AREA_STROKES[label](points, colour) for label, points, colour in areas_of(data)]
    tints = [area._replace(line=None) for area in areas]
    outlines = [area._replace(opacity=0.0) for area in areas]
    return [rounded(stroke) for stroke in (*tints, *terrain, *outlines)]


def key_of(data: Data) -> dict[str, list[Stroke]]:
    """A sample of each kind of scenery on this table, 4" by 2.4", by its label."""
    sample = {"x": 0, "y": 0, "along_x": 1, "along_y": 0, "half_length": 1.8, "half_width": 1.0, "rounding": 0}
    key = {}
    for piece in in_drawing_order(data["table"]["pieces"]):
        kind = piece["kind"]
        narrowed = {"half_width": 0} if kind == "wall" else {}
        key[look_of(kind).label] = piece_strokes(sample | narrowed | {"kind": kind})
    for label, _, _ in areas_of(data):
        key[label] = [AREA_STROKES[label](outline_of(sample), NEUTRAL if label == "Scoring area" else SIDE_COLOURS[0])]
    return {label: [rounded(stroke) for stroke in strokes] for label, strokes in key.items()}
