"""What a magical power does to a model, once it is cast and not resisted."""

from ....combat.compiled.codes import Fact, Hook, Tracked
from ....combat.compiled.compiling import compiled
from ....combat.compiled.dice import d3
from ....combat.compiled.harm import knock_down
from ....combat.compiled.magic import deal_harms, is_immune, power_ruling
from ....combat.compiled.records import NOBODY, Ruling
from ..records.game import Game
from ..records.log import Event, Motion
from ..records.magic import Duration, KnownSpell, Restores, Saps
from ..records.sizes import KEEP_OFF
from ..records.state import Figure, Loss
from ..table.bases import clear_run, marker_under, run_to_edge
from ..table.figures import along_line, found, is_so, model_of, said_of, stats_of, traits_of
from ..table.geometry import heading, run_to_circle
from ..table.ground import afford, first_barrier, ground_at, may_land, must_swim
from ..table.index import lowest_bit
from .casualties import settle
from .enchantments import end_power, keep_up, last_kept_up, lay_tangle
from .noting import note
from .objects import drop_objects
from .placing import disengage, put
from .situation import take_stock
from .targets import floored_with
from .walking import spend

STRIDE = 0.25  # inches, by which a forced move looks ahead for where it must stop
CRAWL = 1.0


@compiled
def force_along(game: Game, figure: Figure, ux: float, uy: float, far: float, motion: int) -> float:
    """Move a model in a line, short of any marker; and, unless it is blown, of ground that it cannot stand on."""
    gone = 0.0
    while gone < far:
        x = figure.x + min(far, gone + STRIDE) * ux
        y = figure.y + min(far, gone + STRIDE) * uy
        is_unsafe = must_swim(figure, ground_at(game.terrain, x, y)) or (figure.flies and not may_land(game, x, y))
        if marker_under(game, figure, x, y) != NOBODY or (is_unsafe and motion != Motion.IS_BLOWN):
            break
        gone = min(far, gone + STRIDE)
    if gone:
        put(game, figure, figure.x + gone * ux, figure.y + gone * uy)
        figure.climbed = 0.0
    note(game, Event.MOVES, figure.number, NOBODY, motion)
    return gone


@compiled
def can_be_moved(game: Game, caster: Figure, figure: Figure) -> bool:
    return figure.number != caster.number and not figure.aboard and not traits_of(game, figure).vehicle


@compiled
def blow_away(game: Game, caster: Figure, figure: Figure, inches: float) -> None:
    """It goes until it meets a model or a barrier, and leaves its combat if it moves at all."""
    ux, uy, _ = heading(figure.x - caster.x, figure.y - caster.y)
    far = min(inches, run_to_edge(game.terrain, figure, figure.x, figure.y, ux, uy))
    far = first_barrier(game, figure, figure.x, figure.y, ux, uy, far, figure.radius)[0]
    for place in along_line(game, figure, figure.x, figure.y, ux, uy, far, figure.radius + KEEP_OFF, 0.0):
        other = found(game, place)
        apart = figure.radius + other.radius + (0.0 if other.side == figure.side else KEEP_OFF)
        far = min(far, run_to_circle(other.x - figure.x, other.y - figure.y, ux, uy, apart))
    if far > KEEP_OFF and force_along(game, figure, ux, uy, far, Motion.IS_BLOWN):
        disengage(game, figure)


@compiled
def steer(game: Game, figure: Figure, x: float, y: float, move: float, motion: int) -> None:
    """Walk a model straight towards a point, as far as so much Move takes it."""
    ux, uy, far = heading(x - figure.x, y - figure.y)
    if is_so(game, figure, Fact.PRONE):
        move = min(CRAWL, move)
    far = afford(game.terrain, figure, figure.x, figure.y, ux, uy, min(far, move), move)[0]
    far = clear_run(game, figure, figure.x, figure.y, ux, uy, far, NOBODY)[0]
    spend(game, figure, force_along(game, figure, ux, uy, far, motion))


