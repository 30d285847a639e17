"""Whether a scenario's zones and markers fit on a table."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations
from math import hypot

import numpy as np
from numpy.typing import NDArray

from ....rulebook.scenarios.files import ENDS, Marker, ScenarioFile
from ....rulebook.scenarios.places import Shape
from ....support.errors import BadInput, Impossible
from ...compiled.records.sizes import HAIR, MARKER_RADIUS

PLACED_APART = 12
PLACED_FROM_EDGE = 6


def check_fit(file: ScenarioFile, width: float, depth: float) -> None:
    problem = zone_problem(file, width, depth) or marker_problem(file.laid_out(width, depth), width, depth)
    if problem:
        raise BadInput(f'{file.name} does not fit on a table of {width:g}" by {depth:g}": {problem}.')


def points_over(width: float, depth: float) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Points about an inch apart, on a rectangle round the middle of the table."""
    across = np.linspace(-width / 2, width / 2, round(width) + 1)
    along = np.linspace(-depth / 2, depth / 2, round(depth) + 1)
    x, y = np.meshgrid(across, along)
    return x.ravel(), y.ravel()


def inside(shape: Shape, width: float, depth: float) -> NDArray[np.bool_]:
    x, y = points_over(width - 1, depth - 1)
    found: NDArray[np.bool_] = np.hypot(x - shape.x, y - shape.y) < shape.radius - HAIR
    found &= np.hypot(x, y) >= shape.hole
    for side in shape.sides:
        found &= x * side.normal_x + y * side.normal_y > side.offset + HAIR
    return found


def zone_problem(file: ScenarioFile, width: float, depth: float) -> str:
    south, north = ([inside(zone, width, depth) for zone in file.deployment.zones(end, width, depth)] for end in ENDS)
    if not all(zone.any() for zone in south):
        return "a deployment zone has no room"
    if any((ours & theirs).any() for ours in south for theirs in north):
        return "the armies' deployment zones overlap"
    return ""


def marker_problem(markers: list[Marker], width: float, depth: float) -> str:
    fixed = [marker for marker in markers if not marker.placed]
    for marker in fixed:
        if abs(marker.x) + MARKER_RADIUS > width / 2 or abs(marker.y) + MARKER_RADIUS > depth / 2:
            return f"the marker at ({marker.x:g}, {marker.y:g}) from the centre is not wholly on it"
    for one, other in combinations(fixed, 2):
        if hypot(one.x - other.x, one.y - other.y) < 2 * MARKER_RADIUS:
            return f"two markers overlap at ({one.x:g}, {one.y:g}) from the centre"
    if not has_room_to_place(len(markers) - len(fixed), fixed, width, depth):
        return f'there is no room to place its markers {PLACED_APART}" apart and {PLACED_FROM_EDGE}" from the edges'
    return ""


def has_room_to_place(count: int, fixed: list[Marker], width: float, depth: float) -> bool:
    """Each marker is tried as far from the middle as it can go."""
    x, y = points_over(max(0, width - 2 * PLACED_FROM_EDGE), max(0, depth - 2 * PLACED_FROM_EDGE))
    free = np.ones(len(x), bool)
    for marker in fixed:
        free &= np.hypot(x - marker.x, y - marker.y) >= PLACED_APART
    for _ in range(count):
        if not free.any():
            return False
        best = np.where(free, np.hypot(x, y), -1).argmax()
        free &= np.hypot(x - x[best], y - y[best]) >= PLACED_APART
    return True


@cache
def room_in_zones(file: ScenarioFile, width: float, depth: float) -> int:
    """The square inches that one army can deploy in."""
    zones = [inside(zone, width, depth) for zone in file.deployment.zones(ENDS[0], width, depth)]
    return int(np.logical_or.reduce(zones).sum()) if zones else int(width * depth / 2)


def check_room(file: ScenarioFile, army: str, diameters: Sequence[float], width: float, depth: float) -> None:
    """Each base is taken to need its square."""
    needed = sum(across * across for across in diameters)
    room = room_in_zones(file, width, depth)
    if needed > room:
        raise Impossible(
            f"{army} cannot deploy in {file.name}: its bases need {needed:.0f} square inches, "
            f'and on a table of {width:g}" by {depth:g}" it has {room}.'
        )
