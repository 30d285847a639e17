"""Siege engines, war beasts and chariots. The units are invented, and the expected values are from the rules."""

import json
from itertools import pairwise
from math import atan2, degrees, dist
from pathlib import Path

import pytest
from referee import referee

import mesbg_stats as m
from mesbg_stats.battles.setup.forces import force_of
from mesbg_stats.battles.setup.matchup import Matchup

MAN = {
    **{"movement": 6, "fight": 3, "shoot": 4, "strength": 3, "defence": 4, "attack": 1, "wounds": 1},
    **{"courage": 7, "intelligence": 7, "race": ["Man"], "baseSize": ["25mm"]},
}
STILL = {"stances": ("hold", "hold")}


def engine(name, *rules, **changes):
    stats = {"points": 70, "strength": 9, "defence": 10, "wounds": 3, "range": ['6"-48"'], "baseSize": ["40mm"]}
    crew = {"includes": [{"name": "Gunner"}], "requiredChildren": [{"name": "Loader", "quantity": 1}]}
    return {
        "name": name,
        "specialRules": list(rules),
        "factions": [{"name": "Ford", "heroicTier": "Minor Hero"}],
        **stats,
        **crew,
        **changes,
    }


def beast(name, driver):
    members = [{"name": each} for each in (driver, "Tusker", "Howdah")]
    rules = ["Trample (Mumak)"]
    return {"name": name, "points": 250, "includes": members, "decreaseModelCount": 1, "specialRules": rules}


@pytest.fixture(autouse=True)
def units(tmp_path):
    tusker = {"movement": 8, "strength": 10, "defence": 7, "attack": 3, "wounds": 10, "baseSize": ["180x140mm oval"]}
    cart = {"movement": 8, "defence": 8, "wounds": 4, "baseSize": ["60mm"], "specialRules": ["Chariot Charge"]}
    heroes = [
        engine("Ford Bow"),
        engine("Ford Lobber", "Arcing Shot", "Area Effect"),
        engine("Ford Piercer", "Piercing Shot"),
        engine("Ford Repeater", "Rapid Fire (Bolt Thrower)", range=['0-36"']),
        beast("War Tusker", "Gunner"),
        beast("Wild Tusker", "Coward"),
        {**MAN, "name": "Gunner", "unitType": ["Hero"]},
        {**MAN, "name": "Coward", "unitType": ["Hero"], "courage": 12},
        {**MAN, **tusker, "name": "Tusker", "unitType": ["War Beast"]},
        {"name": "Howdah", "defence": 9, "wounds": 5},
    ]
    warriors = [{**MAN, "name": "Loader"}, {**MAN, **cart, "name": "Ford Cart", "unitType": ["Warrior", "Chariot"]}]
    path = tmp_path / "ford.json"
    path.write_text(json.dumps({"data": {"heroes": heroes, "warriors": warriors, "factions": [{"name": "Ford"}]}}))
    m.import_units(path)


def replays(a, b, battles=20, **options):
    """Each is checked by the referee."""
    result = m.battle(a, b, trials=battles, seed=1, **options)
    for number in range(1, battles + 1):
        data = result.replay(number).data
        referee(data, cap=options.get("turns"))
        yield data


def steps(a, b, kind, **options):
    every = (step for data in replays(a, b, **options) for step in data["steps"])
    return [step for step in every if kind in (step["step"], step.get("how"))]


@pytest.mark.parametrize(
    ("shooter", "target", "measure", "expected"),
    [
        ("Ford Bow + Might0", "D4 W3", "losses", 1 / 2 * 5 / 6 * 2 / 3),  # it hits, does not go wide, and wounds
        ("Ford Bow + Might0 + moved", "D4", "losses", 1 / 3 * 5 / 6 * 2 / 3),
        ("Ford Bow + Might0", "D4 + horse", "losses", 1 / 2 * 5 / 6 * (2 / 3 + 1 / 3 * 1 / 3)),  # or he is thrown
        ("Ford Bow + Might0", "D10 W6", "wounds", 1 / 2 * 5 / 6 * 1 / 3 * 3),
        ("Ford Bow + Might0", "Tusker", "wounds", 1 / 2 * 2 / 3),  # a Siege Target: no scatter, and one Wound
        ("Ford Repeater + Might0", "D4 W20", "wounds", 3.5 * 1 / 2 * 2 / 3),
        ("Ford Repeater + Might0 + Swift Reload", "D4 W20", "wounds", 161 / 36 * 1 / 2 * 2 / 3),
    ],
)
def test_shoot_fires_an_engine(shooter, target, measure, expected):
    assert m.shoot(shooter, target, method="exact").mean(measure) == pytest.approx(expected)


