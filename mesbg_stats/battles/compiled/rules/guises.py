"""The One Ring, and changes of shape."""

from ....combat.compiled.codes import ChargeTest, Hook
from ....combat.compiled.compiling import compiled
from ....combat.compiled.dice import d6
from ....combat.compiled.records import NOBODY
from ....combat.compiled.rolls import courage_test, makes_up, passes_2d6
from ....combat.compiled.state import purse
from ..records.game import Game
from ..records.log import Event
from ..records.sizes import TOUCH
from ..records.state import Figure, Loss, Phase, Stage
from ..records.table_rules import Act, Leave, Stands
from ..records.terrain import Ground
from ..table.bases import has_room
from ..table.figures import (
    everyone,
    figure_of,
    gap,
    has_leave,
    is_on_table,
    model_of,
    said_between,
    stats_of,
    table_rules,
    traits_of,
)
from ..table.geometry import length
from ..table.ground import barrier_between, ground_at
from ..table.unseen import is_phantom_to, stands_so
from .casualties import lose
from .noting import note
from .placing import add_giver, put
from .scoring import models_left
from .situation import take_stock, update_movement
from .tracking import count_models

KEEPS_CONTROL = 3


@compiled
def hand_out_the_ring(game: Game) -> None:
    """Only those with the best claim have it."""
    best = 1
    for number in everyone(game):
        best = max(best, table_rules(game, figure_of(game, number)).ring)
    for number in everyone(game):
        figure = figure_of(game, number)
        if table_rules(game, figure).ring == best and has_leave(game, figure, Leave.WEAR_THE_RING):
            model_of(game, figure).tracked |= Stands.RINGBEARER


@compiled
def is_tempted(game: Game, figure: Figure) -> bool:
    """Whether a model wears the Ring, and that has a hold on it."""
    return stands_so(game, figure, Stands.WEARS_THE_RING) and not has_leave(game, figure, Leave.MASTER_THE_RING)


@compiled
def resist_the_ring(game: Game, figure: Figure) -> None:
    """Sauron's will, as the wearer activates. If it fails, the enemy moves it."""
    take_stock(game, figure)
    short = KEEPS_CONTROL + table_rules(game, figure).ring_pull - d6(game.dice)
    if not makes_up(game.rules, model_of(game, figure), short):
        figure.enthralled = True
        note(game, Event.DOES, figure.number, NOBODY, Act.IS_MOVED_BY_THE_RING)


@compiled
def may_turn_the_ring(game: Game, figure: Figure) -> bool:
    """Whether it may put the Ring on, or try to take it off."""
    is_free = game.state.phase == Phase.MOVE and not figure.turned_the_ring and not traits_of(game, figure).mounted
    return is_free and stands_so(game, figure, Stands.RINGBEARER)


@compiled
def ring_would_hide(game: Game, figure: Figure, enemy: Figure) -> bool:
    model = model_of(game, figure)
    before = model.tracked
    model.tracked |= Stands.WEARS_THE_RING
    is_hidden = is_phantom_to(game, figure, enemy)
    model.tracked = before
    return is_hidden


@compiled
def turn_the_ring(game: Game, figure: Figure) -> None:
    model = model_of(game, figure)
    figure.turned_the_ring = True
    take_stock(game, figure)
    act = Act.CANNOT_TAKE_OFF_THE_RING
    if not model.tracked & Stands.WEARS_THE_RING:
        model.tracked |= Stands.WEARS_THE_RING
        figure.stand_fast = 0.0
        act = Act.PUTS_ON_THE_RING
    elif courage_test(game.rules, game.dice, model):
        model.tracked &= ~Stands.WEARS_THE_RING
        act = Act.TAKES_OFF_THE_RING
    note(game, Event.DOES, figure.number, NOBODY, act)


@compiled
def claim_last_wearers(game: Game) -> None:
    """A wearer that is the last of its army is lost."""
    for number in everyone(game):
        figure = figure_of(game, number)
        if is_on_table(figure) and is_tempted(game, figure) and models_left(game, figure.side) == 1:
            lose(game, figure, Loss.SUCCUMBED)


@compiled
def must_seek(game: Game, figure: Figure, target: Figure) -> bool:
    """Whether a charger must find its target first."""
    is_tested = said_between(game, target, figure, Hook.CHARGED).test & ChargeTest.INTELLIGENCE != 0
    return is_tested and is_phantom_to(game, target, figure)


@compiled
def finds(game: Game, figure: Figure, target: Figure) -> bool:
    """The Intelligence test, which is harder by 1 for each full inch. One that fails may charge another enemy."""
    model = model_of(game, figure)
    said = said_between(game, figure, target, Hook.INTELLIGENCE)
    needs = stats_of(game, figure).intelligence - said.add + int(max(0.0, gap(figure, target)))
    if passes_2d6(game.rules, game.dice, model, 0 if said.passes else needs, said.reroll, 0, purse(game.rules, model)):
        return True
    note(game, Event.DOES, figure.number, target.number, Act.FAILS_TO_FIND)
    return False


@compiled
def may_change_shape(game: Game, figure: Figure) -> bool:
    is_starting = game.state.phase == Phase.MOVE and game.state.stage != Stage.ARRIVALS and not figure.move_spent
    return is_starting and traits_of(game, figure).other_shape > 0 and not figure.has_cast


@compiled
def has_room_to_change(game: Game, figure: Figure, x: float, y: float) -> bool:
    """The new base must touch the old one."""
    kind = figure.kind
    radius = figure.radius
    figure.kind = traits_of(game, figure).other_shape
    figure.radius = traits_of(game, figure).radius
    is_touching = abs(length(x - figure.x, y - figure.y) - radius - figure.radius) <= TOUCH
    fits = is_touching and has_room(game, figure, x, y, False) and barrier_between(game, figure, x, y, figure) == NOBODY
    figure.kind = kind
    figure.radius = radius
    return fits and ground_at(game.terrain, x, y) != Ground.DEEP


@compiled
def change_shape(game: Game, figure: Figure, x: float, y: float) -> None:
    """It keeps its Wounds and its points, and goes on with the Move of its new shape."""
    model = model_of(game, figure)
    lost_stats = stats_of(game, figure)
    model.kind = traits_of(game, figure).other_shape
    put(game, figure, x, y)
    model.facts = model.facts & ~lost_stats.facts | stats_of(game, figure).facts
    model.gives |= stats_of(game, figure).gives
    if model.gives:
        add_giver(game, figure)
    take_stock(game, figure)
    before = figure.move
    update_movement(game, figure)
    figure.whole_move += figure.move - before
    if figure.move_left:
        figure.move_left = figure.whole_move
    game.state.start_x = x
    game.state.start_y = y
    note(game, Event.CHANGES_SHAPE, figure.number, NOBODY, 0)
    count_models(game, figure)
