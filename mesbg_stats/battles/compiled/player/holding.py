"""Whether an army stands and shoots, or advances."""

from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ..records.game import Game
from ..records.mind import Mind, Stance
from ..records.scenario import Arrival
from ..records.sizes import NIGHT_SIGHT
from ..records.state import Place
from ..table.figures import army, everyone, figure_of, gap, is_on_table, model_of, nearest_enemy, traits_of
from .goals import mean_move
from .judging import reach_of_shot, talent_of
from .study import BOWSHOT, FAST

WELL_WITHIN = 1.0  # inches
COMING_ON = 2 / 3  # the Moves by which the enemy is expected to be nearer, when the shots are taken


@compiled
def is_pressed(game: Game, mind: Mind) -> bool:
    """Whether the enemy has got in among an army, starts at its front, or has caught up with its riders."""
    may_be_pressed = game.state.joined or game.state.turn == 1 or mind.pace >= FAST
    if not may_be_pressed or not mind.weights.hold_gap:
        return False
    for number in army(game, mind.side):
        figure = figure_of(game, number)
        nearest = nearest_enemy(game, figure) if is_on_table(figure) else NOBODY
        if nearest != NOBODY and gap(figure, figure_of(game, nearest)) <= mind.weights.hold_gap:
            return True
    return False


@compiled
def firepower(game: Game, mind: Mind, side: int) -> float:
    """The share of the enemy's Wounds that a side's bows would take in a turn."""
    wounds = 0
    shooting = 0.0
    for number in everyone(game):
        figure = figure_of(game, number)
        reach = traits_of(game, figure).range
        if figure.place > Place.ON_TABLE:
            continue
        if figure.side != side:
            wounds += model_of(game, figure).wounds
        elif reach >= BOWSHOT:
            shooting += talent_of(mind, figure).shot * (NIGHT_SIGHT if game.scenario.night else reach) / 24
    return shooting / max(1, wounds)


@compiled
def bows_in_range(game: Game, mind: Mind, moves: float) -> int:
    """Those that would have the nearest enemy well within range, if it came on by so many Moves."""
    count = 0
    for number in army(game, mind.side):
        figure = figure_of(game, number)
        is_archer = is_on_table(figure) and traits_of(game, figure).range >= BOWSHOT
        nearest = nearest_enemy(game, figure) if is_archer else NOBODY
        if nearest != NOBODY:
            enemy = figure_of(game, nearest)
            count += int(gap(figure, enemy) - moves * enemy.move < reach_of_shot(game, figure) - WELL_WITHIN)
    return count


@compiled
def has_few_shots(game: Game, mind: Mind) -> bool:
    """Whether most of the bows that are in range found nothing to shoot at in the last turn."""
    return game.state.turn > mind.first_turn and mind.shots < mind.weights.few_shots * bows_in_range(game, mind, 0.0)


@compiled
def outshoots(mind: Mind, ours: float, theirs: float) -> bool:
    return ours >= max(mind.weights.telling, mind.weights.outshoots * theirs)


@compiled
def would_hold(game: Game, mind: Mind, ours: float, theirs: float) -> bool:
    """An army that is free to choose holds while it far outshoots the enemy, and has something to shoot at.

    Riders need less of an edge, since they can keep their distance.
    """
    state = game.state
    if state.turn < mind.orders.skirmish_until:
        return True
    if mind.orders.stance != Stance.FREE:
        return mind.orders.stance == Stance.HOLD
    if state.turn > mind.weights.patience or state.turn > state.sides[mind.side].last_shot + 2:
        return False
    if mind.pace >= FAST > mean_move(game, 1 - mind.side):
        ours *= 1 + mind.weights.riders_skirmish
    if not outshoots(mind, ours, theirs) or game.scenario.arrival != Arrival.DEPLOYED:
        return False
    if mind.weights.closes_in and not bows_in_range(game, mind, COMING_ON):
        return False
    return not is_pressed(game, mind) and not has_few_shots(game, mind)
