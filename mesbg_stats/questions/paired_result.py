"""The answer for sides that pair off into several combats, which are fought apart and added up."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from operator import add, or_
from typing import TYPE_CHECKING, Any

from ..models.account import Account
from ..phases.fight.endings import OUTCOMES
from ..phases.fight.pairing import side_in_words
from ..support import limits
from ..support.errors import TooLarge
from ..support.words import counted, listing
from .asking import Asking
from .result import Result

if TYPE_CHECKING:
    import pandas as pd

Chances = dict[tuple[Any, ...], float]  # by the values of some columns

SLAIN_IN = {outcome: slain for slain, outcome in OUTCOMES.items()}
APART = (
    "Each combat is fought by itself: nobody joins another, and a banner or other aura helps only in its own unless "
    "you write it on the others, as in 'near banner'."
)


def joint_outcome(one: str, other: str) -> str:
    """A side is slain only if it is slain in both combats."""
    if one not in SLAIN_IN:  # strikes alone, which end in "slain" or "survived"
        return one if one == other else "survived"
    a_slain, b_slain = map(min, SLAIN_IN[one], SLAIN_IN[other])
    return OUTCOMES[a_slain, b_slain]


def of_the_first(one: bool, other: bool) -> bool:
    return one


JOINED_BY: dict[str, Callable[[Any, Any], Any]] = {  # any other column is summed
    "outcome": joint_outcome,
    "a_wins": of_the_first,
    "b_wins": of_the_first,
    "a_slain": min,
    "b_slain": min,
    "a_unhorsed": or_,
    "b_unhorsed": or_,
    "unhorsed": or_,
    "rounds": max,
}


def chances_in(combat: Result, columns: Sequence[str]) -> Chances:
    chances: Chances = defaultdict(float)
    for (ending, turn), weight in combat._tally.items():
        values = tuple(turn if column == "rounds" else getattr(ending, column) for column in columns)
        chances[values] += weight / (combat.trials or 1)
    return chances


def joined(ones: Chances, others: Chances, columns: Sequence[str]) -> Chances:
    if len(ones) * len(others) > limits.JOINT_ENDINGS:
        raise TooLarge("These combats can end in too many ways to list. Ask for the distribution of one measure.")
    joins = [JOINED_BY.get(column, add) for column in columns]
    chances: Chances = defaultdict(float)
    for one, chance in ones.items():
        for other, other_chance in others.items():
            values = tuple(join(ours, theirs) for join, ours, theirs in zip(joins, one, other, strict=True))
            chances[values] += chance * other_chance
    return chances


def pairing_in_words(combats: Sequence[Result], has_duels: bool) -> str:
    pairs = Counter(" against ".join(map(side_in_words, combat._sides)) for combat in combats)
    told = listing(f"{count} of {pair}" for pair, count in pairs.items())
    first = ", and the first duel is that of the first combat" if has_duels else ""
    return (
        f"The models pair off, in the order written, into {counted(len(combats), 'combat')}: {told}. "
        f"Losses are summed{first}."
    )


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class PairedResult(Result):
    """Each figure is added up by itself, since the endings of all the combats together can run to billions."""

    combats: tuple[Result, ...]

    @classmethod
    def of(cls, asking: Asking, about: str, combats: Sequence[Result]) -> "PairedResult":
        notes = [pairing_in_words(combats, "a_wins" in asking.question.events), APART]
        tellings = [telling for combat in combats for telling in combat._account.tellings]
        left_out = [rule for combat in combats for rule in combat._account.left_out]
        trials = min((combat.trials for combat in combats if combat.trials), default=None)
        return cls(
            _question=asking.question,
            _about=f"{about} (in {len(combats)} combats)",
            _terms=asking.terms,
            _account=Account(asking.models, [notes.copy, *tellings], left_out),
            models=tuple(asking.models),
            _game=None,
            _tally={},
            trials=trials,
            seed=asking.seed if trials else None,
            _sides=tuple(asking.sides),
            _play=next((combat.play for combat in combats if combat.play != asking.play), asking.play),
            combats=tuple(combats),
        )

    def _chances(self, columns: Sequence[str]) -> Chances:
        first, *others = self.combats
        chances = chances_in(first, columns)
        for combat in others:
            chances = joined(chances, chances_in(combat, columns), columns)
        return chances

    def _weights(self, name: str) -> dict[float, float]:
        is_outcome = name in self._question.outcomes
        weights: dict[float, float] = defaultdict(float)
        for (value,), chance in self._chances(["outcome" if is_outcome else name]).items():
            weights[value == name if is_outcome else value] += chance * (self.trials or 1)
        return weights

    @cached_property
    def figures(self) -> dict[str, float]:
        figures = {}
        for name in self.events + self.measures:
            weights = self._weights(name)
            figures[name] = sum(value * weight for value, weight in weights.items()) / sum(weights.values())
        return figures

    def _table_with(self, columns: Sequence[str]) -> "pd.DataFrame":
        import pandas as pd

        chances = self._chances(columns)
        frame = pd.DataFrame(list(chances), columns=list(columns))
        frame["probability"] = list(chances.values())
        return frame.sort_values("probability", ascending=False, kind="stable", ignore_index=True)

    @property
    def table(self) -> "pd.DataFrame":
        return self._table_with(list(self.combats[0].table.columns.drop("probability")))

    @property
    def loss_measures(self) -> tuple[str, ...]:
        return tuple(name for name in ("a_losses", "b_losses") if name in self.measures)

    @property
    def has_exact(self) -> bool:
        return all(combat.has_exact for combat in self.combats)

    def exact(self) -> Result:
        return replace(self, combats=tuple(combat.exact() for combat in self.combats), trials=None, seed=None)

    def explanation(self) -> dict[str, list[str]]:
        """The modifiers of every combat, and the sample game and the choices of the first."""
        sections = self.combats[0].explanation()
        sections["Modifiers and re-rolls"] = self.modifiers or ["None."]
        sections["A sample game"].insert(0, "This game, and the choices below, are those of the first combat.")
        return sections
