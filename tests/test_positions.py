"""Positions: they read back the same, can be edited, and are refused by name when they are wrong."""

import json
from copy import deepcopy
from functools import cache, reduce
from operator import getitem, or_

import numpy as np
import pytest

from mesbg_stats.battles.compiled.records.state import Figure, Marker, SideState, State, WarbandState
from mesbg_stats.battles.playing import play
from mesbg_stats.battles.results.positions import fields, position_data, resume
from mesbg_stats.battles.results.positions.forms import Condition
from mesbg_stats.battles.results.replay import Replay
from mesbg_stats.battles.setup.field import Field
from mesbg_stats.battles.setup.matchup import Matchup
from mesbg_stats.combat.compiled.codes import Fact
from mesbg_stats.combat.compiled.records import ModelState
from mesbg_stats.engine.records import layout_of
from mesbg_stats.support.errors import BadInput

GONDOR = "Captain of Minas Tirith; 3x Warrior of Minas Tirith + shield; 2x Knight of Minas Tirith"
MORDOR = "Mordor Orc Captain; 6x Mordor Orc Warrior + shield"
BANDS = "open 70, river 3, open 3, cliff 2, open 4, wall 1, open 3, gap 1 depth 2, woods 4, open 70"
RECORDS = (State, SideState, Marker, WarbandState, Figure, ModelState)


@cache
def matchup_for(field):
    return Matchup(GONDOR, MORDOR, Field(**dict(field)))


def stopped(turn, **field):
    matchup = matchup_for(tuple(field.items()))
    return matchup, play(matchup, range(1, 2), 1, last_turn=turn - 1)


def resumed(position, **field):
    return resume(GONDOR, MORDOR, Field(**field), None, position)


@cache
def seize():
    return position_data(*stopped(1, scenario="Seize the Prizes", table="open"))


def edited(changes):
    """Each change has a path such as "armies 0 end"."""
    position = deepcopy(seize())
    for path, value in changes.items():
        *groups, last = (int(part) if part.isdigit() else part for part in path.split())
        reduce(getitem, groups, position)[last] = value
    return position


@pytest.mark.parametrize("record", RECORDS)
def test_every_field_of_the_state_is_saved_or_per_turn_or_derived(record):
    saved = {each.field for each in fields.SAVED if each.record is record}
    lists = (fields.SAVED_APART, fields.PER_TURN, fields.DERIVED)
    others = [name for each in lists for name in each.get(record, "").split()]
    assert sorted([*saved, *others]) == sorted(layout_of(record).names), "List it in positions/fields.py."


def test_every_lasting_fact_is_saved_or_derived():
    saved = [each.form.bit for each in fields.SAVED if isinstance(each.form, Condition)]
    assert reduce(or_, saved, fields.DERIVED_FACTS) == Fact.LASTING


@pytest.mark.parametrize(
    ("turn", "field"),
    [
        (3, {"scenario": "Domination", "table": "dense"}),
        (4, {"scenario": "Escort the Wounded"}),
        (5, {"scenario": "Fog of War"}),
        (1, {"scenario": "Hold Ground"}),
        (3, {"route": BANDS, "reinforcements": "a3 on turn 4"}),
        (3, {"route": "open 8"}),
    ],
)
def test_a_position_reads_back_the_same(turn, field, tmp_path):
    matchup, played = stopped(turn, **field)
    position = position_data(matchup, played)
    path = tmp_path / "position.json"
    path.write_text(json.dumps(position))
    again = resumed(path)
    assert again.setup.cover == 0
    assert np.array(again.pieces).ravel() == pytest.approx(
        np.array(played.terrain.pieces[: played.terrain.count].tolist()).ravel(), abs=1e-5
    )
    count = matchup.setup.rosters[1].last
    for name in ("kind", "wounds", "might", "will", "fate", "gives", "kills"):
        assert list(again.start.troops.models[name][:count]) == list(played.position.troops.models[name][:count])
    for name in ("place", "carries", "was_wounded", "lost_on", "slain_by"):
        assert list(again.start.troops.figures[name][:count]) == list(played.position.troops.figures[name][:count])
    for name in set(layout_of(SideState).names) - set(fields.PER_TURN[SideState].split()):
        assert again.start.state.sides[name].tolist() == played.position.state.sides[name].tolist()
    assert Replay(again, 2, 7).position(turn) == position


def test_a_replay_from_an_edited_position_starts_as_it_says():
    position = edited(
        {
            "turn": 3,
            "armies 0 models 0 at": [2, 24],
            "armies 0 models 0 wounds": 1,
            "armies 0 models 0 prone": True,
            "armies 1 models 3 place": "lost",
            "markers 0 status": "carried",
            "markers 0 carried_by": "a1",
        }
    )
    replay = Replay(resumed(position, turns=4), 1, 1)
    start = replay.frames[0]
    captain = start.models[0]
    assert (start.title, start.left) == ("The start of turn 3", [6, 6])
    assert (captain.x, captain.y, captain.wounds, captain.prone) == (-22, 0, 1, True)
    assert start.markers[0] == (-22, 0, "carried", 0, 0)
    assert replay.frames[1].title == "Turn 3: Move phase"
    for turn in (2, 5):
        with pytest.raises(BadInput, match="The turn must be from 3 to 4"):
            replay.position(turn)


