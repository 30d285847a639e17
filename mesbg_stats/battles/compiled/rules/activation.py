"""Who may move next, and what comes before a model's move: Courage, swimming and standing up."""

from ....combat.compiled.codes import Action, Fact, Hook, May, Moment, Tracked
from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ....combat.compiled.rolls import courage_test
from ..records.choice import Choice, Decision
from ..records.game import Game
from ..records.log import Event
from ..records.state import Figure, Loss, Phase, Stage
from ..records.terrain import Ground
from ..table.figures import (
    army,
    figure_of,
    has_leave,
    has_rule_at,
    is_on_table,
    is_so,
    model_of,
    stats_of,
    table_rules,
    traits_of,
)
from ..table.ground import ground_at, must_swim
from ..table.machines import commander_of, is_beast
from .casualties import lose, settle
from .declaring import next_leader
from .guises import is_tempted, resist_the_ring
from .leading import call_followers, call_stand_fast, give_might, hears_stand_fast, rally_from_combat, takes_a_head
from .lending import borrow_if_any, repay_all
from .noting import note
from .ploys import open_offers
from .situation import freshen, is_able_to_act, take_stock, update_movement
from .turns import side_at_work
from .upkeep import first_to_stampede, rouse
from .walking import spend, swim

ASKED_AS_IT_MOVES = 1 << Hook.CHARGE | 1 << Hook.DUTY | 1 << Hook.TABLE
FOOT_MARCH = 3.0
FAST_MARCH = 5.0
CHOICES_IN_A_MOVE = 6


@compiled
def march_of(game: Game, figure: Figure) -> float:
    traits = traits_of(game, figure)
    return FAST_MARCH if figure.flies or (traits.mounted and not traits.vehicle) else FOOT_MARCH


@compiled
def may_activate(game: Game, figure: Figure) -> bool:
    """In a Heroic Move, only its hero may, and after that those that the hero has called."""
    state = game.state
    if figure.side != state.side or not is_able_to_act(game, figure):
        return False
    if state.stage != Stage.HEROIC_MOVES:
        return True
    return figure.number == state.leader or figure.leader == state.leader


@compiled
def first_to_activate(game: Game) -> int:
    for number in army(game, game.state.side):
        if may_activate(game, figure_of(game, number)):
            return number
    return NOBODY


@compiled
def stays(game: Game, figure: Figure) -> bool:
    """The Courage test of a Broken army. A hero that passes it calls Stand Fast."""
    rally_from_combat(game, figure.side)
    if takes_a_head(game, figure):
        return True
    borrow_if_any(game, figure.number)
    is_steady = hears_stand_fast(game, figure) or courage_test(game.rules, game.dice, model_of(game, figure))
    repay_all(game)
    if not is_steady:
        lose(game, figure, Loss.FLED)
        return False
    call_stand_fast(game, figure)
    return True


@compiled
def begin_move(game: Game, figure: Figure) -> None:
    state = game.state
    state.active = figure.number
    figure.enthralled = figure.enthralled and state.phase == Phase.MOVE
    state.start_x = figure.x
    state.start_y = figure.y
    state.choices_left = CHOICES_IN_A_MOVE


@compiled
def activate(game: Game, figure: Figure) -> None:
    """Begin a model's move. It is then the active model, unless it has fled or drowned."""
    state = game.state
    broken = state.sides[figure.side].broke_on > 0
    if broken or stats_of(game, figure).hooks & (1 << Hook.MOVE | 1 << Hook.TERRAIN):
        take_stock(game, figure)
        update_movement(game, figure)
    else:
        freshen(game, figure, ASKED_AS_IT_MOVES)
    figure.acted = True
    figure.may_charge = not figure.marches or has_leave(game, figure, May.CHARGE_AFTER_A_MARCH)
    if figure.has_surfaced:
        figure.may_charge = False
    figure.whole_move = figure.move + march_of(game, figure) if figure.marches else figure.move
    figure.move_left = figure.whole_move
    note(game, Event.ACTIVATES, figure.number, figure.leader, int(100 * figure.whole_move))
    if broken and not stays(game, figure):
        return
    if game.setup.has_phantoms and is_tempted(game, figure):
        resist_the_ring(game, figure)
    if has_rule_at(game, figure, Hook.LEADING) and model_of(game, figure).might:
        freshen(game, figure, 1 << Hook.LEADING)
        give_might(game, figure)
    if is_beast(game, figure):
        rouse(game, figure)
        commander = commander_of(game, figure)
        if broken and commander != NOBODY:
            take_stock(game, figure_of(game, commander))
            stays(game, figure_of(game, commander))
    ground = ground_at(game.terrain, figure.x, figure.y)
    prone = is_so(game, figure, Fact.PRONE)
    if (must_swim(figure, ground) or (prone and ground == Ground.SHALLOW)) and not swim(game, figure):
        return
    is_held = model_of(game, figure).tracked & Tracked.HALTED != 0 or table_rules(game, figure).stays > 0
    if is_held and not traits_of(game, figure).vehicle:
        figure.move_left = 0.0
        figure.may_charge = False
    if prone and is_held:
        return
    if prone:
        model_of(game, figure).facts &= ~Fact.PRONE
        settle(game, figure, Loss.FELL)
        spend(game, figure, figure.whole_move / 2)
    begin_move(game, figure)
    open_offers(game, Moment.ACTIVATION, figure.number, figure.number + 1)


@compiled
def activate_chosen(game: Game, choice: Choice) -> None:
    """On a pass, those that a Heroic Move has called forgo their moves. Others activate, and all but beasts stay."""
    state = game.state
    if choice.passes:
        for number in army(game, state.side):
            waiting = figure_of(game, number)
            if may_activate(game, waiting) and is_beast(game, waiting):
                activate(game, waiting)
                return
            if may_activate(game, waiting):
                waiting.acted = True
                if state.stage == Stage.ACTIVATIONS:
                    activate(game, waiting)
        state.active = NOBODY
        state.offer.last = 0
        return
    figure = figure_of(game, choice.model)
    marching = model_of(game, figure).action == Action.MARCH and not figure.marches
    if choice.shouts and (marching or figure.number == state.leader):
        figure.acted = True
        freshen(game, figure, 1 << Hook.LEADING)
        call_followers(game, figure, marching)
    figure.marches = figure.marches or marching
    activate(game, figure)


@compiled
def run_heroic_moves(game: Game) -> int:
    state = game.state
    if state.active != NOBODY:
        return Decision.MOVE
    if state.leader != NOBODY and is_on_table(figure_of(game, state.leader)) and first_to_activate(game) != NOBODY:
        return Decision.ACTIVATE
    state.leader = next_leader(game)
    if state.leader == NOBODY:
        state.stage = Stage.ACTIVATIONS
    else:
        state.side = figure_of(game, state.leader).side
    return Decision.NONE


@compiled
def run_activations(game: Game) -> int:
    state = game.state
    state.side = side_at_work(state)
    if state.active != NOBODY:
        return Decision.MOVE
    if first_to_stampede(game, state.side) != NOBODY:
        activate(game, figure_of(game, first_to_stampede(game, state.side)))
        return Decision.NONE
    if first_to_activate(game) != NOBODY:
        return Decision.ACTIVATE
    state.stage = Stage.ARRIVALS
    return Decision.NONE
