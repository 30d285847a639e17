"""Warbands that come on from an edge, at the end of their side's move."""

from ....combat.compiled.codes import Hook, May
from ....combat.compiled.compiling import compiled
from ....combat.compiled.dice import d6
from ....combat.compiled.records import NOBODY
from ....combat.compiled.rolls import makes_up
from ....combat.compiled.state import has_bit
from ..records.choice import Choice, Decision
from ..records.game import Game
from ..records.log import Event
from ..records.scenario import Arrival, Edge
from ..records.state import Figure, Phase, Place, Stage
from ..records.table_rules import Leave, When
from ..table.bases import clear_run, has_room
from ..table.figures import figure_of, has_leave
from ..table.geometry import clamped, edge_normal, hand_of
from ..table.ground import afford
from ..table.machines import is_object
from .activation import activate
from .deployment import RING, is_kept_back, picks_its_way
from .noting import note
from .placing import open_placings, put
from .situation import freshen
from .teams import set_down
from .turns import begin_phase, side_at_work
from .walking import spend

FROM_CORNER = 6.0  # the least distance of the point at which a warband arrives
FROM_POINT = 3.0  # and the most at which a follower enters
NORTH_OR_SOUTH = 1 << Edge.NORTH | 1 << Edge.SOUTH
EAST_OR_WEST = 1 << Edge.EAST | 1 << Edge.WEST


@compiled
def own_edge(game: Game, side: int) -> int:
    return Edge.NORTH if game.state.sides[side].end else Edge.SOUTH


@compiled
def edge_half_length(game: Game, edge: int) -> float:
    return game.terrain.width / 2 if edge_normal(edge)[1] else game.terrain.depth / 2


@compiled
def point_on_edge(game: Game, edge: int, x: float, y: float) -> tuple[float, float]:
    """The point of an edge that is nearest to another point, of those at which a warband may arrive."""
    inward_x, inward_y = edge_normal(edge)
    limit = edge_half_length(game, edge)
    if game.scenario.arrival != Arrival.DEPLOYED:
        limit = max(0.0, limit - FROM_CORNER)
    if inward_x:
        return -inward_x * game.terrain.width / 2, clamped(y, limit)
    return clamped(x, limit), -inward_y * game.terrain.depth / 2


@compiled
def next_to_arrive(game: Game, warband: int) -> int:
    members = game.setup.warbands[warband]
    for number in range(members.first, members.last):
        figure = figure_of(game, number)
        if figure.place == Place.WAITING and not figure.acted and not figure.aboard and not is_kept_back(game, figure):
            return number
    return NOBODY


@compiled
def shift_of(game: Game, warband: int) -> int:
    """What rules add to a warband's roll, of which the higher is never the worse."""
    first = figure_of(game, game.setup.warbands[warband].first)
    freshen(game, first, 1 << Hook.TABLE)
    if picks_its_way(game, warband):
        return 6
    if has_leave(game, first, May.CHOOSE_ITS_ARRIVAL) and game.scenario.arrival == Arrival.MAELSTROM:
        return 6
    return int(has_leave(game, first, May.SHIFT_ITS_ARRIVAL))


@compiled
def roll_to_arrive(game: Game, warband: int, needs: int) -> int:
    """A captain that has yet to arrive makes up a miss by one with Might, if its side would spend that."""
    score = min(6, d6(game.dice) + game.troops.warbands[warband].bonus)
    captain = game.setup.warbands[warband].captain
    score = min(6, score + shift_of(game, warband))
    if score == needs - 1 and captain != NOBODY and figure_of(game, captain).place == Place.WAITING:
        if makes_up(game.rules, game.troops.models[captain], 1):
            return needs
    return score


@compiled
def call_warband(game: Game, side: int, warband: int) -> None:
    """Roll for a warband. If it comes, set the edges that it may come by, and the side that chooses the point."""
    state = game.state
    planned = game.setup.warbands[warband]
    game.troops.warbands[warband].rolled_on = state.turn
    state.side = side
    if state.turn < planned.late_turn or (planned.late_roll and d6(game.dice) < planned.late_roll):
        return
    edges = 1 << own_edge(game, side)
    if game.troops.warbands[warband].any_edge:
        edges = NORTH_OR_SOUTH | EAST_OR_WEST
    elif game.scenario.arrival == Arrival.OWN_EDGE:
        needs = 5 - state.turn
        if roll_to_arrive(game, warband, needs) < needs:
            return
    elif game.scenario.arrival == Arrival.MAELSTROM:
        score = roll_to_arrive(game, warband, 2)
        if score == 1:
            return
        if score <= 3:
            state.side = 1 - side
        edges = EAST_OR_WEST if score % 2 else NORTH_OR_SOUTH
        if score == 6:
            edges = NORTH_OR_SOUTH | EAST_OR_WEST
    state.warband = warband
    state.entry_edges = edges


@compiled
def room_inside(game: Game, figure: Figure, edge: int, x: float, y: float) -> float:
    """The square inches that a model could walk straight on to, from where followers enter round a point."""
    inward_x, inward_y = edge_normal(edge)
    room = 0.0
    for aside in range(-int(FROM_POINT), int(FROM_POINT) + 1):
        start_x = x + figure.radius * inward_x + aside * inward_y
        start_y = y + figure.radius * inward_y - aside * inward_x
        if not has_room(game, figure, start_x, start_y, True):
            continue
        run = afford(game.terrain, figure, start_x, start_y, inward_x, inward_y, figure.move, figure.move)[0]
        room += run if figure.flies else clear_run(game, figure, start_x, start_y, inward_x, inward_y, run, NOBODY)[0]
    return room


