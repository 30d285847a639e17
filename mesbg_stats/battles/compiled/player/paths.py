"""Finding a path: to a point, towards one, or into contact. A path that is found is left in the choice."""

from math import copysign
from typing import NamedTuple

from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ..records.choice import Choice, Deed
from ..records.game import Game
from ..records.mind import Mind
from ..records.sizes import FAR, HAIR, LEGS, TOUCH, ZONE
from ..records.state import Figure
from ..records.terrain import Ground, Way
from ..rules.crossing import climbing_pace, has_landing, may_cross, way_from
from ..rules.moving import may_dismount, may_fold_wings
from ..rules.walking import end_of_path, is_path_allowed, load_of, may_fly_to
from ..table.bases import TERRAIN, clear_run, is_on_leash, marker_under, occupant
from ..table.figures import figure_of
from ..table.geometry import Direction, hand_of, heading, length, turned
from ..table.ground import GLANCING, afford, first_barrier, ground_at, is_impassable, must_swim
from .detours import inches_to_go, next_leg, note_jam, short_of_water, tangent_to
from .judging import plan_of, talent_of

DEAD_END = -1.0  # in place of the length of a leg
SWERVES = 3  # the bases that one leg may steer round
BERTHS = 3  # the neighbours that a model looks past, each way, for a place beside another
RETREAT = 0.3  # the steps in which a path is cut back, until it ends where it may
SIDESTEPS = (0.8, 0.4, -0.1, -0.6)  # the cosines of the ways, to each side, that a model tries when it is held up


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
def swerve(game: Game, figure: Figure, course: Course, hand: float, must_arrive: bool) -> tuple[float, float, float]:
    """A clear leg past the base that is in the way, and past any more on the same hand.

    Its length is 0 if it would leave too far to go, and DEAD_END if there is none.
    """
    x, y, goal_x, goal_y, move, target, blocker, clearance = course
    for _ in range(SWERVES):
        other = figure_of(game, blocker)
        ux, uy, far = tangent_to(other.x - x, other.y - y, clearance + 0.02, hand)
        if must_arrive and far + length(goal_x - x - far * ux, goal_y - y - far * uy) > move:
            return ux, uy, 0.0
        if not must_arrive:
            far = afford(game.terrain, figure, x, y, ux, uy, far, move)[0]
        _, blocker, clearance = clear_run(game, figure, x, y, ux, uy, far, target)
        if blocker == NOBODY:
            return ux, uy, far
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
    if not choice.legs and first.dead_ends[side] == mind.decisions:
        return False
    while course.blocker >= 0:
        ux, uy, far = swerve(game, figure, course, hand, True)
        if far == DEAD_END and not choice.legs:
            first.dead_ends[side] = mind.decisions
        if far <= 0:
            return False
        course = walk_on(game, mind, figure, choice, take_leg(game, figure, choice, course, ux, uy, far))
    return course.blocker == NOBODY


@compiled
def find_path(
    game: Game, mind: Mind, figure: Figure, choice: Choice, goal_x: float, goal_y: float, target: int
) -> bool:
    """All the way to a free point."""
    choice.legs = 0
    move = move_in_hand(game, figure, choice) + HAIR
    if not is_on_leash(game, figure, goal_x, goal_y):
        return False
    if figure.flies:
        add_leg(choice, goal_x, goal_y)
        in_reach = length(goal_x - figure.x, goal_y - figure.y) <= move
        return in_reach and may_fly_to(game, figure, goal_x, goal_y, target)
    course = walk_on(game, mind, figure, choice, Course(figure.x, figure.y, goal_x, goal_y, move, target, NOBODY, 0.0))
    if course.blocker < 0:
        return course.blocker == NOBODY
    legs = choice.legs
    hand = nearer_hand(figure_of(game, course.blocker), course.x, course.y, goal_x, goal_y)
    if walk_round(game, mind, figure, choice, course, hand):
        return True
    choice.legs = legs
    tries_both = talent_of(mind, figure).worth >= mind.weights.both_hands
    return tries_both and walk_round(game, mind, figure, choice, course, -hand)


@compiled
def steer_towards(
    game: Game, mind: Mind, figure: Figure, choice: Choice, goal_x: float, goal_y: float, move: float
) -> int:
    """Lengthen a path as near to a point as so much Move allows. Gives what stopped it: a model, TERRAIN or NOBODY."""
    x, y = end_of_path(figure, choice)
    hand = 0.0
    blocker = NOBODY
    while choice.legs < LEGS and move > GLANCING and length(goal_x - x, goal_y - y) > GLANCING:
        ux, uy, far, _ = next_leg(game, mind, figure, x, y, goal_x, goal_y)
        wanted = afford(game.terrain, figure, x, y, ux, uy, far, move)[0]
        far = short_of_water(game, mind, figure, x, y, ux, uy, wanted, move)
        run, blocker, clearance = clear_run(game, figure, x, y, ux, uy, far, NOBODY)
        stops = far < wanted or blocker != NOBODY
        if blocker >= 0:
            other = figure_of(game, blocker)
            hand = hand or nearer_hand(other, x, y, x + ux, y + uy)
            if length(other.x - goal_x, other.y - goal_y) > clearance:
                course = Course(x, y, goal_x, goal_y, move, NOBODY, blocker, clearance)
                vx, vy, step = swerve(game, figure, course, hand, False)
                if step > 0 and mind.weights.dry_feet:
                    step = short_of_water(game, mind, figure, x, y, vx, vy, step, move)
                if step > 0 and (vx * ux + vy * uy > 0.1 or run < ZONE):
                    ux = vx
                    uy = vy
                    run = step
                    stops = False
        if run > GLANCING:
            move -= afford(game.terrain, figure, x, y, ux, uy, run, FAR)[1]
            x += run * ux
            y += run * uy
            add_leg(choice, x, y)
        if stops or run <= GLANCING:
            return blocker
    return NOBODY


