"""What must hold between the fields of a position, once each has been read."""

from math import hypot

from ....combat.compiled.records import NOBODY
from ....support.errors import BadInput
from ...compiled.records.machines import Machine
from ...compiled.records.scenario import MarkerKind
from ...compiled.records.state import MarkerStatus, Place
from ...compiled.records.table_rules import Spare
from ...compiled.records.terrain import Ground
from ...setup.table_pieces import TerrainPiece, distance_outside, kind_of
from .forms import Subject, id_of

LEEWAY = 0.02  # inches, by which a base may overlap something


def radius_of(subject: Subject, number: int) -> float:
    return float(subject.matchup.setup.traits[subject.position.troops.models[number].kind].radius)


def bars(piece: TerrainPiece, height: float) -> bool:
    """Whether a model of some height cannot stand astride a piece."""
    if piece.ground == Ground.WALL:
        return 2 * piece.height > height
    if piece.ground == Ground.CLIFF:
        return piece.height > height
    return piece.ground >= Ground.LADDER


def check_clear_of_terrain(subject: Subject, x: float, y: float, radius: float, height: float) -> None:
    for place, piece in enumerate(subject.matchup.pieces, start=1):
        if bars(piece, height) and distance_outside(piece, x, y) < radius - LEEWAY:
            raise BadInput(f"It overlaps a {kind_of(piece.ground)}, which is piece {place} of the table.", "at")


def check_model(subject: Subject) -> None:
    setup = subject.matchup.setup
    figure = subject.position.troops.figures[subject.number]
    model = subject.model
    if figure.aboard and not setup.entries[subject.number].rides:
        raise BadInput("It came on no war beast.", "aboard")
    if figure.stampedes and setup.traits[subject.listed_kind].machine != Machine.BEAST:
        raise BadInput("Only a war beast stampedes.", "stampedes")
    is_spare = setup.entries[subject.number].spare != Spare.NONE
    if figure.place == (Place.WAITING if is_spare else Place.ABSENT):
        raise BadInput("Only a spare, such as a mount that has its rider, is absent; and it never waits.", "place")
    if figure.place == Place.LOST:
        return
    if figure.lost_on or figure.slain_by != NOBODY:
        raise BadInput("Only a lost model has a lost_on or a slain_by.", "place")
    if not model.wounds:
        raise BadInput("A model with no Wounds left must have the place 'lost'.", "wounds")
    if subject.stat("mount_wounds") and not model.mount_wounds:
        raise BadInput("A model whose mount has no Wounds left is not mounted.", "mount_wounds")
    if setup.entries[subject.number].banner and not figure.banner:
        raise BadInput("Its list gives it a banner, which it keeps until it is lost.", "banner")
    if figure.place == Place.ESCAPED and not subject.scenario.exits[subject.position.state.sides[subject.side].end]:
        raise BadInput("No model can leave the table in this scenario.", "place")
    if figure.place == Place.ON_TABLE:
        radius = radius_of(subject, subject.number)
        room = radius - LEEWAY
        if abs(figure.x) + room > setup.width / 2 or abs(figure.y) + room > setup.depth / 2:
            raise BadInput(f'Its base, which is {2 * radius:.2f}" across, is not wholly on the table.', "at")
        height = setup.traits[subject.listed_kind].height  # a rider may be unhorsed astride a low wall
        check_clear_of_terrain(subject, figure.x, figure.y, radius, height)


def check_bases_apart(game: Subject) -> None:
    figures = game.position.troops.figures
    bases: list[tuple[int, float, float, float]] = []
    for number in range(game.matchup.setup.rosters[1].last):
        figure = figures[number]
        if figure.place != Place.ON_TABLE or figure.aboard:
            continue
        x = float(figure.x)
        y = float(figure.y)
        radius = radius_of(game, number)
        for other, other_x, other_y, other_radius in bases:
            overlap = radius + other_radius - hypot(x - other_x, y - other_y)
            if overlap > LEEWAY:
                message = f'Its base overlaps that of {id_of(game.matchup, other)}, by {overlap:.2f}".'
                raise BadInput(message, f"model {id_of(game.matchup, number)}, at")
        bases.append((number, x, y, radius))


def check_spares(game: Subject) -> None:
    """A mount is on the table only once it has left its rider."""
    setup = game.matchup.setup
    troops = game.position.troops
    for number in range(setup.rosters[1].last):
        entry = setup.entries[number]
        is_riding = setup.traits[troops.models[entry.owner].kind].mounted
        is_riding = is_riding and troops.figures[entry.owner].place != Place.LOST
        if entry.spare in (Spare.MOUNT, Spare.BEARER) and troops.figures[number].place == Place.ON_TABLE and is_riding:
            owner = id_of(game.matchup, entry.owner)
            raise BadInput(f"{owner} still rides it.", f"model {id_of(game.matchup, number)}, place")


def check_armies(game: Subject) -> None:
    sides = game.position.state.sides
    if sides[0].end == sides[1].end:
        raise BadInput("One army has the south end, and the other the north.", "army b, end")
    if game.scenario.in_line and sides[0].end:
        raise BadInput("In a straight fight the first army has the south end.", "army a, end")
    for name, side, force in zip("ab", sides, game.matchup.forces, strict=True):
        if side.lost >= force.size:
            raise BadInput("They are all lost, so the game is over.", f"army {name}, models")


def check_marker(subject: Subject) -> None:
    marker = subject.position.state.markers[subject.number]
    kind = subject.scenario.markers[subject.number].kind
    possible = {
        MarkerStatus.LYING: True,
        MarkerStatus.BURIED: kind >= MarkerKind.ARTEFACT,
        MarkerStatus.CARRIED: kind >= MarkerKind.LIGHT,
        MarkerStatus.DELIVERED: kind >= MarkerKind.LIGHT,
        MarkerStatus.GONE: kind in (MarkerKind.SUPPLY, MarkerKind.HIDDEN),
    }
    status = MarkerStatus(marker.status)
    if not possible[status]:
        raise BadInput(f"In this scenario it cannot be {status.name.lower()}.", "status")
    if (status == MarkerStatus.CARRIED) != (marker.holder != NOBODY):
        raise BadInput("It goes with the status 'carried', and that needs it.", "carried_by")
    if status == MarkerStatus.DELIVERED and marker.side == NOBODY:
        raise BadInput("It must name the army that delivered the marker.", "claimed_by")
    if status == MarkerStatus.CARRIED:
        check_bearer(subject, marker.holder)


def check_bearer(subject: Subject, number: int) -> None:
    """The bearer's `carries` holds the markers before this one."""
    bearer = subject.position.troops.figures[number]
    name = id_of(subject.matchup, number)
    if bearer.place != Place.ON_TABLE:
        raise BadInput(f"{name} is {Place(bearer.place).name.lower()}, so it can carry nothing.", "carried_by")
    start = subject.scenario.markers[subject.number]
    end = subject.position.state.sides[int(number >= subject.matchup.setup.rosters[1].first)].end
    if start.kind == MarkerKind.HEAVY and start.owner not in (NOBODY, end):
        raise BadInput(f"{name} cannot carry the other army's Heavy Object.", "carried_by")
    if bearer.carries and (start.kind == MarkerKind.HEAVY or start.owner != NOBODY):
        raise BadInput(f"{name} already carries a marker, and cannot have this one too.", "carried_by")
