"""Whom the ploy on offer can choose, and what it does to that model."""

from ....combat.compiled.codes import Halts, Hook, Marks, Moves, Regain, Tracked
from ....combat.compiled.compiling import compiled
from ....combat.compiled.dice import d3, d6
from ....combat.compiled.harm import afflict, hit
from ....combat.compiled.records import NOBODY, Ruling
from ....combat.compiled.rolls import courage_test, intelligence_test
from ....combat.compiled.state import purse, strength_of
from ..records.choice import Choice
from ..records.game import Game
from ..records.log import Event, Motion
from ..records.sizes import HAIR, MARKER_RADIUS
from ..records.state import Figure, Loss
from ..table.figures import (
    entry_of,
    everyone,
    figure_of,
    found,
    gap,
    is_a_model,
    is_on_table,
    model_of,
    near_point,
    nearest_enemy,
    said_of,
    traits_of,
    within,
)
from ..table.geometry import heading
from ..table.index import lowest_bit
from ..table.machines import is_object
from ..table.sight import can_see
from ..table.unseen import is_phantom_to
from .backing_away import can_be_trapped
from .casting import cast_without_will, spell_with_code
from .casualties import lose, settle
from .noting import note
from .rewards import give_back, point_to_regain
from .situation import take_stock
from .targets import is_open_to
from .workings import steer

LASHING_REACH = 1.0
MOST_WILL_ON_A_DIE = 2


@compiled
def ploy_on_offer(game: Game) -> Ruling:
    return game.rules.rulings[game.state.offer.row]


@compiled
def user_of_ploy(game: Game) -> Figure:
    return figure_of(game, game.state.offer.model)


@compiled
def next_deed(game: Game, row: int) -> int:
    """The first row of a list, from this one on, that is of the ploy on offer; or 0."""
    while row and game.rules.rulings[row].bits != ploy_on_offer(game).bits:
        row = game.rules.rulings[row].next
    return row


@compiled
def first_deed(game: Game, target: Figure) -> int:
    return next_deed(game, said_of(game, target, Hook.CHOSEN).next)


@compiled
def deed_on(game: Game, target: Figure) -> Ruling:
    """The first thing that the ploy on offer would do to a model. It has no `bits` if there is none."""
    return game.rules.rulings[first_deed(game, target)]


@compiled
def is_movable(game: Game, figure: Figure) -> bool:
    if not can_be_trapped(game, figure):
        return False
    return not (figure.foes or figure.aboard or traits_of(game, figure).vehicle or is_object(game, figure))


@compiled
def may_cast_freely(game: Game, user: Figure, target: Figure, deed: Ruling) -> bool:
    option = spell_with_code(game, user, deed.power - 1)
    return (
        option != NOBODY and not user.has_cast and is_open_to(game, user, traits_of(game, user).spells[option], target)
    )


@compiled
def may_choose(game: Game, number: int) -> bool:
    if not is_a_model(game, number) or not is_on_table(figure_of(game, number)):
        return False
    user = user_of_ploy(game)
    target = figure_of(game, number)
    deed = deed_on(game, target)
    if not deed.bits or number == user.number:
        return deed.bits != 0
    if not deed.choice_reach or gap(user, target) > deed.choice_reach / 100 + HAIR:
        return False
    if deed.moves and not is_movable(game, target):
        return False
    if target.side != user.side and is_phantom_to(game, target, user):
        return False
    if deed.power and not may_cast_freely(game, user, target, deed):
        return False
    return not deed.in_sight or can_see(game, user, target)


@compiled
def around_chosen(game: Game, target: Figure) -> range:
    """Search for those that are near a marker at a model's feet."""
    return near_point(game, target.side, target.x, target.y, MARKER_RADIUS + deed_on(game, target).around, NOBODY)


@compiled
def helped_with_will(game: Game, target: Figure, face: int) -> int:
    """Will raises a die to a 6 if that gives back Might, or else off a 1."""
    model = model_of(game, user_of_ploy(game))
    spent = int(face == 1)
    if 6 - face <= min(model.will, MOST_WILL_ON_A_DIE) and point_to_regain(game, target, Regain.MIGHT):
        spent = 6 - face
    spent = min(spent, model.will)
    model.will -= spent
    return face + spent


@compiled
def takes_hold(game: Game, target: Figure, deed: Ruling, face: int) -> bool:
    model = model_of(game, target)
    if not deed.roll <= face <= (deed.at_most or 6):
        return False
    if deed.over_strength and face < min(6, strength_of(game.rules, model, False)):
        return False
    if deed.unless_brave and courage_test(game.rules, game.dice, model):
        return False
    return not (deed.unless_wise and intelligence_test(game.rules, game.dice, model, model, purse(game.rules, model)))


