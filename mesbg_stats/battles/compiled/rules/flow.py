"""The two calls by which a game is played: run on to the next decision, and carry out a choice."""

from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ..records.choice import Choice, Decision
from ..records.game import Game
from ..records.log import Event
from ..records.state import Stage
from ..table.figures import figure_of, is_a_model, is_on_table, model_of
from ..table.machines import is_artillery, is_beast
from .activation import activate_chosen, may_activate, run_activations, run_heroic_moves
from .arrivals import fix_entry, may_enter_by, run_arrivals
from .casting import awaits_resistance, may_resist, resist
from .challenges import answer_challenge
from .declaring import declare_action, may_declare, run_declaring
from .deployment import deploy, keep_secrets, may_deploy, run_deployment, run_secrets
from .engines import fire, may_fire
from .fighting import (
    be_brutal,
    first_engaged,
    is_brutality_allowed,
    is_stance_allowed,
    move_again,
    open_combat,
    run_barging,
    run_brutal_attack,
    run_combat_stance,
    run_combats,
    run_moving_again,
    take_stance,
)
from .lending import borrow_for_actions, borrow_for_combat, borrow_if_any, repay_all
from .moving import is_deed_allowed, move_active
from .noting import note
from .pairing import may_part, pair_off, run_pairing_off
from .ploys import answer_offer, is_ploy_allowed, run_offers
from .priority import run_priority_reroll, run_priority_roll
from .putting import answer_put, is_put_allowed, run_placings
from .shooting import may_shoot, run_shooting, shoot
from .spares import see_to_spares
from .turns import give_priority, run_end_phase, run_new_turn
from .upkeep import see_to_beasts


@compiled
def rampages_on(game: Game) -> bool:
    """A beast that has won a Heroic Combat of its own tramples straight on."""
    beast = figure_of(game, game.state.leader)
    if not is_beast(game, beast) or beast.has_moved_again:
        return False
    game.state.side = beast.side
    move_again(game, beast, beast.move)
    return True


@compiled
def see_to_loans(game: Game) -> None:
    """Points stay lent through a combat, and while a power is being resisted."""
    state = game.state
    if state.stage == Stage.COMBAT_STANCE and not state.loan_count:
        borrow_for_combat(game)
    elif state.stage != Stage.COMBAT_STANCE and state.stage != Stage.BRUTAL_ATTACK and not state.magic.casting.score:
        repay_all(game)


@compiled
def run_stage(game: Game) -> int:
    """Play some of the present stage. Gives the decision that it has come to, or NONE."""
    stage = game.state.stage
    if game.setup.magic.in_use and awaits_resistance(game):
        return Decision.RESIST
    if game.state.placing.model < game.state.placing.last:
        return run_placings(game)
    if game.state.offer.model < game.state.offer.last:
        return run_offers(game)
    if stage == Stage.ACTIVATIONS:
        return run_activations(game)
    if stage == Stage.SECRETS:
        return run_secrets(game)
    if stage == Stage.DEPLOYMENT:
        return run_deployment(game)
    if stage == Stage.NEW_TURN:
        return run_new_turn(game)
    if stage == Stage.PRIORITY_ROLL:
        return run_priority_roll(game)
    if stage == Stage.PRIORITY_REROLL:
        return run_priority_reroll(game)
    if stage == Stage.PRIORITY:
        return Decision.PRIORITY
    if stage == Stage.DECLARING:
        return run_declaring(game)
    if stage == Stage.HEROIC_MOVES:
        return run_heroic_moves(game)
    if stage == Stage.ARRIVALS:
        return run_arrivals(game)
    if stage == Stage.SHOOTING:
        return run_shooting(game)
    if stage == Stage.PAIRING_OFF:
        return run_pairing_off(game)
    if stage == Stage.COMBATS:
        return run_combats(game)
    if stage == Stage.COMBAT_STANCE:
        return run_combat_stance(game)
    if stage == Stage.BRUTAL_ATTACK:
        return run_brutal_attack(game)
    if stage == Stage.MOVING_AGAIN:
        return Decision.MOVE if rampages_on(game) else run_moving_again(game)
    if stage == Stage.BARGING:
        return run_barging(game)
    return run_end_phase(game)


