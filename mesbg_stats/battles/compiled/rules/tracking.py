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
from ..records.state import Figure
from ..table.figures import army, entry_of, figure_of, found, model_of, stats_of, table_rules, traits_of, within
from ..table.machines import is_object
from .noting import note

TURNS_OVER = 3  # the places by which this turn's bits move up, to be the last turn's
TAKEN_STOCK_OF = ~(Tracked.FEWER_KILLS - 1)


@compiled
def is_about(game: Game, figure: Figure, friend: Figure) -> bool:
    """Whether a friend is one that a model avenges or rivals."""
    return has_bit(entry_of(game, figure).about, entry_of(game, friend).kind % LOADOUT_BITS)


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
    model.tracked = model.tracked & ~TAKEN_STOCK_OF | tracked


@compiled
def turn_the_page(model: ModelState) -> None:
    """Forget the turn before last."""
    model.tracked = model.tracked & Tracked.LASTING | (model.tracked & Tracked.RECENT) << TURNS_OVER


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
