"""Compiled combat, held to the exact answer and to chances worked on paper."""

import numba
import numpy as np
import pytest
from differential import compare_fight, fights, volleys

from mesbg_stats import TooLargeWarning, fight, parse_model, wound
from mesbg_stats.combat import fields
from mesbg_stats.combat.compiled import dice
from mesbg_stats.combat.compiled.records import Dice, ModelState
from mesbg_stats.combat.compiled.state import new_turn
from mesbg_stats.combat.compiled.strikes import fade
from mesbg_stats.combat.fights import CompiledFight
from mesbg_stats.combat.tables import Tables
from mesbg_stats.combat.weights import new_weights
from mesbg_stats.engine.large import large_game
from mesbg_stats.engine.records import new_record
from mesbg_stats.phases.fight.rounds import Fight
from mesbg_stats.phases.terms import Terms
from mesbg_stats.rulebook.hooks import HOOKS
from mesbg_stats.rulebook.verbs import Verb

HEROES = "; ".join(f"F{value} S4 D6 A3 W3 Might3 Fate3" for value in (4, 5, 6, 7))


def side(text, edition="2024"):
    return [parse_model(each, edition) for each in text.split(";")]


def compiled(a, b, rounds=1, play="eager"):
    a, b = side(a), side(b)
    return CompiledFight(Fight(Terms(a[0].edition), a, b).line_up, rounds, play)


def chance(tally, event):
    return sum(count for (ending, _), count in tally.items() if getattr(ending, event)) / sum(tally.values())


def strays(found):
    return [each for each in found if each.errors > 5 and not each.left_out]


def test_each_pair_of_faces_is_as_likely_as_any_other():
    state = new_record(Dice)
    dice.seed_dice(state, 1, 0)
    pairs = np.bincount([6 * dice.d6(state) + dice.d6(state) - 7 for _ in range(36_000)])
    assert len(pairs) == 36
    assert ((pairs - 1000) ** 2 / 1000).sum() < 67  # chi-squared with 35 degrees of freedom, at 0.1%


@pytest.mark.parametrize(
    ("a", "b", "wins"),
    [
        ("F4", "F3", 21 / 36),
        ("F3 A2", "F4", 125 / 216),
        ("F4 + near banner", "F3", 161 / 216),
        ("F3 Might1", "F4", 20 / 36),
        ("F4 Might2", "F3 Might1", 27 / 36),
    ],
)
def test_duels_worked_on_paper(a, b, wins):
    assert chance(compiled(a, b).tally(200_000, 1), "a_wins") == pytest.approx(wins, abs=0.005)


@pytest.mark.parametrize(
    ("a", "b", "edition"),
    [
        ("F4 + horse + lance + charging", "F3 D5 W2 + shield; F4 + spear + supporting", "2024"),
        ("F6 S7 A3 W3 + Monster + Monstrous Charge + charging", "F4 W2 Fate1 + horse; F3 + banner", "2024"),
        ("F6 S6 A3 W3 + Monster", "F4 D5; F4 + pike + supporting; F4 + pike + supporting", "2024"),
        ("F6 S6 A2 W3 + Monster + Rend", "F5 S3 D9 A2 W2 Fate2", "2024"),
        ("S3 A3 + Venom + Mighty Blow", "D8 W4 Fate1 + trapped + Survival Instinct", "2024"),
        ("A2 W2 + at the mount + two-handed weapon", "A2 W2 Fate2 + horse + Horse Lord", "2024"),
        ("A2 W3 Will2 + Will of Evil + Blades of the Dead", "A2 W3 + Invisible + Set Ablaze", "2024"),
        ("A2 W2 + Elven hand weapon", "W2 + behind barrier", "2024"),
        ("S6 A3", "W4 C9 Will1 + Survival Instinct + Wyrm Magic", "2024"),
        ("A2 W2 + Horn of Gondor", "F4; F4 + shield", "2018"),
        ("A2 W2 + Horn of Gondor", "W2 C9 + Wyrm Magic; F4", "2024"),
        ("A2 W2 + axe + Piercing Strike", "F2 A2 W2 + sword + Stab", "2018"),
        ("A2 W2 + club + Stun", "F4 A2 W2 + mace + Bash", "2018"),
    ],
)
def test_each_procedure_gives_the_exact_answer(a, b, edition):
    assert compare_fight(side(a, edition), side(b, edition), 3, "no-might").errors < 5


@pytest.mark.parametrize("rule", ["One Final Blow", "Whoever strikes me shall be accursed"])
@pytest.mark.parametrize("situation", ["", " + trapped"])
def test_a_rule_that_hits_back_gives_the_exact_answer(rule, situation):
    compared = compare_fight(side(f"A2 W2 + {rule}{situation}"), side(f"F5 S5 D3 A2 W2{situation}"), 3, "no-might")
    assert compared.left_out == ()
    assert compared.errors < 5


@pytest.mark.parametrize(("rule", "paid"), [("Legendary Hero", 1 / 2), ("Cool-headed", 2 / 3)])
def test_a_refunded_point_of_might_is_not_spent(rule, paid):
    tally = compiled(f"F1 W9 Might1 + Heroic Defence + shield + shielding + {rule}", "F9 Might6").tally(20_000, 1)
    assert chance(tally, "a_might_spent") == pytest.approx(paid, abs=0.015)


def test_heroic_defence_holds_against_a_strike_that_wounds_on_a_fixed_roll():
    tally = compiled("F9 + I am the Master", "F1 Might1 + Hero + Heroic Defence").tally(40_000, 1)
    assert chance(tally, "b_slain") == pytest.approx(21 / 36 / 6, abs=0.008)


