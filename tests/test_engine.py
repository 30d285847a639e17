"""The engine, on small games that have nothing to do with Middle-earth."""

import os
import subprocess
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from operator import add

import icepool
import pytest

from mesbg_stats.engine.dice import AT_LEAST, D6, Decision, NextTurn, Then
from mesbg_stats.engine.explaining import advice
from mesbg_stats.engine.pool import pool
from mesbg_stats.engine.sampling.playthrough import narrate, play_one_by_one
from mesbg_stats.engine.sampling.simulation import simulate
from mesbg_stats.engine.small import explorer
from mesbg_stats.engine.small.game import Game
from mesbg_stats.support.errors import TooLarge


def stick_or_twist(dice):
    face = dice.roll(D6, "Die")
    if dice.choose(Decision([(False, "stick"), (True, "twist")], "The die", f"on a {face}")):
        return NextTurn(Then(stick_or_twist), 0)
    return face


def highest_die(turns):
    return Game(Then(stick_or_twist), lambda face, turn: [(face,)], turns)


def mean(tally):
    return sum(ending * weight for (ending, _), weight in tally.items()) / sum(tally.values())


@pytest.mark.parametrize(("turns", "worth"), [(1, Fraction(7, 2)), (2, Fraction(17, 4)), (3, Fraction(14, 3))])
def test_choices_depend_on_the_turns_left(turns, worth):
    assert mean(highest_die(turns).odds) == pytest.approx(worth)


def test_every_way_of_playing_follows_the_same_policy():
    game = highest_die(3)
    assert mean(simulate(game, 4_000_000, 1)) == pytest.approx(14 / 3, abs=0.004)
    assert mean(play_one_by_one(game, 20_000, 1, lambda done: None)) == pytest.approx(14 / 3, abs=0.05)


def test_advice_names_the_turn_when_that_decides():
    assert advice(highest_die(2)) == ["The die: on a 1, 2 or 3, twist (but stick in turn 2); otherwise stick."]


def test_a_narration_ends_on_the_die_that_it_stuck_with():
    story, ending = narrate(highest_die(3), seed=5)
    assert story[0] == "Turn 1"
    assert story[-2:] == [f"Die: rolls {ending}", f"The die, on a {ending}: stick"]


def test_opposed_players_each_serve_their_own_goals():
    def play(dice):
        row = dice.choose(Decision([((9, 1), "greedy"), ((4, 5), "safe")], "Row", ""))
        return dice.choose(Decision([(cell, str(cell)) for cell in row], "Cell", "", player=1))

    assert Game(Then(play), lambda score, turn: [(score,), (-score,)]).outcomes == (4,)


def test_a_later_goal_only_breaks_a_tie():
    options = [((1, 0), ""), ((1 - 1e-13, 1), ""), ((1 - 1e-9, 99), "")]
    game = Game(Then(lambda dice: dice.choose(Decision(options, "", ""))), lambda scores, turn: [scores])
    assert game.outcomes == ((1 - 1e-13, 1),)


def test_a_pool_matches_icepool_without_costing_six_to_the_n():
    total = pool(D6, 20, 0, add)
    expected = 20 @ icepool.d6
    assert dict(zip(total.outcomes, total.chances, strict=True)) == pytest.approx(
        {outcome: float(expected.probability(outcome)) for outcome in expected}
    )
    assert total.graph.size < 20 * 120


def test_games_within_games_are_simulated_die_by_die():
    pair = Game(Then(lambda dice: dice.roll(pool(D6, 2, 0, max)) - dice.roll(pool(D6, 2, 0, max))))
    game = Game(Then(lambda dice: dice.roll(pair) > 0 and dice.roll(AT_LEAST[4])))
    assert mean(simulate(game, 3_000_000, 2)) == pytest.approx(505 / 1296 / 2, abs=0.0012)


@pytest.mark.parametrize("trials", [1, 63, 64, 65, 16_385, 2**21, 2**24 + 1])
def test_every_trial_is_counted_once(trials):
    assert sum(simulate(highest_die(3), trials, 0).values()) == trials


def test_memory_is_flat_in_the_number_of_trials():
    def peak(trials):
        tracemalloc.start()
        try:
            simulate(highest_die(3), trials, 0)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    simulate(highest_die(3), 10**8, 0)  # loads the kernel and starts its threads
    assert peak(2 * 10**9) < peak(10**8) + 1_000_000


def test_a_game_past_the_size_limit_is_refused(monkeypatch):
    monkeypatch.setattr(explorer, "MOST_BRANCHES", 100)
    assert Game(Then(lambda dice: dice.roll(D6) + dice.roll(D6))).outcomes
    with pytest.raises(TooLarge, match="100 ways"):
        _ = Game(Then(lambda dice: dice.roll(D6) + dice.roll(D6) + dice.roll(D6))).outcomes


def test_threads_can_solve_nested_games_at_once():
    def solve(count):
        inner = Game(Then(lambda dice: dice.roll(pool(D6, count, 0, add)) % 2))
        return mean(Game(Then(lambda dice: dice.roll(inner))).odds)

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(solve, range(21, 45), timeout=60)) == pytest.approx([0.5] * 24)


def run_python(code, **environment):
    done = subprocess.run([sys.executable, "-c", code], env=os.environ | environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


SAMPLE = """
import mesbg_stats as m
print(m.climb("D5 W2 Fate1 Might1", 9, trials=50_000_001, seed=7).figures)
print(m.fight("A2 Might1 + near banner", "2x F4", 3, trials=3_000_000).figures)
print(list(m.sweep("swim", "shield", "1..20", trials=3_000_000)["value"]))
"""


@pytest.mark.slow
def test_a_seed_gives_the_same_result_on_any_number_of_threads_and_within_bounds(tmp_path):
    checked = run_python(SAMPLE, NUMBA_NUM_THREADS="1", NUMBA_BOUNDSCHECK="1", NUMBA_CACHE_DIR=str(tmp_path))
    assert checked == run_python(SAMPLE, NUMBA_NUM_THREADS="5")


def test_a_simulation_leaves_the_program_free_to_choose_how_it_starts_processes():
    code = (
        "import multiprocessing, mesbg_stats as m; m.swim('shield', 3, trials=10**7)\n"
        "multiprocessing.set_start_method('spawn'); print(multiprocessing.get_start_method())"
    )
    assert run_python(code) == "spawn\n"
