"""What special rules put on the table, or move about it, outside any activation."""

from ....combat.compiled.codes import Fact, Hook
from ....combat.compiled.compiling import compiled
from ....combat.compiled.dice import d6
from ....combat.compiled.records import NOBODY
from ..records.choice import Choice, Decision
from ..records.game import Game
from ..records.log import Event, Motion
from ..records.scenario import Arrival
from ..records.sizes import HAIR, MARKER_RADIUS, WARBAND_SPREAD
from ..records.state import Figure, MarkerStatus, Place
from ..records.table_rules import TOKEN_RADIUS, TOKENS, Entrance, Leave, Put, Sort, When
from ..records.terrain import Ground
from ..table.areas import depth_in
from ..table.bases import has_room
from ..table.figures import (
    contact,
    entry_of,
    figure_of,
    found,
    gap,
    gap_from,
    has_leave,
    is_a_model,
    is_on_table,
    is_so,
    said_between,
    table_rules,
    traits_of,
    within,
)
from ..table.geometry import length
from ..table.ground import ground_at
from ..table.sight import HIDDEN
from ..table.unseen import is_disguised
from .ambushes import ambush_on_offer, is_ambush_allowed, is_scouting_allowed, lie_in_wait, scout, spring_ambush
from .deployment import zone_of
from .lending import is_carried_by
from .noting import note, note_token
from .placing import disengage, engage, put, relocate
from .shooting import loose, obstructions
from .situation import freshen, take_stock
from .spares import appear
from .spoils import add_token

TWIN_RANGE = 3.0


@compiled
def tokens_placed(game: Game, side: int) -> int:
    count = 0
    for place in range(TOKENS):
        count += int(game.state.sides[side].tokens[place].reach > 0)
    return count


@compiled
def put_on_offer(game: Game, figure: Figure) -> int:
    """The Put that a model's rules allow at this moment. It makes any roll that this needs."""
    placing = game.state.placing
    if figure.place > Place.ON_TABLE:
        return Put.NOTHING
    freshen(game, figure, 1 << Hook.TABLE)
    said = table_rules(game, figure)
    if placing.when == When.AFTER_DEPLOYING and tokens_placed(game, figure.side) < said.places:
        return Put.TOKEN
    if figure.place == Place.WAITING and is_disguised(game, figure):
        return Put.SPY if placing.when in (When.AFTER_DEPLOYING, When.SHOOT) else Put.NOTHING
    if figure.place == Place.WAITING and said.surfaces_on:
        return Put.LURKER if placing.when == When.MOVE and d6(game.dice) >= said.surfaces_on else Put.NOTHING
    if is_on_table(figure) and not figure.aboard and placing.when == When.MOVE:
        if said.may & Leave.JOIN_ITS_TWIN and not placing.twins & 1 << figure.side:
            return Put.TWIN
        if said.shifts:
            return Put.SHIFT
    if is_on_table(figure) and placing.when == When.FIGHT and traits_of(game, figure).swaps:
        return Put.NOTHING if is_so(game, figure, Fact.HELPLESS) else Put.SWAP
    return ambush_on_offer(game, figure)


@compiled
def shoot_from_aloft(game: Game, passenger: Figure) -> None:
    """A passenger that may shoot does so from where its carrier stands, at the nearest enemy that it can."""
    carrier = figure_of(game, entry_of(game, passenger).owner)
    if not is_carried_by(game, passenger, carrier) or not is_on_table(carrier):
        return
    passenger.x = carrier.x
    passenger.y = carrier.y
    take_stock(game, passenger)
    nearest = NOBODY
    for place in within(game, 1 - passenger.side, passenger, traits_of(game, passenger).range):
        enemy = found(game, place)
        is_nearer = nearest == NOBODY or gap(passenger, enemy) < gap(passenger, figure_of(game, nearest))
        if is_nearer and obstructions(game, passenger, enemy) != HIDDEN:
            nearest = enemy.number
    if nearest != NOBODY and has_leave(game, carrier, Leave.LET_PASSENGERS_SHOOT):
        loose(game, passenger, figure_of(game, nearest), False)


@compiled
def run_placings(game: Game) -> int:
    state = game.state
    placing = state.placing
    while placing.model < placing.last:
        figure = figure_of(game, placing.model)
        if figure.place == Place.ABSENT and placing.when == When.SHOOT:
            shoot_from_aloft(game, figure)
        placing.what = put_on_offer(game, figure)
        if placing.what:
            placing.side = state.side
            state.side = figure.side
            return Decision.PUT
        placing.model += 1
    return Decision.NONE


@compiled
def may_stand_at(game: Game, figure: Figure, x: float, y: float) -> bool:
    """In a Control Zone, perhaps, but touching no enemy."""
    is_on = abs(x) <= game.terrain.width and abs(y) <= game.terrain.depth  # which a NaN is not
    return is_on and has_room(game, figure, x, y, False) and ground_at(game.terrain, x, y) != Ground.DEEP


@compiled
def may_put_token(game: Game, figure: Figure, x: float, y: float) -> bool:
    sort = table_rules(game, figure).marker
    if not (abs(x) <= game.terrain.width / 2 and abs(y) <= game.terrain.depth / 2):
        return False
    if sort & Sort.OUTSIDE_THEIR_ZONE and game.scenario.arrival == Arrival.DEPLOYED:
        for which in range(2):
            zone = game.scenario.zones[game.state.sides[1 - figure.side].end, which]
            if depth_in(game, game.scenario.areas[zone], x, y) > 0:
                return False
    for number in range(game.scenario.marker_count):
        marker = game.state.markers[number]
        if marker.x == x and marker.y == y and marker.status <= MarkerStatus.BURIED:
            return True
    return not sort & Sort.AT_AN_OBJECTIVE