@compiled
def has_room_for_warband(game: Game, edge: int, x: float, y: float) -> bool:
    """In matched play, a point must be chosen where the whole of the arriving warband can come on.

    No warband needs more than half of the room that open ground would give, or a large one could find no point.
    """
    if game.scenario.arrival == Arrival.DEPLOYED:
        return True
    warband = game.setup.warbands[game.state.warband]
    narrowest = figure_of(game, next_to_arrive(game, game.state.warband))
    needed = 0.0
    for number in range(warband.first, warband.last):
        figure = figure_of(game, number)
        if figure.place == Place.WAITING and not figure.aboard and figure.move:
            needed += (2 * figure.radius) ** 2
            if figure.radius < narrowest.radius:
                narrowest = figure
    in_the_open = (2 * FROM_POINT + 1) * narrowest.move
    return room_inside(game, narrowest, edge, x, y) >= min(needed, in_the_open / 2)


@compiled
def may_enter_by(game: Game, choice: Choice) -> bool:
    on_table = abs(choice.x) <= game.terrain.width and abs(choice.y) <= game.terrain.depth
    if not on_table or not 0 <= choice.option < 4 or not has_bit(game.state.entry_edges, choice.option):
        return False
    x, y = point_on_edge(game, choice.option, choice.x, choice.y)
    return has_room_for_warband(game, choice.option, x, y)


@compiled
def find_entry(game: Game, choice: Choice) -> bool:
    """Leave in the choice the point with room that is nearest to the middle of an edge, if there is one."""
    for step in range(int(max(game.terrain.width, game.terrain.depth))):
        for edge in range(4):
            choice.option = edge
            choice.x = hand_of(step) * (step // 2)
            choice.y = choice.x
            if may_enter_by(game, choice):
                return True
    return False


@compiled
def fix_entry(game: Game, choice: Choice) -> None:
    """On a pass, the rules find a point. A warband that has no room anywhere tries again in the next turn."""
    state = game.state
    if choice.passes and not find_entry(game, choice):
        game.troops.warbands[state.warband].bonus = 1
        state.warband = NOBODY
        state.entry_edges = 0
        return
    state.entry_edge = choice.option
    state.entry_x, state.entry_y = point_on_edge(game, choice.option, choice.x, choice.y)
    state.entry_edges = 0


@compiled
def step_on(game: Game, figure: Figure) -> bool:
    """Put a model just inside the edge, as near to the point as there is room. Followers spread out along it."""
    state = game.state
    inward_x, inward_y = edge_normal(state.entry_edge)
    places = 2 * int(FROM_POINT / RING) + 1
    rank = figure.number - game.setup.warbands[state.warband].first
    for attempt in range(places):
        place = (2 * rank + rank // 6 + attempt) % places
        aside = hand_of(place) * ((place + 1) // 2) * RING
        x = state.entry_x + figure.radius * inward_x + aside * inward_y
        y = state.entry_y + figure.radius * inward_y - aside * inward_x
        if has_room(game, figure, x, y, True):
            put(game, figure, x, y)
            note(game, Event.ARRIVES, figure.number, NOBODY, state.entry_edge)
            set_down(game, figure, Event.ARRIVES, state.entry_edge)
            return True
    return False


@compiled
def bring_on(game: Game, figure: Figure) -> None:
    """A model with no room tries again in the next turn."""
    figure.acted = True
    if not step_on(game, figure):
        game.troops.warbands[game.state.warband].bonus = 1
        return
    if is_object(game, figure):
        figure.strained = True
        return
    activate(game, figure)
    figure.may_charge = figure.may_charge and has_leave(game, figure, Leave.CHARGE_AS_IT_ARRIVES)
    spend(game, figure, min(figure.move_left, 2 * figure.radius))


@compiled
def run_arrivals(game: Game) -> int:
    state = game.state
    side = side_at_work(state)
    if state.entry_edges:
        return Decision.ENTRY_POINT
    state.side = side
    if state.active != NOBODY:
        return Decision.MOVE
    if state.warband != NOBODY:
        number = next_to_arrive(game, state.warband)
        if number == NOBODY:
            state.warband = NOBODY
        else:
            bring_on(game, figure_of(game, number))
        return Decision.NONE
    roster = game.setup.rosters[side]
    for warband in range(roster.first_warband, roster.last_warband):
        if game.troops.warbands[warband].rolled_on < state.turn and next_to_arrive(game, warband) != NOBODY:
            call_warband(game, side, warband)
            return Decision.NONE
    if state.placing.when != When.AFTER_ARRIVALS:
        open_placings(game, When.AFTER_ARRIVALS, roster.first, roster.last)
        return Decision.NONE
    state.placing.when = When.NEVER
    state.passes += 1
    state.stage = Stage.ACTIVATIONS
    if state.passes == 2:
        begin_phase(game, Phase.SHOOT)
    return Decision.NONE
