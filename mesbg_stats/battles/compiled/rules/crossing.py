"""Getting over a wall, a cliff or a gap, and falling."""

from ....combat.compiled.codes import Fact, Hook, Result
from ....combat.compiled.compiling import compiled
from ....combat.compiled.harm import FALLING_STRENGTH, hit, knock_down
from ....combat.compiled.records import NOBODY
from ....combat.compiled.rolls import terrain_test
from ....combat.compiled.state import has_bit
from ..records.game import Game
from ..records.log import Event, Motion
from ..records.sizes import HAIR, TOUCH, ZONE
from ..records.state import Figure, Loss
from ..records.terrain import Ground, Piece, Way
from ..table.bases import has_room, is_on_leash, zone_holds
from ..table.figures import found, model_of, near_point, traits_of, within
from ..table.ground import far_side, is_below, way_over
from ..table.shapes import distance_to, in_frame
from .casualties import settle
from .noting import note
from .placing import put
from .situation import take_stock
from .walking import spend

CLIMBING_PACE = 2.0  # the Move that an inch of height costs


@compiled
def take_fall(game: Game, figure: Figure, height: float) -> None:
    """One hit for a fall of more than its own height, and one more for each whole inch beyond that."""
    beyond = height - traits_of(game, figure).height
    if beyond > 0:
        hit(game.rules, game.dice, model_of(game, figure), 1 + int(beyond), FALLING_STRENGTH)


@compiled
def way_from(game: Game, figure: Figure, piece: Piece) -> int:
    return way_over(traits_of(game, figure), figure, piece, is_below(piece, figure.x, figure.y))


@compiled
def has_landing(game: Game, figure: Figure, piece: Piece, x: float, y: float) -> bool:
    """Whether there is room on the far side for a model that touches a barrier at a point, and nobody defends it."""
    over_x, over_y = far_side(piece, figure, x, y)
    for place in near_point(game, 1 - figure.side, over_x, over_y, figure.radius + ZONE, NOBODY):
        enemy = found(game, place)
        defends = distance_to(piece, enemy.x, enemy.y) <= enemy.radius + TOUCH
        if enemy.has_zone and defends and piece.ground == Ground.WALL:
            return False
    return has_room(game, figure, over_x, over_y, False) and is_on_leash(game, figure, over_x, over_y)


@compiled
def may_cross(game: Game, figure: Figure, number: int) -> bool:
    """A climber needs no room until it is at the top, where it hangs until there is some."""
    if not 0 <= number < game.terrain.count or figure.must_charge or figure.flies:
        return False
    piece = game.terrain.pieces[number]
    along = in_frame(piece, figure.x - piece.x, figure.y - piece.y)[0]
    touches = distance_to(piece, figure.x, figure.y) <= figure.radius + TOUCH and abs(along) <= piece.half_length
    if piece.ground < Ground.WALL or not touches or figure.move_left <= HAIR:
        return False
    way = way_from(game, figure, piece)
    if way == Way.NO_WAY or way == Way.FREELY:
        return False
    if way == Way.LEAPING and figure.move_left < 2 * piece.half_width - HAIR:
        return False
    going_up = way == Way.CLIMBING and (piece.ground == Ground.WALL or is_below(piece, figure.x, figure.y))
    return (going_up and figure.climbed < piece.height) or has_landing(game, figure, piece, figure.x, figure.y)


@compiled
def jump(game: Game, figure: Figure, piece: Piece, leaps: bool) -> int:
    """A model that fails a Leap is dead or stranded, and takes no further part."""
    model = model_of(game, figure)
    result = terrain_test(game.rules, game.dice, model, Hook.LEAP if leaps else Hook.JUMP)
    spend(game, figure, 2 * piece.half_width)
    if result == Result.FAILS and leaps:
        model.wounds = 0
    elif result == Result.FAILS and traits_of(game, figure).mounted:
        knock_down(game.rules, game.dice, model)
    return result


@compiled
def climbing_pace(figure: Figure, piece: Piece, way: int) -> float:
    easy = way == Way.WALKING or has_bit(figure.open_ground, Ground.CLIFF)
    return 1.0 if easy else CLIMBING_PACE


@compiled
def climb(game: Game, figure: Figure, piece: Piece, way: int) -> tuple[int, bool]:
    """Go up or down as far as the Move allows. Gives the test's result, and whether the model is at the other end."""
    if figure.climbed >= piece.height:
        return Result.PASSES, True
    going_down = piece.ground != Ground.WALL and not is_below(piece, figure.x, figure.y)
    result: int = Result.EXCELS
    if way == Way.CLIMBING:
        result = terrain_test(game.rules, game.dice, model_of(game, figure), Hook.CLIMB)
    if result == Result.FAILS:
        take_fall(game, figure, piece.height - figure.climbed if going_down else figure.climbed)
        knock_down(game.rules, game.dice, model_of(game, figure))
        figure.climbed = 0.0
        return result, going_down
    pace = climbing_pace(figure, piece, way)
    inches = min(piece.height - figure.climbed, figure.move_left / pace + HAIR)
    figure.climbed += inches
    spend(game, figure, inches * pace)
    if figure.climbed < piece.height - 1e-9:
        return Result.PASSES, False
    figure.climbed = piece.height
    if way == Way.DROPPING:
        take_fall(game, figure, piece.height)
    return result, True


@compiled
def is_in_a_zone(game: Game, figure: Figure) -> bool:
    for place in within(game, 1 - figure.side, figure, ZONE):
        if zone_holds(game, figure, figure.x, figure.y, found(game, place)):
            return True
    return False


@compiled
def cross(game: Game, figure: Figure, number: int) -> None:
    """Only a 6 lets a model go on. Any other that lands in a Control Zone may still close the gap, and charge."""
    piece = game.terrain.pieces[number]
    way = way_from(game, figure, piece)
    take_stock(game, figure)
    figure.strained = True
    model_of(game, figure).facts |= Fact.MOVED
    if way == Way.JUMPING or way == Way.LEAPING:
        result = jump(game, figure, piece, way == Way.LEAPING)
        is_over = result != Result.FAILS
    else:
        result, is_over = climb(game, figure, piece, way)
    is_over = is_over and has_landing(game, figure, piece, figure.x, figure.y)
    if is_over:
        x, y = far_side(piece, figure, figure.x, figure.y)
        put(game, figure, x, y)
        figure.climbed = 0.0
        note(game, Event.MOVES, figure.number, number, Motion.CROSSES)
    if result == Result.PASSES and (is_in_a_zone(game, figure) or figure.climbed >= piece.height):
        figure.must_charge = True
        figure.move_left = min(figure.move_left, ZONE + TOUCH)
    elif result != Result.EXCELS or not is_over:
        figure.move_left = 0.0
        figure.may_charge = False
    settle(game, figure, Loss.FELL)
