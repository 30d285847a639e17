"""What improving a list and building one share: a search, and then fresh battles for the lists that it favours."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from ...support.progress import progress as progress_bar
from ...support.words import counted, listing, some_of
from ..field.arena import Arena
from ..field.opponents import Opposition
from ..field.scales import SCORE, Scales, drawn_in_order
from .candidate import Candidate
from .improvement import Change, Improvement, Progress
from .search import Search
from .unmodelled import units_rules
from .wording import change_in_words, out_and_in, why_it_helps

Found = TypeVar("Found", bound=Improvement)

KEPT_BACK = 1 / 3  # of our field


class Contest:
    def __init__(
        self, starts: Sequence[Candidate], allows: Callable[[Candidate], bool], opposition: Opposition, arena: Arena
    ) -> None:
        self.opposition = opposition
        self.arena = arena
        places = drawn_in_order(arena)
        kept_back = 0 if opposition.is_given else round(KEPT_BACK * len(places))
        self.is_kept_back = kept_back > 0
        self.scales = Scales(arena, places[:kept_back] or sorted(places))
        self.search = Search(starts, self.arena, places[kept_back:], allows)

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
        if self.is_kept_back:
            self.scales.thin_out(battles // len(lists))
        self.scales.weigh((each.force for each in lists), battles // len(lists))

    def scores(self, candidate: Candidate) -> dict[str, float]:
        return self.scales.scores(candidate.force)

    def score(self, candidate: Candidate) -> float:
        return self.scales.score(candidate.force)

    def change(self, new: Candidate, old: Candidate) -> Change:
        scales = self.scales
        gain = scales.gain(new.force, old.force)
        out, added = out_and_in(old.draft, new.draft)
        why = why_it_helps(scales.outcomes[new.force], scales.outcomes[old.force], scales.weights)
        return Change(
            new.army,
            out,
            added,
            gain,
            against=scales.gains(new.force, old.force),
            score=self.score(new),
            warning=self.warning(new, old),
            words=change_in_words(old.draft, new.draft),
            why=why if gain.is_clear else "",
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
                f"battles against others, which it never met: {listing(self.scales.names)}."
            )
        elif not found.stopped:
            lines.append(
                f"Every figure is from fresh battles against the search's own opponents: {listing(self.scales.names)}."
            )
        played = f"{counted(self.search.played, 'list')} tried in {arena.battles:,} battles; seed {arena.seed}."
        return replace(
            found,
            battles=arena.battles,
            is_kept_back=self.is_kept_back,
            runs=frozenset(self.scales.runs),
            notes=tuple(lines),
            warnings=opposition.warnings,
            not_modelled=not_modelled,
            basis=f"{found.army.edition} rules. {arena.setting or 'No battle was played'}. {played}",
        )
