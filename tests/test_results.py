import pickle
from math import comb, exp, lgamma, log

import pytest

import mesbg_stats as m
from mesbg_stats.engine.large import large_game
from mesbg_stats.phases.courage import Tested as CourageEnding
from mesbg_stats.questions.question import QUESTIONS
from mesbg_stats.questions.result import Result
from mesbg_stats.support.number_formats import percent

HERO = "F6 S4 D6 A3 W3 Might3 Fate3"


def test_the_table_has_a_row_for_each_ending():
    table = m.swim("heavy armour + shield", 9, method="exact").table
    endings = {(row.outcome, row.turns): row.probability for row in table.itertuples()}
    assert endings == {("drowned", 1): 0.5, ("drowned", 2): 0.25, ("drowned", 3): 0.125, ("crossed", 3): 0.125}


def test_distribution_and_by_turn():
    result = m.jump("Mv6", 1, turns=3, method="exact")
    assert result.distribution("turns").to_dict() == pytest.approx({1: 5 / 6, 2: 5 / 36, 3: 1 / 36})
    assert list(result.by_turn()) == pytest.approx([5 / 6, 35 / 36, 215 / 216])
    wounds = m.wound("A3", "W3", trials=2_000_000).distribution("wounds")
    assert list(wounds) == pytest.approx([comb(3, count) / 8 for count in range(4)], abs=0.002)


def counted(passed, trials):
    tally = {(CourageEnding("passed", 0, 0), 1): passed, (CourageEnding("failed", 0, 0), 1): trials - passed}
    return Result(QUESTIONS["courage"], "", None, None, (), None, tally, trials, 0)


@pytest.mark.parametrize("chance", [0, 1e-6, 1.8e-4, 1e-3, 0.004, 0.3, 0.9995, 1])
def test_intervals_hold_near_zero_and_one(chance):
    trials, covered = 1000, 0
    for passed in range(trials + 1):
        if chance in (0, 1):
            likelihood = passed == chance * trials
        else:
            ways = lgamma(trials + 1) - lgamma(passed + 1) - lgamma(trials - passed + 1)
            likelihood = exp(ways + passed * log(chance) + (trials - passed) * log(1 - chance))
        low, high = counted(passed, trials).interval("passed")
        assert 0 <= low <= passed / trials <= high <= 1
        covered += likelihood * (low <= chance <= high)
    assert covered > 0.945


def test_the_interval_of_a_mean_holds_about_nineteen_times_in_twenty():
    intervals = [m.wound("A3", "W3", trials=500, seed=seed).interval("wounds") for seed in range(400)]
    assert 0.92 < sum(low <= 1.5 <= high for low, high in intervals) / 400 < 0.98


@pytest.mark.parametrize(
    ("chance", "text"),
    [(0, "0.0%"), (1e-7, "<0.1%"), (0.0625, "6.3%"), (0.0625 - 1e-16, "6.3%"), (0.9999, ">99.9%"), (1, "100.0%")],
)
def test_a_chance_is_never_rounded_to_certainty(chance, text):
    assert percent(chance) == text


def test_explain_gives_sources_a_game_and_advice():
    text = m.swim("Rider of Rohan + banner", 9).explain()
    assert all(words in text for words in ("−1 shield", "−1 banner", "+1 Cavalry", "may re-roll (Expert Rider)"))
    assert "Swim: rolls" in text
    assert "Swim: on a 1, spend one Might; otherwise keep your Might." in m.swim("Might1", 3).explain()


@pytest.mark.parametrize(
    "ask",
    [
        lambda: m.cross("Captain of Rohan + horse + Heroic March", "wall 1.5, descent 6, gap 2 depth 3, river 3"),
        lambda: m.fight(["Boromir + near banner + Heroic Strike", "spear + supporting"], "Cave Troll; horse", 2),
        lambda: m.shoot("3x Might1 + bow + Heroic Accuracy", "Captain of Rohan + horse", ["wall"], passenger="Frodo"),
        lambda: m.cast("Gandalf", "Lurtz", casting_value=4, will=2),
        lambda: m.charge("Will1 Might1", "Terror", "open 5"),
    ],
)
def test_every_kind_of_game_can_be_narrated(ask):
    result = ask()
    endings = [f"The end: {label}".lower() for label, *_ in result.rows(list(result.events))]
    assert any(ending in result.explain().lower() for ending in endings)


def test_a_result_names_its_assumptions_and_escapes_them_in_a_notebook():
    result = m.swim("Lurtz + Leader (<b>) + Heroic Move", 3, edition="2018", readings=["no-floor"], method="exact")
    assert result.not_modelled == ["Heroic Move (its effect and its cost)"]
    assert all(words in repr(result) for words in ("2018 rules", "no-floor", "Heroic Move", '1.25" tall'))
    assert "(&lt;b&gt;)" in result._repr_html_()


