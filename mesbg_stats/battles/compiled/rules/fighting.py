"""The combats of the Fight phase, each from its stances to its casualties."""

from ....combat.compiled.choices import choose_options
from ....combat.compiled.codes import Action, Bars, Can, Fact, Hook, Moment, Never, Tracked
from ....combat.compiled.compiling import compiled
from ....combat.compiled.dice import d3
from ....combat.compiled.duel import duel
from ....combat.compiled.opening import start_combat
from ....combat.compiled.records import NO_LIMIT, NOBODY
from ....combat.compiled.state import has_bit, set_fact
from ....combat.compiled.strikes import strike
from ..records.choice import Brutality, Choice, Decision
from ..records.game import Game
from ..records.log import Event
from ..records.state import Figure, Loss, Stage
from ..table.figures import (
    contact,
    entry_of,
    everyone,
    figure_of,
    is_a_model,
    is_on_table,
    is_so,
    model_of,
    said_of,
    traits_of,
)
from ..table.ground import barrier_between, ground_at, must_swim
from ..table.sight import are_engaged
from .activation import ASKED_AS_IT_MOVES, begin_move
from .backing_away import BARGED, STEP, back_away, be_barged, push_over, would_be_trapped
from .bystanders import lash_out
from .casualties import settle
from .challenges import first_hunter
from .declaring import next_leader
from .giving_ground import give_ground
from .hurling import hurl, may_be_brutal, may_hurl
from .leading import follows
from .noting import note
from .pairing import hub_of, in_combat, line_up, richest_in_might
from .placing import disengage
from .ploys import open_offers
from .situation import freshen
from .throwing import has_thrown_its_shield
from .turns import side_at_work
from .walking import swim

OF_ONE_COMBAT = Fact.TRAPPED | Fact.BEHIND_BARRIER | Fact.SHIELDING | Fact.AIMS_AT_MOUNT | Fact.OUT_OF_REACH


@compiled
def first_engaged(game: Game) -> int:
    for number in everyone(game):
        if figure_of(game, number).foes:
            return number
    return NOBODY


@compiled
def defender_of(game: Game, hub: Figure) -> int:
    """The model that was charged over a barrier, if the combat is those two alone; or NOBODY."""
    enemy = contact(game, hub, 0)
    if hub.foes > 1 or not game.terrain.solid:
        return NOBODY
    charger, charged = (hub, enemy) if is_so(game, hub, Fact.CHARGING) else (enemy, hub)
    parted = barrier_between(game, charger, charger.x, charger.y, charged) != NOBODY
    return charged.number if parted and not is_so(game, charged, Fact.PRONE) else NOBODY


@compiled
def open_combat(game: Game, figure: Figure) -> None:
    state = game.state
    hub = hub_of(game, figure)
    state.hub = hub.number
    state.first_target = hub.contacts[0]
    state.defender = defender_of(game, hub)
    for side in range(2):
        state.sides[side].duel_might = NO_LIMIT
        state.sides[side].strike_might = NO_LIMIT
    state.passes = 0
    state.stage = Stage.COMBAT_STANCE
    freshen(game, hub, 1 << Hook.MODEL)
    freshen(game, contact(game, hub, 0), 1 << Hook.MODEL)


@compiled
def next_heroic_combat(game: Game) -> int:
    """The hero whose Heroic Combat is next, or NOBODY. A hunt may need no roll-off."""
    for side in range(2):
        number = first_hunter(game, side)
        if number != NOBODY and figure_of(game, number).yet_to_lead:
            figure_of(game, number).yet_to_lead = False
            game.state.heroic_side = 1 - side
            return number
    return next_leader(game)


@compiled
def run_combats(game: Game) -> int:
    """Heroic Combats come first. The side with Priority orders the rest."""
    state = game.state
    if not state.links:
        state.stage = Stage.END_PHASE
        return Decision.NONE
    number = next_heroic_combat(game)
    if number == NOBODY:
        state.side = state.priority
        return Decision.NEXT_COMBAT
    if figure_of(game, number).foes:
        open_combat(game, figure_of(game, number))
    return Decision.NONE


