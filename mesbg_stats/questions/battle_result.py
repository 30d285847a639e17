"""The answer to a battle."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ..models.account import Account
from ..phases.movement.route import INCH, Leg
from ..support import limits
from ..support.errors import TooLarge
from ..support.number_formats import percent
from ..support.words import counted, listing, some_of
from .asking import Asking
from .labels import left_out
from .result import Result

if TYPE_CHECKING:
    import pandas as pd

    from ..battles.setup.matchup import Matchup
    from ..battles.results.replay import Replay
    from ..battles.results.tally import Tally

NO_FORECAST = (
    "This compares the lists in a straight fight, with the same simple tactics on both sides and no objectives. "
    "It is no forecast of a real game."
)
BAND = (0.1, 0.5, 0.9)
SAMPLE = 200  # the battles among which a typical one is sought
GROUND = {"open": "open ground", "difficult": "difficult ground", "shallow": "shallow water"}


def in_words(leg: Leg) -> str:
    return f'{leg.length / INCH:g}" of {GROUND.get(leg.kind, leg.kind)}'


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class BattleResult(Result):
    """The chance of each way that a battle can end, what each kind of model did, and a replay of any battle."""

    matchup: "Matchup"
    _battles: "Tally"

    @classmethod
    def of(cls, asking: Asking, matchup: "Matchup", tally: "Tally", trials: int) -> "BattleResult":
        models = tuple(each.model for each in matchup.loadouts)
        about = ": {} against {}".format(*matchup.names)
        return cls(
            _question=asking.question,
            _about=about,
            _terms=asking.terms,
            _account=Account(models, ()),
            models=models,
            _game=None,
            _tally={},
            trials=trials,
            seed=asking.seed,
            _play="by eye",
            matchup=matchup,
            _battles=tally,
        )

    @property
    def names(self) -> tuple[str, ...]:
        return self.matchup.names

    @property
    def battles(self) -> int:
        return self.trials or 0

    @property
    def _who_holds(self) -> str:
        stances = self.matchup.stances
        each = listing(f"{name} {stance}s" for name, stance in zip(self.names, stances, strict=True))
        return f"both {stances[0]}" if stances[0] == stances[1] else each

    @property
    def subtitle(self) -> str:
        """The table and the stances."""
        field, who = self.matchup.field, self._who_holds
        late = f"; reinforcements: {field.reinforcements}" * bool(field.reinforcements)
        ground = listing(map(in_words, self.matchup.route))
        return f'{ground}, on a table {field.width:g}" wide; {who}{late}; up to {counted(field.turns, "turn")}'

    @cached_property
    def _columns(self) -> dict[str, Any]:
        columns, (_, sums) = self._battles.columns(), self._battles.endings()
        lead = columns["a_victory_points"] - columns["b_victory_points"]
        lost = {f"{side}_points_lost": sums[:, place] / sums[:, 0] for place, side in enumerate("ab", 1)}
        return columns | lost | {"a_wins": lead > 0, "b_wins": lead < 0, "draw": lead == 0, "battles": sums[:, 0]}

    def _weights(self, name: str) -> dict[float, float]:
        import numpy as np

        if name.endswith("points_lost"):
            return dict(sorted(self._battles.points_lost["ab".index(name[0])].items()))
        counts = np.bincount(self._columns[name], self._columns["battles"])
        return {value: count for value, count in enumerate(counts.tolist()) if count}

    @cached_property
    def figures(self) -> dict[str, float]:
        return {
            name: sum(value * weight for value, weight in self._weights(name).items()) / self.battles
            for name in self.events + self.measures
        }

    @property
    def table(self) -> "pd.DataFrame":
        """One row for each distinct ending, with its probability. Its points lost are the mean of such battles."""
        import numpy as np
        import pandas as pd

        columns, question = self._columns, self._question
        frame = pd.DataFrame(
            {"outcome": np.select([columns[name] for name in question.outcomes], question.outcomes, "")}
        )
        frame = frame.assign(**{name: columns[name].astype(bool) for name in question.events})
        frame = frame.assign(**{name: columns[name] for name in self.measures})
        frame["probability"] = columns["battles"] / self.battles
        return frame.sort_values("probability", ascending=False, kind="stable", ignore_index=True)

    @property
    def without_banner_points(self) -> dict[str, float]:
        """The chance of each outcome if banners earned no Victory Points, and counted only in the fighting."""
        return dict(
            zip(("b_wins", "draw", "a_wins"), (self._battles.without_banners / self.battles).tolist(), strict=True)
        )

    def models_left(self, side: str) -> list[dict[str, float]]:
        """After each turn: the mean, and the 10th, 50th and 90th percentiles. A battle that is over keeps its last."""
        rows, last = [], int(self._columns["turns"].max())
        for turn, counts in enumerate(self._battles.left["ab".index(side), : last + 1]):
            low, median, high = (int(counts.cumsum().searchsorted(share * self.battles)) for share in BAND)
            mean = sum(left * count for left, count in enumerate(counts.tolist())) / self.battles
            rows.append({"turn": turn, "mean": mean, "low": low, "median": median, "high": high})
        return rows

    def broken_by_turn(self, side: str) -> list[float]:
        """The chance that its losses have Broken a side by the end of each turn, from turn 0."""
        counts = self._battles.broke_on["ab".index(side), 1 : int(self._columns["turns"].max()) + 1]
        return [0.0, *(counts.cumsum() / self.battles).tolist()]

    @property
    def loadouts(self) -> list[dict[str, Any]]:
        """For each kind of model: what all of them slay and lose in a battle, on average."""
        from ..battles.compiled.records import LOSS_NAMES

        rows = []
        for each, ledger in zip(self.matchup.loadouts, (self._battles.ledger / self.battles).tolist(), strict=True):
            (slain, models_slain, *lost), cost = ledger, each.number * each.points
            row: dict[str, Any] = {"side": "ab"[each.side], "army": self.names[each.side], "loadout": each.label}
            row |= {"models": each.number, "points": cost, "models_slain": models_slain, "points_slain": slain}
            row |= {"models_lost": sum(lost), "points_lost": sum(lost) * each.points}
            row |= {"slain_per_100": 100 * slain / cost if cost else None, "share_lost": sum(lost) / each.number}
            rows.append(row | {name.replace(" ", "_"): count for name, count in zip(LOSS_NAMES, lost, strict=True)})
        return rows

    @cached_property
    def typical(self) -> int:
        """The number of a battle that has the commonest outcome, and is near the mean in its length and losses."""
        from ..battles.playing import play

        outcomes = play(self.matchup, range(1, min(self.battles, SAMPLE) + 1), self.seed or 0).outcomes
        usual = {"a_wins": 1, "b_wins": -1, "draw": 0}[max(self._question.outcomes, key=self.chance)]
        lead = (outcomes["victory_points"][:, 0] - outcomes["victory_points"][:, 1]).clip(-1, 1)
        oddness = 1000 * (lead != usual) + abs(outcomes["turns"] - self.mean("turns"))
        for place, side in enumerate("ab"):
            oddness += abs(outcomes["losses"][:, place] - self.mean(f"{side}_losses"))
        return int(oddness.argmin()) + 1

    def replay(self, number: int | None = None) -> "Replay":
        """One of the battles step by step: the one with this number, from 1, or else a typical one."""
        from ..battles.results.replay import Replay

        number = self.typical if number is None else limits.whole("The battle's number", number, 1, self.battles)
        return Replay(self.matchup, number, self.seed or 0)

    @property
    def has_exact(self) -> bool:
        return False

    def exact(self) -> Result:
        raise TooLarge("A battle has no exact answer.")

    def explain(self) -> str:
        """A typical battle, in words."""
        return self.replay().story()

    @property
    def warnings(self) -> list[str]:
        return [
            f"Warning: this verdict is unsafe. Over a fifth of the points of {name} are left off the table, or may be."
            for name, force in zip(self.names, self.matchup.forces, strict=True)
            if force.is_unsafe
        ]

    @property
    def not_modelled(self) -> list[str]:
        off = (f"{row.text} (left off the table)" for force in self.matchup.forces for row in force.left_out)
        return list(dict.fromkeys([*off, *self.matchup.not_modelled]))

    @property
    def unequal_points(self) -> str:
        """A sentence, if one army has over a twentieth more on the table."""
        points = [force.points for force in self.matchup.forces]
        if not min(points) or max(points) <= 1.05 * min(points):
            return ""
        return "The points are unequal: {2} for {0}, and {3} for {1}.".format(*self.names, *points)

    @property
    def notes(self) -> list[str]:
        forces, lines = self.matchup.forces, [NO_FORECAST]
        for name, force in zip(self.names, forces, strict=True):
            lines += [f"{name}: {note}" for note in force.notes if not any(note in each.notes for each in self.models)]
            if force.left_out:
                missing = some_of([row.text for row in force.left_out])
                lines.append(f"{name} fights without {missing}, and breaks by the models that it has on the table.")
        if self.unequal_points:
            lines.append(self.unequal_points)
        columns = self._columns
        unfinished = (columns["battles"] * (1 - (columns["a_quartered"] | columns["b_quartered"]))).sum() / self.battles
        if unfinished >= 0.01:
            lines.append(
                f"Where {listing(self.names)} meet and {self._who_holds}, {percent(unfinished, 0)} of the battles "
                "ran out of turns, and were scored as they stood."
            )
        if self.edition != "2024":
            lines.append(f"Dice follow the {self.edition} rules; moving, supporting, breaking and scoring follow 2024.")
        return list(dict.fromkeys([*self.warnings, *lines, *self.matchup.notes, *super().notes]))

    @property
    def basis(self) -> str:
        return super().basis.replace(f"{self.battles:,} trials", counted(self.battles, "battle"))

    @property
    def assumptions(self) -> list[str]:
        return [
            *self.warnings,
            f"{self.subtitle}.",
            *self.notes[len(self.warnings) :],
            *left_out(self.not_modelled),
            self.basis,
        ]