@compiled
def may_infiltrate(game: Game, spy: Figure, hero: Figure, x: float, y: float) -> bool:
    """As one of an enemy hero's warband would deploy."""
    if hero.side == spy.side or not is_on_table(hero) or not traits_of(game, hero).hero:
        return False
    if not game.state.turn and depth_in(game, zone_of(game, hero), x, y) < spy.radius - HAIR:
        return False
    return gap_from(spy, x, y, hero) <= WARBAND_SPREAD and may_stand_at(game, spy, x, y)


@compiled
def may_join(game: Game, figure: Figure, twin: Figure, x: float, y: float) -> bool:
    is_twin = twin.side == figure.side and traits_of(game, twin).profile == traits_of(game, figure).profile
    if not is_twin or twin.number == figure.number or not is_on_table(twin):
        return False
    return gap_from(figure, x, y, twin) <= TWIN_RANGE + HAIR and may_stand_at(game, figure, x, y)


@compiled
def may_swap(game: Game, figure: Figure, friend: Figure) -> bool:
    """Their bases must be alike, so that each fits where the other stood."""
    if friend.side != figure.side or friend.number == figure.number or not is_on_table(friend) or friend.aboard:
        return False
    said = said_between(game, figure, friend, Hook.LEADING)
    return said.swaps > 0 and gap(figure, friend) <= said.swaps + HAIR and friend.radius == figure.radius


@compiled
def is_put_allowed(game: Game, choice: Choice) -> bool:
    what = game.state.placing.what
    figure = figure_of(game, game.state.placing.model)
    if what == Put.TOKEN:
        return may_put_token(game, figure, choice.x, choice.y)
    if what == Put.SHIFT:
        is_near = length(choice.x - figure.x, choice.y - figure.y) <= table_rules(game, figure).shifts + HAIR
        return is_near and may_stand_at(game, figure, choice.x, choice.y)
    if what == Put.LURKER:
        return may_stand_at(game, figure, choice.x, choice.y)
    if what == Put.SCOUT:
        return is_scouting_allowed(game, figure, choice)
    if what == Put.HIDING or what == Put.AMBUSH:
        return what == Put.HIDING or is_ambush_allowed(game, choice)
    if not is_a_model(game, choice.target):
        return False
    other = figure_of(game, choice.target)
    if what == Put.SPY:
        return may_infiltrate(game, figure, other, choice.x, choice.y)
    if what == Put.TWIN:
        return may_join(game, figure, other, choice.x, choice.y)
    return may_swap(game, figure, other)


@compiled
def swap(game: Game, figure: Figure, friend: Figure) -> None:
    """Each takes over the other's enemies."""
    scratch = game.scratch
    first = scratch.found_count
    count = figure.foes
    for place in range(count):
        scratch.found[first + place] = figure.contacts[place]
    disengage(game, figure)
    for place in range(friend.foes):
        engage(game, figure, contact(game, friend, place))
    disengage(game, friend)
    for place in range(count):
        engage(game, friend, figure_of(game, scratch.found[first + place]))
    x = figure.x
    y = figure.y
    relocate(game, figure, Place.ON_TABLE, friend.x, friend.y)
    put(game, friend, x, y)
    note(game, Event.MOVES, figure.number, friend.number, Motion.SWAPS)
    note(game, Event.MOVES, friend.number, figure.number, Motion.SWAPS)


@compiled
def do_put(game: Game, figure: Figure, choice: Choice) -> None:
    placing = game.state.placing
    if placing.what == Put.TOKEN:
        said = table_rules(game, figure)
        reach = said.marker_range + (MARKER_RADIUS - TOKEN_RADIUS) * int(said.marker & Sort.AT_AN_OBJECTIVE != 0)
        add_token(game, figure.side, choice.x, choice.y, reach, said.marker)
        note_token(game, figure.number, choice.x, choice.y, said.marker_range)
    elif placing.what == Put.SPY:
        appear(game, figure, choice.x, choice.y, choice.target, Entrance.INFILTRATES)
    elif placing.what == Put.LURKER:
        figure.has_surfaced = True
        appear(game, figure, choice.x, choice.y, NOBODY, Entrance.SURFACES)
    elif placing.what == Put.SWAP:
        swap(game, figure, figure_of(game, choice.target))
    elif placing.what == Put.HIDING:
        lie_in_wait(game, figure)
    elif placing.what == Put.SCOUT:
        scout(game, figure, choice)
    else:
        placing.twins |= int(placing.what == Put.TWIN) << figure.side
        figure.climbed = 0.0
        put(game, figure, choice.x, choice.y)
        note(game, Event.MOVES, figure.number, NOBODY, Motion.SHIFTS)


@compiled
def answer_put(game: Game, choice: Choice) -> None:
    """A model that has placed a token is asked again, in case it has another."""
    placing = game.state.placing
    figure = figure_of(game, placing.model)
    game.state.side = placing.side
    if choice.passes or placing.what != Put.TOKEN or tokens_placed(game, figure.side) == TOKENS - 1:
        placing.model += 1
    if placing.what == Put.AMBUSH:
        spring_ambush(game, figure, choice)
    elif not choice.passes:
        do_put(game, figure, choice)
