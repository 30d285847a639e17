"""Taking an object to where it scores, alone or with a second bearer."""

from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ..records.choice import Choice, Deed
from ..records.game import Game
from ..records.mind import Mind, Tactic
from ..records.scenario import Area, Measure
from ..records.sizes import MARKER_RADIUS, TOUCH, ZONE
from ..records.state import Figure, MarkerStatus, Phase, Stage
from ..rules.objects import is_burdened, is_to_be_had
from ..rules.walking import may_share_load
from ..table.areas import nearest_in, would_be_in
from ..table.figures import figure_of, found, gap_from, nearest_to, traits_of, within
from ..table.geometry import heading, length
from .berths import Ring, find_way_beside
from .candidates import propose
from .judging import plan_of
from .places import go_into, keeps_inside
from .steering import POINTS_IN_REACH, go_towards, point_in_reach
from .valuing import points_for_each


@compiled
def join_bearer(game: Game, mind: Mind, figure: Figure, choice: Choice, bearer: Figure) -> bool:
    """To share a friend's Heavy Object from the next turn on."""
    if bearer.side != figure.side or bearer.shares_load or not is_burdened(game, bearer):
        return False
    ux, uy, _ = heading(figure.x - bearer.x, figure.y - bearer.y)
    reach = figure.radius + bearer.radius + MARKER_RADIUS
    choice.deed = Deed.WALK
    if find_way_beside(game, mind, figure, choice, Ring(bearer.x, bearer.y, reach, NOBODY), (ux, uy)):
        return True
    return go_towards(game, mind, figure, choice, bearer.x + reach * ux, bearer.y + reach * uy, figure.move_left, 0.0)


@compiled
def find_bearer(game: Game, mind: Mind, figure: Figure) -> int:
    """A warrior to share a Heavy Object, or NOBODY."""
    if not is_burdened(game, figure) or game.state.stage != Stage.ACTIVATIONS:
        return NOBODY
    for place in within(game, figure.side, figure, 2 * MARKER_RADIUS):
        friend = found(game, place)
        if may_share_load(game, figure, friend) and not traits_of(game, friend).hero and not friend.banner:
            return friend.number
    return NOBODY


@compiled
def follow_bearer(game: Game, mind: Mind, figure: Figure, choice: Choice) -> bool:
    """A second bearer keeps beside the first."""
    first = figure_of(game, figure.leader)
    ux, uy, _ = heading(figure.x - first.x, figure.y - first.y)
    choice.deed = Deed.WALK
    reach = figure.radius + first.radius + figure.leash - TOUCH
    return find_way_beside(game, mind, figure, choice, Ring(first.x, first.y, reach, NOBODY), (ux, uy))


@compiled
def propose_picking_up(game: Game, mind: Mind, carrier: Figure) -> None:
    """Another object that lies loose within its Move. Each candidate's target is a marker."""
    if not carrier.carries or game.state.phase != Phase.MOVE or not mind.weights.picks_up:
        return
    worth = mind.weights.picks_up * mind.weights.victory_point * points_for_each(game, Measure.CARRIED)
    for number in range(game.scenario.marker_count):
        marker = game.state.markers[number]
        is_near = length(marker.x - carrier.x, marker.y - carrier.y) < carrier.move_left + carrier.radius
        if is_near and marker.status == MarkerStatus.LYING and is_to_be_had(game, carrier, number):
            propose(mind, Tactic.PICK_UP, number, worth + plan_of(mind, carrier).job_value)


@compiled
def keep_away_within(game: Game, mind: Mind, figure: Figure, choice: Choice, area: Area) -> bool:
    """A carrier that has reached its place goes to the side of it that is furthest from the enemy."""
    plan = plan_of(mind, figure)
    if plan.gap > 2 * figure.move or not would_be_in(game, area, figure, figure.x, figure.y):
        return False
    most = plan.gap + ZONE
    best_x = figure.x
    best_y = figure.y
    for point in range(POINTS_IN_REACH):
        x, y = point_in_reach(game, figure, point)
        x, y = nearest_in(game, area, x, y, figure.radius + ZONE)
        away = gap_from(figure, x, y, figure_of(game, nearest_to(game, 1 - figure.side, x, y)))
        if away > most:
            most = away
            best_x = x
            best_y = y
    has_way = go_towards(game, mind, figure, choice, best_x, best_y, figure.move_left, 0.0)
    return keeps_inside(game, figure, choice, area, has_way)


@compiled
def carry(game: Game, mind: Mind, figure: Figure, choice: Choice) -> bool:
    area = mind.goals[plan_of(mind, figure).goal].area
    if keep_away_within(game, mind, figure, choice, area):
        return True
    choice.bearer = find_bearer(game, mind, figure)
    if go_into(game, mind, figure, choice, area, 0.0):
        if choice.deed != Deed.WALK or not choice.legs:
            choice.bearer = NOBODY
        return True
    choice.bearer = NOBODY
    return False
