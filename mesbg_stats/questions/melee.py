"""One combat of a question: solved if it can be, and otherwise played by compiled code."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from ..engine.small.game import Tally
from ..models.account import Line
from ..phases.fight.pairing import Combat
from ..phases.fight.rounds import Fight
from ..phases.terms import Terms
from ..support import limits
from .asking import Asking
from .result import Result


class Melee:
    """With `whole=False`, side a has won the duel."""

    def __init__(self, terms: Terms, combat: Combat, rounds: int, play: str, *, whole: bool = True) -> None:
        self.rounds = rounds
        self.play = play
        self.followed = play
        self.whole = whole
        a, b = map(list, combat)
        if play == "no-might":
            a = [model.without_might for model in a]
            b = [model.without_might for model in b]
        self.fight = Fight(terms, a, b, whole=whole)
        if play == "best" and self.fight.telling.best_could_differ():
            self.fight = Fight(terms, a, b, best=True)
        elif play == "best":
            self.followed = "eager"  # with nothing to plan it is the best, and is found sooner
        self.game = self.fight.game(rounds) if whole else self.fight.strikes_only()

    def answer(self, asking: Asking, about: str) -> Result:
        asking.play = self.followed
        asking.telling = self.told
        if any(not who.engaged and who.supports is None for who in self.fight.line_up.sides[0]):
            return asking.answer(self.game, about)  # compiled combat knows a supporter only by the model in front
        result = asking.answer(self.game, about, partial(self.play_compiled, asking), self.affordable)
        return replace(result, _play=self.play) if result.play == self.followed else result

    def told(self) -> Iterator[Line | str]:
        yield from self.fight.telling.told(self.game)
        if self.whole and self.play == "eager":
            yield from self.fight.telling.of_play()

    @property
    def affordable(self) -> int:
        """The trials that compiled combat plays in a few seconds, as a round number. Few fights outlast 8 rounds."""
        trials = limits.COMPILED_WORK // (len(self.fight.line_up.spots) * min(self.rounds, 8))
        return round(trials, 1 - len(str(trials)))

    def play_compiled(self, asking: Asking, trials: int, seed: int, report: Callable[[float], None]) -> Tally:
        from ..combat.fights import THUMB, CompiledFight  # numba is slow to import

        compiled = CompiledFight(self.fight.line_up, self.rounds, self.followed)
        asking.left_out += compiled.not_modelled
        asking.notes.append(THUMB[self.followed])
        return compiled.tally(trials, seed, report)
