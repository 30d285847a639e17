"""Compiled best play, whose plan comes from rehearsals, held to the exact solver."""

import numpy as np
import pytest
from differential import compare_fight

from mesbg_stats import fight, parse_model
from mesbg_stats.combat import rehearsal
from mesbg_stats.combat.fights import CompiledFight
from mesbg_stats.phases.fight.rounds import Fight
from mesbg_stats.phases.terms import Terms

pytestmark = pytest.mark.usefixtures("short_rehearsals")

CASES = {
    "both hands": ("F6 S3 A3 W2 + hand-and-a-half sword", "F3 S4 D7 W3", 100),
    "one hand, as written": ("F6 S3 A3 W2 + hand-and-a-half sword + as written", "F3 S4 D7 W3", 100),
    "Hurl": ("F6 S5 A1 W3 + Monster", "F4 S4 D4 W2 + horse", 2),
    "no Hurl at a stronger enemy": ("F6 S5 A1 W3 + Monster", "F4 S6 D4 W2 + horse", 2),
    "Rend past a barrier": ("F6 S6 A3 W3 + Monster", "F3 S4 D4 W2 + behind barrier", 1),
    "an option in place of strikes": ("F6 S4 W3 + Monster + Gaping Maw", "S5 D7 W3 + Hobbit", 2),
    "several strikes past a barrier": ("F9 S6 A3 Might3", "D3 W3 + behind barrier", 1),
    "Might kept for the Wounds": ("F5 S3 A2 W3 Might3", "F4 S3 D7 A2 W2 Fate1 Might1", 100),
    "heroic actions": ("Boromir of Gondor + Might2", "F7 S6 D7 A3 W3", 3),
}


def compiled(a, b, rounds, price=0.0):
    a, b = parse_model(a), parse_model(b)
    return CompiledFight(Fight(Terms(a.edition, might_price=price), [a], [b]).line_up, rounds, "best")


@pytest.mark.parametrize(("a", "b", "rounds"), CASES.values(), ids=CASES)
def test_each_kind_of_choice_comes_close_to_best_play(a, b, rounds):
    compared = compare_fight([parse_model(a)], [parse_model(b)], rounds, "best")
    assert compared.left_out == ()
    assert compared.gap < 0.025


def test_a_price_of_might_is_heeded():
    sides = "F4 A2 W2 Might3", "F5 A2 W2"
    exact = fight(*sides, 100, "best", might_price=0.3, method="exact")
    tally = compiled(*sides, 100, price=0.3).tally(40_000, 1)
    spent = sum(ending.a_might_spent * count for (ending, _), count in tally.items()) / 40_000
    assert spent == pytest.approx(exact.mean("a_might_spent"), abs=0.15)


def test_the_plan_is_the_same_every_time_and_trials_leave_it_alone():
    first, second = (compiled(*CASES["Might kept for the Wounds"]) for _ in range(2))
    first.tally(2000, 5)
    assert np.array_equal(first.plan, second.plan)


def test_a_plan_with_no_room_for_more_notes_still_plays(monkeypatch):
    monkeypatch.setattr(rehearsal, "ROWS", 16)
    game = compiled(*CASES["Might kept for the Wounds"])
    assert sum(game.tally(2000, 1).values()) == 2000
    assert np.count_nonzero(game.plan.key) == 8
