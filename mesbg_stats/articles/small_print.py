"""The record of what an article's figures rest on, which ends every article."""

from collections.abc import Mapping
from typing import Any

from ..importers.house_rules import house_rules
from ..questions.asking import readings_of
from ..questions.battle_result import NO_FORECAST, BattleResult
from ..questions.findings import Findings
from ..questions.labels import PLAYS, left_out, play_in_words
from ..questions.paired_result import APART
from ..questions.result import Result, basis
from ..rulebook.editions import edition_named
from ..support.words import counted, from_to, listing, some_of

PAIRED_OFF = "Several models on both sides pair off evenly into separate combats, whose losses are summed."
CREDIT = "Made with mesbg-stats, which is unofficial. The Middle-earth Strategy Battle Game belongs to Games Workshop."
IN_BATTLES = "by eye"  # one of `PLAYS`


class SmallPrint:
    def __init__(self) -> None:
        self.editions: dict[str, None] = {}
        self.readings: set[str] = set()
        self.plays: set[str] = set()  # outside battles
        self.warnings: dict[str, None] = {}
        self.not_modelled: dict[str, None] = {}
        self.checks: dict[tuple[int, int], None] = {}  # the trials and seed of each simulation that checked a figure
        self.battles: dict[tuple[int, int], None] = {}
        self.checked = self.only_simulated = 0

    def take_in(self, found: Result | Findings) -> None:
        self.not_modelled |= dict.fromkeys(found.not_modelled)
        self.warnings |= dict.fromkeys(found.warnings)
        if APART in found.notes:
            self.warnings[PAIRED_OFF] = None
        plays = found.plays if isinstance(found, Findings) else {found.play}
        runs = found.runs if isinstance(found, Findings) else set()
        self.plays |= plays - {IN_BATTLES} if runs or isinstance(found, BattleResult) else plays
        self.battles |= dict.fromkeys(sorted(runs))

    @property
    def battles_in_words(self) -> str:
        """Of each match-up."""
        counts, seeds = (sorted(set(each)) for each in zip(*self.battles, strict=True))
        return f"{from_to(counts, 'battle')} with seed {listing(seeds, 'or')}"

    def method(self, options: Mapping[str, Any]) -> list[str]:
        lines = []
        if self.battles:
            lines += [f"Each match-up is simulated, by {self.battles_in_words}.", NO_FORECAST]
            if not self.plays:
                return lines
        exact = "The other figures are exact" if self.battles else "The figures are exact"
        if self.only_simulated:
            exact += f", but for {counted(self.only_simulated, 'question')} that could only be simulated"
        runs = self.checks or {(options["trials"], options["seed"]): None}
        each = listing(f"{trials:,.0f} trials with seed {seed}" for trials, seed in runs)
        if self.checked:
            were = "was also simulated," if self.checked == 1 else "were also simulated, each"
            return [*lines, f"{exact}. As a check, {self.checked:,} of them {were} by {each}."]
        return [*lines, f"{exact}, by {each}." if self.only_simulated else f"{exact}."]

    def basis(self, options: Mapping[str, Any], only_battles: bool = False) -> str:
        editions = listing(self.editions or [edition_named(options["edition"]).name])
        if not self.battles:
            return basis(editions, readings_of(options), self.plays, 0, "")
        elsewhere = f"for the other figures, {play_in_words(self.plays)}" if self.plays and not only_battles else ""
        line = basis(editions, readings_of(options), {IN_BATTLES}, 0, elsewhere)
        return line.replace(PLAYS[IN_BATTLES], f"in battles, {PLAYS[IN_BATTLES]}", 1)

    def text(self, options: Mapping[str, Any]) -> str:
        readings = readings_of(options)
        others = [f"Some figures use the reading {name}." for name in sorted(self.readings.difference(readings))]
        house = list(dict.fromkeys(rule.names[0] for rule in house_rules()))
        others += [f"House rules in force: {some_of(house, 12)}."] * bool(house)
        missing = left_out(list(self.not_modelled))
        return " ".join([*self.warnings, self.basis(options), *others, *self.method(options), *missing, CREDIT])