@compiled
def next_decision(game: Game, last_turn: int) -> int:
    """What `state.side` must decide next. It is NONE once the game is over, or the turn after `last_turn` is due."""
    state = game.state
    while state.stage != Stage.OVER and not (state.stage == Stage.NEW_TURN and state.turn >= last_turn):
        game.scratch.found_count = 0
        if game.setup.machine_count:
            see_to_beasts(game)
        if game.setup.lends:
            see_to_loans(game)
        if state.unseated:
            see_to_spares(game)
        decision = run_stage(game)
        if decision == Decision.MOVE:
            mover = figure_of(game, state.active)
            if mover.stampedes or mover.enthralled:
                state.side = 1 - mover.side
        elif decision == Decision.DECLARE and game.setup.lends:
            borrow_for_actions(game, state.side)
        if decision != Decision.NONE:
            return decision
    return Decision.NONE


@compiled
def is_allowed(game: Game, decision: int, choice: Choice) -> bool:
    if decision == Decision.MOVE:
        return is_deed_allowed(game, choice)
    if decision == Decision.SECRETS or decision == Decision.ACCEPT:
        return True
    if decision == Decision.PLOY:
        return is_ploy_allowed(game, choice)
    if decision == Decision.PUT:
        return is_put_allowed(game, choice)
    if decision == Decision.PRIORITY:
        return choice.target == 0 or choice.target == 1
    if decision == Decision.ENTRY_POINT:
        return may_enter_by(game, choice)
    if decision == Decision.COMBAT_STANCE:
        return is_stance_allowed(game, choice)
    if not is_a_model(game, choice.model):
        return False
    figure = figure_of(game, choice.model)
    if decision == Decision.NEXT_COMBAT:
        return figure.foes > 0
    if figure.side != game.state.side:
        return False
    if decision == Decision.ACTIVATE:
        return may_activate(game, figure)
    if decision == Decision.SHOOT and is_artillery(game, figure):
        return may_fire(game, choice)
    if decision == Decision.RESIST:
        return may_resist(game, figure, choice)
    if decision == Decision.DEPLOY:
        return may_deploy(game, choice)
    if decision == Decision.DECLARE:
        return may_declare(game, figure, choice.option)
    if decision == Decision.SHOOT:
        return may_shoot(game, choice)
    if decision == Decision.PAIR_OFF:
        return may_part(game, choice)
    return is_brutality_allowed(game, choice)


@compiled
def apply_choice(game: Game, decision: int, choice: Choice) -> None:
    state = game.state
    if decision == Decision.MOVE:
        move_active(game, choice)
    elif decision == Decision.ACTIVATE:
        activate_chosen(game, choice)
    elif decision == Decision.RESIST:
        resist(game, choice)
    elif decision == Decision.SECRETS:
        keep_secrets(game, choice)
    elif decision == Decision.DEPLOY:
        deploy(game, choice)
    elif decision == Decision.PRIORITY:
        give_priority(game, state.side if choice.passes else choice.target)
    elif decision == Decision.DECLARE:
        declare_action(game, choice)
    elif decision == Decision.ENTRY_POINT:
        fix_entry(game, choice)
    elif decision == Decision.SHOOT and not choice.passes and is_artillery(game, figure_of(game, choice.model)):
        fire(game, choice)
    elif decision == Decision.SHOOT:
        borrow_if_any(game, NOBODY if choice.passes else choice.target)
        shoot(game, choice)
    elif decision == Decision.PAIR_OFF:
        pair_off(game, choice)
    elif decision == Decision.NEXT_COMBAT:
        open_combat(game, figure_of(game, first_engaged(game) if choice.passes else choice.model))
    elif decision == Decision.COMBAT_STANCE:
        take_stance(game, choice)
    elif decision == Decision.PLOY:
        answer_offer(game, choice)
    elif decision == Decision.PUT:
        answer_put(game, choice)
    elif decision == Decision.ACCEPT:
        answer_challenge(game, not choice.passes)
    else:
        be_brutal(game, choice)


@compiled
def actor_in(game: Game, decision: int, choice: Choice) -> int:
    """The model that moves or shoots by a choice, or NOBODY."""
    if decision == Decision.MOVE:
        return game.state.active
    if decision == Decision.SHOOT and not choice.passes:
        return choice.model
    return NOBODY


@compiled
def carry_out(game: Game, decision: int, choice: Choice) -> None:
    """A choice that the rules do not allow is counted, and taken as a pass. A replay is told of Might that is spent."""
    if not choice.passes and not is_allowed(game, decision, choice):
        game.log.refused += 1
        note(game, Event.REFUSED, game.state.active, NOBODY, decision)
        choice.passes = True
    actor = actor_in(game, decision, choice)
    if actor == NOBODY:
        apply_choice(game, decision, choice)
        return
    figure = figure_of(game, actor)
    might = model_of(game, figure).might
    apply_choice(game, decision, choice)
    if model_of(game, figure).might < might and is_on_table(figure):
        note(game, Event.STATE, actor, NOBODY, 0)
