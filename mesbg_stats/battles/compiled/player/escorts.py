"""Keeping a costly model with its friends as it walks."""

from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ..records.choice import Choice, Deed
from ..records.game import Game
from ..records.mind import Job, Mind, Part, Stance
from ..records.sizes import FAR
from ..records.state import Figure, Phase, Stage
from ..rules.activation import march_of
from ..rules.walking import end_of_path
from ..table.figures import army, figure_of, found, gap, gap_from, is_on_table, model_of, near_point, traits_of, within
from .beast_peril import LONGEST_MOVE
from .judging import is_star, plan_of, talent_of
from .steering import go_towards, step_back
from .study import FAST

AT_HAND = 6.0  # the inches within which a friend that has moved is of help
ELBOW_ROOM = 3.0  # the inches that a follower loses to the bases in its way
WHOLE_ARMY = 0.9  # the share of it that counts as all


@compiled
def is_careful(game: Game, mind: Mind, figure: Figure) -> bool:
    """A star, a hero, a banner, or a rider in an army of foot."""
    traits = traits_of(game, figure)
    if (traits.hero or figure.banner) and mind.weights.lesser_heroes:
        return True
    return is_star(mind, figure) or (traits.mounted and mind.pace < FAST and mind.weights.lone_riders > 0)


@compiled
def may_follow(mind: Mind, figure: Figure, friend: Figure) -> bool:
    """Whether a friend has yet to move, and has no job that takes it somewhere else."""
    theirs = plan_of(mind, friend)
    is_bound_elsewhere = theirs.job != Job.FIGHT and theirs.goal != plan_of(mind, figure).goal
    return not friend.acted and not friend.foes and not is_bound_elsewhere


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
        reach = friend.move + AT_HAND / 3 if may_follow(mind, figure, friend) else AT_HAND
        if not traits_of(game, friend).vehicle:
            ours += talent_of(mind, friend).worth * int(gap_from(figure, x, y, friend) <= reach)
    return theirs / max(1.0, ours) if ours < WHOLE_ARMY * mind.worth_left else 0.0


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
        step_back(game, figure, choice)
        x, y = end_of_path(figure, choice)


@compiled
def share_that_keeps_up(game: Game, hero: Figure, x: float, y: float) -> float:
    """Of those that a hero has called, who must end their moves near it or forgo them."""
    called = 0
    able = 0
    for number in army(game, hero.side):
        friend = figure_of(game, number)
        if friend.leader == hero.number and not friend.acted and not friend.shares_load:
            move = friend.move + march_of(game, friend) * int(friend.marches)
            called += 1
            able += int(gap_from(hero, x, y, friend) <= move + friend.leash - ELBOW_ROOM)
    return able / called if called else 1.0


@compiled
def wait_for_followers(game: Game, mind: Mind, hero: Figure, choice: Choice) -> None:
    """Cut short the walk of a hero that leads a Heroic March or a Heroic Move."""
    if choice.deed != Deed.WALK or not model_of(game, hero).action or game.state.phase != Phase.MOVE:
        return
    x, y = end_of_path(hero, choice)
    while choice.legs and share_that_keeps_up(game, hero, x, y) < mind.weights.keeps_up:
        step_back(game, hero, choice)
        x, y = end_of_path(hero, choice)


@compiled
def company_for(game: Game, mind: Mind, figure: Figure) -> int:
    """The nearest fighter of its own side, for a costly model that is on its own; or NOBODY."""
    is_free = plan_of(mind, figure).job == Job.FIGHT and mind.orders.stance != Stance.HOLD
    if not is_free or not mind.weights.rejoins or not is_careful(game, mind, figure):
        return NOBODY
    nearest = NOBODY
    least = FAR
    for number in army(game, figure.side):
        friend = figure_of(game, number)
        is_fighter = mind.plans[number].job <= Job.HOLD and mind.plans[number].part != Part.SHY
        if is_fighter and is_on_table(friend) and number != figure.number and gap(figure, friend) < least:
            nearest = number
            least = gap(figure, friend)
    return nearest if least > mind.weights.rejoins else NOBODY


@compiled
def rejoin(game: Game, mind: Mind, figure: Figure, choice: Choice) -> bool:
    """For a model that has found no way to the enemy that it dares to take."""
    number = company_for(game, mind, figure)
    if number == NOBODY or figure.move_spent:
        return False
    friend = figure_of(game, number)
    choice.last = True
    return go_towards(game, mind, figure, choice, friend.x, friend.y, min(figure.move_left, gap(figure, friend)), 0.0)