@compiled
def lone_fighter(game: Game, side: int) -> int:
    """The only model that a side has in the present combat, or NOBODY if it has several."""
    hub = figure_of(game, game.state.hub)
    if hub.side == side:
        return hub.number
    return hub.contacts[0] if hub.foes == 1 else NOBODY


@compiled
def may_shield(game: Game, side: int) -> bool:
    number = lone_fighter(game, side)
    if number == NOBODY:
        return False
    figure = figure_of(game, number)
    traits = traits_of(game, figure)
    if traits.mounted or is_so(game, figure, Fact.HELPLESS) or (figure.banner and not entry_of(game, figure).banner):
        return False
    can_shield = traits.shields or said_of(game, figure, Hook.MODEL).can & Can.SHIELD != 0
    return can_shield and not has_thrown_its_shield(game, figure)


@compiled
def has_stance_to_choose(game: Game, side: int) -> bool:
    hub = figure_of(game, game.state.hub)
    enemy = contact(game, hub, 0) if hub.side == side else hub
    if (hub.side == side and hub.foes > 1) or traits_of(game, enemy).mounted:
        return True
    return model_of(game, richest_in_might(game, enemy)).might > 0 or may_shield(game, side)


@compiled
def is_stance_allowed(game: Game, choice: Choice) -> bool:
    hub = figure_of(game, game.state.hub)
    if choice.shields and not may_shield(game, game.state.side):
        return False
    if not (0 <= choice.duel_might <= NO_LIMIT and 0 <= choice.strike_might <= NO_LIMIT):
        return False
    if choice.target == NOBODY:
        return True
    is_enemy = is_a_model(game, choice.target) and are_engaged(hub, figure_of(game, choice.target))
    return hub.side == game.state.side and is_enemy


@compiled
def take_stance(game: Game, choice: Choice) -> None:
    state = game.state
    hub = figure_of(game, state.hub)
    state.passes += 1
    if choice.passes:
        return
    state.sides[state.side].duel_might = choice.duel_might
    state.sides[state.side].strike_might = choice.strike_might
    if choice.target != NOBODY:
        state.first_target = choice.target
    if choice.shields:
        game.troops.models[lone_fighter(game, state.side)].facts |= Fact.SHIELDING
        note(game, Event.SHIELDS, lone_fighter(game, state.side), NOBODY, 0)
    if choice.at_mount and hub.side == state.side:
        model_of(game, hub).facts |= Fact.AIMS_AT_MOUNT
    elif choice.at_mount:
        for place in range(hub.foes):
            model_of(game, contact(game, hub, place)).facts |= Fact.AIMS_AT_MOUNT


@compiled
def foresee_traps(game: Game) -> None:
    """Some rules ask, before the duel, whether a model would be Trapped if it lost."""
    combat = game.state.combat
    for side in range(2):
        for place in range(combat.engaged[side]):
            figure = in_combat(game, side, place)
            set_fact(model_of(game, figure), Fact.TRAPPED, would_be_trapped(game, figure))


@compiled
def limit_might(game: Game, side: int, limit: int) -> None:
    for place in range(game.state.combat.size[side]):
        model_of(game, in_combat(game, side, place)).might_limit = limit


@compiled
def roll_duel(game: Game) -> None:
    state = game.state
    combat = state.combat
    line_up(game)
    if state.defender != NOBODY:
        game.troops.models[state.defender].facts |= Fact.BEHIND_BARRIER
    elif game.setup.heeds_trapped:
        foresee_traps(game)
    start_combat(game.rules, game.dice, game.troops.models, combat)
    for side in range(2):
        choose_options(game.rules, game.troops.models, combat, Hook.EARLY_CHOICES, side)
        limit_might(game, side, state.sides[side].duel_might)
    duel(game.rules, game.dice, game.troops.models, combat)
    limit_might(game, combat.winner, state.sides[combat.winner].strike_might)
    limit_might(game, 1 - combat.winner, NO_LIMIT)
    note(game, Event.DUEL, state.hub, state.defender, combat.winner)


