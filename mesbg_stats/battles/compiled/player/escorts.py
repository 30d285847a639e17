"""Keeping a costly model from walking on ahead of its friends, into the enemy's reach."""

from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ..records.choice import Choice, Deed
from ..records.game import Game
from ..records.mind import Job, Mind, Stance
from ..records.state import Figure
from ..rules.walking import end_of_path
from ..table.figures import BOTH, army, figure_of, found, gap_from, is_on_table, near_point
from .judging import is_star, plan_of, talent_of
from .paths import cut_back, trim_path

LONGEST_MOVE = 12.0
AT_HAND = 6.0  # the inches within which a friend that has moved is of help
STEP_BACK = 1.5
WHOLE_ARMY = 0.9  # the share of it that counts as all


@compiled
def worth_on_table(game: Game, mind: Mind) -> float:
    worth = 0.0
    for number in army(game, mind.side):
        if is_on_table(figure_of(game, number)):
            worth += talent_of(mind, figure_of(game, number)).worth
    return worth


@compiled
def is_exposed_at(game: Game, mind: Mind, figure: Figure, x: float, y: float) -> bool:
    """Whether the enemies that could charge a point outweigh a model there, with the friends that could be near.

    It is never so with its whole army at hand, since there is then nobody to wait for.
    """
    ours = talent_of(mind, figure).worth
    theirs = 0.0
    for place in near_point(game, BOTH, x, y, LONGEST_MOVE, figure.number):
        other = found(game, place)
        away = gap_from(figure, x, y, other)
        if other.side != figure.side and other.has_zone and away <= other.move:
            theirs += talent_of(mind, other).worth
        elif other.side == figure.side and away <= (AT_HAND if other.acted else other.move + AT_HAND / 2):
            ours += talent_of(mind, other).worth
    return ours < mind.weights.outrun * theirs and ours < WHOLE_ARMY * worth_on_table(game, mind)


@compiled
def wait_for_friends(game: Game, mind: Mind, figure: Figure, choice: Choice) -> None:
    """Cut a walk short. A model that is exposed where it stands, or that has no time to lose, goes on."""
    if not is_star(mind, figure) or choice.deed != Deed.WALK or not mind.weights.outrun:
        return
    is_in_a_hurry = mind.turns_left < 2 or mind.orders.stance == Stance.ADVANCE
    if is_in_a_hurry or plan_of(mind, figure).job > Job.HOLD or figure.leader != NOBODY:
        return
    x, y = end_of_path(figure, choice)
    if not is_exposed_at(game, mind, figure, x, y) or is_exposed_at(game, mind, figure, figure.x, figure.y):
        return
    while choice.legs and is_exposed_at(game, mind, figure, x, y):
        cut_back(figure, choice, STEP_BACK)
        trim_path(game, figure, choice)
        x, y = end_of_path(figure, choice)
    choice.last = True