def test_an_arcing_shot_goes_over_a_wall_and_what_needs_a_table_is_named():
    result = m.shoot("Ford Lobber + Might0", "D4", "wall", method="exact")
    assert result.chance("slain") == pytest.approx(1 / 2 * 5 / 6 * 2 / 3)
    assert "Area Effect" in " ".join(result.not_modelled)


@pytest.mark.parametrize(
    ("shooter", "target", "expected"),
    [
        ("Ford Bow", "D4 W3", 1 / 2 * 5 / 6 * 2 / 3),
        ("Ford Repeater", "D4", 1 - sum((2 / 3) ** n for n in range(1, 7)) / 6),
    ],
)
def test_the_first_shot_of_a_battle(shooter, target, expected):
    result = m.battle(shooter, target, route="open 24", width=10, turns=1, trials=3000, seed=1, **STILL)
    assert result.mean("b_losses") == pytest.approx(expected, abs=0.03)


def test_an_engine_cannot_fire_within_its_least_range():
    ranges = []
    for data in replays("Ford Bow", "Mv3 F1 S1 D9 W9 Fate9", route="open 12", turns=8, stances=("hold", "advance")):
        places = {}
        for step in data["steps"]:
            if "to" in step and "model" in step:
                places[step["model"]] = step["to"]
            elif step["step"] == "fires":
                ranges.append(dist(places[step["model"]], places[step["target"]]) - (20 + 12.5) / 25.4)
    assert 5.99 < min(ranges) < 9


def test_a_good_engine_fires_at_an_enemy_that_stands_clear_of_its_combat():
    def shots(rule):
        giant = f"F5 S1 D10 W20 + Berserk + Fearless + Mv1{rule}"
        return steps("Ford Bow; F1 S1 D10 W9 + Mv24 + Berserk", giant, "fires", route="open 24", turns=3)

    assert len(shots(" + Colossal Frame")) > 40
    assert len(shots("")) <= 20  # in the first turn, before its friend has charged


def test_objects_are_no_models_and_a_beast_with_its_commander_is_two():
    assert force_of("Ford Bow", "2024").size == 2
    assert force_of("2x War Tusker", "2024").size == 4
    assert force_of("2x War Tusker; Ford Bow", "2024").points == 570


def test_the_enemy_scatters_a_shot_from_its_hero_to_a_warrior():
    games = list(
        replays("Ford Lobber", "Boromir of Gondor; 6x Warrior of Minas Tirith", 40, route="open 24", turns=2, **STILL)
    )
    shots = [step for data in games for step in data["steps"] if step["step"] == "fires" and step["hits"]]
    assert sum(games[0]["models"][step["victim"]]["hero"] for step in shots) < len(shots) / 3


def test_a_blast_and_a_flung_model_hurt_more_than_a_plain_bolt():
    plain, blast, flung = (
        m.battle(name, "24x D3", route="open 24", width=8, turns=1, trials=1000, seed=1, **STILL).mean("b_losses")
        for name in ("Ford Bow", "Ford Lobber", "Ford Piercer")
    )
    assert min(blast, flung) > plain + 0.1


def test_riders_go_to_disable_an_engine():
    enemy = "6x Rider of Rohan + no bow"
    assert steps("Ford Bow; 6x Mv1 D8", enemy, "disabled", route="open 12", stances=("hold", "advance"), turns=6)


def test_a_beast_tramples_on_through_the_slain():
    games = list(replays("War Tusker", "16x D5", 30, route="open 12", turns=3))
    pairs = [pair for data in games for pair in pairwise(data["steps"]) if pair[0]["step"] == "tramples"]
    assert len(pairs) > 3 * len(games)
    assert sum(after["step"] == "lost" for _, after in pairs) / len(pairs) == pytest.approx(26 / 27, abs=0.05)


def test_a_beast_spares_its_friends_when_no_enemy_is_in_reach():
    assert not steps("War Tusker; 12x D3", "16x D5", "tramples", route="open 36", turns=2, stances=("advance", "hold"))


