"""Terrain, against fractions worked on paper, icepool and the plain simulator."""

import plain
import pytest
from hypothesis import given
from hypothesis import strategies as st
from icepool import d6
from pytest import approx

import mesbg_stats as m


def cross(model, route, **options):
    return m.cross(model, route, method="exact", **options)


@pytest.mark.parametrize(
    ("model", "route", "options", "crossed"),
    [
        ("Mv6", "river 3", {}, 5 / 6),
        ("Mv6", "river 4", {}, 1 / 6 + 4 / 6 * 5 / 6),
        ("heavy armour + shield + banner", "river 3", {}, 2 / 6),
        ("heavy armour + shield + banner + Might1", "river 3", {}, 1),
        ("heavy armour + shield + banner + Might1", "river 3", {"readings": ["no-floor"]}, 3 / 6),
        ("light shield + Dwarf armour", "river 3", {}, 5 / 6),
        ("Dwarf armour", "river 3", {"edition": "2018"}, 4 / 6),
        ("heavy Dwarf armour", "river 3", {"edition": "2012"}, 4 / 6),
        ("heavy Dwarf armour", "river 3", {"readings": ["dwarf-armour-stacks"]}, 3 / 6),
        ("horse", "river 5", {}, 1),
        ("horse + shield + Expert Rider", "river 5", {}, 35 / 36),
        ("Expert Rider", "river 3", {}, 5 / 6),
        ("prone", "river 1", {}, 4 / 6 * 5 / 6),
        ("prone", "shallow 1", {}, 5 / 6),
        ("heavy armour + shield", "shallow 9", {}, 1),
        ("Mighty Hero + heavy armour", "river 12", {}, 1),
        ("heavy armour", "open 5, river 3", {}, 4 / 6),  # it waits on the bank, and so tests once
        ("Mv6", "wall 1", {"turns": 2}, 35 / 36),
        ("Mountain Dweller", "wall 1", {"turns": 1}, 35 / 36),
        ("Mv6", "wall 1, open 1", {"turns": 1}, 1 / 6),
        ("Cave Dweller", "wall 1, open 1", {"turns": 1}, 2 / 6),
        ("Mv6", "open 6, wall 0.6", {"turns": 1}, 1),
        ("Mv6", "open 6, wall 0.7", {"turns": 1}, 0),
        ("horse + Expert Rider", "gap 2 depth 1", {}, 5 / 6),
        ("Mv6", "open 5, gap 2 depth 1", {"turns": 1}, 0),
        ("Mv6", "cliff 6", {"turns": 2}, 25 / 36),
        ("Mv6", "descent 1.25", {"turns": 1}, 1),
        ("Mv6", "descent 3", {}, 1 - 1 / 6 * 3 / 4),  # a 1 is two hits that wound on 4+
        ("Swift Movement", "cliff 7", {"turns": 3}, 125 / 216),
        ("Swift Movement", "river 3", {}, 5 / 6),
    ],
)
def test_the_chance_to_cross(model, route, options, crossed):
    assert cross(model, route, **options).chance("crossed") == approx(crossed)


@pytest.mark.parametrize(
    ("model", "ground", "turns", "inches"),
    [
        ("Mv6", "open", 1, 6),
        ("Mv6", "ladder", 1, 6),
        ("Mv6", "difficult", 1, 3),
        ("Mv6", "shallow", 1, 3),
        ("prone", "open", 1, 3),
        ("horse", "woods", 1, 2.5),
        ("horse", "shallow", 1, 10),
        ("Monster", "shallow", 1, 6),
        ("Woodland Creature", "woods", 1, 6),
        ("Woodland Creature", "rocks", 1, 3),
        ("Mountain Dweller", "rocks", 1, 6),
        ("Mountain Dweller + horse", "rocks", 1, 2.5),
        ("war goat", "rocks", 1, 8),
        ("Woodland Creature + Fleetfoot + horse", "woods", 1, 10),
        ("Swift Movement", "difficult", 1, 6),
        ("Swift Movement", "shallow", 1, 3),
        ("Spectral Walk", "cliff", 1, 6),
        ("Spectral Walk + heavy armour + shield", "river", 1, 6),
        ("heavy object", "open", 1, 3),
        ("heavy object + two bearers", "open", 1, 6),
        ("heavy object + Burly", "open", 1, 6),
        ("heavy object + Monster", "open", 1, 6),
        ("Might1 + Heroic March", "open", 2, 15),
        ("Might2 + Heroic March", "open", 2, 18),
        ("Might1 + Heroic March + horse", "open", 1, 15),
        ("Mv12 Might1 + Heroic March + Fly", "difficult", 1, 17),
    ],
)
def test_how_far_a_model_gets(model, ground, turns, inches):
    assert cross(model, f"{ground} {inches}", turns=turns).chance("crossed") == approx(1)
    assert cross(model, f"{ground} {inches + 0.25}", turns=turns).chance("crossed") == 0


@pytest.mark.parametrize(
    ("model", "route", "turns"),
    [
        ("Mv12 + Fly", "open 3, river 8, cliff 20", 1),
        ("Mv12 + Fly", "open 5, river 8, open 5", 3),  # it waits on the near bank, and lands an inch short
        ("Swift Movement", "wall 1, cliff 5", 1),
        ("Swift Movement", "open 1, cliff 6, open 1", 3),
    ],
)
def test_some_never_test_but_cannot_stop_halfway(model, route, turns):
    result = cross(model, route)
    assert (result.chance("crossed"), result.mean("turns")) == (1, turns)


