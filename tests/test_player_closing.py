"""Scenes in which the right move is plain, and the way to it is not."""

import numpy as np
import pytest
from test_player_scenes import CAPTAIN, OURS, SLOW, THEIRS, WARRIOR, far_off, first_models, scene, share_with, turns
from test_rules_read_blind import BASE, MIDDLE, at

from mesbg_stats.battles.compiled.records.log import Event
from mesbg_stats.combat.compiled.codes import Action


def building(x, y, width, depth):
    return {"kind": "building", "centre": [MIDDLE + x, MIDDLE + y], "size": [width, depth]}


@pytest.mark.parametrize("degrees", [0, 27, 45, 110, 200, 315])
def test_a_charge_is_found_at_full_stretch_through_a_gap_of_one_base(degrees):
    way = np.exp(1j * np.radians(degrees))
    gap = [way * complex(3, hand * (BASE + 0.02)) for hand in (-1, 1)]
    target = way * (5.97 + BASE)
    friends = [at(CAPTAIN, 0, 0), *(at(SLOW, each.real, each.imag) for each in gap)]
    enemies = [at(SLOW, target.real, target.imag), *far_off(8)]
    bait = way * (5.99 + 2 * BASE)  # the target charges it first, and the player uses the flood once there is a fight
    matchup = scene([*friends, at(SLOW, bait.real, bait.imag)], enemies)
    assert share_with(turns(matchup, THEIRS), Event.CHARGES) == 1


def test_a_charge_is_found_at_a_narrow_place_between_two_buildings():
    pieces = [building(-2.65, 3, 4, 4), building(2.65, 3, 4, 4)]
    matchup = scene([at(CAPTAIN, -1, -2), *far_off(8, -22)], [at(SLOW, 0, 2), *far_off(8)], pieces=pieces)
    assert share_with(turns(matchup, OURS), Event.CHARGES) == 1
    assert share_with(turns(matchup, OURS, berths=0), Event.CHARGES) == 0


def test_a_hero_finds_its_way_to_a_fight_out_of_a_yard():
    yard = [building(0, 2, 9, 2), building(-3.5, -1.5, 2, 5), building(3.5, -1.5, 2, 5)]
    matchup = scene([at(CAPTAIN, 0, 0), *far_off(8, -22)], [at(SLOW, 0, 5), *far_off(8)], pieces=yard)
    assert share_with(turns(matchup, OURS, last_turn=7, shelter=0), Event.CHARGES) == 1


def test_a_rider_on_the_march_lets_his_warriors_keep_up():
    warriors = [at(WARRIOR, x, -19) for x in range(-3, 4)]
    matchup = scene([at(f"{CAPTAIN} + horse", 0, -16), *warriors], far_off(8))

    def moved(**weights):
        played = turns(matchup, OURS, declaring=0, shelter=0, keep_pace=0, outrun=0, **weights)
        assert share_with(played, Event.HEROIC, Action.MARCH) == 1
        return (played[0].position.troops.figures["y"][1:8] > -15).sum()

    assert moved() == len(warriors)


def test_a_hero_does_not_charge_out_alone_at_an_army():
    line = [at("F4 S4 D6", x, 9) for x in range(-7, 8)] + [at("F4 S4 D6", x, 10) for x in range(-7, 8)]
    matchup = scene([at(f"{CAPTAIN} + horse", 0, 0), *far_off(20, -22)], line)
    assert share_with(turns(matchup, OURS, shelter=0), Event.CHARGES) == 0
    assert share_with(turns(matchup, OURS, shelter=0, peril=0), Event.CHARGES) == 1


def test_a_model_that_has_just_lifted_a_treasure_takes_it_away_from_the_enemy():
    friends = [at(WARRIOR, 0, -BASE), *far_off(8, -22)]
    lying = {"status": "lying", "at": [MIDDLE, MIDDLE]}
    matchup = scene(friends, [at("F3 D5", 0, 6), *far_off(8)], "Treasure Hoard", markers=[lying])
    carriers = first_models(turns(matchup, OURS))
    assert carriers["carries"].all()
    assert (carriers["y"] < -3).all()


def test_an_evil_archer_does_not_shoot_past_its_own_hero():
    friends = [at("Mordor Orc Warrior + Orc bow", 0, 0), at("Mordor Orc Captain + Mv1", 0, 5), *far_off(8, -22)]
    matchup = scene(friends, [at(SLOW, 0, 10), *far_off(8)])

    def shots(**weights):
        played = turns(matchup, OURS, lend_a_hand=0, advance=0, seeker=1000, **weights)
        return sum((each.steps["event"] == Event.SHOOTS).sum() for each in played)

    assert shots() == 0 < shots(spare_heroes=0)
