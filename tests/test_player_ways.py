"""How the player gets its models to their work. Each tactic is compared with the same player without it."""

import numpy as np
import pytest
from test_player import matched, steps_of
from test_player_jobs import ORCS, ends
from test_rules_read_blind import MIDDLE, at, position

import mesbg_stats as m
from mesbg_stats.battles.compiled.records.log import Event
from mesbg_stats.battles.compiled.records.state import Place
from mesbg_stats.battles.playing import play
from mesbg_stats.battles.setup.field import Field
from mesbg_stats.battles.setup.matchup import Matchup

CAPTAIN = "Captain of Minas Tirith"
HASTY = {"charge_window": 2, "more_tries": 0, "both_hands": 0, "swerves": 2, "squeeze": 0}


def standing(matchup, weights, turn):
    figures = np.concatenate(ends(matchup, weights, turn))
    return figures[figures["place"] == Place.ON_TABLE]


def test_a_horde_that_searches_harder_makes_more_charges():
    matchup = Matchup("40x Mordor Orc Warrior", "12x F5 D9 W5", Field("open 6", turns=4))

    def charges(weights):
        return (steps_of(matchup.with_players((weights, {})), range(1, 49), 1)["event"] == Event.CHARGES).sum()

    assert charges({}) > 1.05 * charges(HASTY)


def piece(kind, x, y, width, depth):
    return {"kind": kind, "centre": [MIDDLE + x, MIDDLE + y], "size": [width, depth]}


def moves_to_contact(walker, enemy, pieces, weights=None):
    """The moves that a model takes to reach an enemy that stands still."""
    texts, start = position([walker], [enemy], pieces)
    matchup = m.battle(*texts, start=start, turns=20, trials=1).replay(1).matchup
    events = steps_of(matchup.with_players((weights or {}, {}), ("advance", "hold")), range(1, 2), 1)["event"].tolist()
    return events[: events.index(Event.FIGHTS)].count(Event.ACTIVATES)


def test_a_rider_leaves_a_long_strip_of_rough_ground_by_its_side():
    scene = (at("Knight of Minas Tirith", 0, -8), at("F1 S1", 0, 21), [piece("rough ground", 0, 4, 4, 28)])
    assert moves_to_contact(*scene) < moves_to_contact(*scene, {"good_going": 0})


COURTYARD = [piece("building", 0, 3, 14, 3), piece("building", -5.5, -2, 3, 7), piece("building", 5.5, -2, 3, 7)]


@pytest.mark.parametrize("model", ["Warrior of Minas Tirith + shield", "Knight of Minas Tirith", "Cave Troll"])
@pytest.mark.parametrize(
    "pieces",
    [[piece("woods", 0, 8, 10, 10)], [piece("rough ground", 0, 8, 10, 10)], COURTYARD],
    ids=["in woods", "in rough ground", "behind a courtyard"],
)
def test_an_enemy_that_stands_still_is_reached(model, pieces):
    assert moves_to_contact(at(model, 0, -10), at("F1 S1 W9", 0, 8), pieces) <= 7


@pytest.mark.parametrize("x", [-4, -1, 2, 4.7])
@pytest.mark.parametrize("from_the_bank", [0.001, 0.04])
def test_a_model_on_the_bank_of_a_pond_walks_round_it(x, from_the_bank):
    walker = at("Warrior of Minas Tirith + shield", x, -2 - from_the_bank)
    assert moves_to_contact(walker, at("F1 S1", 0, 9), [piece("deep water", 0, 2, 12, 8)]) <= 4


def test_a_crowd_gets_further_if_those_in_front_move_first():
    matchup = Matchup(f"{ORCS}; {ORCS}", "minas-tirith", Field(scenario="Divide & Conquer"))

    def distance_from_the_middle(weights):
        figures = standing(matchup, weights, 2)
        return np.hypot(figures["x"], figures["y"]).mean()

    assert distance_from_the_middle({}) < distance_from_the_middle({"give_way": 0})


def test_supplies_are_not_guarded_while_the_enemy_is_far_off():
    matchup = Matchup(ORCS, "12x Dwarf Warrior", Field(scenario="Destroy the Supplies", table="open"))

    def at_home(weights):
        return (abs(standing(matchup, weights, 1)["y"]) > 10).sum()

    assert at_home({}) < at_home({"garrison_reach": 100})


