"""Who moves next, and what it does: each tactic proposes candidates, and the best that has a path is chosen."""

from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NO_LIMIT, NOBODY
from ..records.choice import Choice, Deed
from ..records.game import Game
from ..records.mind import Job, Mind, Part, Tactic
from ..records.sizes import FAR, HAIR, ZONE
from ..records.state import Figure, Phase, Stage
from ..rules.activation import may_activate
from ..rules.casting import may_cast
from ..rules.walking import end_of_path
from ..table.figures import figure_of, gap, nearest_enemy, traits_of
from ..table.geometry import length
from ..table.machines import is_crew
from .advancing import (
    keep_the_charge,
    propose_flanks,
    propose_marching_on,
    try_advance,
    try_flank,
    try_leading,
    try_marching_on,
)
from .archery import standing_shot, try_skirmish
from .arriving import blocks_the_way_in, clear_the_way_in
from .bodies import survey
from .candidates import propose, take_best
from .carrying import follow_bearer, propose_picking_up
from .charges import is_choosy, propose_charges, risk_of_charge, try_charge
from .driving import steer
from .duties import choose_duty
from .errands import go_touch, try_job
from .escorts import company_for, is_careful, rejoin, wait_for_followers, wait_for_friends
from .fleeing import dodge, propose_getting_away, propose_refuges, stop_short, try_getting_away
from .gunnery import raid, serve
from .hunting import propose_hunts, try_hunting
from .jobs import give_carrier_a_job, plan_turn
from .judging import plan_of
from .lanes import ends_in_lane, step_aside
from .peril import peril_at
from .places import throws_away_its_place
from .rallying import propose_rallying, try_rallying
from .seeking import propose_seeking, try_seeking
from .shelter import propose_shelter, try_shelter
from .spells import choose_spell
from .staffing import has_lost_a_runner, replace_if_short
from .steering import stay
from .supports import peril_of_post, propose_posts, propose_supports, try_post, try_support
from .traffic import lets_others_go_first

TRIES = 3  # the charges and supports that a plain warrior seeks a path for


@compiled
def choose_activation(game: Game, mind: Mind, choice: Choice) -> bool:
    state = game.state
    moment = 100 * state.turn + state.stage
    if mind.surveyed_at != moment:
        mind.surveyed_at = moment
        moves_second = state.stage == Stage.ACTIVATIONS and state.priority != mind.side
        if moves_second and mind.goal_count:
            if mind.turns_left <= mind.weights.replan or (mind.weights.new_runners and has_lost_a_runner(game, mind)):
                plan_turn(game, mind)
        survey(game, mind)
    elif mind.last_active != NOBODY:
        replace_if_short(game, mind, figure_of(game, mind.last_active))
    mind.last_active = NOBODY
    choice.shouts = True
    roster = game.setup.rosters[mind.side]
    if state.stage == Stage.HEROIC_MOVES:
        mind.queue_at = roster.first
    while mind.queue_at < roster.last:
        figure = figure_of(game, mind.queue[mind.queue_at])
        is_ready = may_activate(game, figure)
        if is_ready and state.stage == Stage.ACTIVATIONS and lets_others_go_first(game, mind, figure):
            continue
        mind.queue_at += 1
        if is_ready:
            choice.model = figure.number
            mind.last_active = figure.number
            return True
    mind.queue_at = roster.first
    return False


@compiled
def blank(choice: Choice) -> None:
    choice.passes = False
    choice.model = NOBODY
    choice.target = NOBODY
    choice.mark = NOBODY
    choice.bearer = NOBODY
    choice.legs = 0
    choice.last = True
    choice.leaves = False
    choice.shields = False
    choice.at_mount = False
    choice.duel_might = NO_LIMIT
    choice.strike_might = NO_LIMIT


