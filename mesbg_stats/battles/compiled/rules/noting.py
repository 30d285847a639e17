"""Writing down the steps of a battle that is being watched."""

from ....combat.compiled.codes import Fact
from ....combat.compiled.compiling import compiled, inlined
from ....combat.compiled.records import NOBODY
from ..records.game import Game
from ..records.log import STEPS, Event
from ..table.figures import figure_of, is_so, model_of


@compiled
def write_step(game: Game, event: int, number: int, target: int, detail: int) -> None:
    log = game.log
    step = log.steps[log.step_count]
    log.step_count += 1
    step.event = event
    step.model = number
    step.target = target
    step.detail = detail
    if number == NOBODY:
        return
    figure = figure_of(game, number)
    model = model_of(game, figure)
    step.x = figure.x
    step.y = figure.y
    step.kind = model.kind
    step.wounds = model.wounds
    step.might = model.might
    step.will = model.will
    step.fate = model.fate
    step.prone = is_so(game, figure, Fact.PRONE)
    for place in range(game.state.loan_count):  # points that are lent are still their owner's
        loan = game.state.loans[place]
        sign = int(loan.lender == number) - int(loan.borrower == number)
        step.might = max(0, step.might + sign * loan.might)
        step.will = max(0, step.will + sign * loan.will) + int(loan.purpose > 0 and sign > 0)
        step.fate = max(0, step.fate + sign * loan.fate)


@inlined
def note(game: Game, event: int, number: int, target: int, detail: int) -> None:
    if game.log.watched and game.log.step_count < STEPS:
        write_step(game, event, number, target, detail)


@compiled
def note_marker(game: Game, number: int, by: int) -> None:
    """Write down how a marker now stands, and the model that has just done something to it, or NOBODY."""
    if not game.log.watched or game.log.step_count == STEPS:
        return
    marker = game.state.markers[number]
    write_step(game, Event.MARKER, by, number, marker.status)
    step = game.log.steps[game.log.step_count - 1]
    step.x = marker.x
    step.y = marker.y
    step.kind = marker.side


@compiled
def note_token(game: Game, by: int, x: float, y: float, inches: int) -> None:
    if not game.log.watched or game.log.step_count == STEPS:
        return
    write_step(game, Event.PLACES, by, NOBODY, inches)
    step = game.log.steps[game.log.step_count - 1]
    step.x = x
    step.y = y


@compiled
def note_award(game: Game, side: int, place: int, points: int, ours: int, theirs: int) -> None:
    """Write down the points that one of the scenario's tests gives a side, and what it counts for each."""
    if game.log.step_count == STEPS:
        return
    write_step(game, Event.AWARD, NOBODY, place, points)
    step = game.log.steps[game.log.step_count - 1]
    step.kind = side
    step.x = ours
    step.y = theirs
