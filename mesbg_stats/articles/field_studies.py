"""An event, and the searches for a list, as functions that any source may call. They read no files."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from ..armies import Army
from ..questions.battle_arguments import refuse_files
from ..questions.findings import Findings
from ..research.field.asking import BUILD_BATTLES, EVENT_BATTLES, IMPROVE_BATTLES, USUAL_GAMES, as_typed
from ..support import limits
from ..support.errors import BadInput
from .inquiry import USUAL_BATTLES, Inquiry
from .views import Chance, Table, View, plain

if TYPE_CHECKING:
    from ..research.improve.improvement import Improvement


def army_of(given: Any) -> Army:
    army = plain(given)
    if not isinstance(army, Army):
        raise BadInput("This needs an army, such as army_list('mordor').")
    return army


def several(given: Any) -> list[Any]:
    values = plain(given)
    return values if isinstance(values, list) else [values]


class FieldStudies:
    def __init__(self, inquiry: Inquiry) -> None:
        self.inquiry = inquiry

    def by_name(self) -> dict[str, Callable[..., Any]]:
        return {each.__name__: each for each in (self.event, self.improve, self.build_list)}

    def found(self, study: Callable[..., Any], usual: int, *arguments: Any, edition: str = "", **given: Any) -> Any:
        """An article's setting for battles scales each study's usual number."""
        inquiry = self.inquiry
        options = inquiry.using({"edition": edition} if edition else {})
        if options["readings"]:
            raise BadInput(f"{study.__name__}() plays only the usual readings of the rules.")
        scenarios = [limits.text("A scenario", each) for each in several(given["scenario"])]
        refuse_files({"scenario": scenarios or None, "table": limits.text("A table", given["table"]) or None})
        battles = round(usual * inquiry.battles / USUAL_BATTLES)
        given |= {
            "opponents": [as_typed(each, options["edition"]) for each in several(given["opponents"])],
            "weights": several(given["weights"]),
            "scenario": scenarios or None,
            "table": str(given["table"]) or None,
            "battles": min(limits.BATTLES, max(limits.FEWEST_TO_SEARCH, battles)),
            "seed": options["seed"],
            "edition": options["edition"],
        }
        return inquiry.kept.get((study.__name__, arguments, given), lambda: study(*arguments, **given))

    def event(
        self,
        army: Any,
        opponents: Any = (),
        games: int = USUAL_GAMES,
        weights: Any = (),
        scenario: Any = (),
        table: str = "",
    ) -> View:
        from ..research.event.playing import event

        army = army_of(army)
        setting = {"opponents": opponents, "weights": weights, "scenario": scenario, "table": table}
        found = self.found(event, EVENT_BATTLES, army, edition=army.edition, games=games, **setting)
        tables = {
            "record": found.of_record(),
            "troubles": found.of_troubles(),
            "by_unit": found.of_units(),
            "by_opponent": found.of_opponents(),
            "by_scenario": found.of_scenarios(),
            "by_pool": found.of_pools(),
        }
        return View(
            "an event",
            verdict=found.verdict,
            games=found.games,
            chance=Chance(found.chance_a_game("wins")),
            notes=list(found.notes),
            warnings=list(found.warnings),
            **{measure: found.mean(measure) for measure in ("wins", "draws", "losses")},
            **{name: self.inquiry.keep(found.with_small_print(each)) for name, each in tables.items()},
        )

    def improve(
        self, army: Any, opponents: Any = (), keep: Any = (), weights: Any = (), scenario: Any = (), table: str = ""
    ) -> View:
        from ..research.improve.improving import improve

        army = army_of(army)
        setting = {"opponents": opponents, "weights": weights, "scenario": scenario, "table": table}
        found = self.found(improve, IMPROVE_BATTLES, army, edition=army.edition, keep=several(keep), **setting)
        return self.view_of(found, [found.army], changes=found.of_singles(by_opponent=False))

    def build_list(
        self,
        army_list: str,
        points: int,
        opponents: Any = (),
        keep: Any = (),
        weights: Any = (),
        scenario: Any = (),
        table: str = "",
    ) -> View:
        from ..research.improve.building import build_list

        setting = {"opponents": opponents, "weights": weights, "scenario": scenario, "table": table}
        found = self.found(build_list, BUILD_BATTLES, plain(army_list), points, keep=several(keep), **setting)
        return self.view_of(found, [each.army for each in found.lists], scores=found.of_lists())

    def view_of(self, found: "Improvement", lists: Sequence[Army], **findings: Findings) -> View:
        for each in found.findings():
            self.inquiry.small_print.take_in(each)
        tables = {name: Table(found.with_small_print([each])[0]) for name, each in findings.items()}
        texts = [army.text for army in lists]
        return View("a search", verdict=found.verdict, text=texts[0], texts=texts, notes=list(found.notes), **tables)
