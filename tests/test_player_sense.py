"""What any club player would see: where to deploy, when to wait, and whom to go after."""

import numpy as np
import pytest
from test_player import steps_of
from test_player_closing import building
from test_player_scenes import CAPTAIN, OURS, SLOW, WARRIOR, far_off, first_models, scene, share_with, turns
from test_rules_read_blind import MIDDLE, at, broken

from mesbg_stats.battles.compiled.records.log import Event
from mesbg_stats.battles.compiled.records.state import Place
from mesbg_stats.battles.playing import play
from mesbg_stats.battles.setup.field import Field
from mesbg_stats.battles.setup.matchup import Matchup

GREAT = "F6 S4 D7 A3 W3 Might3 Fate3 + Hero + horse"


def crowd(text, x, y, count):
    """In ranks of ten, from a point northwards."""
    return [at(text, x + 1.1 * (place % 10 - 4.5), y + 1.1 * (place // 10)) for place in range(count)]


def mean_place(played, number=0):
    figures = np.array([each.position.troops.figures[number] for each in played])
    return figures["x"].mean(), figures["y"].mean()


def depth_of_deployment(matchup, **weights):
    """How far from the middle line the first model starts."""
    matchup = matchup.with_players((weights, {}))
    steps = np.concatenate([play(matchup, range(n, n + 1), 1, watch=True, last_turn=1).steps for n in range(1, 25)])
    return abs(steps[(steps["event"] == Event.DEPLOYS) & (steps["model"] == 0)]["y"]).mean()


def test_an_army_of_bows_deploys_deep_unless_there_are_markers_to_take():
    sides = ("20x F3 D4 Sv3 + bow", "20x F3 D4")
    matchup = Matchup(*sides, Field(scenario="Lords of Battle", table="open"))
    assert depth_of_deployment(matchup) > 15
    assert depth_of_deployment(matchup, shooters_back=0) < 8
    assert depth_of_deployment(Matchup(*sides, Field(scenario="Domination", table="open"))) < 8


def test_a_hero_with_no_warband_does_not_start_on_the_middle_line():
    matchup = Matchup(CAPTAIN, "20x F3 D4", Field(scenario="Domination", table="open"))
    assert depth_of_deployment(matchup) > 4
    assert depth_of_deployment(matchup, lone_back=0) < 2


@pytest.mark.usefixtures("units")
def test_an_engine_is_set_up_well_away_from_the_enemy_s_zone():
    matchup = Matchup("Mordor Siege Bow; 6x F3 D5", "20x F3 D4", Field(scenario="Domination", table="open"))
    assert depth_of_deployment(matchup) > 15
    assert depth_of_deployment(matchup, engine_room=0) < depth_of_deployment(matchup) - 2


def test_foot_on_a_far_wing_come_to_their_archers_while_the_army_holds():
    friends = [*crowd("F3 D6", -15, -12, 10), *crowd("F3 D4 Sv3 + bow", 12, -12, 20)]
    matchup = scene(friends, crowd("F3 D4", 12, 8, 20))

    def east(**weights):
        figures = turns(matchup, OURS, **weights)[0].position.troops.figures[:30]
        return figures["x"][figures["x"] < 0].mean()

    assert east() > -12
    assert east(closes_up=0) == pytest.approx(-15)


def test_a_hero_on_his_last_wound_keeps_out_of_the_range_of_crossbows():
    friends = [at(CAPTAIN, 0, -18, wounds=1, fate=0), *crowd(WARRIOR, 0, -21, 10)]
    matchup = scene(friends, crowd("F3 D4 Sv3 + crossbow", 0, 10, 20))
    assert mean_place(turns(matchup, OURS, shelter=0))[1] < -16
    assert mean_place(turns(matchup, OURS, shelter=0, shot_peril=0))[1] > -14


def test_a_great_hero_rides_down_a_spent_general_that_is_alone():
    enemies = [at("Mordor Orc Captain", 16, 0, fate=0, might=0), *crowd(SLOW, -18, 8, 20)]
    matchup = scene([at(GREAT, 0, 0), *crowd(WARRIOR, 0, -4, 10)], enemies)
    assert mean_place(turns(matchup, OURS, shelter=0))[0] > 5
    assert mean_place(turns(matchup, OURS, shelter=0, hunting=0))[0] < 2


def test_a_mounted_hero_does_not_charge_a_whole_army_before_his_own_is_near():
    matchup = scene([at(GREAT, 0, 0), *crowd("F4 D6 A2 + shield", 0, -20, 50)], crowd("F3 D4", 0, 8, 40))
    assert share_with(turns(matchup, OURS, peril=1e-9), Event.CHARGES) == 0
    assert share_with(turns(matchup, OURS, peril=1e-9, too_soon=0), Event.CHARGES) == 1


def test_a_banner_does_not_charge_a_captain_to_pin_him():
    friends = [at(WARRIOR + " + banner", 0, 0), *crowd(WARRIOR, 0, -12, 10)]
    matchup = scene(friends, [at("Mordor Orc Captain", 0, 4), *far_off(20)], "Lords of Battle")
    careless = {"peril": 0, "shelter": 0}
    assert share_with(turns(matchup, OURS, **careless), Event.CHARGES) == 0
    assert share_with(turns(matchup, OURS, **careless, hero_pins=1), Event.CHARGES) == 1


def test_a_banner_that_dares_not_advance_goes_to_its_friends():
    friends = [at(WARRIOR + " + banner", 0, 0), *crowd(WARRIOR, -18, -8, 10)]
    matchup = scene(friends, crowd("F3 D4 + Mv10", 6, 11.2, 20), "Lords of Battle")
    assert mean_place(turns(matchup, OURS))[0] < -3
    assert mean_place(turns(matchup, OURS, rejoins=0))[0] > -1


def test_rough_ground_does_not_turn_a_warrior_from_its_marker():
    rough = {"kind": "rough ground", "centre": [MIDDLE, MIDDLE + 5], "size": [40, 8]}
    markers = [{"claimed_by": "a"}, {"claimed_by": "a"}, {}, {"claimed_by": "a"}, {"claimed_by": "a"}]
    friends = [at(WARRIOR, 3, 5), *far_off(8, -22)]
    matchup = scene(friends, [at(SLOW, 5.5, 4.5), *far_off(8, -18)], "Capture and Control", [rough], markers)
    assert mean_place(turns(matchup, OURS))[1] > 7
    assert mean_place(turns(matchup, OURS, balked=2))[1] < 6


def test_a_carrier_in_a_broken_army_keeps_within_a_stand_fast():
    friends = broken(at(f"{CAPTAIN} + Mv1", 0, 8), at(WARRIOR, 0, 12), *(at(SLOW, x, -22) for x in (-2, 0, 2)))
    carried = {"status": "carried", "carried_by": "a2", "at": [MIDDLE, MIDDLE + 12]}
    gone = [{"status": "gone"}] * 5
    matchup = scene(friends, crowd("F3 D4", 0, -1, 10), "Heirloom of Ages Past", markers=[carried, *gone])

    def apart(**weights):
        played = turns(matchup, OURS, **weights)
        return abs(complex(*mean_place(played, 0)) - complex(*mean_place(played, 1)))

    assert apart() < 7
    assert apart(near_a_hero=0) > 8


def test_a_carrier_does_not_end_a_game_that_it_would_not_win():
    friends = [at("F3 D5", 0, 23), *far_off(8, -10)]
    carried = {"status": "carried", "carried_by": "a1", "at": [MIDDLE, MIDDLE + 23]}

    def leaves(deliverer):
        delivered = [{"status": "delivered", "claimed_by": deliverer}] * 2
        matchup = scene(friends, far_off(8, -22), "Seize the Prizes", markers=[carried, *delivered])
        return np.mean(first_models(turns(matchup, OURS))["place"] == Place.ESCAPED)

    assert leaves("a") == 1
    assert leaves("b") == 0


def test_a_monster_does_not_queue_behind_a_great_friend_in_an_alley():
    friends = [at("Cave Troll", 0, -2.6), at("F9 S1 D9 A4 W9 + Hero + Monster", 0, 0), *far_off(8, -22)]
    enemies = [at("F1 S1 D9 W9 + Mv1", 0, 2.5), at("F1 S1 D9 W9 + Mv1", -1.1, 4), *far_off(8)]
    matchup = scene(friends, enemies, pieces=[building(-3, -0.5, 3, 4), building(3, -0.5, 3, 4)])
    troll = np.argmin(abs(matchup.start.troops.figures["y"][:10] + 2.6))
    assert abs(mean_place(turns(matchup, OURS), troll)[0]) > 4
    assert abs(mean_place(turns(matchup, OURS, round_stars=0), troll)[0]) < 1


def test_riders_on_their_way_to_a_place_stop_out_of_the_reach_of_foot():
    riders = [at("Rider of Rohan + no bow", x, -14) for x in range(-8, 9, 2)]
    matchup = scene(riders, crowd("F3 D4", 0, -2, 20), "Stake a Claim")

    def least_gap(**weights):
        figures = turns(matchup, OURS, **weights)[0].position.troops.figures[: len(riders)]
        return np.hypot(np.maximum(0, abs(figures["x"]) - 5), figures["y"] + 2).min() - 1.3

    assert least_gap() > 5.5 > least_gap(riders_wait=99)


def test_a_wraith_on_its_last_will_keeps_out_of_combat():
    wraith = at("F5 S4 D8 A2 Will9 + Hero + Will of Evil", 0, 0, will=1)
    matchup = scene([wraith, *crowd("F3 D4", 0, -4, 10)], [at("F1 S1 D1", 0, 4), *far_off(20)], "Lords of Battle")
    assert share_with(turns(matchup, OURS, shelter=0), Event.CHARGES) == 0
    assert share_with(turns(matchup, OURS, shelter=0, peril=0), Event.CHARGES) == 1


def test_a_monster_stands_beside_a_marker_and_not_on_it():
    matchup = scene([at("Cave Troll", 0, -4)], [at(SLOW, 0, 3.5), *far_off(8)], "Hold Ground")
    troll = first_models(turns(matchup, OURS, engage=-1000))
    assert np.all(np.hypot(troll["x"], troll["y"]) > troll["radius"] + 0.48)
    assert np.all(np.hypot(troll["x"], troll["y"]) < 4)


@pytest.mark.usefixtures("units")
def test_a_beast_s_friends_get_off_its_line_before_it_moves():
    matchup = Matchup("field:harad", "field:minas-tirith", Field(scenario="matched"))

    def friends_trampled(**weights):
        steps = steps_of(matchup.with_players((weights, {})), range(1, 481), 1)
        return ((steps["event"] == Event.TRAMPLES) & (steps["target"] < matchup.setup.rosters[0].last)).sum()

    assert friends_trampled() < 0.85 * friends_trampled(beast_lane=0)


@pytest.mark.usefixtures("units")
def test_the_palantir_is_not_spent_to_give_priority_away():
    matchup = Matchup("Saruman; 20x Uruk-hai Warrior", "30x F3 D6", Field(scenario="To the Death!"))
    steps = steps_of(matchup, range(1, 97), 1)
    turns_begin = np.flatnonzero(steps["event"] == Event.TURN)
    palantir = next(code for code, option in matchup.options.items() if str(option) == "Palantir")
    uses = np.flatnonzero((steps["event"] == Event.USES) & (steps["detail"] == palantir))
    assert len(uses) > 48
    assert set(steps["detail"][turns_begin[np.searchsorted(turns_begin, uses)]]) == {OURS}
