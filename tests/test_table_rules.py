"""The rules that bring, move, hide and change models in a battle, each against what its text says."""

from itertools import pairwise

import pytest
from test_battle_special_rules import MAN, OPEN, ORC, count, near, replays, steps, with_bonus

import mesbg_stats as m
from mesbg_stats.battles.setup.shipped import FOLDER

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("units")]

HOLDING = ("hold", "hold")
BRUTES = "6x F9 S9 D9 A2 W9 Mv10"


def listed(name):
    return FOLDER / "field" / f"{name}.txt"


def doers(battles, kind, **details):
    return {data["models"][step["model"]]["name"] for data in battles for step in steps(data, kind, **details)}


def test_only_the_best_claim_wears_the_ring():
    company = f"Frodo Baggins; Isildur, Prince of Numenor + The One Ring; 6x {MAN}"
    wearers = doers(replays(company, f"12x {ORC}", 5), "does", act="puts on the ring")
    assert wearers == {"Isildur, Prince of Numenor"}


def test_the_enemy_moves_a_wearer_on_a_one_or_a_two():
    battles = replays("Frodo Baggins + Might0; 6x F9 D10 W9", "F1 S1 D10 W9", 40, route="open 4", turns=8)
    moves = 0
    for data in battles:
        wears = False
        for step in data["steps"]:
            wears ^= step.get("act") in ("puts on the ring", "takes off the ring")
            moves += wears and step["step"] == "activates" and data["models"][step["model"]]["hero"]
    assert count(battles, "does", act="is moved by the ring") / moves == near(2 / 6, moves)


def test_beorn_fights_as_a_bear():
    for data in replays("Beorn", f"8x {ORC}", 5):
        kinds = [step["step"] for step in data["steps"]]
        assert kinds.count("changes shape") == 1
        assert kinds.index("changes shape") < kinds.index("duel")


def test_a_warg_stays_if_it_passes_its_courage_test():
    """A Warg has Courage 8+, which 15 rolls of 36 pass."""
    battles = replays("6x F1 D1 + Warg", BRUTES, 40, route="open 4", turns=2)
    fallen = sum(step["model"] < 6 for data in battles for step in steps(data, "lost", how="struck down"))
    assert count(battles, "appears", how="separated") / fallen == near(15 / 36, fallen)


def test_merry_counts_as_a_model_and_is_left_when_eowyn_falls():
    battles = replays(f"Eowyn + horse + Merry; 3x {MAN}", BRUTES, 5)
    assert {data["armies"][0]["models"] for data in battles} == {5}
    assert doers(battles, "appears") == {"Merry"}


def test_the_spider_queen_pays_a_will_for_each_broodling():
    for data in replays("The Spider Queen", f"8x {MAN}", 5):
        assert 0 < count([data], "appears", how="summoned") <= data["models"][0]["will"]


def test_the_watcher_surfaces_on_a_three_and_drags_its_prey():
    army = "The Watcher in the Water; 4x F3 D9 W9"
    battles = replays(army, f"8x {MAN}", 60, route="open 14", turns=3)
    at_once = sum(step["turn"] == 1 for data in battles for step in steps(data, "appears", how="surfaces"))
    assert at_once / 60 == near(4 / 6, 60)
    assert count(battles, "moves", how="is dragged")


def test_the_balrogs_lash_drags_a_survivor_into_combat():
    assert count(replays("The Balrog", "3x F3 D9 W5", 10, route="open 12"), "moves", how="is dragged")


def test_lurtz_throws_his_shield_once_and_only_if_he_has_one():
    foes = "3x F3 S1 D8 W5 + Hero"
    thrown = [count([data], "uses", rule="Shield Throw") for data in replays("Lurtz + shield", foes, 10)]
    assert max(thrown) == 1
    assert not count(replays("Lurtz", foes, 10), "uses", rule="Shield Throw")


def test_the_goblin_king_loses_a_goblin_for_each_throw():
    battles = replays("The Goblin King; 8x Goblin Warrior", f"6x {MAN}", 10, route="open 10", width=3, stances=HOLDING)
    assert count(battles, "shoots", model=0) == count(battles, "lost", how="sacrificed") > 0
    assert not count(replays("The Goblin King", f"6x {MAN}", 5, route="open 10", stances=HOLDING), "shoots", model=0)


def test_treebeards_hobbits_throw_stones():
    battles = replays("Treebeard + Merry & Pippin", f"12x {ORC}", 5)
    assert {"Meriadoc Brandybuck", "Peregrin Took"} <= doers(battles, "shoots")


def test_grima_deploys_among_the_enemy_only_with_saruman():
    enemy = f"Captain of Minas Tirith; 6x {MAN}"
    assert count(replays(f"Saruman; Grima Wormtongue; 4x {ORC}", enemy, 4), "appears", how="infiltrates") == 4
    assert not count(replays(f"Grima Wormtongue; 4x {ORC}", enemy, 4), "appears")


