"""Fights, against fractions worked on paper, icepool and the plain simulator."""

import plain
import pytest
from hypothesis import given
from hypothesis import strategies as st
from icepool import d6
from pytest import approx

import mesbg_stats as m


def fight(a, b, rounds=1, edition="2024", **options):
    return m.fight(a, b, rounds, "eager", edition=edition, method="exact", **options)


@pytest.mark.parametrize(("ours", "theirs"), [(2, 1), (2, 3), (4, 4), (8, 8)])
@pytest.mark.parametrize(
    ("part", "edition", "more_dice", "die", "ties"),
    [
        ("F3", "2024", 0, d6, 1 / 2),
        ("F4", "2024", 0, d6, 1),
        ("Elven hand weapon", "2024", 0, d6, 4 / 6),
        ("near banner", "2024", 1, d6, 1 / 2),  # re-rolling a spare die is as good as another die
        ("banner", "2024", 1, (d6 - 1).clip(1, 6), 1 / 2),
        ("two-handed weapon", "2024", 0, d6.map({2: 1, 3: 2, 4: 3, 5: 4}), 1 / 2),
        ("two-handed weapon", "2018", 0, (d6 - 1).clip(1, 6), 1 / 2),
        ("master-forged two-handed weapon", "2018", 0, d6, 1 / 2),
        ("F2 Might2", "2024", 0, (d6 + 2).clip(1, 6), 0),
    ],
)
def test_duels_against_icepool(ours, theirs, part, edition, more_dice, die, ties):
    lead = die.highest(ours + more_dice) - d6.highest(theirs)
    wins = lead.probability(">", 0) + ties * lead.probability(0)
    assert fight(f"A{ours} + {part}", f"A{theirs}", edition=edition).chance("a_wins") == approx(wins)


HIGHER, EVEN, LOWER = 21 / 36, 18 / 36, 15 / 36  # one die each, by Fight


@pytest.mark.parametrize(
    ("a", "b", "edition", "event", "chance"),
    [
        ("F4 Might1 + Heroic Strike", "F6", "2024", "a_wins", (LOWER + EVEN + HIGHER) / 3),
        ("F4 Might1 + Heroic Strike", "F6", "2018", "a_wins", (LOWER + EVEN + 4 * HIGHER) / 6),
        ("F9 Might1 + Heroic Strike", "F10", "2024", "a_wins", EVEN),
        ("Master of Battle", "F1 Might1 + Heroic Strike", "2024", "a_wins", (8 * HIGHER + EVEN) / 9),
        ("F3 + Invisible", "F5", "2024", "a_wins", EVEN),
        ("F2 + Warg", "F3", "2024", "a_wins", EVEN),
        ("F4 + shield + shielding", "F3", "2024", "a_wins", 161 / 216),
        ("F4 + shield + shielding", "F3", "2024", "b_slain", 0),
        ("prone", "F3", "2024", "b_slain", 0),
        ("prone", "F3", "2024", "a_slain", EVEN * 3 / 4),
        ("F5 + Feint", "F3", "2018", "b_slain", (HIGHER + EVEN + LOWER) / 3 * 7 / 12),
        ("F2 + Feint", "F3", "2012", "b_slain", LOWER * 7 / 12),
        ("F2 + Stab", "F3", "2018", "a_slain", HIGHER * (1 - 1 / 2 * 2 / 3)),
        ("Piercing Strike", "D4", "2018", "b_slain", EVEN / 2),
        ("Piercing Strike", "D7", "2012", "b_slain", EVEN * (1 / 6 + 2 / 6 + 2 / 6) / 3),
        ("D6 + Piercing Strike", "F3", "2018", "a_slain", EVEN * (2 / 6 + 2 / 6 + 3 / 6) / 3),
        ("F9 + Whirl", "F3; F3", "2018", "b_slain", 55 / 216 / 4),
        ("Will1 + Will of Evil", "F3", "2024", "a_slain", 1),
    ],
)
def test_one_round_on_paper(a, b, edition, event, chance):
    assert fight(a, b, edition=edition).chance(event) == approx(chance)


def test_a_fight_to_the_death_is_a_race():
    ours, theirs = HIGHER / 2, LOWER / 3
    result = fight("F4 D5", "F3", 100)
    assert (result.chance("b_slain"), result.mean("rounds")) == approx((ours / (ours + theirs), 1 / (ours + theirs)))


def test_priced_might_buys_a_win_but_not_a_roll_off():
    assert fight("Might1", "F3", might_price=0.6).chance("a_wins") == approx(EVEN)
    assert fight("F4 Might1", "F3", might_price=0.6).chance("a_wins") == approx(26 / 36)


