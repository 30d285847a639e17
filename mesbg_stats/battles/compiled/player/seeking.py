"""The tactic of a costly fighter that finds no way to charge: it goes to where it could in the next turn."""

from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ..records.choice import Choice, Deed
from ..records.game import Game
from ..records.mind import Job, Mind, Part
from ..records.sizes import FAR, TOUCH
from ..records.state import Figure, Phase
from ..table.bases import has_room
from ..table.figures import along_line, figure_of, gap_from, nearest_to
from ..table.geometry import heading, ring_point
from ..table.ground import barrier_between
from .judging import plan_of, talent_of
from .paths import find_path

WAYS = 12
RINGS = 2
IN_THE_WAY = 3.0  # what each base between a place and the enemy counts as, in inches


@compiled
def wants_a_fight(game: Game, mind: Mind, figure: Figure) -> bool:
    plan = plan_of(mind, figure)
    if talent_of(mind, figure).worth < mind.weights.seeker or plan.gap > figure.move or plan.job > Job.HOLD:
        return False
    is_fighter = plan.part == Part.FRONT or plan.part == Part.RIDER
    return is_fighter and game.state.joined and game.state.phase == Phase.MOVE and mind.turns_left >= 2


@compiled
def hindrance_at(game: Game, figure: Figure, x: float, y: float) -> float:
    """How hard it would be to charge the nearest enemy from a point, in inches."""
    enemy = figure_of(game, nearest_to(game, 1 - figure.side, x, y))
    far = gap_from(figure, x, y, enemy)
    if far > figure.move or barrier_between(game, figure, x, y, enemy) != NOBODY:
        return FAR
    ux, uy, _ = heading(enemy.x - x, enemy.y - y)
    return far + IN_THE_WAY * len(along_line(game, figure, x, y, ux, uy, far - TOUCH, figure.radius - TOUCH, 0.0))


@compiled
def seek_a_fight(game: Game, mind: Mind, figure: Figure, choice: Choice) -> bool:
    """Only if some place that it can walk to is more open than its own."""
    least = hindrance_at(game, figure, figure.x, figure.y) - IN_THE_WAY / 2
    best_x = figure.x
    best_y = figure.y
    for way in range(RINGS * WAYS):
        far = 0.85 * figure.move_left * (1 + way // WAYS) / RINGS
        x, y = ring_point(figure.x, figure.y, far, way, WAYS)
        hindrance = hindrance_at(game, figure, x, y)
        if hindrance < least and has_room(game, figure, x, y, True):
            if find_path(game, mind, figure, choice, x, y, NOBODY):
                least = hindrance
                best_x = x
                best_y = y
    choice.deed = Deed.WALK
    has_found = best_x != figure.x or best_y != figure.y
    return has_found and find_path(game, mind, figure, choice, best_x, best_y, NOBODY)
