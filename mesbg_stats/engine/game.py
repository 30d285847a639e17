"""A game of dice and choices, and its exact odds."""

from collections.abc import Iterator
from typing import Any, Generic, TypeVar

from .dice import Then
from .explorer import Graph, explore
from .lazy import lazy
from .solver import Goals, Policy

T = TypeVar("T")

Tally = dict[tuple[Any, int], float]  # by ending and the turn in which it came


class Game(Generic[T]):
    """Phases from a start to their endings. It is explored and solved when first needed.

    A game of one turn can be rolled by another game's phase, like a die: its players then pursue its own goals.
    """

    def __init__(self, start: Then, goals: Goals | None = None, turns: int = 1, *, sprawling: bool = False) -> None:
        self.start, self.goals, self.turns = start, goals, turns
        self.sprawling = sprawling  # too many like it to explore each: where trials are played one by one, just play it

    @lazy
    def graph(self) -> Graph:
        return explore(self.start, self.turns)

    @lazy
    def policy(self) -> Policy:
        return Policy(self.graph, self.goals, self.turns)

    def flow(self) -> Iterator[tuple[int, list[float]]]:
        """For each turn, the chance that play passes through each node. A gate's is the chance to stop there."""
        graph, policy = self.graph, self.policy
        gates, size = len(graph.gates), graph.size
        branches = [
            () if index in policy.slots else tuple(zip(children, event.chances))  # noqa: B905 (a hot loop)
            for index, (event, children) in enumerate(zip(graph.events, graph.children, strict=True))
        ]
        waiting = [1.0]
        for turn in range(1, self.turns + 1):
            mass = [0.0] * size
            for root, chance in zip(graph.gates, waiting, strict=False):
                mass[root] += chance
            for node, outcomes in enumerate(branches, gates):
                if here := mass[node]:
                    for child, chance in outcomes:
                        mass[child] += here * chance
                    if not outcomes:
                        mass[graph.children[node - gates][policy.pick(node - gates, turn)]] += here
            waiting = mass[:gates]
            if turn == self.turns:
                for timeout, chance in zip(graph.timeouts[1:], waiting[1:], strict=True):
                    mass[timeout] += chance
            yield turn, mass
            if not any(waiting):
                return

    @lazy
    def odds(self) -> Tally:
        """The exact chance of each ending that perfect play can reach."""
        endings, first = self.graph.endings, self.graph.first_ending
        return {
            (ending, turn): chance
            for turn, mass in self.flow()
            for ending, chance in zip(endings, mass[first:], strict=True)
            if chance
        }

    @lazy
    def outcomes(self) -> tuple[T, ...]:
        return tuple(ending for ending, _ in self.odds)

    @lazy
    def chances(self) -> tuple[float, ...]:
        return tuple(self.odds.values())
