"""The rules that choose, test or reward a model in a battle, each against what its text says."""

from itertools import pairwise
from math import dist

import pytest
from test_battle_special_rules import MAN, ORC, count, near, replays, steps, with_bonus

import mesbg_stats as m

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("units")]

STILL = {"stances": ("hold", "hold")}
FAILS_ON_8 = 21 / 36


def follow(data):
    """Each step, with where every model stood just before it."""
    places = {}
    for step in data["steps"]:
        yield step, places
        if "to" in step and step["step"] != "marker":
            places[step["model"]] = step["to"]


def drives(battles):
    """For each forced move: how far its model was from the rule's user, before and after."""
    for data in battles:
        for step, places in follow(data):
            if step["step"] == "uses":
                user = places[step["model"]]
            if step.get("how") == "is driven":
                yield dist(user, places[step["model"]]), dist(user, step["to"])


def test_a_spectre_draws_in_those_that_fail_its_test():
    battles = replays("3x Spectre", "8x F3 D7 W3 I8", 40, route="open 12", turns=3)
    moves = list(drives(battles))
    tries = count(battles, "uses", rule="A Fell Light is in Them")
    assert len(moves) / tries == near(FAILS_ON_8, tries)
    assert all(after <= before + 0.01 <= 13.1 for before, after in moves)


def test_the_king_of_the_dead_pays_to_scatter_those_near_his_charge():
    king = with_bonus("Return of the King", "King of the Dead")
    battles = replays(king, f"16x {ORC}", route="open 6", width=5)
    moves = list(drives(battles))
    assert moves
    assert all(after >= before - 0.01 and before <= 4.1 for before, after in moves)
    assert all(count([data], "uses", rule="Visions of Terror") <= data["models"][0]["will"] for data in battles)


def test_sauron_tempts_one_enemy_in_a_turn_which_then_stays():
    for data in replays(with_bonus("The Black Gate", f"6x {ORC}"), "6x F3 I8", 10, route="open 30", turns=3):
        tempted = {(step["turn"], step["model"]) for step in steps(data, "moves", how="is driven")}
        assert [step["turn"] for step in steps(data, "uses")] == [1, 2, 3]
        assert tempted.isdisjoint((step["turn"], step["model"]) for step in steps(data, "moves", how="walks"))


def test_each_black_rider_screeches_once_and_only_one_in_a_turn():
    riders = with_bonus("The Black Riders", "3x Ringwraith A")
    battles = replays(riders, "Aragorn (Strider); Boromir of Gondor", 30)
    assert any(count([data], "casts", power="Transfix", dice=0) > 1 for data in battles)
    for data in battles:
        screeches = list(steps(data, "casts", dice=0))
        assert len({step["model"] for step in screeches}) == len({step["turn"] for step in screeches}) == len(screeches)
        casts = [(step["turn"], step["model"]) for step in steps(data, "casts")]
        assert len(set(casts)) == len(casts)


def test_the_balrog_loses_its_shadow_with_its_flame():
    balrog = with_bonus("Depths of Moria", "The Balrog")
    battles = replays(balrog, "F5 D7 W9 A1 + Hero + Fearless; Aragorn (Strider)", 10, route="open 6")
    assert all(count([data], "uses", rule="...and Flame") <= 1 for data in battles)
    assert count(battles, "uses", rule="...and Flame") >= 5
    hits = [m.shoot("Sv3 + bow", f"{balrog[0]}{state}", method="exact").mean("wounds") for state in ("", " + spent")]
    assert hits[1] / hits[0] == pytest.approx((4 / 6) / (2 / 6))


def test_the_flood_comes_once_and_only_for_a_broken_army():
    elves = with_bonus("Rivendell", "Elrond", "6x F1 D2")
    battles = replays(elves, f"30x {ORC}")
    assert count(battles, "uses", rule="Invoke the Bruinen")
    for data in battles:
        turns = [step["turn"] for step in steps(data, "uses", rule="Invoke the Bruinen")]
        assert len(turns) <= 1
        assert all(turn > data["armies"][0]["broke_on"] > 0 for turn in turns)


