"""Best play of a whole fight, against a slow twin that shares no code with it, and against sums on paper."""

import re
from contextvars import copy_context
from dataclasses import replace

import pytest
from plain.best import Hero, best_play
from pytest import approx

import mesbg_stats as m
from mesbg_stats.engine.dice import Decision
from mesbg_stats.engine.explaining import Made
from mesbg_stats.engine.large import large_game
from mesbg_stats.engine.small import explorer
from mesbg_stats.phases.fight.plan import rule_for
from mesbg_stats.phases.fight.rounds import Fight
from mesbg_stats.phases.fight.telling import BEST_COULD_DIFFER
from mesbg_stats.phases.terms import Terms
from mesbg_stats.questions import batch
from mesbg_stats.support import processes
from mesbg_stats.support.progress import listener

EVERY_ACTION = ("Strike", "Strength", "Defence")


def model(hero):
    """The twin's hero as a model of ours, with its heroic actions on a profile."""
    parts = ["F{} S{} D{} A{} W{} Might{} Fate{}".format(*hero)]
    parts += ["hand-and-a-half weapon"] * hero.two_hands + ["Monster"] * hero.monster + ["Mighty Hero"] * hero.mighty
    profile = m.parse_model("Captain of Minas Tirith").profile
    actions = tuple(f"Heroic {action}" for action in hero.actions)
    return replace(m.parse_model(" + ".join(parts)), profile=replace(profile, heroic_actions=actions))


def best(a, b, rounds=1, **options):
    return m.fight(a, b, rounds, "best", **{"method": "exact"} | options)


@pytest.mark.parametrize(
    ("a", "b", "rounds"),
    [
        (Hero(5, 4, 6, 2, 2, 2, 1), Hero(5, 4, 5, 2, 2, 2, 1), 3),  # dead ties, and Might for Fate
        (Hero(4, 4, 6, 2, 2, 3), Hero(6, 5, 6, 1, 3), 6),
        (Hero(5, 4, 6, 2, 2, 2, 0, EVERY_ACTION), Hero(6, 4, 7, 2, 1, 2, 1, EVERY_ACTION), 2),
        (
            Hero(5, 3, 5, 1, 2, 1, 0, ("Strike", "Defence"), True, mighty=True),
            Hero(6, 4, 7, 2, 2, 1, 0, ("Strike",)),
            3,
        ),
        (Hero(4, 4, 6, 2, 1, 1, 1, two_hands=True), Hero(4, 3, 7, 2, 2, 1, two_hands=True), 3),
        (Hero(6, 4, 7, 2, 2, 2, 1, ("Strength",), monster=True), Hero(5, 4, 7, 2, 2, 1, 0, ("Defence",)), 2),
    ],
)
def test_best_play_against_its_slow_twin(a, b, rounds):
    expected, ours = best_play(a, b, rounds), best(model(a), model(b), rounds).figures
    found = {
        "edge": ours["a_prevails"] - ours["b_prevails"],
        "wounds": ours["b_wounds"] - ours["a_wounds"],
        "might": ours["b_might_spent"] - ours["a_might_spent"],
        "prevails": ours["a_prevails"],
        "spent": ours["a_might_spent"],
    }
    assert found == approx(expected, abs=1e-9)


def test_one_round_is_eager_and_more_are_best_unless_told(mesbg):
    sides = "F5 S4 D6 A2 W2 Might2", "F6 S5 D6 A2 W2 Might1"
    assert [m.fight(*sides, rounds, method="exact").play for rounds in (1, 2)] == ["eager", "best"]
    assert m.fight(*sides, 5, method="exact").figures == approx(best(*sides, 5).figures)
    assert "; best play;" in mesbg("fight", *sides, "--rounds", "5", "--method", "exact", "--format", "json")[1]
    tables = m.sweep("fight", *sides, 5), m.advise(*sides, 5), m.rank(sides[1], rounds=5, army="Minas Tirith")
    assert all("; best play;" in table.attrs["basis"] for table in tables)


def test_aragorn_is_the_favourite_against_a_troll_chieftain(real_data):
    m.import_units(real_data / "units" / "nowforwrath-2024.json")
    result = m.fight("Aragorn, King Elessar", "Mordor Troll Chieftain", 100, method="exact")
    assert result.chance("a_prevails") == approx(0.85, abs=0.01)


def test_one_round_between_heroes_shows_what_heroic_strike_would_do(mesbg):
    """One die each. A lone striker wins ties, but the other's point takes 5 of its 6 ties, so it wins 16 in 36."""
    hero = "Boromir of Gondor + A1 + Might1"
    lines = m.fight(hero, f"{hero} + D1", method="exact").what_if
    assert [re.search(r"wins the duel (.*?)%", line)[1] for line in lines] == ["44.4", "55.6", "50.0"]
    assert not m.fight(hero, "F3", method="exact").what_if
    assert "If both call Heroic Strike" in mesbg("fight", hero, hero, "--format", "json")[1]


