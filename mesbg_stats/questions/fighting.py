"""The questions of close combat."""

from collections.abc import Callable, Iterator
from typing import Unpack

from ..engine.large.large_game import LargeGame
from ..engine.lazy import lazy
from ..engine.small.game import Tally
from ..models.account import Line
from ..models.model import Model
from ..phases.fight.rounds import Fight
from ..support import limits
from .asking import Asking, Options, Side
from .parameters import PARAMETERS
from .question import HURT, QUESTIONS, question
from .result import Result


def both(*names: str) -> tuple[str, ...]:
    return tuple(f"{side}_{name}" for name in names for side in "ab")


def usual_play(rounds: int) -> str:
    """One round is fought for that round. In a longer fight, both sides plan ahead."""
    return "eager" if rounds == 1 else "best"


class Melee:
    """A question's fight, which is set up only when it is needed. With `whole=False`, side a has won the duel."""

    def __init__(self, asking: Asking, a: list[Model], b: list[Model], rounds: int = 1, *, whole: bool = True) -> None:
        self.asking, self.a, self.b, self.rounds, self.whole, self.play = asking, a, b, rounds, whole, asking.play
        asking.telling = self.told

    @lazy
    def fight(self) -> Fight:
        return Fight(self.asking.terms, self.a, self.b, whole=self.whole, best=self.play == "best")

    @lazy
    def game(self) -> LargeGame:
        return self.fight.game(self.rounds) if self.whole else self.fight.strikes_only()

    def told(self) -> Iterator[Line | str]:
        yield from self.fight.telling.told(self.game)
        if self.whole and self.play == "eager":
            yield from self.fight.telling.of_play()

    @property
    def affordable(self) -> int:
        """The trials that compiled combat plays in a few seconds, as a round number. Few fights outlast 8 rounds."""
        trials = limits.COMPILED_WORK // (len(self.fight.line_up.spots) * min(self.rounds, 8))
        return round(trials, 1 - len(str(trials)))

    def play_compiled(self, trials: int, seed: int, report: Callable[[float], None]) -> Tally:
        from ..combat.fights import THUMB, CompiledFight  # numba is slow to import

        compiled = CompiledFight(self.fight.line_up, self.rounds, self.play)
        self.asking.left_out += compiled.not_modelled
        self.asking.notes.append(THUMB[self.play])
        return compiled.tally(trials, seed, report)


@question(
    "Combat",
    "A fight",
    headline="a_wins",
    outcomes=("a_prevails", "both_stand", "both_slain", "b_prevails"),
    events=both("wins", "slain", "unhorsed"),
    measures=("rounds", *both("wounds", "losses", "might_spent")),
    clock="rounds",
    melee=True,
)
def fight(a: Side, b: Side, rounds: int = 1, play: str | None = None, **options: Unpack[Options]) -> Result:
    """Fight for some rounds, or until one side's engaged models are slain."""
    asking = Asking(QUESTIONS["fight"], options, a, b)
    ours, theirs = asking.side(a), asking.side(b)
    play = play or usual_play(rounds)
    asking.play = play
    if play == "no-might":
        ours, theirs = [each.without_might for each in ours], [each.without_might for each in theirs]
    melee = Melee(asking, ours, theirs, rounds)
    about = " of one round" if rounds == 1 else f" of up to {rounds} rounds"
    return asking.answer(melee.game, about, melee.play_compiled, melee.affordable)


@question(
    "Combat",
    "Striking after a won duel",
    PARAMETERS["target"].but(kind="side", help="The side that has lost it."),
    headline="slain",
    outcomes=HURT,
    events=("unhorsed",),
    measures=("wounds", "might_spent", "target_might_spent"),
    melee=True,
)
def wound(attacker: Side, target: Side, **options: Unpack[Options]) -> Result:
    """Make the strikes of a won duel."""
    asking = Asking(QUESTIONS["wound"], options, attacker, target)
    ours, theirs = asking.side(attacker), asking.side(target)
    melee = Melee(asking, ours, theirs, whole=False)
    if any(not who.engaged and who.supports is None for who in melee.fight.line_up.sides[0]):
        return asking.answer(melee.game)  # compiled combat knows a supporter only by the model in front of it
    return asking.answer(melee.game, "", melee.play_compiled, melee.affordable)
