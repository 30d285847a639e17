"""What models do to markers: lifting, uncovering, carrying off, capturing and destroying them."""

from ....combat.compiled.codes import Fact
from ....combat.compiled.compiling import compiled
from ....combat.compiled.dice import below
from ....combat.compiled.records import NOBODY
from ....combat.compiled.rolls import intelligence_test
from ....combat.compiled.state import has_bit
from ..records.game import Game
from ..records.log import Event
from ..records.scenario import MarkerKind
from ..records.sizes import HAIR, MARKER_RADIUS, MARKER_RANGE, TOUCH, ZONE
from ..records.state import Figure, MarkerStatus, Phase, Place
from ..records.table_rules import Leave
from ..table.areas import is_in, weight_near
from ..table.bases import touches_marker
from ..table.figures import figure_of, found, has_leave, is_on_table, is_so, model_of, near_point, traits_of
from ..table.geometry import length, to_edge
from ..table.index import lowest_bit
from ..table.sight import are_engaged
from .noting import note, note_marker
from .placing import relocate
from .situation import take_stock
from .tracking import count_models


@compiled
def is_own(game: Game, side: int, number: int) -> bool:
    return game.scenario.markers[number].owner == game.state.sides[side].end


@compiled
def may_hold(game: Game, figure: Figure, number: int) -> bool:
    """Whether a model may have an object, whatever its mount, and wherever the object is."""
    start = game.scenario.markers[number]
    if start.kind < MarkerKind.LIGHT:
        return False
    if traits_of(game, figure).handless and not has_leave(game, figure, Leave.CARRY_THOUGH_A_BEAST):
        return False
    if start.kind == MarkerKind.HEAVY:
        return not figure.carries and (start.owner == NOBODY or is_own(game, figure.side, number))
    if start.owner != NOBODY:
        at_home = is_own(game, figure.side, number) and not game.state.markers[number].off_its_place
        return not figure.carries and not at_home
    return not (start.heirloom and figure.carries and not traits_of(game, figure).hero)


@compiled
def is_to_be_had(game: Game, figure: Figure, number: int) -> bool:
    """Whether a model on foot could try for an object now, if it touched it."""
    marker = game.state.markers[number]
    if marker.status > MarkerStatus.BURIED or traits_of(game, figure).vehicle or not may_hold(game, figure, number):
        return False
    return not has_bit(marker.tried_now, figure.side)


@compiled
def must_dismount_for(game: Game, figure: Figure, number: int) -> bool:
    """An expert rider can lift a Light Object that is lying loose."""
    if not traits_of(game, figure).mounted:
        return False
    is_loose = game.state.markers[number].status == MarkerStatus.LYING
    is_light = game.scenario.markers[number].kind != MarkerKind.HEAVY
    return not (is_loose and is_light and has_leave(game, figure, Leave.PICK_UP_FROM_THE_SADDLE))


@compiled
def may_take(game: Game, figure: Figure, number: int) -> bool:
    if not 0 <= number < game.scenario.marker_count or must_dismount_for(game, figure, number):
        return False
    return (
        game.state.phase == Phase.MOVE and touches_marker(game, figure, number) and is_to_be_had(game, figure, number)
    )


@compiled
def hand_to(game: Game, figure: Figure, number: int) -> None:
    marker = game.state.markers[number]
    marker.status = MarkerStatus.CARRIED
    marker.holder = figure.number
    marker.off_its_place = True
    marker.x = figure.x
    marker.y = figure.y
    figure.carries |= 1 << number
    note_marker(game, number, figure.number)


@compiled
def let_go(game: Game, figure: Figure, number: int, status: int) -> None:
    marker = game.state.markers[number]
    marker.status = status
    marker.holder = NOBODY
    if status == MarkerStatus.DELIVERED:
        marker.side = figure.side
    figure.carries &= ~(1 << number)
    note_marker(game, number, figure.number)


@compiled
def is_hidden(game: Game, number: int) -> bool:
    is_face_down = game.state.markers[number].status == MarkerStatus.BURIED
    return is_face_down and game.scenario.markers[number].kind == MarkerKind.HIDDEN


@compiled
def is_the_real_one(game: Game) -> bool:
    """Turn a hidden marker. Which is real is settled only now, so that no player can know it beforehand."""
    face_down = 0
    for number in range(game.scenario.marker_count):
        if is_hidden(game, number):
            face_down += 1
        elif game.scenario.markers[number].kind == MarkerKind.HIDDEN:
            if game.state.markers[number].status != MarkerStatus.GONE:
                return False
    return below(game.dice, face_down) == 0


@compiled
def take_object(game: Game, figure: Figure, number: int) -> None:
    """Lift an object, or end the move by uncovering or turning a marker."""
    marker = game.state.markers[number]
    if marker.status == MarkerStatus.LYING:
        hand_to(game, figure, number)
        return
    figure.move_left = 0.0
    figure.may_charge = False
    if is_hidden(game, number):
        if is_the_real_one(game):
            hand_to(game, figure, number)
            return
        marker.status = MarkerStatus.GONE
        marker.side = figure.side
    else:
        marker.tried_now |= 1 << figure.side
        take_stock(game, figure)
        if intelligence_test(game.rules, game.dice, model_of(game, figure), model_of(game, figure), 0):
            hand_to(game, figure, number)
            return
    note_marker(game, number, figure.number)


