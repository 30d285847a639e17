"""Choosing the models that go to each goal."""

from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ....combat.compiled.state import has_bit
from ..records.game import Game
from ..records.mind import Goal, Job, Mind, Part, Tactic
from ..records.sizes import FAR
from ..records.state import Figure
from ..table.areas import weight_of
from ..table.figures import army, figure_of, is_on_table, traits_of, within
from ..table.machines import is_beast
from .candidates import propose, take_best
from .goals import is_for_anyone
from .job_worth import cost_of_sending, gain_from_sending, gain_now, is_fit_for, pull_of, turns_to_goal, urgency
from .judging import is_star, plan_of
from .rivals import AT_GRIPS

LONG_WAY = 3.0  # the most turns that a spare model goes, to add to the numbers in a place
SHORTER = 0.5  # the turns that an exchange of jobs must save


@compiled
def give_job(game: Game, mind: Mind, figure: Figure, place: int) -> None:
    goal = mind.goals[place]
    plan = plan_of(mind, figure)
    turns = turns_to_goal(game, mind, goal, figure)
    plan.job = goal.job
    plan.goal = place
    plan.turns_to_go = turns
    plan.job_value = pull_of(mind, goal, figure) * gain_now(game, mind, goal, figure, turns)


@compiled
def is_warriors_work(game: Game, mind: Mind, goal: Goal, hero: Figure, turns: float, most_turns: float) -> bool:
    """A hero does not set out early for a place. For a marker it is weighed against warriors that are further off."""
    if not mind.weights.heroes_stay:
        return False
    if is_for_anyone(goal):
        return turns > mind.weights.on_the_spot and urgency(mind, goal, turns) < 1
    is_beside_it = not turns and not traits_of(game, hero).mounted
    return goal.job == Job.TOUCH and most_turns < FAR and mind.has_warriors and not is_beside_it


@compiled
def is_needed_to_fight(game: Game, mind: Mind, goal: Goal, figure: Figure, turns: float, most_turns: float) -> bool:
    """Until the end is near, a beast holds no place, nor does a shy star. Another goes only if nobody else is found.

    No star leaves a fight for a long walk to a place.
    """
    if is_beast(game, figure):
        slack = mind.weights.beast_runs if goal.job == Job.ESCAPE else mind.weights.beast_settles
        return mind.turns_left > turns + slack
    if traits_of(game, figure).hero and is_warriors_work(game, mind, goal, figure, turns, most_turns):
        return True
    if not is_star(mind, figure) or turns <= mind.weights.on_the_spot:
        return False
    is_a_long_walk = goal.job == Job.HOLD and turns > mind.weights.star_walks
    if is_a_long_walk and len(within(game, 1 - figure.side, figure, figure.move / 2)) > 0:
        return True
    if mind.turns_left <= mind.weights.stars_last:
        return False
    if mind.weights.star_stays and 2 < turns < mind.turns_left - mind.weights.star_stays:
        return True
    return most_turns < FAR or plan_of(mind, figure).part == Part.SHY


@compiled
def may_be_pinned(game: Game, mind: Mind, figure: Figure) -> bool:
    """Whether a goal that needs few models would rest on one that has an enemy at its side."""
    plan = plan_of(mind, figure)
    if not plan.turns_to_go or mind.goals[plan.goal].needed > mind.weights.send_first:
        return False
    return mind.goals[plan.goal].enemies < 1 and len(within(game, 1 - figure.side, figure, AT_GRIPS)) > 0


@compiled
def staff(game: Game, mind: Mind, place: int, most_turns: float) -> None:
    """Give a goal the best of the free models that are within so many turns of it."""
    goal = mind.goals[place]
    mind.candidate_count = 0
    for number in army(game, mind.side):
        figure = figure_of(game, number)
        plan = plan_of(mind, figure)
        if plan.job != Job.FIGHT or not is_on_table(figure):
            continue
        turns = turns_to_goal(game, mind, goal, figure)
        if turns > most_turns or (figure.foes and turns) or not is_fit_for(game, goal, figure):
            continue
        if is_needed_to_fight(game, mind, goal, figure, turns, most_turns):
            continue
        gain = gain_from_sending(game, mind, goal, figure, turns)
        cost = cost_of_sending(game, mind, goal, figure, turns)
        if plan.goal_key == goal.key:
            cost -= mind.weights.loyalty
        if urgency(mind, goal, turns) * gain > cost:  # but urgency is left out of the order, or the furthest would go
            propose(mind, Tactic.JOB, number, (gain - cost) / weight_of(game, figure))
    while mind.candidate_count and goal.wanted > 0.25:
        figure = figure_of(game, take_best(mind)[1])
        give_job(game, mind, figure, place)
        goal.wanted -= weight_of(game, figure) * (1 - mind.weights.pinned * int(may_be_pinned(game, mind, figure)))


@compiled
def has_fallen_short(game: Game, mind: Mind, figure: Figure) -> bool:
    """Whether a model that was to be in its place by now has fled, or has not got there."""
    plan = plan_of(mind, figure)
    if plan.job != Job.HOLD or plan.turns_to_go > 1:
        return False
    return not is_on_table(figure) or turns_to_goal(game, mind, mind.goals[plan.goal], figure) > 0


