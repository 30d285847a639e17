"""When archers move, and when they stand."""

from test_player_course import mean_place
from test_player_scenes import OURS, WARRIOR, far_off, scene, share_with, turns
from test_rules_read_blind import at

from mesbg_stats.battles.compiled.records.log import Event

ARCHER = f"{WARRIOR} + bow"


def test_archers_that_are_wanted_in_the_fighting_shoot_as_they_come():
    matchup = scene([at(ARCHER, x, 0) for x in range(6)], far_off(12, 14))

    def hurries_and_shoots(**weights):
        played = turns(matchup, OURS, telling=9, lend_a_hand=9, **weights)
        return mean_place(played)[1] > 3.1, share_with(played, Event.SHOOTS)

    assert hurries_and_shoots() == (False, 1)
    assert hurries_and_shoots(creeps=0) == (True, 0)


def test_an_army_of_archers_goes_on_until_it_is_in_range():
    matchup = scene([at(ARCHER, x, -20) for x in range(12)], [at("F3 D4", x, 20) for x in range(12)])
    assert mean_place(turns(matchup, OURS))[1] > -16
    assert mean_place(turns(matchup, OURS, closes_in=0))[1] == -20