@compiled
def drop_objects(game: Game, bearer: Figure, slayer: int) -> None:
    """A slayer in base contact takes a Light Object. Otherwise it lies where its bearer stood."""
    while bearer.carries:
        number = lowest_bit(bearer.carries)
        let_go(game, bearer, number, MarkerStatus.LYING)
        if slayer == NOBODY or game.scenario.markers[number].kind == MarkerKind.HEAVY:
            continue
        taker = figure_of(game, slayer)
        if are_engaged(bearer, taker) and model_of(game, taker).wounds and may_hold(game, taker, number):
            hand_to(game, taker, number)


@compiled
def is_burdened(game: Game, figure: Figure) -> bool:
    """Whether a model has a Heavy Object that would halve its Move, were it to carry it alone."""
    if not figure.carries or traits_of(game, figure).monster or traits_of(game, figure).burly:
        return False
    return game.scenario.markers[lowest_bit(figure.carries)].kind == MarkerKind.HEAVY


@compiled
def deliver_objects(game: Game, figure: Figure) -> None:
    """As a move ends: a Heavy Object in a haven is delivered, and an object that is back at its place is put down."""
    number = lowest_bit(figure.carries)
    start = game.scenario.markers[number]
    if start.kind == MarkerKind.HEAVY:
        for place in range(2):
            haven = game.scenario.havens[game.state.sides[figure.side].end, place]
            if figure.carries and haven != NOBODY and is_in(game, haven, figure):
                let_go(game, figure, number, MarkerStatus.DELIVERED)
    elif is_own(game, figure.side, number) and length(figure.x - start.x, figure.y - start.y) <= figure.radius + ZONE:
        marker = game.state.markers[number]
        marker.x = start.x
        marker.y = start.y
        marker.off_its_place = False
        let_go(game, figure, number, MarkerStatus.LYING)


@compiled
def may_exit_by(game: Game, figure: Figure, edge: int) -> bool:
    scenario = game.scenario
    if not 0 <= edge < 4 or not has_bit(scenario.exits[game.state.sides[figure.side].end], edge):
        return False
    if not scenario.exits_need_object:
        return True
    return figure.carries != 0 and not is_own(game, figure.side, lowest_bit(figure.carries))


@compiled
def may_leave(game: Game, figure: Figure, edge: int) -> bool:
    if not may_exit_by(game, figure, edge) or game.state.phase != Phase.MOVE or figure.must_charge:
        return False
    if figure.leader != NOBODY and is_on_table(figure_of(game, figure.leader)):
        return False
    return figure.move_left > HAIR and to_edge(game.terrain, edge, figure.x, figure.y) <= figure.radius + TOUCH


@compiled
def leave(game: Game, figure: Figure) -> None:
    while figure.carries:
        let_go(game, figure, lowest_bit(figure.carries), MarkerStatus.DELIVERED)
    note(game, Event.ESCAPES, figure.number, NOBODY, 0)
    relocate(game, figure, Place.ESCAPED, figure.x, figure.y)
    model_of(game, figure).near = 0
    count_models(game, figure)


@compiled
def has_done_nothing_else(game: Game, figure: Figure) -> bool:
    busy = figure.has_cast or figure.shots_taken > 0 or figure.has_fought
    return not busy and not is_so(game, figure, Fact.PRONE | Fact.HELPLESS | Fact.THROWN)


@compiled
def toucher(game: Game, side: int, number: int, idle: bool) -> int:
    """One of a side's models that touches a marker, and has done nothing else if it must be `idle`; or NOBODY."""
    marker = game.state.markers[number]
    for place in near_point(game, side, marker.x, marker.y, MARKER_RADIUS + TOUCH, NOBODY):
        figure = found(game, place)
        if not idle or has_done_nothing_else(game, figure):
            return figure.number
    return NOBODY


@compiled
def capture(game: Game, number: int) -> None:
    first = toucher(game, 0, number, False)
    second = toucher(game, 1, number, False)
    if first == NOBODY and second == NOBODY:
        return
    side = 0 if second == NOBODY else 1 if first == NOBODY else NOBODY
    marker = game.state.markers[number]
    if marker.side != side:
        marker.side = side
        note_marker(game, number, NOBODY if side == NOBODY else max(first, second))


@compiled
def fortify(game: Game, number: int) -> None:
    marker = game.state.markers[number]
    for side in range(2):
        ours = weight_near(game, side, marker.x, marker.y, MARKER_RANGE)
        theirs = weight_near(game, 1 - side, marker.x, marker.y, MARKER_RANGE)
        if ours > theirs:
            game.state.sides[side].fortification += 1 if theirs else 2


@compiled
def destroy_supply(game: Game, number: int) -> None:
    marker = game.state.markers[number]
    for side in range(2):
        destroyer = NOBODY if is_own(game, side, number) else toucher(game, side, number, True)
        if destroyer != NOBODY and marker.status == MarkerStatus.LYING:
            marker.status = MarkerStatus.GONE
            marker.side = side
            note_marker(game, number, destroyer)


@compiled
def see_to_markers(game: Game) -> None:
    """In the End Phase."""
    for number in range(game.scenario.marker_count):
        kind = game.scenario.markers[number].kind
        game.state.markers[number].tried_now = 0
        if kind == MarkerKind.CAPTURED:
            capture(game, number)
        elif kind == MarkerKind.FORTIFIED:
            fortify(game, number)
        elif kind == MarkerKind.SUPPLY:
            destroy_supply(game, number)


@compiled
def turn_the_rest(game: Game) -> None:
    """Hidden markers that are left are turned before the game is scored, and earn nobody anything for that."""
    for number in range(game.scenario.marker_count):
        if is_hidden(game, number):
            status = MarkerStatus.LYING if is_the_real_one(game) else MarkerStatus.GONE
            game.state.markers[number].status = status
            note_marker(game, number, NOBODY)