def test_will_of_evil_takes_one_will_a_turn():
    a, b = side("Will5 + Will of Evil"), side("F3")
    rules = Tables(Terms(a[0].edition), a, b).rules
    wraith = new_record(ModelState)
    wraith.wounds = 1
    wraith.will = 5
    fade(rules, wraith, True)
    fade(rules, wraith, True)
    assert wraith.will == 4
    new_turn(rules, wraith)
    fade(rules, wraith, True)
    assert wraith.will == 3


def test_a_rule_that_is_not_compiled_is_named():
    assert "Sebastian" in compiled("A2 W2 Might1 + Monster + Sebastian", "F4 W2").not_modelled


def test_a_new_verb_gets_a_field_and_is_not_taken_as_played(monkeypatch):
    duel = HOOKS["duel"]
    monkeypatch.setitem(HOOKS, "duel", duel._replace(verbs={**duel.verbs, "taunts": Verb((True,), "taunts")}))
    assert "taunts" in fields.ruling_layout().names
    assert not fields.Field("taunts", 1, max).is_played


def test_each_side_chooses_by_its_own_weights():
    game = compiled("F4 W9 Might1", "F4 W9 Might1 + shielding + shield", play="eager")
    game.tables.rules = game.tables.rules._replace(weights=new_weights([{"might_price": 9}, {}]))
    tally = game.tally(2000, 1)
    assert chance(tally, "a_might_spent") == 0 < chance(tally, "b_might_spent")


@pytest.mark.parametrize(
    ("attacker", "target"),
    [
        ("A2 + horse + lance + charging; F4; F4 + spear + supporting", "D6 W3 Fate1"),
        ("S6 A3 + Monster; 2x S4", "F10 A5 D5 W2 + near banner + Horn of Gondor; W2 Fate1 + horse"),
        ("A2 + at the mount", "W2 Will1 + horse + Will of Evil + Set Ablaze"),
    ],
)
def test_the_strikes_of_a_won_duel_give_the_exact_answer(attacker, target, monkeypatch):
    exact = wound(attacker, target, method="exact")
    monkeypatch.setattr(large_game, "MOST_WORK", 0)
    played = wound(attacker, target, trials=100_000)
    assert played.play == "by eye"
    assert played.figures == pytest.approx(exact.figures, abs=0.015)


def test_random_fights_and_shots_of_the_shipped_profiles():
    assert strays([*fights(25, "no-might"), *volleys(25)]) == []


@pytest.mark.parametrize(
    ("a", "b"), [("F9 A2 Might2 + Mighty Blow; 2x S5", "D5 W2"), ("F9 S4 A3 Might1 + Lord of the West", "D6 W3")]
)
def test_might_goes_on_the_wound_that_it_can_buy(a, b):
    assert compare_fight(side(a), side(b), 1, "eager").gap < 0.01


def test_eager_play_is_close_to_the_exact_answer():
    assert max(each.gap for each in fights(10, "eager")) < 0.03


@pytest.mark.parametrize(("edition", "count"), [("2024", 100), ("2018", 40)])
def test_random_fights_and_shots_of_real_units(real_data, mesbg, edition, count):
    assert mesbg("units", "import", real_data / "units" / f"nowforwrath-{edition}.json")[0] == 0
    assert strays([*fights(count, "no-might", edition), *volleys(count // 2, edition)]) == []


def test_a_seed_gives_the_same_tally_on_any_number_of_threads():
    game, threads = compiled(HEROES, HEROES, 2), numba.get_num_threads()
    tally = game.tally(40_000, 7)
    numba.set_num_threads(1)
    try:
        assert game.tally(40_000, 7) == tally != game.tally(40_000, 8)
    finally:
        numba.set_num_threads(threads)
    assert sum(tally.values()) == 40_000


def test_an_interrupt_stops_the_trials():
    def interrupt(done):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        compiled(HEROES, HEROES, 100).tally(10**7, 1, interrupt)


def test_best_play_calls_heroic_strike_against_a_better_fighter(short_rehearsals):
    """With six dice a side, half of the duels are tied, and Fight decides them."""
    hero, troll = "Boromir of Gondor + Might1 + A6", "F7 S6 D7 A6 W3"
    best, eager = (compiled(hero, troll, play=play).tally(1000, 1) for play in ("best", "eager"))
    assert chance(best, "a_might_spent") == 1 > chance(eager, "a_might_spent")


def test_a_fight_that_is_too_large_is_played_and_says_how(monkeypatch):
    monkeypatch.setattr(large_game, "MOST_WORK", 0)
    with pytest.warns(TooLargeWarning):
        result = fight("A3 W3 Might3", "A3 W3 Might3", 10, "eager", method="exact", trials=30_000)
    assert result.trials == 30_000
    assert result.chance("a_prevails") == pytest.approx(result.chance("b_prevails"), abs=0.02)
    assert any("Might is spent whenever" in note for note in result.notes)


def test_the_command_does_not_call_a_played_fight_exact(mesbg, monkeypatch):
    def basis():
        return " ".join(mesbg("fight", "A2 Might2", "A2 Might2", "--trials", "1000")[1].split()).rpartition(";")[2]

    assert basis().startswith(" exact, and by 1,000 trials")
    monkeypatch.setattr(large_game, "MOST_WORK", 0)
    assert basis().startswith(" 1,000 trials")


def test_an_aura_has_its_reach_and_only_its_own_side_heeds_it():
    a, b = side("F3 + banner; F3"), side("F3")
    tables = Tables(Terms(a[0].edition), a, b)
    assert list(tables.aura_inches) == [3, 3]  # the second is for a banner that side b picks up
    assert [list(tables.rules.kinds[field]) for field in ("gives", "heeds")] == [[1, 0, 0], [1, 1, 2]]
