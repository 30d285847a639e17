"""A war beast's Trample, and a chariot's Charge."""

from ....combat.compiled.codes import Damage, Fact, Hook
from ....combat.compiled.compiling import compiled
from ....combat.compiled.dice import d6
from ....combat.compiled.harm import hit, inflict, throw_rider
from ....combat.compiled.piles import piled
from ....combat.compiled.records import NOBODY
from ....combat.compiled.saves import suffer
from ....combat.compiled.state import ruling, strength_of
from ..records.choice import Choice
from ..records.game import Game
from ..records.log import Event, Motion
from ..records.machines import CHARIOT_STRETCH, CHARIOT_TURN, FULL_TURN
from ..records.sizes import FAR, HAIR, REACH_OVER, TOUCH, ZONE
from ..records.state import Figure, Loss, Phase, Stage
from ..table.bases import is_on_leash, run_to_edge
from ..table.figures import contact, figure_of, found, gap, is_on_table, model_of, traits_of, within
from ..table.ground import afford
from ..table.machines import direction_of, first_met, is_beast, is_steered, open_run, team, turn_to
from ..table.unseen import is_disguised
from .backing_away import STEP, back_away
from .casualties import lose, settle
from .noting import note
from .objects import leave, may_leave
from .placing import engage, put
from .situation import take_stock
from .teams import carry_riders
from .walking import spend

CRASH_HITS = 3
BEAST_CRASH = 8  # the Strength of those hits, for a beast; and then for a chariot
CHARIOT_CRASH = 6


@compiled
def holding_strength(game: Game, beast: Figure) -> int:
    """That of all the enemies that have charged a beast."""
    total = 0
    for place in range(beast.foes):
        total += strength_of(game.rules, model_of(game, contact(game, beast, place)), False)
    return total


@compiled
def may_trample(game: Game, figure: Figure, bearing: int, move: float) -> bool:
    """A chariot spends so much Move. With none, it turns on the spot and does no more."""
    if not 0 <= bearing < FULL_TURN:
        return False
    if is_beast(game, figure):
        return bearing == figure.facing or (is_steered(game, figure) and game.state.phase == Phase.MOVE)
    if not move:
        return not figure.move_spent
    if not TOUCH <= move <= figure.move_left + HAIR:
        return False
    ux, uy = direction_of(bearing)
    run = open_run(game, figure, ux, uy, move)[0]
    may_turn = (figure.move_spent + HAIR) % CHARIOT_STRETCH <= 2 * HAIR
    is_ahead = turn_to(figure, bearing) <= (CHARIOT_TURN if may_turn else 0)
    return is_ahead and is_on_leash(game, figure, figure.x + run * ux, figure.y + run * uy)


@compiled
def crash(game: Game, figure: Figure, by: Figure, strength: int) -> None:
    take_stock(game, figure)
    hit(game.rules, game.dice, model_of(game, figure), CRASH_HITS, strength)
    model_of(game, figure).hurt_by = by.number
    settle(game, figure, Loss.FELL if by.number == figure.number else Loss.TRAMPLED)


@compiled
def impact_on(game: Game, figure: Figure, victim: Figure) -> int:
    """The row of the first of a model's Impact Hits, which are those of a model that is charging."""
    return int(ruling(game.rules, Hook.TRAMPLE, model_of(game, figure), model_of(game, victim), Fact.CHARGING).next)


@compiled
def run_down(game: Game, figure: Figure, victim: Figure) -> None:
    note(game, Event.TRAMPLES, figure.number, victim.number, 0)
    if is_beast(game, figure) and is_beast(game, victim):
        crash(game, victim, figure, BEAST_CRASH)
        crash(game, figure, victim, BEAST_CRASH)
        return
    model = model_of(game, victim)
    take_stock(game, victim)
    row = impact_on(game, figure, victim)
    while row and model.wounds:
        inflict(game.rules, game.dice, game.rules.rulings[row], model_of(game, figure), model, 0)
        row = game.rules.rulings[row].next
    throw_rider(game.rules, game.dice, model, 0)
    settle(game, victim, Loss.TRAMPLED)


@compiled
def breaks_free(game: Game, beast: Figure) -> bool:
    """Unless its chargers are the stronger, it tramples them all. Gives whether none is left."""
    if holding_strength(game, beast) > strength_of(game.rules, model_of(game, beast), False):
        return False
    for place in range(beast.foes - 1, -1, -1):
        if place < beast.foes:
            run_down(game, beast, contact(game, beast, place))
    if beast.foes:
        model_of(game, beast).facts |= Fact.CHARGING
    return not beast.foes and is_on_table(beast)


