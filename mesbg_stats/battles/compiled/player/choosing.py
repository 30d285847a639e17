"""The player's answer to each decision."""

from ....combat.compiled.compiling import compiled
from ....combat.compiled.dice import below
from ....combat.compiled.records import AURAS, NOBODY
from ..records.choice import Choice, Decision
from ..records.game import Game
from ..records.mind import Mind
from ..records.sizes import FAR
from ..table.figures import army, everyone, figure_of, is_on_table
from ..table.geometry import hand_of, heading
from .archery import choose_shot
from .combats import choose_brutality, choose_combat, choose_pairing, choose_stance
from .deploying import choose_deployment, choose_entry, choose_secrets
from .feats import would_accept
from .flood import forget_searches
from .forced import is_forced
from .heroic import choose_declaration
from .jobs import plan_turn
from .judging import plan_of
from .moves import blank, choose_activation, choose_move
from .moving_first import choose_priority
from .oddities import choose_odd_move
from .ploys import choose_ploy
from .putting import choose_put
from .spells import choose_resistance


@compiled
def open_mind(game: Game, mind: Mind) -> None:
    """Forget the last battle."""
    mind.first_turn = game.state.turn + 1
    mind.planned_on = NOBODY
    mind.ranked_on = NOBODY
    mind.surveyed_at = NOBODY
    mind.last_mover = NOBODY
    mind.last_active = NOBODY
    mind.shot_on = NOBODY
    mind.shots = 0
    mind.has_met = False
    mind.survivor = NOBODY
    mind.warband = NOBODY
    mind.enemy_x = 0.0
    mind.enemy_y = 0.0
    mind.army_x = 0.0
    mind.army_y = 0.0
    mind.mirror = hand_of(below(game.dice, 2))
    mind.queue_at = game.setup.rosters[mind.side].first
    for place in range(AURAS):
        mind.waited[place] = 0
    for zone in range(2):
        mind.lines[zone].left = 0.0
        mind.lines[zone].right = 0.0
    for number in everyone(game):
        plan = mind.plans[number]
        plan.goal_key = NOBODY
        plan.body = NOBODY
        plan.nearest = NOBODY
        plan.gap = FAR
        plan.was_x = FAR
        plan.went_x = 0.0
        plan.went_y = 0.0
        plan.came_from_x = FAR
        plan.came_from_y = FAR
        plan.was_held_up = False
        plan.fought_on = game.state.turn
        plan.is_lost = False
        plan.makes_way_for = NOBODY
        plan.menace = 0.0
        plan.backed = False
        mind.queue[number] = number


@compiled
def note_courses(game: Game, mind: Mind) -> None:
    """The way that each model went in the last turn. It is slow to turn back, or it would go to and fro."""
    for number in army(game, mind.side):
        figure = figure_of(game, number)
        plan = plan_of(mind, figure)
        if not is_on_table(figure):
            plan.was_x = FAR
            continue
        if plan.was_x < FAR:
            ux, uy, far = heading(figure.x - plan.was_x, figure.y - plan.was_y)
            moves = min(1.0, far / max(1.0, figure.move))
            plan.went_x = moves * ux
            plan.went_y = moves * uy
        plan.was_x = figure.x
        plan.was_y = figure.y


@compiled
def has_answer(game: Game, mind: Mind, decision: int, choice: Choice) -> bool:
    if decision == Decision.MOVE:
        return choose_odd_move(game, mind, choice) if game.setup.has_oddities else choose_move(game, mind, choice)
    if decision == Decision.ACTIVATE:
        return choose_activation(game, mind, choice)
    if decision == Decision.RESIST:
        return choose_resistance(game, mind, choice)
    if decision == Decision.SECRETS:
        return choose_secrets(game, mind, choice)
    if decision == Decision.DEPLOY:
        return choose_deployment(game, mind, choice)
    if decision == Decision.PRIORITY:
        return choose_priority(game, mind, choice)
    if decision == Decision.DECLARE:
        mind.queue_at = game.setup.rosters[mind.side].first
        return choose_declaration(game, mind, choice)
    if decision == Decision.ENTRY_POINT:
        return choose_entry(game, mind, choice)
    if decision == Decision.SHOOT:
        return choose_shot(game, mind, choice)
    if decision == Decision.PAIR_OFF:
        return choose_pairing(game, mind, choice)
    if decision == Decision.NEXT_COMBAT:
        return choose_combat(game, mind, choice)
    if decision == Decision.COMBAT_STANCE:
        return choose_stance(game, mind, choice)
    if decision == Decision.PLOY:
        return choose_ploy(game, mind, choice)
    if decision == Decision.PUT:
        return choose_put(game, mind, choice)
    if decision == Decision.ACCEPT:
        return would_accept(game, mind)
    return choose_brutality(game, mind, choice)


@compiled
def choose(game: Game, mind: Mind, decision: int, choice: Choice) -> None:
    """Fill in the choice. The player plans each turn when it is first asked anything in it."""
    forget_searches(mind)
    if game.state.turn and mind.planned_on != game.state.turn:
        note_courses(game, mind)
        plan_turn(game, mind)
    blank(choice)
    if mind.orders.forced_count and game.state.turn == mind.first_turn and is_forced(game, mind, decision, choice):
        return
    choice.passes = not has_answer(game, mind, decision, choice)
