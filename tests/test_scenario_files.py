import json
import pickle
from math import hypot
from pathlib import Path

import pytest

from mesbg_stats.battles.compiled.records import scenario as records
from mesbg_stats.battles.compiled.records.scenario import Edge, Measure, Role, Scenario
from mesbg_stats.battles.setup.scenarios import (
    all_scenarios,
    fill_scenario,
    fill_straight,
    matched_scenarios,
    scenario_data,
    scenarios_named,
)
from mesbg_stats.engine.records import new_record
from mesbg_stats.importers.club_scenarios import club_scenario
from mesbg_stats.importers.house_rules import house_rules
from mesbg_stats.importers.importing import import_units
from mesbg_stats.importers.store import forget_units, imported_files
from mesbg_stats.rulebook.scenarios.awards import COUNTS
from mesbg_stats.support import limits
from mesbg_stats.support.errors import BadInput

EXAMPLES = Path(__file__).parent.parent / "docs/examples"
EXAMPLE = EXAMPLES / "my-scenario.toml"


def filled(name, width=48, depth=48):
    record = new_record(Scenario)
    fill_scenario(record, *scenarios_named(name), width, depth)
    return record


def holds(area, x, y):
    within = all(x * each.normal_x + y * each.normal_y >= each.offset for each in area.bounds[: area.bound_count])
    return within and hypot(x - area.x, y - area.y) <= area.radius and hypot(x, y) >= area.hole


def awards_of(record, end):
    awards = {}
    for test in record.tests[end, : record.test_count]:
        awards.setdefault(test.award, []).append(test)
    return list(awards.values())


def greatest(record, end):
    return sum(max(test.points * max(1, test.each_up_to) for test in award) for award in awards_of(record, end))


def places_of(record, bits=-1):
    markers = enumerate(record.markers[: record.marker_count])
    return {(round(marker.x, 2), round(marker.y, 2)) for index, marker in markers if bits >> index & 1}


def test_the_files_and_the_records_agree():
    room = (records.AREAS, records.MARKERS, records.TESTS)
    assert room == (limits.SCENARIO_AREAS, limits.SCENARIO_MARKERS, limits.SCENARIO_STEPS)
    assert set(COUNTS) == {measure.name.lower().replace("_", " ") for measure in Measure}


@pytest.mark.parametrize("width", [48, 72])
def test_every_scenario_is_out_of_twenty(width):
    assert len(matched_scenarios()) == 24
    for scenario in matched_scenarios():
        record = filled(scenario.name, width)
        assert (greatest(record, 0), greatest(record, 1)) == (20, 20), scenario.name
        assert json.loads(json.dumps(scenario_data(record))) == scenario_data(record)
        assert pickle.loads(pickle.dumps(scenario)) == scenario
        assert scenario.scoring_lines() and scenario.rule_lines()


def test_endings_and_pools():
    numbered = list(enumerate(matched_scenarios(), start=1))
    assert [number for number, each in numbered if each.ending == "dice"] == [3, 6, 7, 10, 11, 16, 20, 24]
    assert [number for number, each in numbered if each.night] == [14, 22]
    assert [number for number, each in numbered if each in scenarios_named("maelstrom")] == [3, 13, 14, 15]


@pytest.mark.parametrize(
    ("name", "width", "end", "zone", "inside", "outside"),
    [
        ("Domination", 48, 1, 0, (20, 1), (20, -1)),
        ("To the Death", 48, 0, 0, (20, -13), (0, -11)),
        ("Capture and Control", 48, 1, 0, (0, 11), (0, 13)),
        ("Capture and Control", 48, 1, 1, (0, 23), (0, -1)),
        ("Retrieval", 48, 0, 0, (-2.2, -2.2), (-2.1, -2.1)),
        ("Retrieval", 72, 1, 0, (35, -18), (20, -18)),
        ("Treasure Hoard", 48, 1, 0, (0, 13), (11, 13)),
        ("Storm the Camp", 72, 0, 0, (-19, -24), (-17, -24)),
        ("Divide & Conquer", 48, 0, 1, (20, 20), (-20, 20)),
        ("Divide & Conquer", 48, 1, 0, (-20, 20), (20, 20)),
        ("Convergence", 48, 1, 1, (20, -20), (-20, -20)),
    ],
)
def test_zones(name, width, end, zone, inside, outside):
    record = filled(name, width)
    area = record.areas[record.zones[end, zone]]
    assert area.wholly and holds(area, *inside) and not holds(area, *outside)


def test_markers_follow_the_table():
    assert places_of(filled("Retrieval")) == {(-9.86, -9.86), (9.86, 9.86)}
    assert places_of(filled("Destroy the Supplies", 48, 60)) == {(x, y) for x in (-12, 0, 12) for y in (-18, 18)}
    assert [marker["placed"] for marker in scenario_data(filled("Domination"))["markers"]] == [False] + [True] * 4


