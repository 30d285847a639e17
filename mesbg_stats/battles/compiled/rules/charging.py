"""Charges: who may charge whom, Terror, and weapons thrown on the way in."""

from ....combat.compiled.codes import Fact, Hook, May
from ....combat.compiled.compiling import compiled
from ....combat.compiled.harm import hit
from ....combat.compiled.records import NO_LIMIT, NOBODY
from ....combat.compiled.rolls import dares_charge, fears
from ....combat.compiled.state import ruling
from ..records.choice import Choice
from ..records.game import Game
from ..records.log import Event
from ..records.sizes import REACH_OVER, SLACK, TOUCH, ZONE
from ..records.state import Figure, Loss, Phase, Stage
from ..records.table_rules import Act, Leave, Stands
from ..records.terrain import Ground
from ..table.bases import is_on_leash, marker_under
from ..table.figures import (
    along_line,
    figure_of,
    found,
    gap_from,
    has_leave,
    has_rule_at,
    is_a_model,
    is_on_table,
    model_of,
    near_point,
    table_rules,
    traits_of,
    within,
)
from ..table.geometry import heading
from ..table.ground import barrier_between, ground_at, is_below
from ..table.machines import is_object
from ..table.sight import HIDDEN, are_engaged, can_see, cover_between
from ..table.unseen import is_disguised
from .casualties import settle
from .guises import finds, must_seek
from .lending import borrow_if_any, repay_all
from .noting import note
from .placing import engage
from .shooting import is_behind_its_combat, throw_at
from .situation import freshen, take_stock
from .spoils import unmask
from .throwing import kept_weapon_for
from .trampling import impact_on, run_down
from .walking import end_of_path, is_path_allowed, walk_to

SHOVE_STRENGTH = 3


@compiled
def may_charge(game: Game, figure: Figure, enemy: Figure) -> bool:
    """Whether a model may charge an enemy, if it can find a way. It must see it from where its move begins."""
    if not figure.may_charge or figure.shares_load or enemy.side == figure.side or not is_on_table(enemy):
        return False
    if enemy.aboard or is_object(game, enemy) or is_disguised(game, enemy) or figure.cannot_find == enemy.number:
        return False
    if ruling(game.rules, Hook.CHARGE, model_of(game, figure), model_of(game, enemy), 0).forbid:
        return False
    if figure.rescues != NOBODY and not are_engaged(figure_of(game, figure.rescues), enemy):
        return False
    if has_leave(game, figure, May.CHARGE_OUT_OF_SIGHT):
        return True
    if figure.number == game.state.active:
        return cover_between(game, figure, game.state.start_x, game.state.start_y, enemy) != HIDDEN
    return can_see(game, figure, enemy)


@compiled
def reaches(game: Game, figure: Figure, x: float, y: float, enemy: Figure) -> bool:
    """Whether a model at a point touches an enemy. One model can be over a wall, or at the top of a climb."""
    away = gap_from(figure, x, y, enemy)
    if away > REACH_OVER:
        return False
    barrier = barrier_between(game, figure, x, y, enemy)
    if barrier == NOBODY:
        return away <= TOUCH
    piece = game.terrain.pieces[barrier]
    if enemy.foes or piece.ground >= Ground.GAP:
        return False
    return piece.ground == Ground.WALL or (is_below(piece, x, y) and figure.climbed >= piece.height)


@compiled
def is_charge_allowed(game: Game, figure: Figure, choice: Choice) -> bool:
    if not is_a_model(game, choice.target) or choice.bearer != NOBODY:
        return False
    enemy = figure_of(game, choice.target)
    if not may_charge(game, figure, enemy) or not is_path_allowed(game, figure, choice, enemy.number):
        return False
    x, y = end_of_path(figure, choice)
    return reaches(game, figure, x, y, enemy)


@compiled
def is_shove_allowed(game: Game, figure: Figure, choice: Choice) -> bool:
    """It must end clear of the friends that it passes through."""
    figure.shoving = True
    is_allowed = choice.legs == 1 and is_charge_allowed(game, figure, choice)
    figure.shoving = False
    return is_allowed


@compiled
def shoved_by(game: Game, figure: Figure, x: float, y: float) -> range:
    """Search for the bases that a model passes over on its way to a point."""
    ux, uy, far = heading(x - figure.x, y - figure.y)
    return along_line(game, figure, figure.x, figure.y, ux, uy, far, figure.radius - SLACK, 0.0)


@compiled
def shove_friends(game: Game, figure: Figure, x: float, y: float) -> None:
    for place in shoved_by(game, figure, x, y):
        friend = found(game, place)
        if friend.side == figure.side:
            note(game, Event.DOES, figure.number, friend.number, Act.SHOVES_ASIDE)
            take_stock(game, friend)
            hit(game.rules, game.dice, model_of(game, friend), 1, SHOVE_STRENGTH)
            settle(game, friend, Loss.TRAMPLED)


