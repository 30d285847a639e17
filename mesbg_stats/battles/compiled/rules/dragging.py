"""Shots that drag their victim into combat."""

from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ..records.game import Game
from ..records.log import Event, Motion
from ..records.sizes import HAIR, TOUCH
from ..records.state import Figure
from ..records.terrain import Ground
from ..table.bases import marker_under
from ..table.figures import BOTH, found, near_point, traits_of
from ..table.geometry import hand_of, heading, turned
from ..table.ground import barrier_between, fits_terrain, ground_at
from ..table.machines import is_object
from .noting import note
from .placing import disengage, engage, put

WAYS_ROUND = (1.0, 0.87, 0.5, 0.0, -0.5, -0.87, -1.0)  # as cosines, from the way to where the victim stands


@compiled
def has_room_beside(game: Game, shooter: Figure, victim: Figure, x: float, y: float) -> bool:
    """Whether the victim can stand at a point, touching no other model."""
    if not fits_terrain(game, victim, x, y) or marker_under(game, victim, x, y) != NOBODY:
        return False
    if ground_at(game.terrain, x, y) == Ground.DEEP or barrier_between(game, victim, x, y, shooter) != NOBODY:
        return False
    for place in near_point(game, BOTH, x, y, victim.radius + TOUCH, victim.number):
        if found(game, place).number != shooter.number:
            return False
    return True


@compiled
def drag_in(game: Game, shooter: Figure, victim: Figure) -> None:
    """With no room beside the shooter, the victim stays where it is."""
    if victim.side == shooter.side or victim.aboard or traits_of(game, victim).vehicle or is_object(game, victim):
        return
    ux, uy, _ = heading(victim.x - shooter.x, victim.y - shooter.y)
    reach = shooter.radius + victim.radius + HAIR
    for attempt in range(2 * len(WAYS_ROUND) - 2):
        vx, vy = turned(ux, uy, WAYS_ROUND[(attempt + 1) // 2], hand_of(attempt))
        x = shooter.x + reach * vx
        y = shooter.y + reach * vy
        if has_room_beside(game, shooter, victim, x, y):
            disengage(game, victim)
            put(game, victim, x, y)
            victim.climbed = 0.0
            victim.backs = NOBODY
            engage(game, shooter, victim)
            note(game, Event.MOVES, victim.number, shooter.number, Motion.IS_DRAGGED)
            return