def test_real_dice_follow_the_plan():
    a, b = model(Hero(5, 4, 6, 2, 2, 2, 1, EVERY_ACTION, True)), "F6 S5 D6 A2 W3 Might1 + Monster + near banner"
    played = best(a, b, 6, method="simulate", trials=2_000_000)
    assert played.figures == approx(played.exact().figures, abs=0.005)


def test_might_is_not_wasted_on_a_duel_that_cannot_matter():
    """Neither can wound the other."""
    sides = "S1 D10 Might2", "S1 D10"
    assert best(*sides, 3).mean("a_might_spent") == 0
    assert m.fight(*sides, 3, "eager", method="exact").mean("a_might_spent") > 0.5


@pytest.mark.parametrize(
    ("a", "b", "slays"),
    [
        ("F4 D10 + hand-and-a-half weapon", "F4 S1 D8", 14 / 36 * 2 / 9),  # both hands
        ("F4 D10 + hand-and-a-half weapon + as written", "F4 S1 D8", 1 / 2 * 1 / 12),
        ("F4 S3 D10 + Monster", "F4 S3 D9", 1 / 2 * 1 / 2),  # Rend
        ("F4 S7 D10 + Monster", "F4 S1 D3", 1 / 2 * (1 - 1 / 9)),  # Hurl: two hits on 3+
    ],
)
def test_one_round_on_paper(a, b, slays):
    assert best(a, b).chance("b_slain") == approx(slays)


def test_a_written_action_is_declared_even_where_it_is_wasted():
    assert best("F9 S1 D10 Might1 + Heroic Strike", "S1 D10").mean("a_might_spent") == 1


def test_a_master_of_battle_copies_a_chosen_action():
    """Fight 3 against 3: once both have struck the duel is even again, so the point is better kept for the dice."""
    striker = model(Hero(3, 3, 3, 1, 1, 1, 0, ("Strike",)))
    copied, kept = best(striker, "Master of Battle"), best("Might1", "Master of Battle")
    assert copied.figures == approx(kept.figures)


def test_either_of_two_heroes_may_pay_for_the_duel():
    one, other = best("A1 Might1; A2 Might2", "F4 A2 W2 Might1", 2), best("F4 A2 W2 Might1", "A1 Might1; A2 Might2", 2)
    assert one.chance("a_prevails") - one.chance("b_prevails") == approx(
        other.chance("b_prevails") - other.chance("a_prevails")
    )
    assert one.chance("a_prevails") > best("A1; A2 Might2", "F4 A2 W2 Might1", 2).chance("a_prevails")


@pytest.mark.parametrize("rounds", [2, 3, 9])
@pytest.mark.parametrize("enemy", ["F4 D5 A2 W2 Might2 + hand-and-a-half weapon", "D6 W2 Might1 Will3 + Will of Evil"])
def test_will_that_only_counts_the_rounds_need_not_be_in_the_positions(enemy, rounds, monkeypatch):
    wraith = "F5 S4 D6 A2 W2 Might2 Will3 Fate1 + Will of Evil"
    counted, played = best(wraith, enemy, rounds), best(wraith, enemy, rounds, method="simulate")
    monkeypatch.setattr("mesbg_stats.phases.fight.rounds.rounds_of_will", lambda line_up, side: 0)
    expected = best(wraith, enemy, rounds).figures
    assert counted.figures == approx(expected, abs=1e-9)
    assert played.figures == approx(expected, abs=0.006)


def test_free_will_helps_to_stand_and_fight():
    """A 4+ wounds, and with the free point a 6 or more on 2D6 reaches Courage 7+."""
    result = m.wound("S3", "D3 W2 C7 + Survival Instinct + Wyrm Magic", method="exact")
    assert result.chance("slain") == approx(1 / 2 * 10 / 36)


def test_a_price_keeps_might_that_adds_too_little():
    assert best("Might1", "F3", might_price=1).mean("a_might_spent") < best("Might1", "F3").mean("a_might_spent")


def test_no_might_spends_not_even_a_free_point():
    spent_none = m.fight("A2 Might2 + Mighty Hero", "F4 W2 Might1", 3, "no-might", method="exact")
    assert spent_none.figures == approx(m.fight("A2", "F4 W2", 3, method="exact").figures)


