"""Scenes of one turn, in each of which a player at the table would see the right move at once."""

import numpy as np
import pytest
from test_player_care import with_weights
from test_rules_read_blind import BASE, MIDDLE, at, broken, lost, position

import mesbg_stats as m
from mesbg_stats.battles.compiled.records.log import Event
from mesbg_stats.battles.compiled.records.state import MarkerStatus, Place
from mesbg_stats.battles.playing import play
from mesbg_stats.combat.compiled.codes import Action

CAPTAIN = "Captain of Minas Tirith"
WARRIOR = "Warrior of Minas Tirith"
SLOW = "F3 D5 + Mv1"
OURS = 0
THEIRS = 1


def far_off(count, y=22):
    """Models that only keep their army from being small, or Broken."""
    return [at(SLOW, x - count / 2, y) for x in range(count)]


def scene(a, b, scenario="To the Death!", pieces=(), markers=()):
    texts, start = position(a, b, pieces, scenario=scenario, table="open")
    start["anyone_has_charged"] = True
    for marker, changes in zip(start["markers"], markers, strict=False):
        marker.update(changes)
    return m.battle(*texts, start=start, trials=1, turns=12).replay(1).matchup


def turns(matchup, first, last_turn=2, **weights):
    """The scene is played many times. These are the times that one side moved first."""
    matchup = with_weights(matchup, weights)
    played = [play(matchup, range(number, number + 1), 1, watch=True, last_turn=last_turn) for number in range(1, 121)]
    kept = [each for each in played if each.steps[each.steps["event"] == Event.TURN][0]["detail"] == first]
    assert len(kept) > 30
    assert not any(each.refused for each in kept)
    return kept


def share_with(played, event, detail=None):
    """Of some turns, those in which our first model did something."""

    def happened(steps):
        steps = steps[(steps["event"] == event) & (steps["model"] == 0)]
        return len(steps) > 0 if detail is None else detail in steps["detail"]

    return np.mean([happened(each.steps) for each in played])


def first_models(played):
    return np.array([each.position.troops.figures[0] for each in played])


def test_a_hero_that_is_wedged_between_two_enemies_charges_them():
    hemming = [at(SLOW, x, y) for x, y in ((-0.99, -0.15), (0.99, -0.15), (0, -0.99))]
    touching = [at("F1 S1 D1", x, np.sqrt(0.99**2 - x**2)) for x in (-0.55, 0.55)]
    matchup = scene([at(CAPTAIN, 0, 0), *hemming], [*touching, *far_off(8)])
    assert share_with(turns(matchup, OURS), Event.CHARGES) == 1


def test_a_hero_charges_before_its_warriors_take_every_place():
    ring = [(1.1, 2.9), (-1.1, 2.9), (2.1, 4.5), (-2.1, 4.5), (1.1, 6.3), (-1.1, 6.3)]
    friends = [at(CAPTAIN, 0, 0), *(at(WARRIOR, x, y) for x, y in ring)]
    matchup = scene(friends, [at(SLOW, 0, 4.5), *far_off(8)])
    assert share_with(turns(matchup, OURS), Event.CHARGES) == 1
    assert share_with(turns(matchup, OURS, first_pick=1000), Event.CHARGES) == 0


def test_a_hero_keeps_its_might_when_it_throws_at_a_warrior():
    thrower = at("Captain of Rohan + throwing spears", 0, 0)
    matchup = scene([thrower, *far_off(8, -22)], [at(SLOW, 0, 4), *far_off(20)])

    def might_left(**weights):
        played = turns(matchup, OURS, duel_might=0, strike_might=0, declaring=100, **weights)
        assert share_with(played, Event.SHOOTS) == 1
        return np.mean([each.position.troops.models[0].might for each in played])

    assert might_left() > 1.9 > might_left(shot_might=1000) + 0.1


def test_the_hero_of_a_broken_army_goes_back_to_call_stand_fast():
    warriors = [at("F3 D5 C8", -9, y) for y in range(-2, 3)]
    matchup = scene(broken(at(CAPTAIN, 0, 0), *warriors), far_off(8))

    def fled(**weights):
        return np.mean([(each.steps["event"] == Event.LOST).sum() for each in turns(matchup, OURS, **weights)])

    assert fled() < fled(stand_fast=0, shelter=0) / 3


def test_a_guard_charges_the_enemy_that_would_destroy_its_supply():
    raider = at("F5 D7 + Mv1", -BASE, -12)
    bait = at("F1 S1 D1 + Mv1", 4, -13)
    matchup = scene([at(WARRIOR, 1.5, -14), *far_off(8, -22)], [raider, bait, *far_off(8)], "Destroy the Supplies")

    def destroyed(**weights):
        markers = [each.position.state.markers[:6] for each in turns(matchup, OURS, **weights)]
        return np.mean([(each["status"] == MarkerStatus.GONE).any() for each in markers])

    assert destroyed() == 0
    assert destroyed(wrecker=0) == 1


