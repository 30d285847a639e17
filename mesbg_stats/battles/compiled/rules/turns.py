"""What begins and ends a game, a turn and a phase."""

from ....combat.compiled.codes import Action, Damage, Fact, Hook, Moment, Tracked
from ....combat.compiled.compiling import compiled
from ....combat.compiled.dice import below, d6
from ....combat.compiled.harm import end_phase
from ....combat.compiled.heroics import roll_for_free_might
from ....combat.compiled.piles import piled
from ....combat.compiled.records import NOBODY, Dice
from ....combat.compiled.saves import suffer
from ....combat.compiled.state import enter, has_bit, new_turn, set_fact
from ..records.choice import Decision
from ..records.game import Game
from ..records.log import Event
from ..records.scenario import Ending, Role
from ..records.state import ROLES, Figure, Loss, MarkerStatus, Phase, Place, Stage, State
from ..records.table_rules import Act, Leave, Stands, When
from ..records.terrain import Ground
from ..table.areas import depth_in, home_zone
from ..table.bases import touches_marker
from ..table.figures import (
    army,
    caller,
    callers,
    entry_of,
    everyone,
    figure_of,
    has_leave,
    has_rule_at,
    is_on_table,
    is_so,
    model_of,
    said_of,
    stats_of,
    table_rules,
    traits_of,
)
from ..table.ground import SWIMMING_PACE, ground_at, index_terrain
from .casualties import settle
from .enchantments import end_move_phase_magic, end_turn_magic
from .guises import claim_last_wearers, hand_out_the_ring
from .layouts import lay_table
from .noting import note, note_marker
from .objects import see_to_markers, turn_the_rest
from .placing import open_placings, rebuild_scratch
from .ploys import open_offers
from .priority import roll_for_foresight
from .rising import has_risen
from .scoring import is_quartered, is_wiped_out, models_left, note_score
from .situation import freshen, freshen_all, take_stock, update_movement
from .spares import keep_mounts_points, see_to_spares
from .spoils import unmask, wreck_tokens
from .tracking import count_models, refund_might, turn_the_page
from .upkeep import disable_engines


@compiled
def side_at_work(state: State) -> int:
    """In a step that each side takes in turn: the one with Priority, and then the other."""
    return state.priority if state.passes == 0 else 1 - state.priority


@compiled
def roll_off(dice: Dice) -> int:
    return below(dice, 2)


@compiled
def enter_figure(game: Game, number: int) -> None:
    figure = figure_of(game, number)
    model = game.troops.models[number]
    model.number = number
    enter(game.rules, model, game.setup.entries[number].kind)
    figure.place = Place.ABSENT if game.setup.entries[number].spare else Place.WAITING
    figure.number = number
    figure.banner = game.setup.entries[number].banner
    figure.aboard = game.setup.entries[number].rides
    figure.wounds_seen = model.wounds
    figure.fate_seen = model.fate
    figure.might_seen = model.might
    figure.slain_by = NOBODY
    figure.challenges = NOBODY
    figure.declined = NOBODY
    figure.leader = NOBODY
    figure.water_pace = SWIMMING_PACE


@compiled
def disguise_spies(game: Game) -> None:
    """A spy needs its master in its own army, and a hero to follow in the enemy's."""
    for side in range(2):
        for number in army(game, side):
            spy = figure_of(game, number)
            if entry_of(game, spy).about and has_leave(game, spy, Leave.PASS_FOR_A_FRIEND):
                for place in callers(game, 1 - side):
                    if game.setup.traits[game.setup.entries[game.setup.callers[place]].kind].hero:
                        model_of(game, spy).tracked |= Stands.DISGUISED


