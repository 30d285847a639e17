"""Points, lines and circles. A direction is a step of one inch."""

from math import cos, pi, sin, sqrt

from ....combat.compiled.compiling import compiled, inlined
from ..records.scenario import Edge
from ..records.sizes import FAR, SLACK
from ..records.terrain import Terrain

Direction = tuple[float, float]


@inlined
def length(dx: float, dy: float) -> float:
    return sqrt(dx * dx + dy * dy)


@inlined
def heading(dx: float, dy: float) -> tuple[float, float, float]:
    """A direction and a distance."""
    distance = sqrt(dx * dx + dy * dy)
    if distance < 1e-9:
        return 0.0, 1.0, 0.0
    return dx / distance, dy / distance, distance


@inlined
def turned(ux: float, uy: float, cosine: float, hand: float) -> Direction:
    """A direction, turned left (+1) or right (-1) by the angle that has this cosine."""
    sine = hand * sqrt(max(0.0, 1 - cosine * cosine))
    return ux * cosine - uy * sine, ux * sine + uy * cosine


@inlined
def clamped(value: float, limit: float) -> float:
    """A value, held between a limit and its negative."""
    return max(-limit, min(limit, value))


@inlined
def run_to_circle(dx: float, dy: float, ux: float, uy: float, radius: float) -> float:
    """How far a point goes before it enters the circle at an offset from it, or FAR. From inside, it may only leave."""
    along = dx * ux + dy * uy
    aside_squared = dx * dx + dy * dy - along * along
    if along <= 1e-9 or aside_squared >= (radius - SLACK) * (radius - SLACK):
        return FAR
    return max(0.0, along - sqrt(radius * radius - aside_squared))


@compiled
def side_of(ux: float, uy: float, dx: float, dy: float) -> float:
    """1 if an offset is to the left of a direction, and -1 if it is to the right."""
    return 1.0 if ux * dy - uy * dx >= 0 else -1.0


@compiled
def hand_of(attempt: int) -> float:
    """Left and right in turn, for a search that fans out from one direction."""
    return 1.0 if attempt % 2 else -1.0


@compiled
def edge_normal(edge: int) -> Direction:
    """The way from an edge into the table."""
    if edge == Edge.SOUTH:
        return 0.0, 1.0
    if edge == Edge.WEST:
        return 1.0, 0.0
    if edge == Edge.NORTH:
        return 0.0, -1.0
    return -1.0, 0.0


@compiled
def to_edge(terrain: Terrain, edge: int, x: float, y: float) -> float:
    """How far a point is from an edge of the table."""
    inward_x, inward_y = edge_normal(edge)
    half = terrain.width / 2 if inward_x else terrain.depth / 2
    return half + x * inward_x + y * inward_y


@compiled
def ring_point(x: float, y: float, inches: float, point: int, points: int) -> tuple[float, float]:
    """One of some points that are evenly spread round another."""
    return x + inches * cos(2 * pi * point / points), y + inches * sin(2 * pi * point / points)


@compiled
def distance_to_line(x: float, y: float, from_x: float, from_y: float, to_x: float, to_y: float) -> float:
    """From a point to the nearest part of the line between two others."""
    dx = to_x - from_x
    dy = to_y - from_y
    share = ((x - from_x) * dx + (y - from_y) * dy) / (dx * dx + dy * dy + 1e-9)
    share = max(0.0, min(1.0, share))
    return length(from_x + share * dx - x, from_y + share * dy - y)
