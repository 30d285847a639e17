"""A game of dice and choices, and its exact odds."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, repeat
from typing import Any, Generic, TypeVar

import numpy as np

from ..dice import Decision, Then
from ..layers import flow, layers
from ..lazy import lazy
from .explorer import explore
from .graph import Graph
from .solver import FEW_NODES, Goals, Policy, solve

T = TypeVar("T")

Tally = dict[tuple[Any, int], float]  # by ending and the turn in which it came


def tallied(endings: Sequence[Any], turns: Iterable[Sequence[float]]) -> Tally:
    """The endings that came up, from the weight of each in each turn."""
    tally: Tally = {}
    for turn, weights in enumerate(turns, start=1):
        tally.update(zip(zip(compress(endings, weights), repeat(turn)), filter(None, weights), strict=True))
    return tally


class Game(Generic[T]):
    """Phases from a start to their endings. It is explored and solved when first needed.

    A game of one turn can be rolled by another game's phase, like a die: its players then pursue its own goals.
    """

    def __init__(
        self, start: Then, goals: Goals | None = None, turns: int = 1, *, sprawling: bool = False, inner: bool = False
    ) -> None:
        self.start, self.goals, self.turns = start, goals, turns
        self.inner = inner  # one of many that another game rolls, so that it is allowed less work
        self.sprawling = sprawling  # too large to explore: where trials are played one by one, just play it

    @lazy
    def graph(self) -> Graph:
        return explore(self.start, self.turns, self.inner)

    def explore(self) -> None:
        """Find its positions now, or raise `TooLarge`."""
        _ = self.graph

    @lazy
    def policy(self) -> Policy:
        return solve(self.graph, self.goals, self.turns)

    @lazy
    def variants(self) -> dict[Policy, "Game[T]"]:
        return {}

    def following(self, policy: Policy) -> "Game[T]":
        """The same rolls and choices, played another way."""
        game = self.variants.get(policy)
        if not game:
            game = self.variants[policy] = Game(self.start, self.goals, self.turns)
            game.__dict__.update(graph=self.graph, policy=policy)
        return game

    def aiming(self, goals: Goals) -> "Game[T]":
        """The same rolls and choices, played for other goals. It is explored only once for them all."""
        return self.following(solve(self.graph, goals, self.turns)) if self.graph.slots else self

    def pick(self, index: int, turn: int) -> int:
        return self.policy[turn - 1][self.graph.slots.get(index, 0)]

    def flow(self) -> Iterator[list[float]]:
        """For each turn, the chance that play passes through each node. A gate's is the chance to stop there."""
        graph = self.graph
        if len(graph.events) <= FEW_NODES:
            return self.node_by_node()
        picks = [np.frombuffer(chosen, np.uint8) for chosen in self.policy]
        return (mass.tolist() for mass in flow(layers(graph), graph.gates, graph.timeouts, graph.size, picks))

    def node_by_node(self) -> Iterator[list[float]]:
        graph, waiting = self.graph, [1.0]
        gates, slots = len(graph.gates), graph.slots
        for turn, picks in enumerate(self.policy, start=1):
            mass = [0.0] * graph.size
            for root, chance in zip(graph.gates, waiting, strict=False):
                mass[root] += chance
            for index, children in enumerate(graph.children):
                if here := mass[gates + index]:
                    event = graph.events[index]
                    if type(event) is Decision:
                        mass[children[picks[slots.get(index, 0)]]] += here
                    else:
                        for child, chance in zip(children, event.chances):  # noqa: B905 (a hot loop)
                            mass[child] += here * chance
            waiting = mass[:gates]
            if turn == self.turns:
                for timeout, chance in zip(graph.timeouts[1:], waiting[1:], strict=True):
                    mass[timeout] += chance
            yield mass
            if not any(waiting):
                return

    @lazy
    def odds(self) -> Tally:
        """The exact chance of each ending that perfect play can reach."""
        return tallied(self.graph.endings, (mass[self.graph.first_ending :] for mass in self.flow()))

    @lazy
    def weights(self) -> list[float]:
        """In a game of one turn, the chance of each of its graph's endings."""
        return next(self.flow())[self.graph.first_ending :]

    @lazy
    def outcomes(self) -> tuple[T, ...]:
        return tuple(compress(self.graph.endings, self.weights))

    @lazy
    def chances(self) -> tuple[float, ...]:
        return tuple(filter(None, self.weights))