@compiled
def roll_on(game: Game, figure: Figure, ux: float, uy: float, run: float) -> None:
    """Once in a turn, difficult ground may wound a chariot."""
    if run <= 0:
        return
    cost = afford(game.terrain, figure, figure.x, figure.y, ux, uy, run, FAR)[1]
    spend(game, figure, cost)
    put(game, figure, figure.x + run * ux, figure.y + run * uy)
    note(game, Event.MOVES, figure.number, NOBODY, Motion.STAMPEDES if figure.stampedes else Motion.ROLLS_ON)
    carry_riders(game, figure, Event.MOVES, Motion.RIDES)
    if cost > run + HAIR and figure.jolted_on != game.state.turn:
        figure.jolted_on = game.state.turn
        if d6(game.dice) == 1:
            model = model_of(game, figure)
            suffer(
                game.rules, game.dice, model, model, Fact.AT_MOUNT if model.mount_wounds else 0, piled(1, Damage.PLAIN)
            )
            throw_rider(game.rules, game.dice, model, 0)
            settle(game, figure, Loss.FELL)


@compiled
def drive_through(game: Game, figure: Figure, far: float) -> bool:
    """Go straight on, over all that are slain. Gives whether it went all the way. One that is arriving stops short."""
    ux, uy = direction_of(figure.facing)
    survivor = NOBODY
    while is_on_table(figure) and traits_of(game, figure).vehicle:
        run, number = first_met(game, figure, ux, uy, -1.0, far)
        if number != NOBODY and game.state.stage == Stage.ARRIVALS:
            roll_on(game, figure, ux, uy, run - ZONE)
            return False
        roll_on(game, figure, ux, uy, run)
        far -= run
        if number == NOBODY:
            return True
        if number == survivor or not is_on_table(figure):
            return False
        run_down(game, figure, figure_of(game, number))
        survivor = number
    return False


@compiled
def run_off(game: Game, beast: Figure) -> None:
    for number in team(game, beast):
        rider = figure_of(game, number)
        if rider.aboard:
            rider.aboard = False
            lose(game, rider, Loss.FLED)
    lose(game, beast, Loss.FLED)


@compiled
def drive_off(game: Game, figure: Figure) -> None:
    """Leave the table with all who are aboard, if the scenario allows it at this edge."""
    for edge in range(4):
        if is_on_table(figure) and may_leave(game, figure, edge):
            leave(game, figure)
    if is_on_table(figure):
        return
    for number in team(game, figure):
        rider = figure_of(game, number)
        if rider.aboard:
            rider.aboard = False
            leave(game, rider)


@compiled
def drive(game: Game, figure: Figure, move: float, leaves: bool) -> bool:
    """Gives whether it can go on. A chariot or a stampeding beast is hurt by the terrain that stops it."""
    ux, uy = direction_of(figure.facing)
    run, is_barred = open_run(game, figure, ux, uy, move)
    to_the_edge = run_to_edge(game.terrain, figure, figure.x, figure.y, ux, uy)
    is_clear = drive_through(game, figure, min(run, to_the_edge))
    if is_clear and to_the_edge < run and figure.stampedes:
        run_off(game, figure)
    elif is_clear and to_the_edge < run and leaves:
        drive_off(game, figure)
    elif is_clear and is_barred and run <= to_the_edge and (figure.stampedes or not is_beast(game, figure)):
        crash(game, figure, figure, BEAST_CRASH if figure.stampedes else CHARIOT_CRASH)
    if is_on_table(figure) and game.state.stage != Stage.ARRIVALS:
        for place in within(game, 1 - figure.side, figure, TOUCH):
            enemy = found(game, place)
            if not enemy.aboard and not is_disguised(game, enemy):
                model_of(game, figure).facts |= Fact.CHARGING
                engage(game, figure, enemy)
                note(game, Event.CHARGES, figure.number, enemy.number, 0)
    return is_clear and not is_barred and traits_of(game, figure).vehicle


@compiled
def trample(game: Game, figure: Figure, choice: Choice) -> None:
    """A beast must move if it can, so on a pass it goes straight on."""
    goes_on = False
    take_stock(game, figure)
    if not figure.foes or breaks_free(game, figure):
        figure.facing = figure.facing if choice.passes else choice.option
        if is_beast(game, figure):
            drive(game, figure, figure.move_left, choice.leaves and not choice.passes)
        elif choice.x:
            goes_on = drive(game, figure, choice.x, choice.leaves)
    choice.last = choice.last or not goes_on
    figure.stampedes = False
    game.state.side = figure.side


@compiled
def has_given_ground(game: Game, winner: Figure) -> bool:
    """Whether it has already backed away from one of several that it has beaten."""
    for place in range(winner.foes):
        loser = contact(game, winner, place)
        if traits_of(game, loser).vehicle and gap(winner, loser) > REACH_OVER:
            return True
    return False


@compiled
def stands_its_ground(game: Game, loser: Figure) -> bool:
    """The winners back away from a beast or a chariot instead, unless one is a larger such. Equals roll off."""
    for place in range(loser.foes):
        winner = contact(game, loser, place)
        is_larger = winner.radius > loser.radius or (winner.radius == loser.radius and d6(game.dice) > 3)
        if traits_of(game, winner).vehicle and is_larger:
            return False
    for place in range(loser.foes):
        winner = contact(game, loser, place)
        if not has_given_ground(game, winner):
            back_away(game, winner, STEP)
    return True
