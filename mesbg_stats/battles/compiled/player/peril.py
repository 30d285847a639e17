"""The chance that a costly model falls at a point, in this turn or the next; and what that counts against it.

The formula and its constants were fitted to the fates of heroes in self-play: see docs/player.md.
"""

from math import sqrt
from typing import NamedTuple

from ....combat.compiled.codes import Action
from ....combat.compiled.compiling import compiled, inlined
from ....combat.compiled.odds import duel_chance, tie_share
from ....combat.compiled.records import HIGHEST_STAT, NOBODY
from ....combat.compiled.state import has_bit
from ..records.game import Game
from ..records.mind import Mind, Part
from ..records.state import Figure
from ..rules.deployment import is_champion
from ..table.figures import along_line, found, gap_from, model_of, near_point, stats_of, traits_of
from ..table.geometry import heading
from ..table.machines import is_beast
from .beast_peril import loss_to_beasts
from .judging import dice_against, fights_to_the_last, is_star, lives_of, plan_of, prospect_of, talent_of

REACH = 1.25  # the Moves over which an enemy's threat fades to nothing
SCREENED = 0.35  # how much an enemy counts that has other bases in its way
SLIGHT = 0.15  # the Wounds below which it is not worth a look whether there are any
UNSURE = 0.5  # and how much such an enemy counts
SECOND_FIGHT = 0.3  # how much one counts now, that could come only by a Heroic Combat
AT_HAND = 5.0  # the inches over which a friend's cover fades
ABOUT = 10.0  # and over which any model's worth does
EVENING = 60.0  # in army points: added to both sides' worth, so that a few models do not count as a mob
UNSEEN = 0.25  # the Wounds that come from where nobody looked: shots, spells and Hurls
STRIKING = 2.0  # the Fight that a Heroic Strike is taken to add
SCALE = 2.5


class Threat(NamedTuple):
    """What the enemy has about a point."""

    now: float  # the Wounds that a model there can expect in this turn
    later: float  # and from all that are in reach, whether they can come now or not
    worth: float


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
    return min(HIGHEST_STAT, fight + STRIKING) if may_strike else fight


@compiled
def wounds_from(game: Game, mind: Mind, figure: Figure, enemy: Figure, is_charged: bool) -> float:
    """Those that a model can expect to take in one combat with an enemy."""
    dice = dice_against(game, mind, figure, enemy, not is_charged)
    enemy_dice = dice_against(game, mind, enemy, figure, is_charged)
    ties = tie_share(fight_with_strike(game, mind, enemy, figure), fight_with_strike(game, mind, figure, enemy))
    prospect = prospect_of(game, mind, enemy, figure)
    harm = prospect.dares * prospect.charge_harm if is_charged else prospect.harm
    return duel_chance(enemy_dice, dice, ties) * harm


@inlined
def fading(inches: float, over: float) -> float:
    """From 1 at no distance, to 0 at so many inches."""
    return max(0.0, 1 - max(0.0, inches) / over)


@compiled
def share_that_gets_through(game: Game, figure: Figure, x: float, y: float, enemy: Figure, wounds: float) -> float:
    if wounds < SLIGHT:
        return UNSURE
    if not enemy.flies and is_screened(game, figure, x, y, enemy):
        return SCREENED
    return 1.0


@compiled
def chance_to_come_now(game: Game, enemy: Figure) -> float:
    if enemy.has_zone and not enemy.acted:
        return 1.0
    model = model_of(game, enemy)
    return SECOND_FIGHT if model.might + model.free else 0.0


@compiled
def threat_at(game: Game, mind: Mind, figure: Figure, x: float, y: float, target: int) -> Threat:
    """For a model that has charged a target there, or NOBODY. A beast's trampling is reckoned apart."""
    now = 0.0
    later = 0.0
    worth = 0.0
    for place in near_point(game, 1 - figure.side, x, y, figure.radius + max(ABOUT, REACH * mind.enemy_move), NOBODY):
        enemy = found(game, place)
        away = gap_from(figure, x, y, enemy)
        worth += talent_of(mind, enemy).worth * fading(away, ABOUT)
        if not enemy.move or away >= REACH * enemy.move or enemy.aboard or is_beast(game, enemy):
            continue
        wounds = wounds_from(game, mind, figure, enemy, True) * fading(away, REACH * enemy.move)
        if enemy.number == target:
            now += wounds_from(game, mind, figure, enemy, False)
        elif away < enemy.move:
            wounds *= share_that_gets_through(game, figure, x, y, enemy, wounds)
            now += wounds * chance_to_come_now(game, enemy)
        later += wounds
    return Threat(now, later, worth)


@compiled
def help_at(game: Game, mind: Mind, figure: Figure, x: float, y: float) -> tuple[float, float]:
    """The friends that are at hand, and the worth of those about. Both count the model itself."""
    friends = 1.0
    worth = talent_of(mind, figure).worth
    for place in near_point(game, figure.side, x, y, figure.radius + ABOUT, figure.number):
        friend = found(game, place)
        away = gap_from(figure, x, y, friend)
        friends += fading(away, AT_HAND)
        worth += talent_of(mind, friend).worth * fading(away, ABOUT)
    return friends, worth


@compiled
def chance_to_fall(game: Game, mind: Mind, figure: Figure, x: float, y: float, target: int) -> float:
    threat = threat_at(game, mind, figure, x, y, target)
    if not threat.later:
        return 0.0
    friends, worth = help_at(game, mind, figure, x, y)
    lives = lives_of(game, mind, figure)
    outweighed = (threat.worth + EVENING) / (worth + EVENING) / friends
    odds = SCALE * (threat.now + UNSEEN) / lives
    odds *= sqrt(sqrt(threat.later / lives))
    odds *= sqrt(outweighed)
    odds *= 1 + mind.weights.mobbed * max(0.0, outweighed - 1)  # alone, it would be surrounded
    return odds / (1 + odds)


@compiled
def minds_peril(game: Game, mind: Mind, figure: Figure) -> bool:
    """A hero, a star, a banner or a carrier does. A Champion does not, since it earns its points by fighting."""
    if not mind.weights.peril or fights_to_the_last(game, mind, figure) or is_champion(game, figure):
        return False
    return traits_of(game, figure).hero or is_star(mind, figure) or figure.banner or figure.carries > 0


@compiled
def peril_at(game: Game, mind: Mind, figure: Figure, x: float, y: float, target: int) -> float:
    """In army points. It goes by the square of the chance, since a small risk is the price of any fighting."""
    if not minds_peril(game, mind, figure):
        return 0.0
    weights = mind.weights
    plan = plan_of(mind, figure)
    value = plan.value + weights.peril_stake * weights.victory_point * plan.stake
    if figure.banner and not traits_of(game, figure).hero:
        value *= weights.banner_peril
    elif plan.part == Part.SHY and traits_of(game, figure).hero:
        value *= weights.shy_peril
    if not mind.has_warriors and not figure.carries:
        value *= weights.band_peril
    chance = chance_to_fall(game, mind, figure, x, y, target)
    return weights.peril * chance * chance * value + weights.beast_peril * loss_to_beasts(game, mind, figure, x, y)
