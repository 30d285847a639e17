"""Attack the player with a slow one that looks ahead. It needs the imported 2024 units.

At the start of each turn, the slow player plays the battle out under each of some plans, on the same dice, and plays
the turn by the best. Where a plan gains much, the usual player has missed something, and the position is saved.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from copy import copy
from itertools import count
from pathlib import Path
from typing import NamedTuple

import numpy as np
from self_play import (
    POINTS_A_WIN,
    TUNING_LISTS,
    TUNING_SCENARIOS,
    USUAL,
    Player,
    Scores,
    mean_and_margin,
    pairings,
    scores,
)

from mesbg_stats.battles.compiled.records.state import Stage
from mesbg_stats.battles.playing import play
from mesbg_stats.battles.results.board import Data
from mesbg_stats.battles.results.chances import resumed_at
from mesbg_stats.battles.results.positions import position_data
from mesbg_stats.battles.setup.matchup import Matchup
from mesbg_stats.battles.setup.weights import default_weights


def times(**factors: float) -> Player:
    return Player({name: default_weights()[name] * factor for name, factor in factors.items()})


PLANS = {
    "go for the places": times(hold_pull=12, early=4, early_region=20),
    "leave the places": times(hold_pull=0.05, duty=8, idle=8),
    "run the errands": times(errand_pull=8, fetch=3),
    "leave the errands": times(errand_pull=0.02),
    "hold": Player({}, "hold"),
    "advance": Player({}, "advance"),
    "take care": times(engage=0.01, warrior_caution=4, hero_caution=4, shelter=4, peril=3),
    "throw all in": times(peril=0.01, shelter=0.01, hang_back=0.1, rally=0.01),
    "call heroic actions": times(declaring=0.15),
    "go for the heroes": times(pin_hero=8, pin_worth=4, guard=0.1),
}
FIRST_LOOK = range(1, 13)  # the play-outs of every plan
SECOND_LOOK = range(13, 61)  # of the best two
LONG_LOOK = range(1, 301)  # and of a plan that seems to show a blunder
PROMISING = 0.02  # of a win, for a second look
BLUNDER = 0.15  # of a win
PAIRINGS = 47  # a prime, so that each meets many scenarios


class Switch(NamedTuple):
    """A turn that the slow player played by another plan."""

    plan: str
    gain: float  # in its chance to win, on dice that had no part in the choice
    blunder: float  # that gain on fresh dice again, if it seemed large; or 0
    position: Data


def worth_of(matchup: Matchup, plan: Player, numbers: range, seed: int) -> Scores:
    wins, lead = scores(matchup, plan, USUAL, numbers, seed)
    return wins + lead / POINTS_A_WIN


def best_plan(matchup: Matchup, seed: int) -> str | None:
    """For side a, from the matchup's position. None unless one beats the usual plan by a standard error."""
    usual = worth_of(matchup, USUAL, FIRST_LOOK, seed)
    first = {name: (worth_of(matchup, plan, FIRST_LOOK, seed) - usual).mean() for name, plan in PLANS.items()}
    leaders = sorted(first, key=lambda name: -first[name])[:2]
    hopes = [name for name in leaders if first[name] > PROMISING]
    if not hopes:
        return None
    usual = worth_of(matchup, USUAL, SECOND_LOOK, seed)
    second = {name: worth_of(matchup, PLANS[name], SECOND_LOOK, seed) - usual for name in hopes}
    best = max(second, key=lambda name: second[name].mean())
    gain, margin = mean_and_margin(second[best])
    return best if gain > margin / 1.96 else None


def gain_of(matchup: Matchup, plan: Player, numbers: range, seed: int) -> float:
    with_plan = scores(matchup, plan, USUAL, numbers, seed)[0]
    without = scores(matchup, USUAL, USUAL, numbers, seed)[0]
    return float(with_plan.mean() - without.mean())


def switch_to(name: str, matchup: Matchup, turn: int, seed: int) -> Switch:
    gain = gain_of(matchup, PLANS[name], SECOND_LOOK, seed)
    blunder = gain_of(matchup, PLANS[name], LONG_LOOK, seed + 1) if gain >= BLUNDER else 0.0
    unplayed = play(matchup, range(1, 2), seed, last_turn=turn - 1)
    return Switch(name, gain, blunder, position_data(matchup, unplayed))


def deployed(matchup: Matchup, number: int, seed: int) -> Matchup:
    """One of a matchup's battles, as it stands before the first turn."""
    position = position_data(matchup, play(matchup, range(number, number + 1), seed, last_turn=0))
    return resumed_at(matchup, None, position)


def play_by_turns(start: Matchup, seed: int, looks_ahead: bool) -> tuple[float, list[Switch]]:
    """Side a's score in one battle. The play-outs have other dice than the battle itself."""
    matchup = copy(start)
    switches = []
    for turn in count(1):
        plan = USUAL
        if looks_ahead and (name := best_plan(matchup, seed + 1)):
            plan = PLANS[name]
            switches.append(switch_to(name, matchup, turn, seed + 2))
        by_plan = matchup.with_players((plan.weights, {}), (plan.orders, ""))
        played = play(by_plan, range(turn, turn + 1), seed, last_turn=turn)
        if played.position.state.stage == Stage.OVER:
            break
        matchup.start = played.position
    winner = played.outcomes[0].winner
    return 0.5 if winner < 0 else float(winner == 0), switches


def attack(matchup: Matchup, number: int, seed: int) -> tuple[float, list[Switch]]:
    """What looking ahead gains in one battle, beside the same battle without it."""
    start = deployed(matchup, number, seed)
    dice = 10 * (10_000 * seed + number)
    score, switches = play_by_turns(start, dice, True)
    return score - play_by_turns(start, dice, False)[0], switches


def report(executor: Executor, matchups: Sequence[Matchup], battles: int, seed: int, folder: Path) -> Iterator[str]:
    by_number = {number: matchups[number % len(matchups)] for number in range(1, battles + 1)}
    tasks = {number: executor.submit(attack, matchup, number, seed) for number, matchup in by_number.items()}
    gains: dict[str, list[float]] = defaultdict(list)
    folder.mkdir(parents=True, exist_ok=True)
    for number, task in tasks.items():
        for switch in task.result()[1]:
            gains[switch.plan].append(switch.gain)
            if switch.blunder >= BLUNDER:
                file = folder / f"{number}-{switch.position['turn']}.json"
                file.write_text(json.dumps(switch.position), encoding="utf-8")
                armies = " against ".join(by_number[number].names)
                yield f"{file.name}: {armies}: {switch.plan}, {switch.blunder:+.0%}"
    for name, found in gains.items():
        yield "{}: {} turns, {:+.1%} ± {:.1%} each".format(name, len(found), *mean_and_margin(np.array(found)))
    gain, margin = mean_and_margin(np.array([task.result()[0] for task in tasks.values()]))
    yield f"Looking ahead gains {gain:+.1%} ± {margin:.1%} in {battles:,} battles"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for the positions in which a plan gains much")
    parser.add_argument("--battles", type=int, default=240)
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    matchups = pairings(TUNING_LISTS, TUNING_SCENARIOS, PAIRINGS, given.seed)
    with ProcessPoolExecutor() as executor:
        for line in report(executor, matchups, given.battles, given.seed, given.folder):
            print(line, flush=True)


if __name__ == "__main__":
    main()
