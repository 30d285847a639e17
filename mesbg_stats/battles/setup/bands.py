"""The table of a straight fight: a route, laid across it as bands."""

from collections.abc import Sequence
from itertools import pairwise

from ...models.model import Model
from ...phases.movement.leg_plans import UPRIGHT, By, flies, move_of, way, ways
from ...phases.movement.route import INCH, Leg
from ...support import limits
from ...support.errors import BadInput, Impossible
from ..compiled.records.terrain import Ground
from .tables import TerrainPiece

GROUNDS = {
    "difficult": Ground.ROUGH,
    "woods": Ground.WOODS,
    "rocks": Ground.ROCKS,
    "shallow": Ground.SHALLOW,
    "river": Ground.DEEP,
    "wall": Ground.WALL,
    "cliff": Ground.CLIFF,
    "descent": Ground.CLIFF,
    "ladder": Ground.LADDER,
    "gap": Ground.GAP,
}
OTHER_WAY = {"cliff": "descent", "descent": "cliff"}
BEHIND = 12.0  # the least table behind a front rank
RANK_GAP = 0.55  # half of the room between two lines, each of two ranks


def route_length(route: Sequence[Leg]) -> float:
    """Between the front ranks."""
    inches = sum(leg.length for leg in route if leg.kind not in UPRIGHT) / INCH
    if inches > limits.BATTLE_ROUTE:
        raise BadInput(f'The route is {inches:g}" long; in a battle it can be {limits.BATTLE_ROUTE}".', "route")
    return inches


def bands_of_route(route: Sequence[Leg], width: float, widest_base: float) -> list[TerrainPiece]:
    """A piece for each leg that is not open ground. Each runs on past the table's edges, so there is no way round."""
    pieces = []
    barriers = []
    north = -route_length(route) / 2
    for leg in route:
        south = north
        upright = leg.kind in UPRIGHT
        north = south if upright else south + leg.length / INCH
        if leg.kind == "open":
            continue
        piece = TerrainPiece(
            ground=GROUNDS[leg.kind],
            x=0.0,
            y=(south + north) / 2,
            along_x=-1.0 if leg.kind == "descent" else 1.0,
            along_y=0.0,
            half_length=width / 2 + widest_base,
            half_width=(north - south) / 2,
            rounding=0.0,
            height=(leg.length if upright else leg.depth) / INCH,
        )
        pieces.append(piece)
        if piece.ground >= Ground.WALL:
            barriers.append((leg, south, north))
    for (near, _, near_north), (far, far_south, _) in pairwise(barriers):
        if far_south - near_north < widest_base:
            raise BadInput(
                f'A base is {widest_base:.1f}" across, and has no room between the {near} and the {far}. '
                "Put some open ground between them.",
                "route",
            )
    return pieces


def depth_needed(name: str, diameters: Sequence[float], width: float) -> float:
    """The table that an army needs behind its front rank."""
    room = max(max(diameters), width - max(diameters) / 2)
    depth = sum(across * (across + RANK_GAP) for across in diameters) / room
    if depth > limits.DEPLOYMENT:
        raise Impossible(
            f'{name} cannot fit a table {width:g}" wide: it would stand {depth:.0f}" deep, '
            f'and the limit is {limits.DEPLOYMENT}".'
        )
    return max(BEHIND, 1.3 * depth + 2 * max(diameters))


def is_grounded(model: Model, route: tuple[Leg, ...]) -> bool:
    """Whether a flier has to walk, since it would have nowhere to land."""
    return flies(model) and any(each.problem for each in ways(model, route, move_of(model)))


def route_notes(model: Model, side: int, route: tuple[Leg, ...]) -> list[str]:
    """What a user should know of how a model takes a route."""
    if is_grounded(model, route):
        return [f"{model.name} has nowhere to land on this route, so it walks."]
    notes = []
    for leg in route:
        met = leg._replace(kind=OTHER_WAY.get(leg.kind, leg.kind)) if side else leg
        if not flies(model) and way(model, met, move_of(model)).by is By.NO_WAY:
            way_out = " It dismounts there." if model.mount else ""
            notes.append(f"{model.name} cannot cross the {leg}.{way_out}")
    return notes
