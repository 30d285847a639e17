"""The tactic of keeping safe a model whose life is worth more Victory Points than its fighting would win."""

from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ..records.choice import Choice
from ..records.game import Game
from ..records.mind import Job, Mind, Part, Tactic
from ..records.sizes import FAR
from ..records.state import Figure
from ..rules.scoring import models_left
from ..table.figures import figure_of, gap_from, nearest_to
from ..table.geometry import length, ring_point
from ..table.ground import fits_terrain, ground_at, pace_in
from .advancing import keep_on_table
from .candidates import propose
from .judging import can_cast, lives_of, plan_of, talent_of
from .peril import FEW
from .steering import go_towards, stay

WAYS = 8
LONG_GAME = 6.0  # the turns in which a model does all the fighting that it is worth
STRAYING = 0.1  # what each inch from its army costs, beside an inch from the enemy


@compiled
def share_for(game: Game, mind: Mind, figure: Figure) -> float:
    """A caster loses little by keeping out of reach, so long as it goes no further."""
    is_caster = can_cast(game, figure) and plan_of(mind, figure).part == Part.SHY
    return mind.weights.caster_shelter if is_caster else 1.0


@compiled
def propose_shelter(game: Game, mind: Mind, figure: Figure) -> None:
    weights = mind.weights
    plan = plan_of(mind, figure)
    if not plan.stake or plan.nearest == NOBODY or models_left(game, mind.side) <= FEW:
        return
    margin = share_for(game, mind, figure) * (figure.move + weights.shelter_gap)
    if plan.gap > figure_of(game, plan.nearest).move + margin:
        return
    saved = weights.shelter * weights.victory_point * plan.stake / lives_of(game, mind, figure)
    if plan.job == Job.CARRY or plan.job == Job.ESCAPE:
        saved /= 1 + weights.press_on
    missed = weights.shelter_cost * talent_of(mind, figure).worth * min(1.0, mind.turns_left / LONG_GAME)
    missed *= share_for(game, mind, figure)
    if saved > missed:
        propose(mind, Tactic.SHELTER, NOBODY, saved - missed)


@compiled
def safety_at(game: Game, mind: Mind, figure: Figure, x: float, y: float) -> float:
    """How far a point is beyond the reach of the nearest enemy, up to as far as matters."""
    enemy = figure_of(game, nearest_to(game, 1 - figure.side, x, y))
    return min(mind.weights.shelter_gap * share_for(game, mind, figure), gap_from(figure, x, y, enemy) - enemy.move)


@compiled
def try_shelter(game: Game, mind: Mind, figure: Figure, choice: Choice) -> bool:
    """Out of the enemy's reach, but no further from its army than that takes."""
    best = -FAR
    best_x = figure.x
    best_y = figure.y
    for way in range(2 * WAYS + 1):
        far = figure.move_left * (1 - way // WAYS / 2)
        x, y = ring_point(figure.x, figure.y, far, way, WAYS)
        x, y = keep_on_table(game, figure, x, y)
        score = safety_at(game, mind, figure, x, y) - STRAYING * length(x - mind.army_x, y - mind.army_y)
        score -= pace_in(figure, ground_at(game.terrain, x, y))
        if score > best and fits_terrain(game, figure, x, y):
            best = score
            best_x = x
            best_y = y
    return go_towards(game, mind, figure, choice, best_x, best_y, figure.move_left, 0.0) or stay(choice)
