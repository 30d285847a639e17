"""What improving a list and building one share: a search, and then fresh battles for the lists that it favours."""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np

from ...support.progress import progress as progress_bar
from ...support.words import counted, listing, some_of
from ..field.arena import Arena, scores_of
from ..field.gains import Gain
from ..field.opponents import Opposition
from .candidate import Candidate
from .improvement import Change, Improvement, Progress
from .search import Search
from .unmodelled import units_rules
from .wording import change_in_words, out_and_in, why_it_helps

Found = TypeVar("Found", bound=Improvement)

KEPT_BACK = 1 / 3  # of our field
FEWEST_BATTLES = 24  # against one of them, to be worth setting up
SCORE = "A score is the share of battles won, with a draw as half a win."


class Contest:
    def __init__(
        self, starts: Sequence[Candidate], allows: Callable[[Candidate], bool], opposition: Opposition, arena: Arena
    ) -> None:
        self.opposition = opposition
        self.arena = arena
        places = list(range(len(opposition.opponents)))
        random.Random(arena.seed).shuffle(places)
        kept_back = 0 if opposition.is_given else round(KEPT_BACK * len(places))
        self.is_kept_back = kept_back > 0
        self.judges = places[:kept_back] or sorted(places)  # the opponents that the figures come from
        self.search = Search(starts, self.arena, places[kept_back:], allows)
        self.outcomes: dict[Candidate, Any] = {}  # by judge and battle

    def run(
        self,
        battles: int,
        searching: float,
        most_heats: int,
        choose: Callable[[], list[Candidate]],
        progress: Callable[[Progress], None] | None,
    ) -> list[Candidate]:
        """Search for that share of the battles, and give the lists chosen after it, once they have been measured.

        There are none if it is stopped.
        """
        stage = "Trying lists"
        with progress_bar("Searching") as report:

            def tell() -> None:
                done = min(1.0, self.arena.battles / battles)
                report(done)
                if progress:
                    progress(Progress(done, stage, self.search.best.army))

            self.arena.on_battles = tell
            try:
                self.search.run(round(battles * searching), most_heats)
                stage = "Confirming the gains"
                lists = choose()
                self.measure(lists, round(battles * (1 - searching)))
            except KeyboardInterrupt:
                return []
        return lists

    def measure(self, lists: Sequence[Candidate], battles: int) -> None:
        """The lists that led a search were lucky too, and suit its opponents, so what is told is played anew."""
        arena = self.arena
        if self.is_kept_back:
            self.judges = sorted(self.judges[: max(2, battles // len(lists) // FEWEST_BATTLES)])
        first = self.search.next_battle
        numbers = range(first, first + arena.whole_rounds(max(2, battles // len(lists) // len(self.judges))))
        all_series = (arena.series(each.force, judge, numbers) for each in lists for judge in self.judges)
        outcomes = np.array([fought.outcomes for fought in arena.play(all_series)])
        self.outcomes = dict(zip(lists, outcomes.reshape(len(lists), len(self.judges), -1), strict=True))

    @property
    def names(self) -> list[str]:
        return [self.arena.opponents[judge].name for judge in self.judges]

    @property
    def weights(self) -> list[float]:
        return [self.arena.opponents[judge].weight for judge in self.judges]

    def scores(self, candidate: Candidate) -> dict[str, float]:
        return dict(zip(self.names, scores_of(self.outcomes[candidate]).mean(axis=1).tolist(), strict=True))

    def score(self, candidate: Candidate) -> float:
        return float(np.average(list(self.scores(candidate).values()), weights=self.weights))

    def change(self, new: Candidate, old: Candidate) -> Change:
        after = scores_of(self.outcomes[new])
        before = scores_of(self.outcomes[old])
        gain = Gain.of(after, before, self.weights)
        out, added = out_and_in(old.draft, new.draft)
        return Change(
            new.army,
            out,
            added,
            gain,
            against={name: Gain.of(after[[row]], before[[row]]) for row, name in enumerate(self.names)},
            score=self.score(new),
            warning=self.warning(new, old),
            words=change_in_words(old.draft, new.draft),
            why=why_it_helps(self.outcomes[new], self.outcomes[old], self.weights) if gain.is_clear else "",
        )

    def warning(self, new: Candidate, old: Candidate) -> str:
        ours = units_rules(new.force, self.arena)
        theirs = units_rules(old.force, self.arena)
        if ours == theirs:
            return ""
        rules = some_of([*(ours - theirs), *(theirs - ours)], 10)
        return f"The gain leaves out rules of the models that come or go, which are not modelled: {rules}."

    def with_small_print(self, found: Found, lists: Sequence[Candidate], notes: Sequence[str]) -> Found:
        arena = self.arena
        opposition = self.opposition
        not_modelled, more = arena.rules_left_out([each.force for each in lists], in_full=opposition.is_given)
        lines = [SCORE, *notes, *opposition.notes, *more]
        if self.is_kept_back and not found.stopped:
            lines.append(
                f"The search met {counted(len(self.search.met), 'list')} of the field. Every figure is from fresh "
                f"battles against others, which it never met: {listing(self.names)}."
            )
        elif not found.stopped:
            lines.append(
                f"Every figure is from fresh battles against the search's own opponents: {listing(self.names)}."
            )
        played = f"{counted(self.search.played, 'list')} tried in {arena.battles:,} battles; seed {arena.seed}."
        return replace(
            found,
            battles=arena.battles,
            is_kept_back=self.is_kept_back,
            runs=frozenset((each.shape[1], arena.seed) for each in self.outcomes.values()),
            notes=tuple(lines),
            warnings=opposition.warnings,
            not_modelled=not_modelled,
            basis=f"{found.army.edition} rules. {arena.setting or 'No battle was played'}. {played}",
        )
