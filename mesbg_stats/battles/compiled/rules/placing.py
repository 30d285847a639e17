"""Putting bases on the table, moving them and taking them off, and keeping track of who is engaged with whom."""

from ....combat.compiled.codes import Fact
from ....combat.compiled.compiling import compiled
from ....combat.compiled.state import has_bit, set_fact
from ..records.game import Game
from ..records.machines import Machine
from ..records.sizes import CONTACTS, FAR
from ..records.state import Figure, Place
from ..table.figures import BOTH, contact, everyone, figure_of, is_on_table, is_so, model_of, traits_of
from ..table.index import Cells, cells_of, empty_index, lowest_bit, move_in_index, no_cells
from ..table.machines import is_object
from ..table.unseen import is_disguised


@compiled
def cells_under(game: Game, figure: Figure) -> Cells:
    if not is_on_table(figure):
        return no_cells(game.terrain)
    return cells_of(game.terrain, figure.x, figure.y, figure.x, figure.y, figure.radius)


@compiled
def update_zone(game: Game, figure: Figure) -> None:
    figure.has_zone = is_on_table(figure) and not figure.foes and not is_so(game, figure, Fact.PRONE)
    if figure.aboard or is_object(game, figure):
        figure.has_zone = False
    set_fact(model_of(game, figure), Fact.IN_COMBAT, figure.foes > 0)


@compiled
def relocate(game: Game, figure: Figure, place: int, x: float, y: float) -> None:
    """Give a model a new place, and the base of the kind that it now is. What it carries goes with it."""
    scratch = game.scratch
    before = cells_under(game, figure)
    figure.place = place
    figure.x = x
    figure.y = y
    figure.kind = model_of(game, figure).kind
    figure.radius = traits_of(game, figure).radius
    move_in_index(scratch.index, figure.number, before, cells_under(game, figure))
    is_sought = is_on_table(figure) and not is_object(game, figure) and not is_disguised(game, figure)
    scratch.xs[figure.number] = x if is_sought else FAR
    scratch.ys[figure.number] = y if is_sought else FAR
    update_zone(game, figure)
    carried = figure.carries
    while carried:
        marker = game.state.markers[lowest_bit(carried)]
        carried &= carried - 1
        marker.x = x
        marker.y = y


@compiled
def put(game: Game, figure: Figure, x: float, y: float) -> None:
    relocate(game, figure, Place.ON_TABLE, x, y)


@compiled
def add_contact(game: Game, figure: Figure, enemy: Figure) -> None:
    figure.contacts[figure.foes] = enemy.number
    figure.foes += 1
    update_zone(game, figure)


@compiled
def drop_contact(game: Game, figure: Figure, enemy: Figure) -> None:
    for place in range(figure.foes):
        if figure.contacts[place] == enemy.number:
            figure.foes -= 1
            figure.contacts[place] = figure.contacts[figure.foes]
            break
    update_zone(game, figure)


@compiled
def engage(game: Game, figure: Figure, enemy: Figure) -> None:
    if figure.foes < CONTACTS and enemy.foes < CONTACTS:
        add_contact(game, figure, enemy)
        add_contact(game, enemy, figure)
        game.state.links += 1
        game.state.joined = True


@compiled
def separate(game: Game, figure: Figure, enemy: Figure) -> None:
    drop_contact(game, figure, enemy)
    drop_contact(game, enemy, figure)
    game.state.links -= 1


@compiled
def disengage(game: Game, figure: Figure) -> None:
    while figure.foes:
        separate(game, figure, contact(game, figure, 0))


@compiled
def add_giver(game: Game, figure: Figure) -> None:
    """Note that a model may cast an aura."""
    scratch = game.scratch
    for place in range(scratch.giver_count):
        if scratch.givers[place] == figure.number:
            return
    scratch.givers[scratch.giver_count] = figure.number
    scratch.giver_count += 1


@compiled
def rebuild_scratch(game: Game) -> None:
    """Work out again all that follows from the state."""
    scratch = game.scratch
    scratch.words = (len(everyone(game)) + 63) // 64
    scratch.giver_count = 0
    scratch.found_count = 0
    empty_index(scratch.index, game.terrain, scratch.words)
    for number in everyone(game):
        figure = figure_of(game, number)
        figure.number = number
        figure.side = int(number >= game.setup.rosters[1].first)
        if game.setup.traits[game.setup.entries[number].kind].machine < Machine.ENGINE:
            scratch.sides[figure.side, number >> 6] |= 1 << (number & 63)
        scratch.sides[BOTH, number >> 6] |= 1 << (number & 63)
        place = figure.place
        figure.place = Place.WAITING  # as the empty index has it
        relocate(game, figure, place, figure.x, figure.y)
        if model_of(game, figure).gives:
            add_giver(game, figure)


@compiled
def open_placings(game: Game, when: int, first: int, last: int) -> None:
    """Offer some models what their rules let them put on the table, before the game goes on."""
    placing = game.state.placing
    placing.when = when
    if has_bit(game.setup.placings, when):
        placing.model = first
        placing.last = last
        placing.twins = 0
