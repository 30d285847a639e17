"""Telling the rulebook how a model stands, just before it is asked anything about that model."""

from ....combat.compiled.codes import Can, Fact, Goes, Hook, Open
from ....combat.compiled.compiling import compiled, inlined
from ....combat.compiled.records import NOBODY, Ruling
from ....combat.compiled.state import auras_of, has_bit, set_fact
from ..records.game import Game
from ..records.scenario import Arrival
from ..records.sizes import HAIR, LONGEST_AURA, MARKER_RADIUS, MARKER_RANGE, TOUCH
from ..records.state import Figure, MarkerStatus
from ..records.terrain import Ground
from ..table.areas import depth_in
from ..table.figures import (
    entry_of,
    everyone,
    figure_of,
    found,
    gap,
    is_on_table,
    is_so,
    model_of,
    said_of,
    stats_of,
    traits_of,
    within,
)
from ..table.geometry import length
from ..table.ground import ground_at, ground_under, pace_in
from ..table.index import lowest_bit, unsigned
from ..table.machines import is_beast, is_object
from ..table.sight import can_see
from .tracking import update_tracked

GROUNDED_MOVE = 4.0  # of a flier that walks
FOOT_PACE = 2.0  # the Move that an inch of difficult ground costs
RIDERS_PACE = 4.0
BEARERS_TO_MOVE = 3  # at full pace. Two make SLOW_LITTER inches, and one makes none
SLOW_LITTER = 3.0


@inlined
def long_enough(game: Game, auras: int, inches: float) -> int:
    """Those of some auras that reach so far."""
    unmeasured = auras
    while unmeasured:
        bit = lowest_bit(unmeasured)
        unmeasured &= unmeasured - 1
        if game.setup.aura_inches[bit] < inches:
            auras &= ~(1 << bit)
    return auras


@compiled
def auras_reaching(game: Game, figure: Figure) -> int:
    """A banner must be seen. Other auras pass through terrain."""
    scratch = game.scratch
    heeded = stats_of(game, figure).heeds
    reaching = 0
    awaiting_a_second = game.rules.terms.overlaps
    if not heeded:
        return 0
    for place in range(scratch.giver_count):
        giver = figure_of(game, scratch.givers[place])
        away = gap(figure, giver) - HAIR
        wanted = model_of(game, giver).gives & heeded & ~reaching
        wanted &= game.setup.long_auras[unsigned(int(min(LONGEST_AURA, max(0.0, away))))]
        if not wanted or not is_on_table(giver) or giver.number == figure.number:
            continue
        auras = long_enough(game, wanted, away)
        if auras:
            auras &= auras_of(game.rules, model_of(game, giver))
        while auras:
            bit = lowest_bit(auras)
            auras &= auras - 1
            if has_bit(awaiting_a_second, bit):
                awaiting_a_second &= ~(1 << bit)
            elif not has_bit(game.rules.terms.banners[giver.side], bit) or can_see(game, figure, giver):
                reaching |= 1 << bit
    return reaching


@compiled
def is_near_marker(game: Game, figure: Figure) -> bool:
    for number in range(game.scenario.marker_count):
        marker = game.state.markers[number]
        away = length(marker.x - figure.x, marker.y - figure.y) - figure.radius - MARKER_RADIUS
        if away <= MARKER_RANGE and marker.status <= MarkerStatus.CARRIED:
            return True
    return False


@compiled
def note_scenario_facts(game: Game, figure: Figure) -> None:
    model = model_of(game, figure)
    heeded = game.setup.heeded_facts
    set_fact(model, Fact.AT_NIGHT, game.scenario.night)
    set_fact(model, Fact.CARRYING_OBJECTIVE, figure.carries != 0)
    if heeded & Fact.NEAR_OBJECTIVE:
        set_fact(model, Fact.NEAR_OBJECTIVE, is_near_marker(game, figure))
    if heeded & Fact.IN_DEPLOYMENT_ZONE and game.scenario.arrival == Arrival.DEPLOYED:
        zone = game.scenario.areas[game.troops.warbands[entry_of(game, figure).warband].zone]
        set_fact(model, Fact.IN_DEPLOYMENT_ZONE, depth_in(game, zone, figure.x, figure.y) > -figure.radius)
    if game.state.site_effect:
        model.using &= ~game.setup.site_effects
        if is_near_marker(game, figure):
            model.using |= game.state.site_effect