def test_a_result_survives_pickling():
    assert pickle.loads(pickle.dumps(m.swim("shield", 3, method="exact"))).chance("crossed") == pytest.approx(2 / 3)


def test_a_model_brings_its_edition_but_may_not_contradict_the_question():
    dwarf = m.parse_model("Dwarf armour", "2018")
    assert m.swim(dwarf, 3, method="exact").chance("crossed") == pytest.approx(2 / 3)
    with pytest.raises(m.BadInput, match="read for 2018"):
        m.swim(dwarf, 3, edition="2024")


@pytest.mark.parametrize("banner", ["", " + near banner"])
def test_a_fight_too_large_to_solve_says_so_and_is_simulated(banner, monkeypatch, short_rehearsals):
    side = f"{HERO}{banner}"
    monkeypatch.setattr(large_game, "MOST_WORK_AS_A_WHOLE", 1000)
    with pytest.warns(m.TooLargeWarning):
        result = m.fight(side, side, 2, method="exact", trials=300)
    assert (result.method, result.has_exact) == ("simulate", False)
    assert "too large" in " ".join(result.assumptions)
    assert result.chance("a_wins") == pytest.approx(0.5, abs=0.12)


def test_trials_played_one_by_one_agree_with_the_exact_answer(monkeypatch):
    sides = ["A2 W2 Might2 Fate1 + Heroic Strike", "F4"], "F4 A3 W2 Might1 + near banner"
    exact = m.fight(*sides, 3, "eager", method="exact")
    monkeypatch.setattr(large_game, "MOST_WORK", 0)
    played = m.fight(*sides, 3, "eager", trials=4000)
    assert not played.has_exact
    assert played.figures == pytest.approx(exact.figures, abs=0.06)


@pytest.mark.parametrize(
    ("under", "over"),
    [
        (lambda: m.swim("Mv6", 100), lambda: m.swim("Mv6", 100.01)),
        (lambda: m.swim("Mv6", 0.01), lambda: m.swim("Mv6", 0)),
        (lambda: m.fall("D10 W20 Fate10", 100), lambda: m.fall("Mv6", 101)),
        (lambda: m.climb("W2 Might1", 100, turns=100), lambda: m.climb("Mv6", 3, turns=101)),
        (lambda: m.cross("Mv6", "wall 1," * 50), lambda: m.cross("Mv6", "wall 1," * 51)),
        (lambda: m.fight("20x F3", "20x F4", 2), lambda: m.fight("21x F3", "F3")),
        (lambda: m.fight("D8", "D8", 100), lambda: m.fight("F3", "F3", 101)),
        (lambda: m.shoot("100x bow", "W20", [4] * 10), lambda: m.shoot(["100x bow", "bow"], "D3")),
        (lambda: m.shoot("bow", "D3", [4] * 10), lambda: m.shoot("bow", "D3", [4] * 11)),
        (lambda: m.swim("Spectral Walk + Fly", 3, trials=10**11), lambda: m.swim("Mv6", 3, trials=10**11 + 1)),
        (lambda: m.swim("Mv6".ljust(2000), 3), lambda: m.swim("Mv6".ljust(2001), 3)),
    ],
)
def test_each_limit_just_under_and_just_over(under, over):
    assert under().table["probability"].sum() == pytest.approx(1)
    with pytest.raises(m.BadInput):
        over()


@pytest.mark.parametrize(
    ("ask", "words"),
    [
        (lambda: m.swim("Mv6", float("nan")), "width"),
        (lambda: m.swim("Mv6", "six"), "width"),
        (lambda: m.swim("Mv6", True), "width"),
        (lambda: m.leap("Mv6", 2, None), "depth"),
        (lambda: m.swim(None, 3), "model text"),
        (lambda: m.swim("3x shield", 3), "one model"),
        (lambda: m.swim("Mv6", 3, method="exactly"), "simulate or exact"),
        (lambda: m.swim("Mv6", 3, readings=["no-flor"]), "no-floor"),
        (lambda: m.swim("Mv6", 3, trails=5), "trials"),
        (lambda: m.swim("Mv6", 3, seed=-1), "seed"),
        (lambda: m.swim("Mv6", 3, might_price=20), "price of Might"),
        (lambda: m.swim("Mv6", 3, edition="2025"), "2024"),
        (lambda: m.swim("Mv6", 3).chance("sunk"), "drowned"),
        (lambda: m.cross("Mv6", "rivr 3"), "river"),
        (lambda: m.cross("Mv6", "gap 2"), "depth"),
        (lambda: m.cross("Mv6", "river 1.2.3"), "inches"),
        (lambda: m.fight([], "F3"), "side"),
        (lambda: m.shoot("bow", "D3", ["wal"]), "wall"),
    ],
)
def test_bad_input_names_its_cause(ask, words):
    with pytest.raises(m.BadInput, match=words):
        ask()