def test_letter_case_and_the_order_of_models_change_nothing():
    position = edited({"scenario": "seize the prizes", "armies 0 models 0 place": "On Table"})
    position["armies"][0]["models"].reverse()
    position["Turn"] = position.pop("turn")
    assert resumed(position).start.tobytes() == resumed(seize()).start.tobytes()


HOUSE = {"kind": "building", "centre": [2, 24], "size": [3, 3]}
WALL = {"kind": "wall", "from": [0, 24], "to": [4, 24], "height": 2}
CAPTAIN = "armies 0 models 0"


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"format": 2, "weather": "rain"}, "In format: This version of mesbg-stats reads format 1, not 2"),
        ({"edition": "2018"}, "In edition"),
        ({"scenario": "my.toml"}, "In scenario: Unknown scenario"),
        ({"turn": 0}, "In turn: It must be from 1 to 12"),
        ({"turn": 13}, "In turn: It must be from 1 to 12"),
        ({"table width": 600}, "In table, width: It must be from 24 to 120"),
        ({"armies": []}, "In armies: It must list 2"),
        ({"armies 0 end": "north", "armies 1 end": "north"}, "In army b, end"),
        ({"armies 0 broke_on": 1}, "In army a, broke_on: It must be from 0 to 0"),
        ({"armies 0 chosen_piece": 1}, "In army a, chosen_piece"),
        ({"armies 0 secrets": {"assassin": "a1"}}, "In army a, secrets"),
        ({"armies 0 warbands 0 zone": 40}, "In army a, warband 1, zone"),
        ({f"{CAPTAIN} loadout": "Boromir"}, "entry 1, loadout: a1 of .* is Captain of Minas Tirith"),
        ({f"{CAPTAIN} id": "a2"}, "In army a, models, entry"),
        ({f"{CAPTAIN} wounds": 3}, "In model a1, wounds: It must be from 0 to 2"),
        ({f"{CAPTAIN} wounds": 0}, "In model a1, wounds: .* 'lost'"),
        ({f"{CAPTAIN} might": 1.5}, "In model a1, might: It must be a whole number"),
        ({f"{CAPTAIN} migth": 1}, "Unknown field 'migth'"),
        ({f"{CAPTAIN} prone": "no"}, "In model a1, prone: It must be true or false"),
        ({f"{CAPTAIN} mounted": True}, "In model a1, mounted: This model has no mount"),
        ({f"{CAPTAIN} powers": ["Fury"]}, "In model a1, powers"),
        ({f"{CAPTAIN} slain_by": "b8"}, "In model a1, slain_by: No model has the id 'b8'"),
        ({f"{CAPTAIN} at": [float("nan"), 3]}, "In model a1, at: The inches from the west edge must be from 0 to 48"),
        ({f"{CAPTAIN} at": [0.3, 24]}, "In model a1, at: .* not wholly on the table"),
        ({f"{CAPTAIN} at": [2, 24], "table piece": [HOUSE]}, "In model a1, at: It overlaps a building"),
        ({f"{CAPTAIN} at": [2, 24], "table piece": [WALL]}, "In model a1, at: It overlaps a wall"),
        ({f"{CAPTAIN} at": [2, 24], "armies 1 models 0 at": [2.5, 24]}, 'In model b1, at: .* that of a1, by 0.48"'),
        ({"markers": []}, "In markers: It must list"),
        ({"markers 0 status": "carried"}, "In marker 1, carried_by"),
        (
            {"markers 0 status": "carried", "markers 0 carried_by": "a1", f"{CAPTAIN} place": "lost"},
            "In marker 1, carried_by: a1 is lost",
        ),
    ],
)
def test_a_mistake_is_refused_with_its_field(changes, message):
    with pytest.raises(BadInput, match=message):
        resumed(edited(changes))


def paths_in(value, path=""):
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value[:1]):
            yield f"{path} {key}"
            yield from paths_in(item, f"{path} {key}")


@pytest.mark.parametrize("nonsense", [float("inf"), [{"": None}]])
def test_nonsense_in_any_field_is_refused(nonsense):
    for path in paths_in(seize()):
        if path != " armies 0 name":
            with pytest.raises(BadInput):
                resumed(edited({path: nonsense}))


def test_other_armies_are_refused():
    with pytest.raises(BadInput, match=r"In army a, models: There are 6, but .* has 7"):
        resume(MORDOR, GONDOR, Field(), None, seize())


@pytest.mark.parametrize("field", [{"scenario": "Domination"}, {"table": "dense"}, {"route": "open 12"}])
def test_what_contradicts_the_position_is_refused(field):
    with pytest.raises(BadInput, match=f"{next(iter(field))}.*Leave that out"):
        resumed(seize(), **field)


def test_what_agrees_with_the_position_is_allowed():
    assert resumed(seize(), scenario="matched", table="open").scenario_names == ["Seize the Prizes"]


@pytest.mark.parametrize(("text", "message"), [("{", "not valid JSON"), ('{"turn": 1, "turn": 2}', "written twice")])
def test_a_bad_file_is_named(text, message, tmp_path):
    path = tmp_path / "broken.json"
    path.write_text(text)
    with pytest.raises(BadInput, match=f"broken.json.*{message}"):
        resumed(path)