@pytest.mark.parametrize(
    ("a", "differs"), [("F4", False), ("Might1", True), ("Monster", True), ("hand-and-a-half weapon", True)]
)
def test_eager_play_says_where_best_play_could_differ(a, differs):
    assert (BEST_COULD_DIFFER in m.fight(a, "F3", method="exact").notes) == differs
    assert BEST_COULD_DIFFER not in best(a, "F3").notes


def test_the_plan_names_the_action_that_the_twin_finds_best():
    hero, enemy = Hero(5, 4, 6, 3, 1, 1), Hero(6, 6, 4, 3, 1)
    action = max(EVERY_ACTION, key=lambda action: best_play(hero._replace(actions=(action,)), enemy, 1)["edge"])
    plan = best(model(hero._replace(actions=EVERY_ACTION)), "F6 S6 D4 A3").explanation()["Best play"]
    assert plan[:2] == ["Captain of Minas Tirith:", f"  Heroic action: Heroic {action}."]


def test_the_plan_names_the_occasions_on_which_might_is_often_spent():
    def made(short, words, chance):
        return Made(Decision((), "To Wound", f"with a die short by {short}"), 1, words, chance)

    choices = [made(1, "spend Might", 0.3), made(1, "keep your Might", 0.3), made(2, "keep your Might", 0.4)]
    assert rule_for(choices) == "spend Might with a die short by 1 (50% of the time); otherwise mostly keep it"


def test_advice_lets_the_enemy_answer():
    theirs = model(Hero(6, 4, 6, 2, 2, 2, 0, ("Strike",)))
    answered, unanswered = (
        m.advise("F6 S4 D6 A2 W2 Might2", theirs, play=play).set_index("option").loc["Heroic Strike"]
        for play in ("best", "eager")
    )
    assert answered["edge"] < unanswered["edge"]


def test_a_ranking_shows_a_hero_without_its_might():
    ranked = m.rank("Uruk-hai Captain", army="Minas Tirith").set_index("unit")
    spent = m.fight("Captain of Minas Tirith + Might0", "Uruk-hai Captain", method="exact")
    assert ranked.loc["Captain of Minas Tirith", "dies_without_might"] == approx(spent.chance("a_slain"))


def test_a_long_ranking_is_the_same_on_spare_processes(mesbg, monkeypatch):
    command, started = ("rank", "--vs", "Uruk-hai Captain", "--army", "Minas Tirith", "--format", "csv"), []
    alone, spare = mesbg(*command), processes.spare_processes
    monkeypatch.setattr(processes, "spare_processes", lambda: started.append(spare()) or started[-1])
    monkeypatch.setattr(batch, "PILOT", 0)
    monkeypatch.setattr(batch, "WORTH_PROCESSES", 0)
    m.rank("Uruk-hai Captain", army="Minas Tirith")
    assert not started
    assert mesbg(*command) == alone
    assert started


@pytest.mark.slow
def test_a_fight_too_large_for_best_play_says_that_it_is_not_best_play(monkeypatch, short_rehearsals):
    monkeypatch.setattr(large_game, "MOST_WORK_AS_A_WHOLE", 1000)
    with pytest.warns(m.TooLargeWarning, match="not those of best play"):
        result = best("A2 W2 Might2", "A2 W2 Might2", 3, trials=500)
    assert "best play" not in result.basis


def test_best_play_of_many_heroes_is_given_up_before_it_is_begun():
    heroes = [m.parse_model("5x A3 W3 Might3")]
    enemy = [m.parse_model("A3 W3 Might3")]
    terms = Terms(heroes[0].edition)
    assert Fight(terms, heroes, enemy, best=True).game(3).sprawling
    assert not Fight(terms, enemy, enemy, best=True).game(3).sprawling


def test_a_long_route_shows_progress_and_says_when_it_turns_to_simulation(monkeypatch):
    monkeypatch.setattr(explorer, "MOST_BRANCHES", 5000)
    told = []
    context = copy_context()
    context.run(listener.set, lambda label, done: told.append((label, done)))
    context.run(m.climb, "W3 Might3 Fate3", 100, trials=10)
    assert [label for label, _ in told[:2]] == [explorer.EXPLORING] * 2
    assert 0 < told[0][1] < told[1][1] < 1
    assert told[2] == ("Too large to solve, so simulating", 0)


def test_a_route_too_large_to_solve_is_played_by_rules_of_thumb(monkeypatch):
    """One Might saves the first 1 of two Swim tests, and that is the best play too."""
    monkeypatch.setattr(explorer, "MOST_BRANCHES", 3)
    with pytest.warns(m.TooLargeWarning):
        result = m.swim("Might1", 6, method="exact", trials=10_000)
    assert result.chance("crossed") == approx(35 / 36, abs=0.006)
    assert "rules of thumb" in result.basis
