"""Friends that stand in a model's way move before it does."""

from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ..records.game import Game
from ..records.mind import Job, Mind
from ..records.sizes import FAR, ZONE
from ..records.state import Figure
from ..rules.activation import may_activate
from ..table.areas import nearest_in
from ..table.figures import along_line, figure_of, found
from ..table.geometry import edge_normal
from ..table.machines import direction_of, is_beast
from .detours import next_leg
from .driving import best_bearing
from .job_worth import nearest_exit
from .judging import is_star, plan_of


@compiled
def bound_for(game: Game, mind: Mind, figure: Figure) -> tuple[float, float]:
    """Roughly where a model that cannot charge will make for."""
    plan = plan_of(mind, figure)
    if plan.goal != NOBODY and plan.job != Job.ESCAPE:
        return nearest_in(game, mind.goals[plan.goal].area, figure.x, figure.y, ZONE)
    if plan.job == Job.ESCAPE and nearest_exit(game, figure) != NOBODY:
        inward_x, inward_y = edge_normal(nearest_exit(game, figure))
        return figure.x - figure.move * inward_x, figure.y - figure.move * inward_y
    if plan.body != NOBODY and not mind.bodies[plan.body].joined:
        return plan.slot_x, plan.slot_y
    if plan.nearest != NOBODY:
        return figure_of(game, plan.nearest).x, figure_of(game, plan.nearest).y
    return figure.x, figure.y


@compiled
def jump_the_queue(game: Game, mind: Mind, number: int) -> None:
    for place in range(game.setup.rosters[mind.side].last - 1, mind.queue_at, -1):
        if mind.queue[place] == number:
            mind.queue[place] = mind.queue[place - 1]
            mind.queue[place - 1] = number


@compiled
def clear_path_for(game: Game, mind: Mind, beast: Figure) -> None:
    """The friends on the line that a beast would take move first, and get off it."""
    plan = plan_of(mind, beast)
    ux, uy = direction_of(best_bearing(game, mind, beast, True))
    plan.has_lane = True
    plan.lane_x = beast.x + beast.move * ux
    plan.lane_y = beast.y + beast.move * uy
    for place in along_line(game, beast, beast.x, beast.y, ux, uy, beast.move, beast.radius, 0.0):
        friend = found(game, place)
        if may_activate(game, friend) and not friend.aboard:
            plan_of(mind, friend).makes_way_for = beast.number
            jump_the_queue(game, mind, friend.number)


@compiled
def lets_others_go_first(game: Game, mind: Mind, figure: Figure) -> bool:
    """Whether the next in the queue now has others ahead of it. It looks once, so two never wait for each other."""
    plan = plan_of(mind, figure)
    if plan.has_looked or not mind.weights.give_way:
        return False
    plan.has_looked = True
    if is_beast(game, figure) and not figure.stampedes and mind.weights.beast_lane:
        clear_path_for(game, mind, figure)
        return mind.queue[mind.queue_at] != figure.number
    if plan.gap <= mind.weights.give_way * figure.move or plan.key < -FAR / 8 or figure.flies:
        return False
    x, y = bound_for(game, mind, figure)
    ux, uy, far, _ = next_leg(game, mind, figure, figure.x, figure.y, x, y)
    margin = figure.radius + mind.weights.elbow_room * int(is_star(mind, figure))
    for place in along_line(game, figure, figure.x, figure.y, ux, uy, min(far, figure.move), margin, 0.0):
        friend = found(game, place)
        if may_activate(game, friend) and not plan_of(mind, friend).has_looked:
            jump_the_queue(game, mind, friend.number)
    return mind.queue[mind.queue_at] != figure.number
