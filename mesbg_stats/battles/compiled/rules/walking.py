"""Going along a path: whether it is allowed, the Move that it costs, and the Swim tests on the way."""

from ....combat.compiled.codes import Fact, Hook, Result
from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ....combat.compiled.rolls import terrain_test
from ..records.choice import Choice
from ..records.game import Game
from ..records.log import Event, Motion
from ..records.sizes import HAIR, LEGS, MARKER_RADIUS, REACH_OVER
from ..records.state import Figure, Loss
from ..table.bases import clear_run, is_on_leash, marker_under, occupant
from ..table.figures import figure_of, gap, is_a_model, is_on_table, model_of, traits_of
from ..table.geometry import heading
from ..table.ground import SWIMMING_PACE, afford, may_land, must_swim, pace_in, same_ground_for, slowing_pieces
from .casualties import lose
from .noting import note
from .objects import is_burdened
from .placing import put
from .situation import is_able_to_act, take_stock


@compiled
def swim(game: Game, figure: Figure) -> bool:
    """Take this turn's Swim test. Gives whether the model is still afloat."""
    take_stock(game, figure)
    result = terrain_test(game.rules, game.dice, model_of(game, figure), Hook.SWIM)
    figure.has_swum = True
    figure.strained = True
    figure.water_pace = 1.0 if result == Result.EXCELS else SWIMMING_PACE
    if result == Result.FAILS:
        lose(game, figure, Loss.DROWNED)
    return is_on_table(figure)


@compiled
def spend(game: Game, figure: Figure, move: float) -> None:
    figure.move_left = max(0.0, figure.move_left - move)
    figure.move_spent += move
    if move > 0:
        model_of(game, figure).facts |= Fact.MOVED


@compiled
def load_of(game: Game, figure: Figure, bearer: int) -> float:
    """What a Heavy Object multiplies the cost of a move by. `bearer` is a friend that is to share it, or NOBODY."""
    return 2.0 if is_burdened(game, figure) and not figure.shares_load and bearer == NOBODY else 1.0


@compiled
def may_share_load(game: Game, figure: Figure, friend: Figure) -> bool:
    """Both must touch the object before either has moved."""
    if not is_burdened(game, figure) or figure.move_spent or friend.side != figure.side or friend.carries:
        return False
    beside_it = gap(figure, friend) <= 2 * MARKER_RADIUS + HAIR
    return beside_it and is_able_to_act(game, friend) and not traits_of(game, friend).mounted


@compiled
def end_of_path(figure: Figure, choice: Choice) -> tuple[float, float]:
    if not choice.legs:
        return figure.x, figure.y
    return choice.path_x[choice.legs - 1], choice.path_y[choice.legs - 1]


@compiled
def may_fly_to(game: Game, figure: Figure, x: float, y: float, target: int) -> bool:
    """A flier lands in a Control Zone only to charge a model that has one."""
    heeds_zones = target == NOBODY or not figure_of(game, target).has_zone
    return occupant(game, figure, x, y, target, heeds_zones)[0] == NOBODY and may_land(game, x, y)


@compiled
def is_path_allowed(game: Game, figure: Figure, choice: Choice, target: int) -> bool:
    if not 0 <= choice.legs <= LEGS:
        return False
    x = figure.x
    y = figure.y
    move = figure.move_left / load_of(game, figure, choice.bearer) + 2 * HAIR
    for leg in range(choice.legs):
        ux, uy, far = heading(choice.path_x[leg] - x, choice.path_y[leg] - y)
        if not far <= move:  # which a NaN is not
            return False
        gone, cost = afford(game.terrain, figure, x, y, ux, uy, far, move)
        if gone < far - HAIR:
            return False
        if not figure.flies and clear_run(game, figure, x, y, ux, uy, far, target)[0] < far - 2 * HAIR:
            return False
        move -= cost
        x = choice.path_x[leg]
        y = choice.path_y[leg]
    if not choice.legs:
        return True
    if figure.flies and not may_fly_to(game, figure, x, y, target):
        return False
    return marker_under(game, figure, x, y) == NOBODY and is_on_leash(game, figure, x, y)


@compiled
def walk_to(game: Game, figure: Figure, x: float, y: float) -> bool:
    """Go straight to a point, one kind of ground at a time. Gives False if the model drowns."""
    terrain = game.terrain
    ux, uy, far = heading(x - figure.x, y - figure.y)
    if not far:
        return True
    near = slowing_pieces(terrain, figure, figure.x, figure.y, x, y)
    load = load_of(game, figure, NOBODY)
    gone = 0.0
    start_x = figure.x
    start_y = figure.y
    motion = Motion.FLIES if figure.flies else Motion.WALKS
    while gone < far - 1e-9:
        ground, stretch = same_ground_for(terrain, near, start_x + gone * ux, start_y + gone * uy, ux, uy)
        step = min(stretch, far - gone)
        if must_swim(figure, ground) and not figure.has_swum and step > 2 * HAIR:
            put(game, figure, start_x + gone * ux, start_y + gone * uy)
            note(game, Event.MOVES, figure.number, NOBODY, motion)
            if not swim(game, figure):
                return False
        spend(game, figure, step * pace_in(figure, ground) * load)
        gone += step
    put(game, figure, x, y)
    if far > REACH_OVER:
        figure.climbed = 0.0
    note(game, Event.MOVES, figure.number, NOBODY, motion)
    return True


@compiled
def may_walk(game: Game, figure: Figure, choice: Choice) -> bool:
    if figure.must_charge or (choice.target != NOBODY and not is_a_model(game, choice.target)):
        return False
    if choice.bearer != NOBODY:
        if not is_a_model(game, choice.bearer) or not may_share_load(game, figure, figure_of(game, choice.bearer)):
            return False
    return is_path_allowed(game, figure, choice, NOBODY)


@compiled
def walk(game: Game, figure: Figure, choice: Choice) -> None:
    """A second bearer makes its own move later, and must end it beside the first."""
    if choice.bearer != NOBODY:
        bearer = figure_of(game, choice.bearer)
        bearer.leader = figure.number
        bearer.leash = 2 * MARKER_RADIUS
        bearer.shares_load = True
        figure.shares_load = True
    figure.backs = choice.target
    had_swum = figure.has_swum
    for leg in range(choice.legs):
        if not walk_to(game, figure, choice.path_x[leg], choice.path_y[leg]):
            return
    if figure.has_swum and not had_swum and figure.water_pace == 1:
        choice.last = False  # it swims more strongly than it could have planned for
