"""Finding a way round the enemy, for a model that has somewhere to be."""

from ....combat.compiled.compiling import compiled
from ..records.game import Game
from ..records.mind import Mind
from ..records.sizes import ZONE
from ..records.state import Figure
from ..table.figures import army, figure_of
from ..table.geometry import distance_to_line, hand_of, heading, length
from ..table.ground import ground_at, pace_in
from ..table.unseen import is_in_plain_sight
from .detours import inches_to_go
from .routes import hindrance_by
from .steering import keep_on_table

SWING = 6.0  # the inches between the ways that are looked at
SWINGS = 3  # to each side
OVERRUN = 2.0  # with so many enemies about a way, half of all its danger is there


@compiled
def nearness(mind: Mind, enemy: Figure, x: float, y: float, to_x: float, to_y: float) -> float:
    """From 1 for an enemy that stands on a line, to 0 for one that could not reach it."""
    away = distance_to_line(enemy.x, enemy.y, x, y, to_x, to_y)
    return max(0.0, 1 - away / (mind.weights.evade_reach * enemy.move + ZONE))


@compiled
def danger_by(game: Game, mind: Mind, figure: Figure, by_x: float, by_y: float, goal_x: float, goal_y: float) -> float:
    """From 0 to 1, for the way to a goal by some point."""
    crowd = 0.0
    for number in army(game, 1 - figure.side):
        enemy = figure_of(game, number)
        if enemy.has_zone and is_in_plain_sight(game, enemy):
            first_leg = nearness(mind, enemy, figure.x, figure.y, by_x, by_y)
            crowd += max(first_leg, nearness(mind, enemy, by_x, by_y, goal_x, goal_y))
    return crowd / (crowd + OVERRUN)


@compiled
def way_past(game: Game, mind: Mind, figure: Figure, x: float, y: float, to_edge: bool) -> tuple[float, float]:
    """The point to make for, on the way to a goal. One that is bound for an edge may reach it anywhere."""
    ux, uy, far = heading(x - figure.x, y - figure.y)
    if not mind.weights.evade or far < 1.5 * figure.move:
        return x, y
    in_hand = mind.turns_left * figure.move
    least = mind.weights.evade * danger_by(game, mind, figure, x, y, x, y) + far + max(0.0, far - in_hand)
    if mind.weights.evade_ground:
        least += inches_to_go(game, mind, figure, figure.x, figure.y, x, y) - far
        least += mind.weights.other_ground * (pace_in(figure, ground_at(game.terrain, x, y)) - 1) / 2
    best_x = x
    best_y = y
    for attempt in range(2 * SWINGS):
        aside = hand_of(attempt) * SWING * (1 + attempt // 2)
        ahead = min(far / 2, 2 * SWING)
        by_x, by_y = keep_on_table(game, figure, figure.x + ahead * ux + aside * uy, figure.y + ahead * uy - aside * ux)
        goal_x = x
        goal_y = y
        if to_edge:
            goal_x = by_x + (far - ahead) * ux
            goal_y = by_y + (far - ahead) * uy
        inches = length(by_x - figure.x, by_y - figure.y) + length(goal_x - by_x, goal_y - by_y)
        cost = inches + max(0.0, inches - in_hand)
        if cost < least:
            cost += mind.weights.evade * danger_by(game, mind, figure, by_x, by_y, goal_x, goal_y)
        if cost < least and mind.weights.evade_ground:
            cost += hindrance_by(game, mind, figure, by_x, by_y, goal_x, goal_y)
        if cost < least:
            least = cost
            best_x = by_x
            best_y = by_y
    return best_x, best_y
