"""Large games, on a dice race far from Middle-earth, beside the same race written as plain phases."""

from collections import Counter
from functools import cache
from typing import NamedTuple

import pytest

from mesbg_stats.engine.dice import D6, Decision, NextTurn, Then
from mesbg_stats.engine.explaining import advice
from mesbg_stats.engine.large import few_positions, large_game
from mesbg_stats.engine.large.large_game import LargeGame
from mesbg_stats.engine.large.pieces import Go, Roll, Tag
from mesbg_stats.engine.sampling.playthrough import narrate, play_one_by_one
from mesbg_stats.engine.sampling.simulation import simulate
from mesbg_stats.engine.small.game import Game
from mesbg_stats.support.errors import TooLarge

# Each runner in turn moves 1 on a 4 or 5 and 2 on a 6. It may pay a coin to re-roll. The first to reach 4 wins.
GOAL = 4


class Runner(NamedTuple):
    place: int
    coins: int


class Finish(NamedTuple):
    lead: int  # 1 if runner 0 has won, and -1 if runner 1 has
    coins: int  # runner 0's, less runner 1's
    first_stride: int | None = None


def stride(dice, player, can_pay):
    face = dice.roll(D6, "Stride")
    options = ((0, "keep the die"), (1, "re-roll"))
    paid = can_pay and dice.choose(Decision(options, f"Runner {player}", f"on a {face}", player=player))
    return {4: 1, 5: 1, 6: 2}.get(dice.roll(D6, "Re-roll") if paid else face, 0), int(paid)


@cache
def stride_game(player, can_pay):
    return Game(Then(stride, player, can_pay), lambda end, turn: [(end[0], -end[1])] * 2)


def moved(runner, steps, paid):
    return Runner(min(GOAL, runner.place + steps), runner.coins - paid)


def has_coins(runner):
    return runner.coins > 0


def has_won(runner):
    return runner.place == GOAL


def coins_of(runner):
    return runner.coins


def run(position, player, opening):
    if position.look(1 - player, has_won):
        return Go(Then(finish))
    return Roll(stride_game(player, position.look(player, has_coins)), Then(ran, player, opening))


def ran(player, opening, outcome):
    step = Then(end_turn) if player else Then(run, 1, False)
    return Go(Tag(step, outcome[0]) if opening else step, ((player, moved, *outcome),))


def end_turn(position):
    return Go(Then(finish) if position.look(1, has_won) else NextTurn(Then(run, 0, False), Then(finish)))


def finish(position):
    return Finish(
        position.look(0, has_won) - position.look(1, has_won), position.look(0, coins_of) - position.look(1, coins_of)
    )


def stakes(end):
    return end.lead, -end.lead, end.coins, 0


def race(turns, whole):
    pieces = (Runner(0, 2), Runner(0, 3))
    return LargeGame(
        Then(run, 0, True),
        pieces,
        turns,
        stakes if whole else None,
        lambda end, mark: Finish(*end[:2], mark),
        whole=whole,
    )


def plain_race(turns, whole):
    def take_turn(dice, player, runners, first):
        can_pay = runners[player].coins > 0
        outcome = stride(dice, player, can_pay) if whole else dice.roll(stride_game(player, can_pay))
        a, b = (moved(runner, *outcome) if index == player else runner for index, runner in enumerate(runners))
        end = Finish(has_won(a) - has_won(b), a.coins - b.coins, outcome[0] if first is None else first)
        step = Then(take_turn, 1 - player, (a, b), end.first_stride)
        return end if end.lead else NextTurn(step, end) if player else step

    start = Then(take_turn, 0, (Runner(0, 2), Runner(0, 3)), None)
    return Game(start, lambda end, turn: [(end.lead, end.coins), (-end.lead, -end.coins)], turns)


def by_lead_and_stride(tally):
    weights = Counter()
    for (end, _), weight in tally.items():
        weights[end.lead, end.first_stride] += weight / sum(tally.values())
    return weights


@pytest.mark.parametrize("whole", [False, True])
@pytest.mark.parametrize("turns", [1, 2, 3, 7, 20])
def test_a_large_game_has_the_odds_of_the_same_game_in_plain_phases(turns, whole):
    assert race(turns, whole).odds == pytest.approx(plain_race(turns, whole).odds, abs=1e-12)


@pytest.mark.parametrize("few", [0, 10**6])
def test_few_positions_and_many_give_the_same_odds(few, monkeypatch):
    monkeypatch.setattr(few_positions, "FEW_BRANCHES", few)
    assert race(4, False).odds == pytest.approx(plain_race(4, False).odds, abs=1e-12)


def test_a_long_game_whose_values_settle_is_solved_as_if_turn_by_turn():
    assert by_lead_and_stride(race(100, True).odds) == pytest.approx(by_lead_and_stride(plain_race(100, True).odds))


@pytest.mark.parametrize("whole", [False, True])
def test_real_dice_follow_the_same_choices(whole):
    game = race(3, whole)
    exact = by_lead_and_stride(game.odds)
    assert by_lead_and_stride(simulate(game, 4_000_000, 1)) == pytest.approx(exact, abs=0.0012)
    assert by_lead_and_stride(play_one_by_one(game, 5000, 1, lambda done: None)) == pytest.approx(exact, abs=0.025)


def test_stakes_overrule_the_goals_of_a_game_that_is_rolled():
    """Nobody can finish in one turn, so a coin is wasted."""
    assert advice(race(1, False))[0] == "Runner 0: on a 1, 2 or 3, re-roll; otherwise keep the die."
    assert advice(race(1, True))[0] == "Runner 0: always keep the die."
    assert not any("re-roll" in line for seed in range(5) for line in narrate(race(1, True), seed)[0])


def test_a_large_game_past_its_work_is_refused(monkeypatch):
    monkeypatch.setattr(large_game, "MOST_WORK", 3000)
    with pytest.raises(TooLarge):
        _ = race(20, False).odds