@compiled
def new_game(game: Game) -> None:
    """Fill in a blank state, and lay the table. The winner of a roll-off deploys first, at either end."""
    state = game.state
    state.stage = Stage.SECRETS
    state.chooser = NOBODY
    state.active = NOBODY
    state.leader = NOBODY
    state.warband = NOBODY
    state.first_deployer = roll_off(game.dice)
    south = 0 if game.scenario.in_line else roll_off(game.dice)
    for number in range(2):
        side = state.sides[number]
        side.end = int(number != south)
        side.chosen_piece = NOBODY
        for role in range(ROLES):
            side.roles[role] = NOBODY
        side.roles[Role.GENERAL] = game.setup.rosters[number].general
        side.roles[Role.DEAREST] = game.setup.rosters[number].dearest
    for number in everyone(game):
        enter_figure(game, number)
    roll_for_foresight(game)
    if game.setup.has_phantoms:
        hand_out_the_ring(game)
        disguise_spies(game)
    lay_table(game)


@compiled
def open_game(game: Game) -> None:
    """Make ready to play from a state: a new game's, or a position's."""
    index_terrain(game.terrain)
    rebuild_scratch(game)
    game.log.step_count = 0
    game.state.challenger = NOBODY
    for number in everyone(game):
        figure = figure_of(game, number)
        figure.dominant = traits_of(game, figure).dominant
        figure.mount_left = model_of(game, figure).mount_wounds
        update_movement(game, figure)
    for number in range(game.scenario.marker_count):
        note_marker(game, number, game.state.markers[number].holder)
    for side in range(2):
        for turn in range(game.state.turn + 1):
            game.log.left[side, turn] = models_left(game, side)


@compiled
def refresh(game: Game, figure: Figure) -> None:
    """Forget what a model did in the last turn."""
    model = model_of(game, figure)
    new_turn(game.rules, model)
    turn_the_page(model)
    figure.acted = False
    figure.rescues = NOBODY
    figure.marches = False
    figure.must_charge = False
    figure.shares_load = False
    figure.has_cast = False
    figure.foiled = 0
    figure.shots_taken = 0
    figure.has_swum = False
    figure.has_fought = False
    figure.has_moved_again = False
    figure.strained = False
    figure.stand_fast = 0.0
    figure.turned_the_ring = False
    figure.took_a_head = False
    figure.enthralled = False
    figure.has_surfaced = False
    figure.has_summoned = False
    figure.cannot_find = NOBODY
    figure.leader = NOBODY
    figure.backs = NOBODY
    figure.move_spent = 0.0
    figure.water_pace = SWIMMING_PACE
    figure.whole_move = figure.move
    figure.move_left = figure.move
    figure.may_charge = True
    if game.scenario.brave_in_zone and is_on_table(figure):
        camp = game.scenario.areas[home_zone(game, figure.side)]
        set_fact(model, Fact.IN_OWN_CAMP, depth_in(game, camp, figure.x, figure.y) > -figure.radius)


@compiled
def ask_turn_rules(game: Game, figure: Figure) -> None:
    """The rules that hold for a whole turn are asked as it begins, with the models that are then near."""
    if entry_of(game, figure).spare_count:
        keep_mounts_points(game, figure)
        count_models(game, figure)
    hooks = stats_of(game, figure).hooks
    if has_bit(hooks, Hook.TABLE):
        freshen(game, figure, 1 << Hook.TABLE)
        count_models(game, figure)
    if not hooks & (1 << Hook.MIGHT | 1 << Hook.WILL | 1 << Hook.MOVE | 1 << Hook.TERRAIN | 1 << Hook.REFUND):
        return
    model = model_of(game, figure)
    take_stock(game, figure)
    update_movement(game, figure)
    model.free = said_of(game, figure, Hook.MIGHT).free
    model.free_will = said_of(game, figure, Hook.WILL).free
    roll_for_free_might(game.rules, game.dice, model)


@compiled
def roll_for_heirlooms(game: Game) -> None:
    for number in range(game.scenario.marker_count):
        marker = game.state.markers[number]
        if game.scenario.markers[number].heirloom and marker.status == MarkerStatus.CARRIED and d6(game.dice) == 1:
            game.troops.models[marker.holder].facts |= Fact.TRANSFIXED
            note(game, Event.DOES, marker.holder, NOBODY, Act.IS_TRANSFIXED_BY_AN_HEIRLOOM)


