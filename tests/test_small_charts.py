"""Courage, charges, magic and the short charts, against fractions worked on paper."""

import pytest
from pytest import approx

import mesbg_stats as m

OLD = {"edition": "2018"}
SEVEN = 21 / 36  # 7 or more on 2D6


@pytest.mark.parametrize(
    ("question", "arguments", "options", "event", "chance"),
    [
        (m.courage, ["C7"], {}, "passed", SEVEN),
        (m.courage, ["C5"], OLD, "passed", 30 / 36),
        (m.courage, ["C7 + war horn + near war horn"], {}, "passed", 26 / 36),
        (m.courage, ["C7 + near Harbinger"], {}, "passed", 15 / 36),
        (m.courage, ["C7 + near Harbinger + Harbinger of Evil"], {}, "passed", SEVEN),
        (m.courage, ["C7 Will1 Might1"], {}, "passed", 30 / 36),
        (m.courage, ["C9 + Bodyguard + guarding"], {}, "passed", 1),
        (m.charge, ["C7", "F3", "open 6"], {}, "charged", 1),
        (m.charge, ["C7", "F3", "open 6.5"], {}, "charged", 0),
        (m.charge, ["C7", "F3", "wall 1, open 2"], {}, "charged", 1 / 6),
        (m.charge, ["C7", "Terror", "open 6"], {}, "charged", SEVEN),
        (m.charge, ["C7", "Terror", "open 6"], {"turns": 2}, "charged", 1 - (1 - SEVEN) ** 2),
        (m.charge, ["C7 + Elf", "Terror (Orc)", "open 6"], {}, "charged", 1),
        (m.charge, ["C7 Will1", "Terror + Harbinger of Evil", "open 6"], {}, "charged", SEVEN),
        (m.charge, ["C7 + Fearful", "Terror", "open 6"], {}, "charged", SEVEN**2),
        (m.charge, ["C7 + Fearless + pony", "Terror", "open 6"], {}, "charged", SEVEN),
        (m.charge, ["I7", "Invisible", "open 2.5"], {}, "charged", 10 / 36),
        (m.charge, ["Might1 + Heroic March", "F3", "open 8"], {}, "charged", 0),
        (m.cast, ["Will3"], {"casting_value": 4, "will": 2}, "succeeded", 3 / 4),
        (m.cast, ["Will3 Might1"], {"casting_value": 4}, "succeeded", 4 / 6),
        (m.cast, ["Will3", "Will1"], {"casting_value": 4}, "succeeded", (3 + 4 + 5) / 36),
        (m.cast, ["Will3", "Will1 Might1"], {"casting_value": 4}, "succeeded", (2 + 3 + 4) / 36),
        (m.cast, ["Will3", "Might3"], {"casting_value": 4}, "succeeded", 1 / 2),  # no die to raise
        (m.cast, ["Will3", "Will1 + Resistant to Magic"], {"casting_value": 4}, "succeeded", (9 + 16 + 25) / 216),
        (m.cast, ["Will3 Might1 + Heroic Channelling", "Will1"], {"casting_value": 4}, "succeeded", 5 / 6),
        (m.priority, [], {}, "won", 1 / 2),
        (m.priority, ["won"], {}, "won", 15 / 36),
        (m.priority, ["lost"], {}, "won", 21 / 36),
        (m.thrown_rider, ["horse"], {}, "slain", 1 / 6 / 2),
        (m.thrown_rider, ["horse + Expert Rider"], {}, "knocked_flying", 1 / 36),
        (m.thrown_rider, ["horse + Might1"], {}, "knocked_flying", 0),
        (m.thrown_rider, ["horse + Unyielding Combat Stance"], {}, "leaps", 1 / 6 + 1 / 12),
        (m.sentry, ["Mv6"], {}, "alert", 1 / 6),
        (m.mount_up, ["Cave Dweller"], {}, "failed", 1 / 6),
        (m.mount_up, ["Cave Dweller"], OLD, "failed", 0),
        (m.jump_over, ["Mountain Dweller"], {}, "failed", 1 / 36),
        (m.burn, ["D3"], {"turns": 3}, "slain", 26 / 27),
        (m.burn, ["D5 W2"], {"turns": 3}, "slain", 1 / 2),
        (m.burn, ["D5"], {"turns": 1, **OLD}, "slain", 1 - 1 / 3 / 2),
    ],
)
def test_on_paper(question, arguments, options, event, chance):
    assert question(*arguments, method="exact", **options).chance(event) == approx(chance)


def test_will_is_spent_before_might():
    result = m.courage("C7 Will1 Might1", method="exact")
    assert (result.mean("will_spent"), result.mean("might_spent")) == approx(((5 + 4) / 36, 4 / 36))


def test_a_tie_for_priority_goes_to_whoever_did_not_have_it():
    second = 15 / 36 * 15 / 36 + 21 / 36 * 21 / 36
    assert m.priority("won", turns=2, method="exact").mean("rolls_won") == approx(15 / 36 + second)


def test_burning_is_told_with_its_turns(mesbg):
    assert "for 3 turns" in mesbg("burn", "D5")[1].splitlines()[0]
    assert "Within 3 turns" in m.sweep("burn", ["D5", "D6"], method="exact").attrs["subtitle"]
