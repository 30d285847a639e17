"""The record of what an article's figures rest on, which ends every article."""

from collections.abc import Mapping
from typing import Any

from ..importers.house_rules import house_rules
from ..questions.asking import readings_of
from ..questions.battle_result import NO_FORECAST
from ..questions.findings import Findings
from ..questions.labels import left_out
from ..questions.paired_result import APART
from ..questions.result import Result, basis
from ..rulebook.editions import edition_named
from ..support.words import counted, listing, some_of

PAIRED_OFF = "Several models on both sides pair off evenly into separate combats, whose losses are summed."
CREDIT = "Made with mesbg-stats, which is unofficial. The Middle-earth Strategy Battle Game belongs to Games Workshop."


class SmallPrint:
    def __init__(self) -> None:
        self.editions: dict[str, None] = {}
        self.readings: set[str] = set()
        self.plays: set[str] = set()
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
        self.plays |= found.plays if isinstance(found, Findings) else {found.play}
        self.battles |= dict.fromkeys(sorted(found.runs)) if isinstance(found, Findings) else {}

    def method(self, options: Mapping[str, Any]) -> list[str]:
        lines = []
        if self.battles:
            counts, seeds = (sorted(set(each)) for each in zip(*self.battles, strict=True))
            many = listing(dict.fromkeys(f"{count:,.0f}" for count in (counts[0], counts[-1])), "to")
            lines += [f"Each match-up is simulated, by {many} battles with seed {listing(seeds, 'or')}."]
            lines += ["In battles, choices are made by rules of thumb."] * (len(self.plays) > 1) + [NO_FORECAST]
        if self.battles and self.plays == {"by eye"} and not self.only_simulated:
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

    def basis(self, options: Mapping[str, Any]) -> str:
        editions = listing(self.editions or [edition_named(options["edition"]).name])
        plays = self.plays - {"by eye"} if self.battles else self.plays
        return basis(editions, readings_of(options), plays or self.plays, 0, "")

    def text(self, options: Mapping[str, Any]) -> str:
        readings = readings_of(options)
        others = [f"Some figures use the reading {name}." for name in sorted(self.readings.difference(readings))]
        house = list(dict.fromkeys(rule.names[0] for rule in house_rules()))
        others += [f"House rules in force: {some_of(house, 12)}."] * bool(house)
        missing = left_out(list(self.not_modelled))
        return " ".join([*self.warnings, self.basis(options), *others, *self.method(options), *missing, CREDIT])