def test_an_army_that_shoots_well_still_races_for_the_prizes():
    rangers = "Captain of Minas Tirith; 16x Ranger of Gondor; 16x Warrior of Minas Tirith + shield"
    matchup = Matchup(rangers, ORCS, Field(scenario="Seize the Prizes", table="open"))

    def distance_from_the_middle(weights):
        return abs(standing(matchup, weights, 2)["y"]).mean()

    assert distance_from_the_middle({}) < distance_from_the_middle({"races": 0})


def test_one_model_is_enough_to_turn_a_marker_that_no_enemy_is_near():
    matchup = Matchup(ORCS, ORCS, Field(scenario="Capture & Control", table="open"))

    def at_the_back(weights):
        return (abs(standing(matchup, {"escort": 1, **weights}, 1)["y"]) > 8).sum()

    assert at_the_back({}) < 0.8 * at_the_back({"lone_errand": 0})


def test_a_ringwraith_searches_the_marker_that_it_stands_by(units):
    matchup = Matchup("field:the-black-riders", "field:minas-tirith", Field(scenario="Heirloom of Ages Past"))

    def searches(weights):
        player = matchup.with_players((weights, {}))
        played = [play(player, range(number, number + 1), 1, watch=True, last_turn=4) for number in range(1, 385)]
        steps = np.concatenate([each.steps for each in played])
        is_ours = (steps["model"] >= 0) & (steps["model"] < player.setup.rosters[0].last)
        return (steps["event"][is_ours] == Event.MARKER).sum()

    assert searches({}) > 1.05 * searches({"on_the_spot": 0})


def test_a_caster_spends_less_will_on_plain_warriors(units):
    matchup = Matchup("field:the-black-riders", "field:minas-tirith", Field(scenario="To the Death!"))

    def casts_at_warriors(weights):
        steps = steps_of(matchup.with_players((weights, {})), range(1, 961), 1)
        targets = steps["target"][steps["event"] == Event.CASTS]
        return (~np.isin(targets, matchup.setup.callers[: matchup.setup.rosters[1].last_caller])).sum()

    assert casts_at_warriors({}) < 0.9 * casts_at_warriors({"petty": 0})


def test_heroes_die_with_less_might_unspent():
    def might_of_the_dead(weights):
        steps = steps_of(*matched(weights, "To the Death!", battles=768))
        return steps["might"][steps["event"] == Event.LOST].sum()

    assert might_of_the_dead({}) < might_of_the_dead({"dying_might": 0})


def first_turn(a, b, weights, pieces=(), **field):
    """The first army's steps in one turn of 20 battles from a position. The second army holds."""
    texts, start = position(a, b, pieces, **field)
    start["anyone_has_charged"] = True
    matchup = m.battle(*texts, start=start, turns=12, trials=1).replay(1).matchup
    matchup = matchup.with_players((weights, {}), ("", "hold"))
    played = [play(matchup, range(number, number + 1), 1, watch=True, last_turn=2) for number in range(1, 21)]
    steps = np.concatenate([each.steps for each in played])
    return steps[(steps["model"] >= 0) & (steps["model"] < len(a))]


def test_an_archer_holds_its_fire_to_destroy_a_supply():
    scene = ([at("Warrior of Minas Tirith + bow", 0, 10), at(CAPTAIN, 20, -22)], [at("F1 S1 W9", 20, 22)])

    def destroyed(weights):
        steps = first_turn(*scene, weights, scenario="Destroy the Supplies", table="open")
        return (steps["event"] == Event.MARKER).sum()

    assert destroyed({}) == 20
    assert destroyed({"holds_fire": 0}) == 0


def test_the_model_that_can_reach_a_marker_through_the_ground_is_the_one_sent():
    scene = ([at("F3", 0, -5), at("F3", 6.5, 0)], [at("F1 S1 W9", -22, 22)])
    woods = [piece("woods", 0, -3, 3, 6)]

    def touches(weights):
        steps = first_turn(*scene, weights, woods, scenario="Capture & Control", table="open")
        return ((steps["event"] == Event.MARKER) & (steps["x"] == 0) & (steps["y"] == 0)).sum()

    assert touches({}) == 20
    assert touches({"heavy_going": 0}) == 0


def test_a_hero_with_nobody_to_wait_for_goes_on():
    army = [at("Dwarf Captain", 0, -3), *[at("Dwarf Warrior", x, 23) for x in range(12, 22, 2)]]
    enemy = [at("Uruk-hai Captain", 0, 4.5), at("Uruk-hai Warrior", 1.2, 4.5)]

    def furthest(weights):
        steps = first_turn(army, enemy, weights)
        return steps["y"][(steps["event"] == Event.MOVES) & (steps["model"] == 0)].max()

    assert furthest({}) > 1
    assert furthest({"forlorn": 1}) < -2
