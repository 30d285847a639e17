"""What a hero stands to lose at a point: to a beast, to the worst enemy in reach, and to a mob."""

from ....combat.compiled.codes import Action
from ....combat.compiled.compiling import compiled
from ....combat.compiled.odds import duel_chance, tie_share
from ....combat.compiled.records import HIGHEST_STAT, NOBODY
from ....combat.compiled.state import has_bit
from ..records.game import Game
from ..records.mind import Job, Mind, Part
from ..records.sizes import ZONE
from ..records.state import Figure
from ..rules.deployment import is_champion
from ..rules.scoring import models_left
from ..rules.trampling import holding_strength
from ..table.figures import (
    along_line,
    figure_of,
    found,
    gap,
    gap_from,
    model_of,
    near_point,
    nearest_to,
    stats_of,
    traits_of,
)
from ..table.geometry import clamped, heading
from ..table.machines import is_beast
from .beast_lore import run_from, trample_chances
from .judging import FEW, dice_against, is_star, plan_of, prospect_of, share_taken, talent_of, usual_share

LONGEST_MOVE = 12.0
AT_HAND = 4.0  # the inches within which two friends keep one enemy off
NEXT_TURN = 0.5  # the chance that an enemy which cannot charge now moves first in the next turn
SCREENED = 0.3  # how much an enemy counts that has other bases in its way
MOST_HELPERS = 4.0
MOBBING = 7.0  # the most inches from which an enemy joins a mob
WORST_MOB = 4.0  # the odds, beyond those that a model will bear, at which a mob is as bad as it gets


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
def fight_with_strike(game: Game, mind: Mind, figure: Figure, enemy: Figure) -> float:
    """The Fight that a model would bring to a duel that matters."""
    model = model_of(game, figure)
    fight = prospect_of(game, mind, figure, enemy).fight
    may_strike = model.might + model.free > 0 and has_bit(stats_of(game, figure).actions, Action.STRIKE)
    return min(HIGHEST_STAT, fight + mind.weights.peril_strike) if may_strike else fight


@compiled
def harm_of(mind: Mind, victim: Figure, share_a_round: float) -> float:
    """Over the rounds that a fight lasts. It grows steeply, since a Wound matters little until it is the last."""
    share = min(1.0, mind.weights.rounds * share_a_round)
    return share**4 * plan_of(mind, victim).value


@compiled
def loss_to(
    game: Game, mind: Mind, figure: Figure, enemy: Figure, helpers: float, backers: float, share: float
) -> float:
    """In a fight with an enemy and its helpers, who take a share of a model's lives with each win; less their own loss.

    The backers are on the model's side.
    """
    dice = dice_against(game, mind, figure, enemy, False) + mind.weights.backers * backers
    enemy_dice = dice_against(game, mind, enemy, figure, True) + helpers
    ties = tie_share(fight_with_strike(game, mind, figure, enemy), fight_with_strike(game, mind, enemy, figure))
    chance = duel_chance(dice, enemy_dice, ties)
    trapped = 1 + helpers / MOST_HELPERS
    lost = harm_of(mind, figure, (1 - chance) * min(1.0, trapped * share))
    taken = harm_of(mind, enemy, chance * share_taken(game, mind, figure, enemy, False))
    return mind.weights.outfought * max(0.0, lost - mind.weights.gives_back * taken)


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
def loss_to_worst(game: Game, mind: Mind, figure: Figure, x: float, y: float, near: range) -> float:
    """To the worst enemy in reach, with the helpers that friends cannot keep off. One that is down will get up."""
    worst = NOBODY
    worst_harm = 0.0
    enemies = 0.0
    shares = 0.0
    for place in near:
        enemy = found(game, place)
        chance = chance_to_come(figure, x, y, enemy)
        if chance and not enemy.aboard:
            harm = chance * usual_share(game, mind, enemy, figure, True)
            enemies += chance
            shares += harm
            if harm > worst_harm:
                worst = enemy.number
                worst_harm = harm
    if worst == NOBODY:
        return 0.0
    enemy = figure_of(game, worst)
    friends = len(near_point(game, figure.side, x, y, figure.radius + AT_HAND, figure.number))
    enemys_lead = clamped(max(0.0, enemies - 1) - friends / 2, MOST_HELPERS)
    helpers = max(0.0, enemys_lead)
    backers = max(0.0, -enemys_lead)
    share = usual_share(game, mind, enemy, figure, True) + helpers * shares / enemies
    loss = chance_to_come(figure, x, y, enemy) * loss_to(game, mind, figure, enemy, helpers, backers, share)
    return SCREENED * loss if loss and is_screened(game, figure, x, y, enemy) else loss


