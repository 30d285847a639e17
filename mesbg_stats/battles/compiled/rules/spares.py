"""Models that come to the table from another: a mount that stays, bearers, passengers and a summoned brood."""

from ....combat.compiled.codes import Fact, Hook, Result
from ....combat.compiled.compiling import compiled
from ....combat.compiled.dice import below
from ....combat.compiled.harm import FALLING_STRENGTH, hit
from ....combat.compiled.records import NOBODY
from ....combat.compiled.rolls import courage_test, terrain_test
from ....combat.compiled.shots import land_shot
from ..records.game import Game
from ..records.log import Event
from ..records.sizes import TOUCH
from ..records.state import Figure, Loss, Phase, Place
from ..records.table_rules import Entrance, Spare
from ..records.terrain import Ground
from ..table.bases import has_room, marker_under
from ..table.figures import (
    entry_of,
    everyone,
    figure_of,
    found,
    is_on_table,
    is_so,
    model_of,
    said_between,
    spares_of,
    stats_of,
    traits_of,
    within,
)
from ..table.geometry import ring_point
from ..table.ground import barrier_between, fits_terrain, ground_at
from ..table.unseen import is_disguised, overlaps_a_base
from .casualties import count_harm, lose, settle
from .lending import is_carried_by, repay_all
from .noting import note
from .placing import engage, put
from .situation import take_stock, update_movement
from .tracking import count_models

RING = 0.5  # inches between the rings in which room is sought
RINGS = 12
BROOD_RANGE = 3.0


@compiled
def room_near(
    game: Game, figure: Figure, x: float, y: float, rings: int, heeds_zones: bool
) -> tuple[bool, float, float]:
    """Whether a base can stand on dry ground within so many rings of a point, and the nearest such place."""
    for ring in range(rings + 1):
        points = max(1, 6 * ring)
        for point in range(points):
            near_x, near_y = ring_point(x, y, ring * RING, point, points)
            is_dry = ground_at(game.terrain, near_x, near_y) != Ground.DEEP
            if is_dry and has_room(game, figure, near_x, near_y, heeds_zones):
                return True, near_x, near_y
    return False, x, y


@compiled
def appear(game: Game, figure: Figure, x: float, y: float, beside: int, entrance: int) -> None:
    model = model_of(game, figure)
    figure.wounds_seen = model.wounds
    figure.fate_seen = model.fate
    figure.might_seen = model.might
    put(game, figure, x, y)
    take_stock(game, figure)
    update_movement(game, figure)
    figure.whole_move = figure.move
    note(game, Event.APPEARS, figure.number, beside, entrance)
    count_models(game, figure)


@compiled
def step_down(game: Game, spare: Figure, rider: Figure, entrance: int) -> bool:
    """Put a spare where its rider was, or as near as there is room. Gives whether there was any.

    Before the Fight phase, it is engaged with the enemies that it then touches.
    """
    x = rider.x
    y = rider.y
    fits = fits_terrain(game, spare, x, y) and marker_under(game, spare, x, y) == NOBODY
    if not fits or overlaps_a_base(game, spare, x, y):
        fits, x, y = room_near(game, spare, x, y, RINGS, False)
    if not fits:
        return False
    spare.acted = rider.acted
    spare.has_fought = rider.has_fought
    appear(game, spare, x, y, rider.number, entrance)
    if game.state.phase < Phase.FIGHT and rider.was_engaged:
        for place in within(game, 1 - spare.side, spare, TOUCH):
            enemy = found(game, place)
            if (
                not enemy.aboard
                and not is_disguised(game, enemy)
                and barrier_between(game, spare, x, y, enemy) == NOBODY
            ):
                engage(game, spare, enemy)
    return True


@compiled
def keep_mounts_points(game: Game, rider: Figure) -> None:
    """A Hero mount's points are pooled with its rider's, and spent first."""
    model = model_of(game, rider)
    if not entry_of(game, rider).spare_count or not game.rules.kinds[model.kind].hero_mount:
        return
    own = game.rules.kinds[game.rules.kinds[model.kind].on_foot]
    mount = figure_of(game, entry_of(game, rider).first_spare)
    if entry_of(game, mount).spare == Spare.MOUNT:
        model_of(game, mount).might = max(0, model.might - own.might)
        model_of(game, mount).will = max(0, model.will - own.will)
        model_of(game, mount).fate = max(0, model.fate - own.fate)


@compiled
def separate_mount(game: Game, mount: Figure, rider: Figure) -> None:
    """It stays if it passes a Courage test of its own."""
    model = model_of(game, mount)
    keep_mounts_points(game, rider)
    if not game.rules.kinds[model_of(game, rider).kind].mount_wounds:
        model.might = min(model.might, model_of(game, rider).forfeit)
    model.wounds = rider.mount_left
    mount.x = rider.x
    mount.y = rider.y
    take_stock(game, mount)
    if courage_test(game.rules, game.dice, model):
        step_down(game, mount, rider, Entrance.SEPARATED)


