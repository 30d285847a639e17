"""How engines, war beasts and chariots stand: which way they face, who works or rides them, and what lies ahead.

A rider stands at the middle of its beast's base, and so does the howdah.
"""

from math import atan2, cos, degrees, radians, sin

from ....combat.compiled.codes import Fact, Hook
from ....combat.compiled.compiling import compiled, inlined
from ....combat.compiled.records import NOBODY
from ..records.game import Game
from ..records.machines import AGAINST, CREW_LEASH, FULL_TURN, Machine
from ..records.sizes import HAIR, SLACK, TOUCH
from ..records.state import Figure
from ..records.terrain import Ground
from .figures import (
    along_line,
    entry_of,
    figure_of,
    found,
    gap,
    gap_from,
    has_rule_at,
    is_on_table,
    is_so,
    said_of,
    traits_of,
    within,
)
from .geometry import Direction, heading, length, run_to_circle
from .ground import afford, first_barrier
from .shapes import span_of

CREW_TO_FIRE = 2
SMALL_ENGINE = 1.0  # the largest radius of one


@inlined
def is_object(game: Game, figure: Figure) -> bool:
    return traits_of(game, figure).machine >= Machine.ENGINE


@inlined
def is_beast(game: Game, figure: Figure) -> bool:
    return traits_of(game, figure).machine == Machine.BEAST


@inlined
def is_engine(game: Game, figure: Figure) -> bool:
    return traits_of(game, figure).machine == Machine.ENGINE


@compiled
def is_artillery(game: Game, figure: Figure) -> bool:
    """Whether a model shoots as an engine does."""
    return is_engine(game, figure) or has_rule_at(game, figure, Hook.SIEGE)


@inlined
def post_of(game: Game, figure: Figure) -> Figure:
    """The engine that a model works, or the beast that it came on. It must have one."""
    return figure_of(game, entry_of(game, figure).post)


@compiled
def team(game: Game, machine: Figure) -> range:
    """The numbers of an engine's crew, or of a beast's howdah and those that came on it."""
    return range(machine.number + 1, machine.number + 1 + entry_of(game, machine).team)


@compiled
def bearing_to(figure: Figure, x: float, y: float) -> int:
    return round(degrees(atan2(y - figure.y, x - figure.x))) % FULL_TURN


@compiled
def direction_of(bearing: int) -> Direction:
    return cos(radians(bearing)), sin(radians(bearing))