@compiled
def replace_if_short(game: Game, mind: Mind, last: Figure) -> None:
    """The place of a model that has fallen short goes to the least missed of those that can still get there."""
    if not mind.weights.stand_in or not has_fallen_short(game, mind, last):
        return
    place = plan_of(mind, last).goal
    goal = mind.goals[place]
    best = NOBODY
    most = 0.0
    for number in army(game, mind.side):
        figure = figure_of(game, number)
        plan = plan_of(mind, figure)
        if figure.acted or figure.foes or plan.job > Job.HOLD or plan.goal == place or not is_on_table(figure):
            continue
        turns = turns_to_goal(game, mind, goal, figure)
        if turns > 1 or not is_fit_for(game, goal, figure) or is_needed_to_fight(game, mind, goal, figure, turns, 1.0):
            continue
        gain = gain_now(game, mind, goal, figure, turns)
        cost = cost_of_sending(game, mind, goal, figure, turns)
        if plan.job == Job.HOLD:
            cost += gain_from_sending(game, mind, mind.goals[plan.goal], figure, plan.turns_to_go)
        if gain - cost > most:
            best = number
            most = gain - cost
    if best != NOBODY:
        give_job(game, mind, figure_of(game, best), place)


@compiled
def has_lost_a_runner(game: Game, mind: Mind) -> bool:
    """Whether a model that was on its way to a marker has been charged."""
    for number in army(game, mind.side):
        plan = mind.plans[number]
        if plan.job == Job.TOUCH and plan.turns_to_go > 0 and figure_of(game, number).foes:
            return True
    return False


@compiled
def may_swap(game: Game, mind: Mind, figure: Figure) -> bool:
    job = plan_of(mind, figure).job
    return (job == Job.HOLD or job == Job.TOUCH) and not figure.foes and not traits_of(game, figure).vehicle


@compiled
def swap_if_shorter(game: Game, mind: Mind, figure: Figure, other: Figure) -> None:
    """A long way counts for more than two short ones. Each job keeps its worth."""
    ours = plan_of(mind, figure)
    theirs = plan_of(mind, other)
    our_place = ours.goal
    their_place = theirs.goal
    our_turns = turns_to_goal(game, mind, mind.goals[their_place], figure)
    their_turns = turns_to_goal(game, mind, mind.goals[our_place], other)
    if our_turns + their_turns > ours.turns_to_go + theirs.turns_to_go - SHORTER:
        return
    if is_fit_for(game, mind.goals[their_place], figure) and is_fit_for(game, mind.goals[our_place], other):
        give_job(game, mind, figure, their_place)
        give_job(game, mind, other, our_place)


@compiled
def swap_jobs(game: Game, mind: Mind) -> None:
    """So that models do not cross the table to places that friends are leaving."""
    for number in army(game, mind.side):
        figure = figure_of(game, number)
        if not may_swap(game, mind, figure) or plan_of(mind, figure).turns_to_go < 1:
            continue
        for other_number in army(game, mind.side):
            other = figure_of(game, other_number)
            if may_swap(game, mind, other) and plan_of(mind, other).goal != plan_of(mind, figure).goal:
                if weight_of(game, other) == weight_of(game, figure) and is_star(mind, other) == is_star(mind, figure):
                    swap_if_shorter(game, mind, figure, other)


@compiled
def richest_goal(mind: Mind, but: int) -> int:
    """The goal that pays most for each model and still wants some, but for those with a bit in `but`; or NOBODY."""
    richest = NOBODY
    most = 0.0
    for place in range(mind.goal_count):
        goal = mind.goals[place]
        if goal.wanted > 0.25 and not has_bit(but, place) and goal.worth / goal.needed > most:
            richest = place
            most = goal.worth / goal.needed
    return richest


@compiled
def staff_in_turn(game: Game, mind: Mind, most_needed: float, most_turns: float) -> None:
    """The richest goal first, of those that need no more than so many models."""
    staffed = 0
    place = richest_goal(mind, staffed)
    while place != NOBODY:
        if mind.goals[place].needed <= most_needed:
            staff(game, mind, place, most_turns)
        staffed |= 1 << place
        place = richest_goal(mind, staffed)


@compiled
def staff_goals(game: Game, mind: Mind) -> None:
    """Small goals have first pick. Others take the models that are at hand, and only then send for more.

    Spare models then go to outnumber the enemy by more.
    """
    staff_in_turn(game, mind, mind.weights.send_first, 1.0)
    staff_in_turn(game, mind, mind.weights.send_first, FAR)
    staff_in_turn(game, mind, FAR, 1.0)
    staff_in_turn(game, mind, FAR, FAR)
    if mind.weights.swap_jobs:
        swap_jobs(game, mind)
    if not mind.weights.overwhelm:
        return
    for place in range(mind.goal_count):
        goal = mind.goals[place]
        goal.is_staffed = True
        goal.wanted = mind.weights.overwhelm * goal.enemies if is_for_anyone(goal) else 0.0
    staff_in_turn(game, mind, FAR, 1.0)
    staff_in_turn(game, mind, FAR, LONG_WAY)
