"""Scenes in which a costly model must count what the enemy can do next, and must not take fright for nothing."""

import numpy as np
import pytest
from test_player_course import mean_place
from test_player_scenes import CAPTAIN, OURS, SLOW, THEIRS, WARRIOR, far_off, scene, share_with, turns
from test_rules_read_blind import BASE, at

from mesbg_stats.battles.compiled.records.log import Event
from mesbg_stats.combat.compiled.codes import Action


def test_a_hero_with_no_friend_near_does_not_charge_a_warband_that_could_surround_it():
    warband = [at("F4 S4 D6", 1.1 * file, y) for file in range(-3, 4) for y in (5.5, 6.6)]
    matchup = scene([at("F5 S4 D5 A2 W3 Fate3 Might2 + Hero", 0, 0), *far_off(12, -22)], [*warband, *far_off(8)])

    def charges(**weights):
        return share_with(turns(matchup, OURS, shelter=0, **weights), Event.CHARGES)

    assert (charges(), charges(pile_in=0)) == (0, 1)


def test_a_captain_among_his_warriors_stops_out_of_the_reach_of_one_that_would_slay_him():
    ranks = [at(WARRIOR, x, y) for x in (-3, -2, -1, 1, 2, 3) for y in (0, -1)]
    matchup = scene([at(CAPTAIN, 0, 0), *ranks], [at("F8 S8 D7 A4 W3 + Mv5", 0, 10), *far_off(12)])

    def fights(**weights):
        return share_with(turns(matchup, OURS, shelter=0, **weights), Event.FIGHTS)

    assert (fights(), fights(stalked=0)) == (0, 1)


def test_a_captain_does_not_ride_round_an_enemy_into_the_reach_of_its_friends():
    friends = [at(f"{CAPTAIN} + horse", 0, -3), at(WARRIOR, 0, 0), *far_off(8, -22)]
    reserve = [at("F5 S5 D6 A2 + Mv3", 1.1 * file, 5.8) for file in range(-2, 3)]
    matchup = scene(friends, [at("F3 D5", 0, BASE), *reserve, *far_off(8)])

    def reaches(**weights):
        return mean_place(turns(matchup, OURS, shelter=0, first_pick=999, **weights))[1]

    assert reaches() < BASE < reaches(behind_nerve=1000)


@pytest.mark.parametrize(("is_hemmed_in", "calls"), [(True, 0), (False, 1)])
def test_a_heroic_move_is_called_to_get_away_only_if_there_is_a_way_out(is_hemmed_in, calls):
    apart = 1.3 if is_hemmed_in else 12
    friends = [at(SLOW, -apart * np.sin(way), apart * np.cos(way)) for way in np.arange(1, 6) * np.pi / 3]
    matchup = scene([at(CAPTAIN, 0, 0, wounds=1, fate=0), *friends], [at("F9 S9 D9 A4 W9", 0, 2), *far_off(20)])
    assert share_with(turns(matchup, THEIRS), Event.HEROIC, Action.MOVE) == calls


def test_a_great_fighter_does_not_run_from_a_slight_peril():
    runners = [at("F4 S5 D6 + Mv10", 1.1 * file, 8) for file in range(-2, 2)]
    matchup = scene([at("F6 S4 D6 A3 W3 Fate1 + Hero", 0, 0), *far_off(12, -22)], [*runners, *far_off(8)])

    def ends_at(**weights):
        return mean_place(turns(matchup, OURS, shelter=0, **weights))[1]

    assert ends_at(fighters_flight=0) < -5 < -1 < ends_at()


def test_a_hero_that_supports_a_warrior_keeps_most_of_its_might():
    friends = [at("F3 D6 W2 Might3 + Hero + spear", 0, -1), at("F3 D7", 0, 0), *far_off(40, -22)]
    played = turns(scene(friends, [at(SLOW, 0, 1.5), *far_off(40)]), OURS, hang_back=99)
    assert share_with(played, Event.SUPPORTS) == 1
    assert np.mean([each.position.troops.models[0].might for each in played]) > 2.6


@pytest.mark.usefixtures("units")
def test_a_caster_that_is_the_general_comes_on_with_its_army_while_it_is_safe():
    friends = [at("Saruman", 0, -10), *(at(WARRIOR, x, -6) for x in range(-4, 5))]
    assert mean_place(turns(scene(friends, far_off(12, 14)), OURS))[1] > -5


def test_a_captain_gets_away_from_a_monster_by_charging_a_warrior_behind_him():
    enemies = [at("F8 S8 D7 A4 W3 + Mv3", 0, 3), at(SLOW, 0, -6), *far_off(12)]
    matchup = scene([at(CAPTAIN, 0, 0), *far_off(12, -22)], enemies)

    def charges(**weights):
        return share_with(turns(matchup, OURS, shelter=0, **weights), Event.CHARGES)

    assert (charges(), charges(way_out=0)) == (1, 0)
