"""The shape of a piece of terrain: how far a point is from it, and where a line meets it."""

from math import copysign, sqrt

from ....combat.compiled.compiling import compiled, inlined
from ..records.sizes import FAR
from ..records.terrain import Piece
from .geometry import length

Span = tuple[float, float]  # where a line enters a shape, and where it leaves; (FAR, -FAR) if it misses


@inlined
def in_frame(piece: Piece, dx: float, dy: float) -> tuple[float, float]:
    """An offset, as inches along a piece and to its left."""
    return dx * piece.along_x + dy * piece.along_y, dy * piece.along_x - dx * piece.along_y


@inlined
def on_table(piece: Piece, along: float, left: float) -> tuple[float, float]:
    """The point that is so far along a piece, and to its left, from its middle."""
    x = piece.x + along * piece.along_x - left * piece.along_y
    y = piece.y + along * piece.along_y + left * piece.along_x
    return x, y


@inlined
def half_extent(piece: Piece) -> tuple[float, float]:
    """How far a piece reaches from its middle along each side of the table, without its rounding."""
    half_x = abs(piece.along_x) * piece.half_length + abs(piece.along_y) * piece.half_width
    half_y = abs(piece.along_y) * piece.half_length + abs(piece.along_x) * piece.half_width
    return half_x, half_y


@compiled
def distance_to(piece: Piece, x: float, y: float) -> float:
    """It is negative inside the piece."""
    along, left = in_frame(piece, x - piece.x, y - piece.y)
    past_end = abs(along) - piece.half_length
    past_side = abs(left) - piece.half_width
    outside = length(max(0.0, past_end), max(0.0, past_side))
    inside = min(0.0, max(past_end, past_side))
    return outside + inside - piece.rounding


@inlined
def may_meet(piece: Piece, x: float, y: float, dx: float, dy: float, margin: float) -> bool:
    """Whether a step from a point comes into a piece's box, widened by a margin. It is far quicker than `span_of`."""
    along, left = in_frame(piece, x + dx / 2 - piece.x, y + dy / 2 - piece.y)
    step_along, step_left = in_frame(piece, dx / 2, dy / 2)
    half_length = piece.half_length + piece.rounding + margin
    half_width = piece.half_width + piece.rounding + margin
    between_ends = abs(along) <= half_length + abs(step_along)
    between_sides = abs(left) <= half_width + abs(step_left)
    aside = abs(along * step_left - left * step_along)
    return between_ends & between_sides & (aside <= half_length * abs(step_left) + half_width * abs(step_along))


@inlined
def span_of_strip(start: float, step: float, half: float) -> Span:
    if abs(step) < 1e-9:
        return (-FAR, FAR) if abs(start) < half else (FAR, -FAR)
    one = (-half - start) / step
    other = (half - start) / step
    return min(one, other), max(one, other)


@compiled
def round_corner(piece: Piece, along: float, left: float, ux: float, uy: float, at: float, radius: float) -> Span:
    """A line meets a piece's box at some distance. If that is at a rounded corner, give its span of that circle."""
    met_along = along + at * ux
    met_left = left + at * uy
    if abs(met_along) <= piece.half_length or abs(met_left) <= piece.half_width:
        return at, at
    dx = copysign(piece.half_length, met_along) - along
    dy = copysign(piece.half_width, met_left) - left
    nearest = dx * ux + dy * uy
    half_chord_squared = radius * radius - (dx * dx + dy * dy - nearest * nearest)
    if half_chord_squared <= 0:
        return FAR, -FAR
    return nearest - sqrt(half_chord_squared), nearest + sqrt(half_chord_squared)


@compiled
def span_of(piece: Piece, x: float, y: float, ux: float, uy: float, radius: float) -> Span:
    """The stretch of a line over which a base of some radius overlaps a piece. It may lie behind the starting point."""
    along, left = in_frame(piece, x - piece.x, y - piece.y)
    step_along, step_left = in_frame(piece, ux, uy)
    grown = piece.rounding + radius
    enters_ends, leaves_ends = span_of_strip(along, step_along, piece.half_length + grown)
    enters_sides, leaves_sides = span_of_strip(left, step_left, piece.half_width + grown)
    enters = max(enters_ends, enters_sides)
    leaves = min(leaves_ends, leaves_sides)
    if enters >= leaves:
        return FAR, -FAR
    enters = round_corner(piece, along, left, step_along, step_left, enters, grown)[0]
    leaves = round_corner(piece, along, left, step_along, step_left, leaves, grown)[1]
    return enters, leaves
