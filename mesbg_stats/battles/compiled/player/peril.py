"""What a hero stands to lose at a point: to a beast, to the worst enemy in reach, and to a mob."""

from ....combat.compiled.compiling import compiled
from ....combat.compiled.odds import duel_chance, tie_share
from ....combat.compiled.records import NOBODY
from ..records.game import Game
from ..records.mind import Job, Mind
from ..records.state import Figure
from ..rules.deployment import is_champion
from ..rules.scoring import models_left
from ..table.figures import along_line, figure_of, found, gap_from, near_point, traits_of
from ..table.geometry import heading
from ..table.machines import is_beast
from .beast_lore import trample_chances
from .judging import dice_against, is_star, plan_of, prospect_of, share_taken, talent_of

LONGEST_MOVE = 12.0
FEW = 3  # the last so many models all fight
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
def loss_to_beasts(game: Game, mind: Mind, figure: Figure, x: float, y: float) -> float:
    if not game.setup.machine_count:
        return 0.0
    chance = 0.0
    for place in near_point(game, 1 - figure.side, x, y, LONGEST_MOVE, NOBODY):
        enemy = found(game, place)
        if is_beast(game, enemy):
            chance += chance_to_come(figure, x, y, enemy) * trample_chances(game, mind, enemy, figure)[1]
    return chance * plan_of(mind, figure).value


@compiled
def loss_to_worst(game: Game, mind: Mind, figure: Figure, x: float, y: float, near: range) -> float:
    """To the worst enemy in reach, with the helpers that friends cannot keep off."""
    worst = NOBODY
    worst_harm = 0.0
    enemies = 0.0
    shares = 0.0
    for place in near:
        enemy = found(game, place)
        chance = chance_to_come(figure, x, y, enemy)
        if chance and not enemy.aboard:
            harm = chance * share_taken(game, mind, enemy, figure, True)
            enemies += chance
            shares += harm
            if harm > worst_harm:
                worst = enemy.number
                worst_harm = harm
    if worst == NOBODY:
        return 0.0
    enemy = figure_of(game, worst)
    friends = len(near_point(game, figure.side, x, y, figure.radius + AT_HAND, figure.number))
    helpers = max(0.0, min(MOST_HELPERS, enemies - 1 - friends / 2))
    share = share_taken(game, mind, enemy, figure, True) + helpers * shares / enemies
    screen = SCREENED if is_screened(game, figure, x, y, enemy) else 1.0
    return screen * chance_to_come(figure, x, y, enemy) * loss_to(game, mind, figure, enemy, helpers, share)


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
    loss += loss_to_mob(game, mind, figure, x, y, near)
    return mind.weights.peril * loss


@compiled
def peril_of_charge(game: Game, mind: Mind, figure: Figure, enemy: Figure) -> float:
    """Beyond that in which the model stands."""
    ux, uy, _ = heading(figure.x - enemy.x, figure.y - enemy.y)
    reach = figure.radius + enemy.radius
    there = peril_at(game, mind, figure, enemy.x + reach * ux, enemy.y + reach * uy)
    return max(0.0, there - plan_of(mind, figure).peril)
