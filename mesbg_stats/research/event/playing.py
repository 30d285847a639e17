"""Play a list against each opponent, and then look into its worst match-ups."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from pathlib import Path
from typing import Any

import numpy as np

from ...battles.setup.field import AnyScenario, Field
from ...battles.setup.forces import AnyForce, Force, force_of, off_the_table
from ...questions.battle_arguments import read_scenario, read_table
from ...questions.findings import Row
from ...questions.parameters import DEFAULT_EDITION, DEFAULT_SEED, OPTIONS
from ...rulebook.editions import edition_named
from ...support.progress import progress as progress_bar
from ...support.words import listing, some_of
from ..field.arena import Arena, Fought, Series
from ..field.asking import BATTLES, EVENT_BATTLES, GAMES, POINTS, USUAL_GAMES
from ..field.opponents import AnyOpponents, likely_limit, opposition_of, points_to_face
from ..lists.finding import as_army, is_a_list
from ..yardsticks import in_prose
from .orders import MEASURING, MOST_ORDERS, best_order
from .reasons import caveat_for, reasons_for
from .result import EventResult, Meeting, Trouble

WORST = 3  # match-ups that are looked into
ON_ORDERS = 0.39  # of the battles
SAFE = 0.75  # a score at which a match-up is no trouble


def event(
    army: AnyForce | Force,
    opponents: AnyOpponents | None = None,
    *,
    games: int = USUAL_GAMES,
    scenario: AnyScenario | None = None,
    table: str | Path | None = None,
    weights: Sequence[float] = (),
    points: int | None = None,
    battles: int = EVENT_BATTLES,
    seed: int = DEFAULT_SEED,
    edition: str | None = None,
    executor: Executor | None = None,
    progress: Callable[[float], None] | None = None,
) -> EventResult:
    """The record that a list can expect in so many games, its match-ups, and what goes wrong in the worst of them.

    The opponents are our field, fitted to the points, unless you give some. `weights` says how often each is met, as
    does a dict of them. `progress` is told the share that is done. Ctrl-C, or a KeyboardInterrupt from `progress`,
    gives the result against the opponents that have been played.
    """
    edition = edition_named(edition or getattr(army, "edition", DEFAULT_EDITION)).name
    games = GAMES.checked(games)
    battles = BATTLES.checked(battles)
    seed = OPTIONS["seed"].checked(seed)
    field = Field(scenario=read_scenario(scenario), table=read_table(table))
    force, points, warnings = entered(army, None if points is None else POINTS.checked(points), edition)
    opposition = opposition_of(opponents, weights, points, edition)
    arena = Arena(force, opposition.opponents, field, seed, executor)
    study = EventStudy(force, arena, battles)
    warnings += opposition.warnings
    with progress_bar("Playing the field") as report:

        def tell() -> None:
            done = min(1.0, arena.battles / battles)
            report(done)
            if progress:
                progress(done)

        arena.on_battles = tell
        stopped = study.run()
    if stopped:
        played = f"{len(study.meetings)} of the {len(arena.opponents)} opponents"
        warnings.insert(0, f"Stopped early, after {played}. The figures are against those alone.")
    not_modelled, more = arena.rules_left_out([force], in_full=opposition.is_given)
    return EventResult(
        name=force.name,
        games=games,
        meetings=tuple(study.meetings),
        scenarios=study.pools(),
        troubles=tuple(study.troubles),
        units=study.units(),
        battles=arena.battles,
        seed=seed,
        stopped=stopped,
        warnings=tuple(warnings),
        notes=(*force.notes, *opposition.notes, *more),
        not_modelled=not_modelled,
        basis=f"{edition} rules. {arena.setting}. {arena.battles:,} battles; seed {seed}.",
    )


def entered(given: Any, points: int | None, edition: str) -> tuple[Force, int, list[str]]:
    """Our force, the points of its opponents, and what must be said of it."""
    if not is_a_list(given):
        force = force_of(given, edition)
        return force, points or force.points, []
    army = as_army(given, edition)
    limit = points or likely_limit(army)
    warnings = []
    if army.problems:
        warnings.append(f"{army.name} is not legal as it stands. {some_of(army.problems, 3)}")
    if points and army.cost > points:
        warnings.append(f"{army.name} comes to {army.cost} points, over the limit of {points}.")
    if off_the_table(army):
        missing = listing(row.text for row in off_the_table(army))
        warnings.append(f"{army.name} fights without {missing}, which cannot be put on the table.")
    return force_of(army, edition), points_to_face(army, limit), warnings


class EventStudy:
    """It keeps what it has found, should it be stopped."""

    def __init__(self, force: Force, arena: Arena, battles: int) -> None:
        self.force = force
        self.arena = arena
        self.battles = battles
        self.series: list[Series] = []
        self.fought: list[Fought] = []
        self.meetings: list[Meeting] = []
        self.troubles: list[Trouble] = []

    def run(self) -> bool:
        """Whether it was stopped."""
        try:
            self.play_the_field()
        except KeyboardInterrupt:
            if not self.meetings:
                raise
            return True
        return False

    def play_the_field(self) -> None:
        arena = self.arena
        fought = self.fought
        for opponent, result in zip(arena.opponents, arena.play(self.set_up()), strict=True):
            fought.append(result)
            left_out = arena.left_out[id(self.force)][opponent.name]
            self.meetings.append(Meeting(opponent.name, opponent.weight, result.outcomes, left_out.all))
        ranked = sorted(range(len(fought)), key=lambda place: self.meetings[place].score)
        for_an_order = arena.whole_rounds(self.battles * ON_ORDERS / WORST / (MOST_ORDERS + 2 * MEASURING))
        for place in ranked[:WORST]:
            meeting = self.meetings[place]
            if meeting.score < SAFE:
                reasons = reasons_for(self.series[place], fought[place])
                caveat = caveat_for(self.series[place])
                advice = best_order(arena, self.series[place], fought[place], for_an_order)
                self.troubles.append(Trouble(meeting.opponent, meeting.score, tuple(reasons), *advice, caveat))

    def set_up(self) -> Iterator[Series]:
        arena = self.arena
        each = arena.whole_rounds(self.battles * (1 - ON_ORDERS) / len(arena.opponents))
        for place in range(len(arena.opponents)):
            self.series.append(arena.series(self.force, place, range(1, each + 1)))
            yield self.series[-1]

    def units(self) -> tuple[Row, ...]:
        """The deadliest for its points comes first."""
        played = self.fought[: len(self.meetings)]
        weights = [meeting.weight for meeting in self.meetings]
        battles = len(played[0].outcomes)
        rows: list[Row] = []
        for place, loadout in enumerate(each for each in self.series[0].matchup.loadouts if not each.side):
            slain = float(np.average([each.points_slain[place] for each in played], weights=weights)) / battles
            lost = float(np.average([each.lost[place].sum() for each in played], weights=weights)) / battles
            cost = loadout.number * loadout.points
            name = in_prose(loadout.label) + (", the General" if loadout.label.endswith("(General)") else "")
            row: Row = {"loadout": name, "models": loadout.number, "points": cost}
            row |= {"points_slain": slain, "slain_per_100": 100 * slain / cost if cost else None}
            rows.append(row | {"share_lost": lost / loadout.number})
        return tuple(sorted(rows, key=lambda row: -(row["slain_per_100"] or 0)))

    def pools(self) -> dict[str, str]:
        """Each scenario with its pool. One that has none, or whose pool is the only one, stands for itself."""
        matchup = self.series[0].matchup
        files = matchup.scenario_files
        if len({file.pool for file in files}) > 1:
            return {file.name: file.pool or file.name for file in files}
        return {name: name for name in matchup.scenario_names}
