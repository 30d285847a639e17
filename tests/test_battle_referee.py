"""Battles are watched by a referee that shares no code with them, and the referee is shown fouls to catch."""

from copy import deepcopy
from functools import cache
from math import dist

import pytest
from referee import Foul, referee
from referee.scenarios import SCENARIOS

import mesbg_stats as m
from mesbg_stats.battles.playing import play
from mesbg_stats.battles.setup.shipped import FOLDER, NAMES

MATCHED = [name for name in SCENARIOS if name != "Straight fight"]
PAIRS = list(zip(NAMES[:3], NAMES[:2:-1], strict=True))
FELLOWSHIP = "Gandalf the Grey; Aragorn (Strider) + Andúril; Legolas Greenleaf; Gimli, Son of Glóin; Boromir of Gondor"
PIKES = "Uruk-hai Captain; 6x Uruk-hai Warrior + shield; 12x Uruk-hai Warrior + pike; 4x Uruk-hai Warrior + crossbow"
FLIERS = "3x Mv12 F7 S6 D8 A2 W3 + Monster + Fly + Terror + Monstrous Charge"
BATTLES = [
    (FELLOWSHIP, "moria", {"scenario": "straight"}),
    (FELLOWSHIP, "mordor", {"scenario": "Clash by Moonlight", "table": "dense"}),
    ("minas-tirith", "24x Ranger of Gondor", {}),
    (PIKES, "rohan", {"width": 8}),
    (FLIERS, "rivendell", {"route": "open 6, woods 4, open 6"}),
    (FLIERS, "mordor", {"table": "dense"}),
    ("minas-tirith", PIKES, {"route": "open 8, river 3, open 8"}),
    ("rohan", "khazad-dum", {"route": "open 12, wall 1", "stances": ("advance", "hold"), "width": 20}),
    ("moria", PIKES, {"route": "open 4, gap 1 depth 3, open 4, cliff 3", "stances": ("advance", "hold")}),
    ("mordor", "rohan", {"reinforcements": "a3 on turn 3; b2 on 4+"}),
]


def watch(a, b, battles, **field):
    result = m.battle(a, b, trials=battles, **field)
    watched = set()
    for number in range(1, battles + 1):
        data = result.replay(number).data
        try:
            referee(data)
        except Foul as foul:
            pytest.fail(f"{result.title}, battle {number}: {foul}")
        watched.add(data["scenario"]["name"])
    return watched


@pytest.mark.parametrize(("a", "b"), PAIRS)
@pytest.mark.slow
def test_the_shipped_lists_play_every_scenario_legally(a, b):
    assert watch(a, b, 24) == set(MATCHED)


@pytest.mark.parametrize(("a", "b", "field"), BATTLES, ids=lambda each: str(each)[:16])
def test_other_armies_and_tables_are_played_legally(a, b, field):
    watch(a, b, 2, **field)


@pytest.mark.slow
def test_every_real_list_plays_every_scenario_legally_and_to_an_end(real_data):
    """Each meets its neighbours on both sides. The referee, which is slow, watches two of a pair's 24 battles."""
    m.import_units(real_data / "units" / "nowforwrath-2024.json")
    paths = sorted(path for path in (real_data / "lists").iterdir() if path.name.endswith((".json", ".typed.txt")))
    armies = [m.read_army(path) for path in paths + sorted((FOLDER / "field").glob("*.txt"))]
    assert len(armies) >= 40
    for place, (a, b) in enumerate(zip(armies, armies[1:] + armies[:1], strict=True)):
        result = m.battle(a, b, trials=24, scenario="matched")
        assert set(result.by_scenario.scenario) == set(MATCHED)
        assert play(result.matchup, range(1, 25), result.seed).refused == 0
        for number in (1 + place % 12, 13 + place % 12):
            referee(result.replay(number).data)


@cache
def fair_play(scenario):
    table = {"table": "open"} if scenario == "Clash by Moonlight" else {}  # so that only the night can hide a model
    return m.battle("minas-tirith", "mordor", scenario=scenario, trials=1, **table).replay(1).data


