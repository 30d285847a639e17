"""The answer to a battle."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ..models.account import Account
from ..support import limits
from ..support.errors import TooLarge
from ..support.number_formats import percent
from ..support.words import counted, listing, one_of, sentence_case, some_of
from .asking import Asking
from .battle_scenarios import scenario_rows
from .battle_setting import first_turn, scenarios_in_words, setting_in_words
from .findings import Row
from .labels import left_out
from .result import Result

if TYPE_CHECKING:
    import pandas as pd

    from ..battles.results.replay import Replay
    from ..battles.results.tally import Tally
    from ..battles.setup.matchup import Matchup

NO_FORECAST = (
    "One computer player commands both sides, so this compares the lists, and is no forecast of a game between people."
)
STRAIGHT_FIGHT = "A straight fight is To the Death between two lines: no ground is worth holding for its own sake."
BAND = (0.1, 0.5, 0.9)
SAMPLE = 200  # the battles among which a typical one is sought
WRONG_RESULT = 1000  # how odd that makes a battle, beside a turn or a loss too many


def place_of(side: str) -> int:
    return "ab".index(one_of("side", side, ("a", "b")))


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
    def subtitle(self) -> str:
        """The scenarios, the table, any orders and the cap on turns."""
        return setting_in_words(self.matchup)

    @cached_property
    def _columns(self) -> dict[str, Any]:
        return self._battles.endings.columns()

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

        columns = self._columns
        question = self._question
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
        from ..battles.results.tally import RESULTS

        return dict(zip(RESULTS, (self._battles.without_banners / self.battles).tolist(), strict=True))

    @cached_property
    def scenario_rows(self) -> list[Row]:
        return scenario_rows(self.matchup.scenario_names, self._battles)

    @property
    def by_scenario(self) -> "pd.DataFrame":
        """One row for each scenario: the chance of each outcome, and each side's mean Victory Points by their source.

        `low` and `high` bound `a_wins`. `suits` is the side that does clearly better there than in the others, if any.
        """
        import pandas as pd

        return pd.DataFrame(self.scenario_rows)

    @property
    def out_of_time(self) -> float:
        """The share of the battles that the cap on turns ended."""
        return int(self._battles.out_of_time.sum()) / self.battles

    @property
    def _last_turn(self) -> int:
        return int(self._columns["turns"].max())

    def models_left(self, side: str) -> list[dict[str, float]]:
        """After each turn: the mean, and the 10th, 50th and 90th percentiles. A battle that is over keeps its last."""
        rows = []
        for turn in range(first_turn(self.matchup), self._last_turn + 1):
            counts = self._battles.left[place_of(side), turn]
            low, median, high = (int(counts.cumsum().searchsorted(share * self.battles)) for share in BAND)
            mean = sum(left * count for left, count in enumerate(counts.tolist())) / self.battles
            rows.append({"turn": turn, "mean": mean, "low": low, "median": median, "high": high})
        return rows

    def broken_by_turn(self, side: str) -> list[float]:
        """The chance that its losses have Broken a side by the end of each turn, from turn 0."""
        counts = self._battles.broke_on[place_of(side), 1 : self._last_turn + 1]
        return [0.0, *(counts.cumsum() / self.battles).tolist()]

    @property
    def loadouts(self) -> list[dict[str, Any]]:
        """For each kind of model: what all of them slay and lose in a battle, on average."""
        from ..battles.compiled.records.state import Loss

        rows = []
        for kind, loadout in enumerate(self.matchup.loadouts):
            cost = loadout.number * loadout.points
            points_slain = int(self._battles.points_slain[kind]) / self.battles
            lost = (self._battles.lost[kind] / self.battles).tolist()
            row = {
                "side": "ab"[loadout.side],
                "army": self.names[loadout.side],
                "loadout": loadout.label,
                "models": loadout.number,
                "points": cost,
                "models_slain": int(self._battles.models_slain[kind]) / self.battles,
                "points_slain": points_slain,
                "models_lost": sum(lost),
                "points_lost": sum(lost) * loadout.points,
                "slain_per_100": 100 * points_slain / cost if cost else None,
                "share_lost": sum(lost) / loadout.number,
            }
            rows.append(row | {how.name.lower(): lost[how] for how in Loss})
        return rows

    @cached_property
    def typical(self) -> int:
        """The number of a battle that has the commonest outcome, and is near the mean in its length and losses."""
        from ..battles.playing import play
        from ..battles.results.tally import RESULTS, results_of

        outcomes: Any = play(self.matchup, range(1, min(self.battles, SAMPLE) + 1), self.seed or 0).outcomes
        usual = RESULTS.index(max(self._question.outcomes, key=self.chance))
        oddness = WRONG_RESULT * (results_of(outcomes) != usual) + abs(outcomes["turns"] - self.mean("turns"))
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
    def _about_the_setting(self) -> list[str]:
        """For the small print of a comparison, which has no subtitle of each battle."""
        matchup = self.matchup
        if matchup.scenario_files:
            cap = counted(matchup.turns, "turn")
            lines = [f"{sentence_case(scenarios_in_words(matchup))}. A cap of {cap} stands in for the clock."]
        else:
            lines = [STRAIGHT_FIGHT]
        if matchup.start is not None:
            lines.append("An army's losses include those before the position, but a loadout's figures do not.")
        return lines

    @property
    def notes(self) -> list[str]:
        lines = [NO_FORECAST, *self._about_the_setting]
        for name, force in zip(self.names, self.matchup.forces, strict=True):
            lines += [f"{name}: {note}" for note in force.notes if not any(note in each.notes for each in self.models)]
            if force.left_out:
                missing = some_of([row.text for row in force.left_out])
                lines.append(f"{name} fights without {missing}, and breaks by the models that it has on the table.")
        if self.unequal_points:
            lines.append(self.unequal_points)
        if self.out_of_time >= 0.01:
            lines.append(
                f"Between {listing(self.names)}, {percent(self.out_of_time, 0)} of the battles ran out of turns, "
                "and were scored as they stood."
            )
        if self.edition != "2024":
            lines.append(f"Dice follow the {self.edition} rules; moving, supporting, breaking and scoring follow 2024.")
        return list(dict.fromkeys([*self.warnings, *lines, *self.matchup.notes, *super().notes]))

    @property
    def basis(self) -> str:
        return super().basis.replace(f"{self.battles:,} trials", counted(self.battles, "battle"))

    def __repr__(self) -> str:
        """As any result's, but what was played comes before the figures."""
        title, *lines = super().__repr__().split("\n")
        setting = f"{self.subtitle}."
        return "\n".join([title, setting, *(line for line in lines if line != setting)])

    @property
    def assumptions(self) -> list[str]:
        return [
            *self.warnings,
            f"{self.subtitle}.",
            *self.notes[len(self.warnings) :],
            *left_out(self.not_modelled),
            self.basis,
        ]
