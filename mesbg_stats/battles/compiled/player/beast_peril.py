"""What a model stands to lose at a point, to the trampling of a beast."""

from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ..records.game import Game
from ..records.mind import Mind
from ..records.state import Figure
from ..rules.trampling import holding_strength
from ..table.figures import along_line, found, gap_from, near_point, stats_of
from ..table.geometry import heading
from ..table.machines import is_beast
from .beast_lore import run_from, trample_chances
from .judging import is_yet_to_move, plan_of, talent_of

LONGEST_MOVE = 12.0
NEXT_TURN = 0.5  # the chance that a beast which cannot come now moves first in the next turn


@compiled
def loss_to_beasts(game: Game, mind: Mind, figure: Figure, x: float, y: float) -> float:
    if not game.setup.machine_count:
        return 0.0
    chance = 0.0
    for place in near_point(game, 1 - figure.side, x, y, LONGEST_MOVE, NOBODY):
        enemy = found(game, place)
        if is_beast(game, enemy):
            chance += chance_of_trampling(game, mind, figure, x, y, enemy)
    return chance * plan_of(mind, figure).value


@compiled
def chance_of_trampling(game: Game, mind: Mind, figure: Figure, x: float, y: float, beast: Figure) -> float:
    """That a beast slays a model at a point. It takes the line with the most on it, if terrain lets it."""
    chance = chance_to_come(figure, x, y, beast)
    if not chance or holding_strength(game, beast) > stats_of(game, beast).strength:
        return 0.0
    ux, uy, _ = heading(x - beast.x, y - beast.y)
    away = gap_from(figure, x, y, beast)
    if run_from(game, beast, beast.x, beast.y, ux, uy, away) < away - beast.radius / 2:
        return 0.0
    on_the_line = talent_of(mind, figure).worth
    for place in along_line(game, beast, beast.x, beast.y, ux, uy, beast.move, beast.radius, 0.0):
        other = found(game, place)
        if other.side == figure.side and other.number != figure.number:
            on_the_line += talent_of(mind, other).worth
    return chance * min(1.0, on_the_line / mind.weights.lure) * trample_chances(game, mind, beast, figure)[1]


@compiled
def chance_to_come(figure: Figure, x: float, y: float, enemy: Figure) -> float:
    """That an enemy reaches a model at a point, before that can move again."""
    away = gap_from(figure, x, y, enemy)
    if away >= enemy.move:
        return 0.0
    return (1.0 if is_yet_to_move(enemy) else NEXT_TURN) * (1 - max(0.0, away) / enemy.move / 2)