@pytest.mark.parametrize(
    ("model", "route", "edition", "event", "chance"),
    [
        ("D5", "gap 2 depth 3", "2024", "stranded", 1 / 6 * (2 / 3) ** 2),
        ("D5 + horse", "gap 2 depth 3", "2024", "stranded", 1 / 6 * (2 / 3) ** 3),  # and Knocked Flying
        ("horse", "wall 2", "2024", "unhorsed", 1 / 6),
        ("horse", "wall 2", "2018", "unhorsed", 1 / 36),
        ("horse", "wall 2", "2024", "slain", 1 / 6 / 2),
        ("horse", "descent 4", "2024", "unhorsed", 1 - (2 / 3) ** 3),
        ("horse", "descent 4", "2024", "slain", (1 - (2 / 3) ** 3) / 6 / 2),
        ("Fate3", "river 3", "2024", "drowned", 1 / 6),
        ("D4 + Set Ablaze", "open 7", "2024", "slain", 1 / 2),
        ("D4 + Set Ablaze", "shallow 7", "2024", "slain", 0),
    ],
)
def test_mishaps_in_the_first_turn(model, route, edition, event, chance):
    assert cross(model, route, turns=1, edition=edition).chance(event) == approx(chance)


@pytest.mark.parametrize(("height", "hits"), [(1.25, 0), (1.5, 1), (2.25, 2), (6, 5), (12.25, 12)])
@pytest.mark.parametrize(("defence", "needs", "wounds", "fate"), [(3, 4, 1, 0), (5, 5, 2, 1), (7, 6, 3, 3)])
def test_falls_against_icepool(height, hits, defence, needs, wounds, fate):
    lost = (hits @ (d6 >= needs) - fate @ (d6 >= 4)).clip(0, wounds)
    result = m.fall(f"D{defence} W{wounds} Fate{fate}", height, method="exact")
    assert (result.chance("slain"), result.mean("wounds")) == approx((lost.probability(wounds), lost.mean()))


@pytest.mark.parametrize(
    ("model", "route", "edition", "waits"),
    [
        ("D6 + heavy armour + shield", "open 4, river 3, wall 1", "2024", True),
        ("D6 Might1 + heavy armour + shield", "river 12", "2024", False),
        ("Mv5 D6 + Dwarf armour + heavy object", "river 4", "2018", False),
        ("D5 W2 Fate1", "cliff 9", "2024", True),
        ("D4 W2 + Mountain Dweller", "rocks 6, cliff 6", "2024", True),
        ("D4 + Cave Dweller", "woods 2, wall 1, gap 2 depth 4, descent 5", "2024", False),
        ("D4 W3 Fate1", "descent 8, open 2", "2024", False),
        ("D4 + prone + shield", "shallow 5, difficult 2", "2024", False),
        ("D4 + prone", "river 6", "2012", False),
        ("D4 + horse", "wall 2, woods 3, gap 3 depth 4", "2024", False),
        ("D4 + horse", "open 2, gap 3 depth 4", "2018", False),
        ("D4 W2 Fate2 + horse + Horse Lord", "descent 4, open 9", "2024", False),
    ],
)
def test_routes_against_the_plain_simulator(model, route, edition, waits):
    result = cross(model, route, edition=edition)
    assert not plain.disagreements(result, plain.cross, model, route, edition=edition, waits=waits)


def test_the_plain_simulator_can_tell_one_model_from_another():
    assert plain.disagreements(cross("shield", "river 3"), plain.cross, "Mv6", "river 3")


LEGS = ["open 4", "woods 2", "river 2", "river 5", "wall 1", "gap 2 depth 3", "cliff 4", "descent 4"]
ROUTES = st.lists(st.sampled_from(LEGS), min_size=1, max_size=3).map(", ".join)
GEAR = st.sets(st.sampled_from(["shield", "heavy armour", "prone", "heavy object"])).map(sorted)


@given(ROUTES, GEAR, st.sampled_from(["Might2", "Fate2", "W3", "D7", "Mountain Dweller", "Mighty Hero"]))
def test_more_might_fate_or_a_reroll_never_hurts(route, gear, more):
    model = " + ".join(["D4 W2 Might1 Fate1", *gear])
    assert cross(f"{model} + {more}", route).chance("crossed") >= cross(model, route).chance("crossed") - 1e-12


@given(ROUTES, GEAR, st.integers(1, 6))
def test_endings_add_up_and_another_turn_never_hurts(route, gear, turns):
    sooner, later = (cross(" + ".join(["W2 Might1", *gear]), route, turns=limit) for limit in (turns, turns + 1))
    assert sum(map(sooner.chance, ("crossed", "drowned", "slain", "stranded", "unfinished"))) == approx(1)
    assert later.chance("crossed") >= sooner.chance("crossed") - 1e-12


@pytest.mark.parametrize(
    ("model", "route", "words"),
    [
        ("horse", "cliff 3", "cannot climb"),
        ("horse", "ladder 3", "ladder"),
        ("horse + heavy object", "open 3", "heavy object"),
        ("Mv6", "gap 2.75 depth 1", "twice its height"),
        ("Mv12 + Fly", "woods 7, river 6", "nowhere to land"),
        ("Chariot", "river 3", "Chariot"),
        ("War Beast", "wall 2", "War Beast"),
        ("Heroic March", "open 3", "has none"),
    ],
)
def test_an_impossible_route_says_why(model, route, words):
    with pytest.raises(m.Impossible, match=words):
        cross(model, route)
