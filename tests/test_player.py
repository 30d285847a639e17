"""What the automatic player's tactics do, each beside the same player without it."""

import re
import tomllib
from pathlib import Path

import numpy as np

import mesbg_stats as m
from mesbg_stats.battles.compiled.records.log import Event
from mesbg_stats.battles.compiled.records.scenario import Source
from mesbg_stats.battles.compiled.records.state import Loss
from mesbg_stats.battles.playing import play
from mesbg_stats.battles.setup.field import Field
from mesbg_stats.battles.setup.matchup import Matchup
from mesbg_stats.battles.setup.shipped import FOLDER
from mesbg_stats.battles.setup.weights import default_weights

UNTUNED = Path(__file__).parent.parent / "analysis" / "untuned-weights.toml"


def count(event, a, b, route, turns, weights):
    """How often something happens in some battles, when the first side's weights are changed."""
    matchup = m.battle(a, b, route, turns=turns, trials=1).replay(1).matchup.with_players((weights, {}), ("", ""))
    battles = [play(matchup, range(number, number + 1), 1, watch=True) for number in range(1, 21)]
    assert not any(battle.refused for battle in battles)
    return sum(int((battle.steps.event == event).sum()) for battle in battles)


def test_the_untuned_player_has_every_weight():
    assert tomllib.loads(UNTUNED.read_text(encoding="utf-8")).keys() == default_weights().keys()


def test_a_second_charger_goes_behind_to_trap():
    scene = (Event.TRAPPED, "2x F5 D7", "F3 D7 W3", "open 2", 4)
    assert count(*scene, {}) > 2 * count(*scene, {"cut_off": 0}) + 10


def test_riders_shoot_for_longer_against_a_slower_army():
    scene = (Event.SHOOTS, "8x Rider of Rohan", "16x F3 D6; 4x Ranger of Gondor", "open 24", 4)
    assert count(*scene, {}) > count(*scene, {"riders_skirmish": 0})


def matched(weights, scenario="matched", table="standard", battles=96):
    """Minas Tirith, with some weights changed, against Mordor."""
    matchup = Matchup("minas-tirith", "mordor", Field(scenario=scenario, table=table))
    return matchup.with_players((weights, {})), range(1, battles + 1), 1


def steps_of(matchup, numbers, seed):
    """Those of the first side's models."""
    steps = np.concatenate([play(matchup, range(number, number + 1), seed, watch=True).steps for number in numbers])
    return steps[steps["model"] < matchup.setup.rosters[0].last]


def test_an_army_walks_round_ponds():
    def drowned(weights):
        steps = steps_of(*matched(weights, table="dense"))
        return ((steps["event"] == Event.LOST) & (steps["detail"] == Loss.DROWNED)).sum()

    assert drowned({}) < drowned({"dry_feet": 0}) / 2


def test_runners_that_go_round_the_enemy_score_more():
    def points(weights):
        return play(*matched(weights, "Reconnoitre", battles=480)).outcomes.points_from[:, 0, Source.OBJECTIVES].mean()

    assert points({}) > points({"evade": 0})


def test_fewer_get_away_from_an_army_that_heads_them_off():
    def enemys_points(weights):
        return play(*matched(weights, "Reconnoitre")).outcomes.points_from[:, 1, Source.OBJECTIVES].mean()

    assert enemys_points({}) < enemys_points({"head_off": 0})


def test_a_star_that_is_made_way_for_fights_more():
    matchup = Matchup(
        "Cave Troll; Mordor Orc Captain; 24x Mordor Orc Warrior", "minas-tirith", Field(scenario="Hold Ground")
    )

    def fights(weights):
        steps = steps_of(matchup.with_players((weights, {})), range(1, 385), 1)
        return ((steps["event"] == Event.FIGHTS) & matchup.setup.traits["monster"][steps["kind"]]).sum()

    assert fights({}) > 1.05 * fights({"lane": 0, "shut_out": 100, "jostle_stuck": 0, "first_pick": 1000})


def test_an_army_deploys_further_from_a_beast(units):
    def nearest_to_the_middle(weights):
        matchup = Matchup("field:minas-tirith", "field:harad", Field(scenario="Domination", table="open"))
        steps = steps_of(matchup.with_players((weights, {})), range(1, 4), 1)
        return abs(steps["y"][steps["event"] == Event.DEPLOYS]).min()

    assert nearest_to_the_middle({}) > 5 > nearest_to_the_middle({"beast_room": 0})


