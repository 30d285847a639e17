"""The tactic of a costly fighter that has no charge: it maps the way to a fight, round terrain and its own friends."""

from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ..records.choice import Choice
from ..records.game import Game
from ..records.mind import Job, Mind, Part, Tactic
from ..records.sizes import HAIR
from ..records.state import Figure, Phase
from ..table.areas import depth_in
from ..table.figures import army, figure_of
from ..table.geometry import length
from ..table.unseen import is_in_plain_sight
from .advancing import is_beneath, out_of_reach
from .bodies import range_of_focus
from .candidates import propose
from .judging import plan_of, talent_of
from .maps import along_the_way, draw_circle, mark_goal, measure_map
from .steering import go_towards, stay
from .surroundings import SWEEPS, draw_surroundings

LEFT_BEHIND = 3.0  # the inches round where it last set out from, which it is slow to go back through

# The inches by which an enemy counts as further off
FOR_EACH_FOE = 2.0
BENEATH_IT = 8.0
NOT_HUNTED = 12.0


@compiled
def is_a_seeker(game: Game, mind: Mind, figure: Figure) -> bool:
    plan = plan_of(mind, figure)
    if talent_of(mind, figure).worth < mind.weights.seeker or figure.flies or mind.holds:
        return False
    if figure.number == game.state.leader:  # its followers must end near it
        return False
    is_fighter = plan.part == Part.FRONT or plan.part == Part.RIDER
    return is_fighter and game.state.joined and game.state.phase == Phase.MOVE and mind.turns_left >= 2


@compiled
def propose_seeking(game: Game, mind: Mind, figure: Figure) -> None:
    """One with a place to hold seeks a fight there, if others can hold it meanwhile."""
    plan = plan_of(mind, figure)
    if plan.gap > mind.weights.seek_range or not is_a_seeker(game, mind, figure):
        return
    if plan.job == Job.HOLD:
        if mind.goals[plan.goal].needed > mind.weights.seek_crowd:
            propose(mind, Tactic.SEEK, NOBODY, max(plan.job_value, mind.weights.advance) + 2 * HAIR)
    elif plan.job == Job.FIGHT:
        is_a_stray = is_beneath(game, mind, figure, figure_of(game, plan.nearest))
        if mind.focus == NOBODY or (plan.gap < max(figure.move, range_of_focus(mind)) and not is_a_stray):
            propose(mind, Tactic.SEEK, NOBODY, mind.weights.flank + 2 * HAIR)


@compiled
def distaste_for(game: Game, mind: Mind, figure: Figure, enemy: Figure) -> float:
    plan = plan_of(mind, figure)
    inches = FOR_EACH_FOE * enemy.foes
    if is_beneath(game, mind, figure, enemy):
        inches += BENEATH_IT
    if plan.job == Job.HOLD:
        away = -depth_in(game, mind.goals[plan.goal].area, enemy.x, enemy.y)
        inches += mind.weights.seek_place * max(0.0, away)
    if mind.orders.hunts and mind.orders.marks[enemy.number] <= 0:
        inches += NOT_HUNTED
    return inches


@compiled
def map_the_fighting(game: Game, mind: Mind, figure: Figure) -> None:
    draw_surroundings(game, mind, figure)
    plan = plan_of(mind, figure)
    if length(plan.came_from_x - figure.x, plan.came_from_y - figure.y) > LEFT_BEHIND:
        draw_circle(mind.map, plan.came_from_x, plan.came_from_y, LEFT_BEHIND, mind.weights.seek_back)
    plan.came_from_x = figure.x
    plan.came_from_y = figure.y
    for number in army(game, 1 - figure.side):
        enemy = figure_of(game, number)
        if is_in_plain_sight(game, enemy) and mind.orders.marks[number] >= 0:
            mark_goal(mind.map, enemy.x, enemy.y, distaste_for(game, mind, figure, enemy))
    measure_map(mind.map, SWEEPS)


@compiled
def try_seeking(game: Game, mind: Mind, figure: Figure, choice: Choice) -> bool:
    """If the shortest way is through its friends, it waits behind them for a lane."""
    map_the_fighting(game, mind, figure)
    x, y = along_the_way(mind.map, figure.x, figure.y, figure.move_left)
    x, y = out_of_reach(game, mind, figure, x, y)
    return go_towards(game, mind, figure, choice, x, y, figure.move_left, 0.0) or stay(choice)
