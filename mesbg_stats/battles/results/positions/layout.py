"""A position as it is drawn for a player to change. Its models may stand where they are not allowed."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import dist
from typing import NamedTuple

from ....phases.terms import Terms
from ....support import limits
from ....support.reading import reading
from ...compiled.records.terrain import Ground
from ...setup.field import Field
from ...setup.forces import Force
from ...setup.matchup import Matchup
from ...setup.scenarios import scenario_data
from ...setup.table_pieces import distance_outside, kind_of
from ..board import ABSENT, ON_TABLE, Data, Point
from ..replay import BOW_RANGE
from ..scenery import AREA_STROKES, Stroke, areas_of, in_drawing_order, marker_ranges, piece_strokes, rounded
from ..steps import in_words, model_data, scored_areas
from ..story import is_notable
from .checks import LEEWAY, bars
from .editing import POINTS
from .forms import Subject, id_of, items_in, within
from .reading import matchup_of, models_by_number, naming_fields, needed, read_point


class Base(NamedTuple):
    id: str
    label: str
    side: int
    warband: int
    tag: str  # a hero's or a monster's number, or a warrior's letter
    is_notable: bool
    place: str
    at: Point  # from the middle of the table, as is all else here
    radius: float
    height: float
    left: dict[str, int]
    most: dict[str, int]
    prone: bool
    aboard: bool  # a war beast
    mounted: bool | None  # None if it has no mount


class Terrain(NamedTuple):
    number: int
    kind: str
    at: Point
    strokes: list[Stroke]


class Token(NamedTuple):
    number: int
    at: Point
    reach: float


class Layout(NamedTuple):
    matchup: Matchup
    turn: int
    broken: list[bool]
    areas: list[Stroke]
    terrain: list[Terrain]
    markers: list[Token]  # those that are on the ground
    bases: list[Base]
    faults: dict[str, str]  # by the id of each model that cannot stand where it is


def letter_of(kind: Data, has_banner: bool) -> str:
    if has_banner:
        return "B"
    if kind["spear"]:
        return "s"
    return "a" if kind["range"] >= BOW_RANGE else ""


def base_of(matchup: Matchup, number: int, given: Data) -> Base:
    listed = model_data(matchup, number)
    is_mounted = bool(given.get("mounted", listed["mounted"]))
    kind = listed if is_mounted else listed["on_foot"]
    if given.get("changed_shape") and listed["other_shape"]:
        kind = listed["other_shape"]
    place = str(given.get("place", ON_TABLE))
    name = id_of(matchup, number)
    return Base(
        id=name,
        label=listed["loadout"],
        side=listed["side"],
        warband=listed["warband"],
        tag=name[1:] if is_notable(listed) else letter_of(kind, bool(given.get("banner", listed["banner"]))),
        is_notable=is_notable(listed),
        place=place,
        at=read_point(given, matchup) if place == ON_TABLE else (0.0, 0.0),
        radius=kind["radius"],
        height=listed["height"],
        left={name: limits.whole(name.capitalize(), given.get(name, listed[name]), 0, 1000) for name in POINTS},
        most={name: listed[name] for name in POINTS},
        prone=bool(given.get("prone")),
        aboard=bool(given.get("aboard", matchup.setup.entries[number].rides)),
        mounted=is_mounted if listed["mounted"] else None,
    )


def faults_of(matchup: Matchup, bases: Sequence[Base]) -> Iterator[tuple[str, str]]:
    standing = [base for base in bases if base.place == ON_TABLE and not base.aboard]
    for base, other in combinations(standing, 2):
        overlap = base.radius + other.radius - dist(base.at, other.at)
        if overlap > LEEWAY:
            yield base.id, f'overlaps {other.id} by {overlap:.2f}"'
            yield other.id, f'overlaps {base.id} by {overlap:.2f}"'
    for base in standing:
        x, y = base.at
        room = base.radius - LEEWAY
        if abs(x) + room > matchup.setup.width / 2 or abs(y) + room > matchup.setup.depth / 2:
            yield base.id, "is not wholly on the table"
        for piece in matchup.pieces:
            if bars(piece, base.height) and distance_outside(piece, x, y) < room:
                yield base.id, f"overlaps a {kind_of(piece.ground)}"


def terrain_of(matchup: Matchup) -> list[Terrain]:
    pieces = [
        piece._asdict() | {"kind": in_words(Ground(piece.ground)), "number": number}
        for number, piece in enumerate(matchup.pieces, start=1)
    ]
    return [
        Terrain(
            each["number"], kind_of(each["ground"]), (each["x"], each["y"]), list(map(rounded, piece_strokes(each)))
        )
        for each in in_drawing_order(pieces)
    ]


def layout_of(forces: Sequence[Force], field: Field, terms: Terms, position: Data) -> Layout:
    """Only what is drawn is checked here. The rest is checked when the position is played."""
    matchup, top = matchup_of(forces[0], forces[1], field, terms, position)
    record = matchup.scenarios[0]
    scenario = {"scored_areas": scored_areas(record), **scenario_data(record)}
    bases = []
    markers = []
    with reading("the position"), naming_fields():
        turn = limits.whole("The turn", top.get("turn"), 1, matchup.turns)
        with within("armies"):
            armies = items_in(needed(top.get("armies")), 2)
        for side, army in enumerate(armies):
            with within(f"army {'ab'[side]}, models"):
                given = needed(army.get("models") if isinstance(army, dict) else None)
                models = models_by_number(given, Subject(matchup, record, None, side=side))  # type: ignore[arg-type]
                present = [number for number in sorted(models) if models[number].get("place") != ABSENT]
                bases += [base_of(matchup, number, models[number]) for number in present]
        with within("markers"):
            reaches = marker_ranges({"scenario": scenario})
            for place, marker in enumerate(items_in(top.get("markers", []), len(reaches))):
                if isinstance(marker, dict) and marker.get("status", "lying") in ("lying", "buried"):
                    markers.append(Token(place + 1, read_point(marker, matchup), reaches[place]))
    table = {"width": float(matchup.setup.width), "depth": float(matchup.setup.depth)}
    ends = [{"end": army.get("end")} for army in armies]
    outlines = areas_of({"scenario": scenario, "table": table, "armies": ends})
    areas = [rounded(AREA_STROKES[label](points, colour)) for label, points, colour in outlines]
    broken = [bool(army.get("broke_on")) for army in armies]
    return Layout(matchup, turn, broken, areas, terrain_of(matchup), markers, bases, dict(faults_of(matchup, bases)))
