"""From a list to a better one, a change at a time: each round races the changes, and keeps the winner."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, zip_longest

from ...armies import Army
from ...armies.muster import muster
from ...battles.setup.forces import Force, of_army
from ...support import limits
from .arena import Arena
from .changes import Idea, ideas_for, tried
from .draft import Draft
from .racing import Scores, race

ROUNDS = (0.36, 0.16, 0.16, 0.16, 0.16)  # each round's share of the search
MOST_CHALLENGERS = 96
BATTLES_A_CHALLENGER, BATTLES_AN_OPPONENT = 500, 130  # the second is what one matchup's setting up costs
COMMON_TO_MANY = ("(never called)", "Barge (never used)")
SPARED = 3 / 4  # of the models with a rule that is not modelled, a change must keep so many


@dataclass(eq=False)
class Candidate:
    draft: Draft
    army: Army
    key: tuple[object, ...] = ()  # of the idea that made it

    @classmethod
    def of(cls, draft: Draft, name: str, key: tuple[object, ...] = ()) -> "Candidate":
        return cls(draft, muster(draft.plan(), name), key)

    @cached_property
    def force(self) -> Force:
        return of_army(self.army, self.army.edition)

    @property
    def fits_a_battle(self) -> bool:
        return len(self.army.loadouts) <= limits.BATTLE_LOADOUTS and self.force.size <= limits.BATTLE_MODELS

    @property
    def banners(self) -> int:
        return sum(each.count for each in self.army.loadouts if each.model.has("banner", "any banner"))


class Climb:
    """`best` is always the best list so far, and `singles` the ranking of the first round."""

    def __init__(self, start: Candidate, arena: Arena, seed: int) -> None:
        self.start = self.best = start
        self.arena, self.dice = arena, random.Random(seed)
        self.singles: list[Candidate] = []
        self.promising: list[tuple[object, ...]] = []  # ideas that did well in the last round
        self.seen: set[object] = set()  # lists that have lost to the best, or been it
        self.raced = 0
        self.games = 0  # the first number that no race has used
        self.spared: set[str] = set()  # rules that are not modelled, for whose sake a change was not tried

    def run(self, battles: int) -> None:
        each = BATTLES_A_CHALLENGER + BATTLES_AN_OPPONENT * len(self.arena.opponents)
        for number, share in enumerate(ROUNDS):
            budget = int(battles * share)
            challengers = self.challengers(min(MOST_CHALLENGERS, max(4, budget // each)))
            if not challengers:
                return
            self.hold_race(challengers, budget // len(self.arena.opponents), is_first=not number)

    def hold_race(self, challengers: list[Candidate], games: int, *, is_first: bool) -> None:
        holder, first = self.best, self.games
        self.raced += len(challengers)

        def play(runners: Sequence[Candidate], numbers: range) -> Scores:
            self.games = first + numbers.stop
            return self.arena.scores([each.force for each in runners], range(first + numbers.start, self.games))

        for standing in race(holder, challengers, play, games):
            ranked = [challengers[place] for place in standing.order]
            self.best = ranked[0] if standing.lead > 0 else holder
            self.singles = ranked if is_first else self.singles
            self.promising = [each.key for each in ranked[: len(ranked) // 4]]
        self.seen |= {signature(each.draft) for each in (holder, *challengers)}

    def challengers(self, most: int) -> list[Candidate]:
        found: dict[object, Candidate] = {}
        for idea in self.ideas():
            draft = tried(self.best.draft, idea)
            if not draft or (key := signature(draft)) in found or key in self.seen or key == signature(self.best.draft):
                continue
            candidate = Candidate.of(draft, self.start.army.name, idea.key)
            if candidate.fits_a_battle and self.is_fair(candidate):
                found[key] = candidate
            if len(found) == most:
                break
        return list(found.values())

    def ideas(self) -> Iterator[Idea]:
        """Those that did well last time, and then one of each sort in turn."""
        ideas = list(ideas_for(self.best.draft))
        self.dice.shuffle(ideas)
        by_sort = defaultdict(list)
        for idea in ideas:
            by_sort[idea.sort].append(idea)
        yield from (idea for idea in ideas if idea.key in self.promising)
        yield from filter(None, chain.from_iterable(zip_longest(*by_sort.values())))

    def is_fair(self, candidate: Candidate) -> bool:
        """A unit must not be dropped because it looks weak without rules that we do not model.

        What many units share, such as a heroic action that is never called, protects none.
        """
        left = self.arena.left_out(candidate.force)
        lost = {rule for rule, count in self.protected.items() if left[rule] < SPARED * count}
        self.spared |= lost
        return not lost

    @cached_property
    def protected(self) -> dict[str, int]:
        rules = self.units_rules(self.start).items()
        return {rule: count for rule, count in rules if not rule.endswith(COMMON_TO_MANY)}

    def units_rules(self, candidate: Candidate) -> Counter[str]:
        """The rules that are not modelled, less those that every model has, which are the army's."""
        size, rules = candidate.force.size, self.arena.left_out(candidate.force)
        return Counter({rule: count for rule, count in rules.items() if count < size or size == 1})


def signature(draft: Draft) -> object:
    return frozenset(draft.models.items())
