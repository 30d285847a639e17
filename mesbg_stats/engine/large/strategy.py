"""Perfect play of a whole large game: every choice of every game that it rolls, settled for the same stakes.

It is backward induction, turn by turn. A position is worked out only for the turns in which play can come to it, and
only while what follows it still changes, so a long game costs no more turns than its worths take to settle.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, chain
from typing import Any, NamedTuple

import numpy as np

from ...support.progress import progress
from ..arrays import Flags, Floats, indices_where
from ..dice import Decision
from ..layers import run_out_of_turns, start_turn
from . import strategy_kernel as kernel
from .pick_history import FIRST_PICK, LAST_TURN, PickHistory, empty_history, version_in_turn
from .pieces import OpenGame
from .position_graph import PositionGraph

Worths = Callable[[list[Any], bool], list[Sequence[float]]]  # of some endings, in the last turn or in any other

SETTLED = 1e-13  # a gate whose worth changes by less from one turn to the next has settled


class TurnChances(NamedTuple):
    reach: Floats  # the chance that play passes through each node
    branches: Floats  # and along each branch of the inner graphs


def inner_graphs(events: list[Any]) -> kernel.InnerGraphs:
    """An open game keeps its own graph. Any other event becomes a single roll."""
    event_rows = []
    # By inner node:
    players: list[int] = []
    slots: list[int] = []
    children: list[Sequence[int]] = []  # numbered as in a small game's graph, where node 0 is the gate
    chances: list[Sequence[float]] = []
    for event in events:
        first_node = len(players)
        if type(event) is OpenGame:
            graph = event.game.graph
            event_rows.append((first_node, len(graph.events), len(graph.slots), graph.size))
            children.extend(graph.children)
            for index, inner_event in enumerate(graph.events):
                slot = graph.slots.get(index, 0)
                slots.append(slot)
                if slot:
                    players.append(event.player_of(inner_event))
                    chances.append([1.0] * len(inner_event.options))
                else:
                    players.append(kernel.CHANCE)
                    chances.append(inner_event.chances)
        else:
            width = len(event.chances)
            event_rows.append((first_node, 1, 0, 1 + width))
            children.append(range(2, 2 + width))
            slots.append(0)
            players.append(kernel.CHANCE)
            chances.append(event.chances)

    nodes = np.zeros((len(players) + 1, 3), np.int64)
    nodes[:-1, kernel.PLAYER] = players
    nodes[:-1, kernel.SLOT] = slots
    nodes[1:, kernel.FIRST_BRANCH] = list(accumulate(map(len, children)))
    return kernel.InnerGraphs(
        events=np.array(event_rows),
        nodes=nodes,
        targets=np.fromiter(chain.from_iterable(children), np.int64) - 1,  # an inner graph has no gate
        chances=np.fromiter(chain.from_iterable(chances), float),
    )


def roll_arrays(graph: PositionGraph) -> kernel.RollArrays:
    return kernel.RollArrays(graph.first_roll, graph.event_numbers, graph.starts, graph.children)


def with_room(array: Any, used: int, more: int) -> Any:
    """The array, or a larger copy if it has no room for so many more rows."""
    if used + more <= len(array):
        return array
    larger = np.zeros((2 * used + more, *array.shape[1:]), array.dtype)
    larger[:used] = array[:used]
    return larger


def solve(graph: PositionGraph, inner: kernel.InnerGraphs, worths_of: Worths, turns: int) -> PickHistory:
    """Go from the last turn to the first. A node is stale if its worth may not be what it was in the turn after."""
    rolls = roll_arrays(graph)
    roll_count = len(graph.event_numbers)
    gates = slice(0, graph.first_roll)
    endings = slice(graph.first_ending, graph.size)
    earliest, latest = kernel.reachable_turns(rolls, graph.gates, graph.size, turns)
    last_turn = int(latest.max())
    last_ordinary_turn = min(last_turn, turns - 1)  # endings may be worth something else in the final one

    worths = np.zeros((graph.size, kernel.GOALS))
    worths[endings] = worths_of(graph.endings, True)
    worths[gates] = worths[graph.timeouts]
    gate_has_changed = np.zeros(len(graph.gates), bool)

    first_versions, versions, picks = empty_history(roll_count, turns)
    versions_used = len(versions)
    picks_used = len(picks)
    most_picks_a_turn = int(inner.events[graph.event_numbers, kernel.SLOT_COUNT].sum()) + roll_count

    with progress("Solving") as report:
        for turn in range(last_turn, 0, -1):
            reachable = (earliest <= turn) & (turn <= latest)
            stale = latest == turn
            stale[gates] = gate_has_changed
            if turn == last_ordinary_turn:
                worths[endings] = worths_of(graph.endings, False)
                stale[endings] = True

            versions = with_room(versions, versions_used, roll_count)
            picks = with_room(picks, picks_used, most_picks_a_turn)
            history = PickHistory(first_versions, versions, picks)
            versions_used, picks_used = kernel.settle(
                rolls, inner, history, versions_used, picks_used, worths, stale, reachable, turn
            )

            # In the turn before, a gate is worth what its root is worth in this one.
            root_worths = worths[graph.gates]
            change = abs(root_worths - worths[gates]).max(axis=1)
            gate_has_changed = reachable[graph.gates] & (change > SETTLED)
            worths[gates][gate_has_changed] = root_worths[gate_has_changed]
            report(1 - turn / last_turn)
    return PickHistory(first_versions, versions[:versions_used].copy(), picks[:picks_used].copy())


class Strategy:
    """The picks of each roll in each turn."""

    def __init__(
        self, graph: PositionGraph, worths: Worths, turns: int, with_tags: Callable[[PositionGraph], PositionGraph]
    ) -> None:
        self.graph = graph
        self.turns = turns
        self.inner = inner_graphs(graph.events)
        self.history = solve(graph, self.inner, worths, turns)
        self.keep_rolls_met(with_tags)

    def keep_rolls_met(self, with_tags: Callable[[PositionGraph], PositionGraph]) -> None:
        """Keep only the rolls that this play comes to, once for each tag."""
        solved = self.graph
        rolls = indices_where(self.nodes_met()[solved.first_roll : solved.first_ending])
        self.graph = with_tags(solved.only(rolls))
        copies = len(self.graph.gates) // len(solved.gates)
        first_versions = self.history.first_versions[rolls].repeat(copies)
        self.history = self.history._replace(first_versions=first_versions)

    def nodes_met(self) -> Flags:
        """Whether play can come to each node. A turn with the gates and the picks of the one before adds nothing."""
        graph = self.graph
        rolls = roll_arrays(graph)
        last_turns_of_picks = set(np.unique(self.history.versions[:, LAST_TURN]).tolist())
        is_met = np.zeros(graph.size, bool)
        waiting = np.arange(len(graph.gates)) == 0  # by gate
        repeats = False
        for turn in range(1, self.turns + 1):
            if repeats and turn - 1 not in last_turns_of_picks:
                continue
            reach = start_turn(graph.gates, waiting.astype(float), graph.size)
            kernel.spread(rolls, self.inner, self.history, reach, np.zeros(len(self.inner.targets)), turn)
            is_reached = reach != 0
            is_met |= is_reached
            repeats = np.array_equal(is_reached[: len(graph.gates)], waiting)
            waiting = is_reached[: len(graph.gates)]
        return is_met

    def chances_by_turn(self) -> Iterator[TurnChances]:
        graph = self.graph
        rolls = roll_arrays(graph)
        waiting: Floats = np.ones(1)  # by gate
        for turn in range(1, self.turns + 1):
            reach = start_turn(graph.gates, waiting, graph.size)
            branches = np.zeros(len(self.inner.targets))
            kernel.spread(rolls, self.inner, self.history, reach, branches, turn)
            waiting = reach[: len(graph.gates)]
            if turn == self.turns:
                run_out_of_turns(reach, graph.timeouts)
            yield TurnChances(reach, branches)
            if not waiting.any():
                return

    def as_played(self, roll: int, turn: int) -> Any:
        """What a roll rolls, with any open choices as they are made in a turn."""
        event = self.graph.events[self.graph.event_numbers[roll]]
        if type(event) is not OpenGame:
            return event
        first_versions, versions, picks = self.history
        version = version_in_turn(versions, first_versions[roll], turn)
        start = versions[version, FIRST_PICK]
        stop = start + len(event.game.graph.slots) + 1
        policy = (bytes(picks[start:stop]),)
        return event.game.following(policy)

    def options_taken(self, branches: Floats) -> Iterator[tuple[Decision, int, float]]:
        """Each choice that is met, an option, and the chance that it is taken, from that of the inner branches."""
        first_nodes = self.inner.events[:, kernel.FIRST_NODE].tolist()
        for event, first_node in zip(self.graph.events, first_nodes, strict=True):
            if type(event) is not OpenGame:
                continue
            first_branches = self.inner.nodes[first_node:, kernel.FIRST_BRANCH]  # by the event's own nodes
            is_met = branches[first_branches[0] : first_branches[1]].any()
            if not is_met:
                continue
            for index in event.game.graph.slots:
                decision = event.game.graph.events[index]
                chances = branches[first_branches[index] : first_branches[index + 1]].tolist()
                for option, chance in enumerate(chances):
                    if chance:
                        yield decision._replace(player=event.player_of(decision)), option, chance
