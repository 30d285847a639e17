"""Army bonuses in battles, each against what its text says."""

import pytest
from test_battle_special_rules import count, near, steps, with_bonus
from test_rules_read_blind import (  # noqa: F401
    EAGER,
    PINNED,
    at,
    bonus,
    broken,
    fresh,
    imported,
    number_of,
    play,
    share,
    units,
    watch,
)

import mesbg_stats as m

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("units")]

ORCS = "10x Mordor Orc Warrior"


def test_the_whole_council_is_dominant():
    council = with_bonus("The White Council", "Gandalf the Grey", "Radagast the Brown", "Elrond, Master of Rivendell")
    (data,) = fresh(council, ORCS, 1, route="open 12", turns=1)
    assert [model["dominant"] for model in data["models"] if model["side"] == 0] == [3, 3, 3]


def test_in_the_shire_the_ring_is_bilbos():
    hobbits = with_bonus("The Shire", "Frodo Baggins", "Bilbo Baggins, Ageing Hobbit", "8x Hobbit Militia")
    battles = fresh(hobbits, ORCS, 3, route="open 12")
    wearers = {step["model"] for data in battles for step in steps(data, "does", act="puts on the ring")}
    assert wearers == {number_of(battles[0], "Bilbo")}


def test_faramir_lends_his_points_to_boromir():
    boromir = "Boromir, Captain of the White Tower + Might0 Fate0"
    brothers = with_bonus("Reclamation of Osgiliath", boromir, "Faramir, Captain of Gondor")
    assert count(fresh(brothers, ORCS, 20, route="open 4"), "does", act="lends points to") > 0


def test_durburz_speeds_his_goblins_for_one_turn():
    goblins = with_bonus("Moria", "Durburz", "10x Moria Goblin Warrior")
    (data,) = fresh(goblins, ORCS, 1, route="open 12")
    assert len({step["turn"] for step in steps(data, "activates", move=7.0)}) == 1


def test_a_bears_fury_makes_terror_harder_to_face():
    """On 2+, only a penalty can fail the test."""
    bear = f"F1 D10 W9 + Bear + Terror + Rooted + {bonus('The Beornings')}"
    bears = [at(bear, x, 0) for x in range(-10, 11, 4)]
    chargers = [at("F1 S1 C2 + Berserk", x, y) for x in range(-10, 11, 4) for y in (-4, 4)]
    battles = watch(bears, chargers, 30)
    assert count(battles, "uses", rule="Ursine Fury") / 180 == near(1 / 6, 180)
    assert {count([data], "uses") > 0 for data in battles if count([data], "balks")} == {True}


def test_werewolves_hear_a_chieftains_stand_fast():
    def fled(extra):
        wolf = f"Werewolf + C12 + Rooted{extra}"
        pack = broken(at(f"Wild Warg Chieftain + Fearless + {PINNED}{extra}", 0, 0), at(wolf, 3, 0))
        return share(play(pack, [at("F1 S1 + Rooted", 20, 20)], trials=200), wolf)

    assert fled(f" + {bonus('Wolf Pack of Angmar')}") == 0
    assert fled("") > 0.9


@pytest.mark.parametrize(
    ("army", "unit", "rule"),
    [
        ("Assault on Ravenhill", "Thorin Oakenshield, King Under the Mountain", "The Line of Durin"),
        ("Variags of Khand", "Khandish King", "High King of Khand"),
        ("The Easterlings", "Easterling Captain", "No quarter was asked..."),
    ],
)
def test_what_a_bonus_does_to_a_scenario_is_named(army, unit, rule):
    def is_named(**field):
        result = m.battle(with_bonus(army, unit), ORCS, trials=1, turns=1, **field)
        return any(note.startswith(f"{rule} (") for note in result.not_modelled)

    assert is_named(scenario="To the Death!")
    assert not is_named(route="open 12")
