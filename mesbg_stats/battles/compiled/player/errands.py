"""The tactic of doing a job: holding a place, touching a marker, carrying an object, or leaving the table."""

from math import copysign

from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ....combat.compiled.state import has_bit
from ..records.choice import Choice, Deed
from ..records.game import Game
from ..records.mind import Job, Mind
from ..records.scenario import Ending, MarkerKind, Measure
from ..records.sizes import FAR, MARKER_RADIUS, SLACK, TOUCH, ZONE
from ..records.state import Figure, MarkerStatus, Phase
from ..rules.moving import may_dismount
from ..rules.objects import is_to_be_had, may_leave, may_take, must_dismount_for
from ..rules.walking import end_of_path
from ..table.areas import depth_in
from ..table.bases import touches_marker
from ..table.figures import figure_of, near_point, nearest_to
from ..table.geometry import edge_normal, heading, to_edge
from ..table.ground import afford
from .berths import Ring, find_way_beside
from .carrying import carry, join_bearer
from .evading import way_past
from .job_worth import nearest_exit, point_of_exit
from .judging import can_fight_its_way, plan_of
from .places import face_up, go_into
from .steering import go_towards, keep_on_table, stay
from .valuing import points_for_each


@compiled
def go_touch(game: Game, mind: Mind, figure: Figure, choice: Choice, number: int) -> bool:
    """A rider gets down beside an object, to lift it."""
    marker = game.state.markers[number]
    is_object = game.scenario.markers[number].kind >= MarkerKind.LIGHT
    if marker.status == MarkerStatus.CARRIED:
        return join_bearer(game, mind, figure, choice, figure_of(game, marker.holder))
    if marker.status > MarkerStatus.BURIED:
        return False
    if touches_marker(game, figure, number):
        if not is_object or not is_to_be_had(game, figure, number) or game.state.phase != Phase.MOVE:
            return stay(choice)
        choice.deed = Deed.DISMOUNT if must_dismount_for(game, figure, number) else Deed.TAKE
        choice.target = number
        choice.last = False
        return may_take(game, figure, number) or may_dismount(game, figure)
    ux, uy, far = heading(figure.x - marker.x, figure.y - marker.y)
    reach = figure.radius + MARKER_RADIUS + SLACK
    choice.deed = Deed.WALK
    if far - reach <= figure.move_left:
        if find_way_beside(game, mind, figure, choice, Ring(marker.x, marker.y, reach, NOBODY), (ux, uy)):
            choice.last = not is_object
            return True
        if len(near_point(game, 1 - figure.side, marker.x, marker.y, 2 * ZONE, NOBODY)) > 0:
            return False
    x, y = way_past(game, mind, figure, marker.x + reach * ux, marker.y + reach * uy, False)
    return go_towards(game, mind, figure, choice, x, y, figure.move_left, 0.0)


@compiled
def ends_it_too_soon(game: Game, mind: Mind, carrier: Figure) -> bool:
    """Whether to take the last object off the table would end a game that its side has yet to win."""
    if game.scenario.ending != Ending.BOTH_QUARTERED or not carrier.carries or mind.turns_left < 2:
        return False
    for number in range(game.scenario.marker_count):
        if game.state.markers[number].status != MarkerStatus.DELIVERED and not has_bit(carrier.carries, number):
            return False
    return mind.lead + points_for_each(game, Measure.DELIVERED) - points_for_each(game, Measure.CARRIED) <= 0


@compiled
def run_for_edge(game: Game, mind: Mind, figure: Figure, choice: Choice) -> bool:
    """It goes round the enemy; or, if it does not evade, only veers from the nearest that is ahead of it."""
    edge = nearest_exit(game, figure)
    if edge == NOBODY:
        return False
    if may_leave(game, figure, edge) and ends_it_too_soon(game, mind, figure):
        return stay(choice)
    if may_leave(game, figure, edge):
        choice.deed = Deed.LEAVE
        choice.option = edge
        return True
    inward_x, inward_y = edge_normal(edge)
    far = to_edge(game.terrain, edge, figure.x, figure.y) - figure.radius
    x, y = point_of_exit(game, figure, edge)
    nearest = nearest_to(game, 1 - figure.side, figure.x - figure.move * inward_x, figure.y - figure.move * inward_y)
    if mind.weights.evade:
        x, y = way_past(game, mind, figure, x, y, True)
    elif nearest != NOBODY and far > figure.move_left:
        enemy = figure_of(game, nearest)
        ahead = (figure.x - enemy.x) * inward_x + (figure.y - enemy.y) * inward_y
        aside = (figure.x - enemy.x) * inward_y - (figure.y - enemy.y) * inward_x
        if 0 < ahead < 2 * (figure.move + enemy.move) and abs(aside) < enemy.move + 2:
            veer = copysign(min(0.7, (enemy.move + 2 - abs(aside)) / max(ahead, 1.0)) * far, aside)
            x, y = keep_on_table(game, figure, x + veer * inward_y, y - veer * inward_x)
    moved = go_towards(game, mind, figure, choice, x, y, figure.move_left, 0.0)
    choice.last = choice.last and far > figure.move_left
    return moved


@compiled
def go_to_job(game: Game, mind: Mind, figure: Figure, choice: Choice) -> bool:
    plan = plan_of(mind, figure)
    if plan.job == Job.ESCAPE:
        return run_for_edge(game, mind, figure, choice)
    if plan.job == Job.CARRY:
        return carry(game, mind, figure, choice)
    area = mind.goals[plan.goal].area
    if plan.job == Job.TOUCH:
        return go_touch(game, mind, figure, choice, area.marker)
    if face_up(game, mind, figure, choice, area):
        return True
    return go_into(game, mind, figure, choice, area, mind.weights.press_in * (mind.goals[plan.goal].needed - 1))


@compiled
def try_job(game: Game, mind: Mind, figure: Figure, choice: Choice) -> bool:
    """A model whose way the enemy bars fights instead, unless it has an object that it could lose."""
    if not go_to_job(game, mind, figure, choice):
        return False
    plan = plan_of(mind, figure)
    if figure.carries and not can_fight_its_way(game, mind, figure):
        return True
    if choice.deed != Deed.WALK or not choice.legs or not choice.last or plan.gap > 2 * ZONE:
        return True
    x, y = end_of_path(figure, choice)
    ux, uy, far = heading(x - figure.x, y - figure.y)
    spent = afford(game.terrain, figure, figure.x, figure.y, ux, uy, far, FAR)[1]
    if spent >= mind.weights.balked * figure.move:
        return True
    return plan.job != Job.ESCAPE and depth_in(game, mind.goals[plan.goal].area, x, y) > -figure.radius - TOUCH
