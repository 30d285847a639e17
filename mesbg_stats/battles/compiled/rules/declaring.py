"""Declaring heroic actions, and the order in which heroes then carry them out."""

from ....combat.compiled.codes import Action, Fact, Hook, Tracked
from ....combat.compiled.compiling import compiled
from ....combat.compiled.dice import d6
from ....combat.compiled.fighters import clear, join, size_up
from ....combat.compiled.heroics import call, can_call, copies_on, is_free
from ....combat.compiled.records import NOBODY
from ....combat.compiled.rolls import intelligence_test
from ....combat.compiled.state import has_bit, pay, purse, set_fact
from ..records.choice import Choice, Decision
from ..records.game import Game
from ..records.log import Event
from ..records.sizes import EARSHOT, HAIR
from ..records.state import Figure, Phase, Stage
from ..records.table_rules import Leave, Stands
from ..table.figures import (
    caller,
    callers,
    contact,
    everyone,
    figure_of,
    gap,
    has_leave,
    has_rule_at,
    is_on_table,
    is_so,
    model_of,
    said_of,
    table_rules,
    traits_of,
)
from ..table.machines import commander_of, is_beast
from ..table.sight import are_engaged
from ..table.unseen import stands_so
from .backing_away import would_be_trapped
from .challenges import friend_in_need, whom_to_challenge
from .deployment import is_champion
from .lending import idle_loans, repay_all
from .noting import note
from .situation import freshen
from .teams import see_to_declaration
from .tracking import refund_might
from .turns import roll_off

# By phase, a bit for each action that can be declared in it.
ACTIONS_OF_PHASE = (
    1 << Action.MOVE | 1 << Action.MARCH | 1 << Action.RESOLVE | 1 << Action.CHANNELLING,
    1 << Action.SHOOT | 1 << Action.ACCURACY,
    1 << Action.COMBAT | 1 << Action.STRIKE | 1 << Action.DEFENCE | 1 << Action.STRENGTH | 1 << Action.CHALLENGE,
)
ORDERS = 1 << Action.MOVE | 1 << Action.MARCH | 1 << Action.SHOOT
ASKED_AS_IT_DECLARES = 1 << Hook.HEROIC_ACTION | 1 << Hook.DUTY | 1 << Hook.REFUND | 1 << Hook.TABLE
# By phase, the action that lets a hero go before its turn, and the stage that follows the declarations.
LEADING_ACTIONS = (Action.MOVE.value, Action.SHOOT.value, Action.COMBAT.value)
NEXT_STAGES = (Stage.HEROIC_MOVES.value, Stage.SHOOTING.value, Stage.COMBATS.value)


@compiled
def is_ready_to_declare(game: Game, hero: Figure) -> bool:
    """A hero declares one action in a phase. It must be engaged in the Fight phase, and free in the others."""
    if not is_on_table(hero) or model_of(game, hero).action:
        return False
    return (hero.foes > 0) == (game.state.phase == Phase.FIGHT)


@compiled
def is_champion_behind(game: Game, hero: Figure, action: int) -> bool:
    """The Champion with fewer kills has a free Heroic Move."""
    sides = game.state.sides
    behind = sides[hero.side].champion_kills < sides[1 - hero.side].champion_kills
    return action == Action.MOVE and behind and is_champion(game, hero)


@compiled
def may_rampage(game: Game, beast: Figure) -> bool:
    """Once in a game, a hero that commands it gives it a Heroic Combat."""
    if not is_beast(game, beast) or not has_leave(game, beast, Leave.RAMPAGE):
        return False
    commander = commander_of(game, beast)
    if commander == NOBODY or stands_so(game, beast, Stands.HAS_RAMPAGED):
        return False
    hero = figure_of(game, commander)
    return traits_of(game, hero).hero and not is_so(game, hero, Fact.HELPLESS)


