"""What a list can expect at an event, and its tables."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import comb, sqrt
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ...battles.compiled.records.scenario import Source
from ...questions.battle_result import NO_FORECAST
from ...questions.findings import Column, Findings, Plot, Row
from ...questions.result import Z
from ...support.number_formats import percent, rounded
from ...support.words import counted, pick
from ..field.arena import scores_of
from ..field.gains import Gain

if TYPE_CHECKING:
    import pandas as pd

MEASURES = {"wins": "a_wins", "draws": "draw", "losses": "b_wins"}
SCORE = Column("score", "Score", "chance", 0)
RESULTS = [
    Column("a_wins", "Wins", "chance", 0),
    Column("draw", "Draws", "chance", 0),
    Column("b_wins", "Loses", "chance", 0),
    Column("a_victory_points", "VP for", "number"),
    Column("b_victory_points", "VP against", "number"),
]
PAIRING = (
    "Each game is against an opponent drawn afresh from the field, in a scenario drawn at random. Swiss pairing, "
    "which sets winners against winners, makes the best and the worst records rarer."
)


class Meeting(NamedTuple):
    """The battles against one opponent."""

    opponent: str
    weight: float
    outcomes: Any
    not_modelled: Sequence[str] = ()  # of either side

    @property
    def score(self) -> float:
        return float(scores_of(self.outcomes).mean())

    def in_scenarios(self, places: Sequence[int]) -> "Meeting":
        return self._replace(outcomes=self.outcomes[np.isin(self.outcomes["scenario"], places)])

    def figures(self) -> dict[str, float]:
        winner = self.outcomes["winner"]
        found = {"a_wins": (winner == 0).mean(), "draw": (~np.isin(winner, (0, 1))).mean()}
        found |= {"b_wins": (winner == 1).mean(), "score": self.score}
        for place, side in enumerate("ab"):
            found[f"{side}_victory_points"] = self.outcomes["victory_points"][:, place].mean()
            for source in Source:
                found[f"{side}_{source.name.lower()}"] = self.outcomes["points_from"][:, place, source].mean()
        return {name: float(value) for name, value in found.items()}


class Trouble(NamedTuple):
    """One of the worst match-ups."""

    opponent: str
    score: float
    reasons: tuple[str, ...]
    order: str  # that did best of those tried
    gain: Gain  # of that order, on fresh dice
    tried: int  # orders
    caveat: str = ""  # if the automatic player is known to deal badly with this enemy

    @property
    def why(self) -> str:
        return " ".join([*self.reasons, self.caveat]).strip()

    @property
    def advice(self) -> str:
        if self.gain.is_clear:
            return f"The order '{self.order}' helps: on fresh dice it gains {self.gain} percentage points."
        return f"None of the {self.tried} orders tried clearly helps."

    def __str__(self) -> str:
        return " ".join([f"Against {self.opponent} you score {percent(self.score, 0)}.", self.why, self.advice])


def weighted(meetings: Sequence[Meeting]) -> Row:
    """The figures over some meetings, each by its weight."""
    figures = [meeting.figures() for meeting in meetings]
    weights = [meeting.weight for meeting in meetings]
    row: Row = {name: float(np.average([each[name] for each in figures], weights=weights)) for name in figures[0]}
    return row | {"battles": sum(len(meeting.outcomes) for meeting in meetings)}


def effective_battles(meetings: Sequence[Meeting]) -> float:
    """So many battles of equal weight would be as sure as these."""
    total = sum(meeting.weight for meeting in meetings)
    return 1 / sum((meeting.weight / total) ** 2 / len(meeting.outcomes) for meeting in meetings)


def luck(meetings: Sequence[Meeting]) -> str:
    """How far a share of these battles may be out, at worst."""
    margin = Z * 0.5 / sqrt(effective_battles(meetings) + Z * Z)
    battles = counted(sum(len(meeting.outcomes) for meeting in meetings), "battle")
    points = counted(max(1, round(100 * margin)), "percentage point")
    return f"Each share rests on {battles}, so luck may put it out by {points}."


@dataclass(frozen=True, repr=False, eq=False)
class EventResult:
    name: str
    games: int
    meetings: tuple[Meeting, ...]
    scenarios: dict[str, str]  # each with its pool
    troubles: tuple[Trouble, ...]  # the worst first
    units: tuple[Row, ...]  # what each of our loadouts does in the average battle
    battles: int
    seed: int
    stopped: bool  # by Ctrl-C
    warnings: tuple[str, ...]
    notes: tuple[str, ...]
    not_modelled: tuple[str, ...]
    basis: str

    def chance_a_game(self, measure: str) -> float:
        return float(weighted(self.meetings)[pick("measure", measure, MEASURES)])

    def mean(self, measure: str) -> float:
        """The expected number of "wins", "draws" or "losses"."""
        return self.games * self.chance_a_game(measure)

    def interval(self, measure: str) -> tuple[float, float]:
        """The 95% interval of a mean. It is Agresti and Coull's."""
        battles = effective_battles(self.meetings)
        chance = self.chance_a_game(measure)
        centre = (chance * battles + Z * Z / 2) / (battles + Z * Z)
        margin = Z * sqrt(centre * (1 - centre) / (battles + Z * Z))
        return self.games * max(0.0, centre - margin), self.games * min(1.0, centre + margin)

    def chances_of(self, measure: str) -> list[float]:
        chance = self.chance_a_game(measure)
        games = self.games
        return [comb(games, count) * chance**count * (1 - chance) ** (games - count) for count in range(games + 1)]

    def distribution(self, measure: str) -> "pd.Series[float]":
        """The chance of each number of "wins", "draws" or "losses"."""
        import pandas as pd

        return pd.Series(self.chances_of(measure), name="probability").rename_axis(measure)

    @property
    def by_opponent(self) -> "pd.DataFrame":
        return self.with_small_print(self.of_opponents()).frame()

    @property
    def by_scenario(self) -> "pd.DataFrame":
        return self.with_small_print(self.of_scenarios()).frame()

    @property
    def by_unit(self) -> "pd.DataFrame":
        return self.with_small_print(self.of_units()).frame()

    @property
    def by_pool(self) -> "pd.DataFrame":
        """Each opponent in each pool of scenarios, as `heat_map` takes it."""
        return self.with_small_print(self.of_pools()).frame()

    @property
    def verdict(self) -> str:
        wins, draws, losses = (rounded(self.mean(measure), 1) for measure in MEASURES)
        return (
            f"In {counted(self.games, 'game')} against this field, {self.name} can expect {wins} wins, {draws} draws "
            f"and {losses} losses."
        )

    def __str__(self) -> str:
        return "\n".join([*self.warnings, self.verdict, *map(str, self.troubles), *self.notes, self.basis])

    __repr__ = __str__

    def findings(self) -> list[Findings]:
        record = replace(self.of_record(), warnings=list(self.warnings))
        tables = [record, self.of_units(), self.of_opponents(), self.of_scenarios()]
        if self.troubles:
            tables.insert(1, self.of_troubles())
        pools = self.with_small_print(self.of_pools())
        if len(self.meetings) > 1 and len(self.pools()) > 1:
            pools.lead = self.with_totals(pools)
        return [*tables, pools]

    def with_small_print(self, table: Findings) -> Findings:
        return replace(
            table,
            basis=self.basis,
            notes=[NO_FORECAST, *self.notes],
            warnings=list(self.warnings),
            not_modelled=list(self.not_modelled),
            runs={(len(self.meetings[0].outcomes), self.seed)},
            plays={"by eye"},
        )

    def of_record(self) -> Findings:
        chances = self.chances_of("wins")
        rows: list[Row] = [
            {"wins": count, "chance": chance, "at_least": min(1.0, sum(chances[count:]))}
            for count, chance in enumerate(chances)
        ]
        chance = Column("chance", "Chance", "chance")
        columns = [Column("wins", "Wins", "count"), chance, Column("at_least", "So many or more", "chance")]
        title = f"{self.name} at an event"
        plot = Plot(chance.with_at_most(0), ("wins",))
        return Findings(title, self.verdict, rows, columns, "", [PAIRING], plot=plot)

    def of_troubles(self) -> Findings:
        rows: list[Row] = []
        for trouble in self.troubles:
            row: Row = {"opponent": trouble.opponent, "score": trouble.score, "why": trouble.why}
            row["caveat"] = trouble.caveat
            row |= {"advice": trouble.advice, "order": trouble.order, "helps": trouble.gain.is_clear}
            rows.append(row | {"gain": trouble.gain.mean, "low": trouble.gain.low, "high": trouble.gain.high})
        columns = [Column("opponent", "Against"), SCORE, Column("why", "Why"), Column("advice", "What to do")]
        return Findings(
            "The worst match-ups", "A score is the share of battles won, with a draw as half.", rows, columns, ""
        )

    def of_units(self) -> Findings:
        slain = Column("slain_per_100", "Slays, for each 100", "number", 0)
        columns = [Column("loadout", "Unit"), Column("models", "Models", "count"), Column("points", "Cost", "count")]
        columns += [slain, Column("share_lost", "Lost", "chance", 0)]
        about = "A kill counts for whoever strikes the blow, so a front rank or a banner does more than it shows here."
        return Findings("Who does the killing", about, list(self.units), columns, "", plot=Plot(slain, ("loadout",)))

    def hardest_first(self) -> list[Meeting]:
        return sorted(self.meetings, key=lambda meeting: meeting.score)

    def of_opponents(self) -> Findings:
        total = sum(meeting.weight for meeting in self.meetings)
        rows: list[Row] = [
            {"opponent": meeting.opponent, "share": meeting.weight / total, **weighted([meeting])}
            | {"not_modelled": "; ".join(meeting.not_modelled)}
            for meeting in self.hardest_first()
        ]
        columns = [Column("opponent", "Against"), *RESULTS]
        if len({meeting.weight for meeting in self.meetings}) > 1:
            columns.insert(1, Column("share", "Of the field", "chance", 0))
        about = f"The hardest comes first. {luck(self.meetings[:1])}"
        return Findings("By opponent", about, rows, columns, "", plot=Plot(RESULTS[0], ("opponent",)))

    def of_scenarios(self) -> Findings:
        rows: list[Row] = []
        for place, (scenario, pool) in enumerate(self.scenarios.items()):
            meetings = [meeting.in_scenarios([place]) for meeting in self.meetings]
            rows.append({"scenario": scenario, "pool": pool, **weighted(meetings)})
        rows.sort(key=lambda row: row["score"])
        about = f"The hardest comes first. {luck(meetings)}"
        columns = [Column("scenario", "Scenario"), *RESULTS]
        return Findings("By scenario", about, rows, columns, "", plot=Plot(RESULTS[0], ("scenario",)))

    def pools(self) -> dict[str, list[int]]:
        """The places of each pool's scenarios."""
        pools: dict[str, list[int]] = {}
        for place, pool in enumerate(self.scenarios.values()):
            pools.setdefault(pool, []).append(place)
        return pools

    def of_pools(self) -> Findings:
        """A row for each opponent, and a column of scores for each pool."""
        pools = self.pools()
        rows: list[Row] = []
        for meeting in self.hardest_first():
            scores = {pool: meeting.in_scenarios(places).score for pool, places in pools.items()}
            rows.append({"opponent": meeting.opponent, **scores})
        across = tuple(Column(pool, pool, "chance", 0) for pool in pools)
        smallest = self.meetings[0].in_scenarios(min(pools.values(), key=len))
        about = f"The share of battles won, with a draw as half. {luck([smallest])}"
        plot = Plot(across[0], ("opponent",), across=across, is_score=True)
        title = f"{self.name}, by opponent and kind of scenario"
        return Findings(title, about, rows, [Column("opponent", "Against"), *across], "", plot=plot)

    def with_totals(self, table: Findings) -> Findings:
        """The table of pools with a row and a column of totals, which are far surer than its cells."""
        assert table.plot
        rows = [row | {"all": each.score} for row, each in zip(table.rows, self.hardest_first(), strict=True)]
        total: Row = {"opponent": "All opponents", "all": weighted(self.meetings)["score"]}
        for pool, places in self.pools().items():
            total[pool] = weighted([meeting.in_scenarios(places) for meeting in self.meetings])["score"]
        plot = table.plot._replace(across=(Column("all", "All scenarios", "chance", 0), *table.plot.across))
        about = f"{table.subtitle} The totals, in the first row and column, are surer."
        return replace(table, subtitle=about, rows=[total, *rows], plot=plot)
