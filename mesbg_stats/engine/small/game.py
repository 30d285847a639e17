"""A small game of dice and choices, and its exact odds."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, repeat
from typing import Any, Generic, TypeVar

import numpy as np

from ..dice import Decision, Then
from ..layers import reach_by_layers
from ..lazy import lazy
from .explorer import explore
from .graph import Graph
from .solver import FEW_NODES, Goals, Policy, solve

T = TypeVar("T")

Tally = dict[tuple[Any, int], float]  # by ending and the turn in which it came


def tallied(endings: Sequence[Any], weights_by_turn: Iterable[Sequence[float]]) -> Tally:
    """The endings that came up, from the weight of each in each turn."""
    tally: Tally = {}
    for turn, weights in enumerate(weights_by_turn, start=1):
        came_up = compress(endings, weights)
        keys = zip(came_up, repeat(turn))
        tally.update(zip(keys, compress(weights, weights), strict=True))
    return tally


class Game(Generic[T]):
    """Phases from a start to their endings. It is explored and solved when first needed.

    A game of one turn can be rolled by another game's phase, like a die: its players then pursue its own goals.
    """

    def __init__(
        self, start: Then, goals: Goals | None = None, turns: int = 1, *, sprawling: bool = False, inner: bool = False
    ) -> None:
        self.start = start
        self.goals = goals
        self.turns = turns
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
        variant = self.variants.get(policy)
        if variant is None:
            variant = Game(self.start, self.goals, self.turns)
            variant.graph = self.graph
            variant.policy = policy
            self.variants[policy] = variant
        return variant

    def aiming(self, goals: Goals) -> "Game[T]":
        """The same rolls and choices, played for other goals. It is explored only once for them all."""
        if not self.graph.slots:
            return self
        return self.following(solve(self.graph, goals, self.turns))

    def pick(self, index: int, turn: int) -> int:
        """The option that is taken in a turn, at the decision with this index among the graph's events."""
        slot = self.graph.slots.get(index, 0)
        return self.policy[turn - 1][slot]

    def reach_by_turn(self) -> Iterator[list[float]]:
        """For each turn, the chance that play passes through each node. A gate's is the chance to stop there."""
        graph = self.graph
        if len(graph.events) <= FEW_NODES:
            return self.reach_node_by_node()
        policy = [np.frombuffer(picks, np.uint8) for picks in self.policy]
        turns = reach_by_layers(graph.layers, graph.gates, graph.timeouts, graph.size, policy)
        return (reach.tolist() for reach in turns)

    def reach_node_by_node(self) -> Iterator[list[float]]:
        graph = self.graph
        waiting = [1.0]  # by gate
        for turn, picks in enumerate(self.policy, start=1):
            reach = [0.0] * graph.size
            for root, chance in zip(graph.gates, waiting, strict=False):
                reach[root] += chance
            spread(graph, picks, reach)
            waiting = reach[: len(graph.gates)]
            if turn == self.turns:
                for gate in range(1, len(waiting)):
                    reach[graph.timeouts[gate]] += waiting[gate]
            yield reach
            if not any(waiting):
                return

    @lazy
    def odds(self) -> Tally:
        """The exact chance of each ending that perfect play can reach."""
        first_ending = self.graph.first_ending
        return tallied(self.graph.endings, (reach[first_ending:] for reach in self.reach_by_turn()))

    @lazy
    def weights(self) -> list[float]:
        """In a game of one turn, the chance of each of its graph's endings. Perfect play may never come to some."""
        reach = next(self.reach_by_turn())
        return reach[self.graph.first_ending :]

    @lazy
    def outcomes(self) -> tuple[T, ...]:
        return tuple(compress(self.graph.endings, self.weights))

    @lazy
    def chances(self) -> tuple[float, ...]:
        return tuple(compress(self.weights, self.weights))


def spread(graph: Graph, picks: bytes, reach: list[float]) -> None:
    """Carry the chances through one turn, from each event to its children."""
    first_event = graph.first_event
    for index, children in enumerate(graph.children):
        here = reach[first_event + index]
        if not here:
            continue
        event = graph.events[index]
        if type(event) is Decision:
            option = picks[graph.slots.get(index, 0)]
            reach[children[option]] += here
        else:
            for child, chance in zip(children, event.chances):  # noqa: B905 (a hot loop)
                reach[child] += here * chance
