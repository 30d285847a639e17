"""Models that come back once slain. Until its roll, such a model is lost, but does not count against its army."""

from ....combat.compiled.codes import Fact, Hook
from ....combat.compiled.compiling import compiled
from ....combat.compiled.dice import d6
from ....combat.compiled.records import NOBODY
from ....combat.compiled.state import ruling
from ..records.game import Game
from ..records.log import Event
from ..records.sizes import HAIR, MARKER_RADIUS
from ..records.state import Figure, Loss
from ..records.terrain import Ground
from ..table.bases import has_room
from ..table.figures import (
    caller,
    callers,
    entry_of,
    figure_of,
    gap,
    is_on_table,
    loadout_of,
    model_of,
    nearest_enemy,
    said_of,
)
from ..table.geometry import hand_of, heading, turned
from ..table.ground import ground_at
from .noting import note
from .placing import put, update_zone

RISES_WITHIN = 3.0  # inches of its marker
WAYS_ROUND = (1.0, 0.7, 0.0, -0.7, -1.0)  # as cosines, from the way to the nearest enemy
RAISER_KEEPS = 3  # Will, since one that raises others may need some to live
MOST_WILL_TO_RAISE = 2


@compiled
def leave_marker(game: Game, figure: Figure, cause: int, slayer: int) -> None:
    """Note what a model must roll to come back, if it can. One that has fled or drowned was not slain."""
    model = model_of(game, figure)
    moment = 0
    if cause == Loss.STRUCK_DOWN:
        moment = Fact.BY_STRIKE
    elif cause == Loss.SHOT:
        moment = Fact.BY_SHOT
    elif cause == Loss.SLAIN_BY_MAGIC:
        moment = Fact.BY_MAGIC
    enemy = model if slayer == NOBODY else game.troops.models[slayer]
    needs = ruling(game.rules, Hook.MAGIC, model, enemy, moment).rises_on
    if needs and cause != Loss.FLED and cause != Loss.DROWNED:
        figure.rises_on = needs
        game.state.magic.rising[figure.side] += 1


@compiled
def rolls_to_rise(game: Game, figure: Figure) -> bool:
    """A friend that raises it adds 1, and spends a little Will to make up the rest."""
    short = figure.rises_on - d6(game.dice)
    for place in callers(game, figure.side):
        master = caller(game, place)
        inches = said_of(game, master, Hook.MAGIC).raises
        if short > 0 and inches and is_on_table(master) and gap(master, figure) <= inches + HAIR:
            short -= 1
            if 0 < short <= min(MOST_WILL_TO_RAISE, model_of(game, master).will - RAISER_KEEPS):
                model_of(game, master).will -= short
                note(game, Event.STATE, master.number, NOBODY, 0)
                return True
    return short <= 0


@compiled
def find_room(game: Game, figure: Figure) -> bool:
    """Put a model down near its marker, outside every Control Zone, and as much towards the enemy as it can be."""
    nearest = nearest_enemy(game, figure)
    ux = 1.0
    uy = 0.0
    if nearest != NOBODY:
        ux, uy, _ = heading(figure_of(game, nearest).x - figure.x, figure_of(game, nearest).y - figure.y)
    for attempt in range(2 * len(WAYS_ROUND) - 2):
        vx, vy = turned(ux, uy, WAYS_ROUND[(attempt + 1) // 2], hand_of(attempt))
        for inches in (RISES_WITHIN / 3, 2 * RISES_WITHIN / 3, RISES_WITHIN):
            x = figure.x + (MARKER_RADIUS + figure.radius + inches) * vx
            y = figure.y + (MARKER_RADIUS + figure.radius + inches) * vy
            if has_room(game, figure, x, y, True) and ground_at(game.terrain, x, y) != Ground.DEEP:
                put(game, figure, x, y)
                return True
    return False


@compiled
def rise(game: Game, figure: Figure) -> None:
    """It has one Wound, and the points that it had. Its loss is struck from the records."""
    model = model_of(game, figure)
    model.wounds = 1
    model.facts = 0
    model.using = 0
    figure.wounds_seen = 1
    update_zone(game, figure)
    game.state.sides[figure.side].lost -= 1
    game.log.ledgers[entry_of(game, figure).kind].lost[figure.lost_how] -= 1
    if figure.slain_by != NOBODY and figure_of(game, figure.slain_by).side != figure.side:
        ledger = game.log.ledgers[loadout_of(game, figure.slain_by)]
        ledger.points_slain -= entry_of(game, figure).points
        ledger.models_slain -= 1
    figure.slain_by = NOBODY
    figure.lost_on = 0
    figure.lost_how = 0


@compiled
def has_risen(game: Game, figure: Figure) -> bool:
    """Roll for a model's marker. With no room to stand, it keeps its marker, and needs no second roll."""
    if rolls_to_rise(game, figure):
        if not find_room(game, figure):
            figure.rises_on = 1
            return False
        rise(game, figure)
    figure.rises_on = 0
    game.state.magic.rising[figure.side] -= 1
    return is_on_table(figure)