@compiled
def turn_to(figure: Figure, bearing: int) -> int:
    """The degrees by which a model must turn, either way."""
    return abs((bearing - figure.facing + FULL_TURN + FULL_TURN // 2) % FULL_TURN - FULL_TURN // 2)


@compiled
def is_in_arc(game: Game, chariot: Figure, target: Figure) -> bool:
    arc = said_of(game, chariot, Hook.BATTLE).arc
    return not arc or turn_to(chariot, bearing_to(chariot, target.x, target.y)) <= arc


@compiled
def commander_of(game: Game, beast: Figure) -> int:
    """The first of a beast's riders that is left, or NOBODY."""
    for number in team(game, beast):
        rider = figure_of(game, number)
        if rider.aboard and is_on_table(rider) and not is_object(game, rider):
            return number
    return NOBODY


@compiled
def howdah_of(game: Game, beast: Figure) -> int:
    """Whether it stands or not; or NOBODY."""
    for number in team(game, beast):
        if is_object(game, figure_of(game, number)):
            return number
    return NOBODY


@compiled
def is_steered(game: Game, beast: Figure) -> bool:
    """Whether a beast may turn: not while its commander is helpless."""
    commander = commander_of(game, beast)
    return beast.stampedes or commander == NOBODY or not is_so(game, figure_of(game, commander), Fact.HELPLESS)


@compiled
def is_at_work(game: Game, crewman: Figure, engine: Figure) -> bool:
    return crewman.has_zone and gap(crewman, engine) <= TOUCH and not is_so(game, crewman, Fact.HELPLESS)


@compiled
def crew_at_work(game: Game, engine: Figure) -> tuple[int, bool]:
    """How many of an engine's crew can fire it, and whether one of them is a Monster."""
    count = 0
    has_monster = False
    for number in team(game, engine):
        crewman = figure_of(game, number)
        if is_at_work(game, crewman, engine):
            count += 1
            has_monster = has_monster or traits_of(game, crewman).monster
    return count, has_monster


@compiled
def is_manned(game: Game, engine: Figure) -> bool:
    return crew_at_work(game, engine)[0] >= CREW_TO_FIRE and not len(within(game, 1 - engine.side, engine, AGAINST))


@compiled
def can_be_turned(game: Game, engine: Figure) -> bool:
    """It takes two models for a small engine, and three for a large one."""
    count, has_monster = crew_at_work(game, engine)
    return has_monster or count >= (2 if engine.radius <= SMALL_ENGINE else 3)


@compiled
def is_crew(game: Game, figure: Figure) -> bool:
    """Whether a model works an engine that still stands."""
    if entry_of(game, figure).post == NOBODY:
        return False
    engine = post_of(game, figure)
    return is_engine(game, engine) and is_on_table(engine)


@compiled
def strays(game: Game, figure: Figure, x: float, y: float) -> bool:
    """Whether a move to a point would take one of a crew too far from its engine."""
    if not is_crew(game, figure):
        return False
    engine = post_of(game, figure)
    return gap_from(figure, x, y, engine) > max(CREW_LEASH, gap(figure, engine)) + HAIR


@compiled
def open_run(game: Game, figure: Figure, ux: float, uy: float, move: float) -> tuple[float, bool]:
    """How far so much Move takes a beast or a chariot, and whether terrain stops it. The table's edge is left out."""
    terrain = game.terrain
    whole = afford(terrain, figure, figure.x, figure.y, ux, uy, move, move)[0]
    run = first_barrier(game, figure, figure.x, figure.y, ux, uy, whole, figure.radius)[0]
    shunned = Ground.WOODS if is_beast(game, figure) else Ground.DEEP
    for number in range(terrain.count):
        if terrain.pieces[number].ground == shunned:
            enters, leaves = span_of(terrain.pieces[number], figure.x, figure.y, ux, uy, figure.radius)
            if 0 <= enters < min(run, leaves):
                run = max(0.0, enters - SLACK)
    return run, run < whole


@compiled
def first_met(game: Game, figure: Figure, ux: float, uy: float, beyond: float, far: float) -> tuple[float, int]:
    """How far a base goes, up to `far`, before it meets another past `beyond`; and which, or NOBODY."""
    met = NOBODY
    for place in along_line(game, figure, figure.x, figure.y, ux, uy, far, figure.radius, 0.0):
        other = found(game, place)
        run = run_to_circle(other.x - figure.x, other.y - figure.y, ux, uy, figure.radius + other.radius)
        if beyond < run < far and not other.aboard:
            far = run
            met = other.number
    return far, met


@compiled
def off_the_line(start: Figure, end_x: float, end_y: float, x: float, y: float) -> tuple[float, float]:
    """How far a point is from the line between a model and another point, and how far to the left of it."""
    ux, uy, far = heading(end_x - start.x, end_y - start.y)
    along = (x - start.x) * ux + (y - start.y) * uy
    left = (y - start.y) * ux - (x - start.x) * uy
    return length(along - max(0.0, min(far, along)), left), left


@compiled
def is_swept(game: Game, shooter: Figure, target: Figure) -> bool:
    """Whether a shot crosses the path of a bolt that sweeps the air in this turn, or is at a model near that path."""
    for place in range(game.setup.machine_count):
        engine = figure_of(game, game.setup.machines[place])
        if engine.swept_on != game.state.turn:
            continue
        away, left = off_the_line(engine, engine.swept_x, engine.swept_y, target.x, target.y)
        if away - target.radius <= said_of(game, engine, Hook.SIEGE).sweeps:
            return True
        crosses = left * off_the_line(engine, engine.swept_x, engine.swept_y, shooter.x, shooter.y)[1] < 0
        one_end = off_the_line(shooter, target.x, target.y, engine.x, engine.y)[1]
        if crosses and one_end * off_the_line(shooter, target.x, target.y, engine.swept_x, engine.swept_y)[1] < 0:
            return True
    return False
