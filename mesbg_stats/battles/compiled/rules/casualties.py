"""Keeping the table in step with what the dice have done to a model."""

from ....combat.compiled.codes import Fact, Hook, Tracked
from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ....combat.compiled.state import take_banner
from ..records.game import Game
from ..records.log import Event
from ..records.scenario import Role
from ..records.sizes import TOUCH
from ..records.state import ROLES, Figure, Loss, Place
from ..records.table_rules import Leave, Spare
from ..table.figures import (
    contact,
    entry_of,
    figure_of,
    found,
    has_rule_at,
    is_on_table,
    loadout_of,
    model_of,
    stats_of,
    table_rules,
    traits_of,
    within,
)
from ..table.machines import commander_of, is_beast, is_object
from .lending import repay_all
from .noting import note
from .objects import drop_objects
from .placing import add_giver, disengage, put, relocate, update_zone
from .rewards import reward_the_enemy
from .rising import leave_marker
from .situation import update_movement
from .spoils import leave_blade, take_spoils, unmask_servants
from .teams import replace_commander
from .tracking import count_models, mourn, refund_might, track_kill


@compiled
def pass_banner(game: Game, bearer: Figure) -> None:
    """A warrior's banner goes to a free friend that touches it, and that could have bought one."""
    for place in within(game, bearer.side, bearer, TOUCH):
        heir = found(game, place)
        traits = traits_of(game, heir)
        eligible = traits.may_take_banner or traits.profile == traits_of(game, bearer).profile
        if eligible and heir.has_zone and not heir.banner and not traits.hero and model_of(game, heir).wounds:
            heir.banner = True
            take_banner(game.rules, model_of(game, heir))
            add_giver(game, heir)
            note(game, Event.TAKES_BANNER, heir.number, bearer.number, 0)
            return


@compiled
def roles_of(game: Game, figure: Figure) -> int:
    """A bit for each role that a model has."""
    roles = 0
    for role in range(ROLES):
        if game.state.sides[figure.side].roles[role] == figure.number:
            roles |= 1 << role
    return roles


@compiled
def count_harm(game: Game, figure: Figure, by: int) -> None:
    """Add the Wounds and the Fate that a model has lost since it was last looked at to the scenario's tallies."""
    if is_object(game, figure):
        return
    model = model_of(game, figure)
    wounds = max(0, figure.wounds_seen - model.wounds)
    fate = max(0, figure.fate_seen - model.fate)
    game.state.sides[figure.side].wound_tally += wounds + fate + model.mount_wounds_taken
    figure.mount_left = max(0, figure.mount_left - model.mount_wounds_taken)
    model.mount_wounds_taken = 0
    figure.wounds_seen = model.wounds
    figure.fate_seen = model.fate
    if fate:
        figure.spent_fate = True
    if wounds:
        figure.was_wounded = True
    if wounds and game.setup.has_phantoms:
        unmask_servants(game, figure)
    if is_beast(game, figure):
        figure.untested_wounds += wounds
    if wounds and by != NOBODY:
        figure.wounded_by |= roles_of(game, figure_of(game, by))


@compiled
def counts_in_army(game: Game, figure: Figure) -> bool:
    spare = entry_of(game, figure).spare
    return not is_object(game, figure) and (not spare or spare == Spare.PASSENGER)


@compiled
def reward_slayer(game: Game, slain: Figure, slayer: Figure, cause: int) -> None:
    ledger = game.log.ledgers[loadout_of(game, slayer.number)]
    ledger.points_slain += entry_of(game, slain).points
    ledger.models_slain += int(counts_in_army(game, slain))
    if cause != Loss.STRUCK_DOWN:
        return
    track_kill(game, slayer, slain)
    if has_rule_at(game, slayer, Hook.TABLE):
        take_spoils(game, slayer, slain)
    side = game.state.sides[slayer.side]
    if side.roles[Role.CHAMPION] == (commander_of(game, slayer) if is_beast(game, slayer) else slayer.number):
        side.champion_kills += 1
    if game.scenario.time_of_heroes and traits_of(game, slain).hero:
        regain_might_beside(game, slain)


