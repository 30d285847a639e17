"""The search among lists. Each heat plays some against one opponent, on the same dice, and then makes new ones."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice, zip_longest
from typing import Any

import numpy as np

from ..field.arena import Arena, Scores, scores_of
from .candidate import Candidate
from .changes import Idea, ideas_for, tried
from .estimates import Estimates, Trial

RUNNERS = 8  # lists in a heat
FEWEST_HEATS = 3
BATTLES_A_RUNNER = 96  # which take as long as setting up their matchup
FIRST_CHANGES = 80
FROM_THE_BEST = 12  # new lists after each heat
FROM_A_RUNNER = 2
PROMISING = 12  # ideas, which are tried again on each new best list
ATTEMPTS = 4  # ideas that are looked at, for each new list that is wanted
CLEAR_MARGIN = 10  # Victory Points


def merits_of(outcomes: Any, points: int) -> Scores:
    """A steadier measure than wins alone, which also ranks lists that always win or always lose."""
    victory_points = outcomes["victory_points"].astype(float)
    lost = outcomes["points_lost"].astype(float)
    lead = np.tanh((victory_points[:, 0] - victory_points[:, 1]) / CLEAR_MARGIN) / 2
    killing = (lost[:, 1] - lost[:, 0]) / points
    return np.asarray(0.25 * scores_of(outcomes) + 0.75 * lead + 0.1 * killing)


class Search:
    """`best` is always the best list so far. With one list to start from, that is a player's own."""

    def __init__(
        self, starts: Sequence[Candidate], arena: Arena, opponents: Sequence[int], allows: Callable[[Candidate], bool]
    ) -> None:
        self.lists = list(starts)
        self.start = starts[0]
        self.best = starts[0]
        self.is_anchored = len(starts) == 1
        self.arena = arena
        self.opponents = opponents  # that it may meet, by their places in the arena
        self.allows = allows
        self.shuffler = random.Random(arena.seed)
        self.dice = np.random.default_rng(arena.seed)
        self.seen = {each.signature for each in starts}
        self.used: set[tuple[Candidate, object]] = set()  # ideas, with the lists that they were tried on
        self.trials: list[Trial] = []
        self.met = Counter[int]()
        self.next_battle = 1  # the first number that no heat has used
        self.estimates = self.estimated()

    @property
    def played(self) -> int:
        return len({trial.place for trial in self.trials})

    def run(self, battles: int, most_heats: int) -> None:
        heats = max(FEWEST_HEATS, min(most_heats, battles // (RUNNERS * BATTLES_A_RUNNER)))
        if self.is_anchored:
            self.add_changes(self.start, FIRST_CHANGES)
        if len(self.lists) == 1:
            return
        for heat in range(heats):
            runners = self.runners()
            self.hold_heat(heat, runners, self.arena.whole_rounds(battles // heats // len(runners)))
            self.best = self.ranked()[0]
            if heat < heats - 1:
                self.add_changes(self.best, FROM_THE_BEST)
                for place in runners:
                    self.add_changes(self.lists[place], FROM_A_RUNNER)

    def estimated(self) -> Estimates:
        return Estimates([each.features for each in self.lists], self.trials, is_anchored=self.is_anchored)

    def ranked(self) -> list[Candidate]:
        """The lists, the best first. Those made since the last heat are left out."""
        merits = self.estimates.cautious() if self.is_anchored else self.estimates.means
        return [self.lists[place] for place in np.argsort(-merits, kind="stable")]

    def singles(self) -> list[Candidate]:
        """The lists that are one change from the first, by their likely gain. Caution would favour trifles."""
        lists = (self.lists[place] for place in np.argsort(-self.estimates.means, kind="stable"))
        return [each for each in lists if each.parent is self.start]

    def runners(self) -> list[int]:
        """The best so far, and others, each as often as it is likely to be the best of all."""
        chosen = [self.lists.index(self.best)]
        for guess in self.estimated().guesses(min(RUNNERS, len(self.lists)) - 1, self.dice):
            guess[chosen] = -np.inf
            chosen.append(int(guess.argmax()))
        return chosen

    def hold_heat(self, heat: int, runners: Sequence[int], battles: int) -> None:
        arena = self.arena
        opponent = min(self.opponents, key=lambda place: (self.met[place] + 0.5) / arena.opponents[place].weight)
        self.met[opponent] += 1
        numbers = range(self.next_battle, self.next_battle + battles)
        self.next_battle = numbers.stop
        all_series = (arena.series(self.lists[place].force, opponent, numbers) for place in runners)
        merits = np.array([merits_of(each.outcomes, self.start.draft.limit) for each in arena.play(all_series)])
        own_luck = merits - merits.mean(axis=0)
        variance = float(own_luck.var(axis=1).sum()) / (len(runners) - 1) / battles
        for place, row in zip(runners, merits, strict=True):
            self.trials.append(Trial(place, heat, float(row.mean()), variance))
        self.estimates = self.estimated()

    def add_changes(self, parent: Candidate, wanted: int) -> None:
        enough = len(self.lists) + wanted
        for idea in islice(self.ideas(parent, wanted // 2), ATTEMPTS * wanted):
            self.used.add((parent, idea.key))
            if draft := tried(parent.draft, idea):
                self.add(Candidate(draft, parent.name, parent, idea.key))
            if len(self.lists) == enough:
                return

    def add(self, candidate: Candidate) -> None:
        if candidate.signature not in self.seen:
            self.seen.add(candidate.signature)
            if candidate.fits_a_battle and not candidate.only_gives_up and self.allows(candidate):
                self.lists.append(candidate)

    def ideas(self, parent: Candidate, most_promising: int) -> Iterator[Idea]:
        """Some that seem to have helped other lists, and then one of each sort in turn."""
        ideas = [idea for idea in ideas_for(parent.draft) if (parent, idea.key) not in self.used]
        self.shuffler.shuffle(ideas)
        promising = self.promising()
        again = [idea for idea in ideas if idea.key in promising][:most_promising]
        by_sort = defaultdict(list)
        for idea in ideas:
            if idea not in again:
                by_sort[idea.sort].append(idea)
        sorts = [by_sort[sort] for sort in sorted(by_sort)]
        self.shuffler.shuffle(sorts)
        return chain(again, in_turn(sorts))

    def promising(self) -> list[tuple[object, ...]]:
        means = dict(zip(self.lists, self.estimates.means.tolist(), strict=False))
        gains = {each.idea: mean - means[each.parent] for each, mean in means.items() if each.parent}
        helpful = [idea for idea, gain in gains.items() if gain > 0]
        return sorted(helpful, key=lambda idea: -gains[idea])[:PROMISING]


def in_turn(groups: Iterable[list[Idea]]) -> Iterator[Idea]:
    return filter(None, chain.from_iterable(zip_longest(*groups)))
