"""Finding a path all the way to a point. One that is found is left in the choice."""

from math import copysign
from typing import NamedTuple

from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ..records.choice import Choice
from ..records.game import Game
from ..records.mind import Mind
from ..records.sizes import HAIR, LEGS, TOUCH
from ..records.state import Figure
from ..rules.walking import load_of, may_fly_to
from ..table.bases import TERRAIN, clear_run, is_on_leash
from ..table.figures import figure_of
from ..table.geometry import length
from ..table.ground import afford
from .detours import BEYOND, is_in_a_pond, next_leg, tangent_to
from .flood import might_reach, pour_if_dry
from .judging import plan_of

DEAD_END = -1.0  # in place of the length of a leg


@compiled
def add_leg(choice: Choice, x: float, y: float) -> None:
    choice.path_x[choice.legs] = x
    choice.path_y[choice.legs] = y
    choice.legs += 1


@compiled
def move_in_hand(game: Game, figure: Figure, choice: Choice) -> float:
    return figure.move_left / load_of(game, figure, choice.bearer)


class Course(NamedTuple):
    """Where a path has got to, and what it is making for."""

    x: float
    y: float
    goal_x: float
    goal_y: float
    move: float  # that is left
    target: int  # of a charge, or NOBODY
    blocker: int  # what bars its way: a model, TERRAIN or NOBODY
    clearance: float  # how near to that model's middle it can come


@compiled
def nearer_hand(other: Figure, x: float, y: float, goal_x: float, goal_y: float) -> float:
    """The shorter way round a base that lies between a point and a goal."""
    return copysign(1.0, (other.x - x) * (goal_y - y) - (other.y - y) * (goal_x - x))


@compiled
def swerve(
    game: Game, mind: Mind, figure: Figure, course: Course, hand: float, must_arrive: bool
) -> tuple[float, float, float]:
    """A clear leg past the base that is in the way, and past any more on the same hand.

    Its length is 0 if it would leave too far to go, and DEAD_END if there is none.
    """
    x, y, goal_x, goal_y, move, target, blocker, clearance = course
    for _ in range(int(mind.weights.swerves)):
        other = figure_of(game, blocker)
        ux, uy, far = tangent_to(other.x - x, other.y - y, clearance + 0.02, hand)
        if must_arrive and far + length(goal_x - x - far * ux, goal_y - y - far * uy) > move:
            return ux, uy, 0.0
        if not must_arrive:
            far = afford(game.terrain, figure, x, y, ux, uy, far, move)[0]
        abreast = far - BEYOND * clearance
        run, blocker, clearance = clear_run(game, figure, x, y, ux, uy, far, target)
        if blocker == NOBODY:
            return ux, uy, far
        if mind.weights.squeeze and must_arrive and run > abreast + TOUCH:
            return ux, uy, run
        if blocker == TERRAIN:
            break
    return 0.0, 1.0, DEAD_END


@compiled
def take_leg(game: Game, figure: Figure, choice: Choice, course: Course, ux: float, uy: float, far: float) -> Course:
    """Add a clear leg to a path. The course that follows is barred by TERRAIN if the leg costs too much."""
    x, y, goal_x, goal_y, move, target, _, _ = course
    gone, cost = afford(game.terrain, figure, x, y, ux, uy, far, move)
    if gone < far - HAIR / 2:
        return Course(x, y, goal_x, goal_y, move, target, TERRAIN, 0.0)
    add_leg(choice, x + far * ux, y + far * uy)
    return Course(x + far * ux, y + far * uy, goal_x, goal_y, move - cost, target, NOBODY, 0.0)


@compiled
def walk_on(game: Game, mind: Mind, figure: Figure, choice: Choice, course: Course) -> Course:
    """Round any terrain, until it arrives or something bars its way. Too long a way counts as barred by TERRAIN."""
    while course.blocker == NOBODY:
        x, y, goal_x, goal_y, move, target, _, _ = course
        if choice.legs == LEGS or length(goal_x - x, goal_y - y) > move:
            return Course(x, y, goal_x, goal_y, move, target, TERRAIN, 0.0)
        ux, uy, far, is_detour = next_leg(game, mind, figure, x, y, goal_x, goal_y)
        run, blocker, clearance = clear_run(game, figure, x, y, ux, uy, far, target)
        if run < far - HAIR:
            return Course(x, y, goal_x, goal_y, move, target, blocker, clearance)
        course = take_leg(game, figure, choice, course, ux, uy, far)
        if not is_detour:
            break
    return course


@compiled
def walk_round(game: Game, mind: Mind, figure: Figure, choice: Choice, course: Course, hand: float) -> bool:
    """Whether it arrives, if it passes the base that is in its way on one hand.

    A dead end at the start is remembered, since a model that is hemmed in tries many goals that lie the same way.
    """
    first = plan_of(mind, figure_of(game, course.blocker))
    side = int(hand > 0)
    if not choice.legs and first.dead_ends[side] == mind.searches:
        return False
    while course.blocker >= 0:
        ux, uy, far = swerve(game, mind, figure, course, hand, True)
        if far == DEAD_END and not choice.legs:
            first.dead_ends[side] = mind.searches
        if far <= 0:
            return False
        course = walk_on(game, mind, figure, choice, take_leg(game, figure, choice, course, ux, uy, far))
    return course.blocker == NOBODY


@compiled
def walk_all_the_way(game: Game, mind: Mind, figure: Figure, choice: Choice, start: Course) -> bool:
    course = walk_on(game, mind, figure, choice, start)
    if course.blocker < 0:
        return course.blocker == NOBODY
    legs = choice.legs
    hand = nearer_hand(figure_of(game, course.blocker), course.x, course.y, course.goal_x, course.goal_y)
    if walk_round(game, mind, figure, choice, course, hand):
        return True
    choice.legs = legs
    return mind.weights.both_hands > 0 and walk_round(game, mind, figure, choice, course, -hand)


@compiled
def find_path(
    game: Game, mind: Mind, figure: Figure, choice: Choice, goal_x: float, goal_y: float, target: int
) -> bool:
    """All the way to a free point."""
    choice.legs = 0
    move = move_in_hand(game, figure, choice) + HAIR
    if length(goal_x - figure.x, goal_y - figure.y) > move or not is_on_leash(game, figure, goal_x, goal_y):
        return False
    if game.terrain.deep and is_in_a_pond(game, mind, figure, goal_x, goal_y):
        return False
    if figure.flies:
        add_leg(choice, goal_x, goal_y)
        return may_fly_to(game, figure, goal_x, goal_y, target)
    if not might_reach(mind.flood, goal_x, goal_y):
        return False
    start = Course(figure.x, figure.y, goal_x, goal_y, move, target, NOBODY, 0.0)
    if walk_all_the_way(game, mind, figure, choice, start):
        return True
    pour_if_dry(game, mind.flood, figure)
    return False
