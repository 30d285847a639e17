"""Warbands that lie hidden in the terrain, and scouts that move before the first turn."""

from ....combat.compiled.compiling import compiled
from ....combat.compiled.dice import d6
from ....combat.compiled.records import NOBODY
from ....combat.compiled.rolls import intelligence_test
from ....combat.compiled.state import purse
from ..records.choice import Choice
from ..records.game import Game
from ..records.log import Event
from ..records.scenario import Arrival, Role
from ..records.sizes import TOUCH, ZONE
from ..records.state import Figure, Place
from ..records.table_rules import Act, Entrance, Hiding, Put, When
from ..records.terrain import Ground, Piece
from ..table.bases import has_room
from ..table.figures import entry_of, figure_of, is_a_model, is_on_table, model_of, table_rules
from ..table.geometry import ring_point
from ..table.ground import ground_at
from ..table.shapes import distance_to
from ..table.sight import HIDDEN
from .noting import note
from .placing import relocate
from .shooting import has_a_shot, loose, obstructions
from .situation import take_stock
from .spares import RING, appear
from .tracking import leads_its_own
from .walking import is_path_allowed, spend, walk_to

AMBUSH_TURN = 3
MERCENARY_TURN = 2
RINGS = 24


@compiled
def is_hiding_place(piece: Piece) -> bool:
    return piece.ground in (Ground.WOODS, Ground.ROCKS, Ground.BUILDING, Ground.CRAG)


@compiled
def has_hidden_warband(game: Game, side: int) -> bool:
    roster = game.setup.rosters[side]
    warband = roster.first_warband
    while warband < roster.last_warband and not game.troops.warbands[warband].hidden:
        warband += 1
    return warband < roster.last_warband


@compiled
def may_hide(game: Game, captain: Figure) -> bool:
    """Only one warband can wait for the third turn, and a Champion's must deploy."""
    how = table_rules(game, captain).hides
    number = entry_of(game, captain).warband
    champion = game.state.sides[captain.side].roles[Role.CHAMPION]
    if not how or game.scenario.in_line or game.setup.warbands[number].late_turn:
        return False
    if champion != NOBODY and game.setup.entries[champion].warband == number:
        return False
    return leads_its_own(game, captain) if how == Hiding.UNTIL_CALLED else not has_hidden_warband(game, captain.side)


@compiled
def is_time_to_spring(game: Game, captain: Figure) -> bool:
    """If a captain that must test fails, the enemy chooses, and keeps it waiting."""
    state = game.state
    if table_rules(game, captain).hides == Hiding.UNTIL_TURN_THREE:
        return state.placing.when == When.SHOOT and state.turn >= AMBUSH_TURN
    if state.placing.when != When.AFTER_ARRIVALS or state.turn < MERCENARY_TURN:
        return False
    model = model_of(game, captain)
    return intelligence_test(game.rules, game.dice, model, model, purse(game.rules, model))


@compiled
def may_scout(game: Game, figure: Figure) -> bool:
    """The first scout of a side rolls for how many there are."""
    placing = game.state.placing
    if not table_rules(game, figure).scouts or not is_on_table(figure) or figure.aboard:
        return False
    side = game.state.sides[figure.side]
    if not placing.scouting & 1 << figure.side:
        placing.scouting |= 1 << figure.side
        side.scouts = d6(game.dice)
    figure.whole_move = figure.move
    figure.move_left = figure.move
    return side.scouts > 0


@compiled
def ambush_on_offer(game: Game, figure: Figure) -> int:
    when = game.state.placing.when
    warband = entry_of(game, figure).warband
    if when == When.AFTER_DEPLOYING and game.scenario.arrival == Arrival.DEPLOYED:
        return Put.SCOUT if may_scout(game, figure) else Put.NOTHING
    if game.setup.warbands[warband].captain != figure.number or figure.place != Place.WAITING:
        return Put.NOTHING
    if when == When.BEFORE_DEPLOYING:
        return Put.HIDING if may_hide(game, figure) else Put.NOTHING
    return Put.AMBUSH if game.troops.warbands[warband].hidden and is_time_to_spring(game, figure) else Put.NOTHING


@compiled
def lie_in_wait(game: Game, captain: Figure) -> None:
    game.troops.warbands[entry_of(game, captain).warband].hidden = True
    note(game, Event.DOES, captain.number, NOBODY, Act.LIES_IN_AMBUSH)


@compiled
def is_ambush_allowed(game: Game, choice: Choice) -> bool:
    is_on = abs(choice.x) <= game.terrain.width and abs(choice.y) <= game.terrain.depth
    return is_on and 0 <= choice.target < game.terrain.count and is_hiding_place(game.terrain.pieces[choice.target])


@compiled
def hide_in(game: Game, figure: Figure, piece: Piece, x: float, y: float, inches: float) -> bool:
    """Put a model within so many inches of a piece, as near to a point as there is room."""
    for ring in range(RINGS):
        for point in range(max(1, 6 * ring)):
            near_x, near_y = ring_point(x, y, ring * RING, point, max(1, 6 * ring))
            if distance_to(piece, near_x, near_y) > figure.radius + inches:
                continue
            if has_room(game, figure, near_x, near_y, True) and ground_at(game.terrain, near_x, near_y) != Ground.DEEP:
                relocate(game, figure, Place.ON_TABLE, near_x, near_y)
                return True
    return False


@compiled
def spring_ambush(game: Game, captain: Figure, choice: Choice) -> None:
    """If the whole warband has no room, it comes by any edge with its side's next arrivals."""
    number = entry_of(game, captain).warband
    members = game.setup.warbands[number]
    is_early = table_rules(game, captain).hides == Hiding.UNTIL_CALLED
    fits = not choice.passes
    for member in range(members.first, members.last):
        figure = figure_of(game, member)
        piece = game.terrain.pieces[choice.target if fits else 0]
        fits = fits and hide_in(game, figure, piece, choice.x, choice.y, TOUCH if is_early else ZONE)
    for member in range(members.first, members.last):
        figure = figure_of(game, member)
        if not fits:
            relocate(game, figure, Place.WAITING, 0.0, 0.0)
            continue
        appear(game, figure, figure.x, figure.y, NOBODY, Entrance.AMBUSHES)
        figure.acted = is_early
        spend(game, figure, 0.0 if is_early else figure.move / 2)
    game.troops.warbands[number].hidden = False
    game.troops.warbands[number].any_edge = not fits


@compiled
def is_scouting_allowed(game: Game, figure: Figure, choice: Choice) -> bool:
    has_target = choice.target == NOBODY or is_a_model(game, choice.target)
    return has_target and choice.bearer == NOBODY and is_path_allowed(game, figure, choice, NOBODY)


@compiled
def scout(game: Game, figure: Figure, choice: Choice) -> None:
    game.state.sides[figure.side].scouts -= 1
    note(game, Event.DOES, figure.number, NOBODY, Act.SCOUTS_AHEAD)
    for leg in range(choice.legs):
        if not walk_to(game, figure, choice.path_x[leg], choice.path_y[leg]):
            return
    take_stock(game, figure)
    if choice.target == NOBODY or not has_a_shot(game, figure):
        return
    target = figure_of(game, choice.target)
    if is_on_table(target) and target.side != figure.side and obstructions(game, figure, target) != HIDDEN:
        loose(game, figure, target, False)
