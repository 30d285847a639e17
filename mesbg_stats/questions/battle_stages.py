"""A battle's result in stages, each sharper than the last."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil

from ..support.progress import progress
from .battle_result import BattleResult

LEAST_STAGE = 240  # battles


def sharpening(result: BattleResult, trials: int) -> Iterator[BattleResult]:
    """The result, and then the same with more and more battles. The last is what `battle` gives for so many trials."""
    from ..battles.results.tally import Tally, tally_on_threads

    matchup = result.matchup
    scenarios = len(matchup.scenario_names)
    yield result
    with progress("Fighting") as report:
        while result.battles < trials:
            report(result.battles / trials)
            wanted = min(trials, result.battles + max(LEAST_STAGE, result.battles // 4))
            battles = scenarios * ceil(wanted / scenarios)
            tally = Tally(matchup)
            tally.merge(result._battles)
            more = tally_on_threads(matchup, result.seed or 0, range(result.battles + 1, battles + 1))
            more.endings.settle()
            tally.merge(more)
            tally.endings.settle()
            result = replace(result, trials=battles, _battles=tally)
            yield result