@compiled
def propose_moves(game: Game, mind: Mind, figure: Figure) -> None:
    plan = plan_of(mind, figure)
    shot = standing_shot(game, mind, figure) if game.state.phase == Phase.MOVE else 0.0
    mind.candidate_count = 0
    plan.peril = peril_at(game, mind, figure, figure.x, figure.y, NOBODY)
    propose_charges(game, mind, figure)
    if figure.must_charge:
        return
    propose_getting_away(mind, figure)
    if figure.number == game.state.leader and game.state.phase == Phase.MOVE:
        propose(mind, Tactic.LEAD, NOBODY, mind.weights.flank + 4 * HAIR)
        if plan.job == Job.FIGHT:
            return
    if shot:
        propose(mind, Tactic.SHOOT, NOBODY, shot)
    if plan.job != Job.FIGHT:
        propose(mind, Tactic.JOB, NOBODY, max(plan.job_value, shot + HAIR, mind.weights.advance + HAIR))
    if not figure.carries or plan.part != Part.SHY:
        propose_supports(game, mind, figure)
        propose_posts(game, mind, figure)
    propose_flanks(game, mind, figure)
    propose_marching_on(game, mind, figure)
    propose_seeking(game, mind, figure)
    propose_picking_up(game, mind, figure)
    propose_shelter(game, mind, figure)
    propose_rallying(game, mind, figure)
    propose_hunts(game, mind, figure)
    propose(mind, Tactic.ADVANCE, NOBODY, mind.weights.advance)
    if is_careful(game, mind, figure):
        propose(mind, Tactic.REJOIN, NOBODY, mind.weights.advance - HAIR)


@compiled
def try_candidate(game: Game, mind: Mind, figure: Figure, choice: Choice, tactic: int, target: int) -> bool:
    if tactic == Tactic.CHARGE:
        return try_charge(game, mind, figure, choice, figure_of(game, target))
    if tactic == Tactic.SUPPORT:
        return try_support(game, mind, figure, choice, figure_of(game, target))
    if tactic == Tactic.POST:
        return try_post(game, mind, figure, choice, figure_of(game, target))
    if tactic == Tactic.SHOOT:
        return try_skirmish(game, mind, figure, choice)
    if tactic == Tactic.JOB:
        return try_job(game, mind, figure, choice)
    if tactic == Tactic.PICK_UP:
        return go_touch(game, mind, figure, choice, target)
    if tactic == Tactic.FLANK:
        return try_flank(game, mind, figure, choice, target)
    if tactic == Tactic.SHELTER:
        return try_shelter(game, mind, figure, choice)
    if tactic == Tactic.RALLY:
        return try_rallying(game, mind, figure, choice, target)
    if tactic == Tactic.MARCH_ON:
        return try_marching_on(game, mind, figure, choice)
    if tactic == Tactic.GET_AWAY:
        return try_getting_away(game, mind, figure, choice, target)
    if tactic == Tactic.LEAD:
        return try_leading(game, mind, figure, choice)
    if tactic == Tactic.SEEK:
        return try_seeking(game, mind, figure, choice)
    if tactic == Tactic.HUNT:
        return try_hunting(game, mind, figure, choice, figure_of(game, target))
    if tactic == Tactic.REJOIN:
        return rejoin(game, mind, figure, choice)
    return try_advance(game, mind, figure, choice)


@compiled
def take_care(game: Game, mind: Mind, figure: Figure, choice: Choice, tactic: int) -> None:
    """Cut a walk short, if it would take a model too far from its friends or too near to the enemy."""
    is_going_on = tactic in (Tactic.JOB, Tactic.FLANK, Tactic.ADVANCE, Tactic.SEEK, Tactic.HUNT)
    if is_going_on:
        keep_the_charge(game, mind, figure, choice)
        wait_for_friends(game, mind, figure, choice)
        wait_for_followers(game, mind, figure, choice)
    if is_going_on or tactic in (Tactic.LEAD, Tactic.MARCH_ON, Tactic.REJOIN):
        stop_short(game, mind, figure, choice)


@compiled
def is_fruitless(game: Game, mind: Mind, figure: Figure, choice: Choice, tactic: int) -> bool:
    """Whether so little is left of a walk that the next candidate should be tried."""
    if choice.deed != Deed.WALK or not choice.last:
        return False
    x, y = end_of_path(figure, choice)
    inches = length(x - figure.x, y - figure.y)
    if tactic == Tactic.HUNT:
        return inches < figure.move / 2
    return tactic == Tactic.ADVANCE and inches < ZONE and company_for(game, mind, figure) != NOBODY


