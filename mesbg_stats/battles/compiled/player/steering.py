"""Going as far towards a point as a model can. The path is left in the choice."""

from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ..records.choice import Choice, Deed
from ..records.game import Game
from ..records.mind import Job, Mind
from ..records.sizes import FAR, LEGS, TOUCH, ZONE
from ..records.state import Figure
from ..records.terrain import Ground, Way
from ..rules.crossing import climbing_pace, has_landing, may_cross, way_from
from ..rules.moving import may_dismount, may_fold_wings
from ..rules.walking import end_of_path, is_path_allowed, may_fly_to
from ..table.bases import TERRAIN, clear_run, is_on_leash, marker_under
from ..table.figures import figure_of, is_on_table
from ..table.geometry import clamped, hand_of, heading, length, ring_point, turned
from ..table.ground import GLANCING, afford, first_barrier, ground_at, is_impassable, must_swim, pace_in
from .detours import first_hindrance_to, inches_to_go, next_leg, short_of_water
from .judging import plan_of
from .paths import Course, add_leg, move_in_hand, nearer_hand, swerve
from .routes import next_stage
from .surroundings import is_stuck, stage_by_map

WAYS = 8  # that a model looks, for somewhere better to stand
POINTS_IN_REACH = 2 * WAYS + 1
SLOW_GOING = 2.0  # the Move that an inch of rough ground costs on foot
STEP_BACK = 1.5
RETREAT = 0.3  # the steps in which a path is cut back, until it ends where it may
TURNING_BACK = -0.8  # the cosine between two legs
SIDESTEPS = (0.8, 0.4, -0.1, -0.6)  # the cosines of the ways, to each side, that a model tries when it is held up


@compiled
def steer_towards(
    game: Game, mind: Mind, figure: Figure, choice: Choice, goal_x: float, goal_y: float, move: float
) -> int:
    """Lengthen a path as near to a point as so much Move allows. Gives what stopped it: a model, TERRAIN or NOBODY."""
    x, y = end_of_path(figure, choice)
    hand = 0.0
    last_ux = 0.0
    last_uy = 0.0
    blocker = NOBODY
    while choice.legs < LEGS and move > GLANCING and length(goal_x - x, goal_y - y) > GLANCING:
        stage_x, stage_y = next_stage(game, mind, figure, x, y, goal_x, goal_y)
        ux, uy, far, is_detour = next_leg(game, mind, figure, x, y, stage_x, stage_y)
        if is_detour and ux * last_ux + uy * last_uy < TURNING_BACK:  # it cannot settle on a way round
            return TERRAIN
        last_ux = ux
        last_uy = uy
        wanted = afford(game.terrain, figure, x, y, ux, uy, far, move)[0]
        far = short_of_water(game, mind, figure, x, y, ux, uy, wanted, move)
        run, blocker, clearance = clear_run(game, figure, x, y, ux, uy, far, NOBODY)
        stops = far < wanted or blocker != NOBODY
        if blocker >= 0:
            other = figure_of(game, blocker)
            hand = hand or nearer_hand(other, x, y, x + ux, y + uy)
            if length(other.x - goal_x, other.y - goal_y) > clearance:
                course = Course(x, y, goal_x, goal_y, move, NOBODY, blocker, clearance)
                vx, vy, step = swerve(game, mind, figure, course, hand, False)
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
        if stops and is_detour and blocker == NOBODY:  # its way round one piece has met the bank of another
            return TERRAIN
        if stops or run <= GLANCING:
            return blocker
    return NOBODY


@compiled
def is_a_dead_end(
    game: Game, mind: Mind, figure: Figure, choice: Choice, blocker: int, goal_x: float, goal_y: float
) -> bool:
    """Whether a path ends in ground that all but stops a model, or at terrain that it does not mean to cross."""
    x, y = end_of_path(figure, choice)
    is_bogged = pace_in(figure, ground_at(game.terrain, x, y)) > SLOW_GOING
    if is_bogged and mind.weights.bogged and length(goal_x - x, goal_y - y) > 2 * ZONE:
        return True
    if blocker != TERRAIN or not mind.weights.dead_ends:
        return False
    _, _, _, is_detour = next_leg(game, mind, figure, x, y, goal_x, goal_y)
    return is_detour


