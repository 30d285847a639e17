"""The page of a scenario, with its map. The map is in inches from the middle of the table, and north is up."""

from math import inf

from ...battles.results.scenery import area_outline
from ...battles.setup.scenarios import ScenarioFile, scenarios_named
from ...questions.parameters import DEFAULT_EDITION
from ...rulebook.scenarios.files import ENDS, NORTH, SOUTH
from ...rulebook.scenarios.places import Shape
from ...rulebook.standing import MODELLED
from .index import Facts, Index, Subject
from .questions import question

SIDE = 48  # inches, of the table that is drawn
OWNERS = {SOUTH: "yours", NORTH: "enemy", None: None}
EDGES = {  # as the army at the south end sees them
    "own edge": [(-1, -1), (1, -1)],
    "left edge": [(-1, -1), (-1, 1)],
    "enemy edge": [(-1, 1), (1, 1)],
    "right edge": [(1, -1), (1, 1)],
}


def area(kind: str, end: int | None, shape: Shape) -> Facts:
    radius = None if shape.radius == inf else shape.radius
    measures = {"x": shape.x, "y": shape.y, "radius": radius, "hole": shape.hole, "bounds": shape.sides}
    outline = area_outline(measures, {"width": SIDE, "depth": SIDE})
    return {"kind": kind, "owner": OWNERS[end], "outline": [(round(x, 2), round(y, 2)) for x, y in outline]}


def areas_of(scenario: ScenarioFile) -> list[Facts]:
    drawn: dict[Shape, Facts] = {}
    for end in ENDS:
        if scenario.deployment.arrival == "deployed":
            for shape in scenario.deployment.zones(end, SIDE, SIDE):
                drawn.setdefault(shape, area("zone", end, shape))
        for place in scenario.havens:
            shape = scenario.shape(place, end, SIDE, SIDE)
            drawn.setdefault(shape, area("haven", end, shape))
    for end in ENDS:
        for test in scenario.tests(end, SIDE, SIDE):
            if test.shape and test.shape.marker is None:
                drawn.setdefault(test.shape, area("scoring", None, test.shape))
    return list(drawn.values())


def edge(kind: str, end: int, name: str) -> Facts:
    reach = SIDE / 2 if end == SOUTH else -SIDE / 2
    return {"kind": kind, "owner": OWNERS[end], "outline": [(x * reach, y * reach) for x, y in EDGES[name]]}


def map_of(scenario: ScenarioFile) -> Facts:
    markers = scenario.laid_out(SIDE, SIDE)
    edges = [edge("exit", end, name) for end in ENDS for name in scenario.exits]
    if scenario.deployment.arrival == "own edge":
        edges += [edge("arrival", end, "own edge") for end in ENDS]
    return {
        "side": SIDE,
        "arrival": scenario.deployment.arrival,
        "areas": areas_of(scenario),
        "edges": edges,
        "markers": [
            {"name": marker.group.name, "owner": OWNERS[marker.owner], "x": round(marker.x, 2), "y": round(marker.y, 2)}
            for marker in markers
            if not marker.placed
        ],
        "placed_by_players": sum(marker.placed for marker in markers),
    }


def scenario_page(index: Index, subject: Subject) -> Facts:
    scenario = scenarios_named(subject.name)[0]
    return {
        "summary": scenario.summary,
        "standing": MODELLED,
        "reason": "",
        "pool": scenario.pool,
        "rules": scenario.rule_lines(),
        "scoring": scenario.scoring_lines(),
        "map": map_of(scenario),
        "questions": [question("battle", "Who wins it?", DEFAULT_EDITION, scenario=scenario.name)],
    }