@compiled
def is_given(game: Game, hero: Figure, action: int) -> bool:
    """Whether it is the table that makes an action free."""
    if action == Action.COMBAT:
        return friend_in_need(game, hero) != NOBODY or may_rampage(game, hero)
    return is_champion_behind(game, hero, action)


@compiled
def costs_nothing(game: Game, hero: Figure, action: int) -> bool:
    return is_given(game, hero, action) or is_free(game.rules, model_of(game, hero), action)


@compiled
def may_declare(game: Game, hero: Figure, action: int) -> bool:
    if not 0 < action < 32 or not has_bit(ACTIONS_OF_PHASE[game.state.phase], action):
        return False
    if not is_ready_to_declare(game, hero) or is_so(game, hero, Fact.HELPLESS) or has_bit(hero.foiled, action):
        return False
    if action == Action.CHALLENGE and whom_to_challenge(game, hero) == NOBODY:
        return False
    if is_given(game, hero, action):
        return not has_bit(said_of(game, hero, Hook.HEROIC_ACTION).forbids, action)
    if table_rules(game, hero).pays_double and purse(game.rules, model_of(game, hero)) < 2:
        if not costs_nothing(game, hero, action):
            return False
    if game.state.loan_count and purse(game.rules, model_of(game, hero)) <= idle_loans(game, hero, action):
        if not costs_nothing(game, hero, action):
            return False
    may_ever = traits_of(game, hero).hero or has_rule_at(game, hero, Hook.HEROIC_ACTION)
    return may_ever and can_call(game.rules, model_of(game, hero), action)


@compiled
def announce(game: Game, hero: Figure, action: int) -> None:
    model_of(game, hero).action = action
    hero.yet_to_lead = action == LEADING_ACTIONS[game.state.phase]
    note(game, Event.HEROIC, hero.number, NOBODY, action)
    if game.setup.machine_count:
        see_to_declaration(game, hero, action)


@compiled
def fumble(game: Game, hero: Figure) -> None:
    """It loses a point of Will, or else its move."""
    model = model_of(game, hero)
    if model.will:
        model.will -= 1
        note(game, Event.STATE, hero.number, NOBODY, 0)
    else:
        model.tracked |= Tracked.HALTED


@compiled
def copy_action(game: Game, hero: Figure, action: int) -> None:
    """Each enemy in earshot that can copy an action rolls for it, once in a phase."""
    for place in callers(game, 1 - hero.side):
        enemy = caller(game, place)
        if enemy.has_copied or not is_ready_to_declare(game, enemy) or gap(hero, enemy) > EARSHOT + HAIR:
            continue
        needs = copies_on(game.rules, model_of(game, enemy), action)
        if not said_of(game, enemy, Hook.HEROIC_ACTION).copies and not are_engaged(hero, enemy):
            continue
        if needs and action != Action.MARCH and action != Action.CHALLENGE:
            enemy.has_copied = True
            face = d6(game.dice)
            if face >= needs:
                announce(game, enemy, action)
            elif face == 1 and said_of(game, enemy, Hook.HEROIC_ACTION).fumbles:
                fumble(game, enemy)


@compiled
def pay_for_action(game: Game, hero: Figure, action: int) -> None:
    model = model_of(game, hero)
    said = table_rules(game, hero)
    if idle_loans(game, hero, action):
        repay_all(game)
    if is_free(game.rules, model, action):
        return
    if action == Action.COMBAT and may_rampage(game, hero):
        model.tracked |= Stands.HAS_RAMPAGED
        return
    if is_given(game, hero, action):
        hero.rescues = friend_in_need(game, hero)
        return
    if said.orders_back_on and has_bit(ORDERS, action) and d6(game.dice) >= said.orders_back_on:
        return
    call(game.rules, game.dice, model, action)
    if said.pays_double:
        pay(model, 1)
    repay_all(game)
    refund_might(game, hero)


