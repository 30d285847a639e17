"""Scenes in which the right move depends on more than this turn: the road ahead, the last move, and the game's end."""

import numpy as np
import pytest
from test_player import steps_of
from test_player_care import GONDOR
from test_player_jobs import ORCS, ends
from test_player_scenes import CAPTAIN, OURS, SLOW, WARRIOR, far_off, first_models, scene, share_with, turns
from test_rules_read_blind import MIDDLE, at, broken, lost

from mesbg_stats.battles.compiled.records.log import Event
from mesbg_stats.battles.compiled.records.scenario import Role
from mesbg_stats.battles.compiled.records.state import Loss
from mesbg_stats.battles.playing import play
from mesbg_stats.battles.setup.field import Field
from mesbg_stats.battles.setup.matchup import Matchup
from mesbg_stats.combat.compiled.codes import Action


def mean_place(played):
    figures = first_models(played)
    return figures["x"].mean(), figures["y"].mean()


def test_a_warrior_with_no_room_in_a_fight_goes_to_look_for_another():
    ring = [at("F3 D5", np.cos(angle), np.sin(angle)) for angle in np.arange(6) * np.pi / 3]
    matchup = scene([at("F3 D5", 0, -3.2), *ring], [at("F1 S1 D9 W9 + Mv1", 0, 0), *far_off(12, -22)])
    assert mean_place(turns(matchup, OURS))[1] < -8
    assert mean_place(turns(matchup, OURS, other_fight=99))[1] > -4


def test_a_wounded_captain_runs_as_far_from_a_monster_as_he_can():
    friends = [at(CAPTAIN, 0, 0, wounds=1, fate=0, might=0), *(at(WARRIOR, x, -8) for x in range(-3, 4))]
    matchup = scene(friends, [at("F9 S9 D9 A4 W9", 0, 4), *far_off(8)])
    assert mean_place(turns(matchup, OURS, shelter=0))[1] < -5
    assert mean_place(turns(matchup, OURS, shelter=0, flight=1e4))[1] > -2


def test_a_skirmish_on_a_far_wing_does_not_draw_a_great_hero_out_of_his_line():
    hero = at("F6 S4 D7 A3 W3 Might3 Fate3 + Hero + horse", 0, -12)
    friends = [hero, *(at(WARRIOR, x, -13.5) for x in range(-7, 8)), at(WARRIOR, 20, 20)]
    matchup = scene(friends, [at(SLOW, 20, 21.5), *far_off(8)])
    no_calls = {"shelter": 0, "declaring": 100}
    assert mean_place(turns(matchup, OURS, **no_calls))[1] < -6
    assert mean_place(turns(matchup, OURS, **no_calls, met=0))[1] > -3


def test_a_carrier_takes_a_second_prize_that_lies_at_hand():
    carried = {"status": "carried", "carried_by": "a1", "at": [MIDDLE, MIDDLE]}
    lying = {"status": "lying", "at": [MIDDLE + 4, MIDDLE]}
    matchup = scene([at("F3 D5", 0, 0), *far_off(6, -22)], far_off(8), "Seize the Prizes", markers=[carried, lying])

    def prizes(**weights):
        return {int(each).bit_count() for each in first_models(turns(matchup, OURS, **weights))["carries"]}

    assert prizes() == {2}
    assert prizes(picks_up=0) == {1}


def test_an_army_that_is_ahead_does_not_throw_the_game_away_with_its_last_models():
    friends = [at("F3 D5 + Fearless", 0, -1), at("F3 D5 + Fearless", 3, 0), *[lost("F1 S1 D1")] * 3]
    markers = [{"claimed_by": "a", "at": [4 + 10 * place, 44]} for place in range(5)]
    matchup = scene(friends, [at("F5 D6", x, 4) for x in range(-3, 4)], "Capture and Control", markers=markers)

    def wins(**weights):
        return np.mean([each.outcomes.winner[0] == 0 for each in turns(matchup, OURS, **weights)])

    assert wins() == 1
    assert wins(survives=0) < 0.8