@compiled
def run_combat_stance(game: Game) -> int:
    state = game.state
    while state.passes < 2:
        state.side = side_at_work(state)
        if has_stance_to_choose(game, state.side):
            return Decision.COMBAT_STANCE
        state.passes += 1
    roll_duel(game)
    state.stage = Stage.BRUTAL_ATTACK
    winners = game.setup.rosters[state.combat.winner]
    open_offers(game, Moment.ON_WINNING, winners.first, winners.last)
    return Decision.NONE


@compiled
def run_brutal_attack(game: Game) -> int:
    state = game.state
    state.side = state.combat.winner
    for place in range(state.combat.engaged[state.side]):
        if may_be_brutal(game, in_combat(game, state.side, place)):
            return Decision.BRUTAL_ATTACK
    make_strikes(game)
    return Decision.NONE


@compiled
def may_barge(game: Game) -> bool:
    combat = game.state.combat
    for place in range(combat.engaged[1 - combat.winner]):
        loser = in_combat(game, 1 - combat.winner, place)
        if said_of(game, loser, Hook.MODEL).never & (Never.BRUTALISED | Never.TRAPPED):
            return False
    return True


@compiled
def is_brutality_allowed(game: Game, choice: Choice) -> bool:
    monster = figure_of(game, choice.model)
    hub = figure_of(game, game.state.hub)
    is_in_it = monster.number == hub.number or are_engaged(hub, monster)
    if not is_in_it or not may_be_brutal(game, monster):
        return False
    if choice.option == Brutality.BARGE:
        return may_barge(game)
    if choice.option != Brutality.HURL or not is_a_model(game, choice.target):
        return False
    return may_hurl(game, monster, figure_of(game, choice.target))


@compiled
def barge(game: Game, monster: Figure) -> None:
    """The losers back away, those at the rear first, and the monster moves on."""
    combat = game.state.combat
    losers = 1 - combat.winner
    note(game, Event.BARGES, monster.number, NOBODY, 0)
    for place in range(combat.size[losers] - 1, -1, -1):
        loser = in_combat(game, losers, place)
        if model_of(game, loser).wounds:
            be_barged(game, loser)
    close_combat(game)
    if is_on_table(monster):
        game.state.stage = Stage.BARGING
        move_again(game, monster, float(BARGED + d3(game.dice)))


@compiled
def run_barging(game: Game) -> int:
    if game.state.active != NOBODY:
        return Decision.MOVE
    game.state.stage = Stage.PAIRING_OFF
    return Decision.NONE


@compiled
def be_brutal(game: Game, choice: Choice) -> None:
    if choice.passes:
        make_strikes(game)
        return
    monster = figure_of(game, choice.model)
    model_of(game, monster).tracked |= Tracked.BRUTAL
    if choice.option == Brutality.BARGE:
        barge(game, monster)
        return
    give_ground(game, choice.target)
    hurl(game, monster, figure_of(game, choice.target), choice.mark)
    close_combat(game)


@compiled
def make_strikes(game: Game) -> None:
    """Over a barrier the strikes come first, and then it is always the attacker that backs away."""
    state = game.state
    if state.defender == NOBODY:
        give_ground(game, NOBODY)
    strike(game.rules, game.dice, game.troops.models, state.combat)
    if has_bit(state.combat.hooks, Hook.AFTER_LOSING):
        lash_out(game)
    if state.defender != NOBODY:
        defender = figure_of(game, state.defender)
        attacker = contact(game, defender, 0)
        if model_of(game, defender).wounds and model_of(game, attacker).wounds:
            back_away(game, attacker, STEP)
    close_combat(game)


