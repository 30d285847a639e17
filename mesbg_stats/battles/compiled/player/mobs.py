"""What a costly model stands to lose, if the enemies that have yet to move all pile in on it."""

from math import pi
from typing import NamedTuple

from ....combat.compiled.compiling import compiled
from ....combat.compiled.odds import duel_chance, tie_share
from ....combat.compiled.records import NOBODY
from ..records.game import Game
from ..records.mind import Job, Mind, Part
from ..records.state import Figure
from ..table.figures import figure_of, found, gap_from, near_point
from ..table.machines import is_beast
from .judging import dice_against, is_yet_to_move, lives_of, plan_of, prospect_of
from .threats import ABOUT, fight_with_strike, share_that_gets_through, wounds_from

AT_ITS_SIDE = 1.5  # the inches within which a friend leaves no room for an enemy
ENOUGH_TO_TRAP = 3.0  # enemies that can choose their places


class Mob(NamedTuple):
    """Each enemy counts by its chance to get there."""

    size: float
    dice: float  # in a duel
    harm: float  # the Wounds that it would deal by winning that
    ringleader: int  # the one that is most to be feared, or NOBODY


@compiled
def guards_at(game: Game, mind: Mind, figure: Figure, x: float, y: float) -> int:
    """The friends that would be at a model's side at a point, or are free to go there. Each keeps one enemy off."""
    guards = 0
    for place in near_point(game, figure.side, x, y, figure.radius + ABOUT, figure.number):
        friend = found(game, place)
        plan = plan_of(mind, friend)
        is_free = is_yet_to_move(friend) and plan.job <= Job.HOLD and plan.part != Part.SHY
        guards += int(gap_from(figure, x, y, friend) <= (friend.move if is_free else AT_ITS_SIDE))
    return guards


@compiled
def mob_at(game: Game, mind: Mind, figure: Figure, x: float, y: float, target: int) -> Mob:
    """For a model that has charged a target there, or NOBODY."""
    size = 0.0
    dice = 0.0
    harm = 0.0
    most = 0.0
    ringleader = NOBODY
    for place in near_point(game, 1 - figure.side, x, y, figure.radius + mind.enemy_move, target):
        enemy = found(game, place)
        if not is_yet_to_move(enemy) or gap_from(figure, x, y, enemy) >= enemy.move or is_beast(game, enemy):
            continue
        prospect = prospect_of(game, mind, enemy, figure)
        wounds = wounds_from(game, mind, figure, enemy, True)
        joins = prospect.dares * share_that_gets_through(game, figure, x, y, enemy, wounds)
        size += joins
        dice += joins * dice_against(game, mind, enemy, figure, True)
        harm += joins * prospect.charge_harm
        if joins * wounds >= most:
            most = joins * wounds
            ringleader = enemy.number
    return Mob(size, dice, harm, ringleader)


@compiled
def lost_to_mob(game: Game, mind: Mind, figure: Figure, x: float, y: float, target: int, unmoved: int) -> float:
    """As a share of its lives, with so many enemies in reach. One enemy alone is no mob."""
    guards = guards_at(game, mind, figure, x, y)
    if unmoved - guards <= 1:
        return 0.0
    mob = mob_at(game, mind, figure, x, y, target)
    if mob.size - guards <= 1:
        return 0.0
    ringleader = figure_of(game, mob.ringleader)
    room = pi * (figure.radius + ringleader.radius) / ringleader.radius - 1
    joiners = max(1.0, min(mob.size, room) - guards)
    share = joiners / mob.size
    fight = fight_with_strike(game, mind, figure, ringleader)
    ties = tie_share(fight_with_strike(game, mind, ringleader, figure), fight)
    loses = duel_chance(share * mob.dice, dice_against(game, mind, figure, ringleader, False), ties)
    trapped = min(1.0, joiners / ENOUGH_TO_TRAP)
    taken = min(1.0, share * mob.harm * (1 + trapped) / lives_of(game, mind, figure))
    return loses * taken * (1 - 1 / joiners)
