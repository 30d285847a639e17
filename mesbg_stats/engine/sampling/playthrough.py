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


class Player:
    """Dice that fall at random. Play is tracked in the game's graph for its solved choices, unless it is sprawling."""

    def __init__(self, game: Game[Any], random: Random, story: list[str] | None = None, name: str = "") -> None:
        self.game, self.random, self.story, self.name = game, random, story, name
        self.turn = 1
        self.graph = None if game.sprawling else game.graph
        self.node = self.graph.gates[0] if self.graph else 0

    def follow(self, branch: int) -> None:
        if self.graph:
            self.node = self.graph.children[self.node - len(self.graph.gates)][branch]

    def roll(self, source: Rollable[T], name: str = "") -> T:
        outcome = roll(source, self.random, self.story, name or self.name)
        if self.graph:
            self.follow(source.outcomes.index(outcome))
        return outcome

    def choose(self, decision: Decision) -> Any:
        option = self.game.pick(self.node - len(self.graph.gates), self.turn) if self.graph else decision.by_eye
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


class BoardPlayer:
    """Real pieces, and dice that fall at random. Play is tracked in the game's layout if it has a strategy."""

    def __init__(self, game: LargeGame, random: Random, story: list[str] | None = None) -> None:
        self.game, self.random, self.story = game, random, story
        self.pieces, self.turn, self.strategy = game.pieces, 1, None if game.sprawling else game.strategy
        self.by_eye, self.node = game.sprawling, int(game.layout.gates[0]) if self.strategy else 0

    def look(self, place: int, view: Callable[..., T], *arguments: Hashable) -> T:
        return view(self.pieces[place], *arguments)

    def say(self, words: str, *details: object) -> None:
        if self.story is not None:
            self.story.append(words.format(*details))

    def follow(self, outcome: Hashable) -> None:
        if self.strategy:
            layout = self.game.layout
            index = self.node - len(layout.gates)
            branch = layout.events[layout.kinds[index]].outcomes.index(outcome)
            self.node = int(layout.children[layout.starts[index] + branch])

    def roll(self, due: Roll) -> Go:
        source = due.source
        if self.strategy:
            source = self.strategy.as_played(self.node - len(self.game.layout.gates), self.turn)
        outcome = roll(source, self.random, self.story, due.name)
        self.follow(outcome)
        return due.then[0](*due.then[1], outcome)  # type: ignore[no-any-return]

    def next_turn(self, gate: NextTurn) -> Any:
        if self.turn == self.game.turns:
            return gate.otherwise
        self.turn += 1
        self.node = int(self.game.layout.gates[self.node]) if self.strategy else 0
        self.say("Turn {}", self.turn)
        return gate.step

    def play(self) -> tuple[Any, int]:
        """The ending, and the turn in which it came."""
        step: Any = self.game.start
        mark = None
        if self.game.turns > 1:
            self.say("Turn 1")
        while True:
            if type(step) is Tag:
                step, mark = step
                self.follow(mark)
            elif type(step) is NextTurn:
                step = self.next_turn(step)
            result = step[0](self, *step[1])
            result = self.roll(result) if type(result) is Roll else result
            if type(result) is not Go:
                ending = self.game.marked(result, mark) if self.game.marked else result
                return next(iter(self.game.finished({(ending, self.turn): 1})))
            step, self.pieces = result.step, changed(self.pieces, result.changes)


def roll(source: Rollable[T], random: Random, story: list[str] | None, name: str) -> T:
    if isinstance(source, Die):
        face = random.randrange(6)
        if story is not None:
            story.append(f"{name}: rolls {face + 1}{f', which counts as {D3.faces[face]}' * (source is D3)}")
        return source.faces[face]  # type: ignore[no-any-return]
    assert isinstance(source, Game)
    if story is None and not source.sprawling:
        return source.outcomes[walk(source, random)]  # type: ignore[no-any-return]
    return Player(source, random, story, name).play()[0]  # type: ignore[no-any-return]


def play_once(game: AnyGame, random: Random, story: list[str] | None = None) -> tuple[Any, int]:
    return (BoardPlayer(game, random, story) if isinstance(game, LargeGame) else Player(game, random, story)).play()


def walk(game: Game[Any], random: Random) -> int:
    """Roll through a solved game of one turn, die by die, and give the number of its outcome."""
    graph = game.graph
    first, last, node = len(graph.gates), graph.first_ending, graph.gates[0]
    while node < last:
        event = graph.events[node - first]
        if type(event) is Die:
            branch = event.branches[int(random.random() * 6)]
        else:
            branch = game.pick(node - first, 1) if type(event) is Decision else walk(event, random)
        node = graph.children[node - first][branch]
    return game.outcomes.index(graph.endings[node - last])


def narrate(game: AnyGame, seed: int) -> tuple[list[str], Any]:
    """The story of one game, and its ending."""
    story: list[str] = []
    ending, _ = play_once(game, Random(seed), story)
    return story, ending


def play_one_by_one(game: AnyGame, trials: int, seed: int, progress: Callable[[float], None]) -> Tally:
    """Simulate without exploring the whole game: only the smaller games that trials come to are solved."""
    random, tally = Random(seed), Counter[tuple[Any, int]]()
    for trial in range(trials):
        tally[play_once(game, random)] += 1
        progress(trial / trials)
    return dict(tally)
