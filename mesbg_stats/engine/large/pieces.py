"""What the rules of a game with very many positions are written with.

A position is a step and a row of pieces. A step's phase is a function of a `Position` and a few hashable arguments. It
cannot hold a piece, but only look at one through a view, and it returns what happens next: `Go`, `Roll`, or anything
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


class Tagging(Die[Hashable]):
    """A mark in a layout: a roll with one outcome."""


class Go(NamedTuple):
    """Change some pieces, and go on. After the last turn, `NextTurn.otherwise` is the step that gives the ending."""

    step: Then | NextTurn | Tag
    changes: tuple[Change, ...] = ()


class Roll(NamedTuple):
    """Roll a die or a game. `then`'s function takes its arguments and the outcome, and no more, and gives a `Go`."""

    source: Rollable[Any]
    then: Then
    name: str = ""
    first: int = 0  # the player who is player 0 in that game


def changed(pieces: tuple[Any, ...], changes: tuple[Change, ...]) -> tuple[Any, ...]:
    for change in changes:
        place = change[0]
        pieces = (*pieces[:place], change[1](pieces[place], *change[2:]), *pieces[place + 1 :])
    return pieces


def resume(position: Position, step: Then) -> Any:
    """Go on with a step at once, as part of the phase that is being run."""
    return step[0](position, *step[1])


def go_on(step: Then, outcome: Hashable) -> Go:
    """For a roll whose outcome is the step's last argument."""
    return Go(step.given(outcome))


def choose(dice: Dice, decision: Decision) -> Hashable:
    return dice.choose(decision)  # type: ignore[no-any-return]


class ChoiceGame(Game[Any]):
    """A choice as a game to roll. It has no goals of its own, so it is for a large game that has stakes."""


@lru_cache(maxsize=4096)
def choice(decision: Decision) -> ChoiceGame:
    return ChoiceGame(Then(choose, decision))


class Open:
    """A game whose choices are left to the stakes of the large game that rolls it, so any of its endings can come."""

    def __init__(self, game: Game[Any], first: int) -> None:
        self.game, self.first, self.outcomes = game, first, game.graph.endings
