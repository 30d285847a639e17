"""Units' own rules of fights and shots: values worked from their texts, and the two engines held to each other."""

import pytest
from differential import compare_fight

import mesbg_stats as m
from mesbg_stats.combat.compiled.codes import Fact, Tracked

SPEAR = "spear + supporting"
CORSAIR = "F4 + Corsair + Warrior + near (Ruthless Commander)"
TWO_DICE_EACH = (1 + 286 / 1296) / 2  # the chance of the side that wins ties
TOUCHED = 21 / 36 / 2  # that the better fighter wins and wounds


def side(text):
    return [m.parse_model(each) for each in text.split(";")]


def figure(result, name):
    return result.figures[name]


# A fight's two sides, its rounds, and a chance or a mean.
FIGHTS = [
    ("F4 + Swift Parry", "F3", 1, "a_wins", 21 / 36 + 35 / 216),
    ("F4 + Whirl of Blades", "F3 D3", 1, "b_slain", 1 / 6 * 3 / 4 + 15 / 36 / 2),
    ("F4 + Whirl of Blades", "F3 D3 + trapped", 1, "b_slain", 21 / 36 * 3 / 4),
    ("F4 + Executioner", "F3 D3 W2", 1, "b_slain", 1 / 6 / 2),
    # It re-rolls against a 5 or less, and loses all the same in 30 of 216 duels. A 6 beats it in as many.
    (CORSAIR, "F3", 1, "a_wins", 21 / 36 + 30 / 216),
    (f"D3 {CORSAIR}", "F3", 1, "a_slain", 30 / 216 * (1 - 2 / 3 / 2) + 30 / 216 / 2),
    ("F4 Will1 + Lingering Cold + using (Lingering Cold)", "F6; F3", 1, "a_wins", 91 / 216),
    ("F4 Will1 + Lingering Cold + using (Lingering Cold)", "F6; F5", 1, "a_wins", 55 / 216),
    ("F9 + Monster + Unstoppable + using (Unstoppable)", f"D4; D4 + {SPEAR}", 1, "b_losses", 91 / 216 * 2 * 2 / 3),
    # The first of three falls on a 3+, and then the second. The club takes a hit at each swing.
    ("F9 + Monster + Bludgeon + using (Bludgeon)", "D4; D4; D4", 1, "b_losses", 441 / 1296 * (2 / 3 + 4 / 9 + 22 / 27)),
    ("F9 + Monster + Bludgeon + using (Bludgeon)", "D4; D9 W9 + horse", 1, "b_unhorsed", 91 / 216),
    ("F9 + Monster + The Flames of Evil + using (The Flames of Evil)", "W9 + horse; F3", 1, "b_unhorsed", 91 / 216),
    (
        "F1 W9 + shield + shielding + Whoever strikes me shall be accursed",
        f"C7 D4; C7 D4 + {SPEAR}",
        1,
        "b_losses",
        TWO_DICE_EACH * 2 * 15 / 36 / 2,
    ),
    ("F1 S1 D3 W9 + Death-touch", "F3 D10", 2, "a_wounds", TOUCHED + TOUCHED * (1 - TOUCHED / 2)),
    ("F4 D10 + Slow-acting Venom", "F4 S1 D3 W9", 2, "b_wounds", 1 / 4 + 1 / 4 * 21 / 36 / 2 + 3 / 4 / 4),
    # A Wound that Fate saves still lights the fire on a 6, which then wounds on a 3+.
    ("F4 + Flame of Udun", "F3 D3 Fate1", 1, "b_slain", 21 / 36 / 2 * (1 / 2 + 1 / 2 / 6 * 2 / 3)),
]


@pytest.mark.parametrize(("a", "b", "rounds", "name", "value"), FIGHTS)
def test_a_fight_is_as_the_text_says(a, b, rounds, name, value):
    result = m.fight(side(a), side(b), rounds, play="eager", method="exact")
    assert figure(result, name) == pytest.approx(value)
    assert result.not_modelled == []


AGREEING = [
    *dict.fromkeys((a, b) for a, b, *_ in FIGHTS),
    ("F4 A2 W2 + Swift Parry", "F4 A2 W2; F3"),
    ("F4 A2 W2 + Whirl of Blades + near banner", "F4 W2; F4 W2"),
    ("F5 A2 W3 + Monster + Gaping Maw + using (Gaping Maw)", "S5; S5; S5"),
    ("F5 A2 W2 Fate2 + Tasty Fingers", "F3 D3; F3 D3; F3 D3"),
    ("F5 S6 A2 W3 + Monster + Rend + Flame of Udun", "W3 Fate2"),
    ("W3 + Riding Dagger", f"F4; F4 + {SPEAR}"),
    ("W2 + Riding Dagger + Warg", "F4 A2 W2 + at the mount"),
]


@pytest.mark.parametrize(("a", "b"), AGREEING)
def test_compiled_combat_gives_the_exact_answer(a, b):
    compared = compare_fight(side(a), side(b), 2, "no-might")
    assert compared.left_out == ()
    assert compared.errors < 5


def test_a_natural_six_is_rolled_again():
    result = m.jump_over("Lumbering", method="exact")
    assert (result.chance("failed"), result.chance("moves_on")) == pytest.approx((7 / 36, 1 / 36))


# A shooter, its target, the things In The Way, and a chance or a mean.
SHOTS = [
    ("Sv4 I7 + bow + Well-aimed Shot", "D2", [4, 4], "slain", 1 / 2 * (1 / 4 + 2 / 4 * 21 / 36) / 2),
    ("Sv4 + bow", "D2 W9 + Missing Scale", [], "wounds", (2 / 6 + 1 / 6 * 2) / 2),
    ("Sv4 + Spider Webs", "F3 + horse", [], "unhorsed", 1 / 2),
    ("Sv4 + Spider Webs", "Fate1 + Hero + horse", [], "unhorsed", 0),
]


@pytest.mark.parametrize(("shooter", "target", "in_the_way", "name", "value"), SHOTS)
def test_a_shot_is_as_the_text_says(shooter, target, in_the_way, name, value):
    result = m.shoot(shooter, target, in_the_way=in_the_way, method="exact")
    assert figure(result, name) == pytest.approx(value)
    assert result.not_modelled == []


@pytest.mark.parametrize("codes", [Fact, Tracked])
def test_no_two_names_share_a_bit(codes):
    single = [int(bit) for bit in codes.__members__.values() if int(bit).bit_count() == 1]
    assert len(set(single)) == len(single)