def test_a_beast_never_backs_away_and_is_held_by_greater_strength():
    held = 0
    for data in replays("War Tusker", "8x F9 S6 D10 W9", route="open 4", turns=3):
        charged = set()
        for step in data["steps"]:
            is_beast = step.get("model") == 0
            assert not (is_beast and step.get("how") == "backs away")
            if step["step"] == "turn":
                charged = set()
            elif step["step"] == "charges" and step["target"] == 0:
                charged.add(step["model"])
            elif is_beast and len(charged) >= 2:
                assert step["step"] != "tramples" and step.get("how") != "rolls on"
                held += step["step"] == "activates"
    assert held


def test_a_wounded_beast_stampedes_and_its_riders_fall_when_it_dies():
    archers = "20x Sv2 + crossbow + Strength9"
    assert steps("Wild Tusker", archers, "stampedes", route="open 24", turns=6, stances=("advance", "hold"))
    assert steps("War Tusker", "8x F9 S9 A4 D10 W9", "falls off", route="open 4", turns=4)


def test_a_chariot_turns_no_more_than_45_degrees_at_a_time():
    turns = []
    for data in replays("Ford Cart", "10x D3", route="open 12", turns=4):
        path = []
        for step in data["steps"]:
            if step["step"] == "turn":
                path = path[-1:]
            elif step.get("model") == 0 and "to" in step and (not path or dist(path[-1], step["to"]) > 0.01):
                path.append(step["to"])
                bearings = [degrees(atan2(b[1] - a[1], b[0] - a[0])) for a, b in pairwise(path[-3:])]
                turns += [abs((one - other + 180) % 360 - 180) for one, other in pairwise(bearings)]
    assert 0 < round(max(turns)) <= 45


@pytest.mark.parametrize(("barrier", "crosses"), [("wall 1", True), ("cliff 1", False)])
def test_a_beast_walks_over_a_low_wall_but_not_down_a_cliff(barrier, crosses):
    field = {"route": f"open 3, {barrier}, open 3", "stances": ("hold", "advance"), "turns": 3}
    assert bool(steps("6x D3", "War Tusker", "tramples", battles=4, **field)) == crosses


def test_a_position_keeps_riders_aboard():
    sides = ("War Tusker; Ford Bow", "12x D5")
    replay = m.battle(*sides, route="open 24", trials=1, seed=1).replay(1)
    again = m.battle(*sides, start=replay.position(2), orders=["advance", ""], trials=1, seed=1).replay(1)
    assert any(step.get("how") == "rides" for step in again.data["steps"])


@pytest.mark.slow
@pytest.mark.parametrize("name", ["harad", "army-of-gothmog", "the-iron-hills"])
def test_the_shipped_lists_play_whole(real_data, name):
    m.import_units(real_data / "units" / "nowforwrath-2024.json")
    army = m.read_army(Path(m.__file__).parent / "battles" / "lists" / "field" / f"{name}.txt")
    force = force_of(army, "2024")
    assert (force.size, force.points, force.left_out) == (army.model_count, army.points, ())
    assert len(list(replays(army, army, 2, scenario="Domination"))) == 2


def test_a_rule_that_needs_an_engine_is_named_without_one():
    assert "Piercing Shot (it needs a siege engine)" in Matchup("F3 + Piercing Shot", "F3").not_modelled
    assert not Matchup("Ford Piercer", "F3").not_modelled


def test_a_bow_is_no_siege_engine(real_data):
    m.import_units(real_data / "units" / "nowforwrath-2024.json")
    assert m.shoot("bow", "D3", method="exact").chance("slain") == pytest.approx(1 / 2 * 1 / 3)


def test_a_beast_escapes_with_all_aboard_and_each_of_them_counts():
    games = list(replays("War Tusker; 3x Mv1 D9", "40x Mv1 F1 S1 D9", scenario="Reconnoitre", table="open"))
    calm = [data for data in games if not any(step.get("how") == "stampedes" for step in data["steps"])]
    assert len(calm) > 10
    for data in calm:
        escaped = {step["model"] for step in data["steps"] if step["step"] == "escapes"}
        assert {data["models"][number]["name"] for number in escaped} == {"War Tusker", "Gunner", "Howdah"}
        assert data["armies"][0]["points_from"]["objectives"] >= 12


def test_a_chariot_escapes():
    assert steps("Ford Cart; 3x Mv1 D9", "6x Mv1 D9", "escapes", scenario="Reconnoitre", table="open")