def test_a_captain_s_stand_fast_goes_to_the_warrior_with_the_treasure():
    friends = broken(at(CAPTAIN, 0, 0), at("F3 D5 C8", -9, 0), at("F3 D5 C8", 9, 0), at("F3 D5 C8", 9, 1))
    carried = {"status": "carried", "carried_by": "a7", "at": [MIDDLE - 9, MIDDLE]}
    matchup = scene(friends, far_off(8), "Treasure Hoard", markers=[carried])
    assert mean_place(turns(matchup, OURS, fetch=0))[0] < -3
    assert mean_place(turns(matchup, OURS, fetch=0, rallied_stake=0))[0] > -1


@pytest.mark.parametrize("kind", ["building", "deep water"])
def test_a_warband_does_not_deploy_with_its_road_barred(tmp_path, kind):
    pieces = "".join(f'[[piece]]\nkind = "{kind}"\ncentre = [24, {y}]\nsize = [6, 4]\n' for y in (16, 32))
    table = tmp_path / "barred.toml"
    table.write_text(f'format = 1\nname = "Barred"\nwidth = 48\ndepth = 48\n{pieces}')
    matchup = Matchup(f"{CAPTAIN}; 5x {WARRIOR}", ORCS, Field(scenario="To the Death!", table=str(table)))

    def share_behind(weights):
        return np.mean([abs(army["x"]) < 3.5 for army in ends(matchup, weights, 0)])

    assert share_behind({}) < 0.3
    assert share_behind({"open_road": 0}) > 0.5


@pytest.mark.usefixtures("units")
def test_a_caster_deploys_out_of_a_first_charge():
    matchup = Matchup("Mordor Orc Shaman; 12x Mordor Orc Warrior", GONDOR, Field(scenario="Domination", table="open"))

    def from_the_middle(weights):
        return np.mean([abs(army["y"][0]) for army in ends(matchup, weights, 0)])

    assert from_the_middle({"frail_back": 0}) < 3
    assert from_the_middle({}) > 7


@pytest.mark.usefixtures("units")
def test_a_caster_that_keeps_out_of_the_fighting_is_not_the_champion():
    army = "Saruman; F4 S4 D6 A1 W2 Might2 + Hero; 12x F3"
    matchup = Matchup(army, GONDOR, Field(scenario="Contest of Champions", table="open"))
    position = play(matchup, range(1, 2), 1, last_turn=1).position
    champion = position.state.sides[0].roles[Role.CHAMPION]
    assert position.troops.models[champion].will == 0


@pytest.mark.usefixtures("units")
def test_a_troll_is_deployed_with_room_to_move():
    army = "Mordor Orc Captain; Mordor Troll; 12x Mordor Orc Warrior"
    matchup = Matchup(army, GONDOR, Field(scenario="To the Death!", table="open"))

    def room(figures):
        troll = figures[figures["radius"].argmax()]
        orcs = figures[figures["radius"] < 1]
        return (np.hypot(orcs["x"] - troll["x"], orcs["y"] - troll["y"]) - orcs["radius"] - troll["radius"]).min()

    assert np.mean([room(each) for each in ends(matchup, {}, 0)]) > 0.7
    assert np.mean([room(each) for each in ends(matchup, {"big_room": 0}, 0)]) < 0.5


@pytest.mark.usefixtures("units")
@pytest.mark.parametrize(("friends_in_the_way", "calls"), [(0, 1), (11, 0)])
def test_a_heroic_combat_is_called_only_with_a_way_to_the_next_fight(friends_in_the_way, calls):
    wall = [at("F1 S1 D9 W9 + Mv1", x - 5, -2) for x in range(friends_in_the_way)]
    enemies = [at("F1 S1 D1 + Mv1", 0, 1.5), at("F3 D3 + Mv1", 0, -5), at("F3 D3 + Mv1", 1, -5), *far_off(8)]
    matchup = scene([at("Aragorn (Strider)", 0, 0), *wall, *far_off(8, -22)], enemies)
    assert share_with(turns(matchup, OURS, peril=0, shelter=0), Event.HEROIC, Action.COMBAT) == calls


