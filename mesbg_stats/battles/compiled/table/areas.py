"""The zones and other areas of a scenario."""

from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ..records.game import Game
from ..records.scenario import Area
from ..records.sizes import HAIR, MARKER_RADIUS
from ..records.state import Figure, Place
from .figures import found, is_on_table, near_point
from .geometry import clamped, heading, length

GENERALS_WEIGHT = 3  # every General is Dominant


@compiled
def centre_of(game: Game, area: Area) -> tuple[float, float]:
    if area.marker == NOBODY:
        return area.x, area.y
    marker = game.state.markers[area.marker]
    return marker.x, marker.y


@compiled
def depth_in(game: Game, area: Area, x: float, y: float) -> float:
    """How far inside an area a point is. It is negative outside."""
    centre_x, centre_y = centre_of(game, area)
    depth = area.radius - length(x - centre_x, y - centre_y)
    if area.marker != NOBODY:
        depth += MARKER_RADIUS
    if area.hole:
        depth = min(depth, length(x, y) - area.hole)
    for place in range(area.bound_count):
        bound = area.bounds[place]
        depth = min(depth, x * bound.normal_x + y * bound.normal_y - bound.offset)
    return depth


@compiled
def would_be_in(game: Game, area: Area, figure: Figure, x: float, y: float) -> bool:
    """Whether a model at a point counts as in an area. The hole shuts out only a base that is wholly inside it."""
    if area.hole:
        if length(x, y) + figure.radius <= area.hole:
            return False
        return is_within_bounds(area, figure, x, y) and length(x - area.x, y - area.y) + figure.radius <= area.radius
    needed = figure.radius if area.wholly else -figure.radius
    return depth_in(game, area, x, y) >= needed - HAIR


@compiled
def is_within_bounds(area: Area, figure: Figure, x: float, y: float) -> bool:
    for place in range(area.bound_count):
        bound = area.bounds[place]
        if x * bound.normal_x + y * bound.normal_y - bound.offset < figure.radius - HAIR:
            return False
    return True


@compiled
def is_in(game: Game, area: int, figure: Figure) -> bool:
    """Whether a model on the table is in an area. With NOBODY for the area, any model that is not lost is."""
    if area == NOBODY:
        return figure.place < Place.LOST
    return is_on_table(figure) and would_be_in(game, game.scenario.areas[area], figure, figure.x, figure.y)


@compiled
def nearest_in(game: Game, area: Area, x: float, y: float, depth: float) -> tuple[float, float]:
    """A point near another that is on the table, and at least so deep in an area."""
    centre_x, centre_y = centre_of(game, area)
    for _ in range(3):  # each limit may undo a little of another
        ux, uy, distance = heading(x - centre_x, y - centre_y)
        radius = max(0.0, area.radius - depth)
        if distance > radius:
            x = centre_x + ux * radius
            y = centre_y + uy * radius
        for place in range(area.bound_count):
            bound = area.bounds[place]
            short = max(0.0, bound.offset + depth - x * bound.normal_x - y * bound.normal_y)
            x += short * bound.normal_x
            y += short * bound.normal_y
        ux, uy, distance = heading(x, y)
        if area.hole and distance < area.hole + depth:
            x = ux * (area.hole + depth)
            y = uy * (area.hole + depth)
        x = clamped(x, game.terrain.width / 2 - depth)
        y = clamped(y, game.terrain.depth / 2 - depth)
    return x, y


@compiled
def home_zone(game: Game, side: int) -> int:
    return game.scenario.zones[game.state.sides[side].end, 0]


@compiled
def weight_of(game: Game, figure: Figure) -> int:
    """The models that one counts as, at a marker or in an area."""
    dominant = figure.dominant
    if figure.number == game.setup.rosters[figure.side].general:
        return max(dominant, GENERALS_WEIGHT)
    return dominant


@compiled
def weight_near(game: Game, side: int, x: float, y: float, inches: float) -> int:
    """The models that a side counts as having within range of a marker at a point."""
    weight = 0
    for place in near_point(game, side, x, y, inches + MARKER_RADIUS, NOBODY):
        weight += weight_of(game, found(game, place))
    return weight
