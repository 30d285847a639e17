"""Who the player sends where, and whom it keeps safe. Each tactic is compared with the same player without it."""

import numpy as np
import pytest
from test_player import steps_of
from test_rules_read_blind import at, watch

from mesbg_stats.battles.compiled.records.log import Event
from mesbg_stats.battles.playing import play
from mesbg_stats.battles.setup.field import Field
from mesbg_stats.battles.setup.matchup import Matchup
from mesbg_stats.battles.setup.weights import default_weights
from mesbg_stats.combat.compiled.codes import Action

ORCS = "Mordor Orc Captain; 30x Mordor Orc Warrior + shield"


def ends(matchup, weights, turn, battles=96):
    """The first side's models that are on the table after a turn, over some battles."""
    matchup = matchup.with_players((weights, {}))
    last = matchup.setup.rosters[0].last
    played = (play(matchup, range(number, number + 1), 1, last_turn=turn) for number in range(1, battles + 1))
    return [each.position.troops.figures[:last] for each in played]


def test_riders_start_beyond_the_reach_of_foot():
    riders = "Captain of Rohan + horse; 10x Rider of Rohan"
    matchup = Matchup(riders, ORCS, Field(scenario="Domination", table="open"))

    def nearest_to_the_middle(weights):
        steps = steps_of(matchup.with_players((weights, {})), range(1, 9), 1)
        return abs(steps["y"][steps["event"] == Event.DEPLOYS]).min()

    assert nearest_to_the_middle({}) > 6 > nearest_to_the_middle({"riders_back": 0})


def test_a_banner_stays_by_the_fighting_while_others_go_to_markers(units):
    matchup = Matchup("field:minas-tirith", "field:muster-of-isengard", Field(scenario="Domination"))

    def strays(weights):
        armies = ends(matchup, weights, 6, battles=1920)
        banners = np.concatenate([each[each["banner"] & (each["place"] == 1)] for each in armies])
        return (np.hypot(banners["x"], banners["y"]) > 11).sum()

    assert strays({}) < 0.9 * strays({"banner_duty": 0})


def test_a_mounted_general_does_not_ride_alone_into_a_crowd():
    gondor = "Captain of Minas Tirith + horse; 20x Warrior of Minas Tirith + shield"
    matchup = Matchup(gondor, ORCS, Field(scenario="Hold Ground"))

    def early_deaths(weights):
        lost_on = play(matchup.with_players((weights, {})), range(1, 3841), 1).outcomes.general_lost_on[:, 0]
        return ((lost_on > 0) & (lost_on <= 5)).sum()

    assert early_deaths({}) < 0.8 * early_deaths({"peril": 0, "lesser_heroes": 0, "lone_riders": 0, "heroes_stay": 0})


def test_those_with_no_fight_to_join_march_on_to_the_marker():
    matchup = Matchup(ORCS, "Captain of Minas Tirith; 8x F3 D8 W2", Field(scenario="Hold Ground", table="open"))

    def at_the_marker(weights):
        return sum((np.hypot(each["x"], each["y"]) < 7).sum() for each in ends(matchup, weights, 6))

    assert at_the_marker({}) > at_the_marker({"surplus": 0})


def test_an_army_of_riders_calls_heroic_moves():
    matchup = Matchup("rohan", "mordor", Field(scenario="To the Death!"))

    def calls(weights):
        steps = steps_of(matchup.with_players((weights, {})), range(1, 49), 1)
        return ((steps["event"] == Event.HEROIC) & (steps["detail"] == Action.MOVE)).sum()

    assert calls({}) > 2 * calls({"riders_move": 0})


def test_a_caster_that_is_the_general_fights_less(units):
    matchup = Matchup("field:muster-of-isengard", "field:minas-tirith", Field(scenario="To the Death!"))

    def fights(weights):
        steps = steps_of(matchup.with_players((weights, {})), range(1, 289), 1)
        return ((steps["event"] == Event.FIGHTS) & (steps["model"] == matchup.setup.rosters[0].general)).sum()

    assert fights({}) < 0.95 * fights({"caster_back": 0, "caster_shelter": 1})


@pytest.mark.parametrize(("enemy", "calls"), [("F1 D1", True), ("F1 S1 D10 W20", False)])
def test_a_free_heroic_combat_is_called_only_if_it_could_succeed(units, enemy, calls):
    matchup = Matchup("Elendil", f"3x {enemy}", Field("open 2", turns=1))
    steps = steps_of(matchup, range(1, 13), 1)
    assert (steps["event"] == Event.HEROIC).any() == calls


def test_a_hero_with_no_might_left_has_the_kill_that_its_spear_shares():
    hero = "F10 S10 A6 Might1 + Hero"
    spear = "F1 S10 + spear"
    battles = watch([at(hero, 0, 0, might=0), at(spear, 0, -1)], [at("Mv1 F1 S1 D1", 0, 1.5)], 30)
    supported = [data for data in battles if any(step["step"] == "supports" for step in data["steps"])]
    kills = [step for data in supported for step in data["steps"] if step["step"] == "lost" and step["model"] == 2]
    assert len(kills) > 20
    assert {kill["by"] for kill in kills} == {0}


@pytest.mark.parametrize(("rule", "shoots"), [(" + Colossal Frame", True), ("", False)])
def test_a_good_archer_shoots_into_a_combat_only_at_an_enemy_that_stands_clear_of_it(units, rule, shoots):
    friends = [at("Ranger of Gondor + Mv1", 0, -12), at("F1 S1 D10 W9 + Mv1", 0, 1.5)]
    battles = watch(friends, [at(f"F5 D4 W9 + Berserk + Fearless{rule}", 0, 0)], 5)
    assert any(step["step"] == "shoots" for data in battles for step in data["steps"]) == shoots


@pytest.mark.parametrize(("rule", "throws"), [(" + Colossal Frame", True), ("", False)])
def test_a_charger_throws_into_a_combat_only_at_an_enemy_that_stands_clear_of_it(units, rule, throws):
    friends = [at("F3 D5 + throwing spears", 0, -5), at("F1 S1 D10 W9", 0, 1.5)]
    battles = watch(friends, [at(f"F5 D4 W9 + Mv1 + Berserk + Fearless{rule}", 0, 0)], 5)
    assert all(any(step["step"] == "charges" and step["model"] == 0 for step in data["steps"]) for data in battles)
    assert any(step["step"] == "shoots" for data in battles for step in data["steps"]) == throws


@pytest.mark.parametrize(("scenario", "weight"), [("Seize the Prizes", "fights_on"), ("Convergence", "guards_it")])
def test_a_mighty_hero_with_an_object_still_fights(scenario, weight):
    matchup = Matchup(
        "Boromir of Gondor + W8 + Mv8", "6x Mordor Orc Warrior + W3", Field(scenario=scenario, table="open")
    )

    def charges(weights):
        steps = steps_of(matchup.with_players(({"fights_on": 0, "guards_it": 0} | weights, {})), range(1, 49), 1)
        return ((steps["event"] == Event.CHARGES) & (steps["model"] == 0)).sum()

    assert charges({weight: default_weights()[weight]}) > 2 * charges({})