@compiled
def take_stock(game: Game, figure: Figure) -> None:
    """Bring up to date the auras that reach a model, its ground, and how its army fares."""
    model = model_of(game, figure)
    ward = entry_of(game, figure).guards
    ground = ground_under(game.terrain, figure)
    model.near = auras_reaching(game, figure)
    set_fact(model, Fact.BROKEN, game.state.sides[figure.side].broke_on > 0)
    set_fact(model, Fact.GUARDING, ward != NOBODY and is_on_table(figure_of(game, ward)))
    set_fact(model, Fact.IN_HOWDAH, figure.aboard)
    set_fact(model, Fact.IN_DIFFICULT_TERRAIN, pace_in(figure, ground) > 1)
    set_fact(model, Fact.IN_WOODS, ground == Ground.WOODS)
    set_fact(model, Fact.IN_ROCKS, ground == Ground.ROCKS)
    set_fact(model, Fact.IN_WATER, ground >= Ground.SHALLOW)
    note_scenario_facts(game, figure)
    if game.setup.heeded_tracked:
        update_tracked(game, figure)


@inlined
def freshen(game: Game, figure: Figure, hooks: int) -> None:
    """Take stock of a model, if what the rules say at any of some hooks could turn on that."""
    if stats_of(game, figure).watches & hooks:
        take_stock(game, figure)


@compiled
def freshen_all(game: Game, hooks: int) -> None:
    """The same for everyone on the table, and first for those whose auras could turn on it."""
    for place in range(game.scratch.giver_count):
        giver = figure_of(game, game.scratch.givers[place])
        if stats_of(game, giver).shows_stock and is_on_table(giver):
            take_stock(game, giver)
    if game.setup.watched & hooks:
        for number in everyone(game):
            if is_on_table(figure_of(game, number)):
                freshen(game, figure_of(game, number), hooks)


@compiled
def open_grounds(said: Ruling) -> int:
    """A ruling's `open`, as a bit for each Ground."""
    grounds = 0
    for opened, ground in (
        (Open.WOODS, Ground.WOODS),
        (Open.ROCKS, Ground.ROCKS),
        (Open.DIFFICULT, Ground.ROUGH),
        (Open.SHALLOW, Ground.SHALLOW),
        (Open.RIVER, Ground.DEEP),
        (Open.CLIFF, Ground.CLIFF),
    ):
        if said.open & opened:
            grounds |= 1 << ground
    return grounds


@compiled
def update_movement(game: Game, figure: Figure) -> None:
    """Ask the rules for a model's Move, and for how it takes terrain."""
    traits = traits_of(game, figure)
    moving = said_of(game, figure, Hook.MOVE)
    footing = said_of(game, figure, Hook.TERRAIN)
    has_wings = footing.goes & Goes.FLYING != 0
    is_in_woods = has_wings and is_on_table(figure) and ground_at(game.terrain, figure.x, figure.y) == Ground.WOODS
    figure.flies = has_wings and not traits.grounded and not is_in_woods
    figure.scurries = footing.goes & Goes.SCURRYING != 0
    figure.open_ground = open_grounds(footing)
    figure.pace = FOOT_PACE
    if traits.mounted:
        figure.pace = footing.pace or RIDERS_PACE
    figure.move = max(0.0, (moving.set or traits.move) + moving.add)
    if traits.borne and model_of(game, figure).mount_wounds < BEARERS_TO_MOVE:
        figure.move = SLOW_LITTER * (model_of(game, figure).mount_wounds - 1)
    if has_wings and not figure.flies:
        figure.move = GROUNDED_MOVE
    if moving.halve:
        figure.move /= 2


@compiled
def can_form_shieldwall(game: Game, figure: Figure) -> bool:
    if figure.banner and not entry_of(game, figure).banner:  # it dropped its shield to take it
        return False
    freshen(game, figure, 1 << Hook.MODEL)
    may = traits_of(game, figure).shieldwall or said_of(game, figure, Hook.MODEL).can & Can.FORM_A_SHIELDWALL != 0
    return may and not is_so(game, figure, Fact.PRONE)


@compiled
def close_ranks(game: Game, figure: Figure) -> None:
    """See whether a model is in a Shieldwall."""
    shields = 0
    if game.setup.heeded_facts & Fact.IN_SHIELDWALL and can_form_shieldwall(game, figure):
        for place in within(game, figure.side, figure, TOUCH):
            if can_form_shieldwall(game, found(game, place)):
                shields += 1
    set_fact(model_of(game, figure), Fact.IN_SHIELDWALL, shields >= 2)


@compiled
def is_able_to_act(game: Game, figure: Figure) -> bool:
    if figure.acted or not is_on_table(figure) or figure.aboard or is_object(game, figure):
        return False
    if figure.foes and not is_beast(game, figure):
        return False
    return not is_so(game, figure, Fact.HELPLESS | Fact.THROWN)
