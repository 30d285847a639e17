"""Spending a friend's Might, Will and Fate.

A model is handed the points just before it may need them, and gives back afterwards what it has not used. So it
spends its own first.
"""

from ....combat.compiled.codes import Action, Fact, Hook
from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ..records.game import Game
from ..records.log import Event
from ..records.sizes import HAIR, TOUCH
from ..records.state import Figure, Phase, Place
from ..records.table_rules import LOANS, Act, Loan, Shares, Spare
from ..table.figures import (
    caller,
    callers,
    contact,
    entry_of,
    figure_of,
    gap,
    is_on_table,
    is_so,
    model_of,
    said_between,
    stats_of,
    traits_of,
)
from ..table.sight import are_engaged
from .noting import note


@compiled
def is_carried_by(game: Game, passenger: Figure, carrier: Figure) -> bool:
    entry = entry_of(game, passenger)
    return entry.spare == Spare.PASSENGER and entry.owner == carrier.number and passenger.place == Place.ABSENT


@compiled
def shared_with(game: Game, lender: Figure, borrower: Figure) -> int:
    """The bits of Shares that hold between two friends where they stand. With no range, they must touch."""
    giving = said_between(game, lender, borrower, Hook.LEADING)
    taking = said_between(game, borrower, lender, Hook.FOLLOWING)
    shares = giving.shares | taking.shares
    if not shares or lender.number == borrower.number:
        return 0
    if is_carried_by(game, lender, borrower):
        return shares
    inches = max(TOUCH, float(giving.friend_within), float(taking.friend_within))
    return shares if is_on_table(lender) and gap(lender, borrower) <= inches + HAIR else 0


@compiled
def is_borrowing(game: Game, figure: Figure) -> bool:
    place = 0
    while place < game.state.loan_count and game.state.loans[place].borrower != figure.number:
        place += 1
    return place < game.state.loan_count


@compiled
def lend(game: Game, lender: Figure, borrower: Figure, might: int, will: int, fate: int) -> Loan:
    """There must be room for another loan."""
    loan = game.state.loans[game.state.loan_count]
    game.state.loan_count += 1
    loan.lender = lender.number
    loan.borrower = borrower.number
    loan.might = might
    loan.will = will
    loan.fate = fate
    loan.purpose = 0
    giver = model_of(game, lender)
    taker = model_of(game, borrower)
    giver.might -= might
    giver.will -= will
    giver.fate -= fate
    taker.might += might
    taker.will += will
    taker.fate += fate
    return loan


@compiled
def is_in_present_combat(game: Game, figure: Figure) -> bool:
    if game.state.phase != Phase.FIGHT or not figure.foes:
        return False
    return figure.number == game.state.hub or are_engaged(figure_of(game, game.state.hub), figure)


@compiled
def borrow(game: Game, borrower: Figure) -> None:
    """Take all that friends can lend. One that is in the same combat keeps its points, unless it is the cheaper.

    A rider holds no more than its own store, since it would drop the rest if it fell.
    """
    model = model_of(game, borrower)
    full = stats_of(game, borrower)
    for place in callers(game, borrower.side):
        lender = caller(game, place)
        shares = shared_with(game, lender, borrower) & ~Shares.FOR_AN_ACTION
        if not shares or game.state.loan_count == LOANS or is_borrowing(game, lender):
            continue
        if is_in_present_combat(game, lender) and entry_of(game, lender).points > entry_of(game, borrower).points:
            continue
        giver = model_of(game, lender)
        might = giver.might * int(shares & Shares.MIGHT != 0)
        will = max(0, giver.will - stats_of(game, lender).kept_will) * int(shares & Shares.WILL != 0)
        fate = giver.fate * int(shares & Shares.FATE != 0)
        if traits_of(game, borrower).mounted:
            might = min(might, full.might - model.might)
            will = min(will, full.will - model.will)
            fate = min(fate, full.fate - model.fate)
        if might or will or fate:
            lend(game, lender, borrower, might, will, fate)


@compiled
def borrow_for_combat(game: Game) -> None:
    hub = figure_of(game, game.state.hub)
    borrow(game, hub)
    for place in range(hub.foes):
        borrow(game, contact(game, hub, place))


@compiled
def borrow_for_action(game: Game, hero: Figure) -> None:
    """A friend's Will is used before the hero's own Might, and a friend's Might after it, but never its last point."""
    model = model_of(game, hero)
    for place in callers(game, hero.side):
        lender = caller(game, place)
        shares = shared_with(game, lender, hero)
        giver = model_of(game, lender)
        if not shares or game.state.loan_count == LOANS:
            continue
        is_of_use = game.state.phase == Phase.MOVE or shares & Shares.FOR_ANY_ACTION != 0
        if shares & Shares.FOR_AN_ACTION and giver.will and is_of_use:
            lend(game, lender, hero, 0, 0, 0).purpose = shares & Shares.FOR_AN_ACTION
            giver.will -= 1
            model.free += 1
            return
        kept = int(not is_carried_by(game, lender, hero))
        if shares & Shares.MIGHT and not model.might and giver.might > kept:
            lend(game, lender, hero, 1, 0, 0)
            return


@compiled
def borrow_for_actions(game: Game, side: int) -> None:
    for place in callers(game, side):
        hero = caller(game, place)
        if is_on_table(hero) and not model_of(game, hero).action and not is_so(game, hero, Fact.HELPLESS):
            borrow_for_action(game, hero)


@compiled
def idle_loans(game: Game, hero: Figure, action: int) -> int:
    """The points of a hero's free Might that it has been lent for other actions than this."""
    serving: int = Shares.FOR_ANY_ACTION
    if action == Action.MOVE:
        serving |= Shares.FOR_A_MOVE
    elif action == Action.MARCH:
        serving |= Shares.FOR_A_MARCH
    idle = 0
    for place in range(game.state.loan_count):
        loan = game.state.loans[place]
        if loan.borrower == hero.number and loan.purpose and not loan.purpose & serving:
            idle += 1
    return idle


@compiled
def repay(game: Game, loan: Loan) -> None:
    lender = figure_of(game, loan.lender)
    giver = model_of(game, lender)
    taker = game.troops.models[loan.borrower]
    might = min(loan.might, taker.might)
    will = min(loan.will, taker.will)
    fate = min(loan.fate, taker.fate)
    taker.might -= might
    taker.will -= will
    taker.fate -= fate
    giver.might += might
    giver.will += will
    giver.fate += fate
    was_used = might < loan.might or will < loan.will or fate < loan.fate
    if loan.purpose and taker.free:
        taker.free -= 1
        giver.will += 1
    elif loan.purpose:
        was_used = True
    if fate < loan.fate:
        game.state.sides[lender.side].wound_tally += loan.fate - fate
        lender.fate_seen -= loan.fate - fate
        lender.spent_fate = True
    if was_used:
        note(game, Event.DOES, lender.number, loan.borrower, Act.LENDS_POINTS_TO)


@compiled
def repay_all(game: Game) -> None:
    state = game.state
    while state.loan_count:
        state.loan_count -= 1
        repay(game, state.loans[state.loan_count])


@compiled
def borrow_if_any(game: Game, number: int) -> None:
    """For a model that is about to be tested or harmed, if there is one."""
    if game.setup.lends and number != NOBODY and not game.state.loan_count:
        borrow(game, figure_of(game, number))