@compiled
def size_up_combat_of(game: Game, hero: Figure) -> None:
    """Tell the rulebook who is in a hero's combat. Supporters are not yet known."""
    combat = game.state.combat
    hub = hero if hero.foes > 1 else contact(game, hero, 0)
    clear(combat)
    join(combat, hub.side, model_of(game, hub), NOBODY)
    for place in range(hub.foes):
        join(combat, 1 - hub.side, model_of(game, contact(game, hub, place)), NOBODY)
    size_up(game.rules, game.troops.models, combat)


@compiled
def brief(game: Game, hero: Figure) -> None:
    is_fighting = hero.foes > 0 and game.state.phase == Phase.FIGHT
    set_fact(model_of(game, hero), Fact.IN_A_FIGHT, is_fighting)
    freshen(game, hero, ASKED_AS_IT_DECLARES)
    if is_fighting and game.setup.heeds_trapped:
        set_fact(model_of(game, hero), Fact.TRAPPED, would_be_trapped(game, hero))
    if is_fighting:
        size_up_combat_of(game, hero)


@compiled
def foil(game: Game, hero: Figure, action: int, barred: int) -> None:
    """Cancel an action as it is declared. `barred` has a bit for each that the hero then cannot declare."""
    model_of(game, hero).action = Action.NONE
    hero.rescues = NOBODY
    hero.foiled |= barred
    note(game, Event.FOILED, hero.number, NOBODY, action)


@compiled
def declare_action(game: Game, choice: Choice) -> None:
    state = game.state
    state.side = 1 - state.side
    if choice.passes:
        state.passes += 1
        return
    hero = figure_of(game, choice.model)
    state.passes = 0
    said = table_rules(game, hero)
    if said.falters and d6(game.dice) <= said.falters:
        foil(game, hero, choice.option, 1 << choice.option)
        return
    pay_for_action(game, hero, choice.option)
    repay_all(game)
    model = model_of(game, hero)
    if said.doubts and not intelligence_test(game.rules, game.dice, model, model, purse(game.rules, model)):
        foil(game, hero, choice.option, ACTIONS_OF_PHASE[state.phase])
        return
    announce(game, hero, choice.option)
    if choice.option == Action.CHALLENGE:
        hero.challenges = whom_to_challenge(game, hero)
        state.challenger = hero.number
    copy_action(game, hero, choice.option)


@compiled
def first_leader(game: Game, side: int) -> int:
    for place in callers(game, side):
        if caller(game, place).yet_to_lead:
            return caller(game, place).number
    return NOBODY


@compiled
def next_leader(game: Game) -> int:
    """The next hero to carry out a Heroic Move, Shoot or Combat, or NOBODY. The sides take turns."""
    state = game.state
    number = first_leader(game, state.heroic_side)
    if number == NOBODY:
        number = first_leader(game, 1 - state.heroic_side)
    if number != NOBODY:
        hero = figure_of(game, number)
        hero.yet_to_lead = False
        state.heroic_side = 1 - hero.side
    return number


@compiled
def run_declaring(game: Game) -> int:
    """The sides declare in turn, from the one without Priority, until both pass."""
    state = game.state
    if not state.declared:
        state.declared = True
        for side in range(2):
            for place in callers(game, side):
                hero = caller(game, place)
                if is_on_table(hero):
                    brief(game, hero)
                    if state.phase == Phase.SHOOT and said_of(game, hero, Hook.SIEGE).sweeps:
                        announce(game, hero, Action.SHOOT)
    if state.challenger != NOBODY:
        return Decision.ACCEPT
    if state.passes < 2:
        return Decision.DECLARE
    if game.setup.heeds_trapped:  # each combat looks again
        for number in everyone(game):
            game.troops.models[number].facts &= ~Fact.TRAPPED
    state.passes = 0
    state.heroic_side = roll_off(game.dice)
    state.stage = NEXT_STAGES[state.phase]
    return Decision.NONE
