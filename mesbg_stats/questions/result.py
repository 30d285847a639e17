"""The answer to a question."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from html import escape
from math import sqrt
from typing import TYPE_CHECKING, Any

from ..engine.large.large_game import AnyGame, LargeGame
from ..engine.small.game import Tally
from ..models.account import Account
from ..models.model import Model
from ..phases.terms import READINGS, Terms
from ..support.errors import BadInput, TooLarge
from ..support.number_formats import percent, rounded
from ..support.words import listing, one_of
from .labels import left_out, names_of, play_in_words, row_label, with_names
from .question import Question

if TYPE_CHECKING:
    import pandas as pd

RARE = 0.0005
Z = 1.959964  # for 95% intervals


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    """The chance of every way that a question can end, and the assumptions behind it."""

    _question: Question
    _about: str
    _terms: Terms
    _account: Account
    models: tuple[Model, ...]
    _game: AnyGame | None = field(repr=False)  # None once it has been pickled
    _tally: Tally
    trials: int | None  # None for an exact answer
    seed: int | None
    _sides: tuple[tuple[Model, ...], ...] = ()
    _play: str = ""
    _what_if: "Callable[[Result], list[str]] | None" = None

    @property
    def question(self) -> str:
        return self._question.name

    @property
    def title(self) -> str:
        return f"{self._question.title}{self._about}"

    @property
    def names(self) -> tuple[str, ...]:
        """What its labels call each side."""
        return names_of(self._sides)

    @property
    def play(self) -> str:
        """How Might is spent in close combat; "" for other questions, where it is always spent at its best."""
        return self._play

    @property
    def warnings(self) -> list[str]:
        """What must be read before the figures."""
        return []

    @cached_property
    def what_if(self) -> list[str]:
        """What some choice that was not made would do, such as a Heroic Strike. It takes more solving."""
        return self._what_if(self) if self._what_if else []

    @property
    def method(self) -> str:
        return "simulate" if self.trials else "exact"

    @property
    def events(self) -> tuple[str, ...]:
        return self._question.outcomes + self._question.events

    @property
    def measures(self) -> tuple[str, ...]:
        return self._question.measures

    def _weights(self, name: str) -> dict[float, float]:
        """The weight of each value of a measure, or of an event's 0 and 1."""
        weights: dict[float, float] = defaultdict(float)
        outcome, clock = name in self._question.outcomes, name == self._question.clock
        for (ending, turn), weight in self._tally.items():
            weights[turn if clock else ending.outcome == name if outcome else getattr(ending, name)] += weight
        return weights

    @cached_property
    def figures(self) -> dict[str, float]:
        """The chance of each event and the mean of each measure."""
        question, totals = self._question, dict.fromkeys(self.events + self.measures, 0.0)
        fields = [name for name in question.events + question.measures if name != question.clock]
        by_ending: dict[Any, float] = defaultdict(float)
        for (ending, turn), weight in self._tally.items():
            by_ending[ending] += weight
            if question.clock:
                totals[question.clock] += turn * weight
        for ending, weight in by_ending.items():
            totals[ending.outcome] += weight
            for name in fields:
                totals[name] += getattr(ending, name) * weight
        whole = sum(by_ending.values())
        return {name: total / whole for name, total in totals.items()}

    def _named(self, kind: str, name: str, names: tuple[str, ...]) -> str:
        return one_of(f"{kind} of {self.question}", name, names)

    def chance(self, event: str) -> float:
        """The chance of an event, from 0 to 1."""
        return self.figures[self._named("event", event, self.events)]

    def mean(self, measure: str) -> float:
        return self.figures[self._named("measure", measure, self.measures)]

    def interval(self, name: str) -> tuple[float, float]:
        """The 95% interval of an event's chance or a measure's mean. An exact figure's has no width.

        It is Agresti and Coull's: about two imagined trials at each extreme keep it honest when a thing is rare.
        """
        name = self._named("event or measure", name, self.events + self.measures)
        mean = self.figures[name]
        if not self.trials:
            return mean, mean
        if name in self.events:
            least, most, squares = 0.0, 1.0, mean * self.trials
        else:
            weights = self._weights(name)
            least, most = min(0, *weights), max(1, *weights)
            squares = sum(value * value * weight for value, weight in weights.items())
        trials = self.trials + Z * Z
        centre = (mean * self.trials + Z * Z * (least + most) / 2) / trials
        variance = (squares + Z * Z * (least**2 + most**2) / 2) / trials - centre**2
        margin = Z * sqrt(max(0, variance) / trials)
        return max(least, min(mean, centre - margin)), min(1.0 if name in self.events else 1e9, centre + margin)

    def distribution(self, measure: str) -> "pd.Series[float]":
        """The chance of each value of a measure."""
        import pandas as pd

        measure = self._named("measure", measure, self.measures)
        chances = pd.Series(self._weights(measure), name="probability").sort_index().rename_axis(measure)
        return chances / (self.trials or 1)

    def by_turn(self, event: str | None = None) -> "pd.Series[float]":
        """The chance to have ended with an event by each turn or round."""
        import pandas as pd

        clock = self._question.clock
        if not clock:
            raise BadInput(f"{self.question} is over in one turn, so it has nothing to show turn by turn.")
        event = self._named("event", event or self._question.headline, self.events)
        is_outcome = event in self._question.outcomes
        table = self._table_with(["outcome" if is_outcome else event, clock])
        ended = table[table["outcome"] == event if is_outcome else table[event]]
        turns = pd.RangeIndex(1, int(table[clock].max()) + 1, name=clock)
        return ended.groupby(clock)["probability"].sum().reindex(turns, fill_value=0.0).cumsum().rename(event)

    def _table_with(self, columns: Sequence[str]) -> "pd.DataFrame":
        """A table of the endings that has these columns, at least."""
        return self.table

    @property
    def table(self) -> "pd.DataFrame":
        """One row for each distinct ending, with its probability."""
        import pandas as pd

        endings, turns = zip(*self._tally, strict=True)
        frame = pd.DataFrame(endings)
        if self._question.clock:
            frame[self._question.clock] = turns
        frame["probability"] = [weight / (self.trials or 1) for weight in self._tally.values()]
        return frame.sort_values("probability", ascending=False, kind="stable", ignore_index=True)

    @property
    def has_exact(self) -> bool:
        """Whether the question is small enough for an exact answer."""
        return not self.trials or not self._solved.sprawling

    def exact(self) -> "Result":
        """The exact answer to the same question."""
        if not self.trials:
            return self
        if not self.has_exact:
            raise TooLarge("This is too large for an exact answer.")
        return replace(self, _tally=self._solved.odds, trials=None, seed=None)

    @property
    def _solved(self) -> AnyGame:
        if not self._game:
            raise BadInput("A result that was pickled keeps its figures but not its game. Ask the question again.")
        return self._game

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"what_if": self.what_if, "_what_if": None, "_game": None}

    @property
    def edition(self) -> str:
        return self._terms.edition.name

    @property
    def readings(self) -> tuple[str, ...]:
        return self._terms.readings

    @property
    def modifiers(self) -> list[str]:
        """Each roll, with every modifier and re-roll and where it came from."""
        return list(self._account.modifiers)

    @property
    def not_modelled(self) -> list[str]:
        """The rules and wargear that could change this result, and that it leaves out."""
        return list(self._account.not_modelled)

    @property
    def notes(self) -> list[str]:
        return [*self.warnings, *self._account.notes]

    @property
    def basis(self) -> str:
        """The edition, the readings and the method, in one line."""
        method = f"{self.trials:,} trials, seed {self.seed}" if self.trials else "exact"
        return basis(self.edition, self.readings, [self.play], self._terms.might_price, method)

    @property
    def assumptions(self) -> list[str]:
        """What a reader needs to know beside the figures."""
        models = (describe(model, self._question.heights) for model in self.models)
        lines = [*self.warnings, *self.what_if, *models, *self.notes, *left_out(self.not_modelled), self.basis]
        return list(dict.fromkeys(lines))

    def explain(self) -> str:
        """The modifiers, one sample game die by die, and when to spend Might or re-roll."""
        return "\n\n".join("\n  ".join([title, *lines]) for title, lines in self.explanation().items())

    def explanation(self) -> dict[str, list[str]]:
        """The lines of `explain`, under their headings. The choices come last."""
        from ..engine.explaining import advice
        from ..engine.sampling.playthrough import narrate
        from ..phases.fight.plan import plan

        game = self._solved
        story, ending = narrate(game, self.seed or 0)
        if game.sprawling:
            choices = ["This is too large to sum up."]
        else:
            choices = plan(game) if isinstance(game, LargeGame) and game.whole else advice(game)
        sections = {
            "Modifiers and re-rolls": self.modifiers or ["None."],
            "A sample game": [*story, f"The end: {with_names(ending.outcome, self.names)}"],
            "Best play" if self.play in ("", "best") else "Choices, one roll at a time": choices
            or ["There is nothing to decide."],
        }
        # Solved games are shared between fights, so they know a side only by its letter.
        names = dict(zip("ab", self.names, strict=False))
        named = partial(re.sub, r"\b[Ss]ide ([ab])\b", lambda side: names.get(side[1], side[0]))
        return {title: [named(line) for line in lines] for title, lines in sections.items()}

    @property
    def is_at_several(self) -> bool:
        """Whether it is a volley at several models, of which the losses say more than the chance to slay them all."""
        return "losses" in self.measures and sum(model.count for model in self._sides[1]) > 1

    def repeats(self, name: str) -> bool:
        """Whether a figure of a volley tells nothing that the others do not."""
        if self.is_at_several:
            return name in self._question.outcomes or (name == "wounds" and self.mean("wounds") == self.mean("losses"))
        return name == "losses"

    def _worth_showing(self) -> list[str]:
        """The events and measures that came up, and the headline in any case."""
        names = (name for name in self.events + self.measures if not self.repeats(name))
        return [name for name in names if self.figures[name] or name in (self._question.headline, "losses")]

    @property
    def loss_measures(self) -> tuple[str, ...]:
        """The counts of models lost, where they say more of how it ends than the chance to slay a whole side."""
        return ("losses",) if self.is_at_several else ()

    def losses_by_number(self) -> dict[str, float]:
        """For a volley, the chance of each number of models slain, as the cells of a row."""
        weights = self._weights("losses")
        numbers = range(sum(model.count for model in self._sides[1]) + 1)
        return {f"exactly_{number}_slain": weights[number] / (self.trials or 1) for number in numbers}

    def loss_rows(self) -> list[list[str]]:
        """For a volley at several models, the chance of each number of losses that is not very rare."""
        weights = sorted(self._weights("losses").items()) if self.is_at_several else []
        chances = ((count, weight / (self.trials or 1)) for count, weight in weights)
        return [[f"Exactly {count:g} slain", percent(chance, 2)] for count, chance in chances if chance >= RARE]

    def _figure(self, name: str, value: float | None = None) -> str:
        value = self.figures[name] if value is None else value
        return percent(value, 2) if name in self.events else rounded(value, 3)

    def rows(self, names: list[str] | None = None) -> list[list[str]]:
        """A label, a figure and, if it is simulated, its interval."""
        rows = []
        for name in names or self._worth_showing():
            label = row_label(name, name in self.measures, self.names, self.question)
            low, high = self.interval(name)
            interval = [f"{self._figure(name, low).removesuffix('%')} to {self._figure(name, high)}"]
            rows.append([label, self._figure(name), *(interval if self.trials else [])])
        return rows

    def __repr__(self) -> str:
        rows = self.rows() + self.loss_rows()
        width = max(22, *(len(label) for label, *_ in rows)) + 2
        lines = (
            f"  {label:<{width}}{figure:>8}{''.join(f'  ({each})' for each in rest)}" for label, figure, *rest in rows
        )
        return "\n".join([self.title, *self.warnings, *lines, *self.assumptions[len(self.warnings) :]])

    def _repr_html_(self) -> str:
        header = ["", "Simulated", "95% interval"] if self.trials else ["", "Exact"]
        rows = [f"<tr>{''.join(f'<th>{cell}</th>' for cell in header)}</tr>"]
        rows += [
            f"<tr>{''.join(f'<td>{escape(cell)}</td>' for cell in row)}</tr>" for row in self.rows() + self.loss_rows()
        ]
        small_print = "<br>".join(map(escape, self.assumptions[len(self.warnings) :]))
        warnings = "".join(f"<p><strong>{escape(line)}</strong></p>" for line in self.warnings)
        return f"<b>{escape(self.title)}</b>{warnings}<table>{''.join(rows)}</table><small>{small_print}</small>"


def describe(model: Model, with_height: bool) -> str:
    """The stats and wargear that a result used."""
    height = f'; {model.height:g}" tall{"" if model.written_height else " (estimate)"}' * with_height
    points = f"; {model.points} points" if model.points else ""
    return f"{model}: {model.stat_line}; {listing(model.wargear)}{height}{points}."


def basis(edition: str, readings: tuple[str, ...], plays: Collection[str], might_price: float, method: str) -> str:
    read = "; ".join(f"{name} ({READINGS[name]})" for name in readings) or "default readings"
    price = f"; Might is spent only for {percent(might_price)} or more" if might_price else ""
    return f"{edition} rules; {read}; {play_in_words(plays)}{price}{'; ' * bool(method)}{method}."
