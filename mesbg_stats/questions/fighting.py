"""The questions of close combat."""

from dataclasses import replace
from functools import partial
from typing import Unpack

from ..phases.fight.pairing import Combat, paired_off
from .asking import Asking, Options, Side
from .heroic_strikes import with_heroic_strikes
from .melee import Melee
from .paired_result import PairedResult
from .parameters import PARAMETERS
from .question import HURT, QUESTIONS, question
from .result import Result


def both(*names: str) -> tuple[str, ...]:
    return tuple(f"{side}_{name}" for name in names for side in "ab")


def usual_play(rounds: int) -> str:
    """One round is fought for that round. In a longer fight, both sides plan ahead."""
    return "eager" if rounds == 1 else "best"


def fought_out(asking: Asking, combats: list[Combat], rounds: int, about: str, *, whole: bool) -> Result:
    """Like combats are solved once, but each rolls its own dice."""
    melees = {
        combat: Melee(asking.terms, combat, rounds, asking.play, whole=whole) for combat in dict.fromkeys(combats)
    }
    if len(combats) > 1:
        results = []
        for number, combat in enumerate(combats):
            results.append(melees[combat].answer(asking.part(number, combat), about))
        return PairedResult.of(asking, about, results)
    melee = melees[combats[0]]
    result = melee.answer(asking, about)
    if whole and rounds == 1 and melee.play == "eager":
        return replace(result, _what_if=partial(with_heroic_strikes, melee.fight))
    return result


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
    asking.play = play or usual_play(rounds)
    combats = paired_off(asking.side(a), asking.side(b))
    about = " of one round" if rounds == 1 else f" of up to {rounds} rounds"
    return fought_out(asking, combats, rounds, about, whole=True)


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
    combats = paired_off(asking.side(attacker), asking.side(target), whole=False)
    return fought_out(asking, combats, 1, "", whole=False)