@pytest.mark.parametrize(
    ("a", "b", "rounds", "edition"),
    [
        # Might, from one pool, over several rounds
        ("F5 S4 D6 A2 W2 Might2", "F5 S4 D6 A2 W2 Might2", 4, "2024"),
        ("F5 S4 D6 A2 W2 Might2 Fate1", "F4 S5 D5 A3 W3 Might1 Fate1", 12, "2024"),
        ("F4 S4 D6 A2 W2 Might3 + Heroic Strike", "F6 S5 D6 A3 W3 Might1", 4, "2024"),
        ("F5 S4 D6 A2 W2 Might2 + Heroic Strength", "F5 D7 A2 W3 Might2 + Heroic Strike", 3, "2018"),
        ("F4 D6 A2 W2 Might2 + Heroic Defence", "F6 S6 D6 A3 W3 + two-handed weapon", 3, "2024"),
        ("F5 D6 W2 Might1 + near banner", "F5 D5 A2 W2 Might2 + banner", 3, "2024"),
        ("F5 D5 Might2; F3 D5 Might1 + spear + supporting", "F6 S4 D6 A3 W3", 1, "2024"),
        # Special strikes
        ("F5 D4 A2 W2 + Feint", "F4 D5 A2 W2 + Stab", 3, "2018"),
        ("F3 D4 W2 + Feint", "F4 D6 W2 + Piercing Strike", 3, "2012"),
        ("F4 D6 A2 W2 + Piercing Strike", "F4 D6 A2 W2 + Piercing Strike", 3, "2018"),
        ("S4 D5 + Bash + two-handed weapon; S4 D4", "F4 S4 D6 A2 W3", 3, "2018"),
        ("S4 D5 W2 + Bash", "D4 + horse", 2, "2012"),
        ("D5 W3 + Stun", "F6 S4 D6 A3", 4, "2018"),
        ("D5 W3 + Stun; D4", "F6 S4 D6 A3 W2 + Monster", 4, "2018"),
        ("D5 W3 + Stun", "F6 S4 D6 A3", 4, "2012"),
        ("F6 S4 D6 A3 W3 + Whirl", "3x D4", 2, "2018"),
        # Mounts and monsters
        ("F4 D6 + horse + lance + charging", "2x F4 S4 D6", 3, "2024"),
        ("F4 S4 D5 A2 W2 + at the mount", "F4 D5 A2 W2 + Warg + charging + Expert Rider", 4, "2024"),
        ("F4 S4 D5 A2 W2 + at the mount", "F4 D5 A2 W2 Fate2 + horse + Horse Lord", 4, "2024"),
        ("D5 + pike + at the mount; D5 + pike + supporting + at the mount", "D5 + horse + charging", 2, "2024"),
        ("F6 S6 D7 A2 W3 + Monster + Monstrous Charge + charging", "D6 W2 + horse; S6 D6 W2", 2, "2024"),
        ("F6 S6 D7 A3 W3 + Monster + Rend", "S4 D9 A2 W3 Fate1; D3", 2, "2024"),
        ("F6 S6 D7 A2 W3 + Monster", "D6; D5 + pike + supporting; D5 + pike + supporting", 2, "2024"),
        ("F4 D5 + horse + charging", "D5 W2 + Unyielding Combat Stance", 2, "2024"),
        # Several targets, supporters and positions
        ("F6 S4 D6 A3 W3 Fate1", "6x D5", 10, "2024"),
        ("F5 S5 D6 A3 W3 + Mighty Blow", "D4 W3 Fate1; D7; D5 W2 + trapped", 3, "2024"),
        ("2x F4 D6; 2x F5 + spear + supporting", "F4 S4 D5 A2 W2 + Elven hand weapon + near banner", 5, "2024"),
        ("F4 D6 W2 + shield + shielding + prone", "2x D4 + Backstabbers", 3, "2024"),
        ("F4 D4 W2 + behind barrier", "F4 D4 A2 W2 + horse + lance + charging", 3, "2024"),
        ("F4 S5 D4 A2 W2 + Venom", "D7 W3 + Set Ablaze", 3, "2024"),
    ],
)
def test_fights_against_the_plain_simulator(a, b, rounds, edition):
    assert not plain.disagreements(fight(a, b, rounds, edition), plain.fight, a, b, rounds, edition)


FIGHTERS = st.builds(
    "F{} D5 A{} W2 Might{} + {}".format,
    st.integers(3, 5),
    st.integers(1, 3),
    st.integers(0, 2),
    st.sampled_from(["hand weapon", "two-handed weapon", "Elven hand weapon", "trapped", "horse + charging"]),
)


@given(FIGHTERS, FIGHTERS)
def test_it_does_not_matter_which_side_is_named_first(a, b):
    one, other = fight(a, b, 2), fight(b, a, 2)
    assert (one.chance("a_wins"), one.chance("a_slain")) == approx((other.chance("b_wins"), other.chance("b_slain")))


@given(FIGHTERS, FIGHTERS, st.sampled_from(["Might3", "A4", "F6", "near banner"]))
def test_more_might_dice_or_fight_never_loses_a_duel(a, b, more):
    assert fight(f"{a} + {more}", b).chance("a_wins") >= fight(a, b).chance("a_wins") - 1e-12


@pytest.mark.parametrize(
    ("a", "edition", "words"),
    [
        ("shield + shielding; spear + supporting", "2024", "whole side"),
        ("shielding", "2024", "needs a shield"),
        ("shield + shielding + horse", "2024", "on foot"),
        ("F3; supporting", "2024", "needs a spear"),
        ("F3; 2x spear + supporting", "2024", "nobody to support"),
        ("Feint", "2024", "2024"),
        ("Stab", "2012", "2012"),
        ("Might1 + Heroic Defence", "2012", "2012"),
        ("Heroic Strike", "2024", "has none"),
        ("Might2 + Heroic Strike + Heroic Strength", "2024", "only one"),
        ("F2 + Feint", "2018", "at least as high"),
        ("F3 + Stab", "2018", "lower Fight"),
        ("Rend", "2024", "for monsters"),
        ("at the mount", "2024", "no mount"),
        ("2x behind barrier", "2024", "one model fights one"),
        ("in shieldwall", "2024", "Shieldwall rule"),
    ],
)
def test_an_illegal_combination_says_why(a, edition, words):
    with pytest.raises(m.BadInput, match=words):
        fight(a, "F3", edition=edition)
