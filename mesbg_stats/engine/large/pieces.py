"""What the rules of a large game, one with very many positions, are written with.

A position is a step and a row of pieces. A step's phase is a function of the `Position` and a few hashable arguments.
It cannot hold a piece, but only look at one through a view, and it returns what happens next: `Go`, `Roll`, or anything
else, which ends the game. It is run once for each set of things that it can see, however many positions look alike,
so it should look at no more than it needs. No step may lead back to itself within a turn.
"""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, NamedTuple, Protocol, TypeVar

from ..dice import Decision, Dice, Die, NextTurn, Rollable, Then
from ..small.game import Game

T = TypeVar("T")

Change = tuple[Any, ...]  # a piece's place, a function that gives the changed piece, and its further arguments


class Position(Protocol):
    by_eye: bool  # whether the game is too large to solve, so that rules of thumb must make its choices

    def look(self, place: int, view: Callable[..., T], *arguments: Hashable) -> T:
        """`view(piece, *arguments)`, which must be hashable."""

    def say(self, words: str, *details: object) -> None:
        """Add a line to the narration; `details` fill its braces."""


class Tag(NamedTuple):
    """Go on with a step, and keep a value for the ending. It must not bear on play, and every game must get one."""

    step: Then
    value: Hashable


class TagRoll(Die[Hashable]):
    """How a `Tag` stands in a graph: as a die with its value on every face."""

    def __init__(self, value: Hashable) -> None:
        faces = [value] * 6
        super().__init__(*faces)
        self.value = value


class Go(NamedTuple):
    """Change some pieces, and go on. After the last turn, `NextTurn.otherwise` is the step that gives the ending."""

    step: Then | NextTurn | Tag
    changes: tuple[Change, ...] = ()


class Roll(NamedTuple):
    """Roll a die or a game. `then`'s function takes only its arguments and the outcome, and gives a `Go`."""

    source: Rollable[Any]
    then: Then
    name: str = ""
    first: int = 0  # the player who is player 0 in that game


def changed(pieces: tuple[Any, ...], changes: tuple[Change, ...]) -> tuple[Any, ...]:
    if not changes:
        return pieces
    new_pieces = list(pieces)
    for place, change, *arguments in changes:
        new_pieces[place] = change(new_pieces[place], *arguments)
    return tuple(new_pieces)


def resume(position: Position, step: Then) -> Any:
    """Go on with a step at once, as part of the phase that is being run."""
    phase, arguments = step
    return phase(position, *arguments)


def go_on(step: Then, outcome: Hashable) -> Go:
    """For a roll whose outcome is the step's last argument."""
    return Go(step.given(outcome))


def choose(dice: Dice, decision: Decision) -> Any:
    return dice.choose(decision)


class ChoiceGame(Game[Any]):
    """A choice as a game to roll. It has no goals of its own, so it is for a large game that has stakes."""


@lru_cache(maxsize=4096)
def choice(decision: Decision) -> ChoiceGame:
    return ChoiceGame(Then(choose, decision))


class OpenGame:
    """A small game whose choices are left to the stakes of the large game that rolls it, so any ending can come."""

    def __init__(self, game: Game[Any], first: int) -> None:
        self.game = game
        self.first = first
        self.outcomes = game.graph.endings

    def player_of(self, decision: Decision) -> int:
        """Which of the large game's players makes one of this game's decisions."""
        if self.first == 0:
            return decision.player
        return 1 - decision.player
