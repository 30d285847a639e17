"""The questions that are one test, or one roll on a chart."""

from functools import partial
from typing import Any, Unpack

from ..engine.small.game import Game
from ..models.model import Model
from ..phases import small_charts
from ..phases.courage import HOOKS, CourageTest
from ..phases.movement.mishaps import Mishap
from ..support.words import counted
from .asking import AnyModel, Asking, Options
from .parameters import PARAMETERS
from .question import HURT, QUESTIONS, SPENT, question
from .result import Result
from .using_rules import at_its_best

OTHERS = "Other charts"
OVER = ("moves_on", "stops", "failed")


@question("Combat", "A Courage test", headline="passed", outcomes=("passed", "failed"), measures=(*SPENT, "will_spent"))
def courage(model: AnyModel, **options: Unpack[Options]) -> Result:
    """Take a Courage test."""
    asking = Asking(QUESTIONS["courage"], options, model)

    def set_up(ours: list[Model], theirs: list[Model]) -> tuple[CourageTest, Game[Any]]:
        return (rules := CourageTest(asking.terms, ours[0])), rules.game()

    rules, game = at_its_best(asking, [asking.model(model)], [], HOOKS, set_up)
    asking.telling = rules.told
    return asking.answer(game)


@question(
    OTHERS,
    "Set Ablaze",
    PARAMETERS["turns"].but(help="The turns for which it burns."),
    headline="slain",
    outcomes=HURT,
    measures=("turns", "wounds", *SPENT),
    clock="turns",
)
def burn(model: AnyModel, *, turns: int = 3, **options: Unpack[Options]) -> Result:
    """Be Set Ablaze, and burn for some turns before the flames are put out."""
    asking = Asking(QUESTIONS["burn"], options, model)
    mishap = Mishap(asking.terms, asking.model(model).given("Set Ablaze"))
    asking.telling = mishap.burn_told
    return asking.answer(mishap.burn(turns), f" for {counted(turns, 'turn')}")


@question(
    OTHERS,
    "The Priority roll",
    PARAMETERS["turns"].but(help="The turns to roll for."),
    headline="won",
    outcomes=("won", "lost"),
    measures=("rolls_won",),
)
def priority(last: str = "none", *, turns: int = 1, **options: Unpack[Options]) -> Result:
    """Roll for Priority over some turns.

    `last` is how our last roll went: "won", "lost" or "none".
    """
    asking = Asking(QUESTIONS["priority"], options)
    had_it = None if last == "none" else last == "won"
    after = "in the first turn" if had_it is None else f"after a roll that we {last}"
    return asking.answer(small_charts.priority(had_it, turns), f" {after}, for {counted(turns, 'turn')}")


@question(
    OTHERS,
    "A Thrown Rider",
    headline="knocked_flying",
    outcomes=("leaps", "rises", "knocked_flying"),
    events=("slain",),
    measures=("wounds", *SPENT),
)
def thrown_rider(model: AnyModel, **options: Unpack[Options]) -> Result:
    """Roll on the Thrown Rider chart, for a rider whose mount is slain."""
    asking = Asking(QUESTIONS["thrown_rider"], options, model)
    subject = asking.model(model)
    asking.telling = partial(small_charts.thrown_rider_told, asking.terms, subject)
    return asking.answer(small_charts.thrown_rider(asking.terms, subject))


@question(
    OTHERS,
    "A Sentry's move",
    headline="alert",
    outcomes=("alert", "walks", "distracted", "stays"),
    measures=("inches",),
)
def sentry(model: AnyModel, **options: Unpack[Options]) -> Result:
    """Roll on the Sentry chart."""
    asking = Asking(QUESTIONS["sentry"], options, model)
    return asking.answer(small_charts.sentry(asking.model(model)))


@question(OTHERS, "Mounting as a passenger", headline="failed", outcomes=OVER, measures=SPENT)
def mount_up(model: AnyModel, **options: Unpack[Options]) -> Result:
    """Climb up behind a rider, as a passenger."""
    asking = Asking(QUESTIONS["mount_up"], options, model)
    subject = asking.model(model)
    asking.telling = partial(small_charts.mount_up_told, asking.terms, subject)
    return asking.answer(small_charts.mount_up(asking.terms, subject))


@question(OTHERS, "Jumping over a Prone model", headline="failed", outcomes=OVER, measures=SPENT)
def jump_over(model: AnyModel, **options: Unpack[Options]) -> Result:
    """Jump over a Prone model."""
    asking = Asking(QUESTIONS["jump_over"], options, model)
    subject = asking.model(model)
    asking.telling = partial(small_charts.jump_over_told, asking.terms, subject)
    return asking.answer(small_charts.jump_over(asking.terms, subject))
