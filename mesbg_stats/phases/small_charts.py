"""The short charts: Priority, Thrown Rider, Sentry, mounting as a passenger, and jumping over a Prone model."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from ..engine.dice import AT_LEAST, D6, Dice, Die, NextTurn, Then
from ..engine.small.game import Game
from ..models.account import Line
from ..models.model import Model
from ..models.resolver import ask
from ..models.scene import Scene
from ..support.errors import Impossible
from .figure import EXCELS, FAILS, FALLING_STRENGTH, JUMP, PASSES, THROWN_RIDER, Figure
from .movement.leg_plans import move_of
from .movement.route import INCH
from .terms import Terms
from .vitals import Body

THROWN = {FAILS: "knocked_flying", PASSES: "rises", EXCELS: "leaps"}
OVER = {FAILS: "failed", PASSES: "stops", EXCELS: "moves_on"}
SENTRY = Die("stays", "distracted", "distracted", "walks", "walks", "alert")
UNAIDED = Die(FAILS, PASSES, PASSES, PASSES, PASSES, EXCELS)


class Priority(NamedTuple):
    outcome: str  # of the first roll
    rolls_won: int


class Thrown(NamedTuple):
    outcome: str
    slain: bool
    wounds: int
    might_spent: int


class Sentry(NamedTuple):
    outcome: str
    inches: float


class Over(NamedTuple):
    outcome: str
    might_spent: int


def priority(had_it: bool | None, turns: int) -> Game[Priority]:
    """`had_it` says whether we won last turn's roll, if there was one. A tie goes to whoever did not."""

    def roll(dice: Dice, had_it: bool | None, so_far: Priority) -> Hashable:
        if had_it is None:
            won = dice.roll(AT_LEAST[4], "First-turn roll-off, an even chance since ties are rolled again")
        else:
            ours, theirs = dice.roll(D6, "Our die"), dice.roll(D6, "Their die")
            won = ours > theirs or (ours == theirs and not had_it)
        so_far = Priority(so_far.outcome or ("won" if won else "lost"), so_far.rolls_won + won)
        return NextTurn(Then(roll, won, so_far), so_far)

    return Game(Then(roll, had_it, Priority("", 0)), turns=turns)


def thrown_rider(terms: Terms, model: Model) -> Game[Thrown]:
    if not model.mount:
        raise Impossible(f"'{model}' has no mount to be thrown from. Add one, such as 'horse'.")
    figure = Figure(terms, Scene(model))

    def ending(dice: Dice, mark: int, body: Body) -> Thrown:
        mark = EXCELS if mark == FAILS and not body.prone else mark  # it kept its feet
        return Thrown(THROWN[mark], not body.vitals.wounds, figure.wounds_lost(body), figure.might_spent(body))

    def goals(end: Thrown, turn: int) -> list[tuple[float, ...]]:
        upright = end.outcome != THROWN[FAILS]
        return [(-end.slain - terms.price * end.might_spent, -end.wounds, upright, -end.might_spent)]

    return Game(Then(figure.thrown, Then(ending), figure.start), goals)


def sentry(model: Model) -> Game[Sentry]:
    move = move_of(model) / INCH
    inches = {"stays": 0, "distracted": move / 2, "walks": min(3, move), "alert": move}
    return Game(Then(lambda dice, outcome: Sentry(outcome, float(inches[outcome]))).after(SENTRY, "Sentry"))


def jump_test(terms: Terms, model: Model, *, unaided: bool = False) -> Game[Over]:
    """A Jump test with nothing but its own result at stake. `unaided` is the same chart on a bare die."""
    if model.has("prone"):
        raise Impossible(f"'{model}' is Prone, and has to stand up first.")
    figure = Figure(terms, Scene(model))

    def roll(dice: Dice) -> Over:
        mark, body = (
            (dice.roll(UNAIDED, "To mount"), figure.start) if unaided else figure.take(dice, JUMP, figure.start)
        )
        return Over(OVER[mark], figure.might_spent(body))

    def goals(end: Over, turn: int) -> list[tuple[float, ...]]:
        return [
            (
                (end.outcome != OVER[FAILS]) - terms.price * end.might_spent,
                -end.might_spent,
                end.outcome == OVER[EXCELS],
            )
        ]

    return Game(Then(roll), goals)


def mount_up(terms: Terms, model: Model) -> Game[Over]:
    if model.mount:
        raise Impossible(f"'{model}' is mounted already, so it cannot be a passenger.")
    return jump_test(terms, model, unaided=not terms.edition.passenger_takes_jump_test)


def jump_over(terms: Terms, model: Model) -> Game[Over]:
    if ask("terrain", Scene(model)).has("goes"):
        return Game(Then(lambda dice: Over(OVER[EXCELS], 0)))
    return jump_test(terms, model)


def thrown_rider_told(terms: Terms, model: Model) -> Iterator[Line]:
    figure = Figure(terms, Scene(model))
    yield figure.test_line(THROWN_RIDER, figure.start)
    yield Line(figure.scene, ("knocked down",))
    yield from Figure(terms, Scene(model.on_foot)).hit_lines(FALLING_STRENGTH)


def mount_up_told(terms: Terms, model: Model) -> Iterator[Line]:
    if terms.edition.passenger_takes_jump_test:
        yield from (Line(Scene(model), ("jump",), JUMP), Line(Scene(model), ("might", "profile")))


def jump_over_told(terms: Terms, model: Model) -> Iterator[Line | str]:
    if ask("terrain", Scene(model)).has("goes"):
        yield f"{model.name} passes over obstacles without a test."
        return
    yield from (Line(Scene(model), ("jump",), JUMP), Line(Scene(model), ("might", "profile")))
    if model.mount:
        yield "A rider who fails is thrown as at a wall: ask `jump` for the harm that does."
