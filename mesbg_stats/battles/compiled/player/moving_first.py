"""Whether to take Priority, or to give it away."""

from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ..records.choice import Choice
from ..records.game import Game
from ..records.mind import Mind
from ..table.figures import army, figure_of, gap, is_on_table, nearest_enemy
from .judging import charge_edge, talent_of


@compiled
def wants_priority(game: Game, mind: Mind) -> bool:
    """Move first if the lines are locked. Otherwise let the enemy show its hand, and charge when it cannot answer."""
    weights = mind.weights
    gain = 0.0
    for number in army(game, mind.side):
        figure = figure_of(game, number)
        nearest = nearest_enemy(game, figure) if is_on_table(figure) else NOBODY
        if nearest == NOBODY:
            continue
        enemy = figure_of(game, nearest)
        away = gap(figure, enemy)
        if mind.faces_riders and away < weights.deny_charge * figure.move and weights.deny_charge:
            return True
        if away <= min(figure.move, enemy.move):
            gain += weights.forestall * charge_edge(game, mind, enemy, figure)
        votes = 1 + weights.seniority * talent_of(mind, figure).worth
        if away <= weights.take_priority * figure.move:
            gain += votes
        elif away <= 2 * figure.move:
            gain -= weights.wait_and_see * votes
    return gain > 0


@compiled
def choose_priority(game: Game, mind: Mind, choice: Choice) -> bool:
    choice.target = mind.side if wants_priority(game, mind) else 1 - mind.side
    return True
