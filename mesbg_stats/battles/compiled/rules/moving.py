"""The deeds of the active model, one at a time."""

from ....combat.compiled.codes import Fact, Hook, Moment, Never
from ....combat.compiled.compiling import compiled
from ....combat.compiled.harm import dismount
from ....combat.compiled.records import NOBODY
from ..records.choice import Choice, Deed
from ..records.game import Game
from ..records.sizes import FAR
from ..records.state import Figure, Loss, Phase
from ..records.table_rules import Leave
from ..table.figures import figure_of, is_a_model, is_on_table, is_so, model_of, said_of, traits_of
from ..table.machines import is_beast
from .casting import cast_spell, is_cast_allowed
from .casualties import settle
from .charging import charge, is_charge_allowed, is_shove_allowed
from .crossing import cross, may_cross
from .guises import change_shape, has_room_to_change, may_change_shape, may_turn_the_ring, turn_the_ring
from .lending import borrow_if_any
from .objects import deliver_objects, leave, may_leave, may_take, take_object
from .ploys import open_offers
from .situation import GROUNDED_MOVE
from .spares import may_summon, summon
from .spoils import take_up_blade, unmask
from .trampling import may_trample, trample
from .walking import may_walk, spend, walk


@compiled
def may_dismount(game: Game, figure: Figure) -> bool:
    traits = traits_of(game, figure)
    return traits.mounted and not traits.vehicle and not figure.must_charge and game.state.phase == Phase.MOVE


@compiled
def get_down(game: Game, figure: Figure) -> None:
    """The rider goes on with its own Move, less what the mount has used."""
    dismount(game.rules, model_of(game, figure))
    settle(game, figure, Loss.FELL)
    figure.whole_move = figure.move
    figure.move_left = max(0.0, figure.move - figure.move_spent)


@compiled
def may_put_out(game: Game, figure: Figure) -> bool:
    """A model that is Set Ablaze must be able to lie down."""
    if not is_so(game, figure, Fact.ABLAZE) or game.state.phase != Phase.MOVE or figure.move_left < 1:
        return False
    return not traits_of(game, figure).mounted and not said_of(game, figure, Hook.MODEL).never & Never.PRONE


@compiled
def put_out(game: Game, figure: Figure) -> None:
    model = model_of(game, figure)
    model.facts = model.facts & ~Fact.ABLAZE | Fact.PRONE
    spend(game, figure, figure.move_left)
    settle(game, figure, Loss.FELL)


@compiled
def may_fold_wings(game: Game, figure: Figure) -> bool:
    return figure.flies and not figure.move_spent and not figure.marches and game.state.phase == Phase.MOVE


@compiled
def fold_wings(game: Game, figure: Figure) -> None:
    figure.flies = False
    figure.move = GROUNDED_MOVE
    figure.whole_move = GROUNDED_MOVE
    figure.move_left = min(figure.move_left, GROUNDED_MOVE)


@compiled
def is_odd_deed_allowed(game: Game, figure: Figure, choice: Choice) -> bool:
    if choice.deed == Deed.TURN_THE_RING:
        return may_turn_the_ring(game, figure)
    if choice.deed == Deed.CHANGE_SHAPE:
        return may_change_shape(game, figure) and has_room_to_change(game, figure, choice.x, choice.y)
    if choice.deed == Deed.SUMMON:
        return may_summon(game, figure) and abs(choice.x) + abs(choice.y) < FAR
    return choice.deed == Deed.SHOVE and is_shove_allowed(game, figure, choice)


@compiled
def is_deed_allowed(game: Game, choice: Choice) -> bool:
    figure = figure_of(game, game.state.active)
    if traits_of(game, figure).vehicle and choice.deed == Deed.TRAMPLE:
        return may_trample(game, figure, choice.option, choice.x)
    if is_beast(game, figure) or (traits_of(game, figure).vehicle and choice.deed <= Deed.CHARGE):
        return False
    if figure.enthralled and choice.deed > Deed.CHARGE:
        return False
    if choice.deed >= Deed.TURN_THE_RING:
        return is_odd_deed_allowed(game, figure, choice)
    if choice.deed == Deed.WALK:
        return may_walk(game, figure, choice)
    if choice.deed == Deed.CHARGE:
        return is_charge_allowed(game, figure, choice)
    if choice.deed == Deed.CROSS:
        return may_cross(game, figure, choice.target)
    if choice.deed == Deed.CAST:
        return is_cast_allowed(game, figure, choice)
    if choice.deed == Deed.DISMOUNT:
        return may_dismount(game, figure)
    if choice.deed == Deed.FOLD_WINGS:
        return may_fold_wings(game, figure)
    if choice.deed == Deed.TAKE:
        return may_take(game, figure, choice.target)
    if choice.deed == Deed.PUT_OUT:
        return may_put_out(game, figure)
    return choice.deed == Deed.LEAVE and may_leave(game, figure, choice.option)


@compiled
def do_deed(game: Game, figure: Figure, choice: Choice) -> None:
    if choice.deed == Deed.WALK:
        walk(game, figure, choice)
    elif choice.deed == Deed.CHARGE or choice.deed == Deed.SHOVE:
        figure.shoving = choice.deed == Deed.SHOVE
        charge(game, figure, choice)
        figure.shoving = False
    elif choice.deed == Deed.CROSS:
        cross(game, figure, choice.target)
    elif choice.deed == Deed.CAST:
        if is_a_model(game, choice.target) and figure_of(game, choice.target).side != figure.side:
            borrow_if_any(game, choice.target)
        cast_spell(game, figure, choice)
    elif choice.deed == Deed.DISMOUNT:
        get_down(game, figure)
    elif choice.deed == Deed.FOLD_WINGS:
        fold_wings(game, figure)
    elif choice.deed == Deed.TAKE:
        unmask(game, figure)
        take_object(game, figure, choice.target)
    elif choice.deed == Deed.PUT_OUT:
        put_out(game, figure)
    elif choice.deed == Deed.TURN_THE_RING:
        turn_the_ring(game, figure)
    elif choice.deed == Deed.CHANGE_SHAPE:
        change_shape(game, figure, choice.x, choice.y)
    elif choice.deed == Deed.SUMMON:
        summon(game, figure, choice.x, choice.y, choice.will)
    else:
        leave(game, figure)


@compiled
def move_active(game: Game, choice: Choice) -> None:
    state = game.state
    figure = figure_of(game, state.active)
    if is_beast(game, figure) or (not choice.passes and choice.deed == Deed.TRAMPLE):
        trample(game, figure, choice)
    elif not choice.passes:
        do_deed(game, figure, choice)
    state.choices_left -= 1
    if figure.enthralled:
        state.side = figure.side
    if choice.passes or choice.last or not state.choices_left or not figure.has_zone:
        state.active = NOBODY
        if figure.carries and is_on_table(figure):
            deliver_objects(game, figure)
        if state.phase == Phase.MOVE and game.setup.leaves & Leave.TAKE_UP_A_BLADE:
            take_up_blade(game, figure)
        if state.phase == Phase.MOVE:
            open_offers(game, Moment.AFTER_MOVING, figure.number, figure.number + 1)
