"""Keeping a costly model with its friends, and out of a crowd that would overrun it."""

from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ..records.choice import Choice, Deed
from ..records.game import Game
from ..records.mind import Job, Mind, Part, Stance, Tactic
from ..records.state import Figure, Stage
from ..rules.deployment import is_champion
from ..rules.walking import end_of_path
from ..table.figures import BOTH, figure_of, found, gap_from, near_point, traits_of, within
from ..table.geometry import length
from ..table.machines import is_beast
from .candidates import propose
from .judging import is_star, plan_of, talent_of
from .peril import LONGEST_MOVE, is_too_perilous
from .steering import cut_back, go_towards, trim_path
from .study import FAST

AT_HAND = 6.0  # the inches within which a friend that has moved is of help
CLOSE = 4.0  # and those within which it is sure to be
MOBBING = 7.0  # the most inches from which an enemy joins a mob
MOST_EXCESS = 2.0
STEP_BACK = 1.5
LESS_EXPOSED = 0.75
WHOLE_ARMY = 0.9  # the share of it that counts as all


@compiled
def is_careful(game: Game, mind: Mind, figure: Figure) -> bool:
    """A star, a hero, or a rider in an army of foot."""
    traits = traits_of(game, figure)
    if traits.hero and mind.weights.lesser_heroes:
        return True
    return is_star(mind, figure) or (traits.mounted and mind.pace < FAST and mind.weights.lone_riders > 0)


@compiled
def exposure_at(game: Game, mind: Mind, figure: Figure, x: float, y: float) -> float:
    """How many times the enemies that could charge a point outweigh a model there, with the friends that could be near.

    It is 0 with its whole army at hand, since there is then nobody to wait for.
    """
    theirs = 0.0
    for place in near_point(game, 1 - figure.side, x, y, LONGEST_MOVE, NOBODY):
        enemy = found(game, place)
        if enemy.has_zone:
            theirs += talent_of(mind, enemy).worth * int(gap_from(figure, x, y, enemy) <= enemy.move)
    if not theirs:
        return 0.0
    ours = talent_of(mind, figure).worth
    for place in near_point(game, figure.side, x, y, LONGEST_MOVE, figure.number):
        friend = found(game, place)
        reach = AT_HAND if friend.acted else friend.move + AT_HAND / 3
        if not traits_of(game, friend).vehicle:
            ours += talent_of(mind, friend).worth * int(gap_from(figure, x, y, friend) <= reach)
    return theirs / max(1.0, ours) if ours < WHOLE_ARMY * mind.worth_left else 0.0


@compiled
def overrun_cost(game: Game, mind: Mind, figure: Figure, x: float, y: float) -> float:
    """What a costly model risks at a point where the enemy far outweighs it. Nothing is feared in the last turn."""
    if not is_careful(game, mind, figure) or not mind.weights.overrun or mind.turns_left < 2:
        return 0.0
    excess = min(MOST_EXCESS, max(0.0, exposure_at(game, mind, figure, x, y) - 1))
    return mind.weights.overrun * excess * plan_of(mind, figure).value


@compiled
def propose_falling_back(game: Game, mind: Mind, figure: Figure) -> None:
    """One that would be overrun where it stands makes for its army, if that is somewhere else."""
    plan = plan_of(mind, figure)
    if plan.gap > LONGEST_MOVE or plan.job > Job.HOLD or mind.orders.stance == Stance.ADVANCE:
        return
    if is_champion(game, figure):
        return
    if length(mind.army_x - figure.x, mind.army_y - figure.y) > AT_HAND:
        cost = overrun_cost(game, mind, figure, figure.x, figure.y)
        if cost:
            propose(mind, Tactic.FALL_BACK, NOBODY, cost)


@compiled
def try_falling_back(game: Game, mind: Mind, figure: Figure, choice: Choice) -> bool:
    """Only if that leaves it much less exposed."""
    if not go_towards(game, mind, figure, choice, mind.army_x, mind.army_y, figure.move_left, 0.0):
        return False
    x, y = end_of_path(figure, choice)
    here = exposure_at(game, mind, figure, figure.x, figure.y)
    return exposure_at(game, mind, figure, x, y) < max(1.0, LESS_EXPOSED * here)