@compiled
def throw_passenger(game: Game, passenger: Figure, rider: Figure, mount_lives: bool) -> None:
    """Unless its rider has simply got down, it takes a Thrown Rider test; or is Knocked Flying, if the rider was."""
    model = model_of(game, passenger)
    if not step_down(game, passenger, rider, Entrance.GETS_DOWN):
        appear(game, passenger, rider.x, rider.y, rider.number, Entrance.GETS_DOWN)
        lose(game, passenger, Loss.FELL)
        return
    result: int = Result.EXCELS
    if mount_lives and is_on_table(rider) and is_so(game, rider, Fact.PRONE):
        result = Result.FAILS
    elif not mount_lives or not is_on_table(rider):
        result = terrain_test(game.rules, game.dice, model, Hook.THROWN_RIDER)
    if result != Result.EXCELS:
        model.facts |= Fact.THROWN
    if result == Result.FAILS:
        hit(game.rules, game.dice, model, 1, FALLING_STRENGTH)
        model.facts |= Fact.PRONE
    settle(game, passenger, Loss.FELL)


@compiled
def spoil_heroic_combat(game: Game, rider: Figure) -> None:
    """The winners of a combat have not slain every enemy in it, if a mount or its bearers are left."""
    combat = game.state.combat
    if game.state.phase == Phase.FIGHT and rider.lost_how == Loss.STRUCK_DOWN and combat.winner != rider.side:
        for place in range(combat.engaged[combat.winner]):
            figure_of(game, combat.fighters[combat.winner, place]).has_moved_again = True


@compiled
def part_from(game: Game, rider: Figure) -> None:
    """A rider that flees or drowns takes its mount with it, and its passenger is lost too."""
    is_gone = rider.place == Place.LOST and rider.lost_how in (Loss.FLED, Loss.DROWNED)
    bearers = rider.mount_left
    for number in spares_of(game, rider):
        spare = figure_of(game, number)
        why = entry_of(game, spare).spare
        if spare.place != Place.ABSENT:
            continue
        if why == Spare.PASSENGER and is_gone:
            appear(game, spare, rider.x, rider.y, rider.number, Entrance.GETS_DOWN)
            lose(game, spare, rider.lost_how)
        elif why == Spare.PASSENGER:
            throw_passenger(game, spare, rider, rider.mount_left > 0)
        elif why == Spare.MOUNT and rider.mount_left and not is_gone:
            separate_mount(game, spare, rider)
        elif why == Spare.BEARER and bearers and not is_gone:
            bearers -= 1
            step_down(game, spare, rider, Entrance.SEPARATED)
        if is_on_table(spare) and rider.place == Place.LOST:
            spoil_heroic_combat(game, rider)
    rider.mount_left = 0
    if is_on_table(rider):
        count_models(game, rider)


@compiled
def see_to_spares(game: Game) -> None:
    """For each model that has been slain or unhorsed since this was last done."""
    game.state.unseated = False
    for number in everyone(game):
        rider = figure_of(game, number)
        if rider.unseated:
            rider.unseated = False
            part_from(game, rider)


@compiled
def hits_passenger(game: Game, shooter: Figure, rider: Figure) -> bool:
    """Half of the shots that would hit a rider hit the passenger behind it. If this one does, it is resolved here."""
    if not entry_of(game, rider).spare_count or not traits_of(game, rider).mounted:
        return False
    passenger = figure_of(game, entry_of(game, rider).first_spare + entry_of(game, rider).spare_count - 1)
    one_in = 2 if said_between(game, shooter, rider, Hook.IN_THE_WAY).picks_mark else 4
    if not is_carried_by(game, passenger, rider) or below(game.dice, one_in):
        return False
    repay_all(game)
    model = model_of(game, passenger)
    land_shot(game.rules, game.dice, model_of(game, shooter), model)
    count_harm(game, passenger, shooter.number)
    if model.wounds:
        note(game, Event.STATE, passenger.number, NOBODY, 0)
    else:
        appear(game, passenger, rider.x, rider.y, rider.number, Entrance.GETS_DOWN)
        settle(game, passenger, Loss.SHOT)
        count_models(game, rider)
    return True


@compiled
def next_of_brood(game: Game, figure: Figure) -> int:
    for number in spares_of(game, figure):
        if game.setup.entries[number].spare == Spare.BROOD and figure_of(game, number).place == Place.ABSENT:
            return number
    return NOBODY


@compiled
def may_summon(game: Game, figure: Figure) -> bool:
    """As its activation begins, for a Will."""
    is_starting = game.state.phase == Phase.MOVE and not figure.move_spent and not figure.has_cast
    has_will = model_of(game, figure).will > stats_of(game, figure).kept_will
    return is_starting and has_will and next_of_brood(game, figure) != NOBODY


@compiled
def summon(game: Game, figure: Figure, towards_x: float, towards_y: float, count: int) -> None:
    """Each is put as near to a point as there is room, if that is in range."""
    figure.has_summoned = True
    for _ in range(count):
        if not may_summon(game, figure):
            return
        young = figure_of(game, next_of_brood(game, figure))
        fits, x, y = room_near(game, young, towards_x, towards_y, RINGS, False)
        reach = figure.radius + traits_of(game, young).radius + BROOD_RANGE
        if not fits or (x - figure.x) ** 2 + (y - figure.y) ** 2 > reach * reach:
            return
        model_of(game, figure).will -= 1
        young.acted = False
        appear(game, young, x, y, figure.number, Entrance.SUMMONED)
        note(game, Event.STATE, figure.number, NOBODY, 0)