@compiled
def run_new_turn(game: Game) -> int:
    state = game.state
    state.turn += 1
    for side in range(2):
        state.sides[side].last_ploys = state.sides[side].ploys
        state.sides[side].ploys = 0
    if game.scenario.site_effects[0]:
        state.site_effect = game.scenario.site_effects[below(game.dice, 6)]
    for number in everyone(game):
        figure = figure_of(game, number)
        if figure.place <= Place.ON_TABLE or figure.place == Place.ABSENT:
            refresh(game, figure)
    for number in everyone(game):
        if is_on_table(figure_of(game, number)):
            ask_turn_rules(game, figure_of(game, number))
    roll_for_heirlooms(game)
    if state.turn == 1 and game.scenario.fixed_first_priority:
        state.chooser = state.first_deployer
        give_priority(game, state.first_deployer)
    else:
        state.stage = Stage.PRIORITY_ROLL
        open_offers(game, Moment.BEFORE_PRIORITY, 0, len(everyone(game)))
    return Decision.NONE


@compiled
def give_priority(game: Game, side: int) -> None:
    game.state.priority = side
    note(game, Event.TURN, NOBODY, game.state.turn, side)
    if game.setup.magic.in_use:
        raise_the_slain(game)
    begin_phase(game, Phase.MOVE)


@compiled
def raise_the_slain(game: Game) -> None:
    for number in everyone(game):
        figure = figure_of(game, number)
        if figure.rises_on and has_risen(game, figure):
            refresh(game, figure)
            ask_turn_rules(game, figure)
            note(game, Event.RISES, number, NOBODY, 0)


@compiled
def begin_phase(game: Game, phase: int) -> None:
    state = game.state
    if phase == Phase.SHOOT and game.setup.magic.in_use:
        end_move_phase_magic(game)
    state.phase = phase
    state.declared = False
    state.leader = NOBODY
    note(game, Event.PHASE, NOBODY, NOBODY, phase)
    for side in range(2):
        for place in callers(game, side):
            hero = caller(game, place)
            model_of(game, hero).action = Action.NONE
            hero.yet_to_lead = False
            hero.has_copied = False
    if phase == Phase.SHOOT:
        for number in everyone(game):
            figure_of(game, number).acted = False
    open_placings(game, When.MOVE + phase, 0, len(everyone(game)))
    if phase == Phase.FIGHT:
        state.stage = Stage.PAIRING_OFF
    else:
        begin_declaring(game)


@compiled
def begin_declaring(game: Game) -> None:
    state = game.state
    state.stage = Stage.DECLARING
    state.side = 1 - state.priority
    state.passes = 0
    freshen_all(game, 1 << Hook.TABLE)
    open_offers(game, Moment.MOVE + state.phase, 0, len(everyone(game)))


@compiled
def is_held_together(game: Game, side: int) -> bool:
    """Whether a rule keeps an army from breaking."""
    for number in army(game, side):
        figure = figure_of(game, number)
        if is_on_table(figure) and has_rule_at(game, figure, Hook.BATTLE):
            take_stock(game, figure)
            if said_of(game, figure, Hook.BATTLE).never_broken:
                return True
    return False


@compiled
def check_for_breaking(game: Game, number: int) -> None:
    side = game.state.sides[number]
    lost = side.lost - game.state.magic.rising[number]
    if not side.broke_on and lost >= game.setup.rosters[number].break_point and not is_held_together(game, number):
        side.broke_on = game.state.turn
        note(game, Event.BROKEN, NOBODY, NOBODY, number)


@compiled
def all_delivered(game: Game) -> bool:
    for number in range(game.scenario.marker_count):
        if game.state.markers[number].status != MarkerStatus.DELIVERED:
            return False
    return game.scenario.marker_count > 0


