"""The odds from a position, the ranking of its choices, and a player's changes to it."""

from copy import deepcopy
from functools import cache
from random import Random

import pytest

import mesbg_stats as m
from mesbg_stats.battles.results.positions.editing import edited
from mesbg_stats.questions.battle_stages import sharpening
from mesbg_stats.questions.choice_race import Choice, Topic, clear_margin
from mesbg_stats.questions.packed_positions import packed, unpacked
from mesbg_stats.questions.what_now import fresh_deployment, rows_of
from mesbg_stats.web.forms.terrain_edits import NEW_PIECES, with_terrain_edited

GONDOR = "Captain of Minas Tirith; 3x Warrior of Minas Tirith + shield"
MORDOR = "Mordor Orc Captain; 3x Mordor Orc Warrior + shield"


@cache
def deployed():
    return fresh_deployment(GONDOR, MORDOR, scenario="Domination", table="open")


def changed(*lines):
    return edited(deployed(), lines, [3, 3])


def test_the_last_stage_of_a_battle_is_the_battle_itself():
    *_, last = sharpening(m.battle(GONDOR, MORDOR, trials=24), 300)
    whole = m.battle(GONDOR, MORDOR, trials=300)
    assert (last.battles, last.figures, last.scenario_rows) == (312, whole.figures, whole.scenario_rows)


def test_a_packed_position_opens_whole_and_one_cut_short_says_so():
    assert unpacked(packed(deployed())) == deployed()
    with pytest.raises(m.BadInput, match="cut short"):
        m.what_now(GONDOR, MORDOR, packed(deployed())[:-40])


def test_a_hero_can_spend_might_in_the_first_turn_from_a_position():
    verdicts = {row["choice"]: row["verdict"] for row in m.what_now(GONDOR, MORDOR, deployed(), trials=100).choices}
    assert verdicts["Captain of Minas Tirith: Heroic March"] != "changed nothing"


def test_a_horseman_who_charges_does_clearly_better_than_one_who_is_charged():
    knight = "F3 S3 D3 + horse + lance"
    soldier = "F3 S3 D5"
    position = fresh_deployment(knight, soldier, scenario="straight")
    east, north = position["armies"][0]["models"][0]["at"]
    position = edited(position, [f"b1 at {east} {north + 5}"], [1, 1])
    found = m.what_now(knight, soldier, position, trials=2000)
    assert (found.choices[0]["choice"], found.choices[0]["verdict"]) == ("Move first", "clearly better")
    first, second = (m.what_now(knight, soldier, position, priority=side, trials=1000) for side in "ab")
    assert first.odds.chance("a_wins") > second.odds.chance("a_wins") + 0.1
    assert "Priority" not in first.advice


def test_choices_that_are_all_alike_are_seldom_called_clearly_better():
    dice = Random(1)

    def choice():
        scores = [float(dice.random() < 0.5) for _ in range(40)]
        return Choice("", None, scores, [str(score).encode() for score in scores])

    alarms = 0
    for _ in range(100):
        topic = Topic("Orders", choice(), [choice() for _ in range(12)])
        alarms += any(row["verdict"].startswith("clearly") for row in rows_of(topic, clear_margin([topic])))
    assert alarms <= 5


def test_losses_break_an_army_and_a_model_that_is_brought_back_mends_it():
    broken = changed("game turn 4", "a2 place lost", "a3 place lost", "a4 place lost")
    assert (broken["armies"][0]["broke_on"], broken["armies"][0]["wound_tally"]) == (3, 3)
    mended = edited(broken, ["a4 place on table"], [3, 3])
    assert (mended["armies"][0]["broke_on"], mended["armies"][0]["wound_tally"]) == (0, 2)
    assert m.battle(GONDOR, MORDOR, start=mended, trials=1).battles == 1


WALL = {"kind": "wall", "from": [10, 10], "to": [14, 10]}
POND = {"kind": "deep water", "centre": [30, 30], "diameter": 4}
HILL = {"kind": "hill", "centre": [20, 20], "size": [8, 4], "height": 2, "cliffs": ["east"]}


def on_a_table(pieces, *lines, chosen=None):
    position = deepcopy(deployed())
    position["table"]["piece"] = pieces
    position["armies"][0]["chosen_piece"] = chosen
    return with_terrain_edited(position, lines)


def pieces_after(pieces, *lines):
    return on_a_table(pieces, *lines)["table"]["piece"]


def test_a_wall_is_moved_turned_and_lengthened_about_its_middle():
    (wall,) = pieces_after([WALL], "piece1 at 20 30", "piece1 turned 90", "piece1 length 6")
    assert (wall["from"], wall["to"]) == ([20, 27], [20, 33])


def test_a_round_piece_keeps_its_round_ends():
    (pond,) = pieces_after([POND], "piece1 length 10")
    assert (pond["size"], pond["rounding"]) == ([10, 4], 2)


def test_a_hill_takes_its_cliff_along():
    hill, cliff = pieces_after([HILL], "piece1 at 30 20", "piece1 turned 90", "piece1 length 10", "piece1 width 6")
    assert (hill["centre"], hill["size"], hill["angle"]) == ([30, 20], [10, 6], 90)
    assert (sorted([cliff["from"], cliff["to"]]), cliff["top"]) == ([[27, 25], [33, 25]], "south")


def test_after_a_removal_other_changes_and_an_armys_choice_still_mean_the_same_piece():
    position = on_a_table([HILL, WALL, POND], "piece1 removed true", "piece4 at 5 6", chosen=4)
    wall, pond = position["table"]["piece"]
    assert (wall["from"], pond["centre"], position["armies"][0]["chosen_piece"]) == ([10, 10], [5, 6], 2)
    with pytest.raises(m.BadInput, match="chosen that piece"):
        on_a_table([POND], "piece1 removed true", chosen=1)


@pytest.mark.parametrize("kind", NEW_PIECES)
def test_new_terrain_goes_where_the_game_can_be_played_on(kind):
    position = on_a_table([], f"new1 piece {kind}", f"new2 piece {kind}")
    kinds = [piece["kind"] for piece in position["table"]["piece"]]
    assert kinds == 2 * kind.split(" with a ")
    assert position["table"]["piece"][0] != position["table"]["piece"][len(kinds) // 2]
    assert m.battle(GONDOR, MORDOR, start=position, trials=1).battles == 1


def test_a_table_takes_no_more_pieces_than_its_limit():
    with pytest.raises(m.BadInput, match="can have 63 pieces"):
        on_a_table([POND] * 63, "new1 piece wall")


@pytest.mark.parametrize(
    "line", ["piece2 at 1 1", "piece1 at 1", "piece1 turned inf", "piece1 width 2", "piece1 length 0", "new1 piece bog"]
)
def test_a_change_of_terrain_that_cannot_be_made_is_named(line):
    with pytest.raises(m.BadInput, match=line):
        on_a_table([WALL], line)


@pytest.mark.parametrize("line", ["a9 might 0", "a1 at 3", "a1 at nan 3", "a1 luck 3", "a1"])
def test_a_change_that_cannot_be_made_is_named(line):
    with pytest.raises(m.BadInput, match=line):
        changed(line)
