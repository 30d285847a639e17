"""Looking up the models of a game, and finding those that are near a place.

A search gives a range of places in the scratch list, and `found` gives the model at each. The list is emptied at every
decision, so one search can be made inside a loop over another.
"""

from numpy import float32, int32, uint64

from ....combat.compiled.compiling import compiled, inlined
from ....combat.compiled.records import NOBODY, KindStats, ModelState, Ruling
from ....combat.compiled.state import has_bit, own_ruling
from ..records.game import FOUND, Game
from ..records.setup import Entry, Traits
from ..records.sizes import FIGURES, HAIR
from ..records.state import Figure, Place
from .geometry import length
from .index import cells_of, lowest_bit, overlapping

BOTH = 2  # in place of a side
NUMBER_BITS = 1023  # enough for any model's number


@inlined
def figure_of(game: Game, number: int) -> Figure:
    return game.troops.figures[number]


@inlined
def model_of(game: Game, figure: Figure) -> ModelState:
    return game.troops.models[figure.number]


@inlined
def traits_of(game: Game, figure: Figure) -> Traits:
    return game.setup.traits[figure.kind]


@inlined
def stats_of(game: Game, figure: Figure) -> KindStats:
    return game.rules.kinds[figure.kind]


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
    return figure_of(game, game.scratch.found[place])


@compiled
def in_box(game: Game, side: int, x0: float, y0: float, x1: float, y1: float, margin: float) -> range:
    """Search for a side's bases that may come within a margin of the box round two points."""
    scratch = game.scratch
    box = cells_of(game.terrain, x0, y0, x1, y1, margin)
    first = scratch.found_count if scratch.found_count + FIGURES < FOUND else 0
    last = first
    for word in range(scratch.words):
        bits = overlapping(scratch.index, word, box) & scratch.sides[side, word]
        while bits:
            scratch.found[last] = 64 * word + lowest_bit(bits)
            bits &= bits - 1
            last += 1
    scratch.found_count = last
    return range(first, last)


@compiled
def near_point(game: Game, side: int, x: float, y: float, inches: float, but: int) -> range:
    """Search for a side's bases that come within so many inches of a point, but for one model."""
    scratch = game.scratch
    places = in_box(game, side, x, y, x, y, inches + HAIR)
    last = places.start
    for place in places:
        other = found(game, place)
        reach = inches + other.radius + HAIR
        dx = other.x - x
        dy = other.y - y
        scratch.found[last] = other.number
        last += int((dx * dx + dy * dy <= reach * reach) & (other.number != but))  # a branch here would be slow
    scratch.found_count = last
    return range(places.start, last)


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
    for number in range(uint64(roster.first), uint64(roster.last)):
        dx = scratch.xs[number] - float32(x)
        dy = scratch.ys[number] - float32(y)
        squared = float32(dx * dx + dy * dy).view(int32)
        least = min(least, int32(squared & ~NUMBER_BITS | int32(number)))
    nearest = int(least & NUMBER_BITS)
    return nearest if is_on_table(figure_of(game, nearest)) else NOBODY


@compiled
def nearest_enemy(game: Game, figure: Figure) -> int:
    return nearest_to(game, 1 - figure.side, figure.x, figure.y)
