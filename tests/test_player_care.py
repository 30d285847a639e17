"""What the player takes care not to throw away: heroes, Might, places and objects."""

import numpy as np
import pytest
from test_player import steps_of
from test_player_jobs import ends
from test_rules_read_blind import at, broken, position

import mesbg_stats as m
from mesbg_stats.battles.compiled.records.log import Event
from mesbg_stats.battles.compiled.records.scenario import Source
from mesbg_stats.battles.compiled.records.state import Loss, Place
from mesbg_stats.battles.playing import play
from mesbg_stats.battles.setup.field import Field
from mesbg_stats.battles.setup.matchup import Matchup
from mesbg_stats.combat.compiled.codes import Action

GONDOR = "Captain of Minas Tirith; 20x Warrior of Minas Tirith + shield"


def scene(a, b, turns, **field):
    """A matchup that starts from some models' places. The second side gives Priority away if it can."""
    texts, start = position(a, b, **field)
    matchup = m.battle(*texts, start=start, trials=1, turns=turns).replay(1).matchup
    return matchup.with_players(({"wait_and_see": 0}, {"take_priority": 0, "forestall": 0}))


def with_weights(matchup, weights):
    return matchup.with_players(({**matchup.field.weights[0], **weights}, matchup.field.weights[1]))


def after_a_turn(matchup, weights):
    matchup = with_weights(matchup, weights)
    return [play(matchup, range(number, number + 1), 1, last_turn=2) for number in range(1, 201)]


def test_a_general_on_his_last_wound_gets_away_from_a_monster():
    friends = [at("Captain of Minas Tirith", 0, 0, wounds=1, fate=0, might=0)]
    friends += [at("Warrior of Minas Tirith", x, -8) for x in range(-3, 4)]
    enemies = [at("F9 S9 D9 A4 W9", 2, 3), at("F1 S1 D1", -1, 1.5), *(at("F3 D5", x, 20) for x in range(-20, 20))]
    matchup = scene(friends, enemies, 12, scenario="To the Death!", table="open")

    def deaths(weights):
        weights |= {"shelter": 0}
        return sum(each.position.troops.figures[0].place == Place.LOST for each in after_a_turn(matchup, weights))

    assert deaths({}) < deaths({"peril": 0}) / 2


def test_a_hero_keeps_its_might_when_it_shoots_at_warriors():
    matchup = Matchup(
        "Legolas Greenleaf; 8x F3 D6", "30x Mordor Orc Warrior", Field(scenario="To the Death!", table="open")
    )

    def might_left(weights):
        player = matchup.with_players((weights, {}))
        played = (play(player, range(number, number + 1), 1, last_turn=2) for number in range(1, 49))
        return np.mean([each.position.troops.models[0].might for each in played])

    assert might_left({}) > 2.5 > might_left({"shot_might": 1000})


def test_a_hero_that_calls_a_march_goes_somewhere():
    matchup = Matchup("minas-tirith", "mordor", Field(scenario="Hold Ground")).with_players(({"march": 100}, {}))
    walks = []
    for number in range(1, 97):
        steps = steps_of(matchup, [number], 1)
        turns = np.cumsum(steps["event"] == Event.TURN)
        for call in np.flatnonzero((steps["event"] == Event.HEROIC) & (steps["detail"] == Action.MARCH)):
            end = steps[(turns == turns[call]) & (steps["model"] == steps[call]["model"])][-1]
            walks.append(np.hypot(end["x"] - steps[call]["x"], end["y"] - steps[call]["y"]))
    assert len(walks) > 15
    assert np.mean(np.array(walks) > 3) > 0.85


def test_another_stays_on_a_marker_whose_holder_has_fled():
    holders = [at("F3 D5 C8", x, -12) for x in (-1.5, 1.5, 2.6)]
    enemies = [at("F3 D5 + Mv1", x, 20) for x in range(3)]
    matchup = scene(broken(*holders), enemies, 2, scenario="Breakthrough", table="open")

    def kept(weights):
        troops = (each.position.troops.figures[:7] for each in after_a_turn(matchup, weights))
        return sum(((each["place"] == 1) & (np.hypot(each["x"], each["y"] + 12) < 4)).any() for each in troops)

    assert kept({}) > kept({"stand_in": 0}) + 20


def test_two_bearers_take_more_of_the_wounded_to_safety():
    matchup = Matchup(GONDOR, "Mordor Orc Captain + Mv1; 8x D9 W9 + Mv1", Field(scenario="Escort the Wounded", turns=8))

    def points(weights):
        outcomes = play(matchup.with_players((weights, {})), range(1, 49), 1).outcomes
        return outcomes.points_from[:, 0, Source.OBJECTIVES].mean()

    assert points({}) > points({"second_bearer": 0}) + 2


def test_a_warband_with_no_fighter_deploys_behind_the_line(units):
    matchup = Matchup("field:survivors-of-lake-town", "mordor", Field(scenario="Domination", table="open"))
    for figures in ends(matchup, {}, 0):
        alfrid = figures[-1]
        assert abs(alfrid["y"]) > abs(figures["y"]).min() + 3
        assert figures["x"].min() < alfrid["x"] < figures["x"].max()


@pytest.mark.parametrize("scenario", ["Hold Ground", "Command the Battlefield"])
def test_a_warband_is_not_made_to_arrive_where_only_its_captain_has_room(scenario):
    riders = "Mordor Orc Captain; 7x F7 S7 D7 A3 W3 + horse"
    matchup = Matchup(GONDOR, riders, Field(scenario=scenario, table="dense"))
    arrived = []
    for number in range(1, 201):
        steps = play(matchup, range(number, number + 1), 1, watch=True, last_turn=1).steps
        arrived.append(((steps["event"] == Event.ARRIVES) & (steps["model"] < 21)).sum())
    arrived = np.array(arrived)
    assert (arrived == 21).sum() > 140
    assert ((arrived > 0) & (arrived < 14)).sum() <= 2


def test_a_champion_fights_whatever_its_peril():
    enemies = "F7 S5 D7 A3 W3 Might3 + Hero; 20x F4 D6"
    matchup = Matchup(GONDOR, enemies, Field(scenario="Contest of Champions", table="open"))

    def charges(weights):
        steps = steps_of(matchup.with_players((weights, {})), range(1, 25), 1)
        return ((steps["event"] == Event.CHARGES) & (steps["model"] == 0)).sum()

    assert charges({"peril": 5}) == charges({"peril": 0}) > 12


def test_a_champion_strikes_for_its_kills_and_does_not_hurl(units):
    def hurls(scenario):
        enemy = "Captain of Minas Tirith; 20x F3 D3"
        matchup = Matchup("The Goblin King; 20x Goblin Warrior", enemy, Field(scenario=scenario, table="open"))
        played = (play(matchup, range(number, number + 1), 1, watch=True) for number in range(1, 25))
        return sum(
            ((each.steps["event"] == Event.LOST) & (each.steps["detail"] == Loss.HURLED)).sum() for each in played
        )

    assert hurls("Contest of Champions") == 0 < hurls("To the Death!")
