"""How many enemies count against us in a place."""

from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ..records.game import Game
from ..records.mind import Mind
from ..records.scenario import Area
from ..records.sizes import FAR, MARKER_RANGE
from ..records.state import Figure, MarkerStatus, Stage
from ..table.areas import depth_in, weight_near, weight_of
from ..table.figures import army, figure_of, found, is_on_table, near_point, within
from ..table.geometry import length
from .judging import is_star, talent_of

ONE_FIGHT = 10.0  # the inches within which models would be in one fight
AT_GRIPS = 2.0  # inches
LARGE_AREA = 12.0  # its radius


@compiled
def is_at_a_marker(game: Game, figure: Figure) -> bool:
    for number in range(game.scenario.marker_count):
        marker = game.state.markers[number]
        if marker.status == MarkerStatus.LYING and length(marker.x - figure.x, marker.y - figure.y) < MARKER_RANGE + 1:
            return True
    return False


@compiled
def enemies_about(game: Game, mind: Mind, area: Area, reach: float) -> float:
    """The enemy's weight in an area, and a share of what is near enough to come."""
    weight = 0.0
    for number in army(game, 1 - mind.side):
        enemy = figure_of(game, number)
        if is_on_table(enemy):
            away = max(0.0, -depth_in(game, area, enemy.x, enemy.y) - enemy.radius)
            if away < reach:
                is_busy = away > 0 and mind.weights.busy > 0 and len(within(game, mind.side, enemy, AT_GRIPS)) > 0
                share = (1 - away / reach) * (1 - mind.weights.busy * int(is_busy))
                if away > 0 and is_at_a_marker(game, enemy):
                    share *= 1 - mind.weights.elsewhere
                weight += weight_of(game, enemy) * share
    return weight


@compiled
def reach_of_contest(game: Game, mind: Mind, area: Area) -> float:
    """How near an enemy must be to count against us, in a place that scores at the end."""
    has_enemy_moved = game.state.stage == Stage.ACTIVATIONS and game.state.priority != mind.side
    if has_enemy_moved:
        return mind.weights.contest_last
    return mind.weights.contest_region if area.radius >= LARGE_AREA else mind.weights.contest


@compiled
def needs_a_garrison(game: Game, mind: Mind, area: Area) -> bool:
    if not mind.weights.garrison or area.radius == FAR:
        return False
    return enemies_about(game, mind, area, mind.weights.garrison_reach) > 0


@compiled
def enemies_near_marker(game: Game, mind: Mind, number: int) -> bool:
    marker = game.state.markers[number]
    return weight_near(game, 1 - mind.side, marker.x, marker.y, mind.weights.guard_reach) > 0


@compiled
def strength_near(game: Game, mind: Mind, side: int, x: float, y: float) -> float:
    """In army points."""
    strength = 0.0
    for place in near_point(game, side, x, y, ONE_FIGHT, NOBODY):
        strength += talent_of(mind, found(game, place)).worth
    return strength


@compiled
def is_beneath(game: Game, mind: Mind, figure: Figure, enemy: Figure) -> bool:
    """Whether an enemy and those near it are too few for a star to go after."""
    if not is_star(mind, figure) or not mind.weights.straying:
        return False
    return strength_near(game, mind, enemy.side, enemy.x, enemy.y) < talent_of(mind, figure).worth / 2
