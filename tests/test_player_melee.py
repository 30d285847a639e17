"""Scenes of whom to charge, who is to do it, and which combat to fight first."""

import numpy as np
import pytest
from test_player_closing import building
from test_player_scenes import CAPTAIN, OURS, SLOW, WARRIOR, far_off, scene, share_with, turns
from test_rules_read_blind import at

from mesbg_stats.battles.compiled.records.log import Event

FIGHTER = "F3 S3 D6"


def steps_of(event, played):
    return played.steps[played.steps["event"] == event]


def east_at_the_start(matchup, numbers):
    return matchup.start.troops.figures["x"][numbers].tolist()


def test_a_combat_in_which_the_enemy_is_trapped_is_fought_first():
    alcove = [building(6.45, 2, 2, 2), building(9.55, 2, 2, 2), building(8, 3.55, 2, 2)]
    friends = [at(FIGHTER, -8, 0), at(FIGHTER, 8, 0), *far_off(8, -22)]
    matchup = scene(friends, [at(SLOW, -8, 2), at(SLOW, 8, 2), *far_off(8)], pieces=alcove)

    def fought_first(**weights):
        hubs = [steps_of(Event.DUEL, each)[0]["model"] for each in turns(matchup, OURS, **weights)]
        return set(east_at_the_start(matchup, hubs))

    assert fought_first() == {8}
    assert fought_first(springs_traps=0) == {-8}


def test_two_that_move_first_pin_an_enemy_each():
    enemies = [at("F5 D7 + Mv1", 0, 3.6), at("F5 D7 + Mv1", -3, 4), *far_off(8)]
    matchup = scene([at(FIGHTER, 0, 1.5), at(FIGHTER, 1, 0), *far_off(8, -22)], enemies)

    def targets(**weights):
        return east_at_the_start(matchup, steps_of(Event.CHARGES, turns(matchup, OURS, **weights)[0])["target"])

    assert targets() == [0, -3]
    assert targets(pin=0) == [0, 0]


def test_a_warrior_goes_a_little_further_to_fight_beside_a_friend():
    friends = [at(FIGHTER, 0, 0), at(SLOW, 4.4, 2.4), *far_off(8, -22)]
    matchup = scene(friends, [at(SLOW, -2.5, 3.5), at(SLOW, 3, 4), *far_off(8)])

    def targets(**weights):
        return east_at_the_start(matchup, steps_of(Event.CHARGES, turns(matchup, OURS, **weights)[0])["target"])

    assert targets() == [3]
    assert targets(shoulder=0) == [-2.5]


@pytest.mark.usefixtures("units")
def test_a_captain_that_has_warriors_does_not_pin_a_better_hero():
    friends = [at(CAPTAIN, 0, 0), *(at(WARRIOR, x, -12) for x in range(-3, 4))]
    matchup = scene(friends, [at("Lurtz", 0, 5), *far_off(20)])
    careless = {"peril": 0, "shelter": 0}
    assert share_with(turns(matchup, OURS, **careless), Event.CHARGES) == 0
    assert share_with(turns(matchup, OURS, hero_pins=1, **careless), Event.CHARGES) == 1


def test_a_banner_with_no_fighter_in_front_of_it_keeps_out_of_reach():
    friends = [at(f"{WARRIOR} + banner", 0, 0), *(at(WARRIOR, x, -21) for x in range(8))]
    matchup = scene(friends, [at("F3 D5", 0, 12), *far_off(8)])

    def charged(**weights):
        played = turns(matchup, OURS, outrun=0, peril=0, lead=99, **weights)
        return np.mean([len(steps_of(Event.CHARGES, each)) for each in played])

    assert charged() == 0
    assert charged(keeps_behind=0) == 1


@pytest.mark.usefixtures("units")
def test_a_hero_steps_off_the_line_that_a_beast_is_likely_to_take():
    column = [at(WARRIOR, x, y) for x in (-1, 0, 1) for y in (-1.2, -2.4)]
    matchup = scene([at(CAPTAIN, 0, 0), *column, *far_off(8, -22)], [at("War Mumak of Harad", 0, 10), *far_off(8)])

    def aside(**weights):
        moves = steps_of(Event.MOVES, turns(matchup, OURS, **weights)[0])
        return abs(moves[moves["model"] == 0]["x"]).max()

    assert aside() > 2 > 0.5 > aside(dodge=0)


def test_a_warrior_is_sent_to_a_guarded_marker_though_a_hero_is_nearer():
    friends = [at(CAPTAIN, 0, -4), *(at(WARRIOR, x, -8.5) for x in range(-4, 5))]
    matchup = scene(friends, [*(at(SLOW, x, 6) for x in range(-3, 4)), *far_off(8)], "Capture & Control")

    def hero_took_it(**weights):
        played = turns(matchup, OURS, shelter=0, **weights)
        return np.mean([0 in steps_of(Event.MARKER, each)["model"] for each in played])

    assert hero_took_it() == 0
    assert hero_took_it(heroes_stay=0, hero_errand=0) == 1