@pytest.mark.usefixtures("units")
def test_a_caster_stops_the_warrior_that_is_making_off_with_a_prize():
    friends = [at("Galadriel, Lady of Lothlorien", 0, 0), *far_off(8, -3)]
    enemies = [at("F3 D5", -4, 9), at("F5 S4 A2 W2 D6", 4, 9), *far_off(8)]
    carried = {"status": "carried", "carried_by": "b1", "at": [MIDDLE - 4, MIDDLE + 9]}
    matchup = scene(friends, enemies, "Seize the Prizes", markers=[carried])

    def targets(**weights):
        steps = np.concatenate([each.steps for each in turns(matchup, OURS, **weights)])
        return set(steps[steps["event"] == Event.CASTS]["target"])

    carrier = len(friends)
    assert targets() == {carrier}
    assert carrier not in targets(spell_on_carrier=0)


@pytest.mark.usefixtures("units")
def test_a_crew_charges_the_riders_that_come_to_disable_its_engine():
    matchup = Matchup("Gondor Avenger Bolt Thrower; 6x Mv1 D8", "6x Rider of Rohan + no bow", Field("open 12", turns=6))

    def disabled(weights):
        steps = steps_of(matchup.with_players((weights, {}), ("hold", "advance")), range(1, 97), 1)
        return ((steps["event"] == Event.LOST) & (steps["detail"] == Loss.DISABLED)).sum()

    assert disabled({}) < 0.6 * disabled({"guards_engine": 0})


@pytest.mark.usefixtures("units")
def test_a_flier_in_a_line_keeps_its_wings_as_the_line_goes_through_a_wood():
    wood = {"kind": "woods", "centre": [MIDDLE, MIDDLE - 7], "size": [14, 9]}
    friends = [at("Great Eagle", 0, -13), *(at(WARRIOR, x, -13) for x in (-4, -3, -2, 2, 3, 4))]
    matchup = scene(friends, far_off(8, 20), pieces=[wood])
    assert (first_models(turns(matchup, OURS))["y"] > -2.5).all()


@pytest.mark.usefixtures("units")
def test_a_horde_does_not_walk_backwards_to_dress_its_line():
    matchup = Matchup("field:goblin-town", "minas-tirith", Field(scenario="Lead from the Front", table="open"))

    def backward_moves(weights):
        before, after = (np.array(ends(matchup, weights, turn, battles=24)) for turn in (1, 2))
        return (abs(after["y"]) > abs(before["y"]) + 2).sum()

    assert backward_moves({}) < backward_moves({"falls_in": 99}) / 10


def test_a_carrier_risks_more_to_bring_its_object_in():
    carried = {"status": "carried", "carried_by": "a1", "at": [MIDDLE, MIDDLE - 10]}
    enemies = [*(at("F4 S4 D5", x, 1) for x in range(3)), *far_off(8)]
    matchup = scene([at("F3 D5", 0, -10), *far_off(6, -22)], enemies, "Convergence", markers=[carried])
    assert mean_place(turns(matchup, OURS))[1] > mean_place(turns(matchup, OURS, carrier_nerve=0))[1] + 1


@pytest.mark.usefixtures("units")
def test_a_band_of_heroes_wins_more_for_taking_risks():
    matchup = Matchup("field:the-fellowship", "field:the-fellowship", Field(scenario="Domination"))
    winners = play(matchup.with_players(({}, {"band_peril": 1})), range(1, 961), 1).outcomes.winner
    assert (winners == 0).sum() > 1.15 * (winners == 1).sum()
