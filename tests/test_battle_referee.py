"""Battles are watched by a referee that shares no code with them, and the referee is shown fouls to catch."""

from copy import deepcopy
from itertools import combinations

import pytest
from referee import Foul, referee

import mesbg_stats as m
from mesbg_stats.battles.setup.shipped import NAMES

FELLOWSHIP = "Gandalf the Grey; Aragorn (Strider) + Andúril; Legolas Greenleaf; Gimli, Son of Glóin; Boromir of Gondor"
PIKES = "Uruk-hai Captain; 6x Uruk-hai Warrior + shield; 12x Uruk-hai Warrior + pike; 4x Uruk-hai Warrior + crossbow"
FLIERS = "3x Mv12 F7 S6 D8 A2 W3 + Monster + Fly + Terror + Monstrous Charge"
BATTLES = [
    *((a, b, {}) for a, b in zip(NAMES, NAMES[1:] + NAMES[:1], strict=True)),
    (FELLOWSHIP, "moria", {}),
    ("minas-tirith", "24x Ranger of Gondor", {}),
    (PIKES, "rohan", {"width": 8}),
    (FLIERS, "rivendell", {"route": "open 6, woods 4, open 6"}),
    ("minas-tirith", PIKES, {"route": "open 8, river 3, open 8"}),
    ("rohan", "khazad-dum", {"route": "open 12, wall 1", "stances": ("advance", "hold"), "width": 20}),
    ("moria", PIKES, {"route": "open 4, gap 1 depth 3, open 4, cliff 3", "stances": ("advance", "hold")}),
    ("mordor", "rohan", {"reinforcements": "a3 on turn 3; b2 on 4+"}),
]


@pytest.mark.parametrize(("a", "b", "field"), BATTLES, ids=lambda each: str(each)[:16])
def test_every_step_is_legal(a, b, field):
    result = m.battle(a, b, trials=2, **field)
    for number in (1, 2):
        referee(result.replay(number).data)


def test_every_real_list_fights_every_other_legally_and_to_an_end(real_data):
    m.import_units(real_data / "units" / "nowforwrath-2024.json")
    lists = sorted(path for path in (real_data / "lists").iterdir() if path.name.endswith((".json", ".typed.txt")))
    assert len(lists) >= 9
    for a, b in combinations(map(m.read_army, lists), 2):
        result = m.battle(a, b, trials=20, turns=60)
        table = result.table
        assert (table["a_quartered"] | table["b_quartered"]).all(), result.title
        referee(result.replay(1).data)


@pytest.fixture(scope="module")
def fair_play():
    return m.battle("minas-tirith", "mordor", trials=1).replay(1).data


def first(data, step, **details):
    return next(each for each in data["steps"] if each["step"] == step and details.items() <= each.items())


def move_further(data):
    first(data, "moves")["to"][1] += 1 - 2 * data["models"][first(data, "moves")["model"]]["side"]


def stand_on_a_friend(data):
    data["models"][1]["at"] = data["models"][0]["at"]


def stop_short_of_charging(data):
    data["steps"].remove(first(data, "charges"))


def stand_ground(data):
    data["steps"].remove(first(data, "moves", how="backs away"))


def support_with_a_sword(data):
    data["models"][first(data, "supports")["model"]]["spear"] = 0


def shoot_too_far(data):
    data["models"][first(data, "shoots")["model"]]["range"] = 1


def miscount(data):
    data["armies"][0]["victory_points"] += 1


@pytest.mark.parametrize(
    ("cheat", "rule"),
    [
        (move_further, "too far"),
        (stand_on_a_friend, "overlap"),
        (stop_short_of_charging, "Control Zone"),
        (stand_ground, "backs away|make way|through a base|overlap"),
        (support_with_a_sword, "cannot support"),
        (shoot_too_far, "out of range"),
        (miscount, "Victory Points"),
    ],
)
def test_the_referee_sees_a_foul(fair_play, cheat, rule):
    data = deepcopy(fair_play)
    cheat(data)
    with pytest.raises(Foul, match=rule):
        referee(data)