def test_a_river_of_many_small_pieces_is_crossed(tmp_path):
    pools = (f'[[piece]]\nkind = "deep water"\ncentre = [{east}, 24]\nsize = [6.5, 2]\n' for east in range(3, 48, 6))
    (tmp_path / "river.toml").write_text("format = 1\nwidth = 48\ndepth = 48\n" + "".join(pools))
    field = {"scenario": "To the Death!", "table": tmp_path / "river.toml", "orders": ("advance", "hold")}
    orcs = "Mordor Orc Captain; 12x Mordor Orc Warrior"
    assert m.battle(orcs, orcs, trials=24, **field).mean("b_losses") > 2


def test_a_star_with_nobody_to_wait_for_goes_on():
    matchup = m.battle("Captain of Minas Tirith", "30x Mordor Orc Warrior", "open 20", trials=1).replay(1).matchup
    battle = play(matchup.with_players(({"star": 50}, {}), ("", "hold")), range(1, 2), 1, watch=True)
    assert (battle.steps.event == Event.CHARGES).any()


def test_those_that_arrive_make_room_for_the_rest_of_their_warband():
    def arrivals(weights):
        matchup = Matchup("rohan", "mordor", Field(scenario="Hold Ground", table="dense", turns=1))
        return (steps_of(matchup.with_players((weights, {})), range(1, 201), 1)["event"] == Event.ARRIVES).sum()

    assert arrivals({}) > arrivals({"clear_edge": 0})


def test_fewer_games_run_out_of_time_if_no_army_camps_on_its_secret_piece():
    def unfinished(weights):
        matchup, *battles = matched(weights, "Fog of War", battles=192)
        return play(matchup.with_players((weights, weights)), *battles).outcomes.out_of_time.sum()

    assert unfinished({}) < unfinished({"secret_crowd": 0, "magnet": 0})


def test_archers_start_further_back_where_the_armies_may_start_face_to_face():
    def distance_of_archers(weights):
        matchup, *battles = matched(weights, "Domination", "open", battles=4)
        steps = steps_of(matchup, *battles)
        deployed = steps[steps["event"] == Event.DEPLOYS]
        return abs(deployed["y"][matchup.setup.traits["range"][deployed["kind"]] > 0]).mean()

    assert distance_of_archers({}) > distance_of_archers({"archers_back": 0}) + 1.5


def test_archers_do_not_shoot_into_the_combat_of_their_hero():
    scene = (Event.SHOOTS, "Mordor Orc Captain; 4x Mordor Orc Warrior + Orc bow", "F2 S1 D4 W20 A1", "open 2", 4)
    reckless = {"friendly_fire": 0.01, "shoot": 1000}
    assert count(*scene, reckless) < count(*scene, reckless | {"spare_heroes": 0})


def test_a_beast_fights_before_it_settles_in_an_empty_quarter(units):
    matchup = Matchup("field:harad", "field:minas-tirith", Field(scenario="Command the Battlefield"))

    def slain(weights):
        return play(matchup.with_players((weights, {})), range(1, 289), 3).outcomes.losses[:, 1].mean()

    assert slain({}) > slain({"beast_settles": 100})


def test_no_power_is_wasted_on_holding_a_beast(units):
    found = m.battle("Saruman; 10x Uruk-hai Warrior", "War Mumak of Harad", "open 12", turns=4, trials=10)
    stories = "".join(found.replay(number).story() for number in range(1, 11))
    assert "Saruman casts" in stories
    assert not re.search(r"casts (Transfix|Compel) on [^.]*Mumak", stories)


def test_a_spy_in_its_ranks_does_not_hold_an_army_back(units):
    def ground_left(isengard):
        matchup = Matchup("field:minas-tirith", isengard, Field(scenario="To the Death!", table="open", turns=2))
        played = [play(matchup.with_players(({}, {}), ("advance", "hold")), range(n, n + 1), 1) for n in range(1, 9)]
        return np.mean([abs(each.position.troops.figures["y"][: matchup.setup.rosters[0].last]) for each in played])

    text = (FOLDER / "field" / "muster-of-isengard.txt").read_text(encoding="utf-8")
    without_him = "\n".join(line for line in text.splitlines() if "Wormtongue" not in line)
    assert without_him != text.strip()
    assert ground_left(m.parse_army(text)) < ground_left(m.parse_army(without_him)) + 1
