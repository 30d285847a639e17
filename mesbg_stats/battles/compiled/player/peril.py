"""What a hero stands to lose at a point, to the enemies that could gang up on it there; and getting away from them."""

from ....combat.compiled.compiling import compiled
from ....combat.compiled.odds import duel_chance, tie_share
from ....combat.compiled.records import NOBODY
from ..records.choice import Choice
from ..records.game import Game
from ..records.mind import Job, Mind, Stance, Tactic
from ..records.state import Figure
from ..rules.deployment import is_champion
from ..rules.scoring import models_left
from ..rules.walking import end_of_path
from ..table.figures import BOTH, along_line, figure_of, found, gap_from, near_point, traits_of
from ..table.geometry import heading, length, ring_point
from ..table.ground import fits_terrain
from ..table.machines import is_beast
from .beast_lore import trample_chances
from .candidates import propose
from .judging import dice_against, is_star, plan_of, prospect_of, share_taken
from .steering import go_towards

LONGEST_MOVE = 12.0
FEW = 3  # the last so many models all fight
AT_HAND = 4.0  # the inches within which two friends keep one enemy off
NEXT_TURN = 0.5  # the chance that an enemy which cannot charge now moves first in the next turn
SCREENED = 0.3  # how much an enemy counts that has other bases in its way
MOST_HELPERS = 4.0
WAYS = 8
STRAYING = 0.5  # the peril that each inch from its army is as bad as


@compiled
def chance_to_come(figure: Figure, x: float, y: float, enemy: Figure) -> float:
    """That an enemy charges a model at a point, before that can move again."""
    away = gap_from(figure, x, y, enemy)
    if away >= enemy.move:
        return 0.0
    is_free = enemy.has_zone and not enemy.acted
    return (1.0 if is_free else NEXT_TURN) * (1 - max(0.0, away) / enemy.move / 2)


@compiled
def is_screened(game: Game, figure: Figure, x: float, y: float, enemy: Figure) -> bool:
    ux, uy, _ = heading(enemy.x - x, enemy.y - y)
    far = max(0.0, gap_from(figure, x, y, enemy))
    for place in along_line(game, figure, x, y, ux, uy, far, figure.radius / 2, 0.0):
        if found(game, place).number != enemy.number:
            return True
    return False


@compiled
def loss_to(game: Game, mind: Mind, figure: Figure, enemy: Figure, helpers: float, share: float) -> float:
    """To an enemy with some helpers, who together take a share of a model's lives if they win.

    The share is squared, since a Wound matters little until it is the last.
    """
    dice = dice_against(game, mind, figure, enemy, False)
    enemy_dice = dice_against(game, mind, enemy, figure, True) + helpers
    ties = tie_share(prospect_of(game, mind, figure, enemy).fight, prospect_of(game, mind, enemy, figure).fight)
    trapped = 1 + helpers / MOST_HELPERS
    share = min(1.0, trapped * share)
    return (1 - duel_chance(dice, enemy_dice, ties)) * share * share * plan_of(mind, figure).value


@compiled
def peril_at(game: Game, mind: Mind, figure: Figure, x: float, y: float) -> float:
    """For a hero or a star. From beasts, and from the worst enemy with those that friends cannot keep off."""
    is_costly = traits_of(game, figure).hero or is_star(mind, figure)
    if not is_costly or not mind.weights.peril or models_left(game, mind.side) <= FEW:
        return 0.0
    if is_champion(game, figure):  # which earns its points by fighting
        return 0.0
    worst = NOBODY
    worst_share = 0.0
    worst_chance = 0.0
    enemies = 0.0
    shares = 0.0
    friends = 0
    trampled = 0.0
    for place in near_point(game, BOTH, x, y, LONGEST_MOVE, figure.number):
        other = found(game, place)
        if other.side == figure.side:
            friends += int(gap_from(figure, x, y, other) < AT_HAND)
            continue
        chance = chance_to_come(figure, x, y, other)
        if not chance or other.aboard:
            continue
        if is_beast(game, other):
            trampled += chance * trample_chances(game, mind, other, figure)[1] * plan_of(mind, figure).value
        share = share_taken(game, mind, other, figure, True)
        enemies += chance
        shares += chance * share
        if chance * share > worst_chance * worst_share:
            worst = other.number
            worst_share = share
            worst_chance = chance
    if worst == NOBODY:
        return mind.weights.peril * trampled
    enemy = figure_of(game, worst)
    screen = SCREENED if is_screened(game, figure, x, y, enemy) else 1.0
    helpers = max(0.0, min(MOST_HELPERS, enemies - 1 - friends / 2))
    loss = loss_to(game, mind, figure, enemy, helpers, worst_share + helpers * shares / enemies)
    return mind.weights.peril * (trampled + screen * worst_chance * loss)


@compiled
def peril_of_charge(game: Game, mind: Mind, figure: Figure, enemy: Figure) -> float:
    """Beyond that in which the model stands."""
    ux, uy, _ = heading(figure.x - enemy.x, figure.y - enemy.y)
    reach = figure.radius + enemy.radius
    there = peril_at(game, mind, figure, enemy.x + reach * ux, enemy.y + reach * uy)
    return max(0.0, there - plan_of(mind, figure).peril)


@compiled
def safest_point(game: Game, mind: Mind, figure: Figure) -> tuple[float, float]:
    """Of those that a Move, or half of one, could reach. It would rather be near its army."""
    best = (figure.x, figure.y)
    least = plan_of(mind, figure).peril + STRAYING * length(figure.x - mind.army_x, figure.y - mind.army_y)
    for way in range(2 * WAYS):
        far = figure.move_left if way < WAYS else figure.move_left / 2
        x, y = ring_point(figure.x, figure.y, far, way, WAYS)
        if fits_terrain(game, figure, x, y):
            cost = peril_at(game, mind, figure, x, y) + STRAYING * length(x - mind.army_x, y - mind.army_y)
            if cost < least:
                least = cost
                best = (x, y)
    return best


@compiled
def propose_getting_away(mind: Mind, figure: Figure) -> None:
    plan = plan_of(mind, figure)
    if plan.peril > mind.weights.nerve and plan.job <= Job.HOLD:
        propose(mind, Tactic.GET_AWAY, NOBODY, plan.peril - mind.weights.nerve)


@compiled
def try_getting_away(game: Game, mind: Mind, figure: Figure, choice: Choice) -> bool:
    """Only if that takes off most of its peril."""
    x, y = safest_point(game, mind, figure)
    if not go_towards(game, mind, figure, choice, x, y, figure.move_left, 0.0):
        return False
    x, y = end_of_path(figure, choice)
    return peril_at(game, mind, figure, x, y) < plan_of(mind, figure).peril / 2


@compiled
def is_too_perilous(game: Game, mind: Mind, figure: Figure, choice: Choice) -> bool:
    """Whether a walk ends in more peril than a model has the nerve for, or is in now.

    None does if it has no time to lose, or if its army has no warriors to send instead.
    """
    plan = plan_of(mind, figure)
    is_in_a_hurry = plan.job > Job.HOLD or mind.turns_left < 2 or mind.orders.stance == Stance.ADVANCE
    if is_in_a_hurry or mind.warriors_left <= FEW:
        return False
    x, y = end_of_path(figure, choice)
    return peril_at(game, mind, figure, x, y) > max(mind.weights.nerve, plan.peril)