@compiled
def loss_in_the_open(game: Game, mind: Mind, figure: Figure, x: float, y: float) -> float:
    """For a model that belongs behind the line, as it nears the enemy with too few fighters in front of it."""
    if plan_of(mind, figure).part != Part.SHY or not mind.has_warriors or figure.carries:
        return 0.0
    number = nearest_to(game, 1 - figure.side, x, y)
    if number == NOBODY:
        return 0.0
    enemy = figure_of(game, number)
    away = gap_from(figure, x, y, enemy)
    nearness = 1 - away / (mind.weights.open_reach * max(enemy.move, figure.move, ZONE))
    if nearness <= 0:
        return 0.0
    cover = 0
    for place in near_point(game, figure.side, x, y, figure.radius + AT_HAND, figure.number):
        friend = found(game, place)
        cover += int(plan_of(mind, friend).part != Part.SHY and gap(friend, enemy) < away - figure.radius)
    return mind.weights.in_the_open * nearness * max(0.0, 1 - cover / mind.weights.cover)


@compiled
def may_follow(mind: Mind, figure: Figure, friend: Figure) -> bool:
    """Whether a friend has yet to move, and has no job that takes it somewhere else."""
    theirs = plan_of(mind, friend)
    is_bound_elsewhere = theirs.job != Job.FIGHT and theirs.goal != plan_of(mind, figure).goal
    return not friend.acted and not friend.foes and not is_bound_elsewhere


@compiled
def help_at(game: Game, mind: Mind, figure: Figure, x: float, y: float) -> float:
    """The worth of the friends that a model would have about it at a point."""
    worth = 0.0
    for place in near_point(game, figure.side, x, y, LONGEST_MOVE, figure.number):
        friend = found(game, place)
        away = gap_from(figure, x, y, friend)
        share = min(1.0, max(0.0, 2 - away / AT_HAND))
        if AT_HAND < away <= friend.move + 1 and may_follow(mind, figure, friend):
            share = mind.weights.sure_help
        worth += share * talent_of(mind, friend).worth
    return worth


@compiled
def loss_to_mob(game: Game, mind: Mind, figure: Figure, x: float, y: float, near: range) -> float:
    """In the turns to come, to enemies that far outweigh it and its friends.

    With half of its army at hand it has nowhere better to be.
    """
    theirs = 0.0
    for place in near:
        enemy = found(game, place)
        theirs += talent_of(mind, enemy).worth * int(gap_from(figure, x, y, enemy) <= min(MOBBING, enemy.move))
    ours = talent_of(mind, figure).worth
    if theirs <= mind.weights.mob_odds * ours or mind.turns_left < 2:
        return 0.0
    ours += help_at(game, mind, figure, x, y)
    if ours >= mind.worth_left / 2:
        return 0.0
    excess = min(WORST_MOB, max(0.0, theirs / ours - mind.weights.mob_odds))
    return mind.weights.mobbed * excess * plan_of(mind, figure).value


@compiled
def peril_at(game: Game, mind: Mind, figure: Figure, x: float, y: float) -> float:
    """For a hero, a star or a banner. A Champion has none, since it earns its points by fighting."""
    is_costly = traits_of(game, figure).hero or is_star(mind, figure) or figure.banner
    if not is_costly or not mind.weights.peril or models_left(game, mind.side) <= FEW or is_champion(game, figure):
        return 0.0
    loss = loss_to_beasts(game, mind, figure, x, y)
    near = near_point(game, 1 - figure.side, x, y, figure.radius + mind.enemy_move, NOBODY)
    loss += loss_to_worst(game, mind, figure, x, y, near)
    loss += loss_in_the_open(game, mind, figure, x, y)
    loss += loss_to_mob(game, mind, figure, x, y, near)
    return mind.weights.peril * loss
