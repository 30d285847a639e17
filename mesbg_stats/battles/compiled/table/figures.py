"""Looking up the models of a game, and finding those that are near a place.

A search gives a range of places in the scratch list, and `found` gives the model at each. The list is emptied at every
decision, so one search can be made inside a loop over another.
"""

from numpy import float32, int32

from ....combat.compiled.codes import Hook
from ....combat.compiled.compiling import compiled, inlined
from ....combat.compiled.records import NOBODY, KindStats, ModelState, Ruling
from ....combat.compiled.state import has_bit, own_ruling, ruling
from ..records.game import FOUND, Game, Scratch
from ..records.setup import Entry, Traits
from ..records.sizes import FIGURES, HAIR
from ..records.state import Figure, Place
from .geometry import length
from .index import cells_of, lowest_bit, overlapping, unsigned

BOTH = 2  # in place of a side
NUMBER_BITS = 1023  # enough for any model's number


@inlined
def figure_of(game: Game, number: int) -> Figure:
    return game.troops.figures[unsigned(number)]


@inlined
def model_of(game: Game, figure: Figure) -> ModelState:
    return game.troops.models[unsigned(figure.number)]


@inlined
def traits_of(game: Game, figure: Figure) -> Traits:
    return game.setup.traits[unsigned(figure.kind)]


@inlined
def stats_of(game: Game, figure: Figure) -> KindStats:
    return game.rules.kinds[unsigned(figure.kind)]


@inlined
def entry_of(game: Game, figure: Figure) -> Entry:
    return game.setup.entries[figure.number]


@inlined
def contact(game: Game, figure: Figure, place: int) -> Figure:
    """One of the enemies that a model is engaged with."""
    return figure_of(game, figure.contacts[place])


@inlined
def army(game: Game, side: int) -> range:
    """The numbers of a side's models."""
    roster = game.setup.rosters[side]
    return range(roster.first, roster.last)


@inlined
def everyone(game: Game) -> range:
    return range(game.setup.rosters[1].last)


@inlined
def spares_of(game: Game, figure: Figure) -> range:
    """The numbers of the models that may come to the table from this one."""
    entry = entry_of(game, figure)
    return range(entry.first_spare, entry.first_spare + entry.spare_count)


@inlined
def loadout_of(game: Game, number: int) -> int:
    """That which a model's deeds are put down to. A spare has its owner's."""
    return game.setup.entries[game.setup.entries[number].owner].kind


@inlined
def callers(game: Game, side: int) -> range:
    """The places, for `caller`, of a side's models that can declare a heroic action."""
    roster = game.setup.rosters[side]
    return range(roster.first_caller, roster.last_caller)


@inlined
def caller(game: Game, place: int) -> Figure:
    return figure_of(game, game.setup.callers[place])


@inlined
def is_on_table(figure: Figure) -> bool:
    return figure.place == Place.ON_TABLE


@inlined
def is_so(game: Game, figure: Figure, facts: int) -> bool:
    """Whether any of some facts is true of a model."""
    return model_of(game, figure).facts & facts != 0


@inlined
def has_rule_at(game: Game, figure: Figure, hook: int) -> bool:
    """Whether any rule can reach a model at a hook."""
    return has_bit(stats_of(game, figure).hooks, hook)


@compiled
def said_of(game: Game, figure: Figure, hook: int) -> Ruling:
    """What the rules say of a model at a hook that has no enemy."""
    return own_ruling(game.rules, hook, model_of(game, figure))


@inlined
def table_rules(game: Game, figure: Figure) -> Ruling:
    return own_ruling(game.rules, Hook.TABLE, model_of(game, figure))


@compiled
def has_leave(game: Game, figure: Figure, to: int) -> bool:
    """Whether a rule gives a model one of the bits of May."""
    return table_rules(game, figure).may & to != 0


@compiled
def said_between(game: Game, figure: Figure, other: Figure, hook: int) -> Ruling:
    """What the rules say of a model at a hook that is about one other."""
    return ruling(game.rules, hook, model_of(game, figure), model_of(game, other), 0)


