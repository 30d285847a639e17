"""Getting into a place that scores, and staying in it."""

from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ..records.choice import Choice, Deed
from ..records.game import Game
from ..records.mind import Job, Mind, Part
from ..records.scenario import Area
from ..records.sizes import TOUCH, ZONE
from ..records.state import Figure
from ..rules.walking import end_of_path
from ..table.areas import centre_of, depth_in, nearest_in, would_be_in
from ..table.figures import figure_of, traits_of
from ..table.geometry import heading
from .berths import Ring, find_way_beside
from .evading import way_past
from .judging import plan_of
from .steering import go_towards, stay

DEEPEST = 3.0  # the most inches by which a model goes further into a place, to make room for others


@compiled
def ends_in(game: Game, figure: Figure, choice: Choice, area: Area) -> bool:
    x, y = end_of_path(figure, choice)
    return would_be_in(game, area, figure, x, y)


@compiled
def keeps_inside(game: Game, figure: Figure, choice: Choice, area: Area, has_way: bool) -> bool:
    """Whether the path that has been sought is a walk that ends in a place. If not, the choice is left for another."""
    if has_way and choice.deed == Deed.WALK and ends_in(game, figure, choice, area):
        return True
    choice.last = True
    choice.target = NOBODY
    return False


@compiled
def throws_away_its_place(game: Game, mind: Mind, figure: Figure, choice: Choice, score: float) -> bool:
    """Whether a fight takes a model out of the place that it holds, for less than that is worth.

    The score has counted the place as kept.
    """
    plan = plan_of(mind, figure)
    if plan.job != Job.HOLD or figure.must_charge or score - plan.job_value >= plan.job_value:
        return False
    area = mind.goals[plan.goal].area
    return would_be_in(game, area, figure, figure.x, figure.y) and not ends_in(game, figure, choice, area)


@compiled
def could_squeeze_into(game: Game, mind: Mind, figure: Figure, area: Area) -> bool:
    """Whether a place is round and within reach, and time is short."""
    if area.bound_count or area.hole or figure.carries or mind.turns_left > mind.weights.slack:
        return False
    return -depth_in(game, area, figure.x, figure.y) - figure.radius < figure.move_left


@compiled
def squeeze_into(game: Game, mind: Mind, figure: Figure, choice: Choice, area: Area) -> bool:
    """A path to any free point on the rim of a round place."""
    x, y = centre_of(game, area)
    ux, uy, far = heading(figure.x - x, figure.y - y)
    rim = far + depth_in(game, area, figure.x, figure.y) + (-figure.radius if area.wholly else figure.radius) - TOUCH
    choice.deed = Deed.WALK
    choice.target = NOBODY
    choice.last = True
    return find_way_beside(game, mind, figure, choice, Ring(x, y, rim, NOBODY), (ux, uy))


@compiled
def go_into(game: Game, mind: Mind, figure: Figure, choice: Choice, area: Area, further: float) -> bool:
    """Well in, so that a lost duel does not push the model out, and so that others have room behind it."""
    depth = min(area.radius, (figure.radius + 1.5 if area.wholly else 1.5) + min(further, DEEPEST))
    is_inside = would_be_in(game, area, figure, figure.x, figure.y)
    if is_inside and (depth_in(game, area, figure.x, figure.y) > depth - ZONE or traits_of(game, figure).range > 0):
        return stay(choice)
    x, y = nearest_in(game, area, figure.x, figure.y, depth)
    if figure.carries or mind.goals[plan_of(mind, figure).goal].needed <= mind.weights.raiders:
        x, y = way_past(game, mind, figure, x, y, False)
    has_way = go_towards(game, mind, figure, choice, x, y, figure.move_left, 0.0)
    if is_inside:
        return has_way or stay(choice)
    if ends_in(game, figure, choice, area) or not could_squeeze_into(game, mind, figure, area):
        return has_way
    if squeeze_into(game, mind, figure, choice, area):
        return True
    return go_towards(game, mind, figure, choice, x, y, figure.move_left, 0.0)  # the search has spoilt the path


@compiled
def face_up(game: Game, mind: Mind, figure: Figure, choice: Choice, area: Area) -> bool:
    """A model that is in its place meets the enemy at the edge of it, which bars their way and leaves room behind."""
    plan = plan_of(mind, figure)
    if max(0.0, plan.gap) >= mind.weights.face_up or Part.SHY <= plan.part <= Part.ARCHER or figure.flies:
        return False
    if not would_be_in(game, area, figure, figure.x, figure.y):
        return False
    enemy = figure_of(game, plan.nearest)
    x, y = nearest_in(game, area, enemy.x, enemy.y, min(area.radius, ZONE + figure.radius * int(area.wholly)))
    has_way = go_towards(game, mind, figure, choice, x, y, figure.move_left, mind.weights.reserve_gap)
    return keeps_inside(game, figure, choice, area, has_way)
