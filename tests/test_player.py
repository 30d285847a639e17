"""What the automatic player's tactics do, each beside the same player without it."""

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
        return play(*matched(weights, "Reconnoitre")).outcomes.points_from[:, 0, Source.OBJECTIVES].mean()

    assert points({}) > points({"evade": 0})


def test_fewer_get_away_from_an_army_that_heads_them_off():
    def enemys_points(weights):
        return play(*matched(weights, "Reconnoitre")).outcomes.points_from[:, 1, Source.OBJECTIVES].mean()

    assert enemys_points({}) < enemys_points({"head_off": 0})


def test_a_hero_that_is_made_way_for_fights_more():
    def fights(weights):
        matchup, *battles = matched(weights)
        steps = steps_of(matchup, *battles)
        return ((steps["event"] == Event.FIGHTS) & (steps["model"] == matchup.setup.rosters[0].general)).sum()

    assert fights({"star": 50}) > fights({"lane": 0})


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