def test_a_reaver_rampages_on_a_failed_test_but_never_near_a_bosun():
    reavers = "4x F4 D9 W9 I8 + Mindless Killers"
    alone = replays(reavers, "F3", 40, route="open 40", turns=1, **STILL)
    assert count(alone, "uses", rule="Mindless Killers") / 160 == near(FAILS_ON_8, 160)
    assert not count(replays(f"Corsair Bo'sun; {reavers}", "F3", 10, route="open 40", turns=1, **STILL), "uses")


def test_dwalins_fury_does_something_on_half_of_its_rolls():
    battles = replays("F5 D9 W9 + Dwarven Fury", "F5 D9 W9", 30, route="open 2", turns=6)
    duels = count(battles, "duel")
    assert count(battles, "uses", rule="Dwarven Fury") / duels == near(3 / 6, duels)


def test_the_light_of_earendil_shines_on_a_three():
    battles = replays("F3 + The Light of Earendil", "F3", 40, route="open 40", turns=4, **STILL)
    assert count(battles, "uses") / 160 == near(4 / 6, 160)


def test_bill_gives_back_a_point_on_a_five():
    company = "Bill the Pony; Gandalf the Grey; Aragorn (Strider); Boromir of Gondor"
    gains = []
    for data in replays(company, f"12x {ORC}", 40, route="open 6", width=3):
        for step, following in pairwise(data["steps"]):
            if step.get("rule") == "Second Breakfast":
                gains.append(following["step"] == "state" and following["model"] == step["target"])
    assert sum(gains) / len(gains) == near(2 / 6, len(gains))


def points_of(data, model, store):
    return [step[store] for step in data["steps"] if step.get("model") == model and store in step]


def has_risen(points):
    return any(later > earlier for earlier, later in pairwise(points))


@pytest.mark.parametrize(("rule", "rises"), [("The Living Lore", True), ("Save the Gold!", True), ("Hero", False)])
def test_will_comes_back_when_an_enemy_hero_falls(rule, rises):
    battles = replays(f"F6 S6 A3 D8 W3 C9 Will6 + Hero + {rule}", "4x F1 D2 + Hero + Terror", route="open 4", width=4)
    assert any(has_risen(points_of(data, 0, "will")) for data in battles) == rises


def test_sap_fortitude_cancels_the_actions_of_the_dull():
    battles = replays("F5 D9 W9 Will9 + Hero + Sap Fortitude", "Aragorn (Strider) + I8", 40, route="open 2", turns=4)
    assert count(battles, "foiled")
    for data in battles:
        paid = {step["turn"] for step in steps(data, "uses", rule="Sap Fortitude")}
        assert {step["turn"] for step in steps(data, "foiled")} <= paid


def test_vines_are_raised_against_riders():
    battles = replays(f"Gildor Inglorion; 6x {MAN}", "8x Rider of Rohan", route="open 14", width=6)
    assert count(battles, "casts", power="Writhing Vines", works=True)


def test_two_wraiths_daunt_more_than_one():
    """Courage 6+ fails on 10 rolls of 36; at -1 on 15; and at -2 on 21."""
    for wraiths, chance in ((1, 15 / 36), (2, 21 / 36)):
        riders = with_bonus("The Black Riders", f"{wraiths}x F1 D9 W9 + Ringwraith + Harbinger of Evil (12) + Terror")
        battles = replays("6x F9 C6 W9", riders, 60, route="open 2", turns=1, stances=("advance", "hold"))
        balks = count(battles, "balks")
        tests = balks + sum(step["model"] < 6 for data in battles for step in steps(data, "charges", chosen=True))
        assert balks / tests == near(chance, tests)