def test_a_model_fights_the_guard_of_a_marker_from_where_it_touches_that():
    friends = [at("F7 S7 D7 A3", -4, 0.5), *far_off(8, -22)]
    matchup = scene(friends, [at("F1 S1 D1 + Mv1", 0, BASE), *far_off(8)], "Capture & Control")
    captured = [each.position.state.markers[0]["side"] == OURS for each in turns(matchup, OURS)]
    assert np.mean(captured) > 0.8


def test_a_general_calls_a_heroic_move_to_get_away_from_a_monster():
    friends = [at(CAPTAIN, 0, 0, wounds=1, fate=0), *(at(WARRIOR, x, -8) for x in range(-3, 4))]
    matchup = scene(friends, [at("F9 S9 D9 A4 W9", 0, 3), *far_off(20)])

    def deaths(**weights):
        return np.mean(first_models(turns(matchup, THEIRS, **weights))["place"] == Place.LOST)

    assert deaths() < deaths(escape_move=0) / 2


def test_a_hero_that_is_hemmed_in_calls_no_heroic_move_for_charges_beyond_its_call():
    hemming = [at(SLOW, 1.3 * np.cos(way), 1.3 * np.sin(way)) for way in np.arange(6) * np.pi / 3]
    riders = [at("Rider of Rohan", x, 3.5) for x in (-3, -1, 1, 3)]
    runners = [at("F3 D4 + Mv10", x, 11) for x in (-3, -1, 1, 3)]
    matchup = scene([at("Captain of Rohan + horse", 0, 0), *hemming, *riders], [*runners, *far_off(8)])

    def calls(**weights):
        return share_with(turns(matchup, THEIRS, heroic_move=100, **weights), Event.HEROIC, Action.MOVE)

    assert calls() == 0
    assert calls(blocked_leash=100) == 1


def test_a_carrier_keeps_out_of_the_reach_of_a_rider_that_is_not_the_nearest_enemy():
    friends = [at(WARRIOR, 0, 0), *(at(SLOW, 8 + x, -4) for x in range(6))]
    enemies = [at("F3 D5 + Mv1", -7, 0), at("F5 D5 + horse", 10, 3), *far_off(8)]
    carried = {"status": "carried", "carried_by": "a1", "at": [MIDDLE, MIDDLE]}
    matchup = scene(friends, enemies, "Treasure Hoard", markers=[carried])
    for each in turns(matchup, OURS):
        steps = each.steps[(each.steps["event"] == Event.MOVES) & (each.steps["model"] == 0)]
        assert np.hypot(steps[-1]["x"] - 10, steps[-1]["y"] - 3) > 10 + BASE / 2 + 0.79


def test_a_banner_keeps_well_behind_a_line_that_the_enemy_can_charge():
    line = [at(WARRIOR, x, -1.5) for x in (-3, -2, -1, 1, 2, 3)]
    matchup = scene([at(f"{WARRIOR} + banner", 0, 0), *line], [at("F3 D5", x, 9) for x in range(-3, 4)])

    def lead(**weights):
        """Of the banner, over the foremost of its friends."""
        steps = turns(matchup, OURS, halt=0, outrun=0, peril=0, **weights)[0].steps
        ends = {step["model"]: step["y"] for step in steps[steps["event"] == Event.MOVES]}
        return ends[0] - max(ends[1 + number] for number in range(len(line)))

    assert lead() < -1.5 < lead(keeps_behind=0)


def test_an_army_that_is_behind_on_points_does_not_make_the_kill_that_ends_the_game():
    friends = [at("F7 S7 D7 A3", x, 0) for x in range(-6, 7)]
    places = [(0, 4.5), (-13, 1), (13, 1), *((x, 13.5) for x in range(-4, 4))]
    enemies = [*(at(f"{SLOW} + Fearless", x, y) for x, y in places), *[lost(SLOW)] * 29]
    markers = [{"at": [MIDDLE + x, MIDDLE + y]} for x, y in ((0, -1.5), (-13, 2.5), (13, 2.5), (-3, 15), (3, 15))]
    matchup = scene(friends, enemies, "Domination", markers=markers)

    def ended(**weights):
        return np.mean([(each.steps["event"] == Event.LOST).any() for each in turns(matchup, OURS, **weights)])

    assert ended() < 0.2 < 0.8 < ended(sparing=0)


@pytest.mark.usefixtures("units")
def test_a_free_point_goes_on_a_march_while_no_enemy_is_near():
    friends = [at("Aragorn (Strider)", 0, -15), *(at(WARRIOR, x, -17) for x in range(-2, 3))]
    played = turns(scene(friends, far_off(8)), OURS)
    assert share_with(played, Event.HEROIC, Action.MARCH) == 1
    assert all(each.position.troops.models[0].might == 3 for each in played)


@pytest.mark.usefixtures("units")
def test_a_flier_goes_round_a_wood_that_hides_its_prey():
    wood = {"kind": "woods", "centre": [MIDDLE, MIDDLE], "size": [14, 5]}
    enemies = [at(SLOW, x, 3.5) for x in range(-2, 3)]
    matchup = scene([at("Great Eagle", 0, -4), *far_off(4, -22)], enemies, pieces=[wood])
    assert share_with(turns(matchup, OURS, last_turn=3), Event.CHARGES) == 1
