"""The functions that a source may call."""

from collections.abc import Callable
from functools import partial
from math import sqrt
from typing import Any

from ..armies import Army, parse_army
from ..battles.setup.forces import off_the_table
from ..battles.setup.shipped import shipped_list
from ..questions.cells import Cells
from ..questions.findings import Findings
from ..questions.question import ASK, question_named
from ..questions.result import Result
from ..questions.sweeps import tabulate
from ..research.listings.muster_roll import muster_roll
from ..research.lists import audit as armies
from ..research.reports import REPORTS
from ..research.study import USUAL_OPPONENT, Study
from ..support.errors import BadInput
from .arguments import check_call, checked
from .field_studies import FieldStudies, army_of
from .inquiry import SETTINGS, Inquiry
from .scores import score
from .studies import Studies
from .views import ArmyView, Chance, Later, Odds, Table, View, figure, model_view, plain

OPTIONS = (*SETTINGS, "might_price")
SIGMAS = 6
CELL_BYTES = 2_000  # the memory that a cell of a sweep takes while it is asked


class SourceFunctions(Inquiry):
    def by_name(self) -> dict[str, Callable[..., Any]]:
        found: dict[str, Callable[..., Any]] = {name: partial(self.ask, name) for name in ASK}
        for name, report in REPORTS.items():
            if all(each.kind not in ("army", "force") for each in report.parameters.values()):
                found[name] = partial(self.report, name)
        for name, each in (Studies(self).by_name() | {"model": self.model}).items():
            found[name] = checked(name, each, OPTIONS)
        for name, each in FieldStudies(self).by_name().items():
            found[name] = checked(name, each)
        for other in (self.army_list, claim, about, score):
            found[other.__name__] = checked(other.__name__, other)
        return found | {"settings": self.settings, "sweep": self.sweep, "rank": self.rank, "worth": self.worth}

    def ask(self, question: str, *arguments: Any, **given: Any) -> Odds:
        options, subjects, record = self.using(given, question), plain(arguments), self.small_print
        check_call(question, ASK[question], arguments, given, OPTIONS)
        asked = (question, subjects, options)
        result, run = self.kept.get(asked, lambda: confirmed(ASK[question](*subjects, **options)))
        record.take_in(result)
        (record.battles if question == "battle" else record.checks)[run] = None
        record.checked += not result.trials
        record.only_simulated += bool(result.trials) and question != "battle"
        return Odds(result)

    def sweep(self, question: str, *arguments: Any, **given: Any) -> Table:
        name, subjects, record = question_named(question).name, plain(arguments), self.small_print
        options = self.using(given, name)
        cells = Cells(name, *subjects, method="simulate" if name == "battle" else "both", **options)
        self.budget.spend(CELL_BYTES * len(cells.jobs))
        findings = self.kept.get(("sweep", name, subjects, options), lambda: confirmed_sweep(cells, options["trials"]))
        if name == "battle":
            return self.keep(findings, cells)
        record.checks[options["trials"], options["seed"]] = None
        for row in findings.rows:
            record.checked += row["exact"] is not None and cells.show not in cells.question.measures
            record.only_simulated += row["exact"] is None and not row["problem"]
        return self.keep(findings, cells)

    def model(self, text: str, **given: Any) -> View:
        return model_view(Study(self.using(given)).model(plain(text)))  # type: ignore[arg-type]

    def report(self, name: str, *arguments: Any, **given: Any) -> Table:
        report, options, subjects = REPORTS[name], self.using(given), plain(arguments)
        check_call(name, report.run, arguments, given, [key for key in OPTIONS if key in report.parameters])
        taken = {key: value for key, value in options.items() if key in report.parameters}
        return self.keep(self.kept.get((name, subjects, taken), lambda: report.run(*subjects, **taken)[-1]))

    def rank(
        self, opponent: Any = USUAL_OPPONENT, by: str = "slaying", rounds: int = 1, top: int = 10, **given: Any
    ) -> Table:
        """An article has room for fewer units than a command shows."""
        return self.report("rank", opponent, by, rounds, top, **given)

    def worth(self, *arguments: Any, army: Any = None, **given: Any) -> Table:
        return self.report("worth", *arguments, **given | ({} if army is None else {"army": army_of(army)}))

    def army_list(self, text: str) -> View:
        """A shipped list by its name, or a list that the source holds."""
        text, edition = plain(text), self.using({})["edition"]
        self.budget.spend(CELL_BYTES * len(text.splitlines()))
        return self.army(("\n" not in text and shipped_list(text, edition)) or parse_army(text, edition))

    def army(self, army: Army) -> View:
        research = partial(self.research, edition=army.edition)

        def march() -> armies.March:
            found = research(armies.on_the_march, army, armies.USUAL_ROUTE, 12)
            self.small_print.take_in(found.summary)
            return found

        return ArmyView(
            army,
            left_out=[row.text for row in off_the_table(army)],
            roll=Table(muster_roll(army)),
            obstacles=Later(lambda: self.keep(research(armies.at_obstacles, army))),
            route=armies.USUAL_ROUTE,
            march=Later(lambda: Table(march().summary)),
            march_findings=Later(lambda: march().in_words),
            models_lost=Later(lambda: Table(march().models_lost)),
            across=Later(lambda: Table(march().across)),
            broken=Later(lambda: Chance(march().broken)),
            most_across_by=Later(lambda: march().most_across_by),
            combat=Later(lambda: self.keep(research(armies.in_combat, army))),
        )


def confirm(simulated: float, exact: float, trials: int) -> None:
    if abs(simulated - exact) > SIGMAS * sqrt(max(0, exact * (1 - exact)) / trials) + SIGMAS**2 / trials:
        raise BadInput(f"The simulation gave {simulated} where the exact answer is {exact}. Please report this.")


def confirmed(result: Result) -> tuple[Result, tuple[int, int]]:
    """The exact answer, if there is one, and the trials and seed of the simulation that agreed with it."""
    assert result.trials and result.seed is not None
    exact = result.exact() if result.has_exact else result
    for event in result.events:
        confirm(result.chance(event), exact.chance(event), result.trials)
    return exact, (result.trials, result.seed)


def confirmed_sweep(cells: Cells, trials: int) -> Findings:
    """An article shows one figure for each cell: `value` is the exact one, wherever there is one."""
    findings = tabulate(cells)
    for row in findings.rows:
        if row.get("exact") is not None:
            if cells.show not in cells.question.measures:
                confirm(row["value"], row["exact"], trials)
            row["value"] = row["low"] = row["high"] = row["exact"]
    return findings


def claim(holds: Any, words: str = "") -> str:
    """Print some words, but only while the numbers bear them out."""
    if not isinstance(holds, bool):
        raise BadInput("A claim needs a comparison first, as in claim(a > b, 'a is likelier').")
    if not holds:
        raise BadInput(f"The numbers do not bear out the claim{f': {words}' if words else ''}.")
    return words


def about(value: float, target: float, within: float = 0.1) -> bool:
    """Whether a value is within a share of a target."""
    return abs(figure(value) - figure(target)) <= within * abs(target) + 1e-9