def test_each_end_scores_from_its_own_side():
    record = filled("Breakthrough")
    for end, y in ((0, 12), (1, -12)):
        (best,) = (test for award in awards_of(record, end) for test in award if test.points == 5)
        assert places_of(record, 1 << record.areas[best.area].marker) == {(0, y)}
        assert (best.least, best.enemy_most) == (1, 0)
    record = filled("Retrieval")
    assert places_of(record, record.tests[1, 0].markers) == {(-9.86, -9.86)}
    assert list(record.exits) == [1 << Edge.SOUTH | 1 << Edge.WEST, 1 << Edge.NORTH | 1 << Edge.EAST]
    record = filled("Escort the Wounded")
    assert [(record.areas[area].x, record.areas[area].y) for area in record.havens[1]] == [(24, -24), (-24, -24)]


def test_equal_areas_are_shared():
    record = filled("Storm the Camp")
    assert record.area_count == 2 and record.tests[0, 0].area == record.zones[1, 0]
    assert filled("Command the Battlefield").area_count == 4 + 2


def test_steps_and_roles():
    steps = awards_of(filled("Reconnoitre"), 0)[0]
    assert [(test.points, test.least, test.times) for test in steps] == [(4, 1, 0), (8, 2, 2), (12, 3, 3)]
    record = filled("Assassination")
    assert record.chosen_roles == 1 << Role.TARGET | 1 << Role.ASSASSIN
    assert [test.by for test in awards_of(record, 0)[0]] == [-1, Role.ASSASSIN, -1, Role.ASSASSIN]


def test_a_straight_fight():
    record = new_record(Scenario)
    fill_straight(record, 18)
    assert record.in_line and record.marker_count == 0 and greatest(record, 1) == 20
    assert [area["bounds"] for area in scenario_data(record)["areas"]] == [[[0, -1, 9]], [[0, 1, 9]]]


@pytest.mark.parametrize(
    ("name", "width", "depth", "cause"),
    [
        ("Domination", 24, 24, "no room"),
        ("Breakthrough", 24, 48, "not wholly on"),
        ("Storm the Camp", 24, 24, "overlap"),
    ],
)
def test_a_small_table_is_refused(name, width, depth, cause):
    with pytest.raises(BadInput, match=cause):
        filled(name, width, depth)


def test_names():
    found = scenarios_named(["heirlooms of ages past; DOMINATION, domination", EXAMPLE])
    assert [each.name for each in found] == ["Heirloom of Ages Past", "Domination", "The Beacons"]
    with pytest.raises(BadInput, match="Did you mean Domination"):
        scenarios_named("Dominaton")


def test_words():
    (scenario,) = scenarios_named(EXAMPLE)
    assert scenario.rule_lines()[0] == 'Warbands deploy within 9" of your own edge.'
    assert scenario.scoring_lines()[-1] == "1 if the enemy is Broken; or 3 if the enemy is Broken and you are not."


def test_the_site_rules_are_in_the_rulebook():
    path = Path(records.__file__).parents[2] / "setup/scenarios/data/14-sites-of-power.toml"
    rules = club_scenario(path.read_text()).site_rules
    assert [rule.split()[-1] for rule in rules] == ["protection"] * 2 + ["courage"] * 2 + ["wrath"] * 2


def test_a_scenario_is_imported_beside_house_rules_and_forgotten():
    assert import_units(EXAMPLE).scenario == "The Beacons"
    rules = import_units(EXAMPLES / "my-rules.toml").rules
    assert len(house_rules()) == rules
    assert greatest(filled("beacons"), 0) == 20
    assert len(scenarios_named("matched")) == 24
    forget_units("my-scenario")
    assert all_scenarios() == matched_scenarios()


def test_a_players_version_of_our_scenario_is_marked(tmp_path):
    path = tmp_path / "ours.toml"
    path.write_text(EXAMPLE.read_text().replace("The Beacons", "Domination"))
    import_units(path)
    assert scenarios_named("Domination")[0].name == "Domination (house rules)"
    assert scenarios_named("matched")[0].name == "Domination"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format = 1", "", "In format: It is missing"),
        ('"dice"', '"die roll"', "In ending: .*Choose from quarter, dice"),
        ("summary", "sumary", "Unknown field 'sumary'. Did you mean summary"),
        ("of own edge", "of own egde", "In deployment, zone: .*own edge"),
        ('"heroes"', '"herose"', "In award 2, count: .*Did you mean heroes"),
        ("points = 5", "points = true", "In award 1, steps 2, points: It must be a number"),
        ('each_marker = "beacons"', 'each_marker = "fires"', "In award 1, each_marker: .*Choose from beacons"),
        ("[10, 0]]", "[10, 0]]\nplaced = 11", "In markers: There are 13; the limit is 12"),
        ("ending =", f"site_rules = {['Terorr'] * 6}\nending =", "In site_rules: .*Terror"),
    ],
)
def test_a_mistake_names_its_file_and_field(tmp_path, old, new, message):
    path = tmp_path / "club.toml"
    path.write_text(EXAMPLE.read_text().replace(old, new))
    with pytest.raises(BadInput, match=f"club.toml. {message}"):
        import_units(path)
    assert imported_files() == []