def steps(data, name, **details):
    return [step for step in data["steps"] if step["step"] == name and details.items() <= step.items()]


def first(data, name, **details):
    return steps(data, name, **details)[0]


def card_of(data, name, **details):
    return data["models"][first(data, name, **details)["model"]]


def place_of(data, step):
    return next(place for place, each in enumerate(data["steps"]) if each is step)


def where(data, model, before):
    earlier = data["steps"][: place_of(data, before)]
    return [step["to"] for step in earlier if step.get("model") == model and "to" in step and "marker" not in step][-1]


def add_piece(data, kind, x, y, radius):
    shape = {"along_x": 1, "along_y": 0, "half_length": 0, "half_width": 0, "rounding": radius, "height": 9}
    data["table"]["pieces"].append({"kind": kind, "x": x, "y": y, **shape})


# Ways to cheat


def move_further(data):
    for step in steps(data, "activates"):
        step["move"] /= 2


def claim_more_move(data):
    first(data, "activates")["move"] += 6


def ignore_rough_ground(data):
    add_piece(data, "rough", 0, 0, 99)


def walk_through_a_crag(data):
    step = first(data, "moves")
    start = where(data, step["model"], step)
    add_piece(data, "crag", (start[0] + step["to"][0]) / 2, (start[1] + step["to"][1]) / 2, 0.05)


def shoot_through_a_wood(data):
    add_piece(data, "woods", 0, 0, 99)
    for card in data["models"]:
        card["rules"].append("Woodland Creature")


def stand_on_a_friend(data):
    steps(data, "deploys")[1]["to"] = first(data, "deploys")["to"]


def deploy_in_the_middle(data):
    data["table"]["pieces"] = []
    first(data, "deploys")["to"] = [0, 0]


def deploy_far_from_the_captain(data):
    data["table"]["pieces"] = []
    step = steps(data, "deploys")[1]
    step["to"] = [23.5 if step["to"][0] < 0 else -23.5, 23.5 if step["to"][1] > 0 else -23.5]


def move_out_of_turn(data):
    for step in steps(data, "turn"):
        step["priority"] = 1 - step["priority"]


def stop_short_of_charging(data):
    data["steps"] = [step for step in data["steps"] if step["step"] != "charges"]


def stand_ground(data):
    data["steps"] = [step for step in data["steps"] if step.get("how") != "backs away"]


def claim_a_trap(data):
    for step in steps(data, "moves", how="backs away"):
        step["step"] = "trapped"


def support_with_a_sword(data):
    card_of(data, "supports")["spear"] = 0


def shoot_too_far(data):
    card_of(data, "shoots")["range"] = 1


def shoot_twice(data):
    step = first(data, "shoots", hits=False)
    data["steps"].insert(place_of(data, step), step)


def shoot_by_night(data):
    """As the first Shoot phase begins, an archer that reaches any distance aims at the furthest enemy."""
    phase = first(data, "phase", phase="Shoot")
    ours, theirs = ([number for number, card in enumerate(data["models"]) if card["side"] == side] for side in (1, 0))
    target = max(theirs, key=lambda number: dist(where(data, number, phase), where(data, ours[0], phase)))
    data["models"][ours[0]] |= {"range": 99, "throws": True}
    data["steps"].insert(place_of(data, phase) + 1, {"step": "shoots", "model": ours[0], "target": target})


def flee_unbroken(data):
    first(data, "lost")["how"] = "fled"


def never_break(data):
    data["steps"].remove(first(data, "broken"))


def stop_early(data):
    del data["steps"][place_of(data, first(data, "score")) + 1 :]


def play_on(data):
    data["steps"].append({"step": "turn", "turn": data["turns"] + 1, "priority": 0})


def give_the_game_away(data):
    data["winner"] = 0 if data["winner"] else 1


def choose_what_is_refused(data):
    data["steps"].append({"step": "refused", "decision": "move"})


