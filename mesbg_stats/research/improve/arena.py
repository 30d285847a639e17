"""Lists against a field of opponents, on threads or on any executor."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor, Future
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...battles.playing import play, prepare
from ...battles.setup.field import Field
from ...battles.setup.forces import Force
from ...battles.setup.left_out import left_out_for
from ...battles.setup.matchup import Matchup
from ...combat.conditions import Kind
from ...combat.powers import Powers
from ...phases.movement.route import read_route
from ...phases.terms import Terms
from .racing import Scores

BATTLES_AT_ONCE = 200  # in one task, so that it ends soon after Ctrl-C
TASKS_AHEAD = 256
TIE_BREAK = 0.005  # of a win, for each Victory Point of margin: it ranks lists that always win, or always lose


def margins(matchup: Matchup, numbers: range, seed: int) -> NDArray[np.int64]:
    """Our Victory Points less theirs, in each battle. The winner leads by at least 1, even if it won by a wipe-out."""
    outcomes: Any = play(matchup, numbers, seed).outcomes
    points = outcomes["victory_points"].astype(np.int64)
    lead = points[:, 0] - points[:, 1]
    winner = outcomes["winner"]
    return np.asarray(np.select([winner == 0, winner == 1], [np.maximum(lead, 1), np.minimum(lead, -1)], 0))


def wins(margins: Scores) -> Scores:
    return np.asarray((np.sign(margins) + 1) / 2)


class Arena:
    def __init__(self, opponents: Sequence[Force], field: Field, terms: Terms, executor: Executor, seed: int) -> None:
        self.opponents = opponents
        self.field = field
        self.terms = terms
        self.executor = executor
        self.seed = seed
        self.battles = 0  # played so far
        self.on_battles: Callable[[], None] = lambda: None
        self.matchups: dict[int, list[Matchup]] = {}  # of the lists in the last call, which are likely to play on

    def matchups_of(self, force: Force) -> list[Matchup]:
        if id(force) not in self.matchups:
            self.matchups[id(force)] = [Matchup(force, each, self.field, self.terms) for each in self.opponents]
            for matchup in self.matchups[id(force)]:
                prepare(matchup)
        return self.matchups[id(force)]

    def left_out(self, force: Force) -> Counter[str]:
        """How many of a list's models have each rule that these battles do not play."""
        friends = [troop.model for troop in force.troops]
        enemies = list({troop.model.text: troop.model for each in self.opponents for troop in each.troops}.values())
        grounds = {leg.kind for leg in read_route(self.field.route)} if self.field.route else set()
        found = Counter[str]()
        for troop in force.troops:
            rules = [*left_out_for(troop.model, friends, enemies, grounds), *Powers([Kind(troop.model, 0)]).left_out]
            found.update(dict.fromkeys(rules, troop.number))
        return found

    def not_modelled(self, forces: Iterable[Force]) -> tuple[str, ...]:
        """What a battle between any of these lists and any opponent would name."""
        matchups = (Matchup(force, each, self.field, self.terms) for force in forces for each in self.opponents)
        return tuple(dict.fromkeys(rule for matchup in matchups for rule in matchup.not_modelled))

    def margins(self, forces: Sequence[Force], numbers: range) -> Scores:
        """By list, opponent and battle. A battle's dice depend on its number and its opponent, not on the list."""
        self.matchups = {id(each): self.matchups[id(each)] for each in forces if id(each) in self.matchups}
        found = np.zeros((len(forces), len(self.opponents), len(numbers)))
        waiting: deque[tuple[Future[NDArray[np.int64]], Scores]] = deque()

        def collect() -> None:
            task, cells = waiting[0]
            cells[:] = task.result()
            waiting.popleft()
            self.battles += len(cells)
            self.on_battles()

        try:
            for ours, force in enumerate(forces):
                for theirs, matchup in enumerate(self.matchups_of(force)):
                    for start in range(0, len(numbers), BATTLES_AT_ONCE):
                        part = slice(start, start + BATTLES_AT_ONCE)
                        task = self.executor.submit(margins, matchup, numbers[part], self.seed + theirs)
                        waiting.append((task, found[ours, theirs, part]))
                        while waiting and (len(waiting) > TASKS_AHEAD or waiting[0][0].done()):
                            collect()
            while waiting:
                collect()
        finally:
            for task, _ in waiting:
                task.cancel()
        return found

    def scores(self, forces: Sequence[Force], numbers: range) -> Scores:
        """For a race, in which a game is one battle against each opponent."""
        found = self.margins(forces, numbers)
        return np.asarray((wins(found) + TIE_BREAK * found).mean(axis=1))