@compiled
def cut_back(figure: Figure, choice: Choice, inches: float) -> None:
    """Shorten a path's last leg, or drop it."""
    x, y = end_of_path(figure, choice)
    choice.legs -= 1
    from_x, from_y = end_of_path(figure, choice)
    ux, uy, far = heading(x - from_x, y - from_y)
    if far > inches + GLANCING:
        add_leg(choice, x - inches * ux, y - inches * uy)


@compiled
def trim_path(game: Game, figure: Figure, choice: Choice) -> None:
    """Cut a path back until it ends off any marker, within the leash, and where a flier can land."""
    while choice.legs:
        x, y = end_of_path(figure, choice)
        allowed = marker_under(game, figure, x, y) == NOBODY and is_on_leash(game, figure, x, y)
        if allowed and (not figure.flies or may_fly_to(game, figure, x, y, NOBODY)):
            return
        cut_back(figure, choice, RETREAT)


@compiled
def fly_towards(game: Game, figure: Figure, choice: Choice, goal_x: float, goal_y: float, move: float) -> None:
    """Straight there; or, with nowhere to land for most of the way, as far as it can to one side or beyond."""
    ux, uy, far = heading(goal_x - figure.x, goal_y - figure.y)
    for attempt in range(6):
        vx, vy = turned(ux, uy, 1 - 0.25 * (attempt // 2), hand_of(attempt))
        step = min(far, move) if attempt == 0 else min(far + 6, move_in_hand(game, figure, choice))
        choice.legs = 0
        add_leg(choice, figure.x + step * vx, figure.y + step * vy)
        trim_path(game, figure, choice)
        x, y = end_of_path(figure, choice)
        if far < 3 or length(x - figure.x, y - figure.y) > min(far, move) / 3:
            return


@compiled
def get_over(game: Game, figure: Figure, choice: Choice, number: int) -> bool:
    """Cross a barrier that a model touches. With no room there it looks along it, and a rider that cannot gets down."""
    piece = game.terrain.pieces[number]
    way = way_from(game, figure, piece)
    choice.last = False
    if way == Way.NO_WAY:
        choice.deed = Deed.DISMOUNT
        return not is_impassable(piece) and may_dismount(game, figure)
    needs = (piece.height - figure.climbed) * climbing_pace(figure, piece, way)
    if way == Way.CLIMBING and figure.move_spent and not figure.climbed and figure.move_left < needs:
        return False  # a whole Move from here takes fewer tests
    if may_cross(game, figure, number):
        choice.deed = Deed.CROSS
        choice.target = number
        return True
    for attempt in range(6):
        step = 2 * figure.radius * (1 + attempt // 2)
        ux = hand_of(attempt) * piece.along_x
        uy = hand_of(attempt) * piece.along_y
        choice.legs = 0
        add_leg(choice, figure.x + step * ux, figure.y + step * uy)
        if not figure.climbed and has_landing(game, figure, piece, choice.path_x[0], choice.path_y[0]):
            if is_path_allowed(game, figure, choice, NOBODY):
                return True
    return False


@compiled
def is_held_up(mind: Mind, figure: Figure, choice: Choice, blocker: int, wanted: float) -> bool:
    """Whether a path falls so far short of the inches wanted that another way is worth a look."""
    if blocker == NOBODY or wanted < 2 * ZONE:
        return False
    x, y = end_of_path(figure, choice)
    share = mind.weights.feel_way if blocker == TERRAIN else mind.weights.push_past
    return length(x - figure.x, y - figure.y) < share * wanted


@compiled
def sidestep(
    game: Game, mind: Mind, figure: Figure, choice: Choice, goal_x: float, goal_y: float, move: float, at_most: float
) -> None:
    """Set out to one side instead, on the line that leaves least to go, if that is less than `at_most`."""
    ux, uy, _ = heading(goal_x - figure.x, goal_y - figure.y)
    move_left = -1.0
    for attempt in range(2 * len(SIDESTEPS)):
        vx, vy = turned(ux, uy, SIDESTEPS[attempt // 2], hand_of(attempt))
        far = afford(game.terrain, figure, figure.x, figure.y, vx, vy, 0.6 * move, move)[0]
        if mind.weights.dry_feet:
            far = short_of_water(game, mind, figure, figure.x, figure.y, vx, vy, far, move)
        run = clear_run(game, figure, figure.x, figure.y, vx, vy, far, NOBODY)[0]
        x = figure.x + run * vx
        y = figure.y + run * vy
        if run < ZONE or must_swim(figure, ground_at(game.terrain, x, y)):
            continue
        cost = afford(game.terrain, figure, figure.x, figure.y, vx, vy, run, FAR)[1]
        to_go = inches_to_go(game, mind, figure, x, y, goal_x, goal_y) - run / 2
        if to_go < at_most:
            at_most = to_go
            move_left = move - cost
            choice.legs = 0
            add_leg(choice, x, y)
    if move_left > 0:
        steer_towards(game, mind, figure, choice, goal_x, goal_y, move_left)


@compiled
def go_towards(
    game: Game, mind: Mind, figure: Figure, choice: Choice, goal_x: float, goal_y: float, most: float, room: float
) -> bool:
    """Walk, fly or climb towards a point, with at most so much Move. It stops `room` short of a friend in its way."""
    move = min(most, move_in_hand(game, figure, choice))
    choice.deed = Deed.WALK
    if figure.flies:
        fly_towards(game, figure, choice, goal_x, goal_y, move)
        x, y = end_of_path(figure, choice)
        nearer = length(goal_x - figure.x, goal_y - figure.y) - length(goal_x - x, goal_y - y)
        if nearer < ZONE and ground_at(game.terrain, goal_x, goal_y) == Ground.WOODS and may_fold_wings(game, figure):
            choice.deed = Deed.FOLD_WINGS
            choice.last = False
            return True
        return choice.legs > 0
    choice.legs = 0
    blocker = steer_towards(game, mind, figure, choice, goal_x, goal_y, move)
    wanted = min(move, length(goal_x - figure.x, goal_y - figure.y))
    held_up = is_held_up(mind, figure, choice, blocker, wanted)
    if blocker == TERRAIN:
        ux, uy, _ = heading(goal_x - figure.x, goal_y - figure.y)
        barrier = first_barrier(game, figure, figure.x, figure.y, ux, uy, 2 * TOUCH, figure.radius)[1]
        if barrier != NOBODY and not choice.legs:
            if get_over(game, figure, choice, barrier):
                return True
            choice.deed = Deed.WALK
            choice.legs = 0
        choice.last = held_up and not choice.legs
        if choice.last:
            sidestep(game, mind, figure, choice, goal_x, goal_y, move, FAR)
    elif held_up:
        x, y = end_of_path(figure, choice)
        sidestep(game, mind, figure, choice, goal_x, goal_y, move, length(goal_x - x, goal_y - y))
    elif room and choice.legs and blocker != NOBODY and figure_of(game, blocker).side == figure.side:
        cut_back(figure, choice, room)
    trim_path(game, figure, choice)
    if choice.last and is_held_up(mind, figure, choice, blocker, wanted):
        note_jam(game, mind, figure, goal_x, goal_y)
    else:
        plan_of(mind, figure).stalls = 0
    return choice.legs > 0


@compiled
def find_way_beside(
    game: Game,
    mind: Mind,
    figure: Figure,
    choice: Choice,
    x: float,
    y: float,
    reach: float,
    way: Direction,
    target: int,
) -> bool:
    """A path to a place at `reach` from a point, in the direction given from it, or as near to that as there is room.

    The mind notes whether there was any room at all.
    """
    mind.saw_room = True
    ux, uy = way
    heeds_zones = target == NOBODY or not figure_of(game, target).has_zone
    taken, taken_clearance = occupant(game, figure, x + reach * ux, y + reach * uy, target, heeds_zones)
    if taken == NOBODY:
        if find_path(game, mind, figure, choice, x + reach * ux, y + reach * uy, target):
            return True
        if not mind.weights.other_side:
            return False
    mind.saw_room = taken == NOBODY
    nearer = copysign(1.0, (figure.y - y) * ux - (figure.x - x) * uy)
    for hand in (nearer, -nearer):
        vx = ux
        vy = uy
        blocker = taken
        clearance = taken_clearance
        for _ in range(BERTHS):
            if blocker in (TERRAIN, NOBODY):
                vx, vy = turned(vx, vy, 0.7, hand)
            else:
                bx, by, away = heading(figure_of(game, blocker).x - x, figure_of(game, blocker).y - y)
                cosine = (reach * reach + away * away - clearance * clearance) / (2 * reach * max(away, HAIR))
                if cosine < -1:
                    break
                vx, vy = turned(bx, by, min(1.0, cosine), hand)
            spot_x = x + reach * vx
            spot_y = y + reach * vy
            if length(spot_x - figure.x, spot_y - figure.y) > figure.move_left + HAIR:
                break
            blocker, clearance = occupant(game, figure, spot_x, spot_y, target, heeds_zones)
            if blocker == NOBODY:
                mind.saw_room = True
                if find_path(game, mind, figure, choice, spot_x, spot_y, target):
                    return True
                break
    return False


@compiled
def stay(choice: Choice) -> bool:
    choice.deed = Deed.WALK
    choice.legs = 0
    return True
