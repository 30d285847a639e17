"""From the records of a battle that has stopped before a turn, to its position."""

from typing import Any

from ....support.toml_files import FORMAT
from ...compiled.records.state import Figure, MarkerStatus, Place
from ...compiled.records.table_rules import Spare
from ...playing import Played
from ...setup.matchup import Matchup
from ...setup.tables import TerrainPiece, table_data
from .fields import OF_ARMY, OF_GAME, OF_MARKER, OF_MODEL, OF_WARBAND, write_fields
from .forms import Subject, id_of
from .powers import powers_data

DECIMALS = 4


def point_data(matchup: Matchup, x: float, y: float) -> list[float]:
    """From the south-west corner, as in a table's file."""
    return [round(float(x + matchup.setup.width / 2), DECIMALS), round(float(y + matchup.setup.depth / 2), DECIMALS)]


def model_data(subject: Subject) -> dict[str, Any]:
    matchup = subject.matchup
    figure = subject.position.troops.figures[subject.number]
    data: dict[str, Any] = {
        "id": id_of(matchup, subject.number),
        "loadout": matchup.label_of(subject.number),
    }
    if figure.place == Place.ON_TABLE:
        data["at"] = point_data(matchup, figure.x, figure.y)
    return data | write_fields(OF_MODEL, subject)


def marker_data(subject: Subject) -> dict[str, Any]:
    marker = subject.position.state.markers[subject.number]
    data = write_fields(OF_MARKER, subject)
    if marker.status != MarkerStatus.CARRIED:
        data["at"] = point_data(subject.matchup, marker.x, marker.y)
    return data


def is_listed(matchup: Matchup, figure: Figure, number: int) -> bool:
    """A spare is left out until it comes to the table. A passenger is not, since its points can change before that."""
    return figure.place != Place.ABSENT or matchup.setup.entries[number].spare == Spare.PASSENGER


def army_data(subject: Subject) -> dict[str, Any]:
    roster = subject.matchup.setup.rosters[subject.side]
    warbands = range(roster.first_warband, roster.last_warband)
    figures = subject.position.troops.figures
    numbers = [
        number for number in range(roster.first, roster.last) if is_listed(subject.matchup, figures[number], number)
    ]
    return {
        "name": subject.matchup.names[subject.side],
        **write_fields(OF_ARMY, subject),
        "warbands": [write_fields(OF_WARBAND, subject._replace(number=number)) for number in warbands],
        "models": [model_data(subject._replace(number=number)) for number in numbers],
    }


def position_data(matchup: Matchup, played: Played) -> dict[str, Any]:
    """`played` is one battle, stopped by `last_turn`."""
    which = played.outcomes[0].scenario
    game = Subject(matchup, matchup.scenarios[which], played.position)
    terrain = played.terrain
    pieces = [
        TerrainPiece(*(getattr(piece, name).item() for name in TerrainPiece._fields))
        for piece in terrain.pieces[: terrain.count]
    ]
    asked = {"route": matchup.field.route, "reinforcements": matchup.field.reinforcements}
    return {
        "format": FORMAT,
        "edition": matchup.edition,
        "scenario": matchup.scenario_names[which],
        "turn": int(played.position.state.turn) + 1,
        "last_turn": matchup.turns,
        **{name: text for name, text in asked.items() if text},
        **write_fields(OF_GAME, game),
        "table": {"name": matchup.table.name, **table_data(terrain.width, terrain.depth, pieces)},
        "markers": [marker_data(game._replace(number=number)) for number in range(game.scenario.marker_count)],
        "powers_in_play": powers_data(game),
        "armies": [army_data(game._replace(side=side)) for side in range(2)],
    }