@compiled
def most_feared(game: Game, figure: Figure, x: float, y: float, target: Figure) -> Figure:
    """The enemy that a charge to a point must test for: any that it would touch and fears, or else its target."""
    for place in near_point(game, target.side, x, y, figure.radius + TOUCH, NOBODY):
        enemy = found(game, place)
        freshen(game, enemy, 1 << Hook.CHARGED)
        if fears(game.rules, model_of(game, figure), model_of(game, enemy)):
            return enemy
    return target


@compiled
def dares(game: Game, figure: Figure, choice: Choice) -> bool:
    x, y = end_of_path(figure, choice)
    target = figure_of(game, choice.target)
    if has_rule_at(game, target, Hook.CHARGED):
        take_stock(game, target)
    enemy = most_feared(game, figure, x, y, target)
    if not has_rule_at(game, enemy, Hook.CHARGED) and not has_rule_at(game, figure, Hook.CHARGE):
        return True
    take_stock(game, figure)
    if game.setup.has_phantoms and must_seek(game, figure, enemy):
        if not finds(game, figure, enemy):
            figure.cannot_find = target.number
            choice.last = False
            return False
        model_of(game, enemy).tracked |= Stands.SOUGHT
    is_ambushing = game.state.stage == Stage.ARRIVALS and has_leave(game, figure, Leave.CHARGE_AS_IT_ARRIVES)
    borrow_if_any(game, figure.number)
    is_bold = figure.enthralled or is_ambushing
    is_bold = is_bold or dares_charge(game.rules, game.dice, model_of(game, figure), model_of(game, enemy))
    repay_all(game)
    model_of(game, enemy).tracked &= ~Stands.SOUGHT
    if is_bold:
        return True
    note(game, Event.BALKS, figure.number, enemy.number, 0)
    figure.may_charge = False
    if has_leave(game, figure, May.MOVE_AFTER_BALKING):
        choice.last = False
    else:
        figure.move_left = 0.0
    if table_rules(game, enemy).cows:
        figure.strained = True
        figure.has_moved_again = True
    return False


@compiled
def would_throw(game: Game, figure: Figure, target: Figure) -> bool:
    """A weapon that can be thrown always is, unless it could hit a friend that is fighting the target."""
    if not traits_of(game, figure).range or figure.shots_taken or figure.strained:
        return False
    if is_behind_its_combat(game, figure, target):
        return False
    if not traits_of(game, figure).throws and not kept_weapon_for(game, figure, target):
        return False
    if figure.shoving or figure.enthralled or (game.setup.has_phantoms and must_seek(game, figure, target)):
        return False
    dry = ground_at(game.terrain, target.x, target.y) != Ground.DEEP
    return dry and game.state.phase == Phase.MOVE


@compiled
def may_throw_from(game: Game, figure: Figure, x: float, y: float, target: Figure) -> bool:
    """A thrower's move may end where it throws, so that must be a place where it could stop."""
    if gap_from(figure, x, y, target) > traits_of(game, figure).range or ground_at(game.terrain, x, y) == Ground.DEEP:
        return False
    return marker_under(game, figure, x, y) == NOBODY and is_on_leash(game, figure, x, y)


@compiled
def charge(game: Game, figure: Figure, choice: Choice) -> None:
    """If a thrown weapon slays or unhorses the target, the charger stops an inch short, and may choose again."""
    target = figure_of(game, choice.target)
    if not dares(game, figure, choice):
        return
    for leg in range(choice.legs - 1):
        if not walk_to(game, figure, choice.path_x[leg], choice.path_y[leg]):
            return
    x, y = end_of_path(figure, choice)
    if figure.shoving:
        shove_friends(game, figure, x, y)
    ux, uy, far = heading(x - figure.x, y - figure.y)
    short = 0.0 if figure.flies else max(0.0, far - ZONE)
    throw_x = figure.x + short * ux
    throw_y = figure.y + short * uy
    if would_throw(game, figure, target) and may_throw_from(game, figure, throw_x, throw_y, target):
        if not walk_to(game, figure, throw_x, throw_y):
            return
        throw_at(game, figure, target, choice.strike_might)
        if not is_on_table(target) or not reaches(game, figure, x, y, target):
            choice.last = False
            return
    if not walk_to(game, figure, x, y):
        return
    model_of(game, figure).facts |= Fact.CHARGING
    unmask(game, figure)
    engage(game, figure, target)
    note(game, Event.CHARGES, figure.number, target.number, 1)
    for place in within(game, target.side, figure, TOUCH):
        enemy = found(game, place)
        is_open = enemy.number != target.number and not is_disguised(game, enemy)
        if is_open and barrier_between(game, figure, x, y, enemy) == NOBODY:
            engage(game, figure, enemy)
            note(game, Event.CHARGES, figure.number, enemy.number, 0)
    if has_rule_at(game, figure, Hook.TRAMPLE) and impact_on(game, figure, target):
        model_of(game, figure).might_limit = max(0, min(NO_LIMIT, choice.strike_might))
        run_down(game, figure, target)
        model_of(game, figure).might_limit = NO_LIMIT
        if not figure.foes:
            model_of(game, figure).facts &= ~Fact.CHARGING
            choice.last = False
