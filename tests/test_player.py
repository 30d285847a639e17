"""What the automatic player's tactics do, each beside the same player without it."""

import tomllib
from pathlib import Path

import mesbg_stats as m
from mesbg_stats.battles.compiled.records.log import Event
from mesbg_stats.battles.playing import play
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
    scene = (Event.TRAPPED, "2x F5 D7", "F3 D7 W3", "open 2", 2)
    assert count(*scene, {}) > 2 * count(*scene, {"cut_off": 0}) + 10


def test_riders_shoot_for_longer_against_a_slower_army():
    scene = (Event.SHOOTS, "8x Rider of Rohan", "16x F3 D6; 4x Ranger of Gondor", "open 24", 4)
    assert count(*scene, {}) > count(*scene, {"riders_skirmish": 0})