@compiled
def drive(game: Game, target: Figure, moves: int, choice: Choice) -> None:
    """Move a model straight, by up to its whole Move."""
    goal = user_of_ploy(game)
    if moves == Moves.TO_ITS_ENEMIES and nearest_enemy(game, target) != NOBODY:
        goal = figure_of(game, nearest_enemy(game, target))
    x = goal.x
    y = goal.y
    if moves == Moves.ANYWHERE:
        x = choice.x
        y = choice.y
    elif moves == Moves.AWAY:
        ux, uy, _ = heading(target.x - goal.x, target.y - goal.y)
        x = target.x + target.move * ux
        y = target.y + target.move * uy
    steer(game, target, x, y, target.move, Motion.IS_DRIVEN)


@compiled
def halt(game: Game, target: Figure, halts: int) -> None:
    model_of(game, target).tracked |= Tracked.HALTED
    if halts == Halts.ACTIVATING:
        target.acted = True
    if target.number == game.state.active:
        target.move_left = 0.0
        target.may_charge = False


@compiled
def deal_hit(game: Game, target: Figure, strength: int) -> None:
    user = user_of_ploy(game)
    model = model_of(game, target)
    take_stock(game, target)
    hit(game.rules, game.dice, model, 1, strength)
    model.hurt_by = user.number
    settle(game, target, Loss.SACRIFICED if target.side == user.side else Loss.SLAIN_BY_MAGIC)


@compiled
def lash_out(game: Game, figure: Figure, strength: int) -> None:
    """At the cheapest friend in reach. With none, the model does nothing more."""
    cheapest = NOBODY
    for place in within(game, figure.side, figure, LASHING_REACH):
        friend = found(game, place)
        if cheapest == NOBODY or entry_of(game, friend).points < game.setup.entries[cheapest].points:
            cheapest = friend.number
    if cheapest == NOBODY:
        halt(game, figure, Halts.ACTIVATING)
    else:
        deal_hit(game, figure_of(game, cheapest), strength)


@compiled
def change_points(game: Game, target: Figure, deed: Ruling) -> None:
    user = user_of_ploy(game)
    if deed.regain:
        give_back(game, target, deed.regain)
    if deed.steals and model_of(game, target).might:
        model_of(game, target).might -= 1
        model_of(game, user).might += 1
        note(game, Event.STATE, user.number, NOBODY, 0)
    if deed.feeds:
        for _ in range(d3(game.dice)):
            give_back(game, user, Regain.WILL)


@compiled
def do_deed_to(game: Game, target: Figure, deed: Ruling, choice: Choice) -> None:
    user = user_of_ploy(game)
    model = model_of(game, target)
    change_points(game, target, deed)
    if deed.removes:
        lose(game, target, Loss.SACRIFICED)
        return
    model.using |= deed.situation
    if deed.marks:
        model.tracked |= Tracked.CHOSEN_FOE if deed.marks == Marks.FOR_THE_GAME else Tracked.CHOSEN_FOR_NOW
    if deed.dazes:
        model.tracked |= Tracked.DAZED
    if deed.shakes:
        model.fight_shaken = d3(game.dice)
    if deed.moves and is_movable(game, target):
        drive(game, target, deed.moves, choice)
    if deed.halts:
        halt(game, target, deed.halts)
    if deed.lashes_out:
        lash_out(game, target, deed.lashes_out)
    if deed.hit_at:
        deal_hit(game, target, deed.hit_at)
    if model.wounds:
        afflict(game.rules, game.dice, model, deed.inflicts, 0)
    settle(game, target, Loss.FELL)
    if deed.power and is_on_table(target) and may_cast_freely(game, user, target, deed):
        cast_without_will(game, user, spell_with_code(game, user, deed.power - 1), target)


@compiled
def do_to_chosen(game: Game, target: Figure, row: int, choice: Choice) -> None:
    """One die serves all the deeds of a list. A compulsory ploy is told of only when it takes hold."""
    face = d6(game.dice)
    if game.rules.rulings[row].will_helps:
        face = helped_with_will(game, target, face)
    while row and is_on_table(target):
        deed = game.rules.rulings[row]
        row = next_deed(game, deed.next)
        if takes_hold(game, target, deed, face):
            if ploy_on_offer(game).compulsory:
                note_use(game, target.number)
            do_deed_to(game, target, deed, choice)


@compiled
def note_use(game: Game, target: int) -> None:
    note(game, Event.USES, game.state.offer.model, target, lowest_bit(ploy_on_offer(game).bits))


@compiled
def act_on_choice(game: Game, choice: Choice) -> None:
    if ploy_on_offer(game).each:
        for number in everyone(game):
            if may_choose(game, number):
                do_to_chosen(game, figure_of(game, number), first_deed(game, figure_of(game, number)), choice)
        return
    target = figure_of(game, choice.target)
    row = first_deed(game, target)
    if not game.rules.rulings[row].around:
        do_to_chosen(game, target, row, choice)
        return
    for place in around_chosen(game, target):
        do_to_chosen(game, found(game, place), row, choice)
