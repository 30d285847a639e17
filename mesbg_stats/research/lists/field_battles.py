"""Battles against a whole field of enemies, and whether a change does better in them."""

from collections.abc import Sequence
from math import sqrt
from typing import Any, NamedTuple

from ...battles.setup.forces import Force
from ...questions.battle import battle
from ...questions.battle_result import BattleResult
from ...questions.findings import Column, Findings, Plot, Row
from ...questions.parameters import DEFAULT_SEED
from ...questions.result import Z
from ...support.words import counted
from ..study import Study

CHANGE = Column("change", "Change", "change", 0)
MARGIN = Column("margin", "Give or take", "count")


class Record(NamedTuple):
    """How a force did against each enemy."""

    results: list[BattleResult]
    event: str

    @property
    def chance(self) -> float:
        return sum(each.chance(self.event) for each in self.results) / len(self.results)

    @property
    def variance(self) -> float:
        widths = (high - low for each in self.results for low, high in [each.interval(self.event)])
        return sum((width / (2 * Z)) ** 2 for width in widths) / len(self.results) ** 2

    def beside(self, baseline: "Record") -> Row:
        """Its change from a baseline, which is `clear` if luck is unlikely to explain it."""
        change, margin = self.chance - baseline.chance, Z * sqrt(self.variance + baseline.variance)
        if self is baseline:
            return {"chance": self.chance, "change": None, "margin": None, "clear": False}
        return {"chance": self.chance, "change": change, "margin": round(100 * margin), "clear": abs(change) > margin}


class Campaign:
    def __init__(self, study: Study, event: str) -> None:
        self.event, self.seed = event, study.options.get("seed", DEFAULT_SEED)
        self.options: dict[str, Any] = {"edition": study.edition, "readings": study.options.get("readings", ())}
        self.options["scenario"] = "straight"
        self.results: list[BattleResult] = []

    def fight(self, force: Force, enemies: Sequence[Force], battles: int, fresh: bool = False, **field: Any) -> Record:
        """`fresh` dice are for a force that was picked on the usual ones, which flatter it."""
        seed = self.seed + 1 if fresh else self.seed
        given: dict[str, Any] = self.options | field | {"trials": max(1, battles), "seed": seed}
        results = [battle(force, enemy, **given) for enemy in enemies]
        self.results += results
        return Record(results, self.event)

    def rules_left_out(self, force: Force) -> list[str]:
        """The names of its own rules that battles do not model, or not all of."""
        missing = battle(force, "F3", trials=1, **self.options).not_modelled
        return list(dict.fromkeys(rule.partition(" (")[0] for rule in missing))

    def findings(self, title: str, subtitle: str, rows: list[Row], *columns: Column) -> Findings:
        """A table of the battles since the last one. Its chart has a bar of the second column for each of the first."""
        results, self.results = self.results, []
        fewest = min(results, key=lambda each: each.battles)
        return Findings(
            title,
            subtitle,
            rows,
            list(columns),
            fewest.basis.replace(
                counted(fewest.battles, "battle"), f"{counted(fewest.battles, 'battle')} for each enemy"
            ),
            not_modelled=list(dict.fromkeys(rule for each in results for rule in each.not_modelled)),
            plot=Plot(columns[1], (columns[0].key,), interval=columns[1].key == "chance" and "low" in rows[0]),
            warnings=list(dict.fromkeys(line for each in results for line in each.warnings)),
            plays={fewest.play},
            runs={(each.battles, each.seed or 0) for each in results},
        )
