"""Whole fights by compiled code, for those that are too large to solve."""

from collections import Counter
from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np

from ..engine.records import Array, new_record
from ..engine.small.game import Tally
from ..phases.fight.endings import OUTCOMES, Fought, as_strikes
from ..phases.fight.line_up import LineUp
from ..support import limits
from .compiled.fights import ROUND_BITS, TOLL_BITS, WINNER_BITS, Ground, Toll
from .compiled.notes import Note, Planning
from .compiled.records import NOBODY, Combat, Dice, new_models
from .compiled.rehearsing import Rehearsal, play_fights
from .rehearsal import new_stakes, rehearsed
from .stances import Chooser, stances_of, with_stances
from .tables import Tables
from .trials import count_endings, unpacked

OPTIONS = "A rule that leaves a choice is used as soon as it could do something."
THUMB = {  # how each kind of play makes its choices here
    "eager": "Might is spent whenever it wins the duel, causes a Wound or passes a Fate roll, and no heroic action is "
    f"called unless it is written or free. {OPTIONS}",
    "no-might": OPTIONS,
    "best": "Heroic actions, grips, options, Rend, Hurl and Might follow rules of thumb, which are first corrected by "
    "rehearsing this fight. In fights small enough to check, that comes nearer to best play in who prevails than in "
    "who wins the first duel.",
}


class CompiledFight:
    def __init__(self, line_up: LineUp, rounds: int, play: str = "eager") -> None:
        self.rounds = rounds
        self.whole = line_up.whole
        a, b = (list(dict.fromkeys(who.model for who in side)) for side in line_up.sides)
        self.has_plan = play == "best"
        choosers: list[Chooser] = []
        if self.has_plan:
            a, choosers = with_stances(a)
            b, of_b = with_stances(b)
            choosers += [tuple(len(a) + place for place in chooser) for chooser in of_b]
        self.tables = Tables(line_up.terms, a, b, (play, play), on_a_table=False, whole=line_up.whole)
        self.stances = stances_of(self.tables.kinds, choosers)
        spots = sorted(line_up.spots, key=lambda spot: not line_up.who(spot).engaged)
        self.start = new_models(len(spots))
        for model, spot in zip(self.start, spots, strict=True):
            who = line_up.who(spot)
            side = spot[0]
            model.kind = len(a) + b.index(who.model) if side else a.index(who.model)
            model.supports = NOBODY if who.supports is None else spots.index((side, who.supports))

    @property
    def not_modelled(self) -> tuple[str, ...]:
        """What this leaves out, and the exact answer would not."""
        return self.tables.not_modelled

    def new_planning(self) -> Planning:
        planning = new_record(Planning)
        planning.has_plan = self.has_plan
        return planning

    def run(self, notes: Array[Note], planning: Planning, work: int, seed: int, first: int, endings: Any) -> None:
        """Rehearse and play, with records of its own, so that any thread can call it."""
        count = len(self.start)
        rules = self.tables.rules._replace(notes=notes, planning=planning)
        ground = Ground(self.start, self.stances, new_models(count), new_record(Combat), new_record(Dice))
        rehearsal = Rehearsal(new_models(count), new_models(count), new_stakes())
        play_fights(rules, ground, rehearsal, self.rounds, work, seed, first, endings)

    @cached_property
    def plan(self) -> Array[Note]:
        """It is the same for every seed, so that a result's margins are those of one way of playing."""
        if not self.has_plan:
            return self.tables.rules.notes
        planning = self.new_planning()
        no_trials = np.empty(0, np.int64)
        work = limits.REHEARSAL_WORK // len(self.start)
        return rehearsed(lambda notes, rounds: self.run(notes, planning, rounds, 0, 0, no_trials), work)

    def tally(self, trials: int, seed: int, progress: Callable[[float], None] = lambda done: None) -> Tally:
        plan = self.plan

        def play(first: int, endings: Any) -> None:
            self.run(plan, self.new_planning(), 0, seed, first, endings)

        tally = Counter[tuple[Any, int]]()
        for ending, count in sorted(count_endings(play, trials, progress).items()):
            fought, played = read(ending)
            tally[fought if self.whole else as_strikes(fought), played] += count
        return dict(tally)


def read(ending: int) -> tuple[Fought, int]:
    """How a trial ended, and the rounds that it took."""
    played, winner, *tolls = unpacked(ending, (ROUND_BITS, WINNER_BITS, *TOLL_BITS, *TOLL_BITS))
    a = Toll(*tolls[: len(TOLL_BITS)])
    b = Toll(*tolls[len(TOLL_BITS) :])
    events = (winner == 0, winner == 1, bool(a.slain), bool(b.slain), bool(a.unhorsed), bool(b.unhorsed))
    measures = (a.wounds, b.wounds, a.models, b.models, a.might, b.might)
    return Fought(OUTCOMES[a.slain, b.slain], *events, *measures), played