def do_something_new(data):
    first(data, "moves")["how"] = "tunnels"


def arrive_by_the_far_edge(data):
    step = first(data, "arrives")
    step["edge"] = "north" if step["edge"] == "south" else "south"


def arrive_at_a_corner(data):
    first(data, "arrives")["to"][0] = 23


def escape_from_the_middle(data):
    step = first(data, "moves")
    data["steps"].insert(place_of(data, step), {"step": "escapes", "model": step["model"]})


def shift_a_marker(data):
    first(data, "marker")["to"][0] += 1


def capture_from_afar(data):
    step = steps(data, "marker")[5]
    step["side"] = 0 if step["side"] else 1


def lift_from_afar(data):
    step = first(data, "marker", status="carried")
    step["marker"] = (step["marker"] + 2) % 6


def destroy_from_afar(data):
    step = {"step": "marker", "model": 0, "marker": 0, "status": "gone", "side": 0, "to": [0, 0]}
    data["steps"].insert(place_of(data, first(data, "score")), step)


def rescue_at_once(data):
    step = first(data, "marker", status="carried")
    data["steps"].insert(place_of(data, step) + 1, step | {"status": "delivered"})


def send_the_general_to_murder(data):
    roles = data["armies"][0]["roles"]
    roles["assassin"] = roles["general"]


@pytest.mark.parametrize(
    ("scenario", "cheat", "rule"),
    [
        ("straight", move_further, "moves too far"),
        ("straight", claim_more_move, "more than its Move"),
        ("straight", ignore_rough_ground, "moves too far"),
        ("straight", walk_through_a_crag, "solid terrain"),
        ("straight", shoot_through_a_wood, "terrain hides|could not see"),
        ("straight", stand_on_a_friend, "overlap"),
        ("straight", move_out_of_turn, "Priority moves first"),
        ("straight", stop_short_of_charging, "Control Zone"),
        ("straight", stand_ground, "backs away|make way"),
        ("straight", claim_a_trap, "ample room|make way"),
        ("straight", support_with_a_sword, "cannot support"),
        ("straight", shoot_too_far, "out of range"),
        ("straight", shoot_twice, "too often"),
        ("straight", flee_unbroken, "flees"),
        ("straight", never_break, "should be Broken|Victory Points"),
        ("straight", stop_early, "stops before its end"),
        ("straight", play_on, "after its end"),
        ("straight", give_the_game_away, "the winner"),
        ("straight", choose_what_is_refused, "refused"),
        ("straight", do_something_new, "does not know"),
        ("To the Death!", deploy_in_the_middle, "its zone"),
        ("To the Death!", deploy_far_from_the_captain, "too far from its captain"),
        ("Clash by Moonlight", shoot_by_night, "the night hides"),
        ("Reconnoitre", arrive_by_the_far_edge, "own edge"),
        ("Reconnoitre", arrive_at_a_corner, "near a corner"),
        ("Reconnoitre", escape_from_the_middle, "no edge"),
        ("Breakthrough", shift_a_marker, "no marker is at|stands on a marker"),
        ("Capture & Control", capture_from_afar, "not captured so"),
        ("Treasure Hoard", lift_from_afar, "does not touch"),
        ("Destroy the Supplies", destroy_from_afar, "nobody touches"),
        ("Escort the Wounded", rescue_at_once, "no Sanctuary"),
        ("Assassination", send_the_general_to_murder, "is the General"),
    ],
    ids=lambda each: getattr(each, "__name__", ""),
)
def test_the_referee_sees_a_foul(scenario, cheat, rule):
    data = deepcopy(fair_play(scenario))
    cheat(data)
    with pytest.raises(Foul, match=rule):
        referee(data)


@pytest.mark.parametrize("scenario", MATCHED)
def test_the_referee_sees_a_point_too_many(scenario):
    data = deepcopy(fair_play(scenario))
    first(data, "score")["points"][0] += 1
    with pytest.raises(Foul, match="Victory Points"):
        referee(data)