@compiled
def has_ended(game: Game, was_broken: bool) -> bool:
    """By the scenario's own ending. The die is rolled only after a turn that began with an army Broken."""
    if is_wiped_out(game, 0) or is_wiped_out(game, 1):
        return True
    if game.scenario.ending == Ending.QUARTER:
        return is_quartered(game, 0) or is_quartered(game, 1)
    if game.scenario.ending == Ending.BOTH_QUARTERED:
        return all_delivered(game) or (is_quartered(game, 0) and is_quartered(game, 1))
    return was_broken and d6(game.dice) <= 2


@compiled
def end_turn_of(game: Game, figure: Figure) -> None:
    model = model_of(game, figure)
    if has_rule_at(game, figure, Hook.TABLE):
        refund_might(game, figure)
    if is_so(game, figure, Fact.ABLAZE) and ground_at(game.terrain, figure.x, figure.y) >= Ground.SHALLOW:
        model.facts &= ~Fact.ABLAZE
    if is_so(game, figure, Fact.ABLAZE | Fact.PARALYSED) or has_rule_at(game, figure, Hook.END_PHASE):
        take_stock(game, figure)
        end_phase(game.rules, game.dice, model)
        settle(game, figure, Loss.BURNED)
    if model.tracked & Tracked.POISONED and model.wounds and d6(game.dice) == 1:
        suffer(game.rules, game.dice, model, model, 0, piled(1, Damage.PLAIN))
        settle(game, figure, Loss.POISONED)


@compiled
def count_everyone(game: Game) -> None:
    freshen_all(game, 1 << Hook.TABLE)
    for number in everyone(game):
        figure = figure_of(game, number)
        if (has_rule_at(game, figure, Hook.TABLE) or traits_of(game, figure).borne) and is_on_table(figure):
            count_models(game, figure)
    for side in range(2):
        general = game.setup.rosters[side].general
        if general != NOBODY and has_rule_at(game, figure_of(game, general), Hook.TABLE):
            take_stock(game, figure_of(game, general))
            game.state.sides[side].general_shielded = table_rules(game, figure_of(game, general)).shields_general > 0


@compiled
def end_turn_oddities(game: Game) -> None:
    """A spy that touches an objective has given itself away."""
    if game.setup.placings:
        wreck_tokens(game, 0)
        wreck_tokens(game, 1)
    if game.state.unseated:
        see_to_spares(game)
    if not game.setup.has_phantoms:
        return
    claim_last_wearers(game)
    for number in everyone(game):
        for marker in range(game.scenario.marker_count):
            if is_on_table(figure_of(game, number)) and touches_marker(game, figure_of(game, number), marker):
                unmask(game, figure_of(game, number))


@compiled
def run_end_phase(game: Game) -> int:
    state = game.state
    note(game, Event.PHASE, NOBODY, NOBODY, Phase.END)
    count_everyone(game)
    see_to_markers(game)
    disable_engines(game)
    for number in everyone(game):
        if is_on_table(figure_of(game, number)):
            end_turn_of(game, figure_of(game, number))
    end_turn_oddities(game)
    if game.setup.magic.in_use:
        end_turn_magic(game)
    was_broken = 0 < state.sides[0].broke_on < state.turn or 0 < state.sides[1].broke_on < state.turn
    for side in range(2):
        game.log.left[side, state.turn] = models_left(game, side)
        check_for_breaking(game, side)
    count_everyone(game)
    ended = has_ended(game, was_broken)
    state.out_of_time = not ended and state.turn >= game.setup.turns
    state.stage = Stage.NEW_TURN
    if ended or state.out_of_time:
        state.stage = Stage.OVER
        for side in range(2):
            state.magic.rising[side] = 0
            game.log.left[side, state.turn] = models_left(game, side)
            check_for_breaking(game, side)
        turn_the_rest(game)
    if game.log.watched:
        note_score(game)
    return Decision.NONE
