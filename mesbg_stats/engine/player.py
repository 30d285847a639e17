"""Play games one at a time with real dice: to narrate one, or to simulate a game that is too large to explore."""

from collections import Counter
from collections.abc import Callable
from random import Random
from typing import Any, TypeVar

from .dice import Decision, Die, NextTurn, Rollable, Then
from .game import Game, Tally

T = TypeVar("T")


class Player:
    """Dice that fall at random. Choices follow the solved policy, so a game with choices is tracked in its graph."""

    def __init__(self, game: Game[Any], random: Random, story: list[str] | None = None, name: str = "") -> None:
        self.game, self.random, self.story, self.name = game, random, story, name
        self.turn = 1
        self.graph = game.graph if game.goals else None
        self.node = self.graph.gates[0] if self.graph else 0

    def follow(self, branch: int) -> None:
        if self.graph:
            self.node = self.graph.children[self.node - len(self.graph.gates)][branch]

    def roll(self, source: Rollable[T], name: str = "") -> T:
        name = name or self.name
        outcome: T
        if isinstance(source, Die):
            face = self.random.randrange(6)
            self.say("{}: rolls {}", name, face + 1)
            outcome = source.faces[face]
        else:
            assert isinstance(source, Game)
            if self.story is None and not source.sprawling:
                outcome = source.outcomes[walk(source, self.random)]
            else:
                outcome = Player(source, self.random, self.story, name).play()[0]
        if self.graph:
            self.follow(source.outcomes.index(outcome))
        return outcome

    def choose(self, decision: Decision) -> Any:
        option = self.game.policy.pick(self.node - len(self.graph.gates), self.turn) if self.graph else 0
        self.follow(option)
        value, words = decision.options[option]
        self.say("{}, {}: {}", decision.topic, decision.occasion, words)
        return value

    def say(self, words: str, *details: object) -> None:
        if self.story is not None:
            self.story.append(words.format(*details))

    def play(self) -> tuple[Any, int]:
        """The ending, and the turn in which it came."""
        result: Any = self.game.start
        while True:
            if self.game.turns > 1:
                self.say("Turn {}", self.turn)
            while type(result) is Then:
                result = result[0](self, *result[1])
            if type(result) is not NextTurn:
                return result, self.turn
            if self.turn == self.game.turns:
                return result.otherwise, self.turn
            self.turn += 1
            self.node = self.graph.gates[self.node] if self.graph else 0
            result = result.step


def walk(game: Game[Any], random: Random) -> int:
    """Roll through a solved game of one turn, die by die, and give the number of its outcome."""
    graph = game.graph
    first, last, node = len(graph.gates), graph.first_ending, graph.gates[0]
    while node < last:
        event = graph.events[node - first]
        if type(event) is Die:
            branch = event.branches[int(random.random() * 6)]
        else:
            branch = game.policy.pick(node - first, 1) if type(event) is Decision else walk(event, random)
        node = graph.children[node - first][branch]
    return game.outcomes.index(graph.endings[node - last])


def narrate(game: Game[Any], seed: int) -> tuple[list[str], Any]:
    """The story of one game, and its ending."""
    story: list[str] = []
    ending, _ = Player(game, Random(seed), story).play()
    return story, ending


def play_one_by_one(game: Game[Any], trials: int, seed: int, progress: Callable[[float], None]) -> Tally:
    """Simulate without exploring the whole game: only the smaller games that trials come to are solved."""
    random, tally = Random(seed), Counter[tuple[Any, int]]()
    for trial in range(trials):
        tally[Player(game, random).play()] += 1
        progress(trial / trials)
    return dict(tally)