@compiled
def steer_or_map(
    game: Game, mind: Mind, figure: Figure, choice: Choice, goal_x: float, goal_y: float, move: float
) -> tuple[int, float, float]:
    """Make a new path, by a map if the plain way is a dead end or is jammed.

    Gives what stopped it, and the point that it made for.
    """
    plan = plan_of(mind, figure)
    is_jammed = is_stuck(game, mind, figure)
    if plan.is_lost or is_jammed:
        plan.is_lost = first_hindrance_to(game, mind, figure, goal_x, goal_y) != NOBODY
    if not plan.is_lost and not is_jammed:
        choice.legs = 0
        blocker = steer_towards(game, mind, figure, choice, goal_x, goal_y, move)
        if not is_a_dead_end(game, mind, figure, choice, blocker, goal_x, goal_y):
            return blocker, goal_x, goal_y
        plan.is_lost = True
    choice.legs = 0
    stage_x, stage_y = stage_by_map(game, mind, figure, goal_x, goal_y, move)
    return steer_towards(game, mind, figure, choice, stage_x, stage_y, move), stage_x, stage_y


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
def loses_ground(game: Game, mind: Mind, figure: Figure, choice: Choice, goal_x: float, goal_y: float) -> bool:
    """Whether a way round friends would leave a model further from its goal, when they may yet move on."""
    x, y = end_of_path(figure, choice)
    further = length(goal_x - x, goal_y - y) - length(goal_x - figure.x, goal_y - figure.y)
    if plan_of(mind, figure).was_held_up or further < ZONE:
        return False
    before = inches_to_go(game, mind, figure, figure.x, figure.y, goal_x, goal_y)
    return inches_to_go(game, mind, figure, x, y, goal_x, goal_y) > before + ZONE


@compiled
def within_leash(game: Game, figure: Figure, x: float, y: float) -> tuple[float, float]:
    """The nearest point to a goal, of those at which a follower may end its move."""
    if figure.leader == NOBODY or not is_on_table(figure_of(game, figure.leader)):
        return x, y
    leader = figure_of(game, figure.leader)
    ux, uy, far = heading(x - leader.x, y - leader.y)
    far = min(far, figure.leash + leader.radius)
    return leader.x + far * ux, leader.y + far * uy


@compiled
def is_wanted_in_woods(game: Game, mind: Mind, flier: Figure, x: float, y: float) -> bool:
    """Whether a point is in woods, where a flier has a job or an enemy. For less it does not give up its wings."""
    if ground_at(game.terrain, x, y) != Ground.WOODS:
        return False
    plan = plan_of(mind, flier)
    if plan.job != Job.FIGHT:
        return True
    if plan.nearest == NOBODY:
        return False
    enemy = figure_of(game, plan.nearest)
    return ground_at(game.terrain, enemy.x, enemy.y) == Ground.WOODS


@compiled
def go_towards(
    game: Game, mind: Mind, figure: Figure, choice: Choice, goal_x: float, goal_y: float, most: float, room: float
) -> bool:
    """Walk, fly or climb towards a point, with at most so much Move. It stops `room` short of a friend in its way."""
    move = min(most, move_in_hand(game, figure, choice))
    choice.deed = Deed.WALK
    goal_x, goal_y = within_leash(game, figure, goal_x, goal_y)
    if figure.flies:
        fly_towards(game, figure, choice, goal_x, goal_y, move)
        x, y = end_of_path(figure, choice)
        nearer = length(goal_x - figure.x, goal_y - figure.y) - length(goal_x - x, goal_y - y)
        if nearer < ZONE and may_fold_wings(game, figure) and is_wanted_in_woods(game, mind, figure, goal_x, goal_y):
            choice.deed = Deed.FOLD_WINGS
            choice.last = False
            return True
        return choice.legs > 0
    blocker, goal_x, goal_y = steer_or_map(game, mind, figure, choice, goal_x, goal_y, move)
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
    x, y = end_of_path(figure, choice)
    if marker_under(game, figure, x, y) != NOBODY and length(goal_x - x, goal_y - y) > 2 * figure.radius + ZONE:
        trim_path(game, figure, choice)
        if is_held_up(mind, figure, choice, TERRAIN, length(x - figure.x, y - figure.y)):
            sidestep(game, mind, figure, choice, goal_x, goal_y, move, FAR)
    trim_path(game, figure, choice)
    if choice.last and loses_ground(game, mind, figure, choice, goal_x, goal_y):
        choice.legs = 0
        blocker = TERRAIN
    plan_of(mind, figure).was_held_up = choice.last and is_held_up(mind, figure, choice, blocker, wanted)
    return choice.legs > 0


@compiled
def stay(choice: Choice) -> bool:
    choice.deed = Deed.WALK
    choice.legs = 0
    return True


@compiled
def keep_on_table(game: Game, figure: Figure, x: float, y: float) -> tuple[float, float]:
    return clamped(x, game.terrain.width / 2 - figure.radius), clamped(y, game.terrain.depth / 2 - figure.radius)


@compiled
def point_in_reach(game: Game, figure: Figure, point: int) -> tuple[float, float]:
    """One of some that are a Move away, then of some that are half a Move away, and last where a model stands."""
    far = figure.move_left * (1 - point // WAYS / 2)
    x, y = ring_point(figure.x, figure.y, far, point, WAYS)
    return keep_on_table(game, figure, x, y)


@compiled
def step_back(game: Game, figure: Figure, choice: Choice) -> None:
    """Have a walk end a little sooner, and the model's move with it."""
    cut_back(figure, choice, STEP_BACK)
    trim_path(game, figure, choice)
    choice.last = True
