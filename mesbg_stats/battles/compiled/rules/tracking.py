"""What a battle keeps track of for the rules that ask: kills, lost friends, Priority and the like."""

from ....combat.compiled.codes import Tracked
from ....combat.compiled.compiling import compiled
from ....combat.compiled.dice import d6
from ....combat.compiled.records import NOBODY, ModelState
from ....combat.compiled.state import has_bit
from ..records.game import Game
from ..records.log import Event
from ..records.setup import LOADOUT_BITS
from ..records.sizes import TOUCH
from ..records.state import Figure, Place
from ..records.table_rules import Sort, Spare, Stands
from ..table.figures import (
    army,
    entry_of,
    figure_of,
    found,
    model_of,
    spares_of,
    stats_of,
    table_rules,
    traits_of,
    within,
)
from ..table.machines import is_object
from ..table.unseen import token_reaching
from .noting import note

TURNS_OVER = 3  # the places by which this turn's bits move up, to be the last turn's
TAKEN_STOCK_OF = ~(Tracked.FEWER_KILLS - 1 | Stands.LASTING | Stands.SOUGHT)


@compiled
def is_about(game: Game, figure: Figure, friend: Figure) -> bool:
    """Whether a friend is one that a model avenges or rivals."""
    entry = entry_of(game, friend)
    return not entry.spare and has_bit(entry_of(game, figure).about, entry.kind % LOADOUT_BITS)


@compiled
def leads_its_own(game: Game, captain: Figure) -> bool:
    """Whether all of a captain's followers are those that its rules are about."""
    warband = game.setup.warbands[entry_of(game, captain).warband]
    number = warband.first + 1
    while number < warband.last and is_about(game, captain, figure_of(game, number)):
        number += 1
    return number == warband.last


@compiled
def is_between_heralds(game: Game, figure: Figure) -> bool:
    heralds = 0
    for place in within(game, figure.side, figure, TOUCH):
        friend = found(game, place)
        heralds += int(is_about(game, figure, friend))
    return heralds >= 2


@compiled
def is_outdone(game: Game, figure: Figure) -> bool:
    for number in army(game, figure.side):
        rival = figure_of(game, number)
        if is_about(game, figure, rival) and model_of(game, rival).kills > model_of(game, figure).kills:
            return True
    return False


@compiled
def is_between_friends(game: Game, figure: Figure) -> bool:
    friends = 0
    for place in within(game, figure.side, figure, TOUCH):
        traits = traits_of(game, found(game, place))
        if not traits.mounted and not traits.vehicle:
            friends += 1
    return friends >= 2


@compiled
def how_its_army_fares(game: Game, side: int) -> int:
    """As bits of Tracked. Until Priority is given, it is still the last turn's."""
    state = game.state
    tracked = 0
    if state.turn == 1:
        tracked |= Tracked.FIRST_TURN
    if state.sides[1 - side].broke_on:
        tracked |= Tracked.FOES_BROKEN
    if 0 < state.sides[side].broke_on == state.turn - 1:
        tracked |= Tracked.NEWLY_BROKEN
    if state.priority != side:
        tracked |= Tracked.GAVE_UP_PRIORITY if state.chooser == side else Tracked.DENIED_PRIORITY
    if game.setup.rosters[side].heroes_only:
        tracked |= Tracked.HEROES_ONLY
    return tracked


@compiled
def update_tracked(game: Game, figure: Figure) -> None:
    model = model_of(game, figure)
    heeded = game.setup.heeded_tracked
    tracked = how_its_army_fares(game, figure.side)
    if figure.was_wounded:
        tracked |= Tracked.BLOODIED
    if entry_of(game, figure).about and is_outdone(game, figure):
        tracked |= Tracked.FEWER_KILLS
    if heeded & Tracked.BETWEEN_FRIENDS and is_between_friends(game, figure):
        tracked |= Tracked.BETWEEN_FRIENDS
    if heeded & Stands.BETWEEN_HERALDS and entry_of(game, figure).about and is_between_heralds(game, figure):
        tracked |= Stands.BETWEEN_HERALDS
    for side in range(2):
        if heeded & Stands.NEAR_TOKEN << side and token_reaching(game, figure, side, 0, Sort.BLADE) != NOBODY:
            tracked |= Stands.NEAR_TOKEN << side
    model.tracked = model.tracked & ~TAKEN_STOCK_OF | tracked


@compiled
def turn_the_page(model: ModelState) -> None:
    """Forget the turn before last."""
    model.tracked = model.tracked & (Tracked.LASTING | Stands.LASTING) | (model.tracked & Tracked.RECENT) << TURNS_OVER


@compiled
def track_kill(game: Game, slayer: Figure, slain: Figure) -> None:
    """Of an enemy, in combat. To slay the target of a Heroic Challenge wins a point of Might."""
    model = model_of(game, slayer)
    model.tracked |= Tracked.SLEW
    if slain.number == game.setup.rosters[slain.side].general:
        model.tracked |= Tracked.TOPPLED_THE_GENERAL
    if traits_of(game, slain).hero or traits_of(game, slain).monster:
        fewer = model.tracked & (Tracked.SLEW_A_CHAMPION | Tracked.SLEW_TWO_CHAMPIONS)
        model.tracked |= Tracked.SLEW_A_CHAMPION | fewer << 1
    if slayer.challenges == slain.number and model.might < stats_of(game, slayer).might:
        model.might += 1


@compiled
def mourn(game: Game, lost: Figure, slayer: int) -> None:
    for number in army(game, lost.side):
        friend = figure_of(game, number)
        if is_about(game, friend, lost) and number != lost.number:
            model_of(game, friend).tracked |= Tracked.AVENGING
            if slayer != NOBODY:
                game.troops.models[slayer].tracked |= Tracked.AVENGED_FOE


@compiled
def count_models(game: Game, figure: Figure) -> None:
    """Ask the rules how many models one counts as."""
    dominant = 0 if is_object(game, figure) else max(1, table_rules(game, figure).dominant)
    if traits_of(game, figure).borne:
        dominant = max(dominant, model_of(game, figure).mount_wounds)
    for number in spares_of(game, figure):
        is_passenger = game.setup.entries[number].spare == Spare.PASSENGER
        dominant += int(is_passenger and figure_of(game, number).place == Place.ABSENT)
    if dominant != figure.dominant:
        figure.dominant = dominant
        note(game, Event.COUNTS_AS, figure.number, NOBODY, dominant)


@compiled
def refund_might(game: Game, figure: Figure) -> None:
    """Roll for each point that a model has spent since it was last looked at, if a rule can make it free."""
    model = model_of(game, figure)
    needs = table_rules(game, figure).might_back_on
    if needs:
        for _ in range(figure.might_seen - model.might):
            if d6(game.dice) >= needs:
                model.might += 1
    figure.might_seen = model.might
