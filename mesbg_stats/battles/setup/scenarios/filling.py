"""From a scenario file to its record, and from that to what a replay draws."""

from math import inf
from typing import Any

from ....combat.compiled.records import NOBODY
from ....rulebook.scenarios.awards import COUNTS, Step
from ....rulebook.scenarios.files import EDGES, ENDS, Marker, ScenarioFile, Test
from ....rulebook.scenarios.places import Shape, Side
from ...compiled.records.scenario import (
    Area,
    Arrival,
    Ending,
    MarkerKind,
    MarkerStart,
    Measure,
    Role,
    Scenario,
    ScoreTest,
    Source,
    ZoneRule,
)
from ...compiled.records.sizes import FAR
from .finding import shipped_scenario
from .fitting import check_fit

ZONE_RULES = {"": ZoneRule.FIRST, "roll": ZoneRule.ROLLED, "alternate": ZoneRule.ALTERNATE}
TIMES = {"double": 2, "triple": 3}
SOURCES = {
    "general": Source.GENERAL,
    "dearest": Source.KILLS,
    "protected": Source.HEROES,
    "target": Source.HEROES,
    "assassin": Source.HEROES,
    "champion": Source.HEROES,
    "heroes slain": Source.HEROES,
    "banners": Source.BANNERS,
    "enemy broken": Source.BREAKING,
    "enemy quartered": Source.BREAKING,
    "enemy wiped out": Source.KILLS,
    "wound tally": Source.KILLS,
    "champion kills": Source.KILLS,
}


def code_name(word: str) -> str:
    return word.upper().replace(" ", "_")


def fill_scenario(record: Scenario, file: ScenarioFile, width: float, depth: float) -> None:
    """Fill a record of zeros, all but its `site_effects`."""
    check_fit(file, width, depth)
    shapes = file.shapes(width, depth)
    fill_rules(record, file)
    fill_areas(record, shapes)
    markers = file.laid_out(width, depth)
    record.marker_count = len(markers)
    for index, marker in enumerate(markers):
        fill_marker(record.markers[index], marker)
    for end in ENDS:
        for index, zone in enumerate(file.deployment.zones(end, width, depth)):
            record.zones[end, index] = shapes.index(zone)
        for index, place in enumerate(file.havens):
            record.havens[end, index] = shapes.index(file.shape(place, end, width, depth))
        fill_tests(record, end, file.tests(end, width, depth), shapes)


def fill_straight(record: Scenario, between: float) -> None:
    """To the Death between two lines, whose front ranks are so far apart."""
    file = shipped_scenario("02-to-the-death.toml")
    fill_rules(record, file)
    record.in_line = True
    zones = [Shape(sides=(Side(0.0, north, between / 2),), wholly=True) for north in (-1.0, 1.0)]
    fill_areas(record, zones)
    for end in ENDS:
        record.zones[end, 0] = end
        record.zones[end, 1] = end
        fill_tests(record, end, file.tests(end, FAR, FAR), zones)


def fill_rules(record: Scenario, file: ScenarioFile) -> None:
    deployment = file.deployment
    record.arrival = Arrival[code_name(deployment.arrival)]
    record.zone_rule = ZONE_RULES[deployment.warbands]
    record.whole_army_first = deployment.whole_army_first
    record.champion_within = deployment.champion_within
    record.chosen_roles = sum(1 << Role[code_name(role)] for role in file.chosen_roles())
    record.chooses_piece = file.chooses_piece()
    record.fixed_first_priority = "fixed first priority" in file.special_rules
    record.ending = Ending[code_name(file.ending)]
    record.night = file.night
    record.time_of_heroes = "a time of heroes" in file.special_rules
    record.brave_in_zone = "brave in own zone" in file.special_rules
    record.exits_need_object = file.exits_need_object
    for end in ENDS:
        # EDGES goes round as Edge does, from the south end. The north end is two edges further on.
        record.exits[end] = sum(1 << (EDGES.index(edge) + 2 * end) % 4 for edge in set(file.exits))
        record.havens[end, 0] = NOBODY
        record.havens[end, 1] = NOBODY


