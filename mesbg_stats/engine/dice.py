"""What rules are written with.

A phase is a function of some `Dice` and a few hashable arguments. It rolls and chooses, and returns what comes next:
`Then` another phase, `NextTurn`, or anything else, which ends the game. It is replayed for every way that its dice can
fall, so it must do nothing but compute.
"""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


class Rollable(Hashable, Protocol[T_co]):
    """One die, or a whole game of dice that is rolled like one."""

    @property
    def outcomes(self) -> Sequence[T_co]: ...

    @property
    def chances(self) -> Sequence[float]: ...


class Die(Generic[T]):
    """A D6, read through a chart that gives each face's outcome."""

    def __init__(self, *faces: T) -> None:
        self.faces = faces
        self.outcomes = tuple(dict.fromkeys(faces))
        self.chances = tuple(faces.count(outcome) / 6 for outcome in self.outcomes)
        self.branches = tuple(self.outcomes.index(face) for face in faces)  # the number of each face's outcome


D6 = Die(1, 2, 3, 4, 5, 6)
D3 = Die(1, 1, 2, 2, 3, 3)


def at_least(score: int) -> Die[bool]:
    passes = [face >= score for face in D6.faces]
    return Die(*passes)


AT_LEAST = {score: at_least(score) for score in range(1, 8)}


class Decision(NamedTuple):
    """A player's choice. `topic`, `occasion` and `context` are the words in which advice describes it."""

    options: Sequence[tuple[Any, str]]  # each value with its words; of equally good ones, the first is taken
    topic: str
    occasion: str
    context: str = ""
    player: int = 0
    by_eye: int = 0  # the option that a rule of thumb takes, in a game that is too large to solve

    @property
    def chances(self) -> tuple[float]:
        """A decision with one option is only there to be told, and is solved like a roll with one outcome."""
        return (1.0,)


class Then(tuple[Any, ...]):
    """Go on with a phase and its arguments. Equal steps are explored once.

    It is the pair `(phase, arguments)`, since a tuple is the quickest thing to make and to hash.
    """

    __slots__ = ()

    def __new__(cls, phase: Callable[..., Hashable], *arguments: Hashable) -> "Then":
        return tuple.__new__(cls, (phase, arguments))

    def given(self, *more: Hashable) -> "Then":
        """The same step with further arguments: how a shared phase hands its result back."""
        phase, arguments = self
        return tuple.__new__(Then, (phase, arguments + more))

    def after(self, source: Rollable[Any], name: str = "") -> "Then":
        """Roll something first, and give its outcome to this step."""
        return Then(roll_for, self, source, name)


def roll_for(dice: "Dice", step: Then, source: Rollable[Any], name: str) -> Hashable:
    phase, arguments = step
    outcome = dice.roll(source, name)
    return phase(dice, *arguments, outcome)  # type: ignore[no-any-return]


def end_with(dice: "Dice", ending: Hashable) -> Hashable:
    return ending


END = Then(end_with)  # ends the game with whatever it is given


class NextTurn(NamedTuple):
    """End the turn. `step` begins the next one; if this was the last, the game ends as `otherwise`."""

    step: Then
    otherwise: Hashable


class Dice(Protocol):
    def roll(self, source: Rollable[T], name: str = "") -> T:
        """Roll a die or a game. `name` says in a narration what it is for."""

    def choose(self, decision: Decision) -> Any:
        """The value of the option that serves the deciding player's goals best."""

    def say(self, words: str, *details: object) -> None:
        """Add a line to the narration; `details` fill its braces."""
