"""Several models on both sides pair off into combats. The expected values are worked on paper."""

import pickle

import pytest
from pytest import approx

import mesbg_stats as m
from mesbg_stats.phases.fight.pairing import paired_off, side_in_words

# F4 against F3 wins 21 duels in 36, and Strength 3 wounds Defence 3 on a 4+.
SLAYS, DIES = 21 / 36 / 2, 15 / 36 / 2
HERO = "F6 S4 D6 A3 W3 Might2 Fate1"


def combats(a, b, **options):
    sides = ([m.parse_model(text) for text in side.split("; ")] for side in (a, b))
    return [" v ".join(map(side_in_words, combat)) for combat in paired_off(*sides, **options)]


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        ("3x F4", "F3", ["3x F4 v F3"]),
        ("2x F4", "2x F3", ["F4 v F3", "F4 v F3"]),
        ("F6; F5", "F7; F2; 3x F3", ["F6 v F7; 2x F3", "F5 v F2; F3"]),
        ("F4; spear + supporting", "2x F3", ["F4; spear + supporting v 2x F3"]),
        ("F5; F4; spear + supporting", "2x F3", ["F5; spear + supporting v F3", "F4 v F3"]),
        ("2x F4; 3x pike + supporting", "2x F3", ["F4; 2x pike + supporting v F3", "F4; pike + supporting v F3"]),
    ],
)
def test_models_are_dealt_out_evenly_in_the_order_written(a, b, expected):
    assert combats(a, b) == expected


@pytest.mark.parametrize("method", ["exact", "simulate"])
def test_losses_are_summed_and_the_duel_is_the_first_combats(method):
    result = m.fight("6x F4", "6x F3", method=method, trials=200_000)
    expected = {"a_wins": 21 / 36, "b_losses": 6 * SLAYS, "a_losses": 6 * DIES, "b_slain": SLAYS**6, "rounds": 1}
    assert {name: result.figures[name] for name in expected} == approx(expected, abs=0.01 if result.trials else 1e-12)
    assert result.exact().distribution("b_losses")[2] == approx(15 * SLAYS**2 * (1 - SLAYS) ** 4)
    assert "6 combats: 6 of F4 against F3" in result.notes[0]
    assert not result.warnings


def test_the_first_duel_is_that_of_the_first_models():
    assert m.fight("F2; F4", "2x F3", method="exact").chance("a_wins") == approx(15 / 36)


def test_a_longer_fight_lasts_until_its_last_combat_ends():
    result = m.fight("2x F4", "2x F3", 2, method="exact")
    assert result.mean("rounds") == approx(2 - (SLAYS + DIES) ** 2)
    assert list(result.by_turn("a_prevails")) == approx([SLAYS**2, (SLAYS * (2 - SLAYS - DIES)) ** 2])
    assert (result.table["b_losses"] * result.table["probability"]).sum() == approx(result.mean("b_losses"))


def test_won_duels_pair_off_too():
    result = m.wound("3x S3", "2x D3", method="exact")
    assert (result.chance("slain"), result.mean("wounds")) == approx((3 / 4 * 1 / 2, 3 / 4 + 1 / 2))


def test_only_one_combat_need_shield():
    assert m.fight("shield + shielding; F3", "2x F3", method="exact").mean("b_losses") == approx(1 / 4)


def test_like_combats_roll_their_own_dice():
    assert len({str(combat.figures) for combat in m.fight("3x F4", "3x F3", trials=1000).combats}) == 3


def test_many_heroes_are_added_up_without_listing_every_ending():
    one, ten = (m.fight(f"{count}x {HERO}", f"{count}x {HERO}", 100, method="exact") for count in (1, 10))
    assert ten.mean("a_might_spent") == approx(10 * one.mean("a_might_spent"))
    assert pickle.loads(pickle.dumps(ten)).chance("b_slain") == approx(one.chance("b_slain") ** 10)
    with pytest.raises(m.TooLarge, match="too many ways"):
        _ = ten.table


def test_the_command_says_who_fights_whom(mesbg):
    code, output, _ = mesbg("fight", "2x F4", "3x F3", "--method", "exact", "--explain")
    assert not code
    assert "1 of F4 against 2x F3 and 1 of F4 against F3" in " ".join(output.split())
