"""Play games one at a time with real dice: to narrate one, or to simulate a game that is too large to explore."""

from collections import Counter
from collections.abc import Callable, Hashable
from random import Random
from typing import Any, TypeVar

from ..dice import D3, Decision, Die, NextTurn, Rollable, Then
from ..large.large_game import AnyGame, LargeGame
from ..large.pieces import Go, Roll, Tag, changed
from ..small.game import Game, Tally

T = TypeVar("T")


class Playthrough:
    """One game with dice that fall at random. Its lines are added to `story`, if there is one."""

    def __init__(self, random: Random, story: list[str] | None) -> None:
        self.random = random
        self.story = story
        self.turn = 1

    def say(self, words: str, *details: object) -> None:
        if self.story is not None:
            self.story.append(words.format(*details))

    def outcome_of(self, source: Rollable[T], name: str) -> Any:
        if isinstance(source, Die):
            face = self.random.randrange(6)
            if source is D3:
                self.say("{}: rolls {}, which counts as {}", name, face + 1, D3.faces[face])
            elif self.story is not None:
                self.say("{}: rolls {}", name, face + 1)
            return source.faces[face]
        assert isinstance(source, Game)
        if self.story is None and not source.sprawling:
            return source.outcomes[walk(source, self.random)]
        ending, _turn = SmallPlaythrough(source, self.random, self.story, name).play()
        return ending


class SmallPlaythrough(Playthrough):
    """The `Dice` of a small game. It follows play through the graph, for the solved choices, unless it is sprawling."""

    def __init__(self, game: Game[Any], random: Random, story: list[str] | None, name: str = "") -> None:
        super().__init__(random, story)
        self.game = game
        self.name = name  # for the dice that have none of their own
        self.graph = None if game.sprawling else game.graph
        self.node = self.graph.gates[0] if self.graph else 0

    def follow(self, branch: int) -> None:
        if self.graph:
            index = self.node - len(self.graph.gates)
            self.node = self.graph.children[index][branch]

    def roll(self, source: Rollable[T], name: str = "") -> T:
        outcome: T = self.outcome_of(source, name or self.name)
        if self.graph:
            self.follow(source.outcomes.index(outcome))
        return outcome

    def choose(self, decision: Decision) -> Any:
        if self.graph:
            option = self.game.pick(self.node - self.graph.first_event, self.turn)
            self.follow(option)
        else:
            option = decision.by_eye
        value, words = decision.options[option]
        self.say("{}, {}: {}", decision.topic, decision.occasion, words)
        return value

    def play(self) -> tuple[Any, int]:
        """The ending, and the turn in which it came."""
        result: Any = self.game.start
        while True:
            if self.game.turns > 1:
                self.say("Turn {}", self.turn)
            while type(result) is Then:
                phase, arguments = result
                result = phase(self, *arguments)
            if type(result) is not NextTurn:
                return result, self.turn
            if self.turn == self.game.turns:
                return result.otherwise, self.turn
            self.turn += 1
            if self.graph:
                self.node = self.graph.gates[self.node]
            result = result.step


class LargePlaythrough(Playthrough):
    """The `Position` of a large game, with real pieces. It follows play through the graph if there is a strategy."""

    def __init__(self, game: LargeGame, random: Random, story: list[str] | None) -> None:
        super().__init__(random, story)
        self.game = game
        self.pieces = game.pieces
        self.by_eye = game.sprawling
        self.strategy = None if game.sprawling else game.strategy
        self.node = int(self.strategy.graph.gates[0]) if self.strategy else 0

    def look(self, place: int, view: Callable[..., T], *arguments: Hashable) -> T:
        return view(self.pieces[place], *arguments)

    def follow(self, outcome: Hashable) -> None:
        if self.strategy:
            graph = self.strategy.graph
            roll = self.node - graph.first_roll
            event = graph.events[graph.event_numbers[roll]]
            branch = graph.starts[roll] + event.outcomes.index(outcome)
            self.node = int(graph.children[branch])

    def roll(self, roll: Roll) -> Any:
        source = roll.source
        if self.strategy:
            source = self.strategy.as_played(self.node - self.strategy.graph.first_roll, self.turn)
        outcome = self.outcome_of(source, roll.name)
        self.follow(outcome)
        after_roll, arguments = roll.then
        return after_roll(*arguments, outcome)

    def step_after(self, gate: NextTurn) -> Any:
        if self.turn == self.game.turns:
            return gate.otherwise
        self.turn += 1
        if self.strategy:
            self.node = int(self.strategy.graph.gates[self.node])
        self.say("Turn {}", self.turn)
        return gate.step

    def finish(self, ending: Any, tag: Hashable) -> tuple[Any, int]:
        if self.game.tagged:
            ending = self.game.tagged(ending, tag)
        if self.game.at_last and self.turn == self.game.turns:
            ending = self.game.at_last(ending)
        return ending, self.turn

    def play(self) -> tuple[Any, int]:
        """The ending, and the turn in which it came."""
        step: Any = self.game.start
        tag = None
        if self.game.turns > 1:
            self.say("Turn 1")
        while True:
            if type(step) is Tag:
                tag = step.value
                self.follow(tag)
                step = step.step
            elif type(step) is NextTurn:
                step = self.step_after(step)
            phase, arguments = step
            result = phase(self, *arguments)
            if type(result) is Roll:
                result = self.roll(result)
            if type(result) is not Go:
                return self.finish(result, tag)
            self.pieces = changed(self.pieces, result.changes)
            step = result.step


def walk(game: Game[Any], random: Random) -> int:
    """Roll through a solved game of one turn, die by die, and give the number of its outcome. No phase is run."""
    graph = game.graph
    first_event = graph.first_event
    first_ending = graph.first_ending
    node = graph.gates[0]
    while node < first_ending:
        index = node - first_event
        event = graph.events[index]
        if type(event) is Die:
            face = int(random.random() * 6)
            branch = event.branches[face]
        elif type(event) is Decision:
            branch = game.pick(index, 1)
        else:
            branch = walk(event, random)
        node = graph.children[index][branch]
    return game.outcomes.index(graph.endings[node - first_ending])


def play_once(game: AnyGame, random: Random, story: list[str] | None = None) -> tuple[Any, int]:
    if isinstance(game, LargeGame):
        return LargePlaythrough(game, random, story).play()
    return SmallPlaythrough(game, random, story).play()


def narrate(game: AnyGame, seed: int) -> tuple[list[str], Any]:
    """The story of one game, and its ending."""
    story: list[str] = []
    ending, _turn = play_once(game, Random(seed), story)
    return story, ending


def play_one_by_one(game: AnyGame, trials: int, seed: int, progress: Callable[[float], None]) -> Tally:
    """Simulate without exploring the whole game: only the smaller games that trials come to are solved."""
    random = Random(seed)
    tally = Counter[tuple[Any, int]]()
    for trial in range(trials):
        tally[play_once(game, random)] += 1
        progress(trial / trials)
    return dict(tally)