def fill_areas(record: Scenario, shapes: list[Shape]) -> None:
    record.area_count = len(shapes)
    for index, shape in enumerate(shapes):
        area = record.areas[index]
        area.x = shape.x
        area.y = shape.y
        area.radius = FAR if shape.radius == inf else shape.radius
        area.marker = NOBODY if shape.marker is None else shape.marker
        area.hole = shape.hole
        area.wholly = shape.wholly
        area.bound_count = len(shape.sides)
        for bound, side in zip(area.bounds, shape.sides, strict=False):
            bound.normal_x, bound.normal_y, bound.offset = side


def fill_marker(row: MarkerStart, marker: Marker) -> None:
    row.kind = MarkerKind[code_name(marker.group.kind.removesuffix(" object"))]
    row.x = marker.x
    row.y = marker.y
    row.placed = marker.placed
    row.owner = NOBODY if marker.owner is None else marker.owner
    row.heirloom = marker.group.heirloom


def fill_tests(record: Scenario, end: int, tests: list[Test], shapes: list[Shape]) -> None:
    record.test_count = len(tests)
    sources: dict[int, Source] = {}
    for index, test in enumerate(tests):
        row = record.tests[end, index]
        row.award = test.award
        row.source = sources.setdefault(test.award, source_of(test.step))
        row.area = shapes.index(test.shape) if test.shape else NOBODY
        if "markers" in COUNTS[test.step.count].takes:
            row.markers = sum(1 << marker for marker in test.markers)
        fill_step(row, test.step)


def source_of(step: Step) -> Source:
    if step.where:
        return Source.OBJECTIVES
    return SOURCES.get(step.who or step.count, Source.OBJECTIVES)


def fill_step(row: ScoreTest, step: Step) -> None:
    row.measure = Measure[code_name(step.count)]
    row.role = Role[code_name(step.who or "general")]
    row.by = Role[code_name(step.by)] if step.by else NOBODY
    row.least = step.at_least
    row.more = step.lead in ("more", *TIMES)
    row.times = TIMES.get(step.lead, 0)
    row.enemy_most = 0 if step.lead == "alone" else NOBODY
    row.needs_first = step.with_first
    row.points = step.points
    row.each_up_to = step.each_up_to


def scenario_data(record: Scenario) -> dict[str, Any]:
    """Its places, as JSON can hold them. Zones and havens are numbers of areas, by end."""
    zones: list[list[int]] = [[], []]
    havens = []
    for end in ENDS:
        if record.arrival == Arrival.DEPLOYED:
            zones[end] = list(dict.fromkeys(int(record.zones[end, index]) for index in (0, 1)))
        havens.append([int(record.havens[end, index]) for index in (0, 1) if record.havens[end, index] != NOBODY])
    return {
        "areas": [area_data(area) for area in record.areas[: record.area_count]],
        "zones": zones,
        "markers": [marker_data(record, number) for number in range(record.marker_count)],
        "havens": havens,
    }


def area_data(area: Area) -> dict[str, Any]:
    bounds = area.bounds[: area.bound_count]
    return {
        "x": float(area.x),
        "y": float(area.y),
        "radius": None if area.radius == FAR else float(area.radius),
        "marker": None if area.marker == NOBODY else int(area.marker),
        "hole": float(area.hole),
        "bounds": [[float(bound.normal_x), float(bound.normal_y), float(bound.offset)] for bound in bounds],
        "wholly": bool(area.wholly),
    }


def measure_at(record: Scenario, marker: int) -> Measure:
    """What the armies compare round a marker, by the first award that asks."""
    for place in range(record.test_count):
        test = record.tests[0, place]
        if test.measure <= Measure.GENERAL and test.area != NOBODY and record.areas[test.area].marker == marker:
            return Measure(test.measure)
    return Measure.MODELS


def marker_data(record: Scenario, number: int) -> dict[str, Any]:
    marker = record.markers[number]
    return {
        "measure": measure_at(record, number).name.lower(),
        "kind": MarkerKind(marker.kind).name.lower(),
        "x": float(marker.x),
        "y": float(marker.y),
        "placed": bool(marker.placed),
        "owner": None if marker.owner == NOBODY else int(marker.owner),
        "heirloom": bool(marker.heirloom),
    }
