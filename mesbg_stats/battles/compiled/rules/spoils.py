"""What special rules make of a death or a wound: loot, prisoners, the Ring, a fallen blade and a spy unmasked."""

from ....combat.compiled.compiling import compiled
from ....combat.compiled.dice import d6
from ....combat.compiled.records import NOBODY
from ..records.game import Game
from ..records.log import Event
from ..records.sizes import TOUCH
from ..records.state import Figure, Place
from ..records.table_rules import TOKENS, WITHIN_REACH, Act, Leave, Sort, Stands
from ..table.figures import (
    army,
    figure_of,
    has_leave,
    is_on_table,
    model_of,
    table_rules,
    traits_of,
)
from ..table.unseen import gap_to_token, is_disguised, stands_so, token_reaching
from .noting import note
from .placing import put
from .tracking import is_about

MOST_TRINKETS = 5


@compiled
def add_token(game: Game, side: int, x: float, y: float, reach: float, sort: int) -> None:
    for place in range(TOKENS):
        token = game.state.sides[side].tokens[place]
        if not token.reach:
            token.x = x
            token.y = y
            token.reach = reach
            token.sort = sort
            return


@compiled
def take_spoils(game: Game, slayer: Figure, slain: Figure) -> None:
    """Of an enemy that is slain in combat."""
    said = table_rules(game, slayer)
    if said.loots_on and d6(game.dice) >= said.loots_on and slayer.spoils < MOST_TRINKETS:
        slayer.spoils += 1
        note(game, Event.DOES, slayer.number, NOBODY, Act.FINDS_A_TRINKET)
    is_worth_taking = traits_of(game, slain).hero and not traits_of(game, slain).monster
    if said.may & Leave.TAKE_A_PRISONER and is_worth_taking and not slayer.spoils:
        slayer.spoils = 1
        note(game, Event.DOES, slayer.number, slain.number, Act.TAKES_A_PRISONER)
    if said.may & Leave.TAKE_THE_RING and stands_so(game, slain, Stands.RINGBEARER):
        model_of(game, slayer).tracked |= Stands.RINGBEARER
        note(game, Event.DOES, slayer.number, NOBODY, Act.TAKES_THE_RING)


@compiled
def points_for_spoils(game: Game, side: int) -> int:
    """A prisoner counts while its captor lives, and trinkets while any looter does."""
    prisoners = 0
    trinkets = 0
    has_looter = False
    for number in army(game, side):
        figure = figure_of(game, number)
        if table_rules(game, figure).loots_on:
            trinkets += figure.spoils
            has_looter = has_looter or figure.place != Place.LOST
        elif figure.place != Place.LOST:
            prisoners += figure.spoils
    return prisoners + min(MOST_TRINKETS, trinkets) * int(has_looter)


@compiled
def leave_blade(game: Game, lost: Figure) -> None:
    """A slain hero may leave its blade to an heir."""
    for number in army(game, lost.side):
        heir = figure_of(game, number)
        if has_leave(game, heir, Leave.TAKE_UP_A_BLADE) and is_about(game, heir, lost):
            add_token(game, lost.side, lost.x, lost.y, WITHIN_REACH, Sort.BLADE)
            return


@compiled
def take_up_blade(game: Game, figure: Figure) -> None:
    """As its activation ends."""
    place = token_reaching(game, figure, figure.side, Sort.BLADE, 0)
    if place != NOBODY and is_on_table(figure) and has_leave(game, figure, Leave.TAKE_UP_A_BLADE):
        game.state.sides[figure.side].tokens[place].reach = 0.0
        model_of(game, figure).tracked |= Stands.BEARS_THE_SHARDS
        note(game, Event.DOES, figure.number, NOBODY, Act.TAKES_UP_THE_SHARDS)


@compiled
def wreck_tokens(game: Game, side: int) -> None:
    """An enemy that touches one in the End Phase removes it, if it has done nothing but move."""
    for place in range(TOKENS):
        token = game.state.sides[side].tokens[place]
        for number in army(game, 1 - side):
            enemy = figure_of(game, number)
            if not token.reach or not token.sort & Sort.FRAGILE or not is_on_table(enemy):
                continue
            was_busy = enemy.shots_taken or enemy.has_cast or enemy.has_fought
            if gap_to_token(enemy, token) <= TOUCH and (not was_busy or traits_of(game, enemy).vehicle):
                token.reach = 0.0
                note(game, Event.DOES, enemy.number, NOBODY, Act.WRECKS_A_MARKER)


@compiled
def unmask(game: Game, spy: Figure) -> None:
    if not is_disguised(game, spy):
        return
    model_of(game, spy).tracked &= ~Stands.DISGUISED
    if is_on_table(spy):
        put(game, spy, spy.x, spy.y)
        note(game, Event.DOES, spy.number, NOBODY, Act.IS_UNMASKED)


@compiled
def unmask_servants(game: Game, master: Figure) -> None:
    """Of a model that has been wounded."""
    for number in army(game, master.side):
        if is_about(game, figure_of(game, number), master):
            unmask(game, figure_of(game, number))