@compiled
def choose_step(game: Game, mind: Mind, figure: Figure, choice: Choice) -> bool:
    """A model that can get no nearer to the enemy still takes a poor charge, if it is the last of its army's hopes."""
    propose_moves(game, mind, figure)
    tries = 0
    while mind.candidate_count:
        tactic, target, score = take_best(mind)
        if tactic == Tactic.WARY_CHARGE:
            propose(mind, Tactic.CHARGE, target, score - risk_of_charge(game, mind, figure, figure_of(game, target)))
            continue
        if tactic == Tactic.WARY_POST:
            propose(mind, Tactic.POST, target, score - peril_of_post(game, mind, figure, figure_of(game, target)))
            continue
        if tactic == Tactic.WARY_ESCAPE:
            propose_refuges(game, mind, figure)
            continue
        if score < 0 and not is_forced_on(game, mind, figure):
            break
        if tactic <= Tactic.POST:
            tries += 1
            if tries > (2 * TRIES if is_choosy(game, mind, figure) else TRIES) + mind.weights.more_tries:
                continue
        blank(choice)
        if try_candidate(game, mind, figure, choice, tactic, target) and not ends_in_lane(game, mind, figure, choice):
            take_care(game, mind, figure, choice, tactic)
            if is_fruitless(game, mind, figure, choice, tactic):
                continue
            if tactic > Tactic.SUPPORT or not throws_away_its_place(game, mind, figure, choice, score):
                return True
    return step_aside(game, mind, figure, choice)


@compiled
def is_forced_on(game: Game, mind: Mind, figure: Figure) -> bool:
    """Whether a model must take what charge there is: nobody else is fighting, and the enemy has let it be."""
    if figure.must_charge:
        return True
    plan = plan_of(mind, figure)
    is_waiting = mind.holds or plan.part == Part.SHY or plan.job != Job.FIGHT
    return not is_waiting and not game.state.links and game.state.priority != figure.side


@compiled
def choose_move(game: Game, mind: Mind, choice: Choice) -> bool:
    """A caster looks for a spell both before and after it moves."""
    figure = figure_of(game, game.state.active)
    plan = plan_of(mind, figure)
    if figure.stampedes:
        return steer(game, mind, figure, choice)
    if game.state.stage == Stage.ARRIVALS or game.state.phase == Phase.FIGHT:
        plan.body = NOBODY
        plan.makes_way_for = NOBODY
    if game.state.stage != Stage.ACTIVATIONS or figure.move_spent:
        plan.nearest = nearest_enemy(game, figure)
        plan.gap = FAR if plan.nearest == NOBODY else gap(figure, figure_of(game, plan.nearest))
    if figure.carries and plan.job == Job.TOUCH:
        plan.job = Job.FIGHT
        give_carrier_a_job(game, mind, figure)
    has_moved = mind.last_mover == 1000 * game.state.turn + figure.number
    if choose_spell(game, mind, figure, choice, not has_moved):
        return True
    blank(choice)
    if traits_of(game, figure).vehicle:
        return steer(game, mind, figure, choice)
    if game.setup.machine_count and is_crew(game, figure):
        return serve(game, mind, figure, choice)
    if plan.job == Job.SERVE:  # its post is gone
        plan.job = Job.FIGHT
    if plan.job == Job.RAID and raid(game, mind, figure, choice):
        return True
    if has_moved or (figure.move_left <= HAIR and not plan.job):
        return False
    if figure.shares_load and not figure.carries and figure.leader != NOBODY:
        return follow_bearer(game, mind, figure, choice)
    if choose_duty(game, mind, figure, choice):
        return True
    has_step = choose_step(game, mind, figure, choice)
    if not has_step:
        stay(choice)
    if game.setup.machine_count and choice.target == NOBODY and not figure.must_charge:
        dodge(game, mind, figure, choice)
        has_step = has_step or choice.legs > 0
    if mind.weights.clear_edge and blocks_the_way_in(game, figure, choice):
        has_step = clear_the_way_in(game, mind, figure, choice)
    if not has_step:
        return choose_spell(game, mind, figure, choice, False)
    if choice.last and choice.deed == Deed.WALK and may_cast(game, figure):
        mind.last_mover = 1000 * game.state.turn + figure.number
        choice.last = False
    return True