def test_the_wolves_scout_ahead_and_one_side_always_has_first_priority_in_a_maelstrom():
    wolves = listed("wolves-of-isengard")
    battles = replays(wolves, "minas-tirith", 3, scenario="Domination")
    assert 0 < max(count([data], "does", act="scouts ahead") for data in battles) <= 6
    result = m.battle(wolves, "minas-tirith", trials=8, scenario="Hold Ground")
    firsts = [next(steps(result.replay(number).data, "turn"))["priority"] for number in range(1, 9)]
    assert len(set(firsts)) == 1


def test_an_ambush_is_sprung_in_the_third_turn():
    horde = with_bonus("Buhrdur's Horde", "Buhrdur", "2x Angmar Orc Captain", "9x Angmar Orc Warrior")
    battles = replays(horde, "minas-tirith", 4, scenario="To the Death", table="dense")
    assert {step["turn"] for data in battles for step in steps(data, "appears", how="ambushes")} == {3}


def test_the_dwarves_place_two_mirrors():
    battles = replays(listed("kingdom-of-khazad-dum"), "mordor", 2, scenario="Domination")
    assert count(battles, "places", range=6) == 2 * 2


def test_a_looter_finds_a_trinket_on_a_six():
    battles = replays("3x F9 S9 A1 D9 + Loot the Bodies", "12x F1 D1", 30, scenario="To the Death", table="open")
    kills = sum(count(battles, "lost", how="struck down", by=looter) for looter in range(3))
    assert count(battles, "does", act="finds a trinket") / kills == near(1 / 6, kills)


def test_isildur_takes_up_the_shards_only_once_elendil_has_fallen():
    battles = replays("Elendil + D1 + W1 + Fate0 + F1; Isildur, Prince of Numenor + D10", f"8x {ORC}", width=4, **OPEN)
    assert count(battles, "does", act="takes up the shards")
    for data in battles:
        for taken in steps(data, "does", act="takes up the shards"):
            assert any(fallen["turn"] <= taken["turn"] for fallen in steps(data, "lost", model=0))


def carriers(army):
    battles = replays(army, "2x F1 S1 D10 W9 Mv1", 4, scenario="Retrieval", table="open", turns=8)
    return [(data, step) for data in battles for step in steps(data, "marker", status="carried")]


def test_a_beast_carries_nothing_unless_its_army_list_says_so():
    assert not carriers("6x Wild Warg")
    assert carriers(with_bonus("Wolf Pack of Angmar", "6x Wild Warg"))


@pytest.mark.parametrize(("rider", "gets_down"), [("Rider of Rohan", False), ("Knight of Minas Tirith", True)])
def test_only_an_expert_rider_lifts_an_object_from_the_saddle(rider, gets_down):
    carried = carriers(f"6x {rider}")
    assert carried
    for data, step in carried:
        assert any(steps(data, "state", model=step["model"], mounted=False)) == gets_down


def test_a_free_point_for_shooting_helps_a_shot():
    """Without it, a 4+ To Hit and a 4+ To Wound slay a quarter of the time."""
    archer = "Sv4 + Hero + bow"
    options = {"route": "open 12", "turns": 1, "stances": HOLDING, "trials": 4000}
    plain, aided = (m.battle(f"{archer}{rule}", "D2", **options).mean("b_losses") for rule in ("", " + Lethal Aim"))
    assert plain == near(1 / 4, 4000)
    assert aided == near(3 / 6 * 4 / 6 + 1 / 6 * 3 / 6, 4000)


def test_model_text_with_an_army_bonus_breaks_as_that_army_does():
    uruks = with_bonus("Muster of Isengard", "9x Uruk-hai Warrior")
    assert [data["armies"][0]["break_point"] for data in replays(uruks, "F3", 1)] == [6]


@pytest.mark.parametrize(("scenario", "drops"), [("Convergence", False), ("Seize the Prizes", True)])
def test_compel_takes_an_object_from_its_bearer_unless_it_is_an_heirloom(scenario, drops):
    battles = replays("3x Saruman the White + A1 + S1", "8x F1 S1 D10 W9", 12, scenario=scenario, table="open")
    pairs = [pair for data in battles for pair in pairwise(data["steps"])]
    assert any(cast["step"] == "casts" and then.get("status") == "lying" for cast, then in pairs) == drops


def test_a_replay_says_when_an_heirloom_transfixes_its_bearer():
    battles = replays("8x F1 S1 D10 W9", "8x F1 S1 D10 W9", 12, scenario="Convergence", table="open")
    transfixed = 0
    for data in battles:
        bearers = set()
        for step in data["steps"]:
            if step.get("status") == "carried":
                bearers.add(step["model"])
            if step.get("act") == "is transfixed by an heirloom":
                assert step["model"] in bearers
                transfixed += 1
    assert transfixed > 5