@compiled
def regain_might_beside(game: Game, slain: Figure) -> None:
    """A Time of Heroes: one hero that was fighting a slain hero gets back a point of Might."""
    for place in range(slain.foes):
        hero = contact(game, slain, place)
        model = model_of(game, hero)
        if traits_of(game, hero).hero and model.wounds and model.might < stats_of(game, hero).might:
            model.might += 1
            note(game, Event.STATE, hero.number, NOBODY, 0)
            return


@compiled
def remove(game: Game, figure: Figure, cause: int, slayer: int) -> None:
    state = game.state
    side = state.sides[figure.side]
    figure.lost_how = cause
    figure.lost_on = state.turn
    figure.slain_by = slayer
    side.lost += int(counts_in_army(game, figure))
    side.wound_tally += model_of(game, figure).fate
    if not entry_of(game, figure).spare:
        game.log.ledgers[entry_of(game, figure).kind].lost[cause] += 1
    note(game, Event.LOST, figure.number, slayer, cause)
    if slayer != NOBODY and figure_of(game, slayer).side != figure.side:
        reward_slayer(game, figure, figure_of(game, slayer), cause)
    if traits_of(game, figure).hero or traits_of(game, figure).monster:
        reward_the_enemy(game, figure, slayer)
    if game.setup.heeded_tracked & (Tracked.AVENGING | Tracked.AVENGED_FOE):
        mourn(game, figure, slayer)
    if game.setup.leaves & Leave.TAKE_UP_A_BLADE and cause != Loss.FLED:
        leave_blade(game, figure)
    if table_rules(game, figure).breaks and not side.broke_on:
        side.broke_on = state.turn
        note(game, Event.BROKEN, NOBODY, NOBODY, figure.side)
    if figure.carries:
        drop_objects(game, figure, slayer if cause == Loss.STRUCK_DOWN else NOBODY)
    if has_rule_at(game, figure, Hook.MAGIC):
        leave_marker(game, figure, cause, slayer)
    relocate(game, figure, Place.LOST, figure.x, figure.y)
    disengage(game, figure)
    if figure.banner and not traits_of(game, figure).hero:
        pass_banner(game, figure)
    if state.active == figure.number:
        state.active = NOBODY


@compiled
def settle(game: Game, figure: Figure, cause: int) -> None:
    """Take a model off the table if it is lost. Otherwise see to its base, in case it is unhorsed or Prone."""
    if not is_on_table(figure):
        return
    if game.state.loan_count:
        repay_all(game)
    model = model_of(game, figure)
    has_faded = model.facts & Fact.FADED != 0 and not model.will and model.hurt_by == NOBODY
    if has_faded and cause == Loss.STRUCK_DOWN:
        cause = Loss.BANISHED
    by = model.hurt_by if cause < Loss.FLED else NOBODY
    model.hurt_by = NOBODY
    count_harm(game, figure, by)
    if not model.wounds and figure.aboard:
        replace_commander(game, figure)
    if entry_of(game, figure).spare_count and (not model.wounds or model.kind != figure.kind):
        figure.unseated = True
        figure.was_engaged = figure.foes > 0
        game.state.unseated = True
    if not model.wounds:
        remove(game, figure, cause, by)
        return
    if model.kind != figure.kind:
        put(game, figure, figure.x, figure.y)
        update_movement(game, figure)
        count_models(game, figure)
        if model.gives:
            add_giver(game, figure)
    if has_rule_at(game, figure, Hook.TABLE):
        refund_might(game, figure)
    update_zone(game, figure)
    note(game, Event.STATE, figure.number, NOBODY, 0)


@compiled
def lose(game: Game, figure: Figure, cause: int) -> None:
    """Remove a model outright, as when it flees or drowns."""
    model_of(game, figure).wounds = 0
    settle(game, figure, cause)
