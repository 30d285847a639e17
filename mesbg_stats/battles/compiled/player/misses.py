"""Most searches for a path fail, and take long to. These are the signs that one would."""

from ....combat.compiled.compiling import compiled
from ..records.game import Game
from ..records.mind import MISSES, Mind
from ..records.sizes import TOUCH
from ..records.state import Figure
from ..table.figures import along_line
from ..table.geometry import heading


@compiled
def forget_misses(mind: Mind) -> None:
    """They hold for one model, while nothing moves."""
    mind.searches += 1
    mind.miss_count = 0


@compiled
def note_miss(mind: Mind, figure: Figure, goal_x: float, goal_y: float) -> None:
    if mind.miss_count < MISSES:
        miss = mind.misses[mind.miss_count]
        miss.ux, miss.uy, miss.far = heading(goal_x - figure.x, goal_y - figure.y)
        mind.miss_count += 1


@compiled
def is_worth_a_search(game: Game, mind: Mind, figure: Figure, goal_x: float, goal_y: float) -> bool:
    """Not if a point is behind a thick crowd, or behind another point that the model has just found no way to."""
    ux, uy, far = heading(goal_x - figure.x, goal_y - figure.y)
    crowd = len(along_line(game, figure, figure.x, figure.y, ux, uy, far, figure.radius - TOUCH, 0.0))
    if not crowd:
        return True
    if crowd > mind.weights.thickest:
        return False
    for place in range(mind.miss_count):
        miss = mind.misses[place]
        if far >= miss.far and ux * miss.ux + uy * miss.uy > mind.weights.same_way:
            return False
    return True
