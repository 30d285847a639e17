"""Play lists against opponents, on threads or on any executor."""

import os
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...battles.playing import play, prepare
from ...battles.results.tally import pieces_of
from ...battles.setup.field import Field
from ...battles.setup.forces import Force
from ...battles.setup.left_out import is_about
from ...battles.setup.matchup import Matchup
from ...engine.threads import helpers
from ...phases.terms import Terms
from ...questions.battle_setting import setting_in_words
from ...rulebook.editions import edition_named
from ...support.words import counted
from .opponents import Opponent

Scores = NDArray[np.float64]

BATTLES_AT_ONCE = 72  # in one task, so that it ends soon after Ctrl-C
TASKS_AHEAD = 256
SEEDS = 2**63


class Series(NamedTuple):
    """Some numbered battles of one matchup, to be played."""

    matchup: Matchup
    numbers: range
    seed: int


class Fought(NamedTuple):
    """What they came to. Our side is the first."""

    outcomes: Any  # an `Outcome` for each battle
    points_slain: NDArray[np.int64]  # by loadout
    lost: NDArray[np.int64]  # by loadout and cause

    @classmethod
    def of(cls, parts: Sequence["Fought"]) -> "Fought":
        outcomes = np.concatenate([part.outcomes for part in parts])
        points_slain = np.sum([part.points_slain for part in parts], axis=0)
        return cls(outcomes, points_slain, np.sum([part.lost for part in parts], axis=0))


def scores_of(outcomes: Any) -> Scores:
    """1 for each win, a half for each draw and 0 for each loss."""
    winner = outcomes["winner"]
    return np.select([winner == 0, winner == 1], [1.0, 0.0], 0.5)


def fight(series: Series) -> Fought:
    played: Any = play(*series)
    return Fought(np.array(played.outcomes), np.array(played.ledgers["points_slain"]), np.array(played.ledgers["lost"]))


class LeftOutRules(NamedTuple):
    """The rules that a matchup does not model."""

    ours: list[str]
    all: list[str]

    @classmethod
    def of(cls, matchup: Matchup) -> "LeftOutRules":
        every = matchup.not_modelled
        return cls([note for note in every if any(is_about(note, model) for model in matchup.sides[0])], every)


class Arena:
    """All play the same kind of game: matched play, unless another is asked for or some side is no army."""

    def __init__(
        self, ours: Force, opponents: Sequence[Opponent], field: Field, seed: int, executor: Executor | None = None
    ) -> None:
        self.opponents = opponents
        forces = [ours, *(each.force for each in opponents)]
        self.field = replace(field, scenario=field.scenario or field.default_scenario(forces))
        self.field.settled(forces)  # which refuses a route in a scenario
        self.scenarios = max(1, len(self.field.scenarios))
        self.terms = Terms(edition_named(ours.edition))
        self.seed = seed
        self.executor = executor or helpers(os.getpid())
        self.battles = 0  # played so far
        self.on_battles: Callable[[], None] = lambda: None
        self.setting = ""  # in words, once a matchup is made
        self.left_out: dict[int, dict[str, LeftOutRules]] = defaultdict(dict)  # by our force's id, and the opponent

    def whole_rounds(self, battles: float) -> int:
        """About so many battles, with as many of each scenario."""
        return self.scenarios * max(1, round(battles / self.scenarios))

    def series(self, force: Force, opponent: int, numbers: range) -> Series:
        """A battle's dice and scenario depend on its number and its opponent, and not on our list."""
        matchup = Matchup(force, self.opponents[opponent].force, self.field, self.terms)
        prepare(matchup)
        self.setting = setting_in_words(matchup)
        self.left_out[id(force)][self.opponents[opponent].name] = LeftOutRules.of(matchup)
        return Series(matchup, numbers, (self.seed + opponent) % SEEDS)

    def rules_left_out(self, forces: Iterable[Force], *, in_full: bool) -> tuple[tuple[str, ...], list[str]]:
        """The rules that these lists' battles left out. A whole field has too many to read, so a note counts."""
        found = [each for force in forces for each in self.left_out[id(force)].values()]
        every = dict.fromkeys(rule for each in found for rule in each.all)
        ours = {rule for each in found for rule in each.ours}
        named = tuple(rule for rule in every if in_full or rule in ours or all(rule in each.all for each in found))
        if len(named) == len(every):
            return named, []
        others = counted(len(every) - len(named), "more rule")
        return named, [f"Of the field's lists, battles leave out {others}; `mesbg battle` names each list's."]

    def play(self, all_series: Iterable[Series]) -> Iterator[Fought]:
        """Each one's result, in order. Later ones are set up while earlier ones are played."""
        waiting: deque[tuple[Future[Fought], bool]] = deque()  # each task, and whether it ends its series
        parts: list[Fought] = []

        def collect(most_waiting: int) -> Iterator[Fought]:
            while waiting and (len(waiting) > most_waiting or waiting[0][0].done()):
                task, is_last = waiting[0]
                parts.append(task.result())
                waiting.popleft()
                self.battles += len(parts[-1].outcomes)
                if is_last:
                    yield Fought.of(parts)
                    parts.clear()
                self.on_battles()

        try:
            for series in all_series:
                for numbers in pieces_of(series.numbers, BATTLES_AT_ONCE):
                    task = self.executor.submit(fight, series._replace(numbers=numbers))
                    waiting.append((task, numbers.stop == series.numbers.stop))
                    yield from collect(TASKS_AHEAD)
            yield from collect(0)
        finally:
            for task, _ in waiting:
                task.cancel()
