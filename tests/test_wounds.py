"""Strikes, against the printed chart, fractions worked on paper and icepool."""

from math import prod

import pytest
from hypothesis import given
from hypothesis import strategies as st
from icepool import d6
from plain.soldier import needs
from pytest import approx

import mesbg_stats as m

OLD = {"edition": "2018"}


def wound(attacker, target, **options):
    return m.wound(attacker, target, method="exact", **options)


@pytest.mark.parametrize("strength", range(1, 11))
def test_the_whole_chart(strength):
    for defence in range(1, 11):
        dice = [(7 - need) / 6 for need in needs(strength, defence)]
        assert wound(f"S{strength}", f"D{defence}").chance("slain") == approx(prod(dice or [0]))


@pytest.mark.parametrize(
    ("attacker", "target", "options", "slain"),
    [
        ("S3 + two-handed weapon", "D8", {}, 2 / 6 * 4 / 6),
        ("S3 + Bane of Kings", "D8", {}, 11 / 36 * 3 / 4),
        ("S3 Might1", "D8", {}, 2 / 6 * 4 / 6),  # Might on the first die counts for the second
        ("S3 Might2", "D10", {}, 3 / 6 * 3 / 6),
        ("S1 Might6", "D9", {}, 0),
        ("S6 + two-handed weapon + Backstabbers + Hatred (Orc)", "D3 + Orc", {}, 1),
        ("S6 + two-handed weapon + Hatred (Orc)", "D3 + Orc", {"readings": ["ones-always-fail"]}, 5 / 6),
        ("S6 Might2", "D3", {"readings": ["ones-always-fail"]}, 5 / 6),
        ("unarmed", "D6", {}, 0),
        ("unarmed + Might1", "D6", {}, 1 / 6),
        ("Backstabbers", "D5 + prone", {}, 3 / 4),
        ("Ancient Enemies (Elf)", "Elf", {}, 7 / 12),
        ("hand-and-a-half weapon", "D5", {}, 2 / 6),
        ("hand-and-a-half weapon + two-handed", "D5", {}, 3 / 6),
        ("S3", "Fate2", {}, 1 / 2 / 4),
        ("S3", "Fate1 Might1", {}, 1 / 2 * 2 / 6),
        ("Mighty Blow", "W2 Fate1", {}, 1 / 2 / 2),
        ("Orcbane", "W2 + Orc", {}, 1 / 2 * 2 / 3),
        ("Orcbane", "W2 + Elf", {}, 0),
        ("Venom", "W2", {}, 3 / 4 / 6),
        ("Venom", "W2", OLD, 0),
        ("S3", "W2 C7 + Survival Instinct", {}, 1 / 2 * 15 / 36),
        ("Blades of the Dead", "D9 C8", {}, 3 / 6),
        ("Blades of the Dead", "C4", {}, 1 / 6),
        ("Blades of the Dead", "C4", OLD, 2 / 6),
        ("Might1 + Heroic Strength", "D7", {}, 2 / 6),
        ("Might1 + Heroic Strength", "D7", OLD, (1 / 6 + 2 / 6 + 2 / 6) / 3),
        ("S6 Might3 + two-handed weapon", "Might1 + Heroic Defence", {}, 1 / 6),
        ("S3", "D8 Might1 + Heroic Defence", {}, 1 / 36),
        ("S3", "D8 Might1 + Heroic Defence", OLD, 1 / 12),
        ("S6 A3 + Monster + Rend", "S3 D10", {}, 26 / 27),
        ("horse + lance + charging", "D5", {}, 1 - 1 / 2**4),  # two Attacks, doubled by the knock-down
        ("horse + lance + charging", "S6 D5", {}, 1 - 1 / 2**2),
        ("horse + lance + charging", "D5 + horse", {}, 1 / 2),
        ("horse + lance", "D5", {}, 1 / 3),
        ("pony + charging", "D5", {}, 1 / 3),
        ("Warg", "D4", {}, 1 / 2),
        ("S6 + Monstrous Charge + charging", "S5 D8", {}, 1 - (2 / 3) ** 4),
        ("S6 + Monstrous Charge + charging", "S6 D8", {}, 1 - (2 / 3) ** 2),
        ("Monstrous Charge + horse + charging", "S4 D5", {}, 1 - (2 / 3) ** 4),  # the horse still knocks it down
        ("at the mount", "horse", {}, 1 / 3 / 6 / 2),  # the horse falls, the rider is Knocked Flying, the hit wounds
        ("S3", "behind barrier + trapped", {}, 1 / 2 / 2),
        ("S4", "D4 + shield + Shieldwall + in shieldwall", {}, 1 / 3),
        ("Might2", "D5", {}, 4 / 6),
        ("Might2", "D5", {"might_price": 0.6}, 3 / 6),  # a kill is worth one point, but not two
        ("A2 Might1", "D3; D3", {}, 1 / 2 * 4 / 6 + 1 / 6 / 2),
    ],
)
def test_the_chance_to_slay(attacker, target, options, slain):
    assert wound(attacker, target, **options).chance("slain") == approx(slain)


@pytest.mark.parametrize(
    ("target", "options", "unhorsed"),
    [
        ("horse", {}, 1 / 3),
        ("horse + Fate3", {}, 1 / 3),
        ("horse + Horse Lord", {}, 1 / 3 * 5 / 6),
        ("horse + Horse Lord + Fate1", OLD, 1 / 3 / 2),
        ("horse + Might1 + Heroic Defence", {}, 1 / 3),
    ],
)
def test_striking_the_mount(target, options, unhorsed):
    assert wound("at the mount", target, **options).chance("unhorsed") == approx(unhorsed)


@pytest.mark.parametrize("attacks", [1, 3, 6])
@pytest.mark.parametrize(("wounds", "fate"), [(1, 1), (3, 0), (3, 3)])
@pytest.mark.parametrize(
    ("rule", "die"), [("S3", d6), ("Poisoned Attacks", d6.reroll([1], depth=1)), ("two-handed weapon", d6 + 1)]
)
def test_strikes_and_fate_against_icepool(attacks, wounds, fate, rule, die):
    lost = (2 * attacks @ (die >= 5) - fate @ (d6 >= 4)).clip(0, wounds)
    result = wound(f"A{attacks} + {rule}", f"D5 W{wounds} Fate{fate} + trapped")
    assert (result.chance("slain"), result.mean("wounds")) == approx((lost.probability(wounds), lost.mean()))


@pytest.mark.parametrize(("attacks", "wounds", "might"), [(3, 2, 1), (4, 3, 3), (2, 2, 2)])
def test_might_goes_to_the_nearest_misses(attacks, wounds, might):
    shortfall = (6 - d6).lowest(attacks, keep=wounds)
    slain = wound(f"A{attacks} Might{might}", f"D7 W{wounds}").chance("slain")
    assert slain == approx(shortfall.probability("<=", might))


@given(*(st.integers(*limits) for limits in [(1, 4), (3, 10), (1, 3), (0, 2), (0, 2), (0, 2)]))
def test_more_might_never_hurts_either_side(attacks, defence, wounds, fate, ours, theirs):
    def slain(ours, theirs):
        return wound(f"A{attacks} Might{ours}", f"D{defence} W{wounds} Fate{fate} Might{theirs}").chance("slain")

    assert slain(ours + 1, theirs) + 1e-12 >= slain(ours, theirs) >= slain(ours, theirs + 1) - 1e-12
