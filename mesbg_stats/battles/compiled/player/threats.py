"""What the enemy could do to a costly model at a point, and the friends that would be there to help it."""

from typing import NamedTuple

from ....combat.compiled.codes import Action
from ....combat.compiled.compiling import compiled, inlined
from ....combat.compiled.odds import duel_chance, tie_share
from ....combat.compiled.records import HIGHEST_STAT, NOBODY
from ....combat.compiled.state import has_bit
from ..records.game import Game
from ..records.mind import Mind
from ..records.state import Figure, Phase
from ..rules.declaring import costs_nothing
from ..table.figures import along_line, found, gap_from, model_of, near_point, stats_of
from ..table.geometry import heading
from ..table.machines import is_beast
from ..table.sight import are_engaged
from .beast_peril import NEXT_TURN
from .judging import dice_against, either_of, is_yet_to_move, lives_of, prospect_of, talent_of

REACH = 1.25  # the Moves over which an enemy's threat fades to nothing
SCREENED = 0.35  # how much an enemy counts that has other bases in its way
SLIGHT = 0.15  # the Wounds below which it is not worth a look whether there are any
UNSURE = 0.5  # and how much such an enemy counts
SECOND_FIGHT = 0.3  # how much one counts now, that could come only by a Heroic Combat
AT_HAND = 5.0  # the inches over which a friend's cover fades
ABOUT = 10.0  # and over which any model's worth does
STRIKING = 2.0  # the Fight that a Heroic Strike is taken to add


class Threat(NamedTuple):
    """What the enemy has about a point."""

    now: float  # the Wounds that a model there can expect in this turn
    later: float  # and from all that are in reach, whether they can come now or not
    worth: float
    deadliest: float  # the most that any one enemy would get the better of it by, as a share of its lives
    unmoved: int  # those in reach that could yet charge it in this turn


@compiled
def is_screened(game: Game, figure: Figure, x: float, y: float, enemy: Figure, margin: float) -> bool:
    """Whether a base is within a margin of the line from a point to an enemy. A model's own foes do not count."""
    ux, uy, _ = heading(enemy.x - x, enemy.y - y)
    far = max(0.0, gap_from(figure, x, y, enemy))
    for place in along_line(game, figure, x, y, ux, uy, far, margin, 0.0):
        other = found(game, place)
        if other.number != enemy.number and not are_engaged(figure, other):
            return True
    return False


@compiled
def fight_with_strike(game: Game, mind: Mind, figure: Figure, enemy: Figure) -> float:
    """The Fight that a model would bring to a duel that matters."""
    fight = prospect_of(game, mind, figure, enemy).fight
    may_strike = has_might(game, figure) and has_bit(stats_of(game, figure).actions, Action.STRIKE)
    if game.state.phase == Phase.FIGHT and figure.number == game.state.active:  # it has called a Heroic Combat instead
        may_strike = False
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
    if not enemy.flies and is_screened(game, figure, x, y, enemy, figure.radius / 2):
        return SCREENED
    return 1.0


@compiled
def has_might(game: Game, figure: Figure) -> bool:
    model = model_of(game, figure)
    return model.might + model.free > 0


@compiled
def chance_to_come_now(game: Game, enemy: Figure) -> float:
    if is_yet_to_move(enemy):
        return 1.0
    return SECOND_FIGHT if has_might(game, enemy) else 0.0


@compiled
def chance_to_strike(game: Game, mind: Mind, enemy: Figure, gets_through: float) -> float:
    """That an enemy in reach comes, in this turn or the next. A Heroic Combat may take it through a screen."""
    if has_might(game, enemy) or costs_nothing(game, enemy, Action.COMBAT):
        gets_through = either_of(gets_through, mind.weights.breaks_through)
    return gets_through * either_of(chance_to_come_now(game, enemy), NEXT_TURN)


@compiled
def edge_over(game: Game, mind: Mind, figure: Figure, enemy: Figure, wounds: float, is_charged: bool) -> float:
    """The share of a model's lives that an enemy takes with so many Wounds, less the share that it loses itself."""
    taken = min(1.0, wounds / lives_of(game, mind, figure))
    if taken < SLIGHT:
        return 0.0
    lost = wounds_from(game, mind, enemy, figure, not is_charged) / lives_of(game, mind, enemy)
    return max(0.0, taken - lost)


@compiled
def threat_at(game: Game, mind: Mind, figure: Figure, x: float, y: float, target: int) -> Threat:
    """For a model that has charged a target there, or NOBODY. A beast's trampling is reckoned apart."""
    now = 0.0
    later = 0.0
    worth = 0.0
    deadliest = 0.0
    unmoved = 0
    for place in near_point(game, 1 - figure.side, x, y, figure.radius + max(ABOUT, REACH * mind.enemy_move), NOBODY):
        enemy = found(game, place)
        away = gap_from(figure, x, y, enemy)
        worth += talent_of(mind, enemy).worth * fading(away, ABOUT)
        if not enemy.move or away >= REACH * enemy.move or enemy.aboard or is_beast(game, enemy):
            continue
        by_charging = wounds_from(game, mind, figure, enemy, True)
        wounds = by_charging * fading(away, REACH * enemy.move)
        if enemy.number == target:
            by_standing = wounds_from(game, mind, figure, enemy, False)
            now += by_standing
            if not enemy.foes:
                deadliest = max(deadliest, edge_over(game, mind, figure, enemy, by_standing, False))
        elif away < enemy.move:
            gets_through = share_that_gets_through(game, figure, x, y, enemy, by_charging)
            wounds *= gets_through
            now += wounds * chance_to_come_now(game, enemy)
            edge = edge_over(game, mind, figure, enemy, by_charging, True)
            if edge > deadliest:
                deadliest = max(deadliest, edge * chance_to_strike(game, mind, enemy, gets_through))
            unmoved += int(is_yet_to_move(enemy))
        later += wounds
    return Threat(now, later, worth, deadliest, unmoved)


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