@compiled
def settle_fighter(game: Game, figure: Figure) -> None:
    """A model that is knocked down in deep water must swim."""
    model = model_of(game, figure)
    model.facts &= ~OF_ONE_COMBAT
    model.tracked &= ~(Tracked.IN_A_CHALLENGE | Tracked.CHALLENGED)
    model.using &= ~game.setup.winners_ploys
    if model.rends:
        model.tracked |= Tracked.BRUTAL
        model.rends = 0
    settle(game, figure, Loss.STRUCK_DOWN)
    if figure.at_the_brink and is_on_table(figure):
        push_over(game, figure)
    figure.at_the_brink = False
    if is_on_table(figure) and is_so(game, figure, Fact.FLOORED):
        if must_swim(figure, ground_at(game.terrain, figure.x, figure.y)):
            swim(game, figure)


@compiled
def are_all_slain(game: Game) -> bool:
    """Of the losers of the present combat."""
    combat = game.state.combat
    for place in range(combat.engaged[1 - combat.winner]):
        if is_on_table(in_combat(game, 1 - combat.winner, place)):
            return False
    return True


@compiled
def heroic_victor(game: Game) -> int:
    """The winner that declared a Heroic Combat, and has not yet moved for one; or NOBODY."""
    combat = game.state.combat
    for place in range(combat.engaged[combat.winner]):
        hero = in_combat(game, combat.winner, place)
        if model_of(game, hero).action == Action.COMBAT and is_on_table(hero) and not hero.has_moved_again:
            return hero.number
    return NOBODY


@compiled
def track_clearing(game: Game) -> None:
    """Note a winner that has slain all that it fought, with no engaged friend to share them."""
    combat = game.state.combat
    model = model_of(game, in_combat(game, combat.winner, 0))
    if combat.engaged[combat.winner] == 1 and model.tracked & Tracked.SLEW:
        model.tracked |= Tracked.CLEARED
        if combat.engaged[1 - combat.winner] > 1:
            model.tracked |= Tracked.CLEARED_A_CROWD


@compiled
def close_combat(game: Game) -> None:
    state = game.state
    combat = state.combat
    limit_might(game, combat.winner, NO_LIMIT)
    for side in (1 - combat.winner, combat.winner):
        for place in range(combat.size[side]):
            settle_fighter(game, in_combat(game, side, place))
    disengage(game, figure_of(game, state.hub))
    for side in range(2):
        for place in range(combat.engaged[side]):
            in_combat(game, side, place).yet_to_lead = False
    state.stage = Stage.COMBATS
    if are_all_slain(game):
        track_clearing(game)
        state.leader = heroic_victor(game)
        if state.leader != NOBODY:
            state.stage = Stage.MOVING_AGAIN


@compiled
def move_again(game: Game, figure: Figure, inches: float) -> None:
    """Let a model move or charge in the Fight phase."""
    freshen(game, figure, ASKED_AS_IT_MOVES)
    figure.has_moved_again = True
    figure.may_charge = not figure.has_surfaced
    figure.must_charge = False
    figure.leader = NOBODY
    figure.whole_move = inches
    figure.move_left = inches
    model_of(game, figure).facts &= ~Fact.CHARGING
    note(game, Event.ACTIVATES, figure.number, NOBODY, int(100 * inches))
    begin_move(game, figure)


@compiled
def run_moving_again(game: Game) -> int:
    state = game.state
    state.side = state.combat.winner
    if state.active != NOBODY:
        return Decision.MOVE
    for place in range(state.combat.engaged[state.side]):
        figure = in_combat(game, state.side, place)
        held_back = traits_of(game, figure).vehicle or is_so(game, figure, Fact.HELPLESS | Fact.THROWN)
        held_back |= not follows(game, figure, figure_of(game, state.leader), Bars.ACTIONS)
        if figure.has_zone and not figure.has_moved_again and not held_back:
            move_again(game, figure, figure.move)
            return Decision.MOVE
    state.stage = Stage.PAIRING_OFF
    return Decision.NONE
