"""What a search found, and its tables."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, NamedTuple

from ...armies import Army
from ...questions.battle_result import NO_FORECAST
from ...questions.findings import Column, Findings, Plot, Row
from ...support.number_formats import percent
from ...support.words import counted, listing, sentence_case
from ..field.gains import Gain

if TYPE_CHECKING:
    from pandas import DataFrame

GAIN = [Column("gain", "Gain", "change"), Column("interval", "95% interval")]
BEST_LIST = "The best list found"
STOPPED = "Stopped early. This is the best list so far; no gain has been confirmed."


@dataclass(frozen=True)
class Change:
    """A list beside the one that it was made from. Its figures are from battles that played no part in choosing it."""

    army: Army
    out: str  # the models that it takes out
    added: str
    gain: Gain
    against: dict[str, Gain]  # by opponent
    score: float  # its share of battles won, with a draw as half a win
    warning: str = ""
    words: str = ""  # what to do
    why: str = ""  # it helps, if it clearly does

    def __str__(self) -> str:
        return self.words


class Progress(NamedTuple):
    done: float  # the share of the battles
    stage: str
    best: Army  # so far, and not yet confirmed


@dataclass(frozen=True)
class Improvement:
    army: Army  # the best list found or, if none is clearly better, the list as it was
    original: Army
    best: Change | None = None  # `army` beside `fitted` or `original`, unless they are one, or the search was stopped
    singles: tuple[Change, ...] = ()  # the single changes that the search favoured, whether or not they held up
    scores: dict[str, float] = field(default_factory=dict)  # of `fitted` or `original`, by opponent
    score: float = 0.0  # and over them all
    fitted: Army | None = None  # `original`, if it had first to be made legal, or to meet the points or the collection
    battles: int = 0
    stopped: bool = False  # by Ctrl-C
    is_kept_back: bool = False  # whether the figures are against opponents that the search never met
    notes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    not_modelled: tuple[str, ...] = ()
    basis: str = ""
    runs: frozenset[tuple[int, int]] = frozenset()  # the battles of each match-up that is reported, and their seed

    @property
    def changes(self) -> tuple[Change, ...]:
        """The single changes that clearly help, the best first."""
        return tuple(change for change in self.singles if change.gain.is_clear)

    @property
    def judges(self) -> str:
        return f"{counted(len(self.scores), 'list')} that the search never met" if self.is_kept_back else "this field"

    @property
    def verdict(self) -> str:
        if self.stopped:
            return STOPPED
        yours = "your list, made to fit," if self.fitted else "your list"
        before = percent(self.score)
        if best := self.best:
            scores = (
                f"The best list found scores {percent(best.score)} against {self.judges}, where {yours} scores {before}"
            )
            reason = best.why if best.gain.is_clear else "So it is not clearly better."
            worse = [name for name, gain in best.against.items() if gain.high < 0]
            but = f"It does worse against {listing(worse)}." if worse else ""
            return " ".join(filter(None, [f"{scores}: a gain of {best.gain}. To make it, {best}.", reason, but]))
        if self.changes:
            return f"The search's last list was not clearly better than yours, but one change is: {self.changes[0]}."
        return f"Nothing that was tried is clearly better. Against {self.judges}, {yours} scores {before}."

    def __str__(self) -> str:
        return "\n\n".join([*self.warnings, self.verdict, self.army.text])

    def table(self) -> "DataFrame":
        """The single changes, with the gain against each opponent. Of those that clearly harm, only a leader shows."""
        return self.with_small_print([self.of_singles(by_opponent=True)])[0].frame()

    def findings(self) -> list[Findings]:
        tables = [Findings(f"Improving {self.original.name}", self.verdict, [], [], "")]
        if self.singles:
            tables.append(self.of_singles(by_opponent=False))
        if self.army is not self.original:
            title = "Your list, made to fit" if self.army is self.fitted else BEST_LIST
            tables.append(Findings(title, self.army.text.strip(), [], [], ""))
        if self.best:
            tables.append(self.of_opponents(self.best))
        return self.with_small_print(tables)

    def with_small_print(self, tables: list[Findings]) -> list[Findings]:
        """The warnings go with the first table, and the rest with the last."""
        tables = [replace(tables[0], warnings=[*self.warnings, *tables[0].warnings]), *tables[1:]]
        notes = [*tables[-1].notes, NO_FORECAST, *self.notes]
        tables[-1] = replace(tables[-1], notes=notes, not_modelled=list(self.not_modelled), basis=self.basis)
        tables[-1].runs = set(self.runs)
        tables[-1].plays = {"by eye"}
        return tables

    def of_singles(self, *, by_opponent: bool) -> Findings:
        rows: list[Row] = []
        for change in (*self.singles[:1], *(each for each in self.singles[1:] if each.gain.high > 0)):
            gains = [("all", change.gain)]
            if by_opponent and change.gain.is_clear and len(change.against) > 1:
                gains += change.against.items()
            what = {"change": sentence_case(str(change)), "out": change.out, "in": change.added, "why": change.why}
            rows += ({**what, "opponent": opponent, **row_of(gain)} for opponent, gain in gains)
        columns = [Column("change", "Change"), *GAIN]
        if self.changes:
            columns.append(Column("why", "Why it helps"))
        notes = list(dict.fromkeys(change.warning for change in self.singles if change.warning))
        about = "Each is made alone, and spends the points that it frees. Gains are in percentage points."
        plot = Plot(GAIN[0].with_at_most(0), ("change", "opponent") if by_opponent else ("change",), interval=True)
        return Findings("The single changes that did best", about, rows, columns, "", notes, plot=plot)

    def of_opponents(self, best: Change) -> Findings:
        rows: list[Row] = [
            {"opponent": name, "before": self.scores[name], "after": self.scores[name] + gain.mean, **row_of(gain)}
            for name, gain in best.against.items()
        ]
        after = Column("after", "Best", "chance")
        columns = [Column("opponent", "Against"), Column("before", "Yours", "chance"), after, *GAIN]
        plot = Plot(after._replace(heading="score of the best list", digits=0), ("opponent",))
        warnings = [best.warning] if best.warning else []
        return Findings("The best list against each opponent", "", rows, columns, "", plot=plot, warnings=warnings)


@dataclass(frozen=True)
class BuiltLists(Improvement):
    """`army` is the best of `lists`, and `original` is the list that the search began with."""

    lists: tuple[Change, ...] = ()  # unlike one another, the best first; each is beside `original`

    @property
    def verdict(self) -> str:
        if self.stopped:
            return STOPPED
        best = self.lists[0]
        found = f"The best list found scores {percent(best.score)} against {self.judges}."
        if len(self.lists) == 1:
            return f"{found} No list that was tried is much unlike it."
        others = " and ".join(percent(each.score) for each in self.lists[1:])
        return (
            f"{found} For something different, the next {'scores' if len(self.lists) == 2 else 'two score'} {others}."
        )

    def __str__(self) -> str:
        texts = [each.army.text for each in self.lists] or [self.army.text]
        return "\n\n".join([*self.warnings, self.verdict, *texts])

    def table(self) -> "DataFrame":
        """Each list's score against each opponent."""
        return self.with_small_print([self.of_lists()])[0].frame()

    def findings(self) -> list[Findings]:
        tables = [Findings(f"Lists for {self.army.checked_as}", self.verdict, [], [], "")]
        tables.append(Findings(BEST_LIST, self.army.text.strip(), [], [], ""))
        for number, each in enumerate(self.lists[1:], 2):
            tables.append(Findings(f"List {number}", each.army.text.strip(), [], [], ""))
        if self.lists:
            tables.append(self.of_lists())
        return self.with_small_print(tables)

    def of_lists(self) -> Findings:
        across = tuple(Column(f"list_{place}", f"List {place}", "chance", 0) for place in range(1, len(self.lists) + 1))
        pairs = list(zip(across, self.lists, strict=True))
        rows: list[Row] = [{"opponent": "All of them"} | {column.key: each.score for column, each in pairs}]
        for name, score in self.scores.items():
            rows.append({"opponent": name} | {column.key: score + each.against[name].mean for column, each in pairs})
        margin = max(each.gain.high - each.gain.mean for each in self.lists)
        about = f"Over all of them, a difference of under {100 * margin:.0f} percentage points may be luck."
        plot = Plot(across[0], ("opponent",), across=across)
        return Findings("The lists' scores", about, rows, [Column("opponent", "Against"), *across], "", plot=plot)


def row_of(gain: Gain) -> Row:
    return {"gain": gain.mean, "low": gain.low, "high": gain.high, "interval": gain.interval}