@compiled
def compel(game: Game, figure: Figure, x: float, y: float) -> None:
    """An unengaged model drops what it can, and goes up to half of its Move straight towards a point."""
    model_of(game, figure).tracked |= Tracked.HALTED
    figure.has_moved_again = True
    if figure.foes:
        return
    if figure.carries and not game.scenario.markers[lowest_bit(figure.carries)].heirloom:
        drop_objects(game, figure, NOBODY)
    steer(game, figure, x, y, figure.move / 2, Motion.IS_COMPELLED)


@compiled
def can_be_sapped(game: Game, figure: Figure, said: Ruling) -> bool:
    model = model_of(game, figure)
    if said.saps == Saps.COURAGE:
        return stats_of(game, figure).courage + model.courage_lost < game.setup.magic.worst_courage
    return said.saps == Saps.STRENGTH and stats_of(game, figure).strength - model.strength_lost + said.fatal > 1


@compiled
def sap(game: Game, figure: Figure, said: Ruling) -> None:
    model = model_of(game, figure)
    if said.saps == Saps.COURAGE:
        model.courage_lost += 1
        return
    model.strength_lost += 1
    if model.strength_lost == stats_of(game, figure).strength:
        model.wounds = 0


@compiled
def would_restore(game: Game, figure: Figure, said: Ruling, store: int) -> bool:
    """Whether a power gives back a point of some store, and the model has lost one."""
    if said.restores != store and said.restores != Restores.ALL:
        return False
    model = model_of(game, figure)
    stats = stats_of(game, figure)
    if store == Restores.WOUNDS:
        return model.wounds < stats.wounds
    if store == Restores.MIGHT:
        return model.might < stats.might
    return model.will < stats.will if store == Restores.WILL else model.fate < stats.fate


@compiled
def restore(game: Game, figure: Figure, said: Ruling) -> None:
    model = model_of(game, figure)
    model.wounds += int(would_restore(game, figure, said, Restores.WOUNDS))
    model.might += int(would_restore(game, figure, said, Restores.MIGHT))
    model.will += int(would_restore(game, figure, said, Restores.WILL))
    model.fate += int(would_restore(game, figure, said, Restores.FATE))


@compiled
def work_on(game: Game, caster: Figure, spell: KnownSpell, target: Figure) -> None:
    casting = game.state.magic.casting
    model = model_of(game, target)
    if is_immune(game.rules, model_of(game, caster), model, spell.code):
        return
    said = power_ruling(game.rules, model_of(game, caster), model, spell.code)
    floored = floored_with(game, target, said)
    if said.blows and can_be_moved(game, caster, target):
        blow_away(game, caster, target, float(said.blows + d3(game.dice)))
    if said.compels and can_be_moved(game, caster, target):
        compel(game, target, casting.x, casting.y)
    at_mount = casting.at_mount and said.picks_mount > 0 and model.mount_wounds > 0
    if target.side != caster.side:
        model.hurt_by = caster.number
    facts = deal_harms(game.rules, game.dice, said, model_of(game, caster), model, at_mount)
    if can_be_sapped(game, target, said):
        sap(game, target, said)
    if said.restores and model.wounds:
        restore(game, target, said)
    if said.tangles:
        lay_tangle(game, caster, casting.x, casting.y, said.tangles)
    if said.dispels and last_kept_up(game, target) != NOBODY:
        end_power(game, last_kept_up(game, target))
    if spell.leaves:
        model.using |= 1 << spell.code
        model.free_will = min(model.free_will, said_of(game, target, Hook.WILL).free)
    if spell.duration != Duration.INSTANT:
        keep_up(game, caster, spell, target, said, facts)
    settle(game, target, Loss.SLAIN_BY_MAGIC)
    for place in floored:
        other = found(game, place)
        take_stock(game, other)
        model_of(game, other).hurt_by = caster.number
        knock_down(game.rules, game.dice, model_of(game, other))
        settle(game, other, Loss.SLAIN_BY_MAGIC)