@compiled
def is_a_model(game: Game, number: int) -> bool:
    """Whether a number that a player has given is that of a model."""
    return 0 <= number < game.setup.rosters[1].last


@inlined
def gap_from(figure: Figure, x: float, y: float, other: Figure) -> float:
    """Between two bases, if the first were at a point."""
    return length(x - other.x, y - other.y) - figure.radius - other.radius


@inlined
def gap(figure: Figure, other: Figure) -> float:
    return gap_from(figure, figure.x, figure.y, other)


@inlined
def found(game: Game, place: int) -> Figure:
    return figure_of(game, game.scratch.found[unsigned(place)])


@inlined
def start_of_search(scratch: Scratch) -> int:
    return scratch.found_count if scratch.found_count + FIGURES < FOUND else 0


@compiled
def near_point(game: Game, side: int, x: float, y: float, inches: float, but: int) -> range:
    """Search for a side's bases that come within so many inches of a point, but for one model.

    Each is written down, and kept only if it passes, since a branch there would be slow.
    """
    scratch = game.scratch
    figures = game.troops.figures
    box = cells_of(game.terrain, x, y, x, y, inches + HAIR)
    first = start_of_search(scratch)
    last = first
    for word in range(scratch.words):
        bits = overlapping(scratch.index, word, box) & scratch.sides[unsigned(side), unsigned(word)]
        while bits:
            number = 64 * word + lowest_bit(bits)
            bits &= bits - 1
            other = figures[unsigned(number)]
            reach = inches + other.radius + HAIR
            dx = other.x - x
            dy = other.y - y
            scratch.found[unsigned(last)] = number
            last += int((dx * dx + dy * dy <= reach * reach) & (number != but))
    scratch.found_count = last
    return range(first, last)


@compiled
def along_line(
    game: Game, figure: Figure, x: float, y: float, ux: float, uy: float, far: float, margin: float, zones: float
) -> range:
    """Search for the other bases that lie ahead of a point, and within a margin of a line from it.

    The margin is wider by `zones` for a model's enemies that have a Control Zone.
    """
    scratch = game.scratch
    figures = game.troops.figures
    box = cells_of(game.terrain, x, y, x + far * ux, y + far * uy, margin + zones)
    first = start_of_search(scratch)
    last = first
    for word in range(scratch.words):
        bits = overlapping(scratch.index, word, box)
        while bits:
            number = 64 * word + lowest_bit(bits)
            bits &= bits - 1
            other = figures[unsigned(number)]
            along = (other.x - x) * ux + (other.y - y) * uy
            aside = abs((other.x - x) * uy - (other.y - y) * ux)
            reach = margin + other.radius + zones * int(other.has_zone & (other.side != figure.side))
            beyond = max(0.0, along - far)
            is_near = beyond * beyond + aside * aside < reach * reach
            scratch.found[unsigned(last)] = number
            last += int(is_near & (along > 1e-9) & (number != figure.number))
    scratch.found_count = last
    return range(first, last)


@compiled
def within(game: Game, side: int, figure: Figure, inches: float) -> range:
    """Search for a side's other models that are within so many inches of a base."""
    return near_point(game, side, figure.x, figure.y, figure.radius + inches, figure.number)


@compiled
def nearest_to(game: Game, side: int, x: float, y: float) -> int:
    """The model of a side whose middle is nearest to a point, or NOBODY.

    Each squared distance carries its model's number in its lowest bits, so that the search is one vectorised minimum.
    """
    scratch = game.scratch
    roster = game.setup.rosters[side]
    least = int32(2**31 - 1)
    for number in range(unsigned(roster.first), unsigned(roster.last)):
        dx = scratch.xs[number] - float32(x)
        dy = scratch.ys[number] - float32(y)
        squared = float32(dx * dx + dy * dy).view(int32)
        least = min(least, int32(squared & ~NUMBER_BITS | int32(number)))
    nearest = int(least & NUMBER_BITS)
    return nearest if is_on_table(figure_of(game, nearest)) else NOBODY


@compiled
def nearest_enemy(game: Game, figure: Figure) -> int:
    return nearest_to(game, 1 - figure.side, figure.x, figure.y)
