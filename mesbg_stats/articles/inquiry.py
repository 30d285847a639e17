"""What the questions of one build share: its settings, its budget, its kept answers and its small print."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from ..questions.asking import readings_of
from ..questions.battle_arguments import refuse_files
from ..questions.cells import Cells
from ..questions.findings import Findings
from ..questions.parameters import DEFAULT_EDITION, DEFAULT_SEED, DEFAULT_TRIALS
from ..research.study import Study
from ..rulebook.editions import edition_named
from ..support import limits
from ..support.errors import BadInput
from ..support.words import unknown
from .budget import Budget
from .kept_answers import KeptAnswers
from .small_print import SmallPrint
from .views import Table, plain

T = TypeVar("T")

USUAL_BATTLES = 2_000
SETTINGS: dict[str, Any] = {"edition": DEFAULT_EDITION, "readings": (), "trials": DEFAULT_TRIALS, "seed": DEFAULT_SEED}


class Inquiry:
    def __init__(self, overrides: Mapping[str, Any]) -> None:
        self.overrides = dict(overrides)
        self.budget, self.small_print = Budget(), SmallPrint()
        self.kept = KeptAnswers(self.budget)
        self.settings()

    def settings(self, **settings: Any) -> str:
        """The source's own edition, readings, trials, battles and seed. Those given to the build come first."""
        for name in settings.keys() - {*SETTINGS, "battles"}:
            raise unknown("setting", name, [*SETTINGS, "battles"])
        if self.small_print.editions:
            raise BadInput("settings() must come before the first question.")
        self.options = SETTINGS | plain(settings) | self.overrides
        self.battles = limits.whole("The battles", self.options.pop("battles", USUAL_BATTLES), 1, limits.BATTLES)
        edition_named(self.options["edition"]), readings_of(self.options)
        return ""

    def using(self, given: Mapping[str, Any], question: str = "") -> dict[str, Any]:
        for name in given.keys() & {"method", "executor"}:
            raise BadInput(f"An article chooses its own {name}: its figures are exact, and checked by simulation.")
        options: dict[str, Any] = self.options | ({"trials": self.battles} if question == "battle" else {})
        options |= plain(dict(given))
        if question == "battle":
            refuse_files(options)
        editions = options["edition"] if isinstance(options["edition"], list) else [options["edition"]]
        self.small_print.editions |= {edition_named(edition).name: None for edition in editions}
        self.small_print.readings |= set(readings_of(options))
        return options

    def keep(self, findings: Findings, cells: Cells | None = None) -> Table:
        self.small_print.take_in(findings)
        return Table(findings, cells)

    def research(self, function: Callable[..., T], *arguments: Any, **given: Any) -> T:
        """What a function of a `Study` finds."""
        options: Any = self.using(given)
        return self.kept.get((function.__name__, arguments, options), lambda: function(Study(options), *arguments))