@compiled
def odds_alone(game: Game, mind: Mind, figure: Figure, x: float, y: float) -> float:
    """As `exposure_at`, but for the next turn too: enemies that are engaged count, and friends in full only if close.

    It is 0 with half of its army at hand.
    """
    ours = talent_of(mind, figure).worth
    theirs = 0.0
    for place in near_point(game, BOTH, x, y, LONGEST_MOVE, figure.number):
        other = found(game, place)
        away = gap_from(figure, x, y, other)
        if other.side != figure.side and away <= min(MOBBING, other.move):
            theirs += talent_of(mind, other).worth
        elif other.side == figure.side and away <= CLOSE:
            ours += talent_of(mind, other).worth
        elif other.side == figure.side and not other.acted and not other.foes and away <= other.move + 1:
            ours += mind.weights.sure_help * talent_of(mind, other).worth
        elif other.side == figure.side and away < MOBBING + 1:
            ours += talent_of(mind, other).worth * (MOBBING + 1 - away) / (MOBBING + 1 - CLOSE)
    return theirs / ours if ours < mind.worth_left / 2 else 0.0


@compiled
def is_rash(game: Game, mind: Mind, figure: Figure, choice: Choice) -> bool:
    """Whether a move would take a star away from its friends, and leave it alone among far more enemies."""
    if not mind.weights.rash or not is_star(mind, figure) or mind.turns_left < 2 or figure.must_charge:
        return False
    if choice.deed == Deed.CHARGE and is_beast(game, figure_of(game, choice.target)):
        return False  # friends count on its Strength
    x, y = end_of_path(figure, choice)
    if length(x - figure.x, y - figure.y) < AT_HAND / 2 or plan_of(mind, figure).job > Job.TOUCH:
        return False
    there = odds_alone(game, mind, figure, x, y)
    return there > mind.weights.rash and there > odds_alone(game, mind, figure, figure.x, figure.y)


@compiled
def stop_short(game: Game, mind: Mind, figure: Figure, choice: Choice) -> None:
    """Cut a walk back until it is neither rash nor too perilous."""
    while choice.deed == Deed.WALK and choice.legs:
        if not is_rash(game, mind, figure, choice) and not is_too_perilous(game, mind, figure, choice):
            return
        cut_back(figure, choice, STEP_BACK)
        trim_path(game, figure, choice)
        choice.last = True


@compiled
def wait_for_friends(game: Game, mind: Mind, figure: Figure, choice: Choice) -> None:
    """Cut a walk short. A fighter that is exposed where it stands, or a model that has no time to lose, goes on."""
    if not is_careful(game, mind, figure) or choice.deed != Deed.WALK or not mind.weights.outrun:
        return
    is_in_a_hurry = mind.turns_left < 2 or mind.orders.stance == Stance.ADVANCE
    plan = plan_of(mind, figure)
    is_far_off = plan.job == Job.TOUCH and plan.turns_to_go > 1 and mind.weights.errand_waits > 0
    if is_in_a_hurry or (plan.job > Job.HOLD and not is_far_off) or figure.leader != NOBODY:
        return
    x, y = end_of_path(figure, choice)
    most = 1 / mind.weights.outrun
    if not len(within(game, figure.side, figure, LONGEST_MOVE)):  # there is nobody to wait for
        most *= mind.weights.forlorn
    if exposure_at(game, mind, figure, x, y) <= most:
        return
    here = exposure_at(game, mind, figure, figure.x, figure.y)
    if here > most and plan.part != Part.SHY and game.state.stage != Stage.ARRIVALS:
        return
    while choice.legs and exposure_at(game, mind, figure, x, y) > max(most, here):
        cut_back(figure, choice, STEP_BACK)
        trim_path(game, figure, choice)
        x, y = end_of_path(figure, choice)
    choice.last = True
