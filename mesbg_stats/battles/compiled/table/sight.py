"""Who can see whom, and what is In The Way of a shot. Sight is a line from the middle of one base to that of another.

A model's feet are at the height of the hill that it stands on, and its eyes are its own height above that.
"""

from ....combat.compiled.codes import Fact, May
from ....combat.compiled.compiling import compiled
from ....combat.compiled.records import NOBODY
from ....combat.compiled.shots import towers
from ..records.game import Game
from ..records.sizes import HAIR, NIGHT_SIGHT, TOUCH
from ..records.state import Figure
from ..records.table_rules import Sort
from ..records.terrain import Ground, Terrain
from .figures import (
    along_line,
    entry_of,
    figure_of,
    found,
    gap,
    gap_from,
    has_leave,
    is_so,
    model_of,
    table_rules,
    traits_of,
)
from .geometry import heading
from .ground import level_at, pieces_near
from .index import lowest_bit
from .shapes import distance_to, span_of
from .unseen import is_phantom_to, token_reaching

HIDDEN = -1
THICK_WOODS = 4.0  # inches of woods, through which nothing can be seen
WOODS_EDGE = 1.0  # inches of woods, out of which a model shoots freely
CROWD = 3  # models on the line, behind which a target cannot be seen to be shot at


@compiled
def stalks_unseen(game: Game, viewer: Figure, x: float, y: float, target: Figure, in_woods: bool) -> bool:
    """Whether a target that is in cover is too far off for an enemy at a point to see it."""
    said = table_rules(game, target)
    inches = said.woods_hide_beyond if in_woods and said.woods_hide_beyond else said.unseen_beyond
    if not inches or viewer.side == target.side or has_leave(game, viewer, May.SEE_THE_UNSEEN):
        return False
    return gap_from(viewer, x, y, target) > inches + HAIR


@compiled
def cover_between(game: Game, viewer: Figure, x: float, y: float, target: Figure) -> int:
    """The pieces of terrain that are In The Way from a point to a target, as a count; or HIDDEN."""
    terrain = game.terrain
    near = pieces_near(terrain, x, y, target.x, target.y, 0.0) & terrain.tall
    if not near:
        return 0
    ux, uy, far = heading(target.x - x, target.y - y)
    feet = level_at(terrain, x, y)
    target_feet = level_at(terrain, target.x, target.y)
    eyes = max(feet + traits_of(game, viewer).height, target_feet + traits_of(game, target).height)
    cover = 0
    in_woods = False
    while near:
        piece = terrain.pieces[lowest_bit(near)]
        near &= near - 1
        enters, leaves = span_of(piece, x, y, ux, uy, HAIR)
        if leaves <= 0 or enters >= far:
            continue
        if piece.ground == Ground.WOODS:
            through = min(far, leaves) - max(0.0, enters)
            if through > THICK_WOODS:
                return HIDDEN
            if enters > 0 or through > WOODS_EDGE:
                cover += 1
                in_woods = True
        elif piece.height > max(feet, target_feet):
            if piece.height > eyes:
                return HIDDEN
            defends_it = piece.ground == Ground.WALL and distance_to(piece, x, y) <= viewer.radius + TOUCH
            if not defends_it:
                cover += 1
    return HIDDEN if cover and stalks_unseen(game, viewer, x, y, target, in_woods) else cover


@compiled
def is_view_open(terrain: Terrain, x: float, y: float, ux: float, uy: float, far: float) -> bool:
    """Roughly, whether any model at a point could see so far one way. A hill hides only what is beyond it."""
    near = pieces_near(terrain, x, y, x + far * ux, y + far * uy, 0.0) & terrain.tall
    while near:
        piece = terrain.pieces[lowest_bit(near)]
        near &= near - 1
        enters, leaves = span_of(piece, x, y, ux, uy, HAIR)
        through = min(far, leaves) - max(0.0, enters)
        if piece.ground == Ground.WOODS:
            hides = through > THICK_WOODS
        elif piece.ground == Ground.HILL:
            hides = enters > 0 and leaves < far and through > 0
        else:
            hides = through > 0 and piece.ground != Ground.WALL
        if hides:
            return False
    return True


@compiled
def can_see(game: Game, viewer: Figure, target: Figure) -> bool:
    """Only terrain hides a model from a charger, a caster or a friend."""
    return cover_between(game, viewer, viewer.x, viewer.y, target) != HIDDEN


@compiled
def is_in_darkness(game: Game, viewer: Figure, target: Figure) -> bool:
    """Whether the night hides a target from a shot or a spell."""
    if not game.scenario.night or traits_of(game, viewer).sees_in_dark:
        return False
    for side in range(2):
        if game.setup.placings and token_reaching(game, target, side, Sort.LIGHTS, 0) != NOBODY:
            return False
    return gap(viewer, target) > NIGHT_SIGHT + HAIR and not is_so(game, target, Fact.ILLUMINATED)


@compiled
def are_engaged(figure: Figure, other: Figure) -> bool:
    place = 0
    while place < figure.foes and figure.contacts[place] != other.number:
        place += 1
    return place < figure.foes


@compiled
def in_the_way(game: Game, shooter: Figure, target: Figure) -> range:
    """Search for the models that are In The Way of a shot, nearest first.

    Those that are Prone are not, nor a friend that the shooter touches, nor those that are fighting the target, nor
    those that stand lower than the shooter. Only other large models are In The Way of a Large Target.
    """
    numbers = game.scratch.found
    ux, uy, far = heading(target.x - shooter.x, target.y - shooter.y)
    large = towers(game.rules, model_of(game, shooter), model_of(game, target))
    level = level_at(game.terrain, shooter.x, shooter.y)
    if shooter.aboard:
        level += traits_of(game, figure_of(game, entry_of(game, shooter).post)).height
    places = along_line(game, shooter, shooter.x, shooter.y, ux, uy, far, 0.0, 0.0)
    last = places.start
    for place in places:
        other = found(game, place)
        if (other.x - shooter.x) * ux + (other.y - shooter.y) * uy >= far - HAIR:
            continue
        traits = traits_of(game, other)
        if is_so(game, other, Fact.PRONE) or are_engaged(target, other) or other.aboard:
            continue
        if game.setup.has_phantoms and is_phantom_to(game, other, shooter):
            continue
        if other.side == shooter.side and gap(shooter, other) <= TOUCH:
            continue
        if (large or target.aboard) and not (traits.monster or traits.machine):
            continue
        if level >= traits.height and level >= traits.height + level_at(game.terrain, other.x, other.y):
            continue
        slot = last
        while slot > places.start and gap(shooter, found(game, slot - 1)) > gap(shooter, other):
            numbers[slot] = numbers[slot - 1]
            slot -= 1
        numbers[slot] = other.number
        last += 1
    return range(places.start, last)
